import { BRICK_VOXELS } from "@coppice/units";
import type { Chunk } from "../chunk.ts";
import { type Box, boxIntersection, coarseBox } from "../geometry.ts";
import { listPackedBlocks, type PackedBlocks, putBlocks } from "../packed_blocks.ts";
import { AIR, type VoxelPalette } from "../palette.ts";
import { VoxelScene } from "../scene.ts";
import { Volume } from "../volume.ts";
import { TILE_CELLS, type TileNode } from "./_tile_tree.ts";

/** The volume of each ring, and the putting and dropping of tiles in them. */
export class Rings {
  readonly volumes: readonly Volume[];
  /** Chunks that have lost tiles since they were last compacted, and how many. */
  readonly #thinned = new Map<Chunk, number>();

  constructor(
    count: number,
    { bounds, voxelSize, palette }: { bounds: Box; voxelSize: number; palette: VoxelPalette },
  ) {
    this.volumes = Array.from({ length: count }, (_, ring) => {
      const scene = new VoxelScene({ bounds: ringBounds(bounds, 2 ** ring), voxelSize, palette });
      return new Volume(scene, { cellVoxels: 2 ** ring });
    });
  }

  get bytes(): number {
    return this.volumes.reduce((sum, { scene }) => sum + scene.world.bytes, 0);
  }

  /** A tile's cells in its ring. */
  cellsOf({ ring, x, z }: TileNode): Box {
    const column: Box = {
      min: [x * TILE_CELLS, -Infinity, z * TILE_CELLS],
      max: [(x + 1) * TILE_CELLS, Infinity, (z + 1) * TILE_CELLS],
    };
    return boxIntersection(column, this.volumes[ring]!.scene.world.bounds)!;
  }

  put(tile: TileNode, packed: PackedBlocks): void {
    this.volumes[tile.ring]!.scene.write((writer) => {
      for (const { x, y, z } of listPackedBlocks(packed)) writer.reportBlock(x, y, z);
      putBlocks(writer, packed);
    });
  }

  drop(tile: TileNode): void {
    const { scene } = this.volumes[tile.ring]!, cells = this.cellsOf(tile), chunks = new Set<Chunk>();
    scene.write((writer) =>
      scene.world.forEachBlock(cells, (x, y, z, chunk) => {
        chunks.add(chunk);
        writer.reportBlock(x, y, z);
        writer.fillBlock(x, y, z, AIR);
      })
    );
    for (const chunk of chunks) {
      if (chunk.isEmpty) this.#thinned.delete(chunk);
      else this.#thinned.set(chunk, (this.#thinned.get(chunk) ?? 0) + 1);
    }
  }

  /** Compacts the chunk with the most to give back. Returns false if none has anything. */
  reclaim(): boolean {
    let most: Chunk | undefined, mostSlack = 0;
    for (const [chunk, dropped] of this.#thinned) {
      if (chunk.bytes * dropped > mostSlack) [most, mostSlack] = [chunk, chunk.bytes * dropped];
    }
    most?.compact();
    return most !== undefined && this.#thinned.delete(most);
  }
}

/** A far ring's floor and ceiling lie between bricks, or every brick along them would be a detail brick. */
function ringBounds(bounds: Box, cellVoxels: number): Box {
  if (cellVoxels === 1) return bounds;
  const { min, max } = coarseBox(bounds, cellVoxels), bricks = coarseBox(bounds, cellVoxels * BRICK_VOXELS);
  return { min: [min[0], bricks.min[1] * BRICK_VOXELS, min[2]], max: [max[0], bricks.max[1] * BRICK_VOXELS, max[2]] };
}
