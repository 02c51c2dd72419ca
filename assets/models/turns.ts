// Turning boxes, ellipsoids and templates within a model's own frame.
import { type Random, rotationAbout, type Shape } from "@coppice/voxel";
import {
  add,
  compose,
  cross,
  dot,
  length,
  lerp,
  NO_ROTATION,
  normalize,
  type Quat,
  rotate,
  subtract,
  type Vec3,
} from "@coppice/voxel/geometry";
import type { Turn } from "./model.ts";
import { draw } from "./ranges.ts";

/** A box or an ellipsoid: a shape with a centre to turn about. */
export type Solid = Exclude<Shape, { kind: "capsule" }>;

const X: Vec3 = [1, 0, 0], Y: Vec3 = [0, 1, 0], Z: Vec3 = [0, 0, 1];
const HALF_TURN: Quat = [0, 1, 0, 0];
const TINY = 1e-9;

/** Draws a solid's turn about its own centre, in the order that props use: roll, pitch, then yaw. */
export function drawTurn(random: Random, { roll, pitch, yaw }: Turn): Quat {
  const [first, second, third] = [draw(random, roll), draw(random, pitch), draw(random, yaw)];
  return compose(rotationAbout(Y, third), compose(rotationAbout(X, second), rotationAbout(Z, first)));
}

/** The turn that points +x along a direction and keeps +z level. */
export function facing(direction: Vec3): Quat {
  if (length(direction) < TINY) return NO_ROTATION;
  const flat: Vec3 = [direction[0], 0, direction[2]];
  const heading = length(flat) < TINY ? X : normalize(flat);
  return compose(shortestTurn(heading, normalize(direction)), shortestTurn(X, heading));
}

/** From one unit vector to another. Only level ones can be opposite here. */
function shortestTurn(from: Vec3, to: Vec3): Quat {
  const [x, y, z] = cross(from, to), w = 1 + dot(from, to);
  const size = Math.sqrt(x * x + y * y + z * z + w * w);
  return size < TINY ? HALF_TURN : [x / size, y / size, z / size, w / size];
}

/** The middle of a box or an ellipsoid. */
export function centreOf(shape: Solid): Vec3 {
  return shape.kind === "box" ? lerp(shape.min, shape.max, 0.5) : shape.center;
}

/** A shape turned about a point. A turned box keeps its own centre as its pivot. */
export function turnShape(shape: Shape, turn: Quat, about: Vec3): Shape {
  const move = (point: Vec3) => add(about, rotate(subtract(point, about), turn));
  if (shape.kind === "capsule") return { ...shape, points: shape.points.map(move) };
  const rotation = compose(turn, shape.rotation ?? NO_ROTATION), center = move(centreOf(shape));
  if (shape.kind === "ellipsoid") return { ...shape, center, rotation };
  return { ...shiftShape(shape, subtract(center, centreOf(shape))), rotation };
}

/** A box or an ellipsoid, moved. */
export function shiftShape(shape: Solid, by: Vec3): Solid {
  if (shape.kind === "ellipsoid") return { ...shape, center: add(shape.center, by) };
  return { ...shape, min: add(shape.min, by), max: add(shape.max, by) };
}
