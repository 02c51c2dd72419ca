// Seen from above, a cliff is a line with high ground on one side. Seen from the side, it is a stack of folded beds that
// each reach out to a line of their own, so that one which stops short of the bed below makes a ledge, and one which
// stops short of the bed above makes an overhang. Crags, whose flat faces run through many beds, give it its large forms.
//
//     brink ___________        `inland` is 0 at the brink, and rises to the right
//          |  |_|__|_
//         _|___|___|__   a storey of beds
//        |__|____|___|
//          )__|___|___   the undercut foot
import type { VoxelId } from "@coppice/voxel";
import { clamp, mix, norm, smoothstep } from "@coppice/voxel/internal";
import { hash, noise2 } from "@coppice/voxel/random";
import { type Field, noiseReach } from "../generator/fields.ts";
import { octaveNoise } from "../generator/octaves.ts";
import type { Cliff, Point } from "../landscape.ts";
import { type Bed, Beds } from "./beds.ts";
import { type Bearing, Course, isLoop, rounded } from "./course.ts";
import { Joints } from "./joints.ts";
import { Lip, type LipColumn } from "./lip.ts";

/** How a place lies by a cliff. Lengths are metres. */
export interface Brink {
  /** How far behind the brink it is; negative in front. */
  inland: number;
  /** How far the cliff raises the ground there, or would if the place were behind the brink. */
  rise: number;
  /** The altitude of the ground without the cliff. */
  foot: number;
  /**
   * The step from there to the cliff's line. Joints are looked up at its end, so they run straight into the face, and no
   * block can stand out in front of a gap.
   */
  toLineX: number;
  toLineZ: number;
}

/** A place that has yet to be located. */
export function newBrink(): Brink {
  return { inland: 0.5, rise: 0.5, foot: 0.5, toLineX: 0.5, toLineZ: 0.5 };
}

/** How a bed lies at a place. Lengths are metres. */
export interface Slab {
  /** How far inside the face the middle of the bed is; negative in the open. */
  inside: number;
  /** What is added to that at the bed's top, and taken away at its bottom. */
  lean: number;
}

/** How a bed lies at a place, once its own blocks are cut. */
export interface Block extends Slab {
  /** Whether the place is in an open joint between two of them. */
  inJoint: boolean;
  /** Places with the same number are on one block. It is NaN in or beside a joint. */
  block: number;
}

/** How a bed lies at a place, before its own blocks are cut. */
export interface Crag extends Slab {
  /** Places with the same number are on one flat face. */
  face: number;
}

/** How a place lies by the nearest fissure. */
export interface Fissure {
  /** The most that it cuts back there, in metres. */
  depth: number;
  /** How far to one side of its mean line the place is, in the units of `Joints.joint`. */
  aside: number;
}

const WOBBLE = { octaves: 3, roughness: 0.55 };
/** Gullies cut back this many times as far as the brink wanders. */
const GULLY = 1.1;
/** Shares of the cliff's height: the width of a bay, and how high the undercut reaches. */
const BAY = 0.9, UNDERCUT = 0.42;
/** The ground droops towards the brink by up to this share of the height, over this share. */
const DROOP = 0.2, DROOP_WIDTH = 0.4;
/** Large crags and small ones, in shares of the height. `relief` is how far they stand out at full roughness. */
const CRAGS = [{ wide: 0.32, tall: 0.62, relief: 0.22 }, { wide: 0.12, tall: 0.2, relief: 0.07 }] as const;
/** Within one bed, a crag leans by no more than this share of its relief. */
const CRAG_LEAN = 0.2;
/** The distance between fissures, and their depth at full roughness, in the same way. */
const FISSURES = { wide: 0.3, relief: 0.12 };
/** A fissure's greatest half width, and how far a storey and a bed each shift it, in the units of `Joints.joint`. */
const FISSURE_WIDTH = 0.16, STOREY_SHIFT = 0.2, BED_SHIFT = 0.09;
/** How far a bed's own block stands out at full roughness, as a share of its width, and the most as a multiple of that. */
const BLOCK_RELIEF = 0.11, SLAB_RELIEF = 2.8;
/** The widest of the open joints between a bed's blocks, as a share of the height. */
export const JOINT_WIDTH = 0.008;
/** A spur's foot stands this many ledges in front of its brink. */
const SPUR = 4.5;
/** Beds rise and fall by this share of the height, in folds that are so many heights long. */
const FOLD = 0.26, FOLD_LENGTH = 1.7;
/** The water stains this share of the height, and half as much again where it is thrown highest. */
const TIDE = 0.19;
/** The line's direction is taken over this share of the height, either way. */
const HEADING_SPAN = 0.15;
/** A line's ends run out over this many heights. */
const TAPER = 2;

/** The shape of one cliff, as pure functions of place. */
export class CliffShape<Voxel = unknown> {
  readonly beds: Beds;
  readonly lip: Lip;
  /** No bed reaches further than this in front of the brink, or stops further than this behind it. */
  readonly front: number;
  readonly behind: number;
  /** The most that crags add to an outline, or take from it. */
  readonly cragRelief: number;

  /** Where rivers have worn the face back to a clean drop. */
  readonly chutes: { readonly at: Point; readonly radius: number; readonly lip: number }[] = [];
  readonly #course: Course;
  readonly #seed: number;
  /** 1 if the high ground is on the left of the line, and -1 if not. */
  readonly #side: number;
  readonly #loop: boolean;
  readonly #back: number;
  readonly #wobble: Field;
  readonly #mostWobble: number;
  readonly #mostRelief: number;
  readonly #crag: Crag = { inside: 0.5, lean: 0.5, face: 0.5 };
  readonly #fissure: Fissure = { depth: 0.5, aside: 0.5 };
  readonly #bearing: Bearing = { left: 0.5, along: 0.5 };
  readonly #joints = { crags: CRAGS.map(() => new Joints()), fissures: new Joints(true), bed: new Joints(true) };
  readonly #slab: Block = { inside: 0.5, lean: 0.5, inJoint: false, block: 0.5 };
  readonly #lipColumn: LipColumn = { turf: 0.5, underside: 0.5, rock: 0.5 };

  /** The cliff must have at least one stratum. `soil` is the depth of what lies on its rock. */
  constructor(readonly cliff: Cliff<Voxel>, seed: number, soil: number) {
    const { points, height, ledges, overhang, wobble, roughness, strata } = cliff;
    this.#seed = seed >>> 2;
    this.#course = new Course(rounded(points));
    this.#loop = isLoop(points);
    this.#side = this.#loop && twiceArea(points) > 0 ? -1 : 1;
    this.#back = cliff.back ?? (this.#loop ? Infinity : 8 * height);
    this.#wobble = octaveNoise(hash(seed, 1), WOBBLE.octaves, WOBBLE.roughness);
    this.#mostWobble = noiseReach({ amplitude: wobble, ...WOBBLE }) + GULLY * wobble;
    this.beds = new Beds(cliff, seed);
    this.lip = new Lip(soil, height, this.#seed + 20);

    const thickest = Math.max(...strata.map(({ thickness }) => thickness[1]));
    this.cragRelief = roughness * height * (CRAGS[0].relief + CRAGS[1].relief) * (1 + CRAG_LEAN);
    const blocks = this.#mostRelief = this.cragRelief + SLAB_RELIEF * this.#blockRelief(this.#blockWidth(thickest));
    this.front = (SPUR + 1) * ledges + blocks + this.lip.front;
    this.behind = ledges + overhang + blocks + roughness * height * FISSURES.relief +
      Math.max(...strata.map(({ recess }) => recess), 0) + 0.05 * height;
  }

  /** Whether any of the face can lie within a distance of a place. */
  isNear(x: number, z: number, distance: number): boolean {
    return this.#course.locate(x, z, distance + this.#mostWobble + Math.max(this.front, this.behind), this.#bearing);
  }

  /** Fills in how a place lies, but for the foot. */
  locate(x: number, z: number, out: Brink): void {
    const { height, wobble } = this.cliff, bearing = this.#bearing;
    this.#course.locate(x, z, Infinity, bearing);
    let weight = 1;
    if (!this.#loop) {
      // How far along the line from its nearer end; unlike `along`, this has no jumps inside a bend.
      const [ax, az] = this.#course.points[0]!, [bx, bz] = this.#course.points.at(-1)!;
      const toEnd = Math.min(norm(x - ax, z - az), norm(x - bx, z - bz));
      const taper = Math.min(TAPER * height, this.#course.length / 3);
      weight = smoothstep(0, taper, Math.sqrt(Math.max(toEnd * toEnd - bearing.left * bearing.left, 0)));
    }
    const u = x / (BAY * height),
      v = z / (BAY * height),
      crease = noise2(this.#seed + 6, 1.2 * u + 0.9 * v, 1.2 * v - 0.9 * u);
    const gully = Math.max(1 - 3.5 * Math.abs(crease), 0);
    const inland = bearing.left * this.#side + wobble * (this.#wobble(u, v) + GULLY * (0.3 - gully));
    const droop = 1 - clamp(inland / (DROOP_WIDTH * height), 0, 1);
    if (this.#back < Infinity) weight *= 1 - smoothstep(0, this.#back, inland);
    out.inland = inland;
    out.toLineX = out.toLineZ = 0;
    if (Math.abs(inland) < 2 * Math.max(this.front, this.behind)) {
      const [east, south] = this.#course.heading(bearing.along, HEADING_SPAN * height);
      out.toLineX = -south * bearing.left;
      out.toLineZ = east * bearing.left;
    }
    const slumped = droop > 0 ? 0.15 + 0.85 * smoothstep(-0.3, 0.6, noise2(this.#seed + 7, 1.4 * u, 1.4 * v)) : 0;
    out.rise = height * weight * (1 - DROOP * droop * droop * slumped);
  }

  /** How far the beds lie above their usual altitudes. */
  waver(x: number, z: number): number {
    const { height } = this.cliff, u = x / height, v = z / height;
    const fold = noise2(this.#seed + 2, (0.8 * u + 0.6 * v) / FOLD_LENGTH, (0.8 * v - 0.6 * u) / FOLD_LENGTH);
    return FOLD * height * (fold + 0.03 * noise2(this.#seed + 3, 5 * u, 5 * v));
  }

  /** How far inside the face a bed is before any joints are cut. It changes smoothly from place to place. */
  outline(
    number: number,
    x: number,
    z: number,
    { inland, rise, foot, toLineX, toLineZ }: Brink,
    waver: number,
  ): number {
    const { height, ledges, overhang } = this.cliff, bed = this.beds.get(number);
    const top = this.beds.bottom(number + 1) + waver;
    const u = (x + toLineX) / height, v = (z + toLineZ) / height, scale = Math.min(2 * rise / height, 1);
    const down = clamp((foot + rise - top - 0.4 * bed.underStorey) / height, 0, 1);
    // Spurs slope down to the foot, and the walls between them are undercut.
    const spur = smoothstep(-0.35, 0.55, noise2(this.#seed + 4, 1.6 * u, 1.6 * v));
    const ledge = ledges * (mix(0.7, SPUR, spur) * down + 0.6 * noise2(bed.storeySeed, 2.5 * u, 2.5 * v));
    const up = (top - bed.thickness / 2 - foot) / (UNDERCUT * height);
    const undercut = overhang * (1 - spur) * smoothstep(0, 0.3, up) * (1 - smoothstep(0.45, 1.1, up));
    let inside = inland + scale * (ledge - undercut);
    for (const { at, radius, lip } of this.chutes) {
      const worn = 1 - smoothstep(radius, 2.5 * radius, norm(x - at[0], z - at[1]));
      inside = mix(inside, Math.min(inside, inland - 0.05 * height * smoothstep(0, 0.2 * height, lip - top)), worn);
    }
    // A soft bed is worn back in some places, and flush in others.
    return inside - bed.recess * smoothstep(-0.4, 0.5, noise2(bed.seed, 3 * u, 3 * v));
  }

  /** Finds the fissure, which runs down the whole face, that is nearest to a place. */
  fissure(x: number, z: number, { toLineX, toLineZ }: Brink, out: Fissure): Fissure {
    const { height, roughness } = this.cliff, wide = FISSURES.wide * height;
    const u = (x + toLineX) / wide, v = (z + toLineZ) / wide;
    const { joint, side } = this.#joints.fissures.find(this.#seed + 10, u, 0, v);
    out.aside = joint * side;
    out.depth = 0;
    if (joint > FISSURE_WIDTH + STOREY_SHIFT + BED_SHIFT) return out;
    const open = smoothstep(-0.25, 0.4, noise2(this.#seed + 5, 0.8 * u, 0.8 * v)) * this.#unworn(x, z);
    out.depth = roughness * height * FISSURES.relief * open;
    return out;
  }

  /** How far a fissure cuts back into one bed. It steps aside from bed to bed, and all but closes in some. */
  cut({ seed, storeySeed }: Bed, { depth, aside }: Fissure): number {
    const shift = STOREY_SHIFT * ((storeySeed & 255) / 127.5 - 1) + BED_SHIFT * ((seed >> 8 & 255) / 127.5 - 1);
    const gape = 0.15 + 0.85 * (seed >> 16 & 255) / 255;
    const within = Math.max(1 - Math.abs(aside - shift) / (FISSURE_WIDTH * (0.4 + 0.6 * gape)), 0);
    return depth * gape * within * within;
  }

  /** What the crags add to a bed at a place. */
  crag(number: number, x: number, z: number, { foot, rise, toLineX, toLineZ }: Brink, waver: number, out: Crag): Crag {
    const { height, roughness } = this.cliff, { seed, thickness } = this.beds.get(number);
    const scale = roughness * Math.min(2 * rise, height) * this.#unworn(x, z);
    const middle = this.beds.bottom(number) + thickness / 2, y = (middle + 0.5 * waver) / height;
    // What stood far out from the top has fallen.
    const furthest = clamp(2 * (foot + rise - middle - waver) / height - 0.1, 0.05, 1);
    // Each bed has broken a little to one side of the joint.
    const u = (x + toLineX) / height + ((seed & 15) - 7.5) * 0.0012;
    const v = (z + toLineZ) / height + ((seed >> 4 & 15) - 7.5) * 0.0012;
    out.inside = out.lean = out.face = 0;
    for (let i = 0; i < CRAGS.length; i++) {
      const { wide, tall, relief } = CRAGS[i]!;
      const found = this.#joints.crags[i]!.find(this.#seed + 11 + i, u / wide, y / tall, v / wide);
      out.inside += scale * relief * (found.relief > 0 ? furthest : 1) * found.relief;
      out.lean += scale * relief * found.lean * Math.min(thickness / (2 * tall * height), CRAG_LEAN);
      out.face += found.block;
    }
    return out;
  }

  /** The most by which {@linkcode slab} can differ from what it is given, at any height in a bed. */
  relief(number: number): number {
    return SLAB_RELIEF * this.#blockRelief(this.#blockWidth(this.beds.get(number).thickness));
  }

  /** How a bed lies at a place once its own blocks are cut, given how far inside the face it is before that. */
  slab(number: number, x: number, z: number, { toLineX, toLineZ }: Brink, uncut: number, out: Block): Block {
    const { seed, thickness } = this.beds.get(number), width = this.#blockWidth(thickness);
    const u = (x + toLineX) / width, v = (z + toLineZ) / width;
    const { relief, lean, joint, block } = this.#joints.bed.find(seed, u, 0, v);
    const scale = this.#blockRelief(width);
    // Most of a bed is flush with the crag, and only here and there has a block fallen out.
    const uneven = noise2(seed, 4 * u, 4 * v), gap = JOINT_WIDTH * this.cliff.height * (0.4 + 0.6 * uneven);
    out.inJoint = joint * width < gap;
    out.block = joint * width < 1.2 * gap ? NaN : block;
    out.inside = uncut + scale * (relief * relief * relief + 0.22 * uneven - (out.inJoint ? 0.95 : 0));
    out.lean = 0.6 * lean * scale;
    return out;
  }

  /** How a bed lies at a place, with every step taken. */
  slabAt(number: number, x: number, z: number, brink: Brink): Slab {
    const waver = this.waver(x, z), { inside, lean } = this.crag(number, x, z, brink, waver, this.#crag);
    const cut = this.cut(this.beds.get(number), this.fissure(x, z, brink, this.#fissure));
    const uncut = this.outline(number, x, z, brink, waver) - cut + inside;
    this.slab(number, x, z, brink, uncut, this.#slab).lean += lean;
    return this.#slab;
  }

  /** How far above the water the rock at a place is stained by it, or by a fall. */
  tideAt(x: number, z: number): number {
    const { height } = this.cliff, u = x / height, v = z / height, seed = this.#seed;
    const ragged = 0.3 * noise2(seed + 8, 3 * u, 3 * v) + 0.14 * noise2(seed, 22 * u, 22 * v) +
      0.1 * noise2(seed + 9, 90 * u, 90 * v);
    let share = TIDE * (1 + ragged);
    for (const { at, radius } of this.chutes) {
      const away = norm(x - at[0], z - at[1]) / radius;
      if (away < 2) share = Math.max(share, 3 * (1.3 + 0.4 * noise2(seed + 9, 4 * x / radius, 4 * z / radius) - away));
    }
    return share * height;
  }

  /** The top of the lip or the highest bed at a place, given the ground at the foot and on top. It is at least `low`. */
  topAt(x: number, z: number, brink: Brink, low: number, high: number): number {
    const waver = this.waver(x, z), fissure = this.fissure(x, z, brink, this.#fissure), { lip } = this;
    const under = (depth: number) => this.slabAt(this.beds.at(high - depth - waver), x, z, brink).inside;
    const inside = Math.min(under(lip.soil), under(lip.depth));
    const { turf, underside, rock } = lip.at(x, z, brink, inside, this.#lipColumn);
    if (turf < underside) return Math.max(high - turf, low);
    for (let number = this.beds.at(high - rock - waver);; number--) {
      const top = Math.min(this.beds.bottom(number + 1) + waver, high - rock);
      if (top <= low) return low;
      const outline = this.outline(number, x, z, brink, waver) - this.cut(this.beds.get(number), fissure);
      const relief = this.#mostRelief;
      if (outline > relief || (outline > -relief && this.slabAt(number, x, z, brink).inside > 0)) return top;
    }
  }

  /** From 0 behind a fall to 1 clear of it. */
  #unworn(x: number, z: number): number {
    let share = 1;
    for (const { at, radius } of this.chutes) share *= smoothstep(radius, 2.5 * radius, norm(x - at[0], z - at[1]));
    return share;
  }

  #blockWidth(thickness: number): number {
    return Math.min(1.6 * thickness + 0.06 * this.cliff.height, 0.24 * this.cliff.height);
  }

  #blockRelief(width: number): number {
    return this.cliff.roughness * BLOCK_RELIEF * width;
  }
}

/** The voxel of one of a cliff's beds. */
export function bedId({ beds, cliff }: CliffShape<readonly VoxelId[]>, number: number): VoxelId {
  const { stratum, seed } = beds.get(number), { voxel } = cliff.strata[stratum]!;
  return voxel[seed % voxel.length]!;
}

/** Positive if the inside of a loop is on the right. */
function twiceArea(points: readonly Point[]): number {
  return points.reduce((sum, [x, z], i) => sum + (i > 0 ? points[i - 1]![0] * z - x * points[i - 1]![1] : 0), 0);
}
