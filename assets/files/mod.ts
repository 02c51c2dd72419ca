// Where content is read from.
import { LIMITS } from "../limits.ts";
import { Place, type Report } from "../toml/mod.ts";
import { DiskFiles, hasDisk, pathOfFileUrl } from "./disk.ts";
import { FileError, type Files } from "./files.ts";
import { HttpFiles } from "./http.ts";
import { isUrl, normalizePath } from "./paths.ts";

export { FileError, type Files } from "./files.ts";
export { HttpFiles, INDEX_FILE, makeIndex } from "./http.ts";
export { MemoryFiles } from "./memory.ts";
export { baseName, extensionOf, folderOf, joinPath } from "./paths.ts";

/** The disk where there is one, and HTTP for URLs and in a browser. */
export function defaultFiles(): Files {
  const http = new HttpFiles();
  if (!hasDisk()) return http;
  const disk = new DiskFiles();
  const holder = (path: string): Files => isUrl(path) ? http : disk;
  return { read: (path, maxBytes) => holder(path).read(path, maxBytes), list: (path) => holder(path).list(path) };
}

/** A path or URL as the path that {@linkcode Files} takes. */
export function toPath(location: string | URL): string {
  const text = String(location);
  return text.startsWith("file://") ? pathOfFileUrl(text) : normalizePath(text);
}

/** Reads and parses a TOML file. If it cannot be read, that is reported at the place that names it, or of the file. */
export async function readToml(
  files: Files,
  path: string,
  report: Report,
  namedAt?: Place,
): Promise<Place | undefined> {
  try {
    return Place.read(await files.read(path, LIMITS.fileBytes), path, report);
  } catch (error) {
    if (!(error instanceof FileError)) throw error;
    if (namedAt) namedAt.error(`cannot read ${path}: ${error.reason}`);
    else report.error(path, `cannot read the file: ${error.reason}`);
  }
}
