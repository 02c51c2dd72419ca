// A cock pheasant, Phasianus colchicus: 0.85 m long, half of it tail.
import { type Clip, smoothUnion, sphere, union } from "@coppice/model";
import { wrap } from "@coppice/voxel/internal";
import type { StarterBody } from "../body.ts";
import { during, type Footfall, type Frame, standingClip, strideClip, turn, wave } from "../gait.ts";
import { type Anatomy, AnimalFrame, type Coat } from "./frame.ts";
import { EYE, fleck, narrowed, oval, paired, ramp, shades, tube } from "./sculpt.ts";

const CELL = 1 / 224, FINE = 1 / 384, FEATHER = 0.02;
const SPEEDS = { idle: 0, walk: 0.4, run: 2.2 } as const;
const ANATOMY: Anatomy = {
  body: [0, 0.2, 0],
  neck: [0, 0.225, 0.085],
  head: [0, 0.375, 0.142],
  tail: [0, 0.21, -0.14],
  hind: [[0.035, 0.2, -0.03], [0.04, 0.16, 0.035], [0.032, 0.085, -0.025], [0.03, 0.006, 0]],
};

/** Whether a place is on the tip of one of the feathers, which lie in staggered rows. */
function isFeatherTip(x: number, y: number, z: number): boolean {
  const round = (y - 0.7 * Math.abs(x)) / FEATHER, along = (z + 0.5 * Math.abs(x)) / FEATHER + Math.floor(round) / 2;
  return wrap(along, 1) < 0.3 && wrap(round, 1) < 0.6;
}

export function pheasant(): StarterBody {
  const copper = shades(["#1d1412", "#471d0f", "#733414", "#96591f", "#ab7e38"], 0.55);
  const buff = shades(["#33251a", "#77603f", "#a08c68"]), green = shades(["#121a33", "#0e3a34", "#27553a"], 0.35);
  const plumage: Coat = (x, y, z) => {
    const tone = (0.45 + 0.4 * ramp(z, 0.11, 0) - 0.35 * ramp(z, -0.07, -0.15)) * (0.3 + 0.7 * ramp(y, 0.125, 0.17));
    return copper(isFeatherTip(x, y, z) ? 0.2 * tone : tone);
  };
  const animal = new AnimalFrame(ANATOMY, CELL);

  const body = animal.add(
    "body",
    smoothUnion(
      0.03,
      oval([0, 0.2, 0.02], [0.066, 0.072, 0.112], -12),
      tube([0, 0.2, -0.04, 0.056], [0, 0.208, -0.16, 0.024]),
    ),
    plumage,
  );
  body.fill(paired(oval([0.052, 0.218, -0.025], [0.021, 0.04, 0.108], -10, 12, 18)), (x, y, z) => {
    if (y - 0.15 * z > 0.24) return isFeatherTip(x, y, z) ? buff(1) : copper(0.35);
    return buff(
      z < -0.03 && wrap((y - 0.25 * z) / 0.013, 1) < 0.35 ? 0.25 : 0.7 + 0.15 * fleck(x, y, z, [0.01, 0.01, 0.02]),
    );
  });
  animal.add(
    "neck",
    tube([0, 0.225, 0.08, 0.053], [0, 0.28, 0.118, 0.034], [0, 0.325, 0.133, 0.021], [0, 0.375, 0.142, 0.018]),
    (x, y, z) => {
      const up = y + 0.25 * (z - 0.13);
      return up > 0.318 ? green(ramp(y, 0.31, 0.42)) : up > 0.303 ? { colour: "#e2dfd5" } : plumage(x, y, z);
    },
  );
  const quill = (x: number, length: number) =>
    tube([0, 0.21, -0.14, 0.019], [x / 2, 0.21 + 0.17 * length - x / 2, -0.14 - length / 2, 0.012], [
      x,
      0.21 + 0.26 * length - x,
      -0.14 - length,
      0.003,
    ]);
  animal.add(
    "tail",
    union(quill(0, 0.46), paired(quill(0.016, 0.32)), paired(quill(0.03, 0.19))),
    (x, _y, z) =>
      wrap((z - Math.abs(x)) / 0.027, 1) < 0.25 && z < -0.19
        ? buff(0)
        : z < -0.19
        ? { colour: "#94713c" }
        : copper(0.45),
    1 / 256,
  );

  const head = animal.add(
    "head",
    smoothUnion(
      0.008,
      oval([0, 0.385, 0.152], [0.017, 0.019, 0.027], 8),
      paired(tube([0.01, 0.398, 0.142, 0.005], [0.014, 0.407, 0.122, 0.002])),
    ),
    (_x, y) => green(ramp(y, 0.31, 0.42)),
    FINE,
  );
  head.fill(tube([0, 0.384, 0.175, 0.008], [0, 0.381, 0.19, 0.0055], [0, 0.374, 0.2, 0.002]), {
    colour: "#c9bd8e",
    rough: 0.5,
  });
  head.fill(paired(oval([0.0125, 0.382, 0.16], [0.007, 0.018, 0.014], 0, -14)), { colour: "#b3191a", rough: 0.7 });
  head.fill(paired(sphere([0.016, 0.389, 0.161], 0.0045)), { colour: "#c99a2e", rough: 0.3 });
  head.fill(paired(sphere([0.0185, 0.389, 0.1615], 0.0028)), EYE);

  const horn = { colour: "#7b7264", rough: 0.6 };
  const toes = [[-0.026, 0.036], [0, 0.052], [0.028, 0.034], [-0.004, -0.018]].map(([x, z]) =>
    tube([0.03, 0.006, 0, 0.005], [0.03 + x!, 0.003, z!, 0.003])
  );
  animal.addLegs(
    "hind",
    [
      narrowed(tube([0.035, 0.195, -0.02, 0.03], [0.04, 0.162, 0.025, 0.025]), 0.7, 0.035),
      tube([0.038, 0.158, 0.025, 0.024], [0.035, 0.118, 0, 0.017], [0.032, 0.086, -0.025, 0.007]),
      union(
        tube([0.032, 0.085, -0.025, 0.007], [0.031, 0.07, -0.02, 0.0052], [0.03, 0.007, 0, 0.005]),
        tube([0.03, 0.032, -0.008, 0.003], [0.028, 0.032, -0.022, 0.002]),
      ),
      union(...toes),
    ],
    (_x, y) => y > 0.094 ? copper(0.15) : horn,
    FINE,
  );
  return animal.body({ clips: pheasantClips(animal.frame), speeds: SPEEDS, radius: 0.14, height: 0.41 });
}

function pheasantClips(frame: Frame): Record<string, Clip> {
  const both = (foot: Omit<Footfall, "phase">): Footfall[] =>
    [0, 0.5].map((phase) => ({ ...foot, phase, inward: 0.5 }));
  const walk = strideClip(frame, {
    speed: SPEEDS.walk,
    seconds: 0.65,
    feet: both({ duty: 0.6, lift: [0.045, 0.05, 0.03], push: [-22, 8, 40], swing: [25, -20, -36], curl: 60 }),
    body: (phase) => {
      // The head is held still over the ground, and then thrust on, once in each step.
      const nod = 11 * wave(2 * phase + 0.25) + 3 * wave(4 * phase + 0.25);
      return {
        body: turn({ pitch: 4, roll: 2 * wave(phase), yaw: 2 * wave(phase - 0.25) }, [
          0.004 * wave(phase),
          0.002 * wave(2 * phase),
          0,
        ]),
        neck: turn({ pitch: 12 + nod }),
        head: turn({ pitch: -14 - nod }),
        tail: turn({ pitch: 2 * wave(2 * phase), yaw: -3 * wave(phase - 0.4) }),
      };
    },
  });
  const run = strideClip(frame, {
    speed: SPEEDS.run,
    seconds: 0.27,
    feet: both({
      duty: 0.36,
      ahead: -0.015,
      lift: [0.05, 0.065, 0.045],
      push: [-32, 5, 58],
      swing: [65, -5, -50],
      curl: 70,
    }),
    body: (phase) => ({
      body: turn({ pitch: 9, roll: 3 * wave(phase) }, [0, -0.005 * wave(2 * phase), 0]),
      neck: turn({ pitch: 24 + 3 * wave(2 * phase) }),
      head: turn({ pitch: -32 }),
      tail: turn({ pitch: 8 + 3 * wave(2 * phase - 0.2) }),
    }),
  });
  const idle = standingClip(frame, 6, (time) => ({
    neck: turn({ pitch: -7 * during(time, 2, 4.5, 0.25) }),
    head: turn({
      yaw: 40 * (during(time, 0.6, 1.8, 0.12) - during(time, 2.5, 3.4, 0.12)),
      roll: 14 * during(time, 4, 5, 0.12),
    }),
    tail: turn({ pitch: -4 + wave(time / 3) }),
  }));
  const graze = standingClip(frame, 3, (time) => {
    const peck = during(time, 0.3, 0.6, 0.15) + during(time, 0.8, 1.1, 0.15) + during(time, 2, 2.3, 0.15);
    return {
      body: turn({ pitch: 28 + 6 * peck }, [0, -0.03, 0]),
      neck: turn({ pitch: 74 + 18 * peck, yaw: 8 * wave(time / 3) }),
      head: turn({ pitch: -52 }),
      tail: turn({ pitch: -18 - 4 * peck }),
    };
  });
  return { idle, walk, run, graze };
}
