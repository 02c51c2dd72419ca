// From the command line to a finished picture, in a process of its own.
import { coppice, scratch } from "../../tools/_run.ts";
import { rootPath } from "../support/paths.ts";

export async function benchCommand(): Promise<Record<string, number>> {
  using folder = scratch();
  const figures: Record<string, number> = {};
  for (const example of ["wood", "moor"]) {
    const start = performance.now(), picture = ["--size", "320x180", "--samples", "1", "-o", `${folder.path}/a.png`];
    const { code, stderr } = await coppice("render", rootPath(`examples/${example}`), ...picture);
    if (code !== 0) throw new Error(`Cannot time the ${example}: ${stderr}`);
    figures[`${example}_command_ms`] = performance.now() - start;
  }
  return figures;
}
