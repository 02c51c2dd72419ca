import { screenEntry } from "../frame.ts";
import { hits, packedOutput } from "../gbuffer.ts";
import type { ShaderModule } from "../link.ts";
import { traversal } from "../world/traversal.ts";

/** One ray a pixel: the first voxel that stops it, and the first water or glass on the way. */
export const visibilityShader: ShaderModule = {
  uses: [traversal, hits],
  bindings: { rayHits: packedOutput },
  code: /* wgsl */ `
${screenEntry}
fn main(@builtin(global_invocation_id) thread: vec3u) {
  let pixel = thread.xy;
  if (any(pixel >= frame.size)) { return; }
  let direction = pixelDirection(pixel);
  let hit = trace(Ray(vec3f(0.0), direction, FAR, 0.0, frame.pixelAngle, true));
  var clear = VoxelFace(hit.clearVolume, hit.clearFace, hit.clearId);
  var clearDistance = hit.clearDistance;
  if (frame.submergedIn != 0u) {
    // From under water, the layer is the surface overhead.
    clear = VoxelFace(0u, nearestFace(-UP), frame.submergedIn);
    clearDistance = hit.surfaceDistance;
  }
  textureStore(rayHits, pixel, vec4u(
    bitcast<u32>(hit.distance), packVoxelFace(VoxelFace(hit.volume, hit.face, hit.id)),
    bitcast<u32>(clearDistance), packVoxelFace(clear),
  ));
}
`,
};
