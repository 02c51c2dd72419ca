/**
 * Runs the patterns of voxels on the GPU, for the exporters of `@coppice/assets` to bake.
 *
 * @module
 */
import "@coppice/voxel/disposal";
import {
  frameTypes,
  isLeafPattern,
  LEAF_SHEET_SIZE,
  LEAVES,
  sampleFacesShader,
  sampleLeavesShader,
  SAMPLING_GROUP,
  samplingTypes,
} from "@coppice/shaders/internal";
import { NEUTRAL, scale, type Vec3, Volume, type VoxelId, VoxelScene } from "@coppice/voxel";
import type { FacePoints, FaceSamples, LeafTile, PatternSampler } from "@coppice/voxel/sampling";
import { GpuError, GpuWatch, requestGpu } from "../device.ts";
import type { Recipe, Resources } from "../gpu/program.ts";
import { Programs } from "../gpu/programs.ts";
import { readBack } from "../gpu/readback.ts";
import { StructList } from "../gpu/struct_list.ts";
import { GpuWorld } from "../world/gpu_world.ts";

export type { FacePoints, FaceSamples, LeafTile, PatternSampler } from "@coppice/voxel/sampling";

const FACES: Recipe = { label: "sample faces", shader: sampleFacesShader };
const LEAF_TILE: Recipe = { label: "sample leaves", shader: sampleLeavesShader };
/** The most points in one submission, as Windows resets a GPU that spends two seconds on one. A sheet of leaves fits. */
const BATCH = 2 ** 18;
const POINT_FLOATS = 4, SAMPLE_BYTES = 4;
const VOXEL_BYTES = 2 ** 31;

/**
 * A `PatternSampler` that runs the renderer's own shaders, with registered patterns and images among them. A pattern
 * whose WGSL is wrong rejects with a `PatternError`.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * import { bakeVox } from "@coppice/assets/vox";
 * import { GpuSampler } from "@coppice/render/sampler";
 * import { VoxelScene } from "@coppice/voxel";
 *
 * const world = new VoxelScene({ bounds: { min: [0, 0, 0], max: [64, 64, 64] } });
 * const shell = world.palette.intern(world.palette.materials.add({ name: "stone" }), { pattern: "granite" });
 * world.stamp([{ kind: "box", min: [0, 0, 0], max: [16, 16, 16], shell }]);
 *
 * using sampler = await GpuSampler.create();
 * const { palette } = await bakeVox(world, sampler);
 * assert.notDeepEqual(palette[1], palette[2]);
 * ```
 */
export class GpuSampler implements PatternSampler {
  readonly #device: GPUDevice;
  readonly #watch: GpuWatch;
  readonly #programs: Programs;
  readonly #resources: Resources;
  readonly #world: GpuWorld;
  readonly #frame: StructList;
  readonly #request: StructList;
  readonly #points: GPUBuffer;
  readonly #samples: GPUBuffer;
  /** The volume on the GPU, without its place, and the empty world that it stands in. */
  #held: { readonly volume: Volume; readonly around: VoxelScene } | undefined;
  #ownsDevice = false;

  /** Opens a device of its own, which `destroy` closes. */
  static async create(): Promise<GpuSampler> {
    const sampler = new GpuSampler(await requestGpu());
    sampler.#ownsDevice = true;
    return sampler;
  }

  /** Samples with a device that the caller owns. */
  constructor(device: GPUDevice) {
    const { COPY_DST, COPY_SRC, STORAGE } = GPUBufferUsage;
    this.#device = device;
    this.#watch = new GpuWatch(device);
    this.#programs = new Programs(device, this.#watch);
    this.#points = device.createBuffer({ size: BATCH * POINT_FLOATS * 4, usage: STORAGE | COPY_DST });
    this.#samples = device.createBuffer({ size: 2 * BATCH * SAMPLE_BYTES, usage: STORAGE | COPY_SRC });
    const smooth = { magFilter: "linear", minFilter: "linear", mipmapFilter: "linear" } as const;
    const resources = this.#resources = {
      points: { buffer: this.#points },
      samples: { buffer: this.#samples },
      repeatSampler: device.createSampler({ ...smooth, addressModeU: "repeat", addressModeV: "repeat" }),
    };
    this.#world = new GpuWorld({ device, resources, programs: this.#programs }, VOXEL_BYTES);
    const uniform = (name: string, wgsl: string, struct: string) =>
      new StructList(device, resources, { name, wgsl, struct, uniform: true });
    // A frame of zeros has no rings and no horizon.
    this.#frame = uniform("frame", frameTypes, "Frame");
    this.#request = uniform("request", samplingTypes, "Request");
  }

  /** The look of points on a volume's faces. */
  async faces(volume: Volume, { origin, points, spacing, bumps }: FacePoints): Promise<FaceSamples> {
    const total = points.length / POINT_FLOATS;
    const colours = new Uint8Array(total * SAMPLE_BYTES), normals = new Int8Array(total * SAMPLE_BYTES);
    const index = await this.#load(volume, origin, FACES);
    for (let first = 0; first < total; first += BATCH) {
      const count = Math.min(BATCH, total - first);
      this.#device.queue.writeBuffer(
        this.#points,
        0,
        points.slice(first * POINT_FLOATS, (first + count) * POINT_FLOATS),
      );
      const batch = await this.#run(FACES, count, { volume: index, spacing, bumps: Number(bumps) });
      colours.set(batch.colours, first * SAMPLE_BYTES);
      normals.set(batch.normals, first * SAMPLE_BYTES);
    }
    return { colours, normals };
  }

  /** The leaves on one face of a type that the volume holds. */
  async leaves(volume: Volume, id: VoxelId, face: number, tint: Vec3): Promise<LeafTile> {
    const { pattern, frequency } = volume.scene.palette.get(id).faces[face]!;
    if (!isLeafPattern(pattern)) throw new RangeError(`Cannot sample "${pattern}" as leaves: it is a solid pattern`);
    await this.#load(volume, [0, 0, 0], LEAF_TILE);
    const metres = LEAVES[pattern].tileMetres * NEUTRAL / Math.max(frequency, 1);
    return { ...await this.#run(LEAF_TILE, LEAF_SHEET_SIZE ** 2, { id, face, tint }), side: LEAF_SHEET_SIZE, metres };
  }

  /** Frees everything. The sampler cannot be used again. */
  destroy(): void {
    for (const part of [this.#world, this.#frame, this.#request, this.#points, this.#samples]) part.destroy();
    if (this.#ownsDevice) this.#device.destroy();
  }

  /** As `destroy`, for `using`. */
  [Symbol.dispose](): void {
    this.destroy();
  }

  /** Readies a volume and a shader, with the camera at a cell's corner. Returns the volume's place in the list. */
  async #load({ scene, cellVoxels }: Volume, origin: Vec3, recipe: Recipe): Promise<number> {
    const world = this.#world, { types } = world;
    if (this.#held?.volume.scene !== scene || this.#held.volume.cellVoxels !== cellVoxels) {
      const { palette, world: { bounds, voxelSize } } = scene;
      this.#held = {
        volume: new Volume(scene, { cellVoxels }),
        around: new VoxelScene({ bounds, palette, voxelSize }),
      };
      world.reset();
    }
    const { volume, around } = this.#held, eye = scale(origin, volume.cellSize);
    this.#watch.capture(() => world.upload(around, [volume], eye));
    if (world.coarsened) throw new GpuError("Cannot bake so many voxels: they do not fit in the GPU's memory");
    await types.patterns.settle({ strict: true });
    world.chooseVariant();
    await this.#programs.build([recipe, ...types.leafRecipes]);
    this.#watch.capture(() => world.publish(eye));
    return world.list.drawn.indexOf(volume);
  }

  async #run(recipe: Recipe, count: number, request: object): Promise<FaceSamples> {
    const half = count * SAMPLE_BYTES;
    let reading!: Promise<Uint8Array>;
    this.#watch.capture(() => {
      this.#request.set(0, request, { count });
      this.#request.upload(1);
      reading = readBack(this.#device, 2 * half, (encoder, buffer) => {
        const pass = encoder.beginComputePass();
        this.#programs.get(recipe).use(pass, this.#resources);
        pass.dispatchWorkgroups(Math.ceil(count / SAMPLING_GROUP));
        pass.end();
        encoder.copyBufferToBuffer(this.#samples, 0, buffer, 0, 2 * half);
      });
    });
    // If the GPU refused a command, that is thrown in place of the failure to read.
    reading.catch(() => {});
    const { buffer } = await this.#watch.settle(() => reading);
    return { colours: new Uint8Array(buffer, 0, half), normals: new Int8Array(buffer, half, half) };
  }
}
