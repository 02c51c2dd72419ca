// What the animals are modelled with.
import {
  capsule,
  type DistanceShape,
  ellipsoid,
  type Paint,
  rotationFromAngles,
  transform,
  union,
} from "@coppice/model";
import { linearColour } from "@coppice/model/internal";
import { lerp, type Vec3 } from "@coppice/voxel/geometry";
import { clamp, ease } from "@coppice/voxel/internal";
import { hash, noise3 } from "@coppice/voxel/random";

/** A point, and the radius there. */
export type Knot = readonly [x: number, y: number, z: number, radius: number];

export const EYE: Paint = { colour: "#0b0806", rough: 0.15 };

/** A tube through some knots. */
export function tube(...knots: readonly Knot[]): DistanceShape {
  return union(
    ...knots.slice(1).map(([x, y, z, radius], i) => {
      const [a, b, c, before] = knots[i]!;
      return capsule([a, b, c], [x, y, z], before, radius);
    }),
  );
}

/** More knots between the same ends, which cut the corners of these (Chaikin, 1974). */
export function curved(knots: readonly Knot[]): Knot[] {
  const between = (
    a: Knot,
    b: Knot,
  ): Knot => [...lerp([a[0], a[1], a[2]], [b[0], b[1], b[2]], 0.25), (3 * a[3] + b[3]) / 4];
  const inner = knots.slice(1).flatMap((to, i) => [between(knots[i]!, to), between(to, knots[i]!)]);
  return [knots[0]!, ...inner.slice(1, -1), knots.at(-1)!];
}

/** A line on an animal's side: its ends as z and y, its half width, and its depth from 0 to 1. */
export type Furrow = readonly [z0: number, y0: number, z1: number, y1: number, reach: number, depth: number];

/** The depth of the deepest furrow at a place on the side. */
export function furrowed(furrows: readonly Furrow[], y: number, z: number): number {
  let deepest = 0;
  for (const furrow of furrows) {
    const dz = z - furrow[0], dy = y - furrow[1], runZ = furrow[2] - furrow[0], runY = furrow[3] - furrow[1];
    const along = clamp((dz * runZ + dy * runY) / (runZ * runZ + runY * runY), 0, 1);
    const apart = ((dz - along * runZ) ** 2 + (dy - along * runY) ** 2) / furrow[4] ** 2;
    if (apart < 1) deepest = Math.max(deepest, furrow[5] * ease(1 - Math.sqrt(apart)));
  }
  return deepest;
}

/** A shape that is `factor` times as wide, about the plane at `x`. */
export function narrowed(shape: DistanceShape, factor: number, x = 0): DistanceShape {
  return transform(shape, { scale: [factor, 1, 1], position: [x * (1 - factor), 0, 0] });
}

/** An ellipsoid that is turned, in degrees. */
export function oval(position: Vec3, radii: Vec3, pitch = 0, yaw = 0, roll = 0): DistanceShape {
  return transform(ellipsoid([0, 0, 0], radii), { position, rotation: rotationFromAngles({ pitch, yaw, roll }) });
}

/** A shape and its mirror image. */
export function paired(shape: DistanceShape): DistanceShape {
  return union(shape, transform(shape, { scale: [-1, 1, 1] }));
}

/** From 0 at `from` to 1 at `to`. */
export function ramp(value: number, from: number, to: number): number {
  return ease(clamp((value - from) / (to - from), 0, 1));
}

/** From -1 to 1, and the same all through each box of this size. */
export function fleck(x: number, y: number, z: number, [width, height, depth]: Vec3): number {
  const row = hash(7, Math.floor(x / width), Math.floor(y / height));
  return hash(row, Math.floor(z / depth + row % 16 / 16), 0) % 1024 / 512 - 1;
}

/** From about -1 to 1, and smooth over a box of this size. */
export function mottle(x: number, y: number, z: number, [width, height, depth]: Vec3): number {
  return 1.5 * noise3(11, x / width, y / height, z / depth);
}

/** A shape whose surface is worn in by between 0 and `depth`, by a share that changes over no less than `width`. */
export function ragged(
  shape: DistanceShape,
  depth: number,
  width: number,
  share: DistanceShape["distance"],
): DistanceShape {
  return {
    bounds: shape.bounds,
    slope: (shape.slope ?? 1) + 2 * depth / width,
    distance: (x, y, z) => shape.distance(x, y, z) + depth * clamp(share(x, y, z), 0, 1),
  };
}

/** Gives the paint a share of the way along a run of colours. It has few steps, so that faces can merge. */
export function shades(colours: readonly string[], rough = 0.9): (share: number) => Paint {
  const STEPS = 4, stops = colours.map((colour) => linearColour(colour)), last = (stops.length - 1) * STEPS;
  const paints = Array.from({ length: last + 1 }, (_, i): Paint => {
    const at = Math.floor(i / STEPS);
    return { colour: lerp(stops[at]!, stops[at + 1] ?? stops[at]!, i % STEPS / STEPS), rough };
  });
  return (share) => paints[Math.round(clamp(share, 0, 1) * last)]!;
}
