// A scene bound to a palette and a voxel size: all that a worker needs to generate any tile of it, as plain data.
import type { Box, Primitive, Vec3, VoxelId } from "@coppice/voxel";
import type { ExpandOptions } from "../../models/expand.ts";
import type { ResolvedModel } from "../../models/model.ts";
import type { Planting } from "../definition.ts";
import type { Swatches } from "../far/swatches.ts";
import type { Relief } from "../land/upland.ts";
import type { Dusting, Point, SceneTerrain } from "../landscape.ts";
import type { Fringes } from "./fringe.ts";

/** One grown form of a model, about the origin. */
export interface Specimen extends Omit<ExpandOptions, "base"> {
  /** The model. */
  readonly model: ResolvedModel;
  /** Voxels that it cannot reach beyond. */
  readonly reach: Box;
}

/** Something stamped at one place. */
export interface Placement {
  /** What is stamped: a specimen, or ready primitives. */
  readonly what: Specimen | { readonly primitives: readonly Primitive[]; readonly reach: Box };
  /** Where its origin goes, in whole voxels. */
  readonly base: Vec3;
}

/** A planting with its specimens. */
export interface PlantingRecipe {
  /** Where they stand. */
  readonly planting: Planting;
  /** What stands there. */
  readonly specimens: readonly Specimen[];
  /** The places of the placed models that it keeps its spacing from. */
  readonly avoid: readonly Point[];
}

/** A dusting with the leaves that it colours. */
export interface DustingRecipe extends Dusting<readonly VoxelId[]> {
  /** The id of each kind of leaves, and that of the same leaves dusted. */
  readonly dustedLeaves: readonly (readonly [VoxelId, VoxelId])[];
}

/** The parameters of the job that generates a scene's tiles. */
export interface Recipe extends Pick<Relief, "heightmap" | "erosion" | "heightRange"> {
  /** The scene's seed. */
  readonly seed: number;
  /** The scene's centre. */
  readonly center: Point;
  /** The ground, with the ids of each voxel type's variants. With no strata it is a level plane of nothing. */
  readonly terrain: SceneTerrain<readonly VoxelId[]>;
  /** The altitude of the level underside of a scene that is built whole. Without it, the underside follows the ground. */
  readonly floor?: number;
  /** Stamped first, in order. */
  readonly placements: readonly Placement[];
  /** Stamped after those, in order. */
  readonly plantings: readonly PlantingRecipe[];
  /** The colours that far rings may give each model's foliage and stems, by its name. */
  readonly swatches?: ReadonlyMap<string, Swatches>;
  /** The voxels between surfaces that blend. */
  readonly fringes?: Fringes;
  /** Laid last, in order. */
  readonly dustings?: readonly DustingRecipe[];
  /** For each river, the ids of its running water. */
  readonly currents?: readonly { readonly voxel: readonly VoxelId[] }[];
  /** What stands for a program's own functions in the fingerprint. */
  readonly own?: { readonly height?: unknown; readonly afterTile?: unknown };
}

/** The ids of a recipe's ground, water and models. */
export function idsOf(recipe: Recipe): Set<VoxelId> {
  const { terrain, dustings = [], currents = [] } = recipe;
  const { strata, covers, pads, paths, pools, lake, cliffs = [], rivers = [] } = terrain;
  const landforms = [
    ...cliffs.flatMap(({ strata, top, tide }) => [...strata, top ?? [], tide ?? []]),
    ...rivers.flatMap((river) => [river, river.bed ?? []]),
  ];
  return new Set([
    ...[strata, covers, pads, paths, pools, lake ?? [], ...landforms, dustings, currents].flat().flatMap(({ voxel }) =>
      voxel ?? []
    ),
    ...[...recipe.fringes?.values() ?? []].flat(2),
    ...dustings.flatMap(({ dustedLeaves }) => dustedLeaves.flat()),
    ...[...modelsOf(recipe).values()].flatMap(({ voxels }) => [...voxels.values()].flat()),
  ]);
}

/** The models that a recipe grows, by name. */
export function modelsOf({ placements, plantings }: Recipe): Map<string, ResolvedModel> {
  const grown = [...placements.map(({ what }) => what), ...plantings.flatMap(({ specimens }) => specimens)];
  return new Map(grown.flatMap((what) => "model" in what ? [[what.model.model.name, what.model]] : []));
}
