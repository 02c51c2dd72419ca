import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { forEachCell } from "@coppice/voxel";
import type { TileCache } from "@coppice/voxel/tile-cache";
import { STRATA, testContent } from "../_fixtures.ts";
import { parseScene } from "../reading/parse_scene.ts";
import { buildScene } from "./build_scene.ts";
import type { BuildSceneOptions } from "./built_scene.ts";
import { TILE_VERSION } from "./fingerprint.ts";

const SCENE = `
scene = { name = "far", size = 600, backdrop = 0, stream = true, detail = 1 }
camera = [{ name = "eye", at = [5, 5], target = [9, 9] }]
planting = [{ model = "tree", density = 0.004, variants = 2 }, { model = "stone", density = 0.05 }]
terrain.noise = [{ wavelength = 90, amplitude = 5 }]
terrain.lake = { voxel = "water", level = -2 }
terrain.cover = [{ voxel = "sand", patches = { size = 30, share = 0.3 } }]
${STRATA}`;

/** Builds a scene, and tells how many tiles it put in the cache, and a digest of the materials in its rings. */
async function build(tiles: Map<string, Uint8Array>, text: string, options: BuildSceneOptions = {}, reversed = false) {
  const content = await testContent({ reversed }), before = tiles.size, hash = createHash("sha256");
  const cache: TileCache = {
    get: (key) => Promise.resolve(tiles.get(key)),
    put: (key, bytes) => Promise.resolve(void tiles.set(key, bytes)),
  };
  const { volumes, world: { palette } } = await buildScene(content, parseScene(content, text), { cache, ...options });
  const letters = Array.from({ length: palette.size }, (_, id) => palette.material(id).name.slice(0, 2));
  for (const { scene } of volumes) {
    let cells = "";
    forEachCell({ min: [-60, -12, -60], max: [60, 24, 60] }, (x, y, z) => cells += letters[scene.get(2 * x, y, 2 * z)]);
    hash.update(cells);
  }
  return { put: tiles.size - before, cells: hash.digest("hex").slice(0, 8) };
}

Deno.test("far rings have the cells that TILE_VERSION stands for, and the same again from a cache", async () => {
  const tiles = new Map<string, Uint8Array>(), first = await build(tiles, SCENE);
  const advice = `The cells of far rings have changed, to ${first.cells}: raise TILE_VERSION, and record both here`;
  assert.deepEqual([TILE_VERSION, first.cells], [3, "92afe5d8"], advice);
  assert.ok(first.put > 10);
  assert.deepEqual(await build(tiles, `# Another line of the file.\n${SCENE}`), { ...first, put: 0 });
});

Deno.test("a cache's tiles are not used for another seed, other ids, or a program's code that it cannot tell", async () => {
  const tiles = new Map<string, Uint8Array>(), small = SCENE.replace("size = 600", "size = 8"), afterTile = () => {};
  const { put } = await build(tiles, small);
  assert.ok(put > 0);
  assert.equal((await build(tiles, small, { seed: 2 })).put, put);
  assert.equal((await build(tiles, small, {}, true)).put, put);
  await assert.rejects(build(tiles, small, { afterTile }), /no fingerprint/);
  for (const fingerprint of ["1", "2"]) assert.equal((await build(tiles, small, { afterTile, fingerprint })).put, put);
});
