// A save of a scene is edits laid over regenerated ground, so released content must grow the same voxels for ever.
// Each file of hashes was taken with the code of its release. If one of these tests fails, mend the code and never the
// hash: new behaviour goes behind a new key, and a better starter model takes a new name.
import assert from "node:assert/strict";
import { loadProject, starterUrl } from "@coppice/assets";
import { measureScene } from "./_measure.ts";
import { frozenProject, hashesOf, MEASURES, SUFFIXES, type Table } from "./_records.ts";

const starter = await loadProject(starterUrl());

for (const suffix of SUFFIXES) {
  const projects = { starter, frozen: await frozenProject(suffix) }, hashes = hashesOf(suffix);

  for (const which of ["starter", "frozen"] as const) {
    const { scenes = [], ...tables } = hashes[which], project = projects[which];

    for (const [table, pinned] of Object.entries(tables)) {
      Deno.test(`hashes${suffix}.json holds the ${which} project's ${table}`, async () => {
        // All is measured before it is compared, so that a failure shows everything that has changed.
        const measured: Record<string, string> = {};
        for (const name of Object.keys(pinned)) measured[name] = await MEASURES[table as Table](project, name);
        assert.deepEqual(measured, pinned);
      });
    }

    for (const { build, expected } of scenes) {
      Deno.test(`hashes${suffix}.json holds the tiles and fingerprint of ${JSON.stringify(build)}`, async () => {
        assert.deepEqual(await measureScene(project, build), expected);
      });
    }
  }
}
