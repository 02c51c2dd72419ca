// The editor as an artist uses it: the real command, in real Chromium, on files in a folder.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { encodeText } from "@coppice/assets/editing";
import type { Page } from "playwright-core";
import { scratch } from "../../tools/_run.ts";
import { startCoppice, until } from "../support/running.ts";
import { launchChromium } from "./chromium.ts";

const MARKUP = "<img src=x onerror=alert(1)>";
const POST = `# A gatepost, café brown.
[model]
name = "post"
description = "${MARKUP}"

[[part]]
id = "shaft"
type = "box"
min = [ 0, 0, 0 ]
max = [ 10,20, 1e1 ]   # in voxels
fill = "paint"
`;
const MATERIALS = `[[material]]\nname = "paint"\nalbedo = "#C02020"\n\n[[material]]\nname = "${MARKUP}"\n`;
const PROPS = `[[model]]\nid = "crate"\nholds = 3 # apples\npart = [{ shape = "box", half = [0.1, 0.1, 0.1] }]\n`;

/** As Notepad once saved: UTF-16 with a mark, and CRLF. */
const stored = (text: string) => encodeText(text.replaceAll("\n", "\r\n"), { charset: "utf-16le", bom: true });

/** How many of the preview's pixels are the post's red, and how many are the amber of a highlight. */
function pixels(page: Page): Promise<{ red: number; amber: number }> {
  return page.locator(".preview canvas").evaluate((canvas: HTMLCanvasElement) => {
    const { width, height } = canvas, copy = new OffscreenCanvas(width, height).getContext("2d")!;
    copy.drawImage(canvas, 0, 0);
    const { data } = copy.getImageData(0, 0, width, height),
      shares = { red: 0, amber: 0 };
    for (let at = 0; at < data.length; at += 4) {
      const [red = 0, green = 0, blue = 0] = data.subarray(at, at + 3);
      if (red > blue + 50) shares[green > blue + 20 ? "amber" : "red"] += 4 / data.length;
    }
    return shares;
  });
}

Deno.test("coppice edit, in Chromium", async (test) => {
  using project = scratch({
    "coppice.toml":
      `[project]\nname = "yard"\nmaterials = ["materials.toml"]\nmodels = ["models"]\nprops = ["props.toml"]\n`,
    "materials.toml": MATERIALS,
    "models/post.toml": stored(POST),
    "props.toml": PROPS,
  });
  const post = `${project.path}/models/post.toml`,
    textOf = (path: string) => Deno.readTextFileSync(`${project.path}/${path}`);
  await using command = startCoppice(["edit", project.path, "--no-open"]);
  await using browser = await launchChromium();
  const { page, problems } = await browser.open(await command.nextLine(), { viewport: { width: 760, height: 400 } });
  const { keyboard } = page, text = page.locator(".cm-content");
  // Each step builds on the last, so the first failure ends the test.
  const step = async (name: string, run: () => Promise<void>) => assert.ok(await test.step(name, run));
  const see = (selector: string, words?: string) => page.locator(selector, { hasText: words }).first().waitFor();
  const press = (name: string) => page.getByRole("button", { name, exact: true }).click();
  const saved = async () => {
    await see(".status", "Unsaved");
    await keyboard.press("Control+s");
    await see(".status", "· Saved");
  };
  const choose = async (name: string) => {
    await keyboard.press("Control+k");
    await keyboard.insertText(name);
    await keyboard.press("Enter");
    await see("h1 b", name);
  };

  await step("a number is typed, and the preview and its count change", async () => {
    await press("Figure for scale, 1.75 m");
    await see(".counts", "2,000 voxels");
    await see("[data-state=ready]");
    const before = await pixels(page);
    assert.ok(before.red > 0.02, JSON.stringify(before));
    await press("Highlight the chosen part");
    await choose("post");
    await keyboard.press("Control+End");
    for (const key of ["ArrowUp", "ArrowUp", ...Array(8).fill("ArrowRight"), "Delete", "3"]) await keyboard.press(key);
    await see(".counts", "6,000 voxels");
    await until("the post is wider", async () => (await pixels(page)).red > 1.5 * before.red);
    assert.equal(await page.getByLabel("max x", { exact: true }).inputValue(), "30");
  });

  await step("the part under the cursor is highlighted", async () => {
    assert.ok((await pixels(page)).amber < 0.02);
    await press("Highlight the chosen part");
    await until("the post is amber", async () => (await pixels(page)).amber > 0.05);
  });

  await step("a drag of a slider is one step of the text's history", async () => {
    const track = page.locator(`[data-path='["part",0,"max"]'] .track`).nth(1);
    await track.hover();
    const { x, y, width } = (await track.boundingBox())!;
    await page.mouse.down();
    await page.mouse.move(x + width + 20, y, { steps: 3 });
    await page.mouse.up();
    await see(".cm-line", "max = [ 30,50, 1e1 ]");
    await keyboard.press("Control+z");
    await see(".cm-line", "max = [ 30,20, 1e1 ]");
    await keyboard.press("Control+z");
    await keyboard.press("Control+Shift+z");
    await keyboard.press("Control+Shift+z");
    await see(".cm-line", "max = [ 30,50, 1e1 ]");
  });

  const edited = POST.replace("10,20", "30,50");
  await step("a save changes those bytes and no others", async () => {
    await saved();
    assert.deepEqual(Deno.readFileSync(post), stored(edited));
  });

  await step("a fault is marked in place and keeps the picture, and completion mends it", async () => {
    await see(".counts", "15,000 voxels");
    await text.press("Control+End");
    for (const key of ["ArrowLeft", "ArrowLeft", "Backspace", "Backspace"]) await keyboard.press(key);
    await see(".cm-lintRange-error", `"pai"`);
    await see(".faults", `did you mean "paint"?`);
    await see("[data-state=stale]");
    assert.ok((await pixels(page)).amber > 0.05);
    await keyboard.press("Control+Space");
    await page.locator(".cm-tooltip-autocomplete li", { hasText: "paint" }).click();
    await see(".status", "· Saved");
    await see("[data-state=ready]");
  });

  await step(
    "a change on disk is followed, and against unsaved text it is a conflict that outlives a reload",
    async () => {
      Deno.writeFileSync(post, stored(`${edited}# one\n`));
      await see(".cm-line", "# one");
      await text.press("Control+End");
      await keyboard.insertText("# mine");
      Deno.writeFileSync(post, stored(`${edited}# theirs\n`));
      await see(".banner", "changed on disk");
      await page.reload();
      await see(".banner", "changed on disk");
      await keyboard.press("Control+s");
      await see(".notice", "has changed on disk");
      assert.deepEqual(Deno.readFileSync(post), stored(`${edited}# theirs\n`));
      await press("Overwrite with mine");
      await see(".status", "· Saved");
      assert.deepEqual(Deno.readFileSync(post), stored(`${edited}# one\n# mine`));
    },
  );

  await step("the form edits colours and a game's own keys", async () => {
    await choose("crate");
    await page.getByLabel("holds", { exact: true }).fill("12");
    await saved();
    assert.equal(textOf("props.toml"), PROPS.replace("3", "12"));
    await choose("paint");
    await page.getByLabel("albedo", { exact: true }).fill("#20a0c0");
    await saved();
    assert.equal(textOf("materials.toml"), MATERIALS.replace("C02020", "20A0C0"));
  });

  await step("things are renamed, duplicated and deleted from the keyboard", async () => {
    const answer = async (key: string, name: string) => {
      await page.getByRole("listbox").press(key);
      await page.getByRole("dialog").getByLabel("Name").fill(name);
      await keyboard.press("Enter");
      await page.getByRole("dialog").waitFor({ state: "detached" });
      await see("h1 b", name);
    };
    await answer("F2", "tar");
    await choose("post");
    await answer("d", "stake");
    const stake = `${project.path}/models/stake.toml`;
    assert.deepEqual(
      Deno.readFileSync(stake),
      stored(`${edited}# one\n# mine`.replace("paint", "tar").replace(`"post"`, `"stake"`)),
    );
    await page.getByRole("listbox").press("Delete");
    await page.getByRole("dialog").getByRole("button", { name: "Delete" }).press("Enter");
    await page.getByRole("dialog").waitFor({ state: "detached" });
    assert.ok(!existsSync(stake));
  });

  // The steps after this one go on without it, which spares them the compiling of each new pattern.
  await step("with no WebGPU the preview says so, and still counts", async () => {
    await page.route("**/studio_worker.js", async (route) => {
      const response = await route.fetch();
      await route.fulfill({ response, body: `delete WorkerNavigator.prototype.gpu;\n${await response.text()}` });
    });
    await choose("post");
    await page.reload();
    await see("[data-state=broken]", "Cannot find a WebGPU adapter");
    await see(".counts", "15,000 voxels");
  });

  await step("names stay text, and starter content is copied in", async () => {
    await choose("<img");
    assert.equal(await page.locator("h1 b").textContent(), MARKUP);
    assert.equal(await page.locator("img[src=x]").count(), 0);
    Deno.writeTextFileSync(`${project.path}/coppice.toml`, "starter = true\n", { append: true });
    await page.getByLabel("Search").fill("");
    await see("[role=option]", "puffball");
    await choose("puffball");
    await press("Copy into project");
    await see("h1", "model in models/puffball.toml");
    assert.match(textOf("models/puffball.toml"), /name = "puffball"/);
  });

  await step("a new material is made, and its pattern is chosen from swatches", async () => {
    await press("New");
    await page.getByRole("dialog").getByText("material", { exact: true }).click();
    await page.getByRole("dialog").getByLabel("Name").fill("flint");
    await press("Create");
    await press("pattern");
    await keyboard.press("ArrowRight");
    await keyboard.press("Enter");
    await saved();
    assert.match(textOf("materials.toml"), /name = "flint"[^]*pattern = "chalk"/);
  });

  assert.deepEqual(problems, []);
});
