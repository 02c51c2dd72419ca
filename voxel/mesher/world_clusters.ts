// Between a world and the mesher, where a cluster is one block or part of one.
import { BLOCK_BRICKS, BLOCK_VOXELS, BRICK_VOXELS, BRICKS_PER_BLOCK, VOXELS_PER_BRICK } from "@coppice/units";
import { wholeVector } from "../maths/checks.ts";
import { add, type Box, scale, type Vec3 } from "../maths/geometry.ts";
import { indexIn16, indexIn8, isUniform, MIXED } from "../storage/brick.ts";
import type { VoxelChange } from "../storage/change.ts";
import type { Chunk } from "../storage/chunk.ts";
import type { VoxelWorld } from "../storage/world.ts";
import { type Cluster, clusterIndex, createCluster, paddedCount } from "./cluster.ts";
import { DRAWN, type FaceTable, OCCLUDES } from "./face_table.ts";

/** A private copy, which V8 folds into the loops; an import it loads at each use. */
const BRICK = BRICK_VOXELS;
const SIDES: readonly Vec3[] = [[1, 0, 0], [-1, 0, 0], [0, 1, 0], [0, -1, 0], [0, 0, 1], [0, 0, -1]];
const brickVoxels = new Uint16Array(VOXELS_PER_BRICK);
/** The same voxels, two at a time. */
const brickPairs = new Int32Array(brickVoxels.buffer);

/** Reads a block, given in world block coordinates, and the voxels round it. Pass `out`, a full-size cluster, to reuse it. */
export function readBlockCluster(world: VoxelWorld, block: Vec3, out: Cluster = createCluster()): Cluster {
  const [x, y, z] = wholeVector("read a cluster", "block", block);
  if (out.size.some((cells) => cells !== BLOCK_VOXELS)) {
    throw new RangeError(`Cannot read a block into a cluster of ${out.size.join(" x ")} cells: it needs 64 a side`);
  }
  const min = scale([x, y, z], BLOCK_BRICKS), max = add(min, [BLOCK_BRICKS, BLOCK_BRICKS, BLOCK_BRICKS]);
  const { origin, cellSize } = readBrickCluster(world, { min, max }, out.cells);
  return Object.assign(out, { origin, cellSize });
}

/**
 * Reads a box of bricks within one block, and the voxels round it, into the cells of a cluster that is large enough.
 *
 * @internal
 */
export function readBrickCluster(world: VoxelWorld, { min, max }: Box, cells: Uint16Array): Cluster {
  // V8 keeps whole numbers as such only in an array that is made of nothing else.
  const size: Vec3 = [(max[0] - min[0]) * BRICK | 0, (max[1] - min[1]) * BRICK | 0, (max[2] - min[2]) * BRICK | 0];
  const cluster = { cells, size, origin: scale(min, BRICK), cellSize: world.voxelSize };
  const whole = world.blockId(min[0] >> 3, min[1] >> 3, min[2] >> 3), background = whole === MIXED ? 0 : whole;
  const view = new DataView(cells.buffer, cells.byteOffset, cells.byteLength);
  cells.fill(background, 0, paddedCount(size));
  for (let k = min[2] - 1; k <= max[2]; k++) {
    for (let j = min[1] - 1; j <= max[1]; j++) {
      for (let i = min[0] - 1; i <= max[0]; i++) {
        const chunk = world.chunk(i >> 7, j >> 7, k >> 7);
        const entry = chunk?.entryOfBrick(chunk.entryOfBlock(indexIn16(i >> 3, j >> 3, k >> 3)), indexIn8(i, j, k)) ??
          0;
        if (entry === background) continue;
        const x = (i - min[0]) * BRICK | 0, y = (j - min[1]) * BRICK | 0, z = (k - min[2]) * BRICK | 0;
        const inside = (x | y | z) >= 0 && x < size[0] && y < size[1] && z < size[2];
        if (!inside) copyPadding(cluster, x, y, z, chunk, entry);
        else {
          chunk!.expandBrick(entry, brickVoxels);
          writeBrick(view, size, clusterIndex(size, x, y, z));
        }
      }
    }
  }
  return cluster;
}

/** Writes `brickVoxels` from a cell on. Rows start at odd cells, so only a `DataView` can write them in pairs. */
function writeBrick(cells: DataView, size: Vec3, corner: number): void {
  const rowBytes = 2 * (size[0] + 2), layerBytes = rowBytes * (size[1] + 2);
  for (let z = 0, from = 0; z < BRICK; z++) {
    for (let y = 0, to = 2 * corner + z * layerBytes; y < BRICK; y++, from += 4, to += rowBytes) {
      cells.setInt32(to, brickPairs[from]!, true);
      cells.setInt32(to + 4, brickPairs[from + 1]!, true);
      cells.setInt32(to + 8, brickPairs[from + 2]!, true);
      cells.setInt32(to + 12, brickPairs[from + 3]!, true);
    }
  }
}

/** Writes what lies within the padding of a brick outside the cluster, whose corner is at these coordinates in it. */
function copyPadding(
  { cells, size }: Cluster,
  x0: number,
  y0: number,
  z0: number,
  chunk: Chunk | undefined,
  entry: number,
): void {
  const firstX = Math.max(0, -1 - x0), endX = Math.min(BRICK, size[0] + 1 - x0);
  const firstY = Math.max(0, -1 - y0), endY = Math.min(BRICK, size[1] + 1 - y0);
  const row = size[0] + 2, uniform = isUniform(entry);
  for (let z = Math.max(0, -1 - z0); z < BRICK && z0 + z <= size[2]; z++) {
    for (let y = firstY, to = clusterIndex(size, x0, y0 + y, z0 + z); y < endY; y++, to += row) {
      const from = BRICK * (y + BRICK * z);
      for (let x = firstX; x < endX; x++) cells[to + x] = uniform ? entry : chunk!.voxelOfBrick(entry, from + x);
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
