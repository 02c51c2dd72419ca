import { DiskFiles, hasDisk, pathOfFileUrl } from "./disk.ts";
import type { Files } from "./files.ts";
import { HttpFiles } from "./http.ts";
import { isUrl, normalizePath } from "./paths.ts";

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
