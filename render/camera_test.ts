import { dot, subtract, type Vec3 } from "@coppice/voxel";
import assert from "node:assert/strict";
import { frameBox, lensOf, viewDirection } from "./camera.ts";

Deno.test("looking along -z, +x is to the right and +y is up", () => {
  const [x, y, z] = viewDirection(
    { position: [0, 0, 0], target: [0, 0, -1], fov: 90 },
    { width: 20, height: 10 },
    20,
    0,
  );
  assert.deepEqual([x / -z, y / -z].map((tangent) => tangent.toFixed(6)), ["2.000000", "1.000000"]);
});

Deno.test("a framed box just fits the picture", () => {
  for (const size of [{ width: 160, height: 90 }, { width: 50, height: 200 }]) {
    const camera = frameBox({ min: [1, 0, -3], max: [4, 9, 2] }, size, { fill: 0.9 }), lens = lensOf(camera, size);
    const corners = [1, 4].flatMap((x) => [0, 9].flatMap((y) => [-3, 2].map((z): Vec3 => [x, y, z])));
    const reach = corners.map((corner) => subtract(corner, camera.position)).flatMap((to) =>
      [dot(to, lens.right) / lens.halfWidth, dot(to, lens.up) / lens.halfHeight].map((side) =>
        Math.abs(side) / dot(to, lens.forward)
      )
    );
    assert(Math.abs(Math.max(...reach) - 0.9) < 1e-9);
  }
});
