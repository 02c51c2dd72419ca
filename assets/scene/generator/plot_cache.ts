/**
 * Plots are remembered row after row, round a ring of slots. Few are asked for again by a later tile, so it need only hold
 * the neighbours of those in hand. With this stride, none evicts another in 221 x 9 plots, in 59 x 28 or in 44 x 37.
 */
const SLOTS = 2048, ROW_STRIDE = 221;

/**
 * Remembers a function from a plot's two whole-number coordinates to a few numbers, or to nothing. They are kept in one
 * flat array: as objects, they would live just long enough to swell a worker's heap by tens of megabytes.
 */
export class PlotCache {
  /**
   * For each slot: the middle of the plot, and then its numbers, the first of which is `NaN` if it has none. No middle is 0,
   * so a slot needs no filling, and takes no memory until it is used.
   */
  readonly slots: Float64Array;

  constructor(readonly numbers: number, readonly make: (i: number, k: number) => readonly number[] | undefined) {
    this.slots = new Float64Array((2 + numbers) * SLOTS);
  }

  /** Where a plot's numbers lie in `slots` until the next call, or 0 if it has none. */
  find(i: number, k: number): number {
    const { slots } = this, at = (2 + this.numbers) * (i + Math.imul(k, ROW_STRIDE) & SLOTS - 1);
    if (slots[at] !== i + 0.5 || slots[at + 1] !== k + 0.5) {
      const made = this.make(i, k);
      slots[at] = i + 0.5;
      slots[at + 1] = k + 0.5;
      slots[at + 2] = NaN;
      for (let n = 0; made && n < made.length; n++) slots[at + 2 + n] = made[n]!;
    }
    return Number.isNaN(slots[at + 2]) ? 0 : at + 2;
  }
}
