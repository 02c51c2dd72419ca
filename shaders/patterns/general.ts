import type { Family, PatternDefinition } from "./definition.ts";

const flat: PatternDefinition = {
  swatch: {
    description: "A plain face, with no relief",
    albedo: [0.45, 0.45, 0.45],
    roughness: 0.8,
    amplitude: 0,
    viewMetres: 0.5,
    setting: "edge",
  },
  wgsl: /* wgsl */ `
fn pattern_flat(at: PatternPoint) -> PatternSample {
  return PatternSample(vec3f(1.0), 0.0, 1.0, 1.0);
}`,
};

const grain: PatternDefinition = {
  swatch: {
    description: "An even, granular tooth, as of coarse sand or cast stone",
    albedo: [0.42, 0.35, 0.26],
    roughness: 0.85,
    amplitude: 48,
    viewMetres: 0.3,
    setting: "floor",
  },
  wgsl: /* wgsl */ `
fn pattern_grain(at: PatternPoint) -> PatternSample {
  let mottle = noiseFractal(at, 0.52, 90.0, 0.9);
  let granule = cellGrains(at, 150.0);
  let near = noiseFade(at.footprint, 150.0);
  let dome = (0.3 - dot(granule.offset, granule.offset)) * near;
  let shade = 1.0 + 0.3 * mottle.x + 0.55 * (granule.random.x - 0.5) * near + 0.3 * dome;
  let hue = 0.08 * mottle.y + 0.14 * (granule.random.y - 0.5) * near;
  let height = 0.55 + 0.16 * mottle.z + 0.12 * dome;
  return PatternSample(shade * patternWarmth(hue), height, 1.0, 1.0);
}`,
};

const strata: PatternDefinition = {
  swatch: {
    description: "Level beds of mixed thickness and colour, the hard ones standing out as ledges",
    albedo: [0.38, 0.29, 0.2],
    roughness: 0.9,
    amplitude: 80,
    viewMetres: 1,
    setting: "edge",
  },
  wgsl: /* wgsl */ `
fn pattern_strata(at: PatternPoint) -> PatternSample {
  let sag = noiseFractal(at, 0.7, 6.0, 0.35);
  let rough = noiseFractal(at, 14.0, 280.0, 0.62);
  let level = at.position.y + 0.05 * sag.x + 0.006 * rough.x;
  let bed = patternBed(level, 11.0);
  let near = noiseFade(at.footprint, 11.0);
  let ledge = smoothstep(0.0, 0.012, bed.border);
  let series = patternLaminae(level, 1.75, at.footprint);
  let laminae = patternLaminae(level, 90.0, at.footprint);
  let own = (bed.random - 0.5) * near;
  let shade = 1.0 + 0.6 * own.x + 0.3 * sag.y + 0.2 * series.x + 0.12 * laminae.x + 0.18 * rough.y;
  let parting = noiseLine(bed.border, 0.005, at.footprint) * near;
  let colour = shade * patternWarmth(0.36 * own.y + 0.1 * series.y) * (1.02 - 0.45 * parting);
  let relief = mix(0.52, 0.18 + mix(0.85, ledge, noiseFade(at.footprint, 50.0)) * (0.12 + 0.58 * bed.random.z), near);
  return PatternSample(colour, relief + 0.025 * laminae.y + 0.14 * rough.z, 1.0, 1.0);
}`,
};

const cells: PatternDefinition = {
  swatch: {
    description: "Close-fitting cushioned cells with sunken joints, like cobbles or scales",
    albedo: [0.34, 0.32, 0.29],
    roughness: 0.7,
    amplitude: 56,
    viewMetres: 0.6,
    setting: "floor",
  },
  wgsl: /* wgsl */ `
fn pattern_cells(at: PatternPoint) -> PatternSample {
  let cell = cellGrains(at, 11.0);
  let mottle = noiseFractal(at, 0.8, 200.0, 0.94);
  let near = noiseFade(at.footprint, 11.0);
  let rise = saturate(cell.border / 0.4);
  let cushion = rise * (2.0 - rise);
  let joint = mix(0.13, noiseLine(cell.border, 0.09, at.footprint * 15.0), near);
  let own = (cell.random - 0.5) * near;
  let colour = (1.0 + 0.45 * own.x + 0.45 * mottle.x) * patternWarmth(0.14 * own.y + 0.06 * mottle.y);
  let height = mix(0.55, 0.15 + cushion * (0.62 + 0.3 * own.z), near) + 0.12 * mottle.z;
  return PatternSample(colour * patternStain(vec3f(0.35), joint, 0.13), height, 1.0 + 0.2 * joint, 1.0);
}`,
};

const bark: PatternDefinition = {
  swatch: {
    description: "Stringy upright ridges and fibres, for any tree",
    albedo: [0.17, 0.1, 0.06],
    roughness: 0.9,
    amplitude: 64,
    viewMetres: 0.5,
    setting: "trunk",
  },
  wgsl: /* wgsl */ `
fn pattern_bark(at: PatternPoint) -> PatternSample {
  let wander = noiseFractal(at, 1.2, 70.0, 0.55);
  let upright = PatternPoint(patternTurnUpright(at.position + 0.02 * wander.xyz), 2.24 * at.footprint, at.normal);
  let cords = noiseStreaks(upright, vec3f(15.0, 4.0, 15.0));
  let strings = noiseStreaks(upright, vec3f(45.0, 12.0, 45.0));
  let fibres = noiseStreaks(upright, vec3f(120.0, 40.0, 120.0));
  // A furrow runs wherever the field changes sign.
  let furrows = smoothstep(-0.08, 0.4, abs(cords.x + 0.3 * strings.y));
  let ridge = mix(0.68, furrows, noiseFade(at.footprint, 40.0));
  let shade = 0.4 + 0.88 * ridge + 0.35 * strings.x + 0.4 * fibres.x + 0.25 * wander.w;
  let colour = shade * patternWarmth(0.25 * (0.66 - ridge) + 0.12 * cords.y);
  return PatternSample(colour, 0.2 + 0.56 * ridge + 0.16 * strings.x + 0.06 * fibres.x, 1.0, 1.0);
}`,
};

const blades: PatternDefinition = {
  swatch: {
    description: "Long ribbed blades, combed into swathes",
    albedo: [0.12, 0.22, 0.045],
    roughness: 0.6,
    amplitude: 48,
    viewMetres: 0.45,
    setting: "floor",
  },
  wgsl: /* wgsl */ `
fn pattern_blades(at: PatternPoint) -> PatternSample {
  let swathe = noiseFractal(at, 0.7, 16.0, 0.75);
  let swept = noiseWarp(at, 0.025 * noiseValue(at.position, vec3f(4.0)).xyz);
  let near = noiseFade(at.footprint, 45.0);
  let blade = patternHeap(swept, PatternHeap(6.0, 48u * u32(near > 0.0), 0.085, 0.4, vec3f(0.5, 1.1, 0.35)));
  let rib = 1.0 - smoothstep(0.0, 0.3, abs(blade.across));
  let leaf = (1.68 + 0.25 * blade.along - 0.2 * rib) * (0.75 + 0.5 * blade.random.x);
  let close = blade.light * mix(vec3f(0.7), leaf * patternWarmth(0.5 * (blade.random.y - 0.5)), blade.mask);
  let colour = mix(vec3f(1.0), close, near) * (1.0 + 0.4 * swathe.x) * patternWarmth(0.2 * swathe.y);
  return PatternSample(colour, mix(0.55, 0.3 + 0.3 * blade.height, near) + 0.25 * swathe.x, 1.0, 1.0);
}`,
};

const ripples: PatternDefinition = {
  swatch: {
    description: "Smooth trains of small waves that cross and die away",
    albedo: [0.1, 0.22, 0.28],
    roughness: 0.25,
    amplitude: 48,
    viewMetres: 0.9,
    setting: "floor",
  },
  wgsl: /* wgsl */ `
fn pattern_ripples(at: PatternPoint) -> PatternSample {
  let drift = noiseValue(noiseTurn(at.position), vec3f(1.0));
  let gust = noiseBlobs(at, 1.1);
  let cycles = at.position * mat3x3f(vec3f(4.0, 8.0, 7.0), vec3f(-3.0, 9.0, 12.0), vec3f(15.0, 13.0, 11.0));
  let waves = sin(PATTERN_TAU * fract(cycles + vec3f(0.8, 1.0, 1.3) * drift.xyz));
  let near = vec3f(noiseFade(at.footprint, 18.0), noiseFade(at.footprint, 26.0), noiseFade(at.footprint, 40.0));
  let swell = dot(waves * near, vec3f(0.25, 0.1, 0.04) * (1.0 + 0.7 * gust.xyz));
  return PatternSample(vec3f(1.0 + 0.35 * swell + 0.1 * gust.w), 0.5 + swell, 1.0, 1.0);
}`,
};

const pebbles: PatternDefinition = {
  swatch: {
    description: "Round pebbles of mixed stone, bedded in grit",
    albedo: [0.3, 0.27, 0.23],
    roughness: 0.7,
    amplitude: 64,
    viewMetres: 0.5,
    setting: "floor",
  },
  wgsl: /* wgsl */ `
fn pattern_pebbles(at: PatternPoint) -> PatternSample {
  let mottle = noiseFractal(at, 0.8, 8.0, 0.8);
  let grit = noiseFractal(at, 70.0, 520.0, 0.8);
  let cell = cellGrains(at, 17.0);
  let near = noiseFade(at.footprint, 17.0);
  // The product rounds off the corners that a cell would have.
  let inside = saturate(1.0 - dot(cell.offset, cell.offset) / 0.56) * smoothstep(0.0, 0.42, cell.border);
  let dome = sqrt(saturate((inside - 0.07) / 0.93));
  let mask = noiseStep(0.08, 0.03 + 20.0 * at.footprint, inside);
  let stone = (0.6 + 1.25 * cell.random.x + 0.25 * grit.x) * patternWarmth(0.42 * (cell.random.y - 0.5));
  let close = mix(vec3f(0.7, 0.68, 0.62) * (1.0 + 1.2 * grit.y), stone, mask);
  let colour = mix(vec3f(1.0), close, near) * (1.0 + 0.25 * mottle.x);
  let height = mix(0.5, 0.24 + 0.72 * dome + 0.07 * grit.y * (1.0 - mask), near);
  return PatternSample(colour, height, 1.0 + (0.2 - 0.4 * mask) * near, 1.0);
}`,
};

/** The general patterns, but for `leafy`, which is drawn with the leaves. */
export const GENERAL_PATTERNS: Family<"general"> = {
  flat,
  grain,
  strata,
  cells,
  bark,
  blades,
  ripples,
  pebbles,
};
