import "@coppice/voxel/disposal";
import {
  type BuiltScene,
  openScene,
  type OpenSceneOptions,
  type Project,
  type SavedScene,
  saveScene,
  type SceneDefinition,
} from "@coppice/assets";
import { Character, type CharacterOptions, Physics, type PhysicsOptions, type PropOptions } from "@coppice/physics";
import { loadEngine } from "@coppice/physics/internal";
import type { Stage } from "@coppice/render";
import type { Box } from "@coppice/voxel";
import type { WorldSaver } from "@coppice/voxel/saves";
import type { Viewer } from "@coppice/voxel/streaming";

/** How to open a {@linkcode Level}. */
export interface LevelOptions extends OpenSceneOptions {
  /** Which scene of the project; by default that of the save, or else the first. */
  readonly scene?: SceneDefinition | string;
  /** Options of its physics. */
  readonly physics?: Omit<PhysicsOptions, "isReady">;
  /** What bodies its props get, as for `physics.addProps`; by default, fixed ones. */
  readonly props?: PropOptions;
}

/** What a save of a {@linkcode Level} holds besides the level. */
export interface LevelSaveOptions extends Pick<SavedScene, "project" | "camera"> {
  /** Any JSON of the game's. */
  readonly data?: unknown;
}

/**
 * A scene that is ready to play in: it streams, its props are solid, and its bodies and characters wait for their ground.
 * It needs no GPU, so a server or a test can hold one.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * import { loadProject, parseScene, starterUrl } from "@coppice/assets";
 * import { Level } from "@coppice/game";
 *
 * const project = await loadProject(starterUrl());
 * const scene = parseScene(project, { scene: { name: "field", size: 4 }, terrain: { stratum: [{ voxel: "loam" }] } });
 * using level = await Level.open(project, { scene });
 * const walker = level.character({ position: [0, 0.1, 0] });
 * await level.scene.streamer.settle([{ position: walker.eye }]);
 * walker.step(0.25);
 * assert.equal(walker.state, "grounded");
 * ```
 */
export class Level {
  /** The content. */
  readonly project: Project;
  /** The voxels, and all else that the scene's file describes. */
  readonly scene: BuiltScene;
  /** Its loose pieces and its props. */
  readonly physics: Physics;
  /** What the game had put in the save that it was opened from, if anything. */
  readonly data: unknown;
  /** The tiles that were shown when streaming was last at rest, and the share done since. */
  #streamed = { tiles: 0, share: 0 };

  /** Opens a scene with no voxels yet. They come as `scene.streamer` is updated or settled. A save's bodies are restored. */
  static async open(project: Project, { scene, physics, props, ...options }: LevelOptions = {}): Promise<Level> {
    // The engine loads while the scene waits for files or a worker. If it fails, `Physics.create` tries again and says why.
    const engine = loadEngine().catch(() => {});
    const built = await openScene(project, scene, options).finally(() => engine);
    const isReady = (box: Box) => built.streamer.isReady(box);
    let level: Level | undefined;
    try {
      level = new Level(
        project,
        built,
        await Physics.create(built.world, { ...physics, isReady }),
        options.saved?.data,
      );
      level.physics.addProps(built, props);
      if (options.saved) await level.physics.restore(options.saved, { props: project.props });
      return level;
    } catch (error) {
      level?.physics.destroy();
      built.streamer.close();
      throw error;
    }
  }

  private constructor(project: Project, scene: BuiltScene, physics: Physics, data: unknown) {
    this.project = project;
    this.scene = scene;
    this.physics = physics;
    this.data = data;
  }

  /** Makes a character that runs into the level's bodies, and waits where there is no ground yet. */
  character(options: CharacterOptions): Character {
    const { world, streamer } = this.scene;
    return new Character(world, {
      obstacles: this.physics.bodies,
      isReady: (box) => streamer.isReady(box),
      ...options,
    });
  }

  /** Streams round some viewers, and moves what is loose. Call it once in each frame. */
  step(seconds: number, viewers: readonly Viewer[]): void {
    this.scene.streamer.update(viewers);
    this.physics.step(seconds);
  }

  /** What there is to draw. The lists of `more` are added to the level's own, and its other members take their place. */
  stage(more: Partial<Stage> = {}): Stage {
    const { scene, physics } = this;
    return {
      ...scene,
      ...more,
      emitters: [...scene.emitters ?? [], ...more.emitters ?? []],
      volumes: [...scene.volumes, ...physics.volumes, ...more.volumes ?? []],
      actors: [...scene.actors, ...physics.actors, ...more.actors ?? []],
      lights: [...scene.lights, ...more.lights ?? []],
    };
  }

  /** The share of the present streaming that is done, which never falls; `undefined` once all is in. */
  progress(): number | undefined {
    const { settled, stats: { pending, tiles: rings } } = this.scene.streamer;
    const tiles = rings.reduce((sum, count) => sum + count, 0);
    // Nothing is pending between one plan and the next, although more is to come.
    if (settled) return void (this.#streamed = { tiles, share: 0 });
    const done = Math.abs(tiles - this.#streamed.tiles);
    // Each tile that is split may show the need for several more.
    return this.#streamed.share = Math.max(this.#streamed.share, done / (done + 4 * Math.max(pending, 1)));
  }

  /** Saves its edits, bodies and joints, as they are at this call. Without `data`, the save keeps the level's own. */
  save(saver: WorldSaver, { data = this.data, ...place }: LevelSaveOptions = {}): Promise<void> {
    return saveScene(saver, this.scene, { ...place, data, physics: this.physics });
  }

  /** Stops its streaming, and frees its physics. */
  close(): void {
    this.physics.destroy();
    this.scene.streamer.close();
  }

  /** As `close`, for `using`. */
  [Symbol.dispose](): void {
    this.close();
  }
}
