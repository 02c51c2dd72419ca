import { formatFault } from "@coppice/assets/faults";
import { Command } from "commander";
import { AlreadyReported } from "../cli/exit.ts";
import { addProjectArgument } from "../cli/options.ts";
import { counted } from "../cli/output.ts";
import { clearProgress, progress } from "../cli/progress.ts";

/** `coppice selftest`. */
export function selftestCommand(): Command {
  return addProjectArgument(new Command("selftest"))
    .description("check that editing leaves every other byte of a project's files alone (also --selftest)")
    .action(async (location: string) => {
      const { selftestProject } = await import("@coppice/assets");
      const { passed, faults } = await selftestProject(location, { onProgress: progress("Testing") });
      clearProgress();
      for (const fault of faults) console.error(formatFault(fault));
      const values = counted(passed.reduce((sum, file) => sum + file.values, 0), "value");
      console.log(
        `${counted(passed.length, "file")} came through byte for byte, with ${values} rewritten and restored`,
      );
      if (faults.some((fault) => fault.severity === "error")) throw new AlreadyReported();
    });
}
