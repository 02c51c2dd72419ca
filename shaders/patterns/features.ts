/**
 * Structures that several patterns share: grains, scattered spots, heaps and beds. All are solid, and repeat on
 * `PATTERN_PERIOD` as the noise does.
 *
 * @module
 */

const grains = /* wgsl */ `
// Turns space about the vertical, and scales x and z by the root of 5.
fn patternTurnUpright(position: vec3f) -> vec3f {
  return vec3f(2.0 * position.x + position.z, position.y, 2.0 * position.z - position.x);
}

// Cells with no grain in any direction. The search is skipped where noiseFade of the same frequency is 0.
fn cellGrains(at: PatternPoint, frequency: f32) -> CellSample {
  let rows = select(0, 9, noiseFade(at.footprint, frequency) > 0.0);
  return cellSearch(noiseTurn(at.position), vec3f(frequency / 3.0), vec3f(1.0), rows);
}

// Cells that are drawn out or flattened along the vertical, skipped in the same way.
fn cellUpright(at: PatternPoint, across: f32, upright: f32) -> CellSample {
  let rows = select(0, 9, noiseFade(at.footprint, min(across, upright)) > 0.0);
  let level = across / sqrt(5.0);
  return cellSearch(patternTurnUpright(at.position), vec3f(level, upright, level), vec3f(1.0), rows);
}

// One seed a cell, with no search: whatever is drawn round it must stay within radius, which is at most half a cell.
fn cellSpot(position: vec3f, frequency: f32, radius: f32) -> CellSample {
  let point = noiseLattice(noiseTurn(position), noiseCount(vec3f(frequency / 3.0)));
  let cell = floor(point);
  let key = noiseKey(cell, vec3f(frequency / 3.0));
  let offset = point - cell - 0.5 - (1.0 - 2.0 * radius) * (noiseRandom(key).xyz - 0.5);
  return CellSample(offset, radius - length(offset), noiseRandom(key + 1u), key);
}

// Round spots of mixed sizes in this share of cells: 1 at a spot's heart, and 0 from its rim outward.
fn patternSpots(at: PatternPoint, frequency: f32, share: f32) -> f32 {
  let spot = cellSpot(at.position, frequency, 0.35);
  let radius = mix(0.14, 0.35, spot.random.x);
  let inside = saturate(1.0 - dot(spot.offset, spot.offset) / (radius * radius));
  return inside * step(spot.random.y, share) * noiseFade(at.footprint, 1.5 * frequency);
}
`;

const heaps = /* wgsl */ `
// The uppermost piece of a heap.
struct PatternPiece {
  // 0 on the ground between pieces, up to 1 on the highest.
  height: f32,
  // 1 on a piece and 0 between them.
  mask: f32,
  // How much light reaches it past the pieces above, from 0 to about 1.
  light: f32,
  // From -1 to 1 over the piece's length and width.
  along: f32,
  across: f32,
  // Four numbers from 0 to 1 that belong to the piece.
  random: vec4f,
}

struct PatternHeap {
  // Pieces are up to 1 / frequency long.
  frequency: f32,
  // A layer covers about half its pieces' width in surface.
  layers: u32,
  // A piece's width as a share of its length.
  width: f32,
  // How far pieces curve.
  bend: f32,
  // Pieces lie along this direction, more strictly the longer it is.
  comb: vec3f,
}

// Overlapping pebbles, crumbs or blades. Each is a lens on edge, of which any face shows a slice.
fn patternHeap(at: PatternPoint, heap: PatternHeap) -> PatternPiece {
  let layers = select(0u, heap.layers, noiseFade(at.footprint, heap.frequency) > 0.0);
  let normal = noiseTurn(at.normal) / 3.0;
  let comb = noiseTurn(heap.comb) / 3.0;
  var top = PatternPiece();
  top.light = 0.5;
  var key = 0u;
  for (var layer = 0u; layer < layers; layer++) {
    // Pieces shrink towards the top of the heap, which also keeps the layers' lattices out of step.
    let rise = (f32(layer) + 0.5) / f32(heap.layers);
    let shifted = at.position + f32(layer) * vec3f(0.7549, 0.5698, 0.3247);
    let spot = cellSpot(shifted, heap.frequency * (0.8 + 0.45 * rise), 0.46);
    let side = normalize(cross(normal, spot.random.xyz - 0.5 + comb) + 1e-5);
    let offset = spot.offset / 0.46;
    let along = dot(offset, cross(side, normal));
    let across = (dot(offset, side) + heap.bend * (spot.random.w - 0.5) * (along * along - 0.3)) / heap.width;
    let inside = saturate(1.0 - dot(offset, offset) - (1.0 - heap.width * heap.width) * across * across);
    // The outermost ring is not the piece, but its shadow on what lies beneath.
    let cover = saturate((inside - 0.16) / 0.08);
    top.light = mix(top.light * (1.0 - 3.2 * min(inside, 0.2)), 0.5 + 0.55 * rise, cover);
    // A slice near the end of a lens is small, but must still stand above the pieces it lies on.
    let depth = dot(offset, normal);
    let dome = sqrt(saturate(inside / max(1.0 - depth * depth, 0.3)));
    top.height = mix(top.height, 0.4 * rise + 0.55 * dome, cover);
    top.mask = max(top.mask, cover);
    top.along = select(top.along, along, inside > 0.2);
    top.across = select(top.across, across, inside > 0.2);
    key = select(key, spot.key, inside > 0.2);
  }
  top.random = noiseRandom(key + 2u);
  return top;
}
`;

const beds = /* wgsl */ `
// One of a stack of beds of uneven thickness.
struct PatternBed {
  // From 0 at its base to 1 at its top.
  within: f32,
  // Metres to the nearer bedding plane.
  border: f32,
  // Four numbers from 0 to 1 that belong to the bed.
  random: vec4f,
}

fn patternBedRandom(index: f32, frequency: f32) -> vec4f {
  return noiseRandom(noiseKey(vec3f(index, 0.0, 0.0), vec3f(frequency)));
}

fn patternBed(level: f32, frequency: f32) -> PatternBed {
  let point = noiseLattice(vec3f(level), noiseCount(vec3f(frequency))).x;
  let index = floor(point);
  let plane = index + 0.1 + 0.8 * patternBedRandom(index, frequency).w;
  let beyond = index + select(-1.0, 1.0, point >= plane);
  let other = beyond + 0.1 + 0.8 * patternBedRandom(beyond, frequency).w;
  let base = min(plane, other);
  let top = max(plane, other);
  let random = noiseRandom(noiseKey(vec3f(min(index, beyond), 1.0, 0.0), vec3f(frequency)));
  return PatternBed((point - base) / (top - base), min(point - base, top - point) / frequency, random);
}

// Four filtered fields of noise that change with one number alone: laminae, when that number is a level.
fn patternLaminae(level: f32, frequency: f32, footprint: f32) -> vec4f {
  let point = noiseLattice(vec3f(level), noiseCount(vec3f(frequency))).x;
  let index = floor(point);
  let ease = smoothstep(0.15, 0.85, point - index);
  let field = mix(patternBedRandom(index, frequency), patternBedRandom(index + 1.0, frequency), ease);
  return (2.0 * field - 1.0) * noiseFade(footprint, frequency);
}

// 1 on a wall and 0 on a level face, which would be all groove where it lay in a bedding plane.
fn patternSteepness(at: PatternPoint) -> f32 {
  return 1.0 - at.normal.y * at.normal.y;
}

// Cuts a slope into flat steps of one unit, whose risers take this share of each. A share of 1 leaves no steps.
fn patternTerrace(value: f32, riser: f32) -> f32 {
  let share = clamp(riser, 0.01, 1.0);
  return floor(value) + saturate((fract(value) - 0.5) / share + 0.5);
}
`;

/** WGSL for the shared structures. It needs `patternNoise`. */
export const patternFeatures: string = grains + heaps + beds;
