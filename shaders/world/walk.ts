import type { ShaderModule } from "../link.ts";
import { voxelLookup } from "./volumes.ts";

/**
 * A ray's way through one volume's hierarchy, a box of like cells at a time. It is most of a frame's time.
 *
 * Each axis along which the ray goes forwards is mirrored (`place ^ flip`), so that it always leaves a box by the low
 * sides, and the loop needs no choice by direction.
 */
export const walk: ShaderModule = {
  uses: [voxelLookup],
  code: /* wgsl */ `
// Cells are read from a point a hair further along each axis than the ray is, by this share of the way and by that many
// cells. So rounding never moves the ray back over a plane that it has passed.
const HASTE = 1e-6;
const HAIR = 1.0 / 2048.0;

struct Walk {
  // The bits of a place that belong to the mirrored axes.
  flip: u32,
  // The cell that the ray is in. It and the next four are mirrored, and measured from the chunk.
  place: u32,
  // After t metres, the cell to read is the nearest to "origin + direction * t".
  origin: vec3f,
  direction: vec3f,
  // The ray passes the low sides of a cell after "lowest + pace * cell" metres.
  lowest: vec3f,
  pace: vec3f,

  t: f32,
  end: f32,
  // One cell, as a place, along the axis by which the cell was entered.
  step: u32,
  // The bits in which the place differs from the last span's corner. They say which levels the step left.
  changed: u32,
  // The chunk's lowest cell in the volume, its entry, and that of the block.
  chunkCell: vec3i,
  chunk: u32,
  block: u32,
  // The entry of a brick whose soft voxels have been dealt with, and now count as air.
  passedBrick: u32,
}

// The box from "corner" up to the walk's place, which is all alike.
struct Span {
  // The brick's entry, or 0 for air.
  brick: u32,
  corner: u32,
}

// When the ray passes the low sides of a place.
fn crossings(walk: ptr<function, Walk>, place: u32) -> vec3f {
  return (*walk).lowest + (*walk).pace * vec3f(splitAxes(place));
}

// Puts the start of the ray so many cells from the chunk's corner.
fn measureFrom(walk: ptr<function, Walk>, start: vec3f) {
  (*walk).origin = start - (0.5 + HAIR);
  (*walk).lowest = -start * (*walk).pace;
}

// One cell along the first axis on which these times have that one.
fn stepAt(times: vec3f, t: f32) -> u32 {
  return select(select(STEPS.z, STEPS.y, times.y == t), STEPS.x, times.x == t);
}

// A vector, the walk's place and its cell, back in the volume's own axes.
fn unmirrored(walk: ptr<function, Walk>, v: vec3f) -> vec3f {
  return select(v, -v, splitAxes((*walk).flip) != vec3u(0u));
}

fn ownPlace(walk: ptr<function, Walk>) -> u32 { return (*walk).place ^ (*walk).flip; }
fn walkCell(walk: ptr<function, Walk>) -> vec3i { return (*walk).chunkCell + vec3i(splitAxes(ownPlace(walk))); }

fn enteredAxis(walk: ptr<function, Walk>) -> u32 {
  return select(select(2u, 1u, (*walk).step == STEPS.y), 0u, (*walk).step == STEPS.x);
}

fn enteredFace(walk: ptr<function, Walk>) -> u32 {
  return enteredAxis(walk) * 2u + u32(((*walk).flip & (*walk).step) != 0u);
}

// A walk whose t is not below its end misses the volume.
fn startWalk(volume: u32, origin: vec3f, direction: vec3f, far: f32) -> Walk {
  let base = volumes[volume].cameraCell;
  let start = toCells(volume, origin);
  let heading = volumes[volume].toLocal * direction * volumes[volume].cellsPerMetre;
  // A zero of either sign counts as a tiny step forwards, which no plane is ever reached by.
  let forward = heading > vec3f(-1e-20);
  var walk: Walk;
  walk.flip = joinAxes(select(vec3u(0u), vec3u(CHUNK_CELLS - 1u), forward));
  walk.pace = -1.0 / max(abs(heading), vec3f(1e-20));
  walk.direction = -abs(heading) * (1.0 + HASTE);

  let pace = select(walk.pace, -walk.pace, forward);
  let low = volumes[volume].low;
  let high = volumes[volume].high;
  let lows = (vec3f(low - base) - start) * pace;
  let highs = (vec3f(high + 1 - base) - start) * pace;
  var entries = min(lows, highs);
  walk.end = min(min3(max(lows, highs)), far);
  // A ring is hollow round the camera, and a ray that starts there goes straight to the wall.
  let hole = (vec4f(volumes[volume].hole - base.xzxz) - start.xzxz) * pace.xzxz;
  let walls = max(hole.xy, hole.zw);
  if (all(min(hole.xy, hole.zw) < vec2f(0.0))) {
    entries = max(entries, select(vec3f(0.0, 0.0, walls.y), vec3f(walls.x, 0.0, 0.0), walls.x < walls.y));
  }
  let entry = max3(entries);
  walk.t = max(entry, 0.0);
  walk.step = stepAt(entries, entry);

  let cell = clamp(base + vec3i(floor(start + heading * walk.t)), low, high);
  walk.chunkCell = cell & vec3i(-i32(CHUNK_CELLS));
  walk.chunk = chunkAt(volume, cell);
  walk.place = placeOf(cell) ^ walk.flip;
  walk.changed = BLOCK_BITS;
  let inChunk = vec3f(base - walk.chunkCell) + start;
  measureFrom(&walk, select(inChunk, f32(CHUNK_CELLS) - inChunk, forward));
  return walk;
}

// Steps out of a span. Only one axis may leave it, which is what makes the surface watertight.
fn leaveSpan(walk: ptr<function, Walk>, corner: u32) {
  let exits = crossings(walk, corner);
  (*walk).step = stepAt(exits, min3(exits));
  (*walk).t = max(min3(exits), (*walk).t);
  let along = (*walk).origin + (*walk).direction * (*walk).t;
  // A step out of the chunk borrows from the next axis, which nextChunk pays back.
  (*walk).place = joinAxes(vec3u(nearestWhole(max(along, vec3f(splitAxes(corner)))))) - (*walk).step;
  (*walk).changed = (*walk).place ^ corner;
}

// If the last step left the chunk, measures the walk from the one that it has entered.
fn nextChunk(walk: ptr<function, Walk>, volume: u32) {
  let step = (*walk).step;
  if ((~((*walk).place & (*walk).changed) & (step * (CHUNK_CELLS - 1u))) != 0u) { return; }
  let along = vec3u(step) == STEPS;
  let cells = select(i32(CHUNK_CELLS), -i32(CHUNK_CELLS), ((*walk).flip & step) == 0u);
  (*walk).place += step * CHUNK_CELLS;
  measureFrom(walk, (*walk).origin + (0.5 + HAIR) + select(vec3f(0.0), vec3f(f32(CHUNK_CELLS)), along));
  (*walk).chunkCell = select((*walk).chunkCell, (*walk).chunkCell + cells, along);
  (*walk).chunk = chunkAt(volume, (*walk).chunkCell);
}

// The bits of a place that lead to the corner of the widest box round it in which no bit of its group's mask is set.
fn clearBox(mask: vec2u, place: u32) -> u32 {
  const CUBE_OF_TWO = 0x00330033u;
  const LAYER = 0x000f000fu;
  const TWO_LAYERS = 0x00ff00ffu;
  const LEVEL = 3u * (STEPS.x + STEPS.z);
  // Each test shifts the mask down by those bits of the index that say which cube or layer the place is in.
  let bit = tableIndex(place, 0u, 2u);
  let both = mask.x | mask.y;
  var within = select(0u, EACH_AXIS, ((select(mask.x, mask.y, bit >= 32u) >> (bit & 10u)) & CUBE_OF_TWO) == 0u);
  // Rays skim the ground for a long way, so level layers are the spans most worth finding.
  if (((both >> (bit & 12u)) & LAYER) == 0u) {
    within = select(LEVEL, LEVEL | STEPS.y, ((both >> (bit & 8u)) & TWO_LAYERS) == 0u);
    within = select(within, 3u * EACH_AXIS, both == 0u);
  }
  return ~within;
}

// The widest span that ends at the walk's place. Only the levels that the last step left are read again.
fn spanAt(walk: ptr<function, Walk>, volume: u32) -> Span {
  if (((*walk).changed & BLOCK_BITS) != 0u) {
    nextChunk(walk, volume);
    // An entry of 0 is an empty box as large as its table.
    (*walk).block = 0u;
    if (isDetail((*walk).chunk)) { (*walk).block = blockEntry((*walk).chunk, ownPlace(walk)); }
  }
  let place = ownPlace(walk);
  var entry = (*walk).block;
  if (isDetail(entry)) { entry = brickEntry(entry, place); }

  // Even a uniform block is crossed a brick at a time, as leaves lie on each brick boundary.
  var span = Span(entry, (*walk).place & (BLOCK_BITS | BRICK_BITS));
  if (isEmpty(entry)) {
    let gaps = (entry & ~(*walk).flip) | ((entry >> GAP_BITS) & (*walk).flip);
    let inBlock = ((*walk).place & BLOCK_BITS) | ((gaps << BRICK_SHIFT) & BRICK_BITS);
    span = Span(0u, select((gaps << BLOCK_SHIFT) & BLOCK_BITS, inBlock, isDetail((*walk).block)));
  } else if (isDetail(entry)) {
    let mask = maskAround(addressOf(entry) + select(0u, SOLID_MASK, entry == (*walk).passedBrick), place);
    span = Span(select(0u, entry, maskHas(mask, place)), (*walk).place & clearBox(mask, place));
  }
  return span;
}
`,
};
