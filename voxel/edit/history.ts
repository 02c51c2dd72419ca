import type { Box } from "../maths/geometry.ts";
import type { VoxelScene } from "../scene/scene.ts";
import type { WriteOwner } from "../storage/unloaded.ts";
import type { WorldWriter } from "../storage/writer.ts";
import { boxesOf, joinRevisions, restore, type Revision, revisionOutside, RevisionRecorder } from "./revision.ts";

const NOTHING: Revision = new Int32Array();

/**
 * Compresses history.
 *
 * @internal
 */
export interface HistoryCodec {
  pack(bytes: Uint8Array): Uint8Array;
  unpack(bytes: Uint8Array): Uint8Array;
}

/**
 * The way back from one step of editing. What the step wrote where a streamed world was not loaded is recorded again
 * when the ground has come, as only then is it known what was there.
 */
export class Step implements WriteOwner {
  readonly waitingFor = new Set<Box>();
  /** The stack that counts its bytes. */
  stack: StepStack | undefined;
  readonly #scene: VoxelScene;
  #revision: Revision = NOTHING;
  /** Stands in for the revision once the step has been squeezed. */
  #packed: { readonly bytes: Uint8Array; readonly codec: HistoryCodec } | undefined;

  /** One compressed step that takes back several, of which none is waiting. They come latest first. */
  static squeeze(steps: readonly Step[], codec: HistoryCodec): Step {
    const revisions = steps.map((step) => step.#unpacked()), step = new Step(steps[0]!.#scene);
    const all = new Int32Array(revisions.reduce((sum, { length }) => sum + length, 0));
    revisions.reduce((at, revision) => (all.set(revision, at), at + revision.length), 0);
    step.#packed = { bytes: codec.pack(new Uint8Array(all.buffer)), codec };
    return step;
  }

  constructor(scene: VoxelScene) {
    this.#scene = scene;
  }

  get bytes(): number {
    return (this.#packed?.bytes ?? this.#revision).byteLength;
  }

  /** Whether there is nothing to take back. */
  get isEmpty(): boolean {
    return this.bytes === 0 && this.waitingFor.size === 0;
  }

  /** Runs `edit`, and adds what it writes to the step, even if it throws half way. */
  record<Result>(edit: () => Result): Result {
    const stop = this.#scene.unloaded?.attribute(this);
    try {
      return this.#observe(edit);
    } finally {
      stop?.();
    }
  }

  complete(column: Box, write: () => void): void {
    if (this.waitingFor.delete(column)) this.#become(revisionOutside(this.#revision, column));
    this.#observe(write);
  }

  /** Puts back the voxels that the step changed. */
  takeBack(writer: WorldWriter): void {
    this.#revision = this.#unpacked();
    this.#packed = undefined;
    // By the time that it is repeated, the step has been completed in that column.
    const write = (through: WorldWriter) => restore(through, this.#revision);
    writer.blend(() => write(writer));
    writer.unloaded?.repeat([...this.waitingFor, ...boxesOf(this.#revision)], writer.clip, () => write);
  }

  #unpacked(): Revision {
    return this.#packed ? new Int32Array(this.#packed.codec.unpack(this.#packed.bytes).slice().buffer) : this.#revision;
  }

  #observe<Result>(edit: () => Result): Result {
    const recorder = new RevisionRecorder(this.#scene.world), stop = this.#scene.beforeWrite(recorder);
    try {
      return edit();
    } finally {
      stop();
      this.#become(joinRevisions(recorder.finish(), this.#revision));
    }
  }

  #become(revision: Revision): void {
    if (this.stack) this.stack.bytes += revision.byteLength - this.bytes;
    this.#revision = revision;
  }
}

/** Steps, with their total size. Nothing that it does costs more for a longer history. */
export class StepStack {
  bytes = 0;
  readonly #steps = new Map<number, Step>();
  #oldest = 0;

  get size(): number {
    return this.#steps.size;
  }

  push(step: Step): void {
    this.#steps.set(this.#oldest + this.size, step);
    this.bytes += step.bytes;
    step.stack = this;
  }

  /** Takes off the latest step. */
  pop(): Step | undefined {
    return this.#take(this.#oldest + this.size - 1);
  }

  /** Makes its steps one, and compresses that, unless any is still waiting for its ground. */
  squeeze(codec: HistoryCodec): void {
    if (this.size === 0 || this.#steps.values().some(({ waitingFor }) => waitingFor.size > 0)) return;
    this.push(Step.squeeze(Array.from({ length: this.size }, () => this.pop()!), codec));
  }

  /** Forgets the oldest step, of which there must be one. */
  dropOldest(): void {
    this.#take(this.#oldest++);
  }

  #take(place: number): Step | undefined {
    const step = this.#steps.get(place);
    if (!step) return undefined;
    this.#steps.delete(place);
    this.bytes -= step.bytes;
    step.stack = undefined;
    return step;
  }
}
