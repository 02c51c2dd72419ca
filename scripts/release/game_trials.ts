import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { launchChromium } from "../../tests/browser/chromium.ts";
import { expectTurf, serveExample } from "../../tests/browser/example_pages.ts";
import { CAMP } from "../../tests/support/camp.ts";
import { openDisplay, whileRunning } from "../../tests/support/display.ts";
import { rootPath } from "../../tests/support/paths.ts";
import { start } from "../../tests/support/running.ts";
import { scratch } from "../../tools/_run.ts";

/** Plays examples/woodcutter in a window, on a small project. It must draw, and save as the window is closed. */
export async function checkGameWindow(): Promise<void> {
  using project = scratch(CAMP);
  await using cleanup = new AsyncDisposableStack();
  const { env, xdotool, isTurf } = await openDisplay(cleanup), cwd = project.path;
  const program = [rootPath("examples/woodcutter/window.ts"), "48", "32", cwd];
  const args = ["run", "--no-prompt", "--allow-ffi", "--allow-read", "--allow-write=.", ...program];
  await using example = start(Deno.execPath(), { args, env, cwd });
  const waitUntil = whileRunning(example);
  await waitUntil("it plays", () => xdotool("search", "--name", "^Woodcutter$", "windowmove", "0", "0", "windowfocus"));
  await waitUntil("the turf shows", () => isTurf(42, 29));
  await xdotool("key", "ctrl+q");
  assert.deepEqual([await example.ended, existsSync(`${cwd}/woodcutter.coppice`)], [{ code: 0, stderr: "" }, true]);
}

/** Plays it in Chromium, where it must draw and save. */
export async function checkGamePage(): Promise<void> {
  using project = scratch(CAMP);
  await using browser = await launchChromium();
  await using server = await serveExample("woodcutter", project.path);
  const tab = await browser.open(server.url, { viewport: { width: 32, height: 24 } });
  const text = tab.page.getByText("Health 100");
  await text.waitFor({ state: "attached" });
  await text.evaluate((panel) => panel.style.opacity = "0");
  await expectTurf(tab);
  await tab.page.keyboard.press("Control+s");
  await tab.page.getByText("Saved").waitFor({ state: "attached" });
}
