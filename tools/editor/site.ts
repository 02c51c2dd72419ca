import { hashText } from "@coppice/voxel/random";
import { resolve } from "node:path";
import { bundlePage } from "../server/bundle.ts";
import type { ServeOptions } from "../server/server.ts";
import { PAGE } from "./page.ts";
import type { EditorSettings } from "./project/store.ts";

const FIRST_PORT = 21_000, PORTS = 4000;

/** A project's own port. A browser keeps drafts by address, so on the same port they outlive a run as well. */
export function usualPort(project: string): number {
  return FIRST_PORT + (hashText(0, resolve(project)) >>> 0) % PORTS;
}

/** What to serve to edit a project: the page, its workers and its swatches, with leave to write TOML. */
export async function editorSite(project: string): Promise<ServeOptions> {
  const swatches = await Deno.readFile(new URL("./page/patterns.png", import.meta.url));
  const settings: EditorSettings = { project: resolve(project) };
  const page = new Map([...await bundlePage(PAGE), ["patterns.png", swatches]]);
  return { project, settings, page, writable: [".toml"] };
}
