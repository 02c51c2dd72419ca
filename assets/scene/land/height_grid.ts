import type { Field } from "../generator/fields.ts";
import type { Interval, Point } from "../landscape.ts";

/** Heights at evenly spaced places, as plain data. Lengths are metres. */
export interface HeightGrid {
  /** Row by row from -z: 0 stands for the first of `heights`, and 65,535 for the second. */
  readonly samples: Uint16Array;
  readonly heights: Interval;
  /** How many samples there are along x and z. */
  readonly counts: Point;
  /** Where the first sample lies. */
  readonly origin: Point;
  /** From one sample to the next. */
  readonly step: Point;
  /** Stands for the samples in a fingerprint, unless they follow from the rest of it. */
  readonly digest?: string;
}

/** The greatest sample. */
export const FULL_SAMPLE = 65535;
/** Between samples, the cubic can pass the highest or lowest by this share of their difference. */
const OVERSHOOT = 0.29;
/** The cubic along each of the four rows round a place. */
const rowValues = new Float64Array(4);

/** Numbers as the samples of a grid, and the heights that those stand for. */
export function toSamples(values: Float32Array | Float64Array): Pick<HeightGrid, "samples" | "heights"> {
  let low = Infinity, high = -Infinity;
  for (let i = 0; i < values.length; i++) low = Math.min(low, values[i]!), high = Math.max(high, values[i]!);
  const samples = new Uint16Array(values.length), scale = high > low ? FULL_SAMPLE / (high - low) : 0;
  for (let i = 0; i < values.length; i++) samples[i] = Math.round((values[i]! - low) * scale);
  return { samples, heights: [low, high] };
}

/** The heights that a grid's field never leaves. */
export function gridRange({ heights: [a, b] }: HeightGrid): Interval {
  const spare = OVERSHOOT * Math.abs(b - a);
  return [Math.min(a, b) - spare, Math.max(a, b) + spare];
}

/** A surface through a grid's samples whose slope has no jumps (Catmull-Rom). Past its edges the grid is mirrored. */
export function gridField({ samples, heights: [low, high], counts: [columns, rows], origin, step }: HeightGrid): Field {
  const scale = (high - low) / FULL_SAMPLE;
  return (x, z) => {
    const u = (x - origin[0]) / step[0], v = (z - origin[1]) / step[1], i = Math.floor(u), k = Math.floor(v);
    const a = mirror(i - 1, columns), b = mirror(i, columns), c = mirror(i + 1, columns), d = mirror(i + 2, columns);
    for (let row = 0; row < rowValues.length; row++) {
      const at = mirror(k + row - 1, rows) * columns;
      rowValues[row] = cubic(samples[at + a]!, samples[at + b]!, samples[at + c]!, samples[at + d]!, u - i);
    }
    return low + scale * cubic(rowValues[0]!, rowValues[1]!, rowValues[2]!, rowValues[3]!, v - k);
  };
}

function mirror(index: number, count: number): number {
  if (index >= 0 && index < count) return index;
  const period = Math.max(2 * (count - 1), 1), folded = Math.abs(index) % period;
  return folded < count ? folded : period - folded;
}

function cubic(a: number, b: number, c: number, d: number, t: number): number {
  return b + 0.5 * t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)));
}

/** Replaces each of a grid's values with the mean of the square round it, which is cut off at the grid's edges. */
export function blur(values: Float32Array, [columns, rows]: Point, radius: number): void {
  const sums = new Float64Array(Math.max(columns, rows) + 1);
  for (const [lines, count, apart, stride] of [[rows, columns, columns, 1], [columns, rows, 1, columns]] as const) {
    for (let line = 0, first = 0; line < lines; line++, first += apart) {
      for (let i = 0; i < count; i++) sums[i + 1] = sums[i]! + values[first + i * stride]!;
      for (let i = 0; i < count; i++) {
        // It reaches equally far both ways, so that a slope keeps its height.
        const reach = Math.min(radius, i, count - 1 - i);
        values[first + i * stride] = (sums[i + reach + 1]! - sums[i - reach]!) / (2 * reach + 1);
      }
    }
  }
}
