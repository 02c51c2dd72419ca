import { hash } from "@coppice/voxel/random";

/** What each octave's value goes through: nothing, or a fold that makes sharp crests or round hummocks. */
export type OctaveShape = "rolling" | "ridged" | "billowy";

const TO_UNIT = 1 / 2 ** 32;
/** For each octave: the x and z of the lattice cell last sampled, and the hashes of its four corners. */
const CELL_NUMBERS = 6;

/**
 * Octaves of `noise2`, with seeds from `seed` up, the first one unit across. Each is turned and shifted, or the lattice
 * would show as a grid of ridges.
 *
 * A landscape takes tens of millions of these, mostly in the same cell as the one before. So the corners are remembered,
 * and `noise2` is written out: engines box a fraction that a call returns. The sums are the same, and round alike.
 */
export function octaveNoise(
  seed: number,
  octaves: number,
  roughness: number,
  shape: OctaveShape = "rolling",
): (x: number, z: number) => number {
  const cells = new Float64Array(CELL_NUMBERS * octaves).fill(NaN);
  const fold = shape === "rolling" ? 0 : shape === "billowy" ? 1 : -1;
  return (firstX, firstZ) => {
    // V8 keeps these unboxed through the loop only if it sees that they start as numbers.
    let sum = 0, weight = 1, x = +firstX, z = +firstZ;
    for (let at = 0; at < cells.length; at += CELL_NUMBERS) {
      const turned = 0.8 * x - 0.6 * z + 0.37;
      z = 0.6 * x + 0.8 * z + 0.71;
      x = turned;
      const i = Math.floor(x), k = Math.floor(z);
      if (cells[at] !== i || cells[at + 1] !== k) {
        cells[at] = i;
        cells[at + 1] = k;
        hashCorners(seed + at / CELL_NUMBERS, cells, at);
      }
      const s = x - i, t = z - k, u = s * s * (3 - 2 * s), w = t * t * (3 - 2 * t);
      const near = cells[at + 2]! * (1 - u) + cells[at + 3]! * u, far = cells[at + 4]! * (1 - u) + cells[at + 5]! * u;
      const value = (near * (1 - w) + far * w) * 2 * TO_UNIT - 1;
      sum += weight * (fold === 0 ? value : fold * (2 * Math.abs(value) - 1));
      weight *= roughness;
      x *= 2;
      z *= 2;
    }
    return sum;
  };
}

function hashCorners(seed: number, cells: Float64Array, at: number): void {
  const i = cells[at]! | 0, k = cells[at + 1]! | 0;
  cells[at + 2] = hash(seed, i, 0, k);
  cells[at + 3] = hash(seed, i + 1, 0, k);
  cells[at + 4] = hash(seed, i, 0, k + 1);
  cells[at + 5] = hash(seed, i + 1, 0, k + 1);
}
