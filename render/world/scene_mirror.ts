import { VolumeLayout } from "@coppice/shaders/internal";
import { BLOCK_SHIFT, CHUNK_BLOCKS, CHUNK_SHIFT, CHUNK_VOXELS } from "@coppice/units";
import {
  AIR,
  type Box,
  boxUnion,
  type ChangedBlock,
  type ChunkCoord,
  coarseBox,
  scale,
  subtract,
  type Vec3,
  type VoxelChange,
  type VoxelScene,
} from "@coppice/voxel";
import { type ArrivalObserver, type ArrivingBlock, type EncodedBlock, indexIn16 } from "@coppice/voxel/internal";
import { GpuBlock } from "./gpu_block.ts";
import { type DetailRule, FULL_DETAIL, GpuChunk } from "./gpu_chunk.ts";
import { type Heap, HeapFull } from "./heap.ts";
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
  /** Whether any of them grows grass. */
  readonly grassy: boolean;
}

const MAX_GRID_CHUNKS = 2 ** 24;
/** Past this many between two frames, the boxes of swapped tiles are joined into one. */
const MOST_SWAPPED = 64;
const BLOCK_TO_CHUNK = CHUNK_SHIFT - BLOCK_SHIFT;

/** Keeps a copy of one scene in the heap, and uploads only the bricks that change. */
export class SceneMirror implements ArrivalObserver {
  /** `undefined` while the scene is empty. */
  grid: ChunkGrid | undefined;
  /** How much detail its blocks keep as they are uploaded. */
  rule: DetailRule = FULL_DETAIL;
  /** The cells of the tiles that have come or gone. Whoever reads it empties it. */
  readonly swapped: Box[] = [];
  readonly #scene: VoxelScene;
  readonly #heap: Heap;
  readonly #types: TypeTable;
  readonly #chunks = new Map<string, GpuChunk>();
  readonly #stale = new Set<GpuChunk>();
  /**
   * Streamed blocks that are in the heap ahead of their arrival, and in no table yet. It is replaced whenever it is
   * empty: in V8 each outgrown table of an old map keeps the next alive, with all it held, until a full collection.
   */
  #prepared = new Map<ChangedBlock, GpuBlock>();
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
    for (const id of scene.expectedIds) types.use(id);
    scene.world.forEachBlock(scene.world.bounds, (x, y, z) => this.#staleChunk(x, y, z).invalidate(indexIn16(x, y, z)));
    this.#stopListening = scene.onChange((change) => this.#note(change));
    scene.arrivalObservers.add(this);
  }

  /** What the workers need to encode blocks for it. */
  traits(): Uint8Array {
    return this.#types.allTraits();
  }

  /** Uploads a streamed block into free memory. */
  prepare(arriving: ArrivingBlock, encoded?: EncodedBlock): void {
    const { x, y, z } = arriving, block = new GpuBlock(this.#heap, this.#types);
    try {
      block.uploadArriving(arriving, this.rule(x, y, z), encoded);
      this.#prepared.set(arriving, block);
    } catch (error) {
      // The `update` after its arrival will make room.
      if (!(error instanceof HeapFull)) throw error;
    }
  }

  /** Frees the blocks that were prepared and have not arrived. */
  forget(): void {
    for (const block of this.#prepared.values()) block.release();
    this.#prepared = new Map();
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

  /** Takes another rule, and has the next `update` bring every block to the detail that it asks for. */
  applyDetail(rule: DetailRule): void {
    this.rule = rule;
    this.forget();
    for (const chunk of this.#chunks.values()) if (chunk.applyDetail(rule)) this.#stale.add(chunk);
    this.#gridStale ||= this.#stale.size > 0;
  }

  /** Uploads what is stale. If the heap fills, it throws, and can be called again to go on. */
  update(): void {
    if (!this.#gridStale) return;
    this.#lastChunk = undefined;
    for (const chunk of this.#stale) {
      chunk.update(this.#scene.world.chunk(...chunk.coord), this.rule);
      if (chunk.isEmpty) this.#chunks.delete(String(chunk.coord));
      this.#stale.delete(chunk);
    }
    this.#writeGrid();
    this.#gridStale = false;
  }

  /** Stops following the scene, and gives back its memory. */
  release(): void {
    this.#stopListening();
    this.#scene.arrivalObservers.delete(this);
    this.forget();
    for (const chunk of this.#chunks.values()) chunk.release();
    this.#releaseGrid();
  }

  #note({ box, blocks, streamed }: VoxelChange): void {
    for (const block of blocks) {
      const { x, y, z } = block, chunk = this.#staleChunk(x, y, z), prepared = this.#prepared.get(block);
      if (this.#prepared.delete(block) || this.#scene.world.blockId(x, y, z) === AIR) {
        chunk.replace(indexIn16(x, y, z), prepared);
      } else {
        chunk.invalidate(indexIn16(x, y, z), streamed ? undefined : block.bricks);
      }
    }
    if (this.#prepared.size === 0) this.forget();
    // A tile that comes or goes shows the same land, so what earlier frames have gathered still holds.
    if (!streamed) this.#edited = boxUnion(this.#edited ?? box, box);
    else if (this.swapped.push(box) > MOST_SWAPPED) this.swapped.push(this.swapped.splice(0).reduce(boxUnion));
  }

  /** The chunk that holds a block, which the next `update` will look at. */
  #staleChunk(blockX: number, blockY: number, blockZ: number): GpuChunk {
    const x = blockX >> BLOCK_TO_CHUNK, y = blockY >> BLOCK_TO_CHUNK, z = blockZ >> BLOCK_TO_CHUNK;
    const last = this.#lastChunk;
    if (last?.coord[0] === x && last.coord[1] === y && last.coord[2] === z) return last;
    const coord: ChunkCoord = [x, y, z], key = String(coord);
    const chunk = this.#lastChunk = this.#chunks.get(key) ?? new GpuChunk(coord, this.#heap, this.#types);
    this.#chunks.set(key, chunk);
    this.#stale.add(chunk);
    this.#gridStale = true;
    return chunk;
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
    const address = this.#heap.allocate(entries.length);
    const grassy = chunks.some(({ entry }) => entry & VolumeLayout.ENTRY_GRASS);
    this.grid = { address, size, corner: scale(min, CHUNK_VOXELS), bounds, grassy };
    this.#heap.write(this.grid.address, entries);
  }

  #releaseGrid(): void {
    if (this.grid) this.#heap.release(this.grid.address, this.grid.size.reduce((a, b) => a * b));
    this.grid = undefined;
  }
}
