// Finds what a cut has left with no way to the ground.
//
// Stout fragments that touch make up a limb, which is firm if it reaches the ground. Twigs, the thin fragments among
// leaves, join limbs too, but bear only so much. A tree that is cut through its trunk and is still joined to its
// neighbours is parted from them in `trunks.ts`.
import { BLOCK_VOXELS, BRICK_VOXELS, BRICKS_PER_BLOCK } from "@coppice/units";
import { AIR, type Box, type VoxelChange, type VoxelScene } from "@coppice/voxel";
import { cubeAt, grown, scaled } from "@coppice/voxel/internal";
import { touches } from "../boxes.ts";
import { FULL_START } from "../brick_list.ts";
import { boundOf, boundsIn, holds } from "../masks.ts";
import { each, isPauseDue, type Work } from "../work.ts";
import { type Block, type Fragment, Fragments, type Group, SIDES } from "./fragments.ts";
import type { Sight } from "./pace.ts";
import { findFelled } from "./trunks.ts";

export interface SupportSettings {
  /** False for a piece that is already loose: nothing in it is ground. */
  readonly grounded: boolean;
  readonly reach: number;
  readonly maxBricks: number;
  readonly isReady: ((box: Box) => boolean) | undefined;
  readonly see: Sight;
}

interface Limb {
  readonly firm: boolean;
  readonly fragments: readonly Fragment[];
  readonly twigs: readonly Fragment[];
}

/** The most voxels that twigs alone hold up. */
const TWIG_STRENGTH = 100_000;
/** Where no group has ground under it, the lowest stays, of those that are at least this share of the largest. */
const BASE_SHARE = 0.02;

/** The groups that a change has set loose, largest first. */
export function* findLoose(scene: VoxelScene, change: VoxelChange, settings: SupportSettings): Work<Group[]> {
  const search = new Search(scene, change, settings), { graph } = search, seeds = yield* search.seeds();
  let loose: Group[] = [];
  let supported = settings.grounded && change.box.min[1] <= scene.world.bounds.min[1];
  for (const seed of seeds) {
    if (isPauseDue()) yield;
    if (graph.taken[seed]) continue;
    const group = yield* search.groupOf(seed);
    if (group) loose.push(group);
    else supported = true;
  }
  if (settings.grounded) {
    // A group that tears away from twigs may be one of these trees, with more of its neighbours than is its due.
    const free = loose.filter(({ fragments }) => graph.loose[fragments[0]!]), trees = yield* search.treesCutAt(seeds);
    const torn: Group[] = [];
    for (const group of loose) {
      if (!group.fragments.some((fragment) => graph.loose[fragment])) torn.push(group);
      yield;
    }
    loose = [...free, ...trees, ...torn];
    supported ||= trees.length > 0;
  }
  loose.sort((a, b) => b.voxels - a.voxels);
  if (supported || loose.length === 0) return loose;
  // It all floated before the cut, as an island or a loose piece does, so its main part stays as it is.
  const bottom = ({ fragments }: Group) =>
    fragments.reduce((least, fragment) => Math.min(least, graph.bricks.y(fragment)), Infinity);
  const base = !settings.grounded ? loose[0] : loose.filter(({ voxels }) => voxels >= BASE_SHARE * loose[0]!.voxels)
    .reduce((lowest, group) => bottom(group) < bottom(lowest) ? group : lowest);
  return loose.filter((group) => group !== base);
}

class Search {
  readonly graph: Fragments;
  readonly #scene: VoxelScene;
  readonly #change: VoxelChange;
  readonly #settings: SupportSettings;
  /** In voxels. What reaches out of it counts as ground. */
  readonly #range: Box;
  readonly #limbs: Limb[] = [];

  constructor(scene: VoxelScene, change: VoxelChange, settings: SupportSettings) {
    this.#scene = scene;
    this.#change = change;
    this.#settings = settings;
    this.graph = new Fragments(scene, settings.see);
    this.#range = grown(change.box, settings.reach);
  }

  /** The fragments in and beside each changed brick, in an order that does not depend on how they came to change. */
  *seeds(): Work<Set<Fragment>> {
    const { graph } = this, seeds = new Set<Fragment>();
    for (const changed of this.#change.blocks.toSorted((a, b) => a.z - b.z || a.y - b.y || a.x - b.x)) {
      const block = graph.block(changed.x, changed.y, changed.z);
      const bricks = Array.from(changed.bricks, (word) => word | 0);
      for (let i = 0; i < BRICKS_PER_BLOCK; i++) {
        if (!holds(bricks, i)) continue;
        if (isPauseDue()) yield;
        const x = block.x << 3 | i & 7, y = block.y << 3 | i >> 3 & 7, z = block.z << 3 | i >> 6;
        for (const fragment of graph.at(block, 0, x, y, z)) seeds.add(fragment);
        SIDES.forEach(([dx, dy, dz], side) => {
          for (const fragment of graph.at(block, side, x + dx, y + dy, z + dz)) seeds.add(fragment);
        });
      }
    }
    return seeds;
  }

  /** All that is joined to a fragment, unless it is held up. */
  *groupOf(seed: Fragment): Work<Group | undefined> {
    const { graph } = this, { taken, limb: limbOf } = graph;
    const group: Group = { graph, fragments: [], voxels: 0 }, pending = [seed], around: Fragment[] = [];
    const take = (fragment: Fragment): void => {
      taken[fragment] = true;
      group.fragments.push(fragment);
      group.voxels += graph.voxels[fragment]!;
    };
    let hanging = false;
    for (let fragment; (fragment = pending.pop()) !== undefined;) {
      if (isPauseDue()) yield;
      if (taken[fragment]) continue;
      if (!this.#isTwig(fragment)) {
        const limb = this.#limbs[limbOf[fragment]!] ?? (yield* this.#explore(fragment));
        if (limb.firm) return undefined;
        yield* each(limb.fragments, take);
        yield* each(limb.twigs, (twig) => pending.push(twig));
        continue;
      }
      around.length = 0;
      let held = false;
      for (const other of graph.neighbours(fragment, around)) {
        held ||= !this.#isTwig(other) && (this.#limbs[limbOf[other]!] ?? (yield* this.#explore(other))).firm;
      }
      if (held) hanging = true;
      else {
        take(fragment);
        for (const other of around) if (!taken[other]) pending.push(other);
      }
    }
    if (this.#isSpent() || (hanging && group.voxels <= TWIG_STRENGTH)) return undefined;
    if (!hanging) yield* each(group.fragments, (fragment) => graph.loose[fragment] = true);
    return group;
  }

  treesCutAt(seeds: ReadonlySet<Fragment>): Work<Group[]> {
    const { maxBricks } = this.#settings;
    return findFelled(seeds, { graph: this.graph, isGround: (fragment) => this.#isGround(fragment), maxBricks });
  }

  /** Finds a fragment's limb: depth first and downwards, so that a firm one is soon known to be, with little of it seen. */
  *#explore(start: Fragment): Work<Limb> {
    const { graph } = this, limbOf = graph.limb;
    const number = limbOf[start] = this.#limbs.length, fragments = [start], twigs: Fragment[] = [];
    const pending = [start], around: Fragment[] = [];
    let firm = false;
    for (let fragment; !firm && (fragment = pending.pop()) !== undefined;) {
      if ((firm = this.#isGround(fragment) || this.#isSpent())) break;
      if (isPauseDue()) yield;
      around.length = 0;
      for (const other of graph.neighbours(fragment, around)) {
        if (limbOf[other] === number) continue;
        // A limb that is not firm has been seen whole, so any other that this one meets is firm.
        if (limbOf[other]! >= 0) firm = true;
        else if (this.#isTwig(other)) twigs.push(other);
        else limbOf[other] = number, fragments.push(other), pending.push(other);
      }
    }
    return this.#limbs[number] = { firm, fragments, twigs };
  }

  #isSpent(): boolean {
    return this.graph.bricks.length > this.#settings.maxBricks;
  }

  #isTwig(fragment: Fragment): boolean {
    const { graph } = this;
    return graph.isThin(fragment) && graph.isLeafy(graph.blockOf(fragment)) && !this.#isGround(fragment);
  }

  #isGround(fragment: Fragment): boolean {
    if (!this.#settings.grounded) return false;
    const { bricks } = this.graph, block = this.graph.blockOf(fragment);
    const floor = this.#scene.world.bounds.min[1] - 8 * bricks.y(fragment);
    if (floor >= 0 && boundOf(boundsIn(bricks.mask(fragment), 0, 0, 0, 8), 1) <= floor) return true;
    if ((block.anchored ??= this.#isAnchored(block))) return true;
    return bricks.start(fragment) === FULL_START &&
      this.#isUnderside(bricks.x(fragment), bricks.y(fragment), bricks.z(fragment));
  }

  /** Streamed land is a crust that does not reach the bottom of the world. Its underside has nothing at all beneath it. */
  #isUnderside(x: number, y: number, z: number): boolean {
    const { world, streaming } = this.#scene, size = BRICK_VOXELS * world.voxelSize;
    if (!streaming?.altitude || world.brickId(x, y - 1, z) !== AIR) return false;
    if (y * size >= streaming.altitude(x * size, z * size)) return false;
    const lowest = Math.floor(world.occupiedBounds()!.min[1] / BRICK_VOXELS);
    this.#settings.see(scaled({ min: [x, lowest, z], max: [x + 1, y, z + 1] }, BRICK_VOXELS));
    for (let below = y - 2; below >= lowest; below--) if (world.brickId(x, below, z) !== AIR) return false;
    return true;
  }

  /** Whether a block is out of range, or borders on a part of the world that is not there yet. */
  #isAnchored({ x, y, z }: Block): boolean {
    const box = scaled(cubeAt([x, y, z], 1), BLOCK_VOXELS);
    if (!touches(box, this.#range)) return true;
    return this.#settings.isReady?.(scaled(grown(box, 1), this.#scene.world.voxelSize)) === false;
  }
}
