import { courseFrame } from "../built/courses.ts";
import type { PatternDefinition } from "../definition.ts";
import { laidPieces } from "./pieces.ts";
import { wallFrame } from "./walls.ts";

const helpers = [courseFrame, wallFrame, laidPieces];

/** A street of rounded stones. */
export const cobbles: PatternDefinition = {
  laid: true,
  helpers,
  swatch: {
    description: "Rounded stones set in rough rows, polished on top, with grit and moss between them",
    albedo: [0.22, 0.205, 0.185],
    roughness: 0.7,
    amplitude: 80,
    viewMetres: 1,
    setting: "floor",
  },
  wgsl: /* wgsl */ `
fn pattern_cobbles(at: PatternPoint) -> PatternSample {
  const STONES = vec2f(7.0, 9.0);
  let weather = noiseFractal(at, 0.8, 6.0, 0.6);
  let warp = noiseBlobs(at, 13.0);
  var frame = wallFrame(at, STONES);
  frame.at += 0.13 * warp.xy + vec2f(0.0, 0.55) * weather.x;
  let piece = laidPiece(frame, STONES, 0.0, vec2f(0.55, 0.22));
  let clear = noiseFade(at.footprint, 9.0);
  let own = (piece.random - 0.5) * clear;
  let more = noiseRandom(piece.key + 1u) - 0.5;
  let grain = noiseFractal(noiseWarp(at, 4.0 * more.xyz), 24.0, 520.0, 0.85);

  // Each stone is something between a box and an egg, a little turned, and larger at one end.
  let turned = piece.offset + 0.22 * more.x * vec2f(piece.offset.y, -piece.offset.x);
  let place = turned / piece.half;
  let squeezed = abs(place * (1.0 + 0.2 * more.yz * place.yx));
  let power = 3.1 + 1.6 * more.w;
  let radius = pow(dot(pow(squeezed + 1e-4, vec2f(power)), vec2f(1.0)), 1.0 / power);
  let sides = piece.half - abs(piece.offset);
  let inset = min((1.0 - radius) * min(piece.half.x, piece.half.y), min(sides.x, sides.y)) + 0.002 * grain.x;
  let joint = mix(0.2, noiseStep(inset, 0.001 + at.footprint, 0.0025), noiseFade(at.footprint, 12.0));
  let dome = mix(0.55, laidShoulder(inset, 0.042, at.footprint), clear);

  var colour = (1.0 + 0.8 * own.x + 0.6 * grain.y) * patternWarmth(0.34 * own.y + 0.1 * grain.z) * (0.78 + 0.5 * dome);
  let moss = smoothstep(-0.05, 0.3, weather.y + 0.4 * warp.z);
  let earth = mix(vec3f(0.62, 0.52, 0.4), vec3f(0.36, 0.55, 0.2), moss) * (1.0 + 1.3 * grain.w);
  colour = mix(colour, earth, joint) * (1.04 + 0.3 * weather.z);
  let top = 0.76 + 0.26 * own.w + 0.1 * dot(place, more.zx) * clear + 0.04 * grain.w;
  let height = mix(0.3 + 0.07 * grain.z, top, dome) + 0.08 * weather.w;
  return PatternSample(colour, height, 1.3 - 0.6 * dome + 0.2 * own.z, 1.0);
}`,
};

/** A floor of split slabs. */
export const flagstones: PatternDefinition = {
  laid: true,
  helpers,
  swatch: {
    description: "Split slabs of mixed sizes in rows, flaking in thin layers, worn smooth and here and there cracked",
    albedo: [0.27, 0.245, 0.2],
    roughness: 0.7,
    amplitude: 44,
    viewMetres: 0.95,
    setting: "floor",
  },
  wgsl: /* wgsl */ `
fn pattern_flagstones(at: PatternPoint) -> PatternSample {
  const SLABS = vec2f(1.5, 2.25);
  let piece = laidPiece(wallFrame(at, SLABS), SLABS, 0.5, vec2f(0.46, 0.5));
  let clear = noiseFade(at.footprint, 2.25);
  let own = (piece.random - 0.5) * clear;
  let more = noiseRandom(piece.key + 1u);
  let within = noiseWarp(at, 8.0 * more.xyz);
  let weather = noiseFractal(at, 0.6, 5.0, 0.7);
  let riven = noiseFractal(within, 3.0, 65.0, 0.45);
  let grit = noiseFractal(within, 30.0, 250.0, 0.85);

  let inset = laidInset(piece.half - abs(piece.offset), 0.015 + 0.035 * more.w) + 0.012 * riven.x + 0.003 * grit.x;
  let joint = mix(0.06, laidJoint(inset, 0.007, at.footprint), noiseFade(at.footprint, 3.5));
  let shoulder = mix(0.9, laidShoulder(inset - 0.004, 0.022, at.footprint), clear);
  // The face was split along its beds, and steps from one to the next.
  let beds = 2.6 * riven.y + 5.0 * dot(piece.offset, more.yz - 0.5) + 0.1 * grit.y;
  let fine = noiseFade(at.footprint, 14.0);
  let layer = (patternTerrace(beds, 0.06 + 22.0 * at.footprint) - beds) * fine;
  let across = dot(piece.offset, normalize(more.xw - 0.499)) + 0.07 * riven.z + 0.005 * grit.z + 0.2 * own.z;
  let crack = noiseLine(across, 0.0035, at.footprint) * step(0.8, more.z) * clear;

  var colour = (1.0 + 0.5 * own.x + 0.3 * riven.w + 0.24 * grit.w - 0.26 * layer) * patternWarmth(0.24 * own.y + 0.16 * riven.z);
  colour *= (0.76 + 0.27 * shoulder) * (1.0 - 0.7 * crack) * (1.04 + 0.3 * weather.x);
  let earth = mix(vec3f(0.4, 0.36, 0.3), vec3f(0.28, 0.4, 0.2), smoothstep(0.1, 0.4, weather.y)) * (1.0 + grit.y);
  let face = 0.76 + 0.14 * own.w + 0.3 * riven.y + 0.13 * layer + 0.015 * grit.z - 0.15 * crack;
  return PatternSample(mix(colour, earth, joint), mix(0.36, face, shoulder), 1.25 - 0.3 * shoulder + 0.3 * riven.w, 1.0);
}`,
};
