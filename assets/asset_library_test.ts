import assert from "node:assert/strict";
import { MaterialFlag, MaterialRegistry, PrimitiveSet, VoxelPalette } from "@coppice/voxel";
import { assertLines, faultsOf, modelText, testLibrary } from "./_fixtures.ts";
import { AssetLibrary } from "./asset_library.ts";

const MATERIALS = `
[[material]]
name = "lava"
albedo = [0.1, 0.2, 0.3]
roughness = 0.4
subsurface = 0.5
emissive = [6, 2, 0]
seam_colour = [0.9, 0.8, 0.7]
seam_strength = 0.6
flags = ["Emissive", "dressed"]
face = { pattern = "basalt", frequency = 90 }
grass = { height = [0.4, 0.2], density = 10, width = 0.02, stiffness = 2,
          base = [0, 0, 0], tip = "#fff", flowers = 0.5, flower = [1, 0, 0] }
`;

const TYPES = `
[voxels.crust]
material = "lava"
variants = 5
jitter = 10
faces.nz = { amplitude = 4 }
faces.top = { pattern = "cells" }
faces.side = { amplitude = 2, tint = [100, 110, 120] }
faces.all = { amplitude = 1 }
`;

const box = (fill: string, name: string = "m") =>
  modelText([`type = "box", min = [0, 0, 0], max = [2, [2, 9], 2], fill = "${fill}"`]).replace('"m"', `"${name}"`);

Deno.test("a material has every key that its file gives, and defaults for the rest", async () => {
  const library = testLibrary({ "m.toml": `${MATERIALS}[[material]]\nname = "plain"` });
  await library.loadMaterials("m.toml");
  const named = (name: string) => library.materials.get(library.materials.find(name)!);
  assert.deepEqual(named("lava"), {
    ...{ name: "lava", albedo: [0.1, 0.2, 0.3], roughness: 0.4, subsurface: 0.5, emissive: [6, 2, 0] },
    ...{ seamColor: [0.9, 0.8, 0.7], seamStrength: 0.6, flags: MaterialFlag.emissive | MaterialFlag.dressed },
    face: { pattern: "basalt", amplitude: 64, frequency: 90, tint: [128, 128, 128] },
    grass: {
      ...{ height: [0.2, 0.4], density: 10, width: 0.02, stiffness: 2 },
      ...{ base: [0, 0, 0], tip: [1, 1, 1], flowers: 0.5, flower: [1, 0, 0] },
    },
  });
  const { roughness, seamStrength, flags } = named("plain");
  assert.deepEqual([roughness, seamStrength, flags], [0.8, 0, MaterialFlag.opaque | MaterialFlag.collidable]);
});

Deno.test("a light may be brighter than 1, but is not read from 0 to 255", async () => {
  const loading = (emissive: number[]) => testLibrary().loadMaterials({ material: [{ name: "lamp", emissive }] });
  await loading([200.5, 40, 0]);
  assertLines(await faultsOf(() => loading([255, 128, 0])), [/0 to 255, write "#ff8000"/]);
});

Deno.test("face keys apply in their fixed order, and variants differ only in tint, within the jitter", async () => {
  const library = testLibrary({ "m.toml": MATERIALS, "t.toml": TYPES });
  await library.loadMaterials("m.toml");
  await library.loadVoxelTypes("t.toml");
  const [first, ...others] = library.voxelType("crust")!.map((id) => library.palette.get(id).faces);
  assert.deepEqual(first!.map(({ amplitude }) => amplitude), [2, 2, 1, 1, 2, 4]);
  assert.deepEqual(first!.map(({ pattern }) => pattern[0]).join(""), "bbcbbb");
  assert.deepEqual([first![5]!.tint, first![5]!.frequency, others.length], [[100, 110, 120], 90, 4]);
  for (const faces of others) {
    faces.forEach((face, i) => {
      assert.deepEqual({ ...face, tint: first![i]!.tint }, first![i]);
      assert.ok(face.tint.every((channel, c) => Math.abs(channel - first![i]!.tint[c]!) <= 10));
    });
  }
});

Deno.test("a local voxel type hides a global one, which hides a material", async () => {
  const library = testLibrary();
  const materialOf = (text: string) => {
    const [id] = library.resolve(library.parseModel(text)).voxels.get("stone")!;
    return library.palette.material(id!).name;
  };
  assert.equal(materialOf(box("stone")), "stone");
  await library.loadVoxelTypes({ voxels: { stone: { material: "moss" } } });
  assert.equal(materialOf(box("stone")), "moss");
  assert.equal(materialOf(`${box("stone")}voxels.stone.material = "sap"`), "sap");
});

Deno.test("a failed load reports every file's faults, and leaves the library as it was", async () => {
  const library = testLibrary({
    "models/a.toml": box("stone", "a"),
    "models/b.toml": box("stoen", "b").replace("[0, 0, 0]", "[0, 0]"),
    "models/c.toml": box("stone", "a"),
    "m.toml": `${MATERIALS}${TYPES}[voxels.bad]\nmaterial = "larva"`,
  });
  const before = library.toData();
  assertLines(await faultsOf(() => library.loadModels("models")), [
    /^models\/b.toml:2:23: "min" must be/,
    /^models\/b.toml:2:\d+: .*did you mean "stone"/,
    /^models\/c.toml:4:14: the model "a" is defined twice: here and at models\/a.toml:4:14/,
  ]);
  assertLines(await faultsOf(() => library.loadMaterials("m.toml")), [/did you mean "lava"/]);
  assertLines(await faultsOf(() => library.loadModels("none")), [/^none:1:1: cannot read/]);
  assert.deepEqual(library.toData(), before);
});

Deno.test("a name that an earlier load or the program took is defined twice", async () => {
  const library = testLibrary({ "a.toml": MATERIALS, "b.toml": MATERIALS });
  const [first, second] = await Promise.allSettled([library.loadMaterials("a.toml"), library.loadMaterials("b.toml")]);
  assert.equal(first.status, "fulfilled");
  assert.match(String((second as PromiseRejectedResult).reason), /b.toml:3:8: .*here and at a.toml:3:8/);
  const loading = (name: string) => faultsOf(() => library.loadMaterials({ material: [{ name }] }));
  assertLines([...await loading("moss"), ...await loading("air")], [/defined twice/, /built in/]);
});

Deno.test("parseModel registers nothing; putModel and removeModel change the library", () => {
  const library = testLibrary(), size = library.palette.size;
  const model = library.parseModel(box("stone", "__proto__"));
  assert.deepEqual([library.modelNames(), library.model("constructor"), library.palette.size], [[], undefined, size]);
  library.putModel(model);
  library.putModel({ ...model, description: "again" });
  assert.deepEqual([library.modelNames(), library.model("__proto__")!.description], [["__proto__"], "again"]);
  const prims = new PrimitiveSet();
  for (const seed of [1, 2]) assert.equal(library.instantiate("__proto__", [0, 0, 0], seed, prims).size, seed);
  assert.deepEqual([library.removeModel("__proto__"), library.removeModel("__proto__")], [true, false]);
  assert.throws(() => library.instantiate("oak", [0, 0, 0], 1), /no model is named "oak"/);
  assert.throws(() => library.instantiate(model, [0, NaN, 0], 1), /base 0,NaN,0/);
  assert.throws(() => library.instantiate(model, [0, 0, 0], 1, { height: 0 }), /height 0/);
  assert.throws(() => library.parseModel("model = 1", "live.toml"), /live.toml:1:9: /);
  assert.throws(() => new AssetLibrary().putModel(model), /no voxel type or material is named "stone"/);
});

Deno.test("a library uses the registry and palette it is given", () => {
  const materials = new MaterialRegistry(), palette = new VoxelPalette(materials);
  assert.equal(new AssetLibrary(materials, palette).palette, palette);
  assert.equal(new AssetLibrary(materials).palette.materials, materials);
  assert.throws(() => new AssetLibrary(new MaterialRegistry(), palette), /same material registry/);
});

Deno.test("a copy made from cloned data has the same ids, whatever it is asked for first", async () => {
  const library = testLibrary({ "m.toml": MATERIALS + TYPES, "a.toml": box("crust", "a"), "b.toml": box("sap", "b") });
  await library.loadMaterials("m.toml");
  await library.loadModels(["a.toml", "b.toml"]);
  const copy = AssetLibrary.fromData(structuredClone(library.toData()));
  for (const name of ["b", "a"]) {
    assert.deepEqual(copy.instantiate(name, [1, 2, 3], 9).items, library.instantiate(name, [1, 2, 3], 9).items);
  }
  assert.deepEqual(copy.toData(), library.toData());
});

Deno.test("a jitter with no variants to spread over warns", async () => {
  const library = testLibrary();
  await library.loadVoxelTypes({ voxels: { stone: { jitter: 9 }, moss: { jitter: 9, variants: 2 }, bark: {} } });
  assertLines(library.warnings, [/voxels.stone.jitter: "jitter" has no effect without variants/]);
});
