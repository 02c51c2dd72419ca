import { FileError, type Files } from "@coppice/assets";
import { extensionOf, pathsUnder } from "@coppice/assets/editing";
import { isStarterPath } from "../project/store.ts";
import type { TextUpdates } from "./protocol.ts";

/** The editor's text, saved or not, as files that the loaders can read. */
export class TextFiles implements Files {
  readonly texts: Map<string, string> = new Map();
  readonly #others: Pick<Files, "read"> | undefined;

  /** `others` has the files that are not TOML, such as a scene's `.vox` files. */
  constructor(others?: Pick<Files, "read">) {
    this.#others = others;
  }

  /** Adds, replaces and removes files. */
  update(updates: TextUpdates): void {
    for (const [path, text] of updates) {
      if (text === undefined) this.texts.delete(path);
      else this.texts.set(path, text);
    }
  }

  /** A file's bytes. */
  async read(path: string, maxBytes?: number): Promise<Uint8Array> {
    const text = this.texts.get(path);
    if (text !== undefined) return new TextEncoder().encode(text);
    if (isOutside(path)) throw new FileError("read", path, OUTSIDE);
    if (this.#others && extensionOf(path) !== ".toml") return await this.#others.read(path, maxBytes);
    throw new FileError("read", path, "there is no such file, or it cannot be read as text");
  }

  /** The files under a folder. One that has none cannot be told from one that is missing. */
  list(path: string): Promise<string[] | undefined> {
    if (extensionOf(path) === ".toml" || isOutside(path)) return Promise.resolve(undefined);
    const beside = [...this.texts.keys()].filter((each) => isStarterPath(each) === isStarterPath(path));
    return Promise.resolve(pathsUnder(path, beside));
  }
}

const OUTSIDE = "the editor reads only what is inside the project's folder";

const isOutside = (path: string): boolean => !isStarterPath(path) && /^(\.\.(\/|$)|\/|\w+:)/.test(path);
