import { INDEX_FILE, type Project } from "@coppice/assets";
import { readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { writeOutput } from "../cli/output.ts";
import type { ContentFolder } from "../server/content_folder.ts";
import { INFO_FILE, PROJECT_FOLDER, type SiteInfo, STARTER_FOLDER } from "../server/layout.ts";
import { indexOf, openProjectFolder, openStarterFolder, type Site } from "../server/site.ts";
import { contentPaths } from "./check.ts";
import { savePath, type ViewerSettings } from "./settings.ts";

/** A site's {@linkcode INFO_FILE} also lists its files, so that the next writing removes what is stale and no more. */
interface WrittenInfo extends SiteInfo {
  readonly files: readonly string[];
}

/** Writes a site that any web host can serve. Of the project's folder, only what the project uses is published. */
export async function writeSite(
  to: string,
  project: Project,
  site: Site & { settings: ViewerSettings },
): Promise<void> {
  const { folder, projectFile } = await openProjectFolder(site.project), starter = await openStarterFolder();
  const { settings } = site, present = await folder.list(), files = new Map<string, Uint8Array | string>(site.page);
  const saves = settings.fresh ? [] : [...project.scenes.keys()].map((scene) => savePath(scene, settings.seed));
  const add = async (name: string, from: ContentFolder, paths: string[]) => {
    for (const path of paths) files.set(`${name}/${path}`, (await from.read(path)).bytes);
    files.set(`${name}/${INDEX_FILE}`, await indexOf(paths));
  };
  await add(PROJECT_FOLDER, folder, [...await contentPaths(project), ...saves.filter((path) => present.has(path))]);
  await add(STARTER_FOLDER, starter, [...(await starter.list()).keys()]);

  const stale = (await earlierFiles(to)).filter((path) => !files.has(path));
  const info: WrittenInfo = { projectFile, live: false, settings, files: [...files.keys()] };
  await writeOutput(join(to, INFO_FILE), `${JSON.stringify(info, null, 2)}\n`);
  for (const [path, content] of files) await writeOutput(join(to, path), content);
  for (const path of stale) await rm(join(to, path), { force: true });
}

/** The files of the site that a folder holds. Throws if it holds anything else instead. */
async function earlierFiles(folder: string): Promise<string[]> {
  const names = (await readdir(folder).catch(() => [])).filter((name) => !name.startsWith("."));
  if (names.length === 0) return [];
  const info: Partial<WrittenInfo> | undefined = await Deno.readTextFile(join(folder, INFO_FILE)).then(JSON.parse)
    .catch(() => undefined);
  if (info?.live !== false || !Array.isArray(info.files)) {
    throw new RangeError(`Cannot write a site to ${folder}: it holds other files. Choose a new or empty folder`);
  }
  return info.files.filter((path) => typeof path === "string" && !/(^|[/\\])\./.test(path));
}
