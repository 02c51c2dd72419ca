import {
  BLOCK_SHIFT,
  BRICK_SHIFT,
  checkVoxelSize,
  CHUNK_BLOCKS,
  CHUNK_SHIFT,
  CHUNK_VOXELS,
  voxelSize as defaultVoxelSize,
} from "@coppice/units";
import { AIR, type VoxelId } from "../materials/palette.ts";
import { cubeAt } from "../maths/axes.ts";
import { type Box, boxIntersection, coarseBox, type Vec3 } from "../maths/geometry.ts";
import { GrowingBox } from "../maths/growing_box.ts";
import { indexIn16, indexIn8, isUniform, MIXED } from "./brick.ts";
import { Chunk } from "./chunk.ts";

/** A chunk's place in the world: its lowest voxel divided by 1,024. */
export type ChunkCoord = Vec3;

/** The extent and scale of a {@linkcode VoxelWorld}. */
export interface WorldOptions {
  /** The voxels it can hold; whole numbers within {@linkcode MAX_COORDINATE} of the origin. */
  readonly bounds: Box;
  /** The edge of a voxel in metres; by default, the process-wide size when the world is made. */
  readonly voxelSize?: number;
}

/** Is shown one block: its world block coordinates, the chunk that holds it, and its entry there. */
export type BlockVisitor = (x: number, y: number, z: number, chunk: Chunk, entry: number) => void;

/** How far from the origin, in voxels, a world's bounds may lie. */
export const MAX_COORDINATE: number = 2 ** 30;

interface Resident {
  readonly x: number;
  readonly y: number;
  readonly z: number;
  readonly chunk: Chunk;
  /** The next chunk that shares this cell of the grid. */
  next: Resident | undefined;
}

/** A private copy, which V8 folds into the code of `get`; an import it loads at each use. */
const TO_CHUNK = CHUNK_SHIFT;

// The grid of chunks wraps round, so a lookup is one array read however large the bounds are.
const GRID_CELLS = 16 * 4 * 16;
const gridCell = (x: number, y: number, z: number) => (x & 15) | (y & 3) << 4 | (z & 15) << 6;

/** A bounded world of chunks. Only chunks that hold something exist, so vast bounds cost nothing. */
export class VoxelWorld {
  /** The voxels it can hold. Everything outside reads as air. */
  readonly bounds: Box;
  /** The edge of a voxel, in metres. */
  readonly voxelSize: number;
  readonly #grid: (Resident | undefined)[] = Array(GRID_CELLS).fill(undefined);
  readonly #residents = new Set<Resident>();
  #occupied: Box | undefined;
  #revision = 0;

  /** Starts as air. */
  constructor({ bounds, voxelSize = defaultVoxelSize() }: WorldOptions) {
    if (!bounds) throw new TypeError("Cannot make a world with no bounds: give { bounds: { min, max } } in voxels");
    const { min, max } = bounds;
    const whole = [...min, ...max].every((value) => Number.isInteger(value) && Math.abs(value) <= MAX_COORDINATE);
    if (!whole || !(min[0] <= max[0] && min[1] <= max[1] && min[2] <= max[2])) {
      throw new RangeError(
        `Cannot make a world from (${min}) to (${max}): bounds are whole numbers within 2^30 of 0, with min not above max`,
      );
    }
    this.bounds = { min: [...min], max: [...max] };
    this.voxelSize = checkVoxelSize(voxelSize);
  }

  /** The bytes of every array its chunks hold, slack included. */
  get bytes(): number {
    let bytes = 0;
    for (const { chunk } of this.#residents) bytes += chunk.bytes;
    return bytes;
  }

  /** Rises with every write, however it is made. */
  get revision(): number {
    return this.#revision;
  }

  /** Whether a point lies within the bounds. */
  contains(x: number, y: number, z: number): boolean {
    const { min, max } = this.bounds;
    return x >= min[0] && x < max[0] && y >= min[1] && y < max[1] && z >= min[2] && z < max[2];
  }

  /**
   * Throws a `RangeError` unless a voxel can be set at these coordinates.
   *
   * @internal
   */
  checkVoxel(x: number, y: number, z: number): void {
    if (!this.contains(x, y, z) || !Number.isInteger(x) || !Number.isInteger(y) || !Number.isInteger(z)) {
      const { min, max } = this.bounds;
      throw new RangeError(
        `Cannot set voxel (${x}, ${y}, ${z}): the world holds whole numbers from (${min}) up to (${max})`,
      );
    }
  }

  /** The voxel that holds a point. */
  get(x: number, y: number, z: number): VoxelId {
    // Nothing is ever written outside the bounds, so only a number that would wrap round needs turning away.
    const i = Math.floor(x), j = Math.floor(y), k = Math.floor(z);
    if ((i | 0) !== i || (j | 0) !== j || (k | 0) !== k) return AIR;
    const chunk = this.chunk(i >> TO_CHUNK, j >> TO_CHUNK, k >> TO_CHUNK);
    return chunk === undefined ? AIR : chunk.get(i, j, k);
  }

  /** Writes one voxel, and returns whether that changed it. Nobody is told: most programs write through a scene. */
  set(x: number, y: number, z: number, id: VoxelId): boolean {
    this.checkVoxel(x, y, z);
    const cx = x >> CHUNK_SHIFT, cy = y >> CHUNK_SHIFT, cz = z >> CHUNK_SHIFT, mask = CHUNK_VOXELS - 1;
    try {
      return this.openChunk(cx, cy, cz).set(x & mask, y & mask, z & mask, id);
    } finally {
      this.closeChunk(cx, cy, cz);
    }
  }

  /** The id that fills the block at these world block coordinates, or a negative number if it holds several. */
  blockId(x: number, y: number, z: number): number {
    const shift = CHUNK_SHIFT - BLOCK_SHIFT;
    const entry = this.chunk(x >> shift, y >> shift, z >> shift)?.entryOfBlock(indexIn16(x, y, z)) ?? AIR;
    return isUniform(entry) ? entry : MIXED;
  }

  /**
   * The id that fills the brick at these world brick coordinates, or a negative number if it holds several. Those are
   * then written to `out`, if it is given, with voxel (x, y, z) of the brick at `x + 8 * (y + 8 * z)`.
   */
  brickId(x: number, y: number, z: number, out?: Uint16Array): number {
    const toChunk = CHUNK_SHIFT - BRICK_SHIFT, toBlock = BLOCK_SHIFT - BRICK_SHIFT;
    const chunk = this.chunk(x >> toChunk, y >> toChunk, z >> toChunk);
    if (!chunk) return AIR;
    const block = chunk.entryOfBlock(indexIn16(x >> toBlock, y >> toBlock, z >> toBlock));
    const entry = chunk.entryOfBrick(block, indexIn8(x, y, z));
    if (isUniform(entry)) return entry;
    if (out) chunk.expandBrick(entry, out);
    return MIXED;
  }

  /**
   * Writes all the voxels of a brick to `out`, even if they are one id, and returns it.
   *
   * @internal
   */
  readBrick(x: number, y: number, z: number, out: Uint16Array): Uint16Array {
    const id = this.brickId(x, y, z, out);
    return id === MIXED ? out : out.fill(id);
  }

  /** The chunk at these chunk coordinates, or `undefined` where there is only air. */
  chunk(x: number, y: number, z: number): Chunk | undefined {
    for (let resident = this.#grid[gridCell(x, y, z)]; resident !== undefined; resident = resident.next) {
      if (resident.x === x && resident.y === y && resident.z === z) return resident.chunk;
    }
    return undefined;
  }

  /** Every chunk that holds something, in no set order. */
  *chunks(): IterableIterator<[ChunkCoord, Chunk]> {
    for (const { x, y, z, chunk } of this.#residents) yield [[x, y, z], chunk];
  }

  /** The part of the bounds that its chunks span, or `undefined` if it is empty. */
  occupiedBounds(): Box | undefined {
    if (this.#occupied || this.#residents.size === 0) return this.#occupied;
    const box = new GrowingBox();
    for (const { x, y, z } of this.#residents) {
      box.addCube(x * CHUNK_VOXELS, y * CHUNK_VOXELS, z * CHUNK_VOXELS, CHUNK_VOXELS);
    }
    return this.#occupied = boxIntersection(box.toBox()!, this.bounds);
  }

  /** Visits each block that is not all air and overlaps a box of voxels. The visitor may rewrite the block it is shown. */
  forEachBlock(box: Box, visit: BlockVisitor): void {
    const blocks = coarseBox(box, 1 << BLOCK_SHIFT),
      { min, max } = coarseBox(blocks, CHUNK_BLOCKS),
      near: Resident[] = [];
    for (const resident of this.#residents) {
      const { x, y, z } = resident;
      if (x >= min[0] && y >= min[1] && z >= min[2] && x < max[0] && y < max[1] && z < max[2]) near.push(resident);
    }
    for (const { x: cx, y: cy, z: cz, chunk } of near) {
      const x0 = cx * CHUNK_BLOCKS, y0 = cy * CHUNK_BLOCKS, z0 = cz * CHUNK_BLOCKS;
      const part = boxIntersection(blocks, cubeAt([x0, y0, z0], CHUNK_BLOCKS));
      if (!part) continue;
      for (let z = part.min[2]; z < part.max[2]; z++) {
        for (let y = part.min[1]; y < part.max[1]; y++) {
          for (let x = part.min[0]; x < part.max[0]; x++) {
            const entry = chunk.entryOfBlock(indexIn16(x, y, z));
            if (entry !== AIR) visit(x, y, z, chunk, entry);
          }
        }
      }
    }
  }

  /** Gives back all unused memory. No voxel changes, but entries read before are no longer good. */
  compact(): void {
    for (const { chunk } of this.#residents) chunk.compact();
  }

  /**
   * The chunk to write to at these chunk coordinates, made if need be. Keep within the bounds, then call `closeChunk`.
   *
   * @internal
   */
  openChunk(x: number, y: number, z: number): Chunk {
    this.#revision++;
    const known = this.chunk(x, y, z);
    if (known) return known;
    const cell = gridCell(x, y, z);
    const resident = this.#grid[cell] = { x, y, z, chunk: new Chunk(), next: this.#grid[cell] };
    this.#residents.add(resident);
    this.#occupied = undefined;
    return resident.chunk;
  }

  /**
   * Forgets the chunk at these chunk coordinates if writing has left it empty.
   *
   * @internal
   */
  closeChunk(x: number, y: number, z: number): void {
    const chunk = this.chunk(x, y, z), cell = gridCell(x, y, z);
    if (!chunk?.isEmpty) return;
    let before: Resident | undefined, resident = this.#grid[cell]!;
    while (resident.chunk !== chunk) [before, resident] = [resident, resident.next!];
    if (before) before.next = resident.next;
    else this.#grid[cell] = resident.next;
    this.#residents.delete(resident);
    this.#occupied = undefined;
  }
}
