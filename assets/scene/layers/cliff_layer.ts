// The height field has the ground at a cliff's foot running in under all of its face. This builds the face on that
// ground, bed by bed, up to the ground on top. Whole bricks are decided first, so the work follows the surface.
import { BLOCK_VOXELS, BRICK_VOXELS, VOXELS_PER_BRICK } from "@coppice/units";
import { noise2, type VoxelId } from "@coppice/voxel";
import { hash } from "@coppice/voxel/random";
import type { Tile, TileRequest } from "@coppice/voxel/streaming";
import type { Ground } from "../generator/ground.ts";
import type { Lattice } from "../generator/lattice.ts";
import type { Recipe } from "../generator/recipe.ts";
import { hiddenStep, Survey, type Voxel } from "../generator/survey.ts";
import { bedId, type Brink, type CliffShape, type Crag, type Slab } from "../land/cliff.ts";
import { forEachPatch, forEachSquare, isFirm, patchesOf, readBrick } from "./canvas.ts";

const COLUMNS = 64;
/** A bed's edges are rounded off by this share of its thickness, or of this share of the cliff's height if less. */
const ROUNDING = 0.06, MOST_ROUNDING = 0.002;
/** Nothing grows on a ledge within this share of the cliff's height above water. */
const SPLASH = 0.22;
/** What grows on a ledge is this many voxels thick. */
const LEDGE_VOXELS = 3;
/** The turf has worn back from the brink by up to this many times the depth of the soil. */
const WORN = 4;

/** One bed in the columns of a patch. Lengths are metres. */
class BedPatch {
  /** Bounds on how far inside the face any of it is. `inside` is exact only if the face may pass through the patch. */
  least = 0.5;
  most = 0.5;
  readonly inside = new Float64Array(COLUMNS);
  readonly lean = new Float64Array(COLUMNS);
}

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

  layInto(tile: Tile): void {
    const cell = tile.cellVoxels * tile.voxelSize, half = BLOCK_VOXELS / 2;
    this.#ground.cliffs.forEach((shape, cliff) =>
      forEachSquare(tile.box, BLOCK_VOXELS, (x, z) => {
        if (!shape.isNear((x + half) * cell, (z + half) * cell, BLOCK_VOXELS * cell + 2 * hiddenStep(tile))) return;
        const stack = this.#survey(cliff, {
          ...tile,
          box: patchesOf(tile.box, x, z),
        });
        const face = stack && new Face(shape, stack, tile, this.#recipe, this.#ground);
        if (face) forEachPatch(tile.box, x, z, (x, z) => face.build(x, z));
      })
    );
  }

  #survey(cliff: number, request: TileRequest): Stack | undefined {
    const brink = this.#ground.brinks[cliff]!, shape = this.#ground.cliffs[cliff]!;
    const below = this.#below.sample(request, { cliff, onTop: false }, (at) => {
      inlands[at] = brink.inland;
      rises[at] = brink.rise;
      feet[at] = brink.foot;
    });
    const back = shape.behind + 2 * hiddenStep(request);
    if (inlands.every((inland) => inland < -shape.front) || inlands.every((inland) => inland > back)) return undefined;
    const above = this.#above.sample(request, { cliff, onTop: true });
    return { below, above, back, surface: this.#above.surfaceOn(above, request) };
  }
}

/** The points of the lattice of one stack of blocks. */
const POINTS = 19 * 19;
const inlands = new Float64Array(POINTS), rises = new Float64Array(POINTS), feet = new Float64Array(POINTS);

/** The ground of a stack of blocks, as it would be at a cliff's foot and on its top. */
interface Stack {
  readonly below: Lattice;
  readonly above: Lattice;
  /** How far behind the brink the face must reach, to hide the height field's step. */
  readonly back: number;
  readonly surface: ((x: number, z: number) => Voxel | undefined) | undefined;
}

const brinks = Array.from({ length: COLUMNS }, (): Brink => ({ inland: 0.5, rise: 0.5, foot: 0.5 }));
const wavers = new Float64Array(COLUMNS), tops = new Float64Array(COLUMNS);
/** The first cell of each column that is built, and the first above those. */
const firsts = new Int32Array(COLUMNS), ends = new Int32Array(COLUMNS);
/** How far behind the brink each column is, less what a fissure takes. */
const fissured = new Float64Array(COLUMNS);
const CORNERS = [0, 7, 56, 63];
const outlines = new Float64Array(4), leans = new Float64Array(4), reliefs = new Float64Array(4);
const crag: Crag = { inside: 0.5, lean: 0.5, face: 0.5 };
const bedPatches: BedPatch[] = [];
const slab: Slab = { inside: 0.5, lean: 0.5 };
const cells = new Uint16Array(VOXELS_PER_BRICK);

/** The value in a column of a patch, from those at its corners. */
function across(corners: Float64Array, column: number): number {
  const u = (column & 7) / 7, near = corners[0]! + (corners[1]! - corners[0]!) * u;
  return near + (corners[2]! + (corners[3]! - corners[2]!) * u - near) * (column >> 3) / 7;
}

/** Builds one cliff in one stack of blocks, a patch at a time. */
class Face {
  readonly #cell: number;
  /** The depth, in metres, of the underside of each of the terrain's strata but the last. */
  readonly #soil: number[] = [];
  /** Whether most beds are thinner than a cell. Then only one is looked at for each cell's height. */
  readonly #thin: boolean;
  /** The beds of this patch that have been looked at, by number. */
  readonly #beds = new Map<number, BedPatch>();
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
    let depth = 0;
    for (const { thickness } of recipe.terrain.strata.slice(0, -1)) this.#soil.push(depth += thickness!);
  }

  build(x: number, z: number): void {
    const { shape, stack: { below, above, back }, tile } = this, cell = this.#cell, perCell = 1 / tile.cellVoxels;
    const middle = below.between(inlands, x + 4, z + 4), slack = 4 * BRICK_VOXELS * cell;
    if (middle < -shape.front - slack || middle > back + slack) return;
    this.#x = x;
    this.#z = z;
    const { altitude, aboveWater } = below.wettest(x + 4, z + 4);
    this.#water = altitude - aboveWater;
    let first = Infinity, end = -Infinity, firstEnd = Infinity, lowWaver = Infinity, highWaver = -Infinity;
    for (let column = 0; column < COLUMNS; column++) {
      const i = x + (column & 7), k = z + (column >> 3), brink = brinks[column]!;
      brink.inland = below.between(inlands, i, k);
      brink.rise = below.between(rises, i, k);
      brink.foot = below.between(feet, i, k);
      const top = above.between(above.heights, i, k),
        waver = wavers[column] = shape.waver((i + 0.5) * cell, (k + 0.5) * cell);
      fissured[column] = brink.inland - shape.fissure((i + 0.5) * cell, (k + 0.5) * cell);
      tops[column] = top * tile.voxelSize;
      firsts[column] = Math.ceil(below.between(below.heights, i, k) * perCell - 0.5) - 1;
      ends[column] = Math.ceil(top * perCell - 0.5);
      first = Math.min(first, firsts[column]!);
      end = Math.max(end, ends[column]!), firstEnd = Math.min(firstEnd, ends[column]!);
      lowWaver = Math.min(lowWaver, waver), highWaver = Math.max(highWaver, waver);
    }
    this.#beds.clear();
    const underSoil = firstEnd - Math.ceil((this.#soil.at(-1) ?? 0) / cell) - 1;
    const rounding = MOST_ROUNDING * shape.cliff.height;
    for (let y = first & ~7; y < end; y += BRICK_VOXELS) {
      let least = Infinity, most = -Infinity;
      const numbers = this.#bedsBetween((y + 0.5) * cell - highWaver, (y + BRICK_VOXELS - 0.5) * cell - lowWaver);
      for (const number of numbers) {
        const patch = this.#bed(number);
        least = Math.min(least, patch.least), most = Math.max(most, patch.most);
      }
      if (most <= 0) continue;
      if (least > rounding + 2 * cell && y + BRICK_VOXELS <= underSoil && !this.#isExposed(y, numbers.at(-1)!)) {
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

  /** Whether the top of a solid brick may be part of a ledge. */
  #isExposed(y: number, last: number): boolean {
    const { beds } = this.shape;
    const near = beds.bottom(last + 1) + wavers[0]! < (y + 2 * BRICK_VOXELS) * this.#cell;
    return near && this.#bed(last + 1).least <= 0;
  }

  /** A bed in this patch. Each finer step is taken only if the face may pass through the patch. */
  #bed(number: number): BedPatch {
    const known = this.#beds.get(number);
    if (known) return known;
    const patch = bedPatches[this.#beds.size] ??= new BedPatch();
    const { shape } = this, { inside, lean } = patch, blocks = shape.relief(number);
    this.#beds.set(number, patch);
    // The outline is smooth, so it is found at the corners, and how far it lies from the brink is interpolated.
    CORNERS.forEach((column, i) => {
      const brink = brinks[column]!;
      outlines[i] = shape.outline(number, this.#east(column), this.#south(column), brink, wavers[column]!) -
        brink.inland;
    });
    for (let column = 0; column < COLUMNS; column++) inside[column] = fissured[column]! + across(outlines, column);
    lean.fill(0);
    if (this.#settles(patch, shape.cragRelief + blocks)) return patch;
    this.#addCrags(number, patch);
    if (this.#settles(patch, blocks)) return patch;
    for (let column = 0; column < COLUMNS; column++) {
      shape.slab(number, this.#east(column), this.#south(column), inside[column]!, slab);
      inside[column] = slab.inside;
      lean[column]! += slab.lean;
    }
    this.#settles(patch, 0);
    return patch;
  }

  /** A crag's face is convex and flat, so one that holds all the corners of the patch is interpolated too. */
  #addCrags(number: number, { inside, lean }: BedPatch): void {
    const find = (column: number) =>
      this.shape.crag(number, this.#east(column), this.#south(column), brinks[column]!, wavers[column]!, crag);
    let face = 0, flat = true;
    for (let i = 0; i < CORNERS.length && flat; i++) {
      find(CORNERS[i]!);
      reliefs[i] = crag.inside, leans[i] = crag.lean;
      flat = i === 0 || crag.face === face;
      face = crag.face;
    }
    for (let column = 0; column < COLUMNS; column++) {
      inside[column]! += flat ? across(reliefs, column) : find(column).inside;
      lean[column] = flat ? across(leans, column) : crag.lean;
    }
  }

  /** Sets a bed's bounds, given the most that later steps can change it by, and tells if the face misses the patch. */
  #settles(patch: BedPatch, change: number): boolean {
    let least = Infinity, most = -Infinity;
    for (let column = 0; column < COLUMNS; column++) {
      const inside = patch.inside[column]!, lean = Math.abs(patch.lean[column]!);
      if (inside - lean < least) least = inside - lean;
      if (inside + lean > most) most = inside + lean;
    }
    patch.least = least - change;
    patch.most = most + change;
    return patch.most <= 0 || patch.least > MOST_ROUNDING * this.shape.cliff.height + 2 * this.#cell;
  }

  #east(column: number): number {
    return (this.#x + (column & 7) + 0.5) * this.#cell;
  }

  #south(column: number): number {
    return (this.#z + (column >> 3) + 0.5) * this.#cell;
  }

  #paintBrick(bottom: number): void {
    const { shape: { beds, cliff }, tile: { writer } } = this, cell = this.#cell, x = this.#x, z = this.#z;
    const soil = Math.max(this.#soil.at(-1) ?? 0, cell), ledge = Math.max(LEDGE_VOXELS * this.tile.voxelSize, cell);
    readBrick(writer, x >> 3, bottom >> 3, z >> 3, cells);
    for (let column = 0; column < COLUMNS; column++) {
      const end = Math.min(ends[column]!, bottom + BRICK_VOXELS), waver = wavers[column]!;
      const east = this.#east(column), south = this.#south(column);
      for (let y = Math.max(firsts[column]!, bottom); y < end;) {
        const number = this.#bedAt((y + 0.5) * cell - waver),
          { inside, lean } = this.#bed(number),
          id = bedId(this.shape, number);
        const low = beds.bottom(number) + waver, high = beds.bottom(number + 1) + waver, half = (high - low) / 2;
        const rounding = Math.min(ROUNDING * 2 * half, MOST_ROUNDING * cliff.height);
        do {
          const altitude = (y + 0.5) * cell, fromMiddle = this.#thin ? 0 : altitude - low - half;
          const edge = Math.max(1 - (half - Math.abs(fromMiddle)) / rounding, 0);
          if (inside[column]! + lean[column]! * fromMiddle / half > rounding * edge * edge) {
            const depth = tops[column]! - altitude, at = (column & 7) + 8 * (y & 7) + 64 * (column >> 3);
            cells[at] = depth <= soil && this.#soil.length > 0
              ? this.#capAt(column, y, depth, inside[column]!, id) || cells[at]!
              : cliff.tide && this.shape.isAwash(east, south, altitude - this.#water)
              ? cliff.tide.voxel[0]!
              : !this.#thin && high - altitude < ledge
              ? this.#ledgeAt(column, number, altitude, inside[column]! + lean[column]!) ?? id
              : id;
          }
        } while (++y < end && !this.#thin && (y + 0.5) * cell < high);
      }
    }
    writer.writeBrick(x >> 3, bottom >> 3, z >> 3, cells);
  }

  /** The soil so far in from the face, or 0. In bays it has worn down to the rock, and between them turf hangs over. */
  #capAt(column: number, y: number, depth: number, inside: number, rock: VoxelId): VoxelId {
    const soil = this.#soil.at(-1)!, isTop = y === ends[column]! - 1;
    if (inside > WORN * soil || soil < 2 * this.#cell) return this.#soilAt(column, isTop ? 0 : depth, y);
    const u = this.#east(column) / soil, v = this.#south(column) / soil, { seed } = this.recipe;
    const bay = 0.3 + 0.8 * noise2(seed + 1, u / 6, v / 6) + 0.3 * noise2(seed + 2, u / 1.3, v / 1.3);
    const worn = Math.min(bay, 1) * WORN - inside / soil;
    if (worn <= 0) return this.#soilAt(column, isTop || (bay < 0.1 && inside < soil / 2) ? 0 : depth, y);
    if (depth < soil * Math.min(0.3 + 0.3 * worn, 0.7)) return 0;
    return worn > 1 ? rock : this.#soilAt(column, soil, y);
  }

  #soilAt(column: number, depth: number, y: number): VoxelId {
    const { terrain: { strata }, seed } = this.recipe, x = this.#x + (column & 7), z = this.#z + (column >> 3);
    const stratum = this.#soil.findIndex((underside) => depth <= underside);
    const voxel = (stratum === 0 ? this.stack.surface?.(x, z) : undefined) ?? strata.at(stratum)!.voxel;
    return voxel[(hash(seed, x >> 3, y >> 3, z >> 3) >>> 2) % voxel.length]!;
  }

  /** What grows on the top of a bed, so far in from its edge. */
  #ledgeAt(column: number, number: number, altitude: number, inside: number): VoxelId | undefined {
    const { top, height } = this.shape.cliff, cell = this.#cell;
    if (!top || this.#bed(number + 1).inside[column]! > 0.01 * height) return undefined;
    const x = this.#x + (column & 7), z = this.#z + (column >> 3), size = 0.06 * height;
    const aboveWater = altitude - this.#water;
    const patchy = noise2(number, x * cell / size, z * cell / size);
    const grows = inside > 0.012 * height * (1 + patchy) && aboveWater > SPLASH * height * (1 + 0.4 * patchy);
    return grows ? top.voxel[0] : undefined;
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
