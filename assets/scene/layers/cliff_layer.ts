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
import { bedId, type Block, type CliffShape, type Crag, JOINT_WIDTH, newBrink } from "../land/cliff.ts";
import type { LipColumn } from "../land/lip.ts";
import { forEachPatch, forEachSquare, isFirm, patchesOf, readBrick } from "./canvas.ts";

const COLUMNS = 64;
/** A bed's edges are rounded off by this share of its thickness, or of this share of the cliff's height if less. */
const ROUNDING = 0.06, MOST_ROUNDING = 0.002;
/** Nothing grows on a ledge within this share of the cliff's height above water. */
const SPLASH = 0.22;
/** In shares of the height: the thickest cushion of what grows on a ledge, and the narrowest ledge that has one. */
const CUSHION = 0.009, NARROWEST_LEDGE = 0.022;
/** A fissure is damp where it cuts back by more than this share of the height. */
const DAMP_FISSURE = 0.03;

/** One bed in the columns of a patch. Lengths are metres. */
class BedPatch {
  /** Bounds on how far inside the face any of it is. `inside` is exact only if the face may pass through the patch. */
  least = 0.5;
  most = 0.5;
  readonly inside = new Float64Array(COLUMNS);
  readonly lean = new Float64Array(COLUMNS);
  /** 1 in an open joint. */
  readonly jointed = new Uint8Array(COLUMNS);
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

const brinks = Array.from({ length: COLUMNS }, newBrink);
const wavers = new Float64Array(COLUMNS), tops = new Float64Array(COLUMNS);
/** The first cell of each column that is built, and the first above those. */
const firsts = new Int32Array(COLUMNS), ends = new Int32Array(COLUMNS);
/** How far behind the brink each column is, less what a fissure takes. */
const fissured = new Float64Array(COLUMNS);
const CORNERS = [0, 7, 56, 63];
const outlines = new Float64Array(4), leans = new Float64Array(4), reliefs = new Float64Array(4);
const crag: Crag = { inside: 0.5, lean: 0.5, face: 0.5 };
const bedPatches: BedPatch[] = [];
const slab: Block = { inside: 0.5, lean: 0.5, inJoint: false };
const lips = Array.from({ length: COLUMNS }, (): LipColumn => ({ turf: 0.5, underside: 0.5, rock: 0.5 }));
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
  /** The thickest that anything grows on a ledge. */
  readonly #cushion: number;
  /** Whether any column of this patch has soil. */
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
      brink.toLineX = below.between(toLineXs, i, k);
      brink.toLineZ = below.between(toLineZs, i, k);
      const top = above.between(above.heights, i, k),
        waver = wavers[column] = shape.waver((i + 0.5) * cell, (k + 0.5) * cell);
      fissured[column] = brink.inland - shape.fissure((i + 0.5) * cell, (k + 0.5) * cell, brink);
      tops[column] = top * tile.voxelSize;
      firsts[column] = Math.ceil(below.between(below.heights, i, k) * perCell - 0.5) - 1;
      ends[column] = Math.ceil(top * perCell - 0.5);
      first = Math.min(first, firsts[column]!);
      firstEnd = Math.min(firstEnd, ends[column]!);
      lowWaver = Math.min(lowWaver, waver), highWaver = Math.max(highWaver, waver);
    }
    this.#beds.clear();
    const underSoil = firstEnd - Math.ceil(this.#shapeLip() / cell) - 1;
    for (let column = 0; column < COLUMNS; column++) {
      end = Math.max(end, ends[column]! += Math.ceil(Math.max(-lips[column]!.rock, 0) / cell));
    }
    const rounding = MOST_ROUNDING * shape.cliff.height, lowest = highWaver + this.#cushion;
    for (let y = first & ~7; y < end; y += BRICK_VOXELS) {
      let least = Infinity, most = -Infinity;
      const numbers = this.#bedsBetween((y + 0.5) * cell - lowest, (y + BRICK_VOXELS - 0.5) * cell - lowWaver);
      for (const number of numbers) {
        const patch = this.#bed(number);
        least = Math.min(least, patch.least), most = Math.max(most, patch.most);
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
    const { lip } = this.shape, shows = lip.unit >= 2 * this.#cell;
    let deepest = 0;
    this.#turfed = false;
    for (let column = 0; column < COLUMNS; column++) {
      const top = tops[column]! - wavers[column]!, out = lips[column]!;
      const upper = this.#bed(this.#bedAt(top - lip.soil), shows),
        lower = this.#bed(this.#bedAt(top - lip.depth), shows);
      const inside = Math.min(upper.inside[column]!, lower.inside[column]!);
      if (shows) lip.at(this.#east(column), this.#south(column), brinks[column]!, inside, out);
      else {
        out.underside = out.rock = lip.soil && Math.max(lip.soil, this.#cell);
        out.turf = inside > 0 ? 0 : out.rock;
      }
      deepest = Math.max(deepest, out.rock);
      this.#turfed ||= out.turf < out.underside;
    }
    return deepest;
  }

  /** A bed in this patch. Each finer step is taken only if the face, or the lip that rests on it, may pass through. */
  #bed(number: number, underLip = false): BedPatch {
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
    patch.jointed.fill(0);
    if (this.#settles(patch, shape.cragRelief + blocks, underLip)) return patch;
    this.#addCrags(number, patch);
    if (this.#settles(patch, blocks, underLip)) return patch;
    for (let column = 0; column < COLUMNS; column++) {
      shape.slab(number, this.#east(column), this.#south(column), brinks[column]!, inside[column]!, slab);
      inside[column] = slab.inside;
      lean[column]! += slab.lean;
      patch.jointed[column] = Number(slab.inJoint);
    }
    this.#settles(patch, 0, underLip);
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
  #settles(patch: BedPatch, change: number, underLip: boolean): boolean {
    let least = Infinity, most = -Infinity;
    for (let column = 0; column < COLUMNS; column++) {
      const inside = patch.inside[column]!, lean = Math.abs(patch.lean[column]!);
      if (inside - lean < least) least = inside - lean;
      if (inside + lean > most) most = inside + lean;
    }
    patch.least = least - change;
    patch.most = most + change;
    const { lip, cliff } = this.shape, rounded = MOST_ROUNDING * cliff.height + 2 * this.#cell;
    return patch.most <= (underLip ? -lip.front : 0) || patch.least > rounded + (underLip ? lip.behind : 0);
  }

  #east(column: number): number {
    return (this.#x + (column & 7) + 0.5) * this.#cell;
  }

  #south(column: number): number {
    return (this.#z + (column >> 3) + 0.5) * this.#cell;
  }

  #paintBrick(bottom: number): void {
    const { shape: { beds, cliff }, tile: { writer } } = this, cell = this.#cell, x = this.#x, z = this.#z;
    const fine = cell < JOINT_WIDTH * cliff.height / 2;
    readBrick(writer, x >> 3, bottom >> 3, z >> 3, cells);
    for (let column = 0; column < COLUMNS; column++) {
      const end = Math.min(ends[column]!, bottom + BRICK_VOXELS), waver = wavers[column]!;
      const east = this.#east(column), south = this.#south(column), { turf, underside, rock } = lips[column]!;
      const inFissure = fine && brinks[column]!.inland - fissured[column]! > DAMP_FISSURE * cliff.height;
      for (let y = Math.max(firsts[column]!, bottom); y < end;) {
        const number = this.#bedAt((y + 0.5) * cell - waver), { inside, lean, jointed } = this.#bed(number);
        const damp = inFissure || (fine && jointed[column] === 1), id = bedId(this.shape, number);
        const low = beds.bottom(number) + waver, high = beds.bottom(number + 1) + waver, half = (high - low) / 2;
        const rounding = Math.min(ROUNDING * 2 * half, MOST_ROUNDING * cliff.height);
        do {
          const altitude = (y + 0.5) * cell, fromMiddle = this.#thin ? 0 : altitude - low - half;
          const edge = Math.max(1 - (half - Math.abs(fromMiddle)) / rounding, 0);
          const depth = tops[column]! - altitude, at = (column & 7) + 8 * (y & 7) + 64 * (column >> 3);
          if (depth < rock) {
            if (depth >= turf && depth < underside) cells[at] = this.#soilAt(column, depth - turf, y);
          } else if (inside[column]! + lean[column]! * fromMiddle / half > rounding * edge * edge) {
            const wet = cliff.tide && (damp || this.shape.isAwash(east, south, altitude - this.#water));
            cells[at] = wet ? cliff.tide!.voxel[0]! : id;
          } else if (altitude - low < this.#cushion && altitude - low < this.#cushionAt(column, number, low)) {
            cells[at] = cliff.top!.voxel[0]!;
          }
        } while (++y < end && !this.#thin && (y + 0.5) * cell < high);
      }
    }
    writer.writeBrick(x >> 3, bottom >> 3, z >> 3, cells);
  }

  #soilAt(column: number, depth: number, y: number): VoxelId {
    const { terrain: { strata }, seed } = this.recipe, x = this.#x + (column & 7), z = this.#z + (column >> 3);
    const stratum = depth < this.#cell
      ? 0
      : Math.min(this.#soil.findLastIndex((above) => depth > above) + 1, this.#soil.length - 1);
    const voxel = (stratum === 0 ? this.stack.surface?.(x, z) : undefined) ?? strata.at(stratum)!.voxel;
    return voxel[(hash(seed, x >> 3, y >> 3, z >> 3) >>> 2) % voxel.length]!;
  }

  /** How thickly things grow on the ledge that a bed, whose underside is at an altitude, leaves open. */
  #cushionAt(column: number, number: number, altitude: number): number {
    const { height } = this.shape.cliff, own = this.#bed(number), under = this.#bed(number - 1);
    const fromEdge = under.inside[column]! + under.lean[column]!;
    if (fromEdge <= 0) return 0;
    const u = this.#east(column) / height, v = this.#south(column) / height, patchy = noise2(number, 14 * u, 14 * v);
    if (altitude - this.#water < SPLASH * height * (1 + 0.4 * patchy)) return 0;
    const width = fromEdge - own.inside[column]! + own.lean[column]!;
    const room = Math.min(fromEdge, width - NARROWEST_LEDGE * height) / this.#cushion;
    const share = Math.min(room, 1.2 + 3 * patchy, 1) - 0.25 + 0.25 * noise2(number, 55 * v, 55 * u);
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
