import type { ShaderModule } from "../link.ts";
import { PATTERN_PERIOD } from "../patterns/types.ts";
import { volumeSpaces } from "./volumes.ts";
import { wind } from "./wind.ts";

/** The swing that a crown and its leaves share. */
export const crownSwing: ShaderModule = {
  uses: [wind],
  code: /* wgsl */ `
// Things swing half as far as in a gale in a wind of this many metres a second.
const HALF_SWAY_SPEED = 1.0;
// Whole numbers of waves in a pattern period along each axis, for a whole crown and for its boughs.
const BOUGH_WAVES = mat2x3f(2.0, -1.0, 1.0, -5.0, 3.0, 8.0) * (2.0 * PI / ${PATTERN_PERIOD}.0);
// In radians a second.
const BOUGH_RATES = vec2f(1.5, 2.7);

// From 0 in still air towards 1 in a gale.
fn windStrength() -> f32 { return length(frame.wind.xz) / (length(frame.wind.xz) + HALF_SWAY_SPEED); }

// "way" is from the place of rest, and at most about 1 long.
struct Swing { way: vec3f, gust: f32 }

fn crownSwing(place: vec3f, time: f32) -> Swing {
  let gust = windGust(place.xz, time);
  let bough = sin(place * BOUGH_WAVES + BOUGH_RATES * time) * (vec2f(0.6, 0.16) + vec2f(0.15, 0.1) * gust);
  let along = normalize(frame.wind.xz);
  let level = along * (0.3 * gust - 0.1 + bough.x) + vec2f(-along.y, along.x) * (0.8 * bough.y + 0.3 * bough.x);
  return Swing(vec3f(level.x, 0.7 * bough.y - 0.15 * bough.x, level.y), gust);
}
`,
};

/**
 * How the wind moves leaves. The voxels stay where they are, and the leaves that are drawn in them shift. The shift
 * depends only on the place and the time, so the eye's rays, the shadow rays that leave a leaf and motion vectors agree on it.
 */
export const leafSway: ShaderModule = {
  uses: [volumeSpaces, crownSwing],
  code: /* wgsl */ `
// Leaves swing about this many metres within their voxels in a gale, and that many if their crown bends too.
const FURTHEST_SWAY = vec2f(0.2, 0.11);
// As for boughs. Anything quicker would be lost in a live frame's history.
const LEAF_WAVES = mat2x3f(151.0, -113.0, 89.0, 97.0, 139.0, -167.0) * (2.0 * PI / ${PATTERN_PERIOD}.0);
const LEAF_RATES = vec2f(9.1, 11.3);
// A leaf's own motion, as a share of that swing.
const FLUTTER = 0.1;

// Metres from where they rest, along the volume's axes. "local" is metres from the camera, along the same.
fn leafShift(volume: u32, sway: f32, local: vec3f, time: f32) -> vec3f {
  let near = saturate(4.0 - 4.0 * length(local) / max(frame.swayReach, 1e-9));
  let metres = FURTHEST_SWAY[frame.crownsBend] * windStrength() * sway * near;
  if (metres == 0.0) { return vec3f(0.0); }
  let p = volumes[volume].leafCamera + local;
  let swing = crownSwing(p, time);
  let leaf = sin(p * LEAF_WAVES + LEAF_RATES * time + 3.0 * swing.way.yx) * FLUTTER * (0.25 + swing.gust);
  return (swing.way + vec3f(leaf.x, leaf.y - leaf.x, leaf.y)) * metres;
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
