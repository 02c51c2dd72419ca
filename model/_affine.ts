// Rigid transforms as three rows of four numbers: the rotation, with the translation as the last column.
import type { Box, Quat, Vec3 } from "@coppice/voxel/geometry";

/** Numbers in a matrix. */
export const MATRIX_FLOATS = 12;

/** The matrix that turns by `rotation`, then moves by `position`. */
export function rigidMatrix([x, y, z, w]: Quat, position: Vec3): Float64Array {
  // deno-fmt-ignore
  return Float64Array.of(
    1 - 2 * (y * y + z * z), 2 * (x * y - z * w), 2 * (x * z + y * w), position[0],
    2 * (x * y + z * w), 1 - 2 * (x * x + z * z), 2 * (y * z - x * w), position[1],
    2 * (x * z - y * w), 2 * (y * z + x * w), 1 - 2 * (x * x + y * y), position[2],
  );
}

/** One coordinate of a transformed point: `row` is where that row of the matrix starts. */
export function applyRow(m: ArrayLike<number>, row: number, x: number, y: number, z: number): number {
  return m[row]! * x + m[row + 1]! * y + m[row + 2]! * z + m[row + 3]!;
}

/** A point, transformed by the matrix that starts at `at`. */
export function applyMatrix(m: ArrayLike<number>, [x, y, z]: Vec3, at: number = 0): Vec3 {
  return [applyRow(m, at, x, y, z), applyRow(m, at + 4, x, y, z), applyRow(m, at + 8, x, y, z)];
}

/** A vector from a function of the axis. */
export function perAxis(value: (axis: 0 | 1 | 2) => number): Vec3 {
  return [value(0), value(1), value(2)];
}

/** The smallest box round a transformed box. */
export function transformBox(m: ArrayLike<number>, { min, max }: Box): Box {
  const corner = (pick: (a: number, b: number) => number) =>
    perAxis((row) => {
      const [x, y, z] = perAxis((axis) => pick(m[row * 4 + axis]! * min[axis], m[row * 4 + axis]! * max[axis]));
      return x + y + z + m[row * 4 + 3]!;
    });
  return { min: corner(Math.min), max: corner(Math.max) };
}
