import { BLOCK_BRICKS, BLOCK_VOXELS, BRICK_VOXELS } from "@coppice/units";
import { checkCellVoxels, refuse } from "./_checks.ts";
import { MaskedBrick } from "./_masked_brick.ts";
import { NO_BAND, TerrainColumns, VARIED_BANDS, WHOLE_BLOCK } from "./_terrain_columns.ts";
import { BURIED_CELLS, BURIED_ROLL, hasVariants, highestId, isChoice, rollAt, variant } from "./_variants.ts";
import { type Box, coarseBox, subtract } from "./geometry.ts";
import { MAX_VOXEL_TYPES } from "./palette.ts";
import type { VoxelChoice } from "./primitive.ts";
import type { WorldWriter } from "./writer.ts";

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

/** The most stacks of blocks in one build: 2^19 voxels each way, which would take hours and gigabytes. */
const MAX_STACKS = 2 ** 26;
const brick = new MaskedBrick();
/** The columns of the last build, kept so that a streamer's many small builds allocate nothing. */
let spare: TerrainColumns | undefined;

/**
 * Writes ground and water through a writer, whose clip stands in for that of the options. They replace what is there,
 * and what lies above them is left alone.
 */
export function buildTerrain(
  writer: WorldWriter,
  terrain: Terrain,
  { cellVoxels = 1 }: Omit<TerrainOptions, "clip"> = {},
  paletteSize: number = MAX_VOXEL_TYPES,
): void {
  checkCellVoxels(cellVoxels);
  const checkChoice = (choice: VoxelChoice) => {
    if (isChoice(choice) && highestId([choice]) < paletteSize) return;
    throw new RangeError(`Cannot build terrain of voxel ${choice}: the palette has ids 0 to ${paletteSize - 1}`);
  };
  checkTerrain(terrain, checkChoice);
  const blocks = coarseBox(writer.clip, BLOCK_VOXELS), [across, , along] = subtract(blocks.max, blocks.min);
  if (across * along > MAX_STACKS) {
    throw new RangeError(`Cannot build terrain over ${across} x ${along} blocks at once: give a clip, or stream it`);
  }
  const columns = spare?.bands === terrain.strata.length + 1 ? spare : new TerrainColumns(terrain.strata.length);
  spare = undefined;
  for (let z = blocks.min[2]; z < blocks.max[2]; z++) {
    for (let x = blocks.min[0]; x < blocks.max[0]; x++) {
      columns.sample(terrain, x, z, { cellVoxels, clip: writer.clip, checkChoice });
      const { bottom, top } = columns.span(WHOLE_BLOCK);
      for (let y = Math.floor(bottom / BLOCK_VOXELS); y * BLOCK_VOXELS < top; y++) {
        buildBlock(writer, columns, terrain.seed ?? 0, x, y, z);
      }
    }
  }
  spare = columns;
}

function checkTerrain(terrain: Terrain, checkChoice: (choice: VoxelChoice) => void): void {
  const { strata, water, floor = 0, blockyBelow = 0, seed = 0 } = terrain, action = "build terrain";
  if (strata.length === 0) throw new RangeError("Cannot build terrain with no strata: give at least one");
  if (Number.isNaN(floor)) refuse(action, "floor", floor, "a height in voxels");
  if (Number.isNaN(blockyBelow)) refuse(action, "blockyBelow", blockyBelow, "a depth in voxels");
  if (!Number.isFinite(seed)) refuse(action, "seed", seed, "a finite number");
  strata.forEach(({ voxel, thickness }, i) => {
    checkChoice(voxel);
    if (i === strata.length - 1 || thickness! >= 0) return;
    throw new RangeError(
      `Cannot build stratum ${i} with thickness ${thickness}: all but the last need 0 or more voxels`,
    );
  });
  if (typeof water !== "object") return;
  checkChoice(water.voxel);
  if (Number.isNaN(Number(water.level))) refuse(action, "water level", water.level, "a height in voxels");
}

function buildBlock(writer: WorldWriter, columns: TerrainColumns, seed: number, x: number, y: number, z: number): void {
  const whole = columns.filling(WHOLE_BLOCK, y * BLOCK_VOXELS, BLOCK_VOXELS);
  if (whole !== VARIED_BANDS && whole !== NO_BAND) {
    const choice = columns.choice(WHOLE_BLOCK, whole);
    const buried = (y + 1) * BLOCK_VOXELS + BURIED_CELLS <= columns.lowestTop(WHOLE_BLOCK);
    if (buried || !hasVariants(choice)) return writer.fillBlock(x, y, z, variant(choice, BURIED_ROLL));
  }
  for (let patch = 0; patch < WHOLE_BLOCK; patch++) {
    const brickX = x * BLOCK_BRICKS + (patch & 7), brickZ = z * BLOCK_BRICKS + (patch >> 3);
    for (let brickY = y * BLOCK_BRICKS; brickY < (y + 1) * BLOCK_BRICKS; brickY++) {
      const bottom = brickY * BRICK_VOXELS, band = columns.filling(patch, bottom, BRICK_VOXELS);
      if (band === NO_BAND) continue;
      const buried = bottom + BRICK_VOXELS + BURIED_CELLS <= columns.lowestTop(patch);
      const roll = buried ? BURIED_ROLL : rollAt(seed, brickX, brickY, brickZ);
      if (band !== VARIED_BANDS) {
        writer.fillBrick(brickX, brickY, brickZ, variant(columns.choice(patch, band), roll));
        continue;
      }
      columns.paintBrick(patch, bottom, roll, brick);
      brick.flush(writer, brickX, brickY, brickZ);
    }
  }
}
