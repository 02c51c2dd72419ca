import { Streamer } from "@coppice/voxel/streaming";
import assert from "node:assert/strict";
import { emptyWorld, voxelOf } from "../../tests/support/scenes.ts";
import { Renderer } from "../renderer.ts";

const CAMERA = { position: [0, 0, 3], target: [0, 0, 0], fov: 10 };

/** A streamed ball, of the last of so many types in a palette of its own. */
async function ball(types) {
  const world = emptyWorld(), ids = Array.from({ length: types }, (_, i) => voxelOf(world, { roughness: i / types }));
  const shape = { kind: "ellipsoid", center: [0, 0, 0], radii: [30, 30, 30], shell: ids.at(-1) };
  const streamer = new Streamer({
    palette: world.palette,
    bounds: { min: [-64, -64, -64], max: [64, 64, 64] },
    expectedIds: ids,
    generator: (tile) => tile.stamp([shape]),
  });
  await streamer.settle([CAMERA]);
  return { world: streamer.scene, volumes: streamer.volumes };
}

Deno.test("a streamed world that expects more types than the last had is drawn, with or without a reset", async () => {
  using renderer = await Renderer.create();
  const seen = async (types) =>
    (await renderer.renderDepth(await ball(types), CAMERA, { width: 8, height: 8 })).voxelIds[36];
  assert.deepEqual([await seen(1), await seen(4)], [1, 4]);
  renderer.resetWorld();
  assert.equal(await seen(9), 9);
});
