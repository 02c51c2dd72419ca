import assert from "node:assert/strict";
import { Random } from "@coppice/voxel";
import { Versions } from "./versions.ts";

Deno.test("every brick that has changed since a version is listed, and after a recent version no other", () => {
  const random = new Random(1), versions = new Versions(), changedAt = new Map<number, number>();
  for (let version = 1; version <= 1000; version++) {
    const brick = random.integer(0, 511), mask = new Uint32Array(16), since = random.integer(0, version);
    mask[brick >> 5] = 1 << brick;
    versions.add(mask);
    changedAt.set(brick, version);
    const listed = versions.since(since), exact = new Set(changedAt.keys().filter((i) => changedAt.get(i)! > since));
    assert.ok(
      listed.isSupersetOf(exact) && listed.isSubsetOf(version - since <= 100 ? exact : changedAt),
      `${version}`,
    );
  }
});
