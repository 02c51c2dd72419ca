import { BLOCK_VOXELS, BRICK_VOXELS, VOXELS_PER_BRICK } from "@coppice/units";
import { AIR, type Box, coarseBox, MaterialFlag, type VoxelId, type WorldWriter } from "@coppice/voxel";
import { grown, indexIn8, MIXED, scaled } from "@coppice/voxel/internal";

/** How many columns a patch has: those of one brick. */
export const COLUMNS = 64;

/** The first cell whose middle is not below an altitude. */
export function cellAbove(altitude: number, cell: number): number {
  return Math.ceil(altitude / cell - 0.5);
}

/** Calls `visit` with the first cell of each aligned square of columns that reaches into a box. */
export function forEachSquare(box: Box, side: number, visit: (x: number, z: number) => void): void {
  const { min, max } = coarseBox(box, side);
  for (let z = min[2]; z < max[2]; z++) for (let x = min[0]; x < max[0]; x++) visit(x * side, z * side);
}

/** The whole patches that hold a box and so many more columns on every side. */
export function withMargin(box: Box, columns: number): Box {
  const { min, max } = scaled(coarseBox(grown(box, columns), BRICK_VOXELS), BRICK_VOXELS);
  return { min: [min[0], box.min[1], min[2]], max: [max[0], box.max[1], max[2]] };
}

/** The 8 x 8 patches of columns that reach into a box, in the stack of blocks whose first cell is given. */
export function patchesOf(box: Box, x: number, z: number): Box {
  const { min, max } = scaled(coarseBox(box, BRICK_VOXELS), BRICK_VOXELS);
  return {
    min: [Math.max(x, min[0]), 0, Math.max(z, min[2])],
    max: [Math.min(x + BLOCK_VOXELS, max[0]), 1, Math.min(z + BLOCK_VOXELS, max[2])],
  };
}

/** Calls `visit` with the first cell of each of those patches. */
export function forEachPatch(box: Box, x: number, z: number, visit: (x: number, z: number) => void): void {
  forEachSquare(patchesOf(box, x, z), BRICK_VOXELS, visit);
}

/** Reads and writes single cells of one stack of bricks, which it keeps expanded so that each is packed only once. */
export class PatchCanvas {
  #writer!: WorldWriter;
  #x = 0;
  #z = 0;
  /** By the brick's height. */
  readonly #bricks = new Map<number, { cells: Uint16Array; changed: boolean }>();
  readonly #spare: Uint16Array[] = [];
  #lastY = NaN;
  #last = { cells: new Uint16Array() as Uint16Array, changed: false };

  /** Runs some drawing on the patch whose first cell is given, and then writes what it changed. */
  draw(writer: WorldWriter, x: number, z: number, drawing: () => void): void {
    this.#writer = writer;
    this.#x = x >> 3;
    this.#z = z >> 3;
    drawing();
    for (const [y, { cells, changed }] of this.#bricks) {
      if (changed) writer.writeBrick(this.#x, y, this.#z, cells);
      this.#spare.push(cells);
    }
    this.#bricks.clear();
    this.#lastY = NaN;
  }

  get(x: number, y: number, z: number): VoxelId {
    if (y >> 3 !== this.#lastY) this.#open(y >> 3);
    return this.#last.cells[indexIn8(x, y, z)]!;
  }

  set(x: number, y: number, z: number, id: VoxelId): void {
    if (y >> 3 !== this.#lastY) this.#open(y >> 3);
    this.#last.cells[indexIn8(x, y, z)] = id;
    this.#last.changed = true;
  }

  #open(y: number): void {
    this.#lastY = y;
    const known = this.#bricks.get(y);
    if (known) return void (this.#last = known);
    const cells = this.#spare.pop() ?? new Uint16Array(VOXELS_PER_BRICK);
    readBrick(this.#writer, this.#x, y, this.#z, cells);
    this.#bricks.set(y, this.#last = { cells, changed: false });
  }
}

/** Fills `cells` with the brick at these brick coordinates, and returns whether it holds anything. */
export function readBrick({ world }: WorldWriter, x: number, y: number, z: number, cells: Uint16Array): boolean {
  const id = world.brickId(x, y, z, cells);
  if (id !== MIXED) cells.fill(id);
  return id !== AIR;
}

/** Whether a voxel is neither air, water nor leaves. */
export function isFirm(flags: Uint8Array, id: VoxelId): boolean {
  return id !== AIR && !(flags[id]! & (MaterialFlag.water | MaterialFlag.foliage));
}
