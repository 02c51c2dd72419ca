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
}
