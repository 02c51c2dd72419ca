import assert from "node:assert/strict";
import { cube, MOSS, randomPrimitive, randomScene, SAP, STONE, testPalette, testScene } from "../_testing.ts";
import { VoxelPalette } from "../materials/palette.ts";
import { Random } from "../maths/random.ts";
import { VoxelScene } from "../scene/scene.ts";
import { summarize } from "../scene/summary.ts";
import { packBlocks } from "../storage/packed_blocks.ts";
import { Streamer } from "../streaming/streamer.ts";
import { numberedEdit, type Operation, smallScene, WatchedStore } from "./_testing.ts";
import { MemorySaveStore } from "./memory_store.ts";
import { loadWorld, type SavedEdit, SavedWorld } from "./saved_world.ts";
import { saveWorld, WorldSaver } from "./saver.ts";
import type { SaveStore } from "./store.ts";

const hashOf = (scene: VoxelScene) => summarize(scene).hash;
const savedHash = async (store: SaveStore) => hashOf(await loadWorld(store));

/** A scene whose blocks do not compress well. */
function speckledScene(): VoxelScene {
  const scene = testScene();
  scene.stamp([{ kind: "box", min: [-1100, 0, 0], max: [1100, 8, 16], shell: STONE, alt: MOSS, altRatio: 0.5 }]);
  return scene;
}

/** The palette of the tests, numbered backwards, with another stone. */
function reorderedPalette(): VoxelPalette {
  const palette = new VoxelPalette();
  for (const material of [...testPalette().materials].slice(1).reverse()) {
    palette.intern(palette.materials.add(material));
  }
  palette.materials.put({ name: "stone", roughness: 0.25 });
  return palette;
}

Deno.test("a world survives a run of edits, saves and reopenings with other palettes", async () => {
  const random = new Random(1), store = new MemorySaveStore();
  let scene = randomScene(random, cube(70), 30);
  await saveWorld(store, scene);
  for (let session = 0; session < 4; session++) {
    await using saver = await WorldSaver.open(store, { slackBytes: 0 });
    const before = hashOf(scene);
    scene = (await saver.load({ palette: session % 2 ? testPalette() : reorderedPalette() }))!;
    assert.equal(hashOf(scene), before);
    for (let edit = 0; edit < 3; edit++) {
      const tinted = scene.palette.intern(1, { tint: [session, edit, 0] });
      if (edit === 1) scene.clear({ min: [-64, -64, -64], max: [0, 64, 64] });
      scene.stamp([randomPrimitive(random, 30), { kind: "box", ...cube(3), shell: tinted, priority: "embed" }]);
      await saver.save(scene);
      assert.equal(await savedHash(store), hashOf(scene));
    }
  }
});

Deno.test("a save brings its scale, bounds and materials, and yields to a palette's own", async () => {
  const scene = new VoxelScene({ bounds: { min: [-3, 0, 1], max: [9, 9, 9] }, voxelSize: 1 / 3 }),
    store = new MemorySaveStore();
  const stone = scene.palette.materials.add({
    name: "stone",
    emissive: [3, 0, 0],
    flags: ["dressed"],
    grass: { density: 7 },
  });
  scene.set(1, 1, 1, scene.palette.intern(stone, { pattern: "slate" }));
  await saveWorld(store, scene);
  const loaded = await loadWorld(store), merged = await loadWorld(store, { palette: reorderedPalette() });
  assert.deepEqual([loaded.world.voxelSize, loaded.world.bounds], [1 / 3, scene.world.bounds]);
  assert.deepEqual([loaded.palette.get(1), loaded.palette.material(1)], [
    scene.palette.get(1),
    scene.palette.material(1),
  ]);
  assert.equal(merged.palette.material(merged.get(1, 1, 1)).roughness, 0.25);
  await using saved = await SavedWorld.open(store);
  await assert.rejects(saved.loadInto(testScene()), /its voxels are 0.333/);
});

Deno.test("a save writes by what changed, and a load reads by region", async () => {
  const scene = speckledScene(), store = new WatchedStore();
  await using saver = await WorldSaver.open(store);
  await saver.save(scene);
  const size = store.memory.toBytes()!.length;
  let written = 0;
  store.before = (operation) => written += "bytes" in operation ? operation.bytes.length : 0;
  scene.set(5, 5, 5, SAP);
  await saver.save(scene);
  assert.ok(written > 0 && written < size / 15, `${written} of ${size}`);

  const box = { min: [3, 2, 0], max: [40, 99, 9] } as const, other = testScene(), expected = testScene();
  store.bytesRead = 0;
  const part = await loadWorld(store, { box });
  assert.ok(store.bytesRead < size / 15);
  expected.putBlocks(packBlocks(scene.world), { clip: box });
  assert.equal(hashOf(part), hashOf(expected));
  other.set(10, 90, 5, STONE);
  await using saved = await SavedWorld.open(store);
  await saved.loadInto(other, box);
  assert.equal(hashOf(other), hashOf(expected));
});

Deno.test("the file does not grow without end", async () => {
  const scene = smallScene(), store = new MemorySaveStore();
  await using saver = await WorldSaver.open(store, { slackBytes: 2000 });
  for (let step = 0; step < 40; step++) {
    scene.set(0, 0, 0, 1 + step % 2);
    await saver.save(scene);
    assert.ok(store.toBytes()!.length < 13_000);
  }
  assert.equal(await savedHash(store), hashOf(scene));
});

Deno.test("edits made during a save, or behind the scene's back, reach the next one", async () => {
  const scene = smallScene(), store = new WatchedStore();
  await using saver = await WorldSaver.open(store);
  for (let step = 0; step < 2; step++) {
    const atStart = hashOf(scene);
    store.before = () => numberedEdit(scene, step);
    await saver.save(scene);
    assert.equal(await savedHash(store), atStart);
  }
  await saver.save(scene);
  scene.world.set(900, 0, 0, SAP);
  await Promise.all([saver.save(scene), saver.save(scene)]);
  assert.equal(await savedHash(store), hashOf(scene));
});

Deno.test("running out of room at any step is a clear error, and loses nothing", async () => {
  for (const whole of [false, true]) {
    for (let failAt = 0, failed = true; failed; failAt++) {
      const scene = smallScene(), store = new WatchedStore(), old = hashOf(scene);
      await using saver = await WorldSaver.open(store, { slackBytes: 0 });
      await saver.save(whole ? smallScene() : scene);
      scene.stamp([{ kind: "box", ...cube(9), shell: SAP, priority: "embed" }]);
      let steps = 0;
      store.before = () => {
        if (steps++ >= failAt) throw Object.assign(new Error("no space left on device"), { code: "ENOSPC" });
      };
      const error = await saver.save(scene).catch((error) => error);
      failed = error !== undefined;
      if (failed) assert.match(`${error.code} ${error}`, /^full .* is full/);
      assert.ok([hashOf(scene), ...failed ? [old] : []].includes(await savedHash(store)));
      assert.ok(failed || failAt > 1);
      store.before = () => {};
      await saver.save(scene);
      assert.equal(await savedHash(store), hashOf(scene));
    }
  }
});

Deno.test("a power cut, which loses or tears any write not yet synced, leaves the old world or the new", async () => {
  const scene = smallScene(), store = new WatchedStore(), old = hashOf(scene), log: Operation[] = [];
  await using saver = await WorldSaver.open(store);
  await saver.save(scene);
  const start = store.memory.toBytes();
  store.before = (operation) => log.push(operation);
  numberedEdit(scene, 0);
  await saver.save(scene);

  const random = new Random(1);
  for (let cut = 0; cut <= log.length; cut++) {
    for (let trial = 0; trial < 12; trial++) {
      const after = new MemorySaveStore(start), lock = await after.lock();
      const synced = log.slice(0, cut).findLastIndex(({ kind }) => kind === "sync");
      for (const [i, operation] of log.slice(0, cut).entries()) {
        if (operation.kind !== "write") continue;
        const kept = i < synced ? 1 : [0, random.next(), 1][random.integer(0, 2)]!;
        await lock.write(operation.offset, operation.bytes.subarray(0, kept * operation.bytes.length));
      }
      assert.ok([hashOf(scene), ...cut < log.length ? [old] : []].includes(await savedHash(after)));
    }
  }
});

Deno.test("a second writer is refused until the first has closed", async () => {
  const store = new MemorySaveStore(), first = await WorldSaver.open(store);
  assert.equal(await first.load(), undefined);
  await assert.rejects(loadWorld(store), { code: "missing" });
  await assert.rejects(WorldSaver.open(store), { code: "locked", message: /another writer/ });
  await first.close();
  await assert.rejects(first.save(smallScene()), /closed/);
  await saveWorld(store, smallScene());
});

Deno.test("an empty file can be saved to, but is no world to load", async () => {
  const store = new MemorySaveStore(new Uint8Array());
  await using saver = await WorldSaver.open(store);
  await assert.rejects(saver.load(), { code: "damaged" });
  await saver.save(smallScene());
  assert.equal(await savedHash(store), hashOf(smallScene()));
});

Deno.test("a streamed world stores its edits and generator, and says when the content has changed", async () => {
  const scene = speckledScene(), { palette, world: { bounds, voxelSize } } = scene, store = new WatchedStore();
  const generator = { description: { scene: "moor", seed: 3 }, fingerprint: "one" };
  const edit = (x: number, y: number): SavedEdit => ({
    x,
    y,
    z: 0,
    bricks: new Uint32Array(16).fill(x),
    packed: packBlocks(scene.world, [{ x, y, z: 0 }]),
  });
  const edits = [edit(-17, 0), edit(-1, 0), edit(1, 0), edit(2, 5)];
  {
    await using saver = await WorldSaver.open(store);
    await saver.saveEdits({ palette, bounds, voxelSize, generator, edits });
    await assert.rejects(
      saver.saveEdits({ palette, bounds, voxelSize, generator, edits: [{ ...edit(0, 0), x: 1 }] }),
      RangeError,
    );
  }
  await using saver = await WorldSaver.open(store);
  const other = reorderedPalette(), loaded = await saver.loadEdits({ palette: other, fingerprint: "one" });
  assert.equal(loaded.warning, undefined);
  await saver.saveEdits({ palette: other, bounds, voxelSize, generator, edits: loaded.edits });
  const size = store.memory.toBytes()!.length;
  await saver.saveEdits({ palette: other, bounds, voxelSize, generator, edits: loaded.edits.slice(1) });
  assert.ok(store.memory.toBytes()!.length - size < 300);

  await using saved = await SavedWorld.open(store);
  const reread = await saved.loadEdits({ palette, fingerprint: "two" });
  assert.deepEqual([saved.generator, reread.edits], [generator, edits.slice(1)]);
  assert.match(reread.warning!, /has changed since/);
  await assert.rejects(saved.load(), /only the edits/);
});

Deno.test("a streamer is asked only for what has changed, and its save holds every edit despite failures and other saves", async () => {
  const palette = testPalette(), bounds = { min: [-256, -64, 0], max: [256, 64, 64] } as const, random = new Random(1);
  const streamer = new Streamer({
    palette,
    bounds,
    radius: 1,
    generator: (tile) => tile.stamp([{ kind: "box", min: bounds.min, max: [256, -3, 64], shell: STONE, top: MOSS }]),
  });
  const store = new WatchedStore(), { scene } = streamer, given: number[] = [];
  const editsSince = (mark: number) => streamer.editsSince(mark).then((got) => (given.push(got.edits.length), got));
  const world = { palette, bounds, voxelSize: scene.world.voxelSize, generator: { description: 0, fingerprint: "a" } };
  const followed = { ...world, edits: { editsSince } },
    byPlace = (edits: SavedEdit[]) => edits.toSorted((a, b) => a.x - b.x);
  await using saver = await WorldSaver.open(store);
  for (let round = 0; round < 30; round++) {
    await streamer.settle([{ position: [random.between(-4, 4), 0, 0] }]);
    scene.set(random.integer(-256, 255), random.integer(-9, -1), 5, SAP);
    if (round === 20) await saver.saveEdits({ ...world, edits: [] });
    const fails = round % 7 === 3;
    store.before = () => assert.ok(!fails);
    const saves = Promise.all([saver.saveEdits(followed), round % 7 === 5 && saver.saveEdits(followed)]);
    await (fails ? assert.rejects(saves) : saves);
    if (fails) continue;
    await using saved = await SavedWorld.open(store);
    const { edits } = await saved.loadEdits({ palette, fingerprint: "a" });
    assert.deepEqual(byPlace(edits), byPlace(await streamer.edits()), `round ${round}`);
  }
  assert.equal(given.filter((blocks) => blocks > 4).length, 1);
});
