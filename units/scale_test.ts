import assert from "node:assert/strict";
import {
  blockSize,
  brickSize,
  chunkSize,
  metresToVoxels,
  setVoxelSize,
  voxelAt,
  voxelSize,
  voxelsToMetres,
} from "./mod.ts";

Deno.test("setVoxelSize returns the previous size and scales the hierarchy", () => {
  assert.equal(setVoxelSize(1 / 16), 1 / 64);
  assert.deepEqual([voxelSize(), brickSize(), blockSize(), chunkSize()], [1 / 16, 0.5, 4, 64]);
  assert.equal(setVoxelSize(1 / 4096), 1 / 16);
  assert.equal(setVoxelSize(16), 1 / 4096);
  assert.equal(setVoxelSize(1 / 64), 16);
});

Deno.test("setVoxelSize refuses sizes out of range and keeps the size it had", () => {
  for (const size of [0, -1, 1 / 4097, 16.001, NaN, Infinity]) assert.throws(() => setVoxelSize(size), RangeError);
  assert.equal(voxelSize(), 1 / 64);
});

Deno.test("conversions follow the default size or a given one, and floor at negative coordinates", () => {
  assert.equal(metresToVoxels(1.5), 96);
  assert.equal(voxelsToMetres(96), 1.5);
  assert.equal(metresToVoxels(1.5, 1), 1.5);
  assert.equal(voxelAt(-0.001), -1);
  assert.equal(voxelAt(1 / 64), 1);
});

Deno.test("a voxel's own corner lies in it, at sizes that are not powers of two", () => {
  for (const size of [0.1, 0.05, 0.03, 1 / 3]) {
    for (let voxel = -200; voxel <= 200; voxel++) {
      assert.equal(voxelAt(voxelsToMetres(voxel, size), size), voxel);
      assert.equal(voxelAt(voxel * size - 1e-9, size), voxel - 1);
    }
  }
  assert.equal(voxelAt(0.3, 0.1), 3);
});
