import assert from "node:assert/strict";
import { Swap } from "./swap.ts";
import { TileNode } from "./tile_tree.ts";

Deno.test("a swap that is given up frees the tiles that have come, but not what a cache is to keep", async () => {
  const tile = { chunks: [new Uint32Array(9)], image: new Uint32Array(9), toStore: new Uint8Array(9) };
  const task = { result: Promise.resolve(tile), priority: 0, cancel() {} }, done = Promise.withResolvers();
  const swap = new Swap(
    { kind: "show", node: new TileNode(0, 0, 0), priority: 0 },
    undefined,
    () => task,
    done.resolve,
  );
  await done.promise;
  assert.deepEqual(swap.packed, [tile]);
  swap.cancel();
  swap.cancel();
  await task.result;
  assert.deepEqual([tile.chunks[0].length, tile.image.length, tile.toStore.length], [0, 0, 9]);
});
