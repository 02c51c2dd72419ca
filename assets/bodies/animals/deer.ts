// Red deer, Cervus elaphus: a maned stag of twelve points, 1.2 m at the shoulder, and a hind.
import { ActorMesh, cone, type DistanceShape, smoothUnion, sphere, subtraction, union } from "@coppice/model";
import type { StarterBody } from "../body.ts";
import { type Anatomy, AnimalFrame, type Coat } from "./frame.ts";
import { hoofedClips } from "./hoofed.ts";
import { EYE, fleck, type Knot, mottle, narrowed, oval, paired, ragged, ramp, shades, tube } from "./sculpt.ts";

const CELL = 1 / 80, LEG_CELL = 1 / 128, FINE = 1 / 160;
const SPEEDS = { idle: 0, walk: 1.1, run: 6.5 } as const;
const ANATOMY: Anatomy = {
  body: [0, 0.95, 0],
  neck: [0, 0.945, 0.405],
  head: [0, 1.42, 0.77],
  tail: [0, 1.07, -0.63],
  ear: [0.055, 1.49, 0.765],
  hind: [[0.11, 1.0, -0.46], [0.125, 0.73, -0.33], [0.105, 0.47, -0.585], [0.1, 0.06, -0.56]],
  fore: [[0.105, 1.02, 0.42], [0.115, 0.72, 0.28], [0.095, 0.39, 0.335], [0.09, 0.06, 0.335]],
};

const hoof = (x: number, z: number): DistanceShape =>
  smoothUnion(
    0.012,
    tube([x, 0.085, z - 0.002, 0.025], [x, 0.05, z + 0.012, 0.022]),
    cone([x, 0, z + 0.034], [x, 0.052, z + 0.014], 0.034, 0.022),
  );

/** The left antler: its beam, the brow, bay and tray tines, and a crown of three. */
const ANTLER: readonly (readonly Knot[])[] = [
  [[0.04, 1.5, 0.82, 0.03], [0.08, 1.58, 0.78, 0.025], [0.2, 1.68, 0.68, 0.023], [0.32, 1.8, 0.56, 0.022], [
    0.38,
    1.93,
    0.48,
    0.021,
  ], [0.37, 2.04, 0.47, 0.022]],
  [[0.06, 1.55, 0.8, 0.019], [0.09, 1.56, 0.92, 0.015], [0.11, 1.6, 1.01, 0.011], [0.11, 1.69, 1.06, 0.005]],
  [[0.11, 1.6, 0.76, 0.017], [0.18, 1.63, 0.86, 0.013], [0.21, 1.73, 0.93, 0.005]],
  [[0.29, 1.77, 0.59, 0.018], [0.36, 1.79, 0.71, 0.014], [0.4, 1.9, 0.8, 0.005]],
  [[0.38, 1.98, 0.48, 0.018], [0.42, 2.05, 0.59, 0.013], [0.41, 2.17, 0.65, 0.005]],
  [[0.37, 2.04, 0.47, 0.018], [0.31, 2.13, 0.47, 0.013], [0.25, 2.24, 0.51, 0.005]],
  [[0.37, 2.02, 0.47, 0.018], [0.42, 2.08, 0.37, 0.013], [0.42, 2.19, 0.31, 0.005]],
];

export function deer(isStag: boolean): StarterBody {
  const fur = shades(["#241c16", "#4f3c2d", "#7a5437", "#92714d", "#a48f70", "#c2af89"], 1);
  const [DARK, RED, PALE] = [0.2, 0.44, 1];
  const towards = (from: number, to: number, share: number): number => from + (to - from) * share;
  const grain = (x: number, y: number, z: number): number =>
    0.03 * fleck(x, y, z, [0.0125, 0.0125, 0.04]) + 0.055 * mottle(x, y, z, [0.1, 0.09, 0.13]);
  /** From 0 at the tip of a lock of the mane to 1 between locks. They hang down and back. */
  const parting = (x: number, y: number, z: number): number =>
    0.5 + 0.75 * mottle(x, y, z - 0.35 * y, [0.035, 0.13, 0.035]);
  const hide: Coat = (x, y, z) => {
    const spine = ramp(y, 1.02, 1.14) * ramp(Math.abs(x), 0.11, 0.01),
      rump = ramp(z + 0.25 * Math.abs(x) + 2 * (y - 0.98) ** 2, -0.45, -0.56);
    // The flank greys towards the belly, which is dark, as are the hollows behind the shoulder and before the thigh.
    const hollows = ramp(Math.abs(z - 0.16 - 0.25 * (y - 0.8)), 0.09, 0) + ramp(Math.abs(z + 0.26), 0.1, 0);
    const flank = RED + 0.24 * ramp(y, 1.04, 0.82) - 0.24 * spine - 0.11 * hollows;
    const shin = towards(flank, 0.33 - 0.07 * ramp(y, 0.5, 0.2), ramp(y, 0.8, 0.6));
    const withers = towards(shin, isStag ? 0.3 : RED, ramp(z + 0.4 * (y - 1), 0.26, 0.52));
    return fur(y < 0.04 ? 0 : towards(withers, PALE, rump * ramp(y, 0.66, 0.8)) + grain(x, y, z));
  };
  const mane: Coat = (x, y, z) =>
    isStag
      ? fur(0.46 - 0.17 * ramp(z - 0.65 * y, -0.2, 0.02) - 0.24 * parting(x, y, z))
      : fur(RED + 0.25 * ramp(z - 0.65 * y, -0.13, -0.02) + grain(x, y, z));
  const face: Coat = (x, y, z) => {
    const below = 1.45 - 0.42 * (z - 0.8) - y;
    return fur(
      towards(0.36 + 0.42 * ramp(below, -0.02, 0.07), DARK, ramp(z, 1, 1.09) * ramp(below, 0.03, 0)) + grain(x, y, z),
    );
  };
  const animal = new AnimalFrame(ANATOMY, CELL);

  animal.add(
    "body",
    smoothUnion(
      0.07,
      oval([0, 0.89, 0.24], [0.195, 0.285, 0.3]),
      oval([0, 0.89, -0.05], [0.225, 0.24, 0.38], 12),
      oval([0, 1.0, -0.43], [0.175, 0.165, 0.23], -12),
      tube([0, 1.15, 0.3, 0.06], [0, 1.09, 0, 0.06], [0, 1.1, -0.36, 0.06]),
    ),
    hide,
  );
  const neck = (girth: number): DistanceShape =>
    narrowed(
      tube([0, 0.98, 0.38, 0.2 * girth], [0, 1.15, 0.57, 0.14 * girth ** 3], [0, 1.29, 0.7, 0.11 * girth ** 3], [
        0,
        1.4,
        0.765,
        0.09 * girth,
      ]),
      0.76,
    );
  animal.add(
    "neck",
    isStag
      ? ragged(smoothUnion(0.05, oval([0, 1.09, 0.64], [0.14, 0.33, 0.16], 24), neck(1.13)), 0.04, 0.02, parting)
      : smoothUnion(0.05, sphere([0, 0.95, 0.45], 0.1), neck(0.94)),
    mane,
  );
  animal.add(
    "tail",
    tube([0, 1.07, -0.62, 0.03], [0, 1.01, -0.655, 0.028], [0, 0.92, -0.655, 0.014]),
    (x, y, z) => fur(0.62 + grain(x, y, z)),
    LEG_CELL,
  );

  const head = animal.add(
    "head",
    smoothUnion(
      0.03,
      oval([0, 1.445, 0.83], [0.078, 0.08, 0.105], 18),
      narrowed(tube([0, 1.44, 0.88, 0.055], [0, 1.395, 0.98, 0.046], [0, 1.36, 1.065, 0.037]), 0.92),
      narrowed(tube([0, 1.385, 0.83, 0.064], [0, 1.345, 0.95, 0.035], [0, 1.322, 1.05, 0.022]), 0.9),
    ),
    face,
    FINE,
  );
  head.repaint(sphere([0, 1.37, 1.1], 0.029), { colour: "#14100e", rough: 0.4 });
  head.repaint(paired(oval([0.06, 1.453, 0.895], [0.022, 0.018, 0.034], 25)), fur(0.1));
  head.fill(paired(sphere([0.06, 1.46, 0.885], 0.014)), EYE);
  const leaf = (z: number, size: number): DistanceShape =>
    oval([0.125, 1.545, z], [0.098 * size, 0.04 * size, 0.022], 0, 12, 38);
  animal.addPair(
    "ear",
    subtraction(leaf(0.752, 1), leaf(0.769, 0.85)),
    (x, y, z) => fur(leaf(0.76, 0.85).distance(x, y, z) < 0 ? 0.85 : 0.3),
    FINE,
  );
  if (isStag) {
    const bone = shades(["#33281d", "#65543e", "#b9ad90"], 0.7), tips = ANTLER.slice(1).map((tine) => tine.at(-1)!);
    const toTip = (x: number, y: number, z: number): number =>
      Math.min(...tips.map(([a, b, c]) => Math.hypot(Math.abs(x) - a, y - b, z - c)));
    animal.add(
      "head",
      paired(union(...ANTLER.map((knots) => tube(...knots)))),
      (x, y, z) => bone(0.3 + 0.7 * ramp(toTip(x, y, z), 0.2, 0) + 0.12 * mottle(x, y, z, [0.02, 0.05, 0.02])),
      FINE,
    );
  }

  animal.addLegs(
    "hind",
    [
      narrowed(
        smoothUnion(
          0.04,
          tube([0.09, 0.95, -0.44, 0.165], [0.12, 0.76, -0.41, 0.13]),
          sphere([0.1, 0.88, -0.53], 0.11),
        ),
        0.58,
        0.11,
      ),
      narrowed(
        tube([0.12, 0.74, -0.41, 0.12], [0.112, 0.6, -0.505, 0.07], [0.105, 0.48, -0.585, 0.04]),
        0.62,
        0.112,
      ),
      narrowed(
        tube([0.105, 0.52, -0.625, 0.019], [0.105, 0.465, -0.588, 0.037], [0.103, 0.37, -0.582, 0.026], [
          0.1,
          0.09,
          -0.562,
          0.021,
        ]),
        0.8,
        0.103,
      ),
      hoof(0.1, -0.56),
    ],
    hide,
    LEG_CELL,
  );
  animal.addLegs(
    "fore",
    [
      narrowed(tube([0.085, 1.04, 0.35, 0.09], [0.11, 0.88, 0.38, 0.125], [0.115, 0.74, 0.31, 0.075]), 0.55, 0.115),
      narrowed(tube([0.115, 0.72, 0.31, 0.078], [0.105, 0.57, 0.322, 0.052], [0.095, 0.41, 0.335, 0.031]), 0.75, 0.105),
      tube([0.095, 0.39, 0.337, 0.034], [0.094, 0.33, 0.335, 0.023], [0.09, 0.09, 0.333, 0.021]),
      hoof(0.09, 0.335),
    ],
    hide,
    LEG_CELL,
  );

  const clips = hoofedClips(animal.frame, {
    size: 1.2,
    speeds: SPEEDS,
    strides: { walk: 1, run: 0.52 },
    grazing: { body: 8, neck: 99, head: -58 },
    stoop: 14,
  });
  return {
    mesh: new ActorMesh(animal.parts, { smooth: true }),
    ...animal.frame,
    clips,
    speeds: SPEEDS,
    radius: 0.45,
    height: 1.55,
  };
}
