// What a camera can see of the actors, and at what level of detail.
import type { Frame } from "../frame.ts";
import type { Placement } from "./placements.ts";
import { partsOf } from "./textured/parts.ts";
import { opacityOf } from "./veil.ts";

/** A level is fine enough when its cells span at most this many pixels. */
const CELL_PIXELS = { live: 2, still: 1 } as const;
/** A lower quality makes the leaves of plants coarser, and allows fewer triangles, but by no more than this. */
const LEAST_UNDERGROWTH = 0.25;
/** The most triangles that a live frame shows at full quality. Past it, everything is drawn coarser. */
const LIVE_TRIANGLES = 300_000;
/** With so many actors in view, rays are the quicker way to draw a live frame's props, whatever their triangles. */
const CROWD = 100;
/** A skinned mesh is drawn by its forms only while their cells span at most this many pixels, or its joints would gape. */
const FORM_PIXELS = 4;
/** A smooth mesh's levels do not show their cells, so those may span so many times as many pixels. Limbs are thinner than props. */
const SMOOTH_LEEWAY = { rigid: 2, skinned: 1.4 } as const;
/** Detail gives way by this factor at a time, and by at most this much in all. */
const COARSENING = { step: 1.2, most: 16 } as const;
/** Whether detail can return is tried once in this many frames. */
const REVIEW_FRAMES = 4;
/** An actor whose radius is less than this many pixels is not drawn. */
const SMALLEST_PIXELS = 0.25;

const normals = new Float64Array(12);

/** The inward normals of the four sides of the view, one after another. They are good until the next call. */
export function viewSides({ lens }: Frame): Float64Array {
  const { forward, right, up, halfWidth, halfHeight, shift } = lens;
  for (let side = 0; side < 4; side++) {
    const half = (side < 2 ? halfWidth : halfHeight) * (1 + Math.abs(shift[side >> 1]!));
    const across = side < 2 ? right : up, sign = side & 1 ? -1 : 1, length = Math.sqrt(half * half + 1);
    for (let axis = 0; axis < 3; axis++) {
      normals[3 * side + axis] = (forward[axis]! * half + across[axis]! * sign) / length;
    }
  }
  return normals;
}

/** Whether an actor is large enough to see, where a pixel spans this angle. */
export function isLargeEnough({ radius, distance }: Placement, pixelAngle: number): boolean {
  return radius > SMALLEST_PIXELS * distance * pixelAngle;
}

/** Fills `out` with the actors that are large enough to see and not wholly outside the view. */
export function cull(frame: Frame, all: readonly Placement[], out: Placement[]): void {
  const { outputPixelAngle } = frame, sides = viewSides(frame);
  let count = 0;
  for (let i = 0; i < all.length; i++) {
    const placement = all[i]!;
    const shows = isLargeEnough(placement, outputPixelAngle) && opacityOf(placement.veil) > 0;
    if (shows && !placement.isOutside(sides, outputPixelAngle)) out[count++] = placement;
  }
  out.length = count;
}

/** Chooses levels of detail by size on screen, and coarsens them all when a live frame would have too many triangles. */
export class DetailChooser {
  #coarsening = 1;

  /** Sets the `level` of the actors in view, and whether each is `traced`. */
  choose(frame: Frame, seen: readonly Placement[]): void {
    const { still, index } = frame, { step, most } = COARSENING, allowed = LIVE_TRIANGLES * finenessOf(frame);
    if (still || index === 0) this.#coarsening = 1;
    // Detail returns only with room to spare, so that it does not come and go from frame to frame.
    const finer = Math.max(1, this.#coarsening / step),
      review = finer < this.#coarsening && index % REVIEW_FRAMES === 0;
    if (review && chooseAll(frame, seen, finer) < 0.8 * allowed) this.#coarsening = finer;
    while (chooseAll(frame, seen, this.#coarsening) > allowed && !still && this.#coarsening < most) {
      this.#coarsening *= step;
    }
  }
}

function finenessOf({ quality: { undergrowth = 1 } }: Frame): number {
  return Math.max(undergrowth, LEAST_UNDERGROWTH);
}

/** Returns how many triangles that leaves to draw. */
function chooseAll(frame: Frame, seen: readonly Placement[], coarsening: number): number {
  const { still, outputPixelAngle } = frame, fineness = finenessOf(frame);
  const cellPixels = CELL_PIXELS[still ? "still" : "live"] * coarsening;
  const crowded = coarsening > 1 || !still && seen.length >= CROWD;
  let triangles = 0;
  for (let i = 0; i < seen.length; i++) {
    const placement = seen[i]!, { mesh, veil } = placement;
    const pixel = placement.distance / placement.scale * outputPixelAngle;
    const rigid = mesh.kind === "rigid", { smooth } = mesh.source;
    const fine = mesh.formCell <= pixel * (rigid ? cellPixels : Math.min(cellPixels, FORM_PIXELS));
    // A form that has all of a stepped prop's cells loses nothing, so such props are the first to give up their triangles.
    const whole = rigid && crowded && !smooth && mesh.formCell === mesh.source.levelCells[0];
    const leeway = mesh.source.thin ? 1 / fineness : smooth ? SMOOTH_LEEWAY[mesh.kind] : 1;
    placement.level = mesh.levelFor(pixel * cellPixels * leeway);
    placement.traced = (fine || whole) && pixel > 0 && opacityOf(veil) === 1 && !partsOf(mesh.source) &&
      !mesh.source.thin;
    if (!placement.traced) triangles += mesh.triangles(placement.level);
  }
  return triangles;
}
