// Seen from above, a cliff is a line with high ground on one side. Seen from the side, it is a stack of folded beds that
// each reach out to a line of their own, so that one which stops short of the bed below makes a ledge, and one which
// stops short of the bed above makes an overhang. Crags, whose flat faces run through many beds, give it its large forms.
// These change smoothly within a bed, so they can be interpolated. Blocks, which do not, are added last (see blocks.ts).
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
import { Beds } from "./beds.ts";
import { Blocks } from "./blocks.ts";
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
   * The step from there to the nearest point of the cliff's line. All that shapes a bed is looked up at its end, so the
   * rock is unbroken from the face inward, and none can stand out in front of a gap.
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
  /** How far it is broken into blocks, from 0 to the cliff's roughness. */
  broken: number;
}

/** What all the beds share at a place. Lengths are metres. */
export interface Stance extends Brink {
  x: number;
  z: number;
  /** How far the beds lie above their usual altitudes: there, and at the line. */
  waver: number;
  lineWaver: number;
  /** How near it is to a fissure, from 0 to 1, and the most that this cuts back there. */
  inFissure: number;
  fissure: number;
}

/** A stance that has yet to be taken. */
export function newStance(): Stance {
  return { ...newBrink(), x: 0.5, z: 0.5, waver: 0.5, lineWaver: 0.5, inFissure: 0.5, fissure: 0.5 };
}

/** Where a fall has worn the face back: the place of its lip, the point of the line behind that, and its lip's altitude. */
interface Chute {
  readonly at: Point;
  readonly onLine: Point;
  readonly radius: number;
  readonly lip: number;
}

const WOBBLE = { octaves: 3, roughness: 0.55 };
/** Gullies cut back this many times as far as the brink wanders. */
const GULLY = 1.1;
/** Shares of the cliff's height: the width of a bay, and how high the undercut reaches. */
const BAY = 0.9, UNDERCUT = 0.42;
/** The ground droops towards the brink by up to this share of the height, over this share. */
const DROOP = 0.2, DROOP_WIDTH = 0.4;
/** Crags, in shares of the height. `relief` is how far they stand out at full roughness. */
const CRAGS = { wide: 0.4, tall: 0.9, relief: 0.26 };
/** A bed follows this share of the lean of its crag. The rest is a step at the next bed. */
const LEAN = 0.45;
/** The distance between fissures, and their depth, in the same way. Their half width is in the units of `Joints.joint`. */
const FISSURES = { wide: 0.5, relief: 0.11, half: 0.2 };
/** The share of its blocks and ledges that a sheer face keeps. */
const SHEER = 0.4;
/** A bed that sticks out under the lip is at least this share of the height thick. */
const WAFER = 0.025;
/** A spur's foot stands this many ledges in front of its brink. */
const SPUR = 4.5;
/** Beds rise and fall by this share of the height, in folds that are so many heights long. */
const FOLD = 0.26, FOLD_LENGTH = 1.7;
/** The water stains this share of the height, and half as much again where it is thrown highest. */
const TIDE = 0.19;
/** The line's corners are cut this many times. The whole fan of rock round a corner takes its shape from that one point. */
const SMOOTHING = 5;
/** A line's ends run out over this many heights. */
const TAPER = 2;

/** The shape of one cliff, as pure functions of place. */
export class CliffShape<Voxel = unknown> {
  readonly beds: Beds;
  readonly blocks: Blocks;
  readonly lip: Lip;
  /** No bed reaches further than this in front of the brink, or stops further than this behind it. */
  readonly front: number;
  readonly behind: number;
  /** The most that crags and blocks add to an outline, or take from it. */
  readonly relief: number;

  readonly #chutes: Chute[] = [];
  readonly #course: Course;
  readonly #seed: number;
  /** 1 if the high ground is on the left of the line, and -1 if not. */
  readonly #side: number;
  readonly #loop: boolean;
  readonly #back: number;
  readonly #wobble: Field;
  readonly #mostWobble: number;
  /** Further than this from its line, the cliff is a plain step. */
  readonly #reach: number;
  readonly #bearing: Bearing = { left: 0.5, along: 0.5 };
  readonly #joints = {
    top: new Joints(),
    bottom: new Joints(),
    fissures: new Joints(true),
  };
  readonly #stance: Stance = newStance();
  readonly #slab: Slab = { inside: 0.5, lean: 0.5, broken: 0.5 };
  readonly #lipColumn: LipColumn = { turf: 0.5, underside: 0.5, rock: 0.5 };

  /** The cliff must have at least one stratum. `soil` is the depth of what lies on its rock. */
  constructor(readonly cliff: Cliff<Voxel>, seed: number, soil: number) {
    const { points, height, ledges, overhang, wobble, roughness, strata } = cliff;
    this.#seed = seed >>> 2;
    this.#course = new Course(rounded(points, SMOOTHING));
    this.#loop = isLoop(points);
    this.#side = this.#loop && twiceArea(points) > 0 ? -1 : 1;
    this.#back = cliff.back ?? (this.#loop ? Infinity : 8 * height);
    this.#wobble = octaveNoise(hash(seed, 1), WOBBLE.octaves, WOBBLE.roughness);
    this.#mostWobble = noiseReach({ amplitude: wobble, ...WOBBLE }) + GULLY * wobble;
    this.beds = new Beds(cliff, seed);
    this.blocks = new Blocks(cliff);
    this.lip = new Lip(soil, height, this.#seed + 20);

    this.relief = roughness * height * CRAGS.relief + this.blocks.relief;
    this.front = (SPUR + 1) * ledges + this.relief + this.lip.front;
    this.behind = ledges + overhang + this.relief + roughness * height * FISSURES.relief +
      Math.max(...strata.map(({ recess }) => recess), 0) + 0.05 * height;
    this.#reach = this.#mostWobble + Math.max(2 * this.front, 2 * this.behind, DROOP_WIDTH * height);
  }

  /** Wears the face back to a clean drop, for a fall of some width whose lip is at a place and an altitude. */
  wear(at: Point, width: number, lip: number): void {
    this.#course.locate(...at, Infinity, this.#bearing);
    this.#chutes.push({ at, onLine: this.#course.at(this.#bearing.along), radius: 0.8 * width, lip });
    this.lip.spared.push((x, z) => norm(x - at[0], z - at[1]) - 0.7 * width);
  }

  /** Whether any of the face can lie within a distance of a place. */
  isNear(x: number, z: number, distance: number): boolean {
    return this.#course.locate(x, z, distance + this.#mostWobble + Math.max(this.front, this.behind), this.#bearing);
  }

  /** Fills in how a place lies, but for the foot. */
  locate(x: number, z: number, out: Brink): void {
    const { height, wobble } = this.cliff, bearing = this.#bearing;
    out.toLineX = out.toLineZ = 0;
    // Most of a scene is far from any one stack, and need not search its line.
    const clear = this.#loop ? this.#course.clearance(x, z) : 0;
    if (clear > this.#reach) {
      out.inland = -clear;
      out.rise = height;
      return;
    }
    this.#course.locate(x, z, Infinity, bearing);
    let weight = 1;
    if (!this.#loop) {
      // How far along the line from its nearer end; unlike `along`, this has no jumps inside a bend.
      const [ax, az] = this.#course.points[0]!, [bx, bz] = this.#course.points.at(-1)!;
      const toEnd = Math.min(norm(x - ax, z - az), norm(x - bx, z - bz));
      const taper = Math.min(TAPER * height, this.#course.length / 3);
      weight = smoothstep(0, taper, Math.sqrt(Math.max(toEnd * toEnd - bearing.left * bearing.left, 0)));
    }
    const aside = out.inland = bearing.left * this.#side, u = x / (BAY * height), v = z / (BAY * height);
    if (this.#back < Infinity) weight *= 1 - smoothstep(0, this.#back, aside);
    out.rise = height * weight;
    if (Math.abs(aside) > this.#reach) return;
    const [lineX, lineZ] = this.#course.at(bearing.along);
    out.toLineX = lineX - x, out.toLineZ = lineZ - z;
    out.inland += wobble * this.#wander(lineX / (BAY * height), lineZ / (BAY * height));
    // The nearest point of the line jumps inside a bend, which the ground on top must not.
    const droop = 1 - clamp((aside + wobble * this.#wander(u, v)) / (DROOP_WIDTH * height), 0, 1);
    const slumped = droop > 0 ? 0.15 + 0.85 * smoothstep(-0.3, 0.6, noise2(this.#seed + 7, 1.4 * u, 1.4 * v)) : 0;
    out.rise *= 1 - DROOP * droop * droop * slumped;
  }

  /** How far the beds lie above their usual altitudes. */
  waver(x: number, z: number): number {
    const { height } = this.cliff, u = x / height, v = z / height;
    const fold = noise2(this.#seed + 2, (0.8 * u + 0.6 * v) / FOLD_LENGTH, (0.8 * v - 0.6 * u) / FOLD_LENGTH);
    return FOLD * height * (fold + 0.03 * noise2(this.#seed + 3, 5 * u, 5 * v));
  }

  /** Fills in what all the beds share at a place. */
  stand(x: number, z: number, { inland, rise, foot, toLineX, toLineZ }: Brink, out: Stance): Stance {
    const { height, roughness } = this.cliff, wide = FISSURES.wide * height;
    const u = (x + toLineX) / wide, v = (z + toLineZ) / wide;
    out.inland = inland, out.rise = rise, out.foot = foot, out.toLineX = toLineX, out.toLineZ = toLineZ;
    out.x = x, out.z = z, out.waver = this.waver(x, z), out.lineWaver = this.waver(x + toLineX, z + toLineZ);
    out.inFissure = Math.max(1 - this.#joints.fissures.find(this.#seed + 10, u, 0, v).joint / FISSURES.half, 0);
    const open = out.inFissure && smoothstep(-0.25, 0.4, noise2(this.#seed + 5, u, v)) * this.#unworn(out);
    out.fissure = roughness * height * FISSURES.relief * open;
    return out;
  }

  /** How far inside the face a bed is, without its crags and blocks. */
  outline(number: number, stance: Stance): number {
    const { height, ledges, overhang } = this.cliff, bed = this.beds.get(number);
    const { x, z, inland, rise, foot, toLineX, toLineZ } = stance,
      top = this.beds.bottom(number + 1) + stance.lineWaver;
    const u = (x + toLineX) / height, v = (z + toLineZ) / height, scale = Math.min(2 * rise / height, 1);
    const down = clamp((foot + rise - top - 0.7 * bed.underStorey) / height, 0, 1), broken = this.#broken(number, u, v);
    // Spurs slope down to the foot, and the walls between them are undercut.
    const spur = smoothstep(-0.35, 0.55, noise2(this.#seed + 4, 1.2 * u, 1.2 * v));
    const stepped = mix(SHEER, 1, broken) * noise2(bed.storeySeed, 2.5 * u, 2.5 * v);
    const up = (top - bed.thickness / 2 - foot) / (UNDERCUT * height);
    const undercut = overhang * (1 - spur) * smoothstep(0, 0.3, up) * (1 - smoothstep(0.45, 1.1, up));
    let inside = inland + scale * (ledges * (mix(0.3, SPUR, spur) * down + stepped) - undercut);
    for (const chute of this.#chutes) {
      const { lip } = chute, worn = 1 - clearOf(chute, stance, 2.5);
      inside = mix(inside, Math.min(inside, inland - 0.05 * height * smoothstep(0, 0.2 * height, lip - top)), worn);
    }
    // A fissure gapes in some beds, and all but closes in others.
    const gape = 0.3 + 0.7 * (bed.seed >> 16 & 255) / 255, within = Math.max(1 - (1 - stance.inFissure) / gape, 0);
    return inside - bed.recess * mix(SHEER, 1, broken) - stance.fissure * gape * within;
  }

  /** How a bed lies at a place without its blocks, given its outline there. */
  crags(number: number, stance: Stance, outline: number, out: Slab): Slab {
    const { height, roughness } = this.cliff, { top, bottom } = this.#joints, { x, z, rise, toLineX, toLineZ } = stance;
    const u = (x + toLineX) / height, v = (z + toLineZ) / height;
    const scale = roughness * Math.min(2 * rise / height, 1) * mix(SHEER, 1, this.#unworn(stance));
    const upper = this.#crag(top, u, v, this.beds.bottom(number + 1), stance);
    const lower = this.#crag(bottom, u, v, this.beds.bottom(number), stance);
    out.inside = outline + scale * height * CRAGS.relief * (upper + lower) / 2;
    out.lean = LEAN * scale * height * CRAGS.relief * (upper - lower) / 2;
    // A block that stood far out near the top had nothing to weigh it down, and has fallen.
    const down = (stance.foot + rise - this.beds.bottom(number + 1) - stance.lineWaver) / height;
    out.broken = scale * mix(SHEER, 1, this.#broken(number, u, v) * smoothstep(0.03, 0.22, down));
    return out;
  }

  /** How a bed lies at a place. */
  slabAt(number: number, x: number, z: number, brink: Brink): Slab {
    const stance = this.stand(x, z, brink, this.#stance);
    return this.#slabAt(number, stance, this.outline(number, stance));
  }

  /** How far above the water the rock at a place is stained by it, or by a fall. */
  tideAt(x: number, z: number): number {
    const { height } = this.cliff, u = x / height, v = z / height, seed = this.#seed;
    const ragged = 0.3 * noise2(seed + 8, 3 * u, 3 * v) + 0.14 * noise2(seed, 22 * u, 22 * v) +
      0.1 * noise2(seed + 9, 90 * u, 90 * v);
    let share = TIDE * (1 + ragged);
    for (const { at, radius } of this.#chutes) {
      // Spray spreads as it falls, so the wet rock is widest at the foot.
      const away = norm(x - at[0], z - at[1]) / radius;
      if (away < 3.2) {
        share = Math.max(share, 0.7 * (2.6 + 0.6 * noise2(seed + 9, 4 * x / radius, 4 * z / radius) - away));
      }
    }
    return share * height;
  }

  /** The top of the lip or the highest bed at a place, given the ground at the foot and on top. It is at least `low`. */
  topAt(x: number, z: number, brink: Brink, low: number, high: number): number {
    const { beds, lip } = this, stance = this.stand(x, z, brink, this.#stance), { waver } = stance;
    const lowest = high - lip.depth - waver, highest = high - lip.soil - waver;
    let under = Infinity;
    for (let number = beds.at(lowest), last = beds.at(highest); number <= last; number++) {
      const { inside, lean } = this.#slabAt(number, stance, this.outline(number, stance));
      under = Math.min(under, inside + lean * beds.heightIn(number, lean > 0 ? lowest : highest));
    }
    const { turf, underside, rock } = lip.at(x, z, brink, under, this.#lipColumn);
    if (turf < underside) return Math.max(high - turf, low);
    if (rock < lip.soil) return Math.max(high - rock, low);
    const bare = under > 0 ? high - rock - waver : this.pared(high - rock - waver);
    for (let number = beds.at(bare);; number--) {
      const top = Math.min(beds.bottom(number + 1), bare) + waver;
      if (top <= low) return low;
      const outline = this.outline(number, stance);
      if (outline <= -this.relief) continue;
      const { inside, lean } = this.#slabAt(number, stance, outline);
      if (inside + lean * beds.heightIn(number, top - waver) > 0) return top;
      // A face that leans back may be met part of the way down the bed.
      const share = (inside - lean) / (-2 * lean);
      if (inside > lean) return Math.max(beds.bottom(number) + waver + share * beds.get(number).thickness, low);
    }
  }

  /** The top of bare rock that the lip has cut down to an altitude, without its waver. A mere wafer of a bed has fallen off. */
  pared(altitude: number): number {
    const bottom = this.beds.bottom(this.beds.at(altitude));
    return altitude - bottom < WAFER * this.cliff.height ? bottom - 1e-6 : altitude;
  }

  #slabAt(number: number, stance: Stance, outline: number): Slab {
    const slab = this.crags(number, stance, outline, this.#slab), { x, z, toLineX, toLineZ } = stance;
    const { proud, lean } = this.blocks.find(this.beds.get(number), x + toLineX, z + toLineZ, slab.broken);
    slab.inside += proud, slab.lean += lean;
    return slab;
  }

  /** How far bays and gullies move the brink, in units of its wobble. */
  #wander(u: number, v: number): number {
    const crease = noise2(this.#seed + 6, 1.2 * u + 0.9 * v, 1.2 * v - 0.9 * u);
    return this.#wobble(u, v) + GULLY * (0.3 - Math.max(1 - 3.5 * Math.abs(crease), 0));
  }

  /** From 0 where a bed is part of a sheer face to 1 where it is broken into blocks. The place is in heights. */
  #broken(number: number, u: number, v: number): number {
    const up = (this.beds.bottom(number + 1) + this.beds.get(number).underStorey) / this.cliff.height;
    return smoothstep(-0.45, -0.05, noise2(this.#seed + 12, 2 * u + 0.9 * up, 2 * v + 0.9 * up));
  }

  /** From -1 to 1, how far the crags stand out at an altitude, which is given without its waver. */
  #crag(joints: Joints, u: number, v: number, altitude: number, { foot, rise, lineWaver: waver }: Stance): number {
    const { height } = this.cliff, y = (altitude + 0.5 * waver) / height;
    const { relief } = joints.find(this.#seed + 11, u / CRAGS.wide, y / CRAGS.tall, v / CRAGS.wide);
    // What stood far out from the top has fallen.
    return relief > 0 ? relief * clamp(2 * (foot + rise - altitude - waver) / height, 0.05, 1) : relief;
  }

  /** From 0 behind a fall to 1 clear of it. */
  #unworn(stance: Stance): number {
    let share = 1;
    for (const chute of this.#chutes) share *= clearOf(chute, stance, 1.8);
    return share;
  }
}

/** From 0 within a chute's radius to 1 at so many times that, measured between their points of the cliff's line. */
function clearOf({ onLine, radius }: Chute, { x, z, toLineX, toLineZ }: Stance, radii: number): number {
  return smoothstep(radius, radii * radius, norm(x + toLineX - onLine[0], z + toLineZ - onLine[1]));
}

/** The voxel of one of a cliff's beds, or of a block in it. */
export function bedId({ beds, cliff }: CliffShape<readonly VoxelId[]>, number: number, block: number = 0): VoxelId {
  const { stratum, seed } = beds.get(number), { voxel } = cliff.strata[stratum]!;
  // Half of the blocks keep to their bed's variant, so that it still shows as a band.
  return voxel[(seed + (block & 1) * (block >>> 8)) % voxel.length]!;
}

/** Positive if the inside of a loop is on the right. */
function twiceArea(points: readonly Point[]): number {
  return points.reduce((sum, [x, z], i) => sum + (i > 0 ? points[i - 1]![0] * z - x * points[i - 1]![1] : 0), 0);
}
