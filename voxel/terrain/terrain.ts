import type { Box } from "../maths/geometry.ts";
import type { VoxelChoice } from "../shapes/primitive.ts";

/** A layer of the ground. */
export interface Stratum {
  /** What it is made of. A variant is chosen per brick; deep fill takes the first. */
  readonly voxel: VoxelChoice;
  /** In voxels. The last stratum needs none: it reaches the bottom. */
  readonly thickness?: number;
}

/** Standing water. */
export interface Water {
  /** The height of its surface, in voxels. */
  readonly level: number;
  /** What it is made of. */
  readonly voxel: VoxelChoice;
}

/** Ground from a height function. Every length is in voxels, and `x` and `z` are the centre of a column of cells. */
export interface Terrain {
  /** The height of the ground: a voxel is solid if its centre is below it. */
  readonly height: (x: number, z: number) => number;
  /** The layers, from the top down. The first is always at least one cell thick. */
  readonly strata: readonly Stratum[];
  /** What takes the place of the first stratum in a column, if anything. `slope` is rise over run. */
  readonly surface?: (x: number, z: number, height: number, slope: number) => VoxelChoice | undefined;
  /** Water over the ground: at one level everywhere, or by column. */
  readonly water?: Water | ((x: number, z: number, height: number) => Water | undefined);
  /**
   * For the square of 4 x 4 columns whose first cell is given: 4 if `surface` and `water` need be asked only of that cell, 2 if
   * of the first of each quarter, and 1 if of all.
   *
   * @internal
   */
  readonly sharing?: (cellX: number, cellZ: number) => number;
  /** Under gentle ground, a boundary between strata at least this deep follows whole bricks, which saves memory. */
  readonly blockyBelow?: number;
  /** The height of the underside; by default, the bottom of the world. */
  readonly floor?: number;
  /** Decides the variants; 0 by default. */
  readonly seed?: number;
}

/** Where and how finely terrain is built. */
export interface TerrainOptions {
  /** Only these cells are written. Terrain built in pieces is the same as terrain built whole. */
  readonly clip?: Box;
  /** Voxels along the edge of one of the world's cells: 1, the default, or 2, 4, 8... The terrain stays in voxels. */
  readonly cellVoxels?: number;
}
