// A wild rabbit, Oryctolagus cuniculus, crouched on its long hind feet: 0.38 m from nose to tail.
import { type Clip, type DistanceShape, smoothUnion, sphere, subtraction } from "@coppice/model";
import type { StarterBody } from "../body.ts";
import { during, type Footfall, type Frame, standingClip, strideClip, turn, wave } from "../gait.ts";
import { type Anatomy, AnimalFrame, type Coat } from "./frame.ts";
import { EYE, fleck, narrowed, oval, paired, ramp, shades, tube } from "./sculpt.ts";

const CELL = 1 / 224, FINE = 1 / 384;
const SPEEDS = { idle: 0, walk: 0.5, run: 3.4 } as const;
const ANATOMY: Anatomy = {
  body: [0, 0.1, -0.04],
  neck: [0, 0.115, 0.06],
  head: [0, 0.16, 0.105],
  tail: [0, 0.06, -0.15],
  ear: [0.014, 0.2, 0.112],
  hind: [[0.045, 0.105, -0.1], [0.055, 0.07, -0.025], [0.05, 0.016, -0.115], [0.052, 0.011, -0.035]],
  fore: [[0.03, 0.115, 0.08], [0.032, 0.066, 0.035], [0.025, 0.026, 0.078], [0.025, 0.009, 0.085]],
};

export function rabbit(): StarterBody {
  const fur = shades(["#241e18", "#463a2d", "#655642", "#8c7f69", "#d6cfbf"], 1),
    rust = shades(["#553e2a", "#664e35"], 1);
  const ticked = (x: number, y: number, z: number): number => 0.075 * fleck(x, y, z, [0.008, 0.006, 0.016]);
  const coat: Coat = (x, y, z) =>
    fur(0.58 - 0.24 * ramp(y, 0.05, 0.17) + 0.4 * ramp(y + 0.7 * Math.abs(x), 0.085, 0.055) + ticked(x, y, z));
  const limb: Coat = (x, y, z) => fur(0.66 - 0.3 * ramp(y, 0.01, 0.16) + ticked(x, y, z));
  const animal = new AnimalFrame(ANATOMY, CELL);

  animal.add(
    "body",
    smoothUnion(0.03, oval([0, 0.102, -0.07], [0.064, 0.078, 0.088]), oval([0, 0.1, 0.025], [0.052, 0.057, 0.078], 5)),
    coat,
  );
  animal.add(
    "neck",
    narrowed(tube([0, 0.108, 0.066, 0.054], [0, 0.15, 0.1, 0.04]), 0.9),
    (x, y, z) => y - z - Math.abs(x) > 0.066 ? rust(0.5 + 6 * ticked(x, y, z)) : coat(x, y, z),
  );
  animal.add(
    "tail",
    oval([0, 0.076, -0.166], [0.02, 0.031, 0.019], -25),
    (_x, y, z) => fur(y + 1.6 * z > -0.178 ? 0.15 : 1),
  );

  const head = animal.add(
    "head",
    smoothUnion(
      0.014,
      oval([0, 0.174, 0.128], [0.027, 0.032, 0.04], 22),
      tube([0, 0.174, 0.145, 0.023], [0, 0.153, 0.175, 0.0175]),
      oval([0, 0.156, 0.133], [0.031, 0.021, 0.032], 10),
    ),
    (x, y, z) => fur(0.42 + 0.45 * ramp(y, 0.153, 0.135) + 0.7 * ticked(x, y, z)),
    FINE,
  );
  head.repaint(paired(oval([0.026, 0.18, 0.145], [0.012, 0.0095, 0.0135], 20)), fur(0.64));
  head.fill(paired(sphere([0.0205, 0.18, 0.145], 0.008)), EYE);
  head.repaint(oval([0, 0.154, 0.193], [0.006, 0.004, 0.005]), { colour: "#4a342c" });
  const leaf = (x: number, size: number): DistanceShape =>
    oval([x, 0.237, 0.098 + (x - 0.023)], [0.008, 0.046 * size, 0.0165 * size], -20, -35, -6);
  animal.addPair(
    "ear",
    subtraction(leaf(0.023, 1), leaf(0.028, 0.85)),
    (x, y, z) =>
      leaf(0.025, 0.85).distance(x, y, z) < 0 ? { colour: "#7d665a" } : fur(0.42 - 0.35 * ramp(y, 0.266, 0.28)),
    FINE,
  );

  animal.addLegs("hind", [
    narrowed(tube([0.045, 0.095, -0.088, 0.056], [0.053, 0.068, -0.042, 0.038]), 0.55, 0.05),
    narrowed(
      tube([0.055, 0.062, -0.04, 0.028], [0.052, 0.04, -0.08, 0.023], [0.05, 0.018, -0.115, 0.013]),
      0.75,
      0.052,
    ),
    tube([0.05, 0.014, -0.115, 0.012], [0.052, 0.011, -0.035, 0.011]),
    oval([0.053, 0.01, -0.022], [0.014, 0.01, 0.022]),
  ], limb);
  animal.addLegs("fore", [
    narrowed(tube([0.03, 0.11, 0.068, 0.03], [0.032, 0.07, 0.042, 0.021]), 0.7, 0.032),
    tube([0.032, 0.066, 0.042, 0.017], [0.025, 0.026, 0.078, 0.01]),
    tube([0.025, 0.026, 0.078, 0.01], [0.025, 0.01, 0.085, 0.009]),
    oval([0.025, 0.008, 0.093], [0.011, 0.008, 0.017]),
  ], limb);
  return animal.body({ clips: rabbitClips(animal.frame), speeds: SPEEDS, radius: 0.12, height: 0.26 });
}

function rabbitClips(frame: Frame): Record<string, Clip> {
  const ears = (pitch: number, left = 0, right = 0) => ({
    "left ear": turn({ pitch, yaw: left }),
    "right ear": turn({ pitch, yaw: -right }),
  });
  /** The hind feet push together, and the forefeet land one after the other. */
  const feet = (
    hind: Omit<Footfall, "phase">,
    fore: Omit<Footfall, "phase">,
    first: number,
    second: number,
  ): Footfall[] => [{ ...hind, phase: 0 }, { ...hind, phase: 0 }, { ...fore, phase: first }, {
    ...fore,
    phase: second,
  }];
  const walk = strideClip(frame, {
    speed: SPEEDS.walk,
    seconds: 0.5,
    feet: feet(
      { duty: 0.6, ahead: -0.025, lift: [0.018, 0.02], push: [4, 4, 15, 48], swing: [50, 18], curl: 10 },
      { duty: 0.5, ahead: -0.015, lift: [0.022, 0.024], push: [-25, 5, 45], swing: [75, 10], curl: 20 },
      0.44,
      0.52,
    ),
    body: (phase) => ({
      body: turn({ pitch: 4 + 11 * wave(phase - 0.62) }, [0, 0.024 + 0.013 * wave(phase - 0.42), 0]),
      neck: turn({ pitch: 8 - 7 * wave(phase - 0.62) }),
      head: turn({ pitch: -8 }),
      ...ears(-6 + 7 * wave(phase - 0.8)),
    }),
  });
  const run = strideClip(frame, {
    speed: SPEEDS.run,
    seconds: 0.28,
    feet: feet(
      {
        duty: 0.22,
        ahead: -0.07,
        trail: 0.05,
        lift: [0.04, 0.06, 0.05, 0.03],
        push: [14, 30, 85],
        swing: [125, 110, 50, 12],
        curl: 20,
      },
      {
        duty: 0.15,
        ahead: -0.01,
        lift: [0.04, 0.06, 0.1, 0.07],
        push: [-35, 5, 55],
        swing: [100, 70, -20, -55],
        curl: 20,
      },
      0.52,
      0.62,
    ),
    body: (phase) => ({
      body: turn({ pitch: 2 + 15 * wave(phase - 0.6) }, [0, 0.052 + 0.026 * wave(phase - 0.3), 0]),
      neck: turn({ pitch: 22 - 9 * wave(phase - 0.6) }),
      head: turn({ pitch: -22 }),
      tail: turn({ pitch: 30 }),
      ...ears(-32 + 9 * wave(phase - 0.8)),
    }),
  });
  const idle = standingClip(frame, 6, (time) => ({
    body: turn({}, [0, 0.0008 * wave(1.5 * time), 0]),
    head: turn({ yaw: 25 * (during(time, 1, 2.6, 0.25) - during(time, 3.8, 5.2, 0.25)), pitch: 0.8 * wave(4 * time) }),
    ...ears(0, 45 * during(time, 0.5, 2, 0.15), 45 * during(time, 3, 4.8, 0.15)),
  }));
  const graze = standingClip(frame, 6, (time) => ({
    body: turn({ pitch: 9 }, [0, -0.008, 0]),
    neck: turn({ pitch: 52, yaw: 8 * wave(time / 6) }),
    head: turn({ pitch: -20 + 2 * wave(4 * time) }),
    ...ears(-35, 40 * during(time, 2, 3.5, 0.15)),
  }));
  return { idle, walk, run, graze };
}
