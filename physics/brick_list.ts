// A tree has tens of thousands of bricks. As objects they would be copied by each collection of young garbage, which
// holds up a frame, so they are kept as numbers, and objects are made only for a moment.
import { type Box, boxUnion } from "@coppice/voxel";
import { type BrickPart, FULL, type Mask, MASK_WORDS, newMask } from "./masks.ts";
import { each, type Work } from "./work.ts";

/** A record is x, y, z, and where the mask starts in `words`. */
const RECORD = 4, START = 3;
const RANGED_AT_ONCE = 512;
/** Where the one mask starts that all full bricks share. */
export const FULL_START = 0;

/** Parts of bricks, none of them empty. */
export class BrickList {
  length = 0;
  /** The masks. It is replaced as the list grows. */
  words: Int32Array = new Int32Array(MASK_WORDS).fill(~0);
  #wordCount = MASK_WORDS;
  #records: Int32Array = new Int32Array(4 * RECORD);

  /** Adds a copy of a mask at some brick coordinates, and returns its index. */
  add(x: number, y: number, z: number, mask: Mask): number {
    const index = this.length++, at = RECORD * index;
    if (at === this.#records.length) this.#records = enlarged(this.#records);
    this.#records[at] = x, this.#records[at + 1] = y, this.#records[at + 2] = z;
    if (mask !== FULL) this.setMask(index, mask);
    return index;
  }

  x(index: number): number {
    return this.#records[RECORD * index]!;
  }

  y(index: number): number {
    return this.#records[RECORD * index + 1]!;
  }

  z(index: number): number {
    return this.#records[RECORD * index + 2]!;
  }

  /** Where a mask starts in `words`. */
  start(index: number): number {
    return this.#records[RECORD * index + START]!;
  }

  /** A copy of a mask. One that is not kept can be made in `scratch`. */
  mask(index: number, scratch?: Mask): Mask {
    const start = this.start(index), { words } = this;
    if (start === FULL_START) return FULL;
    const mask = scratch ?? newMask();
    for (let i = 0; i < MASK_WORDS; i++) mask[i] = words[start + i]!;
    return mask;
  }

  setMask(index: number, mask: Mask): void {
    const start = this.#records[RECORD * index + START] = mask === FULL
      ? FULL_START
      : this.start(index) || this.#room();
    for (let i = 0; i < MASK_WORDS; i++) this.words[start + i] = mask[i]!;
  }

  /** A copy of one part. */
  at(index: number): BrickPart {
    return { x: this.x(index), y: this.y(index), z: this.z(index), mask: this.mask(index) };
  }

  /** Copies of the parts from one index up to another, or to the end. */
  slice(from: number, to: number): BrickPart[] {
    const parts: BrickPart[] = [];
    for (let index = from; index < to && index < this.length; index++) parts.push(this.at(index));
    return parts;
  }

  /** The parts that pass a test. */
  *those(test: (part: BrickPart) => boolean): Work<BrickList> {
    const passed = new BrickList();
    yield* each(this, (part) => test(part) && passed.add(part.x, part.y, part.z, part.mask));
    return passed;
  }

  /** The box round the bricks, in bricks. There must be at least one. */
  *range(): Work<Box> {
    let range = this.#rangeOf(0, 1);
    for (let from = 0; from < this.length; from += RANGED_AT_ONCE) {
      range = boxUnion(range, this.#rangeOf(from, Math.min(from + RANGED_AT_ONCE, this.length)));
      yield;
    }
    return range;
  }

  #rangeOf(from: number, to: number): Box {
    let x0 = this.x(from), y0 = this.y(from), z0 = this.z(from), x1 = x0, y1 = y0, z1 = z0;
    for (let index = from; index < to; index++) {
      const x = this.x(index), y = this.y(index), z = this.z(index);
      x0 = Math.min(x0, x), y0 = Math.min(y0, y), z0 = Math.min(z0, z);
      x1 = Math.max(x1, x), y1 = Math.max(y1, y), z1 = Math.max(z1, z);
    }
    return { min: [x0, y0, z0], max: [x1 + 1, y1 + 1, z1 + 1] };
  }

  #room(): number {
    if (this.#wordCount === this.words.length) this.words = enlarged(this.words);
    return (this.#wordCount += MASK_WORDS) - MASK_WORDS;
  }
}

function enlarged(numbers: Int32Array): Int32Array {
  const larger = new Int32Array(4 * numbers.length);
  larger.set(numbers);
  return larger;
}
