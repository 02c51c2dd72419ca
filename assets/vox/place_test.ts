import { MaterialFlag, VoxelPalette, VoxelScene } from "@coppice/voxel";
import assert from "node:assert/strict";
import { chunk, dict, file, graph, ints, listVoxels, model, red, RED_RAMP } from "./_fixtures.ts";
import { decodeVox, voxBounds, voxToGrid, voxToPrimitives, voxToScene } from "./mod.ts";

const ARM = decodeVox(
  file([model([40, 3, 2], [[0, 0, 0, 1], [39, 0, 1, 128]]), graph([0, { _t: "100 50 7" }]), RED_RAMP]),
);

Deno.test("a file can be stamped by the middle of its base, turned right-handedly", () => {
  assert.deepEqual(voxBounds(ARM), { min: [80, 6, -50], max: [120, 8, -49] });
  const scene = new VoxelScene({ bounds: { min: [-64, -64, -64], max: [64, 64, 64] } });
  scene.stamp(voxToPrimitives(ARM, scene.palette, { anchor: "base", yaw: 90, position: [5, 10, 0] }));
  assert.deepEqual(listVoxels(scene), [`5,10,19 ${red(1)}`, `5,11,-20 ${red(128)}`]);
  assert.deepEqual(listVoxels(voxToScene(ARM, { yaw: -90 })), listVoxels(voxToScene(ARM, { yaw: 270 })));
  assert.throws(() => voxToScene(ARM, { yaw: 45 }), /multiple of 90/);
  assert.throws(() => voxToScene(ARM, { position: [0.5, 0, 0] }), /whole voxels/);
});

Deno.test("only colours in use are interned, once however many files have them", () => {
  const palette = new VoxelPalette();
  voxToPrimitives(ARM, palette);
  const { items } = voxToPrimitives(decodeVox(file([model([1, 1, 1], [[0, 0, 0, 128]]), RED_RAMP])), palette, {
    priority: "embed",
  });
  assert.deepEqual([...palette.materials].map(({ name }) => name), ["air", red(1), red(128)]);
  assert.equal(palette.material(2).albedo[0].toFixed(3), "0.216");
  assert.equal(items[0]!.priority, "embed");
});

Deno.test("glass, glow and metal carry over to materials and to a grid's cells", () => {
  const keys: Record<string, string | number>[] = [{ _type: "_glass", _alpha: 0.5 }, {
    _type: "_emit",
    _emit: 1,
    _flux: 1,
  }, { _type: "_metal", _metal: 1, _rough: 0.25 }];
  const row = decodeVox(file([
    model([3, 1, 1], [[0, 0, 0, 253], [1, 0, 0, 255], [2, 0, 0, 254]]),
    RED_RAMP,
    ...[253, 255, 254].map((colour, i) => chunk("MATL", ints(colour), dict(keys[i]))),
  ]));
  const scene = voxToScene(row),
    [glass, glow, metal] = [-1, 0, 1].map((x) => scene.palette.material(scene.get(x, 0, -1)));
  assert.equal(glass!.flags & (MaterialFlag.glass | MaterialFlag.opaque), MaterialFlag.glass);
  assert.deepEqual([glow!.emissive, glow!.flags & MaterialFlag.emissive], [[2, 0, 0], MaterialFlag.emissive]);
  assert.equal(metal!.roughness, 0.25);
  const [clear, lit, shiny] = [...voxToGrid(row).cells()].map(([, { surface }]) => surface);
  assert.deepEqual([clear!.translucent, lit!.emissive, shiny!.metal], [0.5, 2, 1]);
});

Deno.test("a grid has the same cells as a scene, at any cell size", () => {
  for (const cell of [1 / 64, 0.013, 0.1]) {
    const grid = voxToGrid(ARM, { cell, yaw: 180 });
    assert.equal(grid.cell, cell);
    const expected = listVoxels(voxToScene(ARM, { yaw: 180 })).map((voxel) => voxel.split(" ")[0]);
    assert.deepEqual([...grid.cells()].map(([at]) => `${at}`).sort(), expected);
  }
});

Deno.test("instances far apart cost a scene nothing, and are too much for a grid", () => {
  const far = decodeVox(file([model([1, 1, 1], [[0, 0, 0, 1]]), graph([0], [0, { _t: "900000 900000 900000" }])]));
  assert.notEqual(voxToScene(far).get(900000, 900000, -900001), 0);
  assert.throws(() => voxToGrid(far), /the limit is/);
});
