// The page's entry: reads the project, and starts the editor.
import { fill, h } from "../../dom.ts";
import { ProjectClient } from "../../server/client.ts";
import { Drafts, type DraftStorage } from "../project/drafts.ts";
import type { EditorSettings } from "../project/store.ts";
import { Workspace } from "../project/workspace.ts";
import { Editor } from "./editor.ts";
import { isToml, serverStore } from "./server_store.ts";

/** A browser that is set to keep no site data throws at the mere mention of it. */
function storage(): DraftStorage | undefined {
  try {
    return globalThis.localStorage;
  } catch {
    return undefined;
  }
}

async function start(): Promise<void> {
  const client = await ProjectClient.connect<EditorSettings>(), { projectFile, settings } = client.info;
  const workspace = new Workspace(serverStore(client), new Drafts(storage(), settings!.project));
  const opened = workspace.refresh().then(() => new Editor(workspace, projectFile));
  // Listening starts before the files are read, so that no change falls between the two.
  client.onChange((paths) => workspace.refresh(paths.filter(isToml)), async () => (await opened).disconnect());
  addEventListener("beforeunload", (event) => workspace.unkept.size > 0 && event.preventDefault());
  await opened;
}

start().catch((error) => {
  fill(document.body, h("p", { class: "splash", role: "alert" }, `Cannot open the project. ${error.message}`));
  throw error;
});
