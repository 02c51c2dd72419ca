// _binary_greedy.ts in AssemblyScript, with SIMD and 64-bit rows. That file explains the method, and the two give the
// same quads in the same order. `deno task wasm` compiles this one into _kernel_binary.ts.

const MAX_CELLS = 66 * 66 * 66;
/** Cells are read 64 at a time, and bits 72 at a time. */
const SLACK = 128;
const FACE_SHIFT = 6, ROWS = 64, PLANES = 6 << FACE_SHIFT;
/** A spare row keeps the same row of different planes out of the same set of the cache. */
const PLANE_ROWS = ROWS + 1;
const FIELD_BITS = 6, KEY_SHIFT = 3, DRAWN_SHIFT = 16;
/** After this many ids among 64 cells, the rest are looked up one by one. */
const MOST_COMPARISONS = 6;

// The memory, by byte address. The caller fills the cells and both tables, and reads the quads.
export const MAX_IDS = 16384;
export const CELLS: usize = 1024;
export const TRAITS: usize = CELLS + 2 * MAX_CELLS + SLACK;
export const KEYS: usize = TRAITS + 4 * MAX_IDS;
const OCCLUDING: usize = KEYS + 4 * 6 * MAX_IDS;
const DRAWN: usize = OCCLUDING + 8 * (MAX_CELLS / 64) + SLACK;
const FACES: usize = DRAWN + 8 * (MAX_CELLS / 64) + SLACK;
const USED_ROWS: usize = FACES + 8 * PLANE_ROWS * PLANES;
export const QUADS: usize = USED_ROWS + 8 * PLANES;
/** The quads are those of one face direction. */
const END: usize = QUADS + 8 * 64 * 64 * 64;
memory.grow(i32(END >> 16) + 1);

/** How many ids the tables hold. Higher ones behave as air. */
let ids = 0;
let strideY = 0, strideZ = 0;

@inline function cellAt(at: i32): i32 {
  return load<u16>(at << 1, CELLS);
}

@inline function keyOf(id: i32, face: i32): i32 {
  return load<i32>((id * 6 + face) << 2, KEYS);
}

// Step one: a bit per cell for "occludes" and for "has faces".

/** Which of the 16 cells at this address hold an id. */
@inline function matchSixteen(address: usize, id: v128): u64 {
  const low = i16x8.eq(v128.load(address), id), high = i16x8.eq(v128.load(address, 16), id);
  return u32(i8x16.bitmask(i8x16.narrow_i16x8_s(low, high)));
}

/** Which of the 64 cells from `first` on hold an id. */
@inline function match(first: i32, id: i32): u64 {
  const address = CELLS + (first << 1), each = i16x8.splat(i16(id));
  return matchSixteen(address, each) | matchSixteen(address + 32, each) << 16 |
    matchSixteen(address + 64, each) << 32 | matchSixteen(address + 96, each) << 48;
}

@inline function highestOfFour(address: usize): v128 {
  const low = i16x8.max_u(v128.load(address), v128.load(address, 16));
  return i16x8.max_u(low, i16x8.max_u(v128.load(address, 32), v128.load(address, 48)));
}

/** Whether none of the 64 cells from `first` on has an id above this one. */
@inline function noneAbove(first: i32, id: v128): bool {
  const address = CELLS + (first << 1);
  return !v128.any_true(i16x8.sub_sat_u(i16x8.max_u(highestOfFour(address), highestOfFour(address + 64)), id));
}

function findOccupancy(count: i32): void {
  // Ids from 1 up to this one all occlude and are drawn, so among them only air has to be found.
  let lastSolid = 0;
  while (lastSolid + 1 < ids && load<i32>((lastSolid + 1) << 2, TRAITS) == (1 | 1 << DRAWN_SHIFT)) lastSolid++;
  const solids = i16x8.splat(i16(lastSolid));
  for (let first = 0; first < count; first += 64) {
    const filled = ~match(first, 0);
    let occluding = filled, drawn = filled;
    for (let left: u64 = noneAbove(first, solids) ? 0 : filled, turn = 0; left != 0; turn++) {
      const id = cellAt(first + i32(ctz(left))), traits = id < ids ? load<i32>(id << 2, TRAITS) : 0;
      const like = turn < MOST_COMPARISONS ? match(first, id) : left & (0 - left);
      occluding ^= like * u64(~traits & 1);
      drawn ^= like * u64(~traits >> DRAWN_SHIFT & 1);
      left &= ~like;
    }
    store<u64>(first >> 3, occluding, OCCLUDING);
    store<u64>(first >> 3, drawn, DRAWN);
  }
}

/** The 64 bits that start at bit `at`. */
@inline function bitsAt(bits: usize, at: i32): u64 {
  const address = bits + (at >> 3), shift = u64(at & 7);
  // The second read overlaps the first by all but a byte, and they agree where they overlap.
  return load<u64>(address) >> shift | load<u64>(address, 1) << (8 - shift);
}

// Step two: which faces show, as a 64 x 64 bit image for each face direction and layer.

@inline function rowAddress(plane: i32, v: i32): usize {
  return FACES + ((plane * PLANE_ROWS + v) << 3);
}

@inline function putRow(plane: i32, v: i32, bits: u64): void {
  store<u64>(rowAddress(plane, v), bits);
  store<u64>(plane << 3, load<u64>(plane << 3, USED_ROWS) | u64(bits != 0) << v, USED_ROWS);
}

/** A row runs along x, so its x faces lie in a plane each. */
@inline function addToColumn(face: i32, u: i32, v: i32, bits: u64): void {
  for (; bits != 0; bits &= bits - 1) {
    const plane = face << FACE_SHIFT | i32(ctz(bits));
    putRow(plane, v, load<u64>(rowAddress(plane, v)) | u64(1) << u);
  }
}

/** Finds the faces of the cluster in memory, whose tables hold `idCount` ids. */
export function findFaces(sizeX: i32, sizeY: i32, sizeZ: i32, idCount: i32): void {
  ids = idCount;
  const up = strideY = sizeX + 2, back = strideZ = up * (sizeY + 2), inside = ~u64(0) >> (64 - sizeX);
  findOccupancy(back * (sizeZ + 2));
  for (let z = 0; z < sizeZ; z++) {
    for (let y = 0, at = 1 + up + back * (z + 1); y < sizeY; y++, at += up) {
      const own = bitsAt(DRAWN, at) & inside;
      if (own == 0) continue;
      const px = own & ~bitsAt(OCCLUDING, at + 1), nx = own & ~bitsAt(OCCLUDING, at - 1);
      const py = own & ~bitsAt(OCCLUDING, at + up), ny = own & ~bitsAt(OCCLUDING, at - up);
      const pz = own & ~bitsAt(OCCLUDING, at + back), nz = own & ~bitsAt(OCCLUDING, at - back);
      addToColumn(0, y, z, px);
      addToColumn(1, y, z, nx);
      if ((py | ny | pz | nz) != 0) {
        putRow(2 << FACE_SHIFT | y, z, py);
        putRow(3 << FACE_SHIFT | y, z, ny);
        putRow(4 << FACE_SHIFT | z, y, pz);
        putRow(5 << FACE_SHIFT | z, y, nz);
      }
      const seeThrough = own & ~bitsAt(OCCLUDING, at);
      if (seeThrough != 0) hideInnerFaces(at, y, z, seeThrough);
    }
  }
}

/** Clears the faces that see-through cells of a row share with their like. */
function hideInnerFaces(firstCell: i32, y: i32, z: i32, bits: u64): void {
  for (; bits != 0; bits &= bits - 1) {
    const x = i32(ctz(bits)), at = firstCell + x;
    for (let face = 0; face < 6; face++) {
      const axis = face >> 1, stride = axis == 0 ? 1 : axis == 1 ? strideY : strideZ;
      const neighbour = cellAt(face & 1 ? at - stride : at + stride);
      if (neighbour >= ids || keyOf(neighbour, face) != keyOf(cellAt(at), face)) continue;
      const layer = axis == 0 ? x : axis == 1 ? y : z, u = axis == 0 ? y : x, v = axis == 2 ? y : z;
      const row = rowAddress(face << FACE_SHIFT | layer, v);
      store<u64>(row, load<u64>(row) & ~(u64(1) << u));
    }
  }
}

// Step three: rectangles from the planes.

/** How many bits in a row are set, from bit `u` on. */
@inline function runOfBits(bits: u64, u: i32): i32 {
  return i32(ctz(~(bits >> u)));
}

/** How many cells from `at` on, up to `limit`, have the key. Most are the same id, which saves looking it up. */
@inline function runOfKey(at: i32, stride: i32, limit: i32, id: i32, face: i32): i32 {
  let run = 0;
  if (stride == 1) {
    const each = i16x8.splat(i16(id));
    for (let like = 16; like == 16 && run < limit; run += like) {
      like = i32(ctz(~matchSixteen(CELLS + ((at + run) << 1), each)));
    }
  }
  for (; run < limit; run++) {
    const other = cellAt(at + run * stride);
    if (other != id && keyOf(other, face) != keyOf(id, face)) break;
  }
  return min(run, limit);
}

/** Narrows a run to what the next `minWidth - 1` rows continue. */
function widthOverRows(row: usize, u: i32, at: i32, width: i32, face: i32, minWidth: i32): i32 {
  const strideU = face < 2 ? strideY : 1, strideV = face < 4 ? strideZ : strideY;
  for (let up = 1; up < minWidth && width >= minWidth; up++) {
    const showing = runOfBits(load<u64>(row + (up << 3)), u);
    width = runOfKey(at + up * strideV, strideU, min(width, showing), cellAt(at), face);
  }
  return width;
}

/** Takes the rectangles that start in one row, writes them at `out`, and returns the address after them. */
@inline
function mergeRow(row: usize, v: i32, firstCell: i32, packedRow: i32, face: i32, minWidth: i32, out: usize): usize {
  const strideU = face < 2 ? strideY : 1, strideV = face < 4 ? strideZ : strideY;
  const shiftU = face < 2 ? FIELD_BITS : 0, rowsLeft = ROWS - v;
  let bits = load<u64>(row);
  store<u64>(row, 0);
  // Half a row at a time, lone faces first, because that is the order of the TypeScript.
  while (bits != 0) {
    const half = u32(bits) != 0 ? u64(0xffffffff) : u64(0xffffffff) << 32, lastOfHalf = half & ~(half >> 1);
    let lone = bits & half & ~(bits << 1 | bits >> 1 | lastOfHalf | (rowsLeft > 1 ? load<u64>(row, 8) : 0));
    bits ^= lone;
    for (; lone != 0 && minWidth == 1; lone &= lone - 1) {
      const u = i32(ctz(lone)), key = keyOf(cellAt(firstCell + u * strideU), face);
      store<i32>(out, packedRow | u << shiftU);
      store<i32>(out, key << KEY_SHIFT | face, 4);
      if (key != 0) out += 8;
    }
    while ((bits & half) != 0) {
      const u = i32(ctz(bits)), at = firstCell + u * strideU, id = cellAt(at), key = keyOf(id, face);
      let width = 1 + runOfKey(at + strideU, strideU, runOfBits(bits, u) - 1, id, face);
      let wanted = key != 0 && width >= minWidth;
      if (minWidth > 1 && wanted) {
        width = rowsLeft < minWidth ? 0 : widthOverRows(row, u, at, width, face, minWidth);
        wanted = width >= minWidth;
        if (!wanted) width++;
      }
      const span = ~u64(0) >> (64 - width) << u;
      bits &= ~span;
      if (!wanted) continue;

      let height = 1;
      for (let next = row + 8; height < rowsLeft; height++, next += 8) {
        if ((~load<u64>(next) & span) != 0 || runOfKey(at + height * strideV, strideU, width, id, face) < width) break;
        store<u64>(next, load<u64>(next) ^ span);
      }
      store<i32>(out, packedRow | u << shiftU | (width - 1) << 3 * FIELD_BITS | (height - 1) << 4 * FIELD_BITS);
      store<i32>(out, key << KEY_SHIFT | face, 4);
      out += 8;
    }
  }
  return out;
}

/** Merges the faces of one direction into quads at `QUADS`, and returns how many there are. */
export function mergeFaces(face: i32, minWidth: i32): i32 {
  const axis = face >> 1, stride = axis == 0 ? 1 : axis == 1 ? strideY : strideZ;
  const strideV = axis == 2 ? strideY : strideZ, shiftV = axis == 2 ? FIELD_BITS : 2 * FIELD_BITS;
  let out = QUADS;
  for (let layer = 0; layer < ROWS; layer++) {
    const plane = face << FACE_SHIFT | layer, firstCell = 1 + strideY + strideZ + layer * stride;
    for (let rows = load<u64>(plane << 3, USED_ROWS); rows != 0; rows &= rows - 1) {
      const v = i32(ctz(rows)), packedRow = layer << axis * FIELD_BITS | v << shiftV;
      out = mergeRow(rowAddress(plane, v), v, firstCell + v * strideV, packedRow, face, minWidth, out);
    }
    store<u64>(plane << 3, 0, USED_ROWS);
  }
  return i32((out - QUADS) >> 3);
}
