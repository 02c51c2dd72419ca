// Unsaved text, kept in the browser so that it outlives the page.

/** A file's unsaved text. */
export interface Draft {
  readonly text: string;
  /** The version on disk that it was edited from; none if there was no file. */
  readonly version?: string;
}

/** The part of `localStorage` that is used. */
export type DraftStorage = Pick<Storage, "getItem" | "setItem" | "removeItem" | "key" | "length">;

/** One project's drafts. Each file has a key of its own, so two tabs that edit different files both keep theirs. */
export class Drafts {
  readonly #storage: DraftStorage | undefined;
  readonly #prefix: string;

  /** `project` tells this project from others that were served from the same address. */
  constructor(storage: DraftStorage | undefined, project: string) {
    this.#storage = storage;
    this.#prefix = `coppice draft 1 ${JSON.stringify(project)} `;
  }

  /** Every draft, by path. One that cannot be read is left where it is. */
  all(): Map<string, Draft> {
    const drafts = new Map<string, Draft>(), storage = this.#storage;
    for (let i = 0; storage && i < storage.length; i++) {
      const key = storage.key(i)!, draft = key.startsWith(this.#prefix) && parseDraft(storage.getItem(key)!);
      if (draft) drafts.set(key.slice(this.#prefix.length), draft);
    }
    return drafts;
  }

  /** Keeps a draft, and says whether there was room. */
  keep(path: string, draft: Draft): boolean {
    try {
      this.#storage?.setItem(this.#prefix + path, JSON.stringify(draft));
      return this.#storage !== undefined;
    } catch {
      return false;
    }
  }

  /** Forgets a draft. */
  drop(path: string): void {
    this.#storage?.removeItem(this.#prefix + path);
  }
}

function parseDraft(json: string): Draft | undefined {
  try {
    const draft = JSON.parse(json);
    return typeof draft?.text === "string" ? draft : undefined;
  } catch {
    return undefined;
  }
}
