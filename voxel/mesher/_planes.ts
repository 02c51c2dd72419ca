// Step two of meshing: which faces show, as a 64 x 64 bit image for each face direction and layer.
import type { Vec3 } from "../geometry.ts";
import { bitsAt, drawn, occluding } from "./_occupancy.ts";
import type { Cluster } from "./cluster.ts";
import type { FaceTable } from "./face_table.ts";

/** Shifts a face to its first plane: there are 64 layers. */
export const FACE_SHIFT = 6;
/** Shifts a plane to its first word: it has 64 rows of two words. */
export const PLANE_SHIFT = 7;
const PLANES = 6 << FACE_SHIFT;

/** Visible faces: bit `u` of row `v` of a plane, along the quad's axes. Merging clears what it takes. */
export const planes: Int32Array = new Int32Array(PLANES << PLANE_SHIFT);
/** Two words a plane, with a bit for each of its rows that is not empty. Merging clears them too. */
export const usedRows: Int32Array = new Int32Array(PLANES * 2);

/** A word with its `count` lowest bits set; `count` may be below 0 or above 32. */
export function lowBits(count: number): number {
  return count <= 0 ? 0 : count >= 32 ? -1 : ~(-1 << count);
}

/** The position of the lowest set bit. */
export function lowestBit(bits: number): number {
  return 31 - Math.clz32(bits & -bits);
}

/** Fills the planes from the occupancy bits, 32 cells of a row at a time. */
export function findFaces(cluster: Cluster, table: FaceTable): void {
  const { size } = cluster;
  const strideY = size[0] + 2, strideZ = strideY * (size[1] + 2);
  for (let x = 0; x < size[0]; x += 32) {
    const inside = lowBits(size[0] - x), half = x >> 5;
    for (let z = 0, height = size[1]; z < size[2]; z++) {
      let at = x + 1 + strideY + strideZ * (z + 1);
      let below = 0, here = bitsAt(occluding, at - strideY), above = bitsAt(occluding, at);
      for (let y = 0; y < height; y++, at += strideY) {
        below = here;
        here = above;
        above = bitsAt(occluding, at + strideY);
        const own = bitsAt(drawn, at) & inside;
        if (own === 0) continue;
        const px = own & ~(here >>> 1 | bitAt(at + 32) << 31), nx = own & ~(here << 1 | bitAt(at - 1));
        const py = own & ~above, ny = own & ~below;
        const pz = own & ~bitsAt(occluding, at + strideZ), nz = own & ~bitsAt(occluding, at - strideZ);
        if (px !== 0) putColumn(x, y, z, px);
        if (nx !== 0) putColumn(1 << FACE_SHIFT | x, y, z, nx);
        if (py !== 0) putRow(2 << FACE_SHIFT | y, z, half, py);
        if (ny !== 0) putRow(3 << FACE_SHIFT | y, z, half, ny);
        if (pz !== 0) putRow(4 << FACE_SHIFT | z, y, half, pz);
        if (nz !== 0) putRow(5 << FACE_SHIFT | z, y, half, nz);
        if ((own & ~here) !== 0) hideInnerFaces(cluster, table, [x, y, z], own & ~here);
      }
    }
  }
}

function bitAt(at: number): number {
  return occluding[at >> 5]! >>> at & 1;
}

function putRow(plane: number, v: number, half: number, bits: number): void {
  planes[plane << PLANE_SHIFT | v << 1 | half] = bits;
  usedRows[plane << 1 | v >> 5]! |= 1 << v;
}

/** A row runs along x, so its x faces lie in a plane each. */
function putColumn(firstPlane: number, u: number, v: number, bits: number): void {
  do {
    const plane = firstPlane | lowestBit(bits);
    planes[plane << PLANE_SHIFT | v << 1 | u >> 5]! |= 1 << u;
    usedRows[plane << 1 | v >> 5]! |= 1 << v;
    bits &= bits - 1;
  } while (bits !== 0);
}

/** Clears the faces that see-through cells of a row share with their like, as inside a body of water. */
function hideInnerFaces({ cells, size }: Cluster, { keys }: FaceTable, [firstX, y, z]: Vec3, bits: number): void {
  const strideY = size[0] + 2, strideZ = strideY * (size[1] + 2);
  for (; bits !== 0; bits &= bits - 1) {
    const x = firstX + lowestBit(bits), at = x + 1 + strideY * (y + 1) + strideZ * (z + 1);
    for (let face = 0; face < 6; face++) {
      const axis = face >> 1, stride = axis === 0 ? 1 : axis === 1 ? strideY : strideZ;
      const neighbour = cells[face & 1 ? at - stride : at + stride]!;
      if (keys[neighbour * 6 + face] !== keys[cells[at]! * 6 + face]) continue;
      const layer = axis === 0 ? x : axis === 1 ? y : z, u = axis === 0 ? y : x, v = axis === 2 ? y : z;
      planes[(face << FACE_SHIFT | layer) << PLANE_SHIFT | v << 1 | u >> 5]! &= ~(1 << u);
    }
  }
}
