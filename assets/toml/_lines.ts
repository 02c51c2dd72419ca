import type { Location } from "./fault.ts";

/** Turns offsets in a text into lines and columns. */
export class Lines {
  readonly #file: string;
  readonly #text: string;
  #starts?: number[];

  constructor(file: string, text: string) {
    this.#file = file;
    this.#text = text;
  }

  /** The offsets at which the line that holds `offset` starts and ends, without its line end, and its number. */
  around(offset: number): { start: number; end: number; line: number } {
    const text = this.#text;
    const starts = this.#starts ??= [0, ...Array.from(text.matchAll(/\r\n?|\n/g), (m) => m.index + m[0].length)];
    let low = 0, high = starts.length - 1;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (starts[middle]! <= offset) low = middle;
      else high = middle - 1;
    }
    const start = starts[low]!;
    let end = starts[low + 1] ?? text.length;
    while (end > start && "\r\n".includes(text[end - 1]!)) end--;
    return { start, end, line: low + 1 };
  }

  locate(offset: number): Location {
    const { start, end, line } = this.around(offset);
    const before = this.#text.slice(start, Math.min(offset, end));
    const pairs = before.match(/[\uD800-\uDBFF]/g)?.length ?? 0;
    return { file: this.#file, line, column: before.length - pairs + 1, source: this.#text.slice(start, end) };
  }
}
