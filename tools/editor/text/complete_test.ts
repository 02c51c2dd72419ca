import assert from "node:assert/strict";
import type { FileKind } from "@coppice/assets";
import { suggest } from "./complete.ts";

/** The text after each suggestion is taken at the `|`, by label. */
function outcomes(kind: FileKind, marked: string): Map<string, string> {
  const text = marked.replace("|", "");
  const { from, to, options } = suggest({ kind, text, names: (of) => [`some_${of}`] }, marked.indexOf("|"));
  return new Map(options.map(({ label, apply }) => [label, text.slice(0, from) + apply + text.slice(to)]));
}

Deno.test("keys suit the part's type, wherever that is written, and none is offered twice", () => {
  const keys = outcomes("models", `[[part]]\nto = [0, 1, 0]\nra|\ntype = "capsule"\nfill = "x"`);
  assert.match(keys.get("radius")!, /\nradius = \ntype/);
  for (const absent of ["radii", "to", "type", "shell"]) assert.ok(!keys.has(absent), absent);
  assert.deepEqual([...outcomes("models", "[[part]]\n|").keys()], ["type"]);
  assert.equal(
    outcomes("materials", "[[material]]\nface = { amp| = 3 }").get("amplitude"),
    "[[material]]\nface = { amplitude = 3 }",
  );
  assert.ok(outcomes("materials", "[voxels.a]\nfaces.top.|").has("pattern"));
});

Deno.test("headers are completed, and comments are not", () => {
  assert.equal(outcomes("scenes", "[[terrain.no|]]").get("noise"), "[[terrain.noise]]");
  assert.equal(outcomes("scenes", "[scene]\n# na|").size, 0);
});

Deno.test("values are keywords, or the names that the key can hold, with their quotes", () => {
  const model = `[voxels.own]\n[[part]]\nid = "trunk"\n[[part]]\ntype = "branches"\n`;
  assert.deepEqual([...outcomes("models", `${model}fill = "|"`).keys()], ["own", "some_voxel"]);
  assert.equal(outcomes("models", `${model}parent = "tr|`).get("trunk"), `${model}parent = "trunk"`);
  assert.equal(outcomes("models", `${model}grain = c|`).get("clump"), `${model}grain = "clump"`);
  assert.equal(
    outcomes("scenes", `[[planting]]\nmodel = ["a", '|']`).get("some_model"),
    `[[planting]]\nmodel = ["a", 'some_model']`,
  );
  assert.ok(outcomes("materials", `[[material]]\nflags = ["opaque", "|"]`).has("glass"));
  assert.equal(outcomes("models", `${model}fill = "own"|`).size, 0);
});
