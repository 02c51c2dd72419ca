import { ADDRESS_MASK } from "./brick.ts";

/** `address >> PAGE_SHIFT` is the page that holds an address. */
export const PAGE_SHIFT = 14;
const PAGE_WORDS = 1 << PAGE_SHIFT;
/** `address & PAGE_MASK` is its place in that page. */
export const PAGE_MASK = PAGE_WORDS - 1;

const FIRST_PAGE_WORDS = 1024;
const END_OF_LIST = -1;

/**
 * Runs of words in a few sizes, cut from pages, with a free list for each size. The first page starts small and
 * doubles, so a nearly empty chunk stays small; after it, the slack is never more than one page.
 */
export class WordPool {
  /** The pages. The first is replaced as it grows, so look it up again after `allocate`. */
  readonly pages: Int32Array[] = [];
  /** The first free run of each size; each free run's first word is the address of the next. */
  readonly #free: number[] = [];
  #top = 0;
  #bytes = 0;

  /** The bytes of every page, used or not. */
  get bytes(): number {
    return this.#bytes;
  }

  /** The address of a run of words within one page. Its contents are arbitrary. */
  allocate(words: number): number {
    const reused = this.#free[words] ?? END_OF_LIST;
    if (reused !== END_OF_LIST) {
      this.#free[words] = this.pages[reused >> PAGE_SHIFT]![reused & PAGE_MASK]!;
      return reused;
    }
    const address = (this.#top & PAGE_MASK) + words > PAGE_WORDS ? (this.#top | PAGE_MASK) + 1 : this.#top;
    if (address > ADDRESS_MASK) throw new RangeError("Cannot store another brick: one chunk holds at most 1 GiB");
    const index = address >> PAGE_SHIFT, end = (address & PAGE_MASK) + words;
    if (end > (this.pages[index]?.length ?? 0)) {
      this.#resize(index, index > 0 ? PAGE_WORDS : Math.min(PAGE_WORDS, Math.max(FIRST_PAGE_WORDS, 2 * end)));
    }
    this.#top = address + words;
    return address;
  }

  /** Gives a run back for reuse. */
  release(address: number, words: number): void {
    this.pages[address >> PAGE_SHIFT]![address & PAGE_MASK] = this.#free[words] ?? END_OF_LIST;
    this.#free[words] = address;
  }

  /** Gives up the unused end of the last page. */
  trim(): void {
    if (this.#top & PAGE_MASK) this.#resize(this.#top >> PAGE_SHIFT, this.#top & PAGE_MASK);
  }

  #resize(index: number, words: number): void {
    const page = new Int32Array(words);
    if (this.pages[index]) page.set(this.pages[index].subarray(0, words));
    this.#bytes += page.byteLength - (this.pages[index]?.byteLength ?? 0);
    this.pages[index] = page;
  }
}
