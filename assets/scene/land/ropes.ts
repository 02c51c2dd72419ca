// A fall leaves its lip as one sheet, which parts into ropes. Each is thrown at a speed of its own, so that some hang in
// front of others, and each swells into spray as it drops.
//
//     ~~~~~~--._            seen from the side      |||||||||      and from in front
//     rock  |  \ \                                  || ||| ||
//           |  | \ \                               (|)(|||)(|)
import { clamp, mix, smoothstep } from "@coppice/voxel/internal";
import { hashUnit } from "@coppice/voxel/random";

/** In metres a second a second. */
const GRAVITY = 9.8;

const ROPES = 6;
/** The slowest and the fastest, as shares of the speed at the lip. */
const SLOWEST = 0.65, FASTEST = 1.7;
/** Ropes are fully grown once they have fallen this many of the river's widths. */
const GROWN = 6;
/** By then, in widths: how far the outermost have moved apart, and how much the stoutest has swollen on each side. */
const FLARE = 0.45, SWELLING = 0.26;
/** It swells by this share of that in front and behind. */
const BULGE = 0.7;
/** The water on the lip is this share of the river's depth deep. */
const SHEET = 0.55;

/** One rope. Lengths are shares of the river's width. */
interface Rope {
  /** How far to the left of the middle it starts, and how much further it ends. */
  readonly left: number;
  readonly drift: number;
  /** Half its width at the lip, and what that gains. */
  readonly half: number;
  readonly swelling: number;
  /** In metres a second. */
  readonly speed: number;
  readonly foam: number;
}

/** Is given a row of cells that a rope passes through, how white it is, and how far to the left of its middle, from -1 to 1. */
export type RopeVisitor = (y: number, foam: number, aside: number) => void;

/** The water of one fall, as a pure function of place. Lengths are metres. */
export class Ropes {
  readonly #ropes: Rope[];

  /** `top` and `bottom` are the altitudes of the water above and below. */
  constructor(
    readonly fall: Readonly<Record<"top" | "bottom" | "width" | "depth" | "speed", number>>,
    seed: number,
  ) {
    this.#ropes = Array.from({ length: ROPES }, (_, i) => {
      const left = 0.92 * ((i + 0.5) / ROPES - 0.5), random = (n: number) => hashUnit(seed, i, n);
      // Stout ropes and thin ones take turns, and the water is slower at the edges.
      const stout = (i % 2 ? 0.6 : 0.2) + 0.4 * random(0);
      return {
        left,
        drift: FLARE * (1.5 * left + 0.5 * (random(1) - 0.5)),
        half: 0.62 / ROPES,
        swelling: SWELLING * stout,
        speed: fall.speed * mix(SLOWEST, FASTEST, stout * (1 - Math.abs(left))),
        foam: 0.65 + 0.35 * stout,
      };
    });
  }

  /** Visits the cells of a column that lies so far to the left of the river's middle, and so far out from the lip. */
  visit(left: number, out: number, cell: number, visitor: RopeVisitor): void {
    const { top, bottom, width, depth } = this.fall, sheet = Math.max(SHEET * depth, cell), least = 0.75 * cell;
    for (const rope of this.#ropes) {
      const { half, swelling, drift, speed } = rope, bulge = BULGE * width * swelling;
      if (Math.abs(left - width * (rope.left + drift / 2)) > width * (half + swelling + Math.abs(drift) / 2) + least) {
        continue;
      }
      const highest = top - dropAt(out - bulge - least, speed);
      const lowest = Math.max(top - sheet - dropAt(out + bulge + least, speed), bottom);
      for (let y = Math.ceil(lowest / cell - 0.5); (y + 0.5) * cell < highest; y++) {
        const fallen = top - (y + 0.5) * cell, widths = fallen / width, grown = Math.min(widths / GROWN, 1);
        // It draws in as it speeds up, before the air tears at it.
        const wide = width * (half * (1 - 0.45 * smoothstep(0, 0.7, widths)) + swelling * grown);
        const aside = (left - width * (rope.left + drift * grown)) / Math.max(wide, least);
        if (Math.abs(aside) >= 1) continue;
        const front = outAt(fallen, speed), back = fallen > sheet ? outAt(fallen - sheet, speed) : -width / 4;
        const deep = (front - back) / 2 + least + bulge * grown * Math.sqrt(1 - aside * aside);
        if (Math.abs(out - (front + back) / 2) > deep) continue;
        visitor(y, rope.foam * clamp(0.3 + 3.5 * widths, 0, 1), aside);
      }
    }
  }
}

/** How far water that left the lip at a speed has dropped when it is so far out. */
function dropAt(out: number, speed: number): number {
  return out > 0 ? GRAVITY * out * out / (2 * speed * speed) : 0;
}

/** How far out it is when it has dropped so far. */
export function outAt(drop: number, speed: number): number {
  return speed * Math.sqrt(2 * drop / GRAVITY);
}
