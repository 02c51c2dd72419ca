import type { Family, PatternDefinition } from "./definition.ts";

const snow: PatternDefinition = {
  swatch: {
    description: "Soft drifts, carved by the wind into low ridges, with a crust of grains that glitter",
    albedo: [0.74, 0.77, 0.82],
    roughness: 0.7,
    amplitude: 96,
    viewMetres: 1,
    setting: "floor",
  },
  wgsl: /* wgsl */ `
fn pattern_snow(at: PatternPoint) -> PatternSample {
  let drift = noiseFractal(at, 0.9, 8.0, 0.5);
  let crust = noiseFractal(at, 24.0, 480.0, 0.7);
  // Where the wind has scoured it, snow is left in tongues that point downwind and end in little scarps.
  let downwind = PatternPoint(patternTurnUpright(at.position + 0.07 * drift.xyz), at.footprint * sqrt(5.0), at.normal);
  let tongues = noiseStreaks(downwind, vec3f(1.1, 1.5, 3.6));
  let scoured = smoothstep(-0.4, 0.2, drift.w) * noiseFade(at.footprint, 9.0);
  let layers = 1.7 * tongues.x + 0.9 * drift.y + 0.12 * crust.x;
  let scarps = (patternTerrace(layers, 0.35 + 14.0 * at.footprint) - layers) * scoured;
  // A few crystals are turned to the sun. They are polished, so they come and go as the eye moves.
  let crystal = patternSpots(at, 110.0, 0.3);
  let height = 0.66 + 0.34 * drift.y + 0.14 * tongues.x + 0.13 * scarps + 0.03 * crust.y + 0.006 * crystal;
  // Light that has gone deep comes out blue, and more of it does in the hollows.
  let deep = 0.5 * drift.y + 0.25 * tongues.x + 0.35 * scarps + 0.5 * crust.z;
  let colour = (1.0 + deep * vec3f(0.15, 0.11, 0.05)) * (1.0 + 0.22 * crystal);
  return PatternSample(colour, height, (1.0 - 0.15 * scoured) * (1.0 - 0.7 * smoothstep(0.0, 0.4, crystal)), 1.0);
}`,
};

const mossyStone: PatternDefinition = {
  swatch: {
    description: "Gritty stone, flaked, cracked and crusted with lichen, with cushions of moss on its top",
    albedo: [0.133, 0.127, 0.114],
    roughness: 0.9,
    amplitude: 112,
    viewMetres: 1,
    setting: "edge",
  },
  wgsl: /* wgsl */ `
fn pattern_mossy_stone(at: PatternPoint) -> PatternSample {
  let broad = noiseFractal(at, 1.3, 10.0, 0.8);
  let grit = noiseFractal(at, 15.0, 300.0, 0.85);
  let seen = noiseFade(at.footprint, 3.0);
  // Frost takes flakes off, and each leaves a flat scar of its own tilt and age.
  let scar = cellGrains(noiseWarp(at, 0.07 * broad.xyz + 0.008 * grit.xyz), 3.6);
  let facet = (dot(scar.offset, scar.random.xyz - 0.5) + 0.3 * scar.random.w - 0.15) * saturate(14.0 * scar.border) * seen;
  let crack = noiseLine(scar.border, 0.035, 4.0 * at.footprint) * smoothstep(0.0, 0.15, broad.w) * seen;
  let edge = 0.015 + 2.0 * at.footprint;
  let crust = noiseStep(0.33, edge, 0.7 * broad.z + 0.7 * grit.x) * seen;
  let soot = noiseStep(0.36, edge, 0.6 * grit.y - 0.8 * broad.z) * seen;
  var stone = (1.0 + 0.5 * (scar.random.w - 0.5) * seen + 1.1 * grit.w) * patternWarmth(0.2 * broad.y);
  stone = mix(stone * (1.0 - 0.5 * soot), vec3f(1.7, 1.78, 1.62) + 0.9 * grit.z, 0.85 * crust) * (1.0 - 0.85 * crack);
  // Moss holds where the rain lies. A film of algae runs ahead of it, and then single tufts.
  let damp = 0.8 * at.normal.y - 0.76 + broad.x + 0.3 * grit.y;
  let moss = noiseStep(0.0, mix(0.95, edge, seen), damp);
  let shoots = mix(vec3f(0.3, 0.29, 0.11), vec3f(0.48, 0.56, 0.16), saturate(3.0 * damp + grit.y)) * (1.0 + 1.1 * grit.w);
  stone *= mix(vec3f(1.0), vec3f(0.7, 0.73, 0.55), noiseStep(-0.1, mix(0.95, 0.1, seen), damp));
  let height = 0.45 + 0.75 * facet + 0.035 * grit.z - 0.15 * crack + 0.25 * smoothstep(-0.05, 0.25, damp);
  return PatternSample(1.07 * mix(stone, shoots, moss), height, 1.0 + 0.1 * moss, 1.0);
}`,
};

/** What the weather leaves on things. */
export const WEATHER_PATTERNS: Family<"weather"> = { snow, mossy_stone: mossyStone };
