// Opening the GPU holds up this thread for about as long as a worker takes to erode the land. So the workers are started
// first, load their code while the project is read, and are given that work before the GPU is opened.
import { anticipateScene, createWorkerPool, loadProject, type Project } from "@coppice/assets";
import type { Executor, WorkerPool } from "@coppice/voxel/jobs";
import type { GameOptions } from "./game.ts";
import { defaultWorkers, type OpenGameOptions } from "./open_options.ts";

/** A pool whose workers are all starting; with 0 of them, none. */
export function startWorkers(
  { workers = defaultWorkers(), createWorker }: Pick<OpenGameOptions<string>, "workers" | "createWorker">,
): WorkerPool | undefined {
  if (workers === 0) return undefined;
  const pool = createWorkerPool({ workers, createWorker });
  pool.start();
  return pool;
}

/** Has the workers begin on the scene that these options would open, if there is one. */
export function anticipateLevel(
  { scenes }: Project,
  { scene, seed, height }: Pick<GameOptions, "scene" | "seed" | "height">,
  executor: Executor | undefined,
): void {
  const named = typeof scene === "string" ? scenes.get(scene.normalize()) : scene ?? scenes.values().next().value;
  if (named && executor && !height) anticipateScene({ ...named, seed: seed ?? named.seed }, executor);
}

/** Loads a game's project, and anticipates its level. One that fails is left for the game to load, and show why. */
export async function headStart(options: GameOptions, executor: Executor | undefined): Promise<GameOptions["project"]> {
  const { project: given } = options, isPlace = typeof given === "string" || given instanceof URL;
  const project = isPlace ? await loadProject(given).catch(() => undefined) : given;
  if (project) anticipateLevel(project, options, executor);
  return project ?? given;
}
