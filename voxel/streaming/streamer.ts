import { voxelSize as defaultVoxelSize } from "@coppice/units";
import { InlineExecutor } from "../jobs/mod.ts";
import { scaled } from "../maths/axes.ts";
import type { Box } from "../maths/geometry.ts";
import type { VoxelScene } from "../scene/scene.ts";
import type { Volume } from "../scene/volume.ts";
import { Attention, type AttentionOptions } from "./attention.ts";
import { MemoryBudget } from "./budget.ts";
import { type SubmitTile, withCache } from "./cache/cached_tiles.ts";
import type { EditedBlock } from "./edits.ts";
import { Motion } from "./motion.ts";
import type { Progress, StreamerOptions, StreamerStats } from "./options.ts";
import { Pace } from "./pace.ts";
import { Pipeline } from "./pipeline.ts";
import { type Change, MAX_ATTEMPTS } from "./plan.ts";
import { type RingLayout, ringLayout } from "./ring_layout.ts";
import { ShownWorld } from "./shown_world.ts";
import type { Swap } from "./swap.ts";
import { tileJob } from "./tile_job.ts";
import type { TileNode } from "./tile_tree.ts";
import type { Viewer } from "./viewer.ts";

const DEFAULT_MEMORY_BYTES = 2 ** 30;
/** Each tile costs this thread two messages, so an update asks for only this many for each of its milliseconds. */
const TILES_PER_MS = 5;
/** Tiles under way for each worker: enough to last it a slow frame, and few enough to bound what waits in memory. */
const TILES_PER_WORKER = 16;
/** While settling, this thread is often building shaders, each of which takes far longer than a frame. */
const SETTLING_TILES_PER_WORKER = 48;
/** Planning walks every tile, so what follows from the changes just made is planned only this often. */
const FOLLOW_UP_MS = 50;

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
  readonly #pipeline: Pipeline;
  readonly #pace: Pace;
  readonly #motion = new Motion();
  readonly #onError: (error: Error) => void;
  readonly #attentionOptions: AttentionOptions;
  readonly #budget = new MemoryBudget();
  readonly #holds = new Set<{ readonly box: Box }>();
  /** The viewers as they were last given, and as the plan has them. */
  #latest: Attention;
  #attention: Attention;
  /** Whether what the rings should be has changed since the last plan. */
  #planIsStale = true;
  /** When that was made, how many changes it found, and how many had ended by then. */
  #planned = { at: -Infinity, changes: 0, ended: 0 };
  /** When the last update that had work to do ended. */
  #updatedAt = NaN;
  #settling = 0;
  #settlingExactly = 0;
  #closed = false;
  #wake = Promise.withResolvers<void>();

  /** Starts empty: tiles come with `update` or `settle`. */
  constructor(options: StreamerOptions) {
    const { voxelSize = defaultVoxelSize(), executor = new InlineExecutor(), altitude, cache, fingerprint } = options;
    const job = tileJob(options.generator);
    const workers = () => this.#settling > 0 ? Infinity : this.#pace.liveWorkers;
    const submit: SubmitTile = (input, priority) =>
      executor.submit(job, input, { priority, workers: workers(), eager: this.#isEager });
    if (cache && !fingerprint) throw new TypeError("Cannot cache tiles with no fingerprint to tell their generator by");
    this.#pace = new Pace(options);
    this.#layout = ringLayout(options, voxelSize);
    this.#world = new ShownWorld(options, this.#layout.rings, {
      onEdit: (box) => this.#onEdit(box),
      onNeeded: () => this.#invalidate(),
      onError: (error) => this.#onError(error),
    });
    this.scene = this.#world.scene;
    this.scene.streaming = { hold: (box) => this.hold(box), isReady: (box) => this.isReady(box), altitude };
    this.volumes = this.#world.rings.volumes.slice(1);
    this.#pipeline = new Pipeline(this.#world, {
      window: () =>
        Math.min(workers(), executor.concurrency) * (this.#settling > 0 ? SETTLING_TILES_PER_WORKER : TILES_PER_WORKER),
      submit: cache ? withCache(submit, cache, `${voxelSize} ${fingerprint}`) : submit,
      onReady: () => this.#signal(),
      admits: ({ change, bytes }) => !addsDetail(change) || this.#budget.allows(this.#world.bytes + bytes),
      onDropped: (swap) => this.#onDropped(swap),
    });
    this.#onError = options.onError ?? console.error;
    this.#budget.limit = Math.min(
      options.memoryBytes ?? DEFAULT_MEMORY_BYTES,
      options.budget?.streamingBytes ?? Infinity,
    );
    const top = options.bounds.max[1] * voxelSize, treetops = this.#layout.radius * voxelSize;
    const canopy = altitude ? (x: number, z: number) => altitude(x, z) + treetops : () => top;
    this.#attentionOptions = { voxelSize, canopy, longestLead: this.#layout.radius };
    this.#latest = this.#attention = new Attention([], [], this.#attentionOptions);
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
    return !this.#planIsStale && this.#planned.changes === 0;
  }

  /** Its memory, tiles and backlog. */
  get stats(): StreamerStats {
    const tiles = [...this.#world.shownTiles];
    return { bytes: this.#world.bytes, tiles, pending: this.#pending, reach: this.#budget.reach };
  }

  /** Asks for the tiles that the viewers need next, and takes in those that have come, for about `updateMs`. */
  update(viewers: readonly Viewer[]): void {
    const start = performance.now();
    this.#motion.watch(viewers, start);
    this.#watch(viewers);
    if (this.settled) return;
    const pipeline = this.#pipeline, pace = this.#pace, { at, ended } = this.#planned;
    pace.resume(start - this.#updatedAt);
    const followUp = pipeline.ended > ended && (pipeline.size === 0 || start - at >= FOLLOW_UP_MS);
    if (this.#planIsStale || followUp) this.#plan();
    if (this.#isOpening) pipeline.fill();
    else pipeline.start(Math.max(TILES_PER_MS * pace.updateMs, 1));
    pipeline.deliver(start + pace.updateMs);
    // What has just been taken in leaves room, and the next update may be long in coming.
    if (pace.isStalled && pipeline.ended > this.#planned.ended) {
      this.#plan();
      pipeline.fill();
    }
    this.#updatedAt = performance.now();
  }

  /**
   * Generates all that the viewers (by default, the last ones given) need, as fast as it can. It skips the coarse
   * tiles that `update` would show on the way, and does not keep to `updateMs`. Detail usually lingers a little behind
   * viewers who move on. With `exact` it does not, so rings that fit their budget depend on these viewers alone.
   */
  async settle(
    viewers?: readonly Viewer[],
    { onProgress, exact = false }: { onProgress?: (progress: Progress) => void; exact?: boolean } = {},
  ): Promise<void> {
    if (viewers) {
      this.#motion.reset(viewers, performance.now());
      this.#watch(viewers);
    }
    if (exact) this.#attention = this.#latest;
    this.#settlingExactly += Number(exact);
    try {
      await this.#settleWhile(() => (this.#checkOpen(), true), onProgress);
    } finally {
      this.#settlingExactly -= Number(exact);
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

  /**
   * Every edited block, as it is at this call. It waits for the ground under anything that was written beyond ring 0, and
   * carries on with that even if the streamer is closed meanwhile.
   */
  async edits(): Promise<EditedBlock[]> {
    return (await this.#listEdits()).edits;
  }

  /** As `edits`, but only the blocks that have changed since a mark, with the mark of this call. The first mark is 0. */
  editsSince(mark: number): Promise<{ edits: EditedBlock[]; mark: number }> {
    return this.#listEdits(mark);
  }

  /** Tries again every tile that has failed. */
  retry(): void {
    this.#world.forest.forgetFailures();
    this.#invalidate();
  }

  /** Cancels its jobs. The rings stay as they are, and can no longer be updated. */
  close(): void {
    this.#closed = true;
    this.#pipeline.follow([]);
    this.#invalidate();
  }

  /** At first the workers get all they can take, as this thread is often busy building shaders by then. */
  get #isOpening(): boolean {
    return this.#settling === 0 && (this.#pipeline.ended === 0 || this.#pace.isStalled);
  }

  /** The last tiles of a `settle` are handed out as workers come free, so that none is left with all the slow ones. */
  get #isEager(): boolean {
    return this.#settling > 0 ? this.#pipeline.isFarFromDone : this.#isOpening;
  }

  /** Only a plan can find that nothing is left, as each change may show the need for more. */
  get #pending(): number {
    const { changes, ended } = this.#planned;
    return changes && Math.max(changes - (this.#pipeline.ended - ended), 1);
  }

  async #listEdits(since?: number): Promise<{ edits: EditedBlock[]; mark: number }> {
    for (const edit of this.scene.unfinished) edit.finish();
    const listed = this.#world.listEdits(since), mark = this.#world.edits.count;
    if (!listed()) {
      this.#checkOpen();
      await this.#settleWhile(() => !listed()).finally(() => this.#closed && this.close());
    }
    const edits = listed();
    if (!edits) throw new Error("Cannot list the edits: the ground under some could not be generated");
    return { edits, mark };
  }

  /** A box of metres in voxels. One with no width still reaches into its column. */
  #toVoxels({ min, max }: Box): Box {
    if ([...min, ...max].some(Number.isNaN)) throw new RangeError(`Cannot use the box from (${min}) to (${max})`);
    const { min: [x0, y0, z0], max: [x1, y1, z1] } = scaled({ min, max }, 1 / this.scene.world.voxelSize);
    return {
      min: [Math.floor(x0), y0, Math.floor(z0)],
      max: [Math.max(x1, Math.floor(x0) + 1), y1, Math.max(z1, Math.floor(z0) + 1)],
    };
  }

  async #settleWhile(isWanted: () => boolean, onProgress?: (progress: Progress) => void): Promise<void> {
    const pipeline = this.#pipeline, before = pipeline.made;
    this.#settling++;
    try {
      this.#invalidate();
      while (isWanted()) {
        pipeline.deliver(Infinity);
        // A plan that goes straight to the tiles needed has nothing to follow it up.
        if (this.#planIsStale || pipeline.size === 0) this.#plan();
        pipeline.start(Infinity);
        onProgress?.({ done: pipeline.made - before, total: pipeline.made - before + this.#pending });
        if (this.settled) return;
        if (pipeline.size > 0 && isWanted()) await this.#wake.promise;
      }
    } finally {
      this.#settling--;
    }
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
    const { drifts } = this.#motion;
    if (this.#latest.isOf(viewers, drifts)) return;
    const attention = this.#latest = new Attention(viewers, drifts, this.#attentionOptions);
    if (attention.resembles(this.#attention, this.#layout.radius * this.#budget.reach)) return;
    if (this.#budget.reach < 1 && this.#pending < this.#pipeline.window) this.#budget.ease(this.#world.bytes);
    this.#attention = attention;
    this.#invalidate();
  }

  /** A tile on its way was generated without this edit, and would hide it. */
  #onEdit(box: Box): void {
    const abandoned = this.#pipeline.abandon(({ node }) => node.children !== undefined && node.touches(box));
    if (abandoned || this.#world.bytes > this.#budget.limit) this.#invalidate();
  }

  #plan(): void {
    const { radius, horizon, unseen } = this.#layout, budget = this.#budget;
    const held = [...[...this.#holds].map(({ box }) => box), ...this.#world.strays.columns];
    const demand = { attention: this.#attention, held, radius: radius * budget.reach, horizon, unseen };
    let changes = this.#world.forest.plan({ ...demand, direct: this.#settling > 0, exact: this.#settlingExactly > 0 });
    this.#planned = { at: performance.now(), changes: changes.length, ended: this.#pipeline.ended };
    this.#planIsStale = false;
    if (!budget.exhausted && this.#world.bytes > budget.limit) budget.squeezed = true;
    if (budget.squeezed) {
      changes = changes.filter((change) => !addsDetail(change));
      // Room is made by waiting for tiles to be coarsened, and when none is left, by drawing the rings in.
      if (changes.length === 0) budget.shrink();
      this.#planIsStale = true;
    }
    this.#pace.follow(changes.length, changes.find(addsDetail)?.priority ?? Infinity);
    this.#pipeline.follow(changes);
  }

  /** The next plan asks again for a change that failed or did not fit, unless it is given up here. */
  #onDropped({ change, failure }: Swap): void {
    this.#planIsStale = true;
    if (failure) {
      this.#fail(change, failure.tile, failure.error);
    } else if (this.#budget.exhausted) {
      change.node.failures = MAX_ATTEMPTS;
      this.#fail(change, change.node, new RangeError(`it does not fit in ${this.memoryBytes} bytes`));
    } else {
      this.#budget.squeezed = true;
    }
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
