import { Random, type Vec3, VoxelScene } from "@coppice/voxel";
import assert from "node:assert/strict";
import { ReliefLooks } from "./looks.ts";
import { NearQuads } from "./quads.ts";

Deno.test("the near quads are those of a fresh start, through edits, moves and jumps by whole turns of the keys", () => {
  const scene = new VoxelScene({ bounds: { min: [-1e5, -64, -256], max: [1e5, 64, 256] } }), { palette } = scene;
  const stone = palette.intern(palette.materials.add({ name: "stone" }), { pattern: "granite" });
  const looks = new ReliefLooks(palette), random = new Random(1);
  looks.follow(palette);
  const meshed = (quads: NearQuads, eye: Vec3) => {
    quads.update(eye, { reach: 70, seams: false, deadline: Infinity, far: 40, farDeadline: Infinity });
    return [...quads.blocks.values()].map(String).sort();
  };
  const kept = new NearQuads(scene, looks);
  let blocks = 0;
  for (let round = 0; round < 60; round++) {
    const x = 65_536 * (round >> 3 & 1), place = () => 32 * random.integer(-5, 5);
    const min: Vec3 = [x + place(), -32, place()];
    scene.stamp([{ kind: "box", min, max: [min[0] + 32, 32, min[2] + 32], shell: stone }]);
    const eye: Vec3 = [x + place() / 2, 0, 0], fresh = new NearQuads(scene, looks);
    assert.deepEqual(meshed(kept, eye), meshed(fresh, eye));
    blocks += fresh.blocks.size;
    fresh.release();
  }
  assert.ok(blocks > 200);
});
