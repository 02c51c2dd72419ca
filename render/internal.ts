/**
 * The renderer's defaults and angles, for Coppice's own tools. They may change in any release.
 *
 * @internal
 * @module
 */
export { DEFAULT_SUN } from "./atmosphere.ts";
export { DEFAULT_FOV, heading, radians } from "./camera.ts";
