// Subjects that are one file: MagicaVoxel models and saved worlds.
import type { FileSubject } from "./subject.ts";

/** Reads a `.vox` file or a saved world. */
export function readSubjectFile(path: string): Promise<FileSubject> {
  return Promise.reject(new TypeError(`Cannot read ${path}: it is not a project`));
}
