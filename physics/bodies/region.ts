import {
  add,
  type Box,
  boxUnion,
  length,
  lerp,
  rotate,
  scale,
  subtract,
  type Vec3,
  type VoxelScene,
} from "@coppice/voxel";
import { grown, perAxis, turnedBox } from "@coppice/voxel/internal";
import { swept } from "../boxes.ts";
import { isSolidAt } from "../kinds.ts";
import type { ConvexPart } from "../shapes/body_shape.ts";
import { Ground, type GroundSettings } from "./ground.ts";
import type { Felling } from "./growth.ts";
import type { Rapier } from "./rapier.ts";
import type { SimBody } from "./sim_body.ts";
import { Space } from "./space.ts";

export interface RegionSettings extends GroundSettings {
  readonly gravity: number;
  readonly timeStep: number;
}

/** Room, in metres, for what a collision may do to a body's path within a step. */
export const MARGIN = 0.1;
/** The origin moves when the action is further from it than this, in metres. */
const ORIGIN_DRIFT = 128;
/** Above this many metres a second, a body needs more care than Rapier usually takes. */
const FAST = 2;
/** Steps between looking for colliders to drop. */
const TIDY_STEPS = 240;
/** A body is large if its box is so many tiles from corner to corner, and a speck if it is under the second figure. */
const LARGE_TILES = 3, SPECK_TILES = 1 / 4;

const spanOf = ({ min, max }: Box): number => length(subtract(max, min));

/** One of Rapier's worlds, with the ground in it, for bodies that are near enough to share an origin. */
export class Region {
  readonly space: Space;
  ground: Ground;
  readonly #settings: RegionSettings;
  #steps = 0;
  /** Rapier wakes whatever is moved, even by a change of origin, so these are put back to sleep after its next step. */
  #shiftedSleepers: SimBody[] = [];

  constructor(rapier: Rapier, scene: VoxelScene, settings: RegionSettings, near: Vec3) {
    this.#settings = settings;
    this.space = new Space(rapier, settings.gravity, settings.timeStep);
    this.ground = new Ground(this.space, scene, settings);
    this.moveOrigin(near, []);
  }

  setScene(scene: VoxelScene): void {
    this.ground.clear();
    this.ground = new Ground(this.space, scene, this.#settings);
  }

  /** Runs a fixed step of its bodies. `prepare` is called once the origin is settled. */
  step(bodies: readonly SimBody[], prepare: (space: Space) => void): void {
    const awake = new Set(bodies.filter((body) => body.state === "awake"));
    if (awake.size > 0) {
      const { min, max } = [...awake].map((body) => body.bounds).reduce(boxUnion), middle = lerp(min, max, 0.5);
      if (length(subtract(middle, this.space.origin)) > ORIGIN_DRIFT) this.moveOrigin(middle, bodies);
    }
    // A speck can lie in a pit that the colliders pass over. Unless it is put to sleep, it sinks and is lifted out for ever.
    const specks: SimBody[] = [];
    let anyFast = false;
    for (const body of awake) {
      if (this.#unbury(body) && spanOf(body.shape.bounds) < SPECK_TILES * this.ground.tileSize) specks.push(body);
      this.#cover(body);
      const fast = length(body.velocity) > FAST;
      body.cylinders!.setFast(fast);
      anyFast ||= fast;
    }
    prepare(this.space);
    this.space.step(anyFast, (collider, other) => {
      const felling = this.space.world.getCollider(collider).parent()?.userData as Felling | undefined;
      return felling !== undefined && this.ground.letsThrough(other, felling);
    });
    for (const body of this.#shiftedSleepers) if (!awake.has(body)) body.sleep();
    this.#shiftedSleepers = [];
    for (const speck of specks) speck.sleep();
    for (const body of bodies) body.read(awake.has(body));
    if (++this.#steps % TIDY_STEPS !== 0) return;
    // A sleeper keeps its ground, as a knock can wake it in the middle of a step.
    for (const body of bodies) if (body.state === "asleep") this.#cover(body);
    this.ground.dropUnused();
  }

  /** It lands on a tile's corner, so that a scene moved by whole tiles gives Rapier the very same numbers. */
  moveOrigin(near: Vec3, bodies: readonly SimBody[]): void {
    const { tileSize } = this.ground;
    this.space.origin = perAxis((axis) => {
      const corner = Math.floor(near[axis] / tileSize + 1 / 3) * tileSize;
      return Math.abs(corner - near[axis]) <= tileSize ? corner : near[axis];
    });
    this.#shiftedSleepers = bodies.filter((body) => body.state === "asleep");
    this.ground.followOrigin();
    for (const body of bodies) body.followOrigin();
  }

  /** False only if no water is near a body. The box of a large one has too many tiles to be worth asking. */
  mayBeWet(body: SimBody): boolean {
    const { ground } = this;
    return this.#isLarge(body) || ground.tilesRound(body, 0, body.bounds).some((tile) => ground.isWet(tile));
  }

  #isLarge({ bounds }: SimBody): boolean {
    return spanOf(bounds) >= LARGE_TILES * this.ground.tileSize;
  }

  /** A sleeper makes do with a collider that is out of date. The edit was not near it, or it would be awake. */
  #cover(body: SimBody): void {
    const { ground } = this, asleep = body.state === "asleep";
    this.reachOf(body).forEach((box, part) => {
      for (const tile of ground.tilesRound(body, part, box)) {
        if (!(asleep && tile.collider)) ground.solidify(tile, body.felling);
      }
    });
  }

  /** Boxes round all that a body could reach in a step. A large body has one for each part, as its own is mostly air. */
  reachOf(body: SimBody): Box[] {
    const { bounds, shape, pose } = body, { timeStep } = this.#settings, travel = scale(body.velocity, timeStep);
    const turn = Math.min(length(body.spin) * timeStep, 1) * spanOf(bounds) / 2;
    const boxes = this.#isLarge(body)
      ? shape.parts.map((part) => turnedBox(part.bounds, pose.centre, pose.rotation))
      : [bounds];
    return boxes.map((box) => grown(swept(box, travel), MARGIN + turn));
  }

  /** The ground's colliders are hollow, so a body that is inside rock must be lifted out, or it would fall through. Returns whether it was. */
  #unbury(body: SimBody): boolean {
    const { scene } = this.ground, { world } = scene, { centre, rotation } = body.pose, { parts } = body.shape;
    const middleOf = ({ bounds: { min, max } }: ConvexPart) => add(centre, rotate(lerp(min, max, 0.5), rotation));
    if (!parts.every((part) => isSolidAt(scene, middleOf(part)))) return false;
    const [x, y, z] = middleOf(parts[0]!);
    let row = Math.floor(y / world.voxelSize);
    while (isSolidAt(scene, [x, (row + 0.5) * world.voxelSize, z])) row++;
    body.moveTo({ centre: add(centre, [0, row * world.voxelSize - body.bounds.min[1], 0]), rotation });
    body.velocity = [0, 0, 0];
    return true;
  }
}
