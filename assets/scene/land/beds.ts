import { clamp, lastAtMost } from "@coppice/voxel/internal";
import { hash, Random } from "@coppice/voxel/random";
import type { Cliff } from "../landscape.ts";

/** One layer of a cliff's rock. Lengths are metres. */
export interface Bed {
  /** Which of the cliff's strata it is. */
  readonly stratum: number;
  readonly thickness: number;
  /** How far it has weathered back into the face. */
  readonly recess: number;
  /** Decides its variant and its joints. */
  readonly seed: number;
  /** Beds lie in storeys, which stand out or back together, and so make ledges. This decides how far its own does. */
  readonly storeySeed: number;
  /** From its own top up to that of its storey. */
  readonly underStorey: number;
}

/** The sequence of beds repeats after so many of each stratum. */
const REPEATS = 64;
/** The thickness of a storey, as a share of the cliff's height. */
const STOREY = [0.1, 0.3] as const;

/** The beds of a cliff, numbered upward from the one whose bottom is at altitude 0. */
export class Beds {
  readonly meanThickness: number;
  readonly #beds: Bed[] = [];
  readonly #bottoms: Float64Array;
  readonly #period: number;

  /** The cliff must have at least one stratum. */
  constructor({ strata, height }: Pick<Cliff<unknown>, "strata" | "height">, seed: number) {
    const random = new Random(seed), count = REPEATS * strata.length;
    for (let i = 0, storeySeed = 0, underStorey = 0, storey = 0; i < count; i++) {
      const stratum = i % strata.length, { thickness: [thin, thick], recess } = strata[stratum]!;
      // Thin beds are commoner than thick ones.
      const thickness = thin + (thick - thin) * random.next() * random.between(0.4, 1);
      if (underStorey >= storey) {
        [storeySeed, underStorey, storey] = [random.bits(), 0, height * random.between(...STOREY)];
      }
      this.#beds.push({
        stratum,
        thickness,
        recess,
        seed: hash(seed, i) >>> 2,
        storeySeed: storeySeed >>> 2,
        underStorey,
      });
      underStorey += thickness;
    }
    this.#beds.reverse();
    this.#bottoms = new Float64Array(count + 1);
    this.#beds.forEach(({ thickness }, i) => this.#bottoms[i + 1] = this.#bottoms[i]! + thickness);
    this.#period = this.#bottoms[count]!;
    this.meanThickness = this.#period / count;
  }

  /** The number of the bed at an altitude. */
  at(altitude: number): number {
    const repeat = Math.floor(altitude / this.#period), count = this.#beds.length;
    return repeat * count + lastAtMost(this.#bottoms, altitude - repeat * this.#period, count);
  }

  get(number: number): Bed {
    const count = this.#beds.length;
    return this.#beds[number - Math.floor(number / count) * count]!;
  }

  /** Where an altitude lies in a bed: from -1 at its underside or lower, to 1 at its top or higher. */
  heightIn(number: number, altitude: number): number {
    return clamp(2 * (altitude - this.bottom(number)) / this.get(number).thickness - 1, -1, 1);
  }

  /** The altitude of a bed's underside. */
  bottom(number: number): number {
    const count = this.#beds.length, repeat = Math.floor(number / count);
    return repeat * this.#period + this.#bottoms[number - repeat * count]!;
  }
}
