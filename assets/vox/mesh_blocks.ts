import type { Vec3, VoxelWorld } from "@coppice/voxel";
import {
  blockMayHaveFaces,
  createCluster,
  type FaceTable,
  meshCluster,
  QuadList,
  readBlockCluster,
} from "@coppice/voxel/mesher";

const cluster = createCluster(), quads = new QuadList();

/** Shows the visible faces of each block of a world in turn. The list is good only until `visit` returns. */
export function meshBlocks(world: VoxelWorld, table: FaceTable, visit: (quads: QuadList) => void): void {
  const blocks: Vec3[] = [];
  world.forEachBlock(world.bounds, (x, y, z) => {
    if (blockMayHaveFaces(world, [x, y, z], table)) blocks.push([x, y, z]);
  });
  // Chunks come in the order they were made, and a file must not depend on that.
  blocks.sort((a, b) => a[2] - b[2] || a[1] - b[1] || a[0] - b[0]);
  for (const block of blocks) visit(meshCluster(readBlockCluster(world, block, cluster), table, quads));
}
