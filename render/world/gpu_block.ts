import { VolumeLayout } from "@coppice/shaders/internal";
import { BLOCK_BRICKS, BRICKS_PER_BLOCK } from "@coppice/units";
import { type Chunk, isUniform } from "@coppice/voxel";
import { BrickEncoder, brickStandIn, detailEntry, MAX_ENCODED_WORDS, standIn, uniformEntry } from "./brick_encoder.ts";
import { fillEmptyBoxes } from "./empty_boxes.ts";
import type { Heap } from "./heap.ts";
import type { TypeTable } from "./type_table.ts";

const { ENTRY_ADDRESS, ENTRY_GRASS, ENTRY_MIXED, HEAP_ALIGNMENT } = VolumeLayout;

/** The smallest thing that a block keeps on the GPU. Anything but `voxels` is a way to save memory. */
export type Detail = "voxels" | "bricks" | "block";

const encoder = new BrickEncoder();
/** A block as it is uploaded: its table, then its bricks. */
const image = new Uint32Array(BRICKS_PER_BLOCK * (1 + MAX_ENCODED_WORDS));
const brickImage = image.subarray(BRICKS_PER_BLOCK);
/** The words of each detail brick in the table; 0 for the others. */
const sizes = new Uint16Array(BRICKS_PER_BLOCK);
const standIns = new Uint16Array(BRICKS_PER_BLOCK);
const NO_BRICKS = new Uint32Array(0);

const addressOf = (entry: number): number => (entry & ENTRY_ADDRESS) * HEAP_ALIGNMENT;

/**
 * One block in the heap. It is first uploaded as one run, its table and then its bricks; a brick that an edit gives
 * another size moves to a run of its own.
 */
export class GpuBlock {
  /** Its entry in its chunk's table; 0 if it draws nothing. */
  entry = 0;
  /** How much of it is on the GPU. */
  detail: Detail = "voxels";
  readonly #heap: Heap;
  readonly #types: TypeTable;
  #runWords = 0;
  /** Two words for each detail brick: its index, with its size from bit 16; and its entry. */
  #bricks = NO_BRICKS;

  /** Starts empty. */
  constructor(heap: Heap, types: TypeTable) {
    this.#heap = heap;
    this.#types = types;
  }

  /** Whether single bricks can be replaced in it. */
  get patchable(): boolean {
    return this.#runWords > 0 && this.detail === "voxels";
  }

  /** Replaces it with the block that has this entry in a chunk. If the heap is full, it is left empty. */
  upload(chunk: Chunk, blockEntry: number, detail: Detail): void {
    this.release();
    this.detail = detail;
    if (isUniform(blockEntry) || detail === "block") {
      this.entry = uniformEntry(isUniform(blockEntry) ? blockEntry : blockStandIn(chunk, blockEntry), this.#types);
      return;
    }
    let words = BRICKS_PER_BLOCK;
    sizes.fill(0);
    for (let i = 0; i < BRICKS_PER_BLOCK; i++) {
      const brick = chunk.brickEntry(blockEntry, i);
      if (isUniform(brick) || detail === "bricks") {
        image[i] = uniformEntry(isUniform(brick) ? brick : brickStandIn(chunk, brick), this.#types);
      } else {
        encoder.encode(chunk, brick, this.#types, image, words);
        image[i] = detailEntry(words, encoder.flags);
        words += sizes[i] = encoder.words;
      }
    }
    const address = this.#heap.allocate(words);
    for (let i = 0; i < BRICKS_PER_BLOCK; i++) if (sizes[i] !== 0) image[i]! += address / HEAP_ALIGNMENT;
    this.#runWords = words;
    this.#finish(address, words);
  }

  /** Uploads again only the bricks whose bit is set in `dirty`. If the heap is full, some are left empty. */
  patch(chunk: Chunk, blockEntry: number, dirty: Uint32Array): void {
    sizes.fill(0);
    image.fill(0, 0, BRICKS_PER_BLOCK);
    for (let i = 0; i < this.#bricks.length; i += 2) {
      const index = this.#bricks[i]! & 0xffff;
      sizes[index] = this.#bricks[i]! >>> 16;
      image[index] = this.#bricks[i + 1]!;
    }
    try {
      for (let i = 0; i < BRICKS_PER_BLOCK; i++) {
        const brick = chunk.brickEntry(blockEntry, i);
        if (isUniform(brick)) {
          this.#dropBrick(i);
          image[i] = uniformEntry(brick, this.#types);
        } else if (sizes[i] === 0 || dirty[i >> 5]! >>> i & 1) {
          this.#patchBrick(chunk, brick, i);
        }
      }
    } finally {
      this.#finish(addressOf(this.entry), BRICKS_PER_BLOCK);
    }
  }

  /** Gives back its memory, and becomes empty. */
  release(): void {
    for (let i = 0; i < this.#bricks.length; i += 2) this.#releaseOwnRun(this.#bricks[i + 1]!, this.#bricks[i]! >>> 16);
    if (this.#runWords > 0) this.#heap.release(addressOf(this.entry), this.#runWords);
    this.entry = this.#runWords = 0;
    this.#bricks = NO_BRICKS;
  }

  #patchBrick(chunk: Chunk, brick: number, index: number): void {
    encoder.encode(chunk, brick, this.#types, brickImage, 0);
    let address = addressOf(image[index]!);
    if (sizes[index] !== encoder.words) {
      this.#dropBrick(index);
      address = this.#heap.allocate(encoder.words);
    }
    this.#heap.write(address, brickImage, encoder.words);
    image[index] = detailEntry(address, encoder.flags);
    sizes[index] = encoder.words;
  }

  #dropBrick(index: number): void {
    if (sizes[index] !== 0) this.#releaseOwnRun(image[index]!, sizes[index]!);
    image[index] = sizes[index] = 0;
  }

  #releaseOwnRun(brickEntry: number, words: number): void {
    const fromStart = addressOf(brickEntry) - addressOf(this.entry);
    if (fromStart < 0 || fromStart >= this.#runWords) this.#heap.release(addressOf(brickEntry), words);
  }

  /** Records the table in `image`, and writes the first `words` of the image. */
  #finish(address: number, words: number): void {
    let flags = 0, count = 0;
    for (let i = 0; i < BRICKS_PER_BLOCK; i++) {
      flags |= image[i]!;
      if (sizes[i] !== 0) count++;
    }
    const bricks = this.#bricks = new Uint32Array(2 * count);
    for (let i = 0, at = 0; at < bricks.length; i++) {
      if (sizes[i] === 0) continue;
      bricks[at++] = i | sizes[i]! << 16;
      bricks[at++] = image[i]!;
    }
    this.entry = detailEntry(address, flags & (ENTRY_GRASS | ENTRY_MIXED));
    fillEmptyBoxes(image, BLOCK_BRICKS);
    this.#heap.write(address, image, words);
  }
}

function blockStandIn(chunk: Chunk, blockEntry: number): number {
  for (let i = 0; i < BRICKS_PER_BLOCK; i++) standIns[i] = brickStandIn(chunk, chunk.brickEntry(blockEntry, i));
  return standIn(standIns);
}
