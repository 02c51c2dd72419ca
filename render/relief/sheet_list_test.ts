import { Random } from "@coppice/voxel";
import assert from "node:assert/strict";
import { SheetList } from "./sheet_list.ts";

Deno.test("a list that is sent in parts leaves in its buffer what sending it whole would", () => {
  const random = new Random(3), most = 24, list = new SheetList({ words: 2, volumeWord: 1, volumeShift: 8, most });
  const buffer = new Int32Array(2 * most), entries: { block: Int32Array; volume: number }[] = [];
  let sent = 0, whole = 0, before: number[] = [];
  const queue = {
    writeBuffer(_: unknown, byte: number, words: Int32Array, from: number, count: number) {
      buffer.set(words.subarray(from, from + count), byte / 4);
      sent += count;
    },
  } as unknown as GPUQueue;
  for (let round = 0; round < 400; round++) {
    const step = random.integer(0, 4), some = random.integer(0, entries.length);
    const block = new Int32Array(2 * random.integer(1, 4)).map(() => random.integer(0, 255));
    if (step < 2 && entries.length < 14) entries.push({ block, volume: 0 });
    else if (step === 2) entries.splice(some, 2);
    else if (step === 3 && entries[some]) entries[some].volume++;
    const expected: number[] = [];
    list.begin();
    for (const { block, volume } of entries) {
      list.add(block, volume);
      if (expected.length + block.length > 2 * most) continue;
      expected.push(...block.map((word, i) => i & 1 ? word | volume << 8 : word));
    }
    assert.equal(list.send(queue, () => ({} as GPUBuffer)), String(expected) !== String(before));
    assert.deepEqual([...buffer.subarray(0, 2 * list.count)], before = expected);
    whole += expected.length;
  }
  assert.ok(sent < whole / 2);
});
