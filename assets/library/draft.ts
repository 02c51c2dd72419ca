// The definitions of one load, gathered before any of them reaches a library.
import type { Material } from "@coppice/voxel/material";
import { extensionOf, FileError, type Files, readToml } from "../files/mod.ts";
import type { Model } from "../models/model.ts";
import { readModel } from "../models/read_model.ts";
import type { Place, Report } from "../toml/mod.ts";
import type { Namespace } from "./namespace.ts";
import type { VoxelTypeDefinition } from "./voxel_types.ts";

/** Files asked for at once. A web server answers them together, and a disk has only so many handles. */
const FILES_AT_ONCE = 16;

/** What a load has read so far. */
export interface Draft {
  readonly materials: Namespace<Material>;
  readonly voxelTypes: Namespace<VoxelTypeDefinition>;
  readonly models: Namespace<Model>;
}

/** Reads a model file into a draft. */
export function readModelFile(root: Place, draft: Draft): void {
  const model = readModel(root, draft);
  const place = root.at("model", "name");
  if (place.name !== undefined) draft.models.define(place, place.name, model);
}

/** The TOML files that a path names: itself, or those under it in sorted order. */
export async function tomlPaths(files: Files, path: string, report: Report, namedAt?: Place): Promise<string[]> {
  try {
    return (await files.list(path))?.filter((each) => extensionOf(each) === ".toml") ?? [path];
  } catch (error) {
    if (!(error instanceof FileError)) throw error;
    if (namedAt) namedAt.error(`cannot list ${path}: ${error.reason}`);
    else report.error(path, `cannot list the folder: ${error.reason}`);
    return [];
  }
}

/** Reads and parses files, and gives the top table of each that could be read, in order. */
export async function readTomlFiles(
  files: Files,
  paths: readonly string[],
  report: Report,
  namedAt?: Place,
): Promise<Place[]> {
  const roots: Place[] = [];
  for (let i = 0; i < paths.length; i += FILES_AT_ONCE) {
    const batch = paths.slice(i, i + FILES_AT_ONCE).map((path) => readToml(files, path, report, namedAt));
    roots.push(...(await Promise.all(batch)).filter((root) => root !== undefined));
  }
  return roots;
}
