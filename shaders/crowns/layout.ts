import { frame } from "../frame.ts";
import { constants, type ShaderModule } from "../link.ts";

/** The sizes of what crowns are bent with. */
export const CrownLayout = {
  /** The edge of a patch, which is the square of traced pixels that move as one. */
  PATCH_PIXELS: 2,
  /** The edge of the lattice of altitudes round the camera, which wraps, and the metres between its points. */
  GROUND_POINTS: 64,
  GROUND_SPACING: 4,
} as const;

/**
 * Rays see trees at rest, and the wind bends them in the picture, as it is resolved. Each patch has a texel of `bends`,
 * which says where the tree that it shows has gone, and a word of `landings`, which says which patch has come to it.
 *
 * ```text
 *  bends     x: shift, as two halves         y: distance, as a half (16) | motion (16)
 *  landings  the same distance, inverted so that the nearest is greatest (16) | the way to the patch (16)
 * ```
 *
 * Each is 0 where there is no tree.
 */
export const bendTypes: ShaderModule = {
  uses: [frame],
  code: constants(CrownLayout) + /* wgsl */ `
// The most pixels of the output that a bend is known to move in a frame.
const FASTEST_BEND = 4.0;

struct Bend {
  // In traced pixels, from where it rests.
  shift: vec2f,
  // What it adds to the motion of its pixels, as screenMotion gives that.
  motion: vec2f,
  distance: f32,
}

fn packBend(it: Bend) -> vec2u {
  let motion = pack4x8snorm(vec4f(it.motion / FASTEST_BEND, 0.0, 0.0));
  return vec2u(pack2x16float(it.shift), pack2x16float(vec2f(0.0, it.distance)) | motion);
}

fn unpackBend(bits: vec2u) -> Bend {
  return Bend(unpack2x16float(bits.x), unpack4x8snorm(bits.y).xy * FASTEST_BEND, unpack2x16float(bits.y).y);
}

fn packLanding(bend: vec2u, way: vec2i) -> u32 {
  return (~bend.y & 0xffff0000u) | u32(way.x & 255) | (u32(way.y & 255) << 8u);
}

fn landingWay(bits: u32) -> vec2i {
  return vec2i(extractBits(bitcast<i32>(bits), 0u, 8u), extractBits(bitcast<i32>(bits), 8u, 8u));
}

fn patchCounts() -> vec2u { return (frame.size + PATCH_PIXELS - 1u) / PATCH_PIXELS; }
fn patchIndex(at: vec2u) -> u32 { return at.x + patchCounts().x * at.y; }
`,
};
