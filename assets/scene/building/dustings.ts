import { MaterialFlag, NEUTRAL, type VoxelId, type VoxelPalette } from "@coppice/voxel";
import type { AssetLibrary } from "../../asset_library.ts";
import { type DustingRecipe, idsOf, type Recipe } from "../generator/recipe.ts";
import type { Dusting } from "../landscape.ts";
import { idsNamed } from "./bind.ts";

/** A scene's dustings, each with a dusted form of all the leaves of its recipe. */
export function bindDustings(
  dustings: readonly Dusting<string>[] | undefined,
  recipe: Recipe,
  library: AssetLibrary,
): DustingRecipe[] | undefined {
  if (!dustings?.length) return undefined;
  const ids = new Set([
    ...idsOf(recipe),
    ...[...recipe.swatches?.values() ?? []].flatMap((each) => [...each.foliage.keys()]),
  ]);
  const { palette } = library, leaves = [...ids].filter((id) => palette.material(id).flags & MaterialFlag.foliage);
  return dustings.map((dusting) => {
    const voxel = idsNamed(dusting.voxel, library), coloured = dusting.leaves > 0 ? leaves : [];
    return { ...dusting, voxel, dustedLeaves: coloured.map((id) => [id, dusted(palette, id, voxel[0]!)]) };
  });
}

/** Leaves in the colour of a coat. They keep their outlines and can still be walked through, as solid voxels could not. */
function dusted(palette: VoxelPalette, leaves: VoxelId, coat: VoxelId): VoxelId {
  const { name, albedo, roughness } = palette.material(coat), bare = palette.material(leaves);
  const dustedName = `${name} on ${bare.name}`, known = palette.materials.find(dustedName);
  const material = known ?? palette.materials.add({ ...bare, name: dustedName, albedo, roughness });
  const faces = palette.get(leaves).faces.map((face) => ({ ...face, tint: [NEUTRAL, NEUTRAL, NEUTRAL] as const }));
  return palette.intern({ material, faces });
}
