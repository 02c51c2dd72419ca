// Runs in Deno, and as a page's script.
import type { Project } from "@coppice/assets";
import { summarize, VoxelScene } from "@coppice/voxel";
import { ProjectClient } from "../../tools/server/client.ts";

/** The hash of one instance of a model. */
export function modelHash({ library, voxelSize }: Project, name: string, seed: number): string {
  const bounds = { min: [-4096, -4096, -4096], max: [4096, 4096, 4096] } as const;
  const scene = new VoxelScene({ bounds, palette: library.palette, voxelSize });
  scene.stamp(library.instantiate(name, [3, -5, 7], seed));
  return summarize(scene).hash;
}

/** As {@linkcode modelHash}, for the project that the page is served with. */
export async function servedModelHash(name: string, seed: number): Promise<string> {
  return modelHash(await (await ProjectClient.connect()).load(), name, seed);
}
