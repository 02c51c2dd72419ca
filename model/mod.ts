/**
 * Props and actors: signed distance shapes, grids of any cell size, skeletons, and closed skinned meshes.
 *
 * @module
 */
export { MAX_JOINTS } from "./_checks.ts";
export { type ActorInstance, ActorMesh, type ActorPart } from "./actor.ts";
export { type ActorGeometry, skinPositions } from "./actor_geometry.ts";
export type { ActorLight } from "./actor_lights.ts";
export type { CellBox } from "./cell_box.ts";
export { Clip, type ClipOptions, type Keyframe } from "./clip.ts";
export { type Angles, blendPoses, type JointPose, type Pose, rotationFromAngles } from "./pose.ts";
export * from "./prop_model.ts";
export { type Joint, JOINT_FLOATS, type JointPlacement, Skeleton } from "./skeleton.ts";
export type { Colour, Surface, SurfaceInit } from "./surface.ts";
export * from "./voxel_grid.ts";

// The types of other packages that these signatures name.
export type { Box, Quat, Rgb, Vec3 } from "@coppice/voxel";
