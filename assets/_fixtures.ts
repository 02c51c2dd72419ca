// Content and helpers that the tests of this package share.
import assert from "node:assert/strict";
import { type Primitive, summarize, VoxelScene, type WorldSummary } from "@coppice/voxel";
import { AssetLibrary } from "./asset_library.ts";
import { MemoryFiles } from "./files/mod.ts";
import { ContentError, type Fault, formatFault } from "./toml/mod.ts";

/** The first line of a fault. */
export const headline = (fault: Fault): string => formatFault(fault).split("\n")[0]!;

/** A library with a few plain materials, and the warnings that it gives. */
export function testLibrary(files: Record<string, string | Uint8Array> = {}): AssetLibrary & { warnings: string[] } {
  const warnings: string[] = [];
  const library = new AssetLibrary(undefined, undefined, {
    files: new MemoryFiles(files),
    onWarning: (warning) => warnings.push(headline(warning)),
  });
  for (const name of ["stone", "moss", "bark", "sap"]) library.materials.add({ name });
  return Object.assign(library, { warnings });
}

/** The text of a model whose parts are given as the insides of inline tables. */
export function modelText(parts: readonly string[], head: string = ""): string {
  return `part = [\n${parts.map((part) => `{ ${part} },\n`).join("")}]\nmodel.name = "m"\n${head}`;
}

/** The first line of each fault of a load that must fail. */
export async function faultsOf(load: () => unknown): Promise<string[]> {
  try {
    await load();
  } catch (error) {
    assert.ok(error instanceof ContentError, error as Error);
    return error.faults.map(headline);
  }
  assert.fail("the load succeeded");
}

/** Asserts that each line matches its pattern, and that there are no others. */
export function assertLines(lines: readonly string[], patterns: readonly RegExp[]): void {
  assert.equal(lines.length, patterns.length, lines.join("\n"));
  patterns.forEach((pattern, i) => assert.match(lines[i]!, pattern));
}

/** Stamps primitives into an empty world, and sums it up with its counts by material. */
export function stamped(
  { palette }: AssetLibrary,
  primitives: Iterable<Primitive>,
): WorldSummary & { scene: VoxelScene; materials: Record<string, number> } {
  const scene = new VoxelScene({ bounds: { min: [-9999, -9999, -9999], max: [9999, 9999, 9999] }, palette });
  scene.stamp(primitives);
  const summary = summarize(scene), materials: Record<string, number> = {};
  for (const [id, count] of summary.counts) {
    const { name } = palette.material(id);
    materials[name] = (materials[name] ?? 0) + count;
  }
  return { ...summary, scene, materials };
}
