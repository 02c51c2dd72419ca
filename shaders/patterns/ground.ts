import type { Family, PatternDefinition } from "./definition.ts";

const peat: PatternDefinition = {
  swatch: {
    description: "Dark matted fibres in pressed layers, with wet hollows",
    albedo: [0.05, 0.03, 0.018],
    roughness: 0.85,
    amplitude: 64,
    viewMetres: 0.28,
    setting: "floor",
  },
  wgsl: /* wgsl */ `
fn pattern_peat(at: PatternPoint) -> PatternSample {
  let hag = noiseFractal(at, 0.7, 15.0, 0.88);
  let crumb = noiseFractal(at, 28.0, 600.0, 0.68);
  let layers = noiseStreaks(noiseWarp(at, 0.02 * hag.xyz + 0.005 * crumb.xyz), vec3f(6.0, 36.0, 6.0));
  let near = noiseFade(at.footprint, 130.0);
  let fibre = patternHeap(noiseWarp(at, 0.002 * crumb.yzw), PatternHeap(20.0, 20u * u32(near > 0.0), 0.055, 0.6, vec3f(0.4, 0.0, 0.25)));
  // Water lies only where the ground is level.
  let hollow = smoothstep(0.12, 0.24, -hag.w - 0.25 * crumb.w) * (1.0 - 0.7 * patternSteepness(at));
  let wet = mix(0.2, hollow, noiseFade(at.footprint, 1.5));
  let strand = fibre.mask * near * (1.0 - 0.8 * wet);
  let straw = mix(vec3f(1.0, 0.9, 0.8), vec3f(3.2, 3.1, 2.4), fibre.random.x * fibre.random.x);
  let pressed = 0.4 * layers.x * (0.4 + patternSteepness(at));
  var colour = (0.97 + 0.6 * crumb.x + pressed + 0.55 * hag.z) * patternWarmth(0.15 * hag.y + 0.12 * layers.y);
  colour *= mix(vec3f(1.0), straw, strand) * patternStain(vec3f(0.3, 0.32, 0.36), wet, 0.2);
  let dry = 0.55 + 0.35 * hag.w + 0.2 * layers.x + 0.14 * crumb.w + 0.04 * fibre.height * strand;
  return PatternSample(colour, mix(dry, 0.42 + 0.008 * crumb.w, wet), 1.1 - 0.75 * wet, 1.0);
}`,
};

const clay: PatternDefinition = {
  swatch: {
    description: "Smooth plates that curl up between desiccation cracks, crazed with finer ones",
    albedo: [0.4, 0.26, 0.15],
    roughness: 0.8,
    amplitude: 56,
    viewMetres: 0.7,
    setting: "floor",
  },
  wgsl: /* wgsl */ `
fn pattern_clay(at: PatternPoint) -> PatternSample {
  let damp = noiseFractal(at, 0.5, 5.0, 0.7);
  let rough = noiseFractal(at, 13.0, 300.0, 0.5);
  let bent = noiseWarp(at, 0.008 * rough.xyz);
  // Cracks run down from the surface, and a cut face shows the layers that they part.
  let layer = patternBed(bent.position.y + 0.06 * damp.y, 5.0);
  let plan = patternTurnUpright(bent.position + 0.035 * noiseValue(at.position, vec3f(5.0, 9.0, 5.0)).xyz).xz;
  let parting = 7.0 * layer.border + 0.06 + 0.2 * damp.x + 0.2 * rough.y + at.normal.y * at.normal.y;
  let border = min(cellPlane(plan, vec2f(3.25), 0.9).border, parting);
  let craze = cellGrains(bent, 17.0);
  let near = noiseFade(at.footprint, 8.0);
  let gape = 0.06 + 0.035 * damp.x;
  let crack = mix(0.14, smoothstep(0.0, 0.7, noiseLine(border, 1.5 * gape, 9.0 * at.footprint)), near);
  let hair = noiseLine(craze.border, 0.04, 25.0 * at.footprint) * smoothstep(-0.15, 0.3, rough.w + damp.z);
  let curl = (1.0 - smoothstep(0.0, 0.5, border) - 0.6) * near;
  var colour = (1.0 + 0.2 * damp.y + 0.1 * rough.w + 0.16 * curl) * patternWarmth(0.1 * damp.w - 0.08 * curl);
  colour *= patternStain(vec3f(0.2, 0.17, 0.15), crack, 0.14) * (1.0 - 0.45 * hair * noiseFade(at.footprint, 30.0));
  let top = 0.72 + 0.26 * curl + 0.05 * rough.w - 0.06 * hair * noiseFade(at.footprint, 30.0);
  return PatternSample(colour, mix(top, 0.05, crack), 1.0 + 0.15 * curl, 1.0);
}`,
};

const shingle: PatternDefinition = {
  swatch: {
    description: "A heap of flat, sea-worn stones in grey, buff and blue-black",
    albedo: [0.25, 0.215, 0.17],
    roughness: 0.6,
    amplitude: 80,
    viewMetres: 0.5,
    setting: "floor",
  },
  wgsl: /* wgsl */ `
fn pattern_shingle(at: PatternPoint) -> PatternSample {
  let berm = noiseFractal(at, 0.5, 4.0, 0.9);
  let worn = noiseValue(noiseTurn(at.position), vec3f(9.0));
  let tumbled = noiseWarp(at, 0.006 * worn.xyz + 0.07 * berm.zwx);
  let stone = patternHeap(tumbled, PatternHeap(11.0, 14u, 0.72, 0.2, vec3f(0.0)));
  let speckle = noiseFractal(noiseWarp(at, stone.random.xyz), 60.0, 450.0, 0.8);
  let near = noiseFade(at.footprint, 18.0);
  let buff = smoothstep(0.45, 0.9, stone.random.y + 0.4 * berm.y);
  let kind = mix(vec3f(0.92, 1.0, 1.14), vec3f(1.3, 0.98, 0.66), buff);
  let vein = noiseLine(stone.along + 0.5 * stone.across, 0.08, 26.0 * at.footprint) * step(0.88, stone.random.z);
  let shade = (0.4 + 1.5 * stone.random.x * stone.random.x + 0.8 * vein) * (1.0 + 0.35 * speckle.x);
  let close = kind * shade * stone.light * (0.4 + 1.35 * stone.mask * stone.height);
  let colour = mix(vec3f(1.0), close, near) * (1.0 + 0.25 * berm.x) * patternWarmth(0.1 * berm.y);
  return PatternSample(colour, mix(0.66, stone.height, near), 1.0 + 0.5 * (stone.random.w - 0.5) * near, 1.0);
}`,
};

const duneSand: PatternDefinition = {
  swatch: {
    description: "Wind ripples that fork and rejoin, gentle to windward and steep in the lee",
    albedo: [0.54, 0.41, 0.24],
    roughness: 0.9,
    amplitude: 52,
    viewMetres: 0.9,
    setting: "floor",
  },
  wgsl: /* wgsl */ `
fn pattern_dune_sand(at: PatternPoint) -> PatternSample {
  let drift = noiseFractal(at, 0.4, 3.0, 0.7);
  let sway = noiseValue(noiseTurn(at.position), vec3f(1.6));
  let grains = noiseFractal(at, 120.0, 350.0, 0.8);
  // The phase turns once round each zero of this pair, which is where a crest forks.
  let fork = sway.xy + vec2f(0.3, 0.0);
  let phase = fract(dot(at.position, vec3f(10.0, 7.0, 5.0)) + atan2(fork.y, fork.x) / PATTERN_TAU + 0.9 * drift.z);
  let profile = smoothstep(-0.1, 0.78, phase) - smoothstep(0.7, 1.0, phase) * 0.964 - 0.5;
  let ripple = profile * smoothstep(0.0, 0.22, length(fork)) * noiseFade(at.footprint, 20.0);
  let shade = 1.0 + 0.2 * ripple + 0.35 * grains.x + 0.12 * drift.x;
  let colour = shade * patternWarmth(0.05 * ripple + 0.06 * drift.y + 0.1 * grains.y);
  return PatternSample(colour, 0.55 + ripple * (0.65 + 0.3 * drift.w) + 0.015 * grains.z, 1.0, 1.0);
}`,
};

const loam: PatternDefinition = {
  swatch: {
    description: "Clods and crumbs of soil, with small stones and bits of root",
    albedo: [0.11, 0.072, 0.045],
    roughness: 0.95,
    amplitude: 64,
    viewMetres: 0.4,
    setting: "floor",
  },
  wgsl: /* wgsl */ `
fn pattern_loam(at: PatternPoint) -> PatternSample {
  let damp = noiseFractal(at, 0.6, 13.0, 0.85);
  let rough = noiseFractal(at, 34.0, 260.0, 0.65);
  let clod = cellGrains(noiseWarp(at, 0.008 * rough.xyz), 27.0);
  let crumb = cellGrains(noiseWarp(at, 0.004 * rough.yzw), 105.0);
  let near = noiseFade(at.footprint, 110.0);
  let root = patternHeap(noiseWarp(at, 0.03 * damp.xyz), PatternHeap(10.0, 3u * u32(near > 0.0), 0.04, 1.4, vec3f(0.0)));
  // Not every cell holds a clod, and a few hold a stone.
  let size = mix(0.1, 0.5, clod.random.x);
  let ball = sqrt(saturate(1.0 - dot(clod.offset, clod.offset) / size)) * smoothstep(0.0, 0.2, clod.border);
  let seen = noiseFade(at.footprint, 34.0);
  let lump = (ball * (0.5 + clod.random.x) - 0.33) * seen;
  let stone = smoothstep(0.0, 0.3, ball) * step(clod.random.y, 0.05) * seen;
  let fine = (0.3 - dot(crumb.offset, crumb.offset)) * noiseFade(at.footprint, 105.0) * (1.0 - stone);
  let strand = root.mask * near;
  let shade = 0.98 + 0.45 * damp.x + 0.5 * lump + 1.2 * fine + 0.35 * rough.w;
  var colour = mix(shade * patternWarmth(0.14 * damp.y), vec3f(1.8, 2.2, 2.6) * (1.0 + rough.x), stone);
  colour = mix(colour, vec3f(2.2, 2.2, 1.8), strand);
  return PatternSample(colour, 0.52 + 0.25 * damp.z + 0.32 * lump + 0.2 * fine, 1.0 - 0.25 * stone, 1.0);
}`,
};

const turf: PatternDefinition = {
  swatch: {
    description: "A close mat of short blades in tufts, with dry straw and lusher patches",
    albedo: [0.095, 0.15, 0.035],
    roughness: 0.8,
    amplitude: 56,
    viewMetres: 0.4,
    setting: "floor",
  },
  wgsl: /* wgsl */ `
fn pattern_turf(at: PatternPoint) -> PatternSample {
  let sward = noiseFractal(at, 0.2, 4.5, 0.85);
  let tuft = noiseFractal(at, 11.0, 85.0, 0.8);
  let lean = vec3f(0.0, 0.35, 0.0);
  let near = noiseFade(at.footprint, 105.0);
  let blade = patternHeap(at, PatternHeap(15.0, 40u * u32(near > 0.0), 0.11, 0.7, lean));
  let dry = step(0.93 - 0.2 * sward.y, blade.random.y);
  let green = vec3f(0.92, 1.0, 1.0) * patternWarmth(0.4 * (blade.random.z - 0.5));
  let leaf = mix(green, vec3f(2.3, 1.3, 2.0), dry) * (1.25 + 0.75 * blade.random.x);
  let close = blade.light * mix(vec3f(0.8, 0.68, 0.55), leaf * (1.0 + 0.2 * blade.along), blade.mask);
  var colour = mix(vec3f(1.0), close, near) * (1.0 + 0.35 * sward.x + (0.75 - 0.3 * near) * tuft.x);
  colour *= 1.0 + vec3f(0.42, 0.1, 0.1) * sward.y + vec3f(0.3, 0.05, 0.1) * tuft.y;
  let height = 0.56 + 0.2 * sward.z + 0.3 * tuft.x + 0.1 * (blade.height - 0.5) * near;
  return PatternSample(colour, height, 1.0, 1.0);
}`,
};

const moss: PatternDefinition = {
  swatch: {
    description: "Soft cushions of tiny starry shoots, golden on top and brown between",
    albedo: [0.085, 0.125, 0.022],
    roughness: 0.95,
    amplitude: 80,
    viewMetres: 0.26,
    setting: "floor",
  },
  wgsl: /* wgsl */ `
fn pattern_moss(at: PatternPoint) -> PatternSample {
  let growth = noiseFractal(at, 0.6, 12.0, 0.85);
  let fuzz = noiseFractal(at, 28.0, 560.0, 0.85);
  let cushion = cellGrains(noiseWarp(at, 0.009 * fuzz.xyz + 0.05 * growth.xyw), 13.0);
  let crease = 0.7 + 0.3 * smoothstep(0.0, 0.4, cushion.border);
  let rise = saturate(1.0 - dot(cushion.offset, cushion.offset)) * crease;
  // Cushions run together into a carpet in places.
  let dome = (rise - 0.61) * clamp(1.05 + growth.z, 0.6, 1.3) * noiseFade(at.footprint, 40.0);
  let near = noiseFade(at.footprint, 170.0);
  let shoot = patternHeap(at, PatternHeap(70.0, 14u * u32(near > 0.0), 0.24, 0.6, vec3f(0.0)));
  let tip = (0.5 * (shoot.height + shoot.light) - 0.53) * near;
  var colour = 1.0 + vec3f(1.15, 1.0, 0.6) * dome + vec3f(1.3, 1.05, 0.9) * tip;
  colour *= (1.0 + 0.75 * fuzz.w + 0.65 * growth.w) * (1.0 + vec3f(0.4, 0.08, -0.1) * growth.y);
  colour *= patternStain(vec3f(1.1, 0.55, 0.7), smoothstep(0.15, 0.4, -dome), 0.03);
  return PatternSample(colour, 0.56 + 0.6 * dome + 0.3 * growth.w + 0.05 * tip + 0.07 * fuzz.w, 1.0, 1.0);
}`,
};

const heather: PatternDefinition = {
  swatch: {
    description: "Low bushes of dark wiry sprigs, tipped with spikes of purple bloom",
    albedo: [0.125, 0.09, 0.095],
    roughness: 0.9,
    amplitude: 112,
    viewMetres: 0.5,
    setting: "floor",
  },
  wgsl: /* wgsl */ `
fn pattern_heather(at: PatternPoint) -> PatternSample {
  let moor = noiseFractal(at, 0.25, 2.0, 0.8);
  let bush = noiseFractal(at, 4.5, 36.0, 0.8);
  let near = noiseFade(at.footprint, 55.0);
  let sprig = patternHeap(at, PatternHeap(14.0, 22u * u32(near > 0.0), 0.22, 0.4, vec3f(0.1, 0.6, 0.2)));
  let bell = 0.3 * noiseBlobs(at, 210.0).x;
  let season = saturate(0.48 + 0.55 * moor.x + 0.9 * bush.x);
  let flowering = step(sprig.random.x, season) * smoothstep(0.35, 0.55, sprig.height + 0.15 * sprig.along);
  let bloom = mix(0.82 * season, flowering, near);
  let foliage = mix(vec3f(0.45, 1.0, 0.3), vec3f(0.85, 0.8, 0.35), saturate(0.35 + moor.y + bush.y));
  let purple = mix(vec3f(1.4, 0.8, 1.8), vec3f(2.1, 1.55, 2.4), mix(0.4, sprig.random.y, near));
  let depth = mix(1.0, sprig.light * (0.6 + 0.8 * sprig.mask), near);
  let colour = mix(foliage, purple, bloom) * depth * (1.0 + 2.2 * bell + 0.3 * bush.x + 0.8 * bush.z * (1.0 - near));
  let height = 0.55 + 0.5 * bush.x + 0.15 * (sprig.height - 0.55) * near + 0.04 * bell;
  return PatternSample(colour, height, 1.0, 1.0);
}`,
};

/** The soils and ground covers. */
export const GROUND_PATTERNS: Family<"ground"> = {
  peat,
  clay,
  shingle,
  dune_sand: duneSand,
  loam,
  turf,
  moss,
  heather,
};
