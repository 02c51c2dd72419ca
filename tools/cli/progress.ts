// Progress of long work, on standard error.

/** Work that ends sooner than this says nothing. */
const QUIET_MS = 1000;
const TERMINAL_INTERVAL_MS = 100;
/** A log gets a line at a time, so it gets few. */
const LOG_INTERVAL_MS = 3000;
const ERASE_LINE = "\r\x1b[K";

let lineShown = false;

function write(text: string): void {
  Deno.stderr.writeSync(new TextEncoder().encode(text));
}

/** Starts timing a piece of work, and returns the function to tell how far it has come. */
export function progress(label: string): (done: number, total: number) => void {
  const terminal = Deno.stderr.isTerminal();
  let due = performance.now() + QUIET_MS;
  return (done, total) => {
    if (done >= total) return clearProgress();
    if (performance.now() < due) return;
    due = performance.now() + (terminal ? TERMINAL_INTERVAL_MS : LOG_INTERVAL_MS);
    const text = `${label}: ${Math.floor(100 * done / total)}%`;
    write(terminal ? ERASE_LINE + text : `${text}\n`);
    lineShown = terminal;
  };
}

/** Takes the progress line off a terminal, so that other output can follow. */
export function clearProgress(): void {
  if (lineShown) write(ERASE_LINE);
  lineShown = false;
}
