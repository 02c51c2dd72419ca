import assert from "node:assert/strict";
import { add, type Box, cross, dot, forEachCell, scale, type Vec3 } from "@coppice/voxel";
import { assertNear, Yard } from "../_testing.ts";
import { colliderMesh } from "../mod.ts";

/** What the meshes of the eight blocks round the origin enclose, measured from a point. Only a closed surface gives one answer. */
function enclosed({ scene }: Yard, from: Vec3, cellVoxels?: number): number {
  let volume = 0;
  forEachCell({ min: [-1, -1, -1], max: [1, 1, 1] }, (...block) => {
    const box: Box = { min: scale(block, 64), max: scale(add(block, [1, 1, 1]), 64) };
    const { origin = from, vertices = [], indices = [] } = colliderMesh(scene, box, { cellVoxels }) ?? {};
    const corner = (i: number): Vec3 => {
      const at = 3 * indices[i]!;
      return add(add(origin, from), [vertices[at]!, vertices[at + 1]!, vertices[at + 2]!]);
    };
    for (let i = 0; i < indices.length; i += 3) volume += dot(corner(i), cross(corner(i + 1), corner(i + 2))) / 6;
  });
  return volume * 64 ** 3;
}

Deno.test("boxes are exact however thin, and what is not collidable is left out", () => {
  for (const cellVoxels of [1, 2, 4, 8]) {
    const yard = new Yard();
    yard.stamp({ kind: "box", min: [-21, 3, -13], max: [18, 4, 30], shell: yard.stone });
    yard.stamp({ kind: "box", min: [-9, -50, -9], max: [2, -19, 5], shell: yard.stone });
    yard.stamp({ kind: "box", min: [-9, 20, -9], max: [9, 40, 9], shell: yard.leaves });
    assertNear(enclosed(yard, [1, 2, 3], cellVoxels), 39 * 43 + 11 * 31 * 14, 0.01);
  }
});

Deno.test("neighbouring meshes close up round a curved shape, and follow it", () => {
  const yard = new Yard(), exact = 4 / 3 * Math.PI * 45 * 40 * 50;
  yard.stamp({ kind: "ellipsoid", center: [3, -2, 5], radii: [45, 40, 50], shell: yard.stone });
  assertNear(enclosed(yard, [0, 0, 0]), enclosed(yard, [7, -3, 11]), 1);
  assertNear([8, 2].map((cell) => enclosed(yard, [0, 0, 0], cell) / exact), [1, 1], 0.05);
});

Deno.test("a level floor is two triangles, and solid rock or air is none", () => {
  const { scene } = new Yard().floor(2),
    at = (y: number) => colliderMesh(scene, { min: [0, y, 0], max: [64, y + 64, 64] });
  assert.deepEqual([at(-64)?.indices.length, at(0), at(-128)], [6, undefined, undefined]);
  assert.throws(() => colliderMesh(scene, scene.world.bounds), /Cannot make a collider of 512 x 544 x 512 cells/);
});
