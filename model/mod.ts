/**
 * Props and actors: signed distance shapes, grids of any cell size, skeletons, and closed skinned meshes.
 *
 * @module
 */
export { Clip, type ClipOptions, type Keyframe } from "./animation/clip.ts";
export type { Leg } from "./animation/leg.ts";
export { type Angles, blendPoses, type JointPose, type Pose, rotationFromAngles } from "./animation/pose.ts";
export { type Joint, JOINT_FLOATS, type JointPlacement, Skeleton } from "./animation/skeleton.ts";
export type { Track } from "./animation/track.ts";
export { MAX_JOINTS } from "./checks.ts";
export type { CellBox } from "./grid/cell_box.ts";
export type { Colour, Surface, SurfaceInit } from "./grid/surface.ts";
export * from "./grid/voxel_grid.ts";
export { type ActorInstance, ActorMesh, type ActorMeshOptions, type ActorPart } from "./mesh/actor.ts";
export { type ActorGeometry, skinPositions } from "./mesh/actor_geometry.ts";
export type { ActorLight } from "./mesh/actor_lights.ts";
export type { Scenery, SceneryView } from "./mesh/scenery.ts";
export type * from "./particles/mod.ts";
export * from "./props/prop_model.ts";
export type { Sky, Sun } from "./sky.ts";

// The types of other packages that these signatures name.
export type { Box, Quat, Rgb, Vec3 } from "@coppice/voxel";
