import assert from "node:assert/strict";
import { faceParams, PATTERN_NAMES } from "./face.ts";

Deno.test("patterns have distinct names, and all but flat have relief by default", () => {
  assert.equal(new Set(PATTERN_NAMES).size, PATTERN_NAMES.length);
  for (const pattern of PATTERN_NAMES) assert.equal(faceParams({ pattern }).amplitude, pattern === "flat" ? 0 : 64);
});

Deno.test("a face refuses an unknown pattern and numbers that are not bytes", () => {
  assert.throws(() => faceParams({ pattern: "tartan" as "flat" }), /"tartan"/);
  for (const amplitude of [-1, 256, 0.5]) assert.throws(() => faceParams({ amplitude }), RangeError);
});
