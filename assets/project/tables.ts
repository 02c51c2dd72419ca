// Finds and parses the files that a project file lists.
import { extensionOf, type Files, folderOf, joinPath, readToml } from "../files/mod.ts";
import { readTomlFiles, tomlPaths } from "../library/draft.ts";
import { check, fields as f, type Place, type Report } from "../toml/mod.ts";
import type { FileKind, ProjectFile } from "./project.ts";
import { projectFileSchema } from "./schema.ts";

/** The name of a project's own file. */
const PROJECT_FILE = "coppice.toml";

type ListKind = Exclude<FileKind, "project">;

const LISTS: readonly ListKind[] = ["materials", "voxel_types", "models", "props", "scenes"];

/** A project's settings, and the top table of each file that could be parsed. */
export interface ProjectTables {
  readonly path: string;
  readonly name?: string;
  readonly voxelSize?: number;
  readonly starter: boolean;
  readonly sources: readonly ProjectFile[];
  readonly tables: Readonly<Record<ListKind, readonly Place[]>>;
}

/** Reads a project file and the files it lists. A fault in one key does not stop the other lists from being read. */
export async function readProjectTables(
  files: Files,
  location: string,
  report: Report,
  { scenes = true }: { scenes?: boolean } = {},
): Promise<ProjectTables | undefined> {
  const root = await readToml(files, await findProjectFile(files, location), report);
  if (!root) return undefined;
  check(root, projectFileSchema);
  const keys = root.at("project");
  const sources = new Map<string, ProjectFile>([[root.file, { path: root.file, kind: "project" }]]);
  const tables: Record<ListKind, Place[]> = { materials: [], voxel_types: [], models: [], props: [], scenes: [] };
  for (const kind of LISTS.filter((each) => scenes || each !== "scenes")) {
    const list = keys.at(kind);
    for (const entry of typeof list.value === "string" ? [list] : list.items()) {
      const written = f.path().safeParse(entry.value).data;
      if (written === undefined) continue;
      const found = await tomlPaths(files, joinPath(folderOf(root.file), written), report, entry);
      // A file that is named twice, as itself and by its folder, is loaded once.
      const fresh = found.filter((each) => !sources.has(each));
      for (const each of fresh) sources.set(each, { path: each, kind });
      tables[kind] = tables[kind].concat(await readTomlFiles(files, fresh, report, entry));
    }
  }
  return {
    path: root.file,
    name: keys.at("name").name,
    voxelSize: projectFileSchema.shape.project.shape.voxel_size.safeParse(keys.at("voxel_size").value).data,
    starter: keys.at("starter").value === true,
    sources: [...sources.values()],
    tables,
  };
}

async function findProjectFile(files: Files, location: string): Promise<string> {
  const isFile = extensionOf(location) === ".toml" && !await files.list(location).catch(() => undefined);
  return isFile ? location : joinPath(location, PROJECT_FILE);
}
