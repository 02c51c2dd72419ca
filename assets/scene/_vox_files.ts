import { type Files, folderOf, joinPath } from "../files/mod.ts";
import { decodeVox, VOX_LIMITS, voxToPrimitives } from "../vox/mod.ts";
import { type Binding, locate, NO_REACH } from "./_bind.ts";
import { nearestVoxel } from "./_fields.ts";
import type { PlacedVox, SceneDefinition } from "./definition.ts";
import type { Placement } from "./recipe.ts";

/** A MagicaVoxel file at a place. Its colours are added to the palette. */
export async function bindVoxFile(
  placed: PlacedVox,
  scene: SceneDefinition,
  { library, ground, voxelSize }: Binding,
  files: Files,
): Promise<Placement> {
  const path = joinPath(folderOf(scene.location.file), placed.file);
  const file = decodeVox(await files.read(path, VOX_LIMITS.fileBytes), path);
  const primitives = voxToPrimitives(file, library.palette, { anchor: "base", yaw: placed.yaw });
  const what = { primitives: primitives.items, reach: primitives.bounds() ?? NO_REACH };
  return { what, base: nearestVoxel(locate(placed, ground), voxelSize) };
}
