import type { Job, Task } from "./job.ts";

/** A task as an executor holds it. It settles once: later outcomes are ignored. */
export class QueuedTask<Output = unknown> implements Task<Output> {
  readonly #outcome = Promise.withResolvers<Output>();
  readonly result: Promise<Output> = this.#outcome.promise;
  settled = false;

  constructor(readonly job: Job<never, Output>, readonly input: unknown, public priority: number) {}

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

  add<Output>(job: Job<never, Output>, input: unknown, priority: number = 0): QueuedTask<Output> {
    if (this.#closed) throw new Error("Cannot submit a job: the executor is closed");
    const task = new QueuedTask(job, input, priority);
    this.#tasks.push(task as QueuedTask);
    return task;
  }

  /** Returns tasks that were taken but never started. */
  putBack(tasks: readonly QueuedTask[]): void {
    this.#tasks.unshift(...tasks);
  }

  take(): QueuedTask | undefined {
    const tasks = this.#tasks = this.#tasks.filter((task) => !task.settled);
    let first = 0;
    for (let i = 1; i < tasks.length; i++) if (tasks[i]!.priority < tasks[first]!.priority) first = i;
    return tasks.splice(first, 1)[0];
  }

  close(): void {
    this.#closed = true;
    for (const task of this.#tasks.splice(0)) task.cancel();
  }
}
