import { frame } from "../frame.ts";
import { constants, type ShaderModule } from "../link.ts";

/**
 * How blades are stored and drawn. A blade is a strip: of grass, or cut to the outline of a sprig, a flower or a stone.
 * Near ones are drawn in several pieces, and far ones whole. They are drawn into `bladeHits`, a word for each pixel, where the greatest wins and 0 is none:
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

/** What a blade is. The first two fill their strips, and the rest are cut out of them. */
const BladeShape = {
  SHAPE_BLADE: 0,
  SHAPE_TWIG: 1,
  SHAPE_SPRIG: 2,
  SHAPE_PINNA: 3,
  SHAPE_FROND: 4,
  SHAPE_LEAF: 5,
  SHAPE_PETALS: 6,
  SHAPE_TUFT: 7,
  SHAPE_STONE: 8,
  SHAPE_MASK: 255,
} as const;

/** The struct of a blade. */
export const bladeTypes: string = /* wgsl */ `
struct Blade {
  root: vec3f,
  // Albedo, and how much light reaches the root.
  base: u32,
  // Root to tip, and half the width.
  reach: vec2u,
  // The tip's move since the frame before, and the share of that which the root has made too.
  sway: vec2u,
  // Albedo, and how much light reaches the tip.
  tip: u32,
  // The direction of its width, and the normal of the plant as a whole.
  across: u32,
  normal: u32,
  // how far its look has given way to the ground's (8) | a random number (16) | shape (8)
  look: u32,
}
`;

/** A blade's shape, and its depth as `bladeHits` holds it. */
export const blade: ShaderModule = {
  uses: [frame],
  code: constants({ ...BladeLayout, ...BladeShape }) + bladeTypes + /* wgsl */ `
// Nearness runs over this many halvings of depth, from just beyond the furthest blade.
const BLADE_OCTAVES = 11.0;
const BLADE_NEARNESS_STEPS = f32(1u << (32u - BLADE_INDEX_BITS));

fn furthestBlade() -> f32 { return frame.grassRadius * 16.0; }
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

fn shapeOf(blade: Blade) -> u32 { return blade.look & SHAPE_MASK; }

// From its root to a point along it. Grass leaves the ground nearly upright and arches over, so that the tip of a blade that
// leans far hangs down. All else is straight.
fn bladeCurve(blade: Blade, along: f32) -> vec3f {
  let reach = unpackHalves(blade.reach).xyz;
  let knee = select(0.5 * reach, vec3f(0.12 * reach.xz, 0.78 * length(reach)).xzy, shapeOf(blade) == SHAPE_BLADE);
  return along * mix(2.0 * knee, reach, along);
}
`,
};
