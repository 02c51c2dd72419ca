import { BLOCKS_PER_CHUNK, CHUNK_BLOCKS } from "@coppice/units";
import { lowestBit } from "@coppice/voxel/internal";
import { DETAILS, GpuBlock } from "./gpu_block.ts";
import type { Heap } from "./heap.ts";
import type { TypeTable } from "./type_table.ts";

const DETAIL_BITS = 2, DETAIL_MASK = (1 << DETAIL_BITS) - 1;

/**
 * The blocks of one chunk, by index, kept in flat arrays. A flight streams thousands of blocks a second, and an object
 * for each would live just long enough to make every garbage collection slow.
 */
export class BlockList {
  /** Each block's entry; 0 where there is none. */
  readonly entries: Uint32Array = new Uint32Array(BLOCKS_PER_CHUNK);
  /** For each row along x, at `y + 16 * z`, a bit for each block that is there. */
  readonly rows: Uint16Array = new Uint16Array(CHUNK_BLOCKS * CHUNK_BLOCKS);
  /** How many blocks are there. */
  count = 0;
  readonly #heap: Heap;
  readonly #types: TypeTable;
  /** The words of each block's run, over the two bits of its place in `DETAILS`. */
  readonly #runs = new Int32Array(BLOCKS_PER_CHUNK);
  readonly #bricks = new Map<number, Uint32Array>();

  /** Starts empty. */
  constructor(heap: Heap, types: TypeTable) {
    this.#heap = heap;
    this.#types = types;
  }

  /** The block at an index, which is empty if none is there. After changing it, `set` it. */
  get(index: number): GpuBlock {
    const block = new GpuBlock(this.#heap, this.#types);
    block.entry = this.entries[index]!;
    block.runWords = this.#runs[index]! >> DETAIL_BITS;
    block.detail = DETAILS[this.#runs[index]! & DETAIL_MASK]!;
    block.bricks = this.#bricks.get(index);
    return block;
  }

  /** Records a block. Whatever was there must have been released, or have become this block. */
  set(index: number, { entry, runWords, detail, bricks }: GpuBlock): void {
    if (!this.#has(index)) this.count++;
    this.rows[index >> 4]! |= 1 << (index & 15);
    this.entries[index] = entry;
    this.#runs[index] = runWords << DETAIL_BITS | DETAILS.indexOf(detail);
    if (bricks) this.#bricks.set(index, bricks);
    else this.#bricks.delete(index);
  }

  /** Takes out the block at an index, if there is one, and gives back its memory. */
  release(index: number): void {
    if (!this.#has(index)) return;
    if (this.#runs[index]! >> DETAIL_BITS > 0) this.get(index).release();
    this.count--;
    this.rows[index >> 4]! &= ~(1 << (index & 15));
    this.entries[index] = this.#runs[index] = 0;
    this.#bricks.delete(index);
  }

  /** Shows the index of each block. The visitor may release it. */
  forEach(visit: (index: number) => void): void {
    this.rows.forEach((bits, row) => {
      for (; bits !== 0; bits &= bits - 1) visit(row * CHUNK_BLOCKS + lowestBit(bits));
    });
  }

  #has(index: number): boolean {
    return (this.rows[index >> 4]! >> (index & 15) & 1) === 1;
  }
}
