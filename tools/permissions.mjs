// What Deno lets each command do, and how it keeps its memory. This is JavaScript so that Node can read it too, in bin.mjs.
// deno-lint-ignore-file explicit-module-boundary-types

const VARIABLES = "COPPICE_DEBUG,COPPICE_GLFW,XDG_RUNTIME_DIR";
const WRITERS = ["init", "render", "view", "serve", "edit", "export", "gallery", "index", "schemas"];
/**
 * V8 would otherwise let each worker that streams a scene fill about 100 MB with garbage. Small heaps are collected
 * often, and compacting one would be most of that pause.
 */
export const SMALL_HEAPS = "--v8-flags=--max-semi-space-size=4,--heap-growing-percent=20,--no-compact";
/**
 * On Linux, the C library would otherwise keep what each thread has freed for that thread alone: tiles that have left,
 * and over 100 MB from compiling the physics. Other systems ignore it.
 */
const ONE_ARENA = { MALLOC_ARENA_MAX: "1" };

/**
 * The variables to add for a process with these flags of `deno run`.
 *
 * @param {readonly string[]} flags
 * @returns {Record<string, string>}
 */
export function variablesFor(flags) {
  return flags.includes(SMALL_HEAPS) ? ONE_ARENA : {};
}

/**
 * The flags of `deno run` for a command line.
 *
 * @param {readonly string[]} args
 * @param {object} [options]
 * @param {boolean} [options.pagesBuilt] A release has its pages ready, and so does without esbuild.
 * @param {boolean} [options.networkDrive] Deno opens a file on a Windows network drive only with every permission.
 * @returns {string[]}
 */
export function permissionsFor(args, { pagesBuilt = false, networkDrive = false } = {}) {
  if (networkDrive) return ["--allow-all"];
  const has = (option) => args.some((arg) => arg.split("=")[0] === option);
  const command = has("--validate") || has("--selftest") ? "validate" : args[0] === "--" ? args[1] : args[0];
  const values = args.map((arg) => arg.replace(/^--[\w-]+=/, ""));
  const window = command === "view" && has("--window"), page = ["view", "serve", "edit"].includes(command) && !window;
  const serves = page && !has("--static"), bundles = page && !pagesBuilt;
  const encodes = command === "render" && args.some((arg) => /\.mp4$/i.test(arg));
  const hosts = values.filter((arg) => /^https?:\/\//i.test(arg) && URL.canParse(arg)).map((arg) => new URL(arg).host);
  const at = args.findIndex((arg) => arg.split("=")[0] === "--host");
  const host = at < 0 ? "127.0.0.1" : (args[at] === "--host" ? args[at + 1] : values[at]) ?? "127.0.0.1";
  if (serves) hosts.push(host.includes(":") ? `[${host}]` : host);
  return [
    // A project may list files anywhere, and any path may be a link, so the disk is not narrowed to folders.
    "--allow-read",
    WRITERS.includes(command) && "--allow-write",
    // esbuild is a program of its own, which is handed the whole environment.
    bundles ? "--allow-env" : `--allow-env=${VARIABLES}`,
    bundles && "--allow-sys=cpus",
    // Deno refuses a list of programs wherever LD_LIBRARY_PATH is set, as it is on many machines with a GPU.
    (bundles || encodes || (serves && !has("--no-open"))) && "--allow-run",
    hosts.length > 0 && `--allow-net=${hosts}`,
    window && "--allow-ffi",
    window && SMALL_HEAPS,
  ].filter((flag) => flag !== false);
}
