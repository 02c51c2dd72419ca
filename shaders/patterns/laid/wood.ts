import { courseFrame } from "../built/courses.ts";
import type { PatternDefinition } from "../definition.ts";
import { laidPieces } from "./pieces.ts";
import { wallFrame } from "./walls.ts";

const sawnWood = /* wgsl */ `
// Solid wood whose grain runs along y, so that a cut along it shows flames and one across it rings. Its colour averages
// one, and its height none.
fn sawnWood(at: PatternPoint) -> PatternSample {
  let growth = noiseStreaks(at, vec3f(5.0, 0.55, 5.0));
  let waver = noiseStreaks(at, vec3f(24.0, 4.0, 24.0));
  let spot = cellSpot(at.position, 4.5, 0.45);
  let fromKnot = length(spot.offset * vec3f(1.0, 0.8, 1.0)) / (0.5 + 0.6 * spot.random.y);
  let knotted = step(spot.random.x, 0.6) * smoothstep(0.0, 0.1, spot.border) * noiseFade(at.footprint, 14.0);
  let knot = (1.0 - smoothstep(0.1, 0.14, fromKnot)) * knotted;
  let swell = (1.0 - smoothstep(0.0, 0.45, fromKnot)) * knotted;

  // Each year starts pale and soft, and ends dark and hard.
  let years = dot(at.position.xz, vec2f(63.0, 55.0)) + 9.0 * growth.x + 0.6 * waver.x + 4.0 * swell * swell;
  let season = fract(years);
  let late = (smoothstep(0.35, 0.85, season) * (1.0 - smoothstep(0.88, 1.0, season)) - 0.34) * noiseFade(at.footprint, 110.0);
  let decades = patternLaminae(years, 0.25, 84.0 * at.footprint);
  let fibre = noiseStreaks(noiseWarp(at, 0.004 * waver.yzw), vec3f(330.0, 9.0, 330.0));
  let streak = noiseStreaks(noiseWarp(at, 0.012 * growth.yzw), vec3f(70.0, 1.6, 70.0));
  let shake = noiseLine(0.012 * streak.y, 0.0011, at.footprint) * smoothstep(0.25, 0.6, streak.z + 0.6 * growth.w);

  let shade = 1.0 + 0.3 * growth.y + 0.15 * decades.x + 0.24 * streak.x + 0.22 * fibre.x - 0.15 * swell;
  var colour = shade * (1.0 - late * (1.0 + waver.y) * vec3f(0.26, 0.31, 0.35)) * patternWarmth(0.08 * growth.z + 0.05 * decades.y);
  colour *= mix(vec3f(1.0), vec3f(0.45, 0.34, 0.27), knot) * (1.02 - 0.75 * shake);
  let height = 0.05 * late + 0.02 * fibre.y + 0.04 * streak.w + 0.06 * swell - 0.25 * shake;
  return PatternSample(colour, height, 1.0 - 0.25 * late + 0.1 * fibre.z, 1.0);
}
`;

/** Boards side by side. */
export const planks: PatternDefinition = {
  laid: true,
  helpers: [courseFrame, wallFrame, laidPieces, sawnWood],
  swatch: {
    description: "Sawn boards of mixed width, each with its own grain and knots, nailed at their ends",
    albedo: [0.3, 0.18, 0.09],
    roughness: 0.65,
    amplitude: 24,
    viewMetres: 1.1,
    setting: "floor",
  },
  wgsl: /* wgsl */ `
fn pattern_planks(at: PatternPoint) -> PatternSample {
  const BOARDS = vec2f(0.5, 6.0);
  var piece = laidPiece(wallFrame(at, BOARDS), BOARDS, 0.0, vec2f(0.5, 0.3));
  if (!wallIsLevel(at)) { piece = laidBlock(at, BOARDS, 0.0); }
  let clear = noiseFade(at.footprint, 6.0);
  let own = (piece.random - 0.5) * clear;
  let more = noiseRandom(piece.key + 1u);
  // Each board is sawn from another part of the tree, and not quite along it.
  let inTree = 16.0 * more.xyz + vec3f(piece.offset.yx, 0.0) + vec3f(0.0, 0.0, 0.04 * (more.w - 0.5) * piece.offset.x);
  let wood = sawnWood(PatternPoint(inTree, at.footprint, at.normal));
  let wear = noiseFractal(at, 0.9, 20.0, 0.7);

  let sides = piece.half - abs(piece.offset);
  let inset = min(sides.x + 0.0008, sides.y + 0.0008 * wear.y);
  let gap = mix(0.03, laidJoint(inset, 0.0024, at.footprint), noiseFade(at.footprint, 8.0));
  let shoulder = mix(0.93, laidShoulder(inset, 0.009, at.footprint), clear);
  let fromNail = length(vec2f(sides.x - 0.035, abs(piece.offset.y) - 0.55 * piece.half.y) + 0.008 * (more.zw - 0.5));
  let fine = noiseFade(at.footprint, 60.0);
  let nail = noiseStep(fromNail, 0.001 + at.footprint, 0.0045) * fine;
  let rust = (1.0 - smoothstep(0.0, 0.02, fromNail)) * fine;

  var colour = mix(vec3f(1.0), wood.colour, clear) * (1.0 + 0.5 * own.x + 0.22 * wear.x) * patternWarmth(0.16 * own.y);
  colour *= (0.8 + 0.22 * shoulder) * (1.0 - 0.4 * rust) * patternStain(vec3f(0.1), gap, 0.03);
  let cup = piece.offset.y * piece.offset.y / (piece.half.y * piece.half.y) - 0.33;
  let face = 0.74 + 0.14 * own.w + 0.2 * own.z * cup + 0.7 * wood.height - 0.08 * nail;
  return PatternSample(mix(colour, vec3f(0.14, 0.22, 0.42), nail), mix(0.4, face, shoulder), wood.roughness + 0.3 * wear.z, 1.0);
}`,
};

/** One piece of hewn wood. */
export const timber: PatternDefinition = {
  helpers: [sawnWood],
  swatch: {
    description: "Hewn wood with upright grain, knots, adze marks and long drying cracks, and rings on its end",
    albedo: [0.22, 0.13, 0.065],
    roughness: 0.75,
    amplitude: 32,
    viewMetres: 0.6,
    setting: "edge",
  },
  wgsl: /* wgsl */ `
fn pattern_timber(at: PatternPoint) -> PatternSample {
  let wood = sawnWood(at);
  let weather = noiseFractal(at, 1.2, 25.0, 0.7);
  let drying = noiseStreaks(noiseWarp(at, 0.006 * weather.yzw), vec3f(11.0, 0.5, 11.0));
  let open = smoothstep(0.0, 0.6, drying.y + 0.4 * weather.w) * patternSteepness(at);
  let crack = noiseLine(0.06 * drying.x, 0.0026 * open, at.footprint);
  // Each blow of the adze leaves a shallow scoop.
  let blow = cellUpright(at, 14.0, 8.0);
  let scoop = (dot(blow.offset, blow.offset) - 0.3) * noiseFade(at.footprint, 16.0);
  let silver = smoothstep(-0.2, 0.6, weather.x + 0.3 * drying.z) - 0.16 - 0.08 * noiseFade(at.footprint, 1.2);
  let colour = wood.colour * (1.0 + silver * vec3f(0.0, 0.14, 0.4)) * (1.02 + 0.12 * scoop - 0.85 * crack);
  return PatternSample(colour, 0.7 + wood.height + 0.13 * scoop + 0.06 * weather.z - 0.4 * crack, wood.roughness, 1.0);
}`,
};
