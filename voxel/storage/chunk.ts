/**
 * Sparse storage for 1,024³ voxels: 16³ blocks of 8³ bricks of 8³ voxels. Every index is x fastest, then y, then z.
 *
 * @module
 */
import {
  BLOCK_BRICKS,
  BLOCK_SHIFT,
  BLOCKS_PER_CHUNK,
  BRICK_SHIFT,
  BRICKS_PER_BLOCK,
  CHUNK_SHIFT,
  VOXELS_PER_BRICK,
} from "@coppice/units";
import type { VoxelId } from "../materials/palette.ts";
import type { ArrivingBlock } from "./arrival.ts";
import {
  ADDRESS_MASK,
  BRICK_WORDS,
  brickForm,
  brickVoxel,
  brickWidth,
  decodeBrick,
  encodeBrick,
  hasOneIndex,
  indexIn16,
  indexIn8,
  isUniform,
  MAX_BRICK_WORDS,
  MIXED,
  PALETTE_WORDS,
  pointerEntry,
  trySetBrickVoxel,
  widthOfForm,
  type Words,
} from "./brick.ts";
import { copyBrick, copyFolded, unfoldBrick } from "./folding.ts";
import { PAGE_MASK, PAGE_SHIFT, WordPool } from "./word_pool.ts";

export { brickWidth, MAX_BRICK_WORDS } from "./brick.ts";
export { indexIn16, indexIn8, isUniform, MIXED } from "./deprecated.ts";

// V8 folds a module's private constants into its code, but not its imports.
const TO_PAGE = PAGE_SHIFT, IN_PAGE = PAGE_MASK, ADDRESS = ADDRESS_MASK;
const BRICKS = BRICKS_PER_BLOCK, WORDS_BY_FORM = Int32Array.from(BRICK_WORDS);

/** Shared by every chunk that holds only air, and never written. */
const ALL_AIR = new Int32Array(BLOCKS_PER_CHUNK);
const tableScratch = new Int32Array(BRICKS_PER_BLOCK);
const voxelScratch = new Uint16Array(VOXELS_PER_BRICK);
const wordScratch = new Int32Array(MAX_BRICK_WORDS), foldScratch = new Int32Array(MAX_BRICK_WORDS);

/**
 * A cube of 1,024³ voxels whose storage follows its surfaces. A block or brick that a write leaves uniform collapses
 * to one entry at once. An entry that is not uniform is good until the next write.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * import { Chunk } from "@coppice/voxel/chunk";
 *
 * const chunk = new Chunk();
 * chunk.set(3, 700, 12, 5);
 * assert.equal(chunk.get(3, 700, 12), 5);
 * chunk.set(3, 700, 12, 0);
 * assert.ok(chunk.isEmpty);
 * ```
 */
export class Chunk {
  #blocks = ALL_AIR;
  #pool = new WordPool();
  #filledBlocks = 0;
  /** Whether a write in place may have left a brick with a wider palette than it needs. */
  #loose = false;

  /** Whether it holds only air. */
  get isEmpty(): boolean {
    return this.#filledBlocks === 0;
  }

  /** The bytes of every array it holds, free runs and unused page ends included. */
  get bytes(): number {
    return this.isEmpty ? 0 : this.#blocks.byteLength + this.#pool.bytes;
  }

  /** The voxel at a position. Only the low ten bits of each coordinate count, so world coordinates serve too. */
  get(x: number, y: number, z: number): VoxelId {
    // Spelled out, because V8 loads and checks an import at each use, which here would cost as much as the read.
    const block = this.#blocks[x >> 6 & 15 | (y >> 6 & 15) << 4 | (z >> 6 & 15) << 8]!;
    if (block >= 0) return block;
    // Reading the table is a likely cache miss, which most of the air over the ground can do without.
    if ((y >> 3 & 7) > topLayer(block)) return 0;
    const brick = this.#page(block)[(block & IN_PAGE) + (x >> 3 & 7 | (y >> 3 & 7) << 3 | (z >> 3 & 7) << 6)]!;
    return brick >= 0 ? brick : brickVoxel(this.#page(brick), brick & IN_PAGE, brickForm(brick), indexIn8(x, y, z));
  }

  /** Writes the voxel at a position from 0 to 1,023, and returns whether that changed it. */
  set(x: number, y: number, z: number, id: VoxelId): boolean {
    if ((x | y | z) >> CHUNK_SHIFT !== 0 || (x | 0) !== x || (y | 0) !== y || (z | 0) !== z) {
      throw new RangeError(`Cannot set voxel (${x}, ${y}, ${z}) of a chunk: coordinates are whole numbers, 0 to 1023`);
    }
    checkId(id);
    if (this.get(x, y, z) === id) return false;
    const blockIndex = indexIn16(x >> BLOCK_SHIFT, y >> BLOCK_SHIFT, z >> BLOCK_SHIFT);
    const brickIndex = indexIn8(x >> BRICK_SHIFT, y >> BRICK_SHIFT, z >> BRICK_SHIFT);
    const brick = this.entryOfBrick(this.#blocks[blockIndex]!, brickIndex), voxel = indexIn8(x, y, z);
    if (!isUniform(brick) && trySetBrickVoxel(this.#page(brick), brick & IN_PAGE, brickForm(brick), voxel, id)) {
      this.#loose = true;
      if (hasOneIndex(this.#page(brick), brick & IN_PAGE, brickForm(brick))) {
        this.setBrickId(blockIndex, brickIndex, id);
      }
    } else {
      this.expandBrick(brick, voxelScratch);
      voxelScratch[voxel] = id;
      this.setBrickVoxels(blockIndex, brickIndex, voxelScratch);
    }
    return true;
  }

  /**
   * The entry of a block: its voxel id if it is uniform.
   *
   * @internal
   */
  entryOfBlock(blockIndex: number): number {
    return this.#blocks[blockIndex]!;
  }

  /**
   * The entry of one brick of a block, uniform or not: its voxel id if the brick is uniform.
   *
   * @internal
   */
  entryOfBrick(blockEntry: number, brickIndex: number): number {
    return (blockEntry | 0) >= 0 ? blockEntry : this.#page(blockEntry)[(blockEntry & IN_PAGE) + brickIndex]!;
  }

  /**
   * One voxel of a brick, uniform or not.
   *
   * @internal
   */
  voxelOfBrick(brickEntry: number, voxelIndex: number): VoxelId {
    if (isUniform(brickEntry)) return brickEntry;
    return brickVoxel(this.#page(brickEntry), brickEntry & IN_PAGE, brickForm(brickEntry), voxelIndex);
  }

  /**
   * Expands a brick, uniform or not, into 512 ids.
   *
   * @internal
   */
  expandBrick(brickEntry: number, out: Uint16Array): void {
    if (isUniform(brickEntry)) out.fill(brickEntry, 0, VOXELS_PER_BRICK);
    else decodeBrick(this.#page(brickEntry), brickEntry & IN_PAGE, brickForm(brickEntry), out);
  }

  /**
   * Copies a detail brick to `out[at]`, unfolded, palette then indices, and returns how many words that is. Its palette
   * may hold ids that no voxel uses any more.
   *
   * @internal
   */
  packBrick(brickEntry: number, out: Words, at: number): number {
    const page = this.#page(brickEntry),
      from = brickEntry & IN_PAGE,
      width = brickWidth(brickEntry),
      words = WORDS_BY_FORM[width]!;
    if (width !== brickForm(brickEntry)) unfoldBrick(page, from, width, out, at);
    else for (let i = 0; i < words; i++) out[at + i] = page[from + i]!;
    return words;
  }

  /**
   * Copies only the palette of a detail brick, as `packBrick` would, and returns how many words that is.
   *
   * @internal
   */
  packPalette(brickEntry: number, out: Words, at: number): number {
    const page = this.#page(brickEntry), from = brickEntry & IN_PAGE, words = PALETTE_WORDS[brickForm(brickEntry)]!;
    for (let i = 0; i < words; i++) out[at + i] = page[from + i]!;
    return words;
  }

  /**
   * Copies a mixed block to `out[at]` in the form that `unpackBlock` takes, and returns how many words that is. Its
   * bricks are all plain, or folded wherever they can be, or as they are stored, which is the quickest.
   *
   * @internal
   */
  packBlock(blockEntry: number, out: Words, at: number, bricks: "plain" | "folded" | "stored" = "plain"): number {
    const page = this.#page(blockEntry), table = blockEntry & IN_PAGE;
    let end = at + BRICKS;
    for (let i = 0; i < BRICKS; i++) {
      let brick = page[table + i]!;
      if (brick < 0) {
        let form = bricks === "plain" ? brickWidth(brick) : brickForm(brick);
        if (bricks === "plain") this.packBrick(brick, out, end);
        else if (bricks === "stored") copyBrick(this.#page(brick), brick & IN_PAGE, form, out, end);
        else form = copyFolded(this.#page(brick), brick & IN_PAGE, form, out, end);
        end += WORDS_BY_FORM[form]!;
        brick = pointerEntry(0, form);
      }
      out[at + i] = brick;
    }
    return end - at;
  }

  /**
   * Sets a bit in `mask` for each brick of a mixed block that is not filled with `id`.
   *
   * @internal
   */
  markOtherBricks(blockEntry: number, id: VoxelId, mask: Uint32Array): void {
    const page = this.#page(blockEntry);
    for (let word = 0, at = blockEntry & IN_PAGE; word < BRICKS_PER_BLOCK / 32; word++) {
      let bits = 0;
      for (let bit = 0; bit < 32; bit++) if (page[at++] !== id) bits |= 1 << bit;
      mask[word]! |= bits;
    }
  }

  /**
   * Fills a whole block with one id.
   *
   * @internal
   */
  setBlockId(blockIndex: number, id: VoxelId): void {
    checkId(id);
    const block = this.#blocks[blockIndex]!;
    if (block === id) return;
    if (!isUniform(block)) {
      const page = this.#page(block), table = block & IN_PAGE;
      for (let i = 0; i < BRICKS; i++) if (page[table + i]! < 0) this.#releaseBrick(page[table + i]!);
      this.#pool.release(block & ADDRESS, BRICKS_PER_BLOCK);
    }
    this.#setBlock(blockIndex, id);
  }

  /**
   * Fills a whole brick with one id.
   *
   * @internal
   */
  setBrickId(blockIndex: number, brickIndex: number, id: VoxelId): void {
    checkId(id);
    if (this.entryOfBrick(this.#blocks[blockIndex]!, brickIndex) === id) return;
    const block = this.#setBrick(blockIndex, brickIndex, id);
    // Writers go in index order, so the next brick is the likeliest to differ.
    for (let step = 1; step < BRICKS_PER_BLOCK; step++) {
      if (this.entryOfBrick(block, (brickIndex + step) % BRICKS_PER_BLOCK) !== id) return;
    }
    this.setBlockId(blockIndex, id);
  }

  /**
   * Replaces a brick with 512 ids.
   *
   * @internal
   */
  setBrickVoxels(blockIndex: number, brickIndex: number, voxels: Uint16Array): void {
    const width = encodeBrick(voxels, wordScratch);
    if (width < 0) this.setBrickId(blockIndex, brickIndex, voxels[0]!);
    else this.#setBrick(blockIndex, brickIndex, this.#storeBrick(wordScratch, 0, width));
  }

  /**
   * Replaces a brick with a packed one. The form of one that `packBrick` wrote is the {@linkcode brickWidth} of its entry.
   *
   * @internal
   */
  unpackBrick(blockIndex: number, brickIndex: number, form: number, words: Words, at: number): void {
    this.#loose = true;
    this.#setBrick(blockIndex, brickIndex, this.#storeBrick(words, at, form));
  }

  /**
   * Replaces a block with a table of 512 brick entries at `words[at]`, followed by its detail bricks in order.
   *
   * @internal
   */
  unpackBlock(blockIndex: number, words: Words, at: number): void {
    this.setBlockId(blockIndex, 0);
    const address = this.#pool.allocate(BRICKS);
    let top = 0;
    for (let i = 0, from = at + BRICKS; i < BRICKS; i++) {
      let entry = words[at + i]! | 0;
      if (entry < 0) {
        const form = brickForm(entry);
        entry = this.#storeBrick(words, from, form);
        from += WORDS_BY_FORM[form]!;
      }
      tableScratch[i] = entry;
      if (entry !== 0 && (i >> 3 & 7) > top) top = i >> 3 & 7;
    }
    this.#page(address).set(tableScratch, address & IN_PAGE);
    this.#loose = true;
    this.#setBlock(blockIndex, pointerEntry(address, top));
  }

  /**
   * Replaces blocks with all those of one packed array, which becomes part of its storage: nobody else may use it.
   *
   * @internal
   */
  adoptBlocks(blocks: readonly ArrivingBlock[]): void {
    // All before the array is adopted, because a chunk that becomes empty starts a new pool.
    for (const { x, y, z } of blocks) this.setBlockId(indexIn16(x, y, z), 0);
    const usedWords = blocks.reduce((sum, { table, end }) => sum + end - table, 0);
    const base = usedWords > 0 ? this.#pool.adopt(blocks[0]!.words, usedWords) : 0;
    for (const { x, y, z, id, words, table } of blocks) {
      if (id !== 0) this.#setBlock(indexIn16(x, y, z), id === MIXED ? linkBricks(words, table, base) : id);
    }
    this.#loose = true;
  }

  /** Narrows every brick to the fewest bits, folds those that can be, and gives back all unused memory. */
  compact(): void {
    const old = this.#pool;
    const oldPage = (entry: number) => old.pages[(entry & ADDRESS) >> TO_PAGE]!;
    this.#pool = new WordPool();
    for (let blockIndex = 0; blockIndex < BLOCKS_PER_CHUNK; blockIndex++) {
      const block = this.#blocks[blockIndex]!;
      if (isUniform(block)) continue;
      const moved = this.#blocks[blockIndex] = pointerEntry(this.#pool.allocate(BRICKS_PER_BLOCK), topLayer(block));
      for (let i = 0; i < BRICKS_PER_BLOCK; i++) {
        const brick = oldPage(block)[(block & IN_PAGE) + i]!;
        const entry = isUniform(brick) ? brick : this.#moveBrick(oldPage(brick), brick & IN_PAGE, brickForm(brick));
        this.#page(moved)[(moved & IN_PAGE) + i] = entry;
      }
    }
    this.#pool.trim();
    this.#loose = false;
  }

  /** @deprecated A detail of the storage. Use `VoxelWorld.blockId`. */
  blockEntry(blockIndex: number): number {
    return this.entryOfBlock(blockIndex);
  }

  /** @deprecated A detail of the storage. Use `VoxelWorld.brickId`. */
  brickEntry(blockEntry: number, brickIndex: number): number {
    return this.entryOfBrick(blockEntry, brickIndex);
  }

  /** @deprecated A detail of the storage. Use `get`. */
  brickVoxel(brickEntry: number, voxelIndex: number): VoxelId {
    return this.voxelOfBrick(brickEntry, voxelIndex);
  }

  /** @deprecated A detail of the storage. Use `VoxelWorld.brickId`. */
  readBrick(brickEntry: number, out: Uint16Array): void {
    this.expandBrick(brickEntry, out);
  }

  /** @deprecated A detail of the storage. Use `WorldWriter.fillBlock`. */
  fillBlock(blockIndex: number, id: VoxelId): void {
    this.setBlockId(blockIndex, id);
  }

  /** @deprecated A detail of the storage. Use `WorldWriter.fillBrick`. */
  fillBrick(blockIndex: number, brickIndex: number, id: VoxelId): void {
    this.setBrickId(blockIndex, brickIndex, id);
  }

  /** @deprecated A detail of the storage. Use `WorldWriter.writeBrick`. */
  writeBrick(blockIndex: number, brickIndex: number, voxels: Uint16Array): void {
    this.setBrickVoxels(blockIndex, brickIndex, voxels);
  }

  #page(entry: number): Int32Array {
    return this.#pool.pages[(entry & ADDRESS) >> TO_PAGE]!;
  }

  #moveBrick(words: Int32Array, at: number, form: number): number {
    if (this.#loose && widthOfForm(form) > 0) {
      decodeBrick(words, at, form, voxelScratch);
      [words, at, form] = [wordScratch, 0, encodeBrick(voxelScratch, wordScratch)];
      if (form < 0) return voxelScratch[0]!;
    }
    return this.#storeBrick(foldScratch, 0, copyFolded(words, at, form, foldScratch, 0));
  }

  #storeBrick(words: Words, at: number, form: number): number {
    const count = WORDS_BY_FORM[form]!, entry = pointerEntry(this.#pool.allocate(count), form);
    const page = this.#page(entry), to = entry & IN_PAGE;
    for (let i = 0; i < count; i++) page[to + i] = words[at + i]!;
    return entry;
  }

  #releaseBrick(entry: number): void {
    if (entry < 0) this.#pool.release(entry & ADDRESS, WORDS_BY_FORM[entry >> 28 & 7]!);
  }

  /** Puts an entry in a block's table, which is made if the block was uniform. Returns the block's entry. */
  #setBrick(blockIndex: number, brickIndex: number, entry: number): number {
    let block = this.#blocks[blockIndex]!;
    if (isUniform(block)) {
      const id = block;
      block = pointerEntry(this.#pool.allocate(BRICKS_PER_BLOCK), id === 0 ? 0 : BLOCK_BRICKS - 1);
      this.#page(block).fill(id, block & IN_PAGE, (block & IN_PAGE) + BRICKS_PER_BLOCK);
      this.#setBlock(blockIndex, block);
    }
    this.#releaseBrick(this.entryOfBrick(block, brickIndex));
    this.#page(block)[(block & IN_PAGE) + brickIndex] = entry;
    return this.#blocks[blockIndex] = reaching(block, brickIndex);
  }

  #setBlock(blockIndex: number, entry: number): void {
    if (this.isEmpty) this.#blocks = new Int32Array(BLOCKS_PER_CHUNK);
    this.#filledBlocks += Number(entry !== 0) - Number(this.#blocks[blockIndex] !== 0);
    this.#blocks[blockIndex] = entry;
    if (this.isEmpty) {
      this.#blocks = ALL_AIR;
      this.#pool = new WordPool();
    }
  }
}

/** Gives a packed block's detail bricks their addresses, in an array that starts at `base`. Returns the block's entry. */
function linkBricks(words: Int32Array, table: number, base: number): number {
  let top = 0;
  for (let i = 0, address = base + table + BRICKS; i < BRICKS; i++) {
    const brick = words[table + i]!;
    if (brick === 0) continue;
    top = Math.max(top, i >> 3 & 7);
    if (brick > 0) continue;
    words[table + i] = brick & ~ADDRESS | address;
    address += WORDS_BY_FORM[brick >> 28 & 7]!;
  }
  return pointerEntry(base + table, top);
}

/** The highest layer of a mixed block's bricks that may hold something. */
function topLayer(blockEntry: number): number {
  return blockEntry >> 28 & 7;
}

/** A mixed block's entry, with its top layer no lower than a brick's. */
function reaching(blockEntry: number, brickIndex: number): number {
  const layer = brickIndex >> 3 & 7;
  return layer > topLayer(blockEntry) ? pointerEntry(blockEntry & ADDRESS, layer) : blockEntry;
}

function checkId(id: VoxelId): void {
  if ((id & 0xffff) !== id) throw new RangeError(`Cannot store voxel id ${id}: it must be a whole number, 0 to 65535`);
}
