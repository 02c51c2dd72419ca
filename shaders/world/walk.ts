import type { ShaderModule } from "../link.ts";
import { voxelLookup } from "./volumes.ts";

/**
 * A ray's way through one volume's hierarchy, a box of like cells at a time. It is most of a frame's time.
 *
 * Each axis along which the ray goes forwards is mirrored (`cell ^ flip`), so that it always leaves a box by the low
 * sides, and the loop needs no choice by direction.
 */
export const walk: ShaderModule = {
  uses: [voxelLookup],
  code: /* wgsl */ `
struct Walk {
  flip: vec3i,
  // The bits of an empty entry's box that belong to the mirrored axes.
  flipBox: u32,
  // Mirrored: after t metres the ray is "origin + direction * t" cells from the centre of the cell "base".
  base: vec3i,
  origin: vec3f,
  direction: vec3f,
  inverse: vec3f,
  cell: vec3i,

  t: f32,
  end: f32,
  // The axis along which the cell was entered.
  axis: u32,
  // The bits of the cell's coordinates that the last step changed. The highest says which levels it left.
  changed: u32,
  chunk: u32,
  block: u32,
  // Where in a brick the mask lies that the walk goes by: 0, or SOLID_MASK to take leaves for air until it is left.
  mask: u32,
}

// The box from "corner" up to the walk's cell, which is all alike.
struct Span {
  // The brick's entry, or 0 for air.
  brick: u32,
  corner: vec3i,
}

// When the ray passes the low sides of a mirrored cell.
fn crossings(walk: ptr<function, Walk>, cell: vec3i) -> vec3f {
  return (vec3f(cell - (*walk).base) - (*walk).origin - 0.5) * (*walk).inverse;
}

// A mirrored vector, back in the volume's axes.
fn unmirrored(walk: ptr<function, Walk>, v: vec3f) -> vec3f {
  return bitcast<vec3f>(bitcast<vec3u>(v) ^ (bitcast<vec3u>((*walk).flip) & vec3u(0x80000000u)));
}

// The face through which the walk's cell was entered.
fn enteredFace(walk: ptr<function, Walk>) -> u32 {
  return (*walk).axis * 2u + (((*walk).flipBox >> ((*walk).axis * 4u)) & 1u);
}

// A walk whose t is not below its end misses the volume.
fn startWalk(volume: u32, origin: vec3f, direction: vec3f, far: f32) -> Walk {
  let start = toCells(volume, origin);
  let first = volumes[volume].cameraCell + vec3i(floor(start));
  let within = start - floor(start) - 0.5;
  let heading = volumes[volume].toLocal * direction * volumes[volume].cellsPerMetre;
  // A zero of either sign counts as a tiny step forwards, which no plane is ever reached by.
  let forward = heading > vec3f(-1e-20);
  var walk: Walk;
  walk.flip = -vec3i(forward);
  walk.flipBox = dot(vec3u(forward), vec3u(0x00fu, 0x0f0u, 0xf00u));
  walk.base = first ^ walk.flip;
  walk.origin = select(within, -within, forward);
  walk.direction = -max(abs(heading), vec3f(1e-20));
  walk.inverse = 1.0 / walk.direction;

  let low = select(volumes[volume].low, ~volumes[volume].high, forward);
  let high = select(volumes[volume].high, ~volumes[volume].low, forward);
  var entries = crossings(&walk, high + 1);
  walk.end = min(min3(crossings(&walk, low)), far);
  // A ring is hollow round the camera, and a ray that starts there goes straight to the wall.
  let hole = volumes[volume].hole;
  if (all(first.xz >= hole.xy) && all(first.xz < hole.zw)) {
    let walls = crossings(&walk, select(hole.xxy, -hole.zzw, forward));
    entries = max(entries, select(vec3f(0.0, 0.0, walls.z), vec3f(walls.x, 0.0, 0.0), walls.x < walls.z));
  }
  let entry = max3(entries);
  walk.t = max(entry, 0.0);
  walk.axis = select(select(2u, 1u, entries.y == entry), 0u, entries.x == entry);
  walk.cell = clamp(walk.base + vec3i(round(walk.origin + walk.direction * walk.t)), low, high);
  walk.changed = 0xffffffffu;
  return walk;
}

// Steps out of a span. Clamping the other two axes keeps rounding from ever moving the ray backwards, or sideways past
// a cell, which is what makes the surface watertight.
fn leaveSpan(walk: ptr<function, Walk>, corner: vec3i) {
  let exits = crossings(walk, corner);
  let t = min3(exits);
  let along = nearestWhole(max((*walk).origin + (*walk).direction * t, vec3f(corner - (*walk).base)));
  let x = exits.x == t;
  let y = exits.y == t && !x;
  let cell = select(min((*walk).base + along, (*walk).cell), corner - 1, vec3(x, y, !(x || y)));
  let changes = vec3u(cell ^ (*walk).cell);
  (*walk).changed = changes.x | changes.y | changes.z;
  (*walk).axis = select(select(2u, 1u, y), 0u, x);
  (*walk).cell = cell;
  (*walk).t = max(t, (*walk).t);
  (*walk).mask = select(0u, (*walk).mask, (*walk).changed < (1u << BRICK_SHIFT));
}

// The low corner of the widest box round a cell in which no bit of its group's mask is set; else the cell itself.
fn clearCorner(mask: vec2u, cell: vec3i, mirrored: vec3i) -> vec3i {
  const CUBE_OF_TWO = 0x00330033u;
  const LAYER = 0x000f000fu;
  const TWO_LAYERS = 0x00ff00ffu;
  // Each test shifts the mask down by those bits of the index that say which cube or layer the cell is in.
  let bit = tableIndex(cell, 0u, 2u);
  let both = mask.x | mask.y;
  var rounding = vec3i(select(-1, -2, ((select(mask.x, mask.y, bit >= 32u) >> (bit & 10u)) & CUBE_OF_TWO) == 0u));
  // Rays skim the ground for a long way, so level layers are the spans most worth finding.
  if (((both >> (bit & 12u)) & LAYER) == 0u) {
    rounding = vec3i(-4, select(select(-1, -2, ((both >> (bit & 8u)) & TWO_LAYERS) == 0u), -4, both == 0u), -4);
  }
  return mirrored & rounding;
}

// The widest span that ends at the walk's cell. Only the levels that the last step left are read again.
fn spanAt(walk: ptr<function, Walk>, volume: u32) -> Span {
  let mirrored = (*walk).cell;
  let cell = mirrored ^ (*walk).flip;
  if ((*walk).changed >= (1u << BLOCK_SHIFT)) {
    if ((*walk).changed >= (1u << CHUNK_SHIFT)) { (*walk).chunk = chunkAt(volume, cell); }
    // An entry of 0 is an empty box as large as its table.
    (*walk).block = 0u;
    if (isDetail((*walk).chunk)) { (*walk).block = blockEntry((*walk).chunk, cell); }
  }

  var entry = (*walk).block;
  var shift = BLOCK_SHIFT;
  var inTable = (1 << CHUNK_SHIFT) - 1;
  if (isDetail(entry)) {
    entry = brickEntry(entry, cell);
    shift = BRICK_SHIFT;
    inTable = (1 << BLOCK_SHIFT) - 1;
  }

  // Even a uniform block is crossed a brick at a time, as leaves lie on each brick boundary.
  var span = Span(entry, mirrored & vec3i(-1 << BRICK_SHIFT));
  if (isEmpty(entry)) {
    let sides = (entry & ~(*walk).flipBox) | ((entry >> 12u) & (*walk).flipBox);
    let gaps = vec3i((vec3u(sides) >> vec3u(0u, 4u, 8u)) << vec3u(shift));
    span = Span(0u, (mirrored & vec3i(~inTable)) | (gaps & vec3i(inTable)));
  } else if (isDetail(entry)) {
    let mask = maskAround(addressOf(entry) + (*walk).mask, cell);
    span = Span(select(0u, entry, maskHas(mask, cell)), clearCorner(mask, cell, mirrored));
  }
  return span;
}
`,
};
