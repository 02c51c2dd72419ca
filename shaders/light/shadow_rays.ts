import { detailsInput, geometryInput } from "../gbuffer/surfaces.ts";
import type { ShaderModule } from "../link.ts";
import { bladeShadow } from "../plants/blade_shadow.ts";
import { reliefShadow } from "../relief/shadow.ts";
import { traversal } from "../world/traversal.ts";
import { nearLamps } from "./lamps.ts";

/** A pixel's ray to a point on the sun's disc, and its ray to one lamp. */
export const shadowRays: ShaderModule = {
  uses: [traversal, geometryInput, detailsInput, nearLamps, reliefShadow, bladeShadow],
  code: /* wgsl */ `
// Lamp light too faint to see, once exposed, is not worth a ray.
const FAINTEST_LAMP = 2e-3;
// How deep light reaches into a translucent solid, in metres.
const SUBSURFACE_DEPTH = 0.08;
// The shadows of leaves swing as far as a bent crown, which is so many times further than the leaves do within it.
const DAPPLE_SWAY = 3.5;

// Roughly how much a surface takes of light from a direction. Bumps and leaves catch some from behind its edge.
fn receptiveness(shape: Geometry, toLight: vec3f) -> f32 {
  return max(dot(shape.smoothedNormal, toLight) + 0.15, select(0.0, 0.3, has(shape, IS_LEAF | IS_TRANSLUCENT)));
}

// Towards a point on a disc of some radius, which faces the pixel's surface from the end of "toLight".
fn shadowRay(purpose: u32, pixel: vec2u, shape: Geometry, toLight: vec3f, radius: f32) -> Ray {
  let position = pixelDirection(pixel) * shape.distance;
  let disc = vec3f(pointOnDisc(latticeRandom(pixel)), 0.0);
  let direction = normalize(toLight + basisAround(normalize(toLight)) * disc * radius);
  var origin = rayOrigin(position, shape, direction);
  let backlit = has(shape, IS_TRANSLUCENT) && dot(shape.smoothedNormal, direction) < 0.0;
  if (backlit && !has(shape, IS_LEAF)) {
    origin = position + direction * SUBSURFACE_DEPTH * -log(1.0 - 0.99 * pixelRandom(pixel, 1u).y);
  }
  var ray = lightRay(purpose, origin, direction, shape.distance * frame.outputPixelAngle);
  ray.offActor = select(shape.smoothedNormal, direction, backlit) * f32(has(shape, IS_ACTOR));
  ray.blown = leafShift(0u, select(DAPPLE_SWAY, 1.0, frame.crownsBend == 0u || showsTree(pixel)), position, frame.time);
  if (!backlit && reliefShades(pixel, shape, ray)) { ray.far = 0.0; }
  return ray;
}

fn sunRay(pixel: vec2u) -> Ray {
  let shape = geometryAt(pixel);
  let air = frame.atmosphere;
  if (shape.distance >= FAR || receptiveness(shape, air.lightDirection) * max3(air.lightColour) <= 0.0) { return Ray(); }
  var ray = shadowRay(TO_SUN, pixel, shape, air.lightDirection, air.lightTanRadius);
  if (ray.far > 0.0 && bladesShade(pixel, shape, ray)) { ray.far = 0.0; }
  return ray;
}

fn lampRay(pixel: vec2u) -> Ray {
  if (frame.lightCount == 0u) { return Ray(); }
  let shape = geometryAt(pixel);
  let position = pixelDirection(pixel) * shape.distance;
  var choice = LampChoice(vec3f(0.0), 0u, pixelRandom(pixel, 1u).x);
  for (var near = lampsAt(pixel); lampCount(near) > 0u; near = otherLamps(near)) {
    let lamp = frame.lights[firstLamp(near)];
    offerLamp(&choice, firstLamp(near), lampLight(lamp, position) * receptiveness(shape, normalize(lamp.position - position)));
  }
  if (shape.distance >= FAR || max3(choice.total) * frame.exposure <= FAINTEST_LAMP) { return Ray(); }
  let lamp = frame.lights[choice.index];
  var ray = shadowRay(TO_LAMP, pixel, shape, lamp.position - position, lamp.radius);
  // From inside the lamp, nothing is in the way.
  ray.far = min(ray.far, max(distance(lamp.position, position) - lamp.radius - shape.lift, 1e-9));
  return ray;
}
`,
};
