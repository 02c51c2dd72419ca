/** Where content is read from: a disk, a web server or memory. Paths use forward slashes. */
export interface Files {
  /** A file's bytes. Rejects with a {@linkcode FileError} if it cannot be read or has more than `maxBytes`. */
  read(path: string, maxBytes?: number): Promise<Uint8Array>;
  /**
   * The path of every file under a folder, at any depth, sorted, less hidden ones; `undefined` if it is no folder.
   * `projectFolder` is that of the project which asks, for a source that has to look for an index.
   */
  list(path: string, projectFolder?: string): Promise<string[] | undefined>;
  /**
   * The names directly in a folder, for a source that knows them sooner than `list`. Messages suggest near matches.
   *
   * @internal
   */
  names?(path: string): Promise<string[] | undefined>;
}

/** Thrown when a file cannot be read or written. */
export class FileError extends Error {
  /** The file's path. */
  readonly path: string;
  /** Why, in a few words. */
  readonly reason: string;

  /** Names the action, the file and the reason. */
  constructor(action: "read" | "write" | "list", path: string, reason: string, options?: ErrorOptions) {
    super(`Cannot ${action} ${path}: ${reason}`, options);
    this.name = "FileError";
    this.path = path;
    this.reason = reason;
  }
}

/** The {@linkcode FileError.reason} of a path that names nothing. */
export const NOT_FOUND = "there is no such file or folder";

/** Throws if a file of `size` bytes is over the limit. */
export function checkFileSize(path: string, size: number, maxBytes: number = Infinity): void {
  if (size > maxBytes) throw new FileError("read", path, `it is larger than the limit of ${maxBytes} bytes`);
}
