import { type Box, hashUnit, type Horizon, type HorizonSurface } from "@coppice/voxel";
import { Flora } from "../generator/flora.ts";
import type { Ground } from "../generator/ground.ts";
import { coverFits, gradients, habitatFit } from "../generator/habitat.ts";
import type { Recipe } from "../generator/recipe.ts";
import type { SpriteScale } from "../generator/sprite.ts";
import { DUSTED_SLOPES, dustingSeeds } from "../layers/dusting_layer.ts";
import { type Carpet, colourOf } from "./carpet.ts";

/** The horizon shows this many plantings, those that hide the most. Each has to be grown on the thread that draws. */
const PLANTINGS = 2;
/** The share of a canopy, seen from afar, that is the tops of its crowns. Only they are dusted. */
const TOPS = 0.5;

/** A scene's ground, lake and chief plants beyond its bounds, in metres. It does no work until it is drawn. */
export function sceneHorizon(
  recipe: Recipe,
  ground: Ground,
  { bounds, ...scale }: { bounds: Box } & Omit<SpriteScale, "cellVoxels">,
): Horizon | undefined {
  const { seed, terrain: { strata: [top], covers, lake }, dustings = [] } = recipe;
  if (!top) return undefined;
  const surfaces = coverFits(covers, seed), site = ground.site(0, 0, 1);
  const coats = dustings.map((dusting, i) => ({
    ...dusting,
    fit: habitatFit({ ...dusting, slope: dusting.slope ?? DUSTED_SLOPES }, dustingSeeds(seed, i)),
    dusted: new Map(dusting.dustedLeaves),
  }));
  const steep = covers.findLast(({ slope, patches, within }) =>
    slope && slope[0] > 0 && slope[1] >= 90 && !patches && !within
  );
  let carpets: Carpet[] | undefined;
  return {
    bounds,
    water: lake && { voxel: lake.voxel[0]!, level: lake.level, swell: lake.swell },
    crags: steep && { voxel: steep.voxel[0]!, gradient: gradients(steep.slope!)[0] },
    altitude: (x, z) => ground.altitude(x, z),
    surface(x: number, z: number, { gradient }: { gradient: number }): HorizonSurface {
      ground.sample(x, z, site).gradient = gradient;
      carpets ??= new Flora(recipe, ground).broadestCarpets(PLANTINGS, scale);
      const coat = site.aboveWater < 0 ? undefined : coats.findLast(({ fit }) => fit(x, z, site) > 0);
      const voxel = (coat ?? surfaces.findLast(({ fit }) => fit(x, z, site) > 0) ?? top).voxel[0]!;
      const carpet = carpets.find(({ fit }) => fit(x, z, site) > 0);
      if (!carpet) return { voxel };
      const { cover, height, seed } = carpet, [bare] = colourOf(carpet, hashUnit(seed, x, z));
      const dusted = coat && hashUnit(seed, x, z, 1) < coat.leaves * TOPS ? coat.dusted.get(bare) : undefined;
      return { voxel, plants: { voxel: dusted ?? bare, cover, height } };
    },
  };
}
