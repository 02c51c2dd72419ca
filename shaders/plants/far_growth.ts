import { NEUTRAL } from "@coppice/voxel";
import type { ShaderModule } from "../link.ts";
import { patternsInUse } from "../patterns/registry.ts";
import { clumps } from "./clumps.ts";
import { tufts } from "./tufts.ts";

/** A whole hillside is in view at once, so what grows on it repeats only after this many periods of a pattern. */
const HILLSIDE_PERIODS = 32;

/** How plants that are not drawn differ from their mean: by strands, by tufts, by hummocks and by swathes. */
export const farGrowth: ShaderModule = {
  uses: [clumps, tufts, patternsInUse],
  code: /* wgsl */ `
const HILLSIDE_PERIODS = ${HILLSIDE_PERIODS}.0;
const HILLSIDE_FREQUENCY = ${NEUTRAL / HILLSIDE_PERIODS}u;
// Tufts give way to thickets of twice their size when they are this many pixels tall.
const LOWEST_TUFT = 3.0;
// The least pixels across a strand.
const STRAND_PIXELS = 0.9;

struct Growth {
  // Multiplies the plants' colour, and is added to their normal.
  tint: vec3f,
  tilt: vec3f,
  // The share of them that is in flower, and its colour.
  flowers: f32,
  flower: vec3f,
}

// The tufts of some grass, of a height in metres, where a pixel is so many metres wide.
fn standOf(grass: Grass, height: f32, pixel: f32, dither: vec2f) -> Stand {
  let size = exp2(clamp(ceil(log2(LOWEST_TUFT * pixel / height) + 0.2 * dither.x), 0.0, 6.0));
  let strand = exp2(ceil(log2(STRAND_PIXELS * pixel) + 0.2 * dither.y)) * select(1.0, 1.6, grass.form == FORM_FROND);
  let lean = frame.wind.xz * (0.12 * height / max(grass.stiffness, 0.5) * inverseSqrt(1.0 + 0.1 * length(frame.wind)));
  let width = size * min(PATTERN_PERIOD / grass.clumps, 2.0 * grass.height.y + 0.01);
  return Stand(width, size * height, strand, select(0.6, 0.4, grass.form >= FORM_SHRUB), lean, PATTERN_PERIOD * HILLSIDE_PERIODS);
}

// How rank, how dry and how flowery a place is, and a fourth number, each about 0. They take over from the drifts of near grass.
fn swatheAt(place: vec2f, grass: Grass, distance: f32, pixel: f32) -> vec4f {
  if (distance < 12.0) { return vec4f(0.0); }
  let at = PatternPoint(vec3f(place, 0.0).xzy / HILLSIDE_PERIODS, pixel / HILLSIDE_PERIODS, UP);
  // The smallest are hummocks a stride across, whose hollows are dark.
  let hummock = noiseBlobs(at, 27.0) * saturate(0.2 + 1.5 * grass.height.y) * smoothstep(12.0, 24.0, distance);
  return noiseFractal(at, 2.2, 9.0, 0.9) * smoothstep(15.0, 50.0, distance) + hummock * vec4f(0.55, 0.25, 0.6, 0.6);
}

// What stands between the eye and a point on the ground. "place" is its pattern position, and "cover" scales the whole effect.
fn growthBefore(position: vec3f, place: vec2f, normal: vec3f, grass: Grass, cover: f32, blended: f32) -> Growth {
  let distance = length(position);
  let toEye = -position / max(distance, 1e-6);
  let pixel = distance * frame.outputPixelAngle;
  // Neighbouring pixels change size at different distances, so that no line shows.
  let dither = unpack4x8snorm(hashPoint(bitcast<vec3i>(position)));
  // Among blades that are drawn, it is only the short growth between them.
  let height = max(grass.height.y * mix(0.3, 1.0, saturate(2.0 * blended)), 0.01);
  let stand = standOf(grass, height, pixel, dither.xy);
  let rising = max(dot(toEye, normal), 0.02) / max(normal.y, 0.3);
  let tuft = tuftBefore(place, vec3f(toEye.x, rising, toEye.z), stand, dither.z);
  let swathe = swatheAt(tuft.place, grass, distance, pixel) * cover;

  // A blade is one colour all the way up, but sprigs and leaflets break a strand into flecks.
  let leafy = grass.form >= FORM_SHRUB;
  let flecks = stand.height / stand.strand * select(0.2, select(0.6, 1.3, grass.form == FORM_FROND), leafy);
  let fleck = unpack4x8snorm(hash(tuft.strandKey + u32(tuft.level * flecks + unpack4x8unorm(tuft.strandKey).y)));
  let clump = Clump(vec2f(0.0), tuft.outward, tuft.along, unpack4x8unorm(hash(tuft.key)));
  // Tall plants cast deeper shade than short ones, grass has less, and a thicket is mostly blurred away.
  let upright = cover * saturate(0.5 + 1.6 * grass.height.y) / (1.0 + 0.25 * log2(stand.height / height));
  let bold = saturate(upright * select(select(0.65, 0.9, grass.form == FORM_TUSSOCK), 1.15, leafy));
  let lit = 0.2 + 1.5 * tuft.level + 0.65 * tuft.along;
  // Tips are paler and drier than the leaves below them. A swathe may be much drier than the mean, but not much greener.
  let dry = bold * (0.65 * tuft.level - 0.2 + 0.16 * fleck.z) + max(swathe.y + 0.08 * cover, 0.3 * swathe.y);
  let shade = (1.0 + select(0.42, 0.6, leafy) * fleck.x * upright) * exp2(1.2 * swathe.x);
  let flowers = saturate(grass.flowers * (1.0 + 2.0 * swathe.z));
  let crowning = clumpFlowers(clump, flowers) * (0.15 + 1.7 * tuft.along) * saturate(1.0 + 2.0 * fleck.y) * (1.0 + 0.6 * fleck.y);
  return Growth(
    mix(vec3f(1.0), clumpTint(clump) * lit, bold) * shade * (1.0 + dry * vec3f(0.6, 0.05, 0.2)),
    vec3f((0.2 * tuft.outward + 0.35 * fleck.zw) * bold + 0.55 * swathe.zw, 0.0).xzy,
    mix(flowers, crowning, upright),
    mix(grass.flower, clumpBloom(clump, grass.flower, 0.5), f32(grass.form == FORM_SHRUB) * bold),
  );
}
`,
};
