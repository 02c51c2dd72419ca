import type { Files } from "../files/mod.ts";
import type { Binding } from "./_bind.ts";
import type { PlacedVox, SceneDefinition } from "./definition.ts";
import type { Placement } from "./recipe.ts";

/** A MagicaVoxel file at a place. */
export function bindVoxFile(
  placed: PlacedVox,
  _scene: SceneDefinition,
  _binding: Binding,
  _files: Files,
): Promise<Placement> {
  throw new Error(`Cannot place ${placed.file}: .vox files cannot be read yet`);
}
