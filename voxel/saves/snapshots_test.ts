import assert from "node:assert/strict";
import { setTimeout as delay } from "node:timers/promises";
import { cube, SAP, STONE } from "../_testing.ts";
import { VoxelPalette } from "../materials/palette.ts";
import { Random } from "../maths/random.ts";
import type { VoxelScene } from "../scene/scene.ts";
import { summarize } from "../scene/summary.ts";
import { packBlocks } from "../storage/packed_blocks.ts";
import { numberedEdit, smallScene, WatchedStore } from "./_testing.ts";
import { MemorySaveStore } from "./memory_store.ts";
import { loadWorld, SavedWorld } from "./saved_world.ts";
import { saveWorld, WorldSaver } from "./saver.ts";
import type { SaveStore } from "./store.ts";

const stoneOf = ({ materials }: VoxelPalette) => materials.get(materials.find("stone")!);
const stateOf = (scene: VoxelScene) => `${summarize(scene).hash} ${stoneOf(scene.palette).roughness}`;

/** A streamed world whose one edit is a block of stone. */
function streamedWorld(scene: VoxelScene) {
  const at = { x: 0, y: -1, z: 0 }, { palette, world } = scene;
  const edits = [{ ...at, bricks: new Uint32Array(16).fill(1), packed: packBlocks(world, [at]) }];
  return { palette, voxelSize: 1, bounds: cube(99), generator: { description: [1], fingerprint: "f" }, edits };
}

async function savedEdits(store: SaveStore, palette: VoxelPalette) {
  await using saved = await SavedWorld.open(store);
  return (await saved.loadEdits({ palette, fingerprint: "f" })).edits;
}

Deno.test("a save is of the moment of its call, whatever is then done to the scene or its palette", async () => {
  const meddlings: ((scene: VoxelScene) => unknown)[] = [
    (scene) => scene.clear({ min: [0, -64, 0], max: [64, 64, 64] }),
    (scene) => scene.set(1, 10, 1, SAP),
    (scene) => scene.world.set(1, 10, 1, SAP),
    (scene) => scene.palette.materials.put({ name: "stone", roughness: 0.125 }),
  ];
  for (const meddle of meddlings) {
    for (const way of ["once", "first", "later"]) {
      const scene = smallScene(), store = new MemorySaveStore();
      await using saver = way === "once" ? undefined : await WorldSaver.open(store);
      if (way === "later") await saver!.save(scene);
      scene.set(0, 10, 0, STONE);
      const expected = stateOf(scene), saving = saver ? saver.save(scene) : saveWorld(store, scene);
      meddle(scene);
      await saving;
      assert.equal(stateOf(await loadWorld(store)), expected, `${way}: ${meddle}`);
      await (saver ? saver.save(scene) : saveWorld(store, scene));
      assert.equal(stateOf(await loadWorld(store)), stateOf(scene), `after ${way}: ${meddle}`);
    }
  }
});

Deno.test("a listener that saves has the change that it was told of", async () => {
  const scene = smallScene(), store = new MemorySaveStore(), saves: Promise<void>[] = [];
  await using saver = await WorldSaver.open(store);
  scene.onChange(() => saves.push(saver.save(scene)));
  for (let step = 0; step < 3; step++) {
    scene.set(100 * step, 20, 0, SAP);
    await saves.at(-1);
    assert.equal(stateOf(await loadWorld(store)), stateOf(scene));
  }
});

Deno.test("of saves and loads that are not awaited, and that may fail, each save that resolves is its own moment", async () => {
  for (let seed = 1; seed <= 12; seed++) {
    const random = new Random(seed), store = new WatchedStore(), scenes = [smallScene(), smallScene()];
    const calls: Promise<unknown>[] = [], acknowledged: [Uint8Array, string][] = [];
    store.before = () => assert.ok(random.next() > 0.08, "the disk hiccups");
    await using saver = await WorldSaver.open(store);
    for (let step = 0; step < 12; step++) {
      const scene = scenes.at(random.next() < 0.8 ? -1 : -2)!, roll = random.next();
      numberedEdit(scene, 100 * seed + step);
      const expected = stateOf(scene);
      const call = roll < 0.8
        ? saver.save(scene).then(() => acknowledged.push([store.memory.toBytes()!, expected]))
        : saver.load({ palette: smallScene().palette }).then((loaded) => loaded && scenes.push(loaded));
      calls.push(call.catch((error) => assert.match(`${error}`, /SaveError.*hiccups/)));
      if (random.next() < 0.3) await Promise.all(calls);
    }
    await Promise.all(calls);
    assert.ok(acknowledged.length > 1);
    for (const [bytes, expected] of acknowledged) {
      assert.equal(stateOf(await loadWorld(new MemorySaveStore(bytes))), expected, `seed ${seed}`);
    }
  }
});

Deno.test("a save of edits is of the moment of its call, and an array that is used again is saved again", async () => {
  const store = new MemorySaveStore(), world = streamedWorld(smallScene()), { palette, edits } = world;
  await using saver = await WorldSaver.open(store);
  const expected = structuredClone(edits), saving = saver.saveEdits(world);
  edits[0]!.packed[4] = SAP;
  edits[0]!.bricks.fill(2);
  palette.materials.put({ name: "stone", roughness: 0.125 });
  await saving;
  const fresh = new VoxelPalette();
  assert.deepEqual([await savedEdits(store, fresh), stoneOf(fresh).roughness], [expected, 0.8]);
  for (const id of [SAP, STONE]) {
    edits[0]!.packed[4] = id;
    await saver.saveEdits(world);
    assert.deepEqual(await savedEdits(store, palette), edits);
  }
});

Deno.test("edits that are still to come keep their place among the saves, and may fail", async () => {
  const store = new MemorySaveStore(), world = streamedWorld(smallScene()), saver = await WorldSaver.open(store);
  const late = { editsSince: () => delay(10, { edits: [], mark: 1 }) };
  const lost = { editsSince: () => Promise.reject(new Error("lost")) };
  await Promise.all([
    saver.saveEdits({ ...world, edits: late }),
    saver.saveEdits(world),
    assert.rejects(saver.saveEdits({ ...world, edits: lost }), /SaveError.*lost/),
    saver.close(),
  ]);
  assert.deepEqual(await savedEdits(store, world.palette), world.edits);
});
