import { perAxis, refuse, within } from "@coppice/voxel/internal";
import type { Rgb } from "@coppice/voxel/material";
import { type Colour, linearColour } from "../grid/surface.ts";

/** The most pixels along a side of an image: what every WebGPU device can hold. */
const IMAGE_SIDE = 8192;

/** A picture, such as a canvas's `ImageData`. It must not change once a mesh has it. */
export interface MeshImage {
  /** Pixels across. */
  readonly width: number;
  /** Pixels down. */
  readonly height: number;
  /** Red, green, blue and alpha for each pixel, in rows from the top. Alpha is not multiplied in. */
  readonly data: Uint8Array | Uint8ClampedArray;
}

/** What a texture shows past the edge of its image. */
export type TextureWrap = "repeat" | "clamp" | "mirror";

/** An image, and how it is laid on a part. The coordinates (0, 0) are its top left corner. */
export interface MeshTexture {
  /** Its pixels. Textures that have the same object share memory on the GPU. */
  readonly image: MeshImage;
  /** Across and down; both repeat by default. */
  readonly wrap?: readonly [TextureWrap, TextureWrap];
  /** Whether its pixels show as squares from close by, rather than blurred. */
  readonly pixelated?: boolean;
  /** Whether it lies on the part's `secondUvs`, rather than its `uvs`. */
  readonly secondUvs?: boolean;
  /** `[a, b, c, d, e, f]`, to read the image at (a u + b v + c, d u + e v + f). */
  readonly transform?: readonly number[];
}

/** How a part of a mesh looks. Each texture multiplies the numbers that it stands for. */
export interface MeshMaterial {
  /** What its file calls it, or nothing. */
  readonly name: string;
  /** Linear reflectance; white by default. */
  readonly colour: Rgb;
  /** From 0, unseen, to 1, the default. */
  readonly alpha: number;
  /**
   * What alpha does. `opaque` ignores it, `mask` cuts holes where it is below `alphaCutoff`, and `blend` shows what is
   * behind. The default is `blend` if `alpha` is below 1, and otherwise `opaque`.
   */
  readonly alphaMode: "opaque" | "mask" | "blend";
  /** 0.5 by default. */
  readonly alphaCutoff: number;
  /** From 0, a mirror, to 1, matte; 0.8 by default. */
  readonly rough: number;
  /** From 0, the default, to 1: how far it reflects in its own colour, instead of scattering. */
  readonly metal: number;
  /** The linear light that it gives off, which may be above 1; none by default. */
  readonly emission: Rgb;
  /** Shows its colour whatever the light. */
  readonly unlit: boolean;
  /** Whether the backs of its triangles are drawn too. */
  readonly doubleSided: boolean;
  /** Colour in sRGB, and alpha. */
  readonly colourTexture?: MeshTexture;
  /** Roughness in green, and metal in blue. */
  readonly metalRoughTexture?: MeshTexture;
  /** Normals, with red towards the image's right and green towards its top. */
  readonly normalTexture?: MeshTexture;
  /** Multiplies how far those normals lean; 1 by default. */
  readonly normalScale: number;
  /** Emission in sRGB. */
  readonly emissionTexture?: MeshTexture;
}

/** A {@linkcode MeshMaterial} with every key optional. */
export interface MeshMaterialInit extends Partial<Omit<MeshMaterial, "colour" | "emission">> {
  /** Its colour. */
  readonly colour?: Colour;
  /** The light that it gives off. It is white by default if there is an `emissionTexture`. */
  readonly emission?: Colour;
}

/** The keys of a material that hold textures. */
export const TEXTURE_KEYS = ["colourTexture", "metalRoughTexture", "normalTexture", "emissionTexture"] as const;

const ACTION = "make a material";

/** Completes a material with the defaults, and throws a `RangeError` for a value out of range. */
export function defineMeshMaterial(init: MeshMaterialInit): MeshMaterial {
  const { alpha = 1, alphaMode = alpha < 1 ? "blend" : "opaque", normalScale = 1 } = init;
  const { emission = init.emissionTexture ? [1, 1, 1] : [0, 0, 0] } = init;
  if (!["opaque", "mask", "blend"].includes(alphaMode)) refuse(ACTION, "alphaMode", alphaMode, "opaque, mask or blend");
  if (!Number.isFinite(normalScale)) refuse(ACTION, "normalScale", normalScale, "a finite number");
  for (const key of TEXTURE_KEYS) if (init[key]) checkTexture(key, init[key]);
  return {
    ...init,
    name: init.name ?? "",
    colour: linearColour(init.colour ?? [1, 1, 1], ACTION),
    alpha: within(ACTION, "alpha", alpha, 0, 1),
    alphaMode,
    alphaCutoff: within(ACTION, "alphaCutoff", init.alphaCutoff ?? 0.5, 0),
    rough: within(ACTION, "rough", init.rough ?? 0.8, 0, 1),
    metal: within(ACTION, "metal", init.metal ?? 0, 0, 1),
    emission: typeof emission === "string"
      ? linearColour(emission)
      : perAxis((channel) => within(ACTION, "emission", emission[channel], 0)),
    unlit: init.unlit ?? false,
    doubleSided: init.doubleSided ?? false,
    normalScale,
  };
}

function checkTexture(key: string, { image, wrap, transform }: MeshTexture): void {
  if (!image) throw new TypeError(`Cannot ${ACTION} with this ${key}: give { image: { width, height, data } }`);
  const { width, height, data } = image;
  if (![width, height].every((side) => Number.isInteger(side) && side >= 1 && side <= IMAGE_SIDE)) {
    refuse(ACTION, `a ${key} of size`, [width, height], `from 1 to ${IMAGE_SIDE} pixels each way`);
  }
  if (data?.byteLength !== width * height * 4) {
    refuse(ACTION, `a ${key} of byte length`, data?.byteLength, `${width * height * 4}, which is four a pixel`);
  }
  if (wrap && !(wrap.length === 2 && wrap.every((way) => ["repeat", "clamp", "mirror"].includes(way)))) {
    refuse(ACTION, "wrap", wrap, "two of repeat, clamp and mirror");
  }
  if (transform && !(transform.length === 6 && transform.every(Number.isFinite))) {
    refuse(ACTION, "transform", transform, "six finite numbers");
  }
}
