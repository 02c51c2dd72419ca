import { floatInput } from "../gbuffer/formats.ts";
import { geometryInput, materialInput } from "../gbuffer/surfaces.ts";
import { brdf } from "../light/brdf.ts";
import { DIMMEST_ROOM, WIDEST_EXPOSURE } from "../light/indoors.ts";
import { roomInput } from "../light/room.ts";
import type { ShaderModule } from "../link.ts";

/** The eye opening in a dark room: one workgroup meters the light in view, and writes what multiplies the exposure. */
export const adaptationShader: ShaderModule = {
  uses: [geometryInput, materialInput, brdf, roomInput],
  bindings: { litColour: floatInput, adaptation: { kind: "mutable", type: "f32" } },
  code: /* wgsl */ `
const METERS = 16u;
// Light that is this bright on average, once exposed, is left alone. Shade under trees is a little brighter.
const DIMMEST = 0.4;
const DIMMEST_ROOM = ${DIMMEST_ROOM};
const WIDEST_EXPOSURE = ${WIDEST_EXPOSURE}.0;
// The share of the way that a live frame adapts.
const PACE = 0.04;

var<workgroup> readings: array<f32, METERS * METERS>;

// The light that falls on a surface, rather than what leaves it, so that dark things are not taken for dim ones.
fn incidentLight(pixel: vec2u) -> f32 {
  let lit = textureLoad(litColour, pixel, 0);
  let shape = geometryAt(pixel);
  if (shape.distance >= FAR || has(shape, IS_UNLIT | IS_GLOWING)) { return lit.a; }
  let material = materialAt(pixel);
  let direct = luminance(lit.rgb) - luminance(ambientBrdf(shape, material, -pixelDirection(pixel))) * lit.a;
  return lit.a + max(direct, 0.0) / max(luminance(material.albedo), 0.02);
}

@compute @workgroup_size(METERS, METERS)
fn main(@builtin(local_invocation_id) meter: vec3u, @builtin(local_invocation_index) index: u32) {
  let place = (vec2f(meter.xy) + pixelRandom(meter.xy, 6u)) / f32(METERS);
  let light = incidentLight(min(vec2u(place * vec2f(frame.size)), frame.size - 1u));
  // Capped, so that a lamp or a sunlit window does not speak for the whole room.
  readings[index] = min(light * frame.exposure, 4.0 * DIMMEST);
  workgroupBarrier();
  if (meter.y == 0u) {
    for (var row = 1u; row < METERS; row++) { readings[index] += readings[index + row * METERS]; }
  }
  workgroupBarrier();
  if (index != 0u) { return; }
  var sum = 1e-6;
  for (var column = 0u; column < METERS; column++) { sum += readings[column]; }
  let wanted = clamp(mix(DIMMEST, DIMMEST_ROOM, room.enclosed) * f32(METERS * METERS) / sum, 1.0, max(WIDEST_EXPOSURE / frame.exposure, 1.0));
  adaptation = select(mix(adaptation, wanted, max(PACE, 1.0 / f32(frame.index + 1u))), wanted, frame.index == 0u);
}
`,
};
