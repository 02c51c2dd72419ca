import assert from "node:assert/strict";
import * as fc from "fast-check";
import { box, sphere, VoxelGrid } from "@coppice/model";
import { add, dot, inverse, normalize, Random, rotate, scale, subtract, type Vec3, Volume } from "@coppice/voxel";
import { assertNear, crate, Yard } from "../_testing.ts";
import { type BodyShape, bodyShape } from "../mod.ts";

const isCovered = ({ parts, origin }: BodyShape, point: Vec3): boolean =>
  parts.some(({ bounds: { min, max } }) =>
    subtract(point, origin).every((value, i) => value > min[i]! && value < max[i]!)
  );

Deno.test("mass, centre and inertia are the plain sums over the cells", async () => {
  await fc.assert(
    fc.property(fc.nat(), (seed) => {
      const cell = 0.05, grid = new VoxelGrid({ cell }), random = new Random(seed);
      const point = (): Vec3 => [random.between(-0.6, 0.6), random.between(-0.6, 0.6), random.between(-0.6, 0.6)];
      for (let i = 0; i < 4; i++) grid.fill(sphere(point(), random.between(0.1, 0.45)));
      const centres = [...grid.cells()].map(([at]) => scale(add(at, [0.5, 0.5, 0.5]), cell)), shape = bodyShape(grid);
      const middle = scale(centres.reduce(add), 1 / centres.length), axis = normalize(point());
      const moment = centres.reduce((sum, at) => {
        const arm = subtract(at, middle);
        return sum + cell ** 3 * (dot(arm, arm) - dot(arm, axis) ** 2 + cell ** 2 / 6);
      }, 0);
      const [x, y, z] = rotate(axis, inverse(shape.inertiaAxes));
      assertNear([shape.volume, ...shape.origin], [centres.length * cell ** 3, ...middle], 1e-9);
      assertNear(dot(shape.inertia, [x * x, y * y, z * z]), moment, 1e-9);
      assert.ok(centres.every((at) => isCovered(shape, at)));
    }),
    { seed: 3, numRuns: 12 },
  );
});

Deno.test("convex things are one part, and a table has room under it", () => {
  const ball = new VoxelGrid({ cell: 0.02 }), table = new VoxelGrid({ cell: 0.025 });
  ball.fill(sphere([0, 0, 0], 0.3));
  assert.deepEqual([bodyShape(ball).parts.length, bodyShape(crate()).parts[0]!.points.length], [1, 3 * 8]);
  table.fill(box([0, 0.75, 0], [0.6, 0.025, 0.4]));
  for (const x of [-0.5, 0.5]) for (const z of [-0.3, 0.3]) table.fill(box([x, 0.375, z], [0.05, 0.375, 0.05]));
  const gaps: Vec3[] = [[0, 0.4, 0], [0.5, 0.4, 0], [0, 0.4, 0.3]];
  assert.ok(!gaps.some((at) => isCovered(bodyShape(table), at)));
  assert.ok(gaps.every((at) => isCovered(bodyShape(table, { maxParts: 1 }), at)));
  assert.deepEqual(structuredClone(bodyShape(table)), bodyShape(table));
});

Deno.test("foliage weighs little and does not collide, unless it is all there is", () => {
  const yard = new Yard(), grid = crate([0.5, 0.5, 0.5]);
  yard.fill([0, 1, 0], [1, 2, 1], yard.leaves);
  assert.ok(isCovered(bodyShape(new Volume(yard.scene)), [0.5, 1.5, 0.5]));
  grid.fill(box([0, 1, 0], [0.5, 0.5, 0.5]), { foliage: true });
  for (const shape of [bodyShape(new Volume(yard.fill([0, 0, 0], [1, 1, 1]).scene)), bodyShape(grid)]) {
    assertNear([shape.volume, ...subtract(shape.bounds.max, shape.bounds.min)], [1.001, 1, 1, 1], 1e-9);
  }
});
