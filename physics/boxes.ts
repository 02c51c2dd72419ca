import { add, type Box, boxUnion, type Vec3 } from "@coppice/voxel";

/** Whether two boxes overlap or touch. */
export function touches(a: Box, b: Box): boolean {
  return a.min[0] <= b.max[0] && b.min[0] <= a.max[0] && a.min[1] <= b.max[1] && b.min[1] <= a.max[1] &&
    a.min[2] <= b.max[2] && b.min[2] <= a.max[2];
}

/** Whether one box lies within another. */
export function contains(outer: Box, { min, max }: Box): boolean {
  return outer.min[0] <= min[0] && outer.min[1] <= min[1] && outer.min[2] <= min[2] && max[0] <= outer.max[0] &&
    max[1] <= outer.max[1] && max[2] <= outer.max[2];
}

/** All that a box passes through as it moves by `travel`. */
export function swept(box: Box, travel: Vec3): Box {
  return boxUnion(box, { min: add(box.min, travel), max: add(box.max, travel) });
}
