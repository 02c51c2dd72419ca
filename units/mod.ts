/**
 * The voxel size, the fixed hierarchy of bricks, blocks and chunks, and conversions between metres and voxels.
 *
 * @module
 */
export * from "./hierarchy.ts";
export * from "./scale.ts";
