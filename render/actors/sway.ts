// Plants in the wind. Each leans as a whole, by a shear, so that its foot stays put and a floating leaf stays level.
import type { ActorInstance } from "@coppice/model";
import { windGustAt } from "@coppice/shaders/internal";
import { BREEZE, type Stage } from "../stage.ts";

/** How far a plant leans for each metre of its height in a gale, and the metres a second at which it leans half as far. */
const MOST_LEAN = 0.3, HALF_LEAN_SPEED = 6;
/** The share of that which it leans in a lull. */
const LULL = 0.3;
/** The radians a second at which a plant a metre tall nods. */
const NODDING = 2.6;

/** Leans the matrix of an instance, which starts at `row`. */
export function sway(
  { mesh, position }: ActorInstance,
  { wind = BREEZE, time = 0 }: Stage,
  matrices: Float32Array,
  row: number,
): void {
  const speed = Math.sqrt(wind[0] * wind[0] + wind[2] * wind[2]), x = position[0], z = position[2];
  if (speed === 0) return;
  const east = wind[0] / speed,
    south = wind[2] / speed,
    lean = mesh.sway! * MOST_LEAN * speed / (speed + HALF_LEAN_SPEED);
  const gust = LULL + (1 - LULL) * windGustAt(position, wind, time);
  const nod = time * NODDING / Math.sqrt(Math.max(mesh.bounds.max[1], 0.25)) + 7.3 * x + 11.9 * z;
  const along = lean * gust * (0.7 + 0.3 * Math.sin(nod)), across = lean * gust * 0.25 * Math.sin(0.77 * nod + 1);
  for (let column = 0; column < 3; column++) {
    const height = matrices[row + 4 + column]!;
    matrices[row + column]! += (along * east - across * south) * height;
    matrices[row + 8 + column]! += (along * south + across * east) * height;
  }
}
