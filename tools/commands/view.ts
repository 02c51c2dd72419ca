import type { Size } from "@coppice/render";
import { Command, Option } from "commander";
import { UsageError } from "../cli/exit.ts";
import { addProjectArgument, seedOption, setOption, sizeOption, workersOption } from "../cli/options.ts";
import { launch, type LaunchOptions, serverOptions } from "../server/launch.ts";
import { PRESETS, type ViewerSettings } from "../viewer/settings.ts";

interface ViewOptions extends ViewerSettings, LaunchOptions {
  readonly window?: boolean;
  readonly size: Size;
  readonly static?: string;
}

/** `coppice view`. */
export function viewCommand(): Command {
  const command = addProjectArgument(new Command("view"))
    .description("walk through a scene, and dig and build in it, in a browser or a window")
    .option("--scene <name>", "one of the project's scenes; by default the first")
    .option("--camera <name>", "where to start; by default where the save left off, or the first camera")
    .addOption(seedOption())
    .addOption(setOption())
    .addOption(new Option("--quality <preset>", "by default high, or low on a software driver").choices(PRESETS))
    .option("--fixed-resolution", "do not lower the resolution or the preset to hold the frame rate")
    .option("--fresh", "leave out the saved edits")
    .option("--cache", "keep generated tiles for the next visit: in the browser, or for a window in .coppice-tiles")
    .addOption(workersOption("one a core, up to five"))
    .addOption(new Option("--window", "open a native window instead of a browser").conflicts(["static", "port"]))
    .addOption(sizeOption({ width: 1280, height: 720 }))
    .addOption(new Option("--static <folder>", "write a site for any web host, instead of serving").conflicts("port"));
  for (const option of serverOptions()) command.addOption(option);
  return command.action(view);
}

async function view(location: string, options: ViewOptions, command: Command): Promise<void> {
  const { window, size, static: siteFolder, port, open, ...settings } = options;
  if (!window && command.getOptionValueSource("size") === "cli") throw new UsageError("--size goes only with --window");
  const { contentPaths, loadViewable } = await import("../viewer/check.ts");
  const project = await loadViewable(location, settings);
  if (window) return await (await import("../viewer/window/run_window.ts")).runWindow(location, settings, size);

  const { bundlePage } = await import("../server/bundle.ts"), { PAGE } = await import("../viewer/page.ts");
  await contentPaths(project); // Throws for what a browser may not be given.
  const site = { project: location, settings, page: await bundlePage({ ...PAGE, minify: siteFolder !== undefined }) };
  if (siteFolder === undefined) return await launch({ ...site, port, open, writable: [".coppice"] });
  await (await import("../viewer/static_site.ts")).writeSite(siteFolder, project, site);
  console.log(siteFolder);
}
