import type { Task } from "../jobs/mod.ts";
import { Delivery } from "./delivery.ts";
import { type Change, isPressing } from "./plan.ts";
import type { ShownWorld } from "./shown_world.ts";
import { Swap } from "./swap.ts";
import type { PackedTile, TileInput } from "./tile_job.ts";
import type { TileNode } from "./tile_tree.ts";

/** What a {@linkcode Pipeline} asks of its streamer. */
export interface PipelineHost {
  /** Has a tile generated. */
  submit(input: TileInput, priority: number): Task<PackedTile>;
  /** Says how many tiles it takes to keep the workers busy. */
  window(): number;
  /** Is told when a swap's tiles have all come, or one has failed. */
  onReady(): void;
  /** Says whether there is room for a swap whose tiles have come. */
  admits(swap: Swap): boolean;
  /** Is told of a swap that had no room, or has failed. */
  onDropped(swap: Swap): void;
}

/** How far each swap moves the estimate of what swaps cost. */
const LEARNING_RATE = 1 / 8;

/** Carries out planned changes. Each waits its turn, is generated, is shown to observers, and is then made in one step. */
export class Pipeline {
  /** How many changes have been made, and how many have been made or dropped. */
  made = 0;
  ended = 0;
  readonly #world: ShownWorld;
  readonly #host: PipelineHost;
  /** Soonest last. */
  #waiting: Change[] = [];
  /** The changes under way. */
  #swaps = new Map<TileNode, Swap>();
  /** The one among them that is being shown to observers. */
  #delivery: Delivery | undefined;
  /** How long it has lately taken to put a tile in or take one out, listeners included. */
  #tileMs = 0;

  constructor(world: ShownWorld, host: PipelineHost) {
    this.#world = world;
    this.#host = host;
  }

  /** It keeps the soonest changes under way until they hold so many tiles, and starts none past twice that many. */
  get window(): number {
    return this.#host.window();
  }

  /** Whether more changes are waiting than are kept under way. */
  get isFarFromDone(): boolean {
    return this.#waiting.length > this.window;
  }

  /** How many changes are waiting or under way. */
  get size(): number {
    return this.#waiting.length + this.#swaps.size;
  }

  /** Takes a new plan, soonest first, and cancels what is no longer in it. */
  follow(changes: readonly Change[]): void {
    const stale = this.#swaps;
    this.#swaps = new Map();
    this.#waiting = [];
    changes.forEach((change, rank) => {
      const swap = stale.get(change.node);
      // What has started runs on, unless it has fallen far back in the queue, has yet to come, and can wait.
      if (swap?.change.kind === change.kind && (rank < this.window || swap.packed || isPressing(change.priority))) {
        stale.delete(change.node);
        swap.reprioritise(change.priority);
        this.#swaps.set(change.node, swap);
      } else {
        this.#waiting.push(change);
      }
    });
    this.#waiting.reverse();
    for (const swap of stale.values()) this.#cancel(swap);
  }

  /**
   * Cancels the changes under way that `isStale` picks, and returns whether there were any. The next plan brings back those
   * that are still needed.
   */
  abandon(isStale: (change: Change) => boolean): boolean {
    const before = this.#swaps.size;
    for (const swap of this.#swaps.values()) {
      if (!isStale(swap.change)) continue;
      this.#swaps.delete(swap.change.node);
      this.#cancel(swap);
    }
    return this.#swaps.size < before;
  }

  /** Starts waiting changes while there is room, until they have asked for `mostTiles`. */
  start(mostTiles: number): void {
    for (let asked = 0; asked < mostTiles && this.#hasRoom(this.window);) asked += this.#startNext();
  }

  /** Starts as many waiting changes as may ever be under way. */
  fill(): void {
    while (this.#hasRoom(Infinity)) this.#startNext();
  }

  /**
   * Works through the swaps that are ready, soonest first, a block at a time. It takes one step however late it is, but
   * leaves any later swap for the next call if making it would overrun.
   */
  deliver(deadline: number): void {
    for (let first = true; (this.#delivery ??= this.#nextDelivery()); first = false) {
      const delivery = this.#delivery;
      if (!delivery.advance()) {
        const start = performance.now(), size = delivery.swap.tiles.length + delivery.swap.change.node.leaves().length;
        if (!first && start + size * this.#tileMs > deadline) return;
        this.#delivery = undefined;
        this.#end(delivery.swap);
        this.made++;
        this.#world.apply(delivery);
        this.#tileMs += LEARNING_RATE * ((performance.now() - start) / size - this.#tileMs);
      }
      if (performance.now() >= deadline) return;
    }
  }

  /** Returns how many tiles it has asked for. */
  #startNext(): number {
    const { submit, onReady } = this.#host, world = this.#world;
    const change = this.#waiting.pop()!, quarters = change.kind === "split" ? world.quartersFor(change) : undefined;
    const swap = new Swap(change, quarters, (tile) => submit(world.inputFor(tile), change.priority), onReady);
    this.#swaps.set(change.node, swap);
    return swap.tiles.length;
  }

  /** A change that has become more urgent than those under way does not wait for all of them. */
  #hasRoom(mostSooner: number): boolean {
    const next = this.#waiting.at(-1);
    if (!next) return false;
    let all = 0, sooner = 0;
    for (const { tiles, priority } of this.#swaps.values()) {
      all += tiles.length || 1;
      if (priority <= next.priority) sooner += tiles.length || 1;
    }
    return sooner < mostSooner && all < 2 * this.window;
  }

  #nextDelivery(): Delivery | undefined {
    for (let swap; (swap = this.#soonestReady());) {
      if (swap.packed && this.#host.admits(swap)) return new Delivery(swap, this.#world.rings);
      this.#end(swap);
      swap.cancel();
      this.#host.onDropped(swap);
    }
    return undefined;
  }

  #soonestReady(): Swap | undefined {
    let soonest: Swap | undefined;
    for (const swap of this.#swaps.values()) {
      if ((swap.packed || swap.failure) && !(soonest && soonest.priority <= swap.priority)) soonest = swap;
    }
    return soonest;
  }

  #end({ change }: Swap): void {
    this.#swaps.delete(change.node);
    this.ended++;
  }

  #cancel(swap: Swap): void {
    swap.cancel();
    if (this.#delivery?.swap !== swap) return;
    this.#delivery.cancel();
    this.#delivery = undefined;
  }
}
