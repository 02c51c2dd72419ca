// From a parsed scene and the content it names to a recipe. Only this step interns voxel ids.
import { type Box, hash, hashText, Random, type Vec3, type VoxelId } from "@coppice/voxel";
import type { AssetLibrary } from "../../asset_library.ts";
import { expandModel } from "../../models/expand.ts";
import { modelReach } from "../../models/reach.ts";
import { ContentError, unknownName } from "../../toml/mod.ts";
import type { PlacedModel, Planting, Position, SceneDefinition } from "../definition.ts";
import { nearestVoxel } from "../generator/fields.ts";
import type { Ground } from "../generator/ground.ts";
import { densityOf } from "../generator/planter.ts";
import type { Placement, PlantingRecipe, Recipe, Specimen } from "../generator/recipe.ts";
import { withCurrent } from "../land/currents.ts";
import type { Interval, Point, SceneTerrain } from "../landscape.ts";
import { SCENE_LIMITS } from "../limits.ts";

const NO_TERRAIN: SceneTerrain<never> = {
  level: 0,
  depth: 0,
  noise: [],
  mounds: [],
  pads: [],
  paths: [],
  pools: [],
  strata: [],
  covers: [],
};
/** The reach of something that has no voxels. */
export const NO_REACH: Box = { min: [0, 0, 0], max: [0, 0, 0] };

/** What binding needs besides the scene. */
export interface Binding {
  readonly library: AssetLibrary;
  readonly voxelSize: number;
  readonly ground: Ground;
}

/** The ids of a voxel type's variants. */
export function idsNamed(name: string, library: AssetLibrary): VoxelId[] {
  const variants = library.voxelType(name);
  if (variants) return variants;
  const { message } = unknownName("voxel type or material", name, library.voxelTypeNames());
  throw new RangeError(`Cannot build a terrain: ${message}`);
}

/** A terrain with each voxel type's ids in place of its name. */
export function bindTerrain(terrain: SceneTerrain<string> = NO_TERRAIN, library: AssetLibrary): Recipe["terrain"] {
  const ids = (name: string) => idsNamed(name, library);
  const bound = <T extends { voxel: string }>(item: T) => ({ ...item, voxel: ids(item.voxel) });
  const paved = <T extends { voxel?: string }>(item: T) => ({
    ...item,
    voxel: item.voxel === undefined ? undefined : ids(item.voxel),
  });
  const lake = terrain.lake && bound(terrain.lake);
  return {
    ...terrain,
    strata: terrain.strata.map(bound),
    covers: terrain.covers.map(bound),
    pads: terrain.pads.map(paved),
    paths: terrain.paths.map(paved),
    pools: terrain.pools.map(bound),
    lake: lake?.surf || lake?.swell
      ? {
        ...lake,
        voxel: lake.voxel.map((id) =>
          withCurrent(library.palette, id, { velocity: [0, 0, 0], foam: 0, surf: lake.surf ?? 0 })
        ),
      }
      : lake,
    heightmap: undefined,
    cliffs: terrain.cliffs?.map((cliff) => ({
      ...cliff,
      strata: cliff.strata.map(bound),
      top: cliff.top && bound(cliff.top),
      tide: cliff.tide && bound(cliff.tide),
    })),
    rivers: terrain.rivers?.map((river) => ({
      ...bound(river),
      bed: river.bed && bound(river.bed),
      location: undefined,
    })),
  };
}

/** A position as a point in metres. */
export function locate({ at, above }: Position, ground: Ground): Vec3 {
  return at.length === 2 ? [at[0], ground.altitude(...at) + above, at[1]] : [at[0], at[1] + above, at[2]];
}

function mapPoint({ at }: Position): Point {
  return [at[0], at.at(-1)!];
}

/** A model at a place. */
export function bindModel(placed: PlacedModel, sceneSeed: number, binding: Binding): Placement {
  // Centimetres, so that the seed follows the place as written and not the voxel size.
  const [x, z] = mapPoint(placed).map((metres) => Math.round(metres * 100));
  const seed = placed.seed ?? hash(hashText(sceneSeed, placed.model), x, 0, z);
  const base = nearestVoxel(locate(placed, binding.ground), binding.voxelSize);
  return { what: specimenOf({ ...placed, seed }, binding), base };
}

/** A planting with its specimens. */
export function bindPlanting(planting: Planting, scene: SceneDefinition, binding: Binding): PlantingRecipe {
  const specimens = planting.models.flatMap((model) => {
    const random = new Random(hashText(hashText(scene.seed, planting.id), model));
    const draw = (range?: Interval) => {
      const share = random.next();
      return range && range[0] + (range[1] - range[0]) * share;
    };
    return Array.from({ length: planting.variants }, () => {
      const size = { scale: draw(planting.scale)!, height: draw(planting.height), spread: draw(planting.spread) };
      return specimenOf({ model, seed: random.bits(), ...size }, binding);
    });
  });
  checkOverlap(planting, specimens, scene, binding.voxelSize);
  const kindOf = (name: string) => binding.library.model(name)?.kind ?? `model ${name}`;
  const kinds = new Set(planting.models.map(kindOf));
  return { planting, specimens, avoid: scene.models.filter(({ model }) => kinds.has(kindOf(model))).map(mapPoint) };
}

/** Trees at a density meant for grass would take hours to stamp, and give one solid mass. */
function checkOverlap(
  planting: Planting,
  specimens: Specimen[],
  scene: SceneDefinition,
  voxelSize: number,
): void {
  const footprint = ({ reach: { min, max } }: Specimen) =>
    (max[0] - min[0]) * (max[2] - min[2]) * voxelSize * voxelSize;
  const densest = SCENE_LIMITS.overlap / specimens.reduce((sum, each) => sum + footprint(each) / specimens.length, 0);
  if (densityOf(planting) <= densest) return;
  const message = `the planting of "${planting.models[0]}" has ${planting.density} plants on each square metre; ` +
    `the limit for plants this wide is ${Number(densest.toPrecision(2))}. Lower "density", or give a "spacing"`;
  throw new ContentError([{ ...scene.location, severity: "error", message }]);
}

/** One grown form of a model. */
export function specimenOf(wanted: Omit<PlacedModel, keyof Position> & { seed: number }, binding: Binding): Specimen {
  const { seed, yaw, scale, height, spread, pitch, roll, mirror } = wanted,
    model = binding.library.resolve(wanted.model);
  const fitted = (height ?? spread) !== undefined;
  const shape = fitted
    ? { height: height && height / binding.voxelSize, spread: spread && spread / binding.voxelSize }
    : undefined;
  const options = { seed, yaw, scale, shape, pitch, roll, mirror };
  // How far a model reaches once it is fitted to a shape, or tilted, can only be found by growing it.
  const reach = fitted || pitch || roll
    ? expandModel(model, { ...options, base: [0, 0, 0] }).bounds() ?? NO_REACH
    : modelReach(model.model, scale);
  return { model, ...options, reach };
}
