// Stamping the wood's oak against the plain reference; then carving, casting rays at and saving it on its ground.
import assert from "node:assert/strict";
import { loadProject } from "@coppice/assets";
import {
  type Box,
  type PrimitiveSet,
  Random,
  summarize,
  VoxelEditor,
  type VoxelPalette,
  VoxelScene,
} from "@coppice/voxel";
import { MemorySaveStore, WorldSaver } from "@coppice/voxel/saves";
import { referenceStamp } from "../../voxel/stamp/_reference.ts";
import { bestOf } from "./_timing.ts";

const WOOD = new URL("../../examples/wood", import.meta.url);
const CARVES = 200, RAYS = 50_000, SLICE = 16;

/** The median time to carve a ball half a metre across out of fresh ground, with undo. */
function carveMs(scene: VoxelScene, ground: (x: number, z: number) => number): number {
  const editor = new VoxelEditor(scene), radius = 0.25 / scene.world.voxelSize;
  const times = Array.from({ length: CARVES }, (_, i) => {
    const x = i % 15 * 61.3 - 450, z = Math.floor(i / 15) * 61.3 - 450;
    const carve = bestOf(
      1,
      () => editor.carve({ kind: "ellipsoid", center: [x, ground(x, z), z], radii: [radius, radius, radius] }),
    );
    assert.ok(carve.result);
    return carve.ms;
  });
  return times.sort((a, b) => a - b)[CARVES / 2]!;
}

function rayMicroseconds(scene: VoxelScene): number {
  const random = new Random(1), spread = () => random.between(-1, 1);
  const { ms } = bestOf(2, () => {
    for (let i = 0; i < RAYS; i++) scene.raycast([400, 110, 400], [spread() - 1, spread(), spread() - 1]);
  });
  return ms * 1000 / RAYS;
}

async function saving(scene: VoxelScene): Promise<Record<string, number>> {
  const store = new MemorySaveStore();
  await using saver = await WorldSaver.open(store);
  const save = async () => {
    const start = performance.now(), before = store.toBytes()?.length ?? 0;
    await saver.save(scene);
    return [performance.now() - start, store.toBytes()!.length - before] as const;
  };
  const [wholeMs, wholeBytes] = await save();
  new VoxelEditor(scene).carve({ kind: "ellipsoid", center: [0, 60, 0], radii: [16, 16, 16] });
  const [editMs, editBytes] = await save();
  return { save_whole_ms: wholeMs, save_whole_bytes: wholeBytes, save_carve_ms: editMs, save_carve_bytes: editBytes };
}

/** The reference is too slow to wait for over a whole oak, so the two take turns on every eighth slice of it. */
function againstReference(oak: PrimitiveSet, palette: VoxelPalette): number {
  const { min, max } = oak.bounds()!;
  let fastMs = 0, plainMs = 0;
  for (let x = Math.floor(min[0] / SLICE) * SLICE; x < max[0]; x += 8 * SLICE) {
    const bounds: Box = { min: [x, min[1], min[2]], max: [x + SLICE, max[1], max[2]] };
    const fast = new VoxelScene({ bounds, palette }), plain = new VoxelScene({ bounds, palette });
    fastMs += bestOf(1, () => fast.stamp(oak)).ms;
    plainMs += bestOf(1, () => referenceStamp(plain.world, oak, palette.flags())).ms;
    assert.deepEqual(summarize(fast), summarize(plain), "the two oaks differ");
  }
  return plainMs / fastMs;
}

export async function benchStamping(): Promise<Record<string, number>> {
  const { library } = await loadProject(WOOD), { palette } = library, oak = library.instantiate("oak", [0, 0, 0], 1);
  const { ms, result: scene } = bestOf(4, () => {
    const scene = new VoxelScene({ bounds: { min: [-2048, -256, -2048], max: [2048, 4096, 2048] }, palette });
    scene.stamp(oak);
    return scene;
  });
  const figures = {
    stamp_oak_primitives: oak.size,
    stamp_oak_bytes: scene.world.bytes,
    stamp_oak_ms: ms,
    stamp_oak_vs_reference: againstReference(oak, palette),
  };

  const ground = (x: number, z: number) => 9 * Math.sin(x / 50) * Math.cos(z / 70);
  const strata = [{ voxel: 1, thickness: 2 }, { voxel: 2, thickness: 10 }, { voxel: 3 }];
  scene.buildTerrain({ height: ground, strata }, { clip: { min: [-512, -256, -512], max: [512, 64, 512] } });
  return {
    ...figures,
    raycast_us: rayMicroseconds(scene),
    carve_ball_ms: carveMs(scene, ground),
    ...await saving(scene),
  };
}
