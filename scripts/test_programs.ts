// Finds the programs that the tests drive.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const CHROMIUM_NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
const CHROMIUM_PLACES = [
  "/Applications/Chromium.app/Contents/MacOS/Chromium",
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe",
];

/** The path of a program on `PATH`. */
export function findProgram(name: string): string | undefined {
  return (Deno.env.get("PATH") ?? "").split(delimiter).map((folder) => join(folder, name)).find(existsSync);
}

/** The path of Chromium or Chrome. `COPPICE_CHROMIUM` names another. */
export function findChromium(): string | undefined {
  return Deno.env.get("COPPICE_CHROMIUM") || (CHROMIUM_NAMES.map(findProgram).find(Boolean) ??
    CHROMIUM_PLACES.find(existsSync));
}
