// The records of released content. Each release has a project, and a file of hashes for it and for its new starter content.
import { loadProject, type Project } from "@coppice/assets";
import { type Build, fingerprintModel, measureModel, measureProp, measureVoxelType } from "./_measure.ts";

/** How each table of hashes is measured. */
export const MEASURES = {
  voxelTypes: measureVoxelType,
  models: (project: Project, name: string): string => measureModel(project, name, 1),
  fingerprints: fingerprintModel,
  props: measureProp,
  fitted: (project: Project, name: string): string => measureModel(project, name, 2, { height: 90, spread: 70 }),
};

export type Table = keyof typeof MEASURES;

/** The hashes of one project. */
export type Pinned = Partial<Record<Table, Record<string, string>>> & {
  scenes?: { build: Build; expected: Record<string, string> }[];
};

/** What ends the names of each release's project and hashes: its version, as in `-0.2.0`, or for the first nothing. */
export const SUFFIXES: readonly string[] = Array.from(Deno.readDirSync(import.meta.dirname!), ({ name }) => name)
  .flatMap((name) => /^project(.*)/.exec(name)?.[1] ?? []).sort();

export function hashesOf(suffix: string): Record<"starter" | "frozen", Pinned> {
  return JSON.parse(Deno.readTextFileSync(new URL(`hashes${suffix}.json`, import.meta.url)));
}

export function frozenProject(suffix: string): Promise<Project> {
  return loadProject(new URL(`project${suffix}`, import.meta.url));
}
