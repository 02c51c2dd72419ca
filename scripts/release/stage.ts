// A copy of the workspace with its pages bundled, from which tarballs and the executable are made.
import { cpSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { PAGE as EDITOR } from "../../tools/editor/page.ts";
import { bundlePage } from "../../tools/server/bundle.ts";
import { PAGE as VIEWER } from "../../tools/viewer/page.ts";
import { PACKAGES, ROOT } from "../workspace.ts";

/**
 * Copies the packages into a folder, and returns the folders in it that hold a bundled page. The tools serve those
 * instead of running esbuild, which needs the pages' sources on a real disk.
 */
export async function stage(folder: string): Promise<string[]> {
  for (const path of ["deno.json", "deno.lock", ...PACKAGES.map(({ folder }) => folder)]) {
    cpSync(join(ROOT, path), join(folder, path), { recursive: true });
  }
  const pages: string[] = [];
  for (const page of [VIEWER, EDITOR]) {
    const built = join(relative(ROOT, dirname(fileURLToPath(page.html))), "built");
    await Deno.mkdir(join(folder, built));
    for (const [name, bytes] of await bundlePage({ ...page, minify: true })) {
      await Deno.writeFile(join(folder, built, name), bytes);
    }
    pages.push(built);
  }
  return pages;
}
