// What buildings are made with: rows of copies, and air that carves.
import assert from "node:assert/strict";
import { modelText, stamped, testLibrary } from "../_fixtures.ts";
import { expandModel } from "./expand.ts";
import { modelReach } from "./reach.ts";

const POST = `type = "box", min = [0, 0, 0], max = [2, 8, 4], fill = "stone"`;

type Built = ReturnType<typeof stamped> & { reach: ReturnType<typeof modelReach>; warnings: string[] };

function build(parts: readonly string[], yaw: number = 0): Built {
  const library = testLibrary(), model = library.parseModel(modelText(parts));
  const built = stamped(library, expandModel(library.resolve(model), { base: [0, 0, 0], seed: 1, yaw }));
  return { ...built, reach: modelReach(model), warnings: library.warnings };
}

Deno.test("a step lays copies in a row, which turns with the model", () => {
  const row = [`${POST}, copies = 3, step = [10, 1, 0]`];
  assert.deepEqual(build(row).materials, { stone: 3 * 64 });
  assert.deepEqual(build(row).bounds, { min: [0, 0, 0], max: [22, 10, 4] });
  assert.deepEqual(build(row, 90).bounds, { min: [0, 0, -22], max: [4, 10, 0] });
});

Deno.test("each copy in a row turns about its own centre", () => {
  const { bounds } = build([`${POST}, roll = 90, copies = 2, step = [20, 0, 0]`]);
  assert.deepEqual(bounds, { min: [-3, 3, 0], max: [25, 5, 4] });
});

Deno.test("a model's reach holds the whole of a row", () => {
  for (const shape of [POST, `${POST}, pitch = 30`, `type = "ellipsoid", radii = [3, 3, 3], fill = "moss"`]) {
    const { bounds, reach } = build([`${shape}, copies = 5, step = [-30, -20, [10, 25]]`], 40);
    assert.ok(bounds!.min.every((low, axis) => low >= reach.min[axis]!), shape);
    assert.ok(bounds!.max.every((high, axis) => high <= reach.max[axis]!), shape);
  }
});

Deno.test("a step with no copies warns", () => {
  assert.match(build([`${POST}, step = [4, 0, 0]`]).warnings.join(), /"step" has no effect without copies/);
});

Deno.test("air carves the parts before it, and not those after", () => {
  const hole = `type = "box", min = [0, 0, 0], max = [2, 2, 4], fill = "air"`;
  assert.deepEqual(build([POST, hole]).materials, { stone: 48 });
  assert.deepEqual(build([hole, POST]).materials, { stone: 64 });
});
