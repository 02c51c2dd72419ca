// The fenced blocks of the manual and of doc comments. docs/contributing.md says what is done with each kind.
import { join } from "node:path";
import { filesUnder, ROOT } from "../../scripts/workspace.ts";

/** A fenced block. */
export interface Snippet {
  /** The file that shows it, from the root of the repository. */
  readonly page: string;
  /** The page and line, for messages. */
  readonly place: string;
  readonly language: string;
  /** The path in the comment on its first line, if it has one. */
  readonly file: string | undefined;
  readonly text: string;
}

const FENCE = /^([ *]*)```([^\n]*)\n(.*?)^\1```/gms;
const FILE_NAME = /^(?:\/\/|#|<!--) ([\w./-]+\.\w+)(?: -->)?\n/;

/** The blocks of a page of Markdown, or of a source file's doc comments. */
export function snippetsOf(page: string, source: string): Snippet[] {
  return [...source.matchAll(FENCE)].map(({ 1: margin, 2: language, 3: body, index }) => {
    const text = body!.split("\n").map((line) => line.slice(margin!.length)).join("\n");
    const place = `${page}:${source.slice(0, index).split("\n").length}`;
    return { page, place, language: language!, file: FILE_NAME.exec(text)?.[1], text };
  });
}

/** The blocks of each file that has any. */
export function allSnippets(): Map<string, Snippet[]> {
  const pages = filesUnder(".").filter((path) => /\.(md|ts)$/.test(path) && !/^tests\/|_test\.ts$/.test(path));
  const read = (page: string) => snippetsOf(page, Deno.readTextFileSync(join(ROOT, page)).replaceAll("\r\n", "\n"));
  return Map.groupBy(pages.flatMap(read), ({ page }) => page);
}

/** The words of each command in a block of shell, less comments and variables that are set for it. */
export function commandsOf(script: string): string[][] {
  return script.replaceAll("\\\n", " ").replace(/(^|\s)#.*/g, "").split(/\n|&&/)
    .map((line) => line.trim().replace(/^(\w+=\S* )+/, "")).filter(Boolean)
    .map((line) => line.match(/"[^"]*"|\S+/g)!.map((word) => word.replace(/^"|"$/g, "")));
}
