// A black-faced ewe in full fleece, 0.72 m at the shoulder.
import { ActorMesh, box, cone, customShape, type DistanceShape, inflate, smoothUnion, sphere } from "@coppice/model";
import type { StarterBody } from "../body.ts";
import { type Anatomy, AnimalFrame, type Coat } from "./frame.ts";
import { hoofedClips } from "./hoofed.ts";
import { EYE, fleck, mottle, narrowed, oval, paired, ramp, shades, tube } from "./sculpt.ts";

const CELL = 1 / 96, FINE = 1 / 192, LOCK_DEPTH = 0.009;
const SPEEDS = { idle: 0, walk: 0.8, run: 3.8 } as const;
const ANATOMY: Anatomy = {
  body: [0, 0.53, 0],
  neck: [0, 0.54, 0.29],
  head: [0, 0.78, 0.51],
  tail: [0, 0.64, -0.44],
  ear: [0.045, 0.815, 0.525],
  hind: [[0.105, 0.57, -0.31], [0.105, 0.39, -0.235], [0.1, 0.235, -0.375], [0.1, 0.04, -0.355]],
  fore: [[0.095, 0.58, 0.29], [0.095, 0.38, 0.19], [0.09, 0.195, 0.23], [0.09, 0.04, 0.23]],
};

/** A sine to about a thousandth, from a parabola and its square. A fleece takes millions. */
function wave(turns: number): number {
  const folded = turns - Math.floor(turns + 0.5), arch = 8 * folded * (1 - 2 * Math.abs(folded));
  return arch * (0.775 + 0.225 * Math.abs(arch));
}

/** From -1 in the partings of the fleece to 1 on its locks. */
function locks(x: number, y: number, z: number): number {
  return (wave(15 * z + 0.4 * wave(6 * y + 5 * x)) + wave(10 * y + 0.4 * wave(7 * z - 4 * x)) +
    wave(13 * x + 0.4 * wave(8 * z + 3 * y))) / 2.4;
}

function woolly(shape: DistanceShape): DistanceShape {
  const { bounds } = inflate(shape, 2 * LOCK_DEPTH);
  return customShape(
    (x, y, z) => {
      const distance = shape.distance(x, y, z);
      return Math.abs(distance) > 2 * LOCK_DEPTH ? distance : distance - LOCK_DEPTH * locks(x, y, z);
    },
    bounds,
    { slope: 3 },
  );
}

const hoof = (x: number, z: number): DistanceShape =>
  smoothUnion(0.01, sphere([x, 0.045, z], 0.021), cone([x, 0, z + 0.014], [x, 0.04, z + 0.002], 0.028, 0.02));

export function ewe(): StarterBody {
  const wool = shades(["#4d4333", "#8f8268", "#bdb39c"], 1), hair = shades(["#141210", "#2b2521"], 0.7);
  const fleece: Coat = (x, y, z) =>
    wool(
      0.22 + 0.46 * ramp(y + 0.12 * z, 0.28, 0.62) + 0.24 * locks(x, y, z) + 0.13 * mottle(x, y, z, [0.12, 0.14, 0.12]),
    );
  const dark: Coat = (x, y, z) => hair(0.4 + 0.25 * fleck(x, y, z, [0.02, 0.04, 0.02]));
  const leg: Coat = (x, y, z) => y + 0.012 * locks(x, y, z) > 0.275 ? fleece(x, y, z) : dark(x, y, z);
  const animal = new AnimalFrame(ANATOMY, CELL);

  animal.add(
    "body",
    woolly(
      smoothUnion(
        0.07,
        oval([0, 0.5, -0.04], [0.205, 0.19, 0.34]),
        box([0, 0.56, -0.04], [0.155, 0.145, 0.39], 0.14),
        oval([0, 0.55, -0.3], [0.165, 0.155, 0.16]),
        oval([0, 0.52, 0.25], [0.145, 0.19, 0.16]),
      ),
    ),
    fleece,
  );
  animal.add(
    "neck",
    woolly(narrowed(tube([0, 0.55, 0.28, 0.155], [0, 0.67, 0.42, 0.112], [0, 0.765, 0.495, 0.08]), 0.88)),
    fleece,
  );
  animal.add("tail", woolly(tube([0, 0.63, -0.44, 0.04], [0, 0.55, -0.485, 0.036], [0, 0.45, -0.485, 0.026])), fleece);

  const head = animal.add(
    "head",
    smoothUnion(
      0.025,
      oval([0, 0.795, 0.555], [0.058, 0.058, 0.07], 25),
      narrowed(tube([0, 0.8, 0.585, 0.046], [0, 0.762, 0.66, 0.038], [0, 0.722, 0.705, 0.029]), 0.92),
      narrowed(tube([0, 0.755, 0.555, 0.046], [0, 0.7, 0.688, 0.02]), 0.9),
    ),
    dark,
    FINE,
  );
  head.repaint(oval([0, 0.725, 0.73], [0.02, 0.012, 0.014]), { colour: "#0c0b0b", rough: 0.4 });
  head.fill(paired(sphere([0.051, 0.809, 0.598], 0.012)), { colour: "#8a6a2c", rough: 0.2 });
  head.repaint(paired(box([0.06, 0.809, 0.602], [0.012, 0.003, 0.007])), EYE);
  animal.addPair("ear", oval([0.102, 0.808, 0.522], [0.06, 0.024, 0.009], -25, 5, -10), dark, FINE);

  animal.addLegs(
    "hind",
    [
      woolly(narrowed(tube([0.105, 0.55, -0.31, 0.125], [0.105, 0.41, -0.28, 0.1]), 0.68, 0.105)),
      narrowed(
        tube([0.105, 0.39, -0.27, 0.075], [0.102, 0.3, -0.335, 0.046], [0.1, 0.238, -0.378, 0.028]),
        0.75,
        0.102,
      ),
      tube([0.1, 0.255, -0.395, 0.015], [0.1, 0.23, -0.376, 0.025], [0.1, 0.17, -0.37, 0.018], [
        0.1,
        0.05,
        -0.356,
        0.017,
      ]),
      hoof(0.1, -0.355),
    ],
    leg,
    1 / 128,
  );
  animal.addLegs(
    "fore",
    [
      woolly(narrowed(tube([0.095, 0.56, 0.27, 0.1], [0.095, 0.4, 0.21, 0.075]), 0.72, 0.095)),
      narrowed(tube([0.095, 0.38, 0.205, 0.058], [0.092, 0.28, 0.218, 0.036], [0.09, 0.2, 0.23, 0.025]), 0.85, 0.092),
      tube([0.09, 0.195, 0.232, 0.024], [0.09, 0.15, 0.23, 0.017], [0.09, 0.05, 0.23, 0.017]),
      hoof(0.09, 0.23),
    ],
    leg,
    1 / 128,
  );

  const clips = hoofedClips(animal.frame, {
    size: 0.7,
    speeds: SPEEDS,
    strides: { walk: 0.8, run: 0.44 },
    grazing: { body: 6, neck: 88, head: -45 },
    stoop: 14,
  });
  return {
    mesh: new ActorMesh(animal.parts, { smooth: true }),
    ...animal.frame,
    clips,
    speeds: SPEEDS,
    radius: 0.3,
    height: 0.8,
  };
}
