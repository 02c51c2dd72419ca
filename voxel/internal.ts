/**
 * Small helpers that Coppice's own packages share. They may change in any release.
 *
 * @internal
 * @module
 */
export { cubeAt, grown, perAxis, scaled } from "./_axes.ts";
export { highestBit, lowestBit } from "./_bits.ts";
export { positive, refuse, unitRotation, vector, within } from "./_checks.ts";
export { clamp, ease, noiseThresholds, sameNumbers } from "./_numbers.ts";
export { linearToSrgb, srgbToLinear } from "./_srgb.ts";
export type { ArrivalObserver, ArrivingBlock } from "./arrival.ts";
