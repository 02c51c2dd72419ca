import type { Executor } from "../jobs/mod.ts";
import type { VoxelId, VoxelPalette } from "../materials/palette.ts";
import type { Box } from "../maths/geometry.ts";
import type { TileCache } from "./cache/tile_cache.ts";
import type { EditedBlock } from "./edits.ts";
import type { TileGenerator } from "./tile.ts";

/** What a `Streamer` streams, and within what limits. */
export interface StreamerOptions {
  /** Fills each tile. */
  readonly generator: TileGenerator;
  /** The meaning of the ids that the generator writes. */
  readonly palette: VoxelPalette;
  /** Ids that it may write. A renderer builds its shaders for them at once, instead of stalling when each first comes. */
  readonly expectedIds?: Iterable<VoxelId>;
  /** The world's extent, in voxels. */
  readonly bounds: Box;
  /** The edge of a voxel in metres; by default, the process-wide size. */
  readonly voxelSize?: number;
  /** Where tiles are generated; by default, on this thread. Closing the streamer does not close it. */
  readonly executor?: Executor;
  /** How far full detail reaches, in metres; 1,024 voxels by default. Each further ring reaches twice as far. */
  readonly radius?: number;
  /** How far anything is shown, in metres; 128 radii by default. */
  readonly horizon?: number;
  /** The share of the radii that applies out of view, above 0 and up to 1, the default. Lower it for a fixed camera. */
  readonly unseenDetail?: number;
  /** The most bytes that the rings and edits may hold; 1 GiB by default. */
  readonly memoryBytes?: number;
  /** What the device can afford, as a view's `budget` has it: it multiplies `radius`, and caps `memoryBytes`. */
  readonly budget?: { readonly detailShare: number; readonly streamingBytes: number };
  /**
   * How long an update may work, a renderer's uploading of new tiles included, in milliseconds; 1.25, or 4 while far behind,
   * and 32 until the ground is first covered.
   */
  readonly updateMs?: number;
  /**
   * The most workers that `update` keeps busy: one less than the cores, up to 4, or 5 while far behind, as each takes memory.
   * `settle` uses them all.
   */
  readonly liveWorkers?: number;
  /**
   * The ground's altitude at a place, in metres. With it, detail falls away under a viewer who flies high, and physics takes
   * the underside of that ground to be held up.
   */
  readonly altitude?: (x: number, z: number) => number;
  /** Keeps generated tiles between runs. It needs a `fingerprint`. */
  readonly cache?: TileCache;
  /** For the cache: a text that changes whenever the generator's code, parameters or voxel ids do. */
  readonly fingerprint?: string;
  /** Edits from an earlier run, with ids of this palette. */
  readonly edits?: Iterable<EditedBlock>;
  /** Is told of each tile that cannot be generated; by default, `console.error`. */
  readonly onError?: (error: Error) => void;
}

/** A streamer at one moment. */
export interface StreamerStats {
  /** The bytes that the rings and edits hold. */
  readonly bytes: number;
  /** How many tiles are shown, by ring. */
  readonly tiles: readonly number[];
  /** How many changes are known to be needed and not yet made. */
  readonly pending: number;
  /** The share of their full radii that the memory budget leaves the rings. */
  readonly reach: number;
}

/** How far a long piece of work has come. */
export interface Progress {
  /** The steps done. */
  readonly done: number;
  /** All the steps known so far. */
  readonly total: number;
}
