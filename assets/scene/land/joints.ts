import { hash } from "@coppice/voxel/random";

/** For each block: its seed's x, y and z, how far it stands out, its tilts along x, y and z, and its name. */
const NUMBERS = 8;
/** How far a seed strays from the middle of its cube. */
const JITTER = 0.45;
/** How far a block may stand out, and tilt. Bevels only take rock away, so blocks start so much further out. */
const RELIEF = 0.7, TILT = 0.6, BEVELLED = 0.1;
/** Divided by `bevel`, this is about the most that a bevel reaches from its joint, in the units of `joint`. */
const WIDEST_BEVEL = 2.4;

/** One byte of a hash, as a number from -1 to 1. */
export function signedByte(bits: number, shift: number): number {
  return (bits >>> shift & 255) / 127.5 - 1;
}

/**
 * Blocks of jointed rock: the cells of a Voronoi diagram, each about one unit wide. Most places lie in the same cube
 * as the one before, so the blocks round that cube are remembered.
 */
export class Joints {
  /**
   * From -1 to 1, how far the rock last found stands out. Each block has a flat face, with steep bevels down to its lower
   * neighbours. So it has no jumps, and the thin corner of a block cannot stand out as a blade.
   */
  relief = 0.5;
  /** Roughly twice the distance from there to the nearest joint. */
  joint = 0.5;
  /** A number that tells the block from its neighbours. */
  block = 0.5;
  readonly #blocks: Float64Array;
  #seed = -1;
  #i = 0;
  #j = 0;
  #k = 0;

  /**
   * Blocks that are `upright` have no joints across them, and are found more quickly. Their y must be 0. A bevel rises by
   * about twice `bevel` for each unit.
   */
  constructor(readonly upright = false, readonly bevel = 6) {
    this.#blocks = new Float64Array((upright ? 9 : 27) * NUMBERS);
  }

  /** Finds the block at a place. */
  find(seed: number, x: number, y: number, z: number): this {
    const i = Math.floor(x), j = Math.floor(y), k = Math.floor(z), blocks = this.#blocks, { bevel } = this;
    if (seed !== this.#seed || i !== this.#i || j !== this.#j || k !== this.#k) this.#gather(seed, i, j, k);
    let first = 9.5, second = 9.5, lowest = 99.5, nearest = 0;
    for (let at = 0; at < blocks.length; at += NUMBERS) {
      const dx = x - blocks[at]!, dy = y - blocks[at + 1]!, dz = z - blocks[at + 2]!;
      const squared = dx * dx + dy * dy + dz * dz;
      const face = blocks[at + 3]! + dx * blocks[at + 4]! + dy * blocks[at + 5]! + dz * blocks[at + 6]! +
        bevel * squared;
      if (face < lowest) lowest = face;
      if (squared < first) second = first, first = squared, nearest = at;
      else if (squared < second) second = squared;
    }
    this.relief = Math.max(-1, Math.min(1, lowest - bevel * first + BEVELLED));
    this.joint = Math.sqrt(second) - Math.sqrt(first);
    this.block = blocks[nearest + 7]!;
    return this;
  }

  /** The most that the relief changes within some distance of the place last found: `Infinity` if a bevel may be so near. */
  varies(distance: number): number {
    return this.joint > 2 * distance + WIDEST_BEVEL / this.bevel ? 2 * TILT * distance : Infinity;
  }

  #gather(seed: number, i: number, j: number, k: number): void {
    const blocks = this.#blocks, rows = this.upright ? 0 : 1;
    this.#seed = seed, this.#i = i, this.#j = j, this.#k = k;
    for (let y = j - rows, at = 0; y <= j + rows; y++) {
      for (let z = k - 1; z <= k + 1; z++) {
        for (let x = i - 1; x <= i + 1; x++) {
          const place = hash(seed, x, y, z) | 0, look = hash(place) | 0;
          blocks[at++] = x + 0.5 + JITTER * signedByte(place, 0);
          blocks[at++] = rows * (y + 0.5 + JITTER * signedByte(place, 16));
          blocks[at++] = z + 0.5 + JITTER * signedByte(place, 8);
          for (let shift = 0; shift < 32; shift += 8) blocks[at++] = (shift ? TILT : RELIEF) * signedByte(look, shift);
          blocks[at++] = look;
        }
      }
    }
  }
}
