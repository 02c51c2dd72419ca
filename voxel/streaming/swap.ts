import { BLOCKS_PER_CHUNK } from "@coppice/units";
import { freeBuffers } from "../jobs/buffers.ts";
import type { Task } from "../jobs/mod.ts";
import type { Change } from "./plan.ts";
import type { PackedTile } from "./tile_job.ts";
import type { TileNode } from "./tile_tree.ts";

const CHUNK_TABLE_BYTES = BLOCKS_PER_CHUNK * Int32Array.BYTES_PER_ELEMENT;

/** A change whose tiles are being generated. They wait here until all have come, and then go in together. */
export class Swap {
  /** The tiles that it brings in. */
  readonly tiles: readonly TileNode[];
  /** The tiles' blocks, once all have come. */
  packed: readonly PackedTile[] | undefined;
  /** The first tile that could not be generated. */
  failure: { readonly tile: TileNode; readonly error: unknown } | undefined;
  /** Lower is sooner. */
  priority: number;
  readonly #tasks: readonly Task<PackedTile>[];

  /** `quarters` are those of a split. `onDone` is called when it has them all, or a failure. */
  constructor(
    readonly change: Change,
    readonly quarters: TileNode[] | undefined,
    submit: (tile: TileNode) => Task<PackedTile>,
    onDone: () => void,
  ) {
    const tiles = this.tiles = quarters?.flatMap((quarter) => quarter.leaves()) ??
      (change.kind === "show" ? [change.node] : []);
    this.priority = change.priority;
    this.#tasks = tiles.map(submit);
    const noted = this.#tasks.map(({ result }, i) =>
      result.catch((error) => {
        this.failure ??= { tile: tiles[i]!, error };
        throw error;
      })
    );
    Promise.all(noted).then((packed) => this.packed = packed, () => this.cancel()).then(onDone);
  }

  /** The most that its tiles can add to the rings. */
  get bytes(): number {
    return (this.packed ?? []).flatMap(({ chunks }) => chunks)
      .reduce((sum, packed) => sum + packed.byteLength + CHUNK_TABLE_BYTES, 0);
  }

  reprioritise(priority: number): void {
    this.priority = priority;
    for (const task of this.#tasks) task.priority = priority;
  }

  /** Gives up its tiles, and frees those that have come. */
  cancel(): void {
    for (const task of this.#tasks) {
      task.cancel();
      task.result.then(({ chunks, image }) => freeBuffers([chunks, image]), () => {});
    }
  }
}
