import { WorkerPool, type WorkerPoolOptions } from "@coppice/voxel/jobs";

/** Past this many, the thread that takes the tiles in is the limit, and each worker only costs memory. */
const MOST_DEFAULT_WORKERS = 12;

/**
 * A pool of standard workers, one for each core by default. In a bundle, bundle `@coppice/assets/worker` as well and
 * give a `createWorker` that starts it.
 */
export function createWorkerPool(options: Partial<WorkerPoolOptions> = {}): WorkerPool {
  return new WorkerPool({
    ...options,
    createWorker: options.createWorker ??
      (() => new Worker(new URL("./worker.ts", import.meta.url), { type: "module" })),
    workers: options.workers ?? Math.min(navigator.hardwareConcurrency, MOST_DEFAULT_WORKERS),
  });
}
