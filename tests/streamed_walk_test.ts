import assert from "node:assert/strict";
import { AssetLibrary, openScene, parseScene } from "@coppice/assets";
import { Character } from "@coppice/physics";

Deno.test("a character 10 km out waits for streamed ground, then runs on it without sinking", async () => {
  const content = { library: new AssetLibrary(), voxelSize: 1 / 64 };
  await content.library.loadMaterials({ material: [{ name: "chalk" }] });
  const definition = parseScene(content, {
    scene: { name: "downs", size: 64, center: [10_000, -10_000], stream: true, detail: 2 },
    terrain: { depth: 1, noise: [{ wavelength: 20, amplitude: 0.8 }], stratum: [{ voxel: "chalk" }] },
  });
  const { world, streamer, altitude } = await openScene(content, definition);
  const position = [10_000, altitude(10_000, -10_000) + 0.5, -10_000] as const;
  const runner = new Character(world, { position, isReady: (box) => streamer.isReady(box) });

  for (let frame = 0; frame < 60; frame++) runner.step(1 / 60);
  assert.deepEqual([runner.state, runner.position], ["waiting", position]);

  for (let frame = 0; runner.position[0] < 10_008; frame++) {
    assert.ok(frame < 5000, "the runner is stuck");
    streamer.update([{ position: runner.eye }]);
    runner.step(1 / 30, { move: [6, 0, 0] });
    const [x, y, z] = runner.position;
    assert.ok(y > altitude(x, z) - 0.05, `it is ${altitude(x, z) - y} m under the ground at x = ${x}`);
    await new Promise((resume) => setTimeout(resume));
  }
  await streamer.settle();
  assert.ok(!streamer.isReady({ min: position, max: position }), "the ground left behind is coarsened");
});
