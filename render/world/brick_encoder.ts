// Turns a chunk's bricks into the form that rays read. VolumeLayout draws it.
import { VolumeLayout } from "@coppice/shaders/internal";
import { VOXELS_PER_BRICK } from "@coppice/units";
import { AIR, brickWidth, type Chunk, MAX_BRICK_WORDS, PALETTE_WORDS, type VoxelId } from "@coppice/voxel";
import { aligned } from "./heap.ts";
import { CLEAR, GRASSY, SOFT, SOLID, type TypeTable } from "./type_table.ts";

const { ENTRY_CLEAR, ENTRY_DETAIL, ENTRY_GRASS, ENTRY_MIXED, ENTRY_UNIFORM } = VolumeLayout;
const { HEAP_ALIGNMENT, MASK_COUNTS, MASK_WORDS } = VolumeLayout;

/** The words of the largest encoded brick. */
export const MAX_ENCODED_WORDS: number = aligned(2 * MASK_WORDS + 1 + MAX_BRICK_WORDS);

/** A row of a mask's group is four voxels along x. */
const ROWS = VOXELS_PER_BRICK / 4;

const stored = new Int32Array(MAX_BRICK_WORDS);
const masks = new Int32Array(2 * MASK_WORDS);
const voxels = new Uint16Array(VOXELS_PER_BRICK);
/** The traits of each place in the brick's palette. */
const placeTraits = new Int32Array(MAX_BRICK_WORDS);

/** The flags of an entry whose voxels have these traits between them. */
function flagsOf(traits: number): number {
  return (traits & SOFT ? ENTRY_MIXED : 0) | (traits & GRASSY ? ENTRY_GRASS : 0);
}

/** The entry of a brick or block filled with one id; 0 for air. */
export function uniformEntry(id: VoxelId, types: TypeTable): number {
  return id === AIR ? 0 : ENTRY_UNIFORM | flagsOf(types.use(id)) | id;
}

/** The entry that points at a table or brick. */
export function detailEntry(address: number, flags: number): number {
  return (ENTRY_DETAIL | flags | address / HEAP_ALIGNMENT) >>> 0;
}

/** Adds one row's four voxels to both masks, given their traits each shifted by its place in the row. */
function addRow(row: number, traits: number): void {
  const y = row >> 1 & 7, z = row >> 4;
  const word = (row & 1 | y >> 2 << 1 | z >> 2 << 2) << 1 | z >> 1 & 1, shift = (y & 3) << 2 | (z & 1) << 4;
  masks[word]! |= (traits / SOLID & 15) << shift;
  masks[MASK_WORDS + word]! |= (traits / SOFT & 15) << shift;
}

/** The masks of a brick of 1, 2 or 4 bits a voxel, straight from its indices. Returns the traits it holds. */
function maskNarrow(width: number, types: TypeTable): number {
  const bits = 1 << width, indices = PALETTE_WORDS[width]!, one = (1 << bits) - 1, four = (1 << 4 * bits) - 1;
  let all = 0;
  for (let place = 0; place <= one; place++) {
    all |= placeTraits[place] = types.use(stored[place >> 1]! >>> (place & 1) * 16 & 0xffff);
  }
  // Most rows are like the one before.
  for (let row = 0, last = -1, traits = 0; row < ROWS; row++) {
    const bit = row * 4 * bits, field = stored[indices + (bit >> 5)]! >>> bit & four;
    if (field !== last) {
      last = field;
      traits = placeTraits[field & one]! | placeTraits[field >> bits & one]! << 1 |
        placeTraits[field >> 2 * bits & one]! << 2 | placeTraits[field >> 3 * bits]! << 3;
    }
    if (traits !== 0) addRow(row, traits);
  }
  return all;
}

/** The masks of any brick, from its expanded voxels. Returns the traits it holds. */
function maskWide(types: TypeTable): number {
  let all = 0;
  for (let i = 0; i < VOXELS_PER_BRICK; i++) {
    const traits = types.use(voxels[i]!);
    addRow(i >> 2, traits << (i & 3));
    all |= traits;
  }
  return all;
}

function bitCount(word: number): number {
  const pairs = word - (word >>> 1 & 0x55555555), nibbles = (pairs & 0x33333333) + (pairs >>> 2 & 0x33333333);
  return Math.imul(nibbles + (nibbles >>> 4) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** Fills in the counts of the mask at `masks[at]`. */
function countGroups(at: number): void {
  for (let group = 0; group < 8; group++) {
    const count = bitCount(masks[at + 2 * group]!) + bitCount(masks[at + 2 * group + 1]!);
    masks[at + MASK_COUNTS + (group >> 2)]! |= count << 8 * (group & 3);
  }
}

/** Writes detail bricks for the GPU, and tells the size and flags of the last one. */
export class BrickEncoder {
  /** The words that the last brick took, aligned. */
  words = 0;
  /** The flags of its entry. */
  flags = 0;

  /** Encodes the detail brick with this entry at `out[at]`. */
  encode(chunk: Chunk, entry: number, types: TypeTable, out: Uint32Array, at: number): void {
    const width = brickWidth(entry), storedWords = chunk.packBrick(entry, stored, 0);
    masks.fill(0);
    if (width > 2) chunk.readBrick(entry, voxels);
    const traits = width > 2 ? maskWide(types) : maskNarrow(width, types);
    const maskWords = traits & SOFT ? 2 * MASK_WORDS : MASK_WORDS;
    for (let mask = 0; mask < maskWords; mask += MASK_WORDS) countGroups(mask);
    for (let i = 0; i < maskWords; i++) out[at + i] = masks[i]!;
    out[at + maskWords] = 1 << width | PALETTE_WORDS[width]! << 16;
    for (let i = 0; i < storedWords; i++) out[at + maskWords + 1 + i] = stored[i]!;
    this.words = aligned(maskWords + 1 + storedWords);
    this.flags = flagsOf(traits) | (traits & CLEAR ? ENTRY_CLEAR : 0);
  }
}

/** The id that stands for 8³ of them from afar: the highest, which is the one seen, or air if there are few. */
export function standIn(ids: Uint16Array): VoxelId {
  let count = 0, highest = AIR, top = -1;
  for (let i = 0; i < VOXELS_PER_BRICK; i++) {
    if (ids[i] === AIR) continue;
    count++;
    if ((i >> 3 & 7) > top) [top, highest] = [i >> 3 & 7, ids[i]!];
  }
  // One layer is enough, so that floors and walls stay closed.
  return count >= VOXELS_PER_BRICK / 8 ? highest : AIR;
}

/** {@linkcode standIn} for the brick with this entry. */
export function brickStandIn(chunk: Chunk, entry: number): VoxelId {
  chunk.readBrick(entry, voxels);
  return standIn(voxels);
}
