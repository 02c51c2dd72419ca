// Builds the wood on one worker and, where there are the cores, on eight.
import { buildScene, type BuildSceneOptions, createWorkerPool, loadProject } from "@coppice/assets";

const WOOD = new URL("../../examples/wood", import.meta.url);
const MANY_WORKERS = 8;
/** Each of many workers sees few tiles in a build, and so takes more than one to compile its hot code. */
const WARM_ROUNDS = 3;

interface Build {
  readonly ms: number;
  readonly bytes: number;
}

/** First as a still picture needs it, backdrop and the workers' start included; then the 48 m square alone, at best. */
async function buildOn(workers: number): Promise<{ picture: Build; square: Build }> {
  const project = await loadProject(WOOD);
  using executor = createWorkerPool({ workers });
  const build = async (options: BuildSceneOptions): Promise<Build> => {
    const start = performance.now(), { streamer } = await buildScene(project, "wood", { ...options, executor });
    return { ms: performance.now() - start, bytes: streamer.stats.bytes };
  };
  const picture = await build({ unseenDetail: 0.4 }), squares: Build[] = [];
  while (squares.length < WARM_ROUNDS) squares.push(await build({ backdrop: false }));
  return { picture, square: squares.toSorted((a, b) => a.ms - b.ms)[0]! };
}

export async function benchBuilding(): Promise<Record<string, number>> {
  const one = await buildOn(1), many = navigator.hardwareConcurrency >= MANY_WORKERS && await buildOn(MANY_WORKERS);
  return {
    wood_build_ms: one.square.ms,
    wood_bytes: one.square.bytes,
    wood_with_backdrop_cold_build_ms: one.picture.ms,
    wood_with_backdrop_bytes: one.picture.bytes,
    ...(many && {
      wood_build_8_workers_vs_1: one.square.ms / many.square.ms,
      wood_with_backdrop_cold_8_workers_vs_1: one.picture.ms / many.picture.ms,
    }),
  };
}
