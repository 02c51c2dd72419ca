import { skyLight } from "../light/sky.ts";
import type { ShaderModule } from "../link.ts";

/** The sun on water, which ripples too small to draw would otherwise blur into a sheet of white. */
export const glitter: ShaderModule = {
  uses: [skyLight],
  code: /* wgsl */ `
// A sparkle is so many pixels wide and tall, and lasts this many seconds.
const SPARKLE_PIXELS = vec2f(3.2, 1.8);
const SPARKLE_SECONDS = 0.4;
// Light on water is the sun's own once it is past half the mirrored sky's by this share of the sunlight. Between sparkles it
// is then at most three times as bright.
const GLITTER_KNEE = 0.05;
// The share of the water that sparkles where the sun is brightest on it.
const DENSEST_GLITTER = 0.38;

// Gathers the highlights of level water into sparkles. It is seen in this direction, and mirrors this share of the sky.
fn glittering(colour: vec3f, direction: vec3f, mirror: f32) -> vec3f {
  let air = frame.atmosphere;
  let mirrored = direction * vec3f(1.0, -1.0, 1.0);
  let sunlight = luminance(air.lightColour);
  // By the moon or a weak sun, the brightest thing on water may be the sky or a lamp.
  let toSun = smoothstep(0.5, 0.75, dot(mirrored, air.lightDirection)) * smoothstep(0.4, 1.2, sunlight);
  if (toSun * air.waves <= 0.0) { return colour; }
  let over = luminance(colour) / (GLITTER_KNEE * sunlight + 0.5 * mirror * luminance(skyGradient(mirrored))) - 1.0;
  if (over <= 0.0) { return colour; }
  var place = vec2f(atan2(direction.z, direction.x), direction.y) / (SPARKLE_PIXELS * frame.outputPixelAngle);
  place.x += 0.618 * floor(place.y);
  let cell = bitcast<vec2u>(vec2i(floor(place)));
  let key = hash(cell.x + hash(cell.y));
  let age = frame.time / SPARKLE_SECONDS + unpack2x16unorm(key).x;
  let random = unpack2x16unorm(hash(key + u32(age)));
  let strong = square(max(over - 0.7, 0.0));
  let lit = random.x < DENSEST_GLITTER * strong / (strong + 30.0);
  let flash = f32(lit) * sin(PI * fract(age)) * (6.0 + 40.0 * random.y * random.y);
  return colour * mix(1.0, (1.0 + over / (1.0 + 0.5 * over) + flash) / (1.0 + over), toSun);
}
`,
};
