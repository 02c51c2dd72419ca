import { vector, within } from "../maths/checks.ts";

/** The names of the built-in patterns, by family. */
export const PATTERN_FAMILIES = {
  general: ["flat", "grain", "strata", "cells", "bark", "blades", "ripples", "pebbles", "leafy"],
  rock: [
    "granite",
    "chalk",
    "limestone",
    "slate",
    "sandstone",
    "basalt",
    "schist",
    "gneiss",
    "mudstone",
    "quartzite",
    "gritstone",
  ],
  ground: ["peat", "clay", "shingle", "dune_sand", "loam", "turf", "moss", "heather"],
  bark: ["bark_oak", "bark_beech", "bark_birch", "bark_pine", "bark_ash"],
  leaf: [
    "leaf_lobed",
    "leaf_oval",
    "leaf_serrate",
    "leaf_needle",
    "leaf_pinnate",
    "leaf_spiny",
    "leaf_hawthorn",
    "leaf_rowan",
    "leaf_bracken",
    "leaf_gorse",
    "leaf_scale",
    "leaf_pad",
    "leaf_strap",
    "petals",
    "blossom",
    "berries",
    "fungus_cap",
  ],
  built: [
    "lime_render",
    "roof_tiles",
    "roof_slates",
    "roof_shingles",
    "thatch",
    "glass_quarries",
    "glass_leadwork",
    "glass_roundels",
    "glass_mosaic",
  ],
  laid: ["brick", "ashlar", "rubble", "cobbles", "flagstones", "planks", "timber"],
  weather: ["snow", "mossy_stone"],
  cliff: ["crag"],
  /** Always empty. It stands for the patterns that a project or a program registers, which may have any name. */
  own: [] as readonly (string & NonNullable<unknown>)[],
} as const;

/** The name of a pattern: a built-in one, or one that has been put in a `PatternRegistry`. */
export type PatternName = (typeof PATTERN_FAMILIES)[keyof typeof PATTERN_FAMILIES][number];

/** Every built-in pattern's name. A position here is a pattern's number in shaders, but stored data keeps only names. */
export const PATTERN_NAMES: readonly PatternName[] = Object.values(PATTERN_FAMILIES).flat();

/**
 * The patterns that mark a face as part of a tree.
 *
 * @internal
 */
export const BARK_NAMES: ReadonlySet<PatternName> = new Set(["bark", ...PATTERN_FAMILIES.bark]);

/** The six faces of a voxel, in the order every face index follows: `axis * 2`, plus one for the negative side. */
export const FACE_NAMES = ["px", "nx", "py", "ny", "pz", "nz"] as const;

/** A position in {@linkcode FACE_NAMES}. */
export type FaceIndex = 0 | 1 | 2 | 3 | 4 | 5;

/**
 * The axes that a pattern's upright may be turned to. The first leaves it as it is.
 *
 * @internal
 */
export const FACE_AXES = ["y", "x", "z"] as const;

/** The `frequency` that draws a pattern at life size, and the `tint` channel that leaves albedo as it is. */
export const NEUTRAL = 128;

/** The `amplitude` of a pattern other than `flat`, where none is given. */
const DEFAULT_AMPLITUDE = 64;

/** How the surface of water moves. */
export interface WaterCurrent {
  /** Its velocity, in metres a second. Water that moves downward is drawn as a fall. */
  readonly velocity: readonly [x: number, y: number, z: number];
  /** How white it is, from 0 to 1. */
  readonly foam: number;
  /** How far out from shores and rocks it foams, in metres. */
  readonly surf: number;
}

/** How one face of a voxel looks. Each number is a whole number from 0 to 255. */
export interface FaceParams {
  /** The heightfield pattern. */
  readonly pattern: PatternName;
  /** Outward relief; 255 is one brick. */
  readonly amplitude: number;
  /** Scales the pattern's frequency; 128 is life size. Roofs lay `frequency / 16` courses a metre. */
  readonly frequency: number;
  /** Multiplies albedo; 128 is neutral. */
  readonly tint: readonly [number, number, number];
  /** For water: how it moves. Without one it is still, but for the wind. */
  readonly current?: WaterCurrent;
  /** Turns the pattern so that its upright lies along this axis, as the grain of a level beam does. It is y by default. */
  readonly axis?: "x" | "y" | "z";
}

/**
 * Completes face parameters with the defaults, and throws a `RangeError` for a value out of range. It knows only the
 * built-in patterns. A palette and its materials complete faces themselves, and know the registered ones too.
 */
export function faceParams(given: Partial<FaceParams> = {}): FaceParams {
  checkPattern(given.pattern ?? "flat", (name) => PATTERN_NAMES.includes(name));
  return completeFace(given);
}

/** Throws a `RangeError` for a pattern that is not known. */
export function checkPattern(name: PatternName, isKnown: (name: PatternName) => unknown): void {
  if (!isKnown(name)) throw new RangeError(`Cannot make a face: no pattern is named "${name}"`);
}

/** As {@linkcode faceParams}, with any pattern. */
export function completeFace(given: Partial<FaceParams> = {}): FaceParams {
  const pattern = given.pattern ?? "flat";
  const tint = given.tint ?? [NEUTRAL, NEUTRAL, NEUTRAL], { axis = "y" } = given;
  if (!FACE_AXES.includes(axis)) throw new RangeError(`Cannot make a face with axis "${axis}": it must be x, y or z`);
  return {
    pattern,
    amplitude: byte("amplitude", given.amplitude ?? (pattern === "flat" ? 0 : DEFAULT_AMPLITUDE)),
    frequency: byte("frequency", given.frequency ?? NEUTRAL),
    tint: [byte("tint", tint[0]), byte("tint", tint[1]), byte("tint", tint[2])],
    // Left out when it changes nothing, as a save's fingerprint is taken from faces as they are.
    ...(axis !== "y" && { axis }),
    ...(given.current && { current: checkCurrent(given.current) }),
  };
}

function checkCurrent({ velocity, foam, surf }: WaterCurrent): WaterCurrent {
  const action = "make a current";
  return {
    velocity: vector(action, "velocity", velocity),
    foam: within(action, "foam", foam, 0, 1),
    surf: within(action, "surf", surf, 0),
  };
}

function byte(key: string, value: number): number {
  if (Number.isInteger(value) && value >= 0 && value <= 255) return value;
  throw new RangeError(`Cannot make a face with ${key} ${value}: it must be a whole number from 0 to 255`);
}
