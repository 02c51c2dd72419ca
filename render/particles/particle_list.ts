import { linearColour } from "@coppice/model/internal";
import type { PackedParticles, Particle } from "@coppice/model/particles";
import { ParticleLayout, ShapeId } from "@coppice/shaders/internal";
import type { Vec3 } from "@coppice/voxel";

const { LOOK_ADDITIVE, LOOK_OUTDOORS, LOOK_SEED_SHIFT, PARTICLE_TEXELS, SEED_STEPS } = ParticleLayout;

/** The words of one particle, as `ParticleLayout` draws them. */
export const PARTICLE_WORDS: number = 4 * PARTICLE_TEXELS;
/** The most particles that a frame draws. Past it, the furthest are left out. */
export const MAX_PARTICLES = 2 ** 18;

/** Distances are sorted by the high bits of their floats, in two digits. That tells a millimetre at 16 m. */
const DIGIT_BITS = 11, IGNORED_BITS = 9;
/** A private copy, which V8 folds into the loops; an export it loads at each use. */
const WORDS = PARTICLE_WORDS;
const NO_STRETCH: Vec3 = [0, 0, 0];

/** Gathers the particles that a camera may see, and sorts them. It keeps its arrays from frame to frame. */
export class ParticleList {
  /** How many it holds. */
  count = 0;
  #floats = new Float32Array(0);
  #words = new Uint32Array(0);
  #distances = new Float32Array(0);
  #order = [new Uint32Array(0), new Uint32Array(0)] as const;
  readonly #starts = new Uint32Array(2 ** DIGIT_BITS);
  readonly #eye = new Float64Array(3);
  readonly #sides = new Float64Array(12);

  /** Empties it, for a camera at `eye` whose view has four sides with these inward normals, one after another. */
  begin(eye: Vec3, sides: ArrayLike<number>): void {
    this.count = 0;
    this.#eye.set(eye);
    this.#sides.set(sides);
  }

  /** Whether any of a sphere may be in view. */
  sees(centre: Vec3, radius: number): boolean {
    const eye = this.#eye, sides = this.#sides;
    const x = centre[0] - eye[0]!, y = centre[1] - eye[1]!, z = centre[2] - eye[2]!;
    for (let i = 0; i < 12; i += 3) if (x * sides[i]! + y * sides[i + 1]! + z * sides[i + 2]! < -radius) return false;
    return true;
  }

  /** Adds a particle if it is in view. Throws a `RangeError` if it cannot be drawn. */
  add(particle: Particle): void {
    const { position, size, alpha = 1, stretch = NO_STRETCH, seed = 0 } = particle;
    const colour = typeof particle.colour === "string" ? linearColour(particle.colour) : particle.colour;
    const shape = particle.shape === undefined ? ShapeId.soft : ShapeId[particle.shape];
    // A program with no types may leave out any field. A sum is finite only if all its terms are.
    const sum = position?.[0] + position?.[1] + position?.[2] + colour?.[0] + colour?.[1] + colour?.[2];
    if (!Number.isFinite(sum + size + alpha + stretch[0] + stretch[1] + stretch[2] + seed + shape) || size < 0) {
      throw badParticle(particle);
    }
    this.#reserve(this.count + 1);
    const floats = this.#floats, eye = this.#eye, at = this.count * WORDS;
    for (let axis = 0; axis < 3; axis++) floats[at + axis] = position[axis]! - eye[axis]!;
    floats[at + 3] = size;
    floats[at + 4] = colour[0], floats[at + 5] = colour[1], floats[at + 6] = colour[2];
    floats[at + 7] = alpha;
    floats[at + 8] = stretch[0], floats[at + 9] = stretch[1], floats[at + 10] = stretch[2];
    this.#words[at + 11] = seed * SEED_STEPS << LOOK_SEED_SHIFT | (particle.outdoors ? LOOK_OUTDOORS : 0) |
      (particle.additive ? LOOK_ADDITIVE : 0) | shape;
    this.#keepIfSeen();
  }

  /** As `add`, for each of many. */
  addPacked({ positions, sizes, colours, alphas, additive, count = sizes?.length }: PackedParticles): void {
    const room = Math.min(positions?.length / 3, sizes?.length, colours?.length / 3, alphas?.length ?? Infinity);
    if (!(Number.isInteger(count) && count >= 0 && count <= room)) {
      throw new RangeError(
        `Cannot draw ${count} packed particles: each needs three positions, a size, three colours and, if any has, an alpha`,
      );
    }
    this.#reserve(this.count + count);
    const floats = this.#floats, words = this.#words, eye = this.#eye;
    const look = (additive ? LOOK_ADDITIVE : 0) | ShapeId.soft;
    for (let i = 0; i < count; i++) {
      const x = positions[3 * i]! - eye[0]!, y = positions[3 * i + 1]! - eye[1]!, z = positions[3 * i + 2]! - eye[2]!;
      const red = colours[3 * i]!, green = colours[3 * i + 1]!, blue = colours[3 * i + 2]!;
      const size = sizes[i]!, alpha = alphas ? alphas[i]! : 1, at = this.count * WORDS;
      if (!Number.isFinite(x + y + z + red + green + blue + size + alpha) || size < 0) {
        const position = [positions[3 * i]!, positions[3 * i + 1]!, positions[3 * i + 2]!] as const;
        throw badParticle({ position, size, colour: [red, green, blue], alpha, additive });
      }
      floats[at] = x, floats[at + 1] = y, floats[at + 2] = z, floats[at + 3] = size;
      floats[at + 4] = red, floats[at + 5] = green, floats[at + 6] = blue, floats[at + 7] = alpha;
      words[at + 8] = words[at + 9] = words[at + 10] = 0, words[at + 11] = look;
      this.#keepIfSeen();
    }
  }

  /** Fills `out` with the nearest `count` particles, nearest first. Those that are as near keep their order. */
  sortInto(out: Uint32Array, count: number): void {
    const [order, spare] = this.#order, words = this.#words;
    for (let i = 0; i < this.count; i++) order[i] = i;
    this.#sortByDigit(order, spare, IGNORED_BITS);
    this.#sortByDigit(spare, order, IGNORED_BITS + DIGIT_BITS);
    for (let i = 0, to = 0; i < count; i++) {
      for (let from = order[i]! * WORDS, end = to + WORDS; to < end; from += 4, to += 4) {
        out[to] = words[from]!,
          out[to + 1] = words[from + 1]!,
          out[to + 2] = words[from + 2]!,
          out[to + 3] = words[from + 3]!;
      }
    }
  }

  /** Judges the particle just written after the last. Numbers that were passed to it would each be made garbage of. */
  #keepIfSeen(): void {
    const floats = this.#floats, sides = this.#sides, at = this.count * WORDS;
    const x = floats[at]!, y = floats[at + 1]!, z = floats[at + 2]!, size = floats[at + 3]!, alpha = floats[at + 7]!;
    if (size === 0 || alpha <= 0) return;
    const radius = size + Math.abs(floats[at + 8]!) + Math.abs(floats[at + 9]!) + Math.abs(floats[at + 10]!);
    for (let i = 0; i < 12; i += 3) if (x * sides[i]! + y * sides[i + 1]! + z * sides[i + 2]! < -radius) return;
    if (alpha > 1) floats[at + 7] = 1;
    this.#distances[this.count++] = Math.sqrt(x * x + y * y + z * z);
  }

  /** One pass of a radix sort. Positive floats order as their bits do. */
  #sortByDigit(from: Uint32Array, to: Uint32Array, shift: number): void {
    const keys = new Uint32Array(this.#distances.buffer), starts = this.#starts.fill(0), mask = starts.length - 1;
    const { count } = this;
    for (let i = 0; i < count; i++) starts[keys[i]! >>> shift & mask]!++;
    for (let digit = 0, sum = 0; digit <= mask; digit++) {
      const many = starts[digit]!;
      starts[digit] = sum;
      sum += many;
    }
    for (let i = 0; i < count; i++) to[starts[keys[from[i]!]! >>> shift & mask]!++] = from[i]!;
  }

  #reserve(count: number): void {
    if (count <= this.#distances.length) return;
    const room = Math.max(256, 2 * this.count, count), words = new Uint32Array(room * WORDS);
    const distances = new Float32Array(room);
    words.set(this.#words);
    distances.set(this.#distances);
    this.#words = words;
    this.#floats = new Float32Array(words.buffer);
    this.#distances = distances;
    this.#order = [new Uint32Array(room), new Uint32Array(room)];
  }
}

function badParticle(particle: Particle): RangeError {
  const shown = JSON.stringify(
    particle,
    (_, value) => typeof value === "number" && !isFinite(value) ? `${value}` : value,
  );
  return new RangeError(
    `Cannot draw the particle ${shown}: it needs a position, a colour and a size of 0 or more, its numbers must be ` +
      `finite, and the shapes are ${Object.keys(ShapeId).join(", ")}`,
  );
}
