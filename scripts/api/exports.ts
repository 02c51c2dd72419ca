// What each public entry point exports, according to `deno doc`.
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { deno, type EntryPoint, type Package, PACKAGES, ROOT } from "../workspace.ts";
import { type DocNode, isInternal } from "./signatures.ts";

/** One declaration that an entry point exports. An overloaded function has one for each overload. */
export interface Export {
  readonly name: string;
  readonly declaration: DocNode;
  /** Whether it is only passed on: a type of another package, or the type of a value that another entry point has. */
  readonly passedOn: boolean;
}

/** An entry point that is not tagged `@internal`. */
export interface PublicModule {
  readonly specifier: string;
  readonly package: Package;
  /** Sorted by name, without what is tagged `@internal`. */
  readonly exports: readonly Export[];
  /** The names of its exports that are tagged `@internal`. */
  readonly internal: readonly string[];
}

/** Every public entry point, each package's main one first. */
export async function publicModules(): Promise<PublicModule[]> {
  const modules = [];
  for (const owner of PACKAGES) {
    // Given several entry points, Deno would describe what they share under only one, which may be internal.
    for (const entryPoint of owner.entryPoints) modules.push(await readModule(entryPoint, owner));
  }
  return modules.filter((module) => module !== undefined);
}

/** What one entry point exports, or `undefined` if all of it is internal. */
export async function readModule({ specifier, path }: EntryPoint, owner: Package): Promise<PublicModule | undefined> {
  const urlOf = (path: string) => pathToFileURL(resolve(ROOT, path)).href, folder = `${urlOf(owner.folder)}/`;
  const { nodes } = JSON.parse(await deno(["doc", "--json", path]));
  const { module_doc, symbols = [] }: DocNode = nodes[urlOf(path)];
  if (isInternal(module_doc)) return undefined;
  const exports: Export[] = [], internal: string[] = [], values = await import(urlOf(path));
  for (const { name, declarations } of (symbols as DocNode[]).toSorted((a, b) => a.name < b.name ? -1 : 1)) {
    const shown = visible(declarations);
    if (shown.length === 0) internal.push(name);
    for (const declaration of shown) {
      const typeOnly = /^(class|function|variable)$/.test(declaration.kind) && !(name in values);
      exports.push({ name, declaration, passedOn: typeOnly || !declaration.location.filename.startsWith(folder) });
    }
  }
  return { specifier, package: owner, exports, internal };
}

/** Callers see the overloads of a function, and not its implementation. */
function visible(declarations: DocNode[]): DocNode[] {
  const overloads = declarations.filter(({ kind, def }) => kind === "function" && !def.hasBody);
  return (overloads.length ? overloads : declarations).filter(({ jsDoc }) => !isInternal(jsDoc));
}
