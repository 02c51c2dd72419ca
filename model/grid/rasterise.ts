// Finds the cells whose centres are in a shape, visiting single cells only near its surface.
import type { DistanceShape } from "@coppice/voxel/distance";
import type { Box } from "@coppice/voxel/geometry";
import { perAxis } from "@coppice/voxel/internal";

/**
 * Where in a cell it is tested. A hair past the centre, so that a face through centres takes them on its low side and
 * leaves them on its high side, however the arithmetic rounds.
 */
export const SAMPLE = 0.5 + 1e-7;
/** A box with no side longer than this is walked row by row. */
const LEAF_CELLS = 8;

/** Receives the cells from `x0` up to `x1` of one row. */
export type RunVisitor = (x0: number, x1: number, y: number, z: number) => void;

/** The cells whose centres are in a box in metres. `min` equals `max` on an axis with none. */
export function cellsWithin({ min, max }: Box, cell: number): Box {
  const first = (metres: number): number => Math.ceil(metres / cell - SAMPLE) + 0;
  return { min: perAxis((axis) => first(min[axis])), max: perAxis((axis) => first(max[axis])) };
}

/**
 * Calls `visit` with runs that hold, once each, the cells of `range` that are in the shape. A `convex` shape holds any
 * box whose corners it holds, which spares testing every cell of a thin one.
 */
export function rasterise(
  { distance, slope = 1 }: DistanceShape,
  cell: number,
  range: Box,
  visit: RunVisitor,
  convex: boolean = false,
): void {
  const perMetre = 1 / (cell * slope);
  /** How many cells away the surface is at least, from a cell's centre; negative inside. */
  const cellsAway = (x: number, y: number, z: number): number =>
    distance((x + SAMPLE) * cell, (y + SAMPLE) * cell, (z + SAMPLE) * cell) * perMetre;

  function walkRow(x0: number, x1: number, y: number, z: number): void {
    let start = x0;
    for (let x = x0; x < x1;) {
      const away = cellsAway(x, y, z), next = Math.min(x1, x + (Math.ceil(Math.abs(away) - 1e-6) || 1));
      if (!(away < 0)) {
        if (start < x) visit(start, x, y, z);
        start = next;
      }
      x = next;
    }
    if (start < x1) visit(start, x1, y, z);
  }

  function holdsCorners(x: number, y: number, z: number, dx: number, dy: number, dz: number): boolean {
    for (let corner = 0; corner < 8; corner++) {
      if (!(cellsAway(x + (corner & 1) * dx, y + (corner >> 1 & 1) * dy, z + (corner >> 2) * dz) < 0)) return false;
    }
    return true;
  }

  function split(x0: number, y0: number, z0: number, x1: number, y1: number, z1: number): void {
    const dx = x1 - x0 - 1, dy = y1 - y0 - 1, dz = z1 - z0 - 1, longest = Math.max(dx, dy, dz);
    const away = cellsAway(x0 + dx / 2, y0 + dy / 2, z0 + dz / 2);
    const reach = Math.sqrt(dx * dx + dy * dy + dz * dz) / 2 + 1e-6;
    if (away > reach) return;
    const inside = away < -reach || (convex && away < 0 && holdsCorners(x0, y0, z0, dx, dy, dz));
    if (inside || longest < LEAF_CELLS) {
      const row = inside ? visit : walkRow;
      for (let z = z0; z < z1; z++) for (let y = y0; y < y1; y++) row(x0, x1, y, z);
      return;
    }
    const half = (longest + 1) >> 1;
    const sx = dx === longest ? half : 0, sy = !sx && dy === longest ? half : 0, sz = !sx && !sy ? half : 0;
    split(x0, y0, z0, sx ? x0 + sx : x1, sy ? y0 + sy : y1, sz ? z0 + sz : z1);
    split(x0 + sx, y0 + sy, z0 + sz, x1, y1, z1);
  }

  if (range.min.every((low, axis) => low < range.max[axis]!)) split(...range.min, ...range.max);
}
