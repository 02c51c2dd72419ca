import { screenPass } from "../frame.ts";
import { pairOutput } from "../gbuffer/formats.ts";
import type { ShaderModule } from "../link.ts";
import { bladeInput } from "../plants/blade_surface.ts";
import { anySwell } from "../water/swell.ts";
import { sightTraversal } from "../world/traversal.ts";

/** One ray a pixel: the first voxel that stops it, and the first water or glass on the way. */
export const visibilityShader: ShaderModule = {
  uses: [screenPass, sightTraversal, bladeInput, anySwell],
  bindings: { rayHits: pairOutput, clearHits: pairOutput },
  code: /* wgsl */ `
fn run(pixel: vec2u) {
  if (any(pixel >= frame.size)) { return; }
  let direction = pixelDirection(pixel);
  var hit = trace(viewRay(direction, bladeHitDistance(bladeHitAt(pixel), direction)));
  if (frame.submergedIn != 0u) {
    // From under water, the layer is the surface overhead.
    hit.clear = packHit(hit.submergedDistance, VoxelFace(0u, nearestFace(-UP), frame.submergedIn));
  }
  hit.clear = raisedBySwell(direction, hit.clear, hit.distance);
  let clear = hitMetres(hit.clear) < hit.distance;
  // From inside a voxel the distance is 0, and a hit at the camera itself would have no direction.
  let bits = packHit(max(hit.distance, frame.near), hit.voxel);
  textureStore(rayHits, pixel, vec4u(bits.x, bits.y | select(0u, CLEAR_HIT, clear), 0u, 0u));
  if (clear) { textureStore(clearHits, pixel, packHit(max(hitMetres(hit.clear), frame.near), hitFace(hit.clear)).xyxy); }
}
`,
};
