/**
 * Small helpers that Coppice's own packages share. They may change in any release.
 *
 * @internal
 * @module
 */
export {
  affineMatrix,
  applyRow,
  determinant,
  invertMatrix,
  multiplyMatrices,
  normalMatrix,
  transformPoint,
} from "@coppice/voxel/internal";
export { slerp } from "./animation/pose.ts";
export { coarsen } from "./mesh/coarsen.ts";
export { defineSurface, linearColour } from "./grid/surface.ts";
export { Look, LOOK_FLOATS, plainLook, sampleLook } from "./textured/sampling.ts";
export { defineMeshMaterial } from "./textured/material.ts";
export { defineParts } from "./textured/textured_mesh.ts";
export { bendLeg, turnAbove } from "./animation/leg.ts";
export { paintTriangles } from "./mesh/geometry_cells.ts";
export { EMITTER_LIMITS } from "./particles/limits.ts";
export { SHOOT_BOUNDS, SHOOT_LIMITS } from "./shoots/shoot.ts";
