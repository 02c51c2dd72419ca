import { clamp, lastAtMost, mix, norm } from "@coppice/voxel/internal";
import { cutCorners } from "../generator/fields.ts";
import type { Point } from "../landscape.ts";

/** How a place lies beside a line. */
export interface Bearing {
  /** Its distance from the line: positive on the left, for someone who walks along it. */
  left: number;
  /** How far along the line the nearest point is. */
  along: number;
}

/** Whether a line ends where it starts. */
export function isLoop(points: readonly Point[]): boolean {
  return points.length > 3 && String(points[0]) === String(points.at(-1));
}

/** A line with its corners cut so many times. A loop is rounded where its ends meet too. */
export function rounded(corners: readonly Point[], times: number = 3): Point[] {
  const distinct = corners.filter((point, i) => String(point) !== String(corners[i - 1]));
  if (isLoop(distinct)) {
    const [a, b] = distinct as [Point, Point], middle: Point = [mix(a[0], b[0], 0.5), mix(a[1], b[1], 0.5)];
    distinct.splice(0, 1, middle);
    distinct.push(middle);
  }
  let line = distinct;
  for (let i = 0; i < times; i++) line = cutCorners(line);
  return line;
}

/** The stack of a search: nodes, and the squares of the distances to their boxes. */
const pendingNodes = new Int32Array(32), pendingGaps = new Float64Array(32);

/** A line on the map, which finds the point nearest to any place through a binary tree of boxes round its segments. */
export class Course {
  /** Its length. */
  readonly length: number;
  readonly #xs: Float64Array;
  readonly #zs: Float64Array;
  /** The distance along it of each point. */
  readonly #alongs: Float64Array;
  /** The first leaf of the tree. Node `n` has the children `2n` and `2n + 1`. */
  readonly #leaves: number;
  /** West, east, north and south, by node. */
  readonly #boxes: Float64Array;
  #least = 0.5;
  #segment = 0;
  #share = 0.5;

  /** Needs two or more points, with no two in a row alike. */
  constructor(readonly points: readonly Point[]) {
    const xs = this.#xs = Float64Array.from(points, ([x]) => x),
      zs = this.#zs = Float64Array.from(points, ([, z]) => z);
    const alongs = this.#alongs = new Float64Array(points.length), segments = points.length - 1;
    for (let i = 1; i <= segments; i++) alongs[i] = alongs[i - 1]! + norm(xs[i]! - xs[i - 1]!, zs[i]! - zs[i - 1]!);
    this.length = alongs[segments]!;
    let leaves = 1;
    while (leaves < segments) leaves *= 2;
    this.#leaves = leaves;
    const boxes = this.#boxes = Float64Array.from({ length: 8 * leaves }, (_, i) => i & 1 ? -Infinity : Infinity);
    for (let i = 0; i < segments; i++) {
      for (let node = leaves + i; node > 0; node >>= 1) {
        boxes[4 * node] = Math.min(boxes[4 * node]!, xs[i]!, xs[i + 1]!);
        boxes[4 * node + 1] = Math.max(boxes[4 * node + 1]!, xs[i]!, xs[i + 1]!);
        boxes[4 * node + 2] = Math.min(boxes[4 * node + 2]!, zs[i]!, zs[i + 1]!);
        boxes[4 * node + 3] = Math.max(boxes[4 * node + 3]!, zs[i]!, zs[i + 1]!);
      }
    }
  }

  /** Finds how a place lies beside the line. If it is not within `range`, it returns false and leaves `out` alone. */
  locate(x: number, z: number, range: number, out: Bearing): boolean {
    this.#least = range * range;
    this.#segment = -1;
    this.#search(x, z);
    const i = this.#segment, share = this.#share;
    if (i < 0) return false;
    // Off a corner, either segment alone can give the wrong side, but the sum of the two cannot.
    const other = clamp(share === 0 ? i - 1 : share === 1 ? i + 1 : i, 0, this.#xs.length - 2);
    out.left = Math.sqrt(this.#least) * (this.#leftOf(i, x, z) + this.#leftOf(other, x, z) < 0 ? -1 : 1);
    out.along = mix(this.#alongs[i]!, this.#alongs[i + 1]!, share);
    return true;
  }

  /** How far a place lies outside the box round it, along the axis on which that is most. */
  clearance(x: number, z: number): number {
    const boxes = this.#boxes;
    return Math.max(boxes[4]! - x, x - boxes[5]!, boxes[6]! - z, z - boxes[7]!);
  }

  /** The point that lies so far along it, or the nearer end. */
  at(along: number): Point {
    const alongs = this.#alongs, i = lastAtMost(alongs, along, alongs.length - 1);
    const share = clamp((along - alongs[i]!) / (alongs[i + 1]! - alongs[i]!), 0, 1);
    return [mix(this.#xs[i]!, this.#xs[i + 1]!, share), mix(this.#zs[i]!, this.#zs[i + 1]!, share)];
  }

  /** Its direction, over `span` either way. */
  heading(along: number, span: number): Point {
    const [x0, z0] = this.at(along - span), [x1, z1] = this.at(along + span), length = norm(x1 - x0, z1 - z0);
    return length > 0 ? [(x1 - x0) / length, (z1 - z0) / length] : [1, 0];
  }

  #leftOf(i: number, x: number, z: number): number {
    const xs = this.#xs, zs = this.#zs, length = this.#alongs[i + 1]! - this.#alongs[i]!;
    return ((x - xs[i]!) * (zs[i + 1]! - zs[i]!) - (z - zs[i]!) * (xs[i + 1]! - xs[i]!)) / length;
  }

  /** Measures the segments whose boxes are nearer than any so far. Of two boxes, it tries the nearer first. */
  #search(x: number, z: number): void {
    const boxes = this.#boxes;
    for (let first = 1, last = 1, count = 0;;) {
      for (let node = last; node >= first; node--) {
        const at = 4 * node, west = boxes[at]! - x, east = x - boxes[at + 1]!;
        const north = boxes[at + 2]! - z, south = z - boxes[at + 3]!;
        const dx = west > 0 ? west : east > 0 ? east : 0, dz = north > 0 ? north : south > 0 ? south : 0;
        const gap = dx * dx + dz * dz, behind = node < last && gap > pendingGaps[count - 1]! ? 1 : 0;
        if (behind) pendingNodes[count] = last, pendingGaps[count] = pendingGaps[count - 1]!;
        pendingNodes[count - behind] = node;
        pendingGaps[count++ - behind] = gap;
      }
      for (first = 0; first === 0;) {
        if (count-- === 0) return;
        if (!(pendingGaps[count]! < this.#least)) continue;
        if (pendingNodes[count]! < this.#leaves) first = 2 * pendingNodes[count]!;
        else this.#measure(pendingNodes[count]! - this.#leaves, x, z);
      }
      last = first + 1;
    }
  }

  #measure(i: number, x: number, z: number): void {
    const xs = this.#xs, zs = this.#zs;
    const px = x - xs[i]!, pz = z - zs[i]!, dx = xs[i + 1]! - xs[i]!, dz = zs[i + 1]! - zs[i]!;
    const share = clamp((px * dx + pz * dz) / (dx * dx + dz * dz || 1), 0, 1);
    const ex = px - share * dx, ez = pz - share * dz, squared = ex * ex + ez * ez;
    if (squared >= this.#least) return;
    this.#least = squared;
    this.#segment = i;
    this.#share = share;
  }
}
