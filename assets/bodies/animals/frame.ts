// The skeleton that the animals share, and how shapes are hung on it.
import {
  ActorMesh,
  type ActorPart,
  type DistanceShape,
  type Joint,
  type Paint,
  Skeleton,
  transform,
  VoxelGrid,
} from "@coppice/model";
import type { Vec3 } from "@coppice/voxel/geometry";
import type { StarterBody } from "../body.ts";
import { type Frame, SIDES } from "../gait.ts";

/** The hip, knee, ankle and toe of a leg on the left, where x is positive. In a foreleg: shoulder, elbow, wrist and toe. */
export type LegPivots = readonly [Vec3, Vec3, Vec3, Vec3];

/** Where an animal's joints are. A bird has no forelegs. */
export interface Anatomy {
  readonly body: Vec3;
  readonly neck: Vec3;
  readonly head: Vec3;
  readonly tail: Vec3;
  readonly ear?: Vec3;
  readonly hind: LegPivots;
  readonly fore?: LegPivots;
}

/** The paint of a cell, from its centre at rest. */
export type Coat = (x: number, y: number, z: number) => Paint;

const BONES = { hind: ["hip", "knee", "hock", "hind toe"], fore: ["shoulder", "elbow", "wrist", "fore toe"] } as const;

/** An animal's skeleton, and the grids that have been hung on it. Its legs are left hind, right hind, left fore, right fore. */
export class AnimalFrame {
  readonly frame: Frame;
  readonly #parts: ActorPart[] = [];
  readonly #cell: number;

  constructor(anatomy: Anatomy, cell: number) {
    const { body, neck, head, tail, ear } = anatomy, legs: Frame["legs"][number][] = [];
    const joints: Joint[] = [
      { name: "body", pivot: body },
      { name: "neck", parent: "body", pivot: neck },
      { name: "head", parent: "neck", pivot: head },
      { name: "tail", parent: "body", pivot: tail },
    ];
    for (const [side, sign] of ear ? SIDES : []) {
      joints.push({ name: `${side} ear`, parent: "head", pivot: [ear![0] * sign, ear![1], ear![2]] });
    }
    for (const end of ["hind", "fore"] as const) {
      for (const [side, sign] of anatomy[end] ? SIDES : []) {
        const names = BONES[end].map((bone) => `${side} ${bone}`);
        anatomy[end]!.forEach(([x, y, z], i) =>
          joints.push({ name: names[i]!, parent: names[i - 1] ?? "body", pivot: [x * sign, y, z] })
        );
        legs.push({ hip: names[0]!, knee: names[1]!, ankle: names[2]!, toe: names[3]! });
      }
    }
    this.frame = { skeleton: new Skeleton(joints), legs };
    this.#cell = cell;
  }

  /** Hangs a shape on a joint, in a grid of its own, so that it slides over its neighbours and does not drag them. */
  add(joint: string, shape: DistanceShape, coat: Coat | Paint, cell: number = this.#cell): VoxelGrid {
    const grid = new VoxelGrid({ cell });
    grid.fill(shape, coat);
    this.#parts.push({ grid, joint: this.frame.skeleton.index(joint) });
    return grid;
  }

  /** Hangs a shape on the left joint of this name, and its mirror image on the right one. */
  addPair(joint: string, shape: DistanceShape, coat: Coat, cell?: number): void {
    for (const [side, sign] of SIDES) {
      this.add(`${side} ${joint}`, transform(shape, { scale: [sign, 1, 1] }), (x, y, z) => coat(x * sign, y, z), cell);
    }
  }

  /** Hangs a shape on each bone of two legs, from the top down. Each should end in a ball round the next joint. */
  addLegs(end: "hind" | "fore", shapes: readonly DistanceShape[], coat: Coat, lowerCell?: number): void {
    shapes.forEach((shape, i) => this.addPair(BONES[end][i]!, shape, coat, i > 0 ? lowerCell : undefined));
  }

  /** The finished body. */
  body(habits: Pick<StarterBody, "clips" | "speeds" | "radius" | "height">): StarterBody {
    return { mesh: new ActorMesh(this.#parts, { smooth: true }), ...this.frame, ...habits };
  }
}
