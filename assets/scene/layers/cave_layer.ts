// The distance to a cave's walls is found on a lattice a few cells apart, and interpolated between. Cubes that lie
// wholly in the rock or in the open are decided from their middles, so the work follows the walls.
import { BLOCK_VOXELS, BRICK_VOXELS, VOXELS_PER_BRICK } from "@coppice/units";
import { AIR, type Box, MaterialFlag, type VoxelId } from "@coppice/voxel";
import { indexIn8, MIXED } from "@coppice/voxel/internal";
import type { Tile } from "@coppice/voxel/streaming";
import type { Ground } from "../generator/ground.ts";
import type { Recipe } from "../generator/recipe.ts";
import type { Voxel } from "../generator/survey.ts";
import { type CavePart, type CaveShape, showsIn } from "../land/cave.ts";
import { bedId, type CliffShape } from "../land/cliff.ts";
import { cellAbove, COLUMNS, forEachSquare, readBrick } from "./canvas.ts";

const STEP = 4, SIDE = BLOCK_VOXELS / STEP + 1;
/** The distances at the lattice points of one block; NaN where they have not been needed. */
const distances = new Float64Array(SIDE * SIDE * SIDE);
const cells = new Uint16Array(VOXELS_PER_BRICK), tides = new Float64Array(COLUMNS);

/** Cuts a scene's caves out of tiles, and floods them. */
export class CaveLayer {
  readonly #ground: Ground<Voxel>;
  /** The ids of the rock that a cliff's beds take the place of, in the walls of a cave behind it. */
  readonly #bedrock: ReadonlySet<VoxelId>;

  constructor({ terrain }: Recipe, ground: Ground<Voxel>) {
    this.#ground = ground;
    const strata = [...terrain.strata.slice(-1), ...ground.cliffs.flatMap(({ cliff }) => cliff.strata)];
    this.#bedrock = new Set(strata.flatMap(({ voxel }) => voxel));
  }

  layInto(tile: Tile): void {
    const { caves, waters } = this.#ground, cell = tile.cellVoxels * tile.voxelSize, block = BLOCK_VOXELS * cell;
    for (const { shape, cave, water } of caves) {
      if (!showsIn(cave, cell)) continue;
      const flood = waters[water], waterTop = flood ? cellAbove(flood.level, cell) : -Infinity;
      forEachSquare(tile.box, BLOCK_VOXELS, (x, z) => {
        const stack: Box = {
          min: [x * cell, -Infinity, z * cell],
          max: [x * cell + block, Infinity, z * cell + block],
        };
        const part = shape.within(stack);
        if (!part) return;
        const cutting = { tile, shape, part, cell, waterTop, water: flood?.voxel[0] ?? AIR, bedrock: this.#bedrock };
        const cutter = new Cutter({ ...cutting, cliff: this.#cliffOver(x * cell + block / 2, z * cell + block / 2) });
        const bottom = Math.max(part.altitudes[0], tile.box.min[1] * cell),
          top = Math.min(part.altitudes[1], tile.box.max[1] * cell);
        for (let y = Math.floor(bottom / block); y * block <= top; y++) cutter.cutBlock(x, y * BLOCK_VOXELS, z);
      });
    }
  }

  #cliffOver(x: number, z: number): CliffShape<Voxel> | undefined {
    const { cliffs, brinks } = this.#ground;
    if (cliffs.length > 0) this.#ground.altitude(x, z);
    return cliffs.findLast((cliff, i) => brinks[i]!.rise > 0 && brinks[i]!.inland > -cliff.front);
  }
}

/** What cutting one cave out of one stack of blocks needs. */
interface Cutting {
  readonly tile: Tile;
  readonly shape: CaveShape;
  readonly part: CavePart;
  /** The edge of a cell, in metres. */
  readonly cell: number;
  /** The first cell above the flood. */
  readonly waterTop: number;
  readonly water: VoxelId;
  readonly bedrock: ReadonlySet<VoxelId>;
  /** The cliff whose beds show in the walls. */
  readonly cliff: CliffShape<Voxel> | undefined;
}

class Cutter {
  constructor(readonly cutting: Cutting) {}

  cutBlock(x: number, y: number, z: number): void {
    if (this.cutting.tile.writer.world.blockId(x >> 6, y >> 6, z >> 6) === AIR) return;
    distances.fill(NaN);
    this.#visit(x, y, z, BLOCK_VOXELS);
  }

  #visit(x: number, y: number, z: number, size: number): void {
    const { shape, part, cell } = this.cutting, half = size / 2;
    const distance = part.distance((x + half) * cell, (y + half) * cell, (z + half) * cell);
    const slack = 0.87 * size * cell * shape.steepness + shape.mostBump;
    if (distance > slack) return;
    if (size === BRICK_VOXELS) return this.#cutBrick(x, y, z, distance < -slack);
    for (let octant = 0; octant < 8; octant++) {
      this.#visit(x + (octant & 1) * half, y + (octant >> 1 & 1) * half, z + (octant >> 2) * half, half);
    }
  }

  #cutBrick(x: number, y: number, z: number, surelyOpen: boolean): void {
    const { tile: { writer, flags }, shape, part, cell, waterTop, water } = this.cutting;
    const old = writer.world.brickId(x >> 3, y >> 3, z >> 3),
      isWater = (id: VoxelId) => flags[id]! & MaterialFlag.water;
    if (old === AIR || (old !== MIXED && isWater(old))) return;
    const first = (x & 63) / STEP + SIDE * ((y & 63) / STEP + SIDE * (z & 63) / STEP);
    let least = Infinity, most = -Infinity;
    for (let i = 0; i < 27 && !surelyOpen; i++) {
      const u = i % 3, v = (i / 3 | 0) % 3, w = i / 9 | 0, at = first + u + SIDE * (v + SIDE * w);
      if (Number.isNaN(distances[at])) {
        const px = (x + u * STEP) * cell, py = (y + v * STEP) * cell, pz = (z + w * STEP) * cell;
        const smooth = part.distance(px, py, pz), clear = Math.abs(smooth) > shape.mostBump + 2 * STEP * cell;
        distances[at] = clear ? smooth : smooth + shape.bumps(px, py, pz);
      }
      least = Math.min(least, distances[at]!), most = Math.max(most, distances[at]!);
    }
    const open = most < 0;
    if (!open && least > 2 * cell) return;
    if (open && old !== MIXED && (y >= waterTop || y + BRICK_VOXELS <= waterTop)) {
      return writer.fillBrick(x >> 3, y >> 3, z >> 3, y < waterTop ? water : AIR);
    }
    readBrick(writer, x >> 3, y >> 3, z >> 3, cells);
    if (!open) this.#paintBeds(x, y, z);
    for (let k = 0; k < BRICK_VOXELS; k++) {
      for (let j = 0; j < BRICK_VOXELS; j++) {
        const row = first + SIDE * ((j >> 2) + SIDE * (k >> 2)), v = ((j & 3) + 0.5) / STEP, w = ((k & 3) + 0.5) / STEP;
        for (let half = 0; half < 2; half++) {
          const from = open ? -1 : across(row + half, v, w), to = open ? -1 : across(row + half + 1, v, w);
          for (let i = 0, at = indexIn8(half * STEP, j, k); i < STEP; i++, at++) {
            if (from + (to - from) * (i + 0.5) / STEP >= 0 || cells[at] === AIR || isWater(cells[at]!)) continue;
            cells[at] = y + j < waterTop ? water : AIR;
          }
        }
      }
    }
    writer.writeBrick(x >> 3, y >> 3, z >> 3, cells);
  }

  #paintBeds(x: number, y: number, z: number): void {
    const { cliff, cell, bedrock, waterTop } = this.cutting;
    if (!cliff) return;
    const waver = cliff.waver((x + 4) * cell, (z + 4) * cell), { tide } = cliff.cliff;
    tides.fill(NaN);
    for (let j = 0, last = AIR, isRock = false; j < BRICK_VOXELS; j++) {
      const id = bedId(cliff, cliff.beds.at((y + j + 0.5) * cell - waver));
      for (let column = 0; column < COLUMNS; column++) {
        const at = indexIn8(column, j, column >> 3);
        if (cells[at] !== last) isRock = bedrock.has(last = cells[at]!);
        if (!isRock) continue;
        if (tide && Number.isNaN(tides[column])) {
          tides[column] = cliff.tideAt((x + (column & 7) + 0.5) * cell, (z + (column >> 3) + 0.5) * cell);
        }
        cells[at] = tide && (y + j + 0.5 - waterTop) * cell < tides[column]! ? tide.voxel[0]! : id;
      }
    }
  }
}

/** The distance at a place on the square of lattice points that runs up and along z from one. */
function across(at: number, v: number, w: number): number {
  const near = distances[at]! + (distances[at + SIDE]! - distances[at]!) * v, next = at + SIDE * SIDE;
  return near + (distances[next]! + (distances[next + SIDE]! - distances[next]!) * v - near) * w;
}
