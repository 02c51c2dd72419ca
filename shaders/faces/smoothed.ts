import type { ShaderModule } from "../link.ts";
import { maths } from "../maths.ts";
import { volumeSpaces } from "../world/volumes.ts";

/** The widest voxel whose steps are hidden however near they are. */
export const FINE_VOXEL_METRES = 0.04;

/**
 * The smooth surface that voxels stand for, at a point. `smoothedHits` holds one for each ray's hit. Few pixels need a
 * second, in `smoothedOthers`: that of the glass in front, or else the one that a pattern is laid by, which for bark
 * holds the line of its limb.
 *
 * ```text
 *  height (8) | normal (24)
 * ```
 */
export const smoothedSurfaces: ShaderModule = {
  uses: [maths, volumeSpaces],
  code: /* wgsl */ `
const MOST_HEIGHT = 1.2;
// Voxels up to this many metres wide stand for a smooth shape. Larger ones are meant to be seen as blocks.
const FINE_VOXEL = ${FINE_VOXEL_METRES};

fn hasFineCells(volume: u32) -> bool { return volumes[volume].cellSize <= FINE_VOXEL * volumes[volume].cellVoxels; }

struct Smoothed {
  // In the volume's axes.
  normal: vec3f,
  // How many cells outside the smooth surface the point is.
  height: f32,
}

fn unsmoothed(face: u32) -> Smoothed { return Smoothed(faceNormal(face), 0.0); }

fn packSmoothed(it: Smoothed) -> vec4f {
  return unpack4x8unorm(pack4x8snorm(vec4f(0.0, 0.0, 0.0, it.height / MOST_HEIGHT)) | packNormalIn(it.normal, 12u));
}

fn unpackSmoothed(bytes: vec4f) -> Smoothed {
  let bits = pack4x8unorm(bytes);
  return Smoothed(unpackNormalIn(bits, 12u), unpack4x8snorm(bits).w * MOST_HEIGHT);
}
`,
};
