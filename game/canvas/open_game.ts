import { GpuError } from "@coppice/render";
import { CanvasView, type ViewOptions } from "@coppice/render/canvas";
import { BrowserSaveStore } from "@coppice/voxel/saves";
import { Game } from "../game.ts";
import { headStart, startWorkers } from "../head_start.ts";
import { Input } from "../input/input.ts";
import type { OpenGameOptions } from "../open_options.ts";
import { capturePointer, connectedGamepads, listen } from "./listen.ts";
import { Overlay } from "./overlay.ts";
import { whyNoWebGpu } from "./webgpu.ts";

/** How to open a game in a page. */
export interface CanvasGameOptions<Action extends string> extends OpenGameOptions<Action> {
  /** The actions that get a button on a touch screen, beside its stick, with their labels. */
  readonly touch?: Partial<Record<NoInfer<Action>, string>>;
  /** Options of the view. */
  readonly view?: ViewOptions;
}

/**
 * Opens a project into a canvas, whose size CSS must set. Whatever stops it, such as a browser with no WebGPU, is shown over
 * the canvas and thrown.
 *
 * ```ts
 * // examples/woodcutter/main.ts
 * await game.run((level) => new Woodcutter(level, game));
 * ```
 */
export async function openGame<Action extends string>(
  canvas: HTMLCanvasElement,
  options: CanvasGameOptions<Action>,
): Promise<Game<Action, CanvasView>> {
  const { bindings, save, touch = {}, view: viewOptions, workers, createWorker, ...rest } = options;
  const overlay = new Overlay(canvas), closing = new AbortController(), { signal } = closing;
  const onClose = (free: () => void) => signal.addEventListener("abort", free);
  try {
    overlay.showLoading({ label: "Starting the GPU", share: 0 });
    const input = new Input(bindings), reason = await whyNoWebGpu();
    if (reason) throw new GpuError(reason);
    const executor = startWorkers({ workers, createWorker });
    onClose(() => executor?.close());
    const loading = headStart(rest, executor);
    // If the GPU fails first, nothing waits for this.
    loading.catch(() => {});
    const view = await CanvasView.create(canvas, viewOptions);
    onClose(() => (view.destroy(), capturePointer(canvas, false), overlay.close()));
    overlay.showLoading({ label: "Loading the project", share: 0 });
    const project = await loading;
    listen(canvas, input, signal);
    overlay.addTouch(input, touch, (Object.keys(bindings) as Action[]).find((action) => action === "run"));
    const game = new Game(
      {
        view,
        async nextFrame(): Promise<number> {
          const now = await new Promise<number>((resume) => requestAnimationFrame(resume));
          overlay.follow(input.device === "touch");
          input.gamepads(connectedGamepads());
          return now / 1000;
        },
        showLoading: (loading) => overlay.showLoading(loading),
        showText: (text) => overlay.showText(text),
        showError: (error) => overlay.showError(error),
        close: () => closing.abort(),
      },
      input,
      { ...rest, project, executor, save: typeof save === "string" ? new BrowserSaveStore(save) : save },
    );
    // A page that is hidden may never run again.
    document.addEventListener("visibilitychange", () => document.hidden && game.autosave(), { signal });
    return game;
  } catch (error) {
    overlay.showError(error);
    closing.abort();
    throw error;
  }
}
