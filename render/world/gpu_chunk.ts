import { VolumeLayout } from "@coppice/shaders/internal";
import { BLOCK_VOXELS, BLOCKS_PER_CHUNK, CHUNK_BLOCKS, CHUNK_VOXELS } from "@coppice/units";
import { add, AIR, type Box, type Chunk, type ChunkCoord, isUniform, scale, type Vec3 } from "@coppice/voxel";
import { highestBit, lowestBit } from "@coppice/voxel/internal";
import { detailEntry } from "./brick_encoder.ts";
import { fillEmptyBoxes } from "./empty_boxes.ts";
import { type Detail, GpuBlock } from "./gpu_block.ts";
import type { Heap } from "./heap.ts";
import type { TypeTable } from "./type_table.ts";

/** How much detail the block with this centre, in cells, may keep. */
export type DetailRule = (centre: Vec3) => Detail;

const table = new Uint32Array(BLOCKS_PER_CHUNK);

/** One chunk in the heap, with the blocks that are out of date there. */
export class GpuChunk {
  /** Which chunk it is. */
  readonly coord: ChunkCoord;
  /** Its entry in its volume's grid; 0 if it draws nothing. */
  entry = 0;
  /** The cells of its blocks that hold something. */
  bounds: Box | undefined;
  /** For each z, a bit for each x at which there is a block. */
  readonly plan: Uint16Array = new Uint16Array(CHUNK_BLOCKS);
  readonly #heap: Heap;
  readonly #types: TypeTable;
  readonly #blocks = new Map<number, GpuBlock>();
  /** By block index: a bit for each stale brick, or `undefined` for all of them. */
  readonly #stale = new Map<number, Uint32Array | undefined>();
  #tableAddress: number | undefined;

  /** Starts empty. */
  constructor(coord: ChunkCoord, heap: Heap, types: TypeTable) {
    this.coord = coord;
    this.#heap = heap;
    this.#types = types;
  }

  /** Whether it holds no block, drawn or not. */
  get isEmpty(): boolean {
    return this.#blocks.size === 0;
  }

  /** Notes that some bricks of a block changed, or all of them. It keeps `bricks`, and never writes to it. */
  invalidate(blockIndex: number, bricks?: Uint32Array): void {
    const earlier = this.#stale.get(blockIndex);
    const whole = !bricks || (this.#stale.has(blockIndex) && !earlier);
    this.#stale.set(blockIndex, whole ? undefined : earlier?.map((word, i) => word | bricks[i]!) ?? bricks);
  }

  /** Frees each block whose detail is not what the rule asks for, to upload it again. Returns whether there was one. */
  applyDetail(rule: DetailRule): boolean {
    for (const [index, block] of this.#blocks) {
      if (block.detail === rule(this.#centre(index))) continue;
      block.release();
      this.invalidate(index);
    }
    return this.#stale.size > 0;
  }

  /** Uploads what is stale. If the heap fills, it throws, and can be called again to go on. */
  update(chunk: Chunk | undefined, rule: DetailRule): void {
    this.#stale.forEach((bricks, index) => {
      const entry = chunk?.blockEntry(index) ?? AIR;
      const block = this.#blocks.get(index) ?? new GpuBlock(this.#heap, this.#types);
      if (!chunk || entry === AIR) {
        block.release();
        this.#blocks.delete(index);
      } else {
        this.#blocks.set(index, block);
        if (bricks && block.patchable && !isUniform(entry)) block.patch(chunk, entry, bricks);
        else block.upload(chunk, entry, rule(this.#centre(index)));
      }
      this.#stale.delete(index);
    });
    if (this.isEmpty) this.release();
    else this.#writeTable();
  }

  /** Gives back all its memory. */
  release(): void {
    for (const block of this.#blocks.values()) block.release();
    this.#blocks.clear();
    if (this.#tableAddress !== undefined) this.#heap.release(this.#tableAddress, BLOCKS_PER_CHUNK);
    this.#tableAddress = this.bounds = undefined;
    this.entry = 0;
  }

  #writeTable(): void {
    this.#tableAddress ??= this.#heap.allocate(BLOCKS_PER_CHUNK);
    table.fill(0);
    this.plan.fill(0);
    // A bit for each x, y and z at which there is a block.
    let flags = 0, xs = 0, ys = 0, zs = 0;
    // `for...of` would make an array for each block, and so much garbage that collecting it shows in the frame.
    this.#blocks.forEach(({ entry }, index) => {
      flags |= table[index] = entry;
      xs |= this.plan[index >> 8]! |= 1 << (index & 15);
      ys |= 1 << (index >> 4 & 15);
      zs |= 1 << (index >> 8);
    });
    fillEmptyBoxes(table, CHUNK_BLOCKS);
    this.#heap.write(this.#tableAddress, table);
    this.entry = detailEntry(this.#tableAddress, flags & VolumeLayout.ENTRY_GRASS);
    this.bounds = {
      min: this.#cells([lowestBit(xs), lowestBit(ys), lowestBit(zs)]),
      max: this.#cells([highestBit(xs) + 1, highestBit(ys) + 1, highestBit(zs) + 1]),
    };
  }

  #cells(blocks: Vec3): Vec3 {
    return add(scale(this.coord, CHUNK_VOXELS), scale(blocks, BLOCK_VOXELS));
  }

  #centre(index: number): Vec3 {
    return this.#cells([(index & 15) + 0.5, (index >> 4 & 15) + 0.5, (index >> 8) + 0.5]);
  }
}
