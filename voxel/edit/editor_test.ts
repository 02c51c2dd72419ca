import assert from "node:assert/strict";
import { deflateSync, inflateSync } from "fflate";
import {
  assertSameVoxels,
  cube,
  dense,
  forSeeds,
  MOSS,
  randomPrimitive,
  randomScene,
  SAP,
  STONE,
  testScene,
  vec,
  WATER,
} from "../_testing.ts";
import { add, type Box, forEachCell } from "../maths/geometry.ts";
import { VoxelScene } from "../scene/scene.ts";
import { summarize } from "../scene/summary.ts";
import type { Shape } from "../shapes/primitive.ts";
import { VoxelEditor } from "./editor.ts";

const BOUNDS: Box = { min: [-21, -18, -24], max: [19, 20, 17] };
const ball = (radius: number): Shape => ({ kind: "ellipsoid", center: [0, 0, 0], radii: [radius, radius, radius] });

Deno.test("fill, carve and paint change exactly the voxels of any primitive", () => {
  forSeeds(24, (random) => {
    const scene = randomScene(random, BOUNDS, 20), editor = new VoxelEditor(scene), shape = testScene(BOUNDS);
    const brush = randomPrimitive(random, 20), before = dense(scene.world), mode = random.integer(0, 3);
    shape.stamp([{ ...brush, priority: "rock" }]);
    const inside = dense(shape.world);
    [
      () => editor.fill(brush),
      () => editor.fill(brush, SAP),
      () => editor.carve(brush),
      () => editor.paint(brush, SAP),
    ][mode]!();
    const edited = (old: number, own: number) =>
      mode === 0 ? own : mode === 2 ? 0 : mode === 3 && (old === 0 || old === WATER) ? old : SAP;
    assertSameVoxels(dense(scene.world), before.map((old, i) => inside[i] ? edited(old, inside[i]!) : old));
  });
});

Deno.test("a paste puts a copy anywhere, with or without its air", () => {
  forSeeds(16, (random) => {
    const scene = randomScene(random, BOUNDS, 20), editor = new VoxelEditor(scene), air = random.next() < 0.5;
    const box = { min: vec(() => random.integer(-26, 0)), max: vec(() => random.integer(1, 22)) };
    const shift = vec(() => random.integer(-12, 12)), expected: number[] = [];
    forEachCell(BOUNDS, (...at) => {
      const from = add(at, shift), copied = scene.get(...from);
      const covered = from.every((value, i) => value >= box.min[i]! && value < box.max[i]!);
      expected.push(covered && (air || copied) ? copied : scene.get(...at));
    });
    editor.paste(editor.copy(box), [box.min[0] - shift[0], box.min[1] - shift[1], box.min[2] - shift[2]], { air });
    assertSameVoxels(dense(scene.world), Uint16Array.from(expected));
  });
});

Deno.test("a clipboard is plain data that brings its types to another palette", () => {
  const from = new VoxelEditor(testScene()), to = new VoxelEditor(new VoxelScene({ bounds: cube(999) }));
  from.fill({ kind: "box", ...cube(130), shell: SAP, top: MOSS });
  to.paste(structuredClone(from.copy(cube(140))), [-140, -140, -140]);
  assert.equal(to.scene.palette.size, 3);
  assert.equal(summarize(to.scene).hash, summarize(from.scene).hash);
});

Deno.test("undo and redo restore every voxel, step by step", () => {
  forSeeds(8, (random) => {
    const editor = new VoxelEditor(randomScene(random, { min: [-64, -20, -20], max: [64, 64, 64] }, 30));
    const states = [summarize(editor.scene).hash], brush = () => randomPrimitive(random, 30);
    const edits = [
      () => editor.fill(brush()),
      () => editor.carve(brush()),
      () => editor.paint(brush()),
      () => editor.fill({ kind: "box", ...cube(64) }, random.integer(0, 2)),
      () => editor.paste(editor.copy(cube(15)), vec(() => random.integer(-20, 20))),
    ];
    for (let i = 0; i < 5; i++) {
      editor.group(() => Array.from({ length: random.integer(1, 3) }, () => edits[random.integer(0, 4)]!()));
      const { hash } = summarize(editor.scene);
      if (hash !== states.at(-1)) states.push(hash);
    }
    for (
      const [step, hashes] of [["undo", states.toReversed()], ["redo", states], ["undo", states.toReversed()]] as const
    ) {
      for (const hash of hashes.slice(1)) {
        assert.ok(editor[step]());
        assert.equal(summarize(editor.scene).hash, hash);
      }
      assert.equal(editor[step](), undefined);
    }
  });
});

Deno.test("a squeezed history is one smaller step, which undoes and redoes them all", () => {
  forSeeds(6, (random) => {
    const scene = randomScene(random, BOUNDS, 20), editor = new VoxelEditor(scene), before = dense(scene.world);
    for (let i = 0; i < 5; i++) editor.fill(randomPrimitive(random, 20));
    const after = dense(scene.world), bytes = editor.historyBytes;
    editor.squeezeHistory({ pack: (raw) => deflateSync(raw), unpack: (packed) => inflateSync(packed) });
    assert.ok(editor.historyBytes < bytes);
    editor.undo();
    assertSameVoxels(dense(scene.world), before);
    editor.redo();
    assertSameVoxels(dense(scene.world), after);
  });
});

Deno.test("undo keeps what others wrote beside the edit, and a new edit ends redo", () => {
  const editor = new VoxelEditor(testScene()), { scene } = editor;
  editor.fill({ kind: "box", min: [0, 0, 0], max: [2, 2, 2] }, STONE);
  scene.set(5, 5, 5, MOSS);
  assert.deepEqual(editor.undo()?.box, { min: [0, 0, 0], max: [2, 2, 2] });
  assert.deepEqual([summarize(scene).counts, editor.canUndo, editor.canRedo], [new Map([[MOSS, 1]]), false, true]);
  assert.equal(editor.carve(ball(2)), undefined);
  assert.ok(editor.canRedo);
  editor.fill(ball(2), STONE);
  assert.ok(!editor.canRedo);
});

Deno.test("a vast brush carves and paints a vast, nearly empty world", () => {
  const editor = new VoxelEditor(testScene(cube(2 ** 30))), box = { min: [5, 5, 5], max: [6, 6, 6] };
  editor.scene.set(5, 5, 5, STONE);
  assert.deepEqual([editor.paint(ball(1e9), MOSS)?.box, editor.carve(ball(1e9))?.box], [box, box]);
});

Deno.test("history costs by the bricks changed, within its limit", () => {
  const editor = new VoxelEditor(testScene(), { historyBytes: 20_000 });
  editor.fill({ kind: "box", ...cube(256) }, STONE);
  assert.equal(editor.historyBytes, 512 * 20);
  editor.clearHistory();
  editor.carve(ball(16));
  assert.ok(editor.historyBytes <= 64 * 84);
  for (let radius = 17; radius < 22; radius++) editor.carve(ball(radius));
  assert.ok(editor.historyBytes <= 20_000 && editor.canUndo);
});

Deno.test("a group that throws can still be undone, and bad edits change nothing", () => {
  const editor = new VoxelEditor(testScene());
  assert.throws(() => editor.fill(ball(3)), /bare ellipsoid/);
  assert.throws(() => editor.carve(ball(NaN)), /radii/);
  assert.throws(() => editor.paste(editor.copy(cube(2)), [0.5, 0, 0]), /three whole numbers/);
  assert.throws(() => editor.copy({ min: [0.5, 0, 0], max: [4, 4, 4] }), /copy a box with min \[0.5, 0, 0\]/);
  assert.throws(() => editor.copy({ min: [5, 0, 0], max: [4, 4, 4] }), /copy a box with max .* at least min/);
  assert.ok(!editor.canUndo);
  assert.throws(() => editor.group(() => [editor.fill(ball(3), STONE), editor.undo()]), /during an edit/);
  editor.undo();
  assert.equal(editor.scene.world.bytes, 0);
});

Deno.test("a long history drops its oldest steps, and counts its bytes through undo and redo", () => {
  const stepBytes = 20, editor = new VoxelEditor(testScene(), { historyBytes: 100 * stepBytes }), { scene } = editor;
  const fillBrick = (x: number) => editor.group(() => scene.write((writer) => writer.fillBrick(x, 0, 0, STONE)));
  for (let x = 0; x < 250; x++) fillBrick(x);
  assert.equal(editor.historyBytes, 100 * stepBytes);
  while (editor.canUndo) editor.undo();
  assert.deepEqual(summarize(scene).bounds?.max, [8 * 150, 8, 8]);
  editor.redo();
  fillBrick(-1);
  assert.deepEqual([editor.historyBytes, editor.canRedo], [2 * stepBytes, false]);
});
