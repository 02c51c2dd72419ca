import { DiskFiles } from "@coppice/assets/disk";
import { Command } from "commander";
import { join } from "node:path";
import { writeOutput } from "../cli/output.ts";

/** `coppice index`. */
export function indexCommand(): Command {
  return new Command("index")
    .description("list a folder's files in coppice.index.json, so that it can be loaded over HTTP")
    .argument("<folder>", "a project's folder")
    .action(async (folder: string) => {
      const { INDEX_FILE, makeIndex } = await import("@coppice/assets");
      const path = join(folder, INDEX_FILE);
      await writeOutput(path, await makeIndex(new DiskFiles(), folder));
      console.log(path);
    });
}
