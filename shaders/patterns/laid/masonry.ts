import { courseFrame } from "../built/courses.ts";
import type { PatternDefinition } from "../definition.ts";
import { laidPieces } from "./pieces.ts";
import { wallFrame } from "./walls.ts";

const helpers = [courseFrame, wallFrame, laidPieces];

/** Brickwork. */
export const brick: PatternDefinition = {
  laid: true,
  helpers,
  swatch: {
    description: "Hand-made bricks in stretcher bond, fired from orange to plum, in sunken lime mortar",
    albedo: [0.33, 0.14, 0.085],
    roughness: 0.9,
    amplitude: 28,
    viewMetres: 0.8,
  },
  wgsl: /* wgsl */ `
fn pattern_brick(at: PatternPoint) -> PatternSample {
  // On a floor a brick shows its bed, which is wider than its side.
  let perMetre = vec2f(4.375, select(13.0, 9.0, wallIsLevel(at)));
  let piece = laidPiece(wallFrame(at, perMetre), perMetre, 0.5, vec2f(0.07, 0.03));
  let clear = noiseFade(at.footprint, 9.0);
  let own = (piece.random - 0.5) * clear;
  let weather = noiseFractal(at, 0.9, 7.0, 0.75);
  let clay = noiseFractal(noiseWarp(at, piece.random.wzy), 22.0, 480.0, 0.85);

  let tilt = vec2f(0.0, 0.025 * own.w * piece.offset.x);
  let inset = laidInset(piece.half - abs(piece.offset + tilt), 0.011) + 0.0035 * clay.x;
  let chip = smoothstep(0.25, 0.6, clay.y) * (1.0 - smoothstep(0.006, 0.02, inset));
  let mortar = mix(0.17, laidJoint(inset, 0.0052, at.footprint), noiseFade(at.footprint, 14.0));
  let shoulder = mix(0.8, laidShoulder(inset - 0.004, 0.007, at.footprint), clear);

  // The end that lay towards the fire is darker, and a few bricks are burnt all over.
  let flash = smoothstep(-0.2, 1.0, piece.offset.x / piece.half.x * sign(own.z)) * abs(own.z) * 2.0;
  let burnt = saturate(7.0 * own.y - 2.2) + 0.45 * flash;
  let pit = patternSpots(at, 70.0, 0.35);
  var fired = (1.0 + 0.5 * own.x + 0.5 * clay.z) * (1.0 + own.y * vec3f(0.0, -0.35, -0.2));
  fired *= patternStain(vec3f(0.42, 0.55, 0.8), min(burnt, 1.0), 0.16 * clear) * (1.0 - 0.55 * pit);
  fired *= 1.0 + chip * vec3f(0.3, 0.25, 0.1);
  let bloom = smoothstep(0.15, 0.7, weather.y + 0.6 * clay.w);
  fired *= 1.0 + bloom * vec3f(0.1, 0.55, 0.9);
  // Mortar is a grey of its own, so it undoes the red of a brick's albedo.
  let lime = vec3f(1.2, 2.55, 3.5) * (1.0 + 0.5 * clay.w + 0.4 * weather.z);
  let colour = mix(fired, lime, mortar) / vec3f(1.04, 1.29, 1.47) * (1.0 + 0.3 * weather.x);
  let face = 0.76 + 0.16 * own.w + 0.07 * clay.w - 0.1 * pit - 0.16 * chip;
  return PatternSample(colour, mix(0.42 + 0.06 * clay.z, face, shoulder), 1.0 - 0.2 * burnt * shoulder, 1.0);
}`,
};

/** Squared blocks of stone. */
export const ashlar: PatternDefinition = {
  laid: true,
  helpers,
  swatch: {
    description: "Squared blocks in level courses with fine joints, chisel-marked, bedded and worn at the edges",
    albedo: [0.42, 0.36, 0.27],
    roughness: 0.88,
    amplitude: 40,
    viewMetres: 0.98,
  },
  wgsl: /* wgsl */ `
fn pattern_ashlar(at: PatternPoint) -> PatternSample {
  let piece = laidBlock(at, vec2f(1.5, 3.5), 0.5);
  let clear = noiseFade(at.footprint, 3.5);
  let own = (piece.random - 0.5) * clear;
  let more = noiseRandom(piece.key + 1u);
  let weather = noiseFractal(at, 0.7, 5.0, 0.7);
  let stone = noiseFractal(noiseWarp(at, 4.0 * more.xyz), 7.0, 400.0, 0.8);
  let runs = noiseStreaks(at, vec3f(11.0, 0.9, 11.0));

  // Soft blocks have weathered further than the rest: their edges are rounder, and their beds stand out.
  let soft = more.w * more.w * clear;
  let sides = piece.half - abs(piece.offset);
  let inset = laidInset(sides, 0.01 + 0.025 * soft) + (0.003 + 0.006 * soft) * stone.x;
  let joint = mix(0.04, laidJoint(inset, 0.004, at.footprint), noiseFade(at.footprint, 5.0));
  let spall = smoothstep(0.1, 0.5, 0.3 * stone.y + weather.w + 0.4 * runs.y - 14.0 * inset) * clear;
  let shoulder = mix(0.9, laidShoulder(inset, 0.012 + 0.025 * soft, at.footprint), clear);
  let bedding = patternLaminae(piece.offset.y + 0.3 * own.z * piece.offset.x + 0.012 * stone.z + more.x, 45.0, at.footprint);
  let stroke = dot(piece.offset, vec2f(0.8, 0.6 * sign(own.w))) * 62.0 + 1.3 * stone.w;
  let tooled = sin(PATTERN_TAU * stroke) * smoothstep(0.02, 0.032, inset) * (1.0 - soft) * noiseFade(at.footprint, 90.0);
  let pit = patternSpots(noiseWarp(at, 0.01 * stone.xyz), 34.0, 0.12 + 0.6 * soft);

  var colour = (1.0 + 0.4 * own.x + 0.36 * stone.z + (0.04 + 0.12 * soft) * bedding.x) * patternWarmth(0.2 * own.y + 0.1 * stone.w);
  colour *= (1.0 + 0.3 * weather.x + 0.16 * runs.x * patternSteepness(at)) * (0.78 + 0.24 * shoulder) * (1.0 - 0.4 * pit);
  colour *= patternStain(vec3f(0.62, 0.67, 0.66), smoothstep(0.15, 0.5, weather.y + 0.7 * stone.y), 0.17 * clear);
  colour *= patternStain(vec3f(0.36, 0.37, 0.4), joint, 0.04) * (1.0 + 0.1 * spall);
  let face = 0.8 + 0.12 * own.w - 0.12 * soft + (0.07 + 0.12 * soft) * stone.w + 0.03 * soft * bedding.y + 0.008 * tooled;
  return PatternSample(colour, mix(0.42, face - 0.16 * spall - 0.08 * pit, shoulder), 1.0, 1.0);
}`,
};

/** Rough stones in wandering courses. */
export const rubble: PatternDefinition = {
  laid: true,
  helpers,
  swatch: {
    description: "Rough field stones of mixed size and colour in wandering courses, with deep joints",
    albedo: [0.3, 0.27, 0.22],
    roughness: 0.9,
    amplitude: 96,
    viewMetres: 0.98,
  },
  wgsl: /* wgsl */ `
// Each course is cut into stones in plan, so that a wall of any heading or curve crosses them with no seam.
fn rubbleStone(at: PatternPoint, plan: vec2f, frequency: f32) -> CellSample {
  let count = noiseCount(vec3f(frequency, frequency, 1.0));
  let point = noiseLattice(vec3f(plan, 0.0), count).xy;
  // Borders are measured along the wall, so that a joint is as wide however the wall meets it.
  let facing = patternTurnUpright(at.normal).xz;
  let inward = select(normalize(facing + 1e-5), vec2f(0.0), wallIsLevel(at));
  var stone = CellSample(vec3f(9.0), 9.0, vec4f(0.0), 0u);
  for (var i = 0; i < 18; i++) {
    let cell = floor(point) + vec2f(f32(i % 3), f32(i / 3 % 3)) - 1.0;
    let keys = noiseKeys(vec3f(cell, 0.0), count);
    let offset = point - cell - 0.05 - 0.9 * noiseRandom(keys.x + keys.y).xy;
    let beyond = dot(offset, offset) - dot(stone.offset.xy, stone.offset.xy);
    if (i < 9 && beyond < 0.0) {
      stone.offset = vec3f(offset, 0.0);
      stone.key = keys.x + keys.y;
    } else if (i >= 9 && keys.x + keys.y != stone.key) {
      let apart = offset - stone.offset.xy;
      let along = max(length(apart - inward * dot(apart, inward)), 0.3 * length(apart));
      stone.border = min(stone.border, 0.5 * beyond / along);
    }
  }
  return stone;
}

fn pattern_rubble(at: PatternPoint) -> PatternSample {
  const STONES = 1.5;
  let level = wallIsLevel(at);
  let weather = noiseFractal(at, 1.1, 9.0, 0.6);
  let warp = noiseBlobs(at, 6.0);
  // On a level face the courses do not wander, or they would show as contours.
  let height = at.position.y + select(0.075 * weather.x + 0.018 * warp.y, 0.004, level);
  let bed = patternBed(height, 5.5);
  let slant = (bed.within - 0.5) * 0.08 * warp.zw;
  let plan = patternTurnUpright(at.position + 0.012 * warp.xyz).xz + slant + floor(bed.random.xy * 64.0);
  let stone = rubbleStone(at, plan, STONES);
  let pair = noiseRandom(stone.key + u32(bed.random.z * 4096.0));

  // In a thick course, some stones are two thin ones.
  let thickness = bed.border / max(min(bed.within, 1.0 - bed.within), 1e-4);
  let split = select(9.0, bed.within - 0.3 - 0.4 * pair.y, pair.x < 5.0 * thickness - 0.6 && !level);
  let random = noiseRandom(stone.key + u32(bed.random.w * 4096.0) + u32(split < 0.0));
  let clear = noiseFade(at.footprint, 6.0);
  let own = (random - 0.5) * clear;
  let rough = noiseFractal(noiseWarp(at, 4.0 * random.wxy), 11.0, 330.0, 0.52);
  let speck = noiseBlobs(at, 130.0);

  let sides = vec2f(stone.border / (STONES * sqrt(5.0)), select(min(bed.border, abs(split) * thickness), 1.0, level));
  let inset = laidInset(sides, 0.022 + 0.02 * pair.z) + 0.008 * rough.x;
  let joint = mix(0.15, laidJoint(inset, 0.007, at.footprint), noiseFade(at.footprint, 8.0));
  let shoulder = mix(0.76, laidShoulder(inset - 0.004, 0.028, at.footprint), clear);
  let lean = dot(vec3f(stone.offset.xy, bed.within - 0.5), noiseRandom(stone.key + 5u).xyz - 0.5) * clear;
  let lichen = smoothstep(0.36, 0.5, 0.7 * weather.y + rough.y) * shoulder;

  var colour = (1.0 + 0.7 * own.x + 0.5 * rough.z + 0.2 * speck.x) * patternWarmth(0.36 * own.y + 0.12 * rough.w);
  colour = mix(colour * (0.8 + 0.27 * shoulder), vec3f(1.3, 1.45, 1.4), 0.6 * lichen);
  colour = mix(colour, vec3f(0.5, 0.5, 0.48) * (1.0 + 0.8 * rough.w + 0.9 * weather.w), joint) * (1.06 + 0.25 * weather.z);
  let face = 0.7 + 0.26 * own.w + 0.26 * lean + 0.16 * rough.w + 0.008 * speck.y;
  return PatternSample(colour, mix(0.28, face, shoulder), 1.0, 1.0);
}`,
};
