import "@coppice/voxel/disposal";
import type { Camera, Size } from "../camera.ts";
import { GpuError } from "../device.ts";
import type { Image } from "../image.ts";
import { checkQuality, QUALITY, type Quality } from "../quality.ts";
import { type PrepareOptions, Renderer, type RendererOptions } from "../renderer.ts";
import type { ImageOptions } from "../still.ts";
import type { Stage } from "../stage.ts";
import { budgetFor, type DeviceBudget, fitPixels } from "./budget.ts";
import { FrameClock, type ViewStats } from "./frame_clock.ts";
import { Governor } from "./governor.ts";
import { Preparation } from "./preparation.ts";
import { isSetback, Setbacks } from "./setbacks.ts";
import { Stretcher } from "./stretcher.ts";

/** Options of a canvas's or a window's view. */
export interface ViewOptions extends RendererOptions {
  /** Whether it draws below its quality where that is needed to hold the frame rate; true by default. */
  readonly adaptive?: boolean;
  /** The frames a second to hold; 60 by default. */
  readonly frameRate?: number;
  /** The most pixels in its picture, or `Infinity`; by default what suits the device. */
  readonly maxPixels?: number;
}

/** What a kind of view tells {@linkcode LiveView} about itself. */
export interface SurfaceOptions {
  /** What `deviceBudget` gave. Without it, the budget is chosen with no knowledge of the GPU. */
  readonly budget?: DeviceBudget;
  /** The format of its textures. By default, both of those that a canvas may prefer are prepared for. */
  readonly format?: GPUTextureFormat;
  /**
   * Whether `render` prepares a new stage in the background even if `prepare` has never been called. Set it only where
   * the program is sure to return to the event loop between frames, as in a page.
   */
  readonly preparesUnasked?: boolean;
}

/** After a driver's reset there may be no adapter for a while. */
const RETRY_MS = 1000;

/**
 * What a canvas and a window share: a renderer that holds a frame rate, and is made anew on a smaller budget when its
 * device is lost or runs out of memory.
 */
export abstract class LiveView {
  /** Whether it draws below its quality where that is needed to hold the frame rate. */
  adaptive: boolean;
  readonly #options: ViewOptions;
  readonly #surface: SurfaceOptions;
  readonly #setbacks: Setbacks;
  readonly #clock = new FrameClock();
  #governor: Governor;
  #renderer: Renderer;
  #preparation: Preparation;
  #prepares: boolean;
  /** The last frame that was skipped for want of shaders. */
  #putOff: (() => void) | undefined;
  #recovery: Promise<void> | undefined;
  #stretcher: Stretcher | undefined;
  #state: "live" | "capturing" | "recovering" | "destroyed" | Error = "live";
  /** The pixels in the last picture. */
  #pixels = Infinity;
  #worldIsStale = false;

  /** Takes a renderer over. */
  protected constructor(renderer: Renderer, options: ViewOptions, surface: SurfaceOptions = {}) {
    const { budget = budgetFor({}, navigator) } = surface;
    const { adaptive = true, frameRate = 60, maxPixels = budget.maxPixels, voxelBytes = budget.voxelBytes } = options;
    if (!(frameRate > 0)) throw new RangeError(`Cannot hold ${frameRate} frames a second: it must be above 0`);
    if (!(maxPixels >= 1)) throw new RangeError(`Cannot keep a picture within ${maxPixels} pixels: the least is 1`);
    this.adaptive = adaptive;
    this.#options = options;
    this.#setbacks = new Setbacks({ ...budget, maxPixels, voxelBytes });
    const ceiling = { ...QUALITY.high, ...options.quality };
    this.#governor = new Governor(frameRate, ceiling, QUALITY[budget.firstPreset].resolution);
    this.#surface = surface;
    this.#renderer = this.#watched(renderer);
    this.#preparation = new Preparation(renderer, surface.format);
    this.#prepares = surface.preparesUnasked ?? false;
  }

  /** The size of its surface, in pixels. */
  abstract get size(): Size;

  /** The texture to draw the next frame in, or `undefined` to skip that frame. */
  protected abstract acquire(device: GPUDevice): GPUTexture | undefined;

  /** Shows the frame that has been queued. */
  protected abstract present(device: GPUDevice, texture: GPUTexture): void;

  /** The present renderer. After a recovery it is another. */
  get renderer(): Renderer {
    return this.#renderer;
  }

  /** The quality to draw at while the frame rate holds. Nothing is ever drawn above it. */
  get quality(): Quality {
    return this.#governor.ceiling;
  }

  set quality(quality: Quality) {
    this.#governor.ceiling = checkQuality(quality);
  }

  /** What it spends at most: the device's budget, with its own options laid over it. A recovery lowers it. */
  get budget(): DeviceBudget {
    return this.#setbacks.budget;
  }

  /** Whether the device has been lost or has run out of memory, and a new one is on its way. */
  get recovering(): boolean {
    return this.#state === "recovering";
  }

  /** The share of its shaders that is built, from 0 to 1, while it is building some; otherwise `undefined`. */
  get preparing(): number | undefined {
    return this.#preparation.share;
  }

  /** How it has been drawing. */
  get stats(): ViewStats {
    return this.#clock.stats;
  }

  /**
   * Builds, in the background, the shaders that a stage can need; frames are skipped meanwhile. From then on, `render`
   * does the same by itself for each new world, and after a recovery.
   */
  async prepare(stage: Stage, { onProgress }: Pick<PrepareOptions, "onProgress"> = {}): Promise<void> {
    this.#prepares = true;
    if (this.recovering) await this.#recovery;
    this.#checkUsable();
    const renderer = this.#state === "live" ? this.#freshRenderer() : this.#renderer;
    try {
      await this.#preparation.run(stage, onProgress);
    } catch (error) {
      if (isSetback(error)) this.#recoverFrom(error, renderer);
      else if (this.#worksWith(renderer)) throw error;
    } finally {
      this.#clock.pause();
      queueMicrotask(() => this.preparing === undefined && this.#putOff?.());
    }
    if (!this.#worksWith(renderer)) await this.prepare(stage, { onProgress });
  }

  /**
   * Draws a frame, and returns whether it did: not while the GPU is behind, shaders or a still are being made, the view
   * has no size or the device is being replaced. Throws a `GpuError` once there is no device to be had.
   */
  render(stage: Stage, camera: Camera): boolean {
    this.#checkUsable();
    if (this.#state === "live" && this.#prepares && !this.#preparation.knows(stage)) {
      // Whatever stops this stops the next frame too, which throws it to the program.
      this.prepare(stage).catch(() => {});
    }
    if (this.preparing === undefined) return this.#show(stage, camera);
    // A page may draw only when something changes, and would otherwise stay blank.
    if (this.#surface.preparesUnasked) this.#putOff = () => this.#show(stage, camera);
    return false;
  }

  /** Draws a still, by default at the view's size. Live frames are skipped meanwhile. */
  async capture(stage: Stage, camera: Camera, options: Partial<ImageOptions> = {}): Promise<Image> {
    if (this.#state !== "live") throw new Error("Cannot draw a still: the view is busy, or has no device");
    this.#state = "capturing";
    try {
      const renderer = this.#freshRenderer();
      renderer.quality = this.quality;
      return await renderer.renderImage(stage, camera, { ...this.size, ...options });
    } finally {
      if (this.#state === "capturing") this.#state = "live";
      this.#clock.pause();
    }
  }

  /** As the renderer's `resetWorld`, but it may be called at any time: it takes effect before the next frame. */
  resetWorld(): void {
    this.#worldIsStale = true;
    this.#putOff = undefined;
  }

  /** Frees everything. */
  destroy(): void {
    this.#state = "destroyed";
    this.#release();
  }

  /** As `destroy`, for `using`. */
  [Symbol.dispose](): void {
    this.destroy();
  }

  #checkUsable(): void {
    if (this.#state instanceof Error) throw this.#state;
    if (this.#state === "destroyed") throw new Error("Cannot use a view that is destroyed");
  }

  #freshRenderer(): Renderer {
    if (this.#worldIsStale) this.#renderer.resetWorld();
    this.#worldIsStale = false;
    return this.#renderer;
  }

  #show(stage: Stage, camera: Camera): boolean {
    const renderer = this.#renderer, texture = this.#state === "live" && this.acquire(renderer.device);
    if (!texture) return false;
    this.#putOff = undefined;
    let setback: GpuError | undefined;
    try {
      this.#draw(stage, camera, texture);
    } catch (error) {
      if (!isSetback(error)) throw error;
      setback = error;
    }
    // Even after a setback: a window's surface cannot pass to another device until it has had its texture back.
    this.present(renderer.device, texture);
    if (setback) this.#recoverFrom(setback, renderer);
    return !setback;
  }

  #draw(stage: Stage, camera: Camera, texture: GPUTexture): void {
    const interval = this.#clock.begin();
    if (this.adaptive && interval !== undefined) this.#governor.record(interval);
    const renderer = this.#freshRenderer(), size = fitPixels(texture, this.budget.maxPixels);
    const { resolution } = renderer.quality = this.adaptive ? this.#governor.quality : this.quality;
    this.#pixels = size.width * size.height;
    this.#stretcher ??= new Stretcher(renderer.device);
    this.#stretcher.fill(texture, size, (picture) => renderer.render(stage, camera, picture));
    this.#clock.end(resolution * size.width / texture.width);
  }

  #release(): void {
    this.#stretcher?.destroy();
    this.#stretcher = undefined;
    this.#renderer.destroy();
  }

  #watched(renderer: Renderer): Renderer {
    renderer.device.lost.then(({ message, reason }) => {
      const text = `The GPU device was lost (${message || reason}), and no new one has lasted`;
      this.#recoverFrom(new GpuError(text, { kind: "lost" }), renderer);
    });
    return renderer;
  }

  #worksWith(renderer: Renderer): boolean {
    return renderer === this.#renderer && (this.#state === "live" || this.#state === "capturing");
  }

  /** One failure is heard of in several ways, and giving its device up is heard of as a loss. */
  #recoverFrom(error: GpuError, failed: Renderer): void {
    if (this.#worksWith(failed)) this.#recovery = this.#recover(error);
  }

  async #recover(error: GpuError): Promise<void> {
    const wanted = () => this.#state !== "destroyed", setbacks = this.#setbacks;
    const used = { pixels: this.#pixels, voxelBytes: this.#renderer.memory.heldBytes };
    this.#state = "recovering";
    this.#release();
    for (let hopeful = setbacks.suffer(error.kind, used); hopeful && wanted(); hopeful = setbacks.mayRetry()) {
      const { voxelBytes, firstPreset } = this.budget;
      const renderer = await Renderer.create({ ...this.#options, voxelBytes }).catch(() => undefined);
      if (!wanted()) return renderer?.destroy();
      if (renderer) {
        this.#governor = this.#governor.restarted(QUALITY[firstPreset].resolution);
        this.#preparation = new Preparation(renderer, this.#surface.format);
        this.#clock.pause();
        [this.#renderer, this.#state, this.#prepares] = [this.#watched(renderer), "live", true];
        return;
      }
      await new Promise((resume) => setTimeout(resume, RETRY_MS));
    }
    if (wanted()) this.#state = error;
  }
}
