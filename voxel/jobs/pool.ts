import "../disposal.ts";
import { freeBuffers } from "./buffers.ts";
import { InlineExecutor } from "./inline.ts";
import type { Executor, Job, Task, TaskOptions } from "./job.ts";
import { type Bulletin, describeJob, type Reply, type Request } from "./messages.ts";
import { type QueuedTask, TaskQueue } from "./queue.ts";

/** How to make a {@linkcode WorkerPool}. */
export interface WorkerPoolOptions {
  /** Starts a worker whose entry calls `serveJobs`. It is called as workers are needed, and to replace a dead one. */
  readonly createWorker: () => Worker;
  /** The most workers at once; by default, one for each core. */
  readonly workers?: number;
  /** A worker that spends longer than this on one task is taken for dead. Two minutes by default. */
  readonly timeoutMs?: number;
}

/** Tasks sent ahead to each worker, so that it does not idle while this thread is busy drawing. */
const TASKS_PER_WORKER = 4;
/** A worker that this many tasks in a row were kept from is let go, as its heap takes over 100 MB. */
const PASSED_OVER_TASKS = 500;
const DEFAULT_TIMEOUT_MS = 120_000;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

interface Member {
  readonly worker: Worker;
  /** In the order sent: the first is running. */
  readonly tasks: QueuedTask[];
  readonly jobs: Set<number>;
  /** How many tasks it has been kept from since it was last sent one. */
  passedOver: number;
  watchdog?: ReturnType<typeof setTimeout>;
}

/**
 * Runs jobs on workers. A job that throws, and a worker that dies or hangs, each fail one task; the rest carry on.
 * Workers keep a process alive, so {@linkcode WorkerPool.close} the pool or declare it with `using`.
 */
export class WorkerPool implements Executor {
  /** The most workers at once. */
  readonly concurrency: number;
  readonly #createWorker: () => Worker;
  readonly #timeoutMs: number;
  readonly #queue = new TaskQueue();
  readonly #inline = new InlineExecutor();
  readonly #members = new Set<Member>();
  readonly #jobIds = new WeakMap<object, number>();
  readonly #unusedJobs = new FinalizationRegistry<number>((id) => this.#forget(id));
  #nextJobId = 0;
  #dispatchQueued = false;

  /** Starts no worker until there is a task for it, or `start` is called. */
  constructor({ createWorker, workers = navigator.hardwareConcurrency, timeoutMs }: WorkerPoolOptions) {
    if (!Number.isInteger(workers) || workers < 1) {
      throw new RangeError(`Cannot make a pool of ${workers} workers: it needs a whole number, 1 or more`);
    }
    if (timeoutMs !== undefined && !(timeoutMs > 0)) {
      throw new RangeError(`Cannot make a pool with a timeout of ${timeoutMs} ms: it must be above 0`);
    }
    this.concurrency = workers;
    this.#createWorker = createWorker;
    this.#timeoutMs = Math.min(timeoutMs ?? DEFAULT_TIMEOUT_MS, LONGEST_TIMER_MS);
  }

  /** Starts all of its workers now, so that they load their code while this thread does something else. */
  start(): void {
    while (!this.#queue.closed && this.#members.size < this.concurrency) this.#hire();
  }

  /** Queues one input of a job. A job that holds a closure runs on this thread. */
  submit<Input, Output>(job: Job<Input, Output>, input: Input, options: TaskOptions = {}): Task<Output> {
    if (!describeJob(job)) return this.#inline.submit(job, input, options);
    const task = this.#queue.add(job, input, options);
    // Tasks submitted together are all queued before any starts, so that their priorities count.
    if (!this.#dispatchQueued) queueMicrotask(() => this.#dispatch());
    this.#dispatchQueued = true;
    return task;
  }

  /** Cancels every task and ends the workers. */
  close(): void {
    this.#inline.close();
    this.#queue.close();
    for (const member of this.#members) for (const task of this.#retire(member)) task.cancel();
  }

  /** Closes the pool at the end of a `using` block. */
  [Symbol.dispose](): void {
    this.close();
  }

  #dispatch(): void {
    this.#dispatchQueued = false;
    for (let task; (task = this.#queue.peek());) {
      const most = Math.min(task.workers, this.concurrency), open = [...this.#members], spares = open.splice(most);
      let idlest: Member | undefined;
      for (const member of open) if (!idlest || member.tasks.length < idlest.tasks.length) idlest = member;
      if (idlest?.tasks.length && open.length < most) idlest = undefined;
      if (idlest && idlest.tasks.length >= TASKS_PER_WORKER && !task.eager) return;
      this.#queue.take(task);
      try {
        this.#send(idlest ?? this.#hire(), task);
      } catch (error) {
        task.reject(error);
      }
      for (const spare of spares) if (++spare.passedOver >= PASSED_OVER_TASKS && !spare.tasks[0]) this.#retire(spare);
    }
  }

  #hire(): Member {
    const member: Member = { worker: this.#createWorker(), tasks: [], jobs: new Set(), passedOver: 0 };
    member.worker.onmessage = ({ data }: MessageEvent<Reply | Bulletin>) =>
      "news" in data ? this.#relay(member, data) : this.#receive(member, data);
    member.worker.onmessageerror = () => this.#bury(member, "sent a reply that cannot be read");
    member.worker.onerror = (event) => {
      event.preventDefault();
      this.#bury(member, `died: ${event.message ?? "its script did not load"}`);
    };
    this.#members.add(member);
    return member;
  }

  #send(member: Member, task: QueuedTask): void {
    let job = this.#jobIds.get(task.job);
    if (job === undefined) {
      this.#jobIds.set(task.job, job = this.#nextJobId++);
      this.#unusedJobs.register(task.job, job);
    }
    const definition = member.jobs.has(job) ? undefined : describeJob(task.job);
    member.worker.postMessage({ job, definition, input: task.input } satisfies Request);
    member.jobs.add(job);
    member.passedOver = 0;
    if (member.tasks.push(task) === 1) this.#watch(member);
  }

  #receive(member: Member, reply: Reply): void {
    const task = member.tasks.shift();
    if ("error" in reply) task?.reject(reply.error);
    else if (task?.settled) freeBuffers(reply.output);
    else task?.resolve(reply.output);
    this.#watch(member);
    this.#dispatch();
  }

  #relay(from: Member, bulletin: Bulletin): void {
    for (const peer of this.#members) {
      if (peer !== from && peer.jobs.has(bulletin.job)) peer.worker.postMessage(bulletin);
    }
  }

  #watch(member: Member): void {
    clearTimeout(member.watchdog);
    if (member.tasks.length === 0) return;
    member.watchdog = setTimeout(() => this.#bury(member, `gave no answer in ${this.#timeoutMs} ms`), this.#timeoutMs);
  }

  #bury(member: Member, what: string): void {
    const [running, ...waiting] = this.#retire(member);
    running?.reject(new Error(`Cannot finish a job: its worker ${what}`));
    this.#queue.putBack(waiting);
    this.#dispatch();
  }

  #retire(member: Member): QueuedTask[] {
    clearTimeout(member.watchdog);
    member.worker.terminate();
    this.#members.delete(member);
    return member.tasks.splice(0);
  }

  /** Lets workers free what they built for a job that nobody can submit any more. */
  #forget(job: number): void {
    for (const { worker, jobs } of this.#members) {
      if (jobs.delete(job)) worker.postMessage({ forget: job } satisfies Request);
    }
  }
}
