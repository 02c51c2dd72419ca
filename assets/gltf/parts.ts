// Textured parts, into a glTF document's primitives, materials and images.
import type { MeshImage, MeshMaterialInit, MeshPartInit, MeshTexture } from "@coppice/model/textured-mesh";
import { defineMeshMaterial } from "@coppice/model/internal";
import { type GLTF, type Material, type Primitive, type Texture, TextureInfo } from "@gltf-transform/core";
import { KHRTextureTransform } from "@gltf-transform/extensions";
import { encode } from "fast-png";
import { type GlbWriter, MAX_SHORT_VERTICES } from "./writer.ts";

const { WrapMode, MagFilter, MinFilter } = TextureInfo;
const WRAPS = { repeat: WrapMode.REPEAT!, clamp: WrapMode.CLAMP_TO_EDGE!, mirror: WrapMode.MIRRORED_REPEAT! };
const ALPHA_MODES: Record<string, GLTF.MaterialAlphaMode> = { opaque: "OPAQUE", mask: "MASK", blend: "BLEND" };
/** Baked textures are noisy, and harder compression takes far longer for a few hundredths of their size. */
const COMPRESSION = { level: 3 } as const;

/** Writes parts. Those with the same material or image share it. */
export class PartWriter {
  readonly #writer: GlbWriter;
  readonly #materials = new WeakMap<MeshMaterialInit, Material>();
  readonly #textures = new WeakMap<MeshImage, Texture>();

  constructor(writer: GlbWriter) {
    this.#writer = writer;
  }

  /** A part's triangles. If `skinned`, one that names no joints rides on the first. */
  primitive(part: MeshPartInit, skinned: boolean = false): Primitive {
    const writer = this.#writer, count = part.positions.length / 3, { material = {}, indices, colours } = part;
    const primitive = writer.document.createPrimitive().setMaterial(this.#material(material));
    const floats = (name: string, type: "VEC2" | "VEC3" | "VEC4", values: ArrayLike<number> | undefined) =>
      values && primitive.setAttribute(name, writer.accessor(type, asFloats(values)));
    if (indices) {
      primitive.setIndices(
        writer.accessor("SCALAR", new (count <= MAX_SHORT_VERTICES ? Uint16Array : Uint32Array)(indices)),
      );
    }
    floats("POSITION", "VEC3", part.positions);
    floats("NORMAL", "VEC3", part.normals && unitVectors(part.normals, 3));
    floats("TANGENT", "VEC4", part.normals && part.tangents && unitVectors(part.tangents, 4));
    floats("TEXCOORD_0", "VEC2", part.uvs ?? part.secondUvs);
    floats("TEXCOORD_1", "VEC2", part.secondUvs);
    floats("COLOR_0", colours?.length === 3 * count ? "VEC3" : "VEC4", colours);
    if (skinned) {
      primitive.setAttribute(
        "JOINTS_0",
        writer.accessor("VEC4", Uint8Array.from(part.joints ?? new Uint8Array(4 * count))),
      );
      floats("WEIGHTS_0", "VEC4", part.weights ?? new Float32Array(4 * count).map((_, i) => Number(i % 4 === 0)));
    }
    return primitive;
  }

  #material(init: MeshMaterialInit): Material {
    if (this.#materials.has(init)) return this.#materials.get(init)!;
    const whole = defineMeshMaterial(init), { name, colour, alpha, alphaMode, rough, metal, emission, unlit } = whole;
    const material = this.#writer.document.createMaterial(name)
      .setBaseColorFactor([...colour, alpha])
      .setAlphaMode(ALPHA_MODES[alphaMode]!)
      .setAlphaCutoff(whole.alphaCutoff)
      .setRoughnessFactor(rough)
      .setMetallicFactor(metal)
      .setNormalScale(whole.normalScale)
      .setDoubleSided(whole.doubleSided);
    const { colourTexture, normalTexture, metalRoughTexture, emissionTexture } = init;
    material.setBaseColorTexture(this.#texture(`${name}_colour`, colourTexture))
      .setNormalTexture(this.#texture(`${name}_normal`, normalTexture))
      .setMetallicRoughnessTexture(this.#texture(`${name}_metal_rough`, metalRoughTexture))
      .setEmissiveTexture(this.#texture(`${name}_emission`, emissionTexture));
    this.#lay(material.getBaseColorTextureInfo(), colourTexture);
    this.#lay(material.getNormalTextureInfo(), normalTexture);
    this.#lay(material.getMetallicRoughnessTextureInfo(), metalRoughTexture);
    this.#lay(material.getEmissiveTextureInfo(), emissionTexture);
    this.#materials.set(init, this.#writer.light(material, emission, unlit));
    return material;
  }

  #texture(name: string, texture: MeshTexture | undefined): Texture | null {
    if (!texture) return null;
    const { image } = texture;
    if (!this.#textures.has(image)) {
      this.#textures.set(
        image,
        this.#writer.document.createTexture(name).setMimeType("image/png").setImage(png(image)),
      );
    }
    return this.#textures.get(image)!;
  }

  #lay(info: TextureInfo | null, texture: MeshTexture | undefined): void {
    if (!info || !texture) return;
    const { wrap: [across, down] = ["repeat", "repeat"], pixelated, secondUvs, transform } = texture;
    info.setWrapS(WRAPS[across]).setWrapT(WRAPS[down]).setTexCoord(Number(secondUvs ?? false))
      .setMagFilter(pixelated ? MagFilter.NEAREST! : MagFilter.LINEAR!).setMinFilter(MinFilter.LINEAR_MIPMAP_LINEAR!);
    if (!transform) return;
    const [a, b, c, d, e, f] = transform as [number, number, number, number, number, number];
    const extension = this.#writer.document.createExtension(KHRTextureTransform), turn = Math.atan2(-d, a);
    const laid = extension.createTransform().setOffset([c, f]).setRotation(turn)
      .setScale([Math.hypot(a, d), b * Math.sin(turn) + e * Math.cos(turn)]);
    info.setExtension(extension.extensionName, laid);
  }
}

function asFloats(values: ArrayLike<number>): Float32Array<ArrayBuffer> {
  return values instanceof Float32Array ? values as Float32Array<ArrayBuffer> : new Float32Array(values);
}

/** Rows whose first three numbers have length one, as glTF requires. */
function unitVectors(rows: ArrayLike<number>, width: number): Float32Array {
  const out = new Float32Array(rows);
  for (let at = 0; at < out.length; at += width) {
    const length = Math.sqrt(out[at]! ** 2 + out[at + 1]! ** 2 + out[at + 2]! ** 2);
    for (let i = 0; i < 3; i++) out[at + i] = length > 0 ? out[at + i]! / length : Number(i === 1);
  }
  return out;
}

/** An image with no transparency is stored without its alpha. */
function png({ width, height, data }: MeshImage): Uint8Array {
  const rgb = new Uint8Array(width * height * 3);
  for (let from = 0, to = 0; from < data.length; from += 4, to += 3) {
    if (data[from + 3] !== 255) return encode({ width, height, data, channels: 4 }, { zlib: COMPRESSION });
    rgb[to] = data[from]!, rgb[to + 1] = data[from + 1]!, rgb[to + 2] = data[from + 2]!;
  }
  return encode({ width, height, data: rgb, channels: 3 }, { zlib: COMPRESSION });
}
