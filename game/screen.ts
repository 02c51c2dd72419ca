import type { Camera, DeviceBudget, PrepareOptions, Size, Stage } from "@coppice/render";

/** What a game needs of a `CanvasView` or a `WindowView`. */
export interface GameView {
  /** Its size in pixels. */
  readonly size: Size;
  /** What the device can afford. */
  readonly budget?: DeviceBudget;
  /** Builds the shaders that a stage can need. */
  prepare(stage: Stage, options: Pick<PrepareOptions, "onProgress">): Promise<void>;
  /** Draws a frame, and returns whether it did. */
  render(stage: Stage, camera: Camera): boolean;
  /** Forgets the last world. */
  resetWorld(): void;
}

/** How far loading has come. */
export interface Loading {
  /** What is being done, for the player to read. */
  readonly label: string;
  /** From 0 to 1. */
  readonly share: number;
}

/** All that differs between a page and a window. A test can give one of its own. */
export interface GameScreen<View extends GameView = GameView> {
  /** What it draws in. */
  readonly view: View;
  /**
   * Waits for the next frame, and passes the player's doings to the input. It gives the time in seconds, or `undefined`
   * once the player has closed it. `drawn` says whether the last frame was.
   */
  nextFrame(drawn: boolean): Promise<number | undefined>;
  /** Shows the loading screen, or with `undefined` takes it away. */
  showLoading(loading: Loading | undefined): void;
  /** Shows lines of plain text over the picture. It is called in each frame. */
  showText(text: string): void;
  /** Shows why the game has stopped. */
  showError(error: unknown): void;
  /** Frees the view, and all else that it holds. */
  close(): void;
}
