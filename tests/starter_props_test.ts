// The built half of the starter content: its props and materials, and the examples that show them.
import assert from "node:assert/strict";
import { loadProject, type Project, starterUrl, validateProject } from "@coppice/assets";
import { PROP_PATTERN_NAMES } from "@coppice/model";
import { MaterialFlag, PATTERN_FAMILIES, type Vec3, VoxelScene } from "@coppice/voxel";

const SHAPES = ["box", "ellipsoid", "cylinder", "capsule", "cone", "torus"];
const LOOK_KEYS = ["colour", "colour2", "period", "rough", "emissive", "metal", "translucent", "unlit", "foliage"];

/** Props that games count on, with their longest side at life size, in metres. */
const SIZES: Record<string, number> = {
  table: 1.6,
  chair: 1,
  stool: 0.45,
  bench: 1.4,
  bed: 2,
  dresser: 1.9,
  rug: 2,
  barrel: 0.9,
  chest: 0.9,
  basket: 0.4,
  jug: 0.25,
  lantern: 0.35,
  candle: 0.2,
  axe: 0.8,
  spade: 1.1,
  sword: 1,
  shield: 0.75,
  mail_shirt: 1.8,
  map: 0.6,
  well: 2.5,
  cart: 3,
};

const starter = await loadProject(starterUrl());
const props = [...starter.props.values()].map(({ model }) => model).filter(({ shoots }) => shoots.length === 0);
const parts = props.flatMap((prop) => prop.parts);

/** Loads an example, which must have no fault. */
async function example(name: string): Promise<Project> {
  const { faults, project } = await validateProject(new URL(`../examples/${name}/`, import.meta.url), {
    expand: false,
  });
  assert.deepEqual(faults, []);
  return project!;
}

Deno.test("the starter's props use every shape, pattern and surface key", () => {
  assert.ok(props.length >= 24);
  assert.deepEqual(new Set(parts.map(({ shape }) => shape)), new Set(SHAPES));
  assert.deepEqual(new Set(parts.flatMap(({ pattern }) => pattern ?? [])), new Set(PROP_PATTERN_NAMES));
  const used = new Set(parts.flatMap((part) => Object.entries(part).flatMap(([key, value]) => value ? [key] : [])));
  assert.deepEqual([...LOOK_KEYS, "carve", "yaw", "pitch", "roll", "axis"].filter((key) => !used.has(key)), []);
});

Deno.test("each prop is life size and stands on y = 0, and none of its parts is idle", () => {
  assert.deepEqual(Object.keys(SIZES).filter((id) => !starter.props.has(id)), []);
  for (const prop of props) {
    const grid = prop.rasterise({ onEmptyPart: (index) => assert.fail(`part ${index} of ${prop.id} does nothing`) });
    const { min, max } = grid.bounds()!;
    assert.equal(min[1], 0, `${prop.id} starts ${min[1]} cells up`);
    const longest = Math.max(...max.map((high, axis) => high - min[axis]!)) * prop.cell, wanted = SIZES[prop.id];
    if (wanted) assert.ok(Math.abs(longest / wanted - 1) < 0.15, `${prop.id} is ${longest} m`);
  }
});

Deno.test("props carry a game's own keys, and those with a light glow", () => {
  const extras = (id: string) => starter.props.get(id)!.model.extras;
  assert.deepEqual(["chair", "stool", "bench"].map((id) => (extras(id).seats as unknown[]).length), [1, 1, 2]);
  const lit = props.filter((prop) => prop.extras.light);
  assert.deepEqual(lit.map(({ id }) => id), ["candle", "log_fire", "chamberstick", "lantern", "wood_fire"]);
  assert.deepEqual(props.filter((prop) => prop.emitters.length || prop.parts.some((part) => part.emissive)), lit);
  assert.ok(parts.some((part) => part.extras?.group === "lid"));
});

Deno.test("each built pattern has a material, flagged as the pattern needs", () => {
  const { materials } = starter.library;
  const all = Array.from({ length: materials.size }, (_, id) => materials.get(id));
  for (const pattern of [...PATTERN_FAMILIES.built, ...PATTERN_FAMILIES.laid, ...PATTERN_FAMILIES.weather]) {
    const glazing = pattern.startsWith("glass_");
    const suits = (flags: number) => glazing ? flags & MaterialFlag.glass : !(flags & MaterialFlag.dressed);
    assert.ok(all.some(({ face, flags }) => face.pattern === pattern && suits(flags)), pattern);
  }
});

Deno.test("the cottage has a closed room round its indoor camera, under thatch", async () => {
  const { library, scenes, voxelSize } = await example("cottage");
  const primitives = library.instantiate("cottage", [0, 0, 0], 1);
  const scene = new VoxelScene({ bounds: primitives.bounds()!, palette: library.palette });
  scene.stamp(primitives);
  const eye = scenes.get("cottage")!.cameras.find(({ name }) => name === "room")!.at.map((m) => m / voxelSize);
  const passed = (way: Vec3): string[] => {
    const names = Array.from({ length: 400 }, (_, step) => {
      const [x, y, z] = eye.map((start, axis) => Math.floor(start + step * way[axis]!));
      return library.palette.material(scene.get(x!, y!, z!)).name;
    });
    assert.equal(names[0], "air");
    return [...new Set(names)].slice(1);
  };
  assert.deepEqual(passed([0, -1, 0]), ["worn_flags", "rubble"]);
  assert.ok(passed([0, 1, 0]).includes("combed_thatch"));
  assert.deepEqual(passed([-1, 0, 0]), ["limewash"]);
  assert.deepEqual(passed([0, 0, -1]), ["clear_quarries"]);
});

Deno.test("the block world loads, at a metre to the voxel", async () => {
  const { voxelSize, scenes } = await example("blocks");
  assert.equal(voxelSize, 1);
  assert.deepEqual([...scenes.keys()], ["valley"]);
});
