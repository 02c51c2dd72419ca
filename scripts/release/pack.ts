// Builds an npm tarball of each package, with types: pack.ts [FOLDER]
import { cpSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import root from "../../package.json" with { type: "json" };
import { deno, type Package, PACKAGES, ROOT, run, temporaryFolder } from "../workspace.ts";
import { addBrowserCopies } from "./browser_copies.ts";
import { stage } from "./stage.ts";

const SIBLING = /(?:from |import |import\(|resolve\()"(@coppice\/\w+)/g;

/** What the command needs and `deno pack` leaves out. */
const COMMAND_FILES = ["tools/bin.mjs", "tools/deno.json", "tools/permissions.mjs", "tools/windows.mjs"];

/** The modules that are imported only for what they do. A bundler may leave out any other whose exports go unused. */
const SIDE_EFFECTS: Readonly<Record<string, string[]>> = { voxel: ["./disposal.js"], assets: ["./scene/worker.js"] };

/** Mends what `deno pack` wrote, drops what nothing needs, and returns the other packages that the rest imports. */
function mendSources(folder: string, siblings = new Set<string>()): Set<string> {
  for (const { name, isDirectory } of Deno.readDirSync(folder)) {
    const path = join(folder, name);
    if (isDirectory) mendSources(path, siblings);
    else if (/(\.js|(?<!\.d\.ts)\.d\.ts)$/.test(name)) {
      const text = Deno.readTextFileSync(path);
      for (const [, sibling] of text.matchAll(SIBLING)) siblings.add(sibling!);
      // It leaves the types of a module with no exports empty, and tsc does not take that for a module.
      if (text.trim() === "") Deno.writeTextFileSync(path, "export {};\n");
    } else if (name.endsWith(".ts")) Deno.removeSync(path); // A page's source, or the types of a `.d.ts`.
  }
  return siblings;
}

/** What `deno pack` leaves out of a manifest. */
function manifestOf(
  packed: { dependencies?: object },
  { folder, name, version }: Package,
  siblings: Set<string>,
): object {
  siblings.delete(name);
  const own = Object.fromEntries([...siblings].sort().map((sibling) => [sibling, version]));
  const command = { bin: { coppice: "bin.mjs" }, optionalDependencies: root.optionalDependencies };
  // The pages are bundled already.
  const others = Object.entries(packed.dependencies ?? {}).filter(([dependency]) => dependency !== "esbuild");
  return {
    ...packed,
    engines: root.engines,
    dependencies: { ...own, ...Object.fromEntries(others) },
    ...folder === "tools" ? command : { sideEffects: SIDE_EFFECTS[folder] ?? false },
  };
}

/** Writes the tarballs into a folder, and returns their paths. */
export async function pack(destination: string): Promise<string[]> {
  using staged = temporaryFolder();
  const extras = [...await stage(staged.path), ...COMMAND_FILES], tarballs: string[] = [];
  await Deno.mkdir(destination, { recursive: true });
  for (const member of PACKAGES) {
    using work = temporaryFolder();
    const source = join(staged.path, member.folder), unpacked = join(work.path, "package");
    await deno(["pack", "--no-source-maps", "--allow-dirty", "-o", join(work.path, "plain.tgz")], { cwd: source });
    await run("tar", ["-xzf", "plain.tgz"], { cwd: work.path });
    const path = join(unpacked, "package.json");
    const manifest = manifestOf(JSON.parse(await Deno.readTextFile(path)), member, mendSources(unpacked));
    const browser = member.folder === "assets" ? await addBrowserCopies(unpacked) : undefined;
    await Deno.writeTextFile(path, `${JSON.stringify({ ...manifest, browser }, null, 2)}\n`);
    await Deno.copyFile(join(ROOT, "LICENSE"), join(unpacked, "LICENSE"));
    for (const extra of member.folder === "tools" ? extras : []) {
      cpSync(join(staged.path, extra), join(unpacked, relative("tools", extra)), { recursive: true });
    }
    tarballs.push(resolve(destination, `coppice-${member.folder}-${member.version}.tgz`));
    await run("tar", ["-czf", tarballs.at(-1)!, "package"], { cwd: work.path });
  }
  return tarballs;
}

if (import.meta.main) console.log((await pack(Deno.args[0] ?? "out/npm")).join("\n"));
