// Long hair and wool, as locks that hang all round a body.
import type { DistanceShape, Paint, VoxelGrid } from "@coppice/model";
import { add, cross, dot, lerp, normalize, scale, subtract, type Vec3 } from "@coppice/voxel/geometry";
import { hash } from "@coppice/voxel/random";
import { cosDegrees, sinDegrees } from "@coppice/voxel/trig";
import { ramp, tube } from "./sculpt.ts";

const GOLDEN_DEGREES = 137.5, STEP = 0.005;

/** Where a lock grows. Each number runs from 0 to 1. */
export interface Lock {
  readonly root: Vec3;
  /** How far along the axis it is, and how far round to the underside. */
  readonly along: number;
  readonly under: number;
  /** Gives its own random numbers. */
  readonly draw: (which: number) => number;
}

/** A mane or a fleece. Lengths are metres. */
export interface Locks {
  /** A line in the plane x = 0, inside the shape, round which they are spread. */
  readonly axis: readonly [Vec3, Vec3];
  readonly count: number;
  /** At the root. */
  readonly radius: number;
  /** The way that they fall, where the body is not in the way. */
  readonly fall: Vec3;
  readonly length: (lock: Lock) => number;
  /** `share` runs from 0 at its root to 1 at its tip. */
  readonly paint: (lock: Lock, share: number) => Paint;
}

/** Hangs locks on a shape that `grid` holds. */
export function hangLocks(grid: VoxelGrid, shape: DistanceShape, locks: Locks): void {
  const { axis: [from, to], count, radius, fall } = locks;
  const forward = normalize(subtract(to, from)), down = cross([1, 0, 0], forward);
  for (let i = 0; i < count; i++) {
    const along = (i + 0.5) / count, below = cosDegrees(GOLDEN_DEGREES * i);
    const outward = add([sinDegrees(GOLDEN_DEGREES * i), 0, 0], scale(down, below));
    let root = lerp(from, to, along);
    while (shape.distance(...root) < -radius / 2) root = add(root, scale(outward, STEP));
    const lock: Lock = { root, along, under: 0.5 + 0.5 * below, draw: (which) => hash(31, i, which) % 1024 / 1024 };
    const lie = normalize(subtract(fall, scale(outward, Math.min(0, 0.85 * dot(fall, outward)))));
    const length = locks.length(lock) * (0.7 + 0.6 * lock.draw(0));
    const tip = add(add(root, scale(lie, length)), scale(outward, radius * (0.5 + lock.draw(1))));
    grid.fill(
      tube([...root, radius], [...tip, 0.3 * radius]),
      (x, y, z) => locks.paint(lock, ramp(dot(subtract([x, y, z], root), lie), 0, length)),
    );
  }
}
