/**
 * Materials, and the registry that numbers them.
 *
 * @module
 */
import { refuse, within } from "../maths/checks.ts";
import { checkPattern, completeFace, type FaceParams, faceParams } from "./face.ts";
import { PatternRegistry } from "./patterns.ts";

/** A colour in linear light. */
export type Rgb = readonly [r: number, g: number, b: number];

/** A material's position in its {@linkcode MaterialRegistry}; 0 is air. */
export type MaterialId = number;

/** The bit of each flag in {@linkcode Material.flags}. */
export const MaterialFlag = {
  /** Blocks light, and so casts shadows. */
  opaque: 1,
  /** Drawn as water, and waded or swum through. Wood and rock replace it in a stamp. */
  water: 2,
  /** Lets light between its leaves, and is walked through. Wood and rock replace it in a stamp. */
  foliage: 4,
  /** Glows in its albedo, if it has no `emissive` colour. */
  emissive: 8,
  /** Stops characters and bodies. */
  collidable: 16,
  /** A worked surface, whose normals are never smoothed. */
  dressed: 32,
  /** Drawn as glass, tinting what lies behind it. */
  glass: 64,
} as const;

/** The name of a flag. */
export type MaterialFlagName = keyof typeof MaterialFlag;

/** What the plants of a {@linkcode Grass} can be: single blades, blades in tussocks, low bushes, ferns, or moss. */
export type GrassForm = "blade" | "tussock" | "shrub" | "frond" | "moss";

/**
 * Every form.
 *
 * @internal
 */
export const GRASS_FORMS: readonly [GrassForm, ...GrassForm[]] = ["blade", "tussock", "shrub", "frond", "moss"];

/** What its flowers can be: petals round an eye, bells up a stem, or a ball of down. */
export type FlowerHead = "disc" | "spike" | "tuft";

/**
 * Every head.
 *
 * @internal
 */
export const FLOWER_HEADS: readonly [FlowerHead, ...FlowerHead[]] = ["disc", "spike", "tuft"];

/** Blades that grow on a material's up-facing faces. */
export interface Grass {
  /** The shortest and tallest blade, in metres. */
  readonly height: readonly [min: number, max: number];
  /** Blades per square metre. */
  readonly density: number;
  /** A blade's width at its root, in metres. */
  readonly width: number;
  /** How well a blade stands up to the wind; 1 is meadow grass. */
  readonly stiffness: number;
  /** The colour at the root. */
  readonly base: Rgb;
  /** The colour at the tip. */
  readonly tip: Rgb;
  /** The share of blades that end in a flower, 0 to 1. */
  readonly flowers: number;
  /** The flowers' colour. */
  readonly flower: Rgb;
  /** What grows. Left out, it is `blade`. A shrub's sprigs and a fern's fronds each count as a blade. */
  readonly form?: GrassForm;
  /** The metres from one tussock or shrub to the next. Left out, it is 0.6. */
  readonly clump?: number;
  /** The shape of the flowers. Left out, it is `disc`. */
  readonly head?: FlowerHead;
}

/** Small things that lie on a material's up-facing faces. Like grass, they are only drawn. */
export interface Litter {
  /** Stones on a square metre; none by default. */
  readonly stones?: number;
  /** Twigs on a square metre; none by default. */
  readonly twigs?: number;
  /** Fallen leaves on a square metre; none by default. */
  readonly leaves?: number;
  /** The stones' colour; a warm grey by default. */
  readonly stone?: Rgb;
  /** The leaves' colour; brown by default. */
  readonly leaf?: Rgb;
}

/** What a voxel is made of. */
export interface Material {
  /** Unique within a registry. */
  readonly name: string;
  /** Linear reflectance. */
  readonly albedo: Rgb;
  /** From 0, a mirror, to 1, matte. */
  readonly roughness: number;
  /** How far it reflects in its own colour, as metals do, 0 to 1. Left out, it is 0. */
  readonly metal?: number;
  /** In kilograms a cubic metre. Left out, physics takes it for 800, or 1,000 in water. */
  readonly density?: number;
  /** How much light from behind shows through, 0 to 1. */
  readonly subsurface: number;
  /** The light it gives off. */
  readonly emissive: Rgb;
  /** The colour of the glowing seam round merged tiles. */
  readonly seamColor: Rgb;
  /** How brightly that seam glows; 0 is not at all. */
  readonly seamStrength: number;
  /** Bits of {@linkcode MaterialFlag}. */
  readonly flags: number;
  /** The parameters of a face that sets none of its own. */
  readonly face: FaceParams;
  /** The grass it grows, if any. */
  readonly grass?: Grass;
  /** What lies on it, if anything. */
  readonly litter?: Litter;
}

/** A material with only its name required. */
export interface MaterialInit extends Partial<Omit<Material, "flags" | "face" | "grass">> {
  /** Unique within a registry. */
  readonly name: string;
  /** Flags by name or as bits; opaque and collidable by default. */
  readonly flags?: readonly MaterialFlagName[] | number;
  /** Default face parameters. */
  readonly face?: Partial<FaceParams>;
  /** The grass it grows; keys left out come from {@linkcode DEFAULT_GRASS}. */
  readonly grass?: Partial<Grass>;
}

/** Short meadow grass. */
export const DEFAULT_GRASS: Grass = {
  height: [0.1, 0.3],
  density: 600,
  width: 0.012,
  stiffness: 1,
  base: [0.03, 0.07, 0.02],
  tip: [0.14, 0.25, 0.05],
  flowers: 0,
  flower: [0.85, 0.82, 0.6],
};

/**
 * Completes a material with the defaults, and throws a `RangeError` for a value out of range. It knows only the built-in
 * patterns. {@linkcode MaterialRegistry.add} does the same, and knows the registered ones too.
 */
export function defineMaterial(init: MaterialInit): Material {
  return { ...completeMaterial(init), face: faceParams(init.face) };
}

function completeMaterial(init: MaterialInit): Material {
  if (typeof init.name !== "string") refuse("define a material", "name", init.name, "a text");
  const action = `define material "${init.name}"`;
  return {
    name: init.name,
    albedo: colour(action, "albedo", init.albedo ?? [0.5, 0.5, 0.5], 1),
    roughness: within(action, "roughness", init.roughness ?? 0.8, 0, 1),
    ...(within(action, "metal", init.metal ?? 0, 0, 1) > 0 && { metal: init.metal }),
    ...(init.density !== undefined && { density: within(action, "density", init.density, 0.001, 100_000) }),
    subsurface: within(action, "subsurface", init.subsurface ?? 0, 0, 1),
    emissive: colour(action, "emissive", init.emissive ?? [0, 0, 0]),
    seamColor: colour(action, "seamColor", init.seamColor ?? [1, 1, 1]),
    seamStrength: within(action, "seamStrength", init.seamStrength ?? 0, 0),
    flags: flagBits(init.flags ?? ["opaque", "collidable"]),
    face: completeFace(init.face),
    ...(init.grass && { grass: defineGrass(action, init.grass) }),
    ...(init.litter && { litter: defineLitter(action, init.litter) }),
  };
}

function defineGrass(action: string, given: Partial<Grass>): Grass {
  const height = given.height ?? DEFAULT_GRASS.height;
  if (height.length !== 2) refuse(action, "grass height", height, "[shortest, tallest] in metres");
  for (const metres of height) within(action, "grass height", metres, 0);
  return {
    height: [Math.min(...height), Math.max(...height)],
    density: within(action, "grass density", given.density ?? DEFAULT_GRASS.density, 0),
    width: within(action, "grass width", given.width ?? DEFAULT_GRASS.width, 0),
    stiffness: within(action, "grass stiffness", given.stiffness ?? DEFAULT_GRASS.stiffness, 0),
    base: colour(action, "grass base", given.base ?? DEFAULT_GRASS.base, 1),
    tip: colour(action, "grass tip", given.tip ?? DEFAULT_GRASS.tip, 1),
    flowers: within(action, "grass flowers", given.flowers ?? DEFAULT_GRASS.flowers, 0, 1),
    flower: colour(action, "grass flower", given.flower ?? DEFAULT_GRASS.flower, 1),
    ...(given.form !== undefined && { form: oneOf(action, "grass form", given.form, GRASS_FORMS) }),
    ...(given.clump !== undefined && { clump: within(action, "grass clump", given.clump, 0.05, 16) }),
    ...(given.head !== undefined && { head: oneOf(action, "grass head", given.head, FLOWER_HEADS) }),
  };
}

function defineLitter(action: string, { stones = 0, twigs = 0, leaves = 0, stone, leaf }: Litter): Litter {
  return {
    stones: within(action, "litter stones", stones, 0, 1000),
    twigs: within(action, "litter twigs", twigs, 0, 1000),
    leaves: within(action, "litter leaves", leaves, 0, 1000),
    stone: colour(action, "litter stone", stone ?? [0.2, 0.18, 0.15], 1),
    leaf: colour(action, "litter leaf", leaf ?? [0.16, 0.085, 0.03], 1),
  };
}

function oneOf<Name extends string>(action: string, name: string, value: Name, names: readonly Name[]): Name {
  if (!names.includes(value)) refuse(action, name, value, `one of ${names.join(", ")}`);
  return value;
}

function colour(action: string, name: string, value: Rgb, max?: number): Rgb {
  if (typeof value !== "object") refuse(action, name, value, "[r, g, b] in linear light");
  const channel = (at: 0 | 1 | 2) => within(action, name, value[at], 0, max);
  return [channel(0), channel(1), channel(2)];
}

/**
 * Flags, given by name or already as bits, as bits of {@linkcode MaterialFlag}.
 *
 * @internal
 */
export function flagBits(flags: readonly MaterialFlagName[] | number): number {
  if (typeof flags === "number") {
    if (Number.isInteger(flags)) return flags;
    throw new RangeError(`Cannot set flags ${flags}: as a number, they must be bits of MaterialFlag`);
  }
  return flags.reduce((bits, name) => {
    if (Object.hasOwn(MaterialFlag, name)) return bits | MaterialFlag[name];
    throw new RangeError(`Cannot set flag "${name}": the flags are ${Object.keys(MaterialFlag).join(", ")}`);
  }, 0);
}

/**
 * The materials of a world, by number and by name. Air is registered as material 0.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * import { MaterialRegistry } from "@coppice/voxel/material";
 *
 * const materials = new MaterialRegistry();
 * const slate = materials.add({ name: "slate", albedo: [0.1, 0.11, 0.14], roughness: 0.5 });
 * assert.equal(materials.find("slate"), slate);
 * assert.equal(materials.get(slate).roughness, 0.5);
 * ```
 */
export class MaterialRegistry {
  /** The patterns that faces may name. */
  readonly patterns: PatternRegistry = new PatternRegistry();
  readonly #materials: Material[] = [];
  readonly #ids = new Map<string, MaterialId>();
  #revision = 0;

  /** Starts with air alone. */
  constructor() {
    this.add({ name: "air", albedo: [0, 0, 0], flags: [] });
  }

  /** How many materials there are, air included. */
  get size(): number {
    return this.#materials.length;
  }

  /** Rises with every change to a material or a pattern, so that a copy can tell when it is stale. */
  get revision(): number {
    return this.#revision + this.patterns.revision;
  }

  /** Registers a material under a new name, and returns its id. */
  add(init: MaterialInit): MaterialId {
    if (this.#ids.has(init.name)) throw new Error(`Cannot add material "${init.name}": the name is taken`);
    return this.put(init);
  }

  /** Registers a material, or replaces the one of that name and keeps its id. */
  put(init: MaterialInit): MaterialId {
    const id = this.#ids.get(init.name) ?? this.size;
    if (id === 0 && this.size > 0) throw new Error(`Cannot replace material "air": it is built in`);
    const material = completeMaterial(init);
    checkPattern(material.face.pattern, (name) => this.patterns.get(name));
    this.#materials[id] = material;
    this.#ids.set(init.name, id);
    this.#revision++;
    return id;
  }

  /** The material with this id. */
  get(id: MaterialId): Material {
    const material = this.#materials[id];
    if (!material) throw new RangeError(`Cannot get material ${id}: there are ${this.size}`);
    return material;
  }

  /** The id of the material with this name, if there is one. */
  find(name: string): MaterialId | undefined {
    return this.#ids.get(name);
  }

  /** The materials in id order. */
  [Symbol.iterator](): Iterator<Material> {
    return this.#materials.values();
  }
}
