import assert from "node:assert/strict";
import { assertSameVoxels, dense, MOSS, randomPrimitive, SAP, STONE, testPalette, vec } from "../_testing.ts";
import { Random } from "../maths/random.ts";
import { type Box, packBlocks, type Primitive, stamp, summarize, type Vec3, VoxelEditor, VoxelScene } from "../mod.ts";
import { MemorySaveStore, SavedWorld, saveWorld, WorldSaver } from "../saves/mod.ts";
import { Streamer, type StreamerOptions } from "./mod.ts";

// Voxels are one metre here. The writes land round the origin, where four tiles meet.
const palette = testPalette();
const BOUNDS: Box = { min: [-128, -64, -128], max: [2048, 64, 128] };
const GROUND: Primitive[] = [
  { kind: "box", min: BOUNDS.min, max: [2048, 0, 128], shell: STONE },
  { kind: "box", min: [-11, 0, -11], max: [11, 3, 11], shell: STONE },
];
const PLOT: Box = { min: [-128, -64, -128], max: [128, 64, 128] };
const HERE = [{ position: [0, 9, 0] as Vec3 }], AWAY = [{ position: [2000, 9, 0] as Vec3 }];

async function away(options: Partial<StreamerOptions> = {}): Promise<Streamer> {
  const streamer = new Streamer({
    ...{ palette, bounds: BOUNDS, voxelSize: 1, radius: 100, generator: (tile) => tile.stamp(GROUND) },
    ...{ onError: assert.fail, ...options },
  });
  await streamer.settle(AWAY);
  assert.ok(!streamer.isReady({ min: [127, 0, 0], max: [127, 0, 0] }));
  return streamer;
}

function whole(): VoxelScene {
  const scene = new VoxelScene({ bounds: BOUNDS, palette, voxelSize: 1 });
  scene.stamp(GROUND, { clip: PLOT });
  return scene;
}

const plotOf = (scene: VoxelScene) => summarize(scene, PLOT).hash;

async function visit(streamer: Streamer): Promise<string> {
  await streamer.settle(HERE);
  return plotOf(streamer.scene);
}

/** Saves a streamer's edits at once, and then opens them in another, far from the plot. */
async function reopened(streamer: Streamer): Promise<Streamer> {
  const edits = streamer.edits(), store = new MemorySaveStore(), generator = { description: 0, fingerprint: "" };
  await using saver = await WorldSaver.open(store);
  await saver.saveEdits({ palette, voxelSize: 1, bounds: BOUNDS, generator, edits: await edits });
  return await away(await saver.loadEdits({ palette, fingerprint: "" }));
}

const source = new VoxelScene({ bounds: { min: [-64, -64, -64], max: [64, 64, 64] }, palette, voxelSize: 1 });
source.stamp([{ kind: "ellipsoid", center: [9, 0, 9], radii: [13, 13, 13], shell: SAP }]);
const sourceStore = new MemorySaveStore();
await saveWorld(sourceStore, source);
const savedSource = await SavedWorld.open(sourceStore);

const boxNear = (random: Random): Box => ({
  min: vec(() => random.integer(-20, 0)),
  max: vec(() => random.integer(1, 20)),
});
const brush = (random: Random): Primitive => ({ ...randomPrimitive(random, 12), priority: "embed" });
const blockNear = (random: Random) => vec(() => random.integer(-1, 0));

/** Every way of writing that does the same in air as in the ground. */
const ROUTES: Record<string, (editor: VoxelEditor, random: Random) => unknown> = {
  set: ({ scene }, random) => [0, MOSS].forEach((id) => scene.set(...vec(() => random.integer(-3, 2)), id)),
  clear: ({ scene }, random) => scene.clear(boxNear(random)),
  putBlocks: ({ scene }, random) => scene.putBlocks(packBlocks(source.world), { clip: boxNear(random) }),
  "putBlocks, moved and mapped": ({ scene }) =>
    scene.putBlocks(packBlocks(source.world, [{ x: 0, y: 0, z: 0 }]), { offset: [-1, -1, 0], remap: [0, 1, 2, 3, 2] }),
  "putBlocks of air": ({ scene }) => scene.putBlocks(packBlocks(source.world, [{ x: 1, y: -1, z: 0 }])),
  fillBlock: ({ scene }, random) => scene.write((writer) => writer.fillBlock(...blockNear(random), 0), boxNear(random)),
  fillBrick: ({ scene }) => scene.write((writer) => writer.fillBrick(-1, -1, 0, 0)),
  writeBrick: ({ scene }, random) =>
    scene.write((writer) => writer.writeBrick(0, -1, -1, new Uint16Array(512).map(() => random.integer(0, 2)))),
  "stamp of a shell": ({ scene }) =>
    scene.stamp([{ kind: "box", min: [-9, -9, -9], max: [9, 9, 9], shell: MOSS, core: 0, priority: "embed" }]),
  "stamp through a writer": ({ scene }, random) =>
    scene.write((writer) => stamp(writer, [brush(random)], palette.flags(), { offset: [1, -2, 3] })),
  buildTerrain: ({ scene }, random) =>
    scene.buildTerrain({ height: () => 2, floor: -7, strata: [{ voxel: 0, thickness: 5 }, { voxel: MOSS }] }, {
      clip: boxNear(random),
    }),
  fill: (editor, random) => editor.fill(brush(random)),
  carve: (editor, random) => editor.carve(brush(random)),
  paint: (editor) => editor.paint({ kind: "ellipsoid", center: [0, 0, 0], radii: [9, 9, 9] }, SAP),
  paste: (editor, random) => editor.paste(new VoxelEditor(source).copy(boxNear(random)), [-5, -9, -5]),
  "paste with air": (editor, random) =>
    editor.paste(new VoxelEditor(source).copy(boxNear(random)), [-5, -9, -5], { air: true }),
};

Deno.test("each way of writing beyond ring 0, air included, is saved and does what it does close by", async () => {
  const loadInto = ({ scene }: VoxelEditor, random: Random) => savedSource.loadInto(scene, boxNear(random));
  for (const [name, write] of Object.entries({ ...ROUTES, loadInto })) {
    const streamer = await away(), expected = whole();
    for (const scene of [streamer.scene, expected]) await write(new VoxelEditor(scene), new Random(3));
    assert.notEqual(plotOf(expected), plotOf(whole()), name);
    assert.equal(await visit(await reopened(streamer)), plotOf(expected), name);
    assert.equal(await visit(streamer), plotOf(expected), name);
  }
});

Deno.test("edits, undos and lists of edits are the same wherever the viewer is, and whenever tiles come", async () => {
  const routes = Object.values(ROUTES);
  for (let seed = 1; seed <= 8; seed++) {
    const random = new Random(seed), streamer = await away(), expected = whole();
    const editors = [streamer.scene, expected].map((scene) => new VoxelEditor(scene));
    const lists: [ReturnType<Streamer["edits"]>, string][] = [];
    for (let step = 0, done = 0, undone = 0; step < 14; step++) {
      const roll = random.next(), draw = random.bits();
      if (roll < 0.4) {
        // The mark makes each a step in both histories, even if the rest changes nothing.
        const edit = (editor: VoxelEditor, i: number) =>
          routes[(draw >>> 8 * i) % routes.length]!(editor, new Random(draw));
        for (const editor of editors) {
          editor.group(() => [edit(editor, 0), edit(editor, 1), editor.scene.set(100, 50, step, SAP)]);
        }
        [done, undone] = [done + 1, 0];
      } else if (roll < 0.6 && done > 0) {
        [done, undone] = (editors.forEach((each) => each.undo()), [done - 1, undone + 1]);
      } else if (roll < 0.72 && undone > 0) {
        [done, undone] = (editors.forEach((each) => each.redo()), [done + 1, undone - 1]);
      } else if (roll < 0.8) lists.push([streamer.edits(), plotOf(expected)]);
      else await streamer.settle(draw & 1 ? HERE : AWAY);
    }
    assert.equal(await visit(streamer), plotOf(expected), `seed ${seed}`);
    for (const [edits, hash] of lists) {
      assert.equal(await visit(await away({ edits: await edits })), hash, `seed ${seed}`);
    }
    await streamer.settle(AWAY);
    while (editors[0]!.canUndo) editors[0]!.undo();
    assert.equal(await visit(streamer), plotOf(whole()), `seed ${seed}, undone`);
  }
});

Deno.test("a stray keeps what was given, though the arrays change and the streamer closes", async () => {
  const streamer = await away(), packed = packBlocks(source.world), expected = whole();
  const hole = { kind: "box" as const, min: [-40, -9, -40] as Vec3, max: [-30, 9, -30] as [number, number, number] };
  for (const scene of [streamer.scene, expected]) scene.putBlocks(packed), new VoxelEditor(scene).carve(hole);
  packed.fill(0);
  hole.max.fill(0);
  const reopening = reopened(streamer);
  streamer.scene.clear();
  streamer.close();
  const again = await reopening, box: Box = { min: [-45, -12, -45], max: [25, 5, 25] };
  await visit(again);
  assertSameVoxels(dense(again.scene.world, box), dense(expected.world, box));
});

Deno.test("strays whose tiles do not all fit in memory at once are all kept", async () => {
  const rough: Primitive = { kind: "box", min: BOUNDS.min, max: [2048, 3, 128], shell: STONE };
  const streamer = await away({ generator: (tile) => tile.stamp([rough]), memoryBytes: 1.2e6 });
  streamer.scene.clear({ min: [0, 0, -1], max: [1536, 1, 1] });
  assert.equal((await streamer.edits()).length, 48);
});

Deno.test("a clear with no box fetches nothing, and a vast one says that it reaches only what is loaded", async () => {
  const errors: Error[] = [], bounds: Box = { min: [-128, -64, -(2 ** 20)], max: [2 ** 20, 64, 128] };
  for (const box of [undefined, bounds]) {
    const streamer = await away({ bounds, horizon: 300, onError: (error) => errors.push(error) });
    streamer.scene.clear(box);
    assert.equal(streamer.scene.get(2000, 0, 0), 0);
    assert.equal(await visit(streamer), plotOf(whole()));
  }
  assert.match(errors.join("\n"), /^RangeError: Cannot dig or paint .* over 4096 tiles.*changed$/);
});
