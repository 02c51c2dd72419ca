import { PATTERN_NAMES } from "@coppice/voxel";
import assert from "node:assert/strict";
import { assertLines, faultsOf, headline, modelText } from "../_fixtures.ts";
import { defaultFiles, INDEX_FILE, joinPath, makeIndex, MemoryFiles, toPath } from "../files/mod.ts";
import { starterUrl } from "../starter.ts";
import { FILE_KINDS, jsonSchema } from "./json_schema.ts";
import { loadProject } from "./load_project.ts";
import { validateProject } from "./validate_project.ts";

const rock = (name: string, fill: string = "stone") =>
  modelText([`type = "box", min = [0, 0, 0], max = [2, 2, 2], fill = "${fill}"`]).replace('"m"', `"${name}"`);

const PROJECT = {
  "p/coppice.toml": String.raw`[project]
voxel_size = 0.25
materials = ['..\shared stuff\matériaux.toml']
models = ["models/b.TOML", "./models/"]
props = ["props.toml"]
scenes = ["scene.toml"]`,
  "shared stuff/matériaux.toml": `[[material]]\nname = "stone"\nalbedo = [0.1, 0.1, 0.1]`,
  "p/models/a/deep.toml": rock("deep"),
  "p/models/b.TOML": rock("b"),
  "p/models/notes.txt": "not TOML",
  "p/models/._b.toml": "not TOML",
  "p/props.toml": `[[model]]\nid = "crate"\npart = [{ shape = "box", half = [0.1, 0.1, 0.1] }]`,
  "p/scene.toml":
    `scene = { name = "yard", size = 8 }\nmodel = [{ name = "b", at = [0, 0] }]\nprop = [{ name = "crate", at = [1, 1] }]`,
};

const withFiles = (changes: Record<string, string> = {}) => ({ files: new MemoryFiles({ ...PROJECT, ...changes }) });
const changed = (path: keyof typeof PROJECT, from: string, to: string) => ({ [path]: PROJECT[path].replace(from, to) });

Deno.test("a project loads from its folder or its file, each file once and in order", async () => {
  for (const location of ["p", "p/", "p/coppice.toml"]) {
    const { name, voxelSize, library, props, scenes, sources, warnings } = await loadProject(location, withFiles());
    assert.deepEqual([name, voxelSize, library.modelNames(), warnings], ["p", 0.25, ["b", "deep"], []]);
    assert.deepEqual([...props.keys(), ...scenes.keys()], ["crate", "yard"]);
    assert.deepEqual(sources.map(({ kind }) => kind), ["project", "materials", "models", "models", "props", "scenes"]);
  }
});

Deno.test("every file's faults are reported in one run", async () => {
  const options = withFiles({
    ...changed("p/coppice.toml", `0.25`, `99\nvoxel_types = ["gone.toml"]`),
    "p/models/c.toml": rock("c", "stones"),
    "p/models/d.toml": rock("b"),
    ...changed("p/scene.toml", `"crate"`, `"crates"`),
  });
  assertLines(await faultsOf(() => loadProject("p", options)), [
    /^p\/coppice.toml:2:14: "voxel_size" must be/,
    /^p\/coppice.toml:3:16: cannot read p\/gone.toml/,
    /^p\/models\/c.toml:2:\d+: .*did you mean "stone"/,
    /^p\/models\/d.toml:4:14: .*here and at p\/models\/b.TOML:4:14/,
    /^p\/scene.toml:3:\d+: .*did you mean "crate"/,
  ]);
  assertLines(await faultsOf(() => loadProject("elsewhere", options)), [/^elsewhere\/coppice.toml:1:1: cannot read/]);
});

Deno.test("a file of another kind is not taken for a project's folder, nor a folder with a dot for a file", async () => {
  const options = withFiles({ "a.vox": "VOX ", "v1.2/coppice.toml": "[project]" });
  assertLines(await faultsOf(() => loadProject("a.vox", options)), [/^a.vox:1:1: this file is not a project/]);
  assertLines(await faultsOf(() => loadProject("v1.3", options)), [/^v1.3\/coppice.toml:1:1: .*no such file/]);
  assert.equal((await loadProject("v1.2", options)).name, "v1.2");
});

Deno.test("a project's library knows where each material was defined", async () => {
  const { library } = await loadProject("p", withFiles());
  assertLines(await faultsOf(() => library.loadMaterials({ material: [{ name: "stone" }] })), [
    /defined twice: here and at shared stuff/,
  ]);
});

Deno.test("a faulty definition is one fault, however many files use it", async () => {
  const materials = "shared stuff/matériaux.toml";
  for (const [from, to] of [["0.1]", "7]"], ["0.1]", "0.1"], [`"stone"`, "“stone”"], ["[[material]]", "[material]"]]) {
    assertLines(await faultsOf(() => loadProject("p", withFiles(changed(materials, from!, to!)))), [/^shared stuff/]);
  }
});

Deno.test("a project may override the starter content, once", async () => {
  const starter = {
    ...changed("p/coppice.toml", "[project]", "[project]\nstarter = true"),
    "s/coppice.toml": `project = { materials = ["m.toml"], models = ["models"] }`,
    "s/m.toml": `material = [{ name = "stone", albedo = [1, 1, 1] }, { name = "moss" }]`,
    "s/models/b.toml": rock("b", "moss"),
    "s/models/cairn.toml": rock("cairn"),
  };
  const { library, isStarter } = await loadProject("p", { ...withFiles(starter), starter: "s" });
  assert.deepEqual(library.modelNames().map((name) => [name, isStarter(library.model(name)!)]), [
    ["b", false],
    ["cairn", true],
    ["deep", false],
  ]);
  assert.deepEqual(library.palette.material(library.resolve("cairn").voxels.get("stone")![0]!).albedo, [0.1, 0.1, 0.1]);
  const twice = { ...withFiles({ ...starter, "p/models/c.toml": rock("b") }), starter: "s" };
  assertLines(await faultsOf(() => loadProject("p", twice)), [/defined twice/]);
});

Deno.test("the starter content loads with no warning, from the disk and over HTTP", async () => {
  const disk = defaultFiles(), folder = toPath(starterUrl());
  const index = new TextDecoder().decode(await disk.read(joinPath(folder, INDEX_FILE)));
  assert.deepEqual(
    JSON.parse(index),
    JSON.parse(await makeIndex(disk, folder)),
    "run: deno task coppice index assets/content",
  );

  await using server = Deno.serve(
    { hostname: "127.0.0.1", port: 0, onListen() {} },
    (request) =>
      disk.read(folder + decodeURIComponent(new URL(request.url).pathname))
        .then((bytes) => new Response(bytes as BodyInit), () => new Response("", { status: 404 })),
  );
  const files = new MemoryFiles({ "coppice.toml": "project.starter = true" });
  const local = await loadProject(".", { files });
  const served = await loadProject(".", { files, starter: new URL(`http://127.0.0.1:${server.addr.port}/`) });
  assert.deepEqual([local.warnings, local.library.materials.size > 1], [[], true]);
  assert.deepEqual(served.library.voxelTypeNames(), local.library.voxelTypeNames());
  assert.deepEqual([served.library.modelNames(), [...served.props.keys()]], [local.library.modelNames(), [
    ...local.props.keys(),
  ]]);
});

Deno.test("validation finds what only expanding shows, beside the faults of loading", async () => {
  const { faults, project } = await validateProject(
    "p",
    withFiles({
      "p/models/c.toml": "model = 1",
      ...changed("p/props.toml", "0.1, 0.1]", "0.001, 0.1]"),
      "p/scene.toml": `${PROJECT["p/scene.toml"]}\nvox = [{ file = "gone.vox", at = [0, 0] }]`,
    }),
  );
  assertLines(faults.map(headline), [
    /^p\/models\/c.toml:1:9: /,
    /^p\/props.toml:3:\d+: warning: .*no cells/,
    /^p\/.*gone.vox/,
  ]);
  assert.deepEqual(project!.library.modelNames(), ["b", "deep"]);
});

Deno.test("each kind of file has a JSON Schema with its loader's keys, ranges and spellings", () => {
  const at = (schema: unknown, path: string) =>
    path.split(" ").reduce((node, key) => (node as Record<string, unknown>)[key], JSON.parse(JSON.stringify(schema)));
  for (const kind of FILE_KINDS) assert.equal(at(jsonSchema(kind), "type"), "object");
  const material = at(jsonSchema("materials"), "properties material items");
  assert.deepEqual([at(material, "required"), at(material, "properties roughness maximum")], [["name"], 1]);
  assert.deepEqual(at(material, "properties seam_colour anyOf length"), 2);
  const models = jsonSchema("models");
  assert.equal(
    at(
      models,
      "properties voxels additionalProperties properties faces properties top properties pattern anyOf 0 enum length",
    ),
    PATTERN_NAMES.length,
  );
  assert.deepEqual(at(models, "properties part items oneOf 0 required"), ["type", "radius"]);
  assert.match(at(jsonSchema("scenes"), "properties sun properties azimuth description") as string, /degrees/);
});

Deno.test("a faulty file excuses only the names that it defines", async () => {
  const materials = "shared stuff/matériaux.toml";
  for (const fault of [`[[material]]\nname = "dark flint"\nroughness = 3`, `# flint\n[[material]\nname = "chalk"`]) {
    const options = withFiles({
      [materials]: `${PROJECT[materials]}\n${fault}`,
      "p/models/c.toml": rock("c", "flint"),
    });
    assertLines(await faultsOf(() => loadProject("p", options)), [/^p\/models\/c.toml.*"flint"/, /^shared stuff/]);
  }
});

Deno.test("validating reports each .vox file that a scene cannot read, where it is named", async () => {
  const placed = `\n[[vox]]\nfile = "gone.vox"\nat = [0, 0]\n[[vox]]\nfile = "text.vox"\nat = [0, 0]`;
  const options = withFiles({ "p/scene.toml": PROJECT["p/scene.toml"] + placed, "p/text.vox": "not a model" });
  assertLines((await validateProject("p", options)).faults.map(headline), [
    /^p\/scene.toml:5:8: cannot read p\/gone.vox/,
    /^p\/scene.toml:8:8: cannot read p\/text.vox: .*not a MagicaVoxel file/,
  ]);
});

Deno.test("a scene too deep to build whole is refused, unless it streams", async () => {
  const faults = async (stream: boolean) => {
    const scene = `scene = { name = "pit", size = 2000, stream = ${stream} }
      terrain = { depth = 60000, stratum = [{ voxel = "stone" }] }`;
    return (await validateProject("p", withFiles({ "p/scene.toml": scene }))).faults.map(headline);
  };
  assertLines(await faults(false), [/^p\/scene.toml:1:18: .*the limit for building one of this size whole/]);
  assertLines(await faults(true), []);
});
