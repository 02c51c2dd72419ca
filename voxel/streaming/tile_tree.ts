import type { Box } from "../maths/geometry.ts";

/** Cells along the side of a tile, in every ring: two blocks. */
export const TILE_CELLS = 128;
/** A tile of the last ring is then 2^30 voxels wide, as far as any world reaches. */
export const MAX_RINGS = 24;

/**
 * A column of the world, in a quadtree. Only leaves are ever shown, so whatever is shown is disjoint.
 *
 *     ring 2: cells of 4 voxels   |               |
 *     ring 1: cells of 2 voxels   |       |       |
 *     ring 0: voxels              |   |   |
 */
export class TileNode {
  /** The quarters of it that lie in the world, once it is split. */
  children: TileNode[] | undefined;
  /** Whether its cells are in its ring. A leaf that is not shown has never been generated. */
  shown = false;
  /** How often the change it needs has failed. */
  failures = 0;

  /** `x` and `z` count tiles of its ring. */
  constructor(readonly ring: number, readonly x: number, readonly z: number) {}

  /** Its side, in voxels. */
  get side(): number {
    return TILE_CELLS << this.ring;
  }

  /** Names it among the tiles of every ring. */
  get key(): string {
    return `${this.ring},${this.x},${this.z}`;
  }

  /** Whether a box of voxels reaches into this column. */
  touches({ min, max }: Box): boolean {
    const { side, x, z } = this;
    return min[0] < (x + 1) * side && max[0] > x * side && min[2] < (z + 1) * side && max[2] > z * side;
  }

  /** New nodes for its quarters, or for those that touch the world's bounds. */
  quarters(bounds?: Box): TileNode[] {
    return [0, 1, 2, 3]
      .map((i) => new TileNode(this.ring - 1, 2 * this.x + (i & 1), 2 * this.z + (i >> 1)))
      .filter((quarter) => !bounds || quarter.touches(bounds));
  }

  /** The leaves at or under it, added to `found`. */
  leaves(found: TileNode[] = []): TileNode[] {
    if (!this.children) found.push(this);
    else for (const child of this.children) child.leaves(found);
    return found;
  }

  /** Whether all of a box that lies in this column is shown at full detail. */
  isDetailed(box: Box): boolean {
    if (!this.touches(box)) return true;
    return this.children?.every((child) => child.isDetailed(box)) ?? (this.shown && this.ring === 0);
  }
}

/** Calls `visit` for each tile of a ring that a box of voxels reaches into. */
export function forEachTile({ min, max }: Box, ring: number, visit: (x: number, z: number) => void): void {
  const side = TILE_CELLS << ring;
  for (let z = Math.floor(min[2] / side); z * side < max[2]; z++) {
    for (let x = Math.floor(min[0] / side); x * side < max[0]; x++) visit(x | 0, z | 0);
  }
}
