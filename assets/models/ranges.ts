// The ranges of a model's numbers, and drawing from them.
import type { Vec3 } from "@coppice/voxel/geometry";
import type { Random } from "@coppice/voxel/random";
import type { Range, RangeVec3 } from "../toml/mod.ts";

/** A range that is one number. */
export const fixed = (value: number): Range => [value, value];

/** The point that a missing position stands for. */
export const ORIGIN: RangeVec3 = [fixed(0), fixed(0), fixed(0)];

/** Draws from a range. A fixed number uses up a draw too, so that turning it into a range moves nothing else. */
export function draw(random: Random, [low, high]: Range): number {
  return random.between(low, high);
}

/** Draws a whole number, both ends included. */
export function drawWhole(random: Random, [low, high]: Range): number {
  return random.integer(low, high);
}

/** Draws each axis of a point. */
export function drawPoint(random: Random, [x, y, z]: RangeVec3): Vec3 {
  return [draw(random, x), draw(random, y), draw(random, z)];
}

/** Draws the `index`th of `count` numbers, each from its own slice of the range, so that they do not bunch. */
export function drawSpread(random: Random, [low, high]: Range, index: number, count: number): number {
  return low + (high - low) * (index + random.next()) / count;
}
