import type { ShaderModule } from "../link.ts";
import { particleField } from "./layout.ts";

/** `fn spriteLook(sprite, at) -> vec4f`: the light that a sprite adds at a point of its own space, and what it hides. */
export const spriteShapes: ShaderModule = {
  uses: [particleField],
  code: /* wgsl */ `
// A flame's light at its rim and at its heart, as multiples of its colour.
const FLAME_RIM = vec3f(1.5, 0.8, 0.3);
const FLAME_HEART = vec3f(3.4, 4.2, 4.5);

// Two fields of value noise, from -0.5 to 0.5.
fn spriteNoise(p: vec2f) -> vec2f {
  let cell = bitcast<vec2u>(vec2i(floor(p)));
  let t = smoothstep(vec2f(0.0), vec2f(1.0), fract(p));
  let key = cell.x * 0x8da6b343u + cell.y * 0xd8163841u;
  let low = mix(unpack2x16unorm(hash(key)), unpack2x16unorm(hash(key + 0x8da6b343u)), t.x);
  let high = mix(unpack2x16unorm(hash(key + 0xd8163841u)), unpack2x16unorm(hash(key + 0x65bceb84u)), t.x);
  return mix(low, high, t.y) - 0.5;
}

fn spriteLook(sprite: Sprite, at: vec2f) -> vec4f {
  let shape = sprite.look & LOOK_SHAPE;
  let inside = 1.0 - dot(at, at);
  let paint = unpackHalves(sprite.paint);
  if (shape == SHAPE_SOFT) { return vec4f(paint.rgb, sprite.hides) * (inside * inside * paint.a); }
  let seed = f32(sprite.look >> LOOK_SEED_SHIFT) / f32(SEED_STEPS);
  let pixel = length(sprite.toOwn.xz);
  var light = paint.rgb;
  var cover = 0.0;
  if (shape == SHAPE_CLOUD || shape == SHAPE_FLAME || shape == SHAPE_SPRAY) {
    // A flame's eddies are drawn out upwards.
    let p = at * select(vec2f(1.6), vec2f(1.9, 1.3), shape == SHAPE_FLAME) - vec2f(0.0, 1.5 * seed);
    let eddies = spriteNoise(p);
    let noise = eddies + 0.5 * spriteNoise(2.3 * p + vec2f(17.0, 0.0) + eddies.yx * f32(shape == SHAPE_FLAME) * 2.5);
    if (shape == SHAPE_CLOUD) {
      cover = smoothstep(0.0, 1.0, inside * (0.8 + 1.3 * noise.x));
      light *= 1.0 + 0.3 * at.y + 0.5 * noise.y;
    } else if (shape == SHAPE_SPRAY) {
      // Torn sheets, which part into drops towards the rim. A drop is a pixel or two wide at any distance.
      let torn = saturate(inside * (0.7 + 1.3 * noise.x + 0.7 * spriteNoise(7.0 * at + eddies).x));
      let grain = spriteNoise(at * vec2f(0.85, 0.6) / pixel + floor(seed)).x;
      cover = 0.45 * torn * torn + 0.55 * smoothstep(0.0, 0.4, grain + 0.55 * torn - 0.45) * saturate(6.0 * torn);
      light *= 1.0 + 0.2 * at.y + 0.4 * noise.y;
    } else {
      // A drop with its point upwards, which the noise bends and eats into the more the nearer the point.
      let up = 0.5 + 0.5 * at.y;
      let side = (at.x + 1.2 * up * noise.x) / (1.05 - 0.85 * up);
      let heat = min(1.0 - side * side - at.y * at.y - up * (0.3 + 1.3 * noise.y), 3.0 * inside);
      // It is a sheet of burning gas, so it is brightest where that is seen edge on: at its rim, and along its folds.
      let folds = max(1.0 - 3.0 * heat, 1.0 - 7.0 * abs(noise.x + 0.25 * side));
      cover = smoothstep(0.0, 0.07 + pixel, heat) * (0.4 + 0.6 * saturate(folds)) * smoothstep(0.0, 0.35, up);
      light *= mix(FLAME_RIM, FLAME_HEART, saturate(heat) * (1.0 - 0.6 * up));
    }
  } else {
    let slant = unpack4x8snorm(hash(sprite.look)) * 0.5;
    let shard = 0.55 - max(abs(at.x + slant.x * at.y), abs(at.y + slant.y * at.x)) - 0.3 * dot(at, slant.zw);
    let edge = select(0.9 * (1.0 - at.y * at.y) - abs(at.x), shard, shape == SHAPE_CHIP);
    cover = saturate(edge / pixel + 0.5) * saturate(inside / pixel);
    light *= 1.0 + 0.3 * clamp(at.x / pixel, -0.5, 0.5);
  }
  return vec4f(light, sprite.hides) * (cover * paint.a);
}
`,
};
