// Opens large scenes live, and flies over them. Each trial has a process to itself, so that its start is a cold one and
// its peak of memory is its own.
import { type BuiltScene, createWorkerPool, loadProject, openScene, parseScene, type Project } from "@coppice/assets";
import { DiskTileCache } from "@coppice/assets/disk-tile-cache";
import { Level } from "@coppice/game";
import { headStart, startWorkers } from "@coppice/game/internal";
import type { WorkerPool } from "@coppice/voxel/jobs";
import process from "node:process";
import { fileURLToPath } from "node:url";
import { SMALL_HEAPS, variablesFor } from "../../tools/permissions.mjs";
import { Flight, type FrameTime, type Route, type Sample } from "./flight.ts";
import { percentile, Screen } from "./frames.ts";

type Figures = Record<string, number>;

const MOOR = new URL("../../examples/moor", import.meta.url), FOREST = new URL("forest.toml", import.meta.url);
/** From the first camera, over open moor and down into the lake's woods. */
const OVER_THE_MOOR: Route = { heading: [-0.6, 0, -0.8], metresASecond: 10, altitude: 3 };
/** Down from the summit, at the height of the treetops. */
const OVER_THE_FOREST: Route = { heading: [-0.6, 0, -0.8], metresASecond: 40, altitude: 18 };
const CROSSING_SECONDS = 30, FOREST_SECONDS = 20;
/** After the crossing, the flight goes to and fro over its last stretch, so that memory is compared over like ground. */
const STRETCH_SECONDS = 6, STRETCHES = 4;
const PERMISSIONS = ["--allow-read", "--allow-write", "--allow-env", "--allow-sys", "--allow-ffi"];

/** A scene with no voxels yet, and what it is drawn on. */
interface Opened {
  readonly built: BuiltScene;
  readonly screen: Screen;
  readonly executor: WorkerPool;
}

/** Opens the moor by the steps of `openGame` and `view --window`, with their workers and physics, but with no window. */
async function openAsGame(mark: (name: string) => void, cacheFolder?: string): Promise<Opened> {
  const executor = startWorkers({})!, project = await headStart({ project: MOOR }, executor) as Project;
  mark("project_ms");
  const screen = await Screen.open();
  mark("device_ms");
  const cache = cacheFolder === undefined ? undefined : new DiskTileCache(cacheFolder);
  return { built: (await Level.open(project, { executor, cache })).scene, screen, executor };
}

/** Opens a scene alone, on the default pool. */
async function openToFly(name: "moor" | "forest"): Promise<Opened> {
  const executor = createWorkerPool(), project = await loadProject(MOOR);
  const scene = name === "moor" ? name : parseScene(project, Deno.readTextFileSync(FOREST));
  return { built: await openScene(project, scene, { executor }), screen: await Screen.open(), executor };
}

/** Times a scene from its opening until every ring is complete. Then `fly` may take more figures. */
async function trial(
  open: (mark: (name: string) => void) => Promise<Opened>,
  route: Route,
  fly?: (flight: Flight, built: BuiltScene) => Promise<Figures>,
): Promise<Figures> {
  const began = performance.now(), since = () => performance.now() - began, figures: Figures = {};
  const opened = await open((name) => figures[name] = since()), { built } = opened, { streamer } = built;
  using _executor = opened.executor, screen = opened.screen, flight = new Flight(built, route);
  figures.loaded_ms = since();
  await flight.showOn(screen);
  figures.shaders_ms = since();
  await flight.hover(() => {
    if (flight.holes() === 0) figures.horizon_ms ??= since();
    if (flight.hasDetail(0)) figures.underfoot_ms ??= since();
    return streamer.settled;
  });
  Object.assign(figures, { complete_ms: since(), bytes: streamer.stats.bytes, start_process_bytes: peakBytes() });
  figures.processor_ms = Object.values(process.cpuUsage()).reduce((user, system) => user + system) / 1000;
  return { ...figures, is_drawn: Number(!screen.software), ...await fly?.(flight, built) };
}

function peakBytes(): number {
  return process.resourceUsage().maxRSS * 1024;
}

/** Flies each leg, and then waits for the rings to catch up. */
async function flyLegs(flight: Flight, { streamer }: BuiltScene, legs: readonly number[]): Promise<Figures> {
  const departed = performance.now(), samples: Sample[][] = [];
  for (const seconds of legs) samples.push(await flight.fly(seconds, samples.length % 2 === 0 ? 1 : -1));
  const stopped = performance.now();
  await flight.hover(() => streamer.settled);
  const peak = (key: keyof Sample, of = samples.flat()) => Math.max(...of.map((sample) => sample[key]));
  return {
    frames_a_second: flight.times.length / (stopped - departed) * 1000,
    frames_with_holes: flight.framesWithHoles,
    ...summariseTimes(flight.times),
    ...summariseLag(samples.flat()),
    reach_at_rest: streamer.stats.reach,
    catching_up_ms: performance.now() - stopped,
    peak_bytes: peak("ringBytes"),
    last_leg_peak_bytes: peak("ringBytes", samples.at(-1)),
    peak_gpu_bytes: peak("gpuBytes"),
    peak_process_bytes: peakBytes(),
  };
}

function summariseTimes(frames: readonly FrameTime[]): Figures {
  const parts: Record<string, (frame: FrameTime) => number> = {
    main_thread: ({ update, render, between }) => update + render + between,
    main_thread_cpu: ({ processor }) => processor,
    update: ({ update }) => update,
    upload: ({ render }) => render,
    messages: ({ between }) => between,
  };
  return Object.fromEntries(
    Object.entries(parts).flatMap(([name, time]) => [
      [`${name}_ms`, percentile(frames.map(time), 0.5)],
      [`${name}_p99_ms`, percentile(frames.map(time), 0.99)],
      [`${name}_worst_ms`, percentile(frames.map(time), 1)],
    ]),
  );
}

function summariseLag(samples: readonly Sample[]): Figures {
  const ahead = samples.map(({ detailAhead }) => detailAhead), backlog = samples.map(({ backlog }) => backlog);
  const cells = samples.map(({ cellUnderfoot }) => cellUnderfoot);
  return {
    full_detail_underfoot_percent: 100 * ahead.filter((metres) => metres > 0).length / ahead.length,
    detail_ahead_metres: percentile(ahead, 0.5),
    detail_ahead_least_metres: percentile(ahead, 0),
    cell_underfoot_voxels: percentile(cells, 0.5),
    cell_underfoot_worst_voxels: percentile(cells, 1),
    reach_least: Math.min(...samples.map(({ reach }) => reach)),
    backlog_changes: percentile(backlog, 0.5),
    backlog_worst_changes: percentile(backlog, 1),
  };
}

const TRIALS = {
  start: (cacheFolder?: string) => trial((mark) => openAsGame(mark, cacheFolder), OVER_THE_MOOR),
  flight: () =>
    trial(
      () => openToFly("moor"),
      OVER_THE_MOOR,
      (flight, built) => flyLegs(flight, built, [CROSSING_SECONDS, ...Array(STRETCHES).fill(STRETCH_SECONDS)]),
    ),
  forest: () =>
    trial(() => openToFly("forest"), OVER_THE_FOREST, (flight, built) => flyLegs(flight, built, [FOREST_SECONDS])),
};

/** Runs a trial in a new process, and gives its figures under keys that start with a prefix. */
async function spawn(prefix: string, trialArgs: string[], flags: string[] = [SMALL_HEAPS]): Promise<Figures> {
  const args = ["run", ...PERMISSIONS, ...flags, fileURLToPath(import.meta.url), ...trialArgs];
  const { success, stdout } = await new Deno.Command(Deno.execPath(), {
    args,
    env: variablesFor(flags),
    stderr: "inherit",
  }).output();
  if (!success) throw new Error(`The trial "${prefix}" failed`);
  const figures: Figures = JSON.parse(new TextDecoder().decode(stdout));
  return Object.fromEntries(Object.entries(figures).map(([key, value]) => [`${prefix}_${key}`, value]));
}

/** Opens the moor four times. The first fills the driver's shader cache as well as a tile cache. */
export async function benchStart(): Promise<Figures> {
  const folder = await Deno.makeTempDir();
  try {
    return {
      ...await spawn("start_filling_caches", ["start", folder]),
      ...await spawn("start", ["start"]),
      ...await spawn("start_default_heaps", ["start"], []),
      ...await spawn("start_cached", ["start", folder]),
      start_cache_bytes: [...Deno.readDirSync(folder)].reduce(
        (sum, { name }) => sum + Deno.statSync(`${folder}/${name}`).size,
        0,
      ),
    };
  } finally {
    await Deno.remove(folder, { recursive: true });
  }
}

export function benchFlight(name: "flight" | "forest"): Promise<Figures> {
  return spawn(name, [name]);
}

if (import.meta.main) console.log(JSON.stringify(await TRIALS[Deno.args[0] as keyof typeof TRIALS](Deno.args[1])));
