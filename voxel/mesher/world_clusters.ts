// Between a world and the mesher, where a cluster is one block.
import { BLOCK_BRICKS, BLOCK_VOXELS, BRICK_VOXELS, BRICKS_PER_BLOCK, VOXELS_PER_BRICK } from "@coppice/units";
import { MIXED } from "../brick.ts";
import type { VoxelChange } from "../change.ts";
import type { Vec3 } from "../geometry.ts";
import type { VoxelWorld } from "../world.ts";
import { type Cluster, createCluster } from "./cluster.ts";
import { DRAWN, type FaceTable, OCCLUDES } from "./face_table.ts";

const PADDED = BLOCK_VOXELS + 2;
const SIDES: readonly Vec3[] = [[1, 0, 0], [-1, 0, 0], [0, 1, 0], [0, -1, 0], [0, 0, 1], [0, 0, -1]];
const brickVoxels = new Uint16Array(VOXELS_PER_BRICK);

/** Reads a block, given in world block coordinates, and the voxels round it. Pass `out`, a full-size cluster, to reuse it. */
export function readBlockCluster(world: VoxelWorld, [x, y, z]: Vec3, out: Cluster = createCluster()): Cluster {
  if (out.size.some((cells) => cells !== BLOCK_VOXELS)) {
    throw new RangeError(`Cannot read a block into a cluster of ${out.size.join(" x ")} cells: it needs 64 a side`);
  }
  out.origin = [x * BLOCK_VOXELS, y * BLOCK_VOXELS, z * BLOCK_VOXELS];
  out.cellSize = world.voxelSize;
  const { cells } = out, whole = world.blockId(x, y, z), background = whole === MIXED ? 0 : whole;
  cells.fill(background);
  for (let k = -1; k <= BLOCK_BRICKS; k++) {
    for (let j = -1; j <= BLOCK_BRICKS; j++) {
      for (let i = -1; i <= BLOCK_BRICKS; i++) {
        const id = world.brickId(x * BLOCK_BRICKS + i, y * BLOCK_BRICKS + j, z * BLOCK_BRICKS + k, brickVoxels);
        if (id !== background) copyBrick(cells, i * BRICK_VOXELS + 1, j * BRICK_VOXELS + 1, k * BRICK_VOXELS + 1, id);
      }
    }
  }
  return out;
}

/** Writes what lies within the padding of a brick whose corner is at these padded coordinates. */
function copyBrick(cells: Uint16Array, x0: number, y0: number, z0: number, id: number): void {
  const first = Math.max(0, -x0), end = Math.min(BRICK_VOXELS, PADDED - x0);
  for (let z = Math.max(0, -z0); z < BRICK_VOXELS && z0 + z < PADDED; z++) {
    for (let y = Math.max(0, -y0); y < BRICK_VOXELS && y0 + y < PADDED; y++) {
      const to = x0 + PADDED * (y0 + y + PADDED * (z0 + z)), from = BRICK_VOXELS * (y + BRICK_VOXELS * z);
      if (id === MIXED) { for (let x = first; x < end; x++) cells[to + x] = brickVoxels[from + x]!; }
      else for (let x = first; x < end; x++) cells[to + x] = id;
    }
  }
}

/** False if a block is sure to have no faces: it is all of one id, which is not drawn or is hidden on every side. */
export function blockMayHaveFaces(world: VoxelWorld, [x, y, z]: Vec3, { traits }: FaceTable): boolean {
  const id = world.blockId(x, y, z);
  if (id === MIXED) return true;
  if ((traits[id]! & DRAWN) === 0) return false;
  return SIDES.some(([dx, dy, dz]) => {
    const other = world.blockId(x + dx, y + dy, z + dz);
    return other === MIXED || (other !== id && (traits[other]! & OCCLUDES) === 0);
  });
}

/** For each side of a block, the bricks that lie against it, as the bits of a `ChangedBlock`. */
const BRICKS_ON_SIDE = SIDES.map((_, face) => {
  const mask = new Uint32Array(BRICKS_PER_BLOCK / 32), edge = face & 1 ? 0 : BLOCK_BRICKS - 1;
  for (let brick = 0; brick < BRICKS_PER_BLOCK; brick++) {
    if ((brick >> 3 * (face >> 1) & BLOCK_BRICKS - 1) === edge) mask[brick >> 5]! |= 1 << brick;
  }
  return mask;
});

/** The blocks whose meshes a change may have altered, each once: those it changed, and those it changed the padding of. */
export function staleBlocks({ box, blocks }: VoxelChange): Vec3[] {
  const stale = new Map<string, Vec3>();
  const mark = (block: Vec3) => stale.set(block.join(), block);
  for (const { x, y, z, bricks } of blocks) {
    const block: Vec3 = [x, y, z];
    mark(block);
    SIDES.forEach(([dx, dy, dz], face) => {
      const axis = face >> 1, low = block[axis]! * BLOCK_VOXELS;
      const reaches = face & 1 ? box.min[axis]! <= low : box.max[axis]! >= low + BLOCK_VOXELS;
      if (reaches && BRICKS_ON_SIDE[face]!.some((mask, word) => mask & bricks[word]!)) mark([x + dx, y + dy, z + dz]);
    });
  }
  return [...stale.values()];
}
