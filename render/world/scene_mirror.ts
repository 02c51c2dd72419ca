import { BLOCK_SHIFT, BLOCK_VOXELS, CHUNK_BLOCKS, CHUNK_SHIFT, CHUNK_VOXELS } from "@coppice/units";
import {
  type Box,
  boxUnion,
  type ChunkCoord,
  coarseBox,
  indexIn16,
  scale,
  subtract,
  type Vec3,
  type VoxelChange,
  type VoxelScene,
} from "@coppice/voxel";
import { type DetailRule, GpuChunk } from "./gpu_chunk.ts";
import type { Heap } from "./heap.ts";
import { findHole, type Hole } from "./hole.ts";
import type { TypeTable } from "./type_table.ts";

/** A scene's dense grid of chunk entries in the heap. */
export interface ChunkGrid {
  /** Where it lies. */
  readonly address: number;
  /** Chunks along each axis. */
  readonly size: Vec3;
  /** Its lowest cell. */
  readonly corner: Vec3;
  /** The cells that may hold something. */
  readonly bounds: Box;
}

const MAX_GRID_CHUNKS = 2 ** 24;
const BLOCK_TO_CHUNK = CHUNK_SHIFT - BLOCK_SHIFT;

/** Keeps a copy of one scene in the heap, and uploads only the bricks that change. */
export class SceneMirror {
  /** `undefined` while the scene is empty. */
  grid: ChunkGrid | undefined;
  readonly #scene: VoxelScene;
  readonly #heap: Heap;
  readonly #types: TypeTable;
  readonly #chunks = new Map<string, GpuChunk>();
  readonly #stale = new Set<GpuChunk>();
  readonly #stopListening: () => void;
  /** A bit for each column of blocks in the grid that holds something, x fastest. */
  #plan = new Uint16Array(0);
  #hole: Hole | undefined;
  /** The blocks of a change mostly share a chunk, so the last one found is tried first. */
  #lastChunk: GpuChunk | undefined;
  #gridStale = false;
  #edited: Box | undefined;

  /** Starts following a scene. Nothing is uploaded until `update`. */
  constructor(scene: VoxelScene, heap: Heap, types: TypeTable) {
    this.#scene = scene;
    this.#heap = heap;
    this.#types = types;
    scene.world.forEachBlock(scene.world.bounds, (x, y, z) => this.#invalidate(x, y, z));
    this.#stopListening = scene.onChange((change) => this.#note(change));
  }

  /** The cells that were edited since this was last asked. */
  takeEdited(): Box | undefined {
    const edited = this.#edited;
    this.#edited = undefined;
    return edited;
  }

  /** A rectangle round a point in which the scene, which must have a grid, has nothing at any height. */
  holeAround(cells: Vec3): Hole {
    const known = this.#hole, [x, , z] = cells;
    if (known && x >= known[0] && z >= known[1] && x < known[2] && z < known[3]) return known;
    const { corner, size, bounds } = this.grid!;
    return this.#hole = findHole(cells, bounds, (blockX, blockZ) => {
      const i = blockX - (corner[0] >> BLOCK_SHIFT), k = blockZ - (corner[2] >> BLOCK_SHIFT);
      if (i < 0 || k < 0 || i >= size[0] * CHUNK_BLOCKS || k >= size[2] * CHUNK_BLOCKS) return false;
      return (this.#plan[k * size[0] + (i >> BLOCK_TO_CHUNK)]! >> i % CHUNK_BLOCKS & 1) === 1;
    });
  }

  /** Has the next `update` bring every block to the detail that the rule asks for. */
  applyDetail(rule: DetailRule): void {
    for (const chunk of this.#chunks.values()) if (chunk.applyDetail(rule)) this.#stale.add(chunk);
  }

  /** Uploads what is stale. If the heap fills, it throws, and can be called again to go on. */
  update(rule: DetailRule): void {
    this.#lastChunk = undefined;
    for (const chunk of this.#stale) {
      this.#gridStale = true;
      chunk.update(this.#scene.world.chunk(...chunk.coord), rule);
      if (chunk.isEmpty) this.#chunks.delete(String(chunk.coord));
      this.#stale.delete(chunk);
    }
    if (this.#gridStale) this.#writeGrid();
    this.#gridStale = false;
  }

  /** Stops following the scene, and gives back its memory. */
  release(): void {
    this.#stopListening();
    for (const chunk of this.#chunks.values()) chunk.release();
    this.#releaseGrid();
  }

  #note({ box, blocks }: VoxelChange): void {
    for (const { x, y, z, bricks } of blocks) this.#invalidate(x, y, z, bricks);
    // Whole blocks come and go as a landscape streams. They show the same land, so earlier frames still hold.
    const streamed = [box.min[0], box.min[2], box.max[0], box.max[2]].every((cells) => cells % BLOCK_VOXELS === 0);
    if (!streamed) this.#edited = boxUnion(this.#edited ?? box, box);
  }

  #invalidate(x: number, y: number, z: number, bricks?: Uint32Array): void {
    const chunk = this.#chunkAt(x >> BLOCK_TO_CHUNK, y >> BLOCK_TO_CHUNK, z >> BLOCK_TO_CHUNK);
    chunk.invalidate(indexIn16(x, y, z), bricks);
    this.#stale.add(chunk);
  }

  #chunkAt(x: number, y: number, z: number): GpuChunk {
    const last = this.#lastChunk;
    if (last?.coord[0] === x && last.coord[1] === y && last.coord[2] === z) return last;
    const coord: ChunkCoord = [x, y, z], key = String(coord);
    if (!this.#chunks.has(key)) this.#chunks.set(key, new GpuChunk(coord, this.#heap, this.#types));
    return this.#lastChunk = this.#chunks.get(key)!;
  }

  #writeGrid(): void {
    this.#releaseGrid();
    if (this.#chunks.size === 0) return;
    const chunks = [...this.#chunks.values()];
    const bounds = chunks.map((chunk) => chunk.bounds!).reduce(boxUnion);
    const { min, max } = coarseBox(bounds, CHUNK_VOXELS), size = subtract(max, min);
    if (size[0] * size[1] * size[2] > MAX_GRID_CHUNKS) {
      throw new RangeError(`Cannot draw voxels that lie ${size.join(" x ")} chunks apart: use separate volumes`);
    }
    const entries = new Uint32Array(size[0] * size[1] * size[2]);
    this.#plan = new Uint16Array(size[0] * size[2] * CHUNK_BLOCKS);
    this.#hole = undefined;
    for (const { coord, entry, plan } of chunks) {
      const [x, y, z] = subtract(coord, min);
      entries[x + size[0] * (y + size[1] * z)] = entry;
      for (let k = 0; k < CHUNK_BLOCKS; k++) this.#plan[(z * CHUNK_BLOCKS + k) * size[0] + x]! |= plan[k]!;
    }
    this.grid = { address: this.#heap.allocate(entries.length), size, corner: scale(min, CHUNK_VOXELS), bounds };
    this.#heap.write(this.grid.address, entries);
  }

  #releaseGrid(): void {
    if (this.grid) this.#heap.release(this.grid.address, this.grid.size.reduce((a, b) => a * b));
    this.grid = undefined;
  }
}
