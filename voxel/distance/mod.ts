/**
 * Signed distance shapes: one vocabulary for worlds, brushes, props and grids. A stamp reads their lengths in voxels,
 * and a grid or `Physics.carve` in metres.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * import { VoxelScene } from "@coppice/voxel";
 * import { box, cylinder, subtraction } from "@coppice/voxel/distance";
 *
 * const world = new VoxelScene({ bounds: { min: [-64, 0, -64], max: [64, 64, 64] } });
 * const stone = world.palette.intern(world.palette.materials.add({ name: "stone" }));
 * const arch = subtraction(box([0, 20, 0], [30, 20, 8], 2), cylinder([0, 0, -9], [0, 0, 9], 20));
 * world.stamp([{ kind: "distance", expression: arch, shell: stone }]);
 * assert.deepEqual([world.get(0, 10, 0), world.get(0, 30, 0)], [0, stone]);
 * ```
 *
 * @module
 */
export { type DistanceExpression, distanceShape } from "./expression.ts";
export {
  inflate,
  intersection,
  roughen,
  type RoughenOptions,
  shell,
  smoothUnion,
  subtraction,
  type Transform,
  transform,
  union,
} from "./operations.ts";
export { type Outline, prism } from "./prism.ts";
export { box, capsule, cone, customShape, cylinder, ellipsoid, sphere, torus } from "./shapes.ts";
export type { CustomShapeOptions, DistanceFunction, DistanceShape } from "./shapes.ts";

// The types of other entry points that these signatures name.
export type { Box, Quat, Vec3 } from "../maths/geometry.ts";
