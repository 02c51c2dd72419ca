import type { Vec3 } from "@coppice/voxel";
import { smoothstep } from "@coppice/voxel/internal";
import { frame } from "../frame.ts";
import type { ShaderModule } from "../link.ts";
import { PATTERN_PERIOD } from "../patterns/types.ts";

/** The gusts that everything which grows shares, so that one is seen to cross the grass and then the trees. */
export const wind: ShaderModule = {
  uses: [frame],
  code: /* wgsl */ `
// From 0 in a lull to 1 in a gust, and about 0.35 on average. "place" is the x and z of a pattern position at life size.
// Gusts are bent fronts, some ten metres apart, that run downwind. They keep one pace, so that a program can change the
// wind's strength from frame to frame without making them jump.
fn windGust(place: vec2f, time: f32) -> f32 {
  let p = place * (2.0 * PI / ${PATTERN_PERIOD}.0);
  let along = normalize(frame.wind.xz + vec2f(1e-6, 0.0));
  let across = vec2f(-along.y, along.x);
  // Whole numbers of waves in a pattern period, so that they join up where positions wrap.
  let bend = sin(dot(p, round(across * 5.0 + along)) + time * 0.31);
  let swell = sin(dot(p, round(along * 3.0 - across * 2.0)) - time * 0.83);
  let front = sin(dot(p, round(along * 7.0 + across)) - time * 2.1 + 1.3 * bend);
  let ripple = sin(dot(p, round(along * 17.0 - across * 6.0)) - time * 4.3 - 2.0 * bend);
  return smoothstep(-0.55, 1.0, 0.36 * swell + 0.46 * front + 0.18 * ripple);
}

// The wind's velocity in such a gust, in metres a second.
fn gustingWind(gust: f32) -> vec3f { return frame.wind * (0.5 + 1.4 * gust); }
`,
};

/** WGSL's `windGust` at a place in the world, for what the CPU sways. */
export function windGustAt(place: Vec3, velocity: Vec3, time: number): number {
  const x = place[0] * 2 * Math.PI / PATTERN_PERIOD, z = place[2] * 2 * Math.PI / PATTERN_PERIOD;
  const east = velocity[0] + 1e-6, south = velocity[2], speed = Math.sqrt(east * east + south * south);
  const phase = (along: number, across: number): number =>
    x * Math.round((east * along - south * across) / speed) + z * Math.round((south * along + east * across) / speed);
  const bend = Math.sin(phase(1, 5) + time * 0.31), swell = Math.sin(phase(3, -2) - time * 0.83);
  const front = Math.sin(phase(7, 1) - time * 2.1 + 1.3 * bend),
    ripple = Math.sin(phase(17, -6) - time * 4.3 - 2 * bend);
  return smoothstep(-0.55, 1, 0.36 * swell + 0.46 * front + 0.18 * ripple);
}
