/**
 * Seeded randomness and noise, with the same bits on every JavaScript engine.
 *
 * @module
 */

const TO_UNIT = 1 / 2 ** 32;
const GOLDEN_RATIO_BITS = 0x9e3779b9;

/** Scrambles 32 bits, so that each input bit changes about half of the output bits. */
function scramble(bits: number): number {
  bits = Math.imul(bits ^ (bits >>> 16), 0x21f0aaad);
  bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
  return (bits ^ (bits >>> 15)) >>> 0;
}

/** A `u32` that depends on a seed and up to three whole numbers. */
export function hash(seed: number, x: number = 0, y: number = 0, z: number = 0): number {
  const lattice = Math.imul(x, 0x8da6b343) + Math.imul(y, 0xd8163841) + Math.imul(z, 0xcb1ab31f);
  return scramble(scramble(seed + GOLDEN_RATIO_BITS) ^ lattice);
}

/** {@linkcode hash} as a number from 0 up to 1. */
export function hashUnit(seed: number, x: number = 0, y: number = 0, z: number = 0): number {
  return hash(seed, x, y, z) * TO_UNIT;
}

/** A `u32` that depends on a seed and a text: the seed of a named random stream. */
export function hashText(seed: number, text: string): number {
  let bits = hash(seed, text.length);
  for (let i = 0; i < text.length; i++) bits = scramble(bits + GOLDEN_RATIO_BITS + text.charCodeAt(i));
  return bits;
}

/** A stream of random numbers that depends only on its seed. */
export class Random {
  #state: number;

  /** Starts the stream of a whole-number seed. */
  constructor(seed: number) {
    this.#state = hash(seed, Math.floor(seed * TO_UNIT));
  }

  /** The next `u32`. */
  bits(): number {
    this.#state = (this.#state + GOLDEN_RATIO_BITS) | 0;
    return scramble(this.#state);
  }

  /** The next number from 0 up to 1. */
  next(): number {
    return this.bits() * TO_UNIT;
  }

  /** The next number from `low` up to `high`. */
  between(low: number, high: number): number {
    return low + (high - low) * this.next();
  }

  /** The next whole number from `low` to `high`, both included. */
  integer(low: number, high: number): number {
    return low + Math.floor((high - low + 1) * this.next());
  }
}

function ease(t: number): number {
  return t * t * (3 - 2 * t);
}

function latticePlane(seed: number, x: number, y: number, z: number, u: number, w: number): number {
  const near = hash(seed, x, y, z) * (1 - u) + hash(seed, x + 1, y, z) * u;
  const far = hash(seed, x, y, z + 1) * (1 - u) + hash(seed, x + 1, y, z + 1) * u;
  return (near * (1 - w) + far * w) * 2 * TO_UNIT - 1;
}

/** Smooth value noise from -1 to 1, with features one unit apart. Its slope along an axis is at most 3. */
export function noise2(seed: number, x: number, z: number): number {
  const i = Math.floor(x), k = Math.floor(z);
  return latticePlane(seed, i, 0, k, ease(x - i), ease(z - k));
}

/** {@linkcode noise2} in three dimensions. */
export function noise3(seed: number, x: number, y: number, z: number): number {
  const i = Math.floor(x), j = Math.floor(y), k = Math.floor(z);
  const u = ease(x - i), v = ease(y - j), w = ease(z - k);
  return latticePlane(seed, i, j, k, u, w) * (1 - v) + latticePlane(seed, i, j + 1, k, u, w) * v;
}
