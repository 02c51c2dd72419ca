/**
 * Plain vectors, boxes and rotations in double precision. Y is up, and the axes are right-handed.
 *
 * @module
 */

/** A point or direction. */
export type Vec3 = readonly [x: number, y: number, z: number];

/** A rotation as a unit quaternion. */
export type Quat = readonly [x: number, y: number, z: number, w: number];

/** An axis-aligned box: `min` is inside it and `max` is not. */
export interface Box {
  /** The lowest corner, inclusive. */
  readonly min: Vec3;
  /** The highest corner, exclusive. */
  readonly max: Vec3;
}

/** The rotation that changes nothing. */
export const NO_ROTATION: Quat = [0, 0, 0, 1];

/** `a + b`. */
export function add(a: Vec3, b: Vec3): Vec3 {
  return [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
}

/** `a - b`. */
export function subtract(a: Vec3, b: Vec3): Vec3 {
  return [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
}

/** `a * factor`. */
export function scale(a: Vec3, factor: number): Vec3 {
  return [a[0] * factor, a[1] * factor, a[2] * factor];
}

/** The point a fraction `t` of the way from `a` to `b`. */
export function lerp(a: Vec3, b: Vec3, t: number): Vec3 {
  return [a[0] + (b[0] - a[0]) * t, a[1] + (b[1] - a[1]) * t, a[2] + (b[2] - a[2]) * t];
}

/** The dot product. */
export function dot(a: Vec3, b: Vec3): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/** The cross product. */
export function cross(a: Vec3, b: Vec3): Vec3 {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

/** The length of `a`. Unlike `Math.hypot`, it has the same bits on every JavaScript engine. */
export function length(a: Vec3): number {
  return Math.sqrt(dot(a, a));
}

/** `a` at length one; the zero vector stays zero. */
export function normalize(a: Vec3): Vec3 {
  return scale(a, 1 / (length(a) || 1));
}

/** `v` turned by `q`. */
export function rotate(v: Vec3, q: Quat): Vec3 {
  // v + w t + q × t, where t is twice q × v. It is written out, as posing and physics call it thousands of times a frame.
  const x = q[0], y = q[1], z = q[2], w = q[3];
  const tx = 2 * (y * v[2] - z * v[1]), ty = 2 * (z * v[0] - x * v[2]), tz = 2 * (x * v[1] - y * v[0]);
  return [v[0] + tx * w + (y * tz - z * ty), v[1] + ty * w + (z * tx - x * tz), v[2] + tz * w + (x * ty - y * tx)];
}

/** The rotation that undoes `q`. */
export function inverse(q: Quat): Quat {
  return [-q[0], -q[1], -q[2], q[3]];
}

/** The rotation `second` applied after `first`. */
export function compose(second: Quat, first: Quat): Quat {
  const ax = second[0], ay = second[1], az = second[2], aw = second[3];
  const bx = first[0], by = first[1], bz = first[2], bw = first[3];
  return [
    aw * bx + ax * bw + ay * bz - az * by,
    aw * by - ax * bz + ay * bw + az * bx,
    aw * bz + ax * by - ay * bx + az * bw,
    aw * bw - ax * bx - ay * by - az * bz,
  ];
}

/** The smallest box that holds both boxes. */
export function boxUnion(a: Box, b: Box): Box {
  return { min: each(Math.min, a.min, b.min), max: each(Math.max, a.max, b.max) };
}

/**
 * What two boxes share, or `undefined` if that is nothing.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * import { type Box, boxIntersection } from "@coppice/voxel/geometry";
 *
 * const box: Box = { min: [0, 0, 0], max: [4, 4, 4] };
 * assert.deepEqual(boxIntersection(box, { min: [2, 2, 2], max: [9, 9, 9] }), { min: [2, 2, 2], max: [4, 4, 4] });
 * assert.equal(boxIntersection(box, { min: [4, 0, 0], max: [8, 4, 4] }), undefined); // a box does not hold its max
 * ```
 */
export function boxIntersection(a: Box, b: Box): Box | undefined {
  const min = each(Math.max, a.min, b.min);
  const max = each(Math.min, a.max, b.max);
  return min[0] < max[0] && min[1] < max[1] && min[2] < max[2] ? { min, max } : undefined;
}

/** The cells, `size` wide and on a grid through the origin, that a box overlaps. */
export function coarseBox({ min, max }: Box, size: number): Box {
  // Adding zero turns -0 into 0.
  const down = (value: number) => Math.floor(value / size) + 0, up = (value: number) => Math.ceil(value / size) + 0;
  return { min: [down(min[0]), down(min[1]), down(min[2])], max: [up(max[0]), up(max[1]), up(max[2])] };
}

/** Visits each cell of a box of whole numbers, x fastest. */
export function forEachCell({ min, max }: Box, visit: (x: number, y: number, z: number) => void): void {
  for (let z = min[2]; z < max[2]; z++) {
    for (let y = min[1]; y < max[1]; y++) for (let x = min[0]; x < max[0]; x++) visit(x, y, z);
  }
}

function each(pick: (a: number, b: number) => number, a: Vec3, b: Vec3): Vec3 {
  return [pick(a[0], b[0]), pick(a[1], b[1]), pick(a[2], b[2])];
}
