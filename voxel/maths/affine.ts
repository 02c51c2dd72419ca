// Transforms as three rows of four numbers, with the translation as the last column.
import { perAxis } from "./axes.ts";
import type { Box, Quat, Vec3 } from "./geometry.ts";

/** Numbers in a matrix. */
export const MATRIX_FLOATS = 12;

/** The matrix that turns by `rotation`, then moves by `position`. */
export function rigidMatrix(
  rotation: Quat,
  position: Vec3,
  out: Float64Array = new Float64Array(MATRIX_FLOATS),
): Float64Array {
  const x = rotation[0], y = rotation[1], z = rotation[2], w = rotation[3];
  out[0] = 1 - 2 * (y * y + z * z), out[1] = 2 * (x * y - z * w), out[2] = 2 * (x * z + y * w), out[3] = position[0];
  out[4] = 2 * (x * y + z * w), out[5] = 1 - 2 * (x * x + z * z), out[6] = 2 * (y * z - x * w), out[7] = position[1];
  out[8] = 2 * (x * z - y * w), out[9] = 2 * (y * z + x * w), out[10] = 1 - 2 * (x * x + y * y), out[11] = position[2];
  return out;
}

/** The matrix that scales along each axis, then turns, then moves. */
export function affineMatrix(rotation: Quat, position: Vec3, scale: Vec3): Float64Array {
  return rigidMatrix(rotation, position).map((value, i) => value * (scale[i & 3] ?? 1));
}

/** The matrix that applies `first`, then `second`. `out` may be neither. */
export function multiplyMatrices(
  second: ArrayLike<number>,
  first: ArrayLike<number>,
  out: Float64Array = new Float64Array(MATRIX_FLOATS),
): Float64Array {
  for (let row = 0; row < MATRIX_FLOATS; row += 4) {
    const x = second[row]!, y = second[row + 1]!, z = second[row + 2]!;
    for (let i = 0; i < 4; i++) out[row + i] = x * first[i]! + y * first[i + 4]! + z * first[i + 8]!;
    out[row + 3]! += second[row + 3]!;
  }
  return out;
}

/** The signed area that is left when a row and a column are struck out. */
function cofactor(m: ArrayLike<number>, row: number, column: number): number {
  const at = (down: number, across: number): number => m[(row + down) % 3 * 4 + (column + across) % 3]!;
  return at(1, 1) * at(2, 2) - at(1, 2) * at(2, 1);
}

/** How many times larger a matrix makes a volume. It is negative for one that mirrors. */
export function determinant(m: ArrayLike<number>): number {
  return m[0]! * cofactor(m, 0, 0) + m[1]! * cofactor(m, 0, 1) + m[2]! * cofactor(m, 0, 2);
}

/** The matrix that undoes `m`. It is not finite if `m` flattens things. */
export function invertMatrix(m: ArrayLike<number>): Float64Array {
  const out = new Float64Array(MATRIX_FLOATS), volume = determinant(m);
  for (let row = 0; row < 3; row++) {
    for (let column = 0; column < 3; column++) out[row * 4 + column] = cofactor(m, column, row) / volume;
    out[row * 4 + 3] = -applyRow(out, row * 4, m[3]!, m[7]!, m[11]!);
  }
  return out;
}

/** The matrix that does to normals what `m` does to points. It does not keep their length. */
export function normalMatrix(m: ArrayLike<number>): Float64Array {
  const sign = determinant(m) < 0 ? -1 : 1;
  return new Float64Array(MATRIX_FLOATS).map((_, i) => (i & 3) === 3 ? 0 : sign * cofactor(m, i >> 2, i & 3));
}

/** A transformed point. */
export function transformPoint(m: ArrayLike<number>, point: Vec3): Vec3 {
  const x = point[0], y = point[1], z = point[2];
  return [applyRow(m, 0, x, y, z), applyRow(m, 4, x, y, z), applyRow(m, 8, x, y, z)];
}

/** One coordinate of a transformed point: `row` is where that row of the matrix starts. */
export function applyRow(m: ArrayLike<number>, row: number, x: number, y: number, z: number): number {
  return m[row]! * x + m[row + 1]! * y + m[row + 2]! * z + m[row + 3]!;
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
