import { surfaces } from "../gbuffer.ts";
import type { ShaderModule } from "../link.ts";

/**
 * A texel of sky and bounce light, with the surface it was gathered on, so that it is only shared with like surfaces.
 *
 * ```text
 *  x, y: light, frames averaged (four halves) | z: distance | w: normal, or 0x80008000 for foliage, which has none
 * ```
 */
export const bounceTexel: ShaderModule = {
  uses: [surfaces],
  code: /* wgsl */ `
// No packed normal has these bits, as -1 packs to 0x8001.
const NO_NORMAL = 0x80008000u;

struct Bounce {
  light: vec3f,
  frames: f32,
  distance: f32,
  normal: vec3f,
  leaf: bool,
}

fn packBounce(it: Bounce) -> vec4u {
  let normal = select(packNormal(it.normal), NO_NORMAL, it.leaf);
  return vec4u(packHalves(vec4f(it.light, it.frames)), bitcast<u32>(it.distance), normal);
}

fn unpackBounce(bits: vec4u) -> Bounce {
  let light = unpackHalves(bits.xy);
  let leaf = bits.w == NO_NORMAL;
  return Bounce(light.rgb, light.a, bitcast<f32>(bits.z), select(unpackNormal(bits.w), UP, leaf), leaf);
}

fn bounceSize() -> vec2u { return (frame.size + frame.bounceStride - 1u) / frame.bounceStride; }

// The pixel that a texel is traced for. It moves round the texel's square from frame to frame.
fn bouncePixel(texel: vec2u) -> vec2u {
  let turn = vec2u(frame.index, frame.index + frame.index / frame.bounceStride) % frame.bounceStride;
  return min(texel * frame.bounceStride + turn, frame.size - 1u);
}

// From 0 to 1: how safely light gathered at "other", some pixels away, stands for light at "here".
fn bounceLikeness(here: Bounce, other: Bounce, toEye: vec3f, pixels: f32) -> f32 {
  // Distance changes fast across a slanting surface, and at random across leaves.
  let slant = select(max(abs(dot(here.normal, toEye)), 0.08), 0.3, here.leaf);
  let scatter = select(0.004, 0.04, here.leaf || other.leaf);
  let allowed = here.distance * (frame.pixelAngle * (pixels + 1.0) / slant + scatter);
  let facing = saturate(dot(here.normal, other.normal));
  let alike = select(square(square(facing * facing)), 0.25 * facing + 0.02, here.leaf != other.leaf);
  return alike * saturate(2.0 - abs(here.distance - other.distance) / allowed);
}
`,
};
