import { voxelSize as defaultVoxelSize } from "@coppice/units";
import { type Box, scale } from "../geometry.ts";
import { type Executor, InlineExecutor, type Job } from "../jobs/mod.ts";
import type { PackedBlocks } from "../packed_blocks.ts";
import type { VoxelScene } from "../scene.ts";
import type { Volume } from "../volume.ts";
import { Attention, type AttentionOptions } from "./_attention.ts";
import { MemoryBudget } from "./_budget.ts";
import { Pace } from "./_pace.ts";
import { type Change, MAX_ATTEMPTS } from "./_plan.ts";
import { type RingLayout, ringLayout } from "./_ring_layout.ts";
import { ShownWorld } from "./_shown_world.ts";
import { Swap } from "./_swap.ts";
import type { TileNode } from "./_tile_tree.ts";
import type { EditedBlock } from "./edits.ts";
import type { Progress, StreamerOptions, StreamerStats } from "./options.ts";
import { type TileInput, tileJob } from "./tile_job.ts";
import type { Viewer } from "./viewer.ts";

const DEFAULT_MEMORY_BYTES = 2 ** 30;
/** A renderer then takes up to twice as long again to encode and upload what came, in the same frame. */
const DEFAULT_UPDATE_MS = 1.25;
/** Changes under way for each worker: enough to last it a slow frame, and few enough to bound what waits in memory. */
const SWAPS_PER_WORKER = 12;
/** A tile takes this many times its packed size once it is in a ring, with a new chunk's tables and page ends. */
const STORAGE_OVERHEAD = 1.25;

/**
 * Keeps a world in rings around its viewers: full detail nearby, then cells 2, 4, 8... voxels wide. Each piece of
 * ground is in exactly one ring at every moment. Draw `scene` and `volumes`, and call `update` once a frame.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * import { VoxelPalette } from "@coppice/voxel";
 * import { Streamer } from "@coppice/voxel/streaming";
 *
 * const palette = new VoxelPalette();
 * const shell = palette.intern(palette.materials.add({ name: "stone" }));
 * const bounds = { min: [-4096, -64, -4096], max: [4096, 64, 4096] } as const;
 * const streamer = new Streamer({
 *   palette,
 *   bounds,
 *   radius: 4,
 *   generator: (tile) => tile.stamp([{ kind: "box", min: bounds.min, max: [4096, 0, 4096], shell }]),
 * });
 * await streamer.settle([{ position: [0, 2, 0] }]);
 * assert.equal(streamer.scene.get(0, -1, 0), shell);
 * ```
 */
export class Streamer {
  /** Ring 0, at full detail. What is written to it is kept as an edit. */
  readonly scene: VoxelScene;
  /** The coarser rings, nearest first. */
  readonly volumes: readonly Volume[];
  readonly #world: ShownWorld;
  readonly #layout: RingLayout;
  readonly #executor: Executor;
  readonly #job: Job<TileInput, PackedBlocks>;
  readonly #updateMs: number;
  readonly #onError: (error: Error) => void;
  readonly #attentionOptions: AttentionOptions;
  readonly #budget = new MemoryBudget();
  readonly #pace = new Pace();
  readonly #holds = new Set<{ readonly box: Box }>();
  /** The changes under way, soonest first. */
  #swaps = new Map<TileNode, Swap>();
  #attention: Attention;
  #planIsStale = true;
  #planWaited = false;
  #pending = 0;
  #applied = 0;
  #settling = 0;
  #closed = false;
  #wake = Promise.withResolvers<void>();

  /** Starts empty: tiles come with `update` or `settle`. */
  constructor(options: StreamerOptions) {
    const { voxelSize = defaultVoxelSize(), altitude } = options;
    this.#layout = ringLayout(options, voxelSize);
    this.#world = new ShownWorld(options, this.#layout.rings, (box) => this.#onEdit(box));
    this.scene = this.#world.scene;
    this.volumes = this.#world.rings.volumes.slice(1);
    this.#executor = options.executor ?? new InlineExecutor();
    this.#job = tileJob(options.generator);
    this.#updateMs = options.updateMs ?? DEFAULT_UPDATE_MS;
    this.#onError = options.onError ?? console.error;
    this.#budget.limit = options.memoryBytes ?? DEFAULT_MEMORY_BYTES;
    const top = options.bounds.max[1] * voxelSize, treetops = this.#layout.radius * voxelSize;
    this.#attentionOptions = { voxelSize, canopy: altitude ? (x, z) => altitude(x, z) + treetops : () => top };
    this.#attention = new Attention([], this.#attentionOptions);
  }

  /** The most bytes that the rings and edits may hold. Lower it, and later updates draw the rings in. */
  get memoryBytes(): number {
    return this.#budget.limit;
  }

  set memoryBytes(bytes: number) {
    this.#budget.limit = bytes;
    this.#invalidate();
  }

  /** Whether the rings were all that the viewers need at the last update. */
  get settled(): boolean {
    return !this.#planIsStale && this.#pending === 0;
  }

  /** Its memory, tiles and backlog. */
  get stats(): StreamerStats {
    const tiles = this.#world.rings.volumes.map(() => 0);
    for (const leaf of this.#world.forest.leaves()) tiles[leaf.ring]! += Number(leaf.shown);
    return { bytes: this.#world.bytes, tiles, pending: this.#pending, reach: this.#budget.reach };
  }

  /** Swaps in tiles that have come, for about `updateMs`, and asks for those that the viewers need next. */
  update(viewers: readonly Viewer[]): void {
    const deadline = performance.now() + this.#updateMs;
    this.#watch(viewers);
    const full = this.#applyArrived(deadline);
    // Planning walks every tile, so it sits out a frame that swaps have filled, but never two in a row.
    this.#planWaited = full && !this.#planWaited;
    if (this.#planIsStale && !this.#planWaited) this.#plan();
  }

  /**
   * Generates all that the viewers (by default, the last ones given) need, as fast as it can. It skips the coarse
   * tiles that `update` would show on the way, and does not keep to `updateMs`.
   */
  async settle(
    viewers?: readonly Viewer[],
    { onProgress }: { onProgress?: (progress: Progress) => void } = {},
  ): Promise<void> {
    if (viewers) this.#watch(viewers);
    const before = this.#applied;
    this.#settling++;
    try {
      this.#invalidate();
      while (true) {
        this.#checkOpen();
        this.#applyArrived(Infinity);
        // Planning walks every tile, so it waits until the workers are about to run short.
        if (this.#swaps.size <= this.#window / 2) {
          this.#plan();
          onProgress?.({ done: this.#applied - before, total: this.#applied - before + this.#pending });
        }
        if (this.settled) return;
        if (this.#swaps.size > 0) await this.#wake.promise;
      }
    } finally {
      this.#settling--;
    }
  }

  /** Whether `scene` holds the ground in a box of metres. Until it does, physics should keep what is there still. */
  isReady(box: Box): boolean {
    return this.#world.forest.isDetailed(this.#toVoxels(box));
  }

  /** Keeps the columns of a box of metres at full detail wherever the viewers go, until the returned function is called. */
  hold(box: Box): () => void {
    const hold = { box: this.#toVoxels(box) };
    this.#holds.add(hold);
    this.#invalidate();
    return () => {
      if (this.#holds.delete(hold)) this.#invalidate();
    };
  }

  /** Every edited block. It first waits for the ground under anything that was written beyond ring 0. */
  async edits(): Promise<EditedBlock[]> {
    if (this.#world.strays.size > 0) await this.settle();
    if (this.#world.strays.size > 0) {
      throw new Error("Cannot list the edits: the ground under some could not be generated");
    }
    return this.#world.edits.within();
  }

  /** Tries again every tile that has failed. */
  retry(): void {
    this.#world.forest.forgetFailures();
    this.#invalidate();
  }

  /** Cancels its jobs. The rings stay as they are, and can no longer be updated. */
  close(): void {
    this.#closed = true;
    for (const swap of this.#swaps.values()) this.#abandon(swap);
  }

  get #window(): number {
    return SWAPS_PER_WORKER * this.#executor.concurrency;
  }

  #toVoxels({ min, max }: Box): Box {
    if ([...min, ...max].some(Number.isNaN)) throw new RangeError(`Cannot use the box from (${min}) to (${max})`);
    const perMetre = 1 / this.scene.world.voxelSize,
      [x0, y0, z0] = scale(min, perMetre),
      [x1, y1, z1] = scale(max, perMetre);
    return {
      min: [Math.floor(x0), y0, Math.floor(z0)],
      max: [Math.max(x1, Math.floor(x0) + 1), y1, Math.max(z1, Math.floor(z0) + 1)],
    };
  }

  #checkOpen(): void {
    if (this.#closed) throw new Error("Cannot update a streamer that is closed");
  }

  #invalidate(): void {
    this.#planIsStale = true;
    this.#signal();
  }

  #signal(): void {
    this.#wake.resolve();
    this.#wake = Promise.withResolvers();
  }

  #watch(viewers: readonly Viewer[]): void {
    this.#checkOpen();
    const attention = new Attention(viewers, this.#attentionOptions);
    if (attention.resembles(this.#attention)) return;
    if (this.#budget.reach < 1 && this.#pending < this.#window) this.#budget.ease(this.#world.bytes);
    this.#attention = attention;
    this.#invalidate();
  }

  /** A tile on its way was generated without this edit, and would hide it. */
  #onEdit(box: Box): void {
    for (const swap of this.#swaps.values()) {
      if (swap.change.node.children && swap.change.node.touches(box)) this.#abandon(swap);
    }
    this.#invalidate();
  }

  #abandon(swap: Swap): void {
    swap.cancel();
    this.#swaps.delete(swap.change.node);
    this.#invalidate();
  }

  #plan(): void {
    const { radius, horizon, unseen } = this.#layout, budget = this.#budget;
    const held = [...[...this.#holds].map(({ box }) => box), ...this.#world.strays.values()];
    const demand = { attention: this.#attention, held, radius: radius * budget.reach, horizon, unseen };
    let changes = this.#world.forest.plan({ ...demand, direct: this.#settling > 0 });
    this.#pending = changes.length;
    this.#planIsStale = false;
    if (!budget.exhausted && this.#world.bytes > budget.limit) budget.squeezed = true;
    if (budget.squeezed) {
      changes = changes.filter((change) => !addsDetail(change));
      this.#makeRoom(changes.length > 0);
    }

    const earlier = this.#swaps;
    this.#swaps = new Map();
    for (const change of changes) {
      const kept = earlier.get(change.node)?.change.kind === change.kind ? earlier.get(change.node) : undefined;
      // What has started runs on, unless it has fallen far back in the queue.
      if (this.#swaps.size >= (kept ? 2 : 1) * this.#window) continue;
      if (kept) earlier.delete(change.node);
      const swap = kept ?? this.#start(change);
      swap.reprioritise(change.priority);
      this.#swaps.set(change.node, swap);
    }
    for (const stale of earlier.values()) stale.cancel();
  }

  /** Gives memory back: by compacting, by waiting for tiles to be coarsened, and at last by drawing the rings in. */
  #makeRoom(coarsening: boolean): void {
    const due = !coarsening || !this.#budget.allows(this.#world.bytes);
    if (!(due && this.#world.rings.reclaim()) && !coarsening) this.#budget.shrink();
    this.#planIsStale = true;
  }

  #start(change: Change): Swap {
    const submit = (tile: TileNode) => this.#executor.submit(this.#job, this.#world.inputFor(tile));
    return new Swap(change, this.#world.tilesFor(change), submit, () => this.#signal());
  }

  /** Makes the soonest swap that is ready, and any others that fit before the deadline. Returns whether time ran out. */
  #applyArrived(deadline: number): boolean {
    let made = false, left = false;
    for (const swap of this.#swaps.values()) {
      if (!swap.blocks && !swap.failure) continue;
      const start = performance.now(), { bytes } = swap;
      if (made && start + this.#pace.foresee(bytes) >= deadline) {
        left = true;
        continue;
      }
      this.#swaps.delete(swap.change.node);
      made = this.#planIsStale = true;
      this.#apply(swap);
      this.#pace.note(bytes, performance.now() - start);
    }
    return left || (made && performance.now() > deadline);
  }

  #apply({ change, tiles, blocks, bytes, failure }: Swap): void {
    if (failure) return this.#fail(change, failure.tile, failure.error);
    if (addsDetail(change) && !this.#budget.allows(this.#world.bytes + STORAGE_OVERHEAD * bytes)) {
      if (!this.#budget.exhausted) return void (this.#budget.squeezed = true);
      change.node.failures = MAX_ATTEMPTS;
      return this.#fail(change, change.node, new RangeError(`it does not fit in ${this.memoryBytes} bytes`));
    }
    this.#world.apply(change, tiles, blocks!);
    this.#applied++;
  }

  #fail({ node }: Change, tile: TileNode, cause: unknown): void {
    if (++node.failures < MAX_ATTEMPTS) return;
    const reason = cause instanceof Error ? cause.message : String(cause);
    this.#onError(new Error(`Cannot generate ${this.#world.describe(tile)}: ${reason}`, { cause }));
  }
}

function addsDetail({ kind, node }: Change): boolean {
  return kind === "split" || (kind === "show" && !node.children);
}
