import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { loadProject } from "@coppice/assets";
import { coppice, scratch } from "../_run.ts";
import { YARD } from "../viewer/_fixtures.ts";
import { contentPaths } from "../viewer/check.ts";
import { writeSite } from "../viewer/static_site.ts";

Deno.test("view reports a wrong name or wrong usage in the terminal, before it serves anything", async () => {
  using project = scratch(YARD);
  const camera = await coppice("view", project.path, "--camera", "gait");
  assert.deepEqual([camera.code, camera.stdout], [1, ""]);
  assert.match(camera.stderr, /"gait".*gate, tree or sky/);
  assert.equal((await coppice("view", project.path, "--size", "9x9")).code, 2);
});

Deno.test("content from outside the project's folder is refused for a browser", async () => {
  using root = scratch({
    "project/coppice.toml": `project = { name = "p", materials = ["../shared.toml"] }`,
    "shared.toml": `material = [{ name = "chalk" }]`,
  });
  await assert.rejects(contentPaths(await loadProject(`${root.path}/project`)), /\.\.\/shared\.toml.*project's folder/);
});

Deno.test("a site replaces only an earlier site's files, and publishes a save unless it is fresh", async () => {
  using folder = scratch({ ...YARD, "saves/yard.coppice": "save" });
  using out = scratch();
  const project = await loadProject(folder.path), has = (path: string) => existsSync(`${out.path}/${path}`);
  const write = (to: string, script: string, fresh: boolean) =>
    writeSite(to, project, { project: folder.path, page: new Map([[script, new Uint8Array()]]), settings: { fresh } });
  await assert.rejects(write(folder.path, "old.js", false), /holds other files/);

  await write(out.path, "old.js", false);
  assert.ok(has("project/saves/yard.coppice") && has("project/models/tree.toml") && has("starter/coppice.toml"));
  Deno.writeTextFileSync(`${out.path}/CNAME`, "");
  await write(out.path, "new.js", true);
  assert.deepEqual(["old.js", "project/saves/yard.coppice", "new.js", "CNAME"].map(has), [false, false, true, true]);
});
