import { frame } from "../frame.ts";
import { pairInput } from "../gbuffer/formats.ts";
import type { ShaderModule } from "../link.ts";

/** The edge of the square of pixels that share a list of lamps. */
export const LAMP_TILE_PIXELS = 16;

/** Point lights. */
export const lamps: ShaderModule = {
  uses: [frame],
  code: /* wgsl */ `
const LAMP_TILE = ${LAMP_TILE_PIXELS}u;

// Inverse square, levelling off inside the lamp's own radius, and dying away at its reach (the window is from Karis,
// "Real Shading in Unreal Engine 4", 2013).
fn lampLight(lamp: PointLight, position: vec3f) -> vec3f {
  let offset = lamp.position - position;
  let squared = dot(offset, offset);
  let window = square(saturate(1.0 - square(squared / square(lamp.reach))));
  return lamp.colour * window / (squared + lamp.radius * lamp.radius + 1e-9);
}

// The light of all lamps together, and one of them, drawn in proportion to its share. One shadow ray to that lamp then
// stands for all. This is weighted reservoir sampling (Chao, "A General Purpose Unequal Probability Sampling Plan", 1982).
struct LampChoice {
  total: vec3f,
  index: u32,
  random: f32,
}

fn offerLamp(choice: ptr<function, LampChoice>, index: u32, light: vec3f) {
  (*choice).total += light;
  let share = luminance(light) / max(luminance((*choice).total), 1e-12);
  // The random number is stretched back over 0 to 1 after each use, so one serves for every lamp.
  if ((*choice).random < share) {
    (*choice).index = index;
    (*choice).random /= share;
  } else {
    (*choice).random = ((*choice).random - share) / max(1.0 - share, 1e-6);
  }
}
`,
};

/** The lamps that may reach a pixel, as a set with one bit for each. */
export const nearLamps: ShaderModule = {
  uses: [lamps],
  bindings: { lampTiles: pairInput },
  code: /* wgsl */ `
// Among so few lamps, a shadow ray to one has a weight, which is at most (1 + sqrt(FEW_LAMPS)) / 2.
const FEW_LAMPS = 4u;
const HEAVIEST_LAMP_RAY = 1.5;

fn lampsAt(pixel: vec2u) -> vec2u {
  if (frame.lightCount == 0u) { return vec2u(0u); }
  return textureLoad(lampTiles, pixel / LAMP_TILE, 0).xy;
}

fn lampCount(near: vec2u) -> u32 { return countOneBits(near.x) + countOneBits(near.y); }
fn firstLamp(near: vec2u) -> u32 { return select(32u + firstTrailingBit(near.y), firstTrailingBit(near.x), near.x != 0u); }
fn otherLamps(near: vec2u) -> vec2u { return near & (near - vec2u(1u, u32(near.x == 0u))); }
`,
};
