import type { ShaderModule } from "../link.ts";
import { maths } from "../maths.ts";

/**
 * How the smooth surface that voxels stand for lies at a point. A texel of `lies` holds one for the ray's hit, and then
 * one for its clear layer:
 *
 * ```text
 *  broad normal | proud (8), pattern's normal (12, 12)
 * ```
 */
export const lie: ShaderModule = {
  uses: [maths],
  code: /* wgsl */ `
const MOST_PROUD = 1.2;
const LIE_STEPS = vec3f(2047.0, 2047.0, 127.0);

struct Lie {
  // In the volume's axes: the normal that the point is lit by, and the one that its pattern is laid by.
  broad: vec3f,
  pattern: vec3f,
  // How many cells outside the smooth surface the point is.
  proud: f32,
}

fn flatLie(face: u32) -> Lie { return Lie(faceNormal(face), faceNormal(face), 0.0); }

fn packLie(it: Lie) -> vec2u {
  let steps = vec3u(round((vec3f(foldNormal(it.pattern), it.proud / MOST_PROUD) + 1.0) * LIE_STEPS));
  return vec2u(packNormal(it.broad), steps.x | (steps.y << 12u) | (steps.z << 24u));
}

fn unpackLie(bits: vec2u) -> Lie {
  let values = vec3f((vec3u(bits.y) >> vec3u(0u, 12u, 24u)) & vec3u(4095u)) / LIE_STEPS - 1.0;
  return Lie(unpackNormal(bits.x), unfoldNormal(values.xy), values.z * MOST_PROUD);
}
`,
};
