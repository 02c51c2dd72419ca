// A dusting lies on the highest firm cell of each column. How deep it lies there depends on the columns round about:
// it thins towards every edge and steep slope, and blows a little way in under whatever shelters the ground.
import { BRICK_VOXELS } from "@coppice/units";
import { AIR, hashText, MaterialFlag, noise2, noise3, type VoxelId } from "@coppice/voxel";
import { grown, norm, smoothstep } from "@coppice/voxel/internal";
import type { Tile } from "@coppice/voxel/streaming";
import type { Seeds } from "../generator/fields.ts";
import type { Ground } from "../generator/ground.ts";
import { type Fit, gradients, habitatFit } from "../generator/habitat.ts";
import type { DustingRecipe } from "../generator/recipe.ts";
import { aboveAnyWater, newSite } from "../generator/site.ts";
import type { Interval } from "../landscape.ts";
import { COLUMNS, forEachSquare, isFirm, PatchCanvas } from "./canvas.ts";
import { type Drifts, driftsOf, DUSTING_REACH, NO_TOP, Tops } from "./tops.ts";

/** Slopes are measured over this many cells either way, and a coat is rounded off over the rest of the reach. */
const SPAN = 2, ROUNDING = DUSTING_REACH - SPAN;
/** A coat thins out over this much of its habitat's fit. */
const FADE = 1.5;
/** Leaves are coloured to this many voxels under the top of a crown. */
const LEAF_VOXELS = 10;
/** The widths, in voxels, of the specks that a thin coat breaks up into, and of the hummocks in a deep one. */
const SPECK_VOXELS = 5, HUMMOCK_VOXELS = 70;

/** The slopes, in degrees, that a dusting lies on unless it names others. */
export const DUSTED_SLOPES: Interval = [0, 50];

/** The seeds of the dusting at a place in a scene's list. */
export function dustingSeeds(scene: number, index: number): Seeds {
  return { scene, own: hashText(scene, `dusting ${index}`) };
}

/** Lays a scene's dustings on tiles. */
export class DustingLayer {
  readonly #coats: Coat[];

  constructor(dustings: readonly DustingRecipe[], ground: Ground, seed: number) {
    this.#coats = dustings.map((dusting, i) => new Coat(dusting, ground, dustingSeeds(seed, i), dustings.slice(0, i)));
  }

  /** Dusts all of a tile but the `DUSTING_REACH` columns round its edge. The tile must be made of whole patches. */
  layInto(tile: Tile): void {
    // Each coat goes by the bare tops, or the reach would grow with each.
    const tops = new Tops(tile), drifts = driftsOf(tile, tops);
    for (const coat of this.#coats) coat.layInto(tile, tops, drifts);
  }
}

class Coat {
  readonly #fit: Fit;
  readonly #gradients: Interval;
  readonly #seed: number;
  readonly #leaves: ReadonlyMap<VoxelId, VoxelId>;
  /** The voxels of the coats that are laid before it. */
  readonly #others: ReadonlySet<VoxelId>;
  readonly #canvas = new PatchCanvas();
  readonly #site = newSite();
  #tile!: Tile;
  /** The altitude of the water by the patch that is being dusted. */
  #water = 0.5;

  constructor(
    readonly dusting: DustingRecipe,
    readonly ground: Ground,
    seeds: Seeds,
    earlier: readonly DustingRecipe[],
  ) {
    this.#others = new Set(earlier.map(({ voxel }) => voxel[0]!));
    this.#fit = habitatFit({ ...dusting, slope: undefined }, seeds);
    this.#gradients = gradients(dusting.slope ?? DUSTED_SLOPES);
    this.#seed = seeds.own >>> 2;
    this.#leaves = new Map(dusting.dustedLeaves);
  }

  layInto(tile: Tile, tops: Tops, drifts: Drifts): void {
    const { firm, leaves, across } = tops, insets = this.#insets(tops), cell = tile.cellVoxels * tile.voxelSize;
    this.#tile = tile;
    forEachSquare(grown(tile.box, -DUSTING_REACH), BRICK_VOXELS, (x, z) => {
      if (this.dusting.aboveWater) {
        const site = this.ground.sample((x + 4) * cell, (z + 4) * cell, this.#site);
        this.#water = site.altitude - aboveAnyWater(site);
      }
      this.#canvas.draw(tile.writer, x, z, () => {
        for (let column = 0; column < COLUMNS; column++) {
          const i = x + (column & 7), k = z + (column >> 3), at = tops.index(i, k), top = firm[at]!;
          if (leaves[at] !== NO_TOP) this.#colourLeaves(i, leaves[at]!, k);
          if (drifts.tops[at] !== NO_TOP) this.#coat(i, drifts.tops[at]!, k, drifts.shares[at]!, ROUNDING, 1);
          if (insets[at] === 0) continue;
          const step = top - Math.min(firm[at - 1]!, firm[at + 1]!, firm[at - across]!, firm[at + across]!);
          this.#coat(i, top, k, 1, insets[at]!, step === 2 ? 2 : 1);
        }
      });
    });
  }

  /** How much of a coat its habitat allows on a cell, from 0 to 1. */
  #share(i: number, y: number, k: number): number {
    const cell = this.#tile.cellVoxels * this.#tile.voxelSize, site = this.#site;
    site.altitude = (y + 1) * cell;
    site.aboveRiver = site.aboveWater = site.altitude - this.#water;
    return smoothstep(-FADE / 2, FADE / 2, this.#fit((i + 0.5) * cell, (k + 0.5) * cell, site));
  }

  /** Coats a column whose top is `inset` cells from a bare one, and has `showing` cells of its side in the open. */
  #coat(i: number, top: number, k: number, most: number, inset: number, showing: number): void {
    const { cellVoxels, voxelSize, flags } = this.#tile, { voxel, depth } = this.dusting, canvas = this.#canvas;
    const x = i * cellVoxels, z = k * cellVoxels, share = most * this.#share(i, top, k), id = voxel[0]!;
    if (share < 1) {
      const speck = 0.6 * noise2(this.#seed, x / SPECK_VOXELS, z / SPECK_VOXELS) +
        0.4 * noise2(this.#seed + 1, x / (4 * SPECK_VOXELS), z / (4 * SPECK_VOXELS));
      if (share <= 0.35 + 0.34 * speck) return;
    }
    const hummock = 1 + 0.3 * noise2(this.#seed + 2, x / HUMMOCK_VOXELS, z / HUMMOCK_VOXELS);
    const full = depth / (cellVoxels * voxelSize) * hummock * smoothstep(0.35, 1, share);
    // A quarter of an ellipse, no wider than the coat is deep.
    const short = Math.max(1 - (inset - 0.5) / Math.min(Math.max(full, 1), ROUNDING - 0.5), 0);
    const cells = Math.round(Math.min(full * Math.sqrt(1 - short * short), short > 0 ? 2 * inset : full));
    // An earlier coat may lie here already.
    while (this.#others.has(canvas.get(i, top + 1, k))) top++;
    for (let y = top; y > top - showing && cells < showing; y--) {
      if (isFirm(flags, canvas.get(i, y, k))) canvas.set(i, y, k, id);
    }
    for (let y = top + 1; y <= top + cells; y++) {
      if (canvas.get(i, y, k) === AIR || flags[canvas.get(i, y, k)]! & MaterialFlag.foliage) canvas.set(i, y, k, id);
    }
  }

  #colourLeaves(i: number, top: number, k: number): void {
    const { cellVoxels } = this.#tile, canvas = this.#canvas, scale = cellVoxels / (3 * SPECK_VOXELS);
    // Crowns are made of whole bricks, which stay quick to draw only if they are coloured whole.
    const snap = cellVoxels === 1 ? ~7 : ~0, x = i & snap, z = k & snap;
    const chance = 0.5 + 0.5 * noise3(this.#seed, x * scale, (top & snap) * scale, z * scale);
    if (chance >= this.dusting.leaves * this.#share(x, top, z)) return;
    for (let y = top; y >= Math.min(top & snap, top + 1 - Math.ceil(LEAF_VOXELS / cellVoxels / 2)); y--) {
      const dusted = this.#leaves.get(canvas.get(i, y, k));
      if (dusted !== undefined) canvas.set(i, y, k, dusted);
    }
  }

  /** How far each column lies inside the ground that is of the right slope, up to `ROUNDING` cells. */
  #insets({ firm, across }: Tops): Float32Array {
    const insets = new Float32Array(firm.length).fill(ROUNDING), [gentlest, steepest] = this.#gradients;
    const rows = firm.length / across, near = Math.max(2, Math.ceil(steepest));
    for (let k = SPAN; k < rows - SPAN; k++) {
      for (let i = SPAN, at = k * across + SPAN; i < across - SPAN; i++, at++) {
        // Only drops count, so that a coat lies right up against a wall.
        const top = firm[at]!, drop = (to: number) => Math.max(top - firm[at + to]!, top - firm[at - to]!, 0);
        const gradient = norm(drop(SPAN), drop(SPAN * across)) / SPAN;
        if (top === NO_TOP || gradient < gentlest) insets[at] = 0;
        else if (gradient > steepest + 0.5 / SPAN) insets[at] = this.#isRim(firm, at, across, near) ? 1 : 0;
      }
    }
    // Two sweeps find each column's distance to the nearest that is bare (Rosenfeld and Pfaltz, 1966).
    for (const way of [1, -1]) {
      for (let n = across + 1; n < firm.length - across - 1; n++) {
        const at = way > 0 ? n : firm.length - 1 - n, back = at - way * across;
        const straight = Math.min(insets[at - way]!, insets[back]!),
          slanted = Math.min(insets[back - 1]!, insets[back + 1]!);
        insets[at] = Math.min(insets[at]!, straight + 1, slanted + 1.5);
      }
    }
    return insets;
  }

  /** Whether a column beside a drop is the edge of something level, and not just part of a steep slope. */
  #isRim(firm: Int32Array, at: number, across: number, near: number): boolean {
    const isLevel = (to: number) =>
      Math.abs(firm[at + to]! - firm[at]!) < near && Math.abs(firm[at + 2 * to]! - firm[at]!) <= near;
    return (isLevel(1) || isLevel(-1)) && (isLevel(across) || isLevel(-across));
  }
}
