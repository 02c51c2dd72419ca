/**
 * Scene files: terrain, water, plantings, placed things, light and cameras, and the building of them into a world.
 *
 * @module
 */
export { buildScene, openScene } from "./building/build_scene.ts";
export type * from "./building/built_scene.ts";
export { anticipateScene } from "./building/erosions.ts";
export { type ScenePlant, scenePlants } from "./building/plants.ts";
export { type SavedScene, savedSceneOf, saveScene } from "./building/saved_scene.ts";
export type * from "./definition.ts";
export { type OwnJobs, SCENE_JOBS } from "./generator/generator.ts";
export type { GroundPlace } from "./land/upland.ts";
export type * from "./landscape.ts";
export { SCENE_LIMITS } from "./limits.ts";
export { createWorkerPool } from "./pool.ts";
export { parseScene, type ParseSceneOptions } from "./reading/parse_scene.ts";
export { varyScene } from "./variants/vary_scene.ts";
export type { ModelHit, SceneModel } from "./building/model_at.ts";
export type { SceneActor, SceneScenery } from "./scenery/scenery.ts";
