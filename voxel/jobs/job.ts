/** The work of a job: a pure function. To run on a worker, its input and output must be plain data. */
export type JobFunction<Input, Output> = (input: Input) => Output;

/** The other workers of a pool that run the same job. Through them, what is costly to make can be made only once. */
export interface Peers<News = unknown> {
  /** Sends a copy of some plain data to those that have the job. Each gets it between tasks, or while one awaits. */
  tell(news: News): void;
  /** Sets the function that is given what they tell. */
  listen(hear: (news: News) => void): void;
}

/**
 * Makes a job's function from its parameters, and from the function of the job it `uses`. Runs once a thread, and on a
 * worker is given its `peers`.
 */
export type JobFactory<Input, Output> = (
  parameters: never,
  used: never,
  ...more: never[]
) => JobFunction<Input, Output>;

/** A job that any thread can load: a module whose default export is a {@linkcode JobFactory}, with its parameters. */
export interface ModuleJob<Input, Output> {
  /** The module's absolute URL. */
  readonly module: string | URL;
  /** Plain data for the factory. It is sent to each worker once, however many inputs follow. */
  readonly parameters?: unknown;
  /** Another job, whose function the factory is given. */
  readonly uses?: Job<never, unknown>;
  /**
   * Further jobs. The factory's fourth argument has their functions, under the same keys.
   *
   * @internal
   */
  readonly others?: Readonly<Record<string, Job<never, unknown> | undefined>>;
  /** The name under which a bundled worker entry lists the factory, as a bundle cannot import `module`. */
  readonly name?: string;
  /** The factory itself, which spares the calling thread the import. */
  readonly create?: JobFactory<Input, Output>;
}

/** What an {@linkcode Executor} runs. A bare function cannot be sent to a worker, so it always runs inline. */
export type Job<Input, Output> = JobFunction<Input, Output> | ModuleJob<Input, Output>;

/** One submitted input. */
export interface Task<Output> {
  /** The output. It rejects with the job's error, or with an `AbortError` once cancelled. */
  readonly result: Promise<Output>;
  /** Lower runs sooner, and equals run in order. It may be changed while the task waits. */
  priority: number;
  /** Gives the task up. Work that has already started runs on, and its output is thrown away. */
  cancel(): void;
}

/** How a task is to be run. */
export interface TaskOptions {
  /** Lower runs sooner; 0 by default. */
  readonly priority?: number;
  /** Keeps it to a pool's first so many workers, so that work which is light but steady does not hold them all. */
  readonly workers?: number;
  /** Has a pool send it to a worker however many wait there, so that it runs even while this thread is held up. */
  readonly eager?: boolean;
}

/** Runs jobs, on this thread or on others. */
export interface Executor {
  /** How many tasks run at once. */
  readonly concurrency: number;
  /** Queues one input of a job. Pass the same `job` object each time, so that it is loaded only once. */
  submit<Input, Output>(job: Job<Input, Output>, input: Input, options?: TaskOptions): Task<Output>;
  /** Cancels every task and ends any workers. */
  close(): void;
}

/** Factories by {@linkcode ModuleJob.name}. */
export type JobFactories = Readonly<Record<string, JobFactory<never, unknown>>>;

/**
 * The function of a job, importing its module unless the factory is at hand. `depth` counts the jobs that use it.
 *
 * @internal
 */
export async function loadJob<Input, Output>(
  job: Job<Input, Output>,
  known: JobFactories = {},
  peersAt?: (depth: number) => Peers,
  depth: number = 0,
): Promise<JobFunction<Input, Output>> {
  if (typeof job === "function") return job;
  const listed = job.name !== undefined && Object.hasOwn(known, job.name) ? known[job.name] : undefined;
  const create = job.create ?? listed ?? (await import(/* @vite-ignore */ String(job.module))).default;
  const used = job.uses && await loadJob(job.uses, known, peersAt, depth + 1);
  const others: Record<string, unknown> = {};
  for (const [key, other] of Object.entries(job.others ?? {})) others[key] = other && await loadJob(other, known);
  const run = typeof create === "function" ? create(job.parameters, used, peersAt?.(depth), others) : undefined;
  if (typeof run === "function") return run;
  throw new TypeError(
    `Cannot load the job in ${job.module}: its default export must take the parameters and return a function`,
  );
}
