// Makes clips from where the feet go. A foot that is down moves back at exactly the gait's speed, and the leg is bent to it.
import {
  type Angles,
  Clip,
  type JointPlacement,
  type JointPose,
  type Leg,
  type Pose,
  rotationFromAngles,
  type Skeleton,
} from "@coppice/model";
import { bendLeg } from "@coppice/model/internal";
import { add, length, rotate, subtract, type Vec3 } from "@coppice/voxel/geometry";
import { ease, wrap } from "@coppice/voxel/internal";
import { cosDegrees, sinDegrees } from "@coppice/voxel/trig";

const STRIDE_KEYS = 40, KEYS_A_SECOND = 20;
/** The most that a leg which is down is stretched, as a share of its length. */
const STRETCH = 0.995;

/** A side of the body, and the sign of x on it. */
export const SIDES = [["left", 1], ["right", -1]] as const;

/** A skeleton and its legs. */
export interface Frame {
  readonly skeleton: Skeleton;
  readonly legs: readonly Required<Leg>[];
}

/** What one foot does in a stride. Lengths are metres, and angles are degrees with the heel up. */
export interface Footfall {
  /** The share of the stride at which it is halfway through its push, and the share for which it is down. */
  readonly phase: number;
  readonly duty: number;
  /** How high it is lifted, at even steps through its swing. */
  readonly lift: readonly number[];
  /** The pitch of the bone from ankle to toe, at even steps through the push, and then between its ends in the swing. */
  readonly push: readonly number[];
  readonly swing: readonly number[];
  /** How far the toe curls in the middle of the swing. */
  readonly curl?: number;
  /** How far the middle of its push is ahead of where it stands, and how far towards the body's middle, as a share. */
  readonly ahead?: number;
  readonly inward?: number;
  /** How far it is flung out behind, early in the swing. */
  readonly trail?: number;
  /** How far behind the toe a heel is, which it rocks on. */
  readonly heel?: number;
}

/** One stride. */
export interface Gait {
  readonly speed: number;
  readonly seconds: number;
  /** One for each leg. */
  readonly feet: readonly Footfall[];
  /** All but the legs, at a share of the stride. */
  readonly body: (phase: number) => Pose;
}

/** A joint that is turned, and perhaps moved. */
export function turn(angles: Angles, offset?: Vec3): JointPose {
  return { rotation: rotationFromAngles(angles), offset };
}

/** A cosine that peaks at each whole number. */
export function wave(turns: number): number {
  return cosDegrees(360 * turns);
}

/** Rises from 0 to 1 and falls again between two times, taking `ramp` over each. */
export function during(time: number, from: number, to: number, ramp: number): number {
  return ease(Math.max(0, Math.min(1, (time - from) / ramp, (to - time) / ramp)));
}

/** A Catmull-Rom curve through evenly spaced values, from t = 0 to 1. */
export function curve(values: readonly number[], t: number): number {
  const last = values.length - 1, i = Math.min(Math.floor(t * last), last - 1), u = t * last - i;
  const b = values[i]!, c = values[i + 1]!, a = values[i - 1] ?? 2 * b - c, d = values[i + 2] ?? 2 * c - b;
  return b + u * (c - a + u * (2 * a - 5 * b + 4 * c - d + u * (3 * (b - c) + d - a))) / 2;
}

/** A looping stride. The body is carried as low as it must be for every foot that is down to reach. */
export function strideClip(frame: Frame, { speed, seconds, feet, body }: Gait): Clip {
  const { skeleton, legs } = frame, root = skeleton.joints[0]!.name;
  const keys = Array.from({ length: STRIDE_KEYS }, (_, key) => {
    const phase = key / STRIDE_KEYS;
    return {
      phase,
      pose: body(phase),
      goals: legs.map((leg, i) => footAt(skeleton, leg, feet[i]!, speed * seconds, phase)),
    };
  });
  const crouch = Math.max(
    0,
    ...keys.flatMap(({ pose, goals }) => {
      const placed = skeleton.placeAll(pose);
      return legs.map((leg, i) => {
        const [x, y, z] = subtract(placed[skeleton.index(leg.hip)]!.position, goals[i]!.position),
          span = STRETCH * spanOf(skeleton, leg);
        return goals[i]!.down ? y - Math.sqrt(Math.max(0, span * span - x * x - z * z)) : 0;
      });
    }),
  );
  return new Clip(
    keys.map(({ phase, pose, goals }) => {
      const lowered = { ...pose[root], offset: add(pose[root]?.offset ?? [0, 0, 0], [0, -crouch, 0]) };
      return { time: phase * seconds, pose: withLegs(frame, { ...pose, [root]: lowered }, goals) };
    }),
    { duration: seconds, loop: true },
  );
}

/** How a foot stands: so many metres ahead of its place at rest and out to the side, and pitched about its toe. */
export interface Footing {
  readonly ahead: number;
  readonly outward: number;
  readonly pitch: number;
}

/** A clip in which the feet stay where they stand. `body` takes the time in seconds. */
export function standingClip(
  frame: Frame,
  seconds: number,
  body: (time: number) => Pose,
  loop = true,
  stance: readonly Footing[] = [],
): Clip {
  const { skeleton, legs } = frame, count = Math.ceil(seconds * KEYS_A_SECOND);
  const goals = legs.map((leg, i): Goal => {
    const { ahead = 0, outward = 0, pitch = 0 } = stance[i] ?? {};
    const aside = outward * Math.sign(pivotOf(skeleton, leg.toe)[0]);
    return { ...ankleOver(skeleton, leg, [aside, 0, ahead], pitch), toe: -pitch, down: true };
  });
  const times = Array.from({ length: count + Number(!loop) }, (_, key) => seconds * (key / count));
  return new Clip(times.map((time) => ({ time, pose: withLegs(frame, body(time), goals) })), {
    duration: seconds,
    loop,
  });
}

/** Where an ankle is, and the pitch of its toe. */
interface Goal extends JointPlacement {
  readonly toe: number;
  readonly down: boolean;
}

function footAt(skeleton: Skeleton, leg: Required<Leg>, foot: Footfall, stride: number, phase: number): Goal {
  const { duty, push, swing, curl = 0, ahead = 0, inward = 0, trail = 0, heel = 0 } = foot;
  const since = wrap(phase - foot.phase + duty / 2, 1), down = since <= duty, sweep = stride * duty;
  const t = down ? since / duty : (since - duty) / (1 - duty);
  const pitch = curve(down ? push : [push.at(-1)!, ...swing, push[0]!], t);
  // It leaves and meets the ground still moving backwards, so that it does not skid.
  const overshoot = Math.min(stride - sweep, sweep) * t * (1 - t) * (1 - 2 * t) + trail * during(t, 0, 0.7, 0.3);
  const z = ahead + (down ? sweep * (0.5 - t) : sweep * (ease(t) - 0.5) - overshoot);
  const rocked = heel ? Math.min(0, pitch) : 0,
    y = (down ? 0 : curve([0, ...foot.lift, 0], t)) - heel * sinDegrees(rocked);
  const x = -inward * pivotOf(skeleton, leg.toe)[0], free = down ? 0 : during(t, 0, 1, 0.35);
  return { ...ankleOver(skeleton, leg, [x, y, z], pitch), down, toe: free * curl - (1 - free) * (pitch - rocked) };
}

/** The ankle of a foot whose toe has moved from its place at rest, and which is pitched about it. */
function ankleOver(skeleton: Skeleton, leg: Required<Leg>, moved: Vec3, pitch: number): JointPlacement {
  const toe = pivotOf(skeleton, leg.toe), rotation = rotationFromAngles({ pitch });
  return { position: add(add(toe, moved), rotate(subtract(pivotOf(skeleton, leg.ankle), toe), rotation)), rotation };
}

function withLegs({ skeleton, legs }: Frame, body: Pose, goals: readonly Goal[]): Pose {
  const placed = skeleton.placeAll(body), pose = { ...body };
  legs.forEach((leg, i) => {
    Object.assign(pose, bendLeg(skeleton, body, placed, leg, goals[i]!), { [leg.toe]: turn({ pitch: goals[i]!.toe }) });
  });
  return pose;
}

/** Where a joint is at rest. */
export function pivotOf(skeleton: Skeleton, name: string): Vec3 {
  return skeleton.joints[skeleton.index(name)]!.pivot;
}

function spanOf(skeleton: Skeleton, { hip, knee, ankle }: Leg): number {
  const bend = pivotOf(skeleton, knee);
  return length(subtract(bend, pivotOf(skeleton, hip))) + length(subtract(pivotOf(skeleton, ankle), bend));
}
