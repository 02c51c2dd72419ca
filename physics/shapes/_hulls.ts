// Convex decomposition of a set of cells. The part that encloses the most empty cells is cut in two, again and again,
// until each is nearly full or there are enough of them.
import type { Vec3 } from "@coppice/voxel";
import { HULL_AXES, LATTICE_AXES } from "./_directions.ts";

/** A cell of a coarse lattice that holds something. */
export interface Lump {
  /** Its place on the lattice. */
  readonly at: Vec3;
  /** The tight box round what it holds, in fine cells. */
  readonly min: Vec3;
  readonly max: Vec3;
}

/** A part may enclose this many empty cells for each that it holds. */
const TOLERATED_WASTE = 0.2;

interface Part {
  readonly lumps: readonly Lump[];
  /** The least and most of the lumps' places along each of the lattice's axes. */
  readonly ranges: Float64Array;
  /** The empty cells that it encloses, beyond those tolerated. */
  readonly excess: number;
}

/** The corners of at most `maxParts` convex hulls that cover the lumps. */
export function convexHulls(lumps: readonly Lump[], maxParts: number): Vec3[][] {
  const parts = [measure(lumps)];
  while (parts.length < maxParts) {
    const worst = parts.reduce((a, b) => b.excess > a.excess ? b : a);
    if (worst.excess <= 0) break;
    parts.splice(parts.indexOf(worst), 1, ...split(worst).map(measure));
  }
  return parts.map((part) => furthestCorners(part.lumps));
}

function measure(lumps: readonly Lump[]): Part {
  const ranges = new Float64Array(2 * LATTICE_AXES.length);
  LATTICE_AXES.forEach(([x, y, z], i) => {
    let least = 2 ** 30, most = -least;
    for (const { at } of lumps) {
      const along = x * at[0] + y * at[1] + z * at[2];
      if (along < least) least = along;
      if (along > most) most = along;
    }
    ranges[2 * i] = least, ranges[2 * i + 1] = most;
  });
  return { lumps, ranges, excess: enclosedCells(ranges) - lumps.length * (1 + TOLERATED_WASTE) };
}

/** How many lattice cells lie within every range, counted a row at a time. */
function enclosedCells(ranges: Float64Array): number {
  let count = 0;
  for (let z = ranges[4]!; z <= ranges[5]!; z++) {
    for (let y = ranges[2]!; y <= ranges[3]!; y++) {
      let first = ranges[0]!, last = ranges[1]!;
      for (let i = 3; i < LATTICE_AXES.length && first <= last; i++) {
        const axis = LATTICE_AXES[i]!, rest = axis[1] * y + axis[2] * z;
        const least = ranges[2 * i]! - rest, most = ranges[2 * i + 1]! - rest;
        if (axis[0] > 0) first = Math.max(first, least), last = Math.min(last, most);
        else if (axis[0] < 0) first = Math.max(first, -most), last = Math.min(last, -least);
        else if (least > 0 || most < 0) last = -Infinity;
      }
      count += Math.max(last - first + 1, 0);
    }
  }
  return count;
}

/** Cuts on the lattice plane that leaves the two smallest boxes, or of those the one nearest the middle. */
function split({ lumps, ranges }: Part): Lump[][] {
  let best = { cost: Infinity, axis: 0, plane: 0 };
  for (let axis = 0; axis < 3; axis++) {
    const first = ranges[2 * axis]!, count = ranges[2 * axis + 1]! - first + 1, u = (axis + 1) % 3, v = (axis + 2) % 3;
    const slices = Array.from({ length: count }, emptySlice);
    for (const { at } of lumps) grow(slices[at[axis]! - first]!, at[u]!, at[u]!, at[v]!, at[v]!);
    const before = runningVolumes(slices), after = runningVolumes(slices.reverse());
    for (let i = 1; i < count; i++) {
      const cost = before[i - 1]! + after[count - 1 - i]! - Math.min(i, count - i) / 1024;
      if (cost < best.cost) best = { cost, axis, plane: first + i };
    }
  }
  const { axis, plane } = best;
  return [lumps.filter(({ at }) => at[axis]! < plane), lumps.filter(({ at }) => at[axis]! >= plane)];
}

/** The least and most of a slice's cells along its two axes. */
type Slice = [number, number, number, number];

function emptySlice(): Slice {
  return [Infinity, -Infinity, Infinity, -Infinity];
}

function grow(slice: Slice, leastU: number, mostU: number, leastV: number, mostV: number): void {
  slice[0] = Math.min(slice[0], leastU), slice[1] = Math.max(slice[1], mostU);
  slice[2] = Math.min(slice[2], leastV), slice[3] = Math.max(slice[3], mostV);
}

/** The volume of the box round the first slice, the first two, and so on. */
function runningVolumes(slices: readonly Slice[]): number[] {
  const all = emptySlice();
  let depth = 0;
  return slices.map((slice, i) => {
    if (slice[0] <= slice[1]) depth = i + 1;
    grow(all, ...slice);
    return depth * (all[1] - all[0] + 1) * (all[3] - all[2] + 1);
  });
}

/** The lumps' furthest corners both ways along each of the hull's axes. */
function furthestCorners(lumps: readonly Lump[]): Vec3[] {
  const corners = new Map<string, Vec3>();
  for (const axis of HULL_AXES) {
    for (const side of [1, -1]) {
      // The tilt breaks ties, so that a flat face gives its corners and nothing between.
      const x = side * (axis[0] + 1e-4), y = side * (axis[1] + 1.3e-4), z = side * (axis[2] + 1.7e-4);
      let most = -Infinity, furthest = lumps[0]!;
      for (const lump of lumps) {
        const { min, max } = lump;
        const along = x * (x > 0 ? max : min)[0] + y * (y > 0 ? max : min)[1] + z * (z > 0 ? max : min)[2];
        if (along > most) most = along, furthest = lump;
      }
      const { min, max } = furthest;
      const corner: Vec3 = [(x > 0 ? max : min)[0], (y > 0 ? max : min)[1], (z > 0 ? max : min)[2]];
      corners.set(corner.join(), corner);
    }
  }
  return [...corners.values()];
}
