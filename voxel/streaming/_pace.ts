/** Letting tiles go and telling listeners costs about as much as taking in this many bytes. */
const SWAP_BYTES = 200_000;
/** How much of what earlier swaps took still counts after another. */
const MEMORY = 0.95;

/** Foresees how long a swap will take from its size, by what the last few took on this machine. */
export class Pace {
  #ms = 0;
  #bytes = 0;

  /** The likely time of a swap that brings in this many bytes; 0 until one has been noted. */
  foresee(bytes: number): number {
    return this.#bytes === 0 ? 0 : (SWAP_BYTES + bytes) * this.#ms / this.#bytes;
  }

  note(bytes: number, ms: number): void {
    this.#ms = MEMORY * this.#ms + ms;
    this.#bytes = MEMORY * this.#bytes + SWAP_BYTES + bytes;
  }
}
