import { lerp, NO_ROTATION, type Quat, type Vec3 } from "@coppice/voxel/geometry";
import { turnOfAngles, unitRotation } from "@coppice/voxel/internal";

/** How one joint differs from rest, in its parent's frame. */
export interface JointPose {
  /** A turn about its pivot. */
  readonly rotation?: Quat;
  /** A move, in metres. */
  readonly offset?: Vec3;
  /** How many times larger it is along each of its own axes, with all that follows it. */
  readonly scale?: Vec3;
}

/** Joints by name; those left out are at rest. */
export type Pose = Readonly<Record<string, JointPose>>;

/** Right-handed turns in degrees. */
export interface Angles {
  /** About y, applied last. */
  readonly yaw?: number;
  /** About x. */
  readonly pitch?: number;
  /** About z, applied first. */
  readonly roll?: number;
}

/** The rotation that rolls, then pitches, then yaws. */
export function rotationFromAngles({ yaw = 0, pitch = 0, roll = 0 }: Angles): Quat {
  return turnOfAngles(roll, pitch, yaw);
}

const NO_OFFSET: Vec3 = [0, 0, 0];
const SAME_SIZE: Vec3 = [1, 1, 1];

/** The pose a fraction `t` of the way from `a` to `b`. Each joint turns at an even rate, the short way round. */
export function blendPoses(a: Pose, b: Pose, t: number): Pose {
  if (!Number.isFinite(t)) throw new RangeError(`Cannot blend poses by ${t}: it must be a finite number`);
  const blended: Record<string, JointPose> = {};
  for (const name in a) define(blended, name, blendJoints(a[name], b[name], t));
  for (const name in b) if (!Object.hasOwn(blended, name)) define(blended, name, blendJoints(a[name], b[name], t));
  return blended;
}

/** Assigning is much the quicker, but would take one name for the prototype. */
function define(pose: Record<string, JointPose>, name: string, value: JointPose): void {
  if (name === "__proto__") Object.defineProperty(pose, name, { value, enumerable: true });
  else pose[name] = value;
}

function blendJoints(a: JointPose | undefined, b: JointPose | undefined, t: number): JointPose {
  const rotation = slerp(turnOf(a, "blend poses"), turnOf(b, "blend poses"), t);
  const offset = lerp(a?.offset ?? NO_OFFSET, b?.offset ?? NO_OFFSET, t);
  if (!a?.scale && !b?.scale) return { rotation, offset };
  return { rotation, offset, scale: lerp(a?.scale ?? SAME_SIZE, b?.scale ?? SAME_SIZE, t) };
}

/** A joint's turn, at length one. `action` names what could not be done if it is no rotation. */
export function turnOf(joint: JointPose | undefined, action: string): Quat {
  const turn = joint?.rotation;
  if (!turn) return NO_ROTATION;
  // Nearly all have that length already, and a crowd has thousands to a frame.
  const squared = turn[0] * turn[0] + turn[1] * turn[1] + turn[2] * turn[2] + turn[3] * turn[3];
  return Math.abs(squared - 1) < 4 * Number.EPSILON ? turn : unitRotation(action, turn);
}

/** Below this many radians apart, two terms of a series give the arc to ten places. Most neighbouring keyframes are so near. */
const SMALL_ANGLE = 0.01, SMALL_COSINE = Math.cos(SMALL_ANGLE);

/** The rotation a fraction `t` of the way along the shorter arc between two of length one. */
export function slerp(a: Quat, b: Quat, t: number): Quat {
  const dot = a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3], cosine = Math.abs(dot), s = 1 - t;
  let p, q;
  if (cosine > SMALL_COSINE) {
    p = s * (1 + (1 - s * s) * (1 - cosine) / 3);
    q = t * (1 + (1 - t * t) * (1 - cosine) / 3);
  } else {
    const angle = Math.acos(cosine), sine = Math.sin(angle);
    p = Math.sin(s * angle) / sine;
    q = Math.sin(t * angle) / sine;
  }
  if (dot < 0) q = -q;
  return [p * a[0] + q * b[0], p * a[1] + q * b[1], p * a[2] + q * b[2], p * a[3] + q * b[3]];
}
