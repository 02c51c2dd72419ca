// Runs the command in a process of its own, for tests.
import { fileURLToPath } from "node:url";
import { permissionsFor } from "./permissions.mjs";

/** How a run ended. */
export interface Run {
  readonly code: number;
  readonly stdout: string;
  readonly stderr: string;
}

/** Runs `coppice` with the permissions that its task gives it. */
export async function coppice(...args: string[]): Promise<Run> {
  const main = fileURLToPath(new URL("./main.ts", import.meta.url));
  const { code, stdout, stderr } = await new Deno.Command(Deno.execPath(), {
    args: ["run", "--quiet", ...permissionsFor(args), main, ...args],
    env: { NO_COLOR: "1", COPPICE_DEBUG: "" },
  }).output();
  return { code, stdout: new TextDecoder().decode(stdout), stderr: new TextDecoder().decode(stderr) };
}

/** A temporary folder with some files in it, which is removed at the end of a `using` block. */
export function scratch(files: Readonly<Record<string, string | Uint8Array>> = {}): Disposable & { path: string } {
  const path = Deno.makeTempDirSync({ prefix: "coppice é " });
  for (const [name, content] of Object.entries(files)) {
    Deno.mkdirSync(`${path}/${name}`.replace(/\/[^/]*$/, ""), { recursive: true });
    Deno.writeFileSync(`${path}/${name}`, typeof content === "string" ? new TextEncoder().encode(content) : content);
  }
  return { path, [Symbol.dispose]: () => Deno.removeSync(path, { recursive: true }) };
}
