// The cells of a rough patch. Each stands for a cube of 4³ voxels, so a whole block shrinks to eight bricks of them.
import { BRICKS_PER_BLOCK, VOXELS_PER_BRICK } from "@coppice/units";
import { indexIn8 } from "@coppice/voxel/internal";

/** Fills in a brick's cells. */
export type BrickReader = (brick: number, cells: Uint16Array) => void;

/** A cube's cells within its brick: where the cube starts, by its number; each of them from there; and the one that speaks for it. */
const CORNERS = Array.from({ length: 8 }, (_, cube) => 4 * indexIn8(cube & 1, cube >> 1 & 1, cube >> 2));
const WITHIN = Array.from({ length: 64 }, (_, i) => indexIn8(i & 3, i >> 2 & 3, i >> 4)), MIDDLE = indexIn8(2, 2, 2);
/** Given the index of a brick or a cell, these keep the low two bits, or the low bit, of each coordinate. */
const LOW_TWO = indexIn8(3, 3, 3), LOW = indexIn8(1, 1, 1);
const scratch = new Uint16Array(VOXELS_PER_BRICK);

/** The rough brick that holds a brick's cubes, and the cell there of each. */
const roughBrickOf = (brick: number): number => brick >> 2 & LOW;
const roughCellOf = (brick: number, cube: number): number => 2 * (brick & LOW_TWO) + CORNERS[cube]! / 4;

/** Keeps only cubes that were edited throughout, so that an exact patch will later put right all that this one touches. */
export function shrink(bricks: Iterable<number>, read: BrickReader): Map<number, Uint16Array> {
  const rough = new Map<number, Uint16Array>();
  for (const brick of bricks) {
    read(brick, scratch);
    CORNERS.forEach((corner, cube) => {
      if (WITHIN.some((cell) => scratch[corner + cell] === 0)) return;
      cellsOf(rough, roughBrickOf(brick))[roughCellOf(brick, cube)] = scratch[corner + MIDDLE]!;
    });
  }
  return rough;
}

/** The bricks that some rough ones stand for, less those with nothing in them. */
export function enlarge(rough: ReadonlyMap<number, Uint16Array>): Map<number, Uint16Array> {
  const bricks = new Map<number, Uint16Array>();
  for (let brick = 0; brick < BRICKS_PER_BLOCK; brick++) {
    const from = rough.get(roughBrickOf(brick));
    for (let cube = 0; from && cube < 8; cube++) {
      const value = from[roughCellOf(brick, cube)]!;
      if (value === 0) continue;
      const cells = cellsOf(bricks, brick);
      for (const cell of WITHIN) cells[CORNERS[cube]! + cell] = value;
    }
  }
  return bricks;
}

function cellsOf(bricks: Map<number, Uint16Array>, brick: number): Uint16Array {
  if (!bricks.has(brick)) bricks.set(brick, new Uint16Array(VOXELS_PER_BRICK));
  return bricks.get(brick)!;
}
