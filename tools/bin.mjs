#!/usr/bin/env node
// Starts `coppice` where npm has installed it: finds Deno, and gives the command only the permissions that it needs.
import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { constants } from "node:os";
import process from "node:process";
import { fileURLToPath } from "node:url";
import { permissionsFor, variablesFor } from "./permissions.mjs";
import { windowsNeeds } from "./windows.mjs";

const beside = (name) => fileURLToPath(new URL(name, import.meta.url));

/** The program and first arguments of the Deno that npm installed, or else of the one on the path. */
function findDeno() {
  try {
    const launcher = createRequire(import.meta.url).resolve("deno/bin.cjs");
    // Signals would stop the launcher and leave Deno running, so it is used only until it has unpacked Deno.
    const unpacked = launcher.replace(/bin\.cjs$/, process.platform === "win32" ? "deno.exe" : "deno");
    return existsSync(unpacked) ? [unpacked] : [process.execPath, launcher];
  } catch {
    return ["deno"];
  }
}

/** A tarball holds JavaScript and ready pages, with its dependencies in node_modules. A clone holds the workspace. */
const isTarball = existsSync(beside("main.js"));
const entry = isTarball
  ? ["--no-config", "--no-lock", "--node-modules-dir=manual", "--unstable-webgpu", beside("main.js")]
  : ["--config", beside("../deno.json"), beside("main.ts")];

const args = process.argv.slice(2), [program, ...first] = findDeno();
const { networkDrive, env } = windowsNeeds([entry.at(-1), ...args]);
const permissions = permissionsFor(args, { pagesBuilt: isTarball, networkDrive });
const options = { stdio: "inherit", env: { ...variablesFor(permissions), ...process.env, ...env } };
const child = spawn(program, [...first, "run", "--quiet", ...permissions, ...entry, ...args], options);
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => child.kill(signal));
child.on("exit", (code, signal) => process.exit(code ?? 128 + constants.signals[signal]));
child.on("error", ({ message }) => {
  console.error(`error: Cannot start Deno (${message}). Install it with "npm install deno", or from deno.com`);
  process.exit(1);
});
