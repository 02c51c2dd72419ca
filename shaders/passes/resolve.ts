import { screenEntry } from "../frame.ts";
import { packedInput, surfaces } from "../gbuffer.ts";
import { film } from "../light/film.ts";
import type { ShaderModule } from "../link.ts";

/** For stills: the plain mean of all frames so far, then tone mapping. */
export const accumulateShader: ShaderModule = {
  uses: [film],
  bindings: {
    historyBefore: { kind: "texture", sample: "unfilterable-float" },
    historyNow: { kind: "output", format: "rgba32float" },
  },
  code: /* wgsl */ `
${screenEntry}
fn main(@builtin(global_invocation_id) thread: vec3u) {
  let pixel = thread.xy;
  if (any(pixel >= frame.size)) { return; }
  var mean = sceneSample(pixel);
  if (frame.index > 0u) { mean = mix(textureLoad(historyBefore, pixel, 0).rgb, mean, 1.0 / f32(frame.index + 1u)); }
  textureStore(historyNow, pixel, vec4f(mean, 1.0));
  develop(pixel, mean);
}
`,
};

/** For live frames: temporal anti-aliasing, then tone mapping. History's alpha counts the frames in it. */
export const temporalShader: ShaderModule = {
  uses: [film, surfaces],
  bindings: {
    geometry: packedInput,
    historyBefore: { kind: "texture", sample: "float" },
    historyNow: { kind: "output", format: "rgba16float" },
    clampSampler: { kind: "sampler" },
  },
  code: /* wgsl */ `
// A still pixel averages this many frames, and a fast one that few, as resampling blurs it a little each time.
const STILL_FRAMES = 20.0;
const MOVING_FRAMES = 8.0;

// Brightness, orange against blue, and green against purple (YCoCg). Grass and leaves vary widely in the first but not
// in the others, so a box round them in this space leaves no room for a ghost of another colour.
const TO_OPPONENT = mat3x3f(0.25, 0.5, -0.25, 0.5, 0.0, 0.5, 0.25, -0.5, -0.25);
const FROM_OPPONENT = mat3x3f(1.0, 1.0, 1.0, 1.0, 0.0, -1.0, -1.0, 1.0, -1.0);

fn historyTap(place: vec2f) -> vec4f {
  return textureSampleLevel(historyBefore, clampSampler, place / vec2f(frame.size), 0.0);
}

// Catmull-Rom from five bilinear taps: the corners weigh almost nothing.
fn sharpHistory(place: vec2f) -> vec4f {
  let centre = floor(place - 0.5) + 0.5;
  let f = place - centre;
  let before = f * (-0.5 + f * (1.0 - 0.5 * f));
  let after = f * f * (0.5 * f - 0.5);
  let inner = 1.0 - before - after;
  let middle = centre + f * (0.5 + f * (2.0 - 1.5 * f)) / inner;
  let arms = vec4f(before.x * inner.y, after.x * inner.y, inner.x * before.y, inner.x * after.y);
  let sum = historyTap(middle) * inner.x * inner.y +
    historyTap(vec2f(centre.x - 1.0, middle.y)) * arms.x + historyTap(vec2f(centre.x + 2.0, middle.y)) * arms.y +
    historyTap(vec2f(middle.x, centre.y - 1.0)) * arms.z + historyTap(vec2f(middle.x, centre.y + 2.0)) * arms.w;
  return sum / (inner.x * inner.y + dot(arms, vec4f(1.0)));
}

${screenEntry}
fn main(@builtin(global_invocation_id) thread: vec3u) {
  let pixel = thread.xy;
  if (any(pixel >= frame.size)) { return; }
  var low = vec3f(FAR);
  var high = vec3f(-FAR);
  var nearest = vec4u(bitcast<u32>(2.0 * FAR));
  for (var tap = 0; tap < 9; tap++) {
    let other = vec2u(clamp(vec2i(pixel) + vec2i(tap % 3 - 1, tap / 3 - 1), vec2i(0), vec2i(frame.size) - 1));
    let colour = TO_OPPONENT * sceneSample(other);
    low = min(low, colour);
    high = max(high, colour);
    // An edge moves with whatever is in front. Positive floats order as their bits do.
    if (tap % 2 == 0) {
      let shape = textureLoad(geometry, other, 0);
      if (shape.x < nearest.x) { nearest = shape; }
    }
  }
  let shape = unpackGeometry(nearest);
  let place = vec2f(pixel) + 0.5 + shape.motion;
  var result = vec4f(sceneSample(pixel), 1.0);
  let onScreen = all(place > vec2f(0.0)) && all(place < vec2f(frame.size));
  if (frame.index > 0u && onScreen && !justChanged(pixelDirection(pixel) * shape.distance)) {
    let history = sharpHistory(place);
    let frames = min(max(history.a, 0.0) + 1.0, mix(STILL_FRAMES, MOVING_FRAMES, saturate(length(shape.motion))));
    // History that is unlike everything round the pixel shows something that has gone.
    let plausible = max(FROM_OPPONENT * clamp(TO_OPPONENT * history.rgb, low, high), vec3f(0.0));
    result = vec4f(mix(plausible, result.rgb, 1.0 / frames), frames);
  }
  textureStore(historyNow, pixel, result);
  develop(pixel, result.rgb);
}
`,
};
