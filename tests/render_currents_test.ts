import { type Camera, Renderer } from "@coppice/render";
import type { WaterCurrent } from "@coppice/voxel";
import assert from "node:assert/strict";
import { difference, emptyWorld, fill, greys, mean, voxelOf } from "./support/scenes.ts";

const SIZE = { width: 48, height: 48, samples: 8 };
/** It sees 4 m each way, with +x to the right. */
const ABOVE: Camera = { position: [0, 8, 0.01], target: [0, 0, 0], fov: 28 };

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
  const [now, later] = [
    await renderer.renderImage({ world, time: 0 }, ABOVE, SIZE),
    await renderer.renderImage({ world, time: 0.1 }, ABOVE, SIZE),
  ];
  // A quarter of a metre is three pixels.
  const shifted = (pixels: number) => ({ ...now, data: now.data.map((_, i) => now.data[i - 4 * pixels] ?? 0) });
  const [downstream, still, upstream] = [3, 0, -3].map((pixels) =>
    difference(shifted(pixels), later, [0.1, 0, 0.9, 0.3])
  );
  assert.ok(downstream! < 0.8 * Math.min(still!, upstream!), `${[downstream, still, upstream]}`);
});
