import type { Fault } from "@coppice/assets";
import type { FromChecker, TextUpdates, ToChecker } from "../preview/protocol.ts";

/** Faults are looked for once typing has paused for this long. */
const PAUSE_MS = 200;

/** Has a worker find the project's faults. An answer about text that has changed since is dropped. */
export class Checker {
  readonly #worker = new Worker(new URL("check_worker.js", location.href), { type: "module" });
  readonly #projectFile: string;
  readonly #texts = new Map<string, string | undefined>();
  #path: string | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #busy = false;
  #wanted = false;

  /** Starts the worker. */
  constructor(projectFile: string, onFaults: (faults: readonly Fault[]) => void) {
    this.#projectFile = projectFile;
    this.#worker.onmessage = ({ data }: MessageEvent<FromChecker>) => {
      this.#busy = false;
      if (!this.#wanted) onFaults(data);
      else if (this.#timer === undefined) this.#send();
    };
  }

  /** Asks for a check, with some new text and the file that is open. */
  check(texts: TextUpdates, path: string): void {
    if (texts.length === 0 && path === this.#path) return;
    for (const [each, text] of texts) this.#texts.set(each, text);
    this.#path = path;
    this.#wanted = true;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#timer = undefined;
      if (!this.#busy) this.#send();
    }, PAUSE_MS);
  }

  #send(): void {
    const message: ToChecker = { projectFile: this.#projectFile, path: this.#path, texts: [...this.#texts] };
    this.#worker.postMessage(message);
    this.#texts.clear();
    this.#busy = true;
    this.#wanted = false;
  }
}
