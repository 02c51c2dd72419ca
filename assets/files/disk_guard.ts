import { Buffer } from "node:buffer";
import { closeSync, existsSync, fstatSync, ftruncateSync, openSync, readSync, writeSync } from "node:fs";
import { type FileHandle, open } from "node:fs/promises";
import { setImmediate as nextTask } from "node:timers/promises";
import { changedError, FIRST_RECORD, type SaveSink } from "@coppice/voxel/saves";
import { checkWritable, fileBehind, replaceFile, whenUnblocked } from "./disk_replace.ts";
import { ifMissing } from "./disk_runtime.ts";

/**
 * Writes to whatever file is at a path, unless someone else has changed it since the last write. The looking and the
 * writing are synchronous, to leave as little time as can be between them.
 */
export class GuardedFile {
  readonly #path: string;
  #stamp: string | undefined;

  constructor(path: string) {
    this.#path = path;
    this.#stamp = stampAt(path);
  }

  async write(offset: number, bytes: Uint8Array): Promise<void> {
    // Other work runs between the writes of a long save. Deno's calls may all finish at once, so they do not ensure that.
    await nextTask();
    await this.#change((handle) => writeAll(handle, offset, bytes));
  }

  truncate(length: number): Promise<void> {
    return this.#change(({ fd }) => ftruncateSync(fd, length));
  }

  sync(): Promise<void> {
    return this.#opened((handle) => handle.sync());
  }

  async replace(fill: (sink: SaveSink) => Promise<void>): Promise<void> {
    const path = await fileBehind(this.#path), draft = `${path}.new`;
    let stamp: string | undefined;
    this.#expect(stampAt(path));
    await replaceFile(path, {
      draft,
      async fill(handle) {
        await fill({ write: (offset, bytes) => nextTask().then(() => writeAll(handle, offset, bytes)) });
        stamp = stampOf(handle.fd);
      },
      check: () => {
        this.#expect(stampAt(path));
        if (stampAt(draft) !== stamp) throw changedError(draft);
      },
    });
    this.#stamp = stamp;
  }

  #change(change: (handle: FileHandle) => void): Promise<void> {
    return this.#opened((handle) => {
      try {
        change(handle);
      } finally {
        this.#stamp = stampOf(handle.fd);
      }
    });
  }

  /** The file is opened each time, as a handle that was kept would follow it if another took its name. */
  async #opened(work: (handle: FileHandle) => void | Promise<void>): Promise<void> {
    await checkWritable(this.#path);
    const handle = await whenUnblocked(() => open(this.#path, "r+")).catch(ifMissing(undefined));
    if (!handle) throw changedError(this.#path);
    try {
      this.#expect(stampOf(handle.fd));
      await work(handle);
    } finally {
      await handle.close();
    }
  }

  #expect(stamp: string | undefined): void {
    if (stamp === this.#stamp) return;
    this.#stamp = stamp;
    throw changedError(this.#path);
  }
}

/** A file's size and headers, which differ for each state of a save. Times would not do: some systems set them late. */
function stampOf(fd: number): string {
  const head = Buffer.alloc(FIRST_RECORD);
  readSync(fd, head, 0, head.length, 0);
  return `${fstatSync(fd).size} ${head.toString("latin1")}`;
}

function stampAt(path: string): string | undefined {
  if (!existsSync(path)) return undefined;
  const fd = openSync(path, "r");
  try {
    return stampOf(fd);
  } finally {
    closeSync(fd);
  }
}

function writeAll({ fd }: FileHandle, offset: number, bytes: Uint8Array): void {
  for (let at = 0; at < bytes.length;) at += writeSync(fd, bytes, at, bytes.length - at, offset + at);
}
