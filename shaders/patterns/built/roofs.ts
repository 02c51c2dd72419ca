import { courseFrame } from "./courses.ts";
import type { PatternDefinition } from "../definition.ts";

const roofing = /* wgsl */ `
// Four fields of noise from -1 to 1 along a line, different for each key.
fn roofGrain(x: f32, key: u32) -> vec4f {
  let cell = key + bitcast<u32>(i32(floor(x))) * NOISE_PRIMES.z;
  return 2.0 * mix(noiseRandom(cell), noiseRandom(cell + NOISE_PRIMES.z), smoothstep(0.0, 1.0, fract(x))) - 1.0;
}

// How one course laps the next.
struct RoofLap {
  // 1 at the lower edge of a piece, and 0 where it goes under the course above.
  height: f32,
  // Multiplies colour, and averages one.
  shade: f32,
}

// Courses up from the lower edge of a row whose pieces hang long or short. That edge moves by raised, and the move
// dies away half a course off, so that the result runs on into the next row's without a step.
fn roofEdge(course: f32, row: f32, raised: f32) -> f32 {
  return course - row - raised * (1.0 - 2.0 * abs(course - row));
}

// up runs from 0 to 1 over what shows of a piece, and the course above shades the last reach of it.
fn roofLap(up: f32, reach: f32, footprint: f32) -> RoofLap {
  let blur = footprint * COURSES;
  let butt = noiseStep(0.0, 0.04 + blur, up) * 2.0 - 1.0;
  let under = noiseLine(1.0 - up, reach + blur, 0.0) * reach / (reach + blur);
  let shadow = mix(1.0, under, butt) * mix(reach / (reach + blur), 1.0, butt);
  let clear = noiseFade(footprint, COURSES);
  let shade = (1.0 - 0.8 * shadow) / (1.0 - 0.4 * (reach + 0.03));
  return RoofLap(mix(0.45, (1.0 - up) * butt, clear), mix(1.0, shade, clear));
}
`;

const helpers = [courseFrame, roofing];

/** Clay pantiles. */
export const roof_tiles: PatternDefinition = {
  coursed: true,
  helpers,
  swatch: {
    description: "Clay pantiles: rolls and troughs down the slope, each tile fired to its own shade",
    albedo: [0.42, 0.15, 0.07],
    roughness: 0.75,
    amplitude: 90,
    viewMetres: 1,
  },
  wgsl: /* wgsl */ `
fn pattern_roof_tiles(at: PatternPoint) -> PatternSample {
  const TILES = 8.0;
  let frame = courseFrame(at, TILES);
  let across = fract(frame.at.x);
  // In section a pantile is an S: a narrow roll that laps its neighbour, then a wide trough.
  let roll = sqrt(saturate(1.0 - (across - 0.24) * (across - 0.24) / (0.24 * 0.24)));
  let trough = sin(saturate((across - 0.48) / 0.52) * 0.5 * PATTERN_TAU);
  let section = 0.3 + 0.7 * roll - 0.3 * trough;
  let course = frame.at.y - 0.2 * section;
  let tile = noiseRandom(courseKey(frame, floor(vec2f(frame.at.x, course)))) - 0.5;
  let lap = roofLap(fract(course), 0.2, at.footprint);
  let sideLap = noiseLine(0.5 - abs(across - 0.5), 0.09, at.footprint * TILES);
  let clear = noiseFade(at.footprint, TILES);

  let weather = noiseFractal(at, 2.0, 120.0, 0.85);
  let burnt = saturate(5.0 * tile.z - 1.5) * vec3f(0.36, 0.2, 0.0);
  let fired = 1.0 + clear * (0.4 * tile.x + tile.y * vec3f(0.0, 0.3, 0.3) + 0.03 - burnt);
  let washed = mix(1.0, (0.85 + 0.45 * section) * (1.0 - 0.7 * sideLap), clear);
  let lichen = noiseStep(0.62, 0.12, 0.55 * weather.y + 0.6 * noiseBlobs(at, 45.0).x);
  let colour = fired * washed * lap.shade * (1.0 + 0.3 * weather.x) * mix(vec3f(1.0), vec3f(0.9, 1.9, 2.0), lichen);
  let height = 0.4 * lap.height + mix(0.27, 0.58 * section + 0.05 * tile.w, clear) + 0.02 * weather.z + 0.02;
  return PatternSample(colour, height, 1.0 + 0.2 * weather.x, 1.0);
}`,
};

/** Riven slates. */
export const roof_slates: PatternDefinition = {
  coursed: true,
  helpers,
  swatch: {
    description: "Thin riven slates in half bond, with chipped edges and shades from blue to heather",
    albedo: [0.1, 0.115, 0.14],
    roughness: 0.45,
    amplitude: 40,
    viewMetres: 1,
  },
  wgsl: /* wgsl */ `
fn pattern_roof_slates(at: PatternPoint) -> PatternSample {
  const SLATES = 6.0;
  let frame = courseFrame(at, SLATES);
  let row = round(frame.at.y);
  let bond = frame.at.x + 0.5 * row;
  let own = noiseRandom(courseKey(frame, vec2f(floor(bond) - 0.5 * row, row)));
  let riven = noiseFractal(at, 3.0, 90.0, 0.85);

  // Where a slate has lost a corner or hangs short, the course below shows.
  let inset = 0.5 - abs(fract(bond) - 0.5);
  let corner = max(0.2 * own.w * own.w + 0.03 - inset * 1.3, 0.0);
  let up = roofEdge(frame.at.y, row, 0.05 * own.z + corner + 0.06 * riven.z - 0.05);
  let below = step(up, 0.0);
  let shown = bond - 0.5 * below;
  let slate = noiseRandom(courseKey(frame, vec2f(floor(shown) - 0.5 * (row - below), row - below))) - 0.5;
  let across = fract(shown) - 0.5;
  let lap = roofLap(fract(up), 0.1, at.footprint);
  let joint = noiseLine(0.5 - abs(across), 0.03 + 0.02 * riven.w, at.footprint * SLATES);
  let clear = noiseFade(at.footprint, COURSES);

  let flakes = fract(3.0 * riven.y + 4.0 * slate.z + across * slate.w) - 0.5;
  let fine = noiseFade(at.footprint, 60.0);
  let dressed = noiseLine(up - 0.08, 0.06, at.footprint * COURSES);
  let shade = 1.0 + clear * (0.55 * slate.x + slate.y * vec3f(0.14, 0.0, 0.06) + 0.35 * dressed - 0.85 * joint);
  let colour = shade * lap.shade * (1.0 + 0.25 * riven.x + 0.14 * flakes * fine);
  let height = 0.3 + 0.55 * lap.height + clear * (0.35 * across * slate.w - 0.3 * joint) + 0.04 * flakes * fine;
  return PatternSample(colour, height, 1.0 + 0.5 * slate.z * clear + 0.3 * riven.x, 1.0);
}`,
};

/** Split wooden shingles. */
export const roof_shingles: PatternDefinition = {
  coursed: true,
  helpers,
  swatch: {
    description: "Split wooden shingles of uneven width and length, grained and silvered by weather",
    albedo: [0.27, 0.17, 0.1],
    roughness: 0.85,
    amplitude: 64,
    viewMetres: 0.9,
  },
  wgsl: /* wgsl */ `
struct Shingle {
  key: u32,
  // From its left edge and to its right one, in mean widths.
  sides: vec2f,
}

// Each joint of a course is moved by up to a third of a shingle either way.
fn shingleAt(frame: CourseFrame, row: f32) -> Shingle {
  let x = frame.at.x + fract(0.5 * row);
  let joint = round(x);
  let near = joint + 0.66 * (noiseRandom(courseKey(frame, vec2f(joint, row))).x - 0.5);
  let other = joint + select(-1.0, 1.0, x > near);
  let far = other + 0.66 * (noiseRandom(courseKey(frame, vec2f(other, row))).x - 0.5);
  return Shingle(courseKey(frame, vec2f(min(joint, other), row)) + 1u, vec2f(x - min(near, far), max(near, far) - x));
}

fn pattern_roof_shingles(at: PatternPoint) -> PatternSample {
  const SHINGLES = 12.0;
  let frame = courseFrame(at, SHINGLES);
  let row = round(frame.at.y);
  let upper = shingleAt(frame, row);
  let cut = noiseRandom(upper.key + 1u);
  let up = roofEdge(frame.at.y, row, 0.22 * (cut.x - 0.5) + 0.07 * (cut.y - 0.5) * upper.sides.x);
  let shown = row - step(up, 0.0);
  let shingle = shingleAt(frame, shown);
  let along = frame.at.y - shown;
  let wood = noiseRandom(shingle.key) - 0.5;
  let lap = roofLap(fract(up), 0.2, at.footprint);
  let gap = noiseLine(min(shingle.sides.x, shingle.sides.y), 0.08, at.footprint * SHINGLES);
  let clear = noiseFade(at.footprint, SHINGLES);

  let weather = noiseBlobs(at, 3.0);
  let fibre = shingle.sides.x + 0.12 * wood.w * along + 0.02 * sin(7.0 * along + 20.0 * wood.z);
  let ridges = roofGrain(7.0 * fibre, shingle.key) * noiseFade(at.footprint, 7.0 * SHINGLES);
  let grain = roofGrain(26.0 * fibre, shingle.key + 2u) * noiseFade(at.footprint, 26.0 * SHINGLES);
  let split = smoothstep(0.6, 0.9, -ridges.y) * saturate(1.0 - 1.3 * along);
  let silver = clear * (wood.y + 0.5 - along) + 0.6 * weather.x;
  let shade = (1.0 + clear * (0.55 * wood.x + 0.07 - 0.9 * gap) + 0.2 * ridges.x + 0.3 * grain.x) * (1.0 - 0.6 * split);
  let colour = shade * lap.shade * (1.0 + silver * vec3f(0.0, 0.16, 0.4));
  let cup = shingle.sides.x * shingle.sides.y * wood.z;
  let height = 0.3 + 0.55 * lap.height + clear * (0.4 * cup - 0.35 * gap) + 0.05 * ridges.x + 0.015 * grain.x;
  return PatternSample(colour, height - 0.1 * split, 1.0, 1.0);
}`,
};

/** Straw thatch. */
export const thatch: PatternDefinition = {
  coursed: true,
  helpers,
  swatch: {
    description: "A close coat of straws down the slope, greyed by rain, with moss in places",
    albedo: [0.42, 0.3, 0.13],
    roughness: 0.85,
    amplitude: 90,
    viewMetres: 0.8,
  },
  wgsl: /* wgsl */ `
fn pattern_thatch(at: PatternPoint) -> PatternSample {
  let weather = noiseFractal(at, 0.9, 20.0, 0.8);
  let frame = courseFrame(at, COURSES);
  // Across the slope and up it, scaled to the period of noise. Straws lie in wisps, which lean a little this way and that.
  let metres = vec3f(frame.period / (COURSES * PATTERN_PERIOD), 1.0);
  let place = vec3f(frame.at / COURSES, 0.0) / metres;
  let wisps = noiseScaled(place, vec3f(34.0, 9.0, 1.0) * metres, noiseFade(at.footprint, 24.0));
  let combed = place + vec3f(0.006 * wisps.w + 0.015 * weather.w, 0.03 * wisps.z, 0.0) / metres;
  let tufts = noiseScaled(combed, vec3f(130.0, 44.0, 1.0) * metres, noiseFade(at.footprint, 70.0));
  let straws = noiseScaled(combed, vec3f(330.0, 26.0, 1.0) * metres, noiseFade(at.footprint, 200.0));
  let runs = noiseScaled(combed, vec3f(8.0, 1.0, 1.0) * metres, noiseFade(at.footprint, 8.0));

  // The courses are dressed into one coat, but their ragged ends stand out where it has worn.
  let course = frame.at.y + 0.35 * weather.y + 0.22 * tufts.y + 0.24 * wisps.y + 0.12 * runs.z;
  let lap = roofLap(fract(course), 0.3, at.footprint);
  let worn = saturate(0.5 + 0.7 * weather.w + 0.4 * runs.w);
  let fibre = 0.55 * straws.x + 0.45 * tufts.x + 0.16 * wisps.x;
  let greyed = 0.9 * weather.z + 0.35 * runs.x + 0.3 * tufts.z;
  let damp = weather.x + 0.22 * runs.y;
  // Moss grows in small cushions, which crowd together where it is damp.
  let cushions = noiseBlobs(at, 36.0);
  let moss = smoothstep(0.42, 0.62, 0.8 * damp + 0.42 * cushions.x + 0.12 * tufts.w);
  var colour = (1.0 + fibre * (1.0 - 0.7 * moss)) * (1.0 - 0.55 * damp + greyed * vec3f(-0.24, -0.08, 0.3));
  colour *= mix(1.0, lap.shade, worn) * patternStain(vec3f(0.48, 0.62, 0.34), moss, 0.05 * noiseFade(at.footprint, 2.0));
  let height = 0.48 + (0.18 + 0.2 * worn) * (lap.height - 0.45) + 0.1 * fibre + 0.08 * wisps.y + 0.2 * weather.w + 0.2 * moss;
  return PatternSample(colour, height, 1.0 - 0.2 * straws.w, 1.0);
}`,
};
