import type { Character, Physics } from "@coppice/physics";
import { holdsAny, kindsOf } from "@coppice/physics/internal";
import type { Camera } from "@coppice/render";
import { add, length, normalize, scale, type Vec3, Volume } from "@coppice/voxel";
import { clamp, perAxis } from "@coppice/voxel/internal";
import type { Movement } from "../input/bindings.ts";
import type { Intent, Look } from "../input/intent.ts";
import { turnTowards } from "./bearing.ts";
import { FirstPersonCamera } from "./first_person.ts";

/** The distance's factor for each notch of the wheel. */
const ZOOM = 0.88;
/** Once what pushed it in has gone, it is back in about this many seconds. */
const RETURN_LAG = 0.35;
/** The gap to walls, as a share of the character's radius or height, so that it always fits inside the character. */
const GAP = 1 / 3;
/** And at most, since each voxel within it is read. */
const MOST_GAP_VOXELS = 8;
/** Any slower, in metres a second, and the character keeps facing the way that it did. */
const TURNING_SPEED = 0.2;

/**
 * Walks a character as the player asks, and follows it from behind. It never enters a wall: it comes in at once to where
 * it has a clear line to the character's head and a gap all round, and eases out again. Leaves and water do not stop it.
 */
export class ThirdPersonCamera extends FirstPersonCamera {
  /** How far behind the head it stays if there is room, in metres. */
  distance = 3.5;
  /** The least and the greatest distance that zooming reaches. */
  limits: readonly [nearest: number, furthest: number] = [1, 10];
  /** How far to the right of the head it stays, as a share of its distance. */
  shoulder = 0.15;
  /** The bearing that the character's body should be drawn at, as for `yaw`. It follows the way that it walks. */
  facing = 0;
  readonly #physics: Physics | undefined;
  #boom = Infinity;
  /** The length of the last step, the time at its end, and the time that was last viewed. */
  #seconds = 0;
  #time = 0;
  #viewed = 0;

  /** With `physics`, it also stays in front of props and loose pieces. */
  constructor(character: Character, physics?: Physics) {
    super(character);
    this.#physics = physics;
    this.pitch = -12;
  }

  /** Turns and zooms. */
  override turn(look: Look): void {
    super.turn(look);
    if (look.zoom !== 0) this.distance = clamp(this.distance * ZOOM ** look.zoom, ...this.limits);
  }

  /** Steps the character, and turns its body. */
  override step(seconds: number, intent: Intent<Movement>): void {
    super.step(seconds, intent);
    this.#time += this.#seconds = seconds;
    const { velocity } = this.character;
    if (Math.hypot(velocity[0], velocity[2]) > TURNING_SPEED) this.facing = turnTowards(this.facing, velocity, seconds);
  }

  /** Where to draw the character's feet, so that it keeps still in the picture. */
  feet(blend: number = 1): Vec3 {
    return this.between(this.character.position, blend);
  }

  /** The point of view. */
  override view(blend: number = 1): Camera {
    const { scene, settings: { radius, height }, eye, position } = this.character;
    const gap = Math.min(GAP * Math.min(radius, height), MOST_GAP_VOXELS * scene.world.voxelSize);
    // The eye lags behind a step down, and may then be above the head.
    const head: Vec3 = [eye[0], clamp(eye[1], position[1] + gap, position[1] + height - gap), eye[2]];
    const glided = this.between(head, blend), pivot = this.#isClear(glided, gap) ? glided : head;
    const back = add(scale(this.direction, -1), scale(this.right, this.shoulder)), way = normalize(back);

    const now = this.#time + (blend - 1) * this.#seconds, full = this.distance * length(back);
    const eased = full - Math.max(full - this.#boom, 0) * Math.exp(Math.min(this.#viewed - now, 0) / RETURN_LAG);
    let boom = Math.min(eased, this.#lineOfSight(pivot, way, eased + gap) - gap);
    while (boom > 0 && !this.#isClear(add(pivot, scale(way, boom)), gap)) boom -= gap / 4;
    [this.#boom, this.#viewed] = [Math.max(boom, 0), now];
    return this.from(add(pivot, scale(way, this.#boom)));
  }

  #lineOfSight(from: Vec3, way: Vec3, maxDistance: number): number {
    const { scene } = this.character, { collidable } = kindsOf(scene.palette);
    const hit = this.#physics
      ? this.#physics.raycast(from, way, { maxDistance })
      : new Volume(scene).raycast(from, way, { maxDistance, passes: (id) => !collidable[id] });
    return hit?.distance ?? maxDistance;
  }

  /** Whether no wall reaches into the cube round a point. */
  #isClear(point: Vec3, gap: number): boolean {
    const { world, palette } = this.character.scene, { collidable } = kindsOf(palette);
    // A cube that only touches a wall is clear.
    const corner = (reach: number) => perAxis((axis) => Math.floor((point[axis] + 0.999 * reach) / world.voxelSize));
    const min = corner(-gap), max = add(corner(gap), [1, 1, 1]);
    if (!holdsAny(world, { min, max }, collidable)) return true;
    for (let y = min[1]; y < max[1]; y++) {
      for (let z = min[2]; z < max[2]; z++) {
        for (let x = min[0]; x < max[0]; x++) if (collidable[world.get(x, y, z)]) return false;
      }
    }
    return true;
  }
}
