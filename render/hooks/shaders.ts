// From the renderer's own packed textures to those that a hook is given, and back.
import { DEPTH_FORMAT, finishing, floatInput, type ShaderModule } from "@coppice/shaders/internal";
import type { Recipe } from "../gpu/program.ts";

const { bentView, film, resolvedInput, screenPass, spriteBlending, steadyInput, wholeViewport } = finishing;

/** The format of a hook's light and motion. */
export const LIGHT_FORMAT = "rgba16float";

/** The struct of `hookPlanes`. */
export const PLANES_WGSL = "struct Planes { near: f32, far: f32 }";

const output = { kind: "output", format: LIGHT_FORMAT } as const;

const planes: ShaderModule = {
  uses: [steadyInput],
  bindings: { hookPlanes: { kind: "uniform", type: "Planes" } },
  code: PLANES_WGSL,
};

/** Writes `hookColour` and `hookMotion`. */
export const UNPACK: Recipe = {
  label: "hook colour",
  shader: {
    uses: [screenPass, resolvedInput, bentView],
    bindings: { hookColour: output, hookMotion: output },
    code: /* wgsl */ `
fn run(pixel: vec2u) {
  if (any(pixel >= frame.outputSize)) { return; }
  textureStore(hookColour, pixel, vec4f(resolvedLight(pixel), 1.0));
  textureStore(hookMotion, pixel, vec4f(motionOf(sourceOf(pixel)), 0.0, 1.0));
}
`,
  },
};

/** Draws `hookDepth`. WebGPU has no other way to fill a depth texture. */
export const DEPTH: Recipe = {
  label: "hook depth",
  state: { targets: [], depthStencil: { format: DEPTH_FORMAT, depthWriteEnabled: true, depthCompare: "always" } },
  shader: {
    uses: [wholeViewport, planes],
    code: /* wgsl */ `
@fragment
fn fragment(@builtin(position) place: vec4f) -> @builtin(frag_depth) f32 {
  let ahead = steadyDistanceAt(vec2u(place.xy)) / length(outputRay(vec2u(place.xy)));
  return saturate(1.0 - hookPlanes.near * (hookPlanes.far / ahead - 1.0) / (hookPlanes.far - hookPlanes.near));
}
`,
  },
};

/** Lays the particles over `hookColour`, into `hookBlended`. */
export const BLEND: Recipe = {
  label: "particle blending",
  shader: {
    uses: [spriteBlending, planes],
    bindings: { hookColour: floatInput, hookDepth: floatInput, hookBlended: output },
    code: /* wgsl */ `
const EDGE_BLUR = 0.5;

fn solidAt(pixel: vec2u) -> f32 {
  let depth = textureLoad(hookDepth, pixel, 0).x;
  if (depth >= 1.0) { return steadyDistanceAt(pixel); }
  let span = hookPlanes.far - hookPlanes.near;
  return hookPlanes.near * hookPlanes.far / (hookPlanes.near + (1.0 - depth) * span) * length(outputRay(pixel));
}

fn lay(pixel: vec2u, layer: vec4f) {
  textureStore(hookBlended, pixel, vec4f(min(textureLoad(hookColour, pixel, 0).rgb * layer.a + layer.rgb, vec3f(HALF_MAX)), 1.0));
}
`,
  },
};

/** Tone maps `hookColour`. */
export const DEVELOP: Recipe = {
  label: "tone mapping",
  shader: {
    uses: [screenPass, film],
    bindings: { hookColour: floatInput },
    code: /* wgsl */ `
fn run(pixel: vec2u) {
  if (any(pixel >= frame.outputSize)) { return; }
  developLight(pixel, clamp(textureLoad(hookColour, pixel, 0).rgb, vec3f(0.0), vec3f(HALF_MAX)));
}
`,
  },
};
