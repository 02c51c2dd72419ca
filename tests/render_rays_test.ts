// The GPU's rays against the CPU's, and the memory that they read.
import { type Camera, GpuError, Renderer, type Size, type Stage, viewDirection } from "@coppice/render";
import {
  add,
  cross,
  dot,
  MaterialFlag,
  normalize,
  Random,
  rotationAbout,
  scale,
  type Vec3,
  Volume,
  VoxelEditor,
  VoxelScene,
} from "@coppice/voxel";
import assert from "node:assert/strict";
import { emptyWorld, fill, voxelOf } from "./support/scenes.ts";
import { slowTest } from "./support/slow.ts";

const SIZE = { width: 48, height: 36 };

/** Hills, blobs and tubes round a point, with bricks of every width among them. */
function clutter(seed: number, voxelSize: number, centre: Vec3 = [0, 0, 0]): VoxelScene {
  const world = emptyWorld(voxelSize), random = new Random(seed);
  const material = world.palette.materials.add({ name: "stone" });
  const ids = Array.from({ length: 200 }, (_, red) => world.palette.intern(material, { tint: [red, 128, 128] }));
  const near = (reach: number) => add(centre, [0, 1, 2].map(() => random.integer(-reach, reach)) as unknown as Vec3);
  const clip = { min: add(centre, [-160, -80, -160]), max: add(centre, [160, 0, 160]) };
  const height = (x: number, z: number) => centre[1] - 50 + 9 * Math.sin(x / 23) + 7 * Math.cos(z / 17);
  world.buildTerrain({ height, strata: [{ voxel: ids[0]!, thickness: 2 }, { voxel: ids[1]! }] }, { clip });
  for (let i = 0; i < 10; i++) {
    world.stamp([
      { kind: "ellipsoid", center: near(70), radii: [25, 9, 16], noise: 0.3, seed: i, shell: ids.slice(i, i + 3) },
      { kind: "capsule", points: [near(90), near(90)], radii: [1, 4], shell: ids[20 + i]! },
    ]);
  }
  for (const kinds of [2, 4, 14, 90, 200]) {
    const cells = Uint16Array.from(
      { length: 16 ** 3 },
      () => random.next() < 0.6 ? ids[random.integer(0, kinds - 1)]! : 0,
    );
    world.stamp([{ kind: "grid", origin: near(40), size: [16, 16, 16], cells, priority: "embed" }]);
  }
  return world;
}

function cameraAt(world: VoxelScene, centre: Vec3, from: Vec3): Camera {
  const { voxelSize } = world.world;
  return { position: scale(add(centre, from), voxelSize), target: scale(centre, voxelSize), fov: 70 };
}

/** Returns how many pixels hit something. A ray within rounding of a voxel's edge may pass it on either side. */
async function assertAgree(renderer: Renderer, stage: Stage, camera: Camera, size: Size = SIZE, allowed = 3) {
  const { distances, voxelIds } = await renderer.renderDepth(stage, camera, size);
  const volumes = [new Volume(stage.world), ...stage.volumes ?? []], slack = stage.world.world.voxelSize / 100;
  let hits = 0, wrong = 0;
  distances.forEach((distance, i) => {
    const direction = viewDirection(camera, size, i % size.width + 0.5, Math.floor(i / size.width) + 0.5);
    const [hit] = volumes.flatMap((volume) => volume.raycast(camera.position, direction) ?? [])
      .sort((a, b) => a.distance - b.distance);
    hits += Number(hit !== undefined);
    const near = hit ? Math.abs(distance - hit.distance) < slack + hit.distance * 1e-4 : distance === Infinity;
    wrong += Number(!near || voxelIds[i] !== (hit?.id ?? 0));
  });
  assert(wrong <= allowed, `${wrong} of ${distances.length} pixels differ from the CPU's rays`);
  return hits;
}

/** Small scenes of different shapes, for loose pieces to share. Some lie across their own origin. */
function lumps(world: VoxelScene, random: Random, count: number): VoxelScene[] {
  return Array.from({ length: count }, (_, seed) => {
    const scene = new VoxelScene({ bounds: world.world.bounds, palette: world.palette });
    const center = each(() => random.between(-20, 60)), radii = each(() => random.between(3, 14));
    scene.stamp([{ kind: "ellipsoid", center, radii, noise: 0.3, seed, shell: 1 + seed }]);
    return scene;
  });
}

function each(draw: () => number): Vec3 {
  return [draw(), draw(), draw()];
}

Deno.test("rays on the GPU", async (t) => {
  using renderer = await Renderer.create();

  for (const [seed, voxelSize] of [1 / 256, 1 / 64, 1 / 16, 1, 0.03].entries()) {
    await t.step(`agree with the CPU's at ${voxelSize} m, before and after edits`, async () => {
      renderer.resetWorld();
      const world = clutter(seed, voxelSize), editor = new VoxelEditor(world), random = new Random(seed);
      const camera = cameraAt(world, [0, 0, 0], [seed % 2 ? 131.3 : -127.1, 60.7, 110.9]);
      assert(await assertAgree(renderer, { world }, camera) > 500);
      for (let round = 0; round < 3; round++) {
        const center = (): Vec3 => [random.between(-70, 70), random.between(-60, 20), random.between(-70, 70)];
        editor.carve({ kind: "ellipsoid", center: center(), radii: [40, 30, 35] });
        editor.fill({ kind: "ellipsoid", center: center(), radii: [20, 20, 9] }, 5);
        editor.paint({ kind: "ellipsoid", center: center(), radii: [30, 30, 30] }, 7);
        if (round === 2) editor.undo();
        await assertAgree(renderer, { world }, camera);
      }
      world.clear();
      assert.equal(await assertAgree(renderer, { world }, camera), 0);
      assert.equal(renderer.memory.usedBytes, 0);
    });
  }

  await t.step("refuse another voxel size until resetWorld", async () => {
    const camera = { position: [0, 0, 0], target: [0, 0, 1] } as const;
    await assert.rejects(renderer.renderDepth({ world: emptyWorld(1 / 64) }, camera, SIZE), /resetWorld/);
    renderer.resetWorld();
    await renderer.renderDepth({ world: emptyWorld(1 / 64) }, camera, SIZE);
  });

  await t.step("are as exact 10 km from the origin", async () => {
    const centre: Vec3 = [640_000, 128, -640_000], world = clutter(5, 1 / 64, centre);
    assert(await assertAgree(renderer, { world }, cameraAt(world, centre, [90.4, 70.2, 120.7])) > 500);
  });

  await t.step("find turned, moved and coarse volumes, also through a hollow one", async () => {
    const world = clutter(6, 1 / 64), ring = new VoxelScene({ bounds: world.world.bounds, palette: world.palette });
    fill(ring, [-256, -30, -256], [256, 40, 256], 3);
    ring.clear({ min: [-128, -64, -128], max: [128, 64, 192] });
    const turned = new Volume(world, { position: [1.3, 0.9, -2], rotation: rotationAbout([1, 2, 3], 37) });
    const stage = { world, volumes: [turned, new Volume(ring, { cellVoxels: 4 })] };
    for (const from of [[100.5, 50.2, 140.3], [-150.1, 20.6, -60.2], [900.3, 700.1, 50.5]] as const) {
      assert(await assertAgree(renderer, stage, cameraAt(world, [0, 0, 0], from)) > 500);
    }
    const camera = cameraAt(world, [0, 0, 0], [100.5, 50.2, 140.3]);
    for (const volumes of [stage.volumes, stage.volumes.toReversed(), [turned]]) {
      await assertAgree(renderer, { world, volumes }, camera);
      turned.position = add(turned.position, [0.2, 0, 0.4]);
      await assertAgree(renderer, { world, volumes }, camera);
    }
  });

  await t.step("find pieces through the hierarchy as they move, come, go and are cut", async () => {
    const world = clutter(10, 1 / 64), random = new Random(10), scenes = lumps(world, random, 12);
    const anywhere = () => each(() => random.between(-2.5, 2.5));
    const anyTurn = () => rotationAbout(anywhere(), random.between(0, 360));
    const piece = () =>
      new Volume(scenes[random.integer(0, 11)]!, {
        position: anywhere(),
        ...random.next() < 0.7 && { rotation: anyTurn() },
        cellVoxels: random.next() < 0.3 ? 2 : 1,
      });
    let volumes = Array.from({ length: 240 }, piece), camera = cameraAt(world, [0, 0, 0], [190.4, 120.2, 220.7]);
    for (let round = 0; round < 8; round++) {
      assert(await assertAgree(renderer, { world, volumes }, camera, { width: 24, height: 18 }) > 100);
      for (const volume of volumes) {
        if (random.next() < 0.3) volume.position = add(volume.position, scale(anywhere(), round % 3 ? 0.02 : 0.5));
        if (random.next() < 0.1) volume.rotation = anyTurn();
      }
      if (round % 2) camera = cameraAt(world, [0, 0, 0], scale(anywhere(), 100));
      if (round % 3 === 1) volumes = [...volumes.filter(() => random.next() < 0.8), piece(), piece()];
      fill(scenes[round]!, [70, 0, 0], [75, 9, 30], 30);
      if (round === 4) scenes[0]!.clear();
    }
  });

  await t.step(
    "tell thousands of pieces apart, which share their bricks, and pass over one that is nowhere",
    async () => {
      const world = clutter(11, 1 / 64), random = new Random(11), scenes = lumps(world, random, 2);
      const row = Array.from({ length: 5000 }, (_, i) => new Volume(scenes[i % 2]!, { position: [i, 9, 0] }));
      const camera: Camera = { position: [4990, 10, 5], target: [4990, 9, 0] };
      await renderer.renderDepth({ world, volumes: row.slice(0, 2) }, camera, SIZE);
      const { usedBytes } = renderer.memory;
      row[7]!.position = [NaN, 0, 0];
      const all = await renderer.renderDepth({ world, volumes: row }, camera, SIZE);
      assert.equal(renderer.memory.usedBytes, usedBytes);
      const near = { world, volumes: row.slice(4960) }, few = await renderer.renderDepth(near, camera, SIZE);
      assert.deepEqual(all, few);
      assert(await assertAgree(renderer, near, camera) > 20);
    },
  );

  await t.step("give slanting twigs and limbs of bark a straighter outline than their voxels have", async () => {
    const random = new Random(12), size = { width: 64, height: 64 }, { quality } = renderer;
    renderer.quality = { ...quality, relief: 0 };
    for (const radius of [0.9, 1.5, 3, 6]) {
      const way = normalize([1, random.between(0.3, 0.8), random.between(-0.6, 0.6)]);
      /** The band, in voxels from the limb's axis, in which some rays hit it and some do not. */
      const edge = async (flags: number) => {
        const world = emptyWorld(), shell = voxelOf(world, { flags }, { pattern: "bark" });
        const points = [scale(way, -50), scale(way, 50)];
        world.stamp([{ kind: "capsule", points, radii: [radius, radius], shell }]);
        const camera = { ...cameraAt(world, [0, 0, 0], [20.3, -40.1, 150.7]), fov: 9 };
        const { distances } = await renderer.renderDepth({ world }, camera, size);
        let nearestMiss = Infinity, furthestHit = 0;
        distances.forEach((distance, i) => {
          const direction = viewDirection(camera, size, i % size.width + 0.5, Math.floor(i / size.width) + 0.5);
          const apart = Math.abs(dot(camera.position, normalize(cross(direction, way)))) * 64;
          if (distance === Infinity) nearestMiss = Math.min(nearestMiss, apart);
          else furthestHit = Math.max(furthestHit, apart);
        });
        return { nearestMiss, width: furthestHit - nearestMiss };
      };
      const grown = await edge(MaterialFlag.opaque), built = await edge(MaterialFlag.opaque | MaterialFlag.dressed);
      assert(grown.width < 0.5 * built.width, `at a radius of ${radius}, the edge is ${grown.width} wide`);
      assert(grown.nearestMiss > 0.4 * radius, `at a radius of ${radius}, the limb is broken`);
    }
    renderer.quality = quality;
  });

  await t.step("go straight along each axis, from faces, edges and corners, with 0 or -0 beside", async () => {
    const world = emptyWorld();
    for (let face = 0; face < 6; face++) {
      const side = (reach: number, wall: number) => [0, 1, 2].map((axis) => axis === face >> 1 ? wall : reach);
      const wall = face & 1 ? -1100 - face : 70 + face;
      fill(world, side(-9, wall) as unknown as Vec3, side(9, wall + 1) as unknown as Vec3, voxelOf(world));
    }
    for (
      const position of [[0, 0, 0], [0, 0.3, 0], [1, 0.5, 0.5], [-8, -8, 8]].map((at) =>
        scale(at as unknown as Vec3, 1 / 64)
      )
    ) {
      for (const zero of [0, -0]) {
        for (let face = 0; face < 6; face++) {
          const target = position.map((at, axis) => at + (axis === face >> 1 ? 1 - 2 * (face & 1) : zero));
          const camera = { position, target: target as unknown as Vec3 };
          assert.equal(await assertAgree(renderer, { world }, camera, { width: 1, height: 1 }, 0), 1);
        }
      }
    }
  });

  await t.step("cross many chunks to reach their corners, from every side", async () => {
    const world = emptyWorld(), random = new Random(9), shell = [voxelOf(world), voxelOf(world)];
    const corners = Array.from({ length: 12 }, () => each(() => 1024 * random.integer(-6, 6)));
    world.stamp(corners.map((center, seed) => ({ kind: "ellipsoid", center, radii: [30, 20, 25], seed, shell })));
    for (const corner of corners) {
      const camera = { ...cameraAt(world, corner, each(() => random.between(-9000, 9000))), fov: 0.4 };
      assert(await assertAgree(renderer, { world }, camera, { width: 20, height: 15 }) > 20);
    }
  });

  await t.step("end when they graze a long floor, and a camera that looks nowhere is refused", async () => {
    const world = emptyWorld();
    fill(world, [-8, -3, -20_000], [8, -2, 0], voxelOf(world));
    const position: Vec3 = [0.001, -1.5 / 64, 0];
    await assertAgree(renderer, { world }, { position, target: [0, -1.5 / 64, -1], fov: 0.02 }, SIZE, 48);
    for (const target of [position, [NaN, 0, 0] as const]) {
      await assert.rejects(renderer.renderDepth({ world }, { position, target }, SIZE), RangeError);
    }
  });

  await t.step("need only the bricks that changed uploaded again", async () => {
    const world = clutter(7, 1 / 64), camera = cameraAt(world, [0, 0, 0], [90.4, 70.2, 120.7]);
    await renderer.renderDepth({ world }, camera, SIZE);
    const { uploadedBytes, usedBytes } = renderer.memory;
    await renderer.renderDepth({ world }, camera, SIZE);
    assert.equal(renderer.memory.uploadedBytes, uploadedBytes);
    const { voxel: [x, y, z] } = world.raycast([150, 0, 150], [0, -1, 0])!;
    world.set(x, y, z, 9);
    await assertAgree(renderer, { world }, camera);
    // The chunk's table, the block's table, the grid and one brick.
    assert(renderer.memory.uploadedBytes - uploadedBytes < 4 * (4096 + 512) + 600);
    assert(usedBytes > 500_000);
  });
});

slowTest("a world larger than one binding draws on a device with default limits", async () => {
  const device = await (await navigator.gpu.requestAdapter())!.requestDevice(), pageBytes = 2 ** 18;
  using renderer = new Renderer(device, { pageBytes });
  const world = clutter(8, 1 / 64);
  assert(await assertAgree(renderer, { world }, cameraAt(world, [0, 0, 0], [90.4, 70.2, 120.7])) > 500);
  assert(renderer.memory.usedBytes > 2 * pageBytes && !renderer.memory.coarsened);

  using starved = new Renderer(device, { voxelBytes: renderer.memory.usedBytes * 0.6 });
  const corner: Vec3 = [140, -50, 140], close = cameraAt(world, corner, [0.3, 30.2, 2.1]);
  await assertAgree(starved, { world }, close);
  assert(starved.memory.coarsened, "short of memory it coarsens, and keeps what is near");
  const far = { ...close, target: [-2, -0.8, -2] as const, fov: 20 };
  const [coarse, fine] = [
    await starved.renderDepth({ world }, far, SIZE),
    await renderer.renderDepth({ world }, far, SIZE),
  ];
  const alike = fine.distances.filter((distance, i) => !(Math.abs(distance - coarse.distances[i]!) > 0.5)).length;
  assert(alike > 0.6 * fine.distances.length, "what is far is still there");

  const random = new Random(12), empty = new VoxelScene({ bounds: world.world.bounds, palette: world.palette });
  const volumes = lumps(world, random, 150).map((scene, i) => new Volume(scene, { position: [0, 0, -i * i / 4] }));
  const side: Camera = { position: [3, 0.3, 0], target: [0, 0.3, 0] };
  starved.resetWorld();
  await starved.renderDepth({ world: empty, volumes }, side, SIZE);
  assert(starved.memory.coarsened);
  assert(
    await assertAgree(starved, { world: empty, volumes }, side) > 20,
    "it leaves out only pieces that are far off",
  );

  using hopeless = new Renderer(device, { voxelBytes: 2 ** 16 });
  await assert.rejects(hopeless.renderDepth({ world }, close, SIZE), GpuError);
  device.destroy();
});
