import { packedInput, surfaces } from "../gbuffer.ts";
import type { ShaderModule } from "../link.ts";

/** The eye opening in a dark room: one workgroup meters the light in view, and writes what multiplies the exposure. */
export const adaptationShader: ShaderModule = {
  uses: [surfaces],
  bindings: {
    geometry: packedInput,
    materials: packedInput,
    directLight: { kind: "texture", sample: "float" },
    litColour: { kind: "texture", sample: "float" },
    adaptation: { kind: "mutable", type: "f32" },
  },
  code: /* wgsl */ `
const METERS = 16u;
// Light that is this bright on average, once exposed, is left alone. Shade under trees is a little brighter.
const DIMMEST = 0.4;
// The eye opens no wider than this, which is about what it does at night.
const WIDEST_EXPOSURE = 5.0;
// The share of the way that a live frame adapts.
const PACE = 0.04;

var<workgroup> readings: array<f32, METERS * METERS>;

// The light that falls on a surface, rather than what leaves it, so that dark things are not taken for dim ones.
fn incidentLight(pixel: vec2u) -> f32 {
  let around = textureLoad(litColour, pixel, 0).a;
  if (bitcast<f32>(textureLoad(geometry, pixel, 0).x) >= FAR) { return around; }
  let albedo = unpackMaterial(textureLoad(materials, pixel, 0)).albedo;
  return around + luminance(textureLoad(directLight, pixel, 0).rgb) / max(luminance(albedo), 0.02);
}

@compute @workgroup_size(METERS, METERS)
fn main(@builtin(local_invocation_id) meter: vec3u, @builtin(local_invocation_index) index: u32) {
  let place = (vec2f(meter.xy) + pixelRandom(meter.xy, 6u)) / f32(METERS);
  let light = incidentLight(min(vec2u(place * vec2f(frame.size)), frame.size - 1u));
  // Capped, so that a lamp or a sunlit window does not speak for the whole room.
  readings[index] = min(light * frame.exposure, 4.0 * DIMMEST);
  workgroupBarrier();
  if (index != 0u) { return; }
  var sum = 1e-6;
  for (var i = 0u; i < METERS * METERS; i++) { sum += readings[i]; }
  let wanted = clamp(DIMMEST * f32(METERS * METERS) / sum, 1.0, max(WIDEST_EXPOSURE / frame.exposure, 1.0));
  adaptation = select(mix(adaptation, wanted, max(PACE, 1.0 / f32(frame.index + 1u))), wanted, frame.index == 0u);
}
`,
};
