// Grids and scenes, read into the one form that shapes are made from.
import type { VoxelGrid } from "@coppice/model/voxel-grid";
import type { Vec3, Volume } from "@coppice/voxel";
import { indexIn8 } from "@coppice/voxel/internal";
import { BrickList } from "../brick_list.ts";
import { eachBrick, kindsOf, maskAt, maskOf } from "../kinds.ts";
import { EMPTY, FULL, type Mask, newMask, SCRATCH, settled, without } from "../masks.ts";
import { each, type Work } from "../work.ts";
import { type Weigher, weigherOf } from "./densities.ts";

/** What a shape is made from. */
export interface Cells {
  /** The edge of a cell, in metres. */
  readonly size: number;
  /** What collides, and has its full weight. */
  readonly solid: BrickList;
  /** Leaves, and whatever else is passed through. */
  readonly soft: BrickList;
  /** Absent if no material has a density. */
  readonly weigh?: Weigher;
}

export function* cellsOfVolume({ scene, cellSize }: Volume): Work<Cells> {
  const { world, palette } = scene, kinds = kindsOf(palette), solid = new BrickList(), soft = new BrickList();
  const passable = kinds.filled.map((filled, id) => filled & ~kinds.collidable[id]!);
  yield* eachBrick(world, world.bounds, kinds.filled, (x, y, z, chunk, entry) => {
    const hard = maskOf(chunk, entry, kinds.collidable), rest = hard === FULL ? EMPTY : maskOf(chunk, entry, passable);
    if (hard !== EMPTY) solid.add(x, y, z, hard);
    if (rest !== EMPTY) soft.add(x, y, z, rest);
  });
  return { size: cellSize, solid, soft, weigh: weigherOf(scene) };
}

/** The cells that some filled parts of a volume's bricks would have as a volume of their own. */
export function* cellsOfParts(
  { scene, cellSize }: Volume,
  parts: BrickList,
): Work<Cells> {
  const { world, palette } = scene, { collidable } = kindsOf(palette), solid = new BrickList(), soft = new BrickList();
  yield* each(parts, ({ x, y, z, mask }) => {
    const rest = without(mask, maskAt(world, x, y, z, collidable, SCRATCH)),
      hard = without(mask, rest);
    if (hard !== EMPTY) solid.add(x, y, z, hard);
    if (rest !== EMPTY) soft.add(x, y, z, rest);
  });
  return { size: cellSize, solid, soft, weigh: weigherOf(scene) };
}

export function cellsOfGrid(grid: VoxelGrid): Cells {
  const { min, size: [width, height, depth], ids, paints } = grid.snapshot();
  const bricks = new Map<string, { at: Vec3; filled: Mask; leaves: Mask }>();
  const brickAt = (...at: Vec3) => {
    const key = at.join();
    if (!bricks.has(key)) bricks.set(key, { at, filled: newMask(), leaves: newMask() });
    return bricks.get(key)!;
  };
  for (let z = min[2], i = 0; z < min[2] + depth; z++) {
    for (let y = min[1]; y < min[1] + height; y++) {
      let brick: ReturnType<typeof brickAt> | undefined;
      for (let x = min[0]; x < min[0] + width; x++) {
        const paint = paints[ids[i++]!], bit = indexIn8(x, y, z);
        if (!paint) continue;
        if (brick?.at[0] !== x >> 3) brick = brickAt(x >> 3, y >> 3, z >> 3);
        brick.filled[bit >> 5]! |= 1 << bit;
        if (paint.surface.foliage) brick.leaves[bit >> 5]! |= 1 << bit;
      }
    }
  }
  const solid = new BrickList(), soft = new BrickList();
  for (const { at: [x, y, z], filled, leaves } of bricks.values()) {
    const rest = settled(leaves), hard = without(settled(filled), rest);
    if (hard !== EMPTY) solid.add(x, y, z, hard);
    if (rest !== EMPTY) soft.add(x, y, z, rest);
  }
  return { size: grid.cell, solid, soft };
}
