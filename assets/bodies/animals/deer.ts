// Red deer, Cervus elaphus: a maned stag of twelve points, 1.2 m at the shoulder, and a hind.
import { cone, type DistanceShape, smoothUnion, sphere, subtraction } from "@coppice/model";
import type { StarterBody } from "../body.ts";
import { face, hair, hide, hollow, throat } from "./deer_coat.ts";
import { type Anatomy, AnimalFrame, type Coat } from "./frame.ts";
import { hoofedClips } from "./hoofed.ts";
import { hangLocks, type Locks } from "./locks.ts";
import { curved, EYE, type Knot, mottle, narrowed, oval, paired, ragged, ramp, shades, tube } from "./sculpt.ts";

const CELL = 1 / 80, LEG_CELL = 1 / 100, FINE = 1 / 160;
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

const muscled = (shape: DistanceShape, depth = 0.012): DistanceShape => ragged(shape, depth, 0.05, hollow);

const hoof = (x: number, z: number): DistanceShape =>
  smoothUnion(
    0.012,
    tube([x, 0.085, z - 0.002, 0.025], [x, 0.05, z + 0.012, 0.022]),
    cone([x, 0, z + 0.034], [x, 0.052, z + 0.014], 0.034, 0.022),
  );

/** The left antler: its beam, the brow, bay and tray tines, and a crown of three. */
// deno-fmt-ignore
const ANTLER: readonly (readonly Knot[])[] = [
  [[0.04, 1.5, 0.82, 0.031], [0.08, 1.59, 0.78, 0.024], [0.27, 1.68, 0.64, 0.023], [0.41, 1.84, 0.5, 0.021], [0.39, 2.04, 0.5, 0.022]],
  [[0.055, 1.54, 0.8, 0.02], [0.09, 1.545, 0.93, 0.015], [0.12, 1.59, 1.05, 0.011], [0.11, 1.72, 1.09, 0.009]],
  [[0.1, 1.595, 0.765, 0.018], [0.18, 1.6, 0.89, 0.013], [0.22, 1.74, 0.96, 0.009]],
  [[0.32, 1.74, 0.59, 0.019], [0.4, 1.75, 0.73, 0.014], [0.44, 1.9, 0.81, 0.009]],
  [[0.395, 1.97, 0.5, 0.018], [0.44, 2.02, 0.63, 0.013], [0.41, 2.17, 0.7, 0.009]],
  [[0.39, 2.03, 0.5, 0.018], [0.35, 2.15, 0.49, 0.013], [0.25, 2.24, 0.55, 0.009]],
  [[0.39, 2.01, 0.5, 0.018], [0.45, 2.06, 0.38, 0.013], [0.43, 2.2, 0.32, 0.009]],
];

/** It lies short on the nape, and hangs long and dark from the throat. */
const MANE: Locks = {
  axis: [[0, 1, 0.42], [0, 1.38, 0.75]],
  count: 280,
  radius: 0.02,
  fall: [0, -0.9, -0.42],
  length: ({ along, under }) => (0.1 + 0.09 * under) * (1.15 - 0.5 * along),
  paint: ({ under, draw }, share) => hair(0.25 - 0.12 * under + 0.16 * draw(2) + 0.22 * share, 0.3 + 0.6 * draw(3)),
};

/** Each tine is stained dark at its root, and rubbed to ivory at its tip. No two sides quite match. */
function addAntlers(animal: AnimalFrame): void {
  const bone = shades(["#3a2f24", "#75664f", "#91866f"], 0.9);
  const grid = animal.add("head", paired(oval([0.046, 1.52, 0.812], [0.04, 0.015, 0.04], -20)), bone(0.35), FINE);
  for (const side of [1, -1]) {
    for (const [tine, left] of ANTLER.entries()) {
      const knots = left.map(([x, y, z, radius], i): Knot => {
        const stray = tine > 0 && side < 0 ? 0.012 * i * (tine % 3 - 1.2) : 0;
        return [side * x, y + stray, z - stray, radius];
      });
      const [a, b, c] = knots.at(-1)!;
      grid.fill(tube(...curved(knots)), (x, y, z) => {
        const rubbed = tine > 0 ? ramp(Math.hypot(x - a, y - b, z - c), 0.19, 0.02) : 0;
        return bone(0.36 + 0.64 * rubbed + 0.2 * mottle(x, y, z, [0.015, 0.04, 0.02]));
      });
    }
  }
}

function addHead(animal: AnimalFrame): void {
  const head = animal.add(
    "head",
    smoothUnion(
      0.03,
      oval([0, 1.44, 0.83], [0.084, 0.086, 0.115], 18),
      paired(sphere([0.052, 1.468, 0.885], 0.028)),
      narrowed(tube([0, 1.44, 0.89, 0.06], [0, 1.395, 1, 0.046], [0, 1.362, 1.095, 0.037]), 0.9),
      narrowed(tube([0, 1.375, 0.84, 0.074], [0, 1.335, 0.96, 0.038], [0, 1.313, 1.08, 0.023]), 0.9),
    ),
    face,
    FINE,
  );
  head.repaint(oval([0, 1.368, 1.13], [0.034, 0.027, 0.028]), { colour: "#14100e", rough: 0.4 });
  head.repaint(oval([0, 1.326, 1.07], [0.08, 0.005, 0.07], 10), hair(0.05, 1));
  head.repaint(paired(oval([0.072, 1.458, 0.895], [0.03, 0.028, 0.036], 25)), hair(0.52, 0.5));
  head.repaint(paired(oval([0.066, 1.448, 0.912], [0.03, 0.014, 0.046], 32)), hair(0.08, 1));
  head.fill(paired(sphere([0.071, 1.458, 0.895], 0.016)), EYE);
  const leaf = (forward: number, size: number): DistanceShape =>
    oval([0.155 + 0.4 * forward, 1.515, 0.73 + forward], [0.125 * size, 0.052 * size, 0.026], 0, 22, 20);
  const inside = leaf(0.008, 0.82);
  animal.addPair(
    "ear",
    subtraction(leaf(0, 1), leaf(0.018, 0.85)),
    (x, y, z) =>
      hair(inside.distance(x, y, z) < 0 ? 0.35 + 0.5 * ramp(x, 0.07, 0.17) : 0.5 - 0.3 * ramp(x, 0.17, 0.26), 1),
    FINE,
  );
}

function addLegs(animal: AnimalFrame, coat: Coat): void {
  const haunch = smoothUnion(
    0.04,
    tube([0.09, 0.96, -0.43, 0.17], [0.115, 0.83, -0.41, 0.165], [0.12, 0.74, -0.425, 0.125]),
    sphere([0.09, 0.92, -0.54], 0.115),
  );
  const gaskin = smoothUnion(
    0.02,
    tube([0.12, 0.75, -0.425, 0.135], [0.112, 0.62, -0.49, 0.085], [0.105, 0.48, -0.58, 0.047]),
    tube([0.11, 0.68, -0.54, 0.028], [0.105, 0.5, -0.605, 0.026]),
  );
  const cannon = (x: number, top: number, z: number, foot: number): DistanceShape =>
    tube([x, top, z, 0.041], [x, top - 0.08, z, 0.028], [x - 0.004, 0.15, foot - 0.006, 0.023], [
      x - 0.005,
      0.1,
      foot - 0.006,
      0.03,
    ]);
  animal.addLegs(
    "hind",
    [
      muscled(narrowed(haunch, 0.6, 0.11)),
      muscled(narrowed(gaskin, 0.62, 0.112), 0.009),
      narrowed(
        smoothUnion(
          0.02,
          cannon(0.105, 0.46, -0.585, -0.56),
          tube([0.105, 0.505, -0.618, 0.024], [0.105, 0.41, -0.595, 0.02]),
        ),
        0.78,
        0.103,
      ),
      hoof(0.1, -0.56),
    ],
    coat,
    LEG_CELL,
  );
  animal.addLegs(
    "fore",
    [
      muscled(
        narrowed(tube([0.04, 1.04, 0.3, 0.1], [0.125, 0.87, 0.335, 0.16], [0.125, 0.73, 0.29, 0.105]), 0.55, 0.125),
      ),
      muscled(
        narrowed(tube([0.12, 0.72, 0.3, 0.094], [0.108, 0.58, 0.322, 0.064], [0.095, 0.43, 0.335, 0.037]), 0.7, 0.108),
        0.009,
      ),
      narrowed(cannon(0.095, 0.39, 0.337, 0.335), 0.85, 0.093),
      hoof(0.09, 0.335),
    ],
    coat,
    LEG_CELL,
  );
}

export function deer(isStag: boolean): StarterBody {
  const animal = new AnimalFrame(ANATOMY, CELL), coat = hide(isStag);

  animal.add(
    "body",
    muscled(smoothUnion(
      0.06,
      oval([0, 0.87, 0.24], [0.19, 0.305, 0.31]),
      oval([0, 0.885, -0.04], [0.225, 0.24, 0.37], 15),
      oval([0, 1.01, -0.42], [0.165, 0.14, 0.23], -14),
      tube([0, 1.17, 0.27, 0.05], [0, 1.09, 0, 0.05], [0, 1.115, -0.36, 0.05]),
    )),
    coat,
  );
  const neck = isStag
    ? narrowed(tube([0, 0.97, 0.37, 0.225], [0, 1.14, 0.57, 0.185], [0, 1.29, 0.7, 0.14], [0, 1.4, 0.765, 0.1]), 0.74)
    : narrowed(
      tube([0, 0.98, 0.36, 0.205], [0, 1.13, 0.58, 0.125], [0, 1.28, 0.71, 0.098], [0, 1.4, 0.765, 0.088]),
      0.72,
    );
  const neckGrid = animal.add("neck", neck, throat(isStag));
  animal.add(
    "tail",
    tube([0, 1.07, -0.62, 0.03], [0, 1.01, -0.66, 0.03], [0, 0.91, -0.665, 0.014]),
    hair(0.75, 0.3),
    LEG_CELL,
  );
  addHead(animal);
  if (isStag) {
    hangLocks(neckGrid, neck, MANE);
    addAntlers(animal);
  }
  addLegs(animal, coat);

  const clips = hoofedClips(animal.frame, {
    size: 1.2,
    speeds: SPEEDS,
    strides: { walk: 1, run: 0.52 },
    grazing: { body: 8, neck: 99, head: -58 },
    stoop: 14,
  });
  return animal.body({ clips, speeds: SPEEDS, radius: 0.45, height: 1.55 });
}
