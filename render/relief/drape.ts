// Which squares of a block the drape has. The GPU then fits their corners to the smooth surface.
import { ReliefLayout } from "@coppice/shaders/internal";
import { BLOCK_VOXELS } from "@coppice/units";
import { type Cluster, clusterIndex } from "@coppice/voxel/mesher";
import { DRAPED, SOLID } from "./looks.ts";

const { DRAPE_CELLS } = ReliefLayout;

/** The words of WGSL's `DrapeSquare`. The last holds its axis, and the caller adds the volume's index above that. */
export const SQUARE_WORDS = 4;
/** A block is draped if at least this share of its surface, and so many squares, lie on the risers of steps. */
const LEAST_RISER_SHARE = 0.03, FEWEST_RISERS = 2;

const NO_SQUARES = new Int32Array(0);
const found = new Int32Array(3 * (BLOCK_VOXELS / DRAPE_CELLS) ** 3 * SQUARE_WORDS);

/**
 * The faces of the coarse voxels that every fourth cell of a block stands for. Those of neighbouring blocks join up. A
 * block whose surface is all square to the axes has none. `bodies` is {@linkcode ReliefLooks.bodies}.
 */
export function drapeSquares({ cells, size, origin }: Cluster, bodies: Uint8Array): Int32Array {
  const strides = [1, size[0] + 2, (size[0] + 2) * (size[1] + 2)];
  const solid = (at: number): boolean => (bodies[cells[at]!]! & SOLID) !== 0;
  /** Whether the face between two cells is one cell wide, with the surface going up on one side and down on the other. */
  const isRiser = (inside: number, outside: number, across: number): boolean =>
    solid(outside + across) && !solid(inside - across) || solid(outside - across) && !solid(inside + across);
  let used = 0, risers = 0;
  for (let z = 0; z < size[2]; z += DRAPE_CELLS) {
    for (let y = 0; y < size[1]; y += DRAPE_CELLS) {
      for (let x = 0, at = clusterIndex(size, 0, y, z); x < size[0]; x += DRAPE_CELLS, at += DRAPE_CELLS) {
        const here = solid(at);
        for (let axis = 0; axis < 3; axis++) {
          const stride = strides[axis]!;
          if (solid(at + DRAPE_CELLS * stride) === here) continue;
          let last = at;
          while (solid(last + stride) === here) last += stride;
          const inside = here ? last : last + stride, outside = here ? last + stride : last;
          if (!(bodies[cells[inside]!]! & DRAPED)) continue;
          if (
            isRiser(inside, outside, strides[(axis + 1) % 3]!) || isRiser(inside, outside, strides[(axis + 2) % 3]!)
          ) {
            risers++;
          }
          for (let i = 0; i < 3; i++) {
            found[used++] = origin[i]! + (i === 0 ? x : i === 1 ? y : z) +
              (i === axis ? DRAPE_CELLS : -DRAPE_CELLS) / 2;
          }
          found[used++] = axis;
        }
      }
    }
  }
  return risers >= Math.max(FEWEST_RISERS, LEAST_RISER_SHARE * used / SQUARE_WORDS) ? found.slice(0, used) : NO_SQUARES;
}
