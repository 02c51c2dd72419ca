// The starter content's landscape, and the examples that are built on it.
import assert from "node:assert/strict";
import { INDEX_FILE, loadProject, makeIndex } from "@coppice/assets";
import { DiskFiles } from "@coppice/assets/disk";
import { type Box, MaterialFlag, PATTERN_FAMILIES, type PrimitiveSet, VoxelScene } from "@coppice/voxel";
import { fileURLToPath } from "node:url";
import { floatingFragments } from "./_fragments.ts";

const CONTENT = new URL("../assets/content/", import.meta.url);
const ROOM: Box = { min: [-2048, -2048, -2048], max: [2048, 2048, 2048] };
const VOXELS_PER_METRE = 64;

/** Each model by kind, with the least and most metres that the top of its primitives may reach at life size. */
const MODELS: Record<string, Record<string, [number, number]>> = {
  tree: {
    oak: [9, 17],
    beech: [13, 23],
    birch: [9, 18],
    scots_pine: [11, 21],
    ash: [11, 20],
    rowan: [5, 10],
    hawthorn: [3, 7],
    holly: [4, 9],
    willow: [8, 14],
    yew: [6, 12],
    sapling: [1.5, 4.5],
    dead_tree: [7, 14],
    stump: [0.5, 1.5],
    fallen_log: [0.7, 2.4],
    mossy_log: [0.4, 1.5],
  },
  shrub: {
    gorse: [1, 2.6],
    heather: [0.25, 0.7],
    bramble: [0.6, 1.7],
    hazel: [3, 6.5],
    juniper: [1.4, 3.6],
    thicket: [0.6, 1.8],
  },
  herb: {
    bracken: [0.5, 1.4],
    fern: [0.4, 1.1],
    foxglove: [0.8, 1.9],
    bluebell: [0.2, 0.5],
    reed: [1.4, 3],
    water_lily: [0.05, 0.2],
    daisy: [0.3, 0.8],
    thistle: [0.8, 1.6],
  },
  fungus: { fly_agaric: [0.1, 0.35], bracket_fungus: [0.7, 1.5], puffball: [0.15, 0.4] },
  rock: {
    granite_tor: [4, 8],
    moorland_tor: [4, 8],
    granite_boulder: [0.5, 1.7],
    mossy_boulder: [0.5, 1.7],
    stone_slab: [0.2, 0.8],
    loose_stones: [0.1, 0.4],
    basalt_columns: [2, 4],
    limestone_pavement: [0.3, 0.7],
    slate_outcrop: [1.3, 3],
    standing_stone: [1.8, 3.8],
    scree: [0.4, 1.1],
  },
  fauna: { rabbit: [0.2, 0.4], sheep: [0.7, 1.1], deer: [1.8, 2.5], pheasant: [0.25, 0.5] },
};

const { library, warnings } = await loadProject(CONTENT);
const { palette } = library;
const LEAF_PATTERNS: readonly string[] = ["leafy", ...PATTERN_FAMILIES.leaf];

/** Leaves hang near their twigs but need not touch them. Everything else has to. */
function holdsTogether(id: number): boolean {
  const foliage = (palette.material(id).flags & MaterialFlag.foliage) !== 0;
  return !(foliage && LEAF_PATTERNS.includes(palette.get(id).faces[0]!.pattern));
}

function stamp(primitives: PrimitiveSet): VoxelScene {
  const scene = new VoxelScene({ bounds: ROOM, palette });
  scene.stamp(primitives);
  return scene;
}

Deno.test("the starter content loads with no warning, and its index lists every file", async () => {
  assert.deepEqual(warnings, []);
  const index = await Deno.readTextFile(new URL(INDEX_FILE, CONTENT));
  assert.equal(index, await makeIndex(new DiskFiles(), fileURLToPath(CONTENT)), "run `coppice index assets/content`");
});

Deno.test("every natural pattern has a material, and none is brighter than snow or darker than soot", () => {
  const materials = [...palette.materials].filter(({ name }) => name !== "air");
  const used = new Set<string>(materials.map(({ face }) => face.pattern));
  const { rock, cliff, ground, bark } = PATTERN_FAMILIES;
  assert.deepEqual(
    [...rock, ...cliff, ...ground, ...bark, ...LEAF_PATTERNS].filter((pattern) => !used.has(pattern)),
    [],
  );
  assert.ok(materials.length >= 70);
  for (const { name, albedo } of materials) {
    assert.ok(Math.max(...albedo) > 0.005 && Math.max(...albedo) < 0.95, `${name} has the albedo ${albedo}`);
  }
});

Deno.test("the search for fragments finds what floats, and what touches only at an edge", () => {
  const scene = new VoxelScene({ bounds: ROOM, palette }), [wood] = library.voxelType("twig")!;
  for (const [x, y] of [[-1, 0], [-1, 1], [0, 1], [1, 1], [2, 2], [9, 9], [9, 10]] as const) scene.set(x, y, 0, wood!);
  const found = floatingFragments(scene.world, { min: [-8, 0, 0], max: [16, 16, 8] }, () => true);
  assert.deepEqual(found.map(([x]) => x), [2, 9]);
});

Deno.test("the landscape's models are all listed here", () => {
  assert.deepEqual([...library.modelNames()].sort(), Object.values(MODELS).flatMap(Object.keys).sort());
});

for (const [kind, models] of Object.entries(MODELS)) {
  Deno.test(`every ${kind} is life size${kind === "rock" ? "" : ", with nothing floating"}`, () => {
    for (const [name, [least, most]] of Object.entries(models)) {
      assert.equal(library.model(name)?.kind, kind, name);
      const primitives = library.instantiate(name, [0, 0, 0], 1);
      const bounds = primitives.bounds()!, metres = bounds.max[1] / VOXELS_PER_METRE;
      assert.ok(metres >= least && metres <= most, `${name} is ${metres} m tall`);
      // The sharp corner of a tilted stone may hang on by an edge alone.
      if (kind === "rock") continue;
      assert.deepEqual(
        floatingFragments(stamp(primitives).world, bounds, holdsTogether),
        [],
        `${name} has floating fragments`,
      );
    }
  });
}

Deno.test("six seeds grow six different trees of one stature, whatever their turn and scale", () => {
  for (const [name, [least, most]] of Object.entries(MODELS.tree!)) {
    const upright = { ...library.model(name)!, variation: { scale: [1, 1], yaw: "none" } } as const;
    const outlines = [1, 2, 3, 4, 5, 6].map((seed) => library.instantiate(upright, [0, 0, 0], seed).bounds()!);
    assert.equal(new Set(outlines.map((box) => JSON.stringify(box))).size, 6, name);
    for (const { max } of outlines) {
      const metres = max[1] / VOXELS_PER_METRE;
      assert.ok(metres >= least && metres <= most, `one ${name} is ${metres} m tall`);
    }
  }
});

Deno.test("the landscape examples load on the starter content with no warning", async () => {
  for (const name of ["wood", "moor", "diorama"]) {
    const project = await loadProject(new URL(`../examples/${name}`, import.meta.url));
    assert.deepEqual(project.warnings, []);
    assert.ok(project.scenes.has(name) && project.isStarter(project.library.model("oak")!), name);
  }
});
