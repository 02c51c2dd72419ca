// Half of a prop's faces are turned away from the camera, and a GPU shades their vertices before it finds that out. Most
// face along an axis, so a large mesh's triangles are sorted by the side that they face, and whole sides are not drawn.
import type { ActorGeometry } from "@coppice/model";

/** Sides 0 to 5 face +x, +y, +z, -x, -y and -z. In that order, those that show lie in few runs. The last holds the rest. */
export const SIDE_COUNT = 7;
const OTHER = SIDE_COUNT - 1;

/** The triangles of a rigid mesh, side by side. */
export interface Sides {
  /** Where each side starts among the indices, and where the last ends. */
  readonly starts: Uint32Array;
  /** For each of the six, how far along its own direction its hindmost face lies. */
  readonly hindmost: Float64Array;
}

/** Sorts triangles by their sides, and otherwise keeps their order. */
export function sortBySide({ positions, indices }: ActorGeometry): { indices: Uint32Array; sides: Sides } {
  const sides = new Uint8Array(indices.length / 3), starts = new Uint32Array(SIDE_COUNT + 1);
  const hindmost = new Float64Array(OTHER).fill(Infinity), sorted = new Uint32Array(indices.length);
  for (let i = 0; i < indices.length; i += 3) {
    const a = 3 * indices[i]!, side = sides[i / 3] = sideOf(positions, a, 3 * indices[i + 1]!, 3 * indices[i + 2]!);
    starts[side + 1]! += 3;
    if (side !== OTHER) hindmost[side] = Math.min(hindmost[side]!, positions[a + side % 3]! * (side < 3 ? 1 : -1));
  }
  for (let side = 1; side <= SIDE_COUNT; side++) starts[side]! += starts[side - 1]!;
  const next = starts.slice();
  for (let i = 0; i < indices.length; i++) sorted[next[sides[i / 3 | 0]!]!++] = indices[i]!;
  return { indices: sorted, sides: { starts, hindmost } };
}

/** A bit for each side of which the camera may see a face. The matrix at `row` must only turn, move and scale evenly. */
export function sidesShown({ hindmost }: Sides, matrices: Float32Array, row: number): number {
  let shown = 1 << OTHER;
  for (let axis = 0; axis < 3; axis++) {
    const x = matrices[row + axis]!, y = matrices[row + 4 + axis]!, z = matrices[row + 8 + axis]!;
    const eye = -(x * matrices[row + 3]! + y * matrices[row + 7]! + z * matrices[row + 11]!) / (x * x + y * y + z * z);
    if (eye > hindmost[axis]!) shown |= 1 << axis;
    if (-eye > hindmost[3 + axis]!) shown |= 8 << axis;
  }
  return shown;
}

function sideOf(positions: Float32Array, a: number, b: number, c: number): number {
  for (let axis = 0; axis < 3; axis++) {
    if (positions[a + axis] !== positions[b + axis] || positions[a + axis] !== positions[c + axis]) continue;
    const u = (axis + 1) % 3, v = (axis + 2) % 3, fromU = positions[a + u]!, fromV = positions[a + v]!;
    const area = (positions[b + u]! - fromU) * (positions[c + v]! - fromV) -
      (positions[b + v]! - fromV) * (positions[c + u]! - fromU);
    return area > 0 ? axis : 3 + axis;
  }
  return OTHER;
}
