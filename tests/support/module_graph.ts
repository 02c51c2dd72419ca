// What imports what, as Deno sees it.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { deno, ROOT, temporaryFolder } from "../../scripts/workspace.ts";

/** One import of a module. */
export interface Import {
  /** As it is written. */
  readonly specifier: string;
  /** A path from the root of the repository; for anything else, its name with `npm:` or `node:`. */
  readonly target: string;
  /** Whether it is loaded with its importer: neither only for types, nor by `import()`. */
  readonly eager: boolean;
}

/** The imports of each module, by its path from the root of the repository. */
export type ModuleGraph = ReadonlyMap<string, readonly Import[]>;

interface Info {
  modules: {
    specifier: string;
    dependencies?: { specifier: string; isDynamic?: boolean; code?: Resolved; type?: Resolved }[];
  }[];
}
type Resolved = { specifier?: string };

const ROOT_URL = pathToFileURL(ROOT).href;

const nameOf = (url: string) => url.replace(ROOT_URL, "").replace(/^npm:\/?(@?[^@]+)@.*/, "npm:$1");

/** The graph of some files and of all that they import. */
export async function moduleGraph(paths: readonly string[]): Promise<ModuleGraph> {
  using folder = temporaryFolder();
  const entry = join(folder.path, "all.ts");
  await Deno.writeTextFile(entry, paths.map((path) => `import "${ROOT_URL}${path}";\n`).join(""));
  const { modules }: Info = JSON.parse(await deno(["info", "--json", "--config", "deno.json", entry]));
  return new Map(modules.map(({ specifier, dependencies = [] }) => [
    nameOf(specifier),
    dependencies.map(({ specifier, isDynamic, code, type }) => ({
      specifier,
      target: nameOf((code ?? type)?.specifier ?? specifier),
      eager: code !== undefined && !isDynamic,
    })),
  ]));
}

/** Everything that importing a module loads, itself included. */
export function loadedBy(graph: ModuleGraph, path: string): string[] {
  const loaded = new Set([path]);
  for (const module of loaded) for (const { target, eager } of graph.get(module) ?? []) if (eager) loaded.add(target);
  return [...loaded].sort();
}
