import { BLOCK_BRICKS, BRICKS_PER_BLOCK } from "@coppice/units";
import type { Box } from "@coppice/voxel";
import { indexIn8 } from "@coppice/voxel/internal";
import { BrickList } from "../brick_list.ts";
import { EMPTY, FULL, type Mask, SCRATCH, union } from "../masks.ts";
import { isPauseDue, type Work } from "../work.ts";
import type { Group } from "./fragments.ts";

/** The voxels that one piece takes with it, brick by brick. */
export class Load {
  /** One for each brick. */
  readonly claims: BrickList = new BrickList();
  /** By block and then by a brick's index in that: one more than the index of its claim, or 0 if it has none. */
  readonly blocks = new Map<number, Int32Array>();
  /** The box round them, in bricks, as `planLoads` leaves it. */
  range: Box | undefined;

  /** Adds the voxels of a group. */
  *take({ graph, fragments }: Group): Work {
    const { bricks } = graph;
    for (const fragment of fragments) {
      const x = bricks.x(fragment), y = bricks.y(fragment), z = bricks.z(fragment), span = graph.span(fragment);
      if (span === 1) this.add(x, y, z, bricks.mask(fragment, SCRATCH));
      else for (let i = 0; i < BRICKS_PER_BLOCK; i++) this.add(x + (i & 7), y + (i >> 3 & 7), z + (i >> 6), FULL);
      if (span === BLOCK_BRICKS || isPauseDue()) yield;
    }
  }

  /** What it takes from a brick. */
  maskAt(x: number, y: number, z: number): Mask {
    const claim = this.blocks.get(this.#keyOf(x, y, z))?.[indexIn8(x, y, z)];
    return claim ? this.claims.mask(claim - 1) : EMPTY;
  }

  add(x: number, y: number, z: number, mask: Mask): void {
    const { claims } = this, key = this.#keyOf(x, y, z), index = indexIn8(x, y, z);
    let block = this.blocks.get(key);
    if (!block) this.blocks.set(key, block = new Int32Array(BRICKS_PER_BLOCK));
    const claim = block[index]! - 1;
    if (claim >= 0) claims.setMask(claim, union(claims.mask(claim), mask));
    else block[index] = claims.add(x, y, z, mask) + 1;
  }

  /** The key of a brick's block. It is counted from the first claim, so that it is exact anywhere in the world. */
  #keyOf(x: number, y: number, z: number): number {
    const { claims } = this;
    if (claims.length === 0) return 0;
    const i = (x >> 3) - (claims.x(0) >> 3), j = (y >> 3) - (claims.y(0) >> 3), k = (z >> 3) - (claims.z(0) >> 3);
    return i + 2 ** 17 * (j + 2 ** 17 * k);
  }
}
