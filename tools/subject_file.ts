// Subjects that are one file: MagicaVoxel models and saved worlds.
import { DiskFiles } from "@coppice/assets/disk";
import { decodeVox, VOX_LIMITS, voxToScene } from "@coppice/assets/vox";
import { basename } from "node:path";
import type { SaveSubject, VoxSubject } from "./subject.ts";

/** Reads a `.vox` file or a saved world. */
export async function readSubjectFile(path: string): Promise<VoxSubject | SaveSubject> {
  const file = decodeVox(await new DiskFiles().read(path, VOX_LIMITS.fileBytes), path);
  return { kind: "vox", name: basename(path), world: voxToScene(file), file };
}
