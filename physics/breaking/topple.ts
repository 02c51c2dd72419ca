// A tree that is cut straight across can balance on its stump, or be propped up by its own limbs. Wind would bring a
// real one down, and whoever felled it expects it to fall. So one that stalls is leant on, steadily, until it is down.
import {
  add,
  cross,
  dot,
  length,
  normalize,
  rotate,
  scale,
  subtract,
  type Vec3,
  type VoxelScene,
} from "@coppice/voxel";
import type { SimBody } from "../bodies/sim_body.ts";
import { isSolidAt } from "../kinds.ts";
import type { BodyShape } from "../shapes/body_shape.ts";

/** Seconds for a tree to land on its stump and start to go by itself; to come down unhindered; and to be watched. */
const FIRST_LOOK = 1, HUNG_UP = 5, LAST_LOOK = 15;
/** Cosines of its lean: at 5 degrees it has a way to go, at 45 it may rest, and at 65 a push ends. */
const LEANING = 0.996, FALLEN = 0.707, PUSHED_OVER = 0.423;
/** In radians a second: a tree that turns more slowly than the first has stalled, and a push keeps up the second. */
const STALLED_SPIN = 0.05, PUSHED_SPIN = 0.4;
/** Each second that a tree has hung up adds this many times its first strength to the push. */
const GROWING_PUSH = 2;
/** A crown is on a stump if there is this many metres of air under its edges. */
const CLEARANCE = 0.3;
/** The foot is what lies within this share of the way up to the centre of mass. */
const FOOT_SHARE = 0.1;
/** A slender thing's foot reaches out no further than this share of that height. */
const WIDEST_FOOT = 0.4;
/** A tree that is branched to the ground fills less than this share of its box, and is at least this tall for its width. */
const AIRY = 0.05, TALL = 0.8;
/** A tree that is aimed starts to turn at so many radians a second, and is kept to its line for at most so many seconds. */
const TIPPED_SPIN = 0.25, AIMED = 4;
const UP: Vec3 = [0, 1, 0];

interface Fall {
  /** Seconds since the cut. */
  age: number;
  /** The level axis that it is being turned about, during a push. */
  axis: Vec3 | undefined;
}

/** The line that a felled tree is being kept to. */
interface Aim {
  /** The level axis that it turns about. */
  readonly axis: Vec3;
  /** Seconds since it was tipped. */
  age: number;
}

/** How far a tree has got in its fall. */
export interface FallNotes {
  /** The seconds since it was felled, while it is still being watched. */
  readonly falling?: number;
  readonly aim?: Aim;
}

/** Watches trees that have just been cut from the world. */
export class Toppler {
  readonly #falls = new Map<SimBody, Fall>();
  readonly #aims = new Map<SimBody, Aim>();
  readonly #gravity: number;

  constructor(gravity: number) {
    this.#gravity = gravity;
  }

  /** Takes a piece with leaves or bark that has just been cut from a scene. A bush, a limb or a clod is left as it lands. */
  watch(piece: SimBody, scene: VoxelScene): void {
    if (isTreeShaped(piece.shape) || isPerched(piece, scene)) this.#falls.set(piece, { age: 0, axis: undefined });
  }

  /** Tips a piece in a direction, and keeps it to that line until it is well over, as the uncut wood of a real felling does. */
  aim(piece: SimBody, [x, , z]: Vec3): void {
    const axis = normalize([z, 0, -x]);
    piece.spin = scale(axis, TIPPED_SPIN);
    this.#aims.set(piece, { axis, age: 0 });
  }

  /** What a save must keep of a tree's fall. */
  notesOn(tree: SimBody): FallNotes {
    const aim = this.#aims.get(tree);
    return { falling: this.#falls.get(tree)?.age, aim: aim && { ...aim } };
  }

  /** Takes a tree from a save. */
  resume(tree: SimBody, { falling, aim }: FallNotes): void {
    if (falling !== undefined && tree.felling) this.#falls.set(tree, { age: falling, axis: undefined });
    if (aim) this.#aims.set(tree, { ...aim });
  }

  /** Follows a fixed step. */
  step(seconds: number): void {
    for (const [piece, aim] of this.#aims) {
      const { state, velocity, spin, pose } = piece, { axis } = aim;
      if (state === "waiting") continue;
      if (state !== "awake" || (aim.age += seconds) > AIMED || rotate(UP, pose.rotation)[1] < FALLEN) {
        this.#aims.delete(piece);
      } else {
        piece.velocity = subtract(velocity, scale(axis, dot(velocity, axis)));
        piece.spin = scale(axis, dot(spin, axis));
      }
    }
    for (const [tree, fall] of this.#falls) {
      if (tree.state === "waiting") continue;
      if (tree.state === "removed" || tree.kinematic || (fall.age += seconds) > LAST_LOOK) {
        this.#falls.delete(tree);
        continue;
      }
      const top = rotate(UP, tree.pose.rotation), aimed = this.#aims.get(tree)?.axis;
      if (top[1] < PUSHED_OVER) fall.axis = undefined;
      // One that was aimed may have its weight behind the cut, and must be caught before it has gathered speed that way.
      else if (aimed && dot(tree.spin, aimed) < STALLED_SPIN) fall.axis = aimed;
      else if (top[1] > FALLEN && fall.age >= FIRST_LOOK && length(tree.spin) < STALLED_SPIN) {
        fall.axis ??= normalize(cross(UP, top[1] < LEANING ? top : overhangOf(tree.shape)));
      }
      if (top[1] > FALLEN && fall.age > HUNG_UP) tree.felling!.crushing = true;
      if (fall.axis) this.#push(tree, fall.axis, seconds * Math.max(1, 1 + GROWING_PUSH * (fall.age - HUNG_UP)));
    }
  }

  /** The torque is at most that of the tree's weight at the end of an arm as long as its centre of mass is high, at first. */
  #push(tree: SimBody, axis: Vec3, seconds: number): void {
    const { bounds, inertia, volume } = tree.shape, lacking = PUSHED_SPIN - dot(tree.spin, axis);
    const most = this.#gravity * -bounds.min[1] * volume / Math.max(...inertia) * seconds;
    if (lacking > 0 && most > 0) tree.spin = add(tree.spin, scale(axis, Math.min(lacking, most)));
  }
}

/** The corners of its foot, in plan, measured from its centre of mass. */
function footOf({ parts, bounds }: BodyShape): Vec3[] {
  const foot: Vec3[] = [], top = (1 - FOOT_SHARE) * bounds.min[1];
  for (const { points } of parts) {
    for (let i = 0; i < points.length; i += 3) if (points[i + 1]! <= top) foot.push([points[i]!, 0, points[i + 2]!]);
  }
  return foot;
}

/** The level direction from its foot to its centre of mass. */
function overhangOf(shape: BodyShape): Vec3 {
  const way = normalize(scale(footOf(shape).reduce(add, [0, 0, 0]), -1));
  return length(way) > 0 ? way : [1, 0, 0];
}

function isAiry({ bounds, volume }: BodyShape): boolean {
  const [width, height, depth] = subtract(bounds.max, bounds.min);
  return volume < AIRY * width * height * depth;
}

/** Whether a piece is a whole crown, cut just under its fork, with its weight over the cut. */
function isPerched(
  { shape, bounds: { min, max }, pose: { centre: [x, y, z] }, felling }: SimBody,
  scene: VoxelScene,
): boolean {
  const { cut } = felling!, under = cut.min[1] - CLEARANCE;
  if (!isAiry(shape) || y < cut.max[1] || x < cut.min[0] || x > cut.max[0] || z < cut.min[2] || z > cut.max[2]) {
    return false;
  }
  const edges: Vec3[] = [[min[0], under, z], [max[0], under, z], [x, under, min[2]], [x, under, max[2]]];
  return edges.filter((edge) => !isSolidAt(scene, edge)).length > edges.length / 2;
}

function isTreeShaped(shape: BodyShape): boolean {
  const { min, max } = shape.bounds, [width, height, depth] = subtract(max, min), way = overhangOf(shape);
  // Leaves can hang a twig's centre of mass below all of its wood.
  if (min[1] >= 0) return false;
  if (isAiry(shape) && height > TALL * Math.max(width, depth)) return true;
  return footOf(shape).every((corner) => dot(corner, way) <= WIDEST_FOOT * -min[1]);
}
