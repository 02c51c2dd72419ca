// Flies across the moor in real time, with the rings following on workers and their copy on the GPU kept up to date.
import { type BuiltScene, createWorkerPool, loadProject, openScene } from "@coppice/assets";
import type { Vec3 } from "@coppice/voxel";
import { requestGpu } from "../../render/device.ts";
import { GpuWorld } from "../../render/world/gpu_world.ts";
import { threadMs } from "./_thread_time.ts";
import { percentile } from "./frames.ts";

const MOOR = new URL("../../examples/moor", import.meta.url);
const METRES_A_SECOND = 10;
const FRAME_MS = 1000 / 60;
const ALTITUDE = 3;
const GPU_BYTES = 2 ** 30;
/** From the first camera down to the lake's woods, and on over the moor. */
const HEADING = [-0.6, -0.8] as const;

/** Where the flight is. */
export interface FlightCamera {
  readonly position: Vec3;
  readonly target: Vec3;
}

export interface FlightOptions {
  /** The length of the short flight. The long one carries on from it, to ten times as long. */
  readonly seconds?: number;
}

/** One frame. Times are milliseconds on the main thread. */
interface Frame {
  /** In `Streamer.update`. */
  readonly update: number;
  /** Encoding and uploading what has changed. */
  readonly upload: number;
  /** Processor time from then until the next frame: the workers' messages, and collecting garbage. */
  readonly between: number;
  /** Processor time for all three, which other programs on the machine disturb less. */
  readonly processor: number;
  readonly detailed: boolean;
  readonly ringBytes: number;
  readonly gpuBytes: number;
  readonly processBytes: number;
}

/** Brings the GPU up to date for a camera, as the renderer does before it draws. */
type Upload = (camera: FlightCamera) => void;

function cameraAt({ cameras: [{ position: start }], altitude }: BuiltScene, seconds: number): FlightCamera {
  const x = start[0] + HEADING[0] * METRES_A_SECOND * seconds, z = start[2] + HEADING[1] * METRES_A_SECOND * seconds;
  const y = Math.max(altitude(x, z), 0) + ALTITUDE;
  return { position: [x, y, z], target: [x + HEADING[0], y - 0.1, z + HEADING[1]] };
}

function until(moment: number): Promise<void> {
  return new Promise((resume) => setTimeout(resume, Math.max(moment - performance.now(), 0)));
}

/** Hovers at the start until the rings are complete, and times the stages on the way. */
async function takeOff(built: BuiltScene, upload: Upload, started: number): Promise<Record<string, number>> {
  const { streamer } = built, camera = cameraAt(built, 0), figures: Record<string, number> = {};
  const underfoot = { min: camera.position, max: camera.position };
  do {
    const frame = performance.now();
    streamer.update([camera]);
    upload(camera);
    const elapsed = performance.now() - started;
    if (streamer.isReady(underfoot)) figures.moor_first_picture_ms ??= elapsed;
    await until(frame + FRAME_MS);
  } while (!streamer.settled);
  return { ...figures, moor_complete_ms: performance.now() - started, moor_bytes: streamer.stats.bytes };
}

async function flyFrame({ streamer }: BuiltScene, gpu: GpuWorld, upload: Upload, camera: FlightCamera): Promise<Frame> {
  const threadStart = threadMs(), start = performance.now();
  streamer.update([camera]);
  const updated = performance.now();
  upload(camera);
  const uploaded = performance.now(), working = threadMs() - threadStart;
  const state = {
    detailed: streamer.isReady({ min: camera.position, max: camera.position }),
    ringBytes: streamer.volumes.reduce((sum, { scene }) => sum + scene.world.bytes, streamer.scene.world.bytes),
    gpuBytes: gpu.heap.usedBytes,
    processBytes: Deno.memoryUsage().rss,
  };
  const resting = threadMs();
  await until(start + FRAME_MS);
  const between = threadMs() - resting;
  return { ...state, update: updated - start, upload: uploaded - updated, between, processor: working + between };
}

function summariseFlight(frames: readonly Frame[]): Record<string, number> {
  const figures: Record<string, number> = {};
  const times: Record<string, (frame: Frame) => number> = {
    main_thread: ({ update, upload, between }) => update + upload + between,
    main_thread_cpu: ({ processor }) => processor,
    update: ({ update }) => update,
    upload: ({ upload }) => upload,
    messages: ({ between }) => between,
  };
  for (const [name, time] of Object.entries(times)) {
    figures[`flight_${name}_ms`] = percentile(frames.map(time), 0.5);
    figures[`flight_${name}_p99_ms`] = percentile(frames.map(time), 0.99);
    figures[`flight_${name}_worst_ms`] = percentile(frames.map(time), 1);
  }
  figures.flight_full_detail_underfoot_percent = 100 * frames.filter(({ detailed }) => detailed).length / frames.length;
  for (const [name, part] of [["short", frames.slice(0, frames.length / 10)], ["long", frames]] as const) {
    figures[`flight_${name}_peak_bytes`] = percentile(part.map(({ ringBytes }) => ringBytes), 1);
    figures[`flight_${name}_gpu_bytes`] = percentile(part.map(({ gpuBytes }) => gpuBytes), 1);
    figures[`flight_${name}_process_bytes`] = percentile(part.map(({ processBytes }) => processBytes), 1);
  }
  return figures;
}

export async function benchStreaming({ seconds = 3 }: FlightOptions = {}): Promise<Record<string, number>> {
  const started = performance.now();
  using executor = createWorkerPool({ workers: Math.max(1, Math.min(navigator.hardwareConcurrency - 1, 8)) });
  const built = await openScene(await loadProject(MOOR), "moor", { executor });
  const device = await requestGpu(), gpu = new GpuWorld(device, {}, GPU_BYTES);
  const upload: Upload = ({ position }) => {
    gpu.update(built.world, built.volumes, position);
    device.queue.submit([]);
  };
  const figures = await takeOff(built, upload, started), frames: Frame[] = [];
  while (frames.length < 10 * Math.round(seconds * 60)) {
    frames.push(await flyFrame(built, gpu, upload, cameraAt(built, frames.length / 60)));
  }
  built.streamer.close();
  gpu.destroy();
  device.destroy();
  return { ...figures, ...summariseFlight(frames) };
}
