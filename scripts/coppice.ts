// What `deno task coppice` runs: it starts the command with only the permissions that this command line needs.
import { fileURLToPath } from "node:url";
import { permissionsFor, variablesFor } from "../tools/permissions.mjs";
import { windowsNeeds } from "../tools/windows.mjs";

const main = fileURLToPath(new URL("../tools/main.ts", import.meta.url));
const { networkDrive, env } = windowsNeeds([main, ...Deno.args]);
const flags = permissionsFor(Deno.args, { networkDrive }), args = ["run", ...flags, main, ...Deno.args];
const child = new Deno.Command(Deno.execPath(), { args, env: { ...variablesFor(flags), ...env } }).spawn();
// Windows sends Ctrl+C to both processes, and has no other signal to pass on.
if (Deno.build.os !== "windows") {
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
    Deno.addSignalListener(signal, () => child.kill(signal));
  }
}
Deno.exit((await child.status).code);
