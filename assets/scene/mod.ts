/**
 * Scene files: terrain, water, plantings, placed things, light and cameras, and the building of them into a world.
 *
 * @module
 */
export { buildScene, openScene } from "./build_scene.ts";
export type * from "./built_scene.ts";
export type * from "./definition.ts";
export { SCENE_JOBS } from "./generator.ts";
export type * from "./landscape.ts";
export { SCENE_LIMITS } from "./limits.ts";
export { parseScene, type ParseSceneOptions } from "./parse_scene.ts";
export { createWorkerPool } from "./pool.ts";
export { type SavedScene, savedSceneOf, saveScene } from "./saved_scene.ts";
export { type ScenePlant, scenePlants } from "./plants.ts";
