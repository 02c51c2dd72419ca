// Builds `coppice` as one executable: compile.ts [FILE] [options of deno compile, such as --target]
import { resolve } from "node:path";
import permissions from "../../tools/permissions.json" with { type: "json" };
import { temporaryFolder } from "../workspace.ts";
import { stage } from "./stage.ts";

/** What the tool opens by URL, so that Deno cannot find it among the imports. */
const EMBEDDED = ["assets/content", "assets/scene/worker.ts", "tools/editor/page/patterns.png"];

/** An executable's permissions are fixed, so it has those of every command. Of two of a kind, the later is wider. */
const PERMISSIONS = new Map(Object.values(permissions).flat().map((flag) => [flag.split("=")[0], flag])).values();

const options = [...Deno.args],
  output = resolve(options[0]?.startsWith("-") === false ? options.shift()! : "out/coppice");
using staged = temporaryFolder();
const included = [...EMBEDDED, ...await stage(staged.path)].map((path) => `--include=${path}`);
const { success } = await new Deno.Command(Deno.execPath(), {
  args: ["compile", "--no-check", ...PERMISSIONS, ...included, ...options, "--output", output, "tools/main.ts"],
  cwd: staged.path,
}).spawn().status;
if (success) console.log(output);
else Deno.exitCode = 1;
