import { type Box, Volume, type VoxelChange, type VoxelScene } from "@coppice/voxel";
import { within } from "@coppice/voxel/internal";
import { finish, type Work } from "../work.ts";
import { claimCrowns, MAX_CROWNS } from "./crown.ts";
import { Lift, volumeFor } from "./lift.ts";
import { Load } from "./load.ts";
import { findLoose, type SupportSettings } from "./support.ts";

/** The bounds of the search for the ground. Whatever lies beyond them is taken to be held up. */
export interface DetachOptions {
  /** How far from the cut it looks, in voxels; 2,048 by default. */
  readonly reach?: number;
  /** How many bricks it looks at, counting a solid block as one; 250,000 by default. */
  readonly maxBricks?: number;
  /** Whether a box, in metres, has been generated. What borders on one that has not is held up. */
  readonly isReady?: (box: Box) => boolean;
}

/** Completes the options with the defaults, and throws a `RangeError` for a value out of range. */
export function searchBounds(
  { reach = 2048, maxBricks = 250_000 }: DetachOptions,
): { reach: number; maxBricks: number } {
  const action = "search for the ground";
  return { reach: within(action, "reach", reach, 0), maxBricks: within(action, "maxBricks", maxBricks, 0) };
}

/**
 * Finds what a change has cut off from the ground, and lifts each such piece, with its foliage, out of the scene into a
 * volume of its own. A piece keeps its voxel coordinates and shares the palette. They come largest first. Given a
 * volume, it lifts out all but the largest part. It loads no rigid-body engine: nothing moves until it is told to.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * import { detach } from "@coppice/physics";
 * import { VoxelScene } from "@coppice/voxel";
 *
 * const scene = new VoxelScene({ bounds: { min: [0, 0, 0], max: [64, 64, 64] } });
 * const shell = scene.palette.intern(scene.palette.materials.add({ name: "stone" }));
 * scene.stamp([{ kind: "box", min: [0, 0, 0], max: [4, 60, 4], shell }]);
 *
 * const [top] = detach(scene, scene.clear({ min: [0, 20, 0], max: [4, 22, 4] }));
 * assert.deepEqual([scene.get(0, 40, 0), top?.scene.get(0, 40, 0)], [0, shell]);
 * ```
 */
export function detach(
  from: VoxelScene | Volume,
  change: VoxelChange | undefined,
  options: DetachOptions = {},
): Volume[] {
  const source = from instanceof Volume ? from : new Volume(from), { scene } = source;
  const settings = { ...searchBounds(options), isReady: options.isReady, grounded: from === scene, see: () => {} };
  const loads = change ? finish(planLoads(scene, change, settings)) : [];
  const pieces = loads.map((load) => volumeFor(load, source)), lift = new Lift(scene, loads);
  lift.stop();
  finish(lift.into(pieces.map((piece) => piece.scene)));
  return pieces;
}

/** What each piece that a change has cut off would take with it, largest first. It only reads the scene. */
export function* planLoads(scene: VoxelScene, change: VoxelChange, settings: SupportSettings): Work<Load[]> {
  const groups = yield* findLoose(scene, change, settings), loads = groups.map(() => new Load());
  if (groups.length === 0) return [];
  const loose = groups.length === 1 ? loads[0]! : new Load();
  for (const [i, group] of groups.entries()) for (const load of new Set([loads[i]!, loose])) yield* load.take(group);
  yield* claimCrowns(scene, loads.slice(0, MAX_CROWNS), loose, settings.see);
  for (const load of loads) load.range = yield* load.claims.range();
  return loads;
}
