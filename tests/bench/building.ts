// Builds the wood, with its backdrop, as a still picture needs it.
import { buildScene, createWorkerPool, loadProject } from "@coppice/assets";

const WOOD = new URL("../../examples/wood", import.meta.url);
const MANY_WORKERS = 8;

/** The time includes starting the workers. */
async function build(workers: number): Promise<{ ms: number; bytes: number }> {
  const project = await loadProject(WOOD), start = performance.now();
  using executor = createWorkerPool({ workers });
  const { streamer } = await buildScene(project, "wood", { executor, unseenDetail: 0.4 });
  return { ms: performance.now() - start, bytes: streamer.stats.bytes };
}

export async function benchBuilding(): Promise<Record<string, number>> {
  const one = await build(1), figures = { wood_build_1_worker_ms: one.ms, wood_bytes: one.bytes };
  if (navigator.hardwareConcurrency < MANY_WORKERS) return figures;
  const { ms } = await build(MANY_WORKERS);
  return { ...figures, wood_build_8_workers_ms: ms, wood_build_8_workers_vs_1: one.ms / ms };
}
