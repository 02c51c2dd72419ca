import type { Family, PatternDefinition } from "./definition.ts";

const barkOak: PatternDefinition = {
  swatch: {
    description: "Deep furrows between long rugged ridges, cracked across into blocks",
    albedo: [0.16, 0.125, 0.09],
    roughness: 0.9,
    amplitude: 72,
    viewMetres: 0.55,
    setting: "trunk",
  },
  wgsl: /* wgsl */ `
fn pattern_bark_oak(at: PatternPoint) -> PatternSample {
  let weather = noiseFractal(at, 1.1, 9.0, 0.7);
  let rough = noiseFractal(at, 17.0, 340.0, 0.55);
  let bent = noiseWarp(at, vec3f(0.014, 0.0, 0.014) * weather.xyz + vec3f(0.007, 0.016, 0.007) * rough.xyz);
  let ridge = cellUpright(bent, 28.0, 2.75);
  let near = noiseFade(at.footprint, 21.0);
  let crest = mix(0.63, smoothstep(-0.04, 0.27, ridge.border), near);
  let block = patternBed(bent.position.y + ridge.random.x + 0.03 * ridge.offset.x, 14.0);
  let crack = noiseLine(block.border, 0.004, at.footprint) * near;
  let proud = (block.random.x - 0.5) * smoothstep(0.0, 0.006, block.border) * near;
  let cork = patternLaminae(0.1 * ridge.border, 130.0, 2.0 * at.footprint).x;
  let algae = smoothstep(-0.15, 0.4, weather.w + 0.5 * rough.w);
  var colour = mix(vec3f(0.55, 0.47, 0.41), vec3f(1.25, 1.29, 1.33), crest) * (1.0 + 0.7 * rough.w + 0.12 * cork);
  colour *= (1.03 - 0.55 * crack + 0.25 * proud) * (1.0 + 0.5 * weather.y);
  colour *= patternStain(vec3f(0.68, 0.88, 0.5), algae, 0.3);
  let top = 0.56 + 0.4 * mix(0.22, ridge.border, near) + 0.16 * (proud - crack);
  let height = 0.1 + crest * top + 0.12 * rough.w + 0.015 * cork;
  return PatternSample(colour, height, 1.0, 1.0);
}`,
};

const barkBeech: PatternDefinition = {
  swatch: {
    description: "Smooth grey skin with fine level wrinkles, branch scars and streaks of algae",
    albedo: [0.2, 0.2, 0.18],
    roughness: 0.7,
    amplitude: 40,
    viewMetres: 0.55,
    setting: "trunk",
  },
  wgsl: /* wgsl */ `
fn pattern_bark_beech(at: PatternPoint) -> PatternSample {
  let blotch = noiseFractal(at, 0.95, 140.0, 0.84);
  let upright = patternTurnUpright(at.position);
  let runs = noiseValue(upright, vec3f(4.0, 0.9, 4.0)) * noiseFade(at.footprint, 9.0);
  // A scar is an eye, with a brow of wrinkles that droops to each side.
  let scar = cellSpot(at.position * vec3f(1.0, 2.0, 1.0), 3.6, 0.42);
  let reach = length(scar.offset) / 0.42 + 0.12 * blotch.w;
  let eye = saturate(1.0 - reach) * step(scar.random.x, 0.7) * noiseFade(at.footprint, 30.0);
  let rings = sin(20.0 * eye) * smoothstep(0.1, 0.4, eye);
  let level = noiseWarp(at, vec3f(0.0, 0.008 * blotch.x - 0.04 * eye, 0.0));
  let wrinkles = noiseStreaks(level, vec3f(24.0, 150.0, 24.0));
  let folds = noiseStreaks(level, vec3f(7.0, 42.0, 7.0));
  let crease = smoothstep(0.35, 0.7, folds.y + 0.4 * wrinkles.y);
  let pores = noiseFractal(at, 70.0, 200.0, 0.8);
  let lichen = noiseStep(0.3, 0.025 + min(3.0 * at.footprint, 0.3), blotch.y + 0.12 * pores.z);
  var colour = vec3f(1.0 + 0.3 * blotch.z + 0.3 * wrinkles.x + 0.08 * folds.x + 0.3 * pores.x + 0.16 * rings);
  colour *= patternStain(vec3f(0.5, 0.62, 0.42), smoothstep(-0.1, 0.7, runs.x + 0.5 * blotch.w), 0.2) * (1.02 - 0.22 * crease);
  colour *= patternStain(vec3f(1.55, 1.62, 1.56), lichen, 0.16) * (1.0 - 0.6 * smoothstep(0.35, 0.6, eye));
  let height = 0.6 + 0.4 * runs.y + 0.06 * folds.x + 0.025 * (wrinkles.x + pores.y) + 0.05 * rings + 0.2 * eye;
  return PatternSample(colour, height - 0.04 * crease, 1.0 + 0.25 * lichen, 1.0);
}`,
};

const barkBirch: PatternDefinition = {
  swatch: {
    description: "White paper with dark level lenticels, peeling strips and rough black diamonds",
    albedo: [0.54, 0.53, 0.5],
    roughness: 0.6,
    amplitude: 40,
    viewMetres: 0.55,
    setting: "trunk",
  },
  wgsl: /* wgsl */ `
fn pattern_bark_birch(at: PatternPoint) -> PatternSample {
  let rough = noiseFractal(at, 16.0, 330.0, 0.7);
  let broad = noiseFractal(at, 1.5, 6.0, 0.8);
  let level = noiseWarp(at, vec3f(0.0, 0.012 * broad.x + 0.0015 * rough.x, 0.0));
  let dashes = noiseStreaks(level, vec3f(20.0, 125.0, 20.0));
  let strips = noiseStreaks(level, vec3f(6.0, 38.0, 6.0));
  let lenticel = smoothstep(0.34, 0.52, dashes.x);
  let peel = noiseStep(0.58, 0.03 + min(10.0 * at.footprint, 0.1), strips.x + 0.15 * dashes.y);
  let curl = smoothstep(0.36, 0.58, strips.x + 0.15 * dashes.y) * (1.0 - peel);
  let crust = cellUpright(level, 6.0, 5.5);
  let diamond = length(crust.offset.xz) + 1.3 * abs(crust.offset.y) + 0.25 * rough.y - 0.3 * strips.y;
  let size = 0.66 * crust.random.x * crust.random.y;
  let scar = noiseStep(diamond, 0.04 + 6.0 * at.footprint, size) * smoothstep(0.0, 0.1, crust.border);
  let belts = noiseStreaks(level, vec3f(3.0, 12.0, 3.0));
  let band = smoothstep(0.42, 0.68, 0.75 * belts.x + 0.55 * strips.z + 0.3 * rough.z + 0.3 * broad.z);
  let black = mix(0.12, max(scar, band), noiseFade(at.footprint, 7.0));
  var colour = (1.0 + 0.2 * broad.y + 0.2 * belts.y + 0.1 * strips.w + 0.07 * dashes.z) * patternWarmth(0.08 * broad.w);
  colour *= mix(vec3f(1.0), vec3f(0.9, 0.66, 0.48), peel) * mix(vec3f(1.0), vec3f(0.2, 0.17, 0.15), lenticel);
  colour *= 1.13 + 0.08 * noiseFade(at.footprint, 125.0);
  colour = mix(colour, vec3f(0.065, 0.06, 0.058) * (1.0 + 1.6 * rough.w), black);
  let height = 0.62 + 0.1 * curl - 0.06 * peel + 0.03 * lenticel + black * (0.45 * rough.w - 0.1);
  return PatternSample(colour, height, 1.0 + 0.5 * black, 1.0);
}`,
};

const barkPine: PatternDefinition = {
  swatch: {
    description: "Long plates that flake in layers from grey to russet, between broken fissures",
    albedo: [0.17, 0.1, 0.065],
    roughness: 0.85,
    amplitude: 72,
    viewMetres: 0.6,
    setting: "trunk",
  },
  wgsl: /* wgsl */ `
fn pattern_bark_pine(at: PatternPoint) -> PatternSample {
  let weather = noiseFractal(at, 1.0, 8.0, 0.7);
  let rough = noiseFractal(at, 20.0, 400.0, 0.55);
  let plate = cellUpright(noiseWarp(at, vec3f(0.011, 0.04, 0.011) * rough.xyz + 0.02 * weather.xyz), 17.0, 3.0);
  let near = noiseFade(at.footprint, 16.0);
  // Fissures gape in places and close in others, so that no plate is outlined all round.
  let gape = smoothstep(-0.45, 0.05, 0.5 * weather.z + 0.8 * rough.y);
  let top = mix(0.8, 1.0 - gape * (1.0 - smoothstep(0.0, 0.3, plate.border)), near);
  // Each plate sheds its own jigsaw of scales.
  let scales = noiseStreaks(noiseWarp(at, plate.random.xyz + 0.012 * rough.zwx), vec3f(34.0, 17.0, 34.0));
  let depth = 2.6 * scales.x + 3.0 * plate.border * near;
  let layer = patternTerrace(depth, 0.14 + 90.0 * at.footprint);
  let edge = noiseLine(fract(depth) - 0.5, 0.12, 60.0 * at.footprint) * noiseFade(at.footprint, 60.0);
  let age = saturate(0.4 + 0.2 * layer + 0.3 * (plate.random.w - 0.5) * near + 0.55 * weather.w);
  let shade = 1.04 + 0.55 * weather.y + 0.6 * rough.w - 0.4 * edge;
  let skin = shade * mix(vec3f(1.32, 1.1, 0.88), vec3f(0.94, 1.24, 1.55), age);
  let colour = mix(vec3f(0.2, 0.2, 0.22), skin, top);
  return PatternSample(colour, 0.1 + top * (0.6 + 0.07 * layer * smoothstep(0.0, 0.12, plate.border) * near) + 0.1 * rough.w, 1.0, 1.0);
}`,
};

const barkAsh: PatternDefinition = {
  swatch: {
    description: "Pale narrow ridges that interlace round diamond-shaped furrows",
    albedo: [0.22, 0.2, 0.16],
    roughness: 0.85,
    amplitude: 48,
    viewMetres: 0.5,
    setting: "trunk",
  },
  wgsl: /* wgsl */ `
fn pattern_bark_ash(at: PatternPoint) -> PatternSample {
  let weather = noiseFractal(at, 1.3, 10.0, 0.7);
  let rough = noiseFractal(at, 45.0, 400.0, 0.7);
  let bent = noiseWarp(at, 0.008 * weather.xyz + 0.002 * rough.xyz);
  // The ridges are the borders of long cells, where an oak's are their middles.
  let net = cellUpright(bent, 33.0, 6.0);
  let near = noiseFade(at.footprint, 34.0);
  let ridge = mix(0.52, 1.0 - smoothstep(-0.04, 0.4, net.border), near);
  let nicks = smoothstep(0.4, 0.7, noiseStreaks(bent, vec3f(45.0, 130.0, 45.0)).x);
  let lichen = smoothstep(0.35, 0.5, weather.w + 0.35 * rough.x) * ridge;
  var colour = mix(vec3f(0.45, 0.38, 0.31), vec3f(1.46, 1.52, 1.6), ridge);
  colour *= (1.02 + 0.35 * rough.w + 0.22 * weather.y - 0.35 * nicks);
  colour *= patternStain(vec3f(1.08, 1.13, 0.98), lichen, 0.07);
  return PatternSample(colour, 0.26 + ridge * (0.62 - 0.08 * nicks) + 0.06 * rough.w, 1.0, 1.0);
}`,
};

/** The barks. Their furrows run along y. */
export const BARK_PATTERNS: Family<"bark"> = {
  bark_oak: barkOak,
  bark_beech: barkBeech,
  bark_birch: barkBirch,
  bark_pine: barkPine,
  bark_ash: barkAsh,
};
