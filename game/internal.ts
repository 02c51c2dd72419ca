/**
 * A small font, its panels, the first steps of opening and a window's pause between frames, for Coppice's own tools. They may change in any release.
 *
 * @internal
 * @module
 */
export { anticipateLevel, headStart, startWorkers } from "./head_start.ts";
export { defaultWorkers } from "./open_options.ts";
export * from "./window/font.ts";
export * from "./window/panel.ts";
export { nextFrame } from "./window/poll.ts";
export { Sketch } from "./window/sketch.ts";
