import { screenPass } from "../frame.ts";
import { pairInput } from "../gbuffer/formats.ts";
import { sceneSamples } from "../light/film.ts";
import type { Binding, ShaderModule } from "../link.ts";

const glowOutput: Binding = { kind: "output", format: "rgba16float" };

/** Finds, for each texel of the glow, how much of the light in its square of the picture is brighter than white. */
export const glowSourceShader: ShaderModule = {
  uses: [screenPass, sceneSamples],
  bindings: { sceneColour: pairInput, glowRough: glowOutput },
  code: /* wgsl */ `
// Exposed light starts to glow at the first of these. Past the second it glows no more, or a glint would flash.
const GLOWING = vec2f(1.0, 16.0);

fn run(texel: vec2u) {
  let size = textureDimensions(glowRough);
  if (any(texel >= size)) { return; }
  var sum = vec3f(0.0);
  for (var tap = 0u; tap < 16u * frame.one; tap++) {
    let place = (vec2f(texel) + (vec2f(vec2u(tap & 3u, tap >> 2u)) + 0.5) / 4.0) / vec2f(size);
    let light = lightOfSamples(unpackHalves(textureLoad(sceneColour, vec2u(place * vec2f(frame.size)), 0).xy).xyz);
    let peak = max(max3(light), 1e-6);
    let over = clamp(peak, GLOWING.x, GLOWING.y) - GLOWING.x;
    sum += light * (over * over / ((over + 1.0) * peak));
  }
  textureStore(glowRough, texel, vec4f(sum / 16.0, 1.0));
}
`,
};

/**
 * Spreads most of the light of the texture named `input` over a disc, whose radius is so many 135ths of the picture's
 * height. Several in a row, each wider than the last, give a bright core with a long, faint skirt.
 */
export function glowBlurShader(input: string, output: string, radius: number): ShaderModule {
  return {
    uses: [screenPass],
    bindings: {
      [input]: { kind: "texture", sample: "float" },
      [output]: glowOutput,
      clampSampler: { kind: "sampler" },
    },
    code: /* wgsl */ `
const TAPS = 24u;
const KEPT = 0.2;

fn run(texel: vec2u) {
  let size = vec2f(textureDimensions(${output}));
  if (any(vec2f(texel) >= size)) { return; }
  let middle = (vec2f(texel) + 0.5) / size;
  let radius = ${radius / 135} * vec2f(size.y / size.x, 1.0);
  var sum = textureLoad(${input}, texel, 0) * KEPT;
  var arm = vec2f(1.0, 0.0);
  // The taps lie on a spiral, a golden angle apart, and thin out away from its middle.
  for (var tap = 0u; tap < TAPS * frame.one; tap++) {
    let place = middle + arm * radius * (f32(tap) + 4.0) * (1.3 / f32(TAPS));
    sum += textureSampleLevel(${input}, clampSampler, place, 0.0) * ((1.0 - KEPT) / f32(TAPS));
    arm = GOLDEN_TURN * arm;
  }
  textureStore(${output}, texel, sum);
}
`,
  };
}
