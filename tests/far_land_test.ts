// How land looks from afar: plants in coarse rings, and the horizon.
import { buildScene, loadProject, MemoryFiles, parseScene } from "@coppice/assets";
import { Renderer } from "@coppice/render";
import assert from "node:assert/strict";
import { difference, mean, pixels, spread } from "./support/scenes.ts";

const SIZE = { width: 48, height: 48 };
const ALOFT = { position: [0, 2, 0], target: [0, 2, -1] } as const;
const project = await loadProject("coppice.toml", {
  files: new MemoryFiles({
    "coppice.toml": `project = { starter = true, materials = ["own.toml"] }`,
    "own.toml": `material = [{ name = "soil", albedo = [0.1, 0.08, 0.05], roughness = 1 },
      { name = "sea", albedo = [0.1, 0.3, 0.4], roughness = 0.03, flags = ["water"] }]`,
  }),
});

Deno.test("far land", async (t) => {
  using renderer = await Renderer.create();

  for (const [model, density, rings] of [["gorse", 0.3, [2, 4, 5]], ["heather", 1.1, [2, 3, 5, 6]]]) {
    await t.step(`${model} keeps its colour and cover from ring to ring`, async () => {
      const scene = await buildScene(
        project,
        parseScene(
          project,
          `
        scene = { name = "bed", size = 128, stream = true, detail = 3 }
        terrain = { depth = 0.25, stratum = [{ voxel = "soil" }] }
        planting = [{ model = "${model}", density = ${density}, variants = 2, within = { at = [0, 0], radius = 24 } }]
      `,
        ),
        { camera: { position: [0, 1000, 0] } },
      );
      const look = async (ring: number) => {
        // High above the ground, a viewer has one ring all round below. The picture takes in more plants as they coarsen.
        await scene.streamer.settle([{ position: [0, ring && 3 + 1.95 * 2 ** ring, 0] }]);
        assert.equal(scene.streamer.stats.tiles.findIndex((count) => count > 0), ring);
        const camera = { position: [0, 20, 40], target: [0, 0.3, 0], fov: Math.max(3.5, 2 ** ring / 3) };
        const { voxelIds } = await renderer.renderDepth(scene, camera, SIZE);
        const cover = mean([...voxelIds].map((id) => Number(scene.world.palette.material(id).name !== "soil")));
        const images = [];
        for (const azimuth of [150, 330]) {
          const stage = { ...scene, sun: { azimuth, elevation: 30 } };
          images.push(await renderer.renderImage(stage, camera, { ...SIZE, samples: 2 }));
        }
        const speckle = spread(pixels(images[0]).map(([red, green]) => red - green));
        return { cover, speckle, light: images.flatMap((image) => light(image)) };
      };
      const near = await look(0);
      for (const ring of rings) {
        const far = await look(ring), ratios = far.light.map((value, i) => value / near.light[i]);
        const within = (most) => (ratio) => ratio < most && ratio > 1 / most;
        assert(ratios.slice(0, 3).every(within(1.35)), `lit from the front, ring ${ring} has ${ratios} of the light`);
        assert(ratios.slice(3).every(within(ring < 3 ? 1.3 : 1.6)), `lit from behind, ring ${ring} has ${ratios}`);
        assert(Math.abs(far.cover - near.cover) < 0.15, `ring ${ring} covers ${far.cover} against ${near.cover}`);
        if (ring >= 3) assert(far.speckle < 0.5 * near.speckle, `ring ${ring} is speckled`);
      }
    });
  }

  const level = (head, terrain = "") =>
    buildScene(
      project,
      parseScene(
        project,
        `
      scene = { name = "plain", detail = 0.5, ${head} }
      sky = { haze = 0, clouds = 0 }
      terrain = { level = -1, depth = 0.25, stratum = [{ voxel = "soil" }], ${terrain} }
    `,
      ),
      { camera: ALOFT },
    );

  // The sea's level lies between the cells of the rings, which would otherwise round it and so shift its waves.
  for (const [kind, terrain] of [["ground", ""], ["a sea", `lake = { voxel = "sea", level = 0.5 }`]]) {
    await t.step(`${kind} goes on to the horizon, and looks as it would if the voxels did`, async () => {
      const draw = (stage) => renderer.renderImage(stage, ALOFT, { ...SIZE, samples: 2 });
      const wide = await draw({ ...await level("size = 200, stream = true", terrain), horizon: undefined });
      for (const head of ["size = 2, backdrop = 3", "size = 8, stream = true"]) {
        const small = await level(head, terrain), image = await draw(small);
        const rows = Array.from({ length: 20 }, (_, row) => [0, 0.58 + row / 48, 1, 0.6 + row / 48]);
        for (const row of rows) assert(difference(image, wide, row) < 4, `${head} differs at ${row}`);
        // The true horizon is half way up, so the row below it is no longer sky.
        const { distances } = await renderer.renderDepth(small, ALOFT, SIZE);
        assert.equal(distances.findIndex(Number.isFinite), distances.length / 2);
        assert(distances.subarray(distances.length / 2).every(Number.isFinite));
      }
    });
  }

  await t.step("the rock of the steepest ground breaks through far grass, and not through near", async () => {
    const scene = await level(
      "size = 2, horizon = true",
      `mound = [{ at = [0, -500], radius = 440, height = 300, wobble = 0 }],
      cover = [{ voxel = "turf" }, { voxel = "chalk", slope = [50, 90] }, { voxel = "soil", slope = [0, 5] }]`,
    );
    const { voxel, gradient } = scene.horizon.crags;
    assert.deepEqual([scene.world.palette.material(voxel).name, gradient.toFixed(2)], ["chalk", "1.19"]);
    const pale = async (crags, position) => {
      const stage = { ...scene, sun: { azimuth: 180, elevation: 40 }, horizon: { ...scene.horizon, crags } };
      const image = await renderer.renderImage(stage, { position, target: [0, 150, -280], fov: 20 }, {
        ...SIZE,
        samples: 1,
      });
      return mean(pixels(image).map(([, green, blue]) => Number(blue > 0.8 * green)));
    };
    const far = await pale({ voxel, gradient }, [0, 150, 0]);
    assert(far > 0.1 && far < 0.8, `${far} of it is rock`);
    assert(await pale(undefined, [0, 150, 0]) < 0.01);
    assert(await pale({ voxel, gradient }, [0, 170, -230]) < 0.01);
    await assert.rejects(pale({ voxel, gradient: 0 }, [0, 150, 0]), /gradient of 0/);
  });

  await t.step("a scene that is whole and has no backdrop ends in a cut, unless it asks for a horizon", async () => {
    const heads = ["size = 1", "size = 1, horizon = true", "size = 1, backdrop = 1, horizon = false"];
    const scenes = await Promise.all(heads.map((head) => level(head)));
    assert.deepEqual(scenes.map(({ horizon }) => Boolean(horizon)), [false, true, false]);
    const horizon = { ...scenes[1].horizon, altitude: () => NaN };
    await assert.rejects(renderer.renderDepth({ ...scenes[1], horizon }, ALOFT, SIZE), /altitude of NaN/);
  });
});

/** The mean red, green and blue light of a picture. */
function light(image) {
  return [0, 1, 2].map((channel) => mean(pixels(image).map((pixel) => (pixel[channel] / 255) ** 2.2)));
}
