import { loadProject, type Project } from "@coppice/assets";
import type { Camera, Stage } from "@coppice/render";
import { within } from "@coppice/voxel/internal";
import { SavedWorld, SaveError, type SaveStore, WorldSaver } from "@coppice/voxel/saves";
import { FixedStep } from "./fixed_step.ts";
import type { Input } from "./input/input.ts";
import type { Intent, Look } from "./input/intent.ts";
import { Level, type LevelOptions } from "./level.ts";
import type { GameScreen, GameView } from "./screen.ts";

/** What a game shows in one frame. Its lists are added to the level's own, and its other members take their place. */
export interface Shot extends Partial<Stage> {
  /** The point of view. The world streams round it. */
  readonly camera: Camera;
  /** Lines of plain text to show over the picture. */
  readonly text?: string;
}

/** What has happened since the last frame. */
export interface Frame {
  /** The game's time that has gone by, which is 0 while it is paused. */
  readonly seconds: number;
  /** How the player has turned the view. */
  readonly look: Look;
  /** How far through the last step to draw things, from 0 to 1. */
  readonly blend: number;
}

/** Your game's rules, for as long as one level is open. */
export interface Rules<Action extends string = string> {
  /** Moves the game on by one fixed step. */
  step(seconds: number, intent: Intent<Action>): void;
  /** Says what to draw. */
  frame(frame: Frame): Shot;
  /** Any JSON to keep in a save. It comes back as the level's `data`. */
  data?(): unknown;
  /** While it is false, nothing is autosaved, so that a lost game does not take the place of a good save. */
  readonly worthSaving?: boolean;
  /** Is called before the level is closed. */
  close?(): void;
}

/** What to play, and where to keep it. */
export interface GameOptions extends Omit<LevelOptions, "saved" | "saver"> {
  /** The project, or its path or URL. */
  readonly project: Project | string | URL;
  /** Where the game is saved. If a save is there, the game goes on from it. */
  readonly save?: SaveStore;
  /** The seconds of play between saves that nobody asks for, or `false`; 60 by default. Leaving the game saves too. */
  readonly autosave?: number | false;
  /** Steps in a second, of the rules and of the physics; 60 by default. */
  readonly rate?: number;
}

/** A level that is being played, and where it was last seen from. */
interface Playing<Action extends string> {
  readonly level: Level;
  readonly rules: Rules<Action>;
  camera: Camera;
}

const LONGEST_FRAME = 0.25, NOTICE_SECONDS = 4;

/**
 * A project on a screen: it loads behind a loading screen, streams, runs physics and your rules in fixed steps, and saves.
 * `openGame`, of `@coppice/game/canvas` or `@coppice/game/window`, makes one.
 */
export class Game<Action extends string = string, View extends GameView = GameView> {
  /** What the player asks for. */
  readonly input: Input<Action>;
  /** While it is true, frames are drawn and no steps are taken. `input.take()` in `frame` then hears what ends it. */
  paused = false;
  readonly #screen: GameScreen<View>;
  readonly #options: GameOptions;
  readonly #autosave: number;
  #saver: WorldSaver | undefined;
  #playing: Playing<Action> | undefined;
  /** What to open next, if anything. */
  #next: "saved" | "fresh" | "nothing" | undefined;
  #started = false;
  #untilAutosave = 0;
  /** A save that fails may have met another writer's file, which only the player may choose to replace. */
  #saveFailed = false;
  #saving = Promise.resolve(true);
  #notice = { text: "", seconds: 0 };

  /** Takes over a screen, which must feed `input`. */
  constructor(screen: GameScreen<View>, input: Input<Action>, options: GameOptions) {
    const { autosave = 60, rate = 60 } = options;
    within("open a game", "rate", rate, 1 / LONGEST_FRAME, 1000);
    this.#autosave = autosave === false ? Infinity : within("open a game", "autosave", autosave, 1);
    this.#screen = screen;
    this.#options = options;
    this.input = input;
  }

  /** What it draws in, whose quality you can set. */
  get view(): View {
    return this.#screen.view;
  }

  /**
   * Plays until the window is closed or `stop` is called, and then frees everything. `start` makes the rules for each
   * level that is opened, once the ground round its first camera is there. An error is shown, and then thrown.
   */
  async run(start: (level: Level) => Rules<Action> | Promise<Rules<Action>>): Promise<void> {
    if (this.#started) throw new Error("Cannot run a game twice: open another");
    this.#started = true;
    this.#next ??= "saved";
    try {
      const { project: given, save } = this.#options;
      this.#screen.showLoading({ label: "Loading the project", share: 0 });
      const project = typeof given === "string" || given instanceof URL ? await loadProject(given) : given;
      this.#saver = save && await WorldSaver.open(save);
      while (this.#next !== "nothing") await this.#visit(project, start);
    } catch (error) {
      this.#screen.showError(error);
      throw error;
    } finally {
      this.#screen.close();
      await this.#saver?.close();
    }
  }

  /**
   * Saves the edits, the bodies and the rules' `data`, as they are at this call, and tells the player how it went. It gives
   * whether they are safe.
   */
  async save(): Promise<boolean> {
    const saved = await this.#save();
    if (saved) this.tell("Saved");
    return saved;
  }

  /** Saves quietly, as the passing of time does: not if `autosave` is off, nor after a save has failed. */
  async autosave(): Promise<void> {
    const wanted = this.#autosave < Infinity && this.#playing?.rules.worthSaving !== false;
    if (this.#saver && wanted && !this.#saveFailed && !this.#next) await this.#save();
  }

  /** Goes back to the last save after this frame, or to the start if there is none. */
  load(): void {
    if (this.#next !== "nothing") this.#next = "saved";
  }

  /** Starts the scene afresh after this frame. The save stays until the next one replaces it. */
  restart(): void {
    if (this.#next !== "nothing") this.#next = "fresh";
  }

  /** Autosaves, and ends `run` after this frame. */
  stop(): void {
    this.autosave();
    this.#next = "nothing";
  }

  /** Shows a line under the game's text for a few seconds. */
  tell(text: string): void {
    this.#notice = { text, seconds: NOTICE_SECONDS };
  }

  #save(): Promise<boolean> {
    const saver = this.#saver, playing = this.#playing;
    if (!playing) return Promise.resolve(false);
    const write = async () => {
      if (!saver) throw new Error("Cannot save: the game was opened with no place for saves");
      await playing.level.save(saver, { camera: playing.camera, data: playing.rules.data?.() });
    };
    this.#untilAutosave = this.#autosave;
    return this.#saving = write().then(() => true, (error) => (this.tell(error.message), false))
      .then((saved) => (this.#saveFailed = !saved, saved));
  }

  /** Opens one level, and plays it until something else is asked for. */
  async #visit(project: Project, start: (level: Level) => Rules<Action> | Promise<Rules<Action>>): Promise<void> {
    const level = await this.#open(project);
    try {
      await this.#load(level);
      if (this.#next) return;
      const rules = await start(level);
      this.#playing = { level, rules, camera: level.scene.cameras[0] };
      if (level.scene.warning) this.tell(level.scene.warning);
      await this.#play(this.#playing).finally(() => rules.close?.());
    } finally {
      this.#playing = undefined;
      await this.#saving;
      level.close();
    }
  }

  async #open(project: Project): Promise<Level> {
    const { project: _, save, autosave: __, rate = 60, physics, ...options } = this.#options;
    const resumed = this.#next === "saved" ? save : undefined;
    this.#next = undefined;
    this.#screen.showLoading({ label: "Opening the scene", share: 0 });
    const saved = await (resumed && SavedWorld.open(resumed))?.catch((error) => {
      if (!(error instanceof SaveError && error.code === "missing")) throw error;
      return undefined;
    });
    return await Level.open(project, {
      budget: this.view.budget,
      ...options,
      physics: { timeStep: 1 / rate, ...physics },
      ...saved && { saved, saver: this.#saver },
    }).finally(() => saved?.close());
  }

  /** Builds the shaders while the tiles stream in. Frames go on meanwhile, as a window that is not polled hangs. */
  async #load(level: Level): Promise<void> {
    const { view } = this, { streamer, cameras: [camera] } = level.scene;
    let shaders = 0, grown = 0, done = false;
    view.resetWorld();
    // The view comes first, so that the workers encode even the first tiles for it.
    const loaded = Promise.all([
      view.prepare(level.stage(), { onProgress: (done, total) => shaders = done / total }).then(() => shaders = 1),
      streamer.settle([camera], { onProgress: () => grown = level.progress() ?? 1 }),
    ]);
    loaded.catch(() => {}).finally(() => done = true);
    while (!done && !this.#next) {
      const label = shaders < 1 ? "Building shaders" : "Growing the world";
      this.#screen.showLoading({ label, share: (shaders + grown) / 2 });
      if (await this.#screen.nextFrame(false) === undefined) this.stop();
    }
    if (done) await loaded;
  }

  async #play(playing: Playing<Action>): Promise<void> {
    const { level, rules } = playing, { input, view } = this, screen = this.#screen;
    const clock = new FixedStep({ rate: this.#options.rate, longestFrame: LONGEST_FRAME });
    this.#untilAutosave = this.#autosave;
    // What was pressed behind the loading screen is not for this level.
    input.take(), input.takeLook(0);
    for (let last: number | undefined, drawn = false, wasPaused = false; !this.#next;) {
      const now = await screen.nextFrame(drawn);
      if (now === undefined) return this.stop();
      const elapsed = Math.min(Math.max(now - (last ?? now), 0), LONGEST_FRAME), played = this.paused ? 0 : elapsed;
      if (last === undefined) screen.showLoading(undefined);
      last = now;
      if (wasPaused && !this.paused) input.take();
      wasPaused = this.paused;
      // Physics takes one step after each of the rules'. The last also gets the frame's spare time, to interpolate by.
      let unspent = played;
      clock.advance(played, (seconds) => {
        rules.step(seconds, input.take());
        if (clock.blend < 1) return;
        level.physics.step(seconds);
        unspent -= seconds;
      });
      const { width, height } = view.size;
      level.step(Math.max(unspent, 0), [{ ...playing.camera, aspect: width * height > 0 ? width / height : 1 }]);
      const { camera, text = "", ...more } = rules.frame({
        seconds: played,
        look: input.takeLook(elapsed),
        blend: clock.blend,
      });
      playing.camera = camera;
      screen.showText([text, (this.#notice.seconds -= elapsed) > 0 && this.#notice.text].filter(Boolean).join("\n"));
      drawn = view.render(level.stage({ time: clock.time + (clock.blend - 1) * clock.seconds, ...more }), camera);
      // Saving would finish a cut in one frame, so it waits for one that is under way.
      if ((this.#untilAutosave -= played) <= 0 && !level.physics.cutting) this.autosave();
    }
  }
}
