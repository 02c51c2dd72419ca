import assert from "node:assert/strict";
import { currentListing, LISTING_FILE, missingFrom } from "../scripts/api/listing.ts";

const released = await Deno.readTextFile(LISTING_FILE), current = await currentListing();

Deno.test("nothing in the released API is removed or changed", () => {
  const lost = missingFrom(current, released);
  assert.ok(
    lost.length === 0,
    `These are gone or changed. If every caller still works, run "deno task api".\n${lost.join("\n")}`,
  );
});

Deno.test("everything that is exported is in the listing", () => {
  const added = missingFrom(released, current);
  assert.ok(
    added.length === 0,
    `These are new. Promise them with "deno task api", or mark them @internal.\n${added.join("\n")}`,
  );
});

Deno.test("the comparison tells a member from its namesake in another class", () => {
  const before = "module m\nclass A\n  size: number\nclass B\n  size: number\n";
  assert.deepEqual(missingFrom(before.replace("number", "string"), before), ["m: A: size: number"]);
  assert.deepEqual(missingFrom(`${before}  name: string\n`, before), []);
});
