// A mask has a bit for each voxel of a brick, in the order of storage: voxel (x, y, z) is bit x + 8 * (y + 8 * z).
//
//   word 2z      | row y = 3 | row y = 2 | row y = 1 | row y = 0 |    a row is a byte, with x = 0 at its low end
//   word 2z + 1  | row y = 7 | row y = 6 | row y = 5 | row y = 4 |
import { VOXELS_PER_BRICK } from "@coppice/units";
import { highestBit, lowestBit } from "@coppice/voxel/internal";

/** Sixteen words. A mask that has been handed out is never written again, unless it is `SCRATCH`. */
export type Mask = number[];

/** Some voxels of the brick at these brick coordinates. */
export interface BrickPart {
  readonly x: number;
  readonly y: number;
  readonly z: number;
  readonly mask: Mask;
}

export const MASK_WORDS = 16;
/** Every mask with no bit is this one, so masks can be told from it by identity. */
export const EMPTY: Mask = newMask();
/** Likewise, every mask with all bits. */
export const FULL: Mask = newMask().fill(~0);
/** For masks that are not kept. */
export const SCRATCH: Mask = newMask();
/** A row times this is that row four times over. */
export const EACH_ROW = 0x01010101;

/** A mask of zeros. It is a plain array, as a tree takes tens of thousands and typed arrays are slow to make. */
export function newMask(): Mask {
  return [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];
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

/** A number for a brick's place. It wraps round, so only bricks 1,024 or more apart can share one. */
export function brickKey(x: number, y: number, z: number): number {
  return x & 1023 | (y & 1023) << 10 | (z & 1023) << 20;
}
