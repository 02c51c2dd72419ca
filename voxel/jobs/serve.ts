import { buffersIn } from "./buffers.ts";
import { type JobFactories, type JobFunction, loadJob, type ModuleJob, type Peers } from "./job.ts";
import type { Bulletin, Reply, Request } from "./messages.ts";

interface WorkerScope {
  onmessage: (event: MessageEvent<Request>) => void;
  postMessage(reply: Reply | Bulletin, transfer?: Transferable[]): void;
}

interface Loaded {
  readonly run: Promise<JobFunction<never, unknown>>;
  /** For the job, and then for each that it uses, who hears its peers. */
  readonly listeners: ((news: unknown) => void)[];
}

/**
 * Makes this worker answer a {@linkcode WorkerPool}: a worker entry is this one call. `known` lists, by name, the
 * factories that a bundle must include; any other job is imported from its URL.
 *
 * The typed arrays of an output are transferred, so a job must not keep them.
 */
export function serveJobs(known: JobFactories = {}): void {
  const scope = globalThis as unknown as WorkerScope;
  const loaded = new Map<number, Loaded>();
  let hasTold = false;

  function load(job: number, definition: ModuleJob<never, unknown>): Loaded {
    const listeners: Loaded["listeners"] = [];
    const peersAt = (depth: number): Peers => ({
      tell(news): void {
        hasTold = true;
        scope.postMessage({ job, depth, news });
      },
      listen: (hear) => void (listeners[depth] = hear),
    });
    return { listeners, run: loadJob(definition, known, peersAt) };
  }

  const listenerOf = ({ job, depth }: Bulletin) => loaded.get(job)?.listeners[depth];

  async function answer(request: Request): Promise<void> {
    if ("forget" in request) return void loaded.delete(request.forget);
    if ("news" in request) return listenerOf(request)?.(request.news);
    try {
      if (request.definition) loaded.set(request.job, load(request.job, request.definition));
      const output = await (await loaded.get(request.job)!.run)(request.input as never);
      scope.postMessage({ output }, [...buffersIn(output)]);
    } catch (error) {
      scope.postMessage({ error: error instanceof Error ? error : new Error(String(error)) });
    }
    // Its peers probably have news too, which would otherwise wait behind all the tasks that have been sent.
    if (hasTold) await new Promise((resume) => setTimeout(resume));
    hasTold = false;
  }

  let turn = Promise.resolve();
  scope.onmessage = ({ data }) => {
    if ("news" in data && listenerOf(data)) answer(data);
    else turn = turn.then(() => answer(data));
  };
}
