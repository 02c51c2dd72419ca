import assert from "node:assert/strict";
import { rotationAbout } from "../maths/trig.ts";
import type { DistanceExpression } from "./mod.ts";
import { leastThickness } from "./thickness.ts";

Deno.test("a convex solid is as thick as its narrowest way across, less its roughness, and any other counts as thin", () => {
  const wedge = { shape: "prism", outline: [[0, 0], [30, 0], [0, 40]], bottom: 0, top: 50 } as const;
  const rough: DistanceExpression = { shape: "roughen", of: wedge, amount: 2, size: 9 };
  const shapes: DistanceExpression[] = [
    wedge,
    { ...wedge, top: 5 },
    rough,
    { shape: "transform", of: rough, scale: [3, -0.5, 1], rotation: rotationAbout([1, 0, 0], 30) },
    { shape: "box", at: [0, 0, 0], half: [9, 3, 5] },
    { ...wedge, outline: [[0, 0], [30, 0], [1, 1], [0, 40]] },
    { shape: "shell", of: wedge, thickness: 1 },
  ];
  assert.deepEqual(shapes.map(leastThickness), [24, 5, 20, 10, 6, 0, 0]);
});
