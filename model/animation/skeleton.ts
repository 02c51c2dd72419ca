import { compose, NO_ROTATION, type Quat, type Vec3 } from "@coppice/voxel/geometry";
import {
  checkPoints,
  MATRIX_FLOATS,
  multiplyMatrices,
  rigidMatrix,
  transformPoint,
  vector,
} from "@coppice/voxel/internal";
import { MAX_JOINTS } from "../checks.ts";
import { JointAxes } from "./joint_axes.ts";
import { type Pose, turnOf } from "./pose.ts";

/** Numbers in one joint's matrix: three rows of four, the translation last in each. */
export const JOINT_FLOATS: number = MATRIX_FLOATS;

const scratch = new Float64Array(JOINT_FLOATS);

/** A point that part of a body turns about. */
export interface Joint {
  /** Unique within a skeleton. */
  readonly name: string;
  /** The name of an earlier joint, which this one follows. */
  readonly parent?: string;
  /** Where it is at rest, in the model's space, in metres. */
  readonly pivot: Vec3;
  /** How its own axes are turned from its parent's at rest. A pose scales it along these. */
  readonly rotation?: Quat;
  /** How its own axes are scaled at rest. A joint that turns under one that is scaled unevenly is sheared. */
  readonly scale?: Vec3;
  /** For a mesh that was modelled in another pose than rest: the matrix that takes this joint's vertices to rest. */
  readonly bind?: ArrayLike<number>;
}

/** Where a joint is in a pose, in the model's space. */
export interface JointPlacement {
  /** Its pivot, in metres. */
  readonly position: Vec3;
  /** How far it has turned from rest. */
  readonly rotation: Quat;
}

/**
 * A tree of joints.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * import { rotationFromAngles, Skeleton } from "@coppice/model";
 *
 * const arm = new Skeleton([
 *   { name: "shoulder", pivot: [0, 2, 0] },
 *   { name: "elbow", parent: "shoulder", pivot: [0, 1, 0] },
 * ]);
 * const { position } = arm.place({ shoulder: { rotation: rotationFromAngles({ roll: 90 }) } }, "elbow");
 * assert.deepEqual(position.map(Math.round), [1, 2, 0]);
 * ```
 */
export class Skeleton {
  /** The joints, parents first. A cell names its joint by its position here. */
  readonly joints: readonly Joint[];
  readonly #indices = new Map<string, number>();
  readonly #axes: JointAxes[] = [];
  /** Each joint's parent, or -1. */
  readonly #parents: number[] = [];
  /** Each joint's matrix in the last pose. A crowd is posed in every frame, and a new typed array costs more than its sums. */
  readonly #posed: Float64Array[] = [];

  /** Takes up to 256 joints, each after its parent. */
  constructor(joints: readonly Joint[]) {
    if (joints.length < 1 || joints.length > MAX_JOINTS) {
      throw new RangeError(`Cannot make a skeleton of ${joints.length} joints: it needs 1 to ${MAX_JOINTS}`);
    }
    for (const { name, parent, pivot, rotation, scale, bind } of joints) {
      if (this.#indices.has(name)) throw new Error(`Cannot add joint "${name}": the name is taken`);
      if (parent !== undefined && !this.#indices.has(parent)) {
        throw new RangeError(`Cannot add joint "${name}": its parent "${parent}" must come before it`);
      }
      checkPoints(`add joint "${name}"`, { pivot });
      if (bind && !(bind.length === JOINT_FLOATS && Array.from(bind).every(Number.isFinite))) {
        throw new RangeError(`Cannot add joint "${name}": its bind matrix must be ${JOINT_FLOATS} finite numbers`);
      }
      const above = parent === undefined ? -1 : this.index(parent);
      this.#axes.push(new JointAxes(`add joint "${name}"`, this.#axes[above], rotation, scale));
      this.#parents.push(above);
      this.#posed.push(new Float64Array(JOINT_FLOATS));
      this.#indices.set(name, this.#indices.size);
    }
    this.joints = [...joints];
  }

  /** The position of the joint with this name. */
  index(name: string): number {
    const index = this.#indices.get(name);
    if (index !== undefined) return index;
    throw new RangeError(`Cannot find joint "${name}": the joints are ${[...this.#indices.keys()].join(", ")}`);
  }

  /** Where one joint is in a pose: where to put something that it holds. */
  place(pose: Pose, name: string): JointPlacement {
    const index = this.index(name), position = transformPoint(this.#pose(pose)[index]!, this.joints[index]!.pivot);
    let rotation = NO_ROTATION;
    for (let at = index; at >= 0; at = this.#parents[at]!) {
      rotation = compose(turnOf(pose[this.joints[at]!.name], "pose a joint"), rotation);
    }
    return { position, rotation };
  }

  /** Where every joint is in a pose, in the order of `joints`. It costs about as much as one call of `place`. */
  placeAll(pose: Pose): JointPlacement[] {
    const placed: JointPlacement[] = [];
    this.#pose(pose).forEach((matrix, joint) => {
      const { name, pivot } = this.joints[joint]!, above = placed[this.#parents[joint]!]?.rotation ?? NO_ROTATION;
      placed.push({
        position: transformPoint(matrix, pivot),
        rotation: compose(above, turnOf(pose[name], "pose a joint")),
      });
    });
    return placed;
  }

  /** For each joint, the matrix from rest to the pose: an instance's `joints`. Pass `out` to reuse an array. */
  matrices(pose: Pose = {}, out: Float32Array = new Float32Array(this.joints.length * JOINT_FLOATS)): Float32Array {
    if (out.length < this.joints.length * JOINT_FLOATS) {
      throw new RangeError(`Cannot write ${this.joints.length} joint matrices into ${out.length} numbers`);
    }
    const posed = this.#pose(pose);
    for (let joint = 0; joint < posed.length; joint++) {
      const { bind } = this.joints[joint]!;
      out.set(bind ? multiplyMatrices(posed[joint]!, bind, scratch) : posed[joint]!, joint * JOINT_FLOATS);
    }
    return out;
  }

  /** The matrices that take each joint from rest to a pose. They are good until the next call. */
  #pose(pose: Pose): readonly Float64Array[] {
    for (const name in pose) this.index(name);
    for (let joint = 0; joint < this.joints.length; joint++) {
      const { name, pivot } = this.joints[joint]!, parent = this.#parents[joint]!;
      const moved = pose[name], offset = moved?.offset, scale = moved?.scale;
      if (offset) vector("pose a joint", "offset", offset);
      if (scale) vector("pose a joint", "scale", scale);
      const matrix = this.#axes[joint]!.deform(rigidMatrix(turnOf(moved, "pose a joint"), pivot, scratch), scale);
      for (let axis = 0; axis < 3; axis++) {
        const row = 4 * axis,
          turned = matrix[row]! * pivot[0] + matrix[row + 1]! * pivot[1] + matrix[row + 2]! * pivot[2];
        matrix[row + 3] = pivot[axis]! + (offset ? offset[axis]! : 0) - turned;
      }
      if (parent >= 0) multiplyMatrices(this.#posed[parent]!, matrix, this.#posed[joint]);
      else this.#posed[joint]!.set(matrix);
    }
    return this.#posed;
  }
}
