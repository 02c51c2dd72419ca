import assert from "node:assert/strict";
import * as fc from "fast-check";
import { nameLineEnds, plainLineEnds, restoreLineEnds } from "./line_ends.ts";

const text = fc.array(fc.constantFrom("a", "b", "c = 1", "\n", "\r\n", "\r"), { maxLength: 30 }).map((all) =>
  all.join("")
);

Deno.test("any text comes back as it was, and any edit as it was typed", async () => {
  await fc.assert(
    fc.property(text, text, (original, other) => {
      assert.equal(restoreLineEnds(plainLineEnds(original), original), original);
      assert.equal(plainLineEnds(restoreLineEnds(plainLineEnds(other), original)), plainLineEnds(other));
    }),
    { seed: 9, numRuns: 2000 },
  );
});

Deno.test("with mixed line ends, each old line keeps its own", () => {
  const original = "a = 1\r\nb = 2\nc = 3\r\nd = 4\ne = 5\r\n";
  assert.equal(nameLineEnds(original), "mixed line ends");
  assert.equal(
    restoreLineEnds("a = 9\nb = 2\nc = 3\nd = 8\ne = 5\n", original),
    "a = 9\r\nb = 2\nc = 3\r\nd = 8\ne = 5\r\n",
  );
  assert.equal(
    restoreLineEnds("a = 9\nb = 8\nc = 7\nd = 4\ne = 5\n", original),
    "a = 9\r\nb = 8\nc = 7\r\nd = 4\ne = 5\r\n",
  );
  assert.equal(restoreLineEnds("new\na = 1\nc = 3\nd = 4\n", original), "new\r\na = 1\r\nc = 3\r\nd = 4\n");
  assert.equal(restoreLineEnds("x\ny\n", "a\r\n"), "x\r\ny\r\n");
});
