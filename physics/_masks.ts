// A mask has a bit for each voxel of a brick, in the order of storage: voxel (x, y, z) is bit x + 8 * (y + 8 * z).
//
//   word 2z      | row y = 3 | row y = 2 | row y = 1 | row y = 0 |    a row is a byte, with x = 0 at its low end
//   word 2z + 1  | row y = 7 | row y = 6 | row y = 5 | row y = 4 |
import { BRICK_VOXELS, VOXELS_PER_BRICK } from "@coppice/units";
import {
  AIR,
  type Box,
  brickWidth,
  type Chunk,
  coarseBox,
  indexIn16,
  indexIn8,
  isUniform,
  MaterialFlag,
  MAX_BRICK_WORDS,
  type VoxelPalette,
  type VoxelWorld,
} from "@coppice/voxel";
import { highestBit, lowestBit } from "@coppice/voxel/internal";

/** Sixteen words. A mask that has been handed out is never written again, unless it is `SCRATCH`. */
export type Mask = number[];

/** For each voxel id, 1 if it is of some kind and 0 if not. */
export type Kind = Uint8Array;

export const MASK_WORDS = 16;
/** Every mask with no bit is this one, so masks can be told from it by identity. */
export const EMPTY: Mask = newMask();
/** Likewise, every mask with all bits. */
export const FULL: Mask = newMask().fill(~0);
/** For masks that are not kept. */
export const SCRATCH: Mask = newMask();
/** A row times this is that row four times over. */
export const EACH_ROW = 0x01010101;

/** The widest brick whose palette has few enough places for a bit each in one word. */
const SHORT_PALETTE_WIDTH = 2;
const packed = new Int32Array(MAX_BRICK_WORDS);
const voxels = new Uint16Array(VOXELS_PER_BRICK);

/** A mask of zeros. It is a plain array, as a tree takes tens of thousands and typed arrays are slow to make. */
export function newMask(): Mask {
  return [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];
}

/** The kinds of voxel that physics tells apart. */
export interface Kinds {
  /** What stops characters and bodies. */
  readonly collidable: Kind;
  /** What holds things up: all but air, water and foliage. */
  readonly bearing: Kind;
  readonly foliage: Kind;
  /** Anything but air. */
  readonly filled: Kind;
}

const kindsByFlags = new WeakMap<Uint8Array, Kinds>();

/** The kinds of a palette's ids as they are now. */
export function kindsOf(palette: VoxelPalette): Kinds {
  const flags = palette.flags(), { collidable, foliage, water } = MaterialFlag;
  let kinds = kindsByFlags.get(flags);
  if (!kinds) {
    const kind = (test: (bits: number) => boolean): Kind => flags.map((bits, id) => Number(id !== 0 && test(bits)));
    kinds = {
      collidable: kind((bits) => (bits & (collidable | foliage | water)) === collidable),
      bearing: kind((bits) => (bits & (foliage | water)) === 0),
      foliage: kind((bits) => (bits & foliage) !== 0),
      filled: kind(() => true),
    };
    kindsByFlags.set(flags, kinds);
  }
  return kinds;
}

/** The voxels of a kind in the brick at these world brick coordinates. */
export function maskAt(world: VoxelWorld, x: number, y: number, z: number, kind: Kind, scratch?: Mask): Mask {
  const chunk = world.chunk(x >> 7, y >> 7, z >> 7);
  if (!chunk) return EMPTY;
  const block = chunk.blockEntry(indexIn16(x >> 3, y >> 3, z >> 3));
  return maskOf(chunk, chunk.brickEntry(block, indexIn8(x, y, z)), kind, scratch);
}

/**
 * The voxels of a kind in one of a chunk's bricks. Most bricks are decided by their palettes, with no unpacking. A mask
 * that is not kept can be made in `scratch`.
 */
export function maskOf(chunk: Chunk, entry: number, kind: Kind, scratch?: Mask): Mask {
  if (isUniform(entry)) return kind[entry] ? FULL : EMPTY;
  const width = brickWidth(entry);
  if (width > SHORT_PALETTE_WIDTH) {
    chunk.readBrick(entry, voxels);
    const mask = newMask();
    for (let i = 0; i < VOXELS_PER_BRICK; i++) mask[i >> 5]! |= kind[voxels[i]!]! << i;
    return settled(mask);
  }
  const first = chunk.packPalette(entry, packed, 0);
  let places = 0;
  for (let i = 0; i < first; i++) places |= (kind[packed[i]! & 0xffff]! | kind[packed[i]! >>> 16]! << 1) << 2 * i;
  if (places === 0) return EMPTY;
  if (places === (1 << 2 * first) - 1) return FULL;
  chunk.packBrick(entry, packed, 0);
  const mask = scratch ?? newMask();
  for (let i = 0; i < MASK_WORDS; i++) {
    const at = first + (i << width);
    if (width === 0) mask[i] = places === 1 ? ~packed[at]! : packed[at]!;
    else if (width === 1) mask[i] = pickPairs(packed[at]!, places) | pickPairs(packed[at + 1]!, places) << 16;
    else mask[i] = pickNibbles(at, places);
  }
  return settled(mask);
}

/** For each of a word's sixteen 2-bit indices, that bit of `places`. */
function pickPairs(word: number, places: number): number {
  const low = word, high = word >> 1;
  let bits = (-(places & 1) & ~high & ~low | -(places >> 1 & 1) & ~high & low | -(places >> 2 & 1) & high & ~low |
    -(places >> 3) & high & low) & 0x55555555;
  bits = (bits | bits >> 1) & 0x33333333;
  bits = (bits | bits >> 2) & 0x0f0f0f0f;
  bits = (bits | bits >> 4) & 0x00ff00ff;
  return (bits | bits >> 8) & 0xffff;
}

/** For each 4-bit index in the four packed words from `at`, that bit of `places`. */
function pickNibbles(at: number, places: number): number {
  let bits = 0;
  for (let row = 0; row < 4; row++) {
    for (let x = 0, word = packed[at + row]!; x < 8; x++, word >>= 4) {
      bits |= (places >> (word & 15) & 1) << x + 8 * row;
    }
  }
  return bits;
}

/** {@linkcode EMPTY} or {@linkcode FULL} if the mask equals one of them, or else the mask. */
export function settled(mask: Mask): Mask {
  let any = 0, all = ~0;
  for (let i = 0; i < MASK_WORDS; i++) {
    any |= mask[i]!;
    all &= mask[i]!;
  }
  return any === 0 ? EMPTY : all === ~0 ? FULL : mask;
}

/** The voxels in either mask. */
export function union(a: Mask, b: Mask): Mask {
  if (a === EMPTY || b === FULL) return b;
  if (b === EMPTY || a === FULL) return a;
  const mask = newMask();
  for (let i = 0; i < MASK_WORDS; i++) mask[i] = a[i]! | b[i]!;
  return settled(mask);
}

/** The voxels in `a` that are not in `b`. */
export function without(a: Mask, b: Mask): Mask {
  if (a === b || a === EMPTY || b === FULL) return EMPTY;
  if (b === EMPTY) return a;
  let first = 0;
  while (first < MASK_WORDS && (a[first]! & ~b[first]!) === 0) first++;
  if (first === MASK_WORDS) return EMPTY;
  const mask = newMask();
  for (let i = first; i < MASK_WORDS; i++) mask[i] = a[i]! & ~b[i]!;
  return settled(mask);
}

/** Whether a mask holds the voxel with this index. */
export function holds(mask: Mask, voxel: number): boolean {
  return (mask[voxel >> 5]! >> voxel & 1) === 1;
}

/** How many voxels a mask holds. */
export function countOf(mask: Mask): number {
  if (mask === FULL || mask === EMPTY) return mask === FULL ? VOXELS_PER_BRICK : 0;
  let count = 0;
  for (let i = 0; i < MASK_WORDS; i++) {
    let word = mask[i]! - (mask[i]! >>> 1 & 0x55555555) | 0;
    word = (word & 0x33333333) + (word >>> 2 & 0x33333333);
    count += Math.imul(word + (word >>> 4) & 0x0f0f0f0f, EACH_ROW) >>> 24;
  }
  return count;
}

/** A row with the bits from `first` up to `end` set. Either may lie outside the row. */
export function rowSpan(first: number, end: number): number {
  return first > 7 || end < 1 ? 0 : (0xff << Math.max(first, 0)) & (0xff >> 8 - Math.min(end, 8));
}

/** A word with its rows from `first` up to `end` set. Either may lie outside the word. */
export function wordSpan(first: number, end: number): number {
  return first > 3 || end < 1 ? 0 : (~0 << 8 * Math.max(first, 0)) & (~0 >>> 32 - 8 * Math.min(end, 4));
}

/** The four rows of a word laid over each other. */
export function foldRows(word: number): number {
  word |= word >>> 16;
  return (word | word >>> 8) & 0xff;
}

/**
 * The tight bounds of what a mask holds in the cube `size` wide at (x, y, z) of its brick, or 0 if that is nothing.
 * They are six nibbles, low first: min x, y, z, then max x, y, z. Read one with {@linkcode boundOf}.
 */
export function boundsIn(mask: Mask, x: number, y: number, z: number, size: number): number {
  if (mask === FULL) return (x | y << 4 | z << 8) * 0x1001 + size * 0x111000;
  const columns = Math.imul(rowSpan(x, x + size), EACH_ROW);
  const lowRows = columns & wordSpan(y, y + size), highRows = columns & wordSpan(y - 4, y + size - 4);
  let low = 0, high = 0, layers = 0;
  for (let layer = z; layer < z + size; layer++) {
    const a = mask[2 * layer]! & lowRows, b = mask[2 * layer + 1]! & highRows;
    low |= a;
    high |= b;
    if ((a | b) !== 0) layers |= 1 << layer;
  }
  if (layers === 0) return 0;
  const row = foldRows(low | high);
  return lowestBit(row) | lowestRow(low, high) << 4 | lowestBit(layers) << 8 |
    highestBit(row) + 1 << 12 | highestRow(low, high) + 1 << 16 | highestBit(layers) + 1 << 20;
}

/** One of the six numbers that {@linkcode boundsIn} packs. */
export function boundOf(bounds: number, which: number): number {
  return bounds >> 4 * which & 15;
}

/** The lowest y in the two words of a layer, which must hold something. */
export function lowestRow(low: number, high: number): number {
  return low !== 0 ? lowestBit(low) >> 3 : 4 + (lowestBit(high) >> 3);
}

/** The highest y in the two words of a layer, which must hold something. */
export function highestRow(low: number, high: number): number {
  return high !== 0 ? 4 + (highestBit(high) >> 3) : highestBit(low) >> 3;
}

/** What a mask holds in the cube `size` wide at (x, y, z) of its brick. */
export function cubeOf(mask: Mask, x: number, y: number, z: number, size: number): Mask {
  const cube = newMask(), columns = Math.imul(rowSpan(x, x + size), EACH_ROW);
  for (let i = 2 * z; i < 2 * (z + size); i++) {
    cube[i] = mask[i]! & columns & wordSpan(y - 4 * (i & 1), y + size - 4 * (i & 1));
  }
  return settled(cube);
}

/** Visits each brick that may hold voxels of a kind and overlaps a box of voxels, by its world brick coordinates. */
export function forEachBrick(
  world: VoxelWorld,
  box: Box,
  kind: Kind,
  visit: (x: number, y: number, z: number, chunk: Chunk, entry: number) => void,
): void {
  const { min, max } = coarseBox(box, BRICK_VOXELS);
  world.forEachBlock(box, (blockX, blockY, blockZ, chunk, block) => {
    if (isUniform(block) && !kind[block]) return;
    const x0 = Math.max(blockX << 3, min[0]) | 0, x1 = Math.min(blockX + 1 << 3, max[0]) | 0;
    const y0 = Math.max(blockY << 3, min[1]) | 0, y1 = Math.min(blockY + 1 << 3, max[1]) | 0;
    const z0 = Math.max(blockZ << 3, min[2]) | 0, z1 = Math.min(blockZ + 1 << 3, max[2]) | 0;
    for (let z = z0; z < z1; z++) {
      for (let y = y0; y < y1; y++) {
        for (let x = x0; x < x1; x++) {
          const entry = chunk.brickEntry(block, indexIn8(x, y, z));
          if (entry !== AIR && (!isUniform(entry) || kind[entry])) visit(x, y, z, chunk, entry);
        }
      }
    }
  });
}
