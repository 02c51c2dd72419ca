// The kinds of emitter whose particles leave one place. Each path is a formula in the particle's age, not a simulation.
import { hash, hashUnit, noise2 } from "@coppice/voxel/random";
import { type Draft, envelope, fan, type Flight, push, set, type Source } from "./flight.ts";

const GRAVITY = 9.8;
/** How long a streak's exposure is, in seconds. */
const SHUTTER = 1 / 50;
/** How much taller than wide a fire of one tongue is. */
const FLAME_TALLNESS = 1.7;
/** A fire that is less wild than this has no ragged tongues. */
const SMOOTH_FLAME = 0.2;
/** The share of a fire's particles that make the glow round it. */
const HALO_SHARE = 0.15;
/** How often a wave strikes, and in how many jets it goes up. */
const WAVE_SECONDS = 3.4, JETS = 16;
/** The share of surf that is mist. The rest is bursts of drops. */
const MIST_SHARE = 0.12;

/** How the particles of one kind move and look. */
export interface Plume {
  /** How many there are at once. */
  count(size: number, reach: number): number;
  /** How many seconds the longest lasts. */
  life(reach: number): number;
  /** Fills in a draft that lies at the emitter and has no stretch. One that it gives no size is left out. */
  fly(particle: Draft, source: Source, flight: Flight): void;
}

/** A wide, low fire is many fires side by side, each this wide. */
function tongueOf(size: number, reach: number): number {
  return Math.min(size, reach / FLAME_TALLNESS);
}

/** Adds eddies that travel up a plume, so that neighbours sway together. `phase` is in waves. */
function sway({ position }: Draft, { axes, seed }: Source, phase: number, metres: number): void {
  push(position, axes[1], metres * noise2(seed, phase, 0));
  push(position, axes[2], metres * noise2(seed, phase, 7));
}

/** Tongues that speed up as they rise, draw in towards the middle, and cool from yellow to red. */
export const fire: Plume = {
  count: (size, reach) => 30 * (size / tongueOf(size, reach)) ** 1.5,
  life: (reach) => 0.35 + 0.45 * Math.sqrt(reach),
  fly(particle, source, { age, random }): void {
    const { size, reach, wind } = source, tongue = tongueOf(size, reach), out = Math.sqrt(random[0]);
    // A flame as small as a candle's is smooth.
    const wild = Math.min(tongue / 0.2, 1),
      rise = age * (0.45 + 0.55 * age) * (1 - 0.5 * out * out) * (0.4 + 0.6 * wild);
    const bed = (size - 0.3 * tongue) / 2 - 0.15 * tongue * age;
    fan(particle.position, source, reach * (0.3 - 0.22 * wild + 0.9 * rise), bed * out * wild, random[1]);
    sway(particle, source, 2.2 * (rise - source.time), rise * tongue * (0.12 + 0.2 * wild));
    push(particle.position, wind, 0.08 * reach * rise);
    particle.size = tongue * (0.5 - 0.08 * wild + 0.25 * random[2]) * (1 - 0.65 * age * age);
    push(particle.stretch, source.axes[0], 0.36 * reach * (1 - 0.6 * age));
    push(particle.stretch, wind, 0.03 * reach);
    particle.tint(source.colour, 1, 1.15 - 0.6 * age, 1.15 - age);
    particle.alpha = envelope(age, 0.15, 0.5) * (wild < SMOOTH_FLAME ? 0.42 : 0.75);
    particle.seed += 2 * age * wild;
    particle.shape = wild < SMOOTH_FLAME ? "soft" : "flame";
    particle.additive = true;
    if (random[3] < HALO_SHARE) surround(particle, source, age);
  },
};

/** Turns a tongue of flame into a wide, faint ball of light round the fire. */
function surround(particle: Draft, source: Source, age: number): void {
  set(particle.stretch, 0, 0, 0);
  particle.size = 2.6 * source.reach + 0.1;
  particle.tint(source.colour, 1);
  particle.alpha = 0.014 * envelope(age, 0.4, 0.4) * (tongueOf(source.size, source.reach) / source.size) ** 0.5;
  particle.shape = "soft";
}

/** Puffs that slow, swell and thin out. */
export const smoke: Plume = {
  count: () => 90,
  life: (reach) => 3 * Math.sqrt(reach),
  fly(particle, source, { age, seconds, random }): void {
    const { size, reach } = source, rise = age * (1.3 - 0.3 * age), width = size + 0.3 * reach * rise;
    fan(particle.position, source, reach * rise, 0.3 * width * Math.sqrt(random[0]), random[1] + 0.3 * age);
    sway(particle, source, 0.45 * (seconds - source.time), 0.1 * reach * rise);
    push(particle.position, source.wind, 0.5 * seconds * Math.sqrt(age));
    particle.size = width * (0.7 + 0.5 * random[2]);
    particle.tint(source.colour, 0.8 + 0.3 * random[3]);
    particle.alpha = 0.42 * envelope(age, 0.04, 0.9) * (1 - 0.7 * rise);
    particle.seed += 1.5 * age;
    particle.shape = "cloud";
  },
};

/** Points of light that are shot out, are slowed by the air, and wander as they die. */
export const sparks: Plume = {
  count: () => 64,
  life: (reach) => 1.3 * Math.sqrt(reach),
  fly(particle, source, { age, seconds, random }): void {
    const { size, reach, wind } = source, far = reach * (0.35 + 0.65 * random[0]), wide = 0.3 * far * random[1];
    const gone = age * (1.8 - 0.8 * age), pace = (1.8 - 1.6 * age) * 2 * SHUTTER * age / Math.max(seconds, 1e-6);
    const curl = random[3] + age * 3 * (random[4] - 0.5), wander = 0.07 * reach * age;
    fan(particle.position, source, far * gone, size / 2 * random[5] + wide * gone, random[2]);
    fan(particle.position, source, 0, wander, curl);
    push(particle.position, wind, 0.4 * seconds * age);
    fan(particle.stretch, source, far * pace, wide * pace, random[2]);
    fan(particle.stretch, source, 0, 0.15 * wander, curl + 0.25);
    particle.size = 0.007 + 0.008 * random[6];
    particle.tint(source.colour, 14, 14 - 7 * age, 14 - 12 * age);
    particle.alpha = envelope(age, 0.03, 0.6) * (0.7 + 0.3 * Math.sin(40 * seconds + 9 * random[3]));
    particle.additive = true;
  },
};

/** Puffs that are thrown out in a wide cone, and then hang in the air. */
export const dust: Plume = {
  count: () => 32,
  life: (reach) => 1 + 1.2 * Math.sqrt(reach),
  fly(particle, source, { age, seconds, random }): void {
    const { size, reach } = source, gone = 1 - (1 - age) ** 4, out = Math.sqrt(random[0]), far = reach * random[2];
    fan(particle.position, source, far * gone * (1 - 0.6 * out), out * (0.4 * size + 0.7 * far * gone), random[1]);
    push(particle.position, source.wind, 0.3 * seconds * age);
    particle.size = (0.45 * size + 0.6 * reach * gone) * (0.6 + 0.5 * random[3]);
    particle.tint(source.colour, 0.8 + 0.4 * random[4]);
    particle.alpha = 0.5 * envelope(age, 0.04, 0.96) ** 2;
    particle.seed += gone;
    particle.shape = "cloud";
  },
};

/** A little longer than it takes a thing that is thrown `reach` metres up to come down. */
function fallTime(reach: number): number {
  return 2.2 * Math.sqrt(2 * reach / GRAVITY);
}

/** Throws a particle in a cone, with a share of the speed that would take it up to its reach. Its stretch is its speed. */
function hurl(particle: Draft, source: Source, { seconds, random }: Flight, cone: number, share: number): void {
  const { position, stretch } = particle, speed = share * Math.sqrt(2 * GRAVITY * source.reach);
  fan(position, source, 0, source.size / 2 * Math.sqrt(random[0]), random[1]);
  fan(stretch, source, speed, speed * cone * Math.sqrt(random[2]), random[1] + 0.3 * random[3]);
  arc(particle, source, seconds);
}

/** Carries a particle on from its throw. Its stretch is its speed, before and after. */
function arc({ position, stretch }: Draft, source: Source, seconds: number): void {
  push(stretch, source.wind, 0.15 * seconds);
  push(position, stretch, seconds);
  position[1] -= GRAVITY * seconds * seconds / 2;
  stretch[1] -= GRAVITY * seconds;
}

/** Turns a flat thing of some length end over end, and about its length, by so many radians. */
function tumble(particle: Draft, metres: number, wide: number, pitch: number, roll: number): void {
  particle.size = metres * wide * (0.25 + 0.75 * Math.abs(Math.cos(roll)));
  const long = metres - particle.size, level = long * Math.cos(pitch);
  set(particle.stretch, level * Math.cos(0.3 * roll), long * Math.sin(pitch), level * Math.sin(0.3 * roll));
}

/** Shards that are thrown, tumble and fall. */
export const chips: Plume = {
  count: () => 48,
  life: fallTime,
  fly(particle, source, flight): void {
    const { age, seconds, random } = flight, roll = 20 * random[6] + 14 * seconds;
    hurl(particle, source, flight, 0.7, 0.45 + 0.55 * random[4]);
    tumble(particle, 0.025 + 0.055 * random[5] ** 2, 0.8, 20 * (random[7] - 0.5) * (1 + seconds), roll);
    particle.tint(source.colour, 0.8 + 0.4 * Math.cos(roll));
    particle.alpha = envelope(age, 0.01, 0.15);
    particle.shape = "chip";
  },
};

/** Drops that are thrown and fall, singly and in veils. */
export const spray: Plume = {
  count: () => 240,
  life: fallTime,
  fly(particle, source, flight): void {
    const { age, random } = flight, { stretch } = particle, veil = random[5] < 0.25;
    hurl(particle, source, flight, 0.2, 0.7 + 0.3 * random[4]);
    const exposure = veil ? 6 * SHUTTER : SHUTTER;
    set(stretch, stretch[0] * exposure, stretch[1] * exposure, stretch[2] * exposure);
    particle.size = veil ? 0.5 * source.size + 0.7 * source.reach * age : 0.008 + 0.014 * random[6] ** 2;
    particle.tint(source.colour, 1.1);
    particle.alpha = veil ? 0.3 * envelope(age, 0.15, 0.5) : 0.7 * envelope(age, 0.02, 0.1);
    particle.shape = veil ? "spray" : "soft";
  },
};

/** White water that bursts up each time a wave strikes, and leaves a mist hanging. */
export const surf: Plume = {
  count: () => 200,
  life: fallTime,
  fly(particle, source, flight): void {
    const { age, seconds, random } = flight, { stretch } = particle, { size, reach, seed } = source;
    // Those that leave between two waves are not seen, and some waves are stronger than others.
    const waves = (source.time - seconds) / WAVE_SECONDS + hashUnit(seed), phase = waves - Math.floor(waves);
    const force = source.burst
      ? 1
      : Math.max(envelope(phase / 0.55, 0.15, 0.85), 0) * (0.6 + 0.4 * hashUnit(seed, Math.floor(waves)));
    if (force === 0) return void (particle.size = 0);
    // It leaves in a fan of narrow jets, each with a way and a height of its own.
    const jet = hash(seed, Math.floor(waves), Math.floor(JETS * random[7])), lean = hashUnit(jet, 1);
    const speed = (0.3 + 0.7 * random[4]) * (0.5 + 0.5 * force) * (1 - 0.3 * lean) * Math.sqrt(2 * GRAVITY * reach);
    fan(particle.position, source, 0, size / 2 * lean, hashUnit(jet, 2));
    fan(stretch, source, speed, 0.55 * speed * lean, hashUnit(jet, 2));
    fan(stretch, source, 0, 0.12 * speed * random[0], random[1]);
    arc(particle, source, seconds);
    const exposure = 10 * SHUTTER, mist = random[5] < MIST_SHARE;
    set(stretch, stretch[0] * exposure, stretch[1] * exposure, stretch[2] * exposure);
    particle.size = (mist ? 0.35 * size + 0.5 * reach * age : reach * (0.06 + 0.3 * age)) * (0.6 + random[6]);
    // Light scatters to and fro in it, so it is brighter than one drop would be.
    particle.tint(source.colour, 1.15);
    particle.alpha = Math.min(4 * force, 1) * (mist ? 0.1 : 0.6) * envelope(age, 0.04, 0.96) ** 2;
    particle.seed += 0.3 * age;
    particle.shape = mist ? "cloud" : "spray";
  },
};

/** Leaves that sink slowly, swinging from side to side. */
export const leaves: Plume = {
  count: (size, reach) => 4 + 2 * size * Math.sqrt(size) * reach,
  life: (reach) => reach / 0.7,
  fly(particle, source, { age, seconds, random }): void {
    const swing = (2 + 2 * random[2]) * seconds + 7 * random[3], roll = 20 * random[4] + 5 * random[5] * seconds;
    fan(particle.position, source, source.reach * age, source.size / 2 * Math.sqrt(random[0]), random[1]);
    fan(particle.position, source, 0.05 * Math.cos(2 * swing), 0.22 * Math.sin(swing), random[6] + 0.05 * seconds);
    push(particle.position, source.wind, 0.3 * seconds);
    tumble(particle, 0.07 + 0.04 * random[7], 0.6, 0.9 * Math.sin(swing), roll);
    const shade = 0.85 + 0.25 * Math.cos(roll);
    particle.tint(source.colour, shade, shade * (0.55 + 0.9 * random[8]), shade);
    particle.alpha = envelope(age, 0.03, 0.03);
    particle.shape = "leaf";
  },
};
