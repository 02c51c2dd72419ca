import { JOINT_FLOATS } from "@coppice/model";
import type { Box } from "@coppice/voxel";

/** A joint, the middle of its box, and half of each side. */
const BOX_NUMBERS = 7;
/** A private copy, which V8 folds into the loops; an import it loads at each use. */
const FLOATS = JOINT_FLOATS;
const moved = new Float32Array(6);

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
    const count = this.#numbers.length / BOX_NUMBERS;
    if (count === 0) out.fill(0, 0, 6);
    else this.move(0, matrices, first, out, 0);
    for (let index = 1; index < count; index++) {
      this.move(index, matrices, first, moved, 0);
      for (let axis = 0; axis < 3; axis++) {
        out[axis] = Math.min(out[axis]!, moved[axis]!);
        out[3 + axis] = Math.max(out[3 + axis]!, moved[3 + axis]!);
      }
    }
  }
}
