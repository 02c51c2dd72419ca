import { courseFrame } from "./courses.ts";
import type { PatternDefinition, PatternSwatch } from "../definition.ts";

const leading = /* wgsl */ `
const LEAD_HALF_WIDTH = 0.0038;

// One point of a leaded window.
struct Pane {
  // Metres to the middle of the nearest lead.
  lead: f32,
  tint: vec3f,
  // How the glass bows, from about -1 to 1.
  bow: f32,
}

// A window's smoothed normal leans towards its surround, so it is snapped more firmly than a roof's.
fn glassFrame(at: PatternPoint, panesPerMetre: f32) -> CourseFrame {
  let size = abs(at.normal);
  let snapped = sign(at.normal) * step(vec3f(0.75 * max(size.x, max(size.y, size.z))), size);
  return courseFrame(PatternPoint(at.position, at.footprint, normalize(snapped)), panesPerMetre);
}

// The faint green, straw or blue of plain old glass.
fn glassPlain(random: vec4f) -> vec3f {
  return 1.0 + 0.16 * (random.x - 0.5) + (random.y - 0.5) * vec3f(0.2, 0.02, -0.3);
}

// Ruby, cobalt, amber, emerald, sky or violet, which average one.
fn glassJewel(pick: f32) -> vec3f {
  var tint = select(vec3f(2.0, 0.12, 0.14), vec3f(0.14, 0.4, 2.0), pick > 0.2);
  tint = select(tint, vec3f(2.0, 1.6, 0.16), pick > 0.4);
  tint = select(tint, vec3f(0.16, 1.75, 0.4), pick > 0.6);
  tint = select(tint, vec3f(0.6, 1.8, 2.0), pick > 0.76);
  return select(tint, vec3f(1.1, 0.3, 1.7), pick > 0.9);
}

// Sets a pane in its lead, which covers a share of the whole window.
fn glassLeaded(at: PatternPoint, pane: Pane, leadShare: f32) -> PatternSample {
  let blur = max(at.footprint, 1e-4);
  let overlap = min(pane.lead + 0.5 * blur, LEAD_HALF_WIDTH) - max(pane.lead - 0.5 * blur, -LEAD_HALF_WIDTH);
  let lead = mix(leadShare, saturate(overlap / blur), noiseFade(at.footprint, 2.0 * COURSES));
  let clear = noiseFade(at.footprint, COURSES);
  let near = noiseFade(at.footprint, 0.25 / LEAD_HALF_WIDTH);
  let came = saturate(1.0 - pane.lead * pane.lead / (LEAD_HALF_WIDTH * LEAD_HALF_WIDTH));
  let height = 0.5 + 0.1 * pane.bow * clear + 0.25 * came * near;
  return PatternSample(mix(vec3f(1.0), pane.tint, clear), height, 1.0 + 6.0 * lead, 1.0 - lead);
}
`;

const helpers = [courseFrame, leading];

function glazing(description: string, albedo: PatternSwatch["albedo"]): PatternSwatch {
  return { description, albedo, roughness: 0.08, amplitude: 32, viewMetres: 0.6 };
}

/** Diamond panes. */
export const glass_quarries: PatternDefinition = {
  helpers,
  swatch: glazing("Diamond panes in a lattice of lead, each with its own cast and tilt", [0.72, 0.82, 0.76]),
  wgsl: /* wgsl */ `
fn pattern_glass_quarries(at: PatternPoint) -> PatternSample {
  const PANES = 12.0;
  let frame = glassFrame(at, PANES);
  let lattice = vec2f(frame.at.x + frame.at.y, frame.at.y - frame.at.x);
  let cell = round(lattice);
  let within = lattice - cell;
  let random = noiseRandom(courseKey(frame, 0.5 * vec2f(cell.x - cell.y, cell.x + cell.y)));
  let lead = (0.5 - max(abs(within.x), abs(within.y))) / length(vec2f(PANES, COURSES));
  return glassLeaded(at, Pane(lead, glassPlain(random), 3.0 * dot(within, random.zw - 0.5)), 0.207);
}`,
};

/** Octagons and coloured squares. */
export const glass_leadwork: PatternDefinition = {
  helpers,
  swatch: glazing("Clear octagons, with a small ruby or cobalt square where four meet", [0.72, 0.72, 0.74]),
  wgsl: /* wgsl */ `
fn pattern_glass_leadwork(at: PatternPoint) -> PatternSample {
  let frame = glassFrame(at, COURSES);
  let corner = round(frame.at);
  let fromCorner = abs(frame.at - corner);
  let beyondSquare = (fromCorner.x + fromCorner.y - 0.27) * sqrt(0.5);
  let random = noiseRandom(courseKey(frame, floor(frame.at)));
  let jewel = glassJewel(0.6 * fract(0.5 * (corner.x + corner.y)));
  let inSquare = beyondSquare < 0.0;
  let lead = select(min(beyondSquare, min(fromCorner.x, fromCorner.y)), -beyondSquare, inSquare) / COURSES;
  let tint = select(vec3f(1.04, 1.11, 1.04) * glassPlain(random), 0.7 * jewel, inSquare);
  let bow = select(3.0 * dot(fract(frame.at) - 0.5, random.zw - 0.5), 0.0, inSquare);
  return glassLeaded(at, Pane(lead, tint, bow), 0.139);
}`,
};

/** Spun discs. */
export const glass_roundels: PatternDefinition = {
  helpers,
  swatch: glazing("Spun discs in staggered rows, rippled in rings round a bull's eye", [0.62, 0.76, 0.58]),
  wgsl: /* wgsl */ `
fn pattern_glass_roundels(at: PatternPoint) -> PatternSample {
  // Discs that touch lie further apart along a row than the rows do.
  const DISCS = COURSES * sqrt(0.75);
  const RADIUS = 0.5 / DISCS;
  let frame = glassFrame(at, DISCS);
  let metres = 1.0 / vec2f(DISCS, COURSES);
  let even = round(frame.at * vec2f(1.0, 0.5)) * vec2f(1.0, 2.0);
  let odd = floor(frame.at * vec2f(1.0, 0.5)) * vec2f(1.0, 2.0) + vec2f(0.5, 1.0);
  let centre = select(odd, even, length((frame.at - even) * metres) < length((frame.at - odd) * metres));
  let random = noiseRandom(courseKey(frame, centre));
  let offset = (frame.at - centre) * metres / RADIUS;
  let r = length(offset);
  // The iron never held a disc quite at its centre.
  let spun = length(offset - 0.16 * (random.zw - 0.5) * (1.0 - r));
  let rings = sin(spun * (22.0 + 10.0 * random.z) + 2.0 * sin(9.0 * spun)) * noiseFade(at.footprint, 70.0);
  let eye = 1.0 - smoothstep(0.08, 0.26, spun);
  let disc = glassPlain(random) * (1.02 + 0.1 * rings - eye * vec3f(0.55, 0.35, 0.6));
  let tint = select(disc, vec3f(1.3, 0.85, 0.35), r > 1.0);
  return glassLeaded(at, Pane(abs(r - 1.0) * RADIUS, tint, 0.12 * rings + 2.0 * eye), 0.145);
}`,
};

/** Stained glass. */
export const glass_mosaic: PatternDefinition = {
  helpers,
  swatch: glazing("Irregular shards of streaky stained glass in six jewel colours", [0.45, 0.45, 0.45]),
  wgsl: /* wgsl */ `
fn pattern_glass_mosaic(at: PatternPoint) -> PatternSample {
  let frame = glassFrame(at, COURSES);
  let home = floor(frame.at);
  // The lead lies halfway between the nearest seed and one of the next two.
  var first = vec3f(9.0);
  var second = vec3f(9.0);
  var third = vec3f(9.0);
  var random: vec4f;
  for (var i = 0; i < 9; i++) {
    let cell = home + vec2f(f32(i % 3), f32(i / 3)) - 1.0;
    let dice = noiseRandom(courseKey(frame, cell));
    let offset = cell + 0.1 + 0.8 * dice.xy - frame.at;
    let seed = vec3f(offset, dot(offset, offset));
    third = select(select(third, seed, seed.z < third.z), second, seed.z < second.z);
    second = select(select(second, seed, seed.z < second.z), first, seed.z < first.z);
    random = select(random, dice, seed.z < first.z);
    first = select(first, seed, seed.z < first.z);
  }
  let toSecond = (second.z - first.z) / distance(second.xy, first.xy);
  let toThird = (third.z - first.z) / distance(third.xy, first.xy);
  let grain = dot(first.xy, random.xy - 0.5) * 30.0;
  let streak = sin(grain + 1.5 * sin(0.43 * grain + 6.0 * first.x)) * noiseFade(at.footprint, 30.0);
  let tint = glassJewel(random.z) * (0.85 + 0.3 * random.w + 0.12 * streak);
  return glassLeaded(at, Pane(0.5 * min(toSecond, toThird) / COURSES, tint, 0.15 * streak), 0.117);
}`,
};
