// The viewer in a browser.
import { ContentError } from "@coppice/assets";
import { capturePointer, connectedGamepads, listen, touchButton, touchStick, whyNoWebGpu } from "@coppice/game/canvas";
import { startWorkers } from "@coppice/game/internal";
import { webSocketTransport } from "@coppice/game/net";
import { CanvasView } from "@coppice/render/canvas";
import { BrowserTileCache } from "@coppice/voxel/tile-cache";
import { describeError } from "../../describe_error.ts";
import { ProjectClient } from "../../server/client.ts";
import type { SiteInfo } from "../../server/layout.ts";
import { loadAhead } from "../head_start.ts";
import type { Host } from "../host.ts";
import type { Action } from "../keys.ts";
import { Session } from "../session.ts";
import { PRESETS, type ViewerSettings } from "../settings.ts";
import { byId, showCurtain } from "./dom.ts";
import { BrowserDrafts, keepDrafts } from "./drafts.ts";
import { Hud } from "./hud.ts";
import { shelfOf } from "./shelves.ts";

const HUD_INTERVAL_MS = 100;
/** A download has begun well within this time, and its address can then be freed. */
const DOWNLOAD_MS = 60_000;

/** The command's settings, with `?scene=`, `?camera=`, `?quality=` and `?name=` laid over them. A shared world is one scene. */
function withQuery({ settings, shared }: SiteInfo<ViewerSettings>): ViewerSettings {
  const query = new URLSearchParams(location.search), scene = (shared ? null : query.get("scene")) ?? settings.scene;
  return {
    ...settings,
    scene,
    name: query.get("name") ?? undefined,
    camera: query.get("camera") ?? (scene === settings.scene ? settings.camera : undefined),
    quality: PRESETS.find((preset) => preset === query.get("quality")) ?? settings.quality,
  };
}

async function hostOf(client: ProjectClient<ViewerSettings>, canvas: HTMLCanvasElement): Promise<Host> {
  const { projectFile, settings: { workers, cache } } = client.info;
  const createWorker = () => new Worker(new URL("worker.js", location.href), { type: "module" });
  const executor = startWorkers({ workers, createWorker });
  const [view, loadProject] = await Promise.all([
    CanvasView.create(canvas),
    loadAhead(() => client.load(), withQuery(client.info), executor),
  ]);
  return {
    view,
    executor,
    cache: cache ? new BrowserTileCache() : undefined,
    projectFile,
    shelf: shelfOf(client),
    // A served page's path is a token, which changes with each run.
    drafts: new BrowserDrafts(client.info.live ? "" : new URL(".", location.href).pathname),
    connect: client.info.shared ? () => webSocketTransport(client.openSocket()) : undefined,
    loadProject,
    keepPicture(download, png) {
      const href = URL.createObjectURL(new Blob([png as BlobPart], { type: "image/png" }));
      Object.assign(document.createElement("a"), { href, download }).click();
      setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
      return Promise.resolve();
    },
    capturePointer: (captured) => capturePointer(canvas, captured),
  };
}

/** Draws until something goes wrong, and then rejects. */
async function run(session: Session): Promise<never> {
  const hud = new Hud(session);
  byId("curtain").hidden = true;
  for (let last = performance.now(), hudDue = 0;;) {
    const now = await new Promise<number>((resume) => requestAnimationFrame(resume));
    session.controls.gamepads(connectedGamepads());
    session.frame((now - last) / 1000);
    last = now;
    hud.showCursor();
    hud.showNames();
    if (now < hudDue) continue;
    hud.show(session.status());
    hudDue = now + HUD_INTERVAL_MS;
  }
}

async function main(): Promise<void> {
  showCurtain("Coppice", "Loading the project…");
  const reason = await whyNoWebGpu();
  if (reason) {
    return showCurtain(
      "This page needs WebGPU",
      `${reason}\n\nWith the project at hand, "coppice view --window" needs no browser.`,
    );
  }
  const client = await ProjectClient.connect<ViewerSettings>(), canvas = byId<HTMLCanvasElement>("view");
  // Until there is a session, the way to load the files again is to load the page again.
  let session: Session | undefined = undefined;
  client.onChange(
    (paths) => session ? session.filesChanged(paths) : location.reload(),
    () => session?.notices.warn("The server has stopped: changes to files do not show, and saving fails"),
  );
  const opened = session = await Session.open(await hostOf(client, canvas), withQuery(client.info));
  listen(canvas, opened.controls);
  touchStick(byId("stick"), opened.controls, "run");
  for (const button of document.querySelectorAll<HTMLElement>("[data-hold]")) {
    touchButton(button, opened.controls, button.dataset.hold as Action);
  }
  addEventListener("beforeunload", (event) => opened.unsaved && event.preventDefault());
  keepDrafts(opened);
  // For the browser's console.
  Object.assign(globalThis, { coppice: opened });
  await run(opened).catch(async (error) => {
    if (!opened.unsaved) throw error;
    await opened.save();
    throw new Error(`${describeError(error)}\n\n${opened.notices.current?.text}`);
  });
}

main().catch((error) => {
  document.exitPointerLock?.();
  showCurtain("The scene cannot be shown", describeError(error), { code: error instanceof ContentError });
});
