// Most of a block is all rock or all air. Its bricks' palettes tell which part is neither, far sooner than meshing would.
import { BLOCK_BRICKS } from "@coppice/units";
import type { Box, Vec3, VoxelWorld } from "@coppice/voxel";
import { type Chunk, MAX_BRICK_WORDS } from "@coppice/voxel/chunk";
import { GrowingBox, indexIn16, indexIn8, isUniform } from "@coppice/voxel/internal";
import { SOLID } from "./looks.ts";

/** A brick holds voxels that are not solid, voxels that are, or both. */
const OPEN = 1, FILLED = 2, BOTH = OPEN | FILLED;
const ROW = BLOCK_BRICKS + 2, LAYER = ROW * ROW;

const palette = new Int32Array(MAX_BRICK_WORDS);
/** What each brick of a block holds, and each of those round it. */
const contents = new Uint8Array(ROW * LAYER);

/**
 * A box of the world's bricks that holds every place in a block where a solid voxel meets one that is not, if there may be
 * any. `bodies` is {@linkcode ReliefLooks.bodies}.
 */
export function exposedBricks(world: VoxelWorld, block: Vec3, bodies: Uint8Array): Box | undefined {
  const x0 = block[0] * BLOCK_BRICKS, y0 = block[1] * BLOCK_BRICKS, z0 = block[2] * BLOCK_BRICKS;
  for (let z = z0 - 1, at = 0; z <= z0 + BLOCK_BRICKS; z++) {
    for (let y = y0 - 1; y <= y0 + BLOCK_BRICKS; y++) {
      for (let x = x0 - 1; x <= x0 + BLOCK_BRICKS; x++) {
        const chunk = world.chunk(x >> 7, y >> 7, z >> 7);
        const brick = chunk?.entryOfBrick(chunk.entryOfBlock(indexIn16(x >> 3, y >> 3, z >> 3)), indexIn8(x, y, z));
        contents[at++] = brick ? contentOf(chunk!, brick, bodies) : OPEN;
      }
    }
  }
  const box = new GrowingBox();
  for (let z = 0; z < BLOCK_BRICKS; z++) {
    for (let y = 0; y < BLOCK_BRICKS; y++) {
      for (let x = 0, at = 1 + (y + 1) * ROW + (z + 1) * LAYER; x < BLOCK_BRICKS; x++, at++) {
        const beside = contents[at - 1]! | contents[at + 1]! | contents[at - ROW]! | contents[at + ROW]! |
          contents[at - LAYER]! | contents[at + LAYER]!;
        if ((contents[at]! | beside) === BOTH) box.addCube(x0 + x, y0 + y, z0 + z, 1);
      }
    }
  }
  return box.toBox();
}

function contentOf(chunk: Chunk, brick: number, bodies: Uint8Array): number {
  if (isUniform(brick)) return contentOfId(brick, bodies);
  const words = chunk.packPalette(brick, palette, 0);
  // The most varied bricks have no palette.
  let content = words === 0 ? BOTH : 0;
  for (let i = 0; i < words; i++) {
    content |= contentOfId(palette[i]! & 0xffff, bodies) | contentOfId(palette[i]! >>> 16, bodies);
  }
  return content;
}

function contentOfId(id: number, bodies: Uint8Array): number {
  return bodies[id]! & SOLID ? FILLED : OPEN;
}
