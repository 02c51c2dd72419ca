// A red deer's summer coat, and the hollows between its muscles.
import type { Paint } from "@coppice/model";
import { clamp } from "@coppice/voxel/internal";
import type { Coat } from "./frame.ts";
import { fleck, type Furrow, furrowed, mottle, ramp, shades } from "./sculpt.ts";

const FURROWS: readonly Furrow[] = [
  // Behind the shoulder blade and the elbow, and across the upper arm.
  [0.2, 1.1, 0.13, 0.88, 0.07, 0.75],
  [0.13, 0.88, 0.19, 0.68, 0.06, 1],
  [0.3, 1.08, 0.39, 0.88, 0.04, 0.5],
  [0.39, 0.86, 0.3, 0.74, 0.04, 0.65],
  // The ribs, the hollow of the loin, and the fold of the flank.
  [0.04, 0.98, -0.01, 0.8, 0.03, 0.3],
  [-0.04, 0.99, -0.09, 0.82, 0.03, 0.3],
  [-0.17, 1.02, -0.24, 0.98, 0.1, 0.9],
  [-0.26, 0.96, -0.22, 0.76, 0.06, 1],
  // Down the haunch, before the hamstring, and along the forearm.
  [-0.47, 1.04, -0.53, 0.88, 0.045, 0.55],
  [-0.53, 0.88, -0.45, 0.72, 0.04, 0.7],
  [-0.52, 0.64, -0.595, 0.52, 0.028, 0.7],
  [0.3, 0.66, 0.325, 0.48, 0.018, 0.4],
];

/** From dark to pale: the red of the back, the grey of the legs and the face, and the brown between. */
const HUES = [
  ["#18110d", "#3c2d23", "#5a4535", "#78604a", "#9c876a", "#d0bf9a"],
  ["#17120f", "#392f27", "#57483b", "#766552", "#a18c6c", "#cdc0a3"],
  ["#151311", "#332c26", "#52473c", "#746858", "#998d79", "#c8bfab"],
].map((colours) => shades(colours, 1));

/** A hair, by how pale and how grey it is, each from 0 to 1. */
export function hair(tone: number, grey: number): Paint {
  return HUES[Math.round(2 * clamp(grey, 0, 1))]!(tone);
}

/** From 0 on a muscle to 1 in the deepest hollows of the side. */
export const hollow = (x: number, y: number, z: number): number =>
  furrowed(FURROWS, y, z) * ramp(Math.abs(x), 0.03, 0.1);

const towards = (from: number, to: number, share: number): number => from + (to - from) * share;

/** Hair lies back along the spine, and down the flanks and the legs. */
function grizzled(x: number, y: number, z: number, tone: number, grey: number): Paint {
  const lie = z + 1.3 * (1.2 - y) * (y - 0.75) * ramp(y, 0.6, 0.8),
    streak = mottle(x, y - 0.5 * z, lie, [0.03, 0.05, 0.022]);
  const patch = mottle(x, y, z, [0.12, 0.1, 0.15]), tick = fleck(x, y, z, [0.0125, 0.025, 0.025]);
  return hair(tone + 0.075 * streak + 0.045 * patch + 0.06 * tick, grey + 0.15 * tick - 0.25 * patch);
}

/** The body and the legs. */
export function hide(isStag: boolean): Coat {
  return (x, y, z) => {
    if (y < 0.045) return hair(0.04, 1);
    const spine = ramp(y, 1, 1.1) * ramp(Math.abs(x), 0.1, 0.02), leg = ramp(y, 0.8, 0.56);
    const belly = ramp(y + 0.25 * z, 0.8, 0.68) * ramp(Math.abs(z + 0.05), 0.27, 0.15);
    const inner = ramp(Math.abs(x), 0.1, 0.07) * ramp(y, 0.85, 0.75) * ramp(y, 0.4, 0.6) * ramp(z, 0.45, 0.35);
    const rump = z + 0.3 * Math.abs(x) + 1.6 * (y - 0.98) ** 2;
    const cape = isStag ? ramp(z + 0.3 * (y - 1), 0.08, 0.42) : 0;
    let tone = towards(
      0.5 + 0.12 * ramp(y, 1.05, 0.85) - 0.22 * spine - 0.14 * cape,
      0.37 + 0.13 * ramp(y, 0.2, 0.6),
      leg,
    );
    tone = towards(tone, 0.84, Math.max(belly, 0.75 * inner)) - 0.1 * hollow(x, y, z);
    // A dark line borders the pale rump.
    tone = towards(tone - 0.16 * ramp(rump, -0.33, -0.41), 0.84, ramp(rump, -0.41, -0.52) * ramp(y, 0.66, 0.78));
    return grizzled(x, y, z, tone, 0.4 * ramp(y, 1, 0.78) + 0.5 * leg + 0.45 * cape);
  };
}

/** The neck, under any mane. A hind's throat is pale. */
export function throat(isStag: boolean): Coat {
  return (x, y, z) => {
    const under = ramp(z - 0.8 * y, -0.36, -0.22), up = ramp(z + 0.4 * (y - 1), 0.35, 0.7);
    return grizzled(x, y, z, isStag ? 0.36 - 0.1 * under : 0.48 + 0.22 * under * up, isStag ? 0.6 : 0.7 * up);
  };
}

/** A grey face, with a brown brow, a dark muzzle and a pale chin. */
export function face(x: number, y: number, z: number): Paint {
  const below = 1.455 - 0.4 * (z - 0.8) - y, brow = ramp(below, 0.01, -0.04), chin = ramp(below, 0.025, 0.05);
  const tone = towards(0.58 - 0.2 * brow + 0.2 * chin, 0.14, ramp(z, 0.99, 1.1) * (1 - chin));
  return grizzled(2 * x, 2 * y, 2 * z, tone, 0.95 - 0.6 * brow);
}
