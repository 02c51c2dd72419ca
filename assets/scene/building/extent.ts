import { BRICK_VOXELS } from "@coppice/units";
import { type Box, coarseBox, subtract } from "@coppice/voxel";
import { scaled } from "@coppice/voxel/internal";
import { ContentError } from "../../toml/mod.ts";
import type { SceneDefinition } from "../definition.ts";
import type { Ground } from "../generator/ground.ts";
import type { Recipe } from "../generator/recipe.ts";
import { SCENE_LIMITS } from "../limits.ts";

/** Room to build in, over the tallest thing that a scene can hold. */
const HEADROOM_VOXELS = 2048;
const SURVEY_STEPS = 64;

/** The voxels of a scene with `margin` metres beyond each side. It is high and deep enough for all it holds. */
export function sceneBounds(
  scene: SceneDefinition,
  { recipe, ground, voxelSize, margin }: { recipe: Recipe; ground: Ground; voxelSize: number; margin: number },
): Box {
  const [lowest, highest] = ground.range, laid = recipe.terrain.strata.length > 0;
  let bottom = (lowest - recipe.terrain.depth) / voxelSize, top = highest / voxelSize;
  for (const { what: { reach }, base } of recipe.placements) {
    top = Math.max(top, base[1] + reach.max[1]);
    if (!laid) bottom = Math.min(bottom, base[1] + reach.min[1]);
  }
  for (const { planting: { above }, specimens } of recipe.plantings) {
    for (const { reach } of specimens) {
      top = Math.max(top, (highest + above) / voxelSize + reach.max[1]);
      if (!laid) bottom = Math.min(bottom, above / voxelSize + reach.min[1]);
    }
  }
  if (top - bottom > SCENE_LIMITS.heightVoxels) {
    const message = `the scene could be ${Math.ceil((top - bottom) * voxelSize)} m from top to bottom; ` +
      `the limit is ${SCENE_LIMITS.heightVoxels * voxelSize} m at this voxel size`;
    throw new ContentError([{ ...scene.location, severity: "error", message }]);
  }
  const side = (axis: 0 | 1, sign: number) => (scene.center[axis] + sign * (scene.size[axis] / 2 + margin)) / voxelSize;
  const { min, max } = coarseBox({ min: [side(0, -1), bottom, side(1, -1)], max: [side(0, 1), top, side(1, 1)] }, 1);
  const bricks = scaled(coarseBox({ min, max }, BRICK_VOXELS), BRICK_VOXELS);
  return { min: [min[0], bricks.min[1], min[2]], max: [max[0], bricks.max[1] + HEADROOM_VOXELS, max[2]] };
}

/** Returns the bounds of a scene if it can be built whole, and throws a `ContentError` if not. */
export function checkWholeVolume(scene: SceneDefinition, bounds: Box, voxelSize: number): Box {
  const [x, y, z] = subtract(bounds.max, bounds.min), highest = SCENE_LIMITS.wholeVolume / (x * z);
  if (y <= highest) return bounds;
  const message =
    `the scene could be ${Math.ceil(y * voxelSize)} m from top to bottom; the limit for building one of ` +
    `this size whole is ${Math.floor(highest * voxelSize)} m. Make it shallower, or set stream = true`;
  throw new ContentError([{ ...scene.location, severity: "error", message }]);
}

/** Whether a scene has full detail only near the viewer. */
export function isStreamed({ stream, size }: Pick<SceneDefinition, "stream" | "size">, voxelSize: number): boolean {
  return stream ?? Math.sqrt(size[0] * size[1]) > SCENE_LIMITS.wholeVoxels * voxelSize;
}

/** The lowest of a grid of samples of the ground within a scene's size, or the floor of a cave if that is lower. */
export function lowestGround({ center, size }: SceneDefinition, ground: Ground): number {
  let lowest = Math.min(...ground.caves.map(({ shape }) => shape.bounds.min[1]));
  for (let k = 0; k <= SURVEY_STEPS; k++) {
    for (let i = 0; i <= SURVEY_STEPS; i++) {
      const x = center[0] + size[0] * (i / SURVEY_STEPS - 0.5), z = center[1] + size[1] * (k / SURVEY_STEPS - 0.5);
      lowest = Math.min(lowest, ground.altitude(x, z));
    }
  }
  return lowest;
}
