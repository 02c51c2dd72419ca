import { actorCullingShader, CullingLayout } from "@coppice/shaders/internal";
import { dispatch, type Frame, type Gpu } from "../frame.ts";
import type { Recipe } from "../gpu/program.ts";
import { WordBuffer } from "../gpu/word_buffer.ts";
import { FAR_TILES, findFarTiles } from "../passes/far_tiles.ts";
import type { GpuLevel } from "./gpu_mesh.ts";
import type { Placement } from "./placements.ts";

const { DRAW_WORDS, CANDIDATE_WORDS } = CullingLayout;
const INSTANCE_WORDS = 4, WORD_BYTES = 4, MOST_GROUPS = 4096;

const CULLING = { label: "culling", shader: actorCullingShader };

/** The pipelines that a {@linkcode DrawList} culls with. */
export const CULLING_RECIPES: readonly Recipe[] = [FAR_TILES, CULLING];

/** The instances of one level of one mesh that one pipeline draws. */
interface Batch {
  readonly placements: Placement[];
  count: number;
  /** Its place among the draws, and that of its first instance. */
  draw: number;
  first: number;
}

/** A frame's actors, gathered into instanced draws. The GPU leaves out of each those that voxels hide. */
export class DrawList {
  readonly #gpu: Gpu;
  readonly #batches = new Map<Recipe, Map<GpuLevel, Batch>>();
  readonly #candidates: WordBuffer;
  readonly #draws: WordBuffer;
  readonly #instances: WordBuffer;

  /** Starts empty. */
  constructor(gpu: Gpu) {
    const { device } = gpu, { INDIRECT, STORAGE, VERTEX } = GPUBufferUsage;
    this.#gpu = gpu;
    this.#candidates = new WordBuffer(device, "actor candidates", STORAGE);
    this.#draws = new WordBuffer(device, "actor draws", STORAGE | INDIRECT);
    this.#instances = new WordBuffer(device, "actor instances", STORAGE | VERTEX);
  }

  /** Empties it. A batch that was in use keeps its array for the next frame. */
  clear(): void {
    this.#batches.forEach((batches) => {
      batches.forEach((batch, level) => batch.count === 0 ? batches.delete(level) : batch.count = 0);
    });
  }

  /** Adds one level of an actor, or one part of it. */
  add(recipe: Recipe, level: GpuLevel, placement: Placement): void {
    if (level.indexCount === 0) return;
    let batches = this.#batches.get(recipe), batch = batches?.get(level);
    if (!batches) this.#batches.set(recipe, batches = new Map());
    if (!batch) batches.set(level, batch = { placements: [], count: 0, draw: 0, first: 0 });
    batch.placements[batch.count++] = placement;
  }

  /** Encodes the culling, which reads this frame's rays. Returns whether there is anything to draw. */
  cull(frame: Frame): boolean {
    frame.actorCount = this.#upload();
    if (frame.actorCount === 0) return false;
    findFarTiles(frame);
    dispatch(frame, CULLING, Math.min(frame.actorCount, MOST_GROUPS));
    return true;
  }

  /** Encodes the draws. */
  draw(frame: Frame, pass: GPURenderPassEncoder): void {
    let bound: GPUBuffer | undefined;
    this.#batches.forEach((batches, recipe) => {
      if (batches.size > 0) frame.programs.get(recipe).use(pass, frame.resources);
      batches.forEach(({ count, draw, first }, { vertices, indices, indexFormat, group }) => {
        if (count === 0) return;
        if (group) pass.setBindGroup(1, group);
        // An indirect draw may start at another instance than 0 only on some devices.
        pass.setVertexBuffer(0, this.#instances.binding.buffer, first * INSTANCE_WORDS * WORD_BYTES);
        if (vertices !== bound) {
          pass.setVertexBuffer(1, bound = vertices);
          pass.setIndexBuffer(indices, indexFormat);
        }
        pass.drawIndexedIndirect(this.#draws.binding.buffer, draw * DRAW_WORDS * WORD_BYTES);
      });
    });
  }

  /** Frees its buffers. */
  destroy(): void {
    for (const buffer of [this.#candidates, this.#draws, this.#instances]) buffer.destroy();
  }

  /** Returns how many candidates there are. */
  #upload(): number {
    const draws = this.#draws, { resources } = this.#gpu;
    let count = 0, drawCount = 0;
    this.#batches.forEach((batches) => {
      batches.forEach((batch, { firstIndex, indexCount }) => {
        batch.draw = drawCount++;
        batch.first = count;
        count += batch.count;
        draws.reserve(drawCount * DRAW_WORDS);
        const at = batch.draw * DRAW_WORDS, words = draws.words.fill(0, at, at + DRAW_WORDS);
        words[at] = indexCount, words[at + 2] = firstIndex;
        this.#writeCandidates(batch);
      });
    });
    this.#instances.reserve(count * INSTANCE_WORDS);
    // The culling writes these, so there is nothing to send.
    this.#instances.fit(count * INSTANCE_WORDS);
    this.#candidates.upload(count * CANDIDATE_WORDS);
    draws.upload(drawCount * DRAW_WORDS);
    resources.actorCandidates = this.#candidates.binding;
    resources.actorDraws = draws.binding;
    resources.actorInstances = this.#instances.binding;
    return count;
  }

  #writeCandidates({ placements, count, draw, first }: Batch): void {
    this.#candidates.reserve((first + count) * CANDIDATE_WORDS);
    const { words, floats } = this.#candidates;
    for (let i = 0, at = first * CANDIDATE_WORDS; i < count; i++, at += CANDIDATE_WORDS) {
      const { box, matrix, matrixBefore, veil } = placements[i]!;
      for (let axis = 0; axis < 3; axis++) floats[at + axis] = box[axis]!, floats[at + 4 + axis] = box[3 + axis]!;
      words[at + 3] = draw, words[at + 7] = first;
      words[at + 8] = matrix, words[at + 9] = matrixBefore, words[at + 10] = veil;
    }
  }
}
