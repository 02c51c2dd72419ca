import type { Project } from "@coppice/assets";
import { anticipateLevel } from "@coppice/game/internal";
import type { Executor } from "@coppice/voxel/jobs";
import { withSettings } from "../subject/settings.ts";
import type { Host } from "./host.ts";
import type { ViewerSettings } from "./settings.ts";

/** Loads the project before there is a view, and has the workers begin on it. The result gives that load first, and then new ones. */
export async function loadAhead(
  load: Host["loadProject"],
  settings: ViewerSettings,
  executor: Executor | undefined,
): Promise<Host["loadProject"]> {
  const loaded: Project[] = [await load()];
  anticipateLevel(withSettings(loaded[0]!, settings, () => {}), settings, executor);
  return async () => loaded.pop() ?? await load();
}
