import { BRICK_VOXELS } from "@coppice/units";
import type { ShaderModule } from "../link.ts";
import { volumeSpaces } from "../world/volumes.ts";

/** What a face's settings make of its pattern. Frames and exporters share these, so that they agree. */
export const faceLook: ShaderModule = {
  uses: [volumeSpaces],
  code: /* wgsl */ `
// The lead between panes of glass.
const LEAD_ALBEDO = vec3f(0.045, 0.047, 0.05);

// A leaf's normal, along its sheet's u and v and outward. Leaves are not displaced: amplitude says how far they tilt, and
// the default gives the tilt they were grown with.
fn leafNormal(face: Face, shape: vec4f) -> vec3f {
  let tilt = (shape.xy * 2.0 - 1.0) * 2.0 * sqrt(face.amplitude);
  return vec3f(tilt, sqrt(saturate(1.0 - dot(tilt, tilt))));
}

// The metres between a pattern's lowest and highest points. With large voxels a brick is metres deep, and bumps that steep
// would only be noise. A mirror shows up the slightest slope.
fn bumpDepth(face: Face, volume: u32, optics: u32) -> f32 {
  let brickMetres = ${BRICK_VOXELS}.0 * volumes[volume].cellSize / volumes[volume].cellVoxels;
  return face.amplitude * min(brickMetres, 0.25) * select(1.0, 0.3, optics == OPTICS_WATER);
}

// From 0 in the open to 1 at the bottom of a deep crevice.
fn hollowness(face: Face, height: f32) -> f32 { return saturate(face.amplitude * 3.0) * smoothstep(0.0, 0.55, 0.55 - height); }
`,
};
