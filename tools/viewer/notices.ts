/** A line for the user, which goes after a while. */
export interface Notice {
  readonly text: string;
  /** Whether something went wrong, or needs an answer. */
  readonly serious: boolean;
}

const SHOWN_MS = 3000, SERIOUS_MS = 8000;

/** Holds the latest notice. */
export class Notices {
  #latest: (Notice & { readonly until: number }) | undefined;

  /** The notice to show now. */
  get current(): Notice | undefined {
    return this.#latest && performance.now() < this.#latest.until ? this.#latest : undefined;
  }

  /** Says that something was done. */
  tell(text: string): void {
    this.#latest = { text, serious: false, until: performance.now() + SHOWN_MS };
  }

  /** Says that something is wrong. */
  warn(text: string): void {
    this.#latest = { text, serious: true, until: performance.now() + SERIOUS_MS };
  }

  /** Asks a question that is answered by doing the same again: it is true only while that question still shows. */
  confirm(question: string): boolean {
    const confirmed = this.current?.text === question;
    if (confirmed) this.#latest = undefined;
    else this.warn(question);
    return confirmed;
  }
}
