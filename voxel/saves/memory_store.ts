import { lockedError } from "./error.ts";
import type { SaveLock, SaveSink, SaveSource, SaveStore } from "./store.ts";

class MemoryFile implements SaveSource, SaveSink {
  #buffer: Uint8Array;
  #size: number;

  constructor(bytes: Uint8Array = new Uint8Array()) {
    this.#buffer = bytes;
    this.#size = bytes.length;
  }

  get bytes(): Uint8Array {
    return this.#buffer.subarray(0, this.#size);
  }

  size(): Promise<number> {
    return Promise.resolve(this.#size);
  }

  read(offset: number, length: number): Promise<Uint8Array> {
    return Promise.resolve(this.bytes.slice(offset, offset + length));
  }

  write(offset: number, bytes: Uint8Array): Promise<void> {
    const end = offset + bytes.length;
    if (end > this.#buffer.length) {
      const grown = new Uint8Array(Math.max(end, 2 * this.#buffer.length));
      grown.set(this.bytes);
      this.#buffer = grown;
    }
    this.#buffer.set(bytes, offset);
    this.#size = Math.max(this.#size, end);
    return Promise.resolve();
  }

  truncate(length: number): Promise<void> {
    this.#buffer.fill(0, length);
    this.#size = Math.min(this.#size, length);
    return Promise.resolve();
  }

  close(): Promise<void> {
    return Promise.resolve();
  }
}

/** A save in memory: for one that was fetched or is to be sent, and for tests. */
export class MemorySaveStore implements SaveStore {
  /** What messages call it. */
  readonly name: string;
  #file: MemoryFile | undefined;
  #locked = false;

  /** Starts with a copy of a save's bytes, or with nothing saved. */
  constructor(bytes?: Uint8Array, name: string = "the save in memory") {
    this.name = name;
    this.#file = bytes && new MemoryFile(new Uint8Array(bytes));
  }

  /** A copy of the save, the same as it would be on disk; or `undefined` if nothing has been saved. */
  toBytes(): Uint8Array<ArrayBuffer> | undefined {
    return this.#file?.bytes.slice();
  }

  /** Opens it for reading, or returns `undefined` if nothing has been saved. */
  open(): Promise<SaveSource | undefined> {
    return Promise.resolve(this.#file);
  }

  /** Takes the sole right to write. */
  lock(): Promise<SaveLock> {
    if (this.#locked) return Promise.reject(lockedError(this.name));
    this.#locked = true;
    return Promise.resolve({
      write: (offset, bytes) => this.#file!.write(offset, bytes),
      sync: () => Promise.resolve(),
      truncate: (length) => this.#file!.truncate(length),
      replace: async (fill) => {
        const next = new MemoryFile();
        await fill(next);
        this.#file = next;
      },
      release: () => Promise.resolve(void (this.#locked = false)),
    });
  }
}
