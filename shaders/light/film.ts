import { frame } from "../frame.ts";
import { bytesOutput, floatInput } from "../gbuffer/formats.ts";
import type { ShaderModule } from "../link.ts";

/**
 * A texel of `sceneColour`: a pixel's exposed light in the form that is averaged, and what the averaging must know.
 *
 * ```text
 *  four halves: Y, Co, Cg, and the distance, which is negative for a surface that IS_MOVING, and odd for one that IS_LEAF
 *  for a still: Y, Co, Cg, and a straight alpha
 * ```
 */
export const sceneSamples: ShaderModule = {
  uses: [frame],
  code: /* wgsl */ `
// Samples are averaged with their highlights squeezed, or one glint would whiten a whole pixel and its edges
// (Karis, "High Quality Temporal Supersampling", 2014).
const SQUEEZE = 0.25;

// Brightness, orange against blue, and green against purple. Grass and leaves vary widely in the first but not in the
// others, so a box round them in this space leaves no room for a ghost of another colour.
const TO_YCOCG = mat3x3f(0.25, 0.5, -0.25, 0.5, 0.0, 0.5, 0.25, -0.5, -0.25);
const FROM_YCOCG = mat3x3f(1.0, 1.0, 1.0, 1.0, 0.0, -1.0, -1.0, 1.0, -1.0);

fn squeeze(light: vec3f) -> vec3f {
  let colour = clamp(light, vec3f(0.0), vec3f(HALF_MAX));
  return TO_YCOCG * (colour / (1.0 + SQUEEZE * max3(colour)));
}

fn packSample(light: vec3f, distance: f32, moving: bool, leaf: bool) -> vec4u {
  let halves = packHalves(vec4f(squeeze(light), select(distance, -distance, moving)));
  return vec2u(halves.x, insertBits(halves.y, u32(leaf), 16u, 1u)).xyxy;
}

// "open" is the share of the background that shows through. Alpha cannot add light, so what shines also covers.
fn stillSample(light: vec3f, open: f32) -> vec4f {
  let alpha = max(1.0 - open, saturate(max3(light)));
  return vec4f(squeeze(light / max(alpha, 1e-6)), alpha);
}

// As a float, a half has its last bit here.
const SAMPLE_OF_LEAF = 1u << 13u;

fn lightOfSamples(mean: vec3f) -> vec3f {
  let squeezed = max(FROM_YCOCG * mean, vec3f(0.0));
  return squeezed / max(1.0 - SQUEEZE * max3(squeezed), 1e-3);
}
`,
};

/** How much of what its filters blur the upscaler gives back. */
export const SHARPENING = 0.2;

/** Reads the picture's exposed light, before tone mapping, back from the history that this frame has written. */
export const resolvedInput: ShaderModule = {
  uses: [sceneSamples],
  bindings: { historyNow: floatInput },
  code: /* wgsl */ `
fn meanAt(pixel: vec2u, step: vec2i) -> vec3f {
  return textureLoad(historyNow, clamp(vec2i(pixel) + step, vec2i(0), vec2i(frame.outputSize) - 1), 0).xyz;
}

fn resolvedLight(pixel: vec2u) -> vec3f {
  let mean = meanAt(pixel, vec2i(0));
  if (frame.still != 0u) { return lightOfSamples(mean); }
  let around = meanAt(pixel, vec2i(-1, 0)) + meanAt(pixel, vec2i(1, 0)) + meanAt(pixel, vec2i(0, -1)) + meanAt(pixel, vec2i(0, 1));
  return lightOfSamples(mean + (4.0 * mean - around) * ${SHARPENING / 5});
}
`,
};

/** From the mean of a pixel's samples to the picture: tone mapping, and sRGB. */
export const film: ShaderModule = {
  uses: [sceneSamples],
  bindings: { display: bytesOutput, glow: { kind: "texture", sample: "float" }, clampSampler: { kind: "sampler" } },
  code: /* wgsl */ `
// The share of the light past white that is spread round it.
const GLOW_SHARE = 0.3;

// Nearly linear in the shadows, with a slight toe and a long shoulder.
fn filmCurve(x: vec4f) -> vec4f {
  let toe = 1.34 * log2(max(1.24 * x, vec4f(1e-9)));
  return exp2(toe - log2(exp2(1.35 * toe) + 1.1) / 1.35);
}

fn toneMap(colour: vec3f) -> vec3f {
  // Mapping the brightest channel alone keeps the sky blue. Mapping each by itself, with some leak between them, lets
  // very bright colours end in white, as on film.
  let peak = max(max3(colour), 1e-6);
  let mapped = filmCurve(vec4f(mix(colour, vec3f(luminance(colour)), 0.25 * saturate(peak * 0.1)), peak));
  return mix(colour / peak * mapped.a, mapped.rgb, 0.45 + 0.55 * smoothstep(0.8, 4.0, peak));
}

fn develop(pixel: vec2u, mean: vec3f) { developLight(pixel, lightOfSamples(mean)); }

fn developLight(pixel: vec2u, sharp: vec3f) {
  var light = sharp;
  if (frame.air.glow > 0.0) {
    let place = (vec2f(pixel) + 0.5) / vec2f(frame.outputSize);
    light += textureSampleLevel(glow, clampSampler, place, 0.0).rgb * GLOW_SHARE * frame.air.glow;
  }
  // Half a step of noise hides the bands in a clear sky.
  let dither = (unpack4x8unorm(hashPoint(vec3i(vec2i(pixel), 0))).x - 0.5) * (0.98 / 255.0);
  textureStore(display, pixel, vec4f(encodeSrgb(toneMap(light)) + dither, 1.0));
}
`,
};
