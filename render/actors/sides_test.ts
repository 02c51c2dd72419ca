import { ActorMesh, capsule, sphere, VoxelGrid } from "@coppice/model";
import { cross, dot, Random, rotationAbout, subtract, type Vec3 } from "@coppice/voxel";
import { affineMatrix, perAxis, transformPoint } from "@coppice/voxel/internal";
import assert from "node:assert/strict";
import { SIDE_COUNT, sidesShown, sortBySide } from "./sides.ts";

Deno.test("the sides that are left out hold much of a prop, but no triangle that faces the camera", () => {
  const random = new Random(1), ball = new VoxelGrid({ cell: 1 / 8 }), rod = new VoxelGrid({ cell: 1 / 8 });
  ball.fill(sphere([0.2, 0.5, -0.1], 0.5), {});
  rod.fill(capsule([0, 0, 0], [0, 0.5, 0], 0.1), {});
  const geometry = new ActorMesh([ball, { grid: rod, rotation: rotationAbout([1, 2, 3], 40) }]).geometry();
  const { indices, sides } = sortBySide(geometry),
    { starts } = sides,
    some = (most: number) => perAxis(() => random.between(-most, most));
  const triangles = (all: Uint32Array) =>
    Array.from({ length: all.length / 3 }, (_, i) => `${all.slice(3 * i, 3 * i + 3)}`).sort();
  assert.deepEqual(triangles(indices), triangles(geometry.indices));
  let spared = 0;
  for (let round = 0; round < 50; round++) {
    const size = random.between(0.3, 3),
      matrix = affineMatrix(rotationAbout(some(1), 77 * round), some(5), [size, size, size]);
    const shown = sidesShown(sides, Float32Array.from(matrix), 0);
    const corner = (i: number) =>
      transformPoint(matrix, geometry.positions.subarray(3 * indices[i]!) as unknown as Vec3);
    for (let side = 0; side < SIDE_COUNT; side++) {
      for (let i = starts[side]!; !(shown >> side & 1) && i < starts[side + 1]!; i += 3, spared += 3) {
        assert.ok(dot(corner(i), cross(subtract(corner(i + 1), corner(i)), subtract(corner(i + 2), corner(i)))) >= 0);
      }
    }
  }
  assert.ok(spared > 0.3 * 50 * indices.length);
});
