import { type Camera, type Image, Renderer } from "@coppice/render";
import type { WaterCurrent } from "@coppice/voxel";
import assert from "node:assert/strict";
import { colour, difference, emptyWorld, fill, greys, mean, voxelOf } from "./support/scenes.ts";

const SIZE = { width: 48, height: 48, samples: 8 };
/** It sees 4 m each way, with +x to the right. */
const ABOVE: Camera = { position: [0, 8, 0.01], target: [0, 0, 0], fov: 28 };
const diver = (y: number): Camera => ({ position: [0, y, 5], target: [0, y, 15], fov: 1 });

function stream(current: WaterCurrent) {
  const world = emptyWorld(1 / 16), rock = voxelOf(world, { albedo: [0.03, 0.03, 0.03] });
  fill(world, [-64, -32, -64], [64, -16, 64], rock);
  fill(world, [-64, -16, -64], [64, 0, 64], voxelOf(world, { flags: ["water"], roughness: 0.05 }, { current }));
  fill(world, [-4, -16, -8], [4, 1, 8], rock);
  return world;
}

Deno.test("running water foams behind a rock, and its foam moves with it", async () => {
  using renderer = await Renderer.create();
  const wake = await renderer.renderImage({ world: stream({ velocity: [1, 0, 0], foam: 0, surf: 1 }) }, ABOVE, SIZE);
  const [before, behind] = [0.25, 0.6].map((left) => mean(greys(wake, [left, 0.4, left + 0.12, 0.6])));
  assert.ok(behind! > before! + 10, `${before} and ${behind}`);

  renderer.resetWorld();
  const world = stream({ velocity: [2.5, 0, 0], foam: 0.55, surf: 0 });
  const frames: Image[] = [];
  for (const time of [0, 0.1, 0.2]) frames.push(await renderer.renderImage({ world, time }, ABOVE, SIZE));
  // What changes from frame to frame, which leaves out the waves that stand still.
  const change = (from: Image, to: Image) => ({
    ...to,
    data: to.data.map((value, i) => 128 + (value - from.data[i]!) / 2),
  });
  const now = change(frames[0]!, frames[1]!), later = change(frames[1]!, frames[2]!);
  // A quarter of a metre is three pixels.
  const shifted = (pixels: number) => ({ ...now, data: now.data.map((_, i) => now.data[i - 4 * pixels] ?? 0) });
  const [downstream, still, upstream] = [3, 0, -3].map((pixels) =>
    difference(shifted(pixels), later, [0.1, 0, 0.9, 0.3])
  );
  assert.ok(downstream! < 0.8 * Math.min(still!, upstream!), `${[downstream, still, upstream]}`);
});

Deno.test("a swell rises and falls on a wall, between the level and its height, hides it from a swimmer, and has surf", async () => {
  using renderer = await Renderer.create();
  const world = emptyWorld(1 / 16);
  const sea = (surf: number) =>
    voxelOf(world, { flags: ["water"], albedo: [0, 0.01, 0.1] }, { current: { velocity: [0, 0, 0], foam: 0, surf } });
  const draw = (voxel: number, swell: number, time: number, camera: Camera) => {
    fill(world, [-160, -64, 0], [160, 0, 320], voxel);
    const bounds = { min: [-10, -4, -4], max: [10, 4, 20] } as const;
    const horizon = { bounds, altitude: () => -4, surface: () => ({ voxel: wall }), water: { voxel, level: 0, swell } };
    return renderer.renderImage({ world, horizon, time, wind: [0, 0, 0] }, camera, SIZE);
  };
  const wall = voxelOf(world, { albedo: [0, 0, 0], emissive: [1, 0, 0] }), calm = sea(0);
  fill(world, [-160, -64, -64], [160, 0, 0], voxelOf(world, { albedo: [0, 0, 0] }));
  fill(world, [-160, 0, -16], [160, 64, 0], wall);

  // The wall's foot is in the middle of the picture, and a metre of it is about eight pixels.
  const front: Camera = { position: [0, 5, 10], target: [0, 0, 0], fov: 27 };
  const wallRows = async (swell: number, time: number) => {
    const image = await draw(calm, swell, time, front);
    return Array.from({ length: 48 }, (_, y) => colour(image, [0.48, y / 48, 0.52, (y + 1) / 48])[0]).findIndex((
      red,
    ) => red < 150);
  };
  const level = await wallRows(0, 0), risen = [];
  for (const time of [0, 3, 6, 9, 12]) risen.push(level - await wallRows(2, time));
  assert.ok(level === 24 && Math.min(...risen) >= 0 && Math.max(...risen) <= 17, `${level}: ${risen}`);
  assert.ok(Math.max(...risen) - Math.min(...risen) >= 3, `${risen}`);

  // A swimmer looks a little upward, at a part of the wall that only waves higher than the eye can hide.
  const swimmer: Camera = { position: [0, 0.2, 18], target: [0, 0.45, 0], fov: 1 };
  const [flat, swollen] = [await draw(calm, 0, 0, swimmer), await draw(calm, 3, 0, swimmer)];
  assert.ok(colour(flat)[0] > colour(swollen)[0] + 30, `${colour(flat)} and ${colour(swollen)}`);

  const [shallow, deep] = [await draw(calm, 0, 0, diver(-0.3)), await draw(calm, 0, 0, diver(-3.5))];
  assert.ok(
    colour(shallow)[1] > colour(deep)[1] + 10,
    `water darkens with depth: ${colour(shallow)} and ${colour(deep)}`,
  );

  const image = await draw(sea(4), 0.5, 0, { position: [0, 20, 5.01], target: [0, 0, 5], fov: 28 });
  const [near, far] = [0.02, 0.8].map((top) => colour(image, [0, top, 1, top + 0.12])[1]);
  assert.ok(near! > far! + 30, `${near} and ${far}`);
});

Deno.test("a low sun on rough water is a path of separate sparkles, which come and go and leave the mirrored sky alone", async () => {
  using renderer = await Renderer.create();
  const world = emptyWorld(1 / 16);
  fill(world, [-64, -32, -64], [64, -16, 64], voxelOf(world, { albedo: [0, 0, 0] }));
  fill(world, [-64, -16, -64], [64, 0, 64], voxelOf(world, { flags: ["water"], albedo: [0, 0, 0], roughness: 0.4 }));
  // All of the picture is water, round the sun's reflection.
  const camera: Camera = { position: [2, 4, 12], target: [2, 0, 0], fov: 4 }, bright: boolean[][] = [];
  for (const time of [0, 1]) {
    const stage = { world, time, wind: [0, 0, 0], sun: { azimuth: 0, elevation: 18 }, sky: { clouds: 0 } } as const;
    bright.push(Array.from(greys(await renderer.renderImage(stage, camera, SIZE)), (grey) => grey > 240));
  }
  const share = mean(bright[0]!.map(Number)), both = mean(bright[0]!.map((lit, i) => Number(lit && bright[1]![i])));
  assert.ok(share > 0.1 && share < 0.7 && both < 0.75 * share, `${share} and ${both}`);

  // Water with no waves has no sparkles, so it shows what the others must keep of the sky.
  const aside: Camera = { position: [2, 1.5, 12], target: [2, 0, 0], fov: 3 };
  for (const sun of [{ elevation: 0 }, { elevation: -3 }, { elevation: -8, azimuth: 200 }, { intensity: 0 }]) {
    const grey = async (waves: number) => {
      const stage = { world, wind: [0, 0, 0], sun: { azimuth: 20, ...sun }, sky: { clouds: 0, waves } } as const;
      return mean(Array.from(greys(await renderer.renderImage(stage, aside, SIZE))));
    };
    const [calm, rippled] = [await grey(0), await grey(0.001)];
    assert.ok(rippled > 0.9 * calm, `${JSON.stringify(sun)}: ${rippled} against ${calm}`);
  }
});
