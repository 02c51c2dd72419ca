/**
 * The registry of patterns: the built-in ones, and those of a project or a program.
 *
 * @module
 */
import { refuse, within } from "../maths/checks.ts";
import { LINEAR_OF_BYTE } from "../maths/srgb.ts";
import { PATTERN_FAMILIES, PATTERN_NAMES, type PatternName } from "./face.ts";

/** The most patterns that may be added to a registry, images included. The renderer keeps a pattern's id in a byte. */
export const MAX_OWN_PATTERNS = 160;

/**
 * The narrowest and widest that an image may be laid, in metres. Every pattern repeats within the second.
 *
 * @internal
 */
export const IMAGE_METRES = { min: 0.01, max: 64 } as const;

/** What the gallery shows a pattern on. */
export type PatternSetting = "wall" | "floor" | "edge" | "trunk" | "window" | "hedge" | "bed";

/** A material that suits a pattern: what the gallery draws it with, and a place to start from. */
export interface PatternSwatch {
  /** What the pattern shows, in a line. */
  readonly description: string;
  /** Linear reflectance. */
  readonly albedo: readonly [r: number, g: number, b: number];
  /** From 0, a mirror, to 1, matte. */
  readonly roughness: number;
  /** The face amplitude that gives the real material's relief with voxels of 1/64 m. */
  readonly amplitude: number;
  /** The width of surface that shows the pattern best, in metres. */
  readonly viewMetres: number;
  /** What it is shown on; a wall by default. */
  readonly setting?: PatternSetting;
}

/** What a pattern asks of the normal that it is given. */
export interface PatternFlags {
  /** Whether it lies in courses up a slope, as a roof does. Its normal is then taken from a little way off. */
  readonly coursed?: boolean;
  /** Whether it is laid square to a wall or a floor, as bricks are. Its normal then stays true right up to a corner. */
  readonly laid?: boolean;
}

/** A pattern that is a function. */
export interface WgslPattern extends PatternFlags {
  /** WGSL that defines `fn pattern(at: PatternPoint) -> PatternSample`. The names that it declares are its own. */
  readonly wgsl: string;
  /** The file that errors in it are reported in; by default, the pattern's name. */
  readonly file?: string;
  /** A material that suits it. */
  readonly swatch?: Partial<PatternSwatch>;
}

/** A decoded picture, such as an `ImageData`. It must not be changed once it is registered. */
export interface PatternPixels {
  /** Pixels across. */
  readonly width: number;
  /** Pixels down. */
  readonly height: number;
  /** Four bytes a pixel, in rows from the top. */
  readonly data: Uint8Array | Uint8ClampedArray;
}

/** A pattern that is a picture, repeated. It takes the place of the material's albedo. */
export interface ImagePattern {
  /** Its colours, in sRGB. */
  readonly image: PatternPixels;
  /** Its relief, in the red channel: from black, the face itself, to white, the full amplitude. */
  readonly heightImage?: PatternPixels;
  /** Its width in metres, or its width and height; 1 m wide by default. */
  readonly size?: number | readonly [width: number, height: number];
}

/** An image as a registry holds it. */
export interface RegisteredImage extends ImagePattern {
  /** Tells it from the other entries. */
  readonly kind: "image";
  /** Its width and height, in metres. */
  readonly size: readonly [width: number, height: number];
  /** Its mean colour in linear light, which stands for it in bounce light, reflections and exports. */
  readonly mean: readonly [r: number, g: number, b: number];
}

/** An entry of a registry. A `missing` one is a name that a save uses, and that nothing defines. */
export type Pattern =
  | { readonly kind: "built-in" | "missing" }
  | WgslPattern & { readonly kind: "wgsl" }
  | RegisteredImage;

/** Rays treat these differently from all others, so none can be replaced. */
const FIXED: readonly string[] = ["flat", "leafy", ...PATTERN_FAMILIES.leaf];
/** A mean is taken over about so many pixels. */
const MEAN_SAMPLES = 65536;
const BUILT_IN: Pattern = { kind: "built-in" }, MISSING: Pattern = { kind: "missing" };

/**
 * The patterns that a world's faces may name. Each `MaterialRegistry` has one, which starts with the built-in patterns.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * import { MaterialRegistry } from "@coppice/voxel";
 *
 * const materials = new MaterialRegistry();
 * materials.patterns.put("dappled", {
 *   wgsl: `fn pattern(at: PatternPoint) -> PatternSample {
 *     let blobs = noiseBlobs(at, 12.0);
 *     return PatternSample(vec3f(1.0 + 0.5 * blobs.x), 0.5 + 0.5 * blobs.y, 1.0, 1.0);
 *   }`,
 * });
 * const hide = materials.add({ name: "hide", face: { pattern: "dappled" } });
 * assert.equal(materials.get(hide).face.pattern, "dappled");
 * ```
 */
export class PatternRegistry {
  readonly #entries = new Map<PatternName, Pattern>();
  readonly #ids = new Map<PatternName, number>();
  #revision = 0;

  /** Starts with the built-in patterns. */
  constructor() {
    for (const name of PATTERN_NAMES) this.#set(name, BUILT_IN);
    this.#revision = 0;
  }

  /** Rises with every change, so that a copy can tell when it is stale. */
  get revision(): number {
    return this.#revision;
  }

  /** Registers a pattern, or replaces the one of that name. Faces that use it change with the next frames. */
  put(name: string, pattern: WgslPattern | ImagePattern): void {
    if (typeof name !== "string" || name === "") refuse("register a pattern", "name", name, "a text");
    const action = `register the pattern "${name}"`;
    if (FIXED.includes(name)) throw new RangeError(`Cannot ${action}: that built-in pattern cannot be replaced`);
    if (!this.#ids.has(name) && this.#ids.size === PATTERN_NAMES.length + MAX_OWN_PATTERNS) {
      throw new RangeError(`Cannot ${action}: the limit is ${MAX_OWN_PATTERNS} patterns and images of one's own`);
    }
    this.#set(name, "image" in pattern ? defineImage(action, pattern) : defineWgsl(action, pattern));
  }

  /** The entry of this name, if there is one. */
  get(name: PatternName): Pattern | undefined {
    return this.#entries.get(name);
  }

  /** The name of every pattern that can be drawn, in the order they were added. */
  names(): PatternName[] {
    return [...this.#ids.keys()];
  }

  /** Every entry, with its name. */
  [Symbol.iterator](): Iterator<[PatternName, Pattern]> {
    return this.#entries.entries();
  }

  /**
   * The number that shaders know a pattern by. It is never stored. A missing pattern has that of `flat`.
   *
   * @internal
   */
  idOf(name: PatternName): number {
    return this.#ids.get(name) ?? this.#ids.get("flat")!;
  }

  /**
   * Lets faces keep a name that nothing defines. They are flat until something does.
   *
   * @internal
   */
  reserve(name: PatternName): void {
    if (typeof name !== "string") refuse("keep a pattern", "name", name, "a text");
    if (!this.#entries.has(name)) this.#entries.set(name, MISSING);
  }

  /**
   * Takes over the entries of another registry.
   *
   * @internal
   */
  adopt(entries: Iterable<readonly [PatternName, Pattern]>): void {
    for (const [name, pattern] of entries) {
      if (pattern.kind === "missing") this.reserve(name);
      else this.#set(name, pattern);
    }
  }

  #set(name: PatternName, pattern: Pattern): void {
    this.#entries.set(name, pattern);
    if (!this.#ids.has(name)) this.#ids.set(name, this.#ids.size);
    this.#revision++;
  }
}

function defineWgsl(action: string, { wgsl, file, coursed, laid, swatch }: WgslPattern): Pattern {
  if (typeof wgsl !== "string") refuse(action, "wgsl", wgsl, "a text, unless there is an image");
  return { kind: "wgsl", wgsl, file, coursed, laid, swatch };
}

function defineImage(action: string, { image, heightImage, size = 1 }: ImagePattern): RegisteredImage {
  for (const { width, height, data } of heightImage ? [image, heightImage] : [image]) {
    const isSide = (side: number) => Number.isInteger(side) && side > 0;
    if (isSide(width) && isSide(height) && data?.length === 4 * width * height) continue;
    throw new RangeError(`Cannot ${action}: an image needs a width, a height, and four bytes of data for each pixel`);
  }
  const { min, max } = IMAGE_METRES, metres = (value: number) => within(action, "size", value, min, max);
  const sides = typeof size === "number"
    ? [metres(size), Math.min(Math.max(size * image.height / image.width, min), max)] as const
    : [metres(size[0]), metres(size[1])] as const;
  return { kind: "image", image, heightImage, size: sides, mean: meanColour(image) };
}

/** The mean of an image in linear light, from pixels that are spread over it in no rows or columns. */
function meanColour({ data }: PatternPixels): [number, number, number] {
  const pixels = data.length / 4, count = Math.min(pixels, MEAN_SAMPLES), stride = pixels / count;
  const sum: [number, number, number] = [0, 0, 0], goldenRatio = (Math.sqrt(5) - 1) / 2;
  for (let i = 0; i < count; i++) {
    const at = 4 * Math.floor((i + i * goldenRatio % 1) * stride);
    for (const channel of [0, 1, 2] as const) sum[channel] += LINEAR_OF_BYTE[data[at + channel]!]!;
  }
  return [sum[0] / count, sum[1] / count, sum[2] / count];
}
