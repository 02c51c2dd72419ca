import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { loadProject } from "@coppice/assets";
import { scratch } from "../../tools/_run.ts";
import { bundlePage } from "../../tools/server/bundle.ts";
import { serve } from "../../tools/server/server.ts";
import { modelHash } from "./_model_hash.ts";
import { launchChromium } from "./chromium.ts";

Deno.test("a model has the same hash in Deno and in the browser", async () => {
  using folder = scratch({
    "coppice.toml": `project = { name = "p", starter = true }`,
    "page.html": "<!DOCTYPE html>",
  });
  const entries = { hash: new URL("./_model_hash.ts", import.meta.url) };
  const page = await bundlePage({ html: pathToFileURL(`${folder.path}/page.html`), entries });
  await using server = await serve({ project: folder.path, page });
  await using browser = await launchChromium();
  const tab = await browser.open(server.url), project = await loadProject(folder.path);

  const inBrowser = await tab.page.evaluate(`import("./hash.js").then((page) => page.servedModelHash("hawthorn", 7))`);
  assert.equal(inBrowser, modelHash(project, "hawthorn", 7));
  assert.notEqual(inBrowser, modelHash(project, "hawthorn", 8));
});
