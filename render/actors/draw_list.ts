import type { GpuLevel, GpuMesh } from "./gpu_mesh.ts";
import { WordBuffer } from "./word_buffer.ts";

/** The two words of each instance of one level of one mesh. */
interface Batch {
  readonly words: number[];
  count: number;
  first: number;
}

/** One pass's instances, gathered into an instanced draw for each level of each mesh. */
export class DrawList {
  readonly #batches = new Map<GpuLevel, Batch>();
  readonly #instances: WordBuffer;
  #count = 0;

  /** Starts empty. */
  constructor(device: GPUDevice) {
    this.#instances = new WordBuffer(device, "actor instances", GPUBufferUsage.VERTEX);
  }

  /** Whether there is nothing to draw. */
  get isEmpty(): boolean {
    return this.#count === 0;
  }

  /** Empties it. A batch that was in use keeps its array for the next frame. */
  clear(): void {
    this.#count = 0;
    this.#batches.forEach((batch, level) => batch.count === 0 ? this.#batches.delete(level) : batch.count = 0);
  }

  /** Adds an instance, with the two words that the vertex shader gets for it. */
  add(level: GpuLevel, matrix: number, extra: number): void {
    if (level.indexCount === 0) return;
    let batch = this.#batches.get(level);
    if (!batch) this.#batches.set(level, batch = { words: [], count: 0, first: 0 });
    batch.words[batch.count * 2] = matrix;
    batch.words[batch.count++ * 2 + 1] = extra;
    this.#count++;
  }

  /** Encodes the draws, once a frame. `usePipeline` is called whenever a mesh needs another than the one before. */
  draw(pass: GPURenderPassEncoder, usePipeline: (mesh: GpuMesh) => void): void {
    if (this.isEmpty) return;
    this.#upload();
    pass.setVertexBuffer(0, this.#instances.binding.buffer);
    let last: GpuMesh | undefined;
    this.#batches.forEach(({ count, first }, { owner, vertices, indices, indexFormat, indexCount }) => {
      if (count === 0) return;
      if (owner.kind !== last?.kind || owner.leafy !== last.leafy) usePipeline(last = owner);
      pass.setVertexBuffer(1, vertices);
      pass.setIndexBuffer(indices, indexFormat);
      pass.drawIndexed(indexCount, count, 0, 0, first);
    });
  }

  /** Frees its buffer. */
  destroy(): void {
    this.#instances.destroy();
  }

  #upload(): void {
    this.#instances.reserve(this.#count * 2);
    const { words } = this.#instances;
    let written = 0;
    for (const batch of this.#batches.values()) {
      batch.first = written / 2;
      for (let i = 0; i < batch.count * 2; i++) words[written++] = batch.words[i]!;
    }
    this.#instances.upload(written);
  }
}
