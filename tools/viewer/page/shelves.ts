// Where a page keeps its saves: in the project while `coppice` serves it, and otherwise in the browser.
import { BrowserSaveStore } from "@coppice/voxel/saves";
import type { ProjectClient } from "../../server/client.ts";
import { PROJECT_FOLDER, type Versioned } from "../../server/layout.ts";
import { HttpStatus, Refusal } from "../../server/refusal.ts";
import type { Shelf } from "../host.ts";

/** The shelf that suits a site. */
export function shelfOf(client: ProjectClient): Shelf {
  if (!client.info.live) return browserShelf(client);
  return {
    read: (path) => client.read(path),
    write: (path, bytes, expected) => client.write(path, bytes, expected),
    describe: (path) => `in ${path}`,
  };
}

/** A visitor's own save takes the place of one that was published with the site. */
function browserShelf(client: ProjectClient): Shelf {
  // Several sites may share an origin.
  const storeOf = (path: string) => new BrowserSaveStore(new URL(path, location.href).pathname);
  async function read(path: string): Promise<Versioned | undefined> {
    const source = await storeOf(path).open();
    if (source) return await versioned(await source.read(0, await source.size()).finally(() => source.close()));
    // Some hosts answer for a missing file with a page, so the index is asked first.
    const listed = await client.files().list(PROJECT_FOLDER);
    const published = listed?.includes(`${PROJECT_FOLDER}/${path}`) && await client.read(path);
    return published ? await versioned(published.bytes) : undefined;
  }
  return {
    read,
    async write(path, bytes, expected) {
      const lock = await storeOf(path).lock();
      try {
        if (((await read(path))?.version ?? null) !== expected) {
          throw new Refusal(HttpStatus.conflict, `${path} has changed`);
        }
        await lock.replace((sink) => sink.write(0, bytes));
        return (await versioned(bytes)).version;
      } finally {
        await lock.release();
      }
    },
    describe: () => "in this browser",
  };
}

async function versioned(bytes: Uint8Array): Promise<Versioned> {
  return { bytes, version: new Uint8Array(await crypto.subtle.digest("SHA-256", bytes as BufferSource)).join() };
}
