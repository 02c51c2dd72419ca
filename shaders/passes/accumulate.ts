import { bentView } from "../crowns/bent_view.ts";
import { screenPass } from "../frame.ts";
import { floatInput, pairInput } from "../gbuffer/formats.ts";
import { film } from "../light/film.ts";
import type { ShaderModule } from "../link.ts";

/** Adds a sample to the plain mean of a still's frames so far, and tone maps that. */
export const accumulation: ShaderModule = {
  uses: [film, bentView],
  bindings: {
    sceneColour: pairInput,
    historyBefore: floatInput,
    historyNow: { kind: "output", format: "rgba32float" },
  },
  code: /* wgsl */ `
fn sampleAt(pixel: vec2u) -> vec4f { return unpackHalves(textureLoad(sceneColour, tracedAt(sourceOf(pixel).place), 0).xy); }

fn accumulate(pixel: vec2u, latest: vec4f) {
  var mean = latest;
  if (frame.index > 0u) {
    // Colours count by their alpha, so an edge takes none from a background that is left out.
    let before = textureLoad(historyBefore, pixel, 0);
    let share = 1.0 / f32(frame.index + 1u);
    let alpha = mix(before.a, latest.a, share);
    mean = vec4f(mix(before.xyz, latest.xyz, share * latest.a / max(alpha, 1e-9)), alpha);
  }
  textureStore(historyNow, pixel, mean);
  develop(pixel, mean.xyz);
}
`,
};

/** Resolves a still's frame. */
export const accumulateShader: ShaderModule = {
  uses: [screenPass, accumulation],
  code: /* wgsl */ `
fn run(pixel: vec2u) {
  if (all(pixel < frame.size)) { accumulate(pixel, sampleAt(pixel)); }
}
`,
};
