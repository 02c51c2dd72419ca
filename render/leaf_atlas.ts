import {
  isLeafPattern,
  LEAF_BAKE_GROUP,
  LEAF_SAMPLE_BYTES,
  LEAF_SHEET_SIZE,
  leafDrawWgsl,
  leafHalveWgsl,
  leafPackWgsl,
  type LeafPatternName,
  LEAVES,
} from "@coppice/shaders/internal";
import type { PatternName } from "@coppice/voxel";

/** Where a leaf pattern lies in the atlas, and what a ray needs to know about it. */
export interface LeafSheet {
  /** Its layer in both textures. */
  readonly layer: number;
  /** The side of its tile at life size. */
  readonly tileMetres: number;
  /** The furthest that a leaf, or a leaflet of a compound one, reaches from its centre, as a fraction of the tile. */
  readonly leafRadius: number;
}

const MIP_LEVELS = Math.log2(LEAF_SHEET_SIZE) + 1;

/** OpenGL takes a texture of one layer for a plain one, which cannot be viewed as an array. */
const FEWEST_LAYERS = 2;

/** Sheets of leaves, baked on the GPU from their equations when they are first needed. A sheet keeps its layer. */
export class LeafAtlas {
  readonly #device: GPUDevice;
  readonly #layers = new Map<LeafPatternName, number>();
  #colour: Layers;
  #shape: Layers;
  #shared: { pack: GPUComputePipeline; halve: GPUComputePipeline } | undefined;

  /** Makes an empty atlas, whose views can already be bound. */
  constructor(device: GPUDevice) {
    this.#device = device;
    this.#colour = createLayers(device, "leaf colour", FEWEST_LAYERS);
    this.#shape = createLayers(device, "leaf shape", FEWEST_LAYERS);
  }

  /** A mipmapped `rgba8unorm` array: half the albedo's multiplier in rgb, and coverage in alpha. */
  get colour(): GPUTextureView {
    return this.#colour.view;
  }

  /**
   * A mipmapped `rgba8unorm` array: the normal's u and v, halved, in rg, and the offset to the centre of the leaf, in
   * tiles, in ba. Both are stored plus one half.
   */
  get shape(): GPUTextureView {
    return this.#shape.view;
  }

  /** The textures behind the two views, for copying from. */
  get textures(): { colour: GPUTexture; shape: GPUTexture } {
    return { colour: this.#colour.texture, shape: this.#shape.texture };
  }

  /** Bakes the leaf patterns among these that are not yet baked, and returns whether the views changed. */
  include(patterns: Iterable<PatternName>): boolean {
    const fresh = [...new Set(patterns)].filter(isLeafPattern).filter((name) => !this.#layers.has(name));
    if (fresh.length === 0) return false;
    const device = this.#device;
    const encoder = device.createCommandEncoder({ label: "bake leaves" });
    const outgrown = this.#reserve(encoder, this.#layers.size + fresh.length);
    const drawn = device.createBuffer({
      label: "drawn leaves",
      size: LEAF_SHEET_SIZE * LEAF_SHEET_SIZE * LEAF_SAMPLE_BYTES,
      usage: GPUBufferUsage.STORAGE,
    });
    const pass = encoder.beginComputePass();
    for (const name of fresh) this.#bake(pass, name, drawn);
    pass.end();
    device.queue.submit([encoder.finish()]);
    for (const resource of [drawn, ...outgrown]) resource.destroy();
    return outgrown.length > 0;
  }

  /** A pattern's sheet, or `undefined` if it is not a leaf pattern or has not been included. */
  sheet(pattern: PatternName): LeafSheet | undefined {
    if (!isLeafPattern(pattern)) return undefined;
    const layer = this.#layers.get(pattern);
    if (layer === undefined) return undefined;
    const { tileMetres, radiusMetres, leafletRadius = 1 } = LEAVES[pattern];
    return { layer, tileMetres, leafRadius: leafletRadius * radiusMetres / tileMetres };
  }

  /** Frees both textures. */
  destroy(): void {
    this.#colour.texture.destroy();
    this.#shape.texture.destroy();
  }

  /** Makes room for so many sheets, and returns the textures to destroy once their copies are submitted. */
  #reserve(encoder: GPUCommandEncoder, sheets: number): GPUTexture[] {
    const outgrown = [this.#colour.texture, this.#shape.texture] as const;
    if (sheets <= outgrown[0].depthOrArrayLayers) return [];
    const grow = (old: GPUTexture): Layers => {
      const grown = createLayers(this.#device, old.label, sheets);
      for (let mipLevel = 0; mipLevel < MIP_LEVELS && this.#layers.size > 0; mipLevel++) {
        const side = LEAF_SHEET_SIZE >> mipLevel;
        const size = [side, side, this.#layers.size];
        encoder.copyTextureToTexture({ texture: old, mipLevel }, { texture: grown.texture, mipLevel }, size);
      }
      return grown;
    };
    this.#colour = grow(outgrown[0]);
    this.#shape = grow(outgrown[1]);
    return [...outgrown];
  }

  #bake(pass: GPUComputePassEncoder, name: LeafPatternName, buffer: GPUBuffer): void {
    const device = this.#device;
    const { pack, halve } = this.#shared ??= {
      pack: createPipeline(device, "pack leaves", leafPackWgsl),
      halve: createPipeline(device, "halve leaves", leafHalveWgsl),
    };
    const layer = this.#layers.size;
    const level = (baseMipLevel: number): GPUTextureView[] =>
      [this.#colour, this.#shape].map(({ texture }) =>
        texture.createView({
          dimension: "2d-array",
          baseArrayLayer: layer,
          arrayLayerCount: 1,
          baseMipLevel,
          mipLevelCount: 1,
        })
      );
    const run = (pipeline: GPUComputePipeline, mipLevel: number, resources: GPUBindingResource[]): void => {
      const entries = resources.map((resource, binding) => ({ binding, resource }));
      const groups = Math.ceil((LEAF_SHEET_SIZE >> mipLevel) / LEAF_BAKE_GROUP);
      pass.setPipeline(pipeline);
      pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
      pass.dispatchWorkgroups(groups, groups);
    };
    run(createPipeline(device, `draw ${name}`, leafDrawWgsl(LEAVES[name])), 0, [{ buffer }]);
    run(pack, 0, [{ buffer }, ...level(0)]);
    for (let mip = 1; mip < MIP_LEVELS; mip++) run(halve, mip, [...level(mip - 1), ...level(mip)]);
    this.#layers.set(name, layer);
  }
}

interface Layers {
  readonly texture: GPUTexture;
  readonly view: GPUTextureView;
}

function createLayers(device: GPUDevice, label: string, layers: number): Layers {
  const texture = device.createTexture({
    label,
    size: [LEAF_SHEET_SIZE, LEAF_SHEET_SIZE, layers],
    mipLevelCount: MIP_LEVELS,
    format: "rgba8unorm",
    usage: GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.STORAGE_BINDING | GPUTextureUsage.COPY_SRC |
      GPUTextureUsage.COPY_DST,
  });
  return { texture, view: texture.createView({ dimension: "2d-array" }) };
}

function createPipeline(device: GPUDevice, label: string, code: string): GPUComputePipeline {
  const module = device.createShaderModule({ label, code });
  return device.createComputePipeline({ label, layout: "auto", compute: { module } });
}
