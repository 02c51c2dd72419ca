// Where a quad's edges meet more of the same surface, so that its relief need not sink there.
import { BLOCK_VOXELS } from "@coppice/units";
import { FACE_NAMES } from "@coppice/voxel";
import { type Cluster, clusterIndex, type FaceTable, type Quad, QUAD_AXES } from "@coppice/voxel/mesher";
import { SOLID } from "./looks.ts";

/** For each cell of a cluster, a bit for each face that lies in a quad. */
const covered = new Uint8Array((BLOCK_VOXELS + 2) ** 3);

/**
 * Four words for each of a cluster's quads, as WGSL's `Quad.open` has them. An edge is open where another of the quads
 * carries on from it with the same key, or where the next block's cells do.
 */
export function openEdges(
  { cells, size }: Cluster,
  quads: readonly Quad[],
  { table: { keys }, bodies }: { readonly table: FaceTable; readonly bodies: Uint8Array },
): Int32Array {
  const strides = [1, size[0] + 2, (size[0] + 2) * (size[1] + 2)], open = new Int32Array(4 * quads.length);
  covered.fill(0);
  for (const { face, cell, width, height } of quads) {
    const [u, v] = QUAD_AXES[face >> 1]!, first = clusterIndex(size, ...cell);
    for (let row = 0; row < height; row++) {
      for (let i = 0, at = first + row * strides[v]!; i < width; i++, at += strides[u]!) covered[at]! |= 1 << face;
    }
  }
  quads.forEach(({ face, key, cell, width, height }, index) => {
    const axes = QUAD_AXES[face >> 1]!, over = strides[face >> 1]! * (face & 1 ? -1 : 1);
    for (let edge = 0; edge < 4; edge++) {
      const across = axes[edge & 1]!, along = strides[axes[~edge & 1]!]!, length = edge & 1 ? width : height;
      const beyond = edge < 2 ? -1 : edge & 1 ? height : width;
      const inBlock = cell[across] + beyond >= 0 && cell[across] + beyond < size[across];
      let closed = 0;
      for (let i = 0, at = clusterIndex(size, ...cell) + beyond * strides[across]!; i < length; i++, at += along) {
        const bare = inBlock ? covered[at]! & 1 << face : !(bodies[cells[at + over]!]! & SOLID);
        if (!bare || keys[cells[at]! * FACE_NAMES.length + face] !== key) closed |= 1 << (i >> 1);
      }
      open[4 * index + edge] = ~closed;
    }
  });
  return open;
}
