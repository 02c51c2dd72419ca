import type { VoxelScene } from "@coppice/voxel";
import { WAIT, type Work } from "../work.ts";
import type { Cut, Cutting, CuttingOptions } from "./cut.ts";
import { Pace } from "./pace.ts";

interface Job extends CuttingOptions {
  readonly work: Work<Cut>;
  readonly pace: Pace;
  readonly scene: VoxelScene;
  cut?: Cut;
  error?: unknown;
}

/** The cuts that are being spread over frames. They are made one at a time, in the order that they were asked for. */
export class Cuttings {
  readonly #jobs: Job[] = [];
  #running = false;

  get size(): number {
    return this.#jobs.length;
  }

  /** Queues a cut of a world or its pieces. */
  add(scene: VoxelScene, start: (pace: Pace) => Work<Cut>, { onDone }: CuttingOptions): Cutting {
    const pace = new Pace(false), job: Job = { work: start(pace), pace, scene, onDone };
    this.#jobs.push(job);
    scene.unfinished.add(this);
    return {
      get cut() {
        return job.cut;
      },
      finish: () => {
        if (this.#jobs.includes(job)) this.finish(job);
        if (job.cut) return job.cut;
        throw job.error ?? new Error("Cannot finish a cut from a listener to the changes that it makes");
      },
    };
  }

  /**
   * Works for about so many milliseconds of a frame that is so many seconds long, and always does something. Long steps come
   * in runs, so it stops if another like the last would overrun.
   */
  advance(ms: number, seconds: number): void {
    let now = performance.now();
    const deadline = now + ms;
    for (let job; !this.#running && (job = this.#jobs[0]);) {
      if (this.#resume(job)) return void (job.pace.waited += seconds);
      const before = now;
      now = performance.now();
      if (now + (now - before) >= deadline) return;
    }
  }

  /** Finishes them all, or up to one. A listener that is hearing of a cut's own change cannot make it go on. */
  finish(last: Job | undefined = this.#jobs.at(-1)): void {
    while (!this.#running && last && this.#jobs.includes(last)) {
      const job = this.#jobs[0]!;
      job.pace.hurried = true;
      this.#resume(job);
    }
  }

  /** Returns whether the job must wait. */
  #resume(job: Job): boolean {
    let step: ReturnType<Job["work"]["next"]> | undefined;
    this.#running = true;
    try {
      step = job.work.next();
    } catch (error) {
      throw job.error = error;
    } finally {
      this.#running = false;
      if (step?.done !== false) this.#end(job);
    }
    if (!step.done) return step.value === WAIT;
    job.cut = step.value;
    job.onDone?.(job.cut);
    return false;
  }

  #end({ pace, scene }: Job): void {
    this.#jobs.shift();
    pace.close();
    if (this.#jobs.length === 0) scene.unfinished.delete(this);
  }
}
