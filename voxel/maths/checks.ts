// Checks of a caller's values. Each returns the value, or throws a `RangeError`: "Cannot `action` with `name` ...".
import type { Quat, Vec3 } from "./geometry.ts";

/** Throws the error for a value that breaks a rule, which completes "it must be ...". */
export function refuse(action: string, name: string, value: unknown, rule: string): never {
  const shown = Array.isArray(value) ? `[${value.join(", ")}]` : typeof value === "string" ? `"${value}"` : value;
  throw new RangeError(`Cannot ${action} with ${name} ${shown}: it must be ${rule}`);
}

/** A number from `min` to `max`, both included. */
export function within(action: string, name: string, value: number, min: number, max = Number.MAX_VALUE): number {
  if (typeof value === "number" && value >= min && value <= max) return value;
  refuse(action, name, value, max === Number.MAX_VALUE ? `a finite number, ${min} or more` : `from ${min} to ${max}`);
}

/** A finite number above 0. */
export function positive(action: string, name: string, value: number): number {
  return Number.isFinite(value) && value > 0 ? value : refuse(action, name, value, "a finite number above 0");
}

/** A copy of three finite numbers. */
export function vector(action: string, name: string, value: Vec3): Vec3 {
  const { isFinite } = Number;
  if (value?.length === 3 && isFinite(value[0]) && isFinite(value[1]) && isFinite(value[2])) {
    return [value[0], value[1], value[2]];
  }
  refuse(action, name, value, "three finite numbers");
}

/** Three whole numbers. */
export function wholeVector(action: string, name: string, value: Vec3): Vec3 {
  if (value?.length === 3 && value.every?.(Number.isInteger)) return value;
  refuse(action, name, value, "three whole numbers");
}

/** A rotation, brought to length one. */
export function unitRotation(action: string, rotation: Quat): Quat {
  const x = rotation[0], y = rotation[1], z = rotation[2], w = rotation[3];
  const length = Math.sqrt(x * x + y * y + z * z + w * w);
  if (length > 0 && length < Infinity) return [x / length, y / length, z / length, w / length];
  refuse(action, "rotation", rotation, "a quaternion, finite and not 0");
}

/** The width of a coarse cell, in voxels. */
export function checkCellVoxels(cellVoxels: number): void {
  if ((cellVoxels | 0) === cellVoxels && cellVoxels >= 1 && (cellVoxels & (cellVoxels - 1)) === 0) return;
  throw new RangeError(`Cannot use cells ${cellVoxels} voxels wide: it must be 1, 2, 4, 8...`);
}

/** Throws unless each named value is three finite numbers. */
export function checkPoints(action: string, points: Record<string, Vec3>): void {
  for (const [name, point] of Object.entries(points)) vector(action, name, point);
}

/** Throws unless each named number, or each of a list, is finite and not negative. */
export function checkLengths(action: string, lengths: Record<string, number | Vec3>): void {
  const isLength = (value: number) => Number.isFinite(value) && value >= 0;
  for (const [name, value] of Object.entries(lengths)) {
    if (typeof value === "number" ? isLength(value) : value?.every?.(isLength)) continue;
    refuse(action, name, value, "finite, and 0 or more");
  }
}
