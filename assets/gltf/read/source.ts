// Where a model's file is, and the other files that it may name.
import { defaultFiles, toPath } from "../../files/default.ts";
import { checkFileSize, FileError, type Files } from "../../files/files.ts";
import { folderOf, isUrl, joinPath, normalizePath, pathFrom } from "../../files/paths.ts";
import { GLTF_LIMITS } from "../limits.ts";

/** Options of {@linkcode loadGltf}. */
export interface LoadGltfOptions {
  /** Where the bytes came from. The buffers and textures that the file names are looked for beside it. */
  readonly path?: string | URL;
  /** What reads files; by default the disk, or HTTP for a URL and in a browser. */
  readonly files?: Files;
  /** Lets the file name any path or URL, and not only those under its own folder. Set it only for files you trust. */
  readonly allowOutside?: boolean;
  /** A folder round the file's own, such as its project's, under which it may name any path. */
  readonly within?: string;
  /** The names of nodes to make joints of although nothing in the file moves them, such as a cart's wheels. */
  readonly movable?: readonly string[];
  /** Is told of what is missing or left out. By default that goes to `console.warn`. */
  readonly onWarning?: (message: string) => void;
}

/** A root, a drive or a scheme; a name that starts by going up; or what a URL's parser would drop. */
// deno-lint-ignore no-control-regex
const OUTSIDE = /^(\/|[a-z][a-z\d+.-]*:)|(^|\/)[. ]{2,}(\/|$)|[\0-\x1f]/i;

/** One file that is being read: it words the errors and warnings, and guards what the file names. */
export class Source {
  readonly #name: string;
  readonly #folder: string | undefined;
  readonly #files: Files;
  readonly #options: LoadGltfOptions;
  readonly #warned = new Set<string>();
  #bytesLeft: number = GLTF_LIMITS.fileBytes;

  constructor(options: LoadGltfOptions, unnamed: string) {
    const path = options.path === undefined ? undefined : toPath(options.path);
    this.#name = path ?? unnamed;
    this.#folder = path === undefined ? options.files && "." : folderOf(path);
    this.#files = options.files ?? defaultFiles();
    this.#options = options;
  }

  /** The error to throw for the whole file. `reason` follows its name. */
  fault(reason: string, cause?: unknown): FileError {
    return new FileError("read", this.#name, reason, { cause });
  }

  /** Throws if it has more of something than a limit. */
  limit(count: number, most: number, what: string): void {
    if (count <= most) return;
    throw this.fault(`it has ${count.toLocaleString("en")} ${what}, and the limit is ${most.toLocaleString("en")}`);
  }

  /** Warns, unless it has said the same before. */
  warn(message: string): void {
    if (!this.#warned.has(message)) (this.#options.onWarning ?? console.warn)(`in ${this.#name}, ${message}`);
    this.#warned.add(message);
  }

  /** The file's own bytes: those given, or else those at its path. */
  async own(given?: Uint8Array, maxBytes: number = this.#bytesLeft): Promise<Uint8Array> {
    const bytes = given ?? await this.#files.read(this.#name, maxBytes);
    checkFileSize(this.#name, bytes.length, maxBytes);
    this.#bytesLeft -= bytes.length;
    return bytes;
  }

  /** Whether it may name a path. */
  mayName(name: string): boolean {
    const { allowOutside, within } = this.#options, relative = normalizePath(name), folder = this.#folder;
    if (allowOutside || !OUTSIDE.test(relative)) return true;
    if (within === undefined || folder === undefined || OUTSIDE.test(relative.replace(/^(\.\.\/)+/, ""))) return false;
    return !OUTSIDE.test(pathFrom(normalizePath(within), joinPath(folder, relative)) ?? "/");
  }

  /** The bytes of a file that it names by a relative path, or why they cannot be had. Throws if it may not name that. */
  async neighbour(name: string): Promise<Uint8Array | { readonly reason: string }> {
    const relative = normalizePath(name), folder = this.#folder;
    if (!this.mayName(name)) {
      throw this.fault(`it names ${JSON.stringify(name)}, which is outside its folder; allowOutside permits that`);
    }
    if (folder === undefined) return { reason: "there is nowhere to look, as the option `path` was not given" };
    // In a whole URL, a percent sign would be read as an escape once more.
    const path = name.startsWith("file://")
      ? toPath(name)
      : joinPath(folder, isUrl(folder) && !isUrl(relative) ? relative.replaceAll("%", "%25") : relative);
    try {
      const bytes = await this.#files.read(path, this.#bytesLeft);
      this.#bytesLeft -= bytes.length;
      return bytes;
    } catch (error) {
      if (!(error instanceof FileError)) throw error;
      if (!error.reason.includes("limit")) return { reason: error.reason };
      throw this.fault(`with "${name}", it is larger than the limit of ${GLTF_LIMITS.fileBytes} bytes`, error);
    }
  }
}
