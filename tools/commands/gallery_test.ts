import assert from "node:assert/strict";
import { join } from "node:path";
import { decode } from "fast-png";
import { PATTERN_NAMES } from "@coppice/voxel";
import { coppice, scratch } from "../_run.ts";
import { patternExhibition } from "../gallery/swatches.ts";

const FILES = {
  "empty.toml": `[project]\nname = "empty"\n`,
  "coppice.toml": `[project]
    name = "toys"
    materials = ["paint.toml"]
    models = ["block.toml"]
    props = ["crate.toml"]`,
  "paint.toml": `material = [{ name = "red", albedo = [0.8, 0.02, 0.02] }]`,
  "block.toml": `model = { name = "block" }
    part = [{ type = "box", min = [0, 0, 0], max = [9, 9, 9], fill = "red" }]`,
  "crate.toml": `[[model]]
    id = "crate"
    cell = 0.02
    part = [{ shape = "box", at = [0, 0.1, 0], half = [0.1, 0.1, 0.1], colour = "#1020f0" }]`,
};

/** The strongest channel in the middle of each picture, on a sheet of one row. */
function hues(png: Uint8Array, count: number): string[] {
  const { width, height, channels, data } = decode(png);
  return Array.from({ length: count }, (_, index) => {
    const at = channels * (Math.floor((index + 0.5) * width / count) + width * Math.floor(0.4 * height));
    const colour = [0, 0, 0];
    for (let x = -12; x <= 12; x++) colour.forEach((_, i) => colour[i] += data[at + channels * x + i]);
    return ["red", "green", "blue"][colour.indexOf(Math.max(...colour))]!;
  });
}

Deno.test("the pattern sheet has a swatch in front of the camera for every pattern", () => {
  const exhibits = [...patternExhibition().exhibits];
  const seen = exhibits.map(({ stage: { world }, camera: { target: [x, y, z] } }) => {
    const [across, up, back] = [x, y, z].map((metres) => Math.floor(metres / world.world.voxelSize));
    return world.palette.get(world.get(across!, up! - 1, back! - 1)).faces[0]?.pattern;
  });
  assert.deepEqual(exhibits.map(({ label }) => label), PATTERN_NAMES);
  assert.deepEqual(seen, PATTERN_NAMES);
});

Deno.test("coppice gallery", async (test) => {
  using folder = scratch(FILES);
  const output = join(folder.path, "sheet.png");
  const gallery = (project: string, ...options: string[]) =>
    coppice("gallery", join(folder.path, project), "-o", output, ...options);

  await test.step("explains what it cannot draw, and writes nothing", async () => {
    const empty = await gallery("empty.toml"), misspelt = await gallery(".", "--patterns", "--only", "granit");
    assert.deepEqual([empty.code, misspelt.code, (await gallery(".", "--tile", "0")).code], [1, 1, 2]);
    assert.match(empty.stderr, /no models or props/);
    assert.match(misspelt.stderr, /"granite"/);
    await assert.rejects(Deno.stat(output), Deno.errors.NotFound);
  });

  await test.step("draws models, and then props", async () => {
    const { code, stdout, stderr } = await gallery(".", "--tile", "48", "--samples", "1");
    assert.deepEqual([code, stdout.trim()], [0, output], stderr);
    assert.deepEqual(hues(await Deno.readFile(output), 2), ["red", "blue"]);
  });

  await test.step("draws patterns in their own colours, even for an empty project", async () => {
    const options = ["--patterns", "--only", "ripples,moss,sandstone", "--tile", "48", "--samples", "1"];
    const { code, stderr } = await gallery("empty.toml", ...options);
    assert.equal(code, 0, stderr);
    assert.deepEqual(hues(await Deno.readFile(output), 3), ["blue", "green", "red"]);
  });
});
