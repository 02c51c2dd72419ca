// A horned, black-faced hill ewe in full fleece, 0.72 m at the shoulder.
import { box, cone, type DistanceShape, smoothUnion, sphere } from "@coppice/model";
import type { StarterBody } from "../body.ts";
import { type Anatomy, AnimalFrame, type Coat } from "./frame.ts";
import { hoofedClips } from "./hoofed.ts";
import { hangLocks, type Locks } from "./locks.ts";
import { curved, EYE, fleck, type Knot, mottle, narrowed, oval, paired, ramp, shades, tube } from "./sculpt.ts";

const CELL = 1 / 96, FINE = 1 / 192, LEG_CELL = 1 / 128;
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

/** The left horn, which sweeps back and curls round the ear. */
// deno-fmt-ignore
const HORN: readonly Knot[] = [
  [0.024, 0.83, 0.572, 0.02], [0.045, 0.885, 0.535, 0.019], [0.09, 0.87, 0.465, 0.016], [0.125, 0.795, 0.465, 0.013],
  [0.14, 0.755, 0.525, 0.01], [0.165, 0.77, 0.575, 0.005],
];

const wool = shades(["#453b2d", "#837761", "#b0a68e", "#cfc8b4"], 1);
const raddle = shades(["#363d46", "#667584"], 1);
const hair = shades(["#171412", "#332c27", "#aaa395"], 0.8), horn = shades(["#3a3125", "#82745a"], 0.7);

/** The rain washes its back, and peat stains its skirts. */
const woolTone = (x: number, y: number, z: number): number =>
  0.3 + 0.38 * ramp(y + 0.12 * z, 0.3, 0.66) + 0.14 * mottle(x, y, z, [0.14, 0.16, 0.14]);
const fleece: Coat = (x, y, z) => wool(woolTone(x, y, z) - 0.08 + 0.12 * mottle(x, y, z, [0.02, 0.07, 0.02]));
const dark: Coat = (x, y, z) => hair(0.2 + 0.12 * fleck(x, y, z, [0.02, 0.04, 0.02]));
/** White flashes run down each side of its nose, to a pale muzzle. */
const face: Coat = (x, y, z) => {
  const flash =
    ramp(Math.abs(Math.abs(x) - 0.026), 0.016, 0.004) * ramp(z, 0.61, 0.66) * ramp(y + 0.7 * z, 1.19, 1.22) +
    ramp(z - 0.6 * y, 0.24, 0.27);
  return flash + 0.3 * mottle(x, y, z, [0.015, 0.015, 0.02]) > 0.6 ? hair(0.9) : dark(x, y, z);
};
const leg: Coat = (x, y, z) => {
  if (y + 0.02 * mottle(x, y, z, [0.015, 0.1, 0.015]) > 0.25) return fleece(x, y, z);
  return y > 0.05 ? hair(0.35 + 0.55 * mottle(x, y, z, [0.04, 0.06, 0.04])) : dark(x, y, z);
};

/** Hangs a shape on a joint, with so many locks of wool round an axis. They are longest low on its sides. */
function addFleeced(
  animal: AnimalFrame,
  joint: string,
  shape: DistanceShape,
  axis: Locks["axis"],
  count: number,
  length: number,
): void {
  hangLocks(animal.add(joint, shape, fleece), shape, {
    axis,
    count,
    radius: 0.023,
    fall: [0, -0.93, -0.37],
    length: ({ under, root }) =>
      length * (0.55 + 2.2 * under * (1 - under)) * (1 + 0.4 * mottle(...root, [0.1, 0.1, 0.1])),
    paint: ({ root: [x, y, z], draw }, share) => {
      // Its shepherd's mark is on the hip.
      const marked = Math.hypot(y - 0.66, z + 0.22) < 0.02 + 0.05 * draw(3);
      return (marked ? raddle : wool)(woolTone(x, y, z) + 0.22 * (draw(2) - 0.5) + 0.3 * (share - 0.4));
    },
  });
}

const hoof = (x: number, z: number): DistanceShape =>
  smoothUnion(0.01, sphere([x, 0.045, z], 0.021), cone([x, 0, z + 0.014], [x, 0.04, z + 0.002], 0.028, 0.02));

export function ewe(): StarterBody {
  const animal = new AnimalFrame(ANATOMY, CELL);
  const barrel = smoothUnion(
    0.07,
    oval([0, 0.475, -0.06], [0.195, 0.16, 0.28]),
    tube([0, 0.65, 0.2, 0.05], [0, 0.61, -0.02, 0.055], [0, 0.635, -0.26, 0.06]),
    oval([0, 0.535, -0.3], [0.17, 0.16, 0.16], -20),
    oval([0, 0.515, 0.21], [0.148, 0.185, 0.155]),
  );
  addFleeced(animal, "body", barrel, [[0, 0.53, -0.43], [0, 0.53, 0.35]], 450, 0.09);
  const neck = narrowed(tube([0, 0.545, 0.28, 0.15], [0, 0.66, 0.41, 0.105], [0, 0.75, 0.48, 0.068]), 0.86);
  addFleeced(animal, "neck", neck, [[0, 0.54, 0.28], [0, 0.72, 0.455]], 100, 0.07);
  animal.add("tail", tube([0, 0.63, -0.43, 0.04], [0, 0.54, -0.485, 0.04], [0, 0.38, -0.485, 0.022]), fleece);

  const head = animal.add(
    "head",
    smoothUnion(
      0.025,
      oval([0, 0.795, 0.555], [0.058, 0.058, 0.07], 25),
      narrowed(tube([0, 0.8, 0.585, 0.046], [0, 0.762, 0.66, 0.038], [0, 0.722, 0.705, 0.029]), 0.92),
      narrowed(tube([0, 0.755, 0.555, 0.046], [0, 0.7, 0.688, 0.02]), 0.9),
    ),
    face,
    FINE,
  );
  head.fill(paired(tube(...curved(HORN))), (x, y, z) => horn(0.5 + 0.3 * mottle(x, y, z, [0.012, 0.03, 0.03])));
  head.repaint(oval([0, 0.725, 0.73], [0.02, 0.012, 0.014]), { colour: "#0c0b0b", rough: 0.4 });
  head.fill(paired(sphere([0.051, 0.809, 0.598], 0.01)), { colour: "#5c4620", rough: 0.2 });
  head.repaint(paired(box([0.06, 0.809, 0.602], [0.012, 0.003, 0.007])), EYE);
  animal.addPair("ear", oval([0.1, 0.812, 0.52], [0.06, 0.024, 0.009], -25, 12, 4), dark, FINE);

  animal.addLegs(
    "hind",
    [
      narrowed(tube([0.05, 0.53, -0.31, 0.1], [0.095, 0.4, -0.29, 0.098]), 0.68, 0.105),
      narrowed(
        tube([0.105, 0.39, -0.27, 0.09], [0.102, 0.3, -0.335, 0.058], [0.1, 0.238, -0.378, 0.028]),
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
    LEG_CELL,
  );
  animal.addLegs(
    "fore",
    [
      narrowed(tube([0.04, 0.55, 0.26, 0.08], [0.085, 0.39, 0.21, 0.07]), 0.72, 0.095),
      narrowed(tube([0.095, 0.38, 0.205, 0.058], [0.092, 0.28, 0.218, 0.036], [0.09, 0.2, 0.23, 0.025]), 0.85, 0.092),
      tube([0.09, 0.195, 0.232, 0.024], [0.09, 0.15, 0.23, 0.017], [0.09, 0.05, 0.23, 0.017]),
      hoof(0.09, 0.23),
    ],
    leg,
    LEG_CELL,
  );

  const clips = hoofedClips(animal.frame, {
    size: 0.7,
    speeds: SPEEDS,
    strides: { walk: 0.8, run: 0.44 },
    grazing: { body: 6, neck: 88, head: -45 },
    stoop: 14,
  });
  return animal.body({ clips, speeds: SPEEDS, radius: 0.3, height: 0.8 });
}
