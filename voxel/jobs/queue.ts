import type { Job, Task, TaskOptions } from "./job.ts";

/** A task as an executor holds it. It settles once: later outcomes are ignored. */
export class QueuedTask<Output = unknown> implements Task<Output> {
  readonly #outcome = Promise.withResolvers<Output>();
  readonly result: Promise<Output> = this.#outcome.promise;
  readonly workers: number;
  readonly eager: boolean;
  priority: number;
  settled = false;

  constructor(
    readonly job: Job<never, Output>,
    readonly input: unknown,
    { priority = 0, workers = Infinity, eager = false }: TaskOptions,
  ) {
    if (!(workers >= 1)) throw new RangeError(`Cannot keep a task to ${workers} workers: it needs 1 or more`);
    this.priority = priority;
    this.workers = Math.floor(workers);
    this.eager = eager;
  }

  resolve(output: unknown): void {
    this.settled = true;
    this.#outcome.resolve(output as Output);
  }

  reject(error: unknown): void {
    this.settled = true;
    this.#outcome.reject(error);
  }

  cancel(): void {
    if (this.settled) return;
    // Whoever cancels has usually stopped listening, and that must not count as an unhandled rejection.
    this.result.catch(() => {});
    this.reject(new DOMException("The task was cancelled", "AbortError"));
  }
}

/** Waiting tasks. Priorities change from outside, so the next one is found by a scan instead of a heap. */
export class TaskQueue {
  #tasks: QueuedTask[] = [];
  #closed = false;

  get closed(): boolean {
    return this.#closed;
  }

  add<Output>(job: Job<never, Output>, input: unknown, options: TaskOptions): QueuedTask<Output> {
    if (this.#closed) throw new Error("Cannot submit a job: the executor is closed");
    const task = new QueuedTask(job, input, options);
    this.#tasks.push(task as QueuedTask);
    return task;
  }

  /** Returns tasks that were taken but never started. */
  putBack(tasks: readonly QueuedTask[]): void {
    this.#tasks.unshift(...tasks);
  }

  /** The task whose turn it is. */
  peek(): QueuedTask | undefined {
    if (this.#tasks.some(({ settled }) => settled)) this.#tasks = this.#tasks.filter(({ settled }) => !settled);
    let first: QueuedTask | undefined;
    for (const task of this.#tasks) if (!first || task.priority < first.priority) first = task;
    return first;
  }

  /** Takes a task out: by default, the one whose turn it is. */
  take(task: QueuedTask | undefined = this.peek()): QueuedTask | undefined {
    if (task) this.#tasks.splice(this.#tasks.indexOf(task), 1);
    return task;
  }

  close(): void {
    this.#closed = true;
    for (const task of this.#tasks.splice(0)) task.cancel();
  }
}
