import { add, length, NO_ROTATION, type Quat, rotate, scale, subtract, type Vec3 } from "@coppice/voxel/geometry";
import { perAxis, positive, refuse, unitRotation, vector, within } from "@coppice/voxel/internal";
import type { Rgb } from "@coppice/voxel/material";
import { hash, hashUnit, noise2 } from "@coppice/voxel/random";
import { type Colour, linearColour } from "../grid/surface.ts";
import { axesAbout, Draft, type Flight, set, type Source } from "./flight.ts";
import { EMITTER_LIMITS } from "./limits.ts";
import type { Particle } from "./particle.ts";
import { chips, dust, fire, leaves, type Plume, smoke, sparks, spray, surf } from "./plumes.ts";
import { fall, rain, snow, type Weather } from "./weather.ts";

/** What an emitter gives off. */
export type EmitterKind =
  | "fire"
  | "smoke"
  | "sparks"
  | "dust"
  | "chips"
  | "leaves"
  | "spray"
  | "surf"
  | "rain"
  | "snow";

interface Kind {
  readonly motion: Plume | Weather;
  readonly size: number;
  readonly reach: (size: number) => number;
  readonly colour: Colour;
  readonly falls?: boolean;
}

const KINDS: Readonly<Record<EmitterKind, Kind>> = {
  fire: { motion: fire, size: 0.5, reach: (size) => 1.7 * size, colour: "#ff9430" },
  smoke: { motion: smoke, size: 0.4, reach: () => 5, colour: "#a5a5aa" },
  sparks: { motion: sparks, size: 0.3, reach: () => 1.6, colour: "#ff9430" },
  dust: { motion: dust, size: 0.6, reach: (size) => size, colour: "#b5a284" },
  chips: { motion: chips, size: 0.1, reach: () => 0.7, colour: "#c9a56e" },
  leaves: { motion: leaves, size: 4, reach: () => 5, colour: "#c8862a", falls: true },
  spray: { motion: spray, size: 0.1, reach: () => 1.5, colour: "#eef6fa" },
  surf: { motion: surf, size: 1.5, reach: () => 3, colour: "#f4f8fa" },
  rain: { motion: rain, size: Infinity, reach: () => 24, colour: "#dfe8f2", falls: true },
  snow: { motion: snow, size: Infinity, reach: () => 24, colour: "#ffffff", falls: true },
};

/** The kinds of emitter. */
export const EMITTER_KINDS: readonly EmitterKind[] = Object.keys(KINDS) as EmitterKind[];

/** The shortest life of a particle, as a share of the longest. */
const SHORTEST_LIFE = 0.75;
/** The intensity of a fire's lamp for each square metre of its outline. */
const FIRE_BRIGHTNESS = 1.6;
/** The least radius of a lamp, in metres. A smaller one would burn out the wax under a candle's flame. */
const SMALLEST_LAMP = 0.05;
const ORIGIN: Vec3 = [0, 0, 0];

/** An emitter as plain data. Lengths are metres, and the defaults depend on the kind. */
export interface EmitterOptions {
  /** What it gives off. */
  readonly kind: EmitterKind;
  /** The middle of where its particles start; by default the origin. */
  readonly position?: Vec3;
  /** How wide that place is. Rain and snow fall everywhere unless they are given one. */
  readonly size?: number;
  /** How far its particles go. For rain and snow, how far from the eye they are made. */
  readonly reach?: number;
  /** Which way they go. By default it is up or down, however its carrier is turned. */
  readonly direction?: Vec3;
  /** Multiplies how many there are; 1 by default. */
  readonly amount?: number;
  /** Their colour. */
  readonly colour?: Colour;
  /** Multiplies the wind that they feel; 1 by default. */
  readonly wind?: number;
  /** The intensity of a flickering lamp among them. By default only fire has one, which suits its size. */
  readonly light?: number;
  /** The time at which all of them leave, once, in seconds. Without it they have always been leaving. */
  readonly burst?: number;
  /** A whole number that tells it from others like it; 0 by default. */
  readonly seed?: number;
}

/** When and where an emitter is seen. Lengths are metres. */
export interface EmitterMoment {
  /** In seconds. */
  readonly time: number;
  /** In metres a second; none by default. */
  readonly wind?: Vec3;
  /** What rain and snow are made around; by default the origin. */
  readonly eye?: Vec3;
  /** What carries the emitter, whose position and direction are then in its space. */
  readonly carrier?: { readonly position: Vec3; readonly rotation?: Quat; readonly scale?: number };
  /** A whole number that tells this carrier's particles from another's. */
  readonly seed?: number;
  /** Is asked about spheres that hold particles. Where it returns false, they are not made. */
  readonly sees?: (centre: Vec3, radius: number) => boolean;
}

/** The light that an emitter sheds at one moment. */
export interface EmitterLamp {
  /** Where it is, in metres. */
  readonly position: Vec3;
  /** Its colour. */
  readonly colour: Rgb;
  /** How bright it makes a white surface a metre away. */
  readonly intensity: number;
  /** Its radius in metres. */
  readonly radius: number;
}

/**
 * Fire, smoke or the like. It never changes and keeps no state: its particles follow from its seed and the time alone, so
 * a still shows it in full flow.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * import { Emitter } from "@coppice/model/particles";
 *
 * const fire = new Emitter({ kind: "fire", position: [0, 2, 0], size: 0.4 }), heights: number[] = [];
 * fire.emit({ time: 12.5 }, ({ position }) => heights.push(position[1]));
 * assert.ok(heights.length > 0 && heights.every((y) => y > 2 && y < 2 + fire.reach));
 * ```
 */
export class Emitter {
  /** What it gives off. */
  readonly kind: EmitterKind;
  /** The middle of where its particles start, in metres. */
  readonly position: Vec3;
  /** How wide that place is, in metres. */
  readonly size: number;
  /** How far its particles go, in metres. */
  readonly reach: number;
  /** The time at which the last particle of a burst has gone; otherwise `Infinity`. */
  readonly end: number;
  readonly #options: Pick<EmitterOptions, "direction" | "burst"> & Record<"wind" | "light" | "seed", number>;
  readonly #given: EmitterOptions;
  readonly #colour: Rgb;
  readonly #count: number;

  /** Throws a `RangeError` for a bad value, or if it would have too many particles. */
  constructor(options: EmitterOptions) {
    const { kind, position = ORIGIN, size, reach, direction, amount = 1, wind = 1, light, burst, seed = 0 } = options;
    if (!EMITTER_KINDS.includes(kind)) refuse("make an emitter", "kind", kind, `one of ${EMITTER_KINDS.join(", ")}`);
    const action = `emit ${kind}`, usual = KINDS[kind], { motion } = usual, isPlume = "fly" in motion;
    const metres = (name: string, value: number) =>
      within(action, name, positive(action, name, value), 0, EMITTER_LIMITS.metres);
    this.kind = kind;
    this.position = vector(action, "position", position);
    this.size = size === undefined ? usual.size : metres("size", size);
    this.reach = reach === undefined ? usual.reach(this.size) : metres("reach", reach);
    if (direction && !(length(vector(action, "direction", direction)) > 0)) {
      refuse(action, "direction", direction, "longer than 0");
    }
    if (!Number.isInteger(seed)) refuse(action, "seed", seed, "a whole number");
    if (burst !== undefined && !(isPlume && Number.isFinite(burst))) {
      refuse(action, "burst", burst, isPlume ? "a finite time" : "left out, as weather has no start");
    }
    this.end = isPlume && burst !== undefined ? burst + motion.life(this.reach) : Infinity;
    this.#given = { ...options };
    this.#colour = linearColour(options.colour ?? usual.colour);
    this.#options = {
      direction: direction && [...direction],
      burst,
      seed,
      wind: within(action, "wind", wind, 0),
      light: within(action, "light", light ?? (kind === "fire" ? FIRE_BRIGHTNESS * this.size * this.reach : 0), 0),
    };
    within(action, "amount", amount, 0, EMITTER_LIMITS.amount);
    this.#count = Math.ceil(amount * (isPlume ? motion.count(this.size, this.reach) : motion.count));
    if (this.#count <= EMITTER_LIMITS.particles) return;
    throw new RangeError(
      `Cannot ${action} as ${this.#count} particles: the limit is ${EMITTER_LIMITS.particles}. Lower its amount or size`,
    );
  }

  /** The options that make another like it. */
  toJSON(): EmitterOptions {
    return this.#given;
  }

  /** Calls `take` for each particle there is at a moment. It is given one object, changed each time. */
  emit(moment: EmitterMoment, take: (particle: Particle) => void): void {
    const { motion } = KINDS[this.kind], { origin, factor, source } = this.#at(moment), particle = new Draft();
    const { position, stretch } = particle;
    const place = (): void => {
      for (let axis = 0; axis < 3; axis++) position[axis] = origin[axis]! + position[axis]! * factor;
      set(stretch, stretch[0] * factor, stretch[1] * factor, stretch[2] * factor);
      particle.size *= factor;
      take(particle);
    };
    if (!("fly" in motion)) {
      const eye = scale(subtract(moment.eye ?? ORIGIN, origin), 1 / factor);
      const sees = (centre: Vec3, radius: number) =>
        moment.sees?.(add(origin, scale(centre, factor)), radius * factor) ?? true;
      return fall(motion, this.#count, source, particle, { eye, sees, take: place });
    }
    // What is thrown downwards goes furthest: ten times its reach.
    const longest = motion.life(this.reach), thrown = motion === chips || motion === spray || motion === surf;
    const radius = 1.5 * this.size + (thrown ? 11 : 2) * this.reach + length(source.wind) * longest + 0.5;
    if (moment.sees?.(origin, radius * factor) === false) return;
    const { burst } = this.#options;
    const flight: Flight = { age: 0.5, seconds: 0.5, random: [0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5] };
    for (let slot = 0; slot < this.#count; slot++) {
      // Each slot holds one particle after another, and the slots' starts are spread evenly.
      const life = longest * (1 - (1 - SHORTEST_LIFE) * hashUnit(source.seed, slot, 0, 1));
      const lives = burst === undefined ? moment.time / life + slot / this.#count : (moment.time - burst) / life;
      const turn = Math.floor(lives);
      if (burst !== undefined && turn !== 0) continue;
      const key = hash(source.seed, slot, turn);
      for (let i = 0; i < flight.random.length; i++) flight.random[i] = hashUnit(key, i);
      flight.age = lives - turn;
      flight.seconds = flight.age * life;
      set(position, 0, 0, 0);
      set(stretch, 0, 0, 0);
      particle.seed = key % 1000;
      motion.fly(particle, source, flight);
      if (particle.size > 0) place();
    }
  }

  /** The light that it sheds at a moment, if it sheds any. */
  lamp(moment: EmitterMoment): EmitterLamp | undefined {
    const { light, burst } = this.#options, { time } = moment;
    const left = burst === undefined ? 1 : time < burst ? 0 : (this.end - time) / (this.end - burst);
    if (!(light * left > 0)) return undefined;
    const { origin, factor, source: { axes: [along], seed } } = this.#at(moment);
    const flicker = 1 + 0.2 * noise2(seed, 3 * time, 3) + 0.12 * noise2(seed, 11 * time, 5);
    return {
      position: add(origin, scale(along, 0.4 * this.reach * factor)),
      colour: perAxis((channel) => this.#colour[channel] ** 0.7),
      intensity: light * left * flicker * factor * factor,
      radius: Math.max(0.3 * this.reach, SMALLEST_LAMP) * factor,
    };
  }

  #at({ time, wind = ORIGIN, carrier, seed = 0 }: EmitterMoment): { origin: Vec3; factor: number; source: Source } {
    const { position = ORIGIN, rotation = NO_ROTATION, scale: factor = 1 } = carrier ?? {};
    const turn = unitRotation("carry an emitter", rotation), own = this.#options, { size, reach } = this;
    const axes = axesAbout(own.direction ? rotate(own.direction, turn) : [0, KINDS[this.kind].falls ? -1 : 1, 0]);
    return {
      origin: add(position, rotate(scale(this.position, factor), turn)),
      factor,
      source: {
        size,
        reach,
        axes,
        time,
        burst: own.burst !== undefined,
        colour: this.#colour,
        wind: scale(wind, own.wind),
        seed: hash(own.seed, seed),
      },
    };
  }
}
