/** Plots along each side of the square that is remembered. It wraps round, so a plot evicts only one far away. */
const SIDE = 128;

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
    this.slots = new Float64Array((2 + numbers) * SIDE * SIDE);
  }

  /** Where a plot's numbers lie in `slots` until the next call, or 0 if it has none. */
  find(i: number, k: number): number {
    const { slots } = this, at = (2 + this.numbers) * ((i & SIDE - 1) + SIDE * (k & SIDE - 1));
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
