// A walk cycle, keyframed from the angles of a human stride.
import { type Angles, Clip, type JointPose, type Pose, rotationFromAngles } from "@coppice/model";
import { cosDegrees, rotate, sinDegrees, type Vec3 } from "@coppice/voxel";
import { SIDES, skeleton } from "./skeleton.ts";

const SECONDS = 1.1;
/** How fast she must move along +z for her feet to hold the ground, in metres a second. */
export const WALK_SPEED = 1.15;

// Degrees of flexion through one leg's cycle, from the strike of its heel.
const HIP = [24, 22, 15, 6, -3, -11, -17, -9, 8, 21, 27, 26];
const KNEE = [4, 15, 16, 11, 6, 5, 12, 36, 58, 55, 32, 8];
const ANKLE = [0, -5, 1, 5, 9, 11, 5, -12, -9, -1, 2, 1];
const KEYS = HIP.length;
/** The heel and the toe, from the ankle. */
const SOLE: readonly Vec3[] = [[0, -0.09, -0.055], [0, -0.09, 0.15]];

const turn = (angles: Angles): JointPose => ({ rotation: rotationFromAngles(angles) });

function stride(key: number): Pose {
  const swing = cosDegrees(360 * key / KEYS);
  const sway = sinDegrees(360 * key / KEYS);
  const bounce = sinDegrees(720 * key / KEYS);
  const pose: Record<string, JointPose> = {
    pelvis: turn({ yaw: -5 * swing, roll: 2 * sway }),
    chest: turn({ yaw: 10 * swing, pitch: 2, roll: -3 * sway }),
    head: turn({ yaw: -4 * swing, pitch: -2, roll: sway }),
    braid: turn({ pitch: 7 + 3 * bounce, roll: 8 * sway }),
    "left shoulder": turn({ pitch: -8 + 7 * swing, roll: -3 }),
    "left elbow": turn({ pitch: -68 + 3 * swing, yaw: 8 }),
    lantern: turn({ pitch: 74 - 10 * swing + 7 * bounce }),
    "right shoulder": turn({ pitch: 2 - 20 * swing, roll: 4 }),
    "right elbow": turn({ pitch: -18 - 9 * swing }),
    "right wrist": turn({ pitch: 22 }),
  };
  for (const [side, x] of SIDES) {
    const at = (key + (x > 0 ? 0 : KEYS / 2)) % KEYS;
    pose[`${side} hip`] = turn({ pitch: -HIP[at]!, yaw: 5 * swing + 3 * x, roll: -2 * sway - 1.5 * x });
    pose[`${side} knee`] = turn({ pitch: KNEE[at]! });
    pose[`${side} ankle`] = turn({ pitch: -ANKLE[at]! });
  }
  return { ...pose, pelvis: { ...pose.pelvis, offset: [0.012 * sway, -lowestSole(pose), 0] } };
}

function lowestSole(pose: Pose): number {
  return Math.min(...SIDES.flatMap(([side]) => {
    const { position, rotation } = skeleton.place(pose, `${side} ankle`);
    return SOLE.map((point) => position[1] + rotate(point, rotation)[1]);
  }));
}

export const walk = new Clip(HIP.map((_, key) => ({ time: SECONDS * key / KEYS, pose: stride(key) })), {
  duration: SECONDS,
  loop: true,
});
