import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { scratch } from "../tools/_run.ts";
import { buildSubject } from "../tools/subject.ts";
import { YARD } from "../tools/viewer/_fixtures.ts";
import { start, startCoppice, until } from "./support/running.ts";

/** Xvfb is Linux's. Elsewhere these are listed as ignored. */
const ignore = Deno.build.os !== "linux";

/** The red and green of a pixel of the screen that Xvfb keeps in a folder, as an X window dump. */
function pixel(folder: string, x: number, y: number): { red: number; green: number } {
  const dump = new DataView(Deno.readFileSync(`${folder}/Xvfb_screen0`).buffer);
  const [headerBytes, rowBytes, colours] = [0, 48, 76].map((at) => dump.getUint32(at)) as [number, number, number];
  const at = headerBytes + 12 * colours + rowBytes * y + 4 * x;
  return { red: dump.getUint8(at + 2), green: dump.getUint8(at + 1) };
}

Deno.test(
  "coppice view --window draws, follows a resize, obeys keys and the mouse, and closes",
  { ignore },
  async () => {
    using project = scratch(YARD);
    using screen = scratch();
    const xvfb = ["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "320x240x24", "-fbdir", screen.path];
    await using display = start("Xvfb", { args: xvfb });
    const env = { DISPLAY: `:${await display.nextLine()}`, WAYLAND_DISPLAY: "", XDG_SESSION_TYPE: "x11" };
    const xdotool = async (...args: string[]) => (await new Deno.Command("xdotool", { args, env }).output()).success;
    const isTurf = (x: number, y: number) => pixel(screen.path, x, y).green > 1.2 * pixel(screen.path, x, y).red + 20;

    await using viewer = startCoppice(["view", project.path, "--window", "--size", "160x120", "--workers", "1"], {
      env,
    });
    let failure: string | undefined;
    viewer.ended.then(({ stderr }) => failure = stderr);
    const waitUntil = (what: string, isSo: () => unknown) =>
      until(what, () => (assert.equal(failure, undefined), isSo()));
    await waitUntil("the world is in", () => xdotool("search", "--name", "^yard - Coppice$", "windowmove", "0", "0"));
    await waitUntil("the turf shows", () => isTurf(4, 90));
    assert.ok(!isTurf(4, 150));
    await xdotool("search", "--name", "Coppice", "windowsize", "200", "160", "windowfocus");
    await waitUntil("it has grown", () => isTurf(4, 150));

    // The first click takes the pointer, and the second digs.
    await xdotool("mousemove", "100", "80", "click", "1", "click", "1", "key", "ctrl+s");
    const save = `${project.path}/saves/yard.coppice`;
    await waitUntil("it has saved", () => existsSync(save));
    const subject = await buildSubject(save, { workers: 0 });
    assert.ok(subject.kind === "scene" && subject.world.get(0, -2, 16) === 0 && subject.world.get(-60, -2, -60) !== 0);
    await xdotool("key", "ctrl+q");
    assert.deepEqual(await viewer.ended, { code: 0, stderr: "" });
  },
);

Deno.test("a missing window library gives the command that installs it", { ignore }, async () => {
  using project = scratch(YARD);
  const env = { COPPICE_GLFW: `${project.path}/absent.so` };
  await using viewer = startCoppice(["view", project.path, "--window"], { env });
  const { code, stderr } = await viewer.ended;
  assert.equal(code, 1);
  assert.match(stderr, /without GLFW[^]*apt-get install libglfw3/);
});
