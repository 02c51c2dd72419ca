// The ground already has its rivers' beds. This pours the water into them column by column, and throws it
// from the lip of each fall.
import { BLOCK_VOXELS, BRICK_VOXELS } from "@coppice/units";
import { AIR, MaterialFlag, noise2, type VoxelId } from "@coppice/voxel";
import { clamp, norm, smoothstep } from "@coppice/voxel/internal";
import type { Tile } from "@coppice/voxel/streaming";
import type { Ground } from "../generator/ground.ts";
import type { Recipe } from "../generator/recipe.ts";
import type { Voxel } from "../generator/survey.ts";
import { type Brink, newBrink } from "../land/cliff.ts";
import type { Bearing } from "../land/course.ts";
import { fallingId, headingOf, runningId } from "../land/currents.ts";
import type { Fall, RiverShape } from "../land/river.ts";
import { cellAbove, COLUMNS, forEachPatch, forEachSquare, isFirm, PatchCanvas } from "./canvas.ts";

/** The splash at the foot of a fall reaches this many of the river's widths either way. */
const SPLASH = 1;

/** Pours a scene's rivers into tiles. */
export class RiverLayer {
  readonly #rivers: Pouring[];

  constructor({ currents = [] }: Recipe, ground: Ground<Voxel>) {
    const canvas = new PatchCanvas();
    this.#rivers = ground.rivers.map((river, i) => new Pouring(river, currents[i]!.voxel, ground, canvas));
  }

  layInto(tile: Tile): void {
    for (const river of this.#rivers) river.pourInto(tile);
  }
}

class Pouring {
  readonly #bearing: Bearing = { left: 0.5, along: 0.5 };
  readonly #brink: Brink = newBrink();
  #tile!: Tile;
  #cell = 0.5;
  /** The heading of the patch that is being poured. */
  #heading = 0;

  constructor(
    readonly shape: RiverShape<Voxel>,
    readonly currents: readonly VoxelId[],
    readonly ground: Ground<Voxel>,
    readonly canvas: PatchCanvas,
  ) {}

  pourInto(tile: Tile): void {
    const { shape, canvas } = this, cell = this.#cell = tile.cellVoxels * tile.voxelSize, bearing = this.#bearing;
    if (Math.max(...shape.river.width) < cell / 4) return;
    this.#tile = tile;
    const isNear = (x: number, z: number, side: number, reach: number) =>
      shape.course.locate((x + side / 2) * cell, (z + side / 2) * cell, reach + side * cell, bearing);
    const reach = shape.reach - shape.river.bank +
      Math.max(0, ...shape.falls.map((fall) => 2 * fall.throw + SPLASH * shape.width(fall.along)));
    forEachSquare(tile.box, BLOCK_VOXELS, (x, z) => {
      if (!isNear(x, z, BLOCK_VOXELS, reach)) return;
      forEachPatch(tile.box, x, z, (x, z) => {
        if (!isNear(x, z, BRICK_VOXELS, reach)) return;
        const width = shape.width(bearing.along);
        if (!shape.fallNear(bearing.along) && Math.abs(bearing.left) > width + BRICK_VOXELS * cell) return;
        this.#heading = headingOf(...shape.course.heading(bearing.along, width / 2));
        canvas.draw(tile.writer, x, z, () => {
          for (let column = 0; column < COLUMNS; column++) this.#pourColumn(x + (column & 7), z + (column >> 3));
        });
      });
    });
  }

  #pourColumn(i: number, k: number): void {
    const { shape } = this, bearing = this.#bearing, x = (i + 0.5) * this.#cell, z = (k + 0.5) * this.#cell;
    shape.locate(x, z, Infinity, bearing);
    const { along } = bearing, fall = shape.fallNear(along);
    if (!fall) return this.#fill(i, k, 0);
    const cliff = this.ground.cliffs[fall.cliff]!, brink = this.#brink;
    cliff.locate(x, z, brink);
    const width = shape.width(fall.along), out = -brink.inland;
    if (out < width / 4) {
      bearing.along = shape.beside(fall, along, true);
      this.#fill(i, k, 0.4 * smoothstep(-width, 0, out), out > -width / 2);
    }
    bearing.along = shape.beside(fall, along, false);
    const fromImpact = norm(out - fall.throw, Math.max(Math.abs(bearing.left) - width / 2, 0));
    if (out > -cliff.behind) this.#fill(i, k, 1 - smoothstep(0.8 * width, 2.4 * width, fromImpact));
    if (out > -width / 4) this.#throw(i, k, fall, out);
  }

  /** Fills a column from the river's level down to its bed. Over a `lip` there may be no bed, and then no water. */
  #fill(i: number, k: number, churn: number, lip: boolean = false): void {
    const { shape, canvas } = this, { flags, cellVoxels } = this.#tile, cell = this.#cell, bearing = this.#bearing;
    const { along, left } = bearing, x = (i + 0.5) * cell, z = (k + 0.5) * cell, width = shape.width(along);
    const outside = shape.outside(x, z, bearing), top = cellAbove(shape.level(along), cell) - 1;
    // White water gathers into tongues, with dark water between them and along the banks.
    const across = left / width,
      tongue = 0.85 + 0.6 * noise2(2, 6 * across, 0.3 * along / width) - 1.5 * across * across;
    const foam = Math.max(churn, shape.foam(along) * clamp(tongue, 0.2, 1)),
      ragged = 0.15 * noise2(1, 3 * x / width, 3 * z / width);
    const surface = runningId(this.currents, this.#heading, foam > 0 ? foam + ragged * Math.min(4 * foam, 1) : 0);
    const inWater = flags[canvas.get(i, top, k)]! & MaterialFlag.water;
    // Where it meets standing water, only its foam shows, and that spreads past its banks.
    if (inWater && canvas.get(i, top + 1, k) === AIR && (churn > 0.1 || outside < 0)) {
      return canvas.set(i, top, k, surface);
    }
    const thread = cellVoxels > 1 && Math.abs(left) < 0.6 * cell;
    if (outside > Math.min(0.05 * width, cell) && !thread) return;
    const deepest = top - Math.ceil(2 * shape.depth(along) / cell) - 1;
    let bed = top;
    while (bed >= deepest && !isFirm(flags, canvas.get(i, bed, k))) bed--;
    if (bed < deepest && lip) return;
    const skin = 1 + Math.ceil(1.5 * shape.gradient(along) - 0.1), body = shape.river.voxel[0]!;
    for (let y = top; y > bed; y--) canvas.set(i, y, k, top - y < skin ? surface : body);
    if (bed < top || cellVoxels === 1 || (outside > -cell / 2 && !thread)) return;
    // Coarse ground has the bed smoothed away, so the water takes the place of its top cell.
    for (let y = top; y < top + 4; y++) {
      if (canvas.get(i, y + 1, k) === AIR) return canvas.set(i, y, k, surface);
    }
  }

  /** Fills the air of a column that a fall passes through, so far out from the lip. */
  #throw(i: number, k: number, fall: Fall, out: number): void {
    const { canvas } = this, cell = this.#cell, { left } = this.#bearing;
    const spray = (y: number, foam: number, aside: number) => {
      if (canvas.get(i, y, k) === AIR) canvas.set(i, y, k, fallingId(this.currents, this.#heading, foam, aside));
    };
    fall.ropes.visit(left, out, cell, spray);
    // Where it lands, it is thrown up again in a low, ragged dome.
    const radius = Math.min(SPLASH * this.shape.width(fall.along), (fall.top - fall.bottom) / 2);
    const u = left / radius, v = (out - fall.throw) / (0.6 * radius);
    const height = 0.5 * radius * (1 + 0.6 * noise2(5, 5 * u, 3 * v)) * (1 - u * u - v * v);
    for (let y = cellAbove(fall.bottom, cell); (y + 0.5) * cell < fall.bottom + height; y++) {
      spray(y, 1 - ((y + 0.5) * cell - fall.bottom) / radius, u);
    }
  }
}
