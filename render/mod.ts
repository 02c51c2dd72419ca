/**
 * Draws voxel worlds, props and actors with WebGPU, live or offscreen.
 *
 * @module
 */
export { type Camera, frameBox, type FramingOptions, type Size, viewDirection } from "./camera.ts";
export { GpuError, type GpuErrorKind, requestGpu } from "./device.ts";
export type { Hook, HookFrame, HookOptions, Hooks } from "./hooks/types.ts";
export { encodePng, type Image } from "./image.ts";
export { type DeviceBudget, deviceBudget } from "./live/budget.ts";
export { checkPatterns, PatternError } from "./patterns/check.ts";
export { QUALITY, type Quality } from "./quality.ts";
export * from "./renderer.ts";
export type { PointLight, Stage, Walker } from "./stage.ts";
export type { ImageOptions } from "./still.ts";

// The types of other packages, which these signatures name.
export type * from "@coppice/model";
export type * from "@coppice/voxel";
