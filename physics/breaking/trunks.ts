// A tree that is cut through its trunk falls, however its crown has grown into its neighbours'. Voxels do not say which
// tree grew them, so the wood is shared out: each fragment goes with the cut if it is nearer to that than to the ground.
// Nearness is measured through the wood, and thin wood counts as long, so that trees part where they are thinnest.
import { VOXELS_PER_BRICK } from "@coppice/units";
import { clamp } from "@coppice/voxel/internal";
import { each, isPauseDue, those, type Work } from "../work.ts";
import type { Fragment, Fragments, Group } from "./fragments.ts";

/** What the search needs to know of the world. */
export interface Setting {
  readonly graph: Fragments;
  readonly isGround: (fragment: Fragment) => boolean;
  readonly maxBricks: number;
}

/** The length of a brick of wood as thick as the trunk, and the most that a brick of thinner wood counts for. */
const BRICK = 4, LONGEST_BRICK = 16 * BRICK;
/** What lies this many bricks below the cut, and is held up from there, stands for the ground. */
const FOOT_BRICKS = 4;
/** The cut starts further off than that, so that of two stems, the one that still stands keeps the crown. */
const HANDICAP = (FOOT_BRICKS + 2) * BRICK;
/** A trunk that is this near to the ground still stands on something: a hinge, a root or another stem. */
const STANDING = HANDICAP + 16 * BRICK;
/** Shares of a piece's fragments: a tree has bark or at least so many among leaves; and has so many twigs, or thin ties. */
const LEAFY = 0.1, TWIGGY = 0.03;
/** Ties are thin if together they are less than this share of the trunk. */
const THIN_TIES = 0.5;

/** The trees whose trunks are cut through at these fragments, which are all those in and beside a change. */
export function* findFelled(seeds: ReadonlySet<Fragment>, setting: Setting): Work<Group[]> {
  const { graph } = setting, trees: Group[] = [];
  for (const stem of (yield* findStems(seeds, graph)).sort((a, b) => b.girth - a.girth)) {
    if (stem.end.some((fragment) => graph.loose[fragment])) continue;
    const fragments = yield* new Sharing(stem, setting).fell();
    if (!fragments) continue;
    const tree: Group = { graph, fragments, voxels: 0 };
    yield* each(fragments, (fragment) => {
      graph.loose[fragment] = true;
      tree.voxels += graph.voxels[fragment]!;
    });
    trees.push(tree);
  }
  return trees;
}

/** Something that rises from a cut. */
interface Stem {
  /** Its fragments at the cut. */
  readonly end: readonly Fragment[];
  /** The voxels in the layer of bricks above those. */
  readonly girth: number;
}

function* findStems(seeds: ReadonlySet<Fragment>, graph: Fragments): Work<Stem[]> {
  const stems: Stem[] = [], seen = new Set<Fragment>();
  for (const seed of seeds) {
    if (isPauseDue()) yield;
    if (graph.loose[seed] || seen.has(seed) || graph.above(seed).every((next) => seeds.has(next))) continue;
    const end = [seed], up = new Set<Fragment>(), other = new Set<Fragment>();
    seen.add(seed);
    for (const fragment of end) {
      if (isPauseDue()) yield;
      const top = graph.bricks.y(fragment) + graph.span(fragment);
      for (const next of graph.neighbours(fragment, [])) {
        if (!seeds.has(next)) (graph.bricks.y(next) >= top ? up : other).add(next);
        else if (!seen.has(next)) seen.add(next), end.push(next);
      }
    }
    const girth = voxelsOf(graph, up);
    if (girth > voxelsOf(graph, other.difference(up))) stems.push({ end, girth });
  }
  return stems;
}

function voxelsOf(graph: Fragments, fragments: Iterable<Fragment>): number {
  let voxels = 0;
  for (const fragment of fragments) voxels += graph.voxels[fragment]!;
  return voxels;
}

/**
 * Dijkstra's search from a stem's end. Wherever it comes to the ground, that starts a rival search, which wins back
 * what is nearer to it. The rival goes only where the first has been, so little of a neighbour is ever looked at.
 */
class Sharing {
  readonly #stem: Stem;
  readonly #setting: Setting;
  /** The brick level of the stem's end, and its fullest brick. */
  readonly #level: number;
  readonly #fullest: number;
  /** How far each fragment that has been come to is from the cut or the ground, whichever is nearer. */
  readonly #distances = new Map<Fragment, number>();
  /** The keys of those. */
  readonly #claimed: Fragment[] = [];
  /** Those that are nearer to the ground. */
  readonly #standing = new Set<Fragment>();
  readonly #footed = new Map<Fragment, boolean>();
  /** The fragments to go on from, by distance. None is nearer than `#next`. */
  readonly #queue: Fragment[][] = [];
  #next = 0;

  constructor(stem: Stem, setting: Setting) {
    this.#stem = stem;
    this.#setting = setting;
    const { bricks, voxels } = setting.graph;
    this.#level = stem.end.reduce((least, fragment) => Math.min(least, bricks.y(fragment)), Infinity);
    this.#fullest = Math.min(
      stem.end.reduce((most, fragment) => Math.max(most, voxels[fragment]!), 0),
      VOXELS_PER_BRICK,
    );
  }

  /** What falls with the stem; `undefined` if it still stands, or is no tree. */
  *fell(): Work<Fragment[] | undefined> {
    if (!(yield* this.#share())) return undefined;
    const { graph, isGround } = this.#setting;
    const falling = yield* those(this.#claimed, (fragment) => !this.#standing.has(fragment));
    // What reaches out of the search may be anything, but a twig there just snaps.
    if (!(yield* those(falling, isGround)).every((fragment) => graph.isThin(fragment))) return undefined;
    const tree = yield* those(falling, (fragment) => !isGround(fragment));
    return (yield* this.#isTree(tree)) ? tree : undefined;
  }

  /** Returns whether the stem is clear of the ground. */
  *#share(): Work<boolean> {
    const { graph, isGround, maxBricks } = this.#setting, distances = this.#distances, standing = this.#standing;
    for (const fragment of this.#stem.end) this.#offer(fragment, HANDICAP, true);
    while (this.#next < this.#queue.length) {
      if (isPauseDue()) yield;
      const distance = this.#next, fragment = this.#queue[distance]?.pop();
      if (fragment === undefined) this.#next++;
      if (fragment === undefined || distances.get(fragment) !== distance) continue;
      if (distances.size > maxBricks) return false;
      const falls = !standing.has(fragment);
      if (falls && graph.bricks.y(fragment) <= this.#level && (yield* this.#isFoot(fragment))) {
        if (distance <= STANDING) return false;
        this.#offer(fragment, 0, false);
      } else if (!falls || !isGround(fragment)) {
        for (const other of graph.neighbours(fragment, [])) {
          const theirs = distances.get(other);
          if (falls && standing.has(other)) this.#offer(fragment, theirs! + this.#length(fragment), false);
          if (falls ? !graph.loose[other] : theirs !== undefined) {
            this.#offer(other, distance + this.#length(other), falls);
          }
        }
      }
    }
    return true;
  }

  #offer(fragment: Fragment, distance: number, falls: boolean): void {
    const known = this.#distances.get(fragment);
    if (known === undefined) this.#claimed.push(fragment);
    else if (distance >= known) return;
    this.#distances.set(fragment, distance);
    if (falls) this.#standing.delete(fragment);
    else this.#standing.add(fragment);
    (this.#queue[distance] ??= []).push(fragment);
    this.#next = Math.min(this.#next, distance);
  }

  #length(fragment: Fragment): number {
    const { graph } = this.#setting, voxels = graph.voxels[fragment]!;
    return graph.span(fragment) * clamp(Math.round(BRICK * this.#fullest / voxels), BRICK, LONGEST_BRICK);
  }

  /** Whether a fragment is well below the cut, and has a way to the ground that keeps as low. */
  *#isFoot(start: Fragment): Work<boolean> {
    const { graph, isGround } = this.#setting, level = this.#level - FOOT_BRICKS;
    if (graph.bricks.y(start) > level) return isGround(start);
    const seen = new Set([start]), pending = [start];
    let footed: boolean | undefined;
    for (let fragment; footed === undefined && (fragment = pending.pop()) !== undefined;) {
      if (isPauseDue()) yield;
      footed = isGround(fragment) || this.#footed.get(fragment);
      for (const other of graph.neighbours(fragment, [])) {
        if (graph.bricks.y(other) <= level && !seen.has(other)) seen.add(other), pending.push(other);
      }
    }
    for (const fragment of seen) this.#footed.set(fragment, footed ?? false);
    return footed ?? false;
  }

  /** Tells a tree from a pillar or a post, which anything that it is joined to holds up. */
  *#isTree(fragments: readonly Fragment[]): Work<boolean> {
    const { graph } = this.#setting, { end, girth } = this.#stem;
    const leafy = (yield* those(fragments, (fragment) => graph.isLeafy(graph.blockOf(fragment)))).length;
    if (leafy < LEAFY * fragments.length && !end.some((fragment) => graph.hasBark(fragment))) return false;
    let twigs = 0, ties = 0;
    for (const fragment of fragments) {
      if (isPauseDue()) yield;
      const around = graph.neighbours(fragment, []);
      if (graph.isThin(fragment) && around.every((other) => graph.isThin(other))) twigs++;
      if (around.some((other) => this.#standing.has(other))) ties += graph.voxels[fragment]!;
    }
    return twigs > TWIGGY * fragments.length || ties < THIN_TIES * girth;
  }
}
