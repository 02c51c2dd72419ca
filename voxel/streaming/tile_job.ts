import type { JobFactories, JobFunction, ModuleJob } from "../jobs/mod.ts";
import { forEachPackedId, packBlocks, type PackedBlocks } from "../packed_blocks.ts";
import { applyEdits } from "./_apply_edits.ts";
import type { EditedBlock } from "./edits.ts";
import { Tile, type TileGenerator, type TileRequest } from "./tile.ts";

/** A tile to generate, and the edits to lay over it. */
export interface TileInput extends TileRequest {
  /** The edited blocks in its column. */
  readonly edits: readonly EditedBlock[];
}

const NAME = "coppice/tile";

/** The factory of {@linkcode tileJob}. */
export default function createTileJob(
  _: unknown,
  generate: JobFunction<Tile, void>,
): JobFunction<TileInput, PackedBlocks> {
  return (input) => {
    const tile = new Tile(input);
    const returned: unknown = generate(tile);
    if (returned instanceof Promise) {
      throw new TypeError("Cannot generate a tile with an async function: it must not wait");
    }
    applyEdits(tile, input.edits);
    const packed = packBlocks(tile.writer.world);
    // Found here, a bad id fails one job. Found on the way into a ring, it would leave a swap half made.
    forEachPackedId(packed, (id) => {
      if (id >= input.flags.length) {
        throw new RangeError(`it has voxel id ${id}, and the palette has ${input.flags.length}`);
      }
    });
    return packed;
  };
}

/** The job that runs a generator for one tile, and packs the result. */
export function tileJob(generator: TileGenerator): ModuleJob<TileInput, PackedBlocks> {
  return { name: NAME, module: import.meta.url, create: createTileJob, uses: generator };
}

/** What a bundled worker entry must list in `serveJobs` to generate tiles. */
export const STREAMING_JOBS: JobFactories = { [NAME]: createTileJob };
