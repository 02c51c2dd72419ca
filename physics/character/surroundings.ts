import { add, type Box, NO_ROTATION, type Quat, rotate, type Vec3, type VoxelScene } from "@coppice/voxel";
import { sameNumbers, turnedBox } from "@coppice/voxel/internal";
import { touches } from "../boxes.ts";
import type { BodyShape } from "../shapes/body_shape.ts";
import { slabNormals, Slabs } from "./obstacle_probe.ts";
import type { Obstacle } from "./options.ts";
import { SolidCache } from "./solid_cache.ts";
import { type Column, type Push, voxelExtent, voxelPush } from "./voxel_probe.ts";

/** An obstacle's parts at one pose, worked out as they are needed. */
interface Posed {
  readonly shape: BodyShape;
  readonly position: Vec3;
  readonly rotation: Quat;
  readonly origin: Vec3;
  readonly box: Box;
  normals?: Vec3[];
  boxes?: Box[];
  readonly slabs: Slabs[];
}

/** The size of an upright cylinder, in metres. */
export interface Size {
  readonly radius: number;
  readonly height: number;
}

/** How far things may reach into a cylinder, in metres, and still only touch it. */
export const TOUCH = 1e-6;
/** Times that a cylinder is pushed out of walls before the place is given up. */
export const PUSHES = 4;

/** What must be empty for a cylinder to stand at a place, or to pass between two heights there. */
export function columnAt(size: Size, x: number, z: number, bottom: number, top: number = bottom + size.height): Column {
  return { x, z, radius: size.radius - TOUCH, bottom: bottom + TOUCH / 2, top: top - TOUCH / 2 };
}

const poses = new WeakMap<Obstacle, Posed>();

/** What a character can run into during one step: the world's voxels, and the parts of obstacles nearby. */
export class Surroundings {
  /** The obstacle that the last `push` was away from, unless that was the world. */
  pusher: Obstacle | undefined;
  /** The obstacle whose top the last `highest` was, unless that was the world's. */
  bearer: Obstacle | undefined;
  /** Everything below this height is solid. */
  readonly floor: number;
  readonly #solids: SolidCache;
  readonly #parts: { readonly obstacle: Obstacle; readonly slabs: Slabs }[] = [];

  /** Obstacles count only within `reach`. */
  constructor(scene: VoxelScene, obstacles: Iterable<Obstacle>, reach: Box, floor: number) {
    this.#solids = SolidCache.of(scene);
    this.floor = floor;
    for (const obstacle of obstacles) {
      const posed = pose(obstacle), { shape, origin, rotation, slabs } = posed;
      if (!touches(posed.box, reach)) continue;
      posed.boxes ??= shape.parts.map(({ bounds }) => turnedBox(bounds, origin, rotation));
      posed.boxes.forEach((box, i) => {
        if (!touches(box, reach)) return;
        slabs[i] ??= new Slabs(shape.parts[i]!.points, origin, rotation, posed.normals ??= slabNormals(rotation));
        this.#parts.push({ obstacle, slabs: slabs[i] });
      });
    }
  }

  /** The top of the highest thing in a cylinder, or `-Infinity`. It may be above the cylinder. */
  highest(column: Column): number {
    let top = voxelExtent(this.#solids, column, 1);
    if (column.bottom < this.floor) top = Math.max(top, this.floor);
    this.bearer = undefined;
    for (const { obstacle, slabs } of this.#parts) {
      if (slabs.meets(column) && slabs.top > top) top = slabs.top, this.bearer = obstacle;
    }
    return top;
  }

  /** The underside of the lowest thing in a cylinder, or `Infinity`. */
  lowest(column: Column): number {
    let bottom = voxelExtent(this.#solids, column, -1);
    for (const { slabs } of this.#parts) if (slabs.meets(column)) bottom = Math.min(bottom, slabs.bottom);
    return bottom;
  }

  /** The way out of whatever reaches deepest into a cylinder from the side. */
  push(column: Column): Push | undefined {
    let deepest = voxelPush(this.#solids, column);
    this.pusher = undefined;
    for (const { obstacle, slabs } of this.#parts) {
      const push = slabs.meets(column) ? slabs.push(column) : undefined;
      if (push && push.depth > (deepest?.depth ?? -Infinity)) deepest = push, this.pusher = obstacle;
    }
    return deepest;
  }
}

function pose(obstacle: Obstacle): Posed {
  const { shape, position, rotation = NO_ROTATION } = obstacle, known = poses.get(obstacle);
  if (known?.shape === shape && sameNumbers(known.position, position) && sameNumbers(known.rotation, rotation)) {
    return known;
  }
  const origin = add(position, rotate(shape.origin, rotation)), box = turnedBox(shape.bounds, origin, rotation);
  const posed: Posed = { shape, position: [...position], rotation: [...rotation], origin, box, slabs: [] };
  poses.set(obstacle, posed);
  return posed;
}
