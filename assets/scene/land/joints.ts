import { hash } from "@coppice/voxel/random";

/** For each of 27 blocks: its seed's x, y and z, how far it stands out, its tilts along x, y and z, and its name. */
const NUMBERS = 8;

const signedByte = (bits: number, shift: number) => (bits >>> shift & 255) / 127.5 - 1;

/**
 * Blocks of jointed rock: the cells of a Voronoi diagram, each about one unit wide. Most places lie in the same cube
 * as the one before, so the blocks round that cube are remembered.
 */
export class Joints {
  /** From -1 to 1, how far the block last found stands out there. It is a tilted plane, so the block's face is flat. */
  relief = 0.5;
  /** What that gains for each unit upward. */
  lean = 0.5;
  /** Roughly twice the distance from there to the nearest joint. */
  joint = 0.5;
  /** 1 on one side of that joint, and -1 on the other. */
  side = 1;
  /** A number that tells the block from its neighbours. */
  block = 0.5;
  readonly #blocks: Float64Array;
  #seed = -1;
  #i = 0;
  #j = 0;
  #k = 0;

  /** Blocks that are `upright` have no joints across them, and are found more quickly. Their y must be 0. */
  constructor(readonly upright = false) {
    this.#blocks = new Float64Array((upright ? 9 : 27) * NUMBERS);
  }

  /** Finds the block at a place. */
  find(seed: number, x: number, y: number, z: number): this {
    const i = Math.floor(x), j = Math.floor(y), k = Math.floor(z), blocks = this.#blocks;
    if (seed !== this.#seed || i !== this.#i || j !== this.#j || k !== this.#k) this.#gather(seed, i, j, k);
    let first = 9.5, second = 9.5, nearest = 0, next = 0;
    for (let at = 0; at < blocks.length; at += NUMBERS) {
      const dx = x - blocks[at]!, dy = y - blocks[at + 1]!, dz = z - blocks[at + 2]!;
      const squared = dx * dx + dy * dy + dz * dz;
      if (squared < first) second = first, first = squared, next = nearest, nearest = at;
      else if (squared < second) second = squared, next = at;
    }
    this.lean = blocks[nearest + 5]!;
    const tilt = (x - blocks[nearest]!) * blocks[nearest + 4]! + (y - blocks[nearest + 1]!) * this.lean +
      (z - blocks[nearest + 2]!) * blocks[nearest + 6]!;
    this.relief = Math.max(-1, Math.min(1, blocks[nearest + 3]! + tilt));
    this.joint = Math.sqrt(second) - Math.sqrt(first);
    this.side = nearest < next ? 1 : -1;
    this.block = blocks[nearest + 7]!;
    return this;
  }

  #gather(seed: number, i: number, j: number, k: number): void {
    const blocks = this.#blocks, rows = this.upright ? 0 : 1;
    this.#seed = seed, this.#i = i, this.#j = j, this.#k = k;
    for (let y = j - rows, at = 0; y <= j + rows; y++) {
      for (let z = k - 1; z <= k + 1; z++) {
        for (let x = i - 1; x <= i + 1; x++) {
          const place = hash(seed, x, y, z) | 0, look = hash(place) | 0;
          blocks[at++] = x + 0.5 + 0.5 * signedByte(place, 0);
          blocks[at++] = rows * (y + 0.5 + 0.5 * signedByte(place, 16));
          blocks[at++] = z + 0.5 + 0.5 * signedByte(place, 8);
          for (let shift = 0; shift < 32; shift += 8) blocks[at++] = 0.65 * signedByte(look, shift);
          blocks[at++] = look;
        }
      }
    }
  }
}
