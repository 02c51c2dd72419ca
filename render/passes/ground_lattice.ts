import { CrownLayout } from "@coppice/shaders/internal";
import type { Vec3 } from "@coppice/voxel";

const { GROUND_POINTS, GROUND_SPACING } = CrownLayout;

type Altitude = (x: number, z: number) => number;

/** The ground round the camera, at the points of a lattice that wraps, so that a step samples only its new edge. */
export class GroundLattice {
  /** The highest altitude at or next to each point. So a trunk on the brink of a cliff is not taken for a treetop. */
  readonly highest: Float32Array<ArrayBuffer> = new Float32Array(GROUND_POINTS ** 2);
  readonly #altitudes = new Float32Array(GROUND_POINTS ** 2);
  #altitude: Altitude | undefined;
  #west = NaN;
  #north = NaN;

  /** Centres it on a place. Returns whether that changed it. */
  follow(altitude: Altitude, eye: Vec3): boolean {
    const west = Math.round(eye[0] / GROUND_SPACING) - GROUND_POINTS / 2;
    const north = Math.round(eye[2] / GROUND_SPACING) - GROUND_POINTS / 2;
    const same = altitude === this.#altitude;
    if (same && west === this.#west && north === this.#north) return false;
    for (let z = north; z < north + GROUND_POINTS; z++) {
      for (let x = west; x < west + GROUND_POINTS; x++) {
        if (same && spans(this.#west, x) && spans(this.#north, z)) continue;
        this.#altitudes[indexOf(x, z)] = altitude(x * GROUND_SPACING, z * GROUND_SPACING);
      }
    }
    for (let z = 0; z < GROUND_POINTS; z++) {
      for (let x = 0; x < GROUND_POINTS; x++) {
        this.highest[indexOf(x, z)] = Math.max(this.#ofRow(x, z - 1), this.#ofRow(x, z), this.#ofRow(x, z + 1));
      }
    }
    this.#altitude = altitude, this.#west = west, this.#north = north;
    return true;
  }

  #ofRow(x: number, z: number): number {
    const all = this.#altitudes;
    return Math.max(all[indexOf(x - 1, z)]!, all[indexOf(x, z)]!, all[indexOf(x + 1, z)]!);
  }
}

function spans(first: number, point: number): boolean {
  return point >= first && point < first + GROUND_POINTS;
}

function indexOf(x: number, z: number): number {
  return (x & (GROUND_POINTS - 1)) + GROUND_POINTS * (z & (GROUND_POINTS - 1));
}
