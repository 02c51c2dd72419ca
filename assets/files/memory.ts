import { checkFileSize, FileError, type Files, NOT_FOUND } from "./files.ts";
import { normalizePath, pathsUnder, prefixOf } from "./paths.ts";

/** Files held in memory: for tests, generated content and an editor's unsaved text. */
export class MemoryFiles implements Files {
  readonly #files = new Map<string, Uint8Array>();

  /** Starts with the files given, by path. */
  constructor(files: Readonly<Record<string, string | Uint8Array>> = {}) {
    for (const [path, content] of Object.entries(files)) this.set(path, content);
  }

  /** Adds or replaces a file. Text is stored as UTF-8. */
  set(path: string, content: string | Uint8Array): void {
    this.#files.set(normalizePath(path), typeof content === "string" ? new TextEncoder().encode(content) : content);
  }

  /** A file's bytes. */
  read(path: string, maxBytes?: number): Promise<Uint8Array> {
    return new Promise((resolve) => {
      const bytes = this.#files.get(normalizePath(path));
      if (!bytes) throw new FileError("read", path, NOT_FOUND);
      checkFileSize(path, bytes.length, maxBytes);
      resolve(bytes);
    });
  }

  /** The files under a folder, which exists if any file lies under it. */
  list(path: string): Promise<string[] | undefined> {
    const folder = normalizePath(path);
    const exists = folder === "." || [...this.#files.keys()].some((each) => each.startsWith(prefixOf(folder)));
    return Promise.resolve(exists ? pathsUnder(folder, this.#files.keys()) : undefined);
  }
}
