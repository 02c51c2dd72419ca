import { BRICKS_PER_BLOCK } from "@coppice/units";

const MOST_KEPT = 255, FORGOTTEN_AT_ONCE = 128;

/**
 * When each brick of a block last changed, in a byte each. Changes that are over a hundred versions old count as a little newer than
 * they are, which only sends a brick again.
 */
export class Versions {
  /** How many changes the block has had. */
  latest = 0;
  /** For each brick, 0 if it has never changed, or else its version less `#floor`. */
  readonly #bricks = new Uint8Array(BRICKS_PER_BLOCK);
  #floor = 0;

  /** Notes a change to the bricks of a mask. */
  add(mask: Uint32Array): void {
    const bricks = this.#bricks;
    if (++this.latest - this.#floor > MOST_KEPT) {
      this.#floor += FORGOTTEN_AT_ONCE;
      bricks.set(bricks.map((version) => version && Math.max(version - FORGOTTEN_AT_ONCE, 1)));
    }
    for (let i = 0; i < BRICKS_PER_BLOCK; i++) if (mask[i >> 5]! & 1 << i) bricks[i] = this.latest - this.#floor;
  }

  /** The bricks that have changed since a version. */
  since(version: number): Set<number> {
    const changed = new Set<number>(), least = Math.max(version - this.#floor, 0);
    for (let i = 0; i < BRICKS_PER_BLOCK; i++) if (this.#bricks[i]! > least) changed.add(i);
    return changed;
  }
}
