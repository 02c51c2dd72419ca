import "@coppice/voxel/disposal";
import { unpackDepths } from "@coppice/shaders/internal";
import { prepareMeshes } from "./actors/actor_source.ts";
import type { Camera, Size } from "./camera.ts";
import { GpuError, GpuWatch, requestGpu } from "./device.ts";
import { FrameEncoder, type Shot } from "./frame_encoder.ts";
import { PassTimer } from "./gpu/pass_timer.ts";
import { readTexture } from "./gpu/readback.ts";
import type { Image } from "./image.ts";
import type { PatternError } from "./patterns/check.ts";
import { checkQuality, QUALITY, type Quality, stillQuality } from "./quality.ts";
import type { Stage } from "./stage.ts";
import { checkImageOptions, cutOut, type ImageOptions, type LensPoint, lensPoint } from "./still.ts";

/** Options of a {@linkcode Renderer}. */
export interface RendererOptions {
  /** Changes to the `high` preset. */
  readonly quality?: Partial<Quality>;
  /** The most GPU memory that voxels may take; 2 GiB by default. Past it, far detail is coarsened. */
  readonly voxelBytes?: number;
  /** The largest single buffer of voxels; by default what the device allows. There are at most four. */
  readonly pageBytes?: number;
  /**
   * Is told of an error in a registered pattern's WGSL, which live frames go on without: they draw its last good version,
   * or else flat faces. By default it goes to `console.error`. A still throws the error instead.
   */
  readonly onPatternError?: (error: PatternError) => void;
}

/** Options of {@linkcode Renderer.prepare}. */
export interface PrepareOptions {
  /** The format of the target. By default, both of those that a canvas may prefer are prepared for. */
  readonly format?: GPUTextureFormat;
  /** Is told how many shaders have been built, from 0 on. It is not called if none was missing. */
  readonly onProgress?: (done: number, total: number) => void;
}

/** What the centre of each pixel shows, in rows from the top. Water and glass are looked through. */
export interface DepthImage extends Size {
  /** Metres from the camera along the pixel's ray, not along the view's axis; `Infinity` for the sky. */
  readonly distances: Float32Array;
  /** The voxel's id; 0 for the sky, grass and actors. */
  readonly voxelIds: Uint16Array;
}

/** How long one frame took, in milliseconds. */
export interface FrameTimes {
  /** On the calling thread. */
  readonly cpu: number;
  /** On the GPU, from the start of the first pass to the end of the last. */
  readonly gpu: number;
  /** On the GPU, by pass. */
  readonly passes: Readonly<Record<string, number>>;
}

/** The GPU memory that voxels take. */
export interface VoxelMemory {
  /** The bytes in use. */
  readonly usedBytes: number;
  /** The bytes of the buffers that hold them. */
  readonly heldBytes: number;
  /** All bytes uploaded so far. */
  readonly uploadedBytes: number;
  /** Whether far detail has been coarsened to fit. */
  readonly coarsened: boolean;
}

const DEFAULT_VOXEL_BYTES = 2 ** 31;
const CANVAS_FORMATS: readonly GPUTextureFormat[] = ["bgra8unorm", "rgba8unorm"];

/**
 * Draws stages with WebGPU: live into any texture, or offscreen into an image. WGSL and validation errors, and the loss
 * of the device, throw a {@linkcode GpuError}; from a live frame they are thrown by the next call.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * import { Renderer } from "@coppice/render";
 * import { VoxelScene } from "@coppice/voxel";
 *
 * const world = new VoxelScene({ bounds: { min: [-64, -64, -64], max: [64, 64, 64] } });
 * const stone = world.palette.intern(world.palette.materials.add({ name: "stone" }));
 * world.stamp([{ kind: "ellipsoid", center: [0, 0, 0], radii: [40, 30, 40], shell: stone }]); // in voxels
 *
 * using renderer = await Renderer.create();
 * const camera = { position: [1, 0.8, 1.6], target: [0, 0, 0] } as const; // in metres
 * const image = await renderer.renderImage({ world }, camera, { width: 64, height: 48, samples: 1 });
 * assert.equal(image.data.length, 64 * 48 * 4);
 * ```
 */
export class Renderer {
  /** The device it draws with. */
  readonly device: GPUDevice;
  readonly #watch: GpuWatch;
  readonly #encoder: FrameEncoder;
  #quality: Quality;
  #ownsDevice = false;
  #state: "idle" | "drawing an image" | "destroyed" = "idle";

  /** Opens a device of its own, which `destroy` closes. */
  static async create(options: RendererOptions = {}): Promise<Renderer> {
    const device = await requestGpu();
    try {
      const renderer = new Renderer(device, options);
      renderer.#ownsDevice = true;
      return renderer;
    } catch (error) {
      device.destroy();
      throw error;
    }
  }

  /** Draws with a device that the caller owns. Default limits are enough. */
  constructor(device: GPUDevice, options: RendererOptions = {}) {
    const { quality, voxelBytes = DEFAULT_VOXEL_BYTES, pageBytes, onPatternError } = options;
    if (!(voxelBytes >= 2 ** 16 && (pageBytes ?? Infinity) >= 2 ** 16)) {
      throw new RangeError(
        `Cannot keep voxels in ${Math.min(voxelBytes, pageBytes ?? Infinity)} bytes: the least is 65,536`,
      );
    }
    this.device = device;
    this.#quality = checkQuality({ ...QUALITY.high, ...quality });
    this.#watch = new GpuWatch(device);
    this.#encoder = new FrameEncoder(device, this.#watch, voxelBytes, pageBytes);
    this.#encoder.world.types.patterns.onError = onPatternError ?? (({ message }) => console.error(message));
  }

  /** What frames spend their time on. It may be changed between any two. */
  get quality(): Quality {
    return this.#quality;
  }

  set quality(quality: Quality) {
    this.#quality = checkQuality(quality);
  }

  /** The GPU memory that voxels take. */
  get memory(): VoxelMemory {
    const { heap: { usedBytes, heldBytes, uploadedBytes }, coarsened } = this.#encoder.world;
    return { usedBytes, heldBytes, uploadedBytes, coarsened };
  }

  /**
   * Builds, in the background, every shader that live frames of this stage can need, and its actors' levels of detail.
   * It goes by the world's palette, so it may be called before any voxels have arrived, and a streamed world's tiles are
   * then uploaded as they come. Without it, the first frame does all that, and stalls for seconds.
   */
  async prepare(stage: Stage, { format, onProgress }: PrepareOptions = {}): Promise<void> {
    if (this.#state === "destroyed") this.#checkIdle();
    this.#encoder.world.anticipate(stage.world, stage.volumes ?? []);
    // Shaders and meshes may hold up this thread for long, so a streamer's workers are first sent their tiles.
    if (stage.world.streaming) await new Promise((resume) => setTimeout(resume));
    if (this.#state === "destroyed") this.#checkIdle();
    await Promise.all([
      this.#encoder.prepareLive(stage, format ? [format] : CANVAS_FORMATS, onProgress),
      prepareMeshes([...stage.actors?.map(({ mesh }) => mesh) ?? [], ...stage.scenery?.meshes() ?? []]),
    ]);
    await this.#watch.settle(() => Promise.resolve());
  }

  /** Queues one live frame, blended with those before it. The target needs the `RENDER_ATTACHMENT` usage. */
  render(stage: Stage, camera: Camera, target: GPUTexture): void {
    this.#checkIdle();
    this.#encoder.draw(this.#liveShot(stage, camera, target));
  }

  /** As `render`, but waits for the frame and tells how long it took. The device needs `timestamp-query`. */
  async profile(stage: Stage, camera: Camera, target: GPUTexture): Promise<FrameTimes> {
    this.#checkIdle();
    if (!this.device.features.has("timestamp-query")) throw new GpuError("Cannot time frames without timestamp-query");
    const timer = new PassTimer(this.device), start = performance.now();
    this.#encoder.draw({ ...this.#liveShot(stage, camera, target), timer });
    const cpu = performance.now() - start;
    const { total, passes } = await this.#watch.settle(() => timer.read());
    return { cpu, gpu: total, passes };
  }

  /** Draws a still offscreen. */
  async renderImage(stage: Stage, camera: Camera, options: ImageOptions): Promise<Image> {
    const { width, height, transparent, onProgress } = options, samples = checkImageOptions(options);
    const shot = { ...this.#stillShot(stage, camera, options), samples, transparent };
    const read = async () => {
      const picture = await this.#read("display", 4);
      return transparent ? cutOut(picture, await this.#read("historyNow", 16)) : picture;
    };
    const through = (sample: number) => lensPoint(camera, options, sample, samples);
    return { width, height, data: await this.#drawStill(shot, read, { onProgress, through }) };
  }

  /** Finds what each pixel shows, without lighting it. */
  async renderDepth(stage: Stage, camera: Camera, size: Size): Promise<DepthImage> {
    const shot = { ...this.#stillShot(stage, camera, size), unlit: true };
    const read = () => Promise.all([this.#read("geometry", 8), this.#read("details", 8)]);
    const [geometry, details] = await this.#drawStill(shot, read);
    return { ...shot.output, ...unpackDepths(geometry.buffer, details.buffer) };
  }

  /** Drops what earlier frames have gathered. Call it when the camera cuts to another place. */
  resetHistory(): void {
    this.#encoder.resetHistory();
  }

  /** Forgets the world and frees its voxels. It must be called before drawing a world with another voxel size. */
  resetWorld(): void {
    this.#checkIdle();
    this.#encoder.resetWorld();
  }

  /** Frees everything. The renderer cannot be used again. */
  destroy(): void {
    if (this.#state === "destroyed") return;
    this.#state = "destroyed";
    this.#encoder.destroy();
    if (this.#ownsDevice) this.device.destroy();
  }

  /** As `destroy`, for `using`. */
  [Symbol.dispose](): void {
    this.destroy();
  }

  #checkIdle(): void {
    if (this.#state !== "idle") throw new Error(`Cannot use a renderer that is ${this.#state}`);
  }

  #liveShot(stage: Stage, camera: Camera, target: GPUTexture): Shot {
    return { stage, camera, target, output: { width: target.width, height: target.height }, quality: this.#quality };
  }

  #stillShot(stage: Stage, camera: Camera, { width, height }: Size): Shot {
    return { stage, camera, output: { width, height }, quality: stillQuality(this.#quality) };
  }

  async #drawStill<T>(
    shot: Shot,
    read: () => Promise<T>,
    { onProgress, through }: Pick<ImageOptions, "onProgress"> & { through?: (sample: number) => LensPoint } = {},
  ): Promise<T> {
    this.#checkIdle();
    this.#state = "drawing an image";
    try {
      await this.#encoder.prepareStill(shot);
      this.resetHistory();
      for (let done = 1, samples = shot.samples ?? 1; done <= samples; done++) {
        this.#encoder.draw({ ...shot, through: through?.(done - 1) });
        await this.#watch.settle(() => this.device.queue.onSubmittedWorkDone());
        onProgress?.(done, samples);
      }
      return await this.#watch.settle(read);
    } finally {
      if (this.#state === "drawing an image") this.#state = "idle";
    }
  }

  #read(name: "display" | "geometry" | "details" | "historyNow", texelBytes: number): Promise<Uint8Array> {
    return readTexture(this.device, this.#encoder.targets.texture(name), texelBytes);
  }
}
