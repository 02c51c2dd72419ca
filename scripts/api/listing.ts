// The listing of the public API, and what differs between two of them.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { deno, ENTRY_POINTS, ROOT } from "../workspace.ts";
import { type DocNode, isInternal, signatures } from "./signatures.ts";

/** Where the released listing is kept. */
export const LISTING_FILE: string = join(ROOT, "docs/api.txt");

const HEADER = "# The public API of each entry point. `deno task api` writes this file; see contributing.md.";

/** The listing of the sources as they are. A name that its package's main entry has is written out only there. */
export async function currentListing(): Promise<string> {
  const lines = [HEADER], homes = new Map<string, string>();
  for (const { specifier, path } of ENTRY_POINTS) {
    // Given several entry points, Deno would describe what they share under only one, which may be internal.
    const { nodes } = JSON.parse(await deno(["doc", "--json", path]));
    const { module_doc, symbols = [] }: DocNode = nodes[pathToFileURL(join(ROOT, path)).href];
    if (isInternal(module_doc)) continue;
    // Types that a package passes on from another are listed with that one.
    const folder = pathToFileURL(join(ROOT, path.split("/")[0]!, "/")).href;
    lines.push("", `module ${specifier}`);
    for (const { name, declarations } of (symbols as DocNode[]).toSorted((a, b) => a.name < b.name ? -1 : 1)) {
      // Callers see the overloads of a function, and not its implementation.
      const overloads = declarations.filter((each: DocNode) => each.kind === "function" && !each.def.hasBody);
      for (const declaration of overloads.length ? overloads : declarations) {
        if (isInternal(declaration.jsDoc) || !declaration.location.filename.startsWith(folder)) continue;
        const own = signatures(name, declaration);
        const key = `${specifier.split("/")[1]} ${own.join()}`, home = homes.get(key);
        lines.push(...home ? [`export ${name}`] : own);
        homes.set(key, home ?? specifier);
      }
    }
  }
  return `${lines.join("\n")}\n`;
}

/** The lines that one listing has and another lacks, each after its module and, for a member, its owner. */
export function missingFrom(other: string, listing: string): string[] {
  const present = new Set(facts(other));
  return facts(listing).filter((fact) => !present.has(fact));
}

function facts(listing: string): string[] {
  let module = "", owner = "";
  return listing.split(/\r?\n/).filter((line) => line && !line.startsWith("#")).map((line) => {
    if (line.startsWith("module ")) return module = line.slice("module ".length);
    if (line.startsWith(" ")) return `${module}: ${owner}: ${line.trim()}`;
    owner = /^\w+ (\w+)/.exec(line)![1]!;
    return `${module}: ${line}`;
  });
}
