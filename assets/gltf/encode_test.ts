import { ActorMesh, box, type Paint, PropModel, VoxelGrid } from "@coppice/model";
import { forEachCell, type MaterialInit, rotationAbout, summarize, Volume, VoxelScene } from "@coppice/voxel";
import { getBounds } from "@gltf-transform/core";
import assert from "node:assert/strict";
import { file, graph, model } from "../vox/_fixtures.ts";
import { decodeVox, voxBounds } from "../vox/mod.ts";
import { assertNear, jsonOf, readValid, transform, volumeOf } from "./_fixtures.ts";
import { encodeGlb, GLTF_LIMITS, type GltfContent } from "./mod.ts";

const emptyScene = () => new VoxelScene({ bounds: { min: [-512, -512, -512], max: [512, 512, 512] }, voxelSize: 0.5 });
const typeOf = ({ palette }: VoxelScene, material: MaterialInit) => palette.intern(palette.materials.add(material));
const rootOf = async (content: GltfContent) => (await readValid(await encodeGlb(content))).getRoot();

/** A row of cubes, each one metre wide. */
function cubes(...paints: Paint[]): ActorMesh {
  const grid = new VoxelGrid({ cell: 0.5 });
  paints.forEach((paint, i) => grid.fill(box([i + 0.5, 0.5, 0.5], [0.5, 0.5, 0.5]), paint));
  return new ActorMesh(grid);
}

Deno.test("a world is a closed surface in metres, facing outward, across blocks and chunks", async () => {
  const world = emptyScene();
  world.stamp([{
    kind: "ellipsoid",
    center: [3, -2, 60],
    radii: [14, 9, 11],
    noise: 0.2,
    shell: typeOf(world, { name: "rock" }),
  }]);
  const root = await rootOf({ name: "boulder", world }), { voxels, bounds } = summarize(world);
  assertNear([volumeOf(root.listNodes()[0]!)], [voxels / 8]);
  const { min, max } = getBounds(root.getDefaultScene()!);
  assertNear([...min, ...max], [...bounds!.min, ...bounds!.max].map((voxel) => voxel / 2));
  assert.deepEqual([root.listNodes()[0]!.getName(), root.listMaterials()[0]!.getName()], ["boulder", "rock"]);
});

Deno.test("#808080 exports as 0.216, as a material's colour and as a vertex's", async () => {
  const plain = await rootOf({ actors: [{ mesh: cubes({ colour: "#808080" }) }] });
  assertNear(plain.listMaterials()[0]!.getBaseColorFactor(), [0.216, 0.216, 0.216, 1]);
  const mixed = await rootOf({ actors: [{ mesh: cubes({ colour: "#808080" }, { colour: "#ff0000" }) }] });
  const [primitive] = mixed.listMeshes()[0]!.listPrimitives(), positions = primitive!.getAttribute("POSITION")!;
  assert.deepEqual(primitive!.getMaterial()!.getBaseColorFactor(), [1, 1, 1, 1]);
  for (let i = 0; i < positions.getCount(); i++) {
    const [x] = positions.getElement(i, [0]), colour = primitive!.getAttribute("COLOR_0")!.getElement(i, [0]);
    if (x !== 1) assertNear(colour, x === 0 ? [0.216, 0.216, 0.216, 1] : [1, 0, 0, 1]);
  }
});

Deno.test("a smooth prop is written with the places and the normals of its shape", async () => {
  const ball = new PropModel({
    id: "ball",
    cell: 0.125,
    smooth: true,
    parts: [{ shape: "ellipsoid", radii: [1, 1, 1] }],
  });
  const [primitive] = (await rootOf({ actors: [{ mesh: ball.mesh() }] })).listMeshes()[0]!.listPrimitives();
  const positions = primitive!.getAttribute("POSITION")!, normals = primitive!.getAttribute("NORMAL")!;
  for (let i = 0; i < positions.getCount(); i++) {
    const normal = normals.getElement(i, [0]);
    assert.ok(positions.getElement(i, [0]).every((value, axis) => Math.abs(value - normal[axis]) < 0.08));
  }
});

Deno.test("each face has its own tint", async () => {
  const world = emptyScene(), { palette } = world, { material, faces } = palette.get(typeOf(world, { name: "turf" }));
  world.set(0, 0, 0, palette.intern({ material, faces: faces.with(2, { ...faces[2]!, tint: [64, 255, 128] }) }));
  const [primitive] = (await rootOf({ world })).listMeshes()[0]!.listPrimitives();
  for (let i = 0; i < 24; i++) {
    const up = primitive!.getAttribute("NORMAL")!.getElement(i, [0])[1] === 1;
    assertNear(primitive!.getAttribute("COLOR_0")!.getElement(i, [0]), up ? [0.25, 0.996, 0.5, 1] : [0.5, 0.5, 0.5, 1]);
  }
});

Deno.test("roughness, metal, glow, unlit and glass become materials, and glass hides nothing", async () => {
  const world = emptyScene();
  world.set(0, 0, 0, typeOf(world, { name: "pane", flags: ["glass"], roughness: 0.1 }));
  world.set(1, 0, 0, typeOf(world, { name: "lamp", flags: ["opaque", "emissive"], albedo: [1, 0.5, 0] }));
  world.set(4, 0, 0, typeOf(world, { name: "pewter", metal: 0.5 }));
  const mesh = cubes({ metal: true, rough: 0.25 }, { colour: [1, 0.5, 0], emissive: 4 }, { unlit: true });
  const bytes = await encodeGlb({ world, actors: [{ mesh }] }), root = (await readValid(bytes)).getRoot();
  const named = (name: string) => root.listMaterials().find((material) => material.getName() === name)!;
  assert.equal(named("pewter").getMetallicFactor(), 0.5);
  assert.deepEqual([named("pane").getAlphaMode(), named("pane").getRoughnessFactor()], ["BLEND", 0.1]);
  assert.deepEqual([named("lamp").getEmissiveFactor(), named("lamp").getMetallicFactor()], [[1, 0.5, 0], 0]);
  assert.equal(root.listMaterials().find((material) => material.getMetallicFactor() === 1)!.getRoughnessFactor(), 0.25);
  const faces = root.listMeshes()[0]!.listPrimitives().map((p) =>
    `${p.getMaterial()!.getName()} ${p.getIndices()!.getCount() / 6}`
  );
  assert.deepEqual(faces.sort(), ["lamp 6", "pane 5", "pewter 6"]);
  const extensions = jsonOf(bytes).materials.map((material: { extensions?: object }) => material.extensions);
  assert.deepEqual(Object.assign({}, ...extensions), {
    KHR_materials_emissive_strength: { emissiveStrength: 4 },
    KHR_materials_unlit: {},
  });
});

Deno.test("a mesh of 65,536 vertices has 32-bit indices, and one of 65,532 has 16", async () => {
  // A lone voxel has 24 vertices, and each that stands on it in another material adds 20 to that material.
  for (const [lone, capped, indices] of [[2729, 2, Uint32Array], [2728, 3, Uint16Array]] as const) {
    const world = emptyScene(), a = typeOf(world, { name: "a" }), b = typeOf(world, { name: "b" });
    let placed = 0;
    forEachCell({ min: [0, 0, 0], max: [64, 1, 64] }, (x, _, z) => {
      if (placed < lone + capped) world.set(2 * x, 0, 2 * z, a);
      if (placed++ < capped) world.set(2 * x, 1, 2 * z, b);
    });
    const primitive = (await rootOf({ world })).listMeshes()[0]!.listPrimitives().find((p) =>
      p.getMaterial()!.getName() === "a"
    )!;
    assert.equal(primitive.getAttribute("POSITION")!.getCount(), indices === Uint32Array ? 65536 : 65532);
    assert.ok(primitive.getIndices()!.getArray() instanceof indices);
  }
});

Deno.test("instances of a prop or a volume share one mesh", async () => {
  const mesh = cubes({}), scene = emptyScene(), rotation = rotationAbout([0, 1, 0], 90);
  scene.set(0, 0, 0, typeOf(scene, { name: "rock" }));
  const root = await rootOf({
    volumes: [{ scene }, new Volume(scene, { position: [5, 0, 0] }), new Volume(scene, { cellVoxels: 4 })],
    actors: [{ mesh }, { mesh, position: [0, 3, 0], rotation, scale: 2 }],
  });
  assert.equal(root.listMeshes().length, 3);
  const boxes = root.listNodes().map(getBounds).flatMap(({ min, max }) => [...min, ...max]);
  assertNear(
    boxes,
    [[0, 0, 0, 0.5, 0.5, 0.5], [5, 0, 0, 5.5, 0.5, 0.5], [0, 0, 0, 2, 2, 2], [0, 0, 0, 1, 1, 1], [0, 3, -2, 2, 5, 0]]
      .flat(),
  );
});

/** The hook has a voxel of colour 0 on purpose. */
const decodeQuietly = (bytes: Uint8Array) => decodeVox(bytes, "hook.vox", { onWarning: () => {} });
const HOOK = model([3, 4, 5], [[0, 0, 0, 1], [1, 0, 0, 1], [1, 1, 0, 0], [1, 0, 1, 2], [1, 0, 2, 2]]);

Deno.test("a .vox file's instances share a mesh, in every orientation", async () => {
  const turns = Array.from({ length: 128 }, (_, r) => r).filter((r) => new Set([r & 3, r >> 2 & 3, 3]).size === 3);
  const vox = decodeQuietly(
    file([
      HOOK,
      graph(...turns.map((_r, i): [number, Record<string, string | number>] => [0, { _r, _t: `${10 * i} 3 -8` }])),
    ]),
  );
  const root = await rootOf({ vox: { file: vox, voxelSize: 2 } });
  assert.deepEqual([root.listMeshes().length, root.listNodes().length], [1, 48]);
  root.listNodes().forEach((node, i) => {
    const { min, max } = getBounds(node), expected = voxBounds({ ...vox, instances: [vox.instances[i]!] })!;
    assertNear([...min, ...max], [...expected.min, ...expected.max].map((voxel) => 2 * voxel));
  });
});

Deno.test("hidden instances, and voxels that another instance covers, are left out", async () => {
  const vox = decodeQuietly(file([HOOK, graph([0], [0, { _t: "0 0 1" }], [0, { _t: "50 0 0" }, { _hidden: 1 }])]));
  assertNear((await rootOf({ vox: { file: vox, voxelSize: 1 } })).listNodes().map(volumeOf), [2, 4]);
});

Deno.test("nothing at all is still a valid file", async () => {
  for (const content of [{}, { world: emptyScene(), actors: [{ mesh: cubes() }] }]) {
    assert.equal((await rootOf(content)).listMeshes().length, 0);
  }
});

Deno.test("too much, and places that are not numbers, are refused", async () => {
  const world = emptyScene(), mesh = cubes({});
  world.set(0, 0, 0, typeOf(world, { name: "rock" }));
  await encodeGlb({ world, actors: [{ mesh }, { mesh }] }, { maxTriangles: 24 });
  await assert.rejects(encodeGlb({ world, actors: [{ mesh }] }, { maxTriangles: 23 }), /limit of 23 triangles/);
  await assert.rejects(encodeGlb({ actors: Array(GLTF_LIMITS.objects + 1).fill({ mesh }) }), /250001 objects/);
  await assert.rejects(encodeGlb({ actors: [{ mesh, position: [NaN, 0, 0] }] }), /at \(NaN,0,0\)/);
  await assert.rejects(encodeGlb({ actors: [{ mesh, rotation: [0, 0, 0, 0] }] }), /rotation/);
  await assert.rejects(encodeGlb({ actors: [{ mesh, scale: 0 }] }), /scale 0/);
});

Deno.test("voxels far from the origin keep their exact corners, alone or beside others at the origin", async () => {
  for (const corners of [[2 ** 30 - 7], [-(2 ** 29) - 1, 1, 32_767, 64_000_001]]) {
    const reach = 2 ** 30, world = new VoxelScene({ bounds: { min: [-reach, -reach, 0], max: [reach, reach, 64] } });
    const shell = typeOf(world, { name: "stone" });
    world.stamp(corners.map((x) => ({ kind: "box", min: [x, -x, 0], max: [x + 3, 3 - x, 3], shell })));
    const found = new Set<string>();
    for (const node of (await rootOf({ world })).listNodes()) {
      const positions = node.getMesh()?.listPrimitives()[0]?.getAttribute("POSITION");
      for (let i = 0; positions && i < positions.getCount(); i++) {
        found.add(`${transform(node.getWorldMatrix(), positions.getElement(i, [0])).map((metres) => metres * 64)}`);
      }
    }
    for (const x of corners) assert.ok(found.has(`${[x, -x, 0]}`) && found.has(`${[x + 3, 3 - x, 3]}`), `${x}`);
  }
});
