import { BYTES_FORMAT, DEPTH_FORMAT, DISTANCE_FORMAT, LAMP_TILE_PIXELS, PAIR_FORMAT } from "@coppice/shaders/internal";
import type { Size } from "./camera.ts";
import type { Resources } from "./gpu/program.ts";

/** What decides the size and format of a frame's textures. The size is the output's. */
export interface TargetShape extends Size {
  /** Bounce light is traced for one pixel in each square this wide. */
  readonly bounceStride: number;
  /** Whether frames are averaged into a still, rather than shown live. */
  readonly still: boolean;
}

/** Bounce light has room for this stride at least, which is the finest of any preset. */
const USUAL_BOUNCE_STRIDE = 4;
/** The most rows of texels that the glow has, however large the picture is. */
const GLOW_ROWS = 135;

/** The edge of the square of a picture's pixels that share a texel of the glow. */
export function glowPixels({ height }: Size): number {
  return Math.max(Math.ceil(height / GLOW_ROWS), 4);
}

const views = new WeakMap<GPUTexture, GPUTextureView>();

/** The first layer and level of a program's own texture. */
export function viewOf(target: GPUTexture): GPUTextureView {
  let view = views.get(target);
  if (!view) views.set(target, view = target.createView({ dimension: "2d", mipLevelCount: 1, arrayLayerCount: 1 }));
  return view;
}

/**
 * The textures that a frame's passes hand on to each other. They have the output's size, and a frame that traces fewer
 * pixels uses a corner of them. Names that share a texture take turns with it, in the order that they are listed.
 */
export class Targets {
  readonly #shape: TargetShape;
  readonly #resources: Resources;
  readonly #textures = new Map<GPUBindingResource, GPUTexture>();

  /** Throws a `RangeError` unless the device can make textures of this size. */
  static check(device: GPUDevice, { width, height }: Size): void {
    const most = device.limits.maxTextureDimension2D;
    if ([width, height].every((pixels) => Number.isInteger(pixels) && pixels >= 1 && pixels <= most)) return;
    throw new RangeError(`Cannot draw ${width}x${height} pixels: each must be a whole number from 1 to ${most}`);
  }

  /** Makes the textures, and puts their views in `resources`. */
  constructor(device: GPUDevice, resources: Resources, shape: TargetShape) {
    const { width, height, still } = shape, bounceStride = Math.min(shape.bounceStride, USUAL_BOUNCE_STRIDE);
    this.#shape = { ...shape, bounceStride };
    this.#resources = resources;
    const { COPY_DST, COPY_SRC, RENDER_ATTACHMENT, STORAGE_BINDING, TEXTURE_BINDING } = GPUTextureUsage;
    const create = (
      names: string[],
      format: GPUTextureFormat,
      usage: number = STORAGE_BINDING,
      pixelsATexel = 1,
    ): void => {
      const size = [Math.ceil(width / pixelsATexel), Math.ceil(height / pixelsATexel)];
      const texture = device.createTexture({ label: names.join(", "), size, format, usage: usage | TEXTURE_BINDING });
      const view = texture.createView();
      this.#textures.set(view, texture);
      for (const name of names) resources[name] = view;
    };
    // A hook may draw on the finished picture, or copy it.
    const hooked = RENDER_ATTACHMENT | COPY_SRC | COPY_DST;
    create(["rasterDepth"], DEPTH_FORMAT, RENDER_ATTACHMENT);
    create(["rasterHits", "bounceSmooth", "sceneColour"], PAIR_FORMAT, RENDER_ATTACHMENT | STORAGE_BINDING);
    create(["farActorDistances"], DISTANCE_FORMAT);
    create(["rayHits", "reflections", "bends"], PAIR_FORMAT);
    create(["smoothedHits", "bounceSamples", "display"], BYTES_FORMAT, STORAGE_BINDING | hooked);
    create(["smoothedOthers", "shadows"], BYTES_FORMAT);
    create(["geometry"], PAIR_FORMAT, STORAGE_BINDING | COPY_SRC);
    create(["details"], PAIR_FORMAT, RENDER_ATTACHMENT | STORAGE_BINDING | COPY_SRC);
    for (const name of ["materials", "clearHits", "clearLooks"]) create([name], PAIR_FORMAT);
    create(["farTiles", "lampTiles"], PAIR_FORMAT, STORAGE_BINDING, LAMP_TILE_PIXELS);
    for (const name of ["bounceNow", "bounceBefore"]) create([name], PAIR_FORMAT, STORAGE_BINDING, bounceStride);
    for (const name of ["glow", "glowRough"]) create([name], "rgba16float", STORAGE_BINDING, glowPixels(shape));
    for (const name of ["historyNow", "historyBefore"]) {
      create([name], still ? "rgba32float" : "rgba16float", STORAGE_BINDING | (still ? COPY_SRC : 0));
    }
    if (still) create(["litColour"], "rgba16float");
  }

  /** The texture that now has one of the names that can be read back. */
  texture(name: "display" | "geometry" | "details" | "historyNow"): GPUTexture {
    return this.#textures.get(this.#resources[name]!)!;
  }

  /** Whether they serve for this shape. */
  fits(shape: TargetShape): boolean {
    const { width, height, bounceStride, still } = this.#shape;
    return shape.width === width && shape.height === height && shape.bounceStride >= bounceStride &&
      shape.still === still;
  }

  /** Makes what the last frame wrote the history of the next, whose picture goes to `display` if that is given. */
  advance(display?: GPUTexture): void {
    const all = this.#resources, { bounceNow, bounceBefore, historyNow, historyBefore } = all;
    all.bounceNow = bounceBefore!, all.bounceBefore = bounceNow!;
    all.historyNow = historyBefore!, all.historyBefore = historyNow!;
    // The old bounce light has been read before this is written, and the new history is written after that is read.
    all.bounceRough = all.bounceBefore;
    all.display = display ? viewOf(display) : all.smoothedHits!;
    if (!this.#shape.still) all.litColour = all.historyNow;
  }

  /** Frees the textures. */
  destroy(): void {
    for (const texture of this.#textures.values()) texture.destroy();
  }
}
