// Shapes made from other shapes.
import { affineMatrix, applyRow, multiplyMatrices, rigidMatrix, transformBox } from "../maths/affine.ts";
import { grown, perAxis } from "../maths/axes.ts";
import { checkLengths, checkPoints, positive, unitRotation } from "../maths/checks.ts";
import {
  boxIntersection,
  boxUnion,
  inverse,
  NO_ROTATION,
  type Quat,
  rotate,
  scale,
  type Vec3,
} from "../maths/geometry.ts";
import { PATCH_STEEPNESS, patchNoise, patchShift } from "../maths/patches.ts";
import { clippedDistance, type DistanceShape, sphere } from "./shapes.ts";

const NOTHING = sphere([0, 0, 0], 0);
/** Roughness is two octaves of noise: the second has this share of the height, and is this many times finer. */
const CRAG_WEIGHT = 0.25, CRAG_FREQUENCY = 2.4;

/** What is in any of the shapes. */
export function union(...shapes: readonly DistanceShape[]): DistanceShape {
  if (shapes.length === 0) return NOTHING;
  const distances = shapes.map((shape) => shape.distance);
  return {
    distance(x, y, z): number {
      let least = Infinity;
      for (const distance of distances) least = Math.min(least, distance(x, y, z));
      return least;
    },
    bounds: shapes.map((shape) => shape.bounds).reduce(boxUnion),
    slope: steepest(shapes),
  };
}

/** A union whose creases are filled in where the shapes come within `blend` of each other. */
export function smoothUnion(blend: number, ...shapes: readonly DistanceShape[]): DistanceShape {
  checkLengths("make a smooth union", { blend });
  if (blend === 0 || shapes.length < 2) return union(...shapes);
  const distances = shapes.map(clippedDistance);
  return {
    distance(x, y, z): number {
      let least = Infinity;
      for (const distance of distances) {
        const next = distance(x, y, z), overlap = Math.max(blend - Math.abs(least - next), 0);
        least = Math.min(least, next) - overlap * overlap / (4 * blend);
      }
      return least;
    },
    // Each shape can add a quarter of the blend, but none adds anything once the rest lead it by a whole blend.
    bounds: grown(union(...shapes).bounds, blend * Math.min(1, (shapes.length - 1) / 4)),
    slope: steepest(shapes),
  };
}

/** What is in `shape` and in none of the `cuts`. */
export function subtraction(shape: DistanceShape, ...cuts: readonly DistanceShape[]): DistanceShape {
  if (cuts.length === 0) return shape;
  const kept = shape.distance, cut = union(...cuts).distance;
  return {
    distance: (x, y, z) => Math.max(kept(x, y, z), -cut(x, y, z)),
    bounds: shape.bounds,
    slope: steepest([shape, ...cuts]),
  };
}

/** What is in all of the shapes. */
export function intersection(first: DistanceShape, ...others: readonly DistanceShape[]): DistanceShape {
  return others.reduce((a, b): DistanceShape => {
    const bounds = boxIntersection(a.bounds, b.bounds);
    return bounds
      ? { distance: (x, y, z) => Math.max(a.distance(x, y, z), b.distance(x, y, z)), bounds, slope: steepest([a, b]) }
      : NOTHING;
  }, first);
}

/** A shape hollowed out, leaving a wall `thickness` deep inside its surface. */
export function shell({ distance, bounds, slope }: DistanceShape, thickness: number): DistanceShape {
  checkLengths("make a shell", { thickness });
  return {
    distance(x, y, z): number {
      const outer = distance(x, y, z);
      return Math.max(outer, -outer - thickness);
    },
    bounds,
    slope,
  };
}

/** A shape with its surface moved outward by `amount`, or inward if that is negative: clothes from a body. */
export function inflate(shape: DistanceShape, amount: number): DistanceShape {
  if (!Number.isFinite(amount)) throw new RangeError(`Cannot inflate a shape by ${amount}: it must be finite`);
  const distance = clippedDistance(shape);
  return {
    distance: (x, y, z) => distance(x, y, z) - amount,
    bounds: grown(shape.bounds, Math.max(amount, 0)),
    slope: shape.slope,
  };
}

/** Lumps and hollows in a surface. */
export interface RoughenOptions {
  /** The most that the surface moves, in or out. */
  readonly amount: number;
  /** The width of a lump. */
  readonly size: number;
  /** Chooses where the lumps fall; 0 by default. */
  readonly seed?: number;
}

/** A shape whose surface wobbles in and out, like weathered rock. */
export function roughen(shape: DistanceShape, { amount, size, seed = 0 }: RoughenOptions): DistanceShape {
  checkLengths("roughen a shape", { amount });
  const lump = 1 / positive("roughen a shape", "size", size), crag = lump * CRAG_FREQUENCY;
  const lumpHeight = amount * (1 - CRAG_WEIGHT), cragHeight = amount * CRAG_WEIGHT;
  const distance = clippedDistance(shape), lumps = patchShift(seed, 0), crags = patchShift(seed, 1);
  return {
    distance: (x, y, z) =>
      distance(x, y, z) + lumpHeight * patchNoise(lumps, x * lump, y * lump, z * lump) +
      cragHeight * patchNoise(crags, x * crag, y * crag, z * crag),
    bounds: grown(shape.bounds, amount),
    slope: (shape.slope ?? 1) + PATCH_STEEPNESS * (lumpHeight * lump + cragHeight * crag),
  };
}

/** Scales about the origin, then turns about it, then moves. */
export interface Transform {
  /** Where the origin goes. */
  readonly position?: Vec3;
  /** The turn. */
  readonly rotation?: Quat;
  /** One factor, or one for each axis. A negative factor mirrors. */
  readonly scale?: number | Vec3;
}

/** A shape scaled, turned and moved. */
export function transform(shape: DistanceShape, by: Transform): DistanceShape {
  return transformInTurn(shape, [by]);
}

/** A shape after one or more transforms, the innermost first. However many there are, a point is moved only once. */
export function transformInTurn(
  { distance, bounds, slope }: DistanceShape,
  steps: readonly Transform[],
): DistanceShape {
  const { forward, back, least } = steps.map(matricesOf).reduce((inner, outer) => ({
    forward: multiplyMatrices(outer.forward, inner.forward),
    back: multiplyMatrices(inner.back, outer.back),
    least: inner.least * outer.least,
  }));
  return {
    distance: (x, y, z) =>
      least * distance(applyRow(back, 0, x, y, z), applyRow(back, 4, x, y, z), applyRow(back, 8, x, y, z)),
    bounds: transformBox(forward, bounds),
    slope,
  };
}

/** A transform and its inverse, and the least factor by which it stretches any length. */
function matricesOf(by: Transform): { forward: Float64Array; back: Float64Array; least: number } {
  const { position = [0, 0, 0], scale: given = 1 } = by;
  const factors = typeof given === "number" ? perAxis(() => given) : given;
  const rotation = unitRotation("transform a shape", by.rotation ?? NO_ROTATION);
  checkPoints("transform a shape", { position, scale: factors });
  const least = Math.min(...factors.map(Math.abs));
  if (least === 0) throw new RangeError(`Cannot scale a shape by ${given}: no factor may be 0`);

  const forward = affineMatrix(rotation, position, factors);
  const back = rigidMatrix(inverse(rotation), rotate(scale(position, -1), inverse(rotation)))
    .map((value, i) => value / factors[i >> 2]!);
  return { forward, back, least };
}

function steepest(shapes: readonly DistanceShape[]): number {
  return shapes.reduce((most, { slope = 1 }) => Math.max(most, slope), 1);
}
