/**
 * Live frames in a page's canvas.
 *
 * @module
 */
import { BYTES_FORMAT } from "@coppice/shaders/internal";
import type { Size } from "./camera.ts";
import { GpuError, promptly } from "./device.ts";
import { type DeviceBudget, deviceBudget, fitPixels } from "./live/budget.ts";
import { LiveView, type ViewOptions } from "./live/live_view.ts";
import { Renderer } from "./renderer.ts";

export type { ViewStats } from "./live/frame_clock.ts";
export { LiveView, type SurfaceOptions, type ViewOptions } from "./live/live_view.ts";

/** A browser queues frames without limit, and the picture would then lag ever further behind the hand. */
const MOST_FRAMES_QUEUED = 2;

/**
 * Draws into a canvas. It follows the size that CSS gives the canvas and the screen's density, holds the frame rate by
 * its quality, and survives a lost device. Call `render` from each animation frame.
 *
 * ```ts
 * // examples/browser/main.ts
 * const canvas = document.querySelector("canvas")!;
 * const view = await CanvasView.create(canvas);
 * ```
 */
export class CanvasView extends LiveView {
  readonly #canvas: HTMLCanvasElement;
  readonly #context: GPUCanvasContext;
  #configured: { readonly device: GPUDevice; queued: number } | undefined;

  /** Opens a device. Throws a `GpuError` where there is no WebGPU. CSS must set the canvas's width and height. */
  static async create(canvas: HTMLCanvasElement, options: ViewOptions = {}): Promise<CanvasView> {
    const budget = await deviceBudget();
    const renderer = await Renderer.create({ ...options, voxelBytes: options.voxelBytes ?? budget.voxelBytes });
    try {
      return new CanvasView(canvas, renderer, options, budget);
    } catch (error) {
      renderer.destroy();
      throw error;
    }
  }

  private constructor(canvas: HTMLCanvasElement, renderer: Renderer, options: ViewOptions, budget: DeviceBudget) {
    const context = canvas.getContext("webgpu") as GPUCanvasContext | null;
    if (!context) throw new GpuError("Cannot draw in this canvas: it has another kind of context already");
    super(renderer, options, { budget, format: navigator.gpu.getPreferredCanvasFormat(), preparesUnasked: true });
    this.#canvas = canvas;
    this.#context = context;
  }

  /** Its size in the screen's own pixels, as far as its budget allows. The browser stretches it over the rest. */
  override get size(): Size {
    const { clientWidth, clientHeight } = this.#canvas, { maxTextureDimension2D } = this.renderer.device.limits;
    const width = Math.round(clientWidth * devicePixelRatio), height = Math.round(clientHeight * devicePixelRatio);
    return fitPixels({ width, height }, this.budget.maxPixels, maxTextureDimension2D);
  }

  /** The canvas's texture, at the size that it now should have. */
  protected override acquire(device: GPUDevice): GPUTexture | undefined {
    if (this.#configured?.device !== device) {
      const format = navigator.gpu.getPreferredCanvasFormat(), { RENDER_ATTACHMENT, STORAGE_BINDING } = GPUTextureUsage;
      const usage = RENDER_ATTACHMENT | (format === BYTES_FORMAT ? STORAGE_BINDING : 0);
      this.#context.configure({ device, format, usage, alphaMode: "opaque" });
      this.#configured = { device, queued: 0 };
    }
    const canvas = this.#canvas, { width, height } = this.size;
    if (width * height === 0 || this.#configured.queued >= MOST_FRAMES_QUEUED) return undefined;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    return this.#context.getCurrentTexture();
  }

  /** The browser shows the frame by itself, so this only counts it. */
  protected override present(device: GPUDevice): void {
    const configured = this.#configured!, done = () => configured.queued--;
    configured.queued++;
    promptly(device, device.queue.onSubmittedWorkDone()).then(done, done);
  }
}
