import { HorizonLayout } from "@coppice/shaders/internal";
import { add, dot, Random, subtract, type Vec3 } from "@coppice/voxel";
import assert from "node:assert/strict";
import { viewSides } from "../actors/view_culling.ts";
import { heading, lensOf } from "../camera.ts";
import type { Frame } from "../frame.ts";
import { horizonIndices, horizonVertices, mayShow, wedgeCorners, WEDGES } from "./horizon_mesh.ts";

Deno.test("half of the horizon's wedges are left out, and none of those has a vertex in view", () => {
  const { LOOP_VERTICES } = HorizonLayout, random = new Random(6), indices = horizonIndices();
  const vertices = horizonVertices({
    bounds: { min: [0, 0, 0], max: [300, 50, 200] },
    altitude: (x, z) => 40 * Math.sin(x / 170) * Math.cos(z / 90),
    surface: () => ({ voxel: 1 }),
  });
  const vertexAt = (i: number) =>
    vertices[Math.floor(i / (LOOP_VERTICES + 1)) * LOOP_VERTICES + i % (LOOP_VERTICES + 1) % LOOP_VERTICES]!;
  const wedges = wedgeCorners(vertices), length = indices.length / WEDGES;
  let leftOut = 0;
  for (let round = 0; round < 20; round++) {
    const eye: Vec3 = [random.between(-50, 350), random.between(-20, 200), random.between(-50, 250)];
    const target = add(eye, heading(random.between(0, 360), random.between(-60, 30)));
    const sides = viewSides({ lens: lensOf({ position: eye, target }, { width: 16, height: 9 }) } as Frame);
    const normals = [0, 3, 6, 9].map((at): Vec3 => [sides[at]!, sides[at + 1]!, sides[at + 2]!]);
    wedges.forEach((corners, wedge) => {
      if (mayShow(corners, eye, sides)) return;
      leftOut++;
      for (const i of new Set(indices.subarray(wedge * length, (wedge + 1) * length))) {
        assert.ok(normals.some((normal) => dot(normal, subtract(vertexAt(i).position, eye)) <= 0));
      }
    });
  }
  assert.ok(leftOut > 20 * WEDGES / 2, `${leftOut}`);
});
