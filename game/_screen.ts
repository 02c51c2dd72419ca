import type { Camera, Stage } from "@coppice/render";
import type { GameScreen, Loading } from "./screen.ts";

/** A screen with no GPU, whose frames a test lets pass, and which remembers what it was last shown. */
export class TestScreen implements GameScreen {
  stage: Stage | undefined;
  camera: Camera | undefined;
  text = "";
  loading: Loading | undefined;
  error: unknown;
  closed = false;
  readonly view = {
    size: { width: 160, height: 90 },
    prepare: (): Promise<void> => Promise.resolve(),
    render: (stage: Stage, camera: Camera): boolean => Boolean([this.stage, this.camera] = [stage, camera]),
    resetWorld(): void {},
  };
  #time = 0;
  #frame: PromiseWithResolvers<number | undefined> | undefined;
  #waiting = Promise.withResolvers<void>();

  /** Waits out any loading, and lets one frame pass. With no length, the player closes the screen instead. */
  async pass(seconds?: number): Promise<void> {
    await this.#waiting.promise;
    if (this.closed) throw this.error ?? new Error("The game has ended");
    this.#waiting = Promise.withResolvers();
    this.#frame!.resolve(seconds === undefined ? undefined : this.#time += seconds);
    await this.#waiting.promise;
  }

  async nextFrame(): Promise<number | undefined> {
    await new Promise((resume) => setTimeout(resume));
    if (this.loading) return this.#time;
    this.#frame = Promise.withResolvers();
    this.#waiting.resolve();
    return await this.#frame.promise;
  }

  showLoading(loading: Loading | undefined): void {
    this.loading = loading;
  }

  showText(text: string): void {
    this.text = text;
  }

  showError(error: unknown): void {
    this.error = error;
  }

  close(): void {
    this.closed = true;
    this.#waiting.resolve();
  }
}
