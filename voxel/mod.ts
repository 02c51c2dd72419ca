/**
 * Sparse voxel storage, materials, primitives, stamping, terrain, rays and editing.
 *
 * @module
 */
export * from "./face.ts";
export * from "./geometry.ts";
export * from "./material.ts";
export * from "./palette.ts";
export * from "./primitive.ts";
export { MIN_CAPSULE_RADIUS, primitiveBounds } from "./primitive_bounds.ts";
export * from "./priority.ts";
export * from "./random.ts";
export * from "./trig.ts";
