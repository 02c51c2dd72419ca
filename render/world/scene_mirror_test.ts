import {
  decodeBrick,
  indexIn16,
  indexIn8,
  type Primitive,
  Random,
  type Vec3,
  VoxelPalette,
  type VoxelScene,
} from "@coppice/voxel";
import { SOFT, SOLID, VolumeLayout } from "@coppice/voxel/internal/traced";
import { Streamer } from "@coppice/voxel/streaming";
import assert from "node:assert/strict";
import { Heap } from "./heap.ts";
import { SceneMirror } from "./scene_mirror.ts";
import type { TypeTable } from "./type_table.ts";

const { ENTRY_ADDRESS, ENTRY_DETAIL, ENTRY_UNIFORM, HEAP_ALIGNMENT, MASK_WORDS } = VolumeLayout;
const HEAP_BYTES = 2 ** 25;

const palette = new VoxelPalette();
const [SOIL, ROCK, BRICK] = ["soil", "rock", "brick"].map((name) => palette.intern(palette.materials.add({ name })));
const bounds = { min: [0, -64, 0], max: [1024, 64, 256] } as const;
const LAND: Primitive[] = [
  { kind: "box", min: bounds.min, max: [1024, -3, 256], shell: SOIL! },
  { kind: "ellipsoid", center: [512, 0, 128], radii: [500, 12, 20], shell: ROCK!, priority: "overlay" },
];

const tableOf = (use: (id: number) => number, sent = use) =>
  ({ use, allTraits: () => Uint8Array.from({ length: palette.size }, (_, id) => sent(id)) }) as unknown as TypeTable;
const ALL_SOLID = tableOf((id) => id && SOLID);

/** Rings, with a copy of each in a heap whose one buffer is a plain array. */
function mirroredRings(types = ALL_SOLID) {
  const words = new Int32Array(HEAP_BYTES / 4);
  const writeBuffer = (_: unknown, byte: number, data: Uint32Array, from: number, count: number) =>
    words.set(data.subarray(from, from + count), byte / 4);
  const limits = { maxBufferSize: HEAP_BYTES, maxStorageBufferBindingSize: HEAP_BYTES };
  const device = { limits, queue: { writeBuffer, submit() {} }, createBuffer: () => ({ size: HEAP_BYTES }) };
  const heap = new Heap(device as unknown as GPUDevice, {}, HEAP_BYTES);
  const generator = (tile: { stamp(primitives: Primitive[]): void }) => tile.stamp(LAND);
  const streamer = new Streamer({ generator, palette, bounds, voxelSize: 1, radius: 80, updateMs: 0 });
  const scenes = [streamer.scene, ...streamer.volumes.map(({ scene }) => scene)];
  const mirrors = scenes.map((scene) => new SceneMirror(scene, heap, types)), brick = new Uint16Array(512);

  /** The voxel that a ray would find, as `VolumeLayout` describes the way to it. */
  function traced({ grid }: SceneMirror, point: Vec3): number {
    if (!grid) return 0;
    const [x, y, z] = point.map((cell, axis) => cell - grid.corner[axis]!) as [number, number, number];
    if ([x, y, z].some((cell, axis) => cell < 0 || cell >> 10 >= grid.size[axis]!)) return 0;
    let address = grid.address;
    const chunk = (x >> 10) + grid.size[0] * ((y >> 10) + grid.size[1] * (z >> 10));
    for (const index of [chunk, indexIn16(x >> 6, y >> 6, z >> 6), indexIn8(x >> 3, y >> 3, z >> 3)]) {
      const entry = words[address + index]!;
      if (!(entry & ENTRY_DETAIL)) return entry & ENTRY_UNIFORM ? entry & 0xffff : 0;
      address = (entry & ENTRY_ADDRESS) * HEAP_ALIGNMENT;
    }
    decodeBrick(words, address + MASK_WORDS + 1, Math.log2(words[address + MASK_WORDS]! & 31), brick);
    return brick[indexIn8(x, y, z)]!;
  }

  function upload(): void {
    for (const mirror of mirrors) mirror.update();
    heap.flush();
  }

  function assertMirrored(point: Vec3): void {
    scenes.forEach((scene: VoxelScene, ring) => {
      const cell = point.map((voxel) => voxel >> ring) as unknown as Vec3;
      assert.equal(traced(mirrors[ring]!, cell), scene.get(...cell), `ring ${ring} at ${cell}`);
    });
  }
  return { streamer, words, heap, mirrors, upload, assertMirrored };
}

Deno.test("tiles go up a block a frame, and every frame shows just what the rings hold, edits included", async () => {
  const { streamer, heap, mirrors, upload, assertMirrored } = mirroredRings(), random = new Random(1);
  const somewhere = (x: number, range: number): Vec3 => [
    Math.max(random.integer(x - range, x + range), 0),
    random.integer(-14, 14),
    random.integer(0, 255),
  ];
  await streamer.settle([{ position: [450, 2, 128] }]);
  upload();
  let swaps = 0, largestUpload = 0;
  streamer.scene.onChange(({ streamed }) => swaps += Number(streamed ?? false));
  for (let frame = 0; frame < 900; frame++) {
    // The jumps cancel swaps that are part of the way up.
    const x = frame % 97 === 0 ? 1000 : Math.abs(450 - frame), before = heap.uploadedBytes;
    streamer.update([{ position: [x, 2, 128] }]);
    heap.flush();
    largestUpload = Math.max(largestUpload, heap.uploadedBytes - before);
    const edited = somewhere(x, 20);
    if (frame % 23 === 0 && streamer.isReady({ min: edited, max: edited })) streamer.scene.set(...edited, BRICK!);
    upload();
    assertMirrored(edited);
    for (let i = 0; i < 20; i++) assertMirrored(somewhere(x, 400));
    if (frame % 8 === 0) await new Promise((resume) => setTimeout(resume));
  }
  const edits = (await streamer.edits()).length;
  assert.ok(swaps > 8 && edits > 5, `${swaps} tiles and ${edits} edited blocks`);
  assert.ok(largestUpload > 0 && largestUpload < 32_000, `${largestUpload} bytes is more than a block`);
  streamer.close();
  for (const mirror of mirrors) mirror.release();
  assert.equal(heap.usedBytes, 0);
});

Deno.test("a swap itself uploads only tables, and one that is cancelled gives its memory back", async () => {
  const { streamer, heap, upload } = mirroredRings(), at = (x: number) => [{ position: [x, 2, 128] as const }];
  await streamer.settle(at(0));
  heap.flush();
  const prepared = heap.uploadedBytes;
  upload();
  const used = heap.usedBytes, tables = heap.uploadedBytes - prepared;
  assert.ok(tables < 4 * 2 * 17_000 && prepared > 3 * tables, `${prepared} bytes of blocks, and ${tables} of tables`);

  while (heap.usedBytes === used) {
    streamer.update(at(1000));
    await new Promise((resume) => setTimeout(resume));
  }
  await streamer.settle(at(0));
  upload();
  assert.equal(heap.usedBytes, used);
});

Deno.test("an edit that an earlier listener makes to a tile as it arrives is shown", async () => {
  const { streamer, heap, mirrors, upload, assertMirrored } = mirroredRings(), { scene } = streamer;
  mirrors[0]!.release();
  scene.onChange(({ streamed }) => streamed && scene.get(5, -20, 5) === SOIL && scene.set(5, -20, 5, BRICK!));
  mirrors[0] = new SceneMirror(scene, heap, ALL_SOLID);
  await streamer.settle([{ position: [0, 2, 0] }]);
  upload();
  assert.equal(scene.get(5, -20, 5), BRICK);
  assertMirrored([5, -20, 5]);
});

Deno.test("an edit counts as one even on whole blocks, and a tile does not", async () => {
  const { streamer, mirrors: [mirror] } = mirroredRings(), box = { min: [0, -64, 0], max: [64, 0, 64] } as const;
  await streamer.settle([{ position: [0, 2, 0] }]);
  assert.equal(mirror!.takeEdited(), undefined);
  streamer.scene.stamp([{ kind: "box", ...box, shell: BRICK!, priority: "embed" }]);
  assert.deepEqual(mirror!.takeEdited(), box);
});

Deno.test("a mirror that is released while a tile is going up takes no more memory", async () => {
  const { streamer, heap, mirrors } = mirroredRings(), viewers = [{ position: [0, 2, 128] as const }];
  while (heap.usedBytes === 0) {
    streamer.update(viewers);
    await new Promise((resume) => setTimeout(resume));
  }
  for (const mirror of mirrors) mirror.release();
  await streamer.settle(viewers);
  assert.equal(heap.usedBytes, 0);
});

Deno.test("blocks that come encoded fill the heap as if encoded here, and those of outdated traits are encoded again", async () => {
  const traitsOf = (id: number) => id && (id === ROCK ? SOFT : SOLID);
  const heapWith = async (sent: typeof traitsOf) => {
    let asked = 0;
    const { streamer, words, heap, upload } = mirroredRings(tableOf((id) => (asked++, traitsOf(id)), sent));
    await streamer.settle([{ position: [450, 2, 128] }]);
    upload();
    return { asked, words: words.subarray(0, heap.usedBytes / 4) };
  };
  const fresh = await heapWith(traitsOf), outdated = await heapWith((id) => id && SOFT);
  assert.ok(fresh.words.length > 10_000 && fresh.words.every((word, i) => word === outdated.words[i]));
  assert.ok(10 * fresh.asked < outdated.asked, `traits were asked for ${fresh.asked} and ${outdated.asked} times`);
});
