import type { Box } from "@coppice/voxel";
import type { Job, JobFactories, JobFunction, Peers } from "@coppice/voxel/jobs";
import { STREAMING_JOBS, Tile, type TileGenerator } from "@coppice/voxel/streaming";
import createEroder, { EROSION_JOB } from "../land/erosion_job.ts";
import type { GroundPlace } from "../land/upland.ts";
import { withMargin } from "../layers/canvas.ts";
import { CaveLayer } from "../layers/cave_layer.ts";
import { CliffLayer } from "../layers/cliff_layer.ts";
import { DustingLayer } from "../layers/dusting_layer.ts";
import { GroundLayer } from "../layers/ground_layer.ts";
import { RiverLayer } from "../layers/river_layer.ts";
import { sweepScraps } from "../layers/scraps.ts";
import { DUSTING_REACH } from "../layers/tops.ts";
import { Flora, type SpriteNews } from "./flora.ts";
import { Ground } from "./ground.ts";
import type { Recipe } from "./recipe.ts";

const NAME = "coppice/scene";

/** A program's own parts of a scene's generator. */
export interface OwnJobs {
  /** Gives the ground's altitude at a place, in metres. Erosion, cliffs, water, paths and plantings all follow it. */
  readonly height?: Job<GroundPlace, number>;
  /** Is given each tile once the scene has filled it, before any edits are laid over it. */
  readonly afterTile?: TileGenerator;
}

/** The factory of {@linkcode sceneGenerator}. */
export default function createSceneGenerator(
  recipe: Recipe,
  _?: unknown,
  peers?: Peers<SpriteNews>,
  { height, afterTile }: { height?: JobFunction<GroundPlace, number>; afterTile?: JobFunction<Tile, void> } = {},
): (tile: Tile) => void {
  const ground = new Ground(recipe.terrain, { ...recipe, height }), flora = new Flora(recipe, ground, peers);
  const field = new GroundLayer(recipe, ground), cliffs = new CliffLayer(recipe, ground);
  const caves = new CaveLayer(recipe, ground), rivers = new RiverLayer(recipe, ground);
  const dusting = recipe.dustings && new DustingLayer(recipe.dustings, ground, recipe.seed);
  /** Returns whether the tile has any of a cliff's face. */
  const layRock = (tile: Tile, kept: Box = tile.box) => {
    field.layInto(tile, flora.carpetsIn(tile), kept);
    const faced = cliffs.layInto(tile);
    caves.layInto(tile);
    return faced;
  };
  const fill = (tile: Tile, kept: Box) => {
    // In a far ring, a scrap is too small to see.
    if (layRock(tile, kept) && tile.cellVoxels === 1) sweepScraps(tile, layRock);
    rivers.layInto(tile);
    flora.stampInto(tile);
  };
  return (tile) => {
    if (dusting) {
      // A dusting looks at the columns round each one, so those beyond the tile are generated too, and then left behind.
      const wider = new Tile({ ...tile, box: withMargin(tile.box, DUSTING_REACH) });
      fill(wider, tile.box);
      dusting.layInto(wider);
      tile.copyFrom(wider);
    } else fill(tile, tile.box);
    return afterTile?.(tile);
  };
}

/** The job that generates a recipe's tiles: on any thread, unless one of the program's own parts is a bare function. */
export function sceneGenerator(recipe: Recipe, { height, afterTile }: OwnJobs = {}): TileGenerator {
  return {
    name: NAME,
    module: import.meta.url,
    create: createSceneGenerator,
    parameters: recipe,
    others: { height, afterTile },
  };
}

/** What a worker entry lists in `serveJobs` to build scenes. */
export const SCENE_JOBS: JobFactories = {
  ...STREAMING_JOBS,
  [NAME]: createSceneGenerator,
  [EROSION_JOB.name]: createEroder,
};
