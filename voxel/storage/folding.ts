// Turns bricks to and from the folded form, which brick.ts draws. A column, in the low bits of one word, is eight indices
// from the bottom up.
import {
  BRICK_WORDS,
  COLUMN_NUMBER_WORDS,
  FIRST_FOLDED_FORM,
  PALETTE_WORDS,
  WIDEST_FOLDED,
  widthOfForm,
  type Words,
} from "./brick.ts";

/** Stands for a brick that has too many ids, or too many different columns, to be folded. */
export const NOT_FOLDED = -2;

/** Private, because V8 folds only a module's own constants into its loops. */
const SIDE = 8, COLUMNS = 64, MOST_COLUMNS = 16;
/** By width, the bits of one index in each row that a word of plain indices holds. */
const ONE_IN_EACH_ROW = [0x01010101, 0x00030003, 0x0000000f];

/** The different columns of the brick in hand. */
const columns = new Int32Array(MOST_COLUMNS), keys = new Int32Array(MOST_COLUMNS);
const numbers = new Uint8Array(COLUMNS);
/** For each column, the words of a slice that has it at x = 0. */
const slices = new Int32Array(MOST_COLUMNS * SIDE);

/** Copies a brick to `out[to]`, folding it if it can be, and returns the form of the copy. */
export function copyFolded(words: Int32Array, at: number, form: number, out: Words, to: number): number {
  const folded = widthOfForm(form) === form ? foldBrick(words, at, form, out, to) : NOT_FOLDED;
  if (folded !== NOT_FOLDED) return folded;
  copyBrick(words, at, form, out, to);
  return form;
}

/** Copies a brick to `out[to]` as it is. */
export function copyBrick(words: Int32Array, at: number, form: number, out: Words, to: number): void {
  for (let i = 0, count = BRICK_WORDS[form]!; i < count; i++) out[to + i] = words[at + i]!;
}

/** Writes the plain brick at `words[at]` to `out[to]` folded, and returns its form; or returns `NOT_FOLDED`. */
export function foldBrick(words: Words, at: number, width: number, out: Words, to: number): number {
  if (width > WIDEST_FOLDED) return NOT_FOLDED;
  const paletteWords = PALETTE_WORDS[width]!, sliceWords = 2 << width, ones = ONE_IN_EACH_ROW[width]!;
  let count = 0;
  for (let z = 0, slice = at + paletteWords, number = 0; z < SIDE; z++, slice += sliceWords) {
    for (let x = 0; x < SIDE; x++) {
      // The column's indices out of order, which is quicker, and as good for telling columns apart.
      let key = 0;
      for (let i = 0; i < sliceWords; i++) key |= (words[slice + i]! >> (x << width) & ones) << (i << width);
      if (count === 0 || key !== keys[number]) number = find(keys, count, key);
      if (number === MOST_COLUMNS) return NOT_FOLDED;
      if (number === count) keys[count] = key, columns[count++] = columnOf(words, slice, width, x);
      numbers[x + SIDE * z] = number;
    }
  }
  for (let i = 0; i < paletteWords; i++) out[to + i] = words[at + i]!;
  for (let z = 0; z < SIDE; z++) {
    let word = 0;
    for (let x = 0; x < SIDE; x++) word |= numbers[x + SIDE * z]! << 4 * x;
    out[to + paletteWords + z] = word;
  }
  return writeColumns(count, width, out, to);
}

/**
 * Finishes a folded brick whose palette is at `out[0]`, given `count` columns and which of them stands at each `x + 8 * z`.
 * Returns its form, or `NOT_FOLDED`.
 */
export function foldColumns(
  given: Int32Array,
  count: number,
  which: Uint8Array,
  width: number,
  out: Int32Array,
): number {
  let different = 0;
  for (let i = 0; i < count; i++) {
    const number = numbers[i] = count > MOST_COLUMNS ? find(columns, different, given[i]!) : i;
    if (number === MOST_COLUMNS) return NOT_FOLDED;
    if (number === different) columns[different++] = given[i]!;
  }
  for (let z = 0, to = PALETTE_WORDS[width]!; z < SIDE; z++) {
    let word = 0;
    for (let x = 0; x < SIDE; x++) word |= numbers[which[x + SIDE * z]!]! << 4 * x;
    out[to + z] = word;
  }
  return writeColumns(different, width, out, 0);
}

/** Writes the folded brick at `words[at]`, of this width, to `out[to]` as a plain one. */
export function unfoldBrick(words: Words, at: number, width: number, out: Words, to: number): void {
  const paletteWords = PALETTE_WORDS[width]!, sliceWords = 2 << width, bits = 1 << width;
  for (let i = 0; i < paletteWords; i++) out[to++] = words[at++]!;
  for (let z = 0, known = 0; z < SIDE; z++) {
    const row = words[at + z]!;
    // Where the slices of the row's eight columns start.
    const a = row << 3 & 120, b = row >> 1 & 120, c = row >> 5 & 120, d = row >> 9 & 120;
    const e = row >> 13 & 120, f = row >> 17 & 120, g = row >> 21 & 120, h = row >> 25 & 120;
    for (const last = Math.max(a, b, c, d, e, f, g, h) >> 3; known <= last; known++) {
      const bit = SIDE * known << width;
      spreadColumn(words[at + COLUMN_NUMBER_WORDS + (bit >> 5)]! >> bit, width, SIDE * known);
    }
    for (let i = 0; i < sliceWords; i++) {
      const low = slices[a + i]! | (slices[b + i]! | (slices[c + i]! | slices[d + i]! << bits) << bits) << bits;
      const high = slices[e + i]! | (slices[f + i]! | (slices[g + i]! | slices[h + i]! << bits) << bits) << bits;
      out[to++] = low | high << 4 * bits;
    }
  }
}

/** Writes, from `slices[to]` on, the slice that has a column at x = 0. */
function spreadColumn(column: number, width: number, to: number): void {
  const bits = 1 << width, mask = (1 << bits) - 1;
  for (let i = 0; i < 2 << width; i++) {
    let word = 0;
    for (let place = 0; place < 32; place += SIDE * bits, column >>= bits) word |= (column & mask) << place;
    slices[to + i] = word;
  }
}

/** The place of a value among the first `count`, or `count` if it is not there. */
function find(values: Int32Array, count: number, value: number): number {
  let place = 0;
  while (place < count && values[place] !== value) place++;
  return place;
}

/** One column of the slice of plain indices at `words[slice]`. */
function columnOf(words: Words, slice: number, width: number, x: number): number {
  let column = 0;
  for (let y = 0, mask = (1 << (1 << width)) - 1; y < SIDE; y++) {
    const bit = x + SIDE * y << width;
    column |= (words[slice + (bit >> 5)]! >> bit & mask) << (y << width);
  }
  return column;
}

/** Ends the folded brick at `out[to]` with the columns in hand, and returns its form. */
function writeColumns(count: number, width: number, out: Words, to: number): number {
  const first = to + PALETTE_WORDS[width]! + COLUMN_NUMBER_WORDS;
  for (let i = 0; i < 4 << width; i++) out[first + i] = 0;
  for (let i = 0; i < count; i++) {
    const bit = SIDE * i << width;
    out[first + (bit >> 5)]! |= columns[i]! << bit;
  }
  return FIRST_FOLDED_FORM + width;
}
