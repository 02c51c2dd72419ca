/** How the structs of a {@linkcode SheetList} are laid out. */
export interface SheetLayout {
  /** The words of one. */
  readonly words: number;
  /** Which of them takes its volume's index, and from which bit up. */
  readonly volumeWord: number;
  readonly volumeShift: number;
  /** The most that the buffer holds. A block that does not fit is left out. */
  readonly most: number;
}

/**
 * The quads, or the squares of the drape, of many blocks end to end. New blocks mostly come last, so only what follows
 * the first difference from the list before is sent.
 */
export class SheetList {
  readonly #layout: SheetLayout;
  readonly #blocks: Int32Array[] = [];
  readonly #volumes: number[] = [];
  #words: Int32Array<ArrayBuffer> | undefined;
  #blockCount = 0;
  #used = 0;
  /** How many words the GPU has, and how many of those still hold. */
  #sent = 0;
  #same = 0;

  /** Takes no memory until it has a block. */
  constructor(layout: SheetLayout) {
    this.#layout = layout;
  }

  /** How many structs it holds. */
  get count(): number {
    return this.#used / this.#layout.words;
  }

  /** Starts it again. */
  begin(): void {
    this.#blockCount = this.#used = this.#same = 0;
  }

  /** Adds a block's structs, which must never change, with the index of their volume. */
  add(block: Int32Array, volume: number): void {
    const { words: stride, volumeWord, volumeShift, most } = this.#layout,
      start = this.#used,
      end = start + block.length;
    if (end > most * stride) return;
    const i = this.#blockCount++;
    this.#used = end;
    if (this.#same === start && this.#blocks[i] === block && this.#volumes[i] === volume) {
      this.#same = end;
      return;
    }
    this.#blocks[i] = block;
    this.#volumes[i] = volume;
    const words = this.#words ??= new Int32Array(most * stride);
    words.set(block, start);
    for (let at = start + volumeWord; at < end; at += stride) words[at]! |= volume << volumeShift;
  }

  /** Ends it, and writes what is new to its buffer, which is asked for only then. Returns whether it has changed. */
  send(queue: GPUQueue, buffer: () => GPUBuffer): boolean {
    const same = this.#same, used = this.#used, changed = same < Math.max(used, this.#sent);
    if (same < used) queue.writeBuffer(buffer(), 4 * same, this.#words!, same, used - same);
    this.#sent = used;
    this.#blocks.length = this.#volumes.length = this.#blockCount;
    return changed;
  }
}
