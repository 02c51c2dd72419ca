import { BLOCK_SHIFT, BLOCK_VOXELS } from "@coppice/units";
import type { Box, Vec3 } from "@coppice/voxel";

/** A rectangle of cells on the ground plan, its high sides exclusive. */
export type Hole = readonly [lowX: number, lowZ: number, highX: number, highZ: number];

/** A hole grows at most this many blocks each way. */
const REACH_BLOCKS = 64;

/**
 * A large rectangle round the camera in which a volume has nothing at any height, which rays cross in one step.
 * `filled` says whether a column of blocks holds something. It has no area if the camera's own column does.
 */
export function findHole(eyeCells: Vec3, bounds: Box, filled: (x: number, z: number) => boolean): Hole {
  const [x, , z] = eyeCells;
  const outside = x < bounds.min[0] || x >= bounds.max[0] || z < bounds.min[2] || z >= bounds.max[2];
  let x0 = Math.floor(x) >> BLOCK_SHIFT, z0 = Math.floor(z) >> BLOCK_SHIFT, x1 = x0, z1 = z0;
  const clear = (fromX: number, fromZ: number, toX: number, toZ: number): boolean => {
    for (let k = fromZ; k <= toZ; k++) for (let i = fromX; i <= toX; i++) if (filled(i, k)) return false;
    return true;
  };
  if (outside || filled(x0, z0)) return [0, 0, 0, 0];
  let west = true, east = true, north = true, south = true;
  for (let turn = 0; turn < REACH_BLOCKS; turn++) {
    x0 -= Number(west &&= clear(x0 - 1, z0, x0 - 1, z1));
    x1 += Number(east &&= clear(x1 + 1, z0, x1 + 1, z1));
    z0 -= Number(north &&= clear(x0, z0 - 1, x1, z0 - 1));
    z1 += Number(south &&= clear(x0, z1 + 1, x1, z1 + 1));
  }
  return [x0 * BLOCK_VOXELS, z0 * BLOCK_VOXELS, (x1 + 1) * BLOCK_VOXELS, (z1 + 1) * BLOCK_VOXELS];
}
