// Where a solid's surface passes a face of the cells that were filled from it. Lengths are cells.
import { SAMPLE } from "../grid/rasterise.ts";

/** What a grid's cells stand for. Points are in metres. */
export interface Solid {
  /** The signed distance to its surface. */
  distance(x: number, y: number, z: number): number;
  /** A number that differs wherever its paint does, and is 0 outside it. */
  paintAt(x: number, y: number, z: number): number;
}

/** A point of the surface, its normal there, and the centre and the id of the cell behind the face. */
export type Crossing = Readonly<Record<"x" | "y" | "z" | "nx" | "ny" | "nz" | "cx" | "cy" | "cz" | "id", number>>;

/** How often the way from one centre to the next is halved in search of a surface or a border. */
const HALVINGS = 3;
/** The step over which the slope of the distance is measured. */
const NUDGE = 1e-3;

/** The surface beyond a face of the cell at `i, j, k`. A coarse cell's centre may lie outside, and then the nearest will do. */
export function crossingOf(
  solid: Solid,
  cell: number,
  i: number,
  j: number,
  k: number,
  face: number,
  id: number,
): Crossing {
  const sign = face & 1 ? -1 : 1, axis = face >> 1, cx = i + SAMPLE, cy = j + SAMPLE, cz = k + SAMPLE;
  const dx = axis === 0 ? sign : 0, dy = axis === 1 ? sign : 0, dz = axis === 2 ? sign : 0;
  const away = (t: number): number => solid.distance((cx + t * dx) * cell, (cy + t * dy) * cell, (cz + t * dz) * cell);
  let from = -0.1, to = 1.1, inside = away(from), outside = away(to);
  if (inside >= 0) inside = away(from = 0);
  if (outside < 0) outside = away(to = 1);
  const between = inside < 0 && outside >= 0;
  for (let n = 0; n < HALVINGS && between; n++) {
    const middle = (from + to) / 2, there = away(middle);
    if (there < 0) from = middle, inside = there;
    else to = middle, outside = there;
  }
  // The way may run along another face, which is then the nearest on one side of this one.
  const t = !between ? 0.5 : outside > -inside ? to : from, here = !between ? away(t) : t === to ? outside : inside;
  const x = cx + t * dx, y = cy + t * dy, z = cz + t * dz, by = NUDGE * cell;
  const gx = (solid.distance(x * cell + by, y * cell, z * cell) - here) / by;
  const gy = (solid.distance(x * cell, y * cell + by, z * cell) - here) / by;
  const gz = (solid.distance(x * cell, y * cell, z * cell + by) - here) / by;
  const slope = Math.sqrt(gx * gx + gy * gy + gz * gz), slopes = slope > NUDGE, back = slopes ? here / cell / slope : 0;
  const nx = slopes ? gx / slope : dx, ny = slopes ? gy / slope : dy, nz = slopes ? gz / slope : dz;
  return { x: x - back * nx, y: y - back * ny, z: z - back * nz, nx, ny, nz, cx, cy, cz, id };
}

/** The share of the way from one face to its neighbour at which the paint changes. */
export function borderBetween(solid: Solid, cell: number, a: Crossing, b: Crossing): number {
  const paintAt = (t: number): number =>
    solid.paintAt(
      (a.cx + t * (b.cx - a.cx)) * cell,
      (a.cy + t * (b.cy - a.cy)) * cell,
      (a.cz + t * (b.cz - a.cz)) * cell,
    );
  const first = paintAt(0);
  let t = 0.5;
  for (let n = 0, by = 0.25; n < HALVINGS && first !== 0; n++, by /= 2) t += paintAt(t) === first ? by : -by;
  return t;
}
