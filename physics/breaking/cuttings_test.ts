import assert from "node:assert/strict";
import * as fc from "fast-check";
import { type Box, type Primitive, Random, type Shape, summarize, type Vec3, type VoxelScene } from "@coppice/voxel";
import { loadWorld, MemorySaveStore, saveWorld, WorldSaver } from "@coppice/voxel/saves";
import { Streamer } from "@coppice/voxel/streaming";
import { assertNear, simulate, Yard } from "../_testing.ts";
import { Character, type Cut, type Cutting, Physics } from "../mod.ts";

const SIZE = 1 / 16, FRAME = 1 / 60;
const SAW: Shape = { kind: "box", min: [-0.7, 1, -0.7], max: [0.7, 1.125, 0.7] };

/** Two trees whose limbs cross, at x = 0 and x = 3. */
function trees(yard: Yard, seed = 1): Primitive[] {
  const random = new Random(seed), at = (...place: Vec3) => yard.voxels(place);
  return [0, 3].flatMap((x): Primitive[] => [
    { kind: "capsule", points: [at(x, -0.5, 0), at(x, 5, 0)], radii: [7, 4], shell: yard.wood, priority: "wood" },
    ...Array.from({ length: 6 }).flatMap((): Primitive[] => {
      const tip = at(x + random.between(-2.5, 2.5), random.between(4, 6), random.between(-2, 2));
      return [
        { kind: "capsule", points: [at(x, 3, 0), tip], radii: [2, 1], shell: yard.wood, priority: "wood" },
        { kind: "ellipsoid", center: tip, radii: [12, 8, 12], shell: yard.leaves, priority: "foliage" },
      ];
    }),
  ]);
}

/** With no time to spend, each frame does the least that it can, so a test can come between any two steps. */
async function grove(seed?: number): Promise<Yard & { physics: Physics } & Disposable> {
  const yard = new Yard(SIZE).floor(8),
    physics = await Physics.create(yard.stamp(...trees(yard, seed)).scene, { cutMs: 0 });
  return Object.assign(yard, { physics, [Symbol.dispose]: () => physics.destroy() });
}

/** Steps until a cut is done or a test passes, and returns the frames taken. No time passes, so nothing falls. */
function run(physics: Physics, cutting: Cutting, until = (_frames: number) => false): number {
  let frames = 0;
  for (; !cutting.cut && !until(frames); frames++) physics.step(0);
  return frames;
}

const hashOf = (scene: VoxelScene) => summarize(scene).hash;
const outcome = ({ scene }: Physics, { pieces, crumbled }: Cut) => ({
  world: hashOf(scene),
  crumbled,
  pieces: pieces.map(({ volume, shape, position }) => ({ voxels: hashOf(volume!.scene), shape, position })),
});
/** Whether some of a piece has been moved out of the world. */
const isMoving = (physics: Physics) => physics.volumes.some(({ scene }) => scene.world.occupiedBounds());

Deno.test("a cut that is spread over frames gives what one made at once does, in the world and in a piece", async () => {
  await fc.assert(
    fc.asyncProperty(fc.nat(), async (seed) => {
      using once = await grove(seed), spread = await grove(seed);
      const whole = hashOf(spread.scene), random = new Random(seed), cuts: Cut[] = [];
      const dig: Shape = { kind: "ellipsoid", center: [0, random.between(2, 4.5), 0], radii: [1.5, 0.3, 1.5] };
      for (const shape of [SAW, dig]) {
        const cutting = spread.physics.startCarve(shape, { onDone: (cut) => cuts.push(cut) });
        assert.ok(run(spread.physics, cutting) > 100 && cutting.cut!.pieces.length > 0);
        assert.deepEqual(outcome(spread.physics, cutting.cut!), outcome(once.physics, once.physics.carve(shape)));
      }
      const masses = ({ bodies }: Physics) => [...bodies].map(({ mass, state }) => [mass, state]).sort();
      assert.deepEqual(masses(spread.physics), masses(once.physics));
      for (const cut of cuts.reverse()) cut.undo();
      assert.deepEqual([hashOf(spread.scene), spread.physics.bodies.size], [whole, 0]);
    }),
    { seed: 19, numRuns: 4 },
  );
});

Deno.test("while a cut is made, no voxel is out of sight and nothing sinks; then the piece falls", async () => {
  const yard = new Yard(SIZE).floor().fill([-0.5, 0, -0.5], [0.5, 3, 0.5]).fill([-2, 3, -2], [2, 3.5, 2]);
  using physics = await Physics.create(yard.scene, { cutMs: 0 });
  const walker = new Character(yard.scene, { position: [1, 3.5, 1], obstacles: physics.bodies });
  const count = () => [yard, ...physics.volumes].reduce((sum, { scene }) => sum + summarize(scene).voxels, 0);
  const change = yard.scene.clear({ min: [-8, 16, -8], max: [8, 32, 8] }), voxels = count();
  const cutting = physics.startBreakOff(change);
  while (physics.step(FRAME), physics.cutting) {
    walker.step(FRAME);
    assertNear(walker.position[1], 3.5, 0.01);
    if (isMoving(physics)) assert.equal(count(), voxels);
  }
  simulate(physics, 1);
  assertNear(cutting.cut!.pieces[0]!.position[1], -1, 0.02);
});

Deno.test("an edit in mid-work counts as wholly before the tree came loose, or wholly after", async () => {
  const edits: ((yard: Yard) => unknown)[] = [
    (yard) => yard.fill([-2, 3.5, -2], [1, 5, 1]),
    (yard) => yard.fill([-0.5, 0, -0.5], [0.5, 2, 0.5]),
    (yard) => yard.scene.clear({ min: [-64, 40, -64], max: [64, 64, 64] }),
    (yard) => yard.scene.world.compact(),
  ];
  for (const edit of edits) {
    using before = await grove(), after = await grove();
    const change = before.scene.clear({ min: [-12, 16, -12], max: [12, 18, 12] });
    edit(before);
    const early = outcome(before.physics, before.physics.breakOff(change)), cut = after.physics.carve(SAW);
    edit(after);
    const stages: [(physics: Physics, frames: number) => boolean, unknown][] = [
      [(_, frames) => frames === 60, early],
      [({ bodies }) => bodies.size > 0, outcome(after.physics, cut)],
      [isMoving, outcome(after.physics, cut)],
    ];
    for (const [isTime, expected] of stages) {
      using yard = await grove();
      const { physics } = yard, cutting = physics.startBreakOff(yard.scene.clear(change!.box));
      run(physics, cutting, (frames) => isTime(physics, frames));
      assert.ok(physics.cutting);
      edit(yard);
      run(physics, cutting);
      assert.deepEqual(outcome(physics, cutting.cut!), expected);
    }
  }
});

Deno.test("spare time finishes a cut, and moves nothing", async () => {
  using yard = await grove();
  const { physics } = yard, cutting = physics.startCarve(SAW);
  physics.advanceCuts(0);
  assert.ok(physics.cutting);
  while (physics.cutting) physics.advanceCuts(5);
  assert.deepEqual(cutting.cut!.pieces[0]!.velocity, [0, 0, 0]);
  assert.throws(() => physics.advanceCuts(-1), RangeError);
});

Deno.test("edits in every frame cannot put a cut off for good", async () => {
  using yard = await grove();
  const cutting = yard.physics.startCarve(SAW);
  run(yard.physics, cutting, (frames) => (yard.scene.set(20, 0, 0, frames % 2 ? yard.stone : 0), frames > 5000));
  assert.ok(cutting.cut!.pieces.length > 0);
});

Deno.test("a save, a cut made at once, an undo or the end of the physics first finishes a started cut", async () => {
  using once = await grove();
  once.physics.carve(SAW);
  const store = new MemorySaveStore(), nothing: Shape = { kind: "box", min: [6, 6, 6], max: [7, 7, 7] };
  const saved = async (
    saving: Promise<void>,
  ) => (await saving, hashOf(await loadWorld(store, { palette: once.scene.palette })));
  const interruptions: ((physics: Physics, earlier: Cut) => unknown)[] = [
    ({ scene }) => saved(saveWorld(store, scene)),
    async ({ scene }) => {
      await using saver = await WorldSaver.open(store);
      return await saved(saver.save(scene));
    },
    (physics) => (physics.carve(nothing), hashOf(physics.scene)),
    ({ scene }, earlier) => (earlier.undo(), hashOf(scene)),
    (physics) => (physics.resetWorld(), hashOf(physics.scene)),
    (physics) => (physics.destroy(), hashOf(physics.scene)),
  ];
  for (const [i, interrupt] of interruptions.entries()) {
    using yard = await grove();
    const { physics } = yard, earlier = physics.carve(nothing), cutting = physics.startCarve(SAW);
    run(physics, cutting, (frames) => i % 2 ? isMoving(physics) : frames === 3);
    assert.deepEqual([await interrupt(physics, earlier), physics.cutting], [hashOf(once.scene), false]);
  }
});

Deno.test("in a streamed world, a started cut fetches the ground that a tree reaches into, and keeps it", async () => {
  const yard = new Yard(SIZE), bounds: Box = { min: [-4096, -64, -4096], max: [4096, 256, 4096] };
  const ground: Primitive = { kind: "box", min: bounds.min, max: [4096, 0, 4096], shell: yard.stone };
  const generator = (tile: { stamp(primitives: Primitive[]): void }) => tile.stamp([ground, ...trees(yard)]);
  const streamer = new Streamer({ palette: yard.scene.palette, bounds, voxelSize: SIZE, radius: 16, generator });
  using physics = await Physics.create(streamer.scene, { cutMs: 0, isReady: (box) => streamer.isReady(box) });
  using once = await grove();
  const expected = outcome(once.physics, once.physics.carve(SAW)).pieces.map(({ voxels }) => voxels);

  await streamer.settle([{ position: [0, 2, 0] }]);
  const change = streamer.scene.clear({ min: [-12, 16, -12], max: [12, 18, 12] });
  await streamer.settle([{ position: [200, 2, 0] }]);
  assert.equal(streamer.scene.get(0, 40, 0), 0);
  const cutting = physics.startBreakOff(change);
  while (!isMoving(physics)) {
    assert.ok(physics.cutting);
    run(physics, cutting, (frames) => frames === 200 || isMoving(physics));
    await streamer.settle();
  }
  await streamer.edits();
  assert.deepEqual(cutting.cut!.pieces.map(({ volume }) => hashOf(volume!.scene)), expected);
  await streamer.settle([{ position: [0, 2, 0] }]);
  assert.deepEqual([streamer.scene.get(0, 40, 0), streamer.scene.get(48, 40, 0)], [0, yard.wood]);
});

Deno.test("streamed land rests on its underside, so a dig fetches no more ground, and what is undercut falls", async () => {
  const { stone, scene: { palette } } = new Yard(SIZE),
    bounds: Box = { min: [-4096, -512, -4096], max: [4096, 64, 4096] };
  const crust: Primitive = { kind: "box", min: [-4096, -64, -4096], max: [4096, 0, 4096], shell: stone };
  const generator = (tile: { stamp(primitives: Primitive[]): void }) => tile.stamp([crust]);
  const streamer = new Streamer({ palette, bounds, voxelSize: SIZE, radius: 8, generator, altitude: () => 0 });
  using physics = await Physics.create(streamer.scene, { cutMs: 0, isReady: (box) => streamer.isReady(box) });
  await streamer.settle([{ position: [0, 2, 0] }]);
  const dig = physics.startCarve({ kind: "ellipsoid", center: [0, 0, 0], radii: [0.3, 0.3, 0.3] });
  run(physics, dig, (frames) => frames === 5000);
  assert.deepEqual(dig.cut?.pieces, []);

  const box = (min: Vec3, max: Vec3): Shape => ({ kind: "box", min, max });
  const sides = [-2, 1].flatMap((at) => [box([at, -2, -2], [at + 1, 0, 2]), box([-2, -2, at], [2, 0, at + 1])]);
  assert.equal(physics.carve([...sides, box([-2, -3, -2], [2, -2, 2])]).pieces.length, 1);
});

Deno.test("a bad shape is refused at the start, and a listener that throws loses no voxel", async () => {
  using yard = await grove();
  const { physics, scene } = yard;
  assert.throws(() => physics.startCarve({ ...SAW, min: [NaN, 0, 0] }), RangeError);
  await assert.rejects(Physics.create(scene, { cutMs: -1 }), /cutMs -1/);
  const cutting = physics.startBreakOff(scene.clear({ min: [-12, 16, -12], max: [12, 18, 12] }));
  const { voxels } = summarize(scene);
  scene.onChange(() => assert.fail("a listener's fault"));
  assert.throws(() => run(physics, cutting), /a listener's fault/);
  assert.throws(() => cutting.finish(), /a listener's fault/);
  assert.equal([yard, ...physics.volumes].reduce((sum, each) => sum + summarize(each.scene).voxels, 0), voxels);
  assert.deepEqual([physics.cutting, [...physics.bodies][0]!.state], [false, "awake"]);
});
