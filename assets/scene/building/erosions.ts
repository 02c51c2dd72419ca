// Erosion is the longest sum in opening a scene. So its results are remembered, and a worker can begin it ahead of time.
import type { Executor } from "@coppice/voxel/jobs";
import type { SceneDefinition } from "../definition.ts";
import { RecentCache } from "../generator/recent.ts";
import { erodeLand, EROSION_JOB, type Land } from "../land/erosion_job.ts";
import type { HeightGrid } from "../land/height_grid.ts";
import type { Relief } from "../land/upland.ts";

/** What shapes a scene's ground besides its definition. */
type Shaping = Pick<Relief, "heightmap" | "height" | "heightRange">;

/** An erosion that has been asked for. It has no grid until that is made, or if its worker failed. */
interface Erosion {
  readonly cells: number;
  grid?: Promise<HeightGrid | undefined>;
}

/** An editor opens a scene again at every change, and a project's variants often share their land. */
const erosions = new RecentCache<string, Erosion>(2 ** 20, ({ cells }) => cells * cells);

/**
 * Has a worker begin a scene's erosion, so that this thread can open the GPU meanwhile. A later `openScene` with the
 * same seed takes the result. It does nothing for a scene with a heightmap, or with no erosion.
 */
export function anticipateScene(scene: SceneDefinition, executor: Executor): void {
  const land = scene.terrain?.heightmap ? undefined : landOf(scene, {});
  // After a failure `openScene` does the work itself, and reports whatever is wrong.
  if (land) erosionOf(land).grid ??= executor.submit(EROSION_JOB, land).result.catch(() => undefined);
}

/** What erosion adds to a scene's ground, if it has any. */
export async function erodeScene(scene: SceneDefinition, shaping: Shaping): Promise<HeightGrid | undefined> {
  const land = landOf(scene, shaping);
  if (!land) return undefined;
  if (shaping.height) return erodeLand(land);
  const erosion = erosionOf(land), grid = await erosion.grid ?? erodeLand(land);
  erosion.grid = Promise.resolve(grid);
  return grid;
}

function landOf({ terrain, seed, center, size, backdrop }: SceneDefinition, shaping: Shaping): Land | undefined {
  if (!terrain?.erosion) return undefined;
  const { level, noise, mounds, lake, erosion } = terrain;
  return {
    terrain: { level, noise, mounds },
    relief: { seed, center, ...shaping },
    size: erosion.size ?? Math.max(...size) + 2 * backdrop,
    cells: erosion.cells,
    strength: erosion.strength,
    sea: lake?.level ?? -Infinity,
  };
}

/** A heightmap's digest stands for its samples. */
function erosionOf(land: Land): Erosion {
  const key = JSON.stringify(land, (name, value) => name === "samples" ? undefined : value);
  return erosions.get(key, () => ({ cells: land.cells }));
}
