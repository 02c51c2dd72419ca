// Tries each way of installing Coppice for real, outside the checkout, and runs the trials that are too slow for the
// ordinary tests. It takes minutes, and needs npm, git, Chromium and npm's registry.
// To try some: deno test -A --no-check scripts/release/check.ts --filter tarballs
import { cpSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import manifest from "../../deno.json" with { type: "json" };
import { deno, ENTRY_POINTS, ROOT, run, temporaryFolder } from "../workspace.ts";
import { checkFelling } from "./felling_trials.ts";
import { checkGamePage, checkGameWindow } from "./game_trials.ts";
import { checkHooks } from "./hook_trials.ts";
import {
  checkDisposal,
  checkEsbuild,
  checkNewGame,
  checkNode,
  checkViteBuild,
  checkViteServer,
} from "./library_trials.ts";
import { pack } from "./pack.ts";
import { checkCommand, checkPages } from "./trials.ts";
import { unpack } from "./unpack.ts";

const LIBRARIES = ENTRY_POINTS.map(({ specifier }) => specifier).filter((name) => !/\/(tools|worker)$/.test(name));

async function install(folder: string, ...packages: string[]): Promise<string> {
  await Deno.writeTextFile(join(folder, "package.json"), JSON.stringify({ private: true, type: "module" }));
  await run("npm", ["install", "--prefer-offline", ...packages], { cwd: folder });
  return join(folder, "node_modules/.bin/coppice");
}

Deno.test("publishing", async () => {
  await deno(["task", "publish", "--dry-run"]);
});

Deno.test("the starter's trees fall", checkFelling);

Deno.test("hooks in a browser", checkHooks);

Deno.test("a game in a window", { ignore: Deno.build.os !== "linux" }, checkGameWindow);

Deno.test("the woodcutter in a browser", checkGamePage);

Deno.test("tarballs", async (test) => {
  using tarballs = temporaryFolder(), project = temporaryFolder();
  const cwd = project.path, esbuild = manifest.imports.esbuild.replace("npm:", "");
  const packed = await pack(tarballs.path), command = await install(cwd, ...packed, esbuild, "typescript@6", "vite@8");
  await test.step("the command", () => checkCommand(command, cwd));
  await test.step("the pages", () => checkPages(command, cwd));
  await test.step("the libraries that need no GPU, in the oldest Node", () => checkNode(cwd, LIBRARIES));

  cpSync(join(ROOT, "examples/browser"), cwd, { recursive: true });
  await test.step("the types hold under tsc", async () => {
    const lines = LIBRARIES.map((name, i) => `export * as library${i} from "${name}";`);
    lines.push("// @ts-expect-error: a size is a number", `(await import("@coppice/units")).setVoxelSize("1");`);
    await Deno.writeTextFile(join(cwd, "types.ts"), lines.join("\n"));
    const options = "--noEmit --strict --allowImportingTsExtensions --target esnext --module preserve".split(" ");
    await run("npx", ["tsc", ...options, "types.ts", "main.ts"], { cwd });
  });
  await test.step("the browser example, under vite", () => checkViteServer(cwd));
  await test.step("the browser example, from vite build", () => checkViteBuild(cwd));
  await test.step("the browser example, from esbuild", () => checkEsbuild(cwd));
  await test.step("a new game, under vite", () => checkNewGame(command, packed));
  await test.step("a program with `using`, where there is no Symbol.dispose", () => checkDisposal(cwd));
});

Deno.test("a git URL", async (test) => {
  using project = temporaryFolder();
  const command = await install(project.path, `git+${pathToFileURL(ROOT).href.replace(/\/$/, "")}`);
  await test.step("the command", () => checkCommand(command, project.path));
  await test.step("the pages", () => checkPages(command, project.path));
});

Deno.test("the executable", async (test) => {
  using project = temporaryFolder(), unpacked = temporaryFolder();
  const executable = join(project.path, "coppice"), runtime = Deno.env.get("DENORT_BIN");
  await deno(["task", "compile", executable]);
  // Deno itself can stand in for its runtime where that cannot be downloaded, but the result then starts as a Deno.
  const runs = runtime === undefined || /denort/.test(runtime), how = runs ? "" : ", from its unpacked files";
  const command = runs ? executable : unpack(executable, unpacked.path);
  await test.step(`the command${how}`, () => checkCommand(command, project.path));
  await test.step(`the pages${how}`, () => checkPages(command, project.path));
});
