import { loadProject, MemoryFiles, openScene, type OpenSceneOptions } from "@coppice/assets";
import assert from "node:assert/strict";
import { headStart, startWorkers } from "./head_start.ts";

const project = await loadProject("coppice.toml", {
  files: new MemoryFiles({
    "coppice.toml": `project = { materials = ["m.toml"], scenes = ["s.toml"] }`,
    "m.toml": `material = [{ name = "sand" }]`,
    "s.toml": `scene = { name = "hills", size = 400 }
      [terrain]
      stratum = [{ voxel = "sand" }]
      noise = [{ wavelength = 200, amplitude = 30 }]
      erosion = { cells = 32 }`,
  }),
});

async function altitudes(options: OpenSceneOptions) {
  const { altitude, streamer } = await openScene(project, undefined, options);
  streamer.close();
  return Array.from({ length: 40 }, (_, i) => altitude(9 * i - 180, 150 - 7 * i));
}

/** Erosion under a height function is never remembered. */
const afresh = (seed: number) => altitudes({ seed, height: ({ altitude }) => altitude, heightRange: [-1e3, 1e3] });

Deno.test("a level's erosion comes from a worker that was started ahead, and is what this thread would make", async () => {
  const workers: Worker[] = [], entry = import.meta.resolve("@coppice/assets/worker");
  const createWorker = () => workers[workers.length] = new Worker(entry, { type: "module" });
  using pool = startWorkers({ workers: 1, createWorker })!;
  assert.equal(workers.length, 1);
  let replies = 0;
  workers[0]!.addEventListener("message", ({ data }) => data.output && replies++);
  assert.equal(await headStart({ project, seed: 5 }, pool), project);
  const eroded = await altitudes({ seed: 5 });
  await Promise.resolve();
  assert.equal(replies, 1);
  assert.deepEqual(eroded, await afresh(5));
  assert.notDeepEqual(eroded, await altitudes({ seed: 6 }));
});

Deno.test("a head start that fails leaves the work, and its error, to the game", async () => {
  const pool = startWorkers({ workers: 1, createWorker: () => ({ postMessage() {}, terminate() {} }) as never })!;
  await headStart({ project, seed: 7 }, pool);
  pool.close();
  assert.deepEqual(await altitudes({ seed: 7 }), await afresh(7));
  assert.equal(await headStart({ project: "no/such/project" }, undefined), "no/such/project");
});
