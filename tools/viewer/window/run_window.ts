// The viewer in a native window.
import { loadProject } from "@coppice/assets";
import { nextFrame, startWorkers } from "@coppice/game/internal";
import { poll } from "@coppice/game/window";
import type { Size } from "@coppice/render";
import { type Overlay, WindowView } from "@coppice/render/window";
import { writeOutput } from "../../cli/output.ts";
import { diskCacheIf } from "../../cli/tile_cache.ts";
import { watchContent } from "../../server/changes.ts";
import type { ContentFolder } from "../../server/content_folder.ts";
import { unlessAbsent } from "../../server/refusal.ts";
import { openProjectFolder } from "../../server/site.ts";
import { loadAhead } from "../head_start.ts";
import type { Shelf } from "../host.ts";
import { Session } from "../session.ts";
import type { ViewerSettings } from "../settings.ts";
import type { Status } from "../status.ts";
import { WindowHud } from "./hud.ts";

const HUD_INTERVAL_MS = 150;
const UNSAVED = "There are unsaved edits. Ctrl+S saves them, and closing again drops them";

/** Shows a project in a window until that is closed. Screenshots go to the working folder, and are named on stdout. */
export async function runWindow(project: string, settings: ViewerSettings, size?: Size): Promise<void> {
  const { folder, projectFile } = await openProjectFolder(project);
  using executor = startWorkers(settings);
  const load = await loadAhead(() => loadProject(project, { onWarning() {} }), settings, executor);
  using view = await WindowView.create({ ...size, library: Deno.env.get("COPPICE_GLFW") || undefined });
  await using cleanup = new AsyncDisposableStack();
  const session = await Session.open({
    view,
    executor,
    cache: diskCacheIf(settings.cache),
    projectFile,
    shelf: diskShelf(folder),
    loadProject: load,
    keepPicture: (name, png) => writeOutput(name, png).then(() => console.log(name)),
    capturePointer: (captured) => view.pointerCaptured = captured,
  }, settings);
  cleanup.defer(() => session.close());
  cleanup.use(await watchContent(folder, (paths) => session.filesChanged(paths)));
  try {
    await run(view, session);
  } catch (error) {
    if (session.unsaved) await session.save().then(() => console.error(session.notices.current?.text));
    throw error;
  }
}

async function run(view: WindowView, session: Session): Promise<void> {
  const hud = new WindowHud();
  // The window answers and the world grows meanwhile. A failure is thrown again by the first frame.
  view.prepare(session.world.built).catch(() => {});
  session.world.built.streamer.update([session.camera]);
  let panels: Overlay[] = [], title = "";
  for (let last = performance.now(), hudDue = 0; !view.closed;) {
    poll(view, session.controls);
    if (view.closed && session.unsaved) view.closed = session.notices.confirm(UNSAVED);
    const now = performance.now(), { size, density } = view;
    if (now >= hudDue) {
      const status = session.status(), wanted = titleOf(status);
      if (wanted !== title) view.setTitle(title = wanted);
      panels = hud.panels(status, size, density);
      hudDue = now + HUD_INTERVAL_MS;
    }
    view.overlays = [hud.cursor(session.cursor, size, density), ...panels];
    const drawn = session.frame((now - last) / 1000);
    last = now;
    await nextFrame(drawn);
  }
}

/** Until the shaders are built there is no picture to lay panels over, so the title tells the progress. */
function titleOf({ scene, work }: Status): string {
  return `${scene}${work ? ` (${work.label}: ${Math.floor(100 * work.share)}%)` : ""} - Coppice`;
}

/** Saves in a project's own folder. */
export function diskShelf(folder: ContentFolder): Shelf {
  return {
    read: (path) => unlessAbsent(folder.read(path)),
    write: (path, bytes, expected) => folder.write(path, bytes, expected),
    describe: (path) => `in ${path}`,
  };
}
