// The height field has the ground at a cliff's foot running in under all of its face. This builds the face on that
// ground, bed by bed, up to the ground on top. Whole bricks are decided first, so the work follows the surface.
import { BLOCK_VOXELS, BRICK_VOXELS, VOXELS_PER_BRICK } from "@coppice/units";
import { indexIn8 } from "@coppice/voxel/internal";
import { hash, noise2 } from "@coppice/voxel/random";
import type { Tile, TileRequest } from "@coppice/voxel/streaming";
import type { Ground } from "../generator/ground.ts";
import type { Lattice } from "../generator/lattice.ts";
import type { Recipe } from "../generator/recipe.ts";
import { hiddenStep, Survey, type Voxel } from "../generator/survey.ts";
import { bedId, type CliffShape } from "../land/cliff.ts";
import type { LipColumn } from "../land/lip.ts";
import { cellAbove, COLUMNS, forEachPatch, forEachSquare, isFirm, patchesOf, readBrick } from "./canvas.ts";
import { IN_JOINT, MOST_ROUNDING, PatchBeds } from "./patch_beds.ts";

/** A bed's edges are rounded off by this share of its thickness, up to `MOST_ROUNDING`. */
const ROUNDING = 0.06;
/** Nothing grows on a ledge within this share of the cliff's height above water. */
const SPLASH = 0.22;
/** In shares of the height: the thickest cushion of what grows on a ledge, and the narrowest ledge that has one. */
const CUSHION = 0.016, NARROWEST_LEDGE = 0.014;
/** A lip is shaped only if its unit is so many cells. A smaller one would crumble. */
const SMALLEST_LIP = 3;

/** Builds the faces of a scene's cliffs in tiles. */
export class CliffLayer {
  readonly #recipe: Recipe;
  readonly #ground: Ground<Voxel>;
  readonly #below: Survey;
  readonly #above: Survey;

  constructor(recipe: Recipe, ground: Ground<Voxel>) {
    this.#recipe = recipe;
    this.#ground = ground;
    this.#below = new Survey({ ...recipe, terrain: { ...recipe.terrain, covers: [] } }, ground);
    this.#above = new Survey(recipe, ground);
  }

  /** Returns whether any face may pass through the tile. */
  layInto(tile: Tile): boolean {
    let faced = false;
    const cell = tile.cellVoxels * tile.voxelSize, half = BLOCK_VOXELS / 2;
    this.#ground.cliffs.forEach((shape, cliff) =>
      forEachSquare(tile.box, BLOCK_VOXELS, (x, z) => {
        if (!shape.isNear((x + half) * cell, (z + half) * cell, BLOCK_VOXELS * cell + 2 * hiddenStep(tile))) return;
        const stack = this.#survey(cliff, {
          ...tile,
          box: patchesOf(tile.box, x, z),
        });
        if (!stack) return;
        const face = new Face(shape, stack, tile, this.#recipe, this.#ground);
        forEachPatch(tile.box, x, z, (x, z) => face.build(x, z));
        faced = true;
      })
    );
    return faced;
  }

  #survey(cliff: number, request: TileRequest): Stack | undefined {
    const brink = this.#ground.brinks[cliff]!, shape = this.#ground.cliffs[cliff]!;
    const below = this.#below.sample(request, { cliff, onTop: false }, (at) => {
      inlands[at] = brink.inland;
      rises[at] = brink.rise;
      feet[at] = brink.foot;
      toLineXs[at] = brink.toLineX;
      toLineZs[at] = brink.toLineZ;
    });
    const back = shape.behind + 2 * hiddenStep(request);
    if (inlands.every((inland) => inland < -shape.front) || inlands.every((inland) => inland > back)) return undefined;
    const above = this.#above.sample(request, { cliff, onTop: true });
    return { below, above, back, surface: this.#above.surfaceOn(above, request)?.at };
  }
}

/** The points of the lattice of one stack of blocks. */
const POINTS = 19 * 19;
const inlands = new Float64Array(POINTS), rises = new Float64Array(POINTS), feet = new Float64Array(POINTS);
const toLineXs = new Float64Array(POINTS), toLineZs = new Float64Array(POINTS);

/** The ground of a stack of blocks, as it would be at a cliff's foot and on its top. */
interface Stack {
  readonly below: Lattice;
  readonly above: Lattice;
  /** How far behind the brink the face must reach, to hide the height field's step. */
  readonly back: number;
  readonly surface: ((x: number, z: number) => Voxel | undefined) | undefined;
}

const patch = new PatchBeds(), { brinks, wavers } = patch;
const tops = new Float64Array(COLUMNS);
/** The first cell of each column that is built, and the first above those. */
const firsts = new Int32Array(COLUMNS), ends = new Int32Array(COLUMNS);
/** The altitude that each column is wet up to; NaN until it is needed. */
const tides = new Float64Array(COLUMNS);
const lips = Array.from({ length: COLUMNS }, (): LipColumn => ({ turf: 0.5, underside: 0.5, rock: 0.5 }));
const cells = new Uint16Array(VOXELS_PER_BRICK);

/** Builds one cliff in one stack of blocks, a patch at a time. */
class Face {
  readonly #cell: number;
  /** The depth, in metres, of the underside of each of the terrain's strata but the last. */
  readonly #soil: number[] = [];
  /** Whether most beds are thinner than a cell. Then only one is looked at for each cell's height. */
  readonly #thin: boolean;
  /** The thickest that anything grows on a ledge. */
  readonly #cushion: number;
  /** Whether any column of this patch has soil, or rock that stands in its place. */
  #turfed = false;
  #x = 0;
  #z = 0;
  /** The altitude of the water at the foot of this patch. */
  #water = 0.5;

  constructor(
    readonly shape: CliffShape<Voxel>,
    readonly stack: Stack,
    readonly tile: Tile,
    readonly recipe: Recipe,
    readonly ground: Ground<Voxel>,
  ) {
    this.#cell = tile.cellVoxels * tile.voxelSize;
    this.#thin = shape.beds.meanThickness < this.#cell / 2;
    this.#cushion = shape.cliff.top && !this.#thin ? Math.max(CUSHION * shape.cliff.height, this.#cell) : 0;
    let depth = 0;
    for (const { thickness } of recipe.terrain.strata.slice(0, -1)) this.#soil.push(depth += thickness!);
  }

  build(x: number, z: number): void {
    const { shape, stack: { below, above, back }, tile } = this, cell = this.#cell;
    const middle = below.between(inlands, x + 4, z + 4), slack = 4 * BRICK_VOXELS * cell;
    if (middle < -shape.front - slack || middle > back + slack) return;
    this.#x = x;
    this.#z = z;
    const { altitude, aboveWater } = below.wettest(x + 4, z + 4);
    this.#water = altitude - aboveWater;
    let first = Infinity, end = -Infinity, firstEnd = Infinity;
    for (let column = 0; column < COLUMNS; column++) {
      const i = x + (column & 7), k = z + (column >> 3), brink = brinks[column]!;
      brink.inland = below.between(inlands, i, k);
      brink.rise = below.between(rises, i, k);
      brink.foot = below.between(feet, i, k);
      brink.toLineX = below.between(toLineXs, i, k);
      brink.toLineZ = below.between(toLineZs, i, k);
      const top = above.between(above.heights, i, k);
      tops[column] = top * tile.voxelSize;
      firsts[column] = cellAbove(below.between(below.heights, i, k), tile.cellVoxels) - 1;
      ends[column] = cellAbove(top, tile.cellVoxels);
      first = Math.min(first, firsts[column]!);
      firstEnd = Math.min(firstEnd, ends[column]!);
    }
    patch.open(shape, x, z, cell);
    tides.fill(NaN);
    const { lowWaver, highWaver } = patch;
    const underSoil = firstEnd - Math.ceil(this.#shapeLip() / cell) - 1;
    for (let column = 0; column < COLUMNS; column++) {
      end = Math.max(end, ends[column]! += Math.ceil(Math.max(-lips[column]!.rock, 0) / cell));
    }
    const rounding = MOST_ROUNDING * shape.cliff.height, lowest = highWaver + this.#cushion;
    for (let y = first & ~7; y < end; y += BRICK_VOXELS) {
      let least = Infinity, most = -Infinity;
      const low = (y + 0.5) * cell - lowest, high = (y + BRICK_VOXELS - 0.5) * cell - lowWaver;
      for (const number of this.#bedsBetween(low, high)) {
        const bed = patch.bed(number),
          from = this.#thin ? 0 : shape.beds.heightIn(number, low),
          to = this.#thin ? 0 : shape.beds.heightIn(number, high);
        least = Math.min(least, bed.least(from), bed.least(to)), most = Math.max(most, bed.most(from), bed.most(to));
      }
      const inRock = y + BRICK_VOXELS <= underSoil;
      if (most <= 0 && (inRock || !this.#turfed)) continue;
      if (least > rounding + 2 * cell && inRock) {
        tile.writer.fillBrick(x >> 3, y >> 3, z >> 3, bedId(this.shape, this.#bedAt((y + 4) * cell - lowWaver)));
      } else this.#paintBrick(y);
    }
    this.#flood();
  }

  #bedAt(altitude: number): number {
    return this.shape.beds.at(this.#thin ? (Math.floor(altitude / this.#cell) + 0.5) * this.#cell : altitude);
  }

  /** Every bed that `#bedAt` gives between two altitudes, from the bottom up. */
  #bedsBetween(low: number, high: number): number[] {
    const cell = this.#cell, numbers = [];
    if (!this.#thin) {
      for (let number = this.#bedAt(low), last = this.#bedAt(high); number <= last; number++) numbers.push(number);
    } else for (let y = Math.floor(low / cell); y * cell <= high; y++) numbers.push(this.#bedAt((y + 0.5) * cell));
    return numbers;
  }

  /** Finds the lip of each column, and returns the depth of the deepest. Cells too large to show one have plain soil. */
  #shapeLip(): number {
    const { lip } = this.shape, shows = lip.unit >= SMALLEST_LIP * this.#cell;
    let deepest = 0;
    this.#turfed = false;
    for (let column = 0; column < COLUMNS; column++) {
      const top = tops[column]! - wavers[column]!, out = lips[column]!;
      const inside = this.#leastInside(column, top - lip.depth, top - lip.soil, shows);
      if (shows) lip.at(patch.east(column), patch.south(column), brinks[column]!, inside, out);
      else {
        out.underside = out.rock = lip.soil && Math.max(lip.soil, this.#cell);
        out.turf = inside > 0 ? 0 : out.rock;
      }
      // Turf that hangs must be thick enough to hold on to the next column.
      if (out.turf < out.underside) out.underside = Math.max(out.underside, out.turf + 2 * this.#cell);
      if (inside <= 0) out.rock = top - this.shape.pared(top - out.rock);
      deepest = Math.max(deepest, out.rock);
      this.#turfed ||= out.turf < out.underside || out.rock < lip.soil;
    }
    return deepest;
  }

  /** How far inside the face a column is between two altitudes, at the least. */
  #leastInside(column: number, low: number, high: number, underLip: boolean): number {
    let least = Infinity;
    for (let last = this.#bedAt(high), number = this.#thin ? last : this.#bedAt(low); number <= last; number++) {
      const bed = patch.bed(number, underLip), lean = bed.lean[column]!;
      least = Math.min(least, bed.inside[column]! + lean * this.shape.beds.heightIn(number, lean > 0 ? low : high));
    }
    return least;
  }

  #paintBrick(bottom: number): void {
    const { writer } = this.tile, cell = this.#cell, x = this.#x >> 3, z = this.#z >> 3;
    const variant = hash(this.recipe.seed, x, bottom >> 3, z) >>> 2;
    readBrick(writer, x, bottom >> 3, z, cells);
    for (let column = 0; column < COLUMNS; column++) {
      const first = Math.max(firsts[column]!, bottom), end = Math.min(ends[column]!, bottom + BRICK_VOXELS);
      const aboveRock = Math.floor((tops[column]! - lips[column]!.rock) / cell + 0.5);
      if (first < aboveRock) this.#paintRock(column, first, Math.min(end, aboveRock));
      if (aboveRock < end) this.#paintSoil(column, Math.max(first, aboveRock), end, variant);
    }
    writer.writeBrick(x, bottom >> 3, z, cells);
  }

  #paintRock(column: number, first: number, end: number): void {
    const { shape } = this, { beds, cliff: { height, tide, top } } = shape, cell = this.#cell, waver = wavers[column]!;
    const foot = indexIn8(column, 0, column >> 3), standing = tops[column]! - shape.lip.soil;
    for (let y = first; y < end;) {
      const number = this.#bedAt((y + 0.5) * cell - waver), bed = patch.bed(number), block = bed.blocks[column]!;
      const id = block === IN_JOINT ? tide?.voxel[0] ?? bedId(shape, number) : bedId(shape, number, block);
      const inside = bed.inside[column]!, lean = bed.lean[column]!;
      const low = beds.bottom(number) + waver, high = beds.bottom(number + 1) + waver, half = (high - low) / 2;
      const rounding = Math.min(ROUNDING * 2 * half, MOST_ROUNDING * height), reach = Math.abs(lean);
      const wetUpTo = tide && inside + reach > 0 ? this.#tideAt(column) : -Infinity;
      const cushion = (y + 0.5) * cell - low < this.#cushion && inside < reach
        ? this.#cushionAt(column, number, low)
        : 0;
      const last = this.#thin ? y + 1 : Math.min(Math.max(cellAbove(high, cell), y + 1), end);
      for (; y < last; y++) {
        const altitude = (y + 0.5) * cell, fromMiddle = this.#thin ? 0 : altitude - low - half;
        let solid = inside - reach > rounding || altitude > standing;
        if (!solid && inside + reach > 0) {
          const edge = Math.max(1 - (half - Math.abs(fromMiddle)) / rounding, 0);
          solid = inside + lean * fromMiddle / half > rounding * edge * edge;
        }
        if (solid) cells[foot + 8 * (y & 7)] = altitude < wetUpTo ? tide!.voxel[0]! : id;
        else if (cushion > 0 && altitude - low < cushion) cells[foot + 8 * (y & 7)] = top!.voxel[0]!;
      }
    }
  }

  #tideAt(column: number): number {
    if (Number.isNaN(tides[column])) {
      tides[column] = this.#water + this.shape.tideAt(patch.east(column), patch.south(column));
    }
    return tides[column]!;
  }

  #paintSoil(column: number, first: number, end: number, variant: number): void {
    const { turf, underside } = lips[column]!, { strata } = this.recipe.terrain, soil = this.#soil, cell = this.#cell;
    for (let y = end - 1, stratum = 0, last = -1, id = 0; y >= first; y--) {
      const depth = tops[column]! - (y + 0.5) * cell;
      if (depth < turf || depth >= underside) continue;
      while (stratum < soil.length - 1 && depth - turf > Math.max(soil[stratum]!, cell)) stratum++;
      if (stratum !== last) {
        const cover = stratum === 0 ? this.stack.surface?.(this.#x + (column & 7), this.#z + (column >> 3)) : undefined;
        const voxel = cover ?? strata[stratum]!.voxel;
        id = voxel[variant % voxel.length]!;
        last = stratum;
      }
      cells[indexIn8(column, y, column >> 3)] = id;
    }
  }

  /** How thickly things grow on the ledge that a bed, whose underside is at an altitude, leaves open. */
  #cushionAt(column: number, number: number, altitude: number): number {
    const { height } = this.shape.cliff, own = patch.bed(number), under = patch.bed(number - 1);
    const fromEdge = under.inside[column]! + under.lean[column]!;
    if (fromEdge <= 0) return 0;
    const u = patch.east(column) / height, v = patch.south(column) / height, patchy = noise2(number, 6 * u, 6 * v);
    if (altitude - this.#water < SPLASH * height * (1 + 0.4 * patchy)) return 0;
    const width = fromEdge - own.inside[column]! + own.lean[column]!;
    const room = Math.min(1.5 * fromEdge, width - NARROWEST_LEDGE * height) / this.#cushion;
    const share = Math.min(room, 1.2 + 3 * patchy, 1) - 0.3 + 0.3 * noise2(number, 45 * v, 45 * u);
    return share > 0 ? this.#cushion * Math.sqrt(share) : 0;
  }

  /** Fills any pool that lies on the face's top. */
  #flood(): void {
    const { above } = this.stack, { writer, flags } = this.tile;
    for (let column = 0; column < COLUMNS; column++) {
      const x = this.#x + (column & 7), z = this.#z + (column >> 3), { aboveWater, water } = above.wettest(x, z);
      if (aboveWater >= 0 || !writer.world.contains(x, ends[column]!, z)) continue;
      const { level, voxel } = this.ground.waters[water]!, under = writer.world.get(x, ends[column]! - 1, z);
      if (!isFirm(flags, under)) continue;
      for (let y = ends[column]!; (y + 0.5) * this.#cell < level; y++) writer.world.set(x, y, z, voxel[0]!);
    }
  }
}
