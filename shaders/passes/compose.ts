import { screenPass } from "../frame.ts";
import { pairInput } from "../gbuffer/formats.ts";
import { clearInput } from "../gbuffer/hits.ts";
import { detailsInput, materialInput } from "../gbuffer/surfaces.ts";
import { bounceTexel } from "../light/bounce_texel.ts";
import { directLight } from "../light/direct.ts";
import { indoorLight } from "../light/indoors.ts";
import { skyView } from "../light/sky.ts";
import type { ShaderModule } from "../link.ts";
import { bladeShadow } from "../plants/blade_shadow.ts";
import { volumeSpaces } from "../world/volumes.ts";

/** Adds up the light on each pixel's surface, or draws the sky. Alpha is the brightness of the light round it. */
export const composeShader: ShaderModule = {
  uses: [
    screenPass,
    bounceTexel,
    directLight,
    indoorLight,
    bladeShadow,
    skyView,
    materialInput,
    detailsInput,
    clearInput,
    volumeSpaces,
  ],
  bindings: { bounceSmooth: pairInput, litColour: { kind: "output", format: "rgba16float" } },
  code: /* wgsl */ `
const CLOUD_STEPS = 36.0;
// A glowing surface this near to a lamp, in metres, is taken for its shade.
const SHADE_METRES = 0.2;
// Far land has lost the plants and gullies that hide the sky from it, so it takes only a share, from between these distances.
const FAR_SKY_SHARE = 0.6;
const FAR_SKY_METRES = vec2f(60.0, 450.0);

fn bounceAt(pixel: vec2u, shape: Geometry, toEye: vec3f) -> vec3f {
  if (frame.bounceStride == 1u) { return unpackBounce(textureLoad(bounceSmooth, pixel, 0)).light; }
  let here = bounceOn(shape);
  let place = (vec2f(pixel) + 0.5) / f32(frame.bounceStride) - 0.5;
  var sum = vec4f(0.0);
  for (var corner = 0; corner < 4; corner++) {
    let tap = floor(place) + vec2f(vec2i(corner & 1, corner >> 1u));
    let other = unpackBounce(textureLoad(bounceSmooth, clamp(vec2i(tap), vec2i(0), vec2i(bounceSize()) - 1), 0));
    let nearness = 1.2 - abs(place - tap);
    // Where no neighbour is alike, any is better than black.
    let likeness = bounceLikeness(here, other, toEye, f32(frame.bounceStride)) + select(1e-3, 0.0, other.distance >= FAR);
    sum += vec4f(other.light, 1.0) * likeness * nearness.x * nearness.y;
  }
  return (sum.rgb + skyAmbient() * 0.6e-6) / (sum.a + 1e-6);
}

// What clouds and waves make of the sun's light on a pixel's surface.
fn sunshineAt(pixel: vec2u, shape: Geometry, direction: vec3f) -> f32 {
  let position = direction * shape.distance;
  var depth = (frame.submergedBy - position.y) * f32(frame.submergedIn != 0u && !has(shape, HAS_CLEAR_LAYER));
  if (frame.submergedIn == 0u && has(shape, HAS_CLEAR_LAYER)) {
    let clear = clearLayerAt(pixel);
    depth = (clear.distance - shape.distance) * direction.y * f32(voxelTypes[clear.id].optics == OPTICS_WATER);
  }
  if (depth <= 0.0) { return pastClouds(position); }
  return pastClouds(position) * caustics(position, depth);
}

// The panes of a lantern are brightest where its flame is behind them.
fn shadeBrightness(pixel: vec2u, position: vec3f) -> f32 {
  var brightness = 1.0;
  for (var near = lampsAt(pixel); lampCount(near) > 0u; near = otherLamps(near)) {
    let lamp = frame.lights[firstLamp(near)].position;
    let apart = distance(lamp, position);
    let aside = length(cross(lamp, normalize(position))) / max(apart, 1e-4);
    let lit = 0.16 + 0.3 * saturate(1.0 - aside * aside) + 2.0 * exp2(-14.0 * aside * aside);
    brightness *= mix(lit, 1.0, smoothstep(0.7 * SHADE_METRES, SHADE_METRES, apart));
  }
  return brightness;
}

fn run(pixel: vec2u) {
  if (any(pixel >= frame.size)) { return; }
  let shape = geometryAt(pixel);
  let toEye = -pixelDirection(pixel);
  if (shape.distance >= FAR) {
    let sky = skyColour(-toEye, 0.0, CLOUD_STEPS, latticeRandom(pixel).x);
    textureStore(litColour, pixel, vec4f(sky, luminance(skyAmbient())));
    return;
  }
  let material = materialAt(pixel);
  let far = smoothstep(FAR_SKY_METRES.x, FAR_SKY_METRES.y, shape.distance);
  var around = bounceAt(pixel, shape, toEye) * mix(1.0, FAR_SKY_SHARE, far);
  var ambient = ambientBrdf(shape, material, toEye);
  if (room.enclosed > 0.0) {
    around = indoorBounce(pixel, shape, -toEye * shape.distance, around);
    let facing = facingOpenings(shape, material, toEye);
    ambient = ambient * facing.a + facing.rgb * material.ambientOcclusion;
  }
  // Plants hide the sky from each other more than the sun, which has its own shadows.
  let sward = swardLight(pixel, shape);
  let indirect = ambient * around * mix(1.0, sward, select(0.4, 1.6, sward > 1.0));
  var colour = (directLight(pixel, shape, material, sunshineAt(pixel, shape, -toEye)) + indirect) * sward;
  if (has(shape, IS_UNLIT)) { colour = material.albedo / frame.exposure; }
  if (has(shape, IS_GLOWING)) { colour += emissionAt(pixel, shape) * shadeBrightness(pixel, -toEye * shape.distance); }
  textureStore(litColour, pixel, vec4f(min(colour, vec3f(HALF_MAX)), luminance(around)));
}
`,
};
