// How a character takes part in a `Physics` without knowing of one: it looks up the list that it was given as obstacles.
import { NO_ROTATION, type Vec3 } from "@coppice/voxel";
import type { BodyShape } from "../shapes/body_shape.ts";
import { prismCorners } from "../shapes/prism.ts";
import type { Obstacle } from "./options.ts";
import type { Size } from "./surroundings.ts";

/** Something that a character is pressing on. */
export interface Touch {
  /** `undefined` for the world. */
  readonly other: Obstacle | undefined;
  readonly point: Vec3;
  /** Towards the character. */
  readonly normal: Vec3;
  /** How fast the character was going into it, in metres a second. */
  readonly speed: number;
}

/** The characters that share some bodies. */
export interface Company {
  /** Notes that a character is being stepped, and returns all of them. */
  attend(character: Obstacle): Iterable<Obstacle>;
  touch(character: Obstacle, touch: Touch): void;
}

/** The company of each `physics.bodies`. */
export const companies = new WeakMap<Iterable<Obstacle>, Company>();

const SIDES = 16;

/** A character's cylinder as others meet it, with its model's origin at the feet. */
export function cylinderShape({ radius, height }: Size): BodyShape {
  const half = height / 2, volume = Math.PI * radius * radius * height;
  const bounds = { min: [-radius, -half, -radius], max: [radius, half, radius] } as const;
  const across = volume * (3 * radius * radius + height * height) / 12;
  return {
    origin: [0, half, 0],
    parts: [{ points: prismCorners(SIDES, radius, half), bounds }],
    bounds,
    volume,
    inertia: [across, volume * radius * radius / 2, across],
    inertiaAxes: NO_ROTATION,
  };
}
