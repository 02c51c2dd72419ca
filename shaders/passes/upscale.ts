import { bentView } from "../crowns/bent_view.ts";
import { screenPass } from "../frame.ts";
import { pairInput } from "../gbuffer/formats.ts";
import { detailsInput } from "../gbuffer/surfaces.ts";
import { checkerboard } from "../light/checkerboard.ts";
import { film, SHARPENING } from "../light/film.ts";
import type { ShaderModule } from "../link.ts";
import { ringFade } from "../world/ring_fade.ts";

/** WGSL for each of the nine samples round a pixel, written out: not every compiler unrolls a loop. */
function eachSample(statement: (sample: string, x: string, y: string) => string): string {
  return [..."xyz"].flatMap((y, row) => [..."xyz"].map((x, column) => statement(`samples[${3 * row + column}]`, x, y)))
    .join("\n  ");
}

/**
 * For live frames: temporal upscaling, then tone mapping. Each frame's rays pass through other points of the output's
 * pixels, and a pixel's history is the mean of those that have passed near its centre (Yang, Liu and Salvi, "A Survey
 * of Temporal Antialiasing Techniques", 2020). History's alpha is their total weight, negative on a moving thing.
 */
export const upscaleShader: ShaderModule = {
  uses: [screenPass, film, checkerboard, detailsInput, ringFade, bentView],
  bindings: {
    sceneColour: pairInput,
    historyBefore: { kind: "texture", sample: "float" },
    historyNow: { kind: "output", format: "rgba16float" },
    clampSampler: { kind: "sampler" },
  },
  code: /* wgsl */ `
// These were tuned for closeness to a still, in films of walking, turning, standing and passing actors. Those marked *
// are multiplied by the share of the output's width that is traced.
// A sample weighs 2^-(sharpness * distance²): in traced pixels with no history, and in the output's (*) with enough (*).
const SOFT_SHARPNESS = 2.5;
const SHARPNESS = 7.5;
const ENOUGH_HISTORY = 17.0;
// A surface that is partly clear is stippled, and only its neighbours can even that out.
const STIPPLED_SHARPNESS = 2.0;
// The most that history may weigh (*). A frame that traces every pixel weighs about 4.
const MOST_HISTORY = 50.0;
// How fast history loses weight by being read between its texels (*).
const RESAMPLING_LOSS = 1.25;
// The weight of a sample whose shadow was only guessed from its neighbours'.
const GUESSED_WEIGHT = 0.7;
// How many standard deviations from the samples' mean history may lie, in brightness and in colour. Leaves and blades
// are too fine for nine samples to know them. Elsewhere, less room keeps the edge of a moving shadow smooth.
const LEAFY_ROOM = vec3f(5.0, 4.0, 4.0);
const PLAIN_ROOM = vec3f(2.5, 2.0, 2.0);
const MOVING_ROOM = vec3f(1.25, 1.25, 1.25);
// The least deviation, as a share of the brightness.
const LEAST_DEVIATION = 0.03;
// A sample seems this much further off for each square pixel that it lies to one side.
const SIDE_PENALTY = 0.1;
// The depth of the cubic filter's negative lobes, and how much of what the filters blur is given back.
const CUBIC_LOBE = 0.55;
const SHARPENING = ${SHARPENING};

// This frame's nine samples nearest to an output pixel.
struct Neighbourhood {
  samples: array<vec4f, 9>,
  // The texels of their columns and rows, and the squares of their distances from the pixel, in traced pixels.
  columns: vec3u,
  rows: vec3u,
  across: vec3f,
  down: vec3f,
}

fn tracedShare() -> vec2f { return vec2f(frame.size) / vec2f(frame.outputSize); }

fn neighbourhoodOf(place: vec2f) -> Neighbourhood {
  let columns = floor(place.x) + vec3f(-1.0, 0.0, 1.0);
  let rows = floor(place.y) + vec3f(-1.0, 0.0, 1.0);
  var it: Neighbourhood;
  it.columns = vec3u(clamp(columns, vec3f(0.0), vec3f(f32(frame.size.x - 1u))));
  it.rows = vec3u(clamp(rows, vec3f(0.0), vec3f(f32(frame.size.y - 1u))));
  it.across = (columns + 0.5 - place.x) * (columns + 0.5 - place.x);
  it.down = (rows + 0.5 - place.y) * (rows + 0.5 - place.y);
  ${
    eachSample((sample, x, y) =>
      `it.${sample} = unpackHalves(textureLoad(sceneColour, vec2u(it.columns.${x}, it.rows.${y}), 0).xy);`
    )
  }
  return it;
}

// What the samples say that the pixel may show.
struct Expected {
  mean: vec3f,
  deviation: vec3f,
  // The sample that is nearest to the camera, and its distance. An edge moves with whatever is in front.
  front: vec2u,
  distance: f32,
  moving: bool,
  leafy: bool,
}

fn expectedFrom(it: Neighbourhood) -> Expected {
  var sum = vec3f(0.0);
  var squares = vec3f(0.0);
  var marks = 0u;
  // A half float's low bits are all 0 as a float, so each distance carries its sample's column and row.
  var front = ~0u;
  ${
    eachSample((sample, x, y) =>
      `sum += it.${sample}.xyz;
  squares += it.${sample}.xyz * it.${sample}.xyz;
  marks |= bitcast<u32>(it.${sample}.w);
  front = min(front, (bitcast<u32>(abs(it.${sample}.w) * (1.0 + SIDE_PENALTY * (it.across.${x} + it.down.${y}))) & ~15u) | ${
        4 * "xyz".indexOf(y) + "xyz".indexOf(x)
      }u);`
    )
  }
  let mean = sum / 9.0;
  let texel = min(vec2u(it.columns.x, it.rows.x) + vec2u(front & 3u, (front >> 2u) & 3u), frame.size - 1u);
  let deviation = sqrt(max(squares / 9.0 - mean * mean, vec3f(0.0)));
  return Expected(mean, deviation, texel, bitcast<f32>(front), (marks >> 31u) != 0u, (marks & SAMPLE_OF_LEAF) != 0u);
}

// The samples' sum under a Gaussian, and in w their weight. The less history there is, the wider it has to be.
fn weigh(it: Neighbourhood, gathered: f32, stippled: bool) -> vec4f {
  let share = tracedShare().y;
  let earned = mix(SOFT_SHARPNESS, SHARPNESS / share, saturate(gathered / (ENOUGH_HISTORY * share)));
  let sharpness = select(earned, STIPPLED_SHARPNESS, stippled);
  let across = exp2(-sharpness * it.across) * sharpness * share * share;
  let down = exp2(-sharpness * it.down);
  let guessed = mix(1.0, GUESSED_WEIGHT, f32(frame.checkered));
  let parity = select(vec2f(guessed, 1.0), vec2f(1.0, guessed), wasTraced(vec2u(it.columns.y, it.rows.y)));
  var sum = vec4f(it.samples[4].xyz, 1.0) * 1e-4;
  ${
    eachSample((sample, x, y) =>
      `sum += vec4f(it.${sample}.xyz, 1.0) * (across.${x} * down.${y} * parity.${
        (x === "y") === (y === "y") ? "x" : "y"
      });`
    )
  }
  return sum;
}

fn historyTap(place: vec2f) -> vec4f {
  return textureSampleLevel(historyBefore, clampSampler, place / vec2f(frame.outputSize), 0.0);
}

struct History {
  colour: vec3f,
  weight: f32,
  // The mean of the colours round it.
  blurred: vec3f,
}

// A cubic filter (Keys, 1981) from five bilinear taps: the corners weigh almost nothing.
fn historyAt(place: vec2f) -> History {
  let centre = floor(place - 0.5) + 0.5;
  let f = place - centre;
  let before = -CUBIC_LOBE * f * (1.0 - f) * (1.0 - f);
  let after = -CUBIC_LOBE * f * f * (1.0 - f);
  let inner = 1.0 - before - after;
  let middle = centre + (f * f * (3.0 - 2.0 * f) - before) / inner;
  let arms = vec4f(before.x * inner.y, after.x * inner.y, inner.x * before.y, inner.x * after.y);
  let core = historyTap(middle);
  let taps = mat4x3f(
    historyTap(vec2f(centre.x - 1.0, middle.y)).xyz, historyTap(vec2f(centre.x + 2.0, middle.y)).xyz,
    historyTap(vec2f(middle.x, centre.y - 1.0)).xyz, historyTap(vec2f(middle.x, centre.y + 2.0)).xyz,
  );
  let colour = (core.xyz * inner.x * inner.y + taps * arms) / (inner.x * inner.y + dot(arms, vec4f(1.0)));
  // Reading between texels blurs, so history that has been moved is given up sooner.
  let kept = 1.0 / (1.0 + RESAMPLING_LOSS * tracedShare().y * dot(f, 1.0 - f));
  return History(colour, core.w * kept, (core.xyz + taps * vec4f(1.0)) / 5.0);
}

// What earlier frames say of a pixel.
fn historyOf(pixel: vec2u, expected: Expected, bending: vec2f) -> History {
  let place = vec2f(pixel) + 0.5 + motionAt(expected.front) + bending;
  let onScreen = all(place > vec2f(0.0)) && all(place < vec2f(frame.outputSize));
  let position = pixelDirection(expected.front) * expected.distance;
  if (frame.index == 0u || !onScreen || justChanged(position)) { return History(); }
  var history = historyAt(place);
  // Where a moving thing was and is no longer, history would be its ghost.
  history.weight = min(select(max(history.weight, 0.0), abs(history.weight), expected.moving), MOST_HISTORY * tracedShare().y);
  // History that is unlike everything round the pixel shows something that has gone.
  let deviations = select(select(PLAIN_ROOM, LEAFY_ROOM, expected.leafy), MOVING_ROOM, expected.moving);
  let room = (expected.deviation + LEAST_DEVIATION * expected.mean.x) * deviations;
  // If that is a tile of another ring, it goes a little at a time.
  let kept = select(fadeKept(pixel, position), 0.0, expected.moving);
  history.colour = mix(clamp(history.colour, expected.mean - room, expected.mean + room), history.colour, kept);
  history.blurred = mix(clamp(history.blurred, expected.mean - room, expected.mean + room), history.blurred, kept);
  return history;
}

fn run(pixel: vec2u) {
  if (any(pixel >= frame.outputSize)) { return; }
  let source = sourceOf(pixel);
  let around = neighbourhoodOf(source.place);
  let expected = expectedFrom(around);
  let history = historyOf(pixel, expected, source.motion);
  let sum = weigh(around, history.weight, isStippled(expected.front)) + vec4f(history.colour, 1.0) * history.weight;
  let mean = sum.xyz / sum.w;
  textureStore(historyNow, pixel, vec4f(mean, select(sum.w, -sum.w, expected.moving)));
  // The picture gets back some of the edge that the filters have taken. History does not, or it would build up.
  develop(pixel, mean + (history.colour - history.blurred) * SHARPENING * history.weight / sum.w);
}
`,
};
