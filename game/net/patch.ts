// A patch holds the edited voxels of some bricks of one block. A cell is a voxel's id plus one, or 0 where the voxel was never
// edited. So the rim of a hole costs no more than its shape, however speckled the ground is, and a patch that arrives twice
// does no harm.
//
// Most rows of a brick only carry on the cell before them. In the others, each cell is coded by whether it differs from the one before it,
// with the odds that the cells behind and below it suggest. On the shapes of edits, that takes far fewer bytes than deflate.
// A rough patch is shrunk first, and then coded in the same way.
import { BLOCK_VOXELS, BRICK_VOXELS, BRICKS_PER_BLOCK, VOXELS_PER_BRICK } from "@coppice/units";
import { add, type GridPrimitive, scale, type Vec3, type VoxelId } from "@coppice/voxel";
import { MIXED, placeIn8 } from "@coppice/voxel/internal";
import { type BitCoder, BitReader, BitWriter, NUMBER_CONTEXTS } from "./bit_coder.ts";
import { type BrickReader, enlarge, shrink } from "./rough.ts";

/** A patch, and the voxel types that it needs. */
export interface Patch {
  readonly bytes: Uint8Array;
  readonly ids: readonly VoxelId[];
}

const BRICK_SIZE: Vec3 = [BRICK_VOXELS, BRICK_VOXELS, BRICK_VOXELS];
/** The contexts. A cell's comes first, and is a bit for each neighbour. */
const PRESENT = 256, RUN = PRESENT + 8, RANK = RUN + 8, VALUE = RANK + NUMBER_CONTEXTS;
const IS_ROUGH = VALUE + NUMBER_CONTEXTS, CONTEXTS = IS_ROUGH + 1;
/** The block's cells that have been coded so far, with a border. It is all 0 between patches. */
const ROW = BLOCK_VOXELS + 2, LAYER = ROW * ROW, coded = new Uint16Array(LAYER * ROW);
/** At the place of each row's first cell, the value that it has throughout, or else `MIXED`. It too is all 0 between patches. */
const runs = new Int32Array(coded.length);
const scratch = new Uint16Array(VOXELS_PER_BRICK);

/** Makes a patch of these bricks, unless it would say nothing. */
export function encodePatch(bricks: ReadonlySet<number>, read: BrickReader, rough: boolean): Patch | undefined {
  const writer = new BitWriter(CONTEXTS), format = new Format(writer);
  if (writer.bit(IS_ROUGH, rough)) {
    const shrunk = shrink(bricks, read);
    bricks = new Set(shrunk.keys());
    read = (brick, cells) => cells.set(shrunk.get(brick)!);
  }
  for (let brick = 0; brick < BRICKS_PER_BLOCK; brick++) {
    const has = bricks.has(brick) && (read(brick, scratch), !isEmpty(scratch));
    if (format.has(brick, has)) format.cells(brick, scratch);
  }
  const cells = format.finish().filter((cell) => cell > 0);
  if (cells.length === 0) return undefined;
  return { bytes: writer.finish(), ids: cells.filter((cell) => cell > 1).map((cell) => cell - 1) };
}

/** What to stamp for a block's patch. `legend` has the voxel for each cell. */
export function decodePatch(block: Vec3, bytes: Uint8Array, legend: readonly VoxelId[]): GridPrimitive[] {
  const reader = new BitReader(CONTEXTS, bytes), format = new Format(reader), rough = reader.bit(IS_ROUGH, false);
  const bricks = new Map<number, Uint16Array>();
  for (let brick = 0; brick < BRICKS_PER_BLOCK; brick++) {
    if (!format.has(brick, false)) continue;
    bricks.set(brick, new Uint16Array(VOXELS_PER_BRICK));
    format.cells(brick, bricks.get(brick)!);
  }
  format.finish();
  return Array.from(rough ? enlarge(bricks) : bricks, ([brick, cells]) => {
    const origin = add(scale(block, BLOCK_VOXELS), scale(placeIn8(brick), BRICK_VOXELS));
    return { kind: "grid", origin, size: BRICK_SIZE, cells, legend, priority: "embed" };
  });
}

/** One patch, as it is written or read. What a reader passes in is ignored, and what a writer does comes back. */
class Format {
  readonly #coder: BitCoder;
  /** Its bricks so far, as a list and as flags. The flags begin a layer early, so that each brick has some before it. */
  readonly #bricks: number[] = [];
  readonly #flags = new Uint8Array(64 + BRICKS_PER_BLOCK);
  /** Every value so far, the latest first. */
  readonly #values = [0];

  constructor(coder: BitCoder) {
    this.#coder = coder;
  }

  /** Whether the patch has a brick. Each is asked about in turn. */
  has(brick: number, has: boolean): boolean {
    const had = this.#flags, at = 64 + brick;
    return this.#coder.bit(PRESENT + had[at - 1]! + 2 * had[at - 8]! + 4 * had[at - 64]!, has);
  }

  /** That brick's cells, in place. */
  cells(brick: number, cells: Uint16Array): void {
    const coder = this.#coder, corner = cornerOf(brick);
    this.#bricks.push(brick);
    this.#flags[64 + brick] = 1;
    for (let from = 0; from < VOXELS_PER_BRICK; from += 8) {
      const start = corner + offsetOf(from), before = coded[start - 1]!;
      const context = Number(runs[start - ROW] === before) | Number(runs[start - LAYER] === before) << 1 |
        Number(runs[start - LAYER + ROW] === before) << 2;
      if (coder.bit(RUN + context, isRun(cells, from, before))) {
        for (let i = 0; i < 8; i++) coded[start + i] = cells[from + i] = before;
        runs[start] = before;
        continue;
      }
      for (let i = from, at = start, last = before; at < start + 8; i++, at++) {
        if (coder.bit(contextAt(at, last), cells[i] !== last)) last = this.#other(last, cells[i]!);
        coded[at] = cells[i] = last;
      }
      runs[start] = isRun(cells, from, cells[from]!) ? cells[from]! : MIXED;
    }
  }

  /** Ends the patch, and gives the values that it has. */
  finish(): number[] {
    for (const brick of this.#bricks) {
      for (let from = 0, corner = cornerOf(brick); from < VOXELS_PER_BRICK; from += 8) {
        const start = corner + offsetOf(from);
        for (let at = start; at < start + 8; at++) coded[at] = 0;
        runs[start] = 0;
      }
    }
    return this.#values;
  }

  /** A value other than the last, by how lately it was used. One past the least lately stands for a new value, which follows. */
  #other(last: number, value: number): number {
    const values = this.#values;
    this.#promote(values.indexOf(last));
    const known = values.indexOf(value), rank = this.#coder.number(RANK, known < 0 ? values.length : known);
    if (rank === values.length) values.push(this.#coder.number(VALUE, value));
    return this.#promote(rank);
  }

  #promote(place: number): number {
    const values = this.#values, value = values[place]!;
    for (; place > 0; place--) values[place] = values[place - 1]!;
    return values[0] = value;
  }
}

function cornerOf(brick: number): number {
  return LAYER + ROW + 1 + BRICK_VOXELS * offsetOf(brick);
}

function offsetOf(index: number): number {
  return (index & 7) + ROW * (index >> 3 & 7) + LAYER * (index >> 6);
}

/** Whether the eight cells of a row all have a value. */
function isRun(cells: Uint16Array, from: number, value: number): boolean {
  for (let at = from; at < from + 8; at++) if (cells[at] !== value) return false;
  return true;
}

/** Which of the cells behind and below one have a value. */
function contextAt(at: number, value: number): number {
  const below = at - ROW, behind = at - LAYER;
  return Number(coded[below] === value) | Number(coded[behind] === value) << 1 |
    Number(coded[below - 1] === value) << 2 | Number(coded[behind - 1] === value) << 3 |
    Number(coded[behind - ROW] === value) << 4 | Number(coded[below + 1] === value) << 5 |
    Number(coded[behind + 1] === value) << 6 | Number(coded[behind + ROW] === value) << 7;
}

function isEmpty(cells: Uint16Array): boolean {
  for (let i = 0; i < cells.length; i++) if (cells[i] !== 0) return false;
  return true;
}
