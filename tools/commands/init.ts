import { Command } from "commander";

/** `coppice init`. */
export function initCommand(): Command {
  return new Command("init")
    .description("write a small commented project that renders at once; it overwrites nothing")
    .argument("<folder>", "where to put it; it is made if need be")
    .action(async (folder: string) => {
      const { writeNewProject } = await import("../init/new_project.ts");
      console.log((await writeNewProject(folder)).join("\n"));
      console.error(`Draw it with: coppice render ${/\s/.test(folder) ? `"${folder}"` : folder} -o glade.png`);
    });
}
