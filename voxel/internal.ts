/**
 * Small helpers that Coppice's own packages share. They may change in any release.
 *
 * @internal
 * @module
 */
export { perAxis, unitRotation } from "./_axes.ts";
export { highestBit, lowestBit } from "./_bits.ts";
export { linearToSrgb, srgbToLinear } from "./_srgb.ts";
