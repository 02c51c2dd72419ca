import { PATTERN_NAMES } from "@coppice/voxel";
import { screenEntry } from "../frame.ts";
import { hits, packedInput, packedOutput } from "../gbuffer.ts";
import type { ShaderModule } from "../link.ts";
import { gradient } from "../world/gradient.ts";
import { lie } from "../world/lie.ts";

/**
 * Finds the smooth surface round each ray's hit. It mostly waits for memory, so it is a small pass of its own, of which
 * a GPU can keep many more threads in flight than of the surface pass.
 */
export const smoothingShader: ShaderModule = {
  uses: [hits, gradient, lie],
  bindings: { rayHits: packedInput, lies: packedOutput },
  code: /* wgsl */ `
fn surfaceLie(at: VoxelFace, position: vec3f) -> Lie {
  let optics = voxelTypes[at.id].optics;
  let outward = faceNormal(at.face);
  let pattern = voxelTypes[at.id].faces[at.face].pattern;
  let coursed = pattern >= ${PATTERN_NAMES.indexOf("roof_tiles")}u && pattern <= ${PATTERN_NAMES.indexOf("thatch")}u;
  let glass = optics == OPTICS_GLASS;
  var lie = flatLie(at.face);
  var probe = position;
  let plain = at.id == 0u || optics == OPTICS_WATER || voxelTypes[at.id].faces[at.face].leaves.layer >= 0;
  // Water and leaves lie flat. Roofs and glass take a second look, in a loop so that the gradient has one call site.
  for (var look = 0u; look < u32(!plain) + u32(coursed || glass); look++) {
    let field = surfaceGradient(at.volume, probe, optics != OPTICS_SOLID && look == 0u);
    let gradient = field.xyz;
    if (look == 0u) {
      lie.proud = clamp((0.5 - field.w) * 8.0, -MOST_PROUD, MOST_PROUD) * smoothstep(0.6, 0.9, length(gradient));
      lie.broad = normalize(gradient + outward * (0.02 + 0.5 * saturate(1.0 - 2.5 * length(gradient))));
      lie.pattern = lie.broad;
      if (!glass) { probe += toWorldDirection(at.volume, lie.broad) * volumes[at.volume].cellSize * 3.0; }
    } else if (glass) {
      // A pane's frame would bend its normal, so near anything solid it keeps that of its face.
      lie.broad = normalize(lie.broad + outward * 60.0 * length(gradient));
      lie.pattern = lie.broad;
    } else {
      // From a little way off, a thin roof's underside does not cancel its top.
      lie.pattern = normalize(gradient + lie.broad * 0.002);
    }
  }
  return lie;
}

${screenEntry}
fn main(@builtin(global_invocation_id) thread: vec3u) {
  let pixel = thread.xy;
  if (any(pixel >= frame.size)) { return; }
  let ray = textureLoad(rayHits, pixel, 0);
  var both: vec4u;
  for (var layer = 0u; layer < frame.one + u32(ray.w != 0u); layer++) {
    let hit = select(ray.xy, ray.zw, layer == 1u);
    let found = packLie(surfaceLie(unpackVoxelFace(hit.y), pixelDirection(pixel) * bitcast<f32>(hit.x)));
    both = select(found.xyxy, vec4u(both.xy, found), layer == 1u);
  }
  textureStore(lies, pixel, both);
}
`,
};
