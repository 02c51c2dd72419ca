// Each field of a material, and each light, changes the picture the way it should.
import { type Camera, Renderer, type Stage } from "@coppice/render";
import { type FaceParams, type MaterialInit, Random, type VoxelScene } from "@coppice/voxel";
import assert from "node:assert/strict";
import { type Area, colour, difference, emptyWorld, fill, greys, mean, spread, voxelOf } from "./support/scenes.ts";

const FRONT: Camera = { position: [0, 0.5, 2], target: [0, 0.5, 0], fov: 50 };
const DOWN: Camera = { position: [0, 2, 0.01], target: [0, 0, 0], fov: 50 };
const NIGHT = { sun: { elevation: -30, intensity: 0 } };
/** From the front, the middle of the wall and the floor before it. */
const WALL: Area = [0.4, 0.35, 0.6, 0.6], FLOOR: Area = [0.35, 0.85, 0.65, 1];

/** A floor, with a wall a metre square and so many voxels thick standing across the middle of it. */
function wall(material: Partial<MaterialInit> = {}, face?: Partial<FaceParams>, thickness = 8): VoxelScene {
  const world = floor();
  fill(world, [-32, 0, -thickness], [32, 64, 0], voxelOf(world, material, face));
  return world;
}

function floor(material?: Partial<MaterialInit>, face?: Partial<FaceParams>): VoxelScene {
  const world = emptyWorld();
  fill(world, [-256, -8, -256], [256, 0, 256], voxelOf(world, material, face));
  return world;
}

Deno.test("light and materials", async (t) => {
  using renderer = await Renderer.create();
  const draw = (stage: Stage, camera = FRONT, samples = 4) =>
    renderer.renderImage({ sky: { clouds: 0 }, ...stage }, camera, { width: 64, height: 64, samples });
  const grey = async (stage: Stage, area: Area, camera?: Camera) => mean(greys(await draw(stage, camera), area));
  const sunInFront = { azimuth: 180, elevation: 30 }, sunBehind = { azimuth: 0, elevation: 35 };

  await t.step("albedo and tint colour a face", async () => {
    const plain = colour(await draw({ world: wall(), sun: sunInFront }), WALL);
    const red = colour(await draw({ world: wall({ albedo: [0.5, 0.1, 0.1] }), sun: sunInFront }), WALL);
    const tinted = colour(await draw({ world: wall({}, { tint: [128, 60, 220] }), sun: sunInFront }), WALL);
    assert(red[0] > plain[0] && red[1] < plain[1] - 30);
    assert(tinted[1] < plain[1] - 20 && tinted[2] > plain[2] + 10);
  });

  await t.step("a smooth face shows the sun, and what stands on it", async () => {
    const shine = async (roughness: number) =>
      Math.max(...greys(await draw({ world: floor({ roughness }), sun: { elevation: 88 } }, DOWN)));
    assert(await shine(0.25) > await shine(1) + 30);
    const mirrored = async (roughness: number) => {
      const world = floor({ roughness, albedo: [0.02, 0.02, 0.02] });
      fill(world, [-32, 0, -8], [32, 64, 0], voxelOf(world, { emissive: [4, 0, 0] }));
      return colour(await draw({ world }, { position: [0, 0.3, 2], target: [0, -0.3, 0], fov: 10 }))[0];
    };
    assert(await mirrored(0) > await mirrored(1) + 40);
  });

  await t.step("a metal mirrors in its own colour, and takes no diffuse light", async () => {
    const mirrored = async (metal: number) => {
      const world = floor({ roughness: 0, albedo: [0.9, 0.1, 0.1], metal });
      fill(world, [-32, 0, -8], [32, 64, 0], voxelOf(world, { albedo: [0, 0, 0], emissive: [0, 2, 0] }));
      return colour(await draw({ world }, { position: [0, 0.9, 0.8], target: [0, -0.5, 0], fov: 10 }, 1));
    };
    // Red metal has no red light to mirror there, while red paint is lit by the sun.
    const [paint, metal] = [await mirrored(0), await mirrored(1)];
    assert(paint[0] > paint[1] && metal[1] > metal[0] + 20, `${paint} and ${metal}`);
  });

  await t.step("subsurface lets light through from behind", async () => {
    const lit = (subsurface: number) => grey({ world: wall({ subsurface }, {}, 1), sun: sunBehind }, WALL);
    assert(await lit(1) > await lit(0) + 30);
  });

  await t.step("emission glows and lights the floor, as does the flag alone", async () => {
    const dark = await draw({ world: wall(), ...NIGHT });
    for (
      const material of [{ albedo: [0, 0, 0], emissive: [0, 2, 0] }, {
        albedo: [0, 0.9, 0],
        flags: ["opaque", "emissive"],
      }] as const
    ) {
      const glowing = await draw({ world: wall(material), ...NIGHT });
      assert(colour(glowing, WALL)[1] > 180);
      const [red, green] = colour(glowing, FLOOR);
      assert(green > colour(dark, FLOOR)[1] + 25 && green > red + 25);
    }
  });

  await t.step("a seam glows in its colour round a merged tile, and nowhere else", async () => {
    const seamed = (seamStrength: number) => draw({ world: wall({ seamColor: [1, 0, 0], seamStrength }), ...NIGHT });
    const [none, faint, strong] = [await seamed(0), await seamed(0.02), await seamed(0.1)],
      top: Area = [0.3, 0.2, 0.45, 0.28];
    assert(colour(faint, top)[0] > colour(none, top)[0] + 2 && colour(strong, top)[0] > colour(faint, top)[0] + 5);
    assert(Math.abs(colour(strong, top)[1] - colour(none, top)[1]) < 5);
    assert(difference(none, strong, [0.32, 0.4, 0.42, 0.6]) < 1);
  });

  await t.step("only what is opaque casts a shadow", async () => {
    const shade = (flags: MaterialInit["flags"]) => grey({ world: wall({ flags }), sun: sunBehind }, FLOOR);
    assert(await shade(["collidable"]) > await shade(["opaque"]) + 40);
  });

  await t.step("a wider sun softens a shadow's edge", async () => {
    const edge = async (softness: number) => {
      const all = greys(
        await draw({ world: wall(), sun: { ...sunBehind, softness } }, {
          ...DOWN,
          position: [0, 2, 1.2],
          target: [0, 0, 1.19],
        }, 16),
      );
      const [low, high] = [Math.min(...all), Math.max(...all)];
      return all.filter((value) => value > low + 0.45 * (high - low) && value < high - 0.15 * (high - low)).length;
    };
    assert(await edge(6) > 2 * await edge(0));
  });

  await t.step("foliage has gaps, and a dappled shadow", async () => {
    const leafy = (flags: MaterialInit["flags"]) => ({
      world: wall({ flags }, { pattern: "leaf_oval" }),
      sun: sunBehind,
    });
    const { voxelIds } = await renderer.renderDepth(leafy(["foliage"]), { ...FRONT, fov: 15 }, {
      width: 40,
      height: 40,
    });
    const leaves = voxelIds.filter((id) => id === 2).length / voxelIds.length;
    assert(leaves > 0.25 && leaves < 0.7, `leaves cover ${leaves}`);
    const dappled = greys(await draw(leafy(["foliage"])), FLOOR), solid = greys(await draw(leafy(["opaque"])), FLOOR);
    assert(mean(dappled) > mean(solid) + 10 && spread(dappled) > spread(solid) + 5);
  });

  await t.step("a gentle slope shows no contour lines, unless it is dressed and its voxels are large", async () => {
    const stripes = async (flags: MaterialInit["flags"], scale: number) => {
      const world = emptyWorld(scale / 64), voxel = voxelOf(world, { flags });
      world.buildTerrain({ height: (x, z) => 0.13 * x - 0.09 * z, strata: [{ voxel }] }, {
        clip: { min: [-256, -64, -256], max: [256, 64, 256] },
      });
      const camera = { position: [-1.5 * scale, 1.5 * scale, 2 * scale], target: [0, 0, 0], fov: 20 } as const;
      renderer.resetWorld();
      return spread(greys(await draw({ world, sun: { azimuth: 60, elevation: 30 } }, camera, 2)));
    };
    const blocks = await stripes(["opaque", "dressed"], 4);
    const smooth = [
      await stripes(["opaque"], 4),
      await stripes(["opaque"], 1),
      await stripes(["opaque", "dressed"], 1),
    ];
    assert(Math.max(...smooth) < 5 && blocks > 25, `${smooth} and ${blocks}`);
  });

  await t.step("sky light is occluded, alike mid-chunk and across a chunk's corner", async () => {
    const nook = (at: number) => {
      const world = emptyWorld(), stone = voxelOf(world), m = at / 64;
      fill(world, [at - 96, at - 8, at - 96], [at + 96, at, at + 96], stone);
      fill(world, [at - 24, at + 8, at - 24], [at + 24, at + 12, at + 24], stone);
      return draw({ world, sun: { intensity: 0 } }, { position: [m, m + 0.1, m + 1], target: [m, m, m], fov: 70 }, 8);
    };
    const [middle, corner] = [await nook(512), await nook(-1024)];
    assert(difference(middle, corner) < 0.5);
    assert(mean(greys(middle, [0.4, 0.5, 0.6, 0.53])) < mean(greys(middle, FLOOR)) - 25);
  });

  await t.step("light bounces off a red floor onto the shaded side of a wall", async () => {
    const world = floor({ albedo: [0.8, 0.02, 0.02] });
    fill(world, [-32, 0, -8], [32, 64, 0], voxelOf(world));
    const [red, , blue] = colour(await draw({ world, sun: { azimuth: 0, elevation: 80 } }), WALL);
    assert(red > blue + 20);
  });

  await t.step("a lamp lights what is near, in its colour, and a wall shades it", async () => {
    const lamp = (
      z: number,
    ) => ({
      world: wall(),
      ...NIGHT,
      lights: [{ position: [0, 0.3, z], colour: [1, 0.3, 0], intensity: 0.3 }],
    } as const);
    const [red, , blue] = colour(await draw(lamp(0.6)), FLOOR);
    assert(red > 150 && red > blue + 60);
    assert(await grey(lamp(2.5), FLOOR) < await grey(lamp(0.6), FLOOR) - 30);
    assert(colour(await draw(lamp(-0.4)), FLOOR)[0] < 40);
  });

  await t.step("the eye adapts to a dim room, and not to a bright one", async () => {
    const room = (emission: number) => {
      const world = emptyWorld();
      fill(world, [-80, -8, -80], [80, 80, 160], voxelOf(world));
      fill(world, [-72, 64, -72], [72, 72, 152], voxelOf(world, { emissive: [emission, emission, emission] }));
      world.clear({ min: [-72, 0, -72], max: [72, 64, 152] });
      return grey({ world }, FLOOR);
    };
    const [dim, usual, bright] = [await room(0.5), await room(1.5), await room(4.5)];
    assert(bright - usual > 2.5 * (usual - dim), `${dim}, ${usual} and ${bright}`);
  });

  await t.step("the sky follows the sun from noon to night", async () => {
    const sky = async (elevation: number) =>
      colour(
        await draw({ world: emptyWorld(), sun: { azimuth: 0, elevation } }, {
          position: [0, 0, 0],
          target: [0, 0.1, -1],
          fov: 20,
        }),
      );
    const [noon, sunset, night] = [await sky(60), await sky(1), await sky(-25)];
    assert(noon[2] > noon[0] + 10 && sunset[0] > sunset[2] + 20 && mean(night) < 50);
  });

  await t.step("haze, clouds and exposure each have their effect", async () => {
    const world = wall({ albedo: [0.01, 0.01, 0.01] }),
      up: Camera = { position: [0, 2, 0], target: [0, 3, -1], fov: 90 };
    assert(await grey({ world, sky: { haze: 300 } }, WALL) > await grey({ world, sky: { haze: 0 } }, WALL) + 30);
    assert(await grey({ world, sky: { exposure: 1 } }, FLOOR) > await grey({ world, sky: {} }, FLOOR) + 15);
    assert(colour(await draw({ world, sky: { clouds: 0.9 } }, up))[0] > colour(await draw({ world }, up))[0] + 30);
  });

  await t.step("the sun takes its colour, and the shadows of clouds drift over the ground", async () => {
    const world = floor(), red = colour(await draw({ world, sun: { colour: [1, 0.2, 0.2] } }, DOWN, 1));
    assert(red[0] > red[1] + 40);
    const range = async (cloudShadows: number) => {
      const seen = [];
      for (let time = 0; time < 600; time += 60) {
        seen.push(mean(greys(await draw({ world, time, sky: { clouds: 0.5, cloudShadows } }, DOWN, 1))));
      }
      return Math.max(...seen) - Math.min(...seen);
    };
    assert(await range(1) > 25 && await range(0) < 3);
  });

  await t.step("fog lies below its level, in its colour", async () => {
    const world = wall({ albedo: [0.01, 0.01, 0.01] }), sky = { fog: 40, fogHeight: 0.1, fogColour: [0.1, 1, 0.1] };
    const seen = async (fogLevel: number) => colour(await draw({ world, sky: { ...sky, fogLevel } }, FRONT, 1), WALL);
    const [within, above] = [await seen(1), await seen(-1)];
    assert(within[1] > above[1] + 60 && within[1] > within[0] + 40, `${within} and ${above}`);
  });

  await t.step("far fog lies in banks, which drift with the wind", async () => {
    const out: Camera = { position: [0, 1, 0], target: [0, 20, -100], fov: 30 };
    const drift = async (fog: number) => {
      const stage = {
        world: emptyWorld(),
        wind: [4, 0, 0],
        sky: { clouds: 0, fog, fogHeight: 60, fogColour: [0, 0, 0] },
      };
      return difference(await draw({ ...stage, time: 0 }, out, 1), await draw({ ...stage, time: 60 }, out, 1));
    };
    const [foggy, clear] = [await drift(0.2), await drift(0)];
    assert(foggy > 4 && clear < 0.5, `${foggy} and ${clear}`);
  });

  await t.step("what is brighter than white glows past its edge", async () => {
    const world = emptyWorld(), beside: Area = [0.56, 0.47, 0.59, 0.53];
    fill(world, [-4, 28, -8], [4, 36, 0], voxelOf(world, { emissive: [20, 20, 20] }));
    const glowing = (glow: number) => grey({ world, ...NIGHT, sky: { glow, clouds: 0 } }, beside);
    assert(await glowing(1) > await glowing(0) + 10);
  });

  await t.step("a window fills a room with daylight and casts a shaft, and a closed room stays black", async () => {
    const world = emptyWorld(), sun = { azimuth: 90, elevation: 20 };
    fill(world, [-88, -8, -88], [88, 104, 168], voxelOf(world, { albedo: [0.6, 0.6, 0.6] }));
    fill(world, [-80, 0, -88], [80, 96, -80], voxelOf(world, { albedo: [0, 0, 0], roughness: 1 }));
    world.clear({ min: [-80, 0, -80], max: [80, 96, 160] });
    assert(await grey({ world, sun }, [0, 0, 1, 1]) < 2);
    world.clear({ min: [80, 48, 16], max: [88, 80, 48] });
    fill(world, [84, 48, 16], [85, 80, 48], voxelOf(world, { albedo: [0.9, 0.9, 0.9], flags: ["glass"] }));
    const ceiling = (windows: number) => grey({ world, sun, sky: { windows } }, [0.3, 0, 0.7, 0.05]);
    assert(await ceiling(1) > 20 && await ceiling(4) > await ceiling(1) + 3);
    // Both are seen against the black wall.
    const dusty = await draw({ world, sun, sky: { shafts: 2 } }), beam: Area = [0.45, 0.44, 0.55, 0.5];
    assert(mean(greys(dusty, beam)) > mean(greys(dusty, [0.45, 0.24, 0.55, 0.28])) + 20);
    assert(mean(greys(dusty, beam)) > await grey({ world, sun }, beam) + 20);
  });

  await t.step("leaves and their shadows move in the wind, and only then", async () => {
    const world = wall({ flags: ["foliage"] }, { pattern: "leaf_oval" });
    const moved = async (speed: number) => {
      const at = (time: number) => draw({ world, sun: sunBehind, wind: [speed, 0, 0], time }, FRONT, 1);
      const [before, after] = [await at(0), await at(1)];
      return [WALL, FLOOR].map((area) => difference(before, after, area));
    };
    assert(Math.min(...await moved(5)) > 5 && Math.max(...await moved(0)) < 0.5);
  });

  await t.step("leaves that are metres apart swing to and fro together", async () => {
    const world = emptyWorld(), black = { albedo: [0, 0, 0], roughness: 1, flags: ["foliage"] };
    fill(world, [-192, 0, -8], [192, 128, 0], voxelOf(world, black, { pattern: "leaf_oval", frequency: 64 }));
    const camera = { position: [0, 1, 8], target: [0, 1, 0], fov: 5.5 }, size = { width: 160, height: 32, samples: 1 };
    const at = (speed, time) =>
      renderer.renderImage({ world, sky: { clouds: 0 }, wind: [speed, 0, 0], time }, camera, size);
    const calm = greys(await at(0, 0)), slides = Array.from({ length: 25 }, (_, i) => i - 12), swings = [[], []];
    for (let time = 0; time < 4; time++) {
      const blown = greys(await at(3, time));
      for (const [side, left] of [12, 116].entries()) {
        const misfit = (by) =>
          mean(calm.flatMap((grey, i) => i % 160 >= left && i % 160 < left + 32 ? Math.abs(grey - blown[i + by]) : []));
        const misfits = slides.map(misfit);
        swings[side].push(slides[misfits.indexOf(Math.min(...misfits))]);
      }
    }
    const apart = swings[0].map((pixels, i) => pixels - swings[1][i]);
    assert(swings.every((swing) => spread(swing) > 2 && spread(swing) > spread(apart)), JSON.stringify(swings));
  });

  await t.step("glass tints what is behind it and the light that passes", async () => {
    const world = wall({ albedo: [0.1, 0.9, 0.1], roughness: 0, flags: ["glass"] }, {}, 1);
    fill(world, [-64, 0, -200], [64, 100, -192], voxelOf(world, { emissive: [0.6, 0.6, 0.6] }));
    const picture = await draw({ world, sun: sunBehind });
    for (const area of [WALL, FLOOR]) assert(colour(picture, area)[1] > colour(picture, area)[0] + 35);
  });

  await t.step("water absorbs by depth, mirrors, bends what is under it, and moves", async () => {
    const pool = (depth: number) => {
      const world = floor({ albedo: [0.6, 0.6, 0.6] });
      fill(world, [-256, -1, -3], [256, 0, 3], voxelOf(world, { albedo: [0, 0, 0] }));
      if (depth) {
        fill(
          world,
          [-256, 0, -256],
          [256, depth, 256],
          voxelOf(world, { albedo: [0.05, 0.3, 0.4], roughness: 0, flags: ["water"] }),
        );
      }
      return world;
    };
    const [shallow, deep] = [
      colour(await draw({ world: pool(4) }, DOWN)),
      colour(await draw({ world: pool(80) }, DOWN)),
    ];
    assert(deep[0] < shallow[0] - 60 && deep[2] > deep[0] + 30);

    const slant: Camera = { position: [0, 1.5, 1.5], target: [0, 0, 0], fov: 30 };
    const stripeRow = async (world: VoxelScene) => {
      const column = greys(await draw({ world, wind: [0, 0, 0], sky: { clouds: 0, waves: 0 } }, slant), [
        0.5,
        0,
        0.5 + 1 / 64,
        1,
      ]);
      return column.findIndex((grey) => grey < 100);
    };
    assert(await stripeRow(pool(24)) < await stripeRow(pool(0)) - 2, "the bed looks nearer the surface");

    const world = pool(24), low: Camera = { position: [0, 0.55, 2], target: [0, 0.2, 0], fov: 8 };
    fill(world, [-64, 24, -70], [64, 128, -64], voxelOf(world, { albedo: [0, 0, 0], emissive: [3, 0, 0] }));
    assert(colour(await draw({ world }, low))[0] > colour(await draw({ world: pool(24) }, low))[0] + 15);
    const sunward = { world: pool(24), wind: [6, 0, 0], sun: { azimuth: 0, elevation: 10 } } as const;
    assert(difference(await draw({ ...sunward, time: 0 }, low), await draw({ ...sunward, time: 1 }, low)) > 2);
    const calm = { ...sunward, sky: { clouds: 0, waves: 0 } };
    assert(difference(await draw({ ...calm, time: 0 }, low), await draw({ ...calm, time: 1 }, low)) < 0.5);
    const under = colour(await draw({ world: pool(80) }, { position: [0, 0.6, 2], target: [0, 0.3, -2] }));
    assert(under[2] > under[0] + 20, "from under water, everything takes its colour");
  });

  await t.step("water of one id, which rays cross by the box, looks as it does crossed voxel by voxel", async () => {
    const pond = (ids: number): VoxelScene => {
      const world = emptyWorld(), random = new Random(1), bed = voxelOf(world, { albedo: [0.6, 0.6, 0.6] });
      const water = world.palette.materials.add({ name: "water", albedo: [0.001, 0.01, 0.1], flags: ["water"] });
      const twins = [1, 2].map((frequency) => world.palette.intern(water, { pattern: "flat", frequency }));
      const cells = Uint16Array.from({ length: 64 * 22 * 64 }, (_, i) => {
        const x = i & 63, y = (i >> 6) % 22, z = Math.floor(i / (64 * 22)), speck = random.next();
        if (y < 6 + 5 * Math.sin(x / 9) * Math.cos(z / 7) || speck < 0.004) return bed;
        // Bubbles. The surface has one id, as refraction tells one water from another by it.
        return y > 19 ? twins[0]! : speck > 0.99 && y < 17 ? 0 : twins[(x + y + z) % ids]!;
      });
      world.stamp([{ kind: "grid", origin: [-32, 0, -32], size: [64, 22, 64], cells }]);
      return world;
    };
    const views = [[0.1, 0.7, 0.4], [0.2, 0.32, 0.4]] as const;
    for (const camera of views.map((position): Camera => ({ position, target: [0, 0.1, 0] }))) {
      const apart = difference(await draw({ world: pond(1) }, camera), await draw({ world: pond(2) }, camera));
      // Voxel by voxel, a few bounce rays run out of steps.
      assert(apart < 0.6, `they differ by ${apart}`);
    }
  });
});
