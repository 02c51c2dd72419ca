// Where soil meets rock, a block is mixed but has no faces. Its palettes tell that in a tenth of the time that meshing takes.
import { BLOCK_BRICKS } from "@coppice/units";
import type { Vec3, VoxelWorld } from "@coppice/voxel";
import { type Chunk, MAX_BRICK_WORDS } from "@coppice/voxel/chunk";
import { indexIn16, indexIn8, isUniform } from "@coppice/voxel/internal";
import { SOLID } from "./looks.ts";

const palette = new Int32Array(MAX_BRICK_WORDS);

/** True only if a block, and the bricks round it, are solid throughout. `bodies` is {@linkcode ReliefLooks.bodies}. */
export function isBuried(world: VoxelWorld, block: Vec3, bodies: Uint8Array): boolean {
  // Air is likeliest at the top.
  for (let j = BLOCK_BRICKS; j >= -1; j--) {
    for (let k = -1; k <= BLOCK_BRICKS; k++) {
      for (let i = -1; i <= BLOCK_BRICKS; i++) {
        const x = block[0] + (i >> 3), y = block[1] + (j >> 3), z = block[2] + (k >> 3);
        const chunk = world.chunk(x >> 4, y >> 4, z >> 4);
        if (!chunk) return false;
        const brick = chunk.entryOfBrick(chunk.entryOfBlock(indexIn16(x, y, z)), indexIn8(i, j, k));
        if (!isSolid(chunk, brick, bodies)) return false;
      }
    }
  }
  return true;
}

function isSolid(chunk: Chunk, brick: number, bodies: Uint8Array): boolean {
  if (isUniform(brick)) return (bodies[brick]! & SOLID) !== 0;
  const words = chunk.packPalette(brick, palette, 0);
  for (let i = 0; i < words; i++) {
    if (!(bodies[palette[i]! & 0xffff]! & bodies[palette[i]! >>> 16]! & SOLID)) return false;
  }
  // The most varied bricks have no palette.
  return words > 0;
}
