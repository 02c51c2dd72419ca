import type { Vec3 } from "@coppice/voxel";
import type { SavedWorld, SaveExtras, WorldSaver } from "@coppice/voxel/saves";
import * as z from "zod";
import type { BuiltScene } from "./built_scene.ts";

/** What a save records of the scene that its edits belong to. */
export interface SavedScene {
  /** The scene's name. */
  readonly scene: string;
  /** The seed that it was built with. */
  readonly seed: number;
  /** Where its project is: a URL, or a path that is absolute or from the save's folder. */
  readonly project?: string;
  /** Where the player was, in metres. */
  readonly camera?: { readonly position: Vec3; readonly target: Vec3; readonly fov?: number };
}

const FORMAT = "coppice scene 1";
const VECTOR = z.tuple([z.number(), z.number(), z.number()]);
const DESCRIPTION = z.object({
  format: z.literal(FORMAT),
  scene: z.string(),
  seed: z.int(),
  project: z.string().optional(),
  camera: z.object({ position: VECTOR, target: VECTOR, fov: z.number().optional() }).optional(),
});

/**
 * Saves a scene's edits as they are at this call, and what it takes to generate the rest. The same commit holds the
 * bodies of `physics` and the game's `data`. To open it again, pass `saved` to `buildScene` and to `physics.restore`.
 */
export async function saveScene(
  saver: WorldSaver,
  { world, definition, streamer, fingerprint }: BuiltScene,
  { project, camera, physics, data }: Pick<SavedScene, "project" | "camera"> & SaveExtras = {},
): Promise<void> {
  const { name: scene, seed } = definition, { bounds, voxelSize } = world.world;
  const { data: description } = DESCRIPTION.safeParse({ format: FORMAT, scene, seed, project, camera });
  if (!description) {
    throw new RangeError(`Cannot save "${scene}" with the camera ${JSON.stringify(camera)}: it must be finite`);
  }
  const generator = { description, fingerprint: fingerprint() };
  await saver.saveEdits({ palette: world.palette, voxelSize, bounds, generator, physics, data, edits: streamer });
}

/** The scene that a save belongs to; `undefined` for a world that was saved whole, or that another generator made. */
export function savedSceneOf(saved: SavedWorld): SavedScene | undefined {
  const { data } = DESCRIPTION.safeParse(saved.generator?.description);
  if (!data) return undefined;
  const { format: _, ...scene } = data;
  return scene;
}

/** As {@linkcode savedSceneOf}, but it throws unless the save's edits can be laid over a scene at this voxel size. */
export function requireSavedScene(saved: SavedWorld, voxelSize: number): SavedScene {
  const scene = savedSceneOf(saved);
  if (!scene) throw new TypeError("Cannot open a scene from this save: it was not written by saveScene");
  if (saved.voxelSize === voxelSize) return scene;
  throw new RangeError(
    `Cannot open the saved scene: its voxels are ${saved.voxelSize} m, and the project's ${voxelSize} m`,
  );
}
