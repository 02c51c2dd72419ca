import { actorShadow } from "../actors/shadow.ts";
import { screenEntry } from "../frame.ts";
import { packedInput, surfaces } from "../gbuffer.ts";
import { lamps } from "../light/lamps.ts";
import { reflectance } from "../light/reflectance.ts";
import type { ShaderModule } from "../link.ts";
import { traversal } from "../world/traversal.ts";

/** Light straight from the sun and the lamps: one shadow ray to a point on the sun's disc, and one to a lamp. */
export const directShader: ShaderModule = {
  uses: [traversal, surfaces, reflectance, lamps, actorShadow],
  bindings: { geometry: packedInput, materials: packedInput, directLight: { kind: "output", format: "rgba16float" } },
  code: /* wgsl */ `
// Lamp light too faint to see, once exposed, is not worth a ray.
const FAINTEST_LAMP = 1e-3;
// How deep light reaches into a translucent solid, in metres.
const SUBSURFACE_DEPTH = 0.08;

${screenEntry}
fn main(@builtin(global_invocation_id) thread: vec3u) {
  let pixel = thread.xy;
  if (any(pixel >= frame.size)) { return; }
  let shape = unpackGeometry(textureLoad(geometry, pixel, 0));
  if (shape.distance >= FAR) { return; }
  let material = unpackMaterial(textureLoad(materials, pixel, 0));
  let toEye = -pixelDirection(pixel);
  let position = -toEye * shape.distance;
  let disc = vec3f(pointOnDisc(pixelRandom(pixel, 0u)), 0.0);
  let air = frame.atmosphere;

  var choice = LampChoice(vec3f(0.0), 0u, pixelRandom(pixel, 1u).x);
  for (var i = 0u; i < frame.lightCount; i++) {
    let toLamp = normalize(frame.lights[i].position - position);
    offerLamp(&choice, i, lampLight(frame.lights[i], position) * reflected(material, shape.normal, toEye, toLamp));
  }
  let lampsShow = max3(choice.total) * frame.exposure > FAINTEST_LAMP;

  let sunlight = air.lightColour * actorShadow(position, shape.broadNormal, pixelRandom(pixel, 0u));
  var light = vec3f(0.0);
  for (var source = 0u; source < frame.one + u32(lampsShow); source++) {
    var unshadowed = sunlight * reflected(material, shape.normal, toEye, air.lightDirection);
    var direction = normalize(air.lightDirection + basisAround(air.lightDirection) * disc * air.lightSpread);
    var far = FAR;
    if (source == 1u) {
      let lamp = frame.lights[choice.index];
      let toLamp = lamp.position - position;
      unshadowed = choice.total;
      direction = normalize(toLamp + basisAround(normalize(toLamp)) * disc * lamp.radius);
      far = length(toLamp) - lamp.radius;
    }
    if (max3(unshadowed) <= 0.0) { continue; }
    var origin = rayOrigin(position, shape, material, direction);
    if (material.kind == KIND_SOLID && material.translucency > 0.0 && dot(shape.broadNormal, direction) < 0.0) {
      origin = position + direction * SUBSURFACE_DEPTH * -log(1.0 - 0.99 * pixelRandom(pixel, 1u).y);
    }
    let hit = trace(Ray(origin, direction, far, shape.distance * frame.pixelAngle, 0.0, ANY_STEPS, false));
    if (hit.id == 0u) { light += unshadowed * hit.transmittance; }
  }
  textureStore(directLight, pixel, vec4f(min(light * mix(1.0, material.openness, 0.8), vec3f(HALF_MAX)), 1.0));
}
`,
};
