// Each column of cells is a stack of bands: water, then the strata. Band `b` holds the cells from edge `b + 1` up to,
// but not including, edge `b`.
//
//   edge 0  ~~~~~~  band 0: water, often empty
//   edge 1  ------  band 1: the surface
//   edge 2  ------  ...
//   last    ======  the floor
//
// A patch is the 8 x 8 columns of a stack of bricks. The 64 patches of a stack of blocks are sampled together.
// Columns of a patch that have the same edges and voxels are of one kind, and all later work is done once for each kind.
import { BLOCK_VOXELS, BRICK_VOXELS } from "@coppice/units";
import type { Box } from "../maths/geometry.ts";
import type { VoxelChoice } from "../shapes/primitive.ts";
import { variant } from "../shapes/variants.ts";
import { type KindBrick, maskOfCells } from "./kind_brick.ts";
import type { Terrain } from "./terrain.ts";

/** Stands for all the patches at once. */
export const WHOLE_BLOCK = 64;
/** No band has a cell in a cube. */
export const NO_BAND = -1;
/** A cube is not filled by one band of one voxel. */
export const VARIED_BANDS = -2;

/** What sampling needs besides the terrain. */
export interface Sampling {
  readonly cellVoxels: number;
  readonly clip: Box;
  readonly checkChoice: (choice: VoxelChoice) => void;
}

/** Not the imported edge of a brick, because V8 folds only a module's private constants into its loops. */
const PATCH_SIDE = 8, SQUARE_SIDE = 4;
const PATCH_COLUMNS = 64, COLUMNS = 4096;
const WATER = 0, SURFACE = 1;
/** Heights are sampled one column beyond the block all round, for slopes. */
const ROW = BLOCK_VOXELS + 2;
/** Where the height of each column is. Columns go by patch, and heights by row. */
const HEIGHT_INDEX = Uint16Array.from({ length: COLUMNS }, (_, column) => {
  const x = (column >> 6 & 7) << 3 | (column & 7), z = (column >> 9) << 3 | (column >> 3 & 7);
  return x + 1 + ROW * (z + 1);
});
/** Edges are kept this far beyond the clip, so that depth below the top is right wherever it matters. */
const EDGE_MARGIN = 2 * BLOCK_VOXELS;

/** The kinds of the patch in hand, in lists by the low bits of their surface's height. */
const firstKinds = new Int8Array(PATCH_COLUMNS), nextKinds = new Int8Array(PATCH_COLUMNS);

/** For each kind, the cells of the brick in hand that are below two edges in turn; and none of them, and all. */
const BELOW_EDGES = [new Int32Array(PATCH_COLUMNS), new Int32Array(PATCH_COLUMNS)] as const;
const NO_CELLS = new Int32Array(PATCH_COLUMNS), ALL_CELLS = new Int32Array(PATCH_COLUMNS).fill(maskOfCells(PATCH_SIDE));

/** The bands of the 64 x 64 columns of one stack of blocks. */
export class TerrainColumns {
  readonly bands: number;
  readonly #heights = new Float64Array(ROW * ROW);
  /** By edge, then patch, then column of the patch. */
  readonly #edges: Int32Array;
  /** The lowest and highest of each edge, by patch then edge. */
  readonly #lows: Int32Array;
  readonly #highs: Int32Array;
  /** The water and the surface of each column. */
  readonly #covers: VoxelChoice[] = Array(2 * COLUMNS).fill(0);
  /** The voxel of each band, by patch then band; `undefined` where columns differ. */
  readonly #choices: (VoxelChoice | undefined)[];
  /** The kind of each column, by patch. */
  readonly kinds: readonly Uint8Array[] = Array.from({ length: WHOLE_BLOCK }, () => new Uint8Array(PATCH_COLUMNS));
  /** How many kinds each patch has, and a column of each, by patch then kind. */
  readonly #kindCounts = new Uint8Array(WHOLE_BLOCK);
  readonly #examples = new Uint16Array(COLUMNS);
  #floor = 0;
  #ceiling = 0;

  constructor(strata: number) {
    this.bands = strata + 1;
    this.#edges = new Int32Array((this.bands + 1) * COLUMNS);
    this.#lows = new Int32Array((this.bands + 1) * (WHOLE_BLOCK + 1));
    this.#highs = new Int32Array(this.#lows.length);
    this.#choices = Array(this.#lows.length).fill(undefined);
  }

  /** Samples the stack of blocks at these block coordinates. */
  sample(terrain: Terrain, blockX: number, blockZ: number, sampling: Sampling): void {
    const { cellVoxels, clip } = sampling, x0 = blockX * BLOCK_VOXELS, z0 = blockZ * BLOCK_VOXELS;
    this.#ceiling = clip.max[1];
    this.#floor = Math.min(Math.max(cellsBelow(terrain.floor ?? -Infinity, cellVoxels), clip.min[1]), clip.max[1]);
    this.#sampleHeights(terrain, x0, z0, cellVoxels);
    this.#sampleStrata(terrain, cellVoxels);
    this.#sampleCovers(terrain, x0, z0, sampling);
    for (let patch = 0; patch < WHOLE_BLOCK; patch++) {
      this.#findKinds(terrain, patch);
      this.#summarisePatch(terrain, patch);
    }
    this.#summariseBlock();
  }

  /** The cells, up the columns of a patch, that hold any band within the clip. */
  span(patch: number): { bottom: number; top: number } {
    return { bottom: this.#floor, top: Math.min(this.#highs[this.#row(patch)]!, this.#ceiling) };
  }

  /** The top of the lowest column of a patch, with its water. */
  lowestTop(patch: number): number {
    return this.#lows[this.#row(patch)]!;
  }

  /** The band that fills a cube of a patch with one voxel; or {@linkcode NO_BAND} or {@linkcode VARIED_BANDS}. */
  filling(patch: number, bottom: number, size: number): number {
    const row = this.#row(patch), top = bottom + size;
    if (bottom >= this.#highs[row]! || top <= this.#floor) return NO_BAND;
    for (let band = 0; band < this.bands && top <= this.#lows[row + band]!; band++) {
      if (bottom >= this.#highs[row + band + 1]!) return this.#choices[row + band] === undefined ? VARIED_BANDS : band;
    }
    return VARIED_BANDS;
  }

  /** The voxel of a band that `filling` returned. */
  choice(patch: number, band: number): VoxelChoice {
    return this.#choices[this.#row(patch) + band]!;
  }

  /** Paints the brick of a patch that starts at the height `bottom`. Cells that are in no band get the id `rest`. */
  paintKinds(patch: number, bottom: number, roll: number, rest: number, brick: KindBrick): void {
    const row = this.#row(patch), count = this.#kindCounts[patch]!;
    brick.reset(count);
    let upper = this.#cellsBelow(0, patch, bottom);
    if (upper !== ALL_CELLS) brick.paint(rest, 0, count, upper, ALL_CELLS);
    for (let band = 0; band < this.bands && upper !== NO_CELLS; band++) {
      const lower = this.#cellsBelow(band + 1, patch, bottom), shared = this.#choices[row + band];
      if (lower === ALL_CELLS) continue;
      if (shared !== undefined) brick.paint(variant(shared, roll), 0, count, lower, upper);
      for (let kind = 0; shared === undefined && kind < count; kind++) {
        const cover = this.#covers[band * COLUMNS + this.#examples[patch * PATCH_COLUMNS + kind]!]!;
        brick.paint(variant(cover, roll), kind, kind + 1, lower, upper);
      }
      upper = lower;
    }
    if (upper !== NO_CELLS) brick.paint(rest, 0, count, NO_CELLS, upper);
  }

  /** As `paintKinds`, for any brick, a voxel at a time. Cells that are in no band are left as they are. */
  paintVoxels(patch: number, bottom: number, roll: number, voxels: Uint16Array): void {
    const edges = this.#edges, row = this.#row(patch);
    for (let band = 0; band < this.bands; band++) {
      for (let column = 0, at = band * COLUMNS + patch * PATCH_COLUMNS; column < PATCH_COLUMNS; column++, at++) {
        const top = Math.min(edges[at]! - bottom, PATCH_SIDE), foot = column & 7 | column >> 3 << 6;
        let y = Math.max(edges[at + COLUMNS]! - bottom, 0);
        if (y >= top) continue;
        const id = variant(this.#choices[row + band] ?? this.#covers[at]!, roll);
        for (; y < top; y++) voxels[foot + PATCH_SIDE * y] = id;
      }
    }
  }

  /** For each kind of a patch, the cells of a brick that lie below an edge. It is good until the next edge but one. */
  #cellsBelow(edge: number, patch: number, bottom: number): Int32Array {
    if (this.#lows[this.#row(patch) + edge]! >= bottom + PATCH_SIDE) return ALL_CELLS;
    if (this.#highs[this.#row(patch) + edge]! <= bottom) return NO_CELLS;
    const edges = this.#edges, examples = this.#examples, masks = BELOW_EDGES[edge & 1]!, first = patch * PATCH_COLUMNS;
    for (let kind = 0, count = this.#kindCounts[patch]!; kind < count; kind++) {
      masks[kind] = maskOfCells(edges[edge * COLUMNS + examples[first + kind]!]! - bottom);
    }
    return masks;
  }

  #row(patch: number): number {
    return patch * (this.bands + 1);
  }

  #clamp(edge: number): number {
    return Math.min(Math.max(edge, this.#floor), this.#ceiling + EDGE_MARGIN);
  }

  #sampleHeights({ height, surface }: Terrain, x0: number, z0: number, cellVoxels: number): void {
    const apron = surface || cellVoxels > 1 ? 1 : 0;
    for (let k = -apron; k < BLOCK_VOXELS + apron; k++) {
      for (let i = -apron; i < BLOCK_VOXELS + apron; i++) {
        const x = (x0 + i + 0.5) * cellVoxels, z = (z0 + k + 0.5) * cellVoxels, value = height(x, z);
        if (!Number.isFinite(value)) {
          throw new RangeError(`Cannot build terrain: the height at (${x}, ${z}) is ${value}`);
        }
        this.#heights[i + 1 + ROW * (k + 1)] = value;
      }
    }
  }

  #sampleStrata({ strata, blockyBelow = Infinity }: Terrain, cellVoxels: number): void {
    for (let edge = SURFACE, depth = 0; edge < this.bands; depth += strata[edge++ - 1]!.thickness!) {
      this.#sampleEdge(edge, depth, cellVoxels);
      if (edge === SURFACE + 1 && (cellVoxels > 1 || depth < 1)) this.#thickenSurface(depth, cellVoxels);
      if (edge > SURFACE && depth >= blockyBelow) this.#snapToBricks(edge * COLUMNS, depth, cellVoxels);
    }
    this.#edges.fill(this.#floor, this.bands * COLUMNS);
  }

  /** Lays an edge at a depth, but never above the edge before it. */
  #sampleEdge(edge: number, depth: number, cellVoxels: number): void {
    const edges = this.#edges, heights = this.#heights, floor = this.#floor, limit = this.#ceiling + EDGE_MARGIN;
    const perVoxel = 1 / cellVoxels;
    for (let column = 0, at = edge * COLUMNS; column < COLUMNS; column++, at++) {
      const cells = Math.ceil((heights[HEIGHT_INDEX[column]!]! - depth) * perVoxel - 0.5);
      const above = edge === SURFACE ? limit : edges[at - COLUMNS]!;
      edges[at] = cells > above ? above : cells < floor ? floor : cells;
    }
  }

  /**
   * Makes the surface at least a cell thick. On a slope it covers as many cells of each step as it would voxels at full
   * detail, so that a hillside keeps its colour from afar.
   */
  #thickenSurface(thickness: number, cellVoxels: number): void {
    const heights = this.#heights, edges = this.#edges;
    for (let column = 0, to = (SURFACE + 1) * COLUMNS; column < COLUMNS; column++, to++) {
      const at = HEIGHT_INDEX[column]!, top = cellsBelow(heights[at]!, cellVoxels);
      const lowest = Math.min(heights[at - 1]!, heights[at + 1]!, heights[at - ROW]!, heights[at + ROW]!);
      const showing = Math.min(top - cellsBelow(lowest, cellVoxels), Math.round(thickness));
      edges[to] = Math.min(edges[to]!, this.#clamp(top - Math.max(showing, 1)));
    }
  }

  /** Lowers an edge to a brick's boundary in each gentle patch. On a cliff the strata show, and stay as they are. */
  #snapToBricks(start: number, depth: number, cellVoxels: number): void {
    for (let first = 0; first < COLUMNS; first += PATCH_COLUMNS) {
      let low = Infinity, high = -Infinity;
      for (let column = first; column < first + PATCH_COLUMNS; column++) {
        low = Math.min(low, this.#heights[HEIGHT_INDEX[column]!]!);
        high = Math.max(high, this.#heights[HEIGHT_INDEX[column]!]!);
      }
      if (high - low > BRICK_VOXELS * cellVoxels) continue;
      const snapped = this.#clamp(Math.floor(cellsBelow(low - depth, cellVoxels) / BRICK_VOXELS) * BRICK_VOXELS);
      for (let at = start + first; at < start + first + PATCH_COLUMNS; at++) {
        this.#edges[at] = Math.min(this.#edges[at]!, snapped);
      }
    }
  }

  #sampleCovers(
    { strata, surface, water, sharing }: Terrain,
    x0: number,
    z0: number,
    { cellVoxels, checkChoice }: Sampling,
  ): void {
    const edges = this.#edges, heights = this.#heights, ground = strata[0]!.voxel;
    edges.copyWithin(0, COLUMNS, 2 * COLUMNS);
    if (!surface && !water) return;
    const checked = new Set<VoxelChoice>();
    const check = (choice: VoxelChoice) => {
      if (!checked.has(choice)) checkChoice(choice);
      checked.add(choice);
      return choice;
    };
    // Most columns are like the one before, and so need no look-up.
    let lastSurface: VoxelChoice | undefined, lastWater: VoxelChoice | undefined;
    for (let square = 0; square < COLUMNS / 16; square++) {
      const corner = square >> 2 << 6 | (square & 2) << 4 | (square & 1) << 2;
      const west = x0 + (corner >> 3 & 0o70 | corner & 7), north = z0 + (corner >> 6 & 0o70 | corner >> 3 & 7);
      const side = sharing ? sharing(west, north) : 1;
      for (let k = 0; k < SQUARE_SIDE; k += side) {
        for (let i = 0; i < SQUARE_SIDE; i += side) {
          const first = corner + i + PATCH_SIDE * k, at = HEIGHT_INDEX[first]!, height = heights[at]!;
          const x = (west + i + 0.5) * cellVoxels, z = (north + k + 0.5) * cellVoxels;
          if (surface) {
            const dx = heights[at + 1]! - heights[at - 1]!, dz = heights[at + ROW]! - heights[at - ROW]!;
            const choice = surface(x, z, height, Math.sqrt(dx * dx + dz * dz) / (2 * cellVoxels)) ?? ground;
            this.#cover(COLUMNS + first, side, choice === lastSurface ? choice : lastSurface = check(choice));
          }
          if (!water) continue;
          const pool = typeof water === "function" ? water(x, z, height) : water, choice = pool?.voxel ?? 0;
          this.#cover(first, side, choice === lastWater ? choice : lastWater = check(choice));
          if (pool) this.#flood(first, side, pool.level, cellVoxels);
        }
      }
    }
  }

  /** Gives a square of columns one water or surface. */
  #cover(first: number, side: number, choice: VoxelChoice): void {
    for (let k = 0; k < side; k++) for (let i = 0; i < side; i++) this.#covers[first + i + PATCH_SIDE * k] = choice;
  }

  #flood(first: number, side: number, level: number, cellVoxels: number): void {
    const top = this.#clamp(cellsBelow(level, cellVoxels));
    for (let k = 0; k < side; k++) {
      for (let column = first + PATCH_SIDE * k, end = column + side; column < end; column++) {
        if (level > this.#heights[HEIGHT_INDEX[column]!]!) this.#edges[column] = top;
      }
    }
  }

  #findKinds({ surface, water }: Terrain, patch: number): void {
    const edges = this.#edges, examples = this.#examples, covers = this.#covers, kinds = this.kinds[patch]!;
    const first = patch * PATCH_COLUMNS, end = this.bands * COLUMNS;
    // With no water, the first edge is the surface again.
    const start = (water ? WATER : SURFACE) * COLUMNS;
    let count = 0;
    firstKinds.fill(-1);
    for (let column = first; column < first + PATCH_COLUMNS; column++) {
      const list = edges[COLUMNS + column]! & PATCH_COLUMNS - 1;
      let kind = firstKinds[list]!;
      for (; kind >= 0; kind = nextKinds[kind]!) {
        const example = examples[first + kind]!;
        let differences = 0;
        for (let at = start; at < end; at += COLUMNS) differences |= edges[at + column]! ^ edges[at + example]!;
        if (differences !== 0 || (water && covers[column] !== covers[example])) continue;
        if (!surface || covers[COLUMNS + column] === covers[COLUMNS + example]) break;
      }
      if (kind < 0) {
        examples[first + (kind = count++)] = column;
        nextKinds[kind] = firstKinds[list]!;
        firstKinds[list] = kind;
      }
      kinds[column - first] = kind;
    }
    this.#kindCounts[patch] = count;
  }

  #summarisePatch({ strata, surface, water }: Terrain, patch: number): void {
    const edges = this.#edges, examples = this.#examples, row = this.#row(patch), first = patch * PATCH_COLUMNS;
    for (let edge = 0, end = first + this.#kindCounts[patch]!; edge <= this.bands; edge++) {
      const start = edge * COLUMNS, byColumn = (edge === WATER && water) || (edge === SURFACE && surface);
      let low = edges[start + first]!, high = low;
      let choice: VoxelChoice | undefined = byColumn
        ? this.#covers[start + first]
        : edge > WATER && edge < this.bands
        ? strata[edge - 1]!.voxel
        : 0;
      for (let kind = first + 1; kind < end; kind++) {
        const at = start + examples[kind]!;
        low = Math.min(low, edges[at]!);
        high = Math.max(high, edges[at]!);
        if (byColumn && this.#covers[at] !== choice) choice = undefined;
      }
      this.#lows[row + edge] = low;
      this.#highs[row + edge] = high;
      this.#choices[row + edge] = choice;
    }
  }

  #summariseBlock(): void {
    const stride = this.bands + 1, row = this.#row(WHOLE_BLOCK);
    for (let edge = 0; edge < stride; edge++) {
      let low = Infinity, high = -Infinity;
      for (let at = edge; at < row; at += stride) {
        low = Math.min(low, this.#lows[at]!);
        high = Math.max(high, this.#highs[at]!);
      }
      this.#lows[row + edge] = low;
      this.#highs[row + edge] = high;
      this.#choices[row + edge] = shared(this.#choices, edge, WHOLE_BLOCK, stride);
    }
  }
}

/** The first cell, going up, whose centre is not below a height. */
function cellsBelow(height: number, cellVoxels: number): number {
  return Math.ceil(height / cellVoxels - 0.5);
}

/** The value of `count` places, `stride` apart, if they all have the same. */
function shared<T>(values: readonly T[], start: number, count: number, stride: number): T | undefined {
  for (let i = 1; i < count; i++) if (values[start + i * stride] !== values[start]) return undefined;
  return values[start];
}
