import { DiskSaveStore } from "@coppice/assets/disk-save-store";
import { type WindowOptions, WindowView } from "@coppice/render/window";
import { Game } from "../game.ts";
import { headStart, startWorkers } from "../head_start.ts";
import { Input } from "../input/input.ts";
import type { OpenGameOptions } from "../open_options.ts";
import { columnsIn, INK, MARGIN, paintPanel, wrapped } from "./panel.ts";
import { nextFrame, poll } from "./poll.ts";

/** How to open a game in a window. */
export interface WindowGameOptions<Action extends string> extends OpenGameOptions<Action> {
  /** Options of the window, such as its title and its size. */
  readonly view?: WindowOptions;
}

/**
 * Opens a project into a native window. There is no picture until the shaders are built, so its title tells the progress.
 *
 * ```ts
 * // examples/woodcutter/window.ts
 * await game.run((level) => new Woodcutter(level, game));
 * ```
 */
export async function openGame<Action extends string>(
  options: WindowGameOptions<Action>,
): Promise<Game<Action, WindowView>> {
  const { bindings, save, view: viewOptions = {}, workers, createWorker, ...rest } = options;
  const input = new Input(bindings),
    executor = startWorkers({ workers, createWorker }),
    { title = "Coppice" } = viewOptions;
  let opened: WindowView | undefined, painted = "";
  const close = () => (executor?.close(), opened?.destroy());
  try {
    const project = await headStart(rest, executor), view = opened = await WindowView.create(viewOptions);
    return new Game(
      {
        view,
        async nextFrame(drawn): Promise<number | undefined> {
          await nextFrame(drawn);
          poll(view, input);
          return view.closed ? undefined : performance.now() / 1000;
        },
        showLoading: (loading) =>
          view.setTitle(loading ? `${title} (${loading.label}: ${Math.floor(100 * loading.share)}%)` : title),
        showText(text): void {
          const { size, density } = view,
            columns = columnsIn(size.width / density),
            key = `${columns} ${density} ${text}`;
          if (key === painted) return;
          const lines = text.split("\n").flatMap((line) => wrapped(line, columns, INK)), corner = MARGIN * density;
          view.overlays = text ? [{ image: paintPanel(lines, density), x: corner, y: corner }] : [];
          painted = key;
        },
        // The window is about to close, and the terminal shows what is thrown.
        showError(): void {},
        close,
      },
      input,
      { ...rest, project, executor, save: typeof save === "string" ? new DiskSaveStore(save) : save },
    );
  } catch (error) {
    close();
    throw error;
  }
}
