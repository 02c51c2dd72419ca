import { JOINT_FLOATS } from "@coppice/model";
import type { Box } from "@coppice/voxel";

/** A joint, the middle of its box, and half of each side. */
const BOX_NUMBERS = 7;
/** A private copy, which V8 folds into the loops; an import it loads at each use. */
const FLOATS = JOINT_FLOATS;

/** Boxes that ride on a mesh's joints. A crowd has thousands to move in each frame, so they lie end to end. */
export class JointBoxes {
  readonly #numbers: Float64Array;

  /** Takes them at rest, in the model's space. */
  constructor(boxes: readonly { readonly joint: number; readonly box: Box }[]) {
    this.#numbers = Float64Array.from(boxes.flatMap(({ joint, box: { min, max } }) => [
      joint,
      ...min.map((low, axis) => (max[axis]! + low) / 2),
      ...min.map((low, axis) => (max[axis]! - low) / 2),
    ]));
  }

  /** Writes, from `at` on, the low and the high corner of a box round one of them. `first` is the matrix of joint 0. */
  move(index: number, matrices: Float32Array, first: number, out: Float32Array, at: number): void {
    const box = this.#numbers, from = index * BOX_NUMBERS;
    const x = box[from + 1]!, y = box[from + 2]!, z = box[from + 3]!;
    const wide = box[from + 4]!, high = box[from + 5]!, deep = box[from + 6]!;
    for (let axis = 0, row = (first + (box[from]! | 0)) * FLOATS; axis < 3; axis++, row += 4) {
      const a = matrices[row]!, b = matrices[row + 1]!, c = matrices[row + 2]!;
      const middle = a * x + b * y + c * z + matrices[row + 3]!;
      const half = Math.abs(a) * wide + Math.abs(b) * high + Math.abs(c) * deep;
      out[at + axis] = middle - half, out[at + 3 + axis] = middle + half;
    }
  }

  /** Fills `out` with the corners of a box round them all. A number that is not finite in their matrices spoils it. */
  surround(matrices: Float32Array, first: number, out: Float32Array): void {
    const box = this.#numbers;
    for (let axis = 0; axis < 3; axis++) {
      let least = box.length > 0 ? Infinity : 0, most = -least, spoilt = 0;
      for (let from = 0; from < box.length; from += BOX_NUMBERS) {
        const row = (first + (box[from]! | 0)) * FLOATS + 4 * axis;
        const a = matrices[row]!, b = matrices[row + 1]!, c = matrices[row + 2]!;
        const middle = a * box[from + 1]! + b * box[from + 2]! + c * box[from + 3]! + matrices[row + 3]!;
        const half = Math.abs(a) * box[from + 4]! + Math.abs(b) * box[from + 5]! + Math.abs(c) * box[from + 6]!;
        if (middle - half < least) least = middle - half;
        if (middle + half > most) most = middle + half;
        spoilt += middle * 0;
      }
      out[axis] = least, out[3 + axis] = most + spoilt;
    }
  }
}
