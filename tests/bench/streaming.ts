// Flies across the moor in real time, with the rings following on workers.
import { type BuiltScene, createWorkerPool, loadProject, openScene } from "@coppice/assets";
import type { Vec3 } from "@coppice/voxel";
import { percentile } from "./frames.ts";

const MOOR = new URL("../../examples/moor", import.meta.url);
const METRES_A_SECOND = 10;
const FRAME_MS = 1000 / 60;
const ALTITUDE = 3;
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
  /** Is called each frame after the rings' update, to draw it. Its time is not counted. */
  readonly onFrame?: (stage: BuiltScene, camera: FlightCamera, seconds: number) => void | Promise<void>;
}

function cameraAt({ cameras: [{ position: start }], altitude }: BuiltScene, seconds: number): FlightCamera {
  const x = start[0] + HEADING[0] * METRES_A_SECOND * seconds, z = start[2] + HEADING[1] * METRES_A_SECOND * seconds;
  const y = Math.max(altitude(x, z), 0) + ALTITUDE;
  return { position: [x, y, z], target: [x + HEADING[0], y - 0.1, z + HEADING[1]] };
}

function until(moment: number): Promise<void> {
  return new Promise((resume) => setTimeout(resume, Math.max(moment - performance.now(), 0)));
}

/** Hovers at the start until the rings are complete, and times the stages on the way. */
async function takeOff(built: BuiltScene, started: number): Promise<Record<string, number>> {
  const { streamer } = built, camera = cameraAt(built, 0), figures: Record<string, number> = {};
  const underfoot = { min: camera.position, max: camera.position };
  do {
    const frame = performance.now();
    streamer.update([camera]);
    const elapsed = performance.now() - started;
    if (streamer.isReady(underfoot)) figures.moor_first_picture_ms ??= elapsed;
    await until(frame + FRAME_MS);
  } while (!streamer.settled);
  return { ...figures, moor_complete_ms: performance.now() - started, moor_bytes: streamer.stats.bytes };
}

export async function benchStreaming({ seconds = 3, onFrame }: FlightOptions = {}): Promise<Record<string, number>> {
  const started = performance.now();
  using executor = createWorkerPool({ workers: Math.max(1, Math.min(navigator.hardwareConcurrency - 1, 8)) });
  const built = await openScene(await loadProject(MOOR), "moor", { executor }), { streamer } = built;
  const figures = await takeOff(built, started);

  const updateMs: number[] = [], bytes: number[] = [], resident: number[] = [], frames = Math.round(seconds * 60);
  let detailed = 0;
  for (let frame = 0; frame < 10 * frames; frame++) {
    const camera = cameraAt(built, frame / 60), start = performance.now();
    streamer.update([camera]);
    updateMs.push(performance.now() - start);
    detailed += Number(streamer.isReady({ min: camera.position, max: camera.position }));
    bytes.push(streamer.stats.bytes);
    resident.push(Deno.memoryUsage().rss);
    await onFrame?.(built, camera, frame / 60);
    await until(start + FRAME_MS);
  }
  streamer.close();
  const peak = (values: number[]) => percentile(values, 1);
  return {
    ...figures,
    flight_update_ms: percentile(updateMs, 0.5),
    flight_update_p99_ms: percentile(updateMs, 0.99),
    flight_update_worst_ms: peak(updateMs),
    flight_full_detail_underfoot_percent: 100 * detailed / updateMs.length,
    flight_short_peak_bytes: peak(bytes.slice(0, frames)),
    flight_long_peak_bytes: peak(bytes),
    flight_short_process_bytes: peak(resident.slice(0, frames)),
    flight_long_process_bytes: peak(resident),
  };
}
