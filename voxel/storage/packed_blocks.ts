/**
 * Blocks in one self-contained typed array, whose buffer can be transferred to a worker or stored.
 *
 * ```text
 * | count | block | block | ...
 * block:  | x | y | z | id |                                        a uniform block
 *         | x | y | z | 0x80000000 | 512 brick entries | bricks |   the detail bricks in order, as a chunk packs them
 * ```
 *
 * `x`, `y` and `z` are signed world block coordinates. A detail brick's entry has its form, and no address. Only
 * streamed tiles and `Streamer.editsSince` have folded bricks, so that what is saved keeps one layout.
 *
 * @module
 */
import { BLOCK_BRICKS, BLOCK_VOXELS, BRICKS_PER_BLOCK, VOXELS_PER_BRICK } from "@coppice/units";
import { AIR, MAX_VOXEL_TYPES, type VoxelId } from "../materials/palette.ts";
import { cubeAt, scaled } from "../maths/axes.ts";
import type { Box, Vec3 } from "../maths/geometry.ts";
import { type ArrivingBlock, EVERY_BRICK } from "./arrival.ts";
import {
  BRICK_WORDS,
  brickForm,
  brickWidth,
  decodeBrick,
  DIRECT_WIDTH,
  hasOneIndex,
  indexIn16,
  isUniform,
  MAX_BRICK_WORDS,
  MIXED,
  PALETTE_WORDS,
  paletteId,
  pointerEntry,
  widthOfForm,
} from "./brick.ts";
import type { Chunk } from "./chunk.ts";
import { unfoldBrick } from "./folding.ts";
import type { VoxelWorld } from "./world.ts";
import type { WorldWriter } from "./writer.ts";

/** Whole blocks with their places, as {@linkcode packBlocks} writes them. */
export type PackedBlocks = Uint32Array<ArrayBuffer>;

/** A block's world block coordinates: its lowest voxel divided by 64. */
export interface BlockCoord {
  /** Along x. */
  readonly x: number;
  /** Along y. */
  readonly y: number;
  /** Along z. */
  readonly z: number;
}

/** How packed blocks go into a world. */
export interface PutOptions {
  /** The id to write for each id in the blocks. */
  readonly remap?: ArrayLike<VoxelId>;
  /** Moves them, in blocks. */
  readonly offset?: Vec3;
  /** Voxels outside this box are left as they are. */
  readonly clip?: Box;
}

/** One block of a packed array, and the words it takes there. */
export interface PackedBlock extends BlockCoord {
  /** Its first word. */
  readonly start: number;
  /** The word after its last. */
  readonly end: number;
}

const HEAD_WORDS = 4;
/** A private copy, which V8 folds into the loops; an import it loads at each use. */
const TABLE_WORDS = BRICKS_PER_BLOCK;
/** What `wordsOf` gives for an entry, by its top four bits. */
const WORDS_BY_TOP_BITS = Int32Array.from({ length: 16 }, (_, bits) => wordsOf(bits << 28));
const voxelScratch = new Uint16Array(VOXELS_PER_BRICK);
const wordScratch = new Int32Array(MAX_BRICK_WORDS);

/**
 * Packs the blocks that overlap a box of voxels (the whole world by default), leaving out those that are all air; or
 * exactly the blocks listed, air too.
 */
export function packBlocks(world: VoxelWorld, which: Box | Iterable<BlockCoord> = world.bounds): PackedBlocks {
  return pack(world, which, "plain");
}

/** As {@linkcode packBlocks}, with bricks folded wherever they can be, for a chunk to adopt. */
export function packFoldedBlocks(world: VoxelWorld, box: Box): PackedBlocks {
  return pack(world, box, "folded");
}

/** One block with its bricks as they are stored, which is several times as quick as {@linkcode packBlocks}. */
export function packStoredBlock(world: VoxelWorld, block: BlockCoord): PackedBlocks {
  return pack(world, [block], "stored");
}

/** Packed blocks with no brick folded. */
export function unfoldBlocks(packed: PackedBlocks): PackedBlocks {
  const blocks = listPackedBlocks(packed);
  let size = packed.length;
  const forEachEntry = ({ start, end }: PackedBlock, visit: (entry: number, index: number) => void) => {
    for (let i = 0; i < TABLE_WORDS && start + HEAD_WORDS < end; i++) visit(packed[start + HEAD_WORDS + i]! | 0, i);
  };
  for (const block of blocks) {
    forEachEntry(block, (entry) => size += entry < 0 ? BRICK_WORDS[brickWidth(entry)]! - wordsOf(entry) : 0);
  }
  if (size === packed.length) return packed;
  const plain = new Uint32Array(size);
  plain[0] = blocks.length;
  let to = 1;
  for (const block of blocks) {
    const table = to + HEAD_WORDS;
    let from = Math.min(block.start + HEAD_WORDS + TABLE_WORDS, block.end);
    plain.set(packed.subarray(block.start, from), to);
    to += from - block.start;
    forEachEntry(block, (entry, i) => {
      if (entry >= 0) return;
      const width = brickWidth(entry), words = wordsOf(entry);
      if (width === brickForm(entry)) plain.set(packed.subarray(from, from + words), to);
      else unfoldBrick(packed, from, width, plain, to);
      plain[table + i] = pointerEntry(0, width);
      from += words, to += BRICK_WORDS[width]!;
    });
  }
  return plain;
}

function pack(
  world: VoxelWorld,
  which: Box | Iterable<BlockCoord>,
  bricks: "plain" | "folded" | "stored",
): PackedBlocks {
  const blocks: (BlockCoord & { chunk: Chunk | undefined; entry: number })[] = [];
  if ("min" in which) world.forEachBlock(which, (x, y, z, chunk, entry) => blocks.push({ x, y, z, chunk, entry }));
  else {
    for (const { x, y, z } of which) {
      const chunk = world.chunk(x >> 4, y >> 4, z >> 4);
      blocks.push({ x, y, z, chunk, entry: chunk?.entryOfBlock(indexIn16(x, y, z)) ?? AIR });
    }
  }

  let size = 1 + HEAD_WORDS * blocks.length;
  for (const { chunk, entry } of blocks) {
    for (let i = 0; !isUniform(entry) && i < BRICKS_PER_BLOCK; i++) {
      const brick = chunk!.entryOfBrick(entry, i);
      size += isUniform(brick) ? 1 : 1 + BRICK_WORDS[bricks === "stored" ? brickForm(brick) : brickWidth(brick)]!;
    }
  }
  const packed = new Uint32Array(size);
  let at = 0;
  packed[at++] = blocks.length;
  for (const { x, y, z, chunk, entry } of blocks) {
    packed.set([x, y, z, isUniform(entry) ? entry : pointerEntry(0)], at);
    at += HEAD_WORDS;
    if (!isUniform(entry)) at += chunk!.packBlock(entry, packed, at, bricks);
  }
  return at === size ? packed : new Uint32Array(packed.buffer.transferToFixedLength(at * packed.BYTES_PER_ELEMENT));
}

function wordsOf(brickEntry: number): number {
  return isUniform(brickEntry) ? 0 : BRICK_WORDS[brickForm(brickEntry)]!;
}

/** The words of the mixed block whose table is at `packed[table]`. The main thread asks this of every streamed block. */
function blockWords(packed: Uint32Array, table: number): number {
  let words = TABLE_WORDS;
  for (let at = table; at < table + TABLE_WORDS; at++) words += WORDS_BY_TOP_BITS[packed[at]! >>> 28]!;
  return words;
}

/** Lists the blocks of a packed array, and throws a `RangeError` if its layout is broken. */
export function listPackedBlocks(packed: Uint32Array): PackedBlock[] {
  const blocks: PackedBlock[] = [];
  let end = 1;
  while (end < packed.length) {
    const start = end;
    end += HEAD_WORDS;
    if (!isUniform(packed[start + 3] ?? AIR)) {
      end += end + TABLE_WORDS > packed.length ? Infinity : blockWords(packed, end);
    }
    blocks.push({ x: packed[start]! | 0, y: packed[start + 1]! | 0, z: packed[start + 2]! | 0, start, end });
  }
  if (end === packed.length && blocks.length === packed[0]) return blocks;
  throw new RangeError(
    `Cannot read packed blocks: ${packed.length} words do not hold ${packed[0] ?? "any"} whole blocks`,
  );
}

/** The blocks of a packed array that lie in one chunk, for a writer to adopt. */
export function listArrivingBlocks(packed: PackedBlocks): ArrivingBlock[] {
  const words = new Int32Array(packed.buffer, packed.byteOffset, packed.length);
  return listPackedBlocks(packed).map(({ x, y, z, start, end }) => {
    const table = start + HEAD_WORDS;
    return { x, y, z, bricks: EVERY_BRICK, id: end === table ? words[table - 1]! : MIXED, words, table, end };
  });
}

/** Shows each id that packed blocks mention, perhaps many times. */
export function forEachPackedId(packed: Uint32Array, visit: (id: VoxelId) => void): void {
  forEachIdWord(packed, (at, isPair) => {
    visit(isPair ? packed[at]! & 0xffff : packed[at]!);
    if (isPair) visit(packed[at]! >>> 16);
  });
}

/** A copy of packed blocks with each id replaced. Distinct ids must stay distinct. */
export function renumberBlocks(packed: Uint32Array, renumber: (id: VoxelId) => VoxelId): PackedBlocks {
  const copy = packed.slice();
  forEachIdWord(packed, (at, isPair) => {
    copy[at] = isPair ? renumber(packed[at]! & 0xffff) | renumber(packed[at]! >>> 16) << 16 : renumber(packed[at]!);
  });
  return copy;
}

/** Shows the place of each word that holds one id, or a pair of them. */
function forEachIdWord(packed: Uint32Array, visit: (at: number, isPair: boolean) => void): void {
  for (const { start, end } of listPackedBlocks(packed)) {
    const table = start + HEAD_WORDS;
    if (end === table) visit(table - 1, false);
    for (let i = 0, at = table + BRICKS_PER_BLOCK; end > table && i < BRICKS_PER_BLOCK; i++) {
      const entry = packed[table + i]!;
      if (isUniform(entry)) visit(table + i, false);
      else for (let word = 0; word < idWords(brickWidth(entry)); word++) visit(at + word, true);
      at += wordsOf(entry);
    }
  }
}

/** The highest id that packed blocks mention. It is several times as quick as `forEachPackedId`. */
export function highestPackedId(packed: Uint32Array): VoxelId {
  let highest = 0;
  for (const { start, end } of listPackedBlocks(packed)) {
    const table = start + HEAD_WORDS;
    if (end === table) highest = Math.max(highest, packed[table - 1]!);
    for (let i = 0, at = table + BRICKS_PER_BLOCK; end > table && i < BRICKS_PER_BLOCK; i++) {
      const entry = packed[table + i]! | 0;
      if (isUniform(entry)) {
        highest = Math.max(highest, entry);
        continue;
      }
      for (let word = at; word < at + idWords(brickWidth(entry)); word++) {
        highest = Math.max(highest, packed[word]! & 0xffff, packed[word]! >>> 16);
      }
      at += wordsOf(entry);
    }
  }
  return highest;
}

/** The words at the start of a brick that hold ids. */
function idWords(width: number): number {
  return width === DIRECT_WIDTH ? MAX_BRICK_WORDS : PALETTE_WORDS[width]!;
}

/** Replaces blocks with packed ones. A broken array, or an id that `remap` or the palette lacks, throws before any write. */
export function putBlocks(
  writer: WorldWriter,
  packed: Uint32Array,
  { remap, offset = [0, 0, 0] }: PutOptions = {},
  paletteSize: number = MAX_VOXEL_TYPES,
): void {
  if (!offset.every(Number.isInteger)) throw new RangeError(`Cannot move blocks by (${offset}): use whole blocks`);
  const mapped = (id: VoxelId) => remap ? remap[id]! : id;
  const check = (id: VoxelId) => {
    if (!(mapped(id) < paletteSize)) {
      throw new RangeError(`Cannot put blocks with voxel id ${id}: there is no such type`);
    }
  };
  if (remap) forEachPackedId(packed, check);
  else check(highestPackedId(packed));
  for (const block of listPackedBlocks(packed)) {
    const at: Vec3 = [block.x + offset[0], block.y + offset[1], block.z + offset[2]], table = block.start + HEAD_WORDS;
    writer.blend(() => {
      if (block.end === table) writer.fillBlock(...at, mapped(packed[table - 1]!));
      else if (!remap && writer.takesWholeBlock(...at)) writer.unpackBlock(...at, packed, table);
      else putBricks(writer, at, packed, table, mapped);
    });
    writer.noteReplaced(scaled(cubeAt(at, 1), BLOCK_VOXELS));
  }
}

/** Writes the block whose table starts at `packed[table]`, brick by brick. */
function putBricks(
  writer: WorldWriter,
  [x, y, z]: Vec3,
  packed: Uint32Array,
  table: number,
  mapped: (id: VoxelId) => VoxelId,
): void {
  for (let i = 0, at = table + BRICKS_PER_BLOCK; i < BRICKS_PER_BLOCK; i++) {
    const entry = packed[table + i]! | 0, form = brickForm(entry);
    const bx = x * BLOCK_BRICKS + (i & 7), by = y * BLOCK_BRICKS + (i >> 3 & 7), bz = z * BLOCK_BRICKS + (i >> 6);
    if (isUniform(entry)) writer.fillBrick(bx, by, bz, mapped(entry));
    else if (remapBrick(packed, at, form, mapped)) writer.unpackBrick(bx, by, bz, form, wordScratch, 0);
    else {
      decodeBrick(wordScratch, 0, form, voxelScratch);
      writer.writeBrick(bx, by, bz, voxelScratch);
    }
    at += wordsOf(entry);
  }
}

/**
 * Copies a brick to the scratch words with its ids mapped. Returns false if it must be packed afresh, as two of its
 * ids may have become one, or it is folded.
 */
function remapBrick(packed: Uint32Array, at: number, form: number, mapped: (id: VoxelId) => VoxelId): boolean {
  const ids = idWords(widthOfForm(form));
  for (let i = 0; i < ids; i++) {
    wordScratch[i] = mapped(packed[at + i]! & 0xffff) | mapped(packed[at + i]! >>> 16) << 16;
  }
  for (let i = ids; i < BRICK_WORDS[form]!; i++) wordScratch[i] = packed[at + i]!;
  if (form > 2 || hasOneIndex(wordScratch, 0, form)) return false;
  for (let a = 1; a < 2 * ids; a++) {
    for (let b = 0; b < a; b++) {
      const merged = paletteId(wordScratch, 0, a) === paletteId(wordScratch, 0, b);
      if (merged && paletteId(packed, at, a) !== paletteId(packed, at, b)) return false;
    }
  }
  return true;
}
