import { Command, InvalidArgumentError } from "commander";
import { UsageError } from "../cli/exit.ts";
import { addProjectArgument, seedOption, workersOption } from "../cli/options.ts";
import { onStopSignal } from "../cli/signals.ts";
import { describeError } from "../describe_error.ts";
import { announce, type LaunchOptions, serverOptions } from "../server/launch.ts";
import type { ViewerSettings } from "../viewer/settings.ts";

interface Options extends Pick<ViewerSettings, "scene" | "seed" | "workers">, LaunchOptions {
  readonly host?: string;
  readonly url?: URL;
  readonly cert?: string;
  readonly key?: string;
}

/** `coppice serve`. */
export function serveCommand(): Command {
  const command = addProjectArgument(new Command("serve"))
    .description("share a scene, so that several people can walk, dig and build in it from their browsers")
    .option("--scene <name>", "one of the project's scenes; by default the first")
    .addOption(seedOption())
    .addOption(workersOption("one a core, up to five"))
    .option("--host <address>", "the address to listen on, such as 0.0.0.0; by default 127.0.0.1")
    .option("--cert <file>", "a certificate in PEM, to serve HTTPS, which WebGPU needs on other machines")
    .option("--key <file>", "the certificate's private key, in PEM")
    .option("--url <address>", "where visitors reach it, if that is through a proxy or by a name", webAddress);
  for (const option of serverOptions()) command.addOption(option);
  return command.action(share);
}

function webAddress(text: string): URL {
  const url = URL.parse(text.replace(/\/?$/, "/"));
  if (url && /^https?:$/.test(url.protocol) && url.href === url.origin + url.pathname) return url;
  throw new InvalidArgumentError("It must be an address such as https://example.org/world/");
}

function readPem(path: string): Promise<string> {
  return Deno.readTextFile(path).catch((cause) => {
    throw new Error(`Cannot read ${path}: ${describeError(cause)}`, { cause });
  });
}

async function share(location: string, { scene, seed, workers, cert, key, ...options }: Options): Promise<void> {
  if (!cert !== !key) throw new UsageError("--cert and --key go together");
  const tls = cert && key ? { cert: await readPem(cert), key: await readPem(key) } : undefined;
  const { contentPaths, loadViewable } = await import("../viewer/check.ts"),
    { PAGE } = await import("../viewer/page.ts");
  const { bundlePage } = await import("../server/bundle.ts"), { serve } = await import("../server/server.ts");
  const { SharedWorld } = await import("../server/shared_world.ts");
  const { projectFile } = await (await import("../server/site.ts")).openProjectFolder(location);
  const project = await loadViewable(location, { scene }), paths = await contentPaths(project);
  const page = await bundlePage({ ...PAGE, minify: true }), stopped = Promise.withResolvers<number>();

  // Declared in this order, the world is saved and its visitors are told before anything else stops.
  using _signals = onStopSignal(stopped.resolve);
  await using cleanup = new AsyncDisposableStack();
  await using world = await SharedWorld.open(project, projectFile, { scene, seed, workers });
  const shared = { paths, accept: (socket: WebSocket) => world.accept(socket) };
  const server = cleanup.use(
    await serve({ ...options, project: location, page, settings: { scene, seed }, tls, shared }),
  );
  announce(server.url, options.open);
  console.error(`Anyone who has the address can change the world. It is saved in ${world.savePath}`);
  if (options.host && !tls && !options.url) {
    console.error(
      "warning: browsers on other machines give WebGPU only to HTTPS. Add --cert and --key, or use a proxy",
    );
  }
  await Promise.race([stopped.promise, world.failure]);
}
