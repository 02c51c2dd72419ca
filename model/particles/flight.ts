import { cross, normalize, type Vec3 } from "@coppice/voxel/geometry";
import type { Rgb } from "@coppice/voxel/material";
import type { Particle, ParticleShape } from "./particle.ts";

/** Three numbers that are written over. */
export type Triple = [number, number, number];

/** One particle of an emitter, written over for each in turn. Its position is measured from the emitter. */
export class Draft implements Particle {
  readonly position: Triple = [0.5, 0.5, 0.5];
  size = 0.5;
  readonly colour: Triple = [0.5, 0.5, 0.5];
  alpha = 0.5;
  additive = false;
  shape: ParticleShape = "soft";
  readonly stretch: Triple = [0.5, 0.5, 0.5];
  seed = 0.5;
  outdoors = false;

  /** Takes a colour, with a factor for each channel. */
  tint(colour: Rgb, red: number, green: number = red, blue: number = green): void {
    set(this.colour, colour[0] * red, colour[1] * green, colour[2] * blue);
  }
}

/** An emitter at one moment, with its directions in the world's axes. Lengths are metres. */
export interface Source {
  readonly size: number;
  readonly reach: number;
  readonly colour: Rgb;
  /** Which way it sends its particles, and two ways across that. */
  readonly axes: readonly [along: Vec3, across: Vec3, other: Vec3];
  /** Its share of the wind, in metres a second. */
  readonly wind: Vec3;
  readonly time: number;
  readonly seed: number;
  /** Whether its particles all leave at once. */
  readonly burst: boolean;
}

/** One life of one particle. */
export interface Flight {
  /** The share of its life that has passed. */
  age: number;
  /** The same in seconds. */
  seconds: number;
  /** Numbers from 0 to 1, which stay the same all its life. */
  readonly random: Dice;
}

/** As many random numbers as any kind of particle needs. */
export type Dice = [number, number, number, number, number, number, number, number, number];

/** Writes over a triple. */
export function set(triple: Triple, x: number, y: number, z: number): void {
  triple[0] = x, triple[1] = y, triple[2] = z;
}

/** Adds a multiple of a vector to a triple. */
export function push(triple: Triple, vector: Vec3, factor: number): void {
  triple[0] += vector[0] * factor, triple[1] += vector[1] * factor, triple[2] += vector[2] * factor;
}

/** The sines of this many angles round a circle. Reading between them is several times quicker than `Math.sin`. */
const ANGLES = 256;
const SINES = Float64Array.from({ length: 1.25 * ANGLES + 1 }, (_, i) => Math.sin(2 * Math.PI * i / ANGLES));

/** Adds so much along a source's direction, and so much out from it at an angle that is given in turns. */
export function fan(triple: Triple, { axes }: Source, along: number, out: number, turns: number): void {
  const whole = Math.floor(turns * ANGLES), after = out * (turns * ANGLES - whole), before = out - after;
  const sine = whole & ANGLES - 1, cosine = sine + ANGLES / 4;
  const u = before * SINES[cosine]! + after * SINES[cosine + 1]!, v = before * SINES[sine]! + after * SINES[sine + 1]!;
  for (let i = 0; i < 3; i++) triple[i]! += axes[0][i]! * along + axes[1][i]! * u + axes[2][i]! * v;
}

/** A direction, and two that are square to it and to each other. */
export function axesAbout(direction: Vec3): Source["axes"] {
  const along = normalize(direction),
    across = normalize(cross(along, Math.abs(along[2]) < 0.9 ? [0, 0, 1] : [1, 0, 0]));
  return [along, across, cross(along, across)];
}

/** Rises from 0 to 1 over the first share `birth` of a life, and falls back over the last share `death`. */
export function envelope(age: number, birth: number, death: number): number {
  return Math.min(age / birth, (1 - age) / death, 1);
}
