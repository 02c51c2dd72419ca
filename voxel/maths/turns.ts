// What several packages need of rotations.
import { add, type Box, compose, cross, dot, type Quat, rotate, scale, subtract, type Vec3 } from "./geometry.ts";
import { rotationAbout } from "./trig.ts";

/** Successive leaves on a shoot lie this many degrees apart, and so never line up. */
export const GOLDEN_ANGLE = 137.50776405003785;

/** The turn of `roll` about z, then `pitch` about x, then `yaw` about y, in degrees. */
export function turnOfAngles(roll: number, pitch: number, yaw: number): Quat {
  return compose(
    rotationAbout([0, 1, 0], yaw),
    compose(rotationAbout([1, 0, 0], pitch), rotationAbout([0, 0, 1], roll)),
  );
}

/** The shortest turn from one unit vector to another. Between opposite ones it is `halfTurn`, by default about x. */
export function shortestTurn(from: Vec3, to: Vec3, halfTurn: Quat = [1, 0, 0, 0]): Quat {
  const [x, y, z] = cross(from, to), w = 1 + dot(from, to);
  const size = Math.sqrt(x * x + y * y + z * z + w * w);
  return size < 1e-9 ? halfTurn : [x / size, y / size, z / size, w / size];
}

/** The box round a box that is turned about the origin and then moved. */
export function turnedBox({ min, max }: Box, position: Vec3, rotation: Quat): Box {
  const half = scale(subtract(max, min), 0.5), centre = add(position, rotate(add(min, half), rotation));
  // By index, because destructuring makes an iterator, and this runs for every moving body in every step.
  const x = rotation[0], y = rotation[1], z = rotation[2], w = rotation[3], a = half[0], b = half[1], c = half[2];
  const { abs } = Math;
  const reach: Vec3 = [
    2 * (a * abs(0.5 - y * y - z * z) + b * abs(x * y - z * w) + c * abs(x * z + y * w)),
    2 * (a * abs(x * y + z * w) + b * abs(0.5 - x * x - z * z) + c * abs(y * z - x * w)),
    2 * (a * abs(x * z - y * w) + b * abs(y * z + x * w) + c * abs(0.5 - x * x - y * y)),
  ];
  return { min: subtract(centre, reach), max: add(centre, reach) };
}
