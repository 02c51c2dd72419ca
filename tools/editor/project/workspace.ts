// The files of a project as the editor holds them: what is on disk, and what has been typed over it.
import type { TextEncoding } from "@coppice/assets";
import { type DecodedText, decodeText, encodeText } from "@coppice/assets/editing";
import type { Versioned } from "../../server/layout.ts";
import { plainLineEnds, restoreLineEnds } from "../text/line_ends.ts";
import type { Drafts } from "./drafts.ts";
import { Conflict, type Store } from "./store.ts";

/** A file as it was last read or written. */
export interface DiskText extends DecodedText {
  readonly version: string;
  /** The text with `\n` for every line end. */
  readonly plain: string;
}

/** One file. */
export interface OpenFile {
  readonly path: string;
  /** What the editor shows, with `\n` for every line end. */
  readonly text: string;
  /** What is on disk, if anything. */
  readonly disk?: DiskText;
  /** The version that `text` was edited from. */
  readonly base?: string;
}

/** New text for files, by path; `undefined` removes one. */
export type Changes = ReadonlyMap<string, string | undefined>;

/** How to save. */
export interface SaveOptions {
  /** Replaces a change on disk, which the user has been told of. A still later change is again a conflict. */
  readonly overwrite?: boolean;
  /** Takes the place of the file's own encoding. */
  readonly encoding?: TextEncoding;
  /** For a new file: the one that it was moved or copied from, whose encoding and line ends it takes. */
  readonly like?: DiskText;
}

/** The encoding of new files. */
export const UTF8: TextEncoding = { charset: "utf-8", bom: false };

const READS_AT_ONCE = 16;

/** Whether a file has text that is not on disk. */
export function isUnsaved({ text, disk }: OpenFile): boolean {
  return text !== disk?.plain;
}

/** Whether a file has unsaved text, and has also been changed or removed on disk. */
export function isConflicted(file: OpenFile): boolean {
  return isUnsaved(file) && file.base !== file.disk?.version;
}

/** Keeps files, drafts and the disk in step. It never writes over a change that it has not been told to. */
export class Workspace {
  /** Why a file could not be read, by path. */
  readonly unreadable: Map<string, string> = new Map();
  /** The files whose unsaved text there was no room to keep. */
  readonly unkept: Set<string> = new Set();
  readonly #files = new Map<string, OpenFile>();
  readonly #store: Store;
  readonly #drafts: Drafts;
  readonly #listeners = new Set<(path: string) => void>();
  /** Reads and writes take turns, so that a save is never mistaken for another program's. */
  #turn: Promise<unknown> = Promise.resolve();

  /** Starts with the drafts alone: call {@linkcode refresh} to read the disk. */
  constructor(store: Store, drafts: Drafts) {
    this.#store = store;
    this.#drafts = drafts;
    for (const [path, { text, version }] of drafts.all()) this.#files.set(path, { path, text, base: version });
  }

  /** Every file, by path. */
  get files(): ReadonlyMap<string, OpenFile> {
    return this.#files;
  }

  /** Is told the path of each file that is added, removed, edited or saved. */
  onChange(listener: (path: string) => void): void {
    this.#listeners.add(listener);
  }

  /** Reads some files again, or all. One with no unsaved text follows the disk, and any other becomes a conflict. */
  refresh(only?: readonly string[]): Promise<void> {
    return this.#inTurn(async () => {
      const paths = only ??
        [...new Set([...await this.#store.list(), ...this.#files.keys(), ...this.unreadable.keys()])];
      for (let i = 0; i < paths.length; i += READS_AT_ONCE) {
        await Promise.all(paths.slice(i, i + READS_AT_ONCE).map((path) => this.#read(path)));
      }
    });
  }

  /** Changes a file's text, or starts a new file, without saving it. */
  edit(path: string, text: string): void {
    const file = this.#files.get(path);
    if (text !== file?.text) this.#put({ ...file, path, text });
  }

  /** Gives up a file's unsaved text for what is on disk. */
  revert(path: string): void {
    const { disk } = this.#files.get(path) ?? {};
    if (disk) this.#put({ path, disk, text: disk.plain });
    else this.#forget(path);
  }

  /** Writes a file in its own encoding and line ends. Rejects with a `Conflict`, or a `RangeError` for a character. */
  save(path: string, options: SaveOptions = {}): Promise<void> {
    // What the user agreed to replace is what they had been shown, not what is there once this save has its turn.
    const replaced = options.overwrite ? { version: this.#files.get(path)?.disk?.version } : undefined;
    return this.#inTurn(async () => {
      const file = this.#files.get(path);
      if (!file || !isUnsaved(file)) return;
      const { text, base, disk: style = options.like } = file;
      const bytes = encodeText(restoreLineEnds(text, style?.text ?? ""), options.encoding ?? style ?? UTF8);
      const version = await this.#guarded(path, this.#store.write(path, bytes, replaced ? replaced.version : base));
      this.#put({ path, text: this.#files.get(path)?.text ?? text, disk: decode({ bytes, version }), base: version });
    });
  }

  /** Makes changes and saves them. If any file has changed on disk, it rejects with a `Conflict` and makes none. */
  async apply(changes: Changes, options?: Pick<SaveOptions, "like">): Promise<void> {
    const versions = new Map([...changes.keys()].map((path) => [path, this.#files.get(path)?.base]));
    await this.refresh([...changes.keys()]);
    for (const [path, version] of versions) {
      if (this.#files.get(path)?.disk?.version !== version || this.unreadable.has(path)) throw new Conflict(path);
    }
    // Whatever then fails to be written is still there as unsaved text, and nothing has been removed for it.
    for (const [path, text] of changes) if (text !== undefined) this.edit(path, text);
    for (const [path, text] of changes) if (text !== undefined) await this.save(path, options);
    for (const [path, text] of changes) if (text === undefined) await this.#remove(path, versions.get(path));
  }

  #remove(path: string, version: string | undefined): Promise<void> {
    return this.#inTurn(async () => {
      if (version !== undefined) await this.#guarded(path, this.#store.remove(path, version));
      this.#forget(path);
    });
  }

  #inTurn(work: () => Promise<void>): Promise<void> {
    const done = this.#turn.then(work);
    this.#turn = done.catch(() => {});
    return done;
  }

  /** After a conflict the file is read again, so that the user can be shown what changed. */
  async #guarded<Result>(path: string, write: Promise<Result>): Promise<Result> {
    try {
      return await write;
    } catch (error) {
      if (error instanceof Conflict) await this.#read(path);
      throw error;
    }
  }

  async #read(path: string): Promise<void> {
    let disk: DiskText | undefined;
    try {
      const stored = await this.#store.read(path);
      disk = stored && decode(stored);
      if (this.unreadable.delete(path)) this.#announce(path);
    } catch (error) {
      this.unreadable.set(path, (error as Error).message);
      return this.#announce(path);
    }
    const file = this.#files.get(path);
    if (disk?.version === file?.disk?.version) return;
    if (file && isUnsaved(file)) this.#put({ ...file, disk });
    else if (disk) this.#put({ path, disk, text: disk.plain });
    else this.#forget(path);
  }

  #put(file: OpenFile): void {
    const { path, text, base, disk } = file, unsaved = isUnsaved(file), wasUnsaved = this.#hasDraft(path);
    this.#files.set(path, unsaved ? file : { ...file, base: disk!.version });
    this.unkept.delete(path);
    // Another tab may have a draft of this file, which is not this one's to drop.
    if (!unsaved && wasUnsaved) this.#drafts.drop(path);
    if (unsaved && !this.#drafts.keep(path, { text, version: base })) this.unkept.add(path);
    this.#announce(path);
  }

  #hasDraft(path: string): boolean {
    return this.#files.has(path) && isUnsaved(this.#files.get(path)!);
  }

  #forget(path: string): void {
    if (this.#hasDraft(path)) this.#drafts.drop(path);
    this.#files.delete(path);
    this.unkept.delete(path);
    this.#announce(path);
  }

  #announce(path: string): void {
    for (const listener of this.#listeners) listener(path);
  }
}

function decode({ bytes, version }: Versioned): DiskText {
  const decoded = decodeText(bytes);
  return { ...decoded, version, plain: plainLineEnds(decoded.text) };
}
