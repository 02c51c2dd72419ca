// Valleys by the stream power law: each cell drains to a neighbour, and wears down towards it faster the more land
// drains through it. The implicit step is that of Braun and Willett (2013), and the routing is Priority-Flood (Barnes,
// Lehman and Mulla, 2014). It starts on a coarse grid, which settles the main valleys cheaply, and then refines them.
import { mix, smoothstep } from "@coppice/voxel/internal";
import { hashUnit } from "@coppice/voxel/random";
import type { Field } from "../generator/fields.ts";
import type { Point } from "../landscape.ts";
import { CellQueue } from "./cell_queue.ts";
import { blur, gridField, type HeightGrid, toSamples } from "./height_grid.ts";

/** What is eroded. */
export interface ErosionJob {
  /** The altitude of the ground before it. */
  readonly ground: Field;
  readonly center: Point;
  readonly size: number;
  readonly cells: number;
  readonly strength: number;
  readonly seed: number;
  /** Water leaves the land at this altitude, and at the edges of the square. */
  readonly sea: number;
}

const COARSEST_CELLS = 48;
const ROUNDS = 4;
/** The rate of wear in one round at full strength, for the square root of the cells that drain through a place. */
const WEAR = 0.32;
/** No slope is left steeper than this gradient, unless it began so. */
const REPOSE = 0.7;
/** How far each round moves a cell towards the mean of those round it. */
const CREEP = 0.4;
/** The least gradient of a valley's floor. */
const LEAST_FALL = 0.002;
/** The steps to each of a cell's neighbours. The odd ones are diagonal. */
const ALONG_X = Int8Array.of(1, 1, 0, -1, -1, -1, 0, 1), ALONG_Z = Int8Array.of(0, 1, 1, 1, 0, -1, -1, -1);

/** What erosion adds to the ground: it is negative in valleys, and positive where hollows have silted up. */
export function erode(job: ErosionJob): HeightGrid {
  const { ground, center, size, cells } = job, origin: Point = [center[0] - size / 2, center[1] - size / 2];
  const coarser = cells >= 2 * COARSEST_CELLS ? gridField(erode({ ...job, cells: cells >> 1 })) : () => 0;
  const step = size / (cells - 1), before = new Float32Array(cells * cells), heights = new Float32Array(cells * cells);
  for (let at = 0; at < heights.length; at++) {
    const x = origin[0] + at % cells * step, z = origin[1] + Math.floor(at / cells) * step;
    before[at] = ground(x, z);
    heights[at] = before[at]! + coarser(x, z);
  }
  const basin = new Drainage(heights, cells, step, job);
  for (let round = 0; round < ROUNDS; round++) {
    basin.route();
    basin.wear(before, job.strength);
    basin.creep(before);
  }
  // Creep can dam a valley, so what lies behind each dam silts up.
  basin.route();
  basin.wear(before, 0);
  return {
    ...toSamples(heights.map((height, at) => height - before[at]!)),
    counts: [cells, cells],
    origin,
    step: [step, step],
  };
}

/** What an eroded grid adds to the ground at each place; nothing, beyond its edges. */
export function erosionField(grid: HeightGrid): Field {
  const inside = gridField(grid), { origin: [west, north], step: [step], counts: [cells] } = grid;
  const size = step * (cells - 1);
  return (x, z) => {
    const margin = Math.min(x - west, west + size - x, z - north, north + size - z);
    return margin <= 0 ? 0 : inside(x, z) * smoothstep(0, step, margin);
  };
}

/** Where the water of each cell of a square goes. */
class Drainage {
  /** The cell that each drains to; an outlet drains to itself. */
  readonly #receivers: Int32Array;
  /** Every cell, each after the one that it drains to. */
  readonly #order: Int32Array;
  /** How many cells drain through each. */
  readonly #areas: Float32Array;

  constructor(readonly heights: Float32Array, readonly cells: number, readonly step: number, readonly job: ErosionJob) {
    this.#receivers = new Int32Array(heights.length);
    this.#order = new Int32Array(heights.length);
    this.#areas = new Float32Array(heights.length);
  }

  /** Floods the land from its outlets upward, so that even a hollow has a way out. */
  route(): void {
    const { heights, cells, job } = this, receivers = this.#receivers.fill(-1), order = this.#order;
    const queue = new CellQueue(heights.length), done = new Uint8Array(heights.length);
    for (let at = 0; at < heights.length; at++) {
      const i = at % cells, k = (at - i) / cells;
      if (Math.min(i, k) === 0 || Math.max(i, k) === cells - 1 || heights[at]! <= job.sea) {
        queue.push(receivers[at] = at, heights[at]!);
      }
    }
    for (let count = 0; count < order.length; count++) {
      const at = order[count] = queue.pop(), i = at % cells, k = (at - i) / cells;
      let steepest = 0;
      for (let side = 0; side < ALONG_X.length; side++) {
        const x = i + ALONG_X[side]!, z = k + ALONG_Z[side]!, other = x + z * cells;
        if (x < 0 || z < 0 || x >= cells || z >= cells) continue;
        if (receivers[other] === -1) {
          receivers[other] = at;
          queue.push(other, heights[other]!);
        } else if (done[other] && receivers[at] !== at && heights[at]! - heights[other]! > steepest) {
          // Always taking the steepest way would run every gully along one of the grid's eight directions.
          const fall = (heights[at]! - heights[other]!) * (side & 1 ? Math.SQRT1_2 : 1) * hashUnit(job.seed, at, side);
          if (fall > steepest) steepest = fall, receivers[at] = other;
        }
      }
      done[at] = 1;
    }
    const areas = this.#areas.fill(1);
    for (let count = order.length - 1; count >= 0; count--) {
      const at = order[count]!;
      if (receivers[at] !== at) areas[receivers[at]!]! += areas[at]!;
    }
  }

  /** Wears each cell down towards its receiver, but leaves it a fall to there. */
  wear(before: Float32Array, strength: number): void {
    const { heights, job } = this;
    for (let count = 0; count < heights.length; count++) {
      const at = this.#order[count]!, to = this.#receivers[at]!;
      if (to === at) continue;
      const straight = Math.abs(to - at) === 1 || Math.abs(to - at) === this.cells, run = straight ? 1 : Math.SQRT2;
      const below = Math.max(heights[to]!, job.sea), rate = WEAR * strength * Math.sqrt(this.#areas[at]! - 1) / run;
      const highest = strength > 0 ? below + Math.max(REPOSE * run * this.step, before[at]! - before[to]!) : Infinity;
      const worn = Math.min((heights[at]! + rate * below) / (1 + rate), highest);
      heights[at] = Math.max(worn, heights[to]! + LEAST_FALL * run * this.step);
    }
  }

  /** Lets the slopes slump a little, which hides the grid. */
  creep(before: Float32Array): void {
    const { heights, cells } = this, change = heights.map((height, at) => height - before[at]!);
    blur(change, [cells, cells], 1);
    for (let at = 0; at < heights.length; at++) {
      if (this.#receivers[at] !== at) heights[at] = mix(heights[at]!, before[at]! + change[at]!, CREEP);
    }
  }
}
