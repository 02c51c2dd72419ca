import type { Vec3 } from "@coppice/voxel";

/** Returns `value` if it is from `min` to `max`, and throws a `RangeError` if not. */
export function within(action: string, name: string, value: number, min: number, max = Number.MAX_VALUE): number {
  if (typeof value === "number" && value >= min && value <= max) return value;
  const range = max === Number.MAX_VALUE ? `a finite number, ${min} or more` : `from ${min} to ${max}`;
  throw new RangeError(`Cannot ${action} with ${name} ${value}: it must be ${range}`);
}

/** Returns `value` if it is finite and above 0, and throws a `RangeError` if not. */
export function positive(action: string, name: string, value: number): number {
  if (Number.isFinite(value) && value > 0) return value;
  throw new RangeError(`Cannot ${action} with ${name} ${value}: it must be a finite number above 0`);
}

/** A copy of `value` if it is three finite numbers; throws a `RangeError` if not. */
export function vector(action: string, name: string, value: Vec3): Vec3 {
  if (value?.length === 3 && value.every(Number.isFinite)) return [value[0], value[1], value[2]];
  throw new RangeError(`Cannot ${action} with ${name} (${value}): it must be three finite numbers`);
}
