import { Random, type Vec3, VoxelScene } from "@coppice/voxel";
import { meshCluster, readBlockCluster } from "@coppice/voxel/mesher";
import assert from "node:assert/strict";
import { isBuried } from "./buried.ts";
import { ReliefLooks } from "./looks.ts";

Deno.test("a block of two rocks is buried until one voxel is dug that bares a face of it", () => {
  const scene = new VoxelScene({ bounds: { min: [-64, -64, -64], max: [128, 128, 128] } }), { palette, world } = scene;
  const [lower, upper] = ["slate", "shale"].map((name) =>
    palette.intern(palette.materials.add({ name }), { pattern: "granite" })
  );
  const looks = new ReliefLooks(palette), random = new Random(2);
  looks.follow(palette);
  scene.stamp([{ kind: "box", min: [-64, -64, -64], max: [128, 29, 128], shell: lower! }]);
  scene.stamp([{ kind: "box", min: [-64, 29, -64], max: [128, 128, 128], shell: upper! }]);
  assert.ok(isBuried(world, [0, 0, 0], looks.bodies));
  for (let round = 0; round < 24; round++) {
    const along = (axis: number) => axis === round % 4 ? (round & 4 ? -1 : 64) : random.integer(0, 63);
    const place: Vec3 = [along(0), along(1), along(2)], dug = scene.get(...place);
    scene.set(...place, 0);
    assert.ok(meshCluster(readBlockCluster(world, [0, 0, 0]), looks.table).count > 0);
    assert.ok(!isBuried(world, [0, 0, 0], looks.bodies), `${place}`);
    scene.set(...place, dug);
    world.compact();
    assert.ok(isBuried(world, [0, 0, 0], looks.bodies));
  }
});
