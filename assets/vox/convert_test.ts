import { box, VoxelGrid } from "@coppice/model";
import { forEachCell, type MaterialInit, rotationAbout, summarize, type Vec3, VoxelScene } from "@coppice/voxel";
import assert from "node:assert/strict";
import * as fc from "fast-check";
import { file, graph, listVoxels, model, red, RED_RAMP } from "./_fixtures.ts";
import { decodeVox, encodeVox, gridToVox, sceneToVox, type VoxFile, voxToScene } from "./mod.ts";

const emptyScene = () =>
  new VoxelScene({ bounds: { min: [-2048, -2048, -2048], max: [2048, 2048, 2048] }, voxelSize: 0.25 });
const typeOf = ({ palette }: VoxelScene, material: MaterialInit) => palette.intern(palette.materials.add(material));
const reread = (vox: VoxFile) => voxToScene(decodeVox(encodeVox(vox)));
const RED = { name: red(255), albedo: [1, 0, 0] } as const;

Deno.test("widths of 255, 256 and 257 survive along every axis, and only 257 is split", () => {
  for (const axis of [0, 1, 2]) {
    for (const width of [255, 256, 257]) {
      const scene = emptyScene(), max = [-98, -97, -99].with(axis, width - 100) as unknown as Vec3;
      scene.stamp([{ kind: "box", min: [-100, -100, -100], max, shell: typeOf(scene, RED) }]);
      const vox = sceneToVox(scene);
      assert.equal(vox.models.length, width > 256 ? 2 : 1);
      assert.deepEqual(listVoxels(reread(vox)), listVoxels(scene));
    }
  }
});

Deno.test("scattered voxels come back where they were", async () => {
  const coordinate = fc.integer({ min: -600, max: 600 });
  const property = fc.property(fc.array(fc.tuple(coordinate, coordinate, coordinate), { maxLength: 12 }), (points) => {
    const scene = emptyScene(), id = typeOf(scene, RED);
    for (const point of points) scene.set(...point, id);
    assert.equal(summarize(reread(sceneToVox(scene))).hash, summarize(scene).hash);
  });
  await fc.assert(property, { seed: 1, numRuns: 20 });
});

Deno.test("colours 1 and 255 are the first and the 255th entries of the written palette", () => {
  const warnings: string[] = [], row = Array.from({ length: 255 }, (_, x) => [x, 0, 0, x + 1]);
  const scene = voxToScene(decodeVox(file([model([255, 1, 1], row), RED_RAMP])));
  const bytes = encodeVox(sceneToVox(scene, { onWarning: (warning) => warnings.push(warning) }));
  // Read by offset, as another program would, so that a shift in both directions cannot cancel out.
  const contentOf = (id: string) => bytes.subarray(String.fromCharCode(...bytes).indexOf(id) + 12);
  const voxels = contentOf("XYZI").subarray(4), rgba = contentOf("RGBA"), indices = new Set<number>();
  for (let at = 0; at < 255 * 4; at += 4) {
    const x = voxels[at]!, index = voxels[at + 3]!;
    assert.deepEqual([...rgba.subarray(4 * (index - 1), 4 * index)], [x + 1, 0, 0, 255]);
    indices.add(index);
  }
  assert.deepEqual([Math.min(...indices), Math.max(...indices), warnings], [1, 255, []]);
});

Deno.test("more than 255 colours are reduced, with a warning, to near ones of the same kind", () => {
  const grid = new VoxelGrid(), warnings: string[] = [], srgbAt = (x: number, y: number) => [x * 8, y * 8, 64];
  forEachCell({ min: [0, 0, 0], max: [32, 32, 1] }, (x, y) => {
    const colour = `#${srgbAt(x, y).map((byte) => byte.toString(16).padStart(2, "0")).join("")}`;
    grid.set(x, y, 0, { colour, metal: x === 5 && y === 5 });
  });
  const { models, palette } = decodeVox(encodeVox(gridToVox(grid, { onWarning: (warning) => warnings.push(warning) })));
  assert.deepEqual(warnings, ["1024 colours were reduced to 255, the most a .vox file holds"]);
  const { voxels } = models[0]!;
  assert.equal(voxels.length, 1024 * 4);
  for (let at = 0; at < voxels.length; at += 4) {
    const x = voxels[at]!, y = voxels[at + 2]!, { srgb, kind } = palette[voxels[at + 3]!]!;
    assert.ok(srgbAt(x, y).every((byte, i) => Math.abs(byte - srgb[i]!) <= 12), `${x}, ${y} became ${srgb}`);
    assert.equal(kind, x === 5 && y === 5 ? "metal" : "diffuse");
  }
});

Deno.test("tint, glass and glow are written", () => {
  const scene = emptyScene(), { palette } = scene;
  scene.set(
    0,
    0,
    0,
    palette.intern(palette.materials.add({ name: "grey", albedo: [0.432, 0.216, 0.108] }), { tint: [64, 128, 255] }),
  );
  scene.set(1, 0, 0, typeOf(scene, { name: "pane", flags: ["glass"], roughness: 0.05 }));
  scene.set(2, 0, 0, typeOf(scene, { name: "ember", albedo: [1, 0.5, 0], emissive: [6, 0, 0] }));
  const [, grey, pane, ember] = decodeVox(encodeVox(sceneToVox(scene))).palette;
  assert.deepEqual(grey!.srgb, [128, 128, 128]);
  assert.deepEqual([pane!.kind, pane!.rough, pane!.transparency], ["glass", 0.05, 0.8]);
  assert.deepEqual([ember!.kind, ember!.srgb, ember!.glow], ["emit", [255, 0, 0], 6]);
});

Deno.test("a prop in a scene is sampled at the scene's voxel size, where it stands", () => {
  const grid = new VoxelGrid({ cell: 0.05 });
  grid.fill(box([0.25, 0.125, 0.125], [0.25, 0.124, 0.124]), { colour: "#ff0000" });
  const prop = { name: "beam", grid, position: [1, 2, 3], rotation: rotationAbout([0, 1, 0], 90) } as const;
  const vox = sceneToVox(emptyScene(), { props: [prop] });
  assert.deepEqual(listVoxels(reread(vox)), [`4,8,10 ${RED.name}`, `4,8,11 ${RED.name}`]);
  assert.equal(vox.instances[0]!.name, "beam");
});

Deno.test("hollowing keeps what shows, under water too", () => {
  const scene = emptyScene();
  scene.stamp([
    { kind: "box", min: [-5, -5, -5], max: [5, 5, 5], shell: typeOf(scene, RED) },
    { kind: "box", min: [-5, 5, -5], max: [5, 6, 5], shell: typeOf(scene, { name: "water", flags: ["water"] }) },
  ]);
  assert.equal(summarize(reread(sceneToVox(scene, { hollow: true }))).voxels, 10 ** 3 - 8 ** 3 + 100);
});

Deno.test("a scene with too many voxels is hollowed with a warning, or refused if it may not be", () => {
  const scene = emptyScene(), warnings: string[] = [];
  scene.stamp([{ kind: "box", min: [0, 0, 0], max: [576, 512, 512], shell: typeOf(scene, RED) }]);
  assert.throws(() => sceneToVox(scene, { hollow: false }), /limit of 134,217,728 voxels/);
  const { models } = sceneToVox(scene, { onWarning: (warning) => warnings.push(warning) });
  assert.equal(models.reduce((sum, { voxels }) => sum + voxels.length / 4, 0), 576 * 512 * 512 - 574 * 510 * 510);
  assert.match(warnings.join(), /^150,994,944 voxels .* buried ones were left out$/);
});

Deno.test("a file is written back with its instances, names, mirrors and hidden flags", () => {
  const instances = graph([0, { _r: 20, _t: "3 -4 5" }, { _name: "left" }], [0, { _r: 17 }, { _hidden: 1 }]);
  const vox = decodeVox(file([model([3, 4, 5], [[2, 0, 1, 9]]), instances], 200));
  assert.deepEqual(decodeVox(encodeVox(vox)), vox);
  assert.throws(() => encodeVox({ ...vox, models: [] }), /uses model 0/);
  assert.throws(() => encodeVox({ ...vox, models: [{ size: [257, 1, 1], voxels: new Uint8Array(0) }] }), /256 a side/);
});
