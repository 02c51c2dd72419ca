// Times live frames, with timestamp queries and by the clock.
import {
  type Camera,
  type FrameTimes,
  type Image,
  Renderer,
  type RendererOptions,
  type Size,
  type Stage,
} from "@coppice/render";
import { isSoftware } from "../../render/device.ts";
import { readTexture } from "../../render/gpu/readback.ts";
import { record, textureBytes } from "../support/gpu_calls.ts";

/** What to draw at a moment, in seconds. */
export type Film = (time: number) => { stage: Stage; camera: Camera } | Promise<{ stage: Stage; camera: Camera }>;

export const FULL_HD: Size = { width: 1920, height: 1080 };
export const FRAMES = 300, FRAME_SECONDS = 1 / 60;
const FRAMES_QUEUED = 50, WARMING_FRAMES = 60;
/** Workers are heard once in so many frames, which is about as often as at 60 frames a second. */
const FRAMES_UNHEARD = 4;
const STILL_SAMPLES = 64;

/** Milliseconds by the clock, for each frame of a run that is drawn back to back. */
export interface ClockTimes {
  /** The mean, until the GPU has finished the last. */
  readonly frameMs: number;
  /** The mean, until the last has been submitted. */
  readonly mainThreadMs: number;
  /** The longest on the main thread. */
  readonly longestMs: number;
}

/** Draws frames as a game does: back to back, with no timestamps, and with messages from the workers in between. */
export async function timeFrames(
  { queue }: GPUDevice,
  count: number,
  draw: (time: number) => void | Promise<void>,
): Promise<ClockTimes> {
  await queue.onSubmittedWorkDone();
  const start = performance.now();
  let last = start, longestMs = 0;
  for (let frame = 0; frame < count; frame++) {
    await draw(frame * FRAME_SECONDS);
    if (frame % FRAMES_UNHEARD === 0) await hearWorkers();
    longestMs = Math.max(longestMs, performance.now() - last);
    last = performance.now();
  }
  await queue.onSubmittedWorkDone();
  return { frameMs: (performance.now() - start) / count, mainThreadMs: (last - start) / count, longestMs };
}

/** Deno delivers workers' messages only while it waits for a timer or for the system, and a timer takes 2 ms. */
function hearWorkers(): Promise<unknown> {
  return Deno.stat(".");
}

/** The value that a share of the values lie at or below. */
export function percentile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))]!;
}

/** The size to draw at: a software driver gets a sixth of the width. */
export function sizeOn(device: GPUDevice, { width, height }: Size): Size {
  const shrink = isSoftware(device) ? 6 : 1;
  return { width: width / shrink, height: height / shrink };
}

/** A renderer with a target. On a software driver, films are small and cut short. */
export class Screen {
  readonly renderer: Renderer;
  readonly software: boolean;
  readonly target: GPUTexture;

  static async open(size: Size = FULL_HD, options?: RendererOptions): Promise<Screen> {
    return new Screen(await Renderer.create(options), size);
  }

  constructor(renderer: Renderer, size: Size) {
    this.renderer = renderer;
    this.software = isSoftware(renderer.device);
    // As a canvas of this format has it, and readable.
    const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.STORAGE_BINDING | GPUTextureUsage.COPY_SRC;
    this.target = renderer.device.createTexture({ size: sizeOn(renderer.device, size), format: "rgba8unorm", usage });
  }

  /** Builds the shaders that a stage can need. */
  prepare(stage: Stage): Promise<void> {
    return this.renderer.prepare(stage, { format: this.target.format });
  }

  /** Draws a film's first moment, until the GPU is up to speed, the code is compiled and near faces are meshed. */
  async warmUp(film: Film, frames: number = WARMING_FRAMES): Promise<void> {
    await this.sustained(() => film(0), frames);
  }

  /** Warms up, and then draws a film at 60 frames a second with timestamps. */
  async play(film: Film, frames: number): Promise<FrameTimes[]> {
    const times: Promise<FrameTimes>[] = [];
    await this.warmUp(film);
    for (let frame = 0; frame < (this.software ? 2 : frames); frame++) {
      const { stage, camera } = await film(frame * FRAME_SECONDS);
      times.push(this.renderer.profile(stage, camera, this.target));
      // Waiting after every frame would leave the GPU idle most of the time, and it would lower its clock.
      if ((frame + 1) % FRAMES_QUEUED === 0) await times.at(-1);
    }
    return await Promise.all(times);
  }

  /** Draws a film by the clock. */
  sustained(film: Film, frames: number): Promise<ClockTimes> {
    return timeFrames(this.renderer.device, this.software ? 1 : frames, async (time) => {
      const { stage, camera } = await film(time);
      this.renderer.render(stage, camera, this.target);
    });
  }

  /** A quarter of the GPU time of a frame with four times the pixels. It stands in for a small GPU, which is always full. */
  async quarterOf4k(film: Film): Promise<number> {
    const large = new Screen(this.renderer, { width: 2 * FULL_HD.width, height: 2 * FULL_HD.height });
    return medianFrame(await large.play(film, FRAMES / 5)) / 4;
  }

  /** The bytes of the textures that the first frame makes. The stage should need none of its own. */
  textureBytesOf(stage: Stage): number {
    using textures = record(this.renderer.device, "createTexture");
    this.renderer.render(stage, { position: [0, 1, 1], target: [0, 0, 0] }, this.target);
    return textureBytes(textures.results);
  }

  /** The last live frame of so many seconds of a film. */
  async lastFrame(film: Film, seconds: number): Promise<Image> {
    const { device } = this.renderer, { width, height } = this.target, last = Math.round(seconds / FRAME_SECONDS);
    this.renderer.resetHistory();
    for (let frame = this.software ? last - 2 : 0; frame <= last; frame++) {
      const { stage, camera } = await film(frame * FRAME_SECONDS);
      this.renderer.render(stage, camera, this.target);
    }
    return { width, height, data: await readTexture(device, this.target, 4) };
  }

  /** A still of one moment of a film, at the target's size. */
  async still(film: Film, time: number): Promise<Image> {
    const { stage, camera } = await film(time), { width, height } = this.target;
    return await this.renderer.renderImage(stage, camera, {
      width,
      height,
      samples: this.software ? 1 : STILL_SAMPLES,
    });
  }

  /** The median time and garbage of a call to `draw`, once nothing is left to mesh. */
  async mainThread(draw: () => void, frames: number): Promise<{ ms: number; bytes: number }> {
    const times: number[] = [], bytes: number[] = [];
    for (let frame = 0; frame < (this.software ? 3 : 3 * frames); frame++) {
      const heap = Deno.memoryUsage().heapUsed, start = performance.now();
      draw();
      times.push(performance.now() - start);
      bytes.push(Deno.memoryUsage().heapUsed - heap);
      if (frame % FRAMES_QUEUED === 0) await this.renderer.device.queue.onSubmittedWorkDone();
    }
    return { ms: percentile(times.slice(-frames), 0.5), bytes: percentile(bytes.slice(-frames), 0.5) };
  }

  [Symbol.dispose](): void {
    this.renderer.destroy();
  }
}

/** The peak signal-to-noise ratio between two pictures' colours, in decibels. */
export function closeness(a: Image, b: Image): number {
  let squares = 0;
  for (let i = 0; i < a.data.length; i++) squares += (a.data[i]! - b.data[i]!) ** 2;
  return 10 * Math.log10(255 ** 2 * 3 * a.width * a.height / squares);
}

/** The median GPU time of a frame. */
export function medianFrame(times: readonly FrameTimes[]): number {
  return percentile(times.map(({ gpu }) => gpu), 0.5);
}

/** The median and 99th percentile of the whole frame, and the median of each pass, under keys that start with `name`. */
export function summarise(name: string, times: readonly FrameTimes[]): Record<string, number> {
  const passes = Object.keys(times.at(-1)!.passes).map((pass) => [
    `${name}_pass_${pass.replaceAll(" ", "_")}_ms`,
    percentile(times.map(({ passes }) => passes[pass] ?? 0), 0.5),
  ]);
  return {
    [`${name}_frame_ms`]: medianFrame(times),
    [`${name}_frame_p99_ms`]: percentile(times.map(({ gpu }) => gpu), 0.99),
    [`${name}_main_thread_ms`]: percentile(times.map(({ cpu }) => cpu), 0.5),
    ...Object.fromEntries(passes),
  };
}

/** The figures of a run by the clock, under keys that start with `name`. */
export function byTheClock(name: string, { frameMs, mainThreadMs, longestMs }: ClockTimes): Record<string, number> {
  return {
    [`${name}_sustained_frame_ms`]: frameMs,
    [`${name}_sustained_main_thread_ms`]: mainThreadMs,
    [`${name}_sustained_longest_ms`]: longestMs,
  };
}
