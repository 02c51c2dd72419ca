import { frame } from "../frame.ts";
import { constants, type ShaderModule } from "../link.ts";

/**
 * How blades of grass are stored and drawn. Near ones are curved strips, and far ones single slivers. They are drawn
 * into `bladeHits`, a word for each pixel, where the greatest wins and 0 is none:
 *
 * ```text
 *  nearness, on a log scale (14) | blade (18)
 * ```
 */
export const BladeLayout = {
  /** The blade buffer holds this many near blades, and then that many far ones. */
  NEAR_BLADES: 65536,
  FAR_BLADES: 196608,
  BLADE_INDEX_BITS: 18,
  /** The pieces of a near blade, each drawn by a thread. */
  BLADE_SEGMENTS: 4,
  /** The threads of a drawing workgroup. */
  BLADE_GROUP: 64,
} as const;

/** The struct of a blade of grass, or of a flower's head. */
export const bladeTypes: string = /* wgsl */ `
struct Blade {
  root: vec3f,
  // Albedo, and 1 for a flower's head.
  base: u32,
  // Root to tip, and half the width.
  reach: vec2u,
  // The tip's move since the frame before, and the heading of the blade's width.
  sway: vec2u,
  // Albedo, and how far the blade's look has given way to the ground's.
  tip: u32,
}
`;

/** A blade's shape, and its depth as `bladeHits` holds it. */
export const blade: ShaderModule = {
  uses: [frame],
  code: constants(BladeLayout) + bladeTypes + /* wgsl */ `
// Nearness runs over this many halvings of depth, from just beyond the furthest blade.
const BLADE_OCTAVES = 10.0;
const BLADE_NEARNESS_STEPS = f32(1u << (32u - BLADE_INDEX_BITS));

fn furthestBlade() -> f32 { return frame.grassRadius * 8.0; }
fn nearestBlade() -> f32 { return furthestBlade() * exp2(-BLADE_OCTAVES); }

fn packBladeHit(depth: f32, index: u32) -> u32 {
  let nearness = log2(furthestBlade() / depth) / BLADE_OCTAVES * BLADE_NEARNESS_STEPS;
  return (u32(clamp(nearness, 1.0, BLADE_NEARNESS_STEPS - 1.0)) << BLADE_INDEX_BITS) | index;
}

// Along a pixel's ray; FAR for no blade.
fn bladeHitDistance(hit: u32, direction: vec3f) -> f32 {
  let depth = furthestBlade() * exp2(-(f32(hit >> BLADE_INDEX_BITS) + 0.5) / BLADE_NEARNESS_STEPS * BLADE_OCTAVES);
  return select(depth / dot(direction, frame.lens.forward), FAR, hit == 0u);
}

fn isFlower(blade: Blade) -> bool { return blade.base >= 0x80000000u; }

// A blade leaves the ground upright and arches over: this is its share of its reach on each axis.
fn bladeArch(along: f32) -> vec3f { return vec3f(along * along, along * (1.35 - 0.35 * along), along * along); }

// Far blades turn their width to the camera, so that none is lost.
fn bladeAcross(blade: Blade, index: u32) -> vec3f {
  let heading = unpackHalves(blade.sway).w;
  let facing = normalize(cross(UP, blade.root) + vec3f(1e-6, 0.0, 0.0));
  return select(facing, vec3f(cos(heading), 0.0, sin(heading)), index < NEAR_BLADES);
}

// A flower is a disc that nods towards the camera.
fn flowerNormal(blade: Blade, index: u32) -> vec3f {
  return normalize(UP - normalize(blade.root) * 0.8 + bladeAcross(blade, index) * 0.4);
}
`,
};
