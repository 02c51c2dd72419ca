// Where a page keeps its unsaved edits. Only `localStorage` is sure to be written while a page is closing, but it holds
// about 5 MB and blocks the page. So it lists the drafts and takes the bytes of an urgent one, and IndexedDB has the rest.
import { BrowserSaveStore } from "@coppice/voxel/saves";
import { strFromU8, strToU8 } from "fflate";
import { takingTurns } from "../../turns.ts";
import type { Draft, Drafts } from "../host.ts";
import type { Session } from "../session.ts";
import { readAll } from "./shelves.ts";

const KEEP_INTERVAL_MS = 2000;

/** A draft in `localStorage`. Without `base64`, its bytes are in the database that is named by its key. */
interface Entry {
  readonly time: number;
  readonly base: Draft["base"];
  readonly base64?: string;
}

/** A draft's key, and its time when it was last seen. */
interface Held {
  readonly key: string;
  readonly time: number;
}

const entryAt = (key: string): Entry | null => JSON.parse(localStorage.getItem(key) ?? "null");
const storeAt = (key: string) => new BrowserSaveStore("draft", { database: key, persist: false });

/** Each page writes under a key of its own, so two tabs on one scene both keep their edits. */
export class BrowserDrafts implements Drafts {
  readonly #site: string;
  readonly #writer = crypto.randomUUID();
  /** The draft that this page shows. */
  #held: Held | undefined;
  /** Writes to IndexedDB go in turn. */
  readonly #inTurn = takingTurns();
  /** Rises with all that does not wait for them, and so makes those under way out of date. */
  #overtakings = 0;

  /** `site` tells this site from others of the same origin. */
  constructor(site: string) {
    this.#site = site;
  }

  async take(name: string): Promise<Draft | undefined> {
    const [newest] = Object.keys(localStorage).filter((key) => key.startsWith(this.#prefix(name)))
      .map((key) => ({ key, ...entryAt(key)! })).sort((a, b) => b.time - a.time);
    if (!newest) return undefined;
    const { key, time, base, base64 } = newest;
    const bytes = base64 === undefined ? await readAll(storeAt(key)) : strToU8(atob(base64), true);
    this.#held = { key, time };
    return bytes && { bytes, base };
  }

  async keep(name: string, { bytes, base }: Draft, urgent: boolean): Promise<void> {
    const key = this.#prefix(name) + this.#writer, time = Date.now(), overtakings = this.#overtakings;
    if (urgent && tryToStore(key, { time, base, base64: btoa(strFromU8(bytes, true)) })) {
      this.#overtakings++;
      return this.#hold({ key, time });
    }
    const written = this.#inTurn(async () => {
      const lock = await storeAt(key).lock();
      await lock.replace((sink) => sink.write(0, bytes)).finally(() => lock.release());
    });
    await written.catch(() => {});
    if (overtakings !== this.#overtakings) return void indexedDB.deleteDatabase(key);
    await written;
    localStorage.setItem(key, JSON.stringify({ time, base } satisfies Entry));
    this.#hold({ key, time });
  }

  drop(): void {
    this.#overtakings++;
    this.#hold(undefined);
  }

  #prefix(name: string): string {
    return `coppice edits 1 ${JSON.stringify([this.#site, name])} `;
  }

  /** Removes the draft that was held before, unless the tab that it was taken from is open and has written it since. */
  #hold(draft: Held | undefined): void {
    const old = this.#held;
    this.#held = draft;
    if (!old || old.key === draft?.key || (entryAt(old.key) ?? old).time !== old.time) return;
    localStorage.removeItem(old.key);
    indexedDB.deleteDatabase(old.key);
  }
}

function tryToStore(key: string, entry: Entry): boolean {
  try {
    localStorage.setItem(key, JSON.stringify(entry));
    return true;
  } catch {
    return false;
  }
}

/** Has a session keep its draft. A phone may end a page that is hidden, or short of memory, with no further event. */
export function keepDrafts(session: Session): void {
  setInterval(() => session.keepDraft({ urgent: false }), KEEP_INTERVAL_MS);
  addEventListener("pagehide", () => session.keepDraft({ urgent: true }));
  document.addEventListener("visibilitychange", () => document.hidden && session.keepDraft({ urgent: true }));
}
