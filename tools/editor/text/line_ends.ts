// The editor works on `\n` alone, and a save puts the file's own line ends back.

const LINE_END = /\r\n?|\n/g;

/** A text with `\n` for every line end. */
export function plainLineEnds(text: string): string {
  return text.replace(LINE_END, "\n");
}

/** What the status bar calls a text's line ends. */
export function nameLineEnds(text: string): string {
  const [only = "\n", other] = new Set(text.match(LINE_END));
  return other ? "mixed line ends" : only.replace("\r", "CR").replace("\n", "LF");
}

/**
 * Gives an edited text the line ends of the `original`. Where those are mixed, each line that was there keeps its own,
 * and a new line takes that of the line above.
 */
export function restoreLineEnds(edited: string, original: string): string {
  const ends: string[] = original.match(LINE_END) ?? [];
  if (new Set(ends).size <= 1) return edited.replaceAll("\n", ends[0] ?? "\n");
  const lines = edited.split("\n"), sources = alignLines(lines, original.split(LINE_END));
  let end = ends[0]!;
  return lines.map((line, i) => {
    const own = ends[sources[i] ?? -1] ?? end;
    // A lone CR before an empty line's LF would read as one CRLF.
    if (!(i > 0 && end === "\r" && line === "" && own === "\n")) end = own;
    return i < lines.length - 1 ? line + end : line;
  }).join("");
}

/** For each line, the old line that it was, if any. */
function alignLines(lines: readonly string[], old: readonly string[]): (number | undefined)[] {
  const { head, tail } = sharedEnds(lines, old), grown = lines.length - old.length;
  let next = head;
  return lines.map((line, i) => {
    if (i < head) return i;
    if (i >= lines.length - tail) return i - grown;
    if (grown === 0 && line === old[i]) return (next = i + 1) - 1;
    // Blank lines are all alike, so they cannot show how far to skip.
    const found = line === "" && old[next] !== "" ? -1 : old.indexOf(line, next);
    if (found >= 0 && found < old.length - tail) return (next = found + 1) - 1;
    // It is an old line that was edited, unless that one is still to come.
    const isEdited = next < old.length - tail && !lines.includes(old[next]!, i);
    return isEdited ? next++ : undefined;
  });
}

/** How many items two sequences share at their start, and how many more at their end. */
export function sharedEnds<Item>(a: ArrayLike<Item>, b: ArrayLike<Item>): { head: number; tail: number } {
  const most = Math.min(a.length, b.length);
  let head = 0, tail = 0;
  while (head < most && a[head] === b[head]) head++;
  while (head + tail < most && a[a.length - 1 - tail] === b[b.length - 1 - tail]) tail++;
  return { head, tail };
}
