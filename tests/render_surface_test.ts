// What stands out of the faces: relief and grass.
import { type Camera, Renderer, type Stage } from "@coppice/render";
import { type Grass, PATTERN_FAMILIES, Random, Volume, VoxelScene } from "@coppice/voxel";
import assert from "node:assert/strict";
import { colour, difference, emptyWorld, fill, greys, mean, spread, voxelOf } from "./support/scenes.ts";

const SIZE = { width: 96, height: 96 };

Deno.test("relief", async (t) => {
  using renderer = await Renderer.create();
  const block = (voxelSize: number, amplitude: number) => {
    const world = emptyWorld(voxelSize);
    fill(world, [0, -64, 0], [64, 0, 64], voxelOf(world, {}, { pattern: "cells", amplitude }));
    return world;
  };

  for (const size of [1 / 256, 1 / 64, 1]) {
    await t.step(
      `at ${size} m it changes depth and outline, by at most a brick, and not at a quad's edge`,
      async () => {
        renderer.resetWorld();
        const above: Camera = {
          position: [32 * size, 200 * size, 32 * size],
          target: [32 * size, 0, 32 * size],
          fov: 18,
        };
        const [flat, rough] = [
          await renderer.renderDepth({ world: block(size, 0) }, above, SIZE),
          await renderer.renderDepth({ world: block(size, 255) }, above, SIZE),
        ];
        const rises = [...rough.distances].map((distance, i) => 200 * (1 - distance / flat.distances[i]!));
        assert(
          Math.min(...rises) > -0.01 && Math.max(...rises) <= 8.01 && Math.max(...rises) > 2,
          `${Math.max(...rises)}`,
        );
        assert(Math.max(...rises.slice(0, SIZE.width)) < 0.3);
        assert.deepEqual(rough.voxelIds, flat.voxelIds);

        const level: Camera = { position: [32 * size, 0, 150 * size], target: [32 * size, 0, 0], fov: 20 };
        const covered = async (amplitude: number) =>
          (await renderer.renderDepth({ world: block(size, amplitude) }, level, SIZE)).voxelIds.filter(Boolean).length;
        assert(await covered(255) > await covered(0) + 200);
      },
    );
  }

  await t.step("it is kept from frame to frame only while nothing moves", async () => {
    const piece = block(1, 255),
      world = new VoxelScene({ bounds: piece.world.bounds, palette: piece.palette, voxelSize: 1 });
    const volume = new Volume(piece), stage = { world, volumes: [volume] };
    const depths = async (camera: Camera) => (await renderer.renderDepth(stage, camera, SIZE)).distances;
    let camera: Camera = { position: [32, 100, 32], target: [10, 0, 10], fov: 10 };
    const moves = [
      () => {},
      () => camera = { ...camera, target: [50, 0, 40] },
      () => camera = { ...camera, fov: 25 },
      () => camera = { ...camera, position: [35, 100, 32], target: [53, 0, 40] },
      () => volume.position = [4, 3, 0],
    ];
    await depths(camera);
    for (const move of moves) {
      move();
      const kept = await depths(camera);
      renderer.resetWorld();
      assert.deepEqual(kept, await depths(camera));
    }
  });

  await t.step("what is left out behind a roof does not show, even through a chink", async () => {
    const above: Camera = { position: [32, 150, 32], target: [32, 0, 32], fov: 22 };
    const depths = async (amplitude: number, roofed: boolean) => {
      const world = block(1, amplitude);
      if (roofed) fill(world, [0, 40, 0], [40, 41, 64], voxelOf(world, {}, { pattern: "flat" }));
      world.clear({ min: [20, 40, 30], max: [22, 41, 32] });
      return (await renderer.renderDepth({ world }, above, SIZE)).distances;
    };
    const [open, roof, both] = [await depths(255, false), await depths(0, true), await depths(255, true)];
    assert(roof.filter((distance) => distance < 120).length > 4000);
    both.forEach((found, i) => assert(Math.abs(found - Math.min(open[i], roof[i])) < 1e-3, `pixel ${i}`));
  });

  await t.step("it follows an edit", async () => {
    const world = block(1, 255), above: Camera = { position: [32, 100, 32], target: [32, 0, 32], fov: 10 };
    await renderer.renderDepth({ world }, above, SIZE);
    world.clear({ min: [0, -20, 0], max: [64, 0, 64] });
    const { distances } = await renderer.renderDepth({ world }, above, SIZE);
    assert(Math.min(...distances) >= 112 && Math.min(...distances) < 119);
  });

  await t.step("it does not dip where blocks meet", async () => {
    renderer.resetWorld();
    const world = emptyWorld(), above: Camera = { position: [0, 3, 0], target: [0, 0, 0], fov: 18 };
    fill(world, [-64, -64, -64], [64, 0, 64], voxelOf(world, {}, { pattern: "cells", amplitude: 255 }));
    const { distances } = await renderer.renderDepth({ world }, above, SIZE);
    const border = distances.subarray(SIZE.width * SIZE.height / 2).subarray(0, SIZE.width);
    assert(Math.min(...border) < 3 - 2 / 64);
  });

  await t.step("a round face has it too, in depth and outline, and it follows an edit", async () => {
    const ball = (amplitude: number) => {
      const world = emptyWorld(), shell = voxelOf(world, {}, { pattern: "cells", amplitude });
      world.stamp([{ kind: "ellipsoid", center: [0, 0, 0], radii: [40, 40, 40], shell }]);
      return world;
    };
    const see = (world: VoxelScene) =>
      renderer.renderDepth({ world }, { position: [1.3, 1.2, 1.4], target: [0, 0, 0], fov: 40 }, {
        width: 160,
        height: 160,
      });
    const world = ball(255), [smooth, rough] = [await see(ball(0)), await see(world)];
    const rises = [...rough.distances].map((distance, i) => 64 * (smooth.distances[i] - distance));
    assert(rises.filter((rise) => rise === Infinity).length > 200 && !rises.includes(-Infinity));
    assert(spread(rises.filter((rise) => Math.abs(rise) < 10)) > 1);
    world.clear({ min: [-64, -64, -64], max: [64, 64, 64] });
    assert((await see(world)).distances.every((distance) => distance === Infinity));
  });

  await t.step("a layer one voxel thick hides the floor, whether or not their patterns are alike", async () => {
    for (const frequency of [128, 100]) {
      const world = emptyWorld(), face = { pattern: "cells", amplitude: 60, frequency: 128 } as const;
      const rug = voxelOf(world, {}, { ...face, frequency });
      fill(world, [-64, -16, -64], [64, 8, 64], voxelOf(world, {}, face));
      fill(world, [-32, 8, -32], [32, 9, 32], rug);
      const above: Camera = { position: [0, 1.6, 0], target: [0, 0, 0], fov: 30 };
      const { voxelIds } = await renderer.renderDepth({ world }, above, SIZE);
      assert.deepEqual(new Set(voxelIds), new Set([rug]));
    }
  });

  await t.step("no sky shows from inside a closed shell of many colours", async () => {
    renderer.resetWorld();
    const world = emptyWorld(), random = new Random(3);
    const ids = Array.from(
      { length: 12 },
      () => voxelOf(world, {}, { pattern: "cells", amplitude: random.integer(0, 255) }),
    );
    const [core, ...shell] = ids;
    world.stamp([{ kind: "ellipsoid", center: [0, 0, 0], radii: [90, 50, 70], shell, core }]);
    world.stamp([{ kind: "box", min: [-60, -45, -100], max: [30, 20, 20], shell, core }]);
    const hollow = [];
    for (let z = -100; z < 70; z++) {
      for (let y = -50; y < 50; y++) {
        for (let x = -90; x < 90; x++) hollow.push(world.get(x, y, z) === core ? 0 : world.get(x, y, z));
      }
    }
    world.clear();
    world.stamp([{ kind: "grid", origin: [-90, -50, -100], size: [180, 100, 170], cells: Uint16Array.from(hollow) }]);
    const inside = { position: [0.6, 0.2, 0.4], fov: 100 } as const,
      corner = { position: [-0.5, -0.25, -1.25], fov: 100 } as const;
    for (let view = 0; view < 12; view++) {
      const target = [random.between(-9, 9), random.between(-9, 9), random.between(-9, 9)] as const;
      const { distances } = await renderer.renderDepth({ world }, { ...view % 2 ? inside : corner, target }, SIZE);
      assert(distances.every((distance) => distance > 0 && distance < 4));
    }
  });

  await t.step("far patterns do not shimmer when the camera moves by half a pixel", async () => {
    for (const pattern of ["pebbles", "granite", "roof_tiles"] as const) {
      const world = emptyWorld();
      fill(world, [-1024, -64, -1024], [1024, 0, 1024], voxelOf(world, {}, { pattern }));
      const from = (x: number, height: number) =>
        renderer.renderImage({ world }, { position: [x, height, 0], target: [x, 0, 0], fov: 30 }, {
          ...SIZE,
          samples: 1,
        });
      const shimmer = async (height: number) => difference(await from(0, height), await from(0.0028 * height, height));
      const [near, far] = [await shimmer(1.5), await shimmer(55)];
      assert(far < 3 && far < near / 3, `${pattern} changes by ${near} near and ${far} far`);
    }
  });

  await t.step("each general pattern shades a face, and frequency scales it", async () => {
    const world = emptyWorld(), names = PATTERN_FAMILIES.general;
    names.forEach((pattern, i) => fill(world, [64 * i, -8, 0], [64 * i + 64, 0, 64], voxelOf(world, {}, { pattern })));
    fill(world, [-64, -8, 0], [0, 0, 64], voxelOf(world, {}, { pattern: "cells", frequency: 32 }));
    const swatch = async (i: number) =>
      greys(
        await renderer.renderImage({ world }, { position: [i + 0.5, 1, 0.5], target: [i + 0.5, 0, 0.5], fov: 40 }, {
          ...SIZE,
          samples: 1,
        }),
      );
    for (const [i, name] of names.entries()) assert.equal(spread(await swatch(i)) > 2, name !== "flat", name);
    const busyness = (all: number[]) => mean(all.slice(1).map((value, i) => Math.abs(value - all[i]!)));
    assert(busyness(await swatch(names.indexOf("cells"))) > 1.5 * busyness(await swatch(-1)));
  });
});

Deno.test("grass", async (t) => {
  using renderer = await Renderer.create();
  const MEADOW: Partial<Grass> = { height: [0.2, 0.2], density: 300, width: 0.012 };
  const lawn = (grass: Partial<Grass>, reach = 64): VoxelScene => {
    const world = emptyWorld();
    fill(world, [-reach, -8, -reach], [reach, 0, reach], voxelOf(world, { grass: { ...MEADOW, ...grass } }));
    return world;
  };
  const side: Camera = { position: [0, 0.15, 1.6], target: [0, 0.15, 0], fov: 30 };
  const above: Camera = { position: [0, 1.2, 0.3], target: [0, 0, 0], fov: 40 };
  const blades = async (stage: Stage, camera: Camera) => {
    const { distances, voxelIds } = await renderer.renderDepth(stage, camera, SIZE);
    return [...distances].map((distance, i) => distance < Infinity && voxelIds[i] === 0);
  };
  const count = async (grass: Partial<Grass>, camera = above) =>
    (await blades({ world: lawn(grass) }, camera)).filter(Boolean).length;
  const draw = (stage: Stage, camera: Camera) => renderer.renderImage(stage, camera, { ...SIZE, samples: 2 });

  await t.step("height, density and width each add to it", async () => {
    const top = async (height: number) =>
      (await blades({ world: lawn({ height: [height, height] }) }, side)).indexOf(true) / SIZE.width;
    assert(await top(0.26) < await top(0.16) - 10);
    const usual = await count({});
    assert(usual > 500 && await count({ density: 100 }) < usual * 0.5 && await count({ width: 0.024 }) > usual * 1.4);
  });

  await t.step("it grows only on open, up-facing faces", async () => {
    const world = lawn({});
    fill(world, [-64, 0, -64], [0, 1, 64], voxelOf(world));
    const found = await blades({ world, wind: [0, 0, 0] }, above), column = (i: number) => i % SIZE.width / SIZE.width;
    assert(!found.some((blade, i) => blade && column(i) < 0.3) && found.some((blade, i) => blade && column(i) > 0.6));
    assert(!(await blades({ world }, { position: [0, -1, 0.1], target: [0, 0, 0] })).includes(true));
  });

  await t.step("it grows taller at the foot of a wall", async () => {
    const top = async (wall: number) => {
      const world = lawn({});
      fill(world, [-64, 0, -200], [64, 12, wall], voxelOf(world));
      return (await blades({ world, wind: [0, 0, 0] }, side)).indexOf(true) / SIZE.width;
    };
    const sheltered = await top(40), open = await top(-150);
    assert(sheltered < open - 10, `${sheltered} against ${open}`);
  });

  await t.step("wind moves it, and stiffness resists", async () => {
    const moved = async (stiffness: number) => {
      const at = (time: number) => blades({ world: lawn({ stiffness }), wind: [4, 0, 0], time }, above);
      const [before, after] = [await at(0), await at(0.7)];
      return before.filter((blade, i) => blade !== after[i]).length;
    };
    assert(await moved(1) > 3 * await moved(100));
  });

  await t.step("it parts round a walker", async () => {
    const world = lawn({ density: 900 }), down: Camera = { position: [0, 2, 0.01], target: [0, 0, 0], fov: 6 };
    const standing = async (x: number) =>
      (await blades({ world, walkers: [{ position: [x, 0, 0] }] }, down)).filter(Boolean).length;
    assert(await standing(0) < 0.6 * await standing(3));
  });

  await t.step("each form and head grows something else, and litter lies on bare ground", async () => {
    const kinds: Partial<Grass>[] = [
      ...(["blade", "tussock", "shrub", "frond", "moss"] as const).map((form) => ({ form })),
      ...(["disc", "spike", "tuft"] as const).map((head) => ({ head, flowers: 1 })),
      { form: "tussock", clump: 0.3 },
    ];
    const counts = [];
    for (const kind of kinds) counts.push(await count(kind));
    assert(Math.min(...counts) > 50 && new Set(counts).size === kinds.length, `${counts}`);
    for (const key of ["stones", "twigs", "leaves"]) {
      const world = emptyWorld();
      fill(world, [-64, -8, -64], [64, 0, 64], voxelOf(world, { litter: { [key]: 100 } }));
      assert((await blades({ world }, above)).filter(Boolean).length > 50, key);
    }
  });

  await t.step("roots, tips and flowers have their colours", async () => {
    const picture = await draw({ world: lawn({ base: [0, 0, 0.6], tip: [0.6, 0, 0], density: 900 }) }, {
      ...side,
      position: [0, 0.1, 1.4],
      target: [0, 0.1, 0],
    });
    const [tips, roots] = [colour(picture, [0, 0.25, 1, 0.35]), colour(picture, [0, 0.8, 1, 0.9])];
    assert(tips[0] - tips[2] > roots[0] - roots[2] + 40);
    const flowering = async (flowers: number) =>
      colour(await draw({ world: lawn({ flowers, flower: [0.9, 0, 0.9] }) }, above))[2];
    assert(await flowering(0.8) > await flowering(0) + 8);
  });

  await t.step("it shades the bare ground on its side away from the sun", async () => {
    const world = lawn({ density: 1500, width: 0.045 });
    fill(world, [0, -8, -64], [64, 0, 64], voxelOf(world, { albedo: [0.5, 0.5, 0.5], roughness: 1 }));
    const beside = async (azimuth) => {
      const picture = await draw(
        { world, wind: [0, 0, 0], sky: { clouds: 0 }, sun: { azimuth, elevation: 25 } },
        above,
      );
      return colour(picture, [0.58, 0.3, 0.66, 0.7])[0];
    };
    const shaded = await beside(270), lit = await beside(90);
    assert(shaded < 0.85 * lit, `${shaded} against ${lit}`);
  });

  await t.step("tall plants are drawn further off than short, and every storey is sown", async () => {
    const distancesOf = async (world: VoxelScene, camera: Camera) => {
      const { distances, voxelIds } = await renderer.renderDepth({ world }, camera, SIZE);
      return [...distances].filter((distance, i) => distance < Infinity && voxelIds[i] === 0);
    };
    const along: Camera = { position: [0, 2, 24], target: [0, 0, 14], fov: 25 };
    const furthest = async (height) =>
      Math.max(...await distancesOf(lawn({ density: 2000, height: [height, height] }, 1600), along));
    const short = await furthest(0.3), tall = await furthest(0.9);
    assert(short > 5 && tall > 2 * short, `${short} and ${tall}`);

    for (const top of [1, 37, 64, 200]) {
      const world = lawn({}), turf = world.get(0, -1, 0);
      fill(world, [-64, top - 1, -64], [64, top, 64], turf);
      fill(world, [-64, top + 90, -64], [64, top + 93, 64], turf);
      const level = top / 64 + 0.12,
        found = await distancesOf(world, { ...side, position: [0, level, 1.6], target: [0, level, 0] });
      assert(found.length > SIZE.width * SIZE.height / 20, `${found.length} pixels of grass on a floor at ${top}`);
    }
  });

  await t.step("it thins into the ground's colour with no ring", async () => {
    const world = lawn({ density: 600 }, 1600), far: Camera = { position: [0, 3, 24], target: [0, 0, 8], fov: 25 };
    const stage = { world, sky: { haze: 0 } }, picture = await draw(stage, far);
    const bands = Array.from({ length: 12 }, (_, i) => colour(picture, [0, 0.28 + i * 0.06, 1, 0.34 + i * 0.06])[1]);
    assert(bands.slice(1).every((green, i) => Math.abs(green - bands[i]!) < 9), `${bands}`);
    const found = await blades(stage, far);
    assert(found.slice(-1000).includes(true) && !found.slice(0, 3000).includes(true));
    renderer.quality = { ...renderer.quality, grass: 0 };
    assert(difference(picture, await draw(stage, far), [0, 0.8, 1, 1]) > 3);
  });

  await t.step("bushes that are too far off to sow still stand up, and are not squashed into streaks", async () => {
    renderer.quality = { ...renderer.quality, grass: 0 };
    const slanting: Camera = { position: [0, 2, 16], target: [0, 0, 0], fov: 8 };
    const world = lawn({ form: "shrub", clump: 0.4, height: [0.4, 0.4], density: 900, width: 0.05 }, 1600);
    const shades = greys(await draw({ world, sky: { haze: 0 } }, slanting));
    const change = (step: number) => mean(shades.slice(step).map((shade, i) => Math.abs(shade - shades[i]!)));
    const [across, down] = [change(2), change(2 * SIZE.width)];
    assert(across > 2 && down < 1.5 * across, `${across} across and ${down} down`);
  });
});
