import type { SaveStore } from "@coppice/voxel/saves";
import type { GameOptions } from "./game.ts";
import type { Bindings } from "./input/bindings.ts";

/** How to open a game, in a page or in a window. */
export interface OpenGameOptions<Action extends string> extends Omit<GameOptions, "save" | "executor"> {
  /** What asks for each action. */
  readonly bindings: Bindings<Action>;
  /** Where it is saved: a store, or a name. In a page that names a save in the browser, and in a window it is a file's path. */
  readonly save?: string | SaveStore;
  /** How many workers generate the world; by default one for each core, up to five. With 0 it is done on this thread. */
  readonly workers?: number;
  /** Starts a worker, for a bundler that does not find the standard one's script. */
  readonly createWorker?: () => Worker;
}

/** Each worker takes memory, and more than this are seldom busy once the first picture is in. */
const MOST_DEFAULT_WORKERS = 5;

/** A pool's size. Once the world has loaded, the streamer leaves a core for drawing. */
export function defaultWorkers(): number {
  return Math.min(navigator.hardwareConcurrency, MOST_DEFAULT_WORKERS);
}
