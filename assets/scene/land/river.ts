import { clamp, mix, smoothstep } from "@coppice/voxel/internal";
import { hashUnit, noise2 } from "@coppice/voxel/random";
import type { Interval, Point, River } from "../landscape.ts";
import { type Bearing, Course, rounded } from "./course.ts";
import { outAt, Ropes } from "./ropes.ts";

/** The land that a river is laid over, with its cliffs as plain steps. Lengths are metres. */
export interface Valley {
  /** The altitude of the ground. */
  readonly ground: (x: number, z: number) => number;
  /** The altitude of any standing water over it, or -Infinity. */
  readonly water: (x: number, z: number) => number;
  /** Whether a place is behind each cliff's brink. */
  readonly onTop: (x: number, z: number) => boolean[];
}

/** Where a river goes over a cliff. Lengths are metres. */
export interface Fall {
  /** Which cliff. */
  readonly cliff: number;
  readonly at: Point;
  /** How far along the river the last sample above it lies. */
  readonly along: number;
  /** The altitudes of the water above and below. */
  readonly top: number;
  readonly bottom: number;
  /** How far out from the lip the water lands. */
  readonly throw: number;
  readonly ropes: Ropes;
}

/** The most samples of one river's profile. */
const MOST_SAMPLES = 20_000;
/** The surface lies this share of the depth below the lowest ground across it. */
const FREEBOARD = 0.45;
/** Water starts to break at the first gradient, and is all white at the second. */
const BREAKING: Interval = [0.04, 1];
/** Foam fades over this many widths. */
const FOAM_WIDTHS = 0.55;
/** How far the edge wanders, as a share of the width. */
const WANDER = 0.16;
/** The gradient of a step between two pools, and how far its lip wanders along the river, as a share of the width. */
const STEP_GRADIENT = 0.9, LIP_WANDER = 0.4;
/** Water leaves the lip of a fall this many times as fast as it runs. */
const LIP_SPEED = 1.3;

/** The course of one river, and the level of its water along it. Lengths are metres. */
export class RiverShape<Voxel = unknown> {
  /** It runs from its start to its end. */
  readonly course: Course;
  readonly falls: Fall[] = [];
  /** Neither its water nor its banks lie further than this from its course. */
  readonly reach: number;
  /** The altitudes that its bed and its surface keep between. */
  readonly range: Interval;
  /** The most that it has to cut below the land to keep running downhill, and where. */
  readonly deepestCut: { readonly depth: number; readonly at: Point };
  readonly #seed: number;
  readonly #step: number;
  readonly #levels: Float64Array;
  readonly #widths: Float64Array;
  readonly #depths: Float64Array;
  readonly #foams: Float64Array;
  readonly #gradients: Float64Array;

  constructor(readonly river: River<Voxel>, valley: Valley, seed: number) {
    const { points, depth, bank } = river, uphill = valley.ground(...points[0]!) < valley.ground(...points.at(-1)!);
    const course = this.course = new Course(rounded(uphill ? points.toReversed() : points));
    const [first, last] = uphill ? river.width.toReversed() as [number, number] : river.width;
    const steps = clamp(Math.ceil(8 * course.length / Math.min(first, last)), 1, MOST_SAMPLES);
    const step = this.#step = course.length / steps,
      samples = (value: (i: number) => number) => Float64Array.from({ length: steps + 1 }, (_, i) => value(i));
    this.#seed = seed >>> 2;
    this.#widths = samples((i) => mix(first, last, i / steps));
    this.#depths = samples(() => depth);
    const natural = samples((i) => this.#naturalLevel(i, valley));
    let level = Infinity;
    const levels = this.#levels = natural.map((each) => level = Math.min(level, each));
    const cuts = natural.map((each, i) => each - levels[i]!), deepest = cuts.reduce((a, b) => Math.max(a, b));
    this.deepestCut = { depth: deepest, at: course.at(cuts.indexOf(deepest) * step) };

    this.#gradients = samples((i) => i < steps ? (levels[i]! - levels[i + 1]!) / step : 0);
    for (let i = 0; i < steps; i++) this.#findFall(i, valley);
    if (river.step) this.#terrace(river.step);
    let foam = 0;
    this.#foams = this.#gradients.map((gradient, i) => {
      foam /= 1 + step / (FOAM_WIDTHS * this.#widths[i]!);
      return foam = Math.max(foam, Math.sqrt(clamp((gradient - BREAKING[0]) / (BREAKING[1] - BREAKING[0]), 0, 1)));
    });
    // Depth is measured square to the surface, so on a slope there is more of it straight down.
    this.#gradients.forEach((gradient, i) =>
      this.#depths[i]! *= Math.sqrt(1 + Math.min(gradient, 4) * Math.min(gradient, 4))
    );
    const most = (values: Float64Array) => values.reduce((a, b) => Math.max(a, b));
    this.reach = most(this.#widths) * (0.5 + WANDER) + bank;
    this.range = [levels[steps]! - most(this.#depths), levels[0]!];
  }

  /** Finds how a place lies by it, if it is within some distance. Steps cross it in uneven lines. */
  locate(x: number, z: number, within: number, bearing: Bearing): boolean {
    if (!this.course.locate(x, z, within, bearing)) return false;
    const { step, width } = this.river, size = Math.min(width[0], width[1]);
    if (step) bearing.along += LIP_WANDER * size * noise2(this.#seed + 2, 1.7 * x / size, 1.7 * z / size);
    return true;
  }

  /** The altitude of its surface. */
  level(along: number): number {
    return this.#read(this.#levels, along);
  }

  width(along: number): number {
    return this.#read(this.#widths, along);
  }

  depth(along: number): number {
    return this.#read(this.#depths, along);
  }

  /** How fast its surface drops, leaving its falls out. */
  gradient(along: number): number {
    return this.#read(this.#gradients, along);
  }

  /** How white its water is, from 0 to 1, leaving its falls out. */
  foam(along: number): number {
    return this.#read(this.#foams, along);
  }

  /** The fall that a place so far along is near to, if any. */
  fallNear(along: number): Fall | undefined {
    let nearest: Fall | undefined, least = Infinity;
    for (const fall of this.falls) {
      const distance = Math.abs(along - fall.along);
      if (distance < Math.min(least, 3 * this.reach + fall.throw)) nearest = fall, least = distance;
    }
    return nearest;
  }

  /** Keeps a place to the reach above a fall, or to that below it. A brink seldom crosses a river squarely. */
  beside(fall: Fall, along: number, above: boolean): number {
    return above ? Math.min(along, fall.along) : Math.max(along, fall.along + this.#step);
  }

  /** How far outside the water's uneven edge a place lies; negative inside. */
  outside(x: number, z: number, { left, along }: Bearing): number {
    const width = this.width(along), size = Math.min(...this.river.width), u = x / size, v = z / size;
    const wander = 0.7 * noise2(this.#seed, 0.8 * u, 0.8 * v) + 0.3 * noise2(this.#seed + 1, 3 * u, 3 * v);
    return Math.abs(left) - width * (0.5 + WANDER * wander);
  }

  /** The ground with the bed and the banks cut into it. */
  cut(natural: number, along: number, outside: number): number {
    const level = this.level(along), { bank } = this.river;
    if (outside >= bank) return natural;
    if (outside > 0) {
      const up = 1 - outside / bank;
      return Math.min(natural, mix(level, natural, mix(smoothstep(0, 1, 1 - up), 1 - up * up, 0.6)));
    }
    const across = Math.max(1 + 2 * outside / this.width(along), 0);
    return Math.min(natural, level - this.depth(along) * (1 - across * across));
  }

  #read(values: Float64Array, along: number): number {
    const at = clamp(along / this.#step, 0, values.length - 1), i = Math.min(Math.floor(at), values.length - 2);
    return mix(values[i]!, values[i + 1]!, at - i);
  }

  /** The level that the water would have if nothing upstream were lower: under both its banks, but not under a lake. */
  #naturalLevel(i: number, valley: Valley): number {
    const [x, z] = this.course.at(i * this.#step), [dx, dz] = this.course.heading(i * this.#step, this.#step);
    const half = this.#widths[i]! * (0.5 + WANDER), sides = valley.onTop(x, z);
    let lowest = valley.ground(x, z);
    for (const aside of [-half, half]) {
      const bankX = x + aside * dz, bankZ = z - aside * dx;
      if (valley.onTop(bankX, bankZ).some((side, cliff) => side !== sides[cliff])) continue;
      lowest = Math.min(lowest, valley.ground(bankX, bankZ));
    }
    return Math.max(lowest - FREEBOARD * this.river.depth, valley.water(x, z));
  }

  /** Lowers its surface into pools. Each is as low as its outlet, so none stands above the banks. */
  #terrace(height: number): void {
    const levels = this.#levels,
      step = this.#step,
      lips = new Set(this.falls.map(({ along }) => Math.round(along / step)));
    for (let i = levels.length - 2, pool = levels.at(-1)!; i >= 0; i--) {
      const smooth = levels[i]!, below = levels[i + 1]!;
      if (lips.has(i)) {
        pool = smooth;
        continue;
      }
      if (smooth - pool > height * (0.5 + hashUnit(this.#seed, Math.round(1000 * pool)))) pool = smooth;
      levels[i] = Math.max(Math.min(pool, below + STEP_GRADIENT * step), smooth - 2 * height);
      this.#gradients[i] = (levels[i]! - below) / step;
    }
  }

  /** Notes a fall if the river leaves a cliff's top after a sample, and digs the pool under it. */
  #findFall(i: number, valley: Valley): void {
    const step = this.#step,
      top = this.#levels[i]!,
      bottom = this.#levels[i + 1]!,
      at = this.course.at((i + 0.5) * step);
    if (top - bottom < this.river.depth) return;
    const [from, to] = [valley.onTop(...this.course.at(i * step)), valley.onTop(...this.course.at((i + 1) * step))];
    const cliff = from.findIndex((side, cliff) => side && !to[cliff]);
    if (cliff < 0) return;
    const speed = LIP_SPEED * Math.max(this.river.speed, 0.5),
      reach = outAt(top - bottom, speed),
      width = this.#widths[i]!;
    const ropes = new Ropes({ top, bottom, width, depth: this.river.depth, speed }, this.#seed + i);
    this.falls.push({ cliff, at, along: i * step, top, bottom, throw: reach, ropes });
    this.#gradients[i] = 0;
    for (let below = i + 1; below < this.#widths.length; below++) {
      const pool = 1 - smoothstep(0, 1.5 * width, (below - i) * step - reach);
      if (pool === 0) break;
      this.#widths[below]! *= 1 + 0.9 * pool;
      this.#depths[below]! *= 1 + pool;
    }
  }
}
