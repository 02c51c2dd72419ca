// Foliage holds nothing up, and need not touch the wood that it grows on. So it goes with the wood that is nearest by
// way of other foliage; and a clump that floats free goes with whatever is nearest through the air.
import { BRICK_SHIFT, BRICK_VOXELS } from "@coppice/units";
import { type Box, coarseBox, forEachCell, subtract, type Vec3, type VoxelScene } from "@coppice/voxel";
import { cubeAt, grown, scaled } from "@coppice/voxel/internal";
import { BrickList } from "../brick_list.ts";
import { eachBrick, type Kinds, kindsOf, maskAt, maskOf } from "../kinds.ts";
import { boundsIn, cubeOf, EMPTY, FULL, type Mask, SCRATCH, union, without } from "../masks.ts";
import { each, isPauseDue, type Work } from "../work.ts";
import type { Load } from "./load.ts";
import type { Sight } from "./pace.ts";

/** Foliage is shared out in cells about this many metres wide. */
const CELL_METRES = 0.125;
/** In cells: how far from a piece's box its foliage may reach, and the widest gap to a floating clump. */
const CROWN_REACH = 24, WIDEST_GAP = 12;
/** Floating solids of no more cells than this are fruit, and go as foliage does. */
const FRUIT_CELLS = 27;
const MAX_CELLS = 2 ** 25;

// The flags of a cell.
const LEAF = 1, READ = 2, SOLID = 4, FIRM = 8, FRUIT = 16, SEEN = 32;
// Its owner is nobody yet, or whatever stays, or a load's position plus two.
const NOBODY = 0, STAYS = 1, FIRST_LOAD = 2;
export const MAX_CROWNS: number = 2 ** 16 - FIRST_LOAD;

/** Adds its foliage to each load. `loose` is every solid voxel that is coming away. */
export function* claimCrowns(scene: VoxelScene, loads: readonly Load[], loose: Load, see: Sight): Work {
  const crowns = new Crowns(scene, loads, loose, scaled(yield* loose.claims.range(), BRICK_VOXELS));
  see(crowns.region);
  if (yield* crowns.share()) yield* crowns.claim();
}

/** A dense grid of cells round the loose pieces, with enough spare on every side that no search leaves it. */
class Crowns {
  readonly #scene: VoxelScene;
  readonly #kinds: Kinds;
  readonly #loads: readonly Load[];
  readonly #loose: Load;
  /** A cell is `1 << shift` voxels wide. */
  readonly #shift: number;
  /** The voxels that are looked at, in whole bricks. */
  readonly region: Box;
  readonly #min: Vec3;
  readonly #size: Vec3;
  readonly #steps: readonly number[];
  readonly #flags: Uint8Array;
  readonly #owners: Uint16Array;
  readonly #leaves: number[] = [];
  /** The bricks that hold foliage, and those that hold only fruit. */
  readonly #leafBricks = new BrickList();
  readonly #fruitBricks = new Map<string, Vec3>();

  constructor(scene: VoxelScene, loads: readonly Load[], loose: Load, wood: Box) {
    this.#scene = scene;
    this.#kinds = kindsOf(scene.palette);
    this.#loads = loads;
    this.#loose = loose;
    let shift = [3, 2, 1].find((bits) => scene.world.voxelSize * (1 << bits) <= CELL_METRES) ?? 0;
    for (;; shift++) {
      this.region = scaled(coarseBox(grown(wood, CROWN_REACH << shift), BRICK_VOXELS), BRICK_VOXELS);
      const { min, max } = grown(coarseBox(this.region, 1 << shift), WIDEST_GAP + 2);
      this.#min = [min[0] | 0, min[1] | 0, min[2] | 0];
      this.#size = subtract(max, min);
      if (this.#size[0] * this.#size[1] * this.#size[2] <= MAX_CELLS) break;
    }
    const [width, height, depth] = this.#size;
    this.#shift = shift;
    this.#steps = [1, -1, width, -width, width * height, -width * height].map((step) => step | 0);
    this.#flags = new Uint8Array(width * height * depth);
    this.#owners = new Uint16Array(this.#flags.length);
  }

  /** Gives each cell of foliage an owner, and returns whether there was any. */
  *share(): Work<boolean> {
    const flags = this.#flags,
      owners = this.#owners,
      leaves = this.#leaves,
      queue: number[] = [],
      strays: number[] = [];
    yield* this.#read(strays);
    if (leaves.length === 0) return false;
    const own = (cell: number, owner: number): void => {
      if (owners[cell] === NOBODY) owners[cell] = owner, queue.push(cell);
    };
    for (const [i, load] of this.#loads.entries()) {
      const mark = (cell: number) => own(cell, FIRST_LOAD + i);
      yield* each(load.claims, ({ x, y, z, mask }) => this.#eachCell(x, y, z, mask, mark));
    }
    for (const cell of leaves) {
      if (isPauseDue()) yield;
      if (this.#isFirm(cell)) own(cell, STAYS);
      for (const step of this.#steps) if (this.#isFirm(cell + step)) own(cell + step, STAYS);
    }
    yield* each(strays, (cell) => own(cell, STAYS));
    yield* each(queue, (cell) => {
      for (const step of this.#steps) if (flags[cell + step]! & LEAF) own(cell + step, owners[cell]!);
    });
    for (const cell of leaves) {
      if (owners[cell] === NOBODY) yield* this.#adopt(cell);
      else if (isPauseDue()) yield;
    }
    return true;
  }

  /** Adds the foliage and fruit of each cell that a load owns to it. */
  *claim(): Work {
    const size = 1 << this.#shift, owners = this.#owners, shares = new Map<number, Mask>();
    const shareOut = (x: number, y: number, z: number, mask: Mask, flag: number): void => {
      if (size >= BRICK_VOXELS) {
        const owner = owners[this.#cellAt(x << 3, y << 3, z << 3)]!;
        if (owner >= FIRST_LOAD) this.#loads[owner - FIRST_LOAD]!.add(x, y, z, mask);
        return;
      }
      this.#eachCell(x, y, z, mask, (cell, i, j, k) => {
        const owner = owners[cell]!;
        if (owner < FIRST_LOAD || !(this.#flags[cell]! & flag)) return;
        shares.set(owner, union(shares.get(owner) ?? EMPTY, cubeOf(mask, i, j, k, size)));
      });
      for (const [owner, share] of shares) this.#loads[owner - FIRST_LOAD]!.add(x, y, z, share);
      shares.clear();
    };
    for (const [x, y, z] of this.#fruitBricks.values()) {
      if (isPauseDue()) yield;
      const fruit = this.#staying(x, y, z);
      if (fruit !== EMPTY) shareOut(x, y, z, fruit, FRUIT);
    }
    yield* each(this.#leafBricks, ({ x, y, z, mask }) => shareOut(x, y, z, mask, LEAF));
  }

  /** Flags the foliage. What is at the region's edge may go on beyond it, so is put in `strays`. */
  *#read(strays: number[]): Work {
    const flags = this.#flags, { foliage } = this.#kinds;
    const { min, max } = grown(coarseBox(this.region, BRICK_VOXELS), -1);
    let edge = false, marks = LEAF;
    const mark = (cell: number): void => {
      if (!(flags[cell]! & LEAF)) this.#leaves.push(cell);
      flags[cell]! |= marks;
      if (edge) strays.push(cell);
    };
    yield* eachBrick(this.#scene.world, this.region, foliage, (x, y, z, chunk, entry) => {
      const mask = maskOf(chunk, entry, foliage, SCRATCH);
      if (mask === EMPTY) return;
      edge = x < min[0] || y < min[1] || z < min[2] || x >= max[0] || y >= max[1] || z >= max[2];
      marks = mask === FULL && this.#shift <= BRICK_SHIFT ? LEAF | READ : LEAF;
      this.#leafBricks.add(x, y, z, mask);
      this.#eachCell(x, y, z, mask, mark);
    });
  }

  /** Gives a floating clump, and those that are nearer to it than anything else is, to the nearest owner. */
  *#adopt(start: number): Work {
    const flags = this.#flags, owners = this.#owners, seen = [start], clump = [start];
    const gaps = [0];
    let owner = NOBODY;
    flags[start]! |= SEEN;
    // Foliage is searched before any more air, as it is no distance from the clump.
    for (let air = 1, leaf = 0; owner === NOBODY && (leaf < clump.length || air < seen.length);) {
      const inClump = leaf < clump.length, gap = inClump ? 0 : gaps[air]!;
      const cell = inClump ? clump[leaf++]! : seen[air++]!;
      if (isPauseDue()) yield;
      if (gap > WIDEST_GAP) continue;
      for (const step of this.#steps) {
        const next = cell + step;
        if (flags[next]! & SEEN) continue;
        owner = owners[next] || (this.#isFirm(next) ? STAYS : NOBODY);
        if (owner !== NOBODY) break;
        flags[next]! |= SEEN;
        if (flags[next]! & LEAF) clump.push(next);
        else seen.push(next), gaps.push(gap + 1);
      }
    }
    yield* each(seen, (cell) => flags[cell]! &= ~SEEN);
    for (const cell of clump) {
      if (isPauseDue()) yield;
      flags[cell]! &= ~SEEN;
      owners[cell] = owner || STAYS;
      for (const step of this.#steps) {
        if (!(flags[cell + step]! & LEAF) || owners[cell + step] !== NOBODY) continue;
        owners[cell + step] = owners[cell]!;
        clump.push(cell + step);
      }
    }
  }

  /** Whether a cell holds something solid that is staying. If that proves to be fruit, it becomes foliage instead. */
  #isFirm(start: number): boolean {
    const flags = this.#flags;
    if (!this.#isSolid(start) || flags[start]! & (FIRM | FRUIT)) return (flags[start]! & FIRM) !== 0;
    const cells = [start];
    let firm = false;
    for (let i = 0; !firm && i < cells.length; i++) {
      for (const step of this.#steps) {
        if (this.#isSolid(cells[i]! + step) && !cells.includes(cells[i]! + step)) cells.push(cells[i]! + step);
      }
      firm = cells.length > FRUIT_CELLS || (flags[cells[i]!]! & FIRM) !== 0;
    }
    for (const cell of cells) {
      if (!firm && !(flags[cell]! & LEAF)) this.#leaves.push(cell);
      flags[cell]! |= firm ? FIRM : FRUIT | LEAF;
      if (!firm) forEachCell(this.#bricksOf(this.#cornerOf(cell)), (...at) => this.#fruitBricks.set(at.join(), at));
    }
    return firm;
  }

  #isSolid(cell: number): boolean {
    const flags = this.#flags;
    if (!(flags[cell]! & READ)) flags[cell]! |= this.#readSolid(this.#cornerOf(cell)) ? READ | SOLID : READ;
    return (flags[cell]! & SOLID) !== 0;
  }

  #readSolid(corner: Vec3): boolean {
    const x = corner[0], y = corner[1], z = corner[2], size = 1 << this.#shift, { min, max } = this.region;
    if (x < min[0] || y < min[1] || z < min[2] || x >= max[0] || y >= max[1] || z >= max[2]) return false;
    if (size <= BRICK_VOXELS) {
      const mask = this.#staying(x >> 3, y >> 3, z >> 3, SCRATCH);
      return mask !== EMPTY && boundsIn(mask, x & 7, y & 7, z & 7, size) !== 0;
    }
    let solid = false;
    forEachCell(this.#bricksOf(corner), (i, j, k) => solid ||= this.#staying(i, j, k, SCRATCH) !== EMPTY);
    return solid;
  }

  #staying(x: number, y: number, z: number, scratch?: Mask): Mask {
    const solid = maskAt(this.#scene.world, x, y, z, this.#kinds.bearing, scratch);
    return solid === EMPTY ? EMPTY : without(solid, this.#loose.maskAt(x, y, z));
  }

  /** A cell's lowest voxel. */
  #cornerOf(cell: number): Vec3 {
    const width = this.#steps[2]!, layer = this.#steps[4]!, min = this.#min, shift = this.#shift;
    return [
      cell % width + min[0] << shift,
      (cell % layer / width | 0) + min[1] << shift,
      (cell / layer | 0) + min[2] << shift,
    ];
  }

  #bricksOf(corner: Vec3): Box {
    return coarseBox(cubeAt(corner, 1 << this.#shift), BRICK_VOXELS);
  }

  /** Visits the cells in which a brick's mask has a voxel, with the place in the brick at which each starts. */
  #eachCell(
    x: number,
    y: number,
    z: number,
    mask: Mask,
    visit: (cell: number, i: number, j: number, k: number) => void,
  ): void {
    const shift = this.#shift, size = 1 << shift;
    if (shift >= BRICK_SHIFT) return visit(this.#cellAt(x << 3, y << 3, z << 3), 0, 0, 0);
    for (let k = 0; k < BRICK_VOXELS; k += size) {
      for (let j = 0; j < BRICK_VOXELS; j += size) {
        for (let i = 0; i < BRICK_VOXELS; i += size) {
          if (boundsIn(mask, i, j, k, size) !== 0) visit(this.#cellAt(8 * x + i, 8 * y + j, 8 * z + k), i, j, k);
        }
      }
    }
  }

  #cellAt(x: number, y: number, z: number): number {
    const shift = this.#shift, min = this.#min, steps = this.#steps;
    return (x >> shift) - min[0] + steps[2]! * ((y >> shift) - min[1]) + steps[4]! * ((z >> shift) - min[2]);
  }
}
