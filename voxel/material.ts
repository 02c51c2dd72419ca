/**
 * Materials, and the registry that numbers them.
 *
 * @module
 */
import { type FaceParams, faceParams } from "./face.ts";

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
}

/** What a voxel is made of. */
export interface Material {
  /** Unique within a registry. */
  readonly name: string;
  /** Linear reflectance. */
  readonly albedo: Rgb;
  /** From 0, a mirror, to 1, matte. */
  readonly roughness: number;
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

/** Completes a material with the defaults, and throws a `RangeError` for a value out of range. */
export function defineMaterial(init: MaterialInit): Material {
  const within = (key: string, value: number, max = Number.MAX_VALUE): number => {
    if (value >= 0 && value <= max) return value;
    const range = max === 1 ? "from 0 to 1" : "a finite number, 0 or more";
    throw new RangeError(`Cannot define material "${init.name}" with ${key} ${value}: it must be ${range}`);
  };
  const colour = (key: string, [r, g, b]: Rgb, max?: number): Rgb => [
    within(key, r, max),
    within(key, g, max),
    within(key, b, max),
  ];
  const grass = (given: Partial<Grass>): Grass => {
    const [low, high] = (given.height ?? DEFAULT_GRASS.height).map((metres) => within("grass height", metres));
    return {
      height: [Math.min(low!, high!), Math.max(low!, high!)],
      density: within("grass density", given.density ?? DEFAULT_GRASS.density),
      width: within("grass width", given.width ?? DEFAULT_GRASS.width),
      stiffness: within("grass stiffness", given.stiffness ?? DEFAULT_GRASS.stiffness),
      base: colour("grass base", given.base ?? DEFAULT_GRASS.base, 1),
      tip: colour("grass tip", given.tip ?? DEFAULT_GRASS.tip, 1),
      flowers: within("grass flowers", given.flowers ?? DEFAULT_GRASS.flowers, 1),
      flower: colour("grass flower", given.flower ?? DEFAULT_GRASS.flower, 1),
    };
  };
  return {
    name: init.name,
    albedo: colour("albedo", init.albedo ?? [0.5, 0.5, 0.5], 1),
    roughness: within("roughness", init.roughness ?? 0.8, 1),
    subsurface: within("subsurface", init.subsurface ?? 0, 1),
    emissive: colour("emissive", init.emissive ?? [0, 0, 0]),
    seamColor: colour("seamColor", init.seamColor ?? [1, 1, 1]),
    seamStrength: within("seamStrength", init.seamStrength ?? 0),
    flags: flagBits(init.flags ?? ["opaque", "collidable"]),
    face: faceParams(init.face),
    ...(init.grass && { grass: grass(init.grass) }),
  };
}

/**
 * Flags, given by name or already as bits, as bits of {@linkcode MaterialFlag}.
 *
 * @internal
 */
export function flagBits(flags: readonly MaterialFlagName[] | number): number {
  if (typeof flags === "number") return flags;
  return flags.reduce((bits, name) => {
    if (Object.hasOwn(MaterialFlag, name)) return bits | MaterialFlag[name];
    throw new RangeError(`Cannot set flag "${name}": the flags are ${Object.keys(MaterialFlag).join(", ")}`);
  }, 0);
}

/** The materials of a world, by number and by name. Air is registered as material 0. */
export class MaterialRegistry {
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

  /** Rises with every change, so that a copy can tell when it is stale. */
  get revision(): number {
    return this.#revision;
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
    this.#materials[id] = defineMaterial(init);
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
