import type { VoxelEditor } from "@coppice/voxel";
import type { Body } from "../bodies/body.ts";

/** What came of a carve, or of breaking off what an edit left loose. */
export interface Cut {
  /** The new bodies; of those from one source, the largest comes first. */
  readonly pieces: readonly Body[];
  /** How many voxels went as crumbs, old or new, to keep to `maxCrumbs`. */
  readonly crumbled: number;
  /**
   * Puts its pieces and its own crumbs back where they came from, and restores what `carve` removed. Later cuts into its
   * pieces are undone first. Calling it again does nothing.
   */
  undo(): void;
  /**
   * What it keeps for that.
   *
   * @internal
   */
  readonly wayBack?: WayBack;
}

/** What a cut keeps only so that it can be undone. */
export interface WayBack {
  /** Those whose history it is in. */
  readonly editors: readonly VoxelEditor[];
  /** The bytes of its crumbs' voxels, which outlast their bodies. */
  readonly crumbBytes: number;
}

/** A cut that is being made a little at a time, by `Physics.step`. */
export interface Cutting {
  /** What came of it; `undefined` until it is done. */
  readonly cut: Cut | undefined;
  /** Does all that is left of it now, and of any that were started before it. */
  finish(): Cut;
}

/** Options of `Physics.startCarve` and `Physics.startBreakOff`. */
export interface CuttingOptions {
  /** Is called when the cut is done, before its pieces have moved. */
  readonly onDone?: (cut: Cut) => void;
}
