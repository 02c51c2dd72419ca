// Every fault of a project as it stands in the editor.
import { type Fault, propGrid, validateProject } from "@coppice/assets";
import { STARTER_ROOT } from "../project/store.ts";
import type { ToChecker } from "./protocol.ts";
import type { TextFiles } from "./text_files.ts";

/** Loads the project. Only the props of the file being edited are rasterised, to find their empty parts. */
export async function checkProject(files: TextFiles, { projectFile, path, texts }: ToChecker): Promise<Fault[]> {
  files.update(texts);
  const { faults, project } = await validateProject(projectFile, { files, starter: STARTER_ROOT, expand: false });
  const all = [...faults];
  for (const prop of project?.props.values() ?? []) {
    if (prop.location.file === path) propGrid(prop, (warning) => all.push(warning));
  }
  return all;
}
