import "../disposal.ts";
import type { VoxelPalette } from "../materials/palette.ts";
import { refuse } from "../maths/checks.ts";
import type { Box } from "../maths/geometry.ts";
import type { VoxelScene } from "../scene/scene.ts";
import { VoxelWorld } from "../storage/world.ts";
import type { Moment, Update } from "./commit.ts";
import { changedError, storageStep } from "./error.ts";
import { copyExtras, type SaveExtras } from "./extras.ts";
import type { SavedGenerator } from "./generator.ts";
import { SaveFile } from "./save_file.ts";
import type { EditOptions, LoadedEdits, SavedEdit } from "./saved_world.ts";
import { type Blocks, changedEdits, copyEdits, momentOf, SceneWatch, wholeScene } from "./snapshots.ts";
import type { SaveStore } from "./store.ts";

/** All that a save keeps of a streamed world. */
export interface StreamedWorld extends SaveExtras {
  /** What the ids of the edits mean. */
  readonly palette: VoxelPalette;
  /** The edge of a voxel, in metres. */
  readonly voxelSize: number;
  /** The world's bounds, in voxels. */
  readonly bounds: Box;
  /** What generates the rest. */
  readonly generator: SavedGenerator;
  /** Every edited block. One that is as it was last saved or loaded is not written again. */
  readonly edits: Iterable<SavedEdit>;
}

/** What can tell which of a world's edits are new, as a `Streamer` can. */
export interface EditSource {
  /** The blocks that have changed since a mark, as they are at this call, and the mark of this call. The first mark is 0. */
  editsSince(mark: number): Promise<{ readonly edits: Iterable<SavedEdit>; readonly mark: number }>;
}

/** A streamed world whose edits the saver fetches for itself. */
export interface FollowedEdits extends Omit<StreamedWorld, "edits"> {
  /** It is asked only for what has changed since its last save, so the saver needs no copy of the rest. */
  readonly edits: EditSource;
}

/** A source of edits that is being saved again and again. */
interface Followed {
  readonly source: EditSource;
  /** The mark up to which the file has its edits, once a save has succeeded. */
  mark?: number;
}

/** When a saver tidies its file. */
export interface SaverOptions {
  /** The file is rewritten once superseded records outweigh both the live ones and this many bytes; 1 MiB by default. */
  readonly slackBytes?: number;
}

const DEFAULT_SLACK_BYTES = 2 ** 20;

/**
 * The one writer of a save. Each save is atomic, holds the world as it was at the call, and is durable once its promise
 * resolves. After a scene has been loaded or saved through it, the next save writes only the blocks that have changed.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * import { VoxelScene } from "@coppice/voxel";
 * import { loadWorld, MemorySaveStore, WorldSaver } from "@coppice/voxel/saves";
 *
 * const scene = new VoxelScene({ bounds: { min: [0, 0, 0], max: [64, 64, 64] } });
 * const store = new MemorySaveStore();
 * await using saver = await WorldSaver.open(store);
 * scene.set(1, 2, 3, scene.palette.intern(scene.palette.materials.add({ name: "flint" })));
 * await saver.save(scene);
 * const loaded = await loadWorld(store);
 * assert.equal(loaded.palette.material(loaded.get(1, 2, 3)).name, "flint");
 * ```
 */
export class WorldSaver {
  readonly #file: SaveFile;
  /** Follows the scene of the latest call, so that the next need copy only what has changed. */
  #watch: SceneWatch | undefined;
  /** Likewise for a streamed world. */
  #followed: Followed | undefined;
  /** The edits that the file holds, if they came from this palette. */
  #saved: { readonly palette: VoxelPalette; readonly edits: Blocks } | undefined;
  /** How many loads and saves have been asked for. */
  #calls = 0;
  #queue: Promise<unknown> = Promise.resolve();
  #closing: Promise<void> | undefined;

  private constructor(file: SaveFile) {
    this.#file = file;
  }

  /** Takes a store's lock. It refuses a file that it cannot read, rather than risk writing over it. */
  static async open(store: SaveStore, { slackBytes = DEFAULT_SLACK_BYTES }: SaverOptions = {}): Promise<WorldSaver> {
    if (!(slackBytes >= 0)) refuse(`save to ${store.name}`, "slackBytes", slackBytes, "0 or more");
    return new WorldSaver(await SaveFile.open(store, slackBytes));
  }

  /** Loads the saved world to carry on with it, or returns `undefined` if nothing has been saved. */
  async load({ palette }: { readonly palette?: VoxelPalette } = {}): Promise<VoxelScene | undefined> {
    const call = this.#begin();
    return await this.#inTurn(async () => {
      const scene = await this.#file.load((saved) => saved.load({ palette }));
      this.#saved = undefined;
      // A later call has replaced, or will replace, what this scene came from.
      if (scene && call === this.#calls) this.#watch = new SceneWatch(scene, "saved");
      return scene;
    });
  }

  /** Loads a streamed world's edits to carry on with them. There are none if nothing has been saved. */
  async loadEdits({ palette, fingerprint }: Omit<EditOptions, "box">): Promise<LoadedEdits> {
    this.#begin();
    return await this.#inTurn(async () => {
      const loaded = await this.#file.load((saved) => saved.loadEdits({ palette, fingerprint }));
      this.#saved = loaded && { palette, edits: copyEdits(loaded.edits) };
      return loaded ?? { edits: [] };
    });
  }

  /**
   * Makes the save hold this scene, as it is at this call. Editing may go on at once. If it fails, the last save is
   * whole, and the next one includes these changes.
   */
  async save(scene: VoxelScene, also: SaveExtras = {}): Promise<void> {
    const extras = copyExtras(also);
    this.#begin(scene);
    const watch = this.#watch ??= new SceneWatch(scene, "unsaved"), { blocks, ...moment } = watch.snapshot();
    await this.#inTurn(async () => {
      this.#saved = undefined;
      const { whole } = watch, update = { ...moment, extras, blocks: watch.owe(blocks) };
      await (whole ? this.#file.replace(update) : this.#append(update));
      watch.settle();
    });
  }

  /** Makes the save hold this streamed world, as it is at this call: its edits, and what generates the rest. */
  async saveEdits(world: StreamedWorld | FollowedEdits): Promise<void> {
    const { palette, voxelSize, bounds, generator, edits: given } = world;
    const followed = "editsSince" in given ? this.#follow(given) : undefined, since = followed?.mark;
    const listed: Promise<{ edits: Blocks; mark?: number }> = "editsSince" in given
      ? storageStep(`save to ${this.#file.name}`, () => given.editsSince(since ?? 0))
        .then(({ edits, mark }) => ({ edits: copyEdits(edits), mark }))
      : Promise.resolve({ edits: copyEdits(given) });
    // A failure is reported in its turn.
    listed.catch(() => {});
    if (typeof generator.fingerprint !== "string") throw new TypeError("Cannot save a generator with no fingerprint");
    const moment = momentOf(new VoxelWorld({ bounds, voxelSize }), palette, JSON.parse(JSON.stringify(generator)));
    const extras = copyExtras(world);
    this.#begin();
    this.#followed = followed;
    await this.#inTurn(async () => {
      const { edits, mark } = await listed;
      if (since === undefined) await this.#writeEdits({ ...moment, extras }, edits);
      else await this.#append({ ...moment, extras, blocks: [...edits.values()] });
      if (followed) followed.mark = mark, this.#saved = undefined;
    });
  }

  /** Waits for saves under way, then gives up the lock. It does not save. */
  close(): Promise<void> {
    if (!this.#closing) this.#begin();
    return this.#closing ??= this.#inTurn(() => this.#file.close());
  }

  /** As `close`, for `await using`. */
  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  /** Starts a call, and returns its number. The watch is kept only if it can still serve a save of `scene`. */
  #begin(scene?: VoxelScene): number {
    if (this.#closing) throw new Error(`Cannot use the saver of ${this.#file.name}: it is closed`);
    if (this.#watch && !(this.#watch.follows(scene) && (this.#watch.whole || this.#file.isOwn))) {
      this.#watch.stop();
      this.#watch = undefined;
    }
    this.#followed = undefined;
    return ++this.#calls;
  }

  /** Carries on from the last call, if that saved this source and the file is still as it left it. */
  #follow(source: EditSource): Followed {
    return this.#followed?.source === source && this.#file.isOwn ? this.#followed : { source };
  }

  /** For a call that copied only what had changed. It fails if the rest has since gone from the file. */
  async #append(update: Update): Promise<void> {
    if (!this.#file.isOwn) throw changedError(this.#file.name);
    await this.#file.append(update);
  }

  #inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.#queue.then(work);
    this.#queue = result.catch(() => {});
    return result;
  }

  async #writeEdits(moment: Moment, edits: Blocks): Promise<void> {
    const { palette } = moment, saved = this.#saved;
    if (saved?.palette === palette && this.#file.isOwn) {
      const blocks = changedEdits(saved.edits, edits);
      await this.#file.append({ ...moment, blocks });
    } else {
      this.#saved = undefined;
      await this.#file.replace({ ...moment, blocks: [...edits.values()] });
    }
    this.#saved = { palette, edits };
  }
}

/**
 * Saves a scene once, as it is at this call: it takes the store's lock, replaces whatever world was there, and lets go.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * import { VoxelScene } from "@coppice/voxel";
 * import { loadWorld, MemorySaveStore, saveWorld } from "@coppice/voxel/saves";
 *
 * const scene = new VoxelScene({ bounds: { min: [-64, -64, -64], max: [64, 64, 64] } });
 * const stone = scene.palette.intern(scene.palette.materials.add({ name: "stone" }));
 * scene.set(1, 2, 3, stone);
 *
 * const store = new MemorySaveStore();
 * await saveWorld(store, scene);
 * const loaded = await loadWorld(store);
 * assert.equal(loaded.palette.material(loaded.get(1, 2, 3)).name, "stone");
 * ```
 */
export async function saveWorld(store: SaveStore, scene: VoxelScene, also: SaveExtras = {}): Promise<void> {
  const update = { extras: copyExtras(also), ...wholeScene(scene) },
    file = await SaveFile.open(store, DEFAULT_SLACK_BYTES);
  await file.replace(update).finally(() => file.close());
}
