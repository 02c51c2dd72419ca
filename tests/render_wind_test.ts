// Trees that the wind bends, and the beams that come through their crowns.
import { type Camera, type Image, Renderer, type Stage } from "@coppice/render";
import type { FaceParams, MaterialInit } from "@coppice/voxel";
import assert from "node:assert/strict";
import { readTexture } from "../render/gpu/readback.ts";
import { type Area, difference, emptyWorld, fill, greys, mean, spread, voxelOf } from "./support/scenes.ts";

const SIZE = { width: 96, height: 96 };
const BLACK = { albedo: [0, 0, 0], roughness: 1 } as const;

/** A black pole of bark, 12 m tall, and one of stone just in front of it and to its right, against a clear sky. */
function poles(): Stage {
  const world = emptyWorld();
  fill(world, [-48, 0, -8], [-16, 768, 0], voxelOf(world, BLACK, { pattern: "bark", amplitude: 0 }));
  fill(world, [8, 0, 32], [40, 768, 40], voxelOf(world, BLACK));
  return { world, wind: [8, 0, 0], sky: { clouds: 0, haze: 0 }, altitude: () => 0 };
}

/** How many pixels from the left of an area the middle of its darkness lies. */
function middleOf(image: Image, area: Area): number {
  const row = greys(image, area), sky = Math.max(...row), width = Math.round((area[2] - area[0]) * image.width);
  const dark = row.map((grey) => Math.max(0.9 * sky - grey, 0));
  return mean(dark.map((weight, i) => weight * (i % width))) / mean(dark);
}

Deno.test("trees in the wind", async (t) => {
  using renderer = await Renderer.create();
  const stage = poles(), facing = (y: number): Camera => ({ position: [0, y, 30], target: [0, y, 0], fov: 5 });
  const draw = (more: Partial<Stage>, y = 11, samples = 1) =>
    renderer.renderImage({ ...stage, ...more }, facing(y), { ...SIZE, samples });
  const TREE: Area = [0, 0.4, 0.53125, 0.5], STONE: Area = [0.5625, 0, 1, 1];

  await t.step("bend at the top, while their feet and what is built stand still", async () => {
    const tops = [await draw({ time: 2 }), await draw({ time: 4 })] as const;
    const early = middleOf(tops[0], TREE), late = middleOf(tops[1], TREE);
    assert(Math.abs(early - late) > 6, `from ${early} to ${late}`);
    assert(difference(tops[0], tops[1], STONE) < 0.2);
    assert(difference(await draw({ time: 2 }, 0.6), await draw({ time: 4 }, 0.6)) < 0.2);
    // Height is measured from the ground.
    const altitude = () => 11;
    assert(difference(await draw({ time: 2, altitude }), await draw({ time: 4, altitude })) < 0.2);
  });

  await t.step("leave no trail in live frames", async () => {
    const { device } = renderer, usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC;
    const target = device.createTexture({ size: SIZE, format: "rgba8unorm", usage });
    const still = await draw({ time: 2.6 }, 11, 4), before = await draw({ time: 2 }, 11, 4);
    for (let frame = 0; frame <= 24; frame++) renderer.render({ ...stage, time: 2 + frame / 40 }, facing(11), target);
    const live = { ...SIZE, data: await readTexture(device, target, 4) };
    const [apart, moved] = [difference(live, still, TREE), difference(before, still, TREE)];
    assert(apart < 0.15 * moved, `${apart} against ${moved}`);
  });

  await t.step("let beams through the gaps in their leaves, which a roof with such gaps does not", async () => {
    const underneath = async (material: Partial<MaterialInit>, face?: Partial<FaceParams>) => {
      const world = emptyWorld(), canopy = voxelOf(world, { ...BLACK, ...material }, face);
      fill(world, [-512, -8, -1024], [512, 0, 0], voxelOf(world, BLACK));
      fill(world, [-512, 0, -1032], [512, 384, -1024], voxelOf(world, BLACK));
      for (let x = -384; x < 384; x += 128) fill(world, [x, 384, -768], [x + 96, 448, -384], canopy);
      const camera: Camera = { position: [0, 3, 0], target: [0, 3, -9], fov: 40 };
      const lit = { world, sun: { azimuth: 0, elevation: 80 }, sky: { clouds: 0, haze: 0, shafts: 2 } };
      return greys(await renderer.renderImage(lit, camera, { ...SIZE, samples: 2 }), [0, 0.45, 1, 0.5]);
    };
    const leaves = await underneath({ flags: ["opaque", "foliage"] }, { pattern: "leaf_oval" });
    const roof = await underneath({});
    assert(spread(leaves) > 3 * spread(roof), `${spread(leaves)} against ${spread(roof)}`);
    // The air between them is no greyer.
    assert(Math.min(...leaves) < mean(roof) + 2);
  });
});
