import { AirLayout } from "../air/layout.ts";
import { frame } from "../frame.ts";
import { constants, type ShaderModule } from "../link.ts";

/**
 * The two layers of `waterSheets`, which repeat. Waves travel along +x.
 *
 * ```text
 *           r                        g, b                 a
 *  waves    height                   slope along x and y  how nearly a crest is breaking, as a rank
 *  foam     lace, as a rank          two fields of clots  a third
 * ```
 *
 * A rank has every value from 0 to 1 equally often. The others are 0.5 on average.
 */
export const WaterSheets = {
  WAVE_SHEET: 0,
  FOAM_SHEET: 1,
  SHEET_TEXELS: 256,
  /** About how many waves cross a sheet. Slopes are stored as those of waves one radian long. */
  WAVES_ACROSS: 8,
  /** How many standard deviations lie between 0 and 1. */
  SHEET_DEVIATIONS: 8,
} as const;

/** Reads the sheets of waves and of foam, laid over the world at any size and heading. */
export const waterSheets: ShaderModule = {
  uses: [frame],
  bindings: { waterSheets: { kind: "texture", sample: "float", array: true }, repeatSampler: { kind: "sampler" } },
  code: constants(WaterSheets) + /* wgsl */ `
// Waves take the nearest of so many headings to the wind's. If they turned with it, far water would race past.
const WAVE_HEADINGS = 24.0;

// A level direction, so many radians from that of the waves.
fn waveHeading(turn: f32) -> vec2f {
  let step = 2.0 * PI / WAVE_HEADINGS;
  let angle = round(atan2(frame.wind.z, frame.wind.x + 1e-6) / step) * step + turn;
  return vec2f(cos(angle), sin(angle));
}

// Where a point lies on a sheet that is so many metres long and wide, and has moved "gone" metres along its heading.
fn sheetPlace(point: vec2f, heading: vec2f, metres: vec2f, gone: f32) -> vec2f {
  // Whole numbers of sheets fit in the distance at which the camera's place wraps.
  const PERIOD = ${AirLayout.WEATHER_METRES}.0;
  let axes = mat2x2f(round(heading * PERIOD / metres.x), round(vec2f(-heading.y, heading.x) * PERIOD / metres.y));
  return fract(frame.air.place.xz / PERIOD * axes) + point / PERIOD * axes - vec2f(fract(gone / metres.x), 0.0);
}

// The mip level of a sheet so many metres wide, for a pixel that covers "blur" metres.
fn sheetLevel(metres: f32, blur: f32) -> f32 { return log2(max(blur * f32(SHEET_TEXELS) / metres, 1.0)); }

// Both give ranks as they are, and the rest in standard deviations.
fn waveSheet(place: vec2f, level: f32) -> vec4f {
  let texel = textureSampleLevel(waterSheets, repeatSampler, place, WAVE_SHEET, level);
  return vec4f((texel.xyz - 128.0 / 255.0) * f32(SHEET_DEVIATIONS), texel.w);
}

fn foamSheet(place: vec2f, level: f32) -> vec4f {
  let texel = textureSampleLevel(waterSheets, repeatSampler, place, FOAM_SHEET, level);
  return vec4f(texel.x, (texel.yzw - 128.0 / 255.0) * f32(SHEET_DEVIATIONS));
}

// From a slope on a sheet to one in the world.
fn turnedSlope(slope: vec2f, heading: vec2f) -> vec2f { return heading * slope.x + vec2f(-heading.y, heading.x) * slope.y; }

// The metres of level water that a pixel covers. A wave stands up, so it is less than for a mark on a plane.
fn waterBlur(position: vec3f) -> f32 {
  let distance = length(position);
  return 0.6 * distance * frame.outputPixelAngle * inverseSqrt(max(abs(position.y) / distance, 0.004));
}
`,
};
