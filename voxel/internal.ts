/**
 * Small helpers that Coppice's own packages share. They may change in any release.
 *
 * @internal
 * @module
 */
export { isConvex } from "./distance/prism.ts";
export type { HistoryCodec } from "./edit/history.ts";
export * from "./maths/affine.ts";
export { cubeAt, grown, perAxis, scaled } from "./maths/axes.ts";
export { highestBit, lowestBit } from "./maths/bits.ts";
export { checkPoints, positive, refuse, unitRotation, vector, within } from "./maths/checks.ts";
export { GrowingBox } from "./maths/growing_box.ts";
export {
  clamp,
  ease,
  lastAtMost,
  mix,
  noiseThresholds,
  norm,
  sameContents,
  sameNumbers,
  smoothstep,
  wrap,
} from "./maths/numbers.ts";
export { LINEAR_OF_BYTE, linearToSrgb, srgbToLinear } from "./maths/srgb.ts";
export { GOLDEN_ANGLE, shortestTurn, turnedBox, turnOfAngles } from "./maths/turns.ts";
export { HeldErrors } from "./scene/held_errors.ts";
export type { ArrivalObserver, ArrivingBlock, EncodedBlock } from "./storage/arrival.ts";
export { indexIn16, indexIn8, isUniform, MIXED, placeIn8 } from "./storage/brick.ts";
