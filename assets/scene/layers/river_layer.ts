// The ground already has its rivers' beds. This pours the water into them column by column, and throws a sheet of it
// from the lip of each fall.
import { BLOCK_VOXELS, BRICK_VOXELS } from "@coppice/units";
import { AIR, hashUnit, MaterialFlag, noise2, type VoxelId } from "@coppice/voxel";
import { clamp, norm, smoothstep } from "@coppice/voxel/internal";
import type { Tile } from "@coppice/voxel/streaming";
import type { Ground } from "../generator/ground.ts";
import type { Recipe } from "../generator/recipe.ts";
import type { Voxel } from "../generator/survey.ts";
import { type Brink, newBrink } from "../land/cliff.ts";
import type { Bearing } from "../land/course.ts";
import { fallingId, headingOf, runningId } from "../land/currents.ts";
import { type Fall, GRAVITY, type RiverShape } from "../land/river.ts";
import { forEachPatch, forEachSquare, isFirm, PatchCanvas } from "./canvas.ts";

/** A fall's sheet is this share of the river's depth thick, and widens by this share of the river's width as it drops. */
const SHEET = 0.4, FLARE = 0.5;
/** The splash at its foot reaches this many of the river's widths either way. */
const SPLASH = 1;
const DITHER = 0.2;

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
          for (let column = 0; column < 64; column++) this.#pourColumn(x + (column & 7), z + (column >> 3));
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
    if (out > -cliff.behind) this.#fill(i, k, 1 - smoothstep(0.3 * width, 1.8 * width, fromImpact));
    if (out > -width / 4) this.#throw(i, k, fall, out);
  }

  /** Fills a column from the river's level down to its bed. Over a `lip` there may be no bed, and then no water. */
  #fill(i: number, k: number, churn: number, lip: boolean = false): void {
    const { shape, canvas } = this, { flags, cellVoxels } = this.#tile, cell = this.#cell, bearing = this.#bearing;
    const { along, left } = bearing, x = (i + 0.5) * cell, z = (k + 0.5) * cell, width = shape.width(along);
    const outside = shape.outside(x, z, bearing), top = Math.ceil(shape.level(along) / cell - 0.5) - 1;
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

  /** Fills the part of a column that the sheet of a fall passes through, so far out from the lip. */
  #throw(i: number, k: number, fall: Fall, out: number): void {
    const { shape } = this, cell = this.#cell, { left } = this.#bearing, { depth } = shape.river;
    const width = shape.width(fall.along), across = left / width, drop = fall.top - fall.bottom;
    // The water is slower at the edges, and gathers into ropes.
    const ropes = 0.7 * noise2(2, 6 * across, 0) + 0.3 * noise2(3, 15 * across, 0);
    const speed = shape.lipSpeed * (1 + 0.16 * ropes - 0.5 * Math.min(across * across, 0.5));
    const dropAt = (out: number) => out > 0 ? GRAVITY * out * out / (2 * speed * speed) : 0;
    const thickness = Math.max(SHEET * depth, 1.5 * cell), upper = dropAt(out - cell);
    const lower = Math.min(dropAt(out + thickness) + thickness, drop);
    this.#spray(i, k, fall.top - lower, fall.top - upper, (altitude) => {
      const fallen = (fall.top - altitude) / width, spread = smoothstep(0, 6, fallen);
      const half = Math.max(0.48 + FLARE * spread, 0.7 * cell / width), edge = Math.abs(across) / half;
      // It is glassy at the lip, whitens as it takes in air, and frays at its edges.
      const body = 0.45 + 0.3 * smoothstep(0, 0.6, fallen) + 0.45 * ropes * (1 - 0.7 * spread);
      return edge < 1 ? body * (1 - smoothstep(0.75 - 0.7 * spread, 1.05, edge)) : -1;
    });
    // Where it lands, it is thrown up again in a low, ragged dome.
    const radius = Math.min(SPLASH * width, drop / 2),
      u = across * width / radius,
      v = (out - fall.throw) / (0.6 * radius);
    const ragged = 1 + 0.45 * noise2(5, 5 * u, 3 * v), height = 0.6 * radius * ragged * (1 - u * u - v * v);
    this.#spray(
      i,
      k,
      fall.bottom,
      fall.bottom + height,
      (altitude) => 1.1 * (1 - u * u) - (altitude - fall.bottom) / radius,
    );
  }

  /** Fills the air between two altitudes with falling water of so much foam, wherever that is not negative. */
  #spray(i: number, k: number, bottom: number, top: number, foamAt: (altitude: number) => number): void {
    const { canvas } = this, cell = this.#cell;
    for (let y = Math.ceil(bottom / cell - 0.5); (y + 0.5) * cell < top; y++) {
      const foam = foamAt((y + 0.5) * cell);
      if (foam < 0 || canvas.get(i, y, k) !== AIR) continue;
      // Dithered, so that the steps between the river's few types do not show.
      const dither = (hashUnit(6, i, y >> 3, k) - 0.5) * DITHER;
      canvas.set(i, y, k, fallingId(this.currents, this.#heading, foam + dither));
    }
  }
}
