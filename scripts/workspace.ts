// The packages of this repository, and how to run programs over them.
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import manifest from "../deno.json" with { type: "json" };

/** One thing that can be imported by name. */
export interface EntryPoint {
  /** Such as `@coppice/voxel/chunk`. */
  readonly specifier: string;
  /** Its file, from the root of the repository. */
  readonly path: string;
}

/** A member of the workspace. */
export interface Package {
  readonly folder: string;
  readonly name: string;
  readonly version: string;
  readonly entryPoints: readonly EntryPoint[];
}

/** The root of the repository. */
export const ROOT: string = fileURLToPath(new URL("..", import.meta.url));

/** Every package, each after those that it imports. */
export const PACKAGES: readonly Package[] = manifest.workspace.map((member) => {
  const folder = member.replace("./", "");
  const { name, version, exports } = JSON.parse(Deno.readTextFileSync(join(ROOT, folder, "deno.json")));
  const entryPoints = Object.entries<string>(exports)
    .map(([subpath, file]) => ({ specifier: name + subpath.slice(1), path: folder + file.slice(1) }));
  return { folder, name, version, entryPoints };
});

/** Every entry point of every package. */
export const ENTRY_POINTS: readonly EntryPoint[] = PACKAGES.flatMap(({ entryPoints }) => entryPoints);

/** Runs a program, by default in the root, and returns its standard output. If it fails, it throws all it printed. */
export async function run(program: string, args: string[], options: Deno.CommandOptions = {}): Promise<string> {
  const env = { NO_COLOR: "1", ...options.env };
  const { code, stdout, stderr } = await new Deno.Command(program, { cwd: ROOT, ...options, args, env }).output();
  const [out, errors] = [stdout, stderr].map((bytes) => new TextDecoder().decode(bytes));
  if (code !== 0) throw new Error(`${[program, ...args].join(" ")} exited with ${code}:\n${out}${errors}`);
  return out!;
}

/** As {@linkcode run}, for the Deno that is running this. */
export function deno(args: string[], options?: Deno.CommandOptions): Promise<string> {
  return run(Deno.execPath(), args, options);
}

/** The files under a folder of the repository, as sorted paths from its root. Hidden files and outputs are left out. */
export function filesUnder(folder: string): string[] {
  return [...Deno.readDirSync(join(ROOT, folder))]
    .filter(({ name }) => !/^(\..*|out|node_modules)$/.test(name))
    .flatMap(({ name, isDirectory }) => {
      const path = folder === "." ? name : `${folder}/${name}`;
      return isDirectory ? filesUnder(path) : [path];
    }).sort();
}

/** A temporary folder, which is removed at the end of a `using` block. */
export function temporaryFolder(): Disposable & { readonly path: string } {
  const path = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "coppice-" }));
  return { path, [Symbol.dispose]: () => Deno.removeSync(path, { recursive: true }) };
}
