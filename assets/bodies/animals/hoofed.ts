// How a sheep or a deer moves.
import type { Clip, Pose } from "@coppice/model";
import { during, type Footfall, type Footing, type Frame, standingClip, strideClip, turn, wave } from "../gait.ts";

/** What differs between them. */
export interface Hoofed {
  /** Its height at the shoulder, in metres. */
  readonly size: number;
  readonly speeds: { readonly walk: number; readonly run: number };
  /** The seconds that a stride takes. */
  readonly strides: { readonly walk: number; readonly run: number };
  /** The pitches that bring its mouth to the ground. */
  readonly grazing: { readonly body: number; readonly neck: number; readonly head: number };
  /** How far it lowers its neck to move. */
  readonly stoop: number;
}

/** Ears that are turned back by these angles. */
function ears(left: number, right: number = left): Pose {
  return { "left ear": turn({ yaw: left }), "right ear": turn({ yaw: -right }) };
}

/** All its clips. */
export function hoofedClips(frame: Frame, animal: Hoofed): Record<string, Clip> {
  return { ...standing(frame, animal), ...moving(frame, animal) };
}

function moving(frame: Frame, { size, speeds, strides, stoop }: Hoofed): Record<"walk" | "run", Clip> {
  const lift = (...shares: number[]): number[] => shares.map((share) => share * size);
  const feet = (hind: Omit<Footfall, "phase">, fore: Omit<Footfall, "phase">, phases: number[]): Footfall[] =>
    phases.map((phase, leg) => ({ ...(leg < 2 ? hind : fore), phase, inward: 0.2 }));

  // Four even beats: each hind foot, and then the forefoot on its side.
  const walk = strideClip(frame, {
    speed: speeds.walk,
    seconds: strides.walk,
    feet: feet(
      {
        duty: 0.6,
        ahead: 0.06 * size,
        lift: lift(0.06, 0.075, 0.045),
        push: [-24, -3, 22],
        swing: [26, 4, -22],
        curl: 40,
      },
      {
        duty: 0.6,
        ahead: 0.025 * size,
        lift: lift(0.08, 0.1, 0.055),
        push: [-22, 0, 25],
        swing: [62, 48, 0],
        curl: 40,
      },
      [0, 0.5, 0.25, 0.75],
    ),
    body: (phase) => ({
      body: turn({ roll: 1.2 * wave(phase), yaw: 1.5 * wave(phase - 0.25), pitch: 0.7 * wave(2 * phase) }),
      neck: turn({ pitch: stoop + 3 * wave(2 * phase - 0.1), yaw: -2 * wave(phase - 0.25) }),
      head: turn({ pitch: -0.7 * stoop - 2 * wave(2 * phase - 0.2) }),
      tail: turn({ roll: 8 * wave(phase - 0.2) }),
      ...ears(5 + 4 * wave(2 * phase)),
    }),
  });
  // A gallop: the hind feet one after the other, then the forefeet, and then a flight with the legs gathered.
  const run = strideClip(frame, {
    speed: speeds.run,
    seconds: strides.run,
    feet: feet(
      {
        duty: 0.24,
        ahead: 0.06 * size,
        trail: 0.05 * size,
        lift: lift(0.15, 0.2, 0.2, 0.12),
        push: [-36, -8, 34],
        swing: [58, 30, -25, -46],
        curl: 50,
      },
      {
        duty: 0.24,
        ahead: 0.04 * size,
        lift: lift(0.19, 0.27, 0.27, 0.16),
        push: [-28, 0, 36],
        swing: [95, 105, 55, -18],
        curl: 45,
      },
      [0, 0.12, 0.38, 0.5],
    ),
    body: (phase) => ({
      body: turn({ pitch: 6 * wave(phase - 0.55) }, [0, size * (0.035 * wave(phase - 0.76) - 0.02), 0]),
      neck: turn({ pitch: 1.4 * stoop - 5 * wave(phase - 0.7) }),
      head: turn({ pitch: -1.3 * stoop - 2 * wave(phase - 0.5) }),
      tail: turn({ pitch: 35 + 18 * wave(phase - 0.85) }),
      ...ears(35 + 8 * wave(phase)),
    }),
  });
  return { walk, run };
}

function standing(frame: Frame, { size, grazing }: Hoofed): Record<"idle" | "graze", Clip> {
  const twitches = (time: number): Pose => ({
    tail: turn({ roll: 22 * during(time, 4.2, 5.2, 0.2) * wave(4 * time) }),
    ...ears(35 * during(time, 2, 2.4, 0.15), 35 * during(time, 5.5, 6.6, 0.15)),
  });
  // It has stopped in mid stride, with one hind leg trailing and the other slack beneath it. Both clips share the stance, so
  // that no foot slides between them.
  const footing = (ahead: number, outward: number, pitch: number): Footing => ({
    ahead: ahead * size,
    outward: outward * size,
    pitch,
  });
  const stance = [footing(-0.17, 0.025, 13), footing(0.12, 0, -15), footing(0.13, 0.015, -10), footing(-0.1, 0, 9)];
  const stand = (body: (time: number) => Pose): Clip => standingClip(frame, 8, body, true, stance);
  const idle = stand((time) => {
    // It looks long to one side and then to the other, and its weight follows a little later.
    const look = during(time, 0.2, 4.2, 0.9) - during(time, 4, 8, 0.9), weight = wave((time - 2.8) / 8);
    const alert = Math.abs(look), breath = 0.002 * wave(3 * time / 8);
    return {
      body: turn({ roll: -1.5 * weight, yaw: 2 * weight, pitch: -1.5 }, [
        0.012 * size * weight,
        size * (breath - 0.012),
        0,
      ]),
      neck: turn({ yaw: 22 * look, pitch: 17 - 9 * alert + wave(time / 4) }),
      head: turn({ yaw: 30 * look, roll: -4 * look, pitch: -6 - 2 * alert }),
      ...twitches(time),
    };
  });
  const graze = stand((time) => ({
    body: turn({ pitch: grazing.body }, [0, -0.03 * size, 0]),
    neck: turn({ pitch: grazing.neck + wave(time), yaw: 7 * wave(time / 8) }),
    head: turn({ pitch: grazing.head + 4 * wave(2 * time) * during(time % 2, 0, 1.5, 0.3) }),
    ...twitches(time),
  }));
  return { idle, graze };
}
