import { roundTrip } from "../document/round_trip.ts";
import { defaultFiles, FileError, toPath } from "../files/mod.ts";
import { LIMITS } from "../limits.ts";
import { ContentError, type Fault, Report } from "../toml/mod.ts";
import type { ProjectOptions } from "./project.ts";
import { readProjectTables } from "./tables.ts";

/** How to test a project's files. */
export interface SelftestOptions extends Pick<ProjectOptions, "files"> {
  /** Is told how many of the files have been tested. */
  readonly onProgress?: (done: number, total: number) => void;
}

/** What testing a project's files found. */
export interface Selftest {
  /** The files that came through byte for byte, each with how many of its values were rewritten and restored. */
  readonly passed: readonly { readonly path: string; readonly values: number }[];
  /** Files that could not be read, are not TOML or did not come through, and faults of the project file. */
  readonly faults: readonly Fault[];
}

/**
 * Takes each of a project's files through `TomlDocument`: every value is rewritten and restored, keys and tables are
 * added and removed, and the bytes must then be as they were. Nothing is written.
 */
export async function selftestProject(location: string | URL, options: SelftestOptions = {}): Promise<Selftest> {
  const { files = defaultFiles(), onProgress } = options;
  const report = new Report();
  const sources = (await readProjectTables(toPath(location), { files, report }))?.sources ?? [];
  const passed = [];
  for (const [done, { path }] of sources.entries()) {
    onProgress?.(done, sources.length);
    try {
      passed.push({ path, values: roundTrip(await files.read(path, LIMITS.fileBytes), path) });
    } catch (error) {
      // Reading the project has reported those that cannot be read or parsed.
      if (!(error instanceof FileError || error instanceof ContentError) || report.errorCount === 0) {
        report.error(path, `the file does not round-trip: ${(error as Error).message}`);
      }
    }
  }
  return { passed, faults: report.faults };
}
