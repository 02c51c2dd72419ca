import type { Task } from "../jobs/mod.ts";
import type { PackedBlocks } from "../packed_blocks.ts";
import type { Change } from "./_plan.ts";
import type { TileNode } from "./_tile_tree.ts";

/** A change whose tiles are being generated. They wait here until all have come, and then go in together. */
export class Swap {
  /** The tiles' blocks, once all have come. */
  blocks: readonly PackedBlocks[] | undefined;
  /** The first tile that could not be generated. */
  failure: { readonly tile: TileNode; readonly error: unknown } | undefined;
  readonly #tasks: readonly Task<PackedBlocks>[];

  /** `onDone` is called when it has blocks or a failure. */
  constructor(
    readonly change: Change,
    readonly tiles: readonly TileNode[],
    submit: (tile: TileNode) => Task<PackedBlocks>,
    onDone: () => void,
  ) {
    this.#tasks = tiles.map(submit);
    const noted = this.#tasks.map(({ result }, i) =>
      result.catch((error) => {
        this.failure ??= { tile: tiles[i]!, error };
        throw error;
      })
    );
    Promise.all(noted).then((blocks) => this.blocks = blocks, () => this.cancel()).then(onDone);
  }

  get bytes(): number {
    return this.blocks?.reduce((sum, packed) => sum + packed.byteLength, 0) ?? 0;
  }

  reprioritise(priority: number): void {
    for (const task of this.#tasks) task.priority = priority;
  }

  cancel(): void {
    for (const task of this.#tasks) task.cancel();
  }
}
