import assert from "node:assert/strict";
import { EXTMeshGPUInstancing, KHRMaterialsEmissiveStrength, KHRTextureTransform } from "@gltf-transform/extensions";
import * as fc from "fast-check";
import { FileError, type Files, MemoryFiles } from "../../files/mod.ts";
import { assertNear } from "../_fixtures.ts";
import { loadGltf, type LoadGltfOptions } from "../mod.ts";
import { Draft, packedSquare, png, SQUARE } from "./_files.ts";

const RED = [255, 0, 0, 255];
const text = (json: unknown) => new TextEncoder().encode(JSON.stringify(json));

/** Loads a `.gltf` of a red square from the folder `art`, after a change to its JSON or its files. */
async function loadChanged(
  change: (json: ReturnType<typeof JSON.parse>, files: Record<string, Uint8Array>) => unknown,
  options: LoadGltfOptions = {},
) {
  const draft = new Draft();
  draft.square().material.setBaseColorTexture(draft.texture(RED, 1, "red.png"));
  const { json, resources } = await draft.gltf(), warnings: string[] = [];
  change(json, resources);
  const files = new MemoryFiles({ "secret.png": png([0, 255, 0, 255], 1), "art/model.gltf": text(json) });
  for (const [name, bytes] of Object.entries(resources)) files.set(`art/${name}`, bytes);
  const { mesh } = await loadGltf("art/model.gltf", { files, onWarning: (each) => warnings.push(each), ...options });
  return { mesh, warnings, pixel: [...mesh.parts[0]?.material.colourTexture?.image.data ?? []] };
}

Deno.test("a material keeps its factors, textures, samplers and coordinates", async () => {
  const draft = new Draft(), { document } = draft, second = [0, 0, 0, 0, 1, 1, 1, 1];
  const { material, primitive } = draft.square("skin", { TEXCOORD_1: second, COLOR_0: new Uint8Array(16).fill(51) });
  primitive.getAttribute("COLOR_0")!.setNormalized(true);
  material.setBaseColorFactor([0.5, 0.25, 1, 0.75]).setAlphaMode("MASK").setAlphaCutoff(0.1).setDoubleSided(true)
    .setMetallicFactor(0.25).setRoughnessFactor(0.5).setEmissiveFactor([1, 0.5, 0]).setNormalScale(2)
    .setBaseColorTexture(draft.texture(RED)).setMetallicRoughnessTexture(draft.texture([1, 2, 3, 4]))
    .setNormalTexture(draft.texture([5, 6, 7, 8])).setEmissiveTexture(draft.texture([9, 9, 9, 9]));
  const strength = document.createExtension(KHRMaterialsEmissiveStrength),
    moved = document.createExtension(KHRTextureTransform);
  material.setExtension(strength.extensionName, strength.createEmissiveStrength().setEmissiveStrength(4));
  material.getBaseColorTextureInfo()!.setWrapS(33071).setWrapT(33648).setMagFilter(9728)
    .setExtension(
      moved.extensionName,
      moved.createTransform().setOffset([5, 6]).setScale([2, 3]).setRotation(Math.PI / 2),
    );
  material.getEmissiveTextureInfo()!.setTexCoord(1);

  const [part] = (await loadGltf(await draft.glb())).mesh.parts;
  const { colourTexture, metalRoughTexture, normalTexture, emissionTexture, ...factors } = part!.material;
  assert.deepEqual(factors, {
    ...{ name: "skin", colour: [0.5, 0.25, 1], alpha: 0.75, alphaMode: "mask", alphaCutoff: 0.1, doubleSided: true },
    ...{ rough: 0.5, metal: 0.25, emission: [4, 2, 0], normalScale: 2, unlit: false },
  });
  const textures = [colourTexture!, metalRoughTexture!, normalTexture!, emissionTexture!];
  assert.deepEqual(textures.map(({ image, secondUvs }) => [image.data[0], secondUvs]), [[255, false], [1, false], [
    5,
    false,
  ], [9, true]]);
  assert.deepEqual([colourTexture!.wrap, colourTexture!.pixelated], [["clamp", "mirror"], true]);
  assertNear(colourTexture!.transform!, [0, 3, 5, -2, 0, 6]);
  assertNear([...part!.uvs!, ...part!.secondUvs!, part!.colours![3]!], [...SQUARE.TEXCOORD_0, ...second, 0.2]);
});

Deno.test("Meshopt and Draco are unpacked", async () => {
  for (const extension of ["EXT_meshopt_compression", "KHR_draco_mesh_compression"]) {
    const bytes = await packedSquare(extension), { mesh } = await loadGltf(bytes);
    assert.ok(new TextDecoder().decode(bytes).includes(`"${extension}":{`));
    assertNear([...mesh.bounds.min, ...mesh.bounds.max, mesh.parts[0]!.indices.length], [0, 0, 0, 1, 1, 0, 6]);
    assert.deepEqual(mesh.surfaces.map(({ colour }) => colour), [[1, 0, 0]]);
  }
});

Deno.test("strips, fans, copies and mirrored nodes all face the way that their normals do", async () => {
  const draft = new Draft(), instancing = draft.document.createExtension(EXTMeshGPUInstancing), warnings: string[] = [];
  draft.square().primitive.setMode(5).setIndices(draft.accessor(Uint8Array.of(0, 1, 3, 2), 1));
  draft.square().primitive.setMode(6).setIndices(null);
  draft.square().primitive.setMode(1);
  draft.square().node.setScale([1, 1, -2]);
  const copies = instancing.createInstancedMesh().setAttribute("SCALE", draft.accessor([-1, 1, 1, 9, 1, 1], 3));
  draft.square().node.setExtension(instancing.extensionName, copies);
  const { mesh } = await loadGltf(await draft.glb(), { onWarning: (each) => warnings.push(each) });
  const facings = mesh.parts.map(({ positions, normals, indices }) =>
    Array.from({ length: indices.length / 3 }, (_, i) => {
      const [a, b, c] = [...indices.subarray(i * 3, i * 3 + 3)].map((index) => positions.subarray(index * 3));
      return ((b![0]! - a![0]!) * (c![1]! - a![1]!) - (b![1]! - a![1]!) * (c![0]! - a![0]!)) * normals![2]!;
    })
  );
  assert.deepEqual(facings, [[1, 1], [1, 1], [1, 1], [1, 1, 9, 9]]);
  assert.deepEqual(warnings, ["in a glTF file, points and lines are left out, as only triangles are read"]);
});

Deno.test("a .gltf finds its files beside it or within it, however their names are written", async () => {
  for (
    const [uri, name] of [["my%20red.png", "my red.png"], ["100% red.png"], ["maps\\red.png", "maps/red.png"], [
      "./a/../b.png",
      "b.png",
    ]]
  ) {
    const { pixel, warnings } = await loadChanged((
      json,
      files,
    ) => (json.images[0].uri = uri, files[name ?? uri!] = files["red.png"]!));
    assert.deepEqual([pixel, warnings], [RED, []]);
  }
  const draft = new Draft();
  draft.square().material.setBaseColorTexture(draft.texture(RED));
  const { json, resources } = await draft.gltf();
  await assert.rejects(loadGltf(text(json)), /buffer "model.bin" cannot be read: .* `path` was not given/);
  for (const each of [...json.buffers!, ...json.images!]) each.uri = `data:;base64,${resources[each.uri!]!.toBase64()}`;
  const marked = Uint8Array.of(0xef, 0xbb, 0xbf, ...text(json));
  assert.deepEqual((await loadGltf(marked.buffer)).mesh.surfaces[0]!.colour, [1, 0, 0]);
});

Deno.test("a texture that is missing or damaged, or an optional extension, is left out with a warning", async () => {
  const missing = await loadChanged((_, files) => delete files["red.png"]);
  assert.deepEqual(missing.warnings, [
    `in art/model.gltf, the texture "red.png" is missing, and is left out: there is no such file or folder`,
  ]);
  assert.deepEqual([missing.pixel, missing.mesh.bounds.max], [[], [1, 1, 0]]);
  const cut = await loadChanged((_, files) => files["red.png"] = files["red.png"]!.subarray(0, 40));
  assert.match(cut.warnings.join(), /"red.png" is left out: the PNG is cut short/);
  assert.match(
    (await loadChanged((json) => json.extensionsUsed = ["KHR_materials_sheen"])).warnings.join(),
    /ignored: KHR_materials_sheen/,
  );
});

Deno.test("a file may name nothing outside its folder, unless that is allowed", async () => {
  const outside = [
    "../secret.png",
    "a/../../secret.png",
    "%2e%2e/secret.png",
    "..%5Csecret.png",
    "/secret.png",
    "C:\\secret.png",
  ];
  for (
    const uri of [
      ...outside,
      "./C:/x",
      "//host.invalid/x",
      "https://host.invalid/x",
      "file:///secret.png",
      ".\t./secret.png",
    ]
  ) {
    for (const list of ["images", "buffers"]) {
      await assert.rejects(loadChanged((json) => json[list][0].uri = uri), /outside its folder; allowOutside/, uri);
    }
  }
  const allowed = await loadChanged((json) => json.images[0].uri = "../secret.png", { allowOutside: true });
  assert.deepEqual(allowed.pixel, [0, 255, 0, 255]);

  const asked: string[] = [], empty = new MemoryFiles();
  const files: Files = { read: (path) => (asked.push(new URL(path).pathname), empty.read(path)), list: empty.list };
  const json = { asset: { version: "2.0" }, buffers: [{ uri: "%252e%252e/secret.bin", byteLength: 1 }] };
  await assert.rejects(loadGltf(text(json), { path: "https://host.invalid/art/model.gltf", files }), /no such file/);
  assert.deepEqual(asked, ["/art/%252e%252e/secret.bin"]);
});

Deno.test("what is unsupported, damaged or too large is refused, with its cause", async () => {
  const huge = png(RED, 1);
  new DataView(huge.buffer, huge.byteOffset).setUint32(16, 9000);
  const cases: [Parameters<typeof loadChanged>[0], RegExp][] = [
    [(json) => json.extensionsRequired = ["KHR_texture_basisu"], /requires KHR_texture_basisu.*as PNG or JPEG/],
    [(json) => json.asset.version = "1.0", /it is glTF 1.0, and only glTF 2/],
    [(_, files) => delete files["model.bin"], /buffer "model.bin" cannot be read: there is no such file/],
    [
      (_, files) => files["model.bin"] = files["model.bin"]!.subarray(0, 50),
      /"model.bin" is cut short: it has 50 bytes/,
    ],
    [(json) => json.accessors[1].count = 5, /cut short or damaged: accessor 1/],
    [
      (json) => json.accessors[1].count = json.accessors[2].count = json.accessors[3].count = 3,
      /3 vertices has the index 3/,
    ],
    [(json) => json.nodes[0].mesh = 4, /nodes.0.mesh is 4, but it has 1 meshes/],
    [(json) => json.nodes[0].children = [0], /its own ancestor/],
    [
      (json) => json.accessors.push({ type: "VEC4", componentType: 5126, count: 1e9 }),
      /16,000,000,\d+ bytes once it is unpacked/,
    ],
    [(json) => json.nodes = Array(250_001).fill({}), /250,001 nodes, and the limit is 250,000/],
    [
      (_, files) => files["red.png"] = huge,
      /9,000 pixels along a side of the texture "red.png", and the limit is 8,192/,
    ],
    [(json) => {
      json.accessors[0] = { type: "SCALAR", componentType: 5121, count: 300_000 };
      json.meshes[0].primitives = Array(50).fill(json.meshes[0].primitives[0]);
    }, /5,000,000 triangles, and the limit is 4,194,304/],
  ];
  for (const [change, message] of cases) await assert.rejects(loadChanged(change), { name: "FileError", message });
  await assert.rejects(loadGltf(text([1])), /it is not a glTF file/);
});

Deno.test("a file that is cut anywhere is refused, and one that is changed anywhere loads or is refused", async () => {
  const draft = new Draft(), { node, material } = draft.square();
  material.setBaseColorTexture(draft.texture(RED));
  draft.animate("Go", node, "translation", [0, 1], [0, 0, 0, 1, 1, 1]);
  const bytes = await draft.glb();
  for (let length = 4; length < bytes.length; length += 7) {
    await assert.rejects(loadGltf(bytes.subarray(0, length)), /cut short/);
  }
  const change = fc.asyncProperty(
    fc.nat(bytes.length - 1),
    fc.constantFrom(0, 255, ...text("0129-e")),
    async (at, byte) => {
      const loaded = await loadGltf(bytes.with(at, byte), { onWarning() {} }).catch((error) =>
        assert.ok(error instanceof FileError)
      );
      if (!loaded) return;
      const joints = loaded.skeleton.matrices(Object.values(loaded.clips)[0]?.sample(0.5));
      assert.ok([...loaded.mesh.geometry().positions, ...joints].every((value) => !Number.isNaN(value)));
    },
  );
  await fc.assert(change, { seed: 1, numRuns: 300 });
});
