import { GREENS, type LeafDefinition } from "./leaves_scatter.ts";

/** Ash: four pairs of pointed leaflets swept forward on a long stalk, and one more at its end. */
export const ashLeaf: LeafDefinition = {
  swatch: {
    description: "Ash: pairs of pointed leaflets, and one at the tip",
    albedo: [0.1, 0.21, 0.04],
    roughness: 0.55,
    amplitude: 64,
    viewMetres: 0.7,
    setting: "hedge",
  },
  tileMetres: 1,
  radiusMetres: 0.155,
  leafletRadius: 0.32,
  cells: 4,
  layers: 3,
  tilt: 0.65,
  bend: 0.12,
  hues: GREENS,
  gain: 1.05,
  meanCoverage: 0.45,
  wgsl: /* wgsl */ `
fn leaf(p: vec2f, seed: u32) -> Blade {
  leafCentre = vec2f(0.0, p.y);
  var whole = stalk(p + vec2f(0.0, 0.98), 1.45, 0.018, 0.009, VEIN * 0.85);
  for (var pair = 0.0; pair < 5.0; pair += 1.0) {
    let last = pair == 4.0;
    let dice = leafDice(seed, pair + select(0.0, 5.0, p.x < 0.0 && !last));
    let angle = select(1.25 - 0.14 * pair + 0.2 * (dice.x - 0.5), 0.0, last);
    let root = min(-0.58 + 0.3 * pair, 0.42);
    let q = along(vec2f(abs(p.x), p.y - root), heading(angle));
    let reach = min(0.5 + 0.06 * pair, 0.6) * mix(0.9, 1.0, dice.y);
    let edge = lamina(q, reach, 0.19 * reach, vec2f(0.9, 1.2)) - 0.008 * teeth(q.y / 0.05);
    let height = 0.3 * abs(q.x) + 0.6 * (dice.z - 0.5) * q.x - 0.3 * q.y * q.y;
    var leaflet = Blade(edge, height, vec3f(0.92 + 0.18 * dice.w));
    leaflet = veined(leaflet, sideVeins(q, 0.075, 1.0), 0.0012, 0.02);
    whole = withLeaflet(whole, veined(leaflet, q.x, 0.004, 0.03), outFromMidrib(p, root, angle, 0.5 * reach), 0.02);
  }
  return whole;
}`,
};

/** Rowan: a ladder of seven pairs of blunt, toothed leaflets, square to a reddish stalk. */
export const rowanLeaf: LeafDefinition = {
  swatch: {
    description: "Rowan: ladders of blunt, toothed leaflets on red stalks",
    albedo: [0.085, 0.19, 0.045],
    roughness: 0.6,
    amplitude: 64,
    viewMetres: 0.45,
    setting: "hedge",
  },
  tileMetres: 0.5,
  radiusMetres: 0.09,
  leafletRadius: 0.3,
  cells: 3,
  layers: 3,
  tilt: 0.6,
  bend: 0.12,
  hues: GREENS,
  gain: 1.06,
  meanCoverage: 0.5,
  wgsl: /* wgsl */ `
fn leaf(p: vec2f, seed: u32) -> Blade {
  leafCentre = vec2f(0.0, p.y);
  var whole = stalk(p + vec2f(0.0, 0.98), 1.62, 0.016, 0.008, vec3f(1.8, 0.75, 0.8));
  for (var pair = 0.0; pair < 8.0; pair += 1.0) {
    let last = pair == 7.0;
    let dice = leafDice(seed, pair + select(0.0, 8.0, p.x < 0.0 && !last));
    let angle = select(1.45 - 0.012 * pair * pair + 0.1 * (dice.x - 0.5), 0.0, last);
    let root = min(-0.62 + 0.19 * pair, 0.6);
    let q = along(vec2f(abs(p.x), p.y - root), heading(angle));
    let reach = 0.53 - 0.011 * (pair - 3.3) * (pair - 3.3);
    let saw = 0.02 * teeth(q.y / 0.048) * smoothstep(0.1, 0.2, q.y);
    let edge = lamina(q, reach, 0.077, vec2f(0.4, 0.48)) - saw;
    let height = 0.35 * abs(q.x) + 0.5 * (dice.z - 0.5) * q.x - 0.3 * q.y * q.y;
    let leaflet = veined(Blade(edge, height, vec3f(0.94 + 0.16 * dice.w)), q.x, 0.003, 0.03);
    whole = withLeaflet(whole, leaflet, outFromMidrib(p, root, angle, 0.5 * reach), 0.02);
  }
  return whole;
}`,
};

/** Bracken: a triangular frond of tapering pinnae, each a comb of lobed pinnules. */
export const brackenFrond: LeafDefinition = {
  swatch: {
    description: "Bracken: triangular fronds of comb-like pinnae",
    albedo: [0.11, 0.22, 0.04],
    roughness: 0.65,
    amplitude: 64,
    viewMetres: 0.8,
    setting: "hedge",
  },
  tileMetres: 1,
  radiusMetres: 0.27,
  leafletRadius: 0.25,
  cells: 3,
  layers: 2,
  tilt: 0.5,
  bend: 0.12,
  hues: GREENS,
  gain: 1.18,
  sway: 0.4,
  meanCoverage: 0.45,
  wgsl: /* wgsl */ `
fn pinna(p: vec2f, reach: f32, shade: f32) -> Blade {
  let width = 0.035 + 0.125 * reach;
  let spacing = 0.034 + 0.026 * reach;
  let swept = p.y - 0.3 * abs(p.x);
  let root = (clamp(floor(swept / spacing), 0.0, floor(reach / spacing)) + 0.5) * spacing;
  let span = width * sqrt(max(1.0 - root / reach, 0.02)) * (1.0 - 0.3 * root / reach);
  let q = vec2f(swept - root, abs(p.x));
  let pinnule = rod(q, span - 0.008, 0.46 * spacing, 0.16 * spacing) + 0.002 * sin(q.y * 260.0);
  let colour = vec3f(shade * (0.92 + 1.6 * q.y));
  let blade = Blade(min(pinnule, rod(p, reach, 0.008, 0.004)), -0.3 * abs(q.x) - 1.5 * p.x * p.x, colour);
  return veined(blade, p.x, 0.003, 0.02);
}

fn leaf(p: vec2f, seed: u32) -> Blade {
  var whole = NO_BLADE;
  for (var pair = 0.0; pair < 11.0; pair += 1.0) {
    let dice = leafDice(seed, pair + select(0.0, 11.0, p.x < 0.0));
    let remaining = pow(0.845, pair);
    let root = 1.22 - 1.8 * remaining;
    let angle = 1.42 - 0.05 * pair + 0.08 * dice.x;
    var q = along(vec2f(abs(p.x), p.y - root), heading(angle));
    // The lowest pinnae are too long to leave out whole, so they go in lengths.
    let centre = outFromMidrib(p, root, angle, (max(floor(q.y / 0.3), 0.0) + 0.5) * 0.3);
    q.x += 0.16 * q.y * q.y;
    var blade = pinna(q, 0.92 * remaining - 0.11, 0.95 + 0.14 * dice.y);
    blade.height += 0.5 * (dice.z - 0.5) * q.x - 0.25 * q.y * q.y;
    whole = withLeaflet(whole, blade, centre, 0.015);
  }
  let rachis = stalk(p + vec2f(0.0, 0.98), 1.96, 0.016, 0.005, vec3f(1.45, 1.1, 0.8));
  return withLeaflet(whole, rachis, vec2f(0.0, p.y), 0.015);
}`,
};

/**
 * Scots pine: a tuft of paired needles round a scaly shoot that ends in a bud. The needles are stouter than life, so
 * that a crown still bristles from some metres off.
 */
export const pineShoot: LeafDefinition = {
  swatch: {
    description: "Scots pine: paired needles round budded shoots",
    albedo: [0.055, 0.125, 0.06],
    roughness: 0.5,
    amplitude: 64,
    viewMetres: 0.35,
    setting: "hedge",
  },
  tileMetres: 0.5,
  radiusMetres: 0.08,
  cells: 4,
  layers: 3,
  tilt: 0.6,
  bend: 0.06,
  spread: 0.45,
  hues: [0.16, 0.05, -0.14],
  gain: 1.22,
  sway: 0.7,
  meanCoverage: 0.505,
  wgsl: /* wgsl */ `
fn leaf(p: vec2f, seed: u32) -> Blade {
  let scales = 0.9 + 0.4 * teeth(p.y * 16.0 + abs(p.x) * 20.0);
  var whole = stalk(p + vec2f(0.0, 0.8), 0.9, 0.03, 0.036, vec3f(1.3, 0.6, 0.5) * scales);
  // Each side sees only its own pairs, so none may cross the shoot.
  for (var pair = 0.0; pair < 8.0; pair += 1.0) {
    let dice = leafDice(seed, pair + select(0.0, 8.0, p.x < 0.0));
    let t = (pair + 0.7 * dice.x) / 8.0;
    let angle = mix(1.35, 0.08, t * sqrt(t)) * mix(0.8, 1.1, dice.y);
    let q = along(vec2f(abs(p.x) - 0.015, p.y - 0.72 * t + 0.58), heading(angle));
    let across = abs(q.x) - q.y * mix(0.02, 0.06, dice.z);
    let edge = rod(vec2f(across, q.y), mix(0.56, 0.88, dice.w), 0.028, 0.01);
    let needles = Blade(edge, (dice.w - 0.5) * q.y - 0.4 * abs(across), vec3f(min(0.55 + 0.25 * dice.z + 0.9 * q.y, 1.4)));
    whole = overlap(whole, needles, 0.015);
  }
  let bud = lamina(p - vec2f(0.0, 0.08), 0.18, 0.04, vec2f(0.6, 1.0));
  return overlap(whole, Blade(bud, -0.6 * abs(p.x), vec3f(1.9, 0.9, 0.6)), 0.02);
}`,
};

/** Gorse: a furrowed shoot of stiff, straw-tipped spines, each bearing smaller ones. */
export const gorseShoot: LeafDefinition = {
  swatch: {
    description: "Gorse: furrowed shoots of branching spines",
    albedo: [0.065, 0.14, 0.035],
    roughness: 0.6,
    amplitude: 64,
    viewMetres: 0.2,
    setting: "hedge",
  },
  tileMetres: 0.25,
  radiusMetres: 0.055,
  cells: 3,
  layers: 4,
  tilt: 0.6,
  bend: 0.08,
  hues: [0.16, 0.05, -0.1],
  gain: 1.25,
  sway: 0.2,
  meanCoverage: 0.44,
  wgsl: /* wgsl */ `
fn spine(p: vec2f, reach: f32, base: f32) -> Blade {
  let t = saturate(p.y / reach);
  let colour = mix(vec3f(0.85 + 0.3 * t), vec3f(1.9, 1.45, 1.0), smoothstep(0.7, 1.0, t));
  return Blade(rod(p, reach, base, 0.002), -0.7 * abs(p.x), colour);
}

fn leaf(p: vec2f, seed: u32) -> Blade {
  var whole = spine(p + vec2f(0.0, 0.95), 1.95, 0.042);
  whole.colour *= 1.0 + 0.15 * cos(p.x * 190.0);
  for (var node = 0.0; node < 7.0; node += 1.0) {
    let dice = leafDice(seed, node + select(0.0, 7.0, p.x < 0.0));
    let root = -0.85 + 0.21 * (node + 0.7 * dice.x);
    let q = along(vec2f(abs(p.x), p.y - root), heading(1.2 - 0.07 * node + 0.4 * (dice.y - 0.5)));
    let reach = (0.68 - 0.009 * (node - 1.5) * (node - 1.5)) * mix(0.75, 1.0, dice.z);
    let barbRoot = reach * select(0.26, 0.42, q.x < 0.0);
    let barb = spine(along(vec2f(abs(q.x), q.y - barbRoot), heading(0.8)), 0.4 * reach, 0.022);
    var branch = overlap(barb, spine(q, reach, 0.038), 0.01);
    branch.height += (dice.w - 0.5) * q.y;
    whole = overlap(whole, branch, 0.03);
  }
  return whole;
}`,
};

/** Cypress: a flat spray that branches twice, every shoot sheathed in overlapping scales. */
export const cypressSpray: LeafDefinition = {
  swatch: {
    description: "Cypress: flat branching sprays sheathed in scales",
    albedo: [0.055, 0.13, 0.035],
    roughness: 0.6,
    amplitude: 64,
    viewMetres: 0.2,
    setting: "hedge",
  },
  tileMetres: 0.25,
  radiusMetres: 0.054,
  cells: 3,
  layers: 3,
  tilt: 0.6,
  bend: 0.1,
  hues: GREENS,
  gain: 1.12,
  sway: 0.5,
  meanCoverage: 0.49,
  wgsl: /* wgsl */ `
fn scaly(p: vec2f, reach: f32) -> Blade {
  let scale = teeth((p.y - 1.3 * abs(p.x)) / 0.075);
  let fresh = smoothstep(reach - 0.14, reach, p.y);
  let colour = (1.0 + 0.45 * scale) * mix(vec3f(0.95), vec3f(1.4, 1.25, 0.95), fresh);
  return Blade(rod(p, reach, 0.03, 0.022) - 0.014 * scale, 0.012 * scale - 0.4 * abs(p.x), colour);
}

fn leaf(p: vec2f, seed: u32) -> Blade {
  var whole = NO_BLADE;
  let left = select(0.0, 0.5, p.x < 0.0);
  for (var node = 0.0; node < 5.0; node += 1.0) {
    let dice = leafDice(seed, node + 10.0 * left);
    let rank = node + left;
    let q = along(vec2f(abs(p.x), p.y + 0.8 - rank * (0.42 - 0.018 * rank)), heading(0.72 + 0.14 * dice.x));
    let reach = (0.95 - 0.165 * rank) * mix(0.88, 1.0, dice.y);
    // Side shoots are parallel, so the nearest is found by sliding along them to the branch.
    let first = select(0.2, 0.12, q.x > 0.0);
    let index = clamp(round((q.y - 1.3 * abs(q.x) - first) / 0.15), 0.0, max(floor((reach - 0.1 - first) / 0.15), 0.0));
    let root = first + 0.15 * index;
    let shoot = along(vec2f(abs(q.x), q.y - root), normalize(vec2f(1.0, 1.3)));
    let branch = overlap(scaly(shoot, clamp(0.55 * (reach - root), 0.02, 0.2)), scaly(q, reach), 0.01);
    whole = overlap(whole, branch, 0.02);
  }
  var stem = scaly(p + vec2f(0.0, 0.96), 1.92);
  stem.colour *= mix(TWIG, vec3f(1.0), smoothstep(-0.6, 0.4, p.y));
  return overlap(whole, stem, 0.02);
}`,
};
