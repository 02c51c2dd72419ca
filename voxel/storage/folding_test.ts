import assert from "node:assert/strict";
import { assertSameVoxels, dense, forSeeds, randomScene, testScene } from "../_testing.ts";
import type { Box } from "../maths/geometry.ts";
import { encodeTile } from "../traced/tile_image.ts";
import { BRICK_WORDS, brickVoxel, decodeBrick, encodeBrick, MAX_BRICK_WORDS } from "./brick.ts";
import { foldBrick, NOT_FOLDED, unfoldBrick } from "./folding.ts";
import { listArrivingBlocks, packBlocks, packFoldedBlocks, packStoredBlock, unfoldBlocks } from "./packed_blocks.ts";

Deno.test("a brick folds if it has at most 16 ids and 16 columns, and then reads and unfolds as it was", () => {
  const outcomes = new Set<number>();
  forSeeds(200, (random) => {
    const ids = [2, 4, 16, 40][random.integer(0, 3)]!, count = random.integer(1, 19);
    const columns = Array.from(
      { length: count },
      () => Array.from({ length: 8 }, () => 65535 - random.integer(1, ids)),
    );
    const chosen = Array.from({ length: 64 }, () => columns[random.integer(0, count - 1)]!);
    const voxels = Uint16Array.from({ length: 512 }, (_, i) => chosen[i & 7 | i >> 6 << 3]![i >> 3 & 7]!);
    const [plain, folded, again] = [0, 1, 2].map(() => new Int32Array(MAX_BRICK_WORDS).fill(~0));
    const width = encodeBrick(voxels, plain!);
    if (width < 0) return;
    const form = foldBrick(plain!, 0, width, folded!, 3), decoded = new Uint16Array(512);
    outcomes.add(form);
    assert.equal(form !== NOT_FOLDED, new Set(voxels).size <= 16 && new Set(chosen.map(String)).size <= 16);
    if (form === NOT_FOLDED) return;
    assert.equal(folded![3 + BRICK_WORDS[form]!], ~0);
    decodeBrick(folded!, 3, form, decoded);
    assert.deepEqual([decoded, voxels.map((_, i) => brickVoxel(folded!, 3, form, i))], [voxels, voxels]);
    unfoldBrick(folded!, 3, width, again!, 0);
    assert.deepEqual(again, plain);
  });
  assert.equal(outcomes.size, 4);
});

Deno.test("folded blocks are smaller, and the same to edits, to packing and to rays", () => {
  const bounds: Box = { min: [0, 0, 0], max: [64, 64, 64] }, traits = Uint8Array.of(0, 1, 1, 1, 1, 2, 2);
  forSeeds(4, (random) => {
    const plain = randomScene(random, bounds, 50), folded = testScene(bounds), remapped = testScene(bounds);
    plain.stamp([{ kind: "box", min: [3, 3, 3], max: [30, 5, 30], shell: 1, priority: "embed" }]);
    const large = packBlocks(plain.world), small = packFoldedBlocks(plain.world, bounds);
    assert.ok(small.length < large.length);
    assert.deepEqual(encodeTile(listArrivingBlocks(small), traits), encodeTile(listArrivingBlocks(large), traits));
    remapped.putBlocks(small, { remap: [0, 1, 2, 3, 4, 5, 6] });
    assertSameVoxels(dense(remapped.world), dense(plain.world));
    folded.write((writer) => writer.streamIn(listArrivingBlocks(small)));
    assert.deepEqual(packBlocks(folded.world), large);
    assert.deepEqual(unfoldBlocks(packStoredBlock(folded.world, { x: 0, y: 0, z: 0 })), large);
    for (let i = 0; i < 100; i++) {
      const x = random.integer(0, 63), y = random.integer(0, 15), z = random.integer(0, 63), id = random.integer(0, 2);
      assert.equal(folded.world.set(x, y, z, id), plain.world.set(x, y, z, id));
    }
    assertSameVoxels(dense(folded.world), dense(plain.world));
  });
});
