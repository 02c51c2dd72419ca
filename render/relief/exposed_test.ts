import { add, Random, type Vec3, VoxelScene } from "@coppice/voxel";
import { type Cluster, createCluster, meshCluster, readBlockCluster, readBrickCluster } from "@coppice/voxel/mesher";
import assert from "node:assert/strict";
import { drapeSquares } from "./drape.ts";
import { openEdges } from "./edges.ts";
import { exposedBricks } from "./exposed.ts";
import { ReliefLooks } from "./looks.ts";

/** Slate under shale, up to a height, in and round the block at the origin. */
function twoRocks(top: number) {
  const scene = new VoxelScene({ bounds: { min: [-64, -64, -64], max: [128, 128, 128] } }), { palette } = scene;
  const [lower, upper] = ["slate", "shale"].map((name) =>
    palette.intern(palette.materials.add({ name }), { pattern: "granite" })
  );
  const looks = new ReliefLooks(palette);
  looks.follow(palette);
  scene.stamp([{ kind: "box", min: [-64, -64, -64], max: [128, 13, 128], shell: lower! }]);
  scene.stamp([{ kind: "box", min: [-64, 13, -64], max: [128, top, 128], shell: upper! }]);
  return { scene, looks, rock: upper! };
}

Deno.test("a block of two rocks has nothing exposed until one voxel is dug that bares a face of it", () => {
  const { scene, looks } = twoRocks(128), { world } = scene, random = new Random(2);
  assert.equal(exposedBricks(world, [0, 0, 0], looks.bodies), undefined);
  for (let round = 0; round < 24; round++) {
    const along = (axis: number) => axis === round % 4 ? (round & 4 ? -1 : 64) : random.integer(0, 63);
    const place: Vec3 = [along(0), along(1), along(2)], dug = scene.get(...place);
    scene.set(...place, 0);
    assert.ok(meshCluster(readBlockCluster(world, [0, 0, 0]), looks.table).count > 0);
    assert.ok(exposedBricks(world, [0, 0, 0], looks.bodies), `${place}`);
    scene.set(...place, dug);
    world.compact();
    assert.equal(exposedBricks(world, [0, 0, 0], looks.bodies), undefined);
  }
});

Deno.test("a block's exposed bricks have the quads, the open edges and the drape of the whole block", () => {
  const random = new Random(3), { cells } = createCluster();
  let read = 0, draped = 0;
  for (let round = 0; round < 24; round++) {
    const { scene, looks, rock } = twoRocks([16, 24, 27, 56][round % 4]!), { world } = scene;
    const triple = (low: number, high: number) => [0, 0, 0].map(() => random.integer(low, high)) as unknown as Vec3;
    scene.stamp([{ kind: "ellipsoid", center: triple(0, 64), radii: triple(6, 20), shell: rock }]);
    const reliefOf = (cluster: Cluster) => {
      const quads = [...meshCluster(cluster, looks.table, undefined, { minWidth: round % 3 + 1 })];
      return {
        quads: quads.map((quad) => ({ ...quad, cell: add(cluster.origin, quad.cell) })),
        open: openEdges(cluster, quads, looks),
        drape: drapeSquares(cluster, looks.bodies),
      };
    };
    const whole = reliefOf(readBlockCluster(world, [0, 0, 0]));
    const part = readBrickCluster(world, exposedBricks(world, [0, 0, 0], looks.bodies)!, cells);
    assert.deepEqual(reliefOf(part), whole);
    read += part.size[0] * part.size[1] * part.size[2] / 64 ** 3;
    draped += Number(whole.drape.length > 0);
  }
  assert.ok(read < 16 && draped > 8, `${read} blocks read, ${draped} draped`);
});
