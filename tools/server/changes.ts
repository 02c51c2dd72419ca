import type { ContentFolder } from "./content_folder.ts";

/** An editor's save is several events. The folder is looked at this long after the first. */
const SETTLE_MS = 80;

/** Tells `listener` which content files have been made, changed or deleted, until the result is disposed. */
export async function watchContent(
  folder: ContentFolder,
  listener: (paths: string[]) => void,
): Promise<AsyncDisposable> {
  const watcher = Deno.watchFs(folder.root);
  let known = await folder.list(), due = false, closed = false, scanning = Promise.resolve();

  // Events do not name the files inside a folder that has moved, so listings are compared instead.
  async function scan(): Promise<void> {
    await new Promise((resolve) => setTimeout(resolve, SETTLE_MS));
    due = false;
    const before = known, after = known = await folder.list();
    const paths = [...new Set([...before.keys(), ...after.keys()])].filter((at) => before.get(at) !== after.get(at));
    if (paths.length > 0 && !closed) listener(paths);
  }

  const watching = (async () => {
    for await (const { kind } of watcher) {
      if (kind === "access" || due) continue;
      due = true;
      scanning = scanning.then(scan);
    }
  })().catch((error) => console.error(`warning: no longer watching ${folder.root}: ${error.message}`));

  return {
    async [Symbol.asyncDispose]() {
      closed = true;
      watcher.close();
      await watching;
      await scanning;
    },
  };
}

/** Sends each message to every page that listens, as server-sent events. */
export class Broadcast {
  readonly #pages = new Set<ReadableStreamDefaultController<Uint8Array>>();

  /** The answer that keeps one page listening. */
  listen(): Response {
    let page: ReadableStreamDefaultController<Uint8Array>;
    const body = new ReadableStream<Uint8Array>({
      start: (controller) => {
        this.#pages.add(page = controller);
        page.enqueue(new TextEncoder().encode(": listening\n\n"));
      },
      cancel: () => void this.#pages.delete(page),
    });
    return new Response(body, { headers: { "content-type": "text/event-stream" } });
  }

  /** Sends a value as JSON. */
  send(message: unknown): void {
    for (const page of this.#pages) page.enqueue(new TextEncoder().encode(`data: ${JSON.stringify(message)}\n\n`));
  }

  /** Ends every page's stream. */
  close(): void {
    for (const page of this.#pages) page.close();
    this.#pages.clear();
  }
}
