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

// The number that picks a pixel's lamp. Its steps spread the picks evenly over the 5 by 5 pixels whose shadows are
// averaged, checkered or not, and over frames. They are out of step with those of latticeRandom, which aims the ray.
fn lampLot(pixel: vec2u) -> f32 {
  return f32(dot(vec3u(pixel, frame.index), vec3u(2829768022u, 859526488u, 653041141u)) >> 8u) / 16777216.0;
}

// One ray stands for all lamps. A faint one beside a bright one that is hidden would be picked so seldom that it showed as
// specks, so a few lamps are picked by the square roots of their light, and "weight" is set to make up for that.
fn lampRay(pixel: vec2u, weight: ptr<function, f32>) -> Ray {
  if (frame.lightCount == 0u) { return Ray(); }
  let shape = geometryAt(pixel);
  let position = pixelDirection(pixel) * shape.distance;
  var near = lampsAt(pixel);
  let few = lampCount(near) <= FEW_LAMPS;
  var choice = LampChoice(vec3f(0.0), 0u, lampLot(pixel));
  var total = vec3f(0.0);
  var chosenDivisor = 0.0;
  for (; lampCount(near) > 0u; near = otherLamps(near)) {
    let lamp = frame.lights[firstLamp(near)];
    let light = lampLight(lamp, position) * receptiveness(shape, normalize(lamp.position - position));
    let divisor = select(1.0, sqrt(luminance(light) + 1e-12), few);
    offerLamp(&choice, firstLamp(near), light / divisor);
    if (choice.index == firstLamp(near)) { chosenDivisor = divisor; }
    total += light;
  }
  if (shape.distance >= FAR || max3(total) * frame.exposure <= FAINTEST_LAMP) { return Ray(); }
  *weight = chosenDivisor * luminance(choice.total) / luminance(total);
  let lamp = frame.lights[choice.index];
  var ray = shadowRay(TO_LAMP, pixel, shape, lamp.position - position, lamp.radius);
  // From inside the lamp, nothing is in the way.
  ray.far = min(ray.far, max(distance(lamp.position, position) - lamp.radius - shape.lift, 1e-9));
  return ray;
}
`,
};
