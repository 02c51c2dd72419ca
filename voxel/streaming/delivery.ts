import { freeBuffers } from "../jobs/buffers.ts";
import type { VoxelScene } from "../scene/scene.ts";
import type { ArrivingBlock } from "../storage/arrival.ts";
import { MIXED } from "../storage/brick.ts";
import { listArrivingBlocks } from "../storage/packed_blocks.ts";
import { encodedBlocks } from "../traced/tile_image.ts";
import type { Rings } from "./rings.ts";
import type { Swap } from "./swap.ts";
import type { PackedTile } from "./tile_job.ts";

/** Shows the blocks that a swap brings to the observers of their ring, in steps that each take little time. */
export class Delivery {
  /** By tile and then by chunk, the blocks that have been listed so far. */
  readonly blocks: ArrivingBlock[][][] = [];
  /** The scene of each tile's ring. */
  readonly #scenes: readonly VoxelScene[];
  readonly #steps: Iterator<void>;

  /** All the swap's tiles must have come. */
  constructor(readonly swap: Swap, rings: Rings) {
    this.#scenes = swap.tiles.map(({ ring }) => rings.volumes[ring]!.scene);
    this.#steps = this.#show(swap.packed!);
  }

  /** Takes the next step. Returns false if there was none, and the tiles can go in. */
  advance(): boolean {
    return !this.#steps.next().done;
  }

  /** Tells the observers that the tiles will not come after all. */
  cancel(): void {
    for (const scene of this.#scenes) for (const observer of scene.arrivalObservers) observer.forget();
  }

  *#show(tiles: readonly PackedTile[]): Generator<void> {
    for (const [i, { chunks, image }] of tiles.entries()) {
      const observers = this.#scenes[i]!.arrivalObservers, encoded = image && encodedBlocks(image);
      this.blocks.push(chunks.map(listArrivingBlocks));
      for (const block of this.blocks[i]!.flat()) {
        const ready = block.id === MIXED ? encoded?.next().value : undefined;
        // Asked anew for each block, as an observer may leave between two steps.
        for (const observer of observers) observer.prepare(block, ready);
        // A uniform block costs less than looking at the clock.
        if (block.id === MIXED && observers.size > 0) yield;
      }
      freeBuffers(image);
    }
  }
}
