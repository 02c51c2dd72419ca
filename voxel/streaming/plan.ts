// Decides what should change in the quadtree of tiles. It knows nothing of voxels, jobs or time.
import { type Box, boxIntersection } from "../maths/geometry.ts";
import type { Attention } from "./attention.ts";
import { forEachTile, TileNode } from "./tile_tree.ts";

/**
 * One step towards the rings that the viewers need. Each swaps the shown leaves under `node` for other tiles over the
 * same ground: `show` for the node itself, `split` for its quarters, and `evict` for nothing.
 */
export interface Change {
  readonly kind: "show" | "split" | "evict";
  readonly node: TileNode;
  /** Lower is sooner. */
  readonly priority: number;
  /** Picks the quarters of a split that would at once be split again, and so are left out for their own quarters. */
  readonly skips?: (quarter: TileNode) => boolean;
}

/** What the rings should be. Lengths are voxels. */
export interface Demand {
  readonly attention: Attention;
  /** Boxes that need full detail wherever the viewers are. */
  readonly held: readonly Box[];
  /** How far ring 0 reaches; each further ring reaches twice as far. */
  readonly radius: number;
  /** How far anything is shown. */
  readonly horizon: number;
  /** How much further off a tile out of view counts, in choosing its ring. */
  readonly unseen: number;
  /** Goes straight to the tiles needed. Otherwise each change is a step of one or two rings, which is quick to swap in. */
  readonly direct: boolean;
  /** Keeps no tile finer than is needed, so the rings do not depend on where the viewers have been. */
  readonly exact?: boolean;
}

/** A tile is coarsened only this much further off than it is refined, so that pacing to and fro regenerates nothing. */
const HYSTERESIS = 1.2;
/** How much further off a tile out of view counts, in choosing what to generate first. */
const UNSEEN_DELAY = 2;
/** Empty ground is first filled with rings of this share of their reach, which two steps of two rings then complete. */
const DRAFT_REACH = 1 / 16;
/** Priorities: what is held comes first, then holes, and then the rest, from 0 up. */
const HELD = -2, HOLE = -1;
/** A change is tried this often, as a worker's death need not be the tile's fault. */
export const MAX_ATTEMPTS = 2;

/** Whether a change of this priority is for a hold, or fills empty ground. */
export function isPressing(priority: number): boolean {
  return priority < HOLE;
}

/** The tiles of the outermost ring, and so everything under them. */
export class TileForest {
  readonly #roots = new Map<string, TileNode>();

  /** `bounds` are the world's, in voxels. */
  constructor(readonly bounds: Box, readonly outermostRing: number) {}

  /** Forgets a node that has been evicted, if it is a root. Any other stays as a leaf that is not shown. */
  remove({ ring, x, z }: TileNode): void {
    if (ring === this.outermostRing) this.#roots.delete(`${x},${z}`);
  }

  /** Lets every change that failed be tried again. */
  forgetFailures(nodes: Iterable<TileNode> = this.#roots.values()): void {
    for (const node of nodes) {
      node.failures = 0;
      this.forgetFailures(node.children ?? []);
    }
  }

  /** Whether every column of the world that a box of voxels reaches into is shown at full detail. */
  isDetailed(box: Box): boolean {
    let detailed = true;
    this.#forEachRoot(box, (x, z) => detailed &&= this.#roots.get(`${x},${z}`)?.isDetailed(box) ?? false);
    return detailed;
  }

  /** The changes that can be made now, soonest first. No two of them touch the same ground. */
  plan(demand: Demand): Change[] {
    const { attention, held, horizon } = demand;
    for (const box of [...attention.surroundings(horizon), ...held]) {
      this.#forEachRoot(box, (x, z) => {
        if (this.#roots.has(`${x},${z}`)) return;
        const root = new TileNode(this.outermostRing, x, z);
        if (root.touches(box) && remoteness(root, demand, horizon, 1) < 1) this.#roots.set(`${x},${z}`, root);
      });
    }
    const changes: Change[] = [];
    for (const node of this.#roots.values()) {
      if (!isOverdue(remoteness(node, demand, horizon, 1), demand)) this.#visit(node, demand, changes);
      else this.#evict(node, changes);
    }
    return changes.sort((a, b) => a.priority - b.priority);
  }

  /** A root that still has detail under it is dropped a leaf at a time, to keep each change quick. */
  #evict(root: TileNode, changes: Change[]): void {
    const shown = root.children ? root.leaves().filter((leaf) => leaf.shown) : [];
    for (const node of shown.length > 0 ? shown : [root]) changes.push({ kind: "evict", node, priority: 0 });
  }

  #visit(node: TileNode, wider: Demand, changes: Change[]): void {
    const demand = narrowed(wider, node);
    if (node.ring === 0) return node.shown ? undefined : propose("show", node, demand, changes);
    const remote = remoteness(node, demand, rangeOf(node, demand)), { direct } = demand;
    const filledFiner = direct ? remote < 1 : remote < DRAFT_REACH && node.failures === 0;
    if (!node.children && !node.shown && filledFiner) node.children = node.quarters(this.bounds);

    if (!node.children) {
      if (!node.shown) propose("show", node, demand, changes);
      else if (remote < 1) propose("split", node, demand, changes);
    } else if (direct ? isOverdue(remote, demand) : remote > HYSTERESIS ? isShallow(node) : hasFailedHole(node)) {
      propose("show", node, demand, changes, remote);
    } else {
      for (const child of node.children) this.#visit(child, demand, changes);
    }
  }

  #forEachRoot({ min, max }: Box, visit: (x: number, z: number) => void): void {
    const columns = boxIntersection({ min: [min[0], -Infinity, min[2]], max: [max[0], Infinity, max[2]] }, this.bounds);
    if (columns) forEachTile(columns, this.outermostRing, visit);
  }
}

/** A demand with only those holds that touch a node, so that thousands of them are not each tried on every tile. */
function narrowed(demand: Demand, node: TileNode): Demand {
  return demand.held.length === 0 ? demand : { ...demand, held: demand.held.filter((box) => node.touches(box)) };
}

/** Whether a tile is so remote that what is under it should go. */
function isOverdue(remote: number, { exact }: Demand): boolean {
  return exact ? remote >= 1 : remote > HYSTERESIS;
}

/** A tile is split when it is nearer than this. */
function rangeOf({ ring }: TileNode, { radius }: Demand): number {
  return radius * 2 ** (ring - 1);
}

/** Whether a node's leaves are at most two rings below it. */
function isShallow({ children = [] }: TileNode): boolean {
  return children.every((child) => child.children?.every((grandchild) => !grandchild.children) ?? true);
}

/** Whether one of a node's quarters has failed to fill empty ground. The node itself then stands in for them. */
function hasFailedHole({ children = [], failures }: TileNode): boolean {
  return failures === 0 && children.some((child) => child.failures === 1 && !child.shown && !child.children);
}

/** `overdue` is the remoteness of a node that is to replace those under it. */
function propose(kind: Change["kind"], node: TileNode, demand: Demand, changes: Change[], overdue?: number): void {
  if (node.failures >= MAX_ATTEMPTS) return;
  // The lower this is, the larger its cells are on screen.
  const remote = demand.attention.distance(node, UNSEEN_DELAY, true) / rangeOf(node, demand);
  // The longer overdue, the sooner: or a viewer who outruns the workers would leave detail behind for ever.
  let priority = overdue === undefined ? remote : overdue ** -4;
  if (kind === "show" && node.leaves().some((leaf) => !leaf.shown)) priority = HOLE - 1 / (2 + remote);
  if (isHeld(node, demand)) priority = HELD;
  // After a failure it takes one ring at a time, so as to come as near to the tile that fails as it can.
  const skips = kind === "split" && node.ring > 1 && node.failures === 0
    ? (quarter: TileNode) => remoteness(quarter, demand, rangeOf(quarter, demand)) < 1
    : undefined;
  changes.push({ kind, node, priority, skips });
}

function isHeld(node: TileNode, { held }: Demand): boolean {
  for (const box of held) if (node.touches(box)) return true;
  return false;
}

/** A tile's distance as a share of `range`: under 1 if it is in range. */
function remoteness(node: TileNode, demand: Demand, range: number, unseen: number = demand.unseen): number {
  return isHeld(node, demand) ? 0 : demand.attention.distance(node, unseen) / range;
}
