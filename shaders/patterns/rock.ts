import type { Family, PatternDefinition } from "./definition.ts";

const granite: PatternDefinition = {
  swatch: {
    description: "Pink feldspar phenocrysts among grey quartz and black biotite, parted by sheet joints",
    albedo: [0.3, 0.28, 0.26],
    roughness: 0.7,
    amplitude: 64,
    viewMetres: 0.35,
    setting: "edge",
  },
  wgsl: /* wgsl */ `
fn pattern_granite(at: PatternPoint) -> PatternSample {
  let weather = noiseFractal(at, 0.56, 13.0, 0.7);
  let jag = noiseBlobs(at, 170.0);
  let crystal = cellGrains(noiseWarp(at, 0.002 * jag.xyz), 170.0);
  let near = noiseFade(at.footprint, 140.0);
  let kind = crystal.random.x + 0.12 * weather.w;
  let feldspar = mix(vec3f(1.4, 1.48, 1.48), vec3f(1.2, 1.12, 1.04), crystal.random.y);
  let mineral = select(select(feldspar, vec3f(0.68, 0.76, 0.84), kind < 0.43), vec3f(0.1, 0.11, 0.12), kind < 0.13);
  let spot = cellSpot(at.position + 0.0015 * jag.yzw, 18.0, 0.44);
  let long = normalize(spot.random.xyz - 0.499);
  let wide = normalize(cross(long, spot.random.zwx - 0.499) + 1e-5);
  let box = abs(spot.offset * mat3x3f(long, wide, cross(long, wide))) - vec3f(0.34, 0.13, 0.22);
  let tablet = noiseStep(max(box.x, max(box.y, box.z)), 0.015 + 10.0 * at.footprint, 0.0);
  let phenocryst = tablet * noiseFade(at.footprint, 35.0);
  let sheet = patternBed(at.position.y + 0.06 * weather.x, 1.25);
  let open = smoothstep(-0.3, 0.1, weather.y);
  let joint = noiseLine(sheet.border, 0.008, at.footprint) * open;
  let crust = noiseFractal(at, 6.0, 120.0, 0.76);
  let speckle = 1.0 + 0.4 * crust.w * (1.0 - 0.6 * near);
  // A phenocryst is a twin, whose halves catch the light differently.
  let pink = vec3f(1.45, 1.08, 0.9) * (1.0 + 0.16 * jag.w + 0.1 * sign(dot(spot.offset, wide)));
  var colour = mix(mix(vec3f(1.0), mineral, near) * speckle, pink, phenocryst);
  colour *= (1.0 + 0.55 * weather.z) * patternWarmth(0.1 * weather.y) * (1.0 - 0.7 * joint);
  let lichen = smoothstep(0.42, 0.48, crust.x + 0.25 * weather.x);
  let species = mix(vec3f(0.5, 0.55, 0.5), vec3f(1.25, 1.42, 1.18), smoothstep(-0.25, 0.05, weather.y));
  colour = mix(colour * (1.0 + 0.6 * crust.y), species, 0.65 * lichen);
  let shoulder = noiseLine(sheet.border, 0.05, at.footprint) * open;
  let height = 0.66 + 0.3 * weather.w + 0.24 * crust.z + 0.03 * (phenocryst + jag.w) - 0.25 * shoulder - 0.3 * joint;
  return PatternSample(colour, height, 1.0 - 0.45 * step(kind, 0.43) * near * (1.0 - phenocryst), 1.0);
}`,
};

const chalk: PatternDefinition = {
  swatch: {
    description: "Soft white rock with hairline fractures and level bands of black flint nodules",
    albedo: [0.68, 0.67, 0.64],
    roughness: 0.95,
    amplitude: 64,
    viewMetres: 1.1,
    setting: "edge",
  },
  wgsl: /* wgsl */ `
fn pattern_chalk(at: PatternPoint) -> PatternSample {
  let broad = noiseFractal(at, 0.66, 5.0, 0.6);
  let powder = noiseFractal(at, 12.0, 250.0, 0.6);
  let block = cellUpright(noiseWarp(at, 0.015 * powder.xyz), 5.0, 8.0);
  let near = noiseFade(at.footprint, 12.0);
  let fracture = noiseLine(block.border, 0.03, 9.0 * at.footprint) * smoothstep(-0.1, 0.4, broad.y + powder.w) * near;
  let facet = dot(block.offset, block.random.xyz - 0.5) * smoothstep(0.0, 0.12, block.border) * near;
  let band = patternBed(at.position.y + 0.05 * broad.x, 2.0);
  let knobs = noiseValue(noiseTurn(at.position), vec3f(5.5));
  // A level face would be paved with flint where it follows a band.
  let plenty = 0.3 + 0.3 * broad.z - 0.5 * at.normal.y * at.normal.y;
  let nodule = plenty + knobs.x + 0.35 * powder.x - band.border * band.border / 0.0032;
  let seen = noiseFade(at.footprint, 7.0);
  let flint = noiseStep(0.15, 0.04 + 14.0 * at.footprint, nodule) * seen;
  let cortex = smoothstep(-0.25, 0.1, nodule) * seen;
  var colour = (1.0 + 0.05 * seen + 0.12 * broad.z + 0.08 * powder.w - 0.35 * fracture) * patternWarmth(0.03 * broad.w);
  colour *= patternStain(vec3f(1.0, 0.88, 0.7), smoothstep(0.4, 1.1, broad.w + 0.5 * powder.y), 0.06);
  colour = mix(colour, vec3f(0.06, 0.065, 0.085) * (1.0 + 1.2 * powder.z + 0.7 * knobs.y), flint);
  let soft = 0.62 + 0.15 * broad.z + 0.35 * facet + 0.18 * powder.w - 0.08 * fracture;
  return PatternSample(colour, mix(soft, 0.78 + 0.18 * saturate(nodule), cortex), 1.0 - 0.65 * flint, 1.0);
}`,
};

const limestone: PatternDefinition = {
  swatch: {
    description: "Grey beds cut by grykes into rounded clints, pitted by rain and dotted with crinoid ossicles",
    albedo: [0.29, 0.295, 0.29],
    roughness: 0.85,
    amplitude: 128,
    viewMetres: 1,
    setting: "edge",
  },
  wgsl: /* wgsl */ `
fn pattern_limestone(at: PatternPoint) -> PatternSample {
  let broad = noiseFractal(at, 1.1, 9.0, 0.5);
  let rough = noiseFractal(at, 18.0, 360.0, 0.65);
  let plan = patternTurnUpright(at.position + 0.07 * broad.xyz + 0.003 * rough.xyz).xz;
  let clint = cellPlane(plan, vec2f(0.75, 1.125), 0.6);
  let seen = noiseFade(at.footprint, 2.5);
  let gryke = mix(0.08, noiseLine(clint.border, 0.1, 3.0 * at.footprint), seen);
  let shoulder = (1.0 - smoothstep(0.0, 0.3, clint.border)) * seen;
  let bed = patternBed(at.position.y + 0.03 * broad.w + 0.008 * rough.w, 3.0);
  let plane = noiseLine(bed.border, 0.016 + 0.016 * broad.x, at.footprint) * patternSteepness(at);
  let pit = patternSpots(noiseWarp(at, 0.012 * rough.yzw), 9.0, 0.5);
  let fossil = cellSpot(at.position + 0.04 * broad.yzw, 21.0, 0.36);
  let fromStem = length(fossil.offset.xy);
  let ring = noiseLine(fromStem - 0.19, 0.11, 21.0 * at.footprint) * smoothstep(0.0, 0.05, fossil.border);
  let ossicle = ring * step(fossil.random.x, 0.55 + broad.y) * noiseFade(at.footprint, 40.0);
  let lichen = smoothstep(0.25, 0.4, broad.z + 0.7 * rough.x);
  let shade = 1.0 + 0.2 * broad.w + 0.25 * rough.y + 0.18 * (bed.random.x - 0.5) * seen;
  var colour = shade * patternWarmth(0.07 * broad.x);
  colour *= (0.94 + 0.35 * lichen + 0.55 * ossicle - 0.2 * pit) * (1.02 - 0.55 * plane);
  colour *= patternStain(vec3f(0.12, 0.13, 0.11), gryke, 0.08);
  let top = 0.8 + 0.16 * broad.w + 0.06 * rough.z - 0.3 * shoulder * shoulder - 0.16 * pit - 0.25 * plane;
  return PatternSample(colour, (top + 0.03 * ossicle) * (1.0 - gryke), 1.0, 1.0);
}`,
};

const slate: PatternDefinition = {
  swatch: {
    description: "Blue-grey cleavage laminae that break in stepped edges, with rust and green reduction spots",
    albedo: [0.095, 0.11, 0.135],
    roughness: 0.5,
    amplitude: 48,
    viewMetres: 0.6,
    setting: "edge",
  },
  wgsl: /* wgsl */ `
fn pattern_slate(at: PatternPoint) -> PatternSample {
  let stain = noiseFractal(at, 0.8, 7.0, 0.7);
  let chip = noiseFractal(at, 14.0, 280.0, 0.5);
  // The cleavage dips steeply, so every face cuts across it at a slant.
  let cleavage = dot(at.position, vec3f(1.0, 1.0, 2.0));
  // Slate breaks in straight runs, so edges are moved by zigzags, which the noise only keeps out of step.
  let phases = at.position * mat3x3f(vec3f(2.0, 1.0, 1.0), vec3f(-1.0, 5.0, 7.0), vec3f(17.0, -7.0, 13.0));
  let zigzags = abs(fract(phases + vec3f(1.1, 2.2, 3.0) * stain.xwx) - 0.5);
  let clear = vec3f(1.0, noiseFade(at.footprint, 12.0), noiseFade(at.footprint, 30.0));
  let level = cleavage + dot(zigzags * clear, vec3f(0.22, 0.055, 0.012)) + 0.008 * chip.x;
  let sheet = patternBed(level, 5.0);
  let lamina = patternBed(level + 0.05 * zigzags.y + sheet.random.w, 34.0);
  let seen = noiseFade(at.footprint, 9.0);
  // Each sheet laps the next like a tile, and some have split again.
  let riser = 0.014 + 2.0 * at.footprint;
  let lap = (sheet.within * saturate(sheet.border / riser) - 0.42) * (0.35 + sheet.random.y) * seen;
  let undercut = mix(0.1, noiseLine(sheet.border, 0.014, 2.0 * at.footprint), seen);
  let split = smoothstep(-0.25, 0.25, stain.y + sheet.random.z - 0.5) * noiseFade(at.footprint, 55.0);
  let leaf = (lamina.within * saturate(lamina.border / 0.005) - 0.35) * split * saturate(sheet.border / riser);
  let own = (sheet.random - 0.5) * seen;
  let spot = smoothstep(0.0, 0.3, patternSpots(at, 19.0, 0.06));
  let shade = 1.05 + 0.6 * own.x + 0.3 * (lap + leaf) + 0.3 * chip.w + 0.2 * stain.y;
  var colour = shade * (1.0 - 0.6 * undercut) * patternWarmth(0.08 * own.y);
  colour *= patternStain(vec3f(1.8, 1.15, 0.6), smoothstep(0.6, 1.4, stain.z + 0.7 * chip.y + 0.5 * undercut), 0.02);
  colour *= mix(vec3f(1.0), vec3f(1.3, 1.5, 1.15), spot);
  let height = 0.52 + 0.6 * lap + 0.13 * leaf + 0.05 * chip.z;
  return PatternSample(colour, height, 1.0 + 0.5 * undercut + 0.3 * own.w, 1.0);
}`,
};

const sandstone: PatternDefinition = {
  swatch: {
    description: "Sets of curved cross-bedded laminae, each cut off by the set above",
    albedo: [0.42, 0.245, 0.13],
    roughness: 0.9,
    amplitude: 56,
    viewMetres: 0.9,
    setting: "edge",
  },
  wgsl: /* wgsl */ `
fn pattern_sandstone(at: PatternPoint) -> PatternSample {
  let broad = noiseFractal(at, 0.7, 2.0, 0.6);
  let sand = noiseFractal(at, 22.0, 450.0, 0.85);
  let bed = patternBed(at.position.y + 0.12 * broad.x + 0.003 * sand.x, 4.5);
  let seen = noiseFade(at.footprint, 5.0);
  // Each set dips its own way, and its laminae flatten towards its base.
  let current = select(vec2f(-1.0), vec2f(1.0), bed.random.xy > vec2f(0.5));
  let level = dot(at.position.xz, current) + at.position.y + 0.42 * sqrt(bed.within + 0.03) + 0.12 * broad.y;
  let thick = patternLaminae(level + bed.random.z, 12.0, 3.0 * at.footprint);
  let thin = patternLaminae(level + 0.006 * sand.y, 42.0, 3.0 * at.footprint);
  let inside = smoothstep(0.0, 0.012, bed.border);
  let parting = noiseLine(bed.border, 0.007, at.footprint) * patternSteepness(at);
  let own = (bed.random.zw - 0.5) * seen;
  let pale = 0.17 * thick.x + 0.15 * thin.x + 0.25 * own.x + 0.15 * broad.z;
  let colour = (1.0 + pale * vec3f(0.8, 1.25, 1.6)) * (1.01 + 0.35 * sand.z - 0.35 * parting);
  let relief = inside * (0.08 * thick.x + 0.04 * thin.x + 0.25 * own.y);
  return PatternSample(colour, 0.6 + relief + 0.2 * broad.w + 0.12 * sand.w - 0.22 * parting, 1.0, 1.0);
}`,
};

const basalt: PatternDefinition = {
  swatch: {
    description: "Dark six-sided columns with cross joints, peppered with vesicles",
    albedo: [0.085, 0.085, 0.09],
    roughness: 0.75,
    amplitude: 144,
    viewMetres: 1.2,
    setting: "edge",
  },
  wgsl: /* wgsl */ `
fn pattern_basalt(at: PatternPoint) -> PatternSample {
  let lean = noiseValue(at.position, vec3f(3.5, 0.25, 3.5));
  let rough = noiseFractal(at, 2.0, 300.0, 0.8);
  // Two staggered grids make the hexagons.
  let frequency = vec3f(1.75, 1.0, 1.0);
  let bent = at.position + 0.075 * lean.xyz + 0.006 * rough.xyz;
  let plan = noiseLattice(patternTurnUpright(bent), noiseCount(frequency)).xz;
  let even = (fract(plan) - 0.5) * vec2f(1.0, 1.732);
  let odd = (fract(plan + 0.5) - 0.5) * vec2f(1.0, 1.732);
  let staggered = dot(odd, odd) < dot(even, even);
  let offset = select(even, odd, staggered);
  let cell = floor(plan + select(0.0, 0.5, staggered));
  let column = noiseRandom(noiseKey(vec3f(cell.x, f32(staggered), cell.y), frequency));
  let border = 0.5 - max(abs(offset.x), dot(abs(offset), vec2f(0.5, 0.866)));
  let seen = noiseFade(at.footprint, 4.0);
  let joint = noiseLine(border, 0.04, 4.0 * at.footprint) * seen;
  let drum = patternBed(at.position.y + 8.0 * column.x + 0.02 * rough.w, 2.0);
  let crossJoint = noiseLine(drum.border, 0.008, at.footprint) * patternSteepness(at) * seen;
  let vesicle = smoothstep(0.0, 0.6, patternSpots(noiseWarp(at, 0.006 * rough.yzw), 48.0, 0.5 + 1.2 * rough.x));
  var colour = (1.0 + 0.4 * (column.y - 0.5) * seen + 0.45 * rough.y) * patternWarmth(0.15 * rough.z);
  colour *= patternStain(vec3f(1.5, 1.2, 0.9), mix(0.25, 1.0 - smoothstep(0.0, 0.14, border), seen), 0.25);
  colour *= (1.0 + 0.1 * seen - 0.9 * max(joint, crossJoint)) * (1.0 - 0.65 * vesicle);
  let bevel = min(border, 0.4 - 0.3 * abs(at.normal.y));
  let prism = smoothstep(0.0, 0.05, border) * (0.25 + 0.25 * column.z) + 0.7 * bevel;
  let height = mix(0.62, 0.2 + prism, seen) + 0.08 * rough.w - 0.15 * crossJoint - 0.05 * vesicle;
  return PatternSample(colour, height, 1.0 + 0.25 * vesicle, 1.0);
}`,
};

const schist: PatternDefinition = {
  swatch: {
    description: "Silvery foliation crumpled into small folds, with glinting mica and red garnets",
    albedo: [0.19, 0.195, 0.185],
    roughness: 0.45,
    amplitude: 56,
    viewMetres: 0.32,
    setting: "edge",
  },
  wgsl: /* wgsl */ `
fn pattern_schist(at: PatternPoint) -> PatternSample {
  let fold = noiseFractal(at, 1.2, 10.0, 0.55);
  let crinkle = fract(dot(at.position, vec3f(19.0, -7.0, -12.0)) + 2.2 * fold.y);
  let chevron = smoothstep(0.0, 0.65, crinkle) - smoothstep(0.65, 1.0, crinkle) - 0.5;
  let crenulation = chevron * noiseFade(at.footprint, 40.0);
  let level = dot(at.position, vec3f(1.0, 2.0, 1.0)) + 0.14 * fold.x + (0.018 + 0.015 * fold.z) * crenulation;
  let foliated = PatternPoint(vec3f(at.position.x, level, at.position.z), 2.2 * at.footprint, at.normal);
  let lenses = noiseStreaks(foliated, vec3f(6.0, 20.0, 6.0));
  let leaves = noiseStreaks(foliated, vec3f(16.0, 70.0, 16.0));
  let folia = patternLaminae(level + 0.008 * leaves.y, 150.0, 2.0 * at.footprint).x;
  let mica = noiseFractal(at, 140.0, 400.0, 0.8);
  let glint = smoothstep(0.25, 0.5, mica.x);
  let quartz = smoothstep(0.58, 0.7, lenses.y);
  let garnet = smoothstep(0.0, 0.35, patternSpots(noiseWarp(at, 0.004 * mica.yzw), 42.0, 0.16));
  let shade = 0.96 + 0.55 * lenses.x + 0.7 * leaves.x + 0.3 * (fold.w + mica.y + folia) + 0.55 * glint;
  var colour = shade * patternWarmth(0.1 * lenses.z);
  colour = mix(mix(colour, vec3f(1.9, 1.8, 1.9) * (1.0 + 0.3 * mica.y), quartz), vec3f(0.55, 0.17, 0.16), garnet);
  let height = 0.56 + 0.2 * (lenses.x + fold.w) + 0.08 * (leaves.x + garnet) + 0.1 * crenulation + 0.02 * folia;
  return PatternSample(colour, height, 1.0 - 0.55 * glint - 0.3 * leaves.x + 0.4 * quartz, 1.0);
}`,
};

const gneiss: PatternDefinition = {
  swatch: {
    description: "Folded bands of pale pink and near-black crystals that pinch and swell",
    albedo: [0.24, 0.22, 0.21],
    roughness: 0.65,
    amplitude: 40,
    viewMetres: 0.6,
    setting: "edge",
  },
  wgsl: /* wgsl */ `
fn pattern_gneiss(at: PatternPoint) -> PatternSample {
  let fold = noiseValue(noiseTurn(at.position), vec3f(0.9));
  let weather = noiseFractal(at, 0.35, 3.0, 0.8);
  let swell = noiseFractal(at, 7.0, 20.0, 0.4);
  let crystals = noiseFractal(at, 75.0, 220.0, 0.85);
  let level = dot(at.position, vec3f(-1.0, 2.0, 1.0)) + 0.36 * fold.x + 0.035 * swell.x + 0.008 * crystals.x;
  let zones = patternLaminae(level, 2.0, 2.5 * at.footprint);
  let bands = patternLaminae(level + 0.03 * swell.z, 17.0, 2.5 * at.footprint);
  let streaks = patternLaminae(level + 0.03 * swell.w, 60.0, 2.5 * at.footprint);
  let felsic = smoothstep(-0.6, 0.6, 0.3 * zones.x + 0.7 * bands.x + 0.6 * streaks.x + 0.8 * crystals.y);
  let pale = mix(vec3f(1.62, 1.8, 1.86), vec3f(1.8, 1.55, 1.4), smoothstep(-0.2, 0.8, bands.y + zones.y));
  let colour = mix(vec3f(0.27, 0.33, 0.36), pale, felsic) * (1.0 + 0.5 * crystals.z + 0.3 * weather.x);
  let height = 0.54 + 0.1 * felsic + 0.15 * swell.y + 0.2 * weather.y + 0.04 * crystals.w;
  return PatternSample(colour, height, 0.85 + 0.3 * felsic, 1.0);
}`,
};

const mudstone: PatternDefinition = {
  swatch: {
    description: "Thin dull beds that crumble into small blocky chips, with rusty ironstone nodules",
    albedo: [0.17, 0.145, 0.125],
    roughness: 0.9,
    amplitude: 56,
    viewMetres: 0.5,
    setting: "edge",
  },
  wgsl: /* wgsl */ `
fn pattern_mudstone(at: PatternPoint) -> PatternSample {
  let broad = noiseFractal(at, 1.6, 12.0, 0.65);
  let dust = noiseFractal(at, 40.0, 300.0, 0.6);
  let level = at.position.y + 0.022 * broad.x + 0.004 * dust.x;
  // Hard bands stand out as ledges between shaly ones, which part into thin beds. Each bed has joints of its own.
  let band = patternBed(level, 11.0);
  let bed = patternBed(level + 0.012 * broad.w, 75.0);
  let seen = noiseFade(at.footprint, 12.0);
  let near = noiseFade(at.footprint, 70.0);
  let hard = band.random.x > 0.62;
  let own = select(bed.random, band.random, hard);
  let plan = patternTurnUpright(at.position + 0.007 * dust.yzw + 0.03 * broad.wzy).xz + own.yz + level;
  let clear = select(near, noiseFade(at.footprint, 22.0), hard);
  let joints = select(8.0, 3.0, hard);
  let chip = cellSearch(vec3f(plan, 0.5), vec3f(joints, joints, 1.0), vec3f(0.9, 0.9, 0.0), select(0, 9, clear > 0.0));
  let toBedding = select(min(bed.border, band.border), band.border, hard);
  let toEdge = min(toBedding, chip.border * select(0.03, 0.06, hard));
  let crumbled = smoothstep(-0.7, 0.1, broad.z + 0.7 * dust.y) * clear;
  let parting = mix(0.15, noiseLine(toEdge, 0.003, at.footprint), crumbled);
  let flattened = PatternPoint((at.position + 0.03 * broad.yzw) * vec3f(1.0, 2.0, 1.0), at.footprint, at.normal);
  let nodule = patternSpots(noiseWarp(flattened, 0.012 * dust.zwx), 5.0, 0.25);
  let iron = smoothstep(0.0, 0.3, nodule);
  let ledge = (select(0.0, smoothstep(0.0, 0.012 + at.footprint, band.border), hard) - 0.33) * seen;
  let chips = (1.0 + 0.4 * (chip.random.x - 0.5) * clear) * (1.07 - 0.5 * parting);
  let shade = mix(chips, 1.0, iron) * (1.0 + 0.22 * ledge + 0.3 * broad.y + 0.3 * dust.w);
  let hue = 1.0 + vec3f(0.2, -0.02, -0.06) * (band.random.w - 0.5) * seen + vec3f(0.05, 0.0, -0.06) * ledge;
  let proud = (saturate(toEdge / 0.004) * (0.04 + 0.2 * chip.random.y) - 0.1) * crumbled;
  let height = mix(0.5 + 0.36 * ledge * (1.0 + broad.w) + proud + 0.15 * broad.z, 0.6 + 0.35 * sqrt(nodule), iron) + 0.06 * dust.w;
  return PatternSample(shade * hue * mix(vec3f(1.0), vec3f(1.12, 0.8, 0.58) * (1.0 + dust.z), iron), height, 1.0, 1.0);
}`,
};

const quartzite: PatternDefinition = {
  swatch: {
    description: "Hard sugary rock broken into sharp facets, with white veins and rust along its joints",
    albedo: [0.42, 0.385, 0.36],
    roughness: 0.5,
    amplitude: 96,
    viewMetres: 0.8,
    setting: "edge",
  },
  wgsl: /* wgsl */ `
fn pattern_quartzite(at: PatternPoint) -> PatternSample {
  let broad = noiseFractal(at, 0.8, 45.0, 0.7);
  let sugar = noiseFractal(at, 110.0, 300.0, 0.8);
  // Three sets of straight joints cut it into wedges. Each set steps aside where it meets the one before.
  let across = (at.position + 0.012 * broad.xyz) * mat3x3f(1.0, 3.0, 1.0, 3.0, -1.0, 1.0, -1.0, -1.0, 3.0);
  let bed = patternBed(across.x, 1.25);
  let slab = patternBed(across.y + 4.0 * bed.random.x, 1.0);
  let block = patternBed(across.z + 4.0 * slab.random.x + bed.random.y, 1.125);
  let toJoint = min(bed.border, min(slab.border, block.border)) / sqrt(11.0);
  let own = fract(bed.random + slab.random + block.random) - 0.5;
  let spall = cellGrains(noiseWarp(at, own.xyz), 19.0);
  let seen = noiseFade(at.footprint, 4.0);
  let inside = saturate(toJoint / (0.014 + at.footprint));
  let facet = (dot(vec3f(bed.within, slab.within, block.within) - 0.5, own.xyz) + 0.6 * own.w) * inside * seen;
  let scoop = (length(spall.offset) - 0.5) * inside * noiseFade(at.footprint, 22.0);
  let joint = noiseLine(toJoint, 0.004, at.footprint) * smoothstep(-0.3, 0.2, broad.x) * seen;
  let rust = mix(0.5, 1.0 - smoothstep(0.0, 0.06, toJoint), seen) * smoothstep(0.0, 0.8, broad.x);
  let lode = patternBed(dot(at.position, vec3f(2.0, 1.0, -1.0)) + 0.16 * broad.y + 0.2 * bed.random.z * seen, 0.625);
  let vein = smoothstep(0.0, 0.6, noiseLine(lode.border, 0.034 + 0.035 * broad.z, 2.4 * at.footprint));
  let shade = 1.0 + 0.5 * own.w * seen + 0.35 * broad.w + 0.55 * sugar.x + 0.3 * scoop;
  var colour = shade * patternWarmth(0.1 * broad.z) * patternStain(vec3f(1.0, 0.66, 0.4), rust, 0.05);
  colour = mix(colour, vec3f(1.6, 1.75, 1.85), vein) * (1.0 - 0.7 * joint);
  let height = 0.55 + 0.7 * facet + 0.18 * scoop + 0.04 * (inside - 0.8) * seen + 0.012 * sugar.y;
  return PatternSample(colour, height, 1.0 - 0.6 * smoothstep(0.2, 0.5, sugar.z) - 0.3 * vein, 1.0);
}`,
};

const gritstone: PatternDefinition = {
  swatch: {
    description: "Coarse buff grit with quartz pebbles, weathered into dark rounded pillows",
    albedo: [0.27, 0.225, 0.16],
    roughness: 0.95,
    amplitude: 112,
    viewMetres: 0.6,
    setting: "edge",
  },
  wgsl: /* wgsl */ `
fn pattern_gritstone(at: PatternPoint) -> PatternSample {
  let weather = noiseFractal(at, 0.9, 50.0, 0.7);
  let coarse = noiseBlobs(at, 80.0);
  let grit = cellGrains(at, 180.0);
  let near = noiseFade(at.footprint, 150.0);
  let bed = patternBed(at.position.y + 0.05 * weather.x, 5.0);
  let seen = noiseFade(at.footprint, 5.0);
  let groove = 1.0 - saturate(bed.border / 0.09);
  let crease = groove * groove * saturate(0.7 + 1.6 * weather.y) * seen * (1.0 - 0.7 * at.normal.y * at.normal.y);
  let pebble = patternSpots(noiseWarp(at, 0.006 * coarse.yzw + 0.03 * weather.xyz), 40.0, 0.08 + 0.35 * bed.random.x);
  let quartz = smoothstep(0.0, 0.3, pebble);
  let soot = smoothstep(-0.35, 0.45, weather.z + 0.25 * coarse.y - 0.5 * crease);
  var colour = patternStain(vec3f(0.36, 0.39, 0.47), soot, 0.42) * patternWarmth(0.1 * weather.w);
  colour *= (1.0 + 1.1 * (grit.random.x - 0.5) * near + 0.4 * coarse.x) * (1.0 - 0.3 * crease * crease);
  colour = mix(colour, vec3f(2.0, 2.25, 2.8), quartz);
  let grains = 0.035 * (0.3 - dot(grit.offset, grit.offset)) * near + 0.03 * coarse.x;
  let height = 0.64 + 0.08 * seen - 0.62 * crease + 0.2 * weather.w + grains + 0.05 * sqrt(pebble);
  return PatternSample(colour, height, 1.0 - 0.5 * quartz, 1.0);
}`,
};

/** The rocks. */
export const ROCK_PATTERNS: Family<"rock"> = {
  granite,
  chalk,
  limestone,
  slate,
  sandstone,
  basalt,
  schist,
  gneiss,
  mudstone,
  quartzite,
  gritstone,
};
