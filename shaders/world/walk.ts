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
  // Mirrored: the ray is at "base + origin + direction * t" cells after t metres.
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
  // Leaves count as air until the ray leaves this brick.
  pastLeaves: bool,
}

// The box from "corner" up to the walk's cell, which is all alike.
struct Span {
  // The brick's entry, or 0 for air.
  brick: u32,
  solid: bool,
  corner: vec3i,
}

fn nearestAxis(t: vec3f, nearest: f32) -> u32 { return select(select(2u, 1u, t.y == nearest), 0u, t.x == nearest); }

fn crossings(walk: ptr<function, Walk>, planes: vec3i) -> vec3f {
  return (vec3f(planes - (*walk).base) - (*walk).origin) * (*walk).inverse;
}

// A walk whose t is not below its end misses the volume.
fn startWalk(volume: u32, origin: vec3f, direction: vec3f, far: f32) -> Walk {
  let base = volumes[volume].cameraCell;
  let start = toCells(volume, origin);
  let heading = volumes[volume].toLocal * direction * volumes[volume].cellsPerMetre;
  // A zero of either sign counts as a tiny step forwards, which no plane is ever reached by.
  let forward = heading > vec3f(-1e-20);
  var walk: Walk;
  walk.flip = -vec3i(forward);
  walk.flipBox = dot(vec3u(forward), vec3u(0x00fu, 0x0f0u, 0xf00u));
  walk.base = select(base, -base, forward);
  walk.origin = select(start, -start, forward);
  walk.direction = -max(abs(heading), vec3f(1e-20));
  walk.inverse = 1.0 / walk.direction;

  let low = volumes[volume].low;
  let high = volumes[volume].high;
  var entries = crossings(&walk, select(high + 1, -low, forward));
  walk.end = min(min3(crossings(&walk, select(low, ~high, forward))), far);
  // A ring is hollow round the camera, and a ray that starts there goes straight to the wall.
  let hole = volumes[volume].hole;
  let first = base + vec3i(floor(start));
  if (all(first.xz >= hole.xy) && all(first.xz < hole.zw)) {
    let walls = crossings(&walk, select(hole.xxy, -hole.zzw, forward));
    entries = max(entries, select(vec3f(0.0, 0.0, walls.z), vec3f(walls.x, 0.0, 0.0), walls.x < walls.z));
  }
  walk.t = max(max3(entries), 0.0);
  walk.axis = nearestAxis(entries, max3(entries));
  walk.cell = clamp(base + vec3i(floor(start + heading * walk.t)), low, high) ^ walk.flip;
  walk.changed = 0xffffffffu;
  return walk;
}

// Steps out of a span, given its crossings. Clamping the other two axes keeps rounding from ever moving the
// ray backwards, or sideways past a cell, which is what makes the surface watertight.
fn leaveSpan(walk: ptr<function, Walk>, corner: vec3i, exits: vec3f) {
  let t = min3(exits);
  let along = (*walk).base + vec3i(floor((*walk).origin + (*walk).direction * t));
  let x = exits.x == t;
  let y = exits.y == t && !x;
  let cell = select(clamp(along, corner, (*walk).cell), corner - 1, vec3(x, y, !(x || y)));
  let changes = vec3u(cell ^ (*walk).cell);
  (*walk).changed = changes.x | changes.y | changes.z;
  (*walk).axis = select(select(2u, 1u, y), 0u, x);
  (*walk).cell = cell;
  (*walk).t = max(t, (*walk).t);
  (*walk).pastLeaves = (*walk).pastLeaves && (*walk).changed < (1u << BRICK_SHIFT);
}

fn spanInBrick(brick: u32, cell: vec3i, mirrored: vec3i, pastLeaves: bool) -> Span {
  let solid = maskAround(addressOf(brick), cell);
  var filled = solid;
  if (isMixed(brick) && !pastLeaves) { filled |= maskAround(addressOf(brick) + MASK_WORDS, cell); }
  let bit = tableIndex(cell, 0u, 2u);
  let word = select(filled.x, filled.y, bit >= 32u);
  // Each test shifts a mask down by those bits of the index that say which cube or layer the cell is in.
  const CUBE_OF_TWO = 0x00330033u;
  const LAYER = 0x000f000fu;
  const TWO_LAYERS = 0x00ff00ffu;
  let both = filled.x | filled.y;
  var size = vec3i(select(1, 2, ((word >> (bit & 10u)) & CUBE_OF_TWO) == 0u));
  // Rays skim the ground for a long way, so level layers are the spans most worth finding.
  if (((both >> (bit & 12u)) & LAYER) == 0u) {
    size = vec3i(4, select(select(1, 2, ((both >> (bit & 8u)) & TWO_LAYERS) == 0u), 4, both == 0u), 4);
  }
  let own = 1u << (bit & 31u);
  let isSolid = (select(solid.x, solid.y, bit >= 32u) & own) != 0u;
  return Span(select(0u, brick, (word & own) != 0u), isSolid, mirrored & -size);
}

// The widest span that ends at the walk's cell. Only the levels that the last step left are read again.
fn spanAt(walk: ptr<function, Walk>, volume: u32) -> Span {
  let mirrored = (*walk).cell;
  let cell = mirrored ^ (*walk).flip;
  if ((*walk).changed >= (1u << BLOCK_SHIFT)) {
    if ((*walk).changed >= (1u << CHUNK_SHIFT)) {
      // Rounding can leave a ray one step outside the grid. An entry of 0 is an empty box as large as its table.
      (*walk).chunk = 0u;
      let inGrid = all((vec3u(cell) >> vec3u(CHUNK_SHIFT)) < vec3u(volumes[volume].gridSize));
      if (inGrid) { (*walk).chunk = chunkEntry(volume, cell); }
    }
    (*walk).block = 0u;
    if (isDetail((*walk).chunk)) { (*walk).block = blockEntry((*walk).chunk, cell); }
  }

  var entry = (*walk).block;
  var shift = BLOCK_SHIFT;
  var tableCells = 1 << CHUNK_SHIFT;
  if (isDetail(entry)) {
    entry = brickEntry(entry, cell);
    shift = BRICK_SHIFT;
    tableCells = 1 << BLOCK_SHIFT;
  }

  // Even a uniform block is crossed a brick at a time, as leaves lie on each brick boundary.
  var span = Span(entry, !isMixed(entry), mirrored & vec3i(-1 << BRICK_SHIFT));
  if (isEmpty(entry)) {
    let sides = ((entry & ~(*walk).flipBox) | ((entry >> 12u) & (*walk).flipBox)) << shift;
    let within = vec3i(vec3u(sides) >> vec3u(0u, 4u, 8u)) & vec3i(tableCells - (1 << shift));
    span = Span(0u, false, (mirrored & vec3i(-tableCells)) | within);
  } else if (isDetail(entry)) {
    span = spanInBrick(entry, cell, mirrored, (*walk).pastLeaves);
  }
  return span;
}
`,
};
