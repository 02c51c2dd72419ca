// Where the camera is in each frame of a film. Every frame's is worked out afresh, so none depends on those before it.
import type { Camera } from "@coppice/render";
import { DEFAULT_FOV } from "@coppice/render/internal";
import { add, length, rotate, rotationAbout, scale, subtract, type Vec3 } from "@coppice/voxel";

/** The camera of a frame, counted from 0. */
export type Move = (frame: number) => Camera;

/** The altitude of the ground, in metres. */
export type Altitude = (x: number, z: number) => number;

/** A moving camera stays this many metres above the ground, unless it comes from or goes to a lower place. */
const CLEARANCE = 1.5;
const TURN = 2 * Math.PI;

/** The degrees by which a turntable's camera has gone round, clockwise from above, as the sun's azimuth goes. */
export function turnedBy(frame: number, frames: number): number {
  return 360 * frame / frames;
}

/** Once round a camera's target. The frame after the last would be the first, so the film loops. */
export function turntable(start: Camera, frames: number, altitude?: Altitude): Move {
  const offset = subtract(start.position, start.target);
  return (frame) => {
    if (frame === 0) return start;
    const position = add(start.target, rotate(offset, rotationAbout([0, 1, 0], -turnedBy(frame, frames))));
    return { ...start, position: aboveGround(position, [start], altitude) };
  };
}

/**
 * Smoothly through two or more cameras, with the same time for each leg. It starts and ends at rest, unless the last
 * camera is the first one again, when it loops. It turns by angles, as a moving target could pass through the eye.
 */
export function flight(cameras: readonly Camera[], frames: number, altitude?: Altitude): Move {
  const legs = cameras.length - 1, loops = cameras[0] === cameras[legs], poses = cameras.map(poseOf);
  const steps = poses.slice(1).map((pose, leg) => stepBetween(poses[leg]!, pose));
  const slope = (camera: number, part: number): number => {
    if (!loops && (camera === 0 || camera === legs)) return 0;
    const before = steps.at(camera - 1)![part]!, after = steps[camera % legs]![part]!;
    // The harmonic mean never overshoots a camera (Fritsch and Butland, 1984).
    return before * after > 0 ? 2 * before * after / (before + after) : 0;
  };
  return (frame) => {
    const along = legs * frame / (loops ? frames : Math.max(frames - 1, 1)), leg = Math.floor(along), t = along - leg;
    if (t === 0) return cameras[leg]!;
    const pose = poses[leg]!.map((from, part) =>
      from + steps[leg]![part]! * t * t * (3 - 2 * t) +
      t * (1 - t) * (slope(leg, part) * (1 - t) - slope(leg + 1, part) * t)
    );
    const [x, y, z, yaw, pitch, logDistance, fov] = pose as Pose, level = Math.cos(pitch);
    const position = aboveGround([x, y, z], cameras.slice(leg, leg + 2), altitude);
    const forward: Vec3 = [Math.sin(yaw) * level, Math.sin(pitch), Math.cos(yaw) * level];
    return { position, target: add(position, scale(forward, Math.exp(logDistance))), fov };
  };
}

type Pose = [x: number, y: number, z: number, yaw: number, pitch: number, logDistance: number, fov: number];
const YAW = 3;

function poseOf({ position, target, fov = DEFAULT_FOV }: Camera): Pose {
  const view = subtract(target, position), [x, y, z] = view;
  return [...position, Math.atan2(x, z), Math.atan2(y, Math.hypot(x, z)), Math.log(length(view)), fov];
}

/** It turns the shorter way round. */
function stepBetween(from: Pose, to: Pose): number[] {
  const step = to.map((value, part) => value - from[part]!);
  return step.with(YAW, step[YAW]! - TURN * Math.round(step[YAW]! / TURN));
}

/** Lifts a place over a hill that lies between some cameras. If one of those is under the ground, that is meant. */
function aboveGround(position: Vec3, ends: readonly Camera[], altitude: Altitude | undefined): Vec3 {
  if (!altitude) return position;
  const least = Math.min(CLEARANCE, ...ends.map(({ position: [x, y, z] }) => y - altitude(x, z))), [x, y, z] = position;
  return least < 0 ? position : [x, Math.max(y, altitude(x, z) + least), z];
}
