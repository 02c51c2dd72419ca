import { BLOCK_VOXELS, BRICK_VOXELS } from "@coppice/units";
import { type Box, boxUnion, buildTerrain, coarseBox, type Terrain, type Water, WorldWriter } from "@coppice/voxel";
import { scaled } from "@coppice/voxel/internal";
import type { Tile } from "@coppice/voxel/streaming";
import { type Carpet, layCarpets } from "../far/carpet.ts";
import { showsIn } from "../land/cave.ts";
import type { Ground } from "../generator/ground.ts";
import { STEP } from "../generator/lattice.ts";
import type { Recipe } from "../generator/recipe.ts";
import { hiddenStep, Survey, type Voxel } from "../generator/survey.ts";

/** Strata meet along whole bricks from this many voxels down, where only digging shows it. */
const BLOCKY_BELOW_VOXELS = 12;

/** Lays a scene's height field and standing water into tiles. */
export class GroundLayer {
  readonly #recipe: Recipe;
  readonly #ground: Ground<Voxel>;
  readonly #survey: Survey;

  constructor(recipe: Recipe, ground: Ground<Voxel>) {
    this.#recipe = recipe;
    this.#ground = ground;
    this.#survey = new Survey(recipe, ground);
  }

  /** Only the stacks of blocks that reach into `kept` are sure to have the underside that any other tile gives them. */
  layInto(tile: Tile, carpets: readonly Carpet[], kept: Box): void {
    const { terrain: { strata, lake }, seed } = this.#recipe, { cellVoxels, voxelSize } = tile;
    if (strata.length === 0) return;
    const box = boxUnion(tile.box, scaled(coarseBox(kept, BLOCK_VOXELS), BLOCK_VOXELS));
    const lattice = this.#survey.sample({ ...tile, box }), perVoxel = 1 / cellVoxels;
    const waters = this.#ground.waters.map(({ voxel, level }): Water => ({ voxel, level: level / voxelSize }));
    // Rounded down, a lake only ever steps down from ring to ring, so that the viewer never faces a step.
    if (lake && cellVoxels > 1) {
      waters.push({ ...waters.pop()!, level: Math.floor(lake.level / voxelSize * perVoxel) * cellVoxels });
    }
    const surface = layCarpets(carpets, this.#survey.surfaceOn(lattice, tile), { lattice, tile });
    const terrain: Terrain = {
      seed,
      blockyBelow: BLOCKY_BELOW_VOXELS,
      strata: strata.map(({ voxel, thickness }) => ({ voxel, thickness: thickness && thickness / voxelSize })),
      height: (x, z) => lattice.between(lattice.heights, Math.floor(x * perVoxel), Math.floor(z * perVoxel)),
      surface: surface && ((x, z) => surface.at(Math.floor(x * perVoxel), Math.floor(z * perVoxel))),
      // Water is the same all over each square of the lattice.
      sharing: surface?.sharing ?? (() => STEP),
      water: lattice.sites.some((site) => site.aboveWater < 0)
        ? (x, z) => {
          const { aboveWater, water } = lattice.wettest(Math.floor(x * perVoxel), Math.floor(z * perVoxel));
          return aboveWater < 0 ? waters[water] : undefined;
        }
        : undefined,
    };
    const { min, max } = coarseBox(tile.box, BLOCK_VOXELS);
    for (let z = min[2] * BLOCK_VOXELS; z < max[2] * BLOCK_VOXELS; z += BLOCK_VOXELS) {
      for (let x = min[0] * BLOCK_VOXELS; x < max[0] * BLOCK_VOXELS; x += BLOCK_VOXELS) {
        const clip: Box = { min: [x, -Infinity, z], max: [x + BLOCK_VOXELS, Infinity, z + BLOCK_VOXELS] };
        const writer = new WorldWriter(tile.writer.world, { clip });
        const floor = this.#floorUnder(Math.min(lattice.lowest(x, z), this.#lowestOpening(x, z, tile)), tile);
        writer.reportAtLeast(clip);
        buildTerrain(writer, { ...terrain, floor }, { cellVoxels }, tile.flags.length);
      }
    }
  }

  /**
   * The underside of a stack of blocks, in voxels. Filling down to the foot of the world would put hundreds of blocks
   * under every hill, and each would cost time whenever its tile came or went.
   */
  #floorUnder(lowest: number, { cellVoxels, voxelSize }: Tile): number {
    const { floor = Infinity, terrain } = this.#recipe, depth = terrain.depth / voxelSize, level = floor / voxelSize;
    const brick = BRICK_VOXELS * cellVoxels, block = BLOCK_VOXELS * cellVoxels;
    if (level <= lowest - Math.max(depth / 2, cellVoxels - 1)) return Math.floor(level / brick) * brick;
    return Math.floor((lowest - Math.max(depth, brick)) / block) * block;
  }

  /** The lowest altitude, in voxels, that a stack of blocks must be solid down to for a cliff or a cave nearby. */
  #lowestOpening(x: number, z: number, tile: Tile): number {
    const { cliffs, caves, brinks } = this.#ground,
      { depth } = this.#recipe.terrain,
      cell = tile.cellVoxels * tile.voxelSize;
    const middleX = (x + BLOCK_VOXELS / 2) * cell, middleZ = (z + BLOCK_VOXELS / 2) * cell;
    const reach = BLOCK_VOXELS * cell + depth;
    let lowest = Infinity;
    cliffs.forEach((cliff, i) => {
      if (!cliff.isNear(middleX, middleZ, reach + hiddenStep(tile))) return;
      this.#ground.altitude(middleX, middleZ);
      lowest = Math.min(lowest, brinks[i]!.foot);
    });
    const box: Box = {
      min: [middleX - reach, -Infinity, middleZ - reach],
      max: [middleX + reach, Infinity, middleZ + reach],
    };
    for (const { shape, cave } of caves) {
      if (showsIn(cave, cell)) lowest = Math.min(lowest, shape.within(box)?.altitudes[0] ?? Infinity);
    }
    return lowest / tile.voxelSize;
  }
}
