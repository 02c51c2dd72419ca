// Upright joints part a cliff's rock into blocks of two sizes: those of a storey, and within them those of each bed.
// Every block has a flat face of its own, and some of the joints between them stand open.
import { noise2 } from "@coppice/voxel/random";
import type { Cliff } from "../landscape.ts";
import type { Bed } from "./beds.ts";
import { Joints, signedByte } from "./joints.ts";

/** The width of a storey's blocks, and how far they stand out at full roughness, in shares of the cliff's height. */
const STOREY = { wide: 0.17, relief: 0.075 };
/** How far a bed's own blocks stand out, and lean, as shares of their width. */
const BED = { relief: 0.26, lean: 0.04 };
/** The widest and the deepest that a joint opens, in shares of the height. */
const JOINT = { wide: 0.011, deep: 0.03 };
/** The sides of a block are all but square to its face. */
const BEVEL = 20;

/** The blocks of one cliff, which depend only on a place on its line. Each search leaves its result in the fields, in metres. */
export class Blocks {
  /** The most that they add to a face, or take from it. */
  readonly relief: number;
  /** How far the block last found stands out, and what that gains at the top of its bed. */
  proud = 0.5;
  lean = 0.5;
  /** Whether the place is in an open joint. */
  inJoint = false;
  /** Bounds on how far the rock last surveyed stands out, at any height in its bed, for each unit of `broken`. */
  least = 0.5;
  most = 0.5;
  /** A number that tells the block from its neighbours. */
  name = 0;
  readonly #height: number;
  readonly #storey = new Joints(true, BEVEL);
  readonly #bed = new Joints(true, BEVEL);

  constructor({ height, roughness, strata }: Cliff<unknown>) {
    this.#height = height;
    const widest = this.#width(Math.max(...strata.map(({ thickness }) => thickness[1])));
    this.relief = roughness * (height * (STOREY.relief + JOINT.deep) + (BED.relief + BED.lean) * widest);
  }

  /** Finds the block of a bed at a place, where the rock is so `broken`, from 0 to the cliff's roughness. */
  find({ seed, storeySeed, thickness }: Bed, x: number, z: number, broken: number): this {
    const height = this.#height, large = STOREY.wide * height, small = this.#width(thickness);
    const storey = this.#storey.find(storeySeed, x / large, 0, z / large);
    const bed = this.#bed.find(seed, x / small, 0, z / small);
    // Most of a bed is flush, and only here and there has a block fallen out.
    const own = BED.relief * small * bed.relief * Math.abs(bed.relief);
    this.proud = broken * (STOREY.relief * height * storey.relief + own);
    this.lean = broken * BED.lean * small * signedByte(bed.block, 16);
    this.name = (storey.block ^ bed.block) >>> 2;
    const widest = broken * JOINT.wide * height, across = Math.min(storey.joint * large, 1.6 * bed.joint * small);
    const gap = across < widest ? widest * (0.45 + noise2(seed, 5 * x / height, 5 * z / height)) : 0;
    this.inJoint = across < gap;
    if (this.inJoint) this.proud -= broken * JOINT.deep * height * (1 - across / gap);
    return this;
  }

  /** Finds the bounds within some distance of a place, and returns whether all that lies on one flat face. */
  survey({ seed, storeySeed, thickness }: Bed, x: number, z: number, radius: number): boolean {
    const height = this.#height, large = STOREY.wide * height, small = this.#width(thickness);
    const storey = this.#storey.find(storeySeed, x / large, 0, z / large), storeyVaries = storey.varies(radius / large);
    const bedVaries = this.#bed.find(seed, x / small, 0, z / small).varies(radius / small);
    const flat = Math.max(storeyVaries, bedVaries) < Infinity, own = (BED.relief + BED.lean) * small;
    this.most = STOREY.relief * height * Math.min(storey.relief + storeyVaries, 1) + own;
    this.least = STOREY.relief * height * Math.max(storey.relief - storeyVaries, -1) - own - JOINT.deep * height;
    return flat;
  }

  #width(thickness: number): number {
    return Math.min(1.2 * thickness + 0.05 * this.#height, 0.2 * this.#height);
  }
}
