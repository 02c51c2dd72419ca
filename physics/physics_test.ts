import assert from "node:assert/strict";
import { box, PropModel, sphere, VoxelGrid } from "@coppice/model";
import {
  type Box,
  noise2,
  Random,
  rotate,
  rotationAbout,
  subtract,
  summarize,
  type Vec3,
  Volume,
  VoxelScene,
} from "@coppice/voxel";
import { grown } from "@coppice/voxel/internal";
import { Streamer } from "@coppice/voxel/streaming";
import { assertNear, crate, simulate, Yard } from "./_testing.ts";
import { Character, Physics } from "./mod.ts";

function ball(radius: number): VoxelGrid {
  const grid = new VoxelGrid({ cell: radius / 12 });
  grid.fill(sphere([0, 0, 0], radius));
  return grid;
}

for (const size of [1 / 64, 1]) {
  Deno.test(`100 m/s onto a floor one ${size} m voxel thick does not pass through`, async () => {
    using physics = await Physics.create(new Yard(size).fill([-16, 3 * size, -16], [16, 4 * size, 16]).scene);
    const random = new Random(1),
      sources = [crate(), crate([1 / 32, 1 / 32, 1 / 32], 1 / 64), ball(0.2), crate([0.5, 1 / 16, 0.25])];
    const bodies = Array.from({ length: 16 }, (_, i) =>
      physics.add(sources[i % 4]!, {
        position: [i % 4 * 2 - 3, random.between(8, 14), (i >> 2) * 2 - 3],
        rotation: rotationAbout([1, 2, 3], i < 4 ? 0 : random.between(0, 90)),
        velocity: [0, -100, 0],
      }));
    simulate(physics, 0.5);
    for (const body of bodies) assert.ok(body.centre[1] > 4 * size, `it is at ${body.centre}`);
  });

  Deno.test(`a frictionless slide across chunks keeps its speed, with ${size} m voxels`, async () => {
    using physics = await Physics.create(new Yard(size).fill([-24, -4, -24], [24, 3 * size, 24]).scene);
    const starts: [Vec3, Vec3][] = [[[-20, 0, 0], [10, 0, 0]], [[-5, 0, -12.3], [4, 0, 1]], [[0.1, 0, 19], [
      -1,
      0,
      -1,
    ]]];
    const bodies = starts.map(([[x, , z], velocity], i) =>
      physics.add(crate(), {
        position: [x, 3 * size + 0.25, z],
        rotation: rotationAbout([0, 1, 0], 20 * i),
        velocity,
        friction: 0,
      })
    );
    simulate(physics, 4);
    bodies.forEach((body, i) => assertNear([...body.velocity, ...body.spin], [...starts[i]![1], 0, 0, 0], 0.02));
  });

  Deno.test(`a box that overhangs a beam slides along it without catching, with ${size} m voxels`, async () => {
    const half = Math.max(size, 0.125);
    using physics = await Physics.create(new Yard(size).fill([-4, -1, -half], [12, 0, half]).scene);
    for (const speed of [0.5, 1, 4, 7]) {
      const body = physics.add(crate([0.25, 0.25, 2 * half]), {
        position: [-0.5, 0.25, 0],
        velocity: [speed, 0, 0],
        friction: 0,
      });
      simulate(physics, 1.5);
      assertNear(body.velocity, [speed, 0, 0], 0.01);
      body.remove();
    }
  });

  Deno.test(`a body rests on the voxels and sleeps, and digging under it wakes it, with ${size} m voxels`, async () => {
    const yard = new Yard(size).floor().fill([-8, 0, -8], [8, 3 * size, 8]);
    using physics = await Physics.create(yard.scene);
    const body = physics.add(crate(), { position: [0, 4, 0] }), far = physics.add(crate(), { position: [7, 4, 7] });
    const upper = physics.add(crate(), { position: [0, 4.6, 0] });
    simulate(physics, 5);
    assertNear(body.position[1], 3 * size + 0.25, 0.01);
    assert.deepEqual([body.state, upper.state], ["asleep", "asleep"]);
    yard.fill([-1, -2, -1], [1, 4, 1], 0);
    if (size < 1) assert.equal(far.state, "asleep");
    simulate(physics, 3);
    assertNear([body.position[1], far.position[1]], [-1.75, 3 * size + 0.25], 0.01);
    assert.ok(upper.position[1] < -1);
  });
}

async function tumble(origin: Vec3, frames: readonly number[]): Promise<number[]> {
  const yard = new Yard(1 / 64, origin).hills(3, (x, z) => (x * x + z * z) / 8 + 0.2 * noise2(2, x, z));
  using physics = await Physics.create(yard.scene);
  const bodies = [crate(), ball(0.25), crate([0.5, 0.125, 0.125])].flatMap((source, i) =>
    [0, 1].map((j) => physics.add(source, { position: yard.at(i - 1, 2 + j, j / 4), spin: [i, 1, j] }))
  );
  for (let i = 0; i < 96; i++) physics.step(frames[i % frames.length]!);
  return bodies.flatMap((body) => [...subtract(body.centre, origin), ...body.rotation]);
}

Deno.test("the same inputs give the same outcome, at any frame rate and 10 km from the origin", async () => {
  const near = await tumble([0, 0, 0], [1 / 32]);
  assert.deepEqual(await tumble([0, 0, 0], [1 / 32]), near);
  assertNear(await tumble([0, 0, 0], [1 / 128, 7 / 128]), near, 1e-9);
  assertNear(await tumble([10000, 0, -10000], [1 / 32]), near, 1e-6);
});

Deno.test("the origin follows the action, and leaves sleepers where they are", async () => {
  const { scene: { palette }, stone } = new Yard(), out = 640_000;
  const scene = new VoxelScene({ bounds: { min: [-64, -64, -64], max: [out + 640, 640, 64] }, palette });
  scene.stamp([0, out].map((x) => ({ kind: "box", min: [x - 64, -64, -64], max: [x + 640, 0, 64], shell: stone })));
  using physics = await Physics.create(scene);
  const home = physics.add(crate(), { position: [0.123, 0.25, 0] });
  simulate(physics, 3);
  // Single precision has nothing finer than a millimetre out there, which would change this speed by several per cent.
  const rest = home.position,
    away = physics.add(crate(), { position: [10_000, 0.25, 0], friction: 0, velocity: [0.5, 0, 0] });
  simulate(physics, 4);
  assertNear(away.position[0], 10_000 + 0.5 * (4 - 1 / 60), 1e-3);
  assert.deepEqual([home.state, home.position], ["asleep", rest]);
});

Deno.test("poses are interpolated between fixed steps, and drawn things follow", async () => {
  using physics = await Physics.create(new Yard().scene, { gravity: 0, timeStep: 0.1 });
  const prop = new PropModel({ id: "plank", cell: 0.05, parts: [{ shape: "box", half: [0.5, 0.05, 0.1] }] });
  const body = physics.add(prop, { velocity: [1, 0, 0], scale: 2, density: 500 }), [actor] = physics.actors;
  assertNear(body.mass, 500 * 2 * 0.2 * 0.4, 1e-9);
  physics.step(0.1);
  for (let i = 1; i <= 8; i++) {
    physics.step(0.025);
    assertNear(actor!.position, [0.025 * i, 0, 0], 1e-6);
  }
  assert.deepEqual([actor!.mesh, actor!.scale, physics.actors[0]], [prop.mesh(), 2, actor]);
  body.position = [5, 6, 7];
  assertNear(actor!.position, [5, 6, 7], 1e-9);
  body.remove();
  assert.deepEqual([body.state, physics.bodies.size], ["removed", 0]);
});

Deno.test("a body that lands on a face with many corners does not tip through the floor", async () => {
  using physics = await Physics.create(new Yard().floor().scene);
  const bracket = new VoxelGrid(), random = new Random(2);
  bracket.fill(box([0, 0, 0], [0.3, 0.05, 0.05]));
  bracket.fill(box([0.3, 0.3, 0], [0.05, 0.3, 0.05]));
  const bodies = Array.from(
    { length: 12 },
    (_, i) =>
      physics.add(bracket, {
        position: [i % 4 * 2 - 3, 2, (i >> 2) * 2],
        rotation: rotationAbout([random.next(), random.next(), 1], 30 * i),
      }),
  );
  simulate(physics, 4);
  for (const { shape, centre, rotation } of bodies) {
    const heights = shape.parts.flatMap(({ points: p }) =>
      Array.from({ length: p.length / 3 }, (_, i) => rotate([p[3 * i]!, p[3 * i + 1]!, p[3 * i + 2]!], rotation)[1])
    );
    assertNear(centre[1] + Math.min(...heights), 0, 0.01);
  }
});

Deno.test("a sleeper falls when the body under it is removed or moved away", async () => {
  using physics = await Physics.create(new Yard().floor().scene);
  const stacks = [false, true, true].map((fixed, i) =>
    [0.25, 0.75].map((y) => physics.add(crate(), { position: [2 * i, y, 0], fixed: fixed && y < 0.5 }))
  );
  assert.equal(simulate(physics, 3).stats.awake, 0);
  stacks[0]![0]!.remove();
  stacks[1]![0]!.remove();
  stacks[2]![0]!.position = [7, 0.25, 7];
  simulate(physics, 1);
  assertNear(stacks.map(([, upper]) => upper!.position[1]), [0.25, 0.25, 0.25], 0.01);
});

Deno.test("an impulse moves and turns a body as its cells say, and it bounces if asked to", async () => {
  using physics = await Physics.create(new Yard().floor().scene);
  const beam = physics.add(crate([1, 0.25, 0.25]), { position: [0, 9, 0], density: 100 });
  beam.applyImpulse([0, 0, 50], [1, 9, 0]);
  assertNear([...beam.velocity, ...beam.spin], [0, 0, 1, 0, -50 / (50 * (4 + 0.25) / 12), 0], 1e-4);
  const bouncer = physics.add(crate(), { position: [4, 1.25, 0], bounce: 0.8 });
  simulate(physics, 0.8);
  assert.ok(bouncer.position[1] > 0.6);
});

Deno.test("colliders are built only near bodies, kept, rebuilt where edited, and dropped", async () => {
  const yard = new Yard().floor(32);
  using physics = await Physics.create(yard.scene);
  const body = physics.add(crate(), { position: [0.5, 0.25, 0.5] });
  physics.add(crate(), { position: [10.5, 0.25, 0.5] });
  physics.add(crate(), { position: [20, 0.25, 0], fixed: true });
  simulate(physics, 3);
  assert.deepEqual(physics.stats, { awake: 0, colliders: 2, collidersBuilt: 2 });
  yard.fill([0.3, -0.1, 0.3], [0.4, 0, 0.4], 0).fill([5, -1, 5], [6, 0, 6], 0);
  simulate(physics, 0.1);
  assert.deepEqual(physics.stats, { awake: 1, colliders: 2, collidersBuilt: 3 });
  body.remove();
  assert.equal(simulate(physics, 9).stats.colliders, 1);
});

Deno.test("a crumb of bark comes to rest on a twig, and sleeps on through an edit that is not under it", async () => {
  const yard = new Yard().floor(), { palette } = yard.scene, voxel = yard.voxelSize;
  const bark = palette.intern(palette.materials.add({ name: "bark" }), { pattern: "bark" });
  yard.fill([0.125, 0, 0.5], [0.125 + 2 * voxel, 1.5, 0.5 + 2 * voxel], bark);
  yard.fill([0.125, 1.25, 0.375], [0.875, 1.25 + 3 * voxel, 0.625], bark);
  yard.fill([0.125, 1.375, 0.5], [0.25, 1.375 + voxel, 0.5 + voxel], bark);
  using physics = await Physics.create(yard.scene);
  const [crumb] = physics.carve({ kind: "box", min: [0.1875, 1.35, 0.45], max: [0.25 - voxel, 1.4, 0.55] }).pieces;
  simulate(physics, 3);
  assert.deepEqual([crumb!.state, crumb!.centre[1] > 1.25], ["asleep", true]);
  yard.fill([0.8, 1, 0], [0.9, 1.4, 1], 0);
  simulate(physics, 0.1);
  assert.equal(crumb!.state, "asleep");
  yard.fill([0, 1, 0], [0.9, 1.4, 1], 0);
  simulate(physics, 2);
  assert.ok(crumb!.centre[1] < 0.1);
});

Deno.test("a speck comes to rest in a pit that is too small for the colliders", async () => {
  const yard = new Yard().floor(),
    speck = new VoxelScene({ bounds: { min: [3, -3, 3], max: [4, -2, 4] }, palette: yard.scene.palette });
  yard.scene.clear({ min: [2, -4, 2], max: [5, 0, 5] });
  speck.set(3, -3, 3, yard.stone);
  using physics = await Physics.create(yard.scene);
  const body = physics.add(new Volume(speck));
  simulate(physics, 3);
  assert.equal(body.state, "asleep");
  assertNear(body.centre[1] / yard.voxelSize, -3.5, 0.3);
});

Deno.test("a body waits for ground that is not ready, is lifted out of rock, and stops far below the world", async () => {
  const yard = new Yard();
  let ready = false;
  using physics = await Physics.create(yard.scene, { isReady: () => ready });
  const body = physics.add(crate(), { position: [0, 1, 0], velocity: [1, 0, 0] });
  const lost = physics.add(crate(), { position: [20, 1, 0] });
  simulate(physics, 1);
  assert.deepEqual([body.state, body.position, body.velocity], ["waiting", [0, 1, 0], [1, 0, 0]]);
  yard.floor(), ready = true;
  simulate(physics, 3);
  assertNear(body.position, [0.45, 0.25, 0], 0.1);
  yard.fill([-2, 0, -2], [2, 2, 2]);
  simulate(physics, 3);
  assertNear(body.position[1], 2.25, 0.01);
  assert.equal(lost.state, "waiting");
  ready = false, yard.scene.clear();
  simulate(physics, 1);
  assertNear(body.position[1], 2.25, 0.01);
});

Deno.test("in a streamed world, walkers and bodies wait for their ground", async () => {
  const { scene: { palette }, stone } = new Yard();
  const bounds = { min: [-8192, -64, -8192], max: [8192, 512, 8192] } as const;
  const ground = { kind: "box", min: bounds.min, max: [8192, 0, 8192], shell: stone } as const;
  const streamer = new Streamer({ palette, bounds, radius: 4, generator: (tile) => tile.stamp([ground]) });
  const isReady = (place: Box) => streamer.isReady(place);
  using physics = await Physics.create(streamer.scene, { isReady });
  const body = physics.add(crate(), { position: [1, 1, 0] });
  const walker = new Character(streamer.scene, { position: [0, 1, 0], isReady });
  const heights = async (viewer?: Vec3): Promise<number[]> => {
    if (viewer) await streamer.settle([{ position: viewer }]);
    simulate(physics, 3);
    for (let i = 0; i < 4; i++) walker.step(0.25);
    return [walker.position[1], body.position[1]];
  };
  assertNear(await heights(), [1, 1], 0);
  for (const x of [0, 100, 0]) {
    assertNear(await heights([x, 2, 0]), [0, 0.25], 0.01);
    assert.deepEqual([walker.state === "waiting", body.state === "waiting"], [x > 0, x > 0]);
  }
});

Deno.test("a moving body brings its own ground through a streamed world, and gives it up to sleep", async () => {
  const { scene: { palette }, stone } = new Yard();
  const bounds = { min: [-8192, -64, -8192], max: [8192, 512, 8192] } as const;
  const ground = { kind: "box", min: bounds.min, max: [8192, 0, 8192], shell: stone } as const;
  for (const [maxHolds, distance] of [[undefined, 41], [0, 3.5]] as const) {
    const streamer = new Streamer({ palette, bounds, radius: 4, generator: (tile) => tile.stamp([ground]) });
    using physics = await Physics.create(streamer.scene, { isReady: (place) => streamer.isReady(place), maxHolds });
    const body = physics.add(crate(), { position: [0, 0.25, 0], velocity: [20, 0, 0], friction: 0.5 });
    const parked = physics.add(crate(), { position: [-60, 1, 0] }), detailed: number[] = [];
    for (let i = 0; i < 20; i++) {
      await streamer.settle([{ position: [0, 2, 0] }]);
      detailed.push(streamer.stats.tiles[0]!);
      simulate(physics, 0.5);
    }
    assertNear(body.position[0], distance, 1);
    assert.deepEqual([parked.state, parked.position[1]], ["waiting", 1]);
    assert.ok(!streamer.isReady(grown(body.bounds, 1)));
    assert.equal(new Set(detailed.slice(-6)).size, 1, "ground comes and goes under a body at rest");
  }
});

Deno.test("bodies made from a grid share a shape and a mesh until the grid changes", async () => {
  using physics = await Physics.create(new Yard().scene);
  const grid = crate(), a = physics.add(grid), b = physics.add(grid);
  grid.set(0, 0, 0, undefined);
  const c = physics.add(grid);
  assert.ok(a.shape === b.shape && a.actor!.mesh === b.actor!.mesh && c.actor!.mesh !== a.actor!.mesh);
  assertNear(a.mass - c.mass, 800 / 16 ** 3, 1e-9);
});

Deno.test("a character shoves a light body along, and is stopped by a heavy or fixed one", async () => {
  const { scene } = new Yard().floor();
  using physics = await Physics.create(scene);
  const walkers = [{ density: 20 }, { density: 3000 }, { density: 20, fixed: true }].map((options, i) => {
    physics.add(crate([0.5, 0.375, 0.5]), { position: [2, 0.375, 3 * i], ...options });
    return new Character(scene, { position: [0, 0, 3 * i], obstacles: physics.bodies });
  });
  for (let i = 0; i < 180; i++) {
    physics.step(1 / 60);
    for (const walker of walkers) walker.step(1 / 60, { move: [1.5, 0, 0] });
  }
  assert.ok(walkers[0]!.position[0] > 2.5, `${walkers[0]!.position}`);
  assertNear([walkers[1]!.position[0], walkers[2]!.position[0]], [1.2, 1.2], 0.02);
});

for (const origin of [[0, 0, 0], [10000, 0, 10000]] as const) {
  Deno.test(`rays, sweeps and overlaps find the world and bodies, at ${origin}`, async () => {
    const yard = new Yard(1 / 64, origin).floor(),
      down: Vec3 = [0, -2, 0],
      round = { kind: "ball", radius: 0.5 } as const;
    yard.fill([-8, 2, -8], [8, 3, 8], yard.leaves);
    using physics = await Physics.create(yard.scene);
    const body = physics.add(crate(), { position: yard.at(3, 1, 0), rotation: rotationAbout([1, 0, 0], 90) });
    const check = (hit: ReturnType<Physics["raycast"]>, distance: number, x: number, y: number, target?: unknown) => {
      assertNear([hit!.distance, ...hit!.normal, hit!.point[1]], [distance, 0, 1, 0, y], 2e-3);
      assertNear(hit!.point, yard.at(x, y, 0), 0.3);
      assert.equal(hit!.body, target);
    };
    check(physics.raycast(yard.at(0, 5, 0), down), 5, 0, 0);
    check(physics.raycast(yard.at(3, 5, 0), down), 3.75, 3, 1.25, body);
    check(physics.raycast(yard.at(3, 5, 0), down, { ignore: (each) => each === body }), 5, 3, 0);
    check(physics.sweep(round, yard.at(0, 50, 0), down), 49.5, 0, 0);
    check(physics.sweep({ kind: "capsule", radius: 0.2, height: 2 }, yard.at(3, 5, 0), down), 2.75, 3, 1.25, body);
    const rotation = rotationAbout([0, 0, 1], 90);
    check(physics.sweep({ kind: "box", half: [1, 0.1, 0.1], rotation }, yard.at(0, 5, 0), down), 4, 0, 0);
    assert.equal(physics.raycast(yard.at(0, 5, 0), down, { maxDistance: 4.9 }), undefined);
    assert.equal(physics.sweep(round, yard.at(0, 5, 0), down, { maxDistance: 4.4 }), undefined);
    assert.equal(physics.sweep(round, yard.at(0, 5, 0), [1, 0, 0]), undefined);
    const overlaps = ([[0, 0.6, 0], [0, 0.4, 0], [0, -2, 0], [3, 1.7, 0]] as const).map(([x, y, z]) =>
      physics.overlap(round, yard.at(x, y, z))
    );
    assert.deepEqual(overlaps.map(({ world, bodies }) => [world, bodies.length]), [[false, 0], [true, 0], [true, 0], [
      false,
      1,
    ]]);
    body.position = yard.at(0, 1, 0);
    check(physics.raycast(yard.at(0, 5, 0), down), 3.75, 0, 1.25, body);
  });
}

Deno.test("a world at another scale throws without resetWorld", async () => {
  const coarse = new Yard(1).floor();
  using physics = await Physics.create(new Yard().floor().scene);
  physics.add(crate());
  assert.throws(() => physics.scene = coarse.scene, /1 m voxels after one of 0.015625 m: call resetWorld first/);
  assert.throws(() => physics.add(new Volume(coarse.scene)), /volume of 1 m voxels/);
  physics.resetWorld();
  physics.scene = coarse.scene;
  const body = physics.add(crate(), { position: [0, 1, 0] });
  assert.equal(simulate(physics, 1).bodies.size, 1);
  assertNear(body.position[1], 0.25, 0.01);
});

Deno.test("bad input is refused, and adds nothing", async () => {
  const { scene } = new Yard();
  await assert.rejects(Physics.create(scene, { timeStep: 0 }), /timeStep 0/);
  await assert.rejects(Physics.create(scene, { colliderVoxels: 3 }), /cells of 3 voxels/);
  const physics = await Physics.create(scene);
  assert.throws(() => physics.add(new VoxelGrid()), /no cell is filled/);
  assert.throws(() => physics.add(crate(), { density: -1 }), /density -1/);
  assert.throws(() => physics.add(crate(), { rotation: [0, 0, 0, 0] }), /rotation/);
  assert.throws(() => physics.add(scene as never), /shape of VoxelScene: give a PropModel/);
  assert.throws(() => physics.carve({ kind: "ellipsoid", center: [0, 0, 0], radii: [-1, 1, 1] }), /radii \[-1, 1, 1\]/);
  assert.throws(() => physics.step(NaN), /seconds NaN/);
  assert.throws(() => physics.raycast([0, 0, 0], [0, 0, 0]), /direction/);
  assert.throws(() => physics.sweep({ kind: "ball", radius: 0 }, [0, 0, 0], [1, 0, 0]), /radius 0/);
  assert.equal(physics.bodies.size, 0);
  physics.destroy();
  assert.throws(() => physics.step(0.1), /destroyed/);
});

Deno.test("a distance shape carves in metres, as the same box does", async () => {
  const cuts = [
    { kind: "box", min: [0.25, -0.25, 0], max: [0.75, 0.25, 0.25] },
    { kind: "distance", expression: box([0.5, 0, 0.125], [0.25, 0.25, 0.125]) },
  ] as const;
  const hashes = [];
  for (const cut of [[], ...cuts]) {
    const { scene } = new Yard(1 / 16).fill([-2, -1, -2], [2, 0, 2]);
    using physics = await Physics.create(scene);
    physics.carve(cut);
    hashes.push(summarize(scene).hash);
  }
  assert.ok(hashes[0] !== hashes[1] && hashes[1] === hashes[2]);
});

Deno.test("a tree whose weight is behind the cut still falls the way that it is felled, after a save too", async () => {
  const yard = new Yard(1 / 16).floor(), at = (...place: Vec3) => yard.voxels(place);
  yard.stamp(
    { kind: "capsule", points: [at(0, -0.5, 0), at(0, 2, 0), at(-1, 6, 0)], radii: [4, 4, 3], shell: yard.wood },
    { kind: "ellipsoid", center: at(-1, 6, 0), radii: [16, 16, 16], shell: yard.leaves, priority: "foliage" },
  );
  using physics = await Physics.create(yard.scene);
  const [tree] = physics.fell(physics.raycast([-2, 0.8, 0], [1, 0, 0])!, [1, 0, 0])!.pieces;
  const snapshot = physics.snapshot();
  using copy = await Physics.create(yard.scene);
  await copy.restore({ voxelSize: 1 / 16, loadPhysics: () => Promise.resolve(snapshot) });
  for (const each of [physics, copy]) simulate(each, 5);
  for (const { centre } of [tree!, [...copy.bodies][0]!]) assert.ok(centre[0] > 1 && centre[1] < 1.5, `at ${centre}`);
});
