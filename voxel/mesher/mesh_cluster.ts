// Binary greedy meshing: faces are culled 32 at a time in bit masks, then merged into rectangles plane by plane.
import { findOccupancy } from "./_occupancy.ts";
import { FACE_SHIFT, findFaces, lowBits, lowestBit, PLANE_SHIFT, planes, usedRows } from "./_planes.ts";
import { type Cluster, MAX_CLUSTER_CELLS, paddedCount } from "./cluster.ts";
import type { FaceTable } from "./face_table.ts";
import { FACE_BITS, FIELD_BITS, QUAD_AXES, QUAD_WORDS, QuadList } from "./quad_list.ts";

/** Options of {@linkcode meshCluster}. */
export interface MeshOptions {
  /** Gives only quads at least this many cells wide and high, placed to cover what they can. 1 gives every face. */
  readonly minWidth?: number;
}

/** What merging one face direction needs. Strides are in cells; shifts place a coordinate in a packed quad. */
interface Sweep {
  readonly cells: Uint16Array;
  readonly keys: Int32Array;
  readonly face: number;
  readonly strideU: number;
  readonly strideV: number;
  readonly shiftU: number;
  readonly shiftV: number;
  readonly minWidth: number;
}

/**
 * Replaces the contents of `out` with the visible faces of a cluster, merged into rectangles, and returns it.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * import { clusterIndex, createCluster, FaceTable, meshCluster } from "@coppice/voxel/mesher";
 *
 * const cluster = createCluster([4, 4, 4], 0.5);
 * for (const x of [1, 2]) cluster.cells[clusterIndex(cluster.size, x, 0, 0)] = 1;
 * const quads = meshCluster(cluster, new FaceTable().set(1, { keys: 7 }));
 * assert.equal(quads.count, 6);
 * assert.deepEqual(quads.bounds(), { min: [0.5, 0, 0], max: [1.5, 0.5, 0.5] });
 * ```
 */
export function meshCluster(
  cluster: Cluster,
  table: FaceTable,
  out: QuadList = new QuadList(),
  { minWidth = 1 }: MeshOptions = {},
): QuadList {
  const { cells, size } = cluster, count = paddedCount(size);
  if (cells.length < count) {
    throw new RangeError(`Cannot mesh ${cells.length} cells as ${size.join(" x ")}: with padding that needs ${count}`);
  }
  if (!Number.isInteger(minWidth) || minWidth < 1) {
    throw new RangeError(`Cannot mesh with a minWidth of ${minWidth}: it must be a whole number, 1 or more`);
  }
  out.count = 0;
  out.origin = cluster.origin;
  out.cellSize = cluster.cellSize;
  findOccupancy(cells, count, table);
  findFaces(cluster, table);

  const strides = [1, size[0] + 2, (size[0] + 2) * (size[1] + 2)] as const;
  const firstCell = strides[0] + strides[1] + strides[2];
  for (let face = 0; face < 6; face++) {
    const axis = face >> 1, [u, v] = QUAD_AXES[axis]!;
    const sweep: Sweep = {
      cells,
      keys: table.keys,
      face,
      strideU: strides[u],
      strideV: strides[v],
      shiftU: u * FIELD_BITS,
      shiftV: v * FIELD_BITS,
      minWidth,
    };
    for (let layer = 0; layer < size[axis]!; layer++) {
      const plane = face << FACE_SHIFT | layer;
      if ((usedRows[plane << 1]! | usedRows[plane << 1 | 1]!) === 0) continue;
      out.reserve(size[u] * size[v]);
      mergePlane(sweep, plane, firstCell + layer * strides[axis]!, layer << axis * FIELD_BITS, out);
    }
  }
  return out;
}

/** Takes rectangles from a plane until it is empty: each as wide as it can be, then as high. */
function mergePlane(sweep: Sweep, plane: number, firstCell: number, packedLayer: number, out: QuadList): void {
  for (let half = 0; half < 2; half++) {
    for (let rows = usedRows[plane << 1 | half]!; rows !== 0; rows &= rows - 1) {
      const v = half << 5 | lowestBit(rows);
      mergeRow(
        sweep,
        plane << PLANE_SHIFT | v << 1,
        firstCell + v * sweep.strideV,
        packedLayer | v << sweep.shiftV,
        out,
      );
    }
    usedRows[plane << 1 | half] = 0;
  }
}

/** Takes the rectangles that start in one row. Each has a `span` of bits in one word, and may `spill` into the next. */
function mergeRow(sweep: Sweep, row: number, firstCell: number, packedRow: number, out: QuadList): void {
  const { cells, keys, face, strideU, strideV, shiftU, minWidth } = sweep;
  const { words } = out, rowsLeft = MAX_CLUSTER_CELLS - (row >> 1 & MAX_CLUSTER_CELLS - 1);
  let written = out.count * QUAD_WORDS;
  for (let word = row; word < row + 2; word++) {
    let bits = planes[word]!;
    while (bits !== 0) {
      const bit = lowestBit(bits), u = (word & 1) << 5 | bit, at = firstCell + u * strideU;
      const id = cells[at]!, key = keys[id * 6 + face]!;
      // Adding a run's lowest bit carries to just past its end.
      let width = 32 - Math.clz32(bits & ~(bits + (1 << bit))) - bit;
      if (u + width === 32) width = runOfBits(bits, planes[row | 1]!, u);
      width = 1 + runOfKey(sweep, at + strideU, width - 1, id, key);
      let wanted = key !== 0 && width >= minWidth;
      if (minWidth > 1 && wanted) {
        width = rowsLeft < minWidth ? 0 : widthOverRows(sweep, row, u, at, width);
        wanted = width >= minWidth;
        // The face that stopped it would also stop every start up to that column.
        if (!wanted) width++;
      }
      let span = -1 << bit, spill = 0;
      if (bit + width <= 32) span &= -1 >>> 32 - bit - width;
      else planes[word + 1]! &= ~(spill = lowBits(bit + width - 32));
      bits &= ~span;
      if (!wanted) continue;

      let height = 1;
      for (let next = word + 2; height < rowsLeft; height++, next += 2) {
        if ((~planes[next]! & span) !== 0 || spill !== 0 && (~planes[next + 1]! & spill) !== 0) break;
        if (runOfKey(sweep, at + height * strideV, width, id, key) < width) break;
        planes[next]! ^= span;
        if (spill !== 0) planes[next + 1]! ^= spill;
      }
      words[written++] = packedRow | u << shiftU | width - 1 << 3 * FIELD_BITS | height - 1 << 4 * FIELD_BITS;
      words[written++] = key << FACE_BITS | face;
    }
    planes[word] = 0;
  }
  out.count = written / QUAD_WORDS;
}

/** How many bits in a row are set, from bit `u` of a 64-bit row on. */
function runOfBits(low: number, high: number, u: number): number {
  const gaps = ~(u < 32 ? low : high) & -1 << u;
  if (gaps !== 0) return lowestBit(gaps) - (u & 31);
  return (u >= 32 || high === -1 ? 64 : 32 + lowestBit(~high)) - u;
}

/** How many cells from `at` on, up to `limit`, have the key. Most are the same id, which saves looking it up. */
function runOfKey({ cells, keys, face, strideU }: Sweep, at: number, limit: number, id: number, key: number): number {
  for (let run = 0; run < limit; run++, at += strideU) {
    const other = cells[at]!;
    if (other !== id && keys[other * 6 + face] !== key) return run;
  }
  return limit;
}

/** Narrows a run to what the next `minWidth - 1` rows continue. */
function widthOverRows(sweep: Sweep, row: number, u: number, at: number, width: number): number {
  const { cells, keys, face, strideV, minWidth } = sweep;
  const id = cells[at]!, key = keys[id * 6 + face]!;
  for (let up = 1; up < minWidth && width >= minWidth; up++) {
    const showing = runOfBits(planes[row + 2 * up]!, planes[row + 2 * up + 1]!, u);
    width = runOfKey(sweep, at + up * strideV, Math.min(width, showing), id, key);
  }
  return width;
}
