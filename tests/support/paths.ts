import { fileURLToPath } from "node:url";

/** A path from the root of the repository, wherever the tests are run from. */
export function rootPath(path: string): string {
  return fileURLToPath(new URL(`../../${path}`, import.meta.url));
}
