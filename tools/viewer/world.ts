import type { BuiltScene, Project, SceneDefinition } from "@coppice/assets";
import { unknownName } from "@coppice/assets/faults";
import { Level, type Pair } from "@coppice/game";
import { defaultWorkers } from "@coppice/game/internal";
import { Daylight } from "@coppice/game/daylight";
import type { Character, Physics } from "@coppice/physics";
import type { Camera, DeviceBudget, Size, Stage } from "@coppice/render";
import type { Vec3, Volume } from "@coppice/voxel";
import type { Executor } from "@coppice/voxel/jobs";
import { MemorySaveStore, SavedWorld, WorldSaver } from "@coppice/voxel/saves";
import type { TileCache } from "@coppice/voxel/tile-cache";
import { Dust } from "./dust.ts";
import type { ViewerSettings } from "./settings.ts";
import { Toolbox, type Tools } from "./toolbox.ts";

/** How to open a {@linkcode World}. */
export interface WorldOptions extends Pick<ViewerSettings, "scene" | "seed"> {
  /** Where tiles are generated; by default on this thread. */
  readonly executor?: Executor;
  /** Where they are kept for the next visit, if they are. */
  readonly cache?: TileCache;
  /** What the device can afford. */
  readonly budget?: DeviceBudget;
  /** A save to lay over the scene, and what messages call it. */
  readonly save?: { readonly bytes: Uint8Array; readonly name: string };
  /** Is told of a tile that cannot be generated. */
  readonly onError: (error: Error) => void;
}

/** Another visitor's name, and where it goes, as shares of the view. */
export interface NameTag {
  readonly name: string;
  readonly at: Pair;
}

/** What a world that is shared gets from its server. */
export interface Sharing {
  /** Tools that ask the server. */
  readonly tools: Tools;
  /** How many people are there, counting this one. */
  readonly visitors: number;
  /** How far the camera must move, once, if the server has disagreed with where it went. */
  takeCorrection(camera: Camera): Vec3 | undefined;
  /** Reports the camera, and moves the others on. */
  step(seconds: number, camera: Camera): void;
  /** The others' bodies, and the loose pieces. */
  stage(): Pick<Stage, "actors" | "volumes">;
  /** The names in a picture. */
  nameTags(camera: Camera, size: Size): NameTag[];
  /** Leaves. */
  close(): void;
}

/** The scene of a name, or the first. Throws a `RangeError` that says what there is instead. */
export function chooseScene({ name: project, scenes }: Project, name?: string): SceneDefinition {
  const scene = name === undefined ? scenes.values().next().value : scenes.get(name.normalize());
  if (scene) return scene;
  const reason = name === undefined ? "it has no scene" : unknownName("scene", name, scenes.keys()).message;
  throw new RangeError(`Cannot view the project "${project}": ${reason}`);
}

/** One scene as it streams in, with all that moves in it and changes it. A reload makes another. */
export class World {
  /** The content. */
  readonly project: Project;
  /** The scene. */
  readonly built: BuiltScene;
  /** Its loose pieces and its props. */
  readonly physics: Physics;
  /** Who walks in it. */
  readonly walker: Character;
  /** What changes it. */
  tools: Tools;
  /** Its link to a server, if it is shared. */
  sharing: Sharing | undefined;
  /** Its sun through the day. */
  readonly daylight: Daylight;
  /** What its tools have thrown into the air. */
  readonly dust: Dust = new Dust();
  readonly #level: Level;
  /** The last draft, so that the next compresses only what has changed. */
  #draft: { readonly store: MemorySaveStore; readonly saver: Promise<WorldSaver> } | undefined;

  /** Opens a scene with no voxels yet. */
  static async open(
    project: Project,
    { scene, seed, executor, cache, budget, save, onError }: WorldOptions,
  ): Promise<World> {
    const definition = chooseScene(project, scene);
    const saved = save && await SavedWorld.open(new MemorySaveStore(save.bytes, save.name));
    // A pool that the user has enlarged is all kept busy.
    const liveWorkers = executor && executor.concurrency > defaultWorkers() ? Infinity : undefined;
    // The file's seed wins over a save's, or changing it there would do nothing.
    const options = { seed: seed ?? definition.seed, executor, cache, budget, saved, onError, liveWorkers };
    return new World(await Level.open(project, { ...options, scene: definition }).finally(() => saved?.close()));
  }

  private constructor(level: Level) {
    const { project, scene: built, physics } = this.#level = level;
    this.project = project;
    this.built = built;
    this.physics = physics;
    this.walker = level.character({ position: [0, 0, 0] });
    this.tools = new Toolbox(physics);
    this.daylight = new Daylight(built.sun);
  }

  /** Its loose pieces. */
  get pieces(): readonly Volume[] {
    return this.sharing?.stage().volumes ?? this.physics.volumes;
  }

  /** Hands it over to a server. */
  share(sharing: Sharing): void {
    this.sharing = sharing;
    this.tools = sharing.tools;
  }

  /** Streams round a camera, and moves what is loose. */
  step(seconds: number, camera: Camera, aspect: number): void {
    this.#level.step(seconds, [{ ...camera, aspect }]);
    this.sharing?.step(seconds, camera);
  }

  /** What there is to draw, by default in the scene's own light. Grass parts round the walker while it is in use. */
  stage(time: number, hour: number | undefined, walking: boolean = false): Stage {
    const sun = hour === undefined ? this.built.sun : this.daylight.sunAt(hour);
    const walkers = walking ? [{ position: this.walker.position, radius: this.walker.settings.radius }] : [];
    return this.#level.stage({ ...this.sharing?.stage(), time, sun, walkers, emitters: this.dust.at(time) });
  }

  /** The share of the present streaming that is done, which never falls; `undefined` once all is in. */
  progress(): number | undefined {
    return this.#level.progress();
  }

  /** The bytes of a save of its edits and its loose pieces. `project` is where the project lies, as seen from the save. */
  async toSave(camera: Camera, project: string): Promise<Uint8Array> {
    const store = new MemorySaveStore(), saver = await WorldSaver.open(store);
    await this.#level.save(saver, { camera, project }).finally(() => saver.close());
    return store.toBytes()!;
  }

  /** As `toSave`, but quick when it is asked often. The bytes may include superseded records. */
  async toDraft(camera: Camera, project: string): Promise<Uint8Array> {
    const store = this.#draft?.store ?? new MemorySaveStore();
    this.#draft ??= { store, saver: WorldSaver.open(store, { slackBytes: 0 }) };
    await this.#level.save(await this.#draft.saver, { camera, project });
    return store.toBytes()!;
  }

  /** Stops its streaming, and frees its physics. */
  close(): void {
    this.sharing?.close();
    this.#level.close();
  }
}
