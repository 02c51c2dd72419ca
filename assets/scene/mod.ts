/**
 * Scene files: terrain, water, plantings, placed things, light and cameras, and the building of them into a world.
 *
 * @module
 */
export {
  buildScene,
  type BuildSceneOptions,
  type BuiltScene,
  openScene,
  type OpenSceneOptions,
  type SceneContent,
} from "./build_scene.ts";
export type * from "./definition.ts";
export { SCENE_JOBS } from "./generator.ts";
export type * from "./landscape.ts";
export { SCENE_LIMITS } from "./limits.ts";
export { parseScene, type ParseSceneOptions } from "./parse_scene.ts";
export { createWorkerPool } from "./pool.ts";
