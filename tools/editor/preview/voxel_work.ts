// Stamping and counting, a tile at a time.
import { type Box, boxUnion, type PrimitiveSet, summarize, type VoxelId, type VoxelScene } from "@coppice/voxel";
import { CHUNK_VOXELS } from "@coppice/units";
import type { Pacer } from "./pacer.ts";

/** One slip of a finger can ask for a mountain. */
const MOST_BYTES = 2 ** 28;

/** Stamps primitives, and returns the box of voxels that they changed. Throws a `RangeError` if they are too large. */
export async function stampPaced(scene: VoxelScene, primitives: PrimitiveSet, pacer: Pacer): Promise<Box | undefined> {
  const reach = primitives.bounds();
  let filled: Box | undefined;
  if (!reach) return undefined;
  await pacer.eachTile(reach, (clip) => {
    const change = scene.stamp(primitives, { clip });
    if (!change) return;
    filled = boxUnion(filled ?? change.box, change.box);
    if (scene.world.bytes > MOST_BYTES) {
      throw new RangeError(`Cannot preview it: its voxels take more than ${MOST_BYTES / 2 ** 20} MB`);
    }
  });
  return filled;
}

/** How many voxels a scene has of each id. */
export async function countPaced(scene: VoxelScene, pacer: Pacer): Promise<Map<VoxelId, number>> {
  const counts = new Map<VoxelId, number>();
  for (const [[x, y, z]] of [...scene.world.chunks()]) {
    const corner = (step: number) =>
      [(x + step) * CHUNK_VOXELS, (y + step) * CHUNK_VOXELS, (z + step) * CHUNK_VOXELS] as const;
    await pacer.eachTile({ min: corner(0), max: corner(1) }, (tile) => {
      let occupied = false;
      scene.world.forEachBlock(tile, () => occupied = true);
      if (!occupied) return;
      for (const [id, count] of summarize(scene, tile).counts) counts.set(id, (counts.get(id) ?? 0) + count);
    });
  }
  return counts;
}

/** The sum of some counts. */
export function total(counts: ReadonlyMap<unknown, number>): number {
  return [...counts.values()].reduce((sum, count) => sum + count, 0);
}
