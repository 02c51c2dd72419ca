import type { Quat, Vec3 } from "./geometry.ts";

/** A vector made an axis at a time. */
export function perAxis(component: (axis: 0 | 1 | 2) => number): Vec3 {
  return [component(0), component(1), component(2)];
}

/** A caller's rotation at length one. If it has no length, it throws "Cannot `action` with rotation...". */
export function unitRotation(action: string, [x, y, z, w]: Quat): Quat {
  const length = Math.sqrt(x * x + y * y + z * z + w * w);
  if (length > 0 && length < Infinity) return [x / length, y / length, z / length, w / length];
  throw new RangeError(`Cannot ${action} with rotation [${[x, y, z, w]}]: it must be a quaternion, finite and not 0`);
}
