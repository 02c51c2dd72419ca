import type { ShaderModule } from "../link.ts";
import { PATTERN_PERIOD } from "../patterns/types.ts";
import { volumeSpaces } from "./volumes.ts";
import { wind } from "./wind.ts";

/**
 * How the wind moves leaves. The voxels stay where they are, and the leaves that are drawn in them shift. The shift
 * depends only on the place and the time, so the eye's rays, the shadow rays that leave a leaf and motion vectors agree on it.
 */
export const leafSway: ShaderModule = {
  uses: [volumeSpaces, wind],
  code: /* wgsl */ `
// A crown swings about this many metres in a gale, and half as far in a wind of that many metres a second.
const FURTHEST_SWAY = 0.2;
const HALF_SWAY_SPEED = 1.0;
// Whole numbers of waves in a pattern period along each axis, for a whole crown and its boughs, and for single leaves.
const BOUGH_WAVES = mat2x3f(2.0, -1.0, 1.0, -13.0, 7.0, 21.0) * (2.0 * PI / ${PATTERN_PERIOD}.0);
const LEAF_WAVES = mat2x3f(151.0, -113.0, 89.0, 97.0, 139.0, -167.0) * (2.0 * PI / ${PATTERN_PERIOD}.0);
// In radians a second. Anything quicker would be lost in a live frame's history.
const BOUGH_RATES = vec2f(1.5, 2.7);
const LEAF_RATES = vec2f(9.1, 11.3);
// A leaf's own motion, as a share of its crown's.
const FLUTTER = 0.07;

// From 0 in still air towards 1 in a gale.
fn windStrength() -> f32 { return length(frame.wind.xz) / (length(frame.wind.xz) + HALF_SWAY_SPEED); }

// Metres from where they rest, along the volume's axes. "local" is metres from the camera, along the same.
fn leafShift(volume: u32, sway: f32, local: vec3f, time: f32) -> vec3f {
  let near = saturate(4.0 - 4.0 * length(local) / max(frame.swayReach, 1e-9));
  let metres = FURTHEST_SWAY * windStrength() * sway * near;
  if (metres == 0.0) { return vec3f(0.0); }
  let p = volumes[volume].leafCamera + local;
  let gust = windGust(p.xz, time);
  let bough = sin(p * BOUGH_WAVES + BOUGH_RATES * time) * (vec2f(0.7, 0.12) + 0.2 * gust);
  let leaf = sin(p * LEAF_WAVES + LEAF_RATES * time + 3.0 * bough.yx) * FLUTTER * (0.25 + gust);
  let along = normalize(frame.wind.xz);
  let level = along * (0.3 * gust + bough.x + leaf.x) + vec2f(-along.y, along.x) * (0.5 * bough.y + leaf.y);
  return vec3f(level.x, 0.6 * bough.y - 0.15 * bough.x + leaf.y - leaf.x, level.y) * metres;
}

// What the wind adds to the normal of a leaf, or of a spray of them, whose own phases are given. From afar, this is what
// shows a gust crossing a wood.
fn leafTwist(volume: u32, leaves: Leaves, local: vec3f, phases: vec2f) -> vec3f {
  let strength = windStrength() * leaves.sway * sign(frame.swayReach);
  if (strength == 0.0) { return vec3f(0.0); }
  let gust = windGust((volumes[volume].leafCamera + local).xz, frame.time);
  let turn = sin(phases + 0.6 * LEAF_RATES * frame.time) * (0.15 + 0.6 * gust);
  let lean = normalize(frame.wind.xz) * (gust - 0.35) * 0.9;
  return vec3f(turn.x + lean.x, 0.5 * (turn.x + turn.y), turn.y + lean.y) * strength;
}
`,
};
