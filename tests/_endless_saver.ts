// The process that the disk store's test kills: it adds a voxel, saves, prints how many are saved, and goes round.
import { type Box, summarize, type Vec3 } from "@coppice/voxel";
import { WorldSaver } from "@coppice/voxel/saves";
import { DiskSaveStore } from "@coppice/assets/disk-save-store";

/** The world of the test, across two regions. */
export const BOUNDS: Box = { min: [-64, 0, 0], max: [64, 64, 64] };

/** Where the voxel of each step goes. */
export function placeOfStep(step: number): Vec3 {
  return [step * 37 % 128 - 64, step >> 7 & 63, step >> 13];
}

if (import.meta.main) {
  // With no slack the file is rewritten every few saves, so kills land in that too.
  const saver = await WorldSaver.open(new DiskSaveStore(Deno.args[0]!), { slackBytes: 0 });
  const scene = (await saver.load())!, flint = scene.palette.intern(scene.palette.materials.put({ name: "flint" }));
  for (let step = summarize(scene).voxels;; step++) {
    scene.set(...placeOfStep(step), flint);
    await saver.save(scene);
    Deno.stdout.writeSync(new TextEncoder().encode(`${step + 1}\n`));
  }
}
