import { Command } from "commander";
import { join } from "node:path";
import { writeOutput } from "../cli/output.ts";

/** `coppice schemas`. */
export function schemasCommand(): Command {
  return new Command("schemas")
    .description("write the JSON Schema of each kind of content file, for text editors")
    .argument("<folder>", "where to put them, such as a project's schemas folder")
    .action(async (folder: string) => {
      const { schemaFiles } = await import("../init/new_project.ts");
      for (const [name, text] of schemaFiles()) {
        await writeOutput(join(folder, name), text);
        console.log(join(folder, name));
      }
    });
}
