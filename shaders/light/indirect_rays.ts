import { clearInput } from "../gbuffer/hits.ts";
import { materialInput } from "../gbuffer/surfaces.ts";
import type { ShaderModule } from "../link.ts";
import { traversal } from "../world/traversal.ts";
import { bounceTexel } from "./bounce_texel.ts";
import { roomGuide } from "./room.ts";
import { waterSurface } from "./water.ts";

/** The ray that gathers sky and bounce light, and the one that water, glass and polished surfaces mirror. */
export const indirectRays: ShaderModule = {
  uses: [traversal, bounceTexel, clearInput, materialInput, roomGuide, waterSurface],
  code: /* wgsl */ `
// Things farther off than this many cells of the nearest volume hide little of the sky.
const BOUNCE_REACH_CELLS = 1920.0;
// Bounce rays are wide cones, which lets them read leaves from small mip levels.
const BOUNCE_CONE_ANGLE = 0.03;
const BOUNCE_STEPS = 72.0;
const REFLECTION_STEPS = 192.0;

// "weight" is set to what the ray's light must be multiplied by.
fn bounceRay(texel: vec2u, weight: ptr<function, f32>) -> Ray {
  let pixel = bouncePixel(texel);
  let shape = geometryAt(pixel);
  if (shape.distance >= FAR) { return Ray(); }
  let position = pixelDirection(pixel) * shape.distance;
  let random = pixelRandom(texel, 2u);
  var direction = bounceDirection(texel, bounceOn(shape), random);
  if (!has(shape, IS_LEAF)) {
    // A third even sequence, which keeps time with neither of the other two.
    let choice = fract(f32(hashPoint(vec3i(vec2i(texel), 8)) >> 8u) / 16777216.0 + f32(frame.index % 1024u) * 0.618034);
    let aimed = aimAtOpenings(position, shape.smoothedNormal, direction, random, choice);
    direction = aimed.xyz;
    *weight = aimed.w;
  }
  let origin = rayOrigin(position, shape, direction);
  var ray = lightRay(TO_GATHER, origin, direction, shape.distance * frame.outputPixelAngle);
  ray.far = (BOUNCE_REACH_CELLS * volumes[0].cellSize + shape.distance) * frame.rayEffort;
  ray.offActor = shape.smoothedNormal * f32(has(shape, IS_ACTOR));
  ray.coneAngle = BOUNCE_CONE_ANGLE;
  ray.steps = u32(BOUNCE_STEPS * frame.rayEffort);
  return ray;
}

struct Mirror { distance: f32, normal: vec3f, outward: vec3f, roughness: f32, lift: f32 }

fn mirrorAt(pixel: vec2u, shape: Geometry, view: vec3f) -> Mirror {
  if (has(shape, HAS_CLEAR_LAYER)) {
    let clear = clearLayerAt(pixel);
    let normal = faceForward(clear.look.normal, view, clear.look.normal);
    let lift = clearance(clear.distance) * 20.0;
    return Mirror(clear.distance, normal, faceNormal(nearestFace(normal)), clear.look.roughness * 0.5, lift);
  }
  let material = materialAt(pixel);
  return Mirror(shape.distance, material.normal, shape.smoothedNormal, material.roughness, shape.lift);
}

// "blurred" is set to the angle by which the mirror blurs.
fn reflectionRay(pixel: vec2u, blurred: ptr<function, f32>) -> Ray {
  let shape = geometryAt(pixel);
  if (!has(shape, HAS_CLEAR_LAYER | IS_POLISHED)) { return Ray(); }
  let view = pixelDirection(pixel);
  let mirror = mirrorAt(pixel, shape, view);
  // Waves are blurred by less than their slopes, as the sun and clouds that they show are blurred already.
  let spread = square(mirror.roughness) * select(1.0, 0.4, has(shape, HAS_CLEAR_LAYER));
  let blur = vec3f(pointOnDisc(latticeRandom(pixel).yx) * spread, 1.0);
  var direction = reflect(view, normalize(basisAround(mirror.normal) * blur));
  // A bump can aim the ray into the surface that it lies on.
  direction = normalize(direction + mirror.outward * max(0.01 - 2.0 * dot(direction, mirror.outward), 0.0));
  var origin = view * mirror.distance + mirror.outward * mirror.lift;
  // From under water, the surface mirrors only at a slant. Overhead, it shows all the world above.
  let escaping = refract(view, mirror.normal, WATER_INDEX);
  if (frame.submergedIn != 0u && has(shape, HAS_CLEAR_LAYER) && any(escaping != vec3f(0.0))) {
    direction = normalize(vec3f(escaping.x, max(escaping.y, 0.02), escaping.z));
    origin -= 2.0 * mirror.outward * mirror.lift;
  }
  var ray = lightRay(TO_GATHER, origin, direction, mirror.distance * frame.outputPixelAngle);
  ray.offActor = mirror.outward * f32(has(shape, IS_ACTOR) && !has(shape, HAS_CLEAR_LAYER));
  ray.coneAngle = frame.outputPixelAngle;
  *blurred = 1.5 * square(mirror.roughness);
  ray.steps = u32(REFLECTION_STEPS * frame.rayEffort);
  return ray;
}
`,
};
