// Parses TOML text, and explains its syntax errors by their usual causes.
import { type AST, ParseError, parseTOML } from "toml-eslint-parser";
import { findExcess } from "./_excess.ts";
import type { Lines } from "./_lines.ts";
import type { Report } from "./fault.ts";

/** Characters parsed again while looking for further errors, after which the search stops. */
const RETRY_BUDGET = 1_000_000;
const MAX_RETRIES = 100;
const LONGEST_EXPLAINED_LINE = 2000;

const UNCLOSED = "a [ on this line is never closed; add the ]";

const ASSIGNMENT = /^(\s*[\w.-]+\s*=)(.*)$/;
const DEFINED_NAME = /\b(?:name|id)[ \t]*[=:][ \t]*["'“”„‘’«]?([^"'“”‘’»#,}\r\n]+)/g;
const DEFINED_VOXEL_TYPE = /\bvoxels\.(?:["']([^"'\r\n]+)|([^\s.=\]]+))/g;
const STRINGS_AND_COMMENT = /"(?:[^"\\]|\\.)*"|'[^']*'|#.*/g;

/** The usual causes of a syntax error, tested against its line with the strings and any comment taken out. */
const CAUSES: readonly (readonly [RegExp, string])[] = [
  [/[“”„‘’«»]/, `curly quotes cannot enclose text; use straight quotes (")`],
  [/[\u00A0\u2000-\u200D\u202F\u2060\u3000\uFEFF]/, "the line has a no-break or invisible space; use a plain space"],
  [/[\u2212\u2013\u2014]/, "a typographic dash is not a minus sign; use a hyphen (-)"],
  [/^\s*```/, "this is a Markdown code fence; remove it, and the one that matches it"],
  [/^(<{7}|={7}|>{7})/, "this is a merge conflict marker; resolve the conflict"],
  [/^\s*(\/\/|;)|\s\/\//, "a comment starts with #"],
  [/=\s*[-+]?\d+,\d|\d,0\d/, "a decimal comma is not a number; use a decimal point, as in 0.5"],
  [/(^|[^\w.])[-+]?\.\d|\d\.($|[^\w.])/, "a decimal point needs a digit on each side, as in 0.5"],
  [/=\s*\d+\s*\/\s*\d/, "a fraction is not a number; write it as a decimal, as in 0.015625"],
  [/=\s*(True|False|TRUE|FALSE|yes|no)\b/, "a boolean is true or false, in lower case"],
  [/=\s*[-+]?[\d.]+\s*(%|°|[a-df-z]+\s*$)/, "a number takes no unit; write the number alone"],
  [/=\s*\[?\s*\p{L}(?<![tf](?=rue|alse))/u, `text needs straight quotes (") round it`],
  [/^\s*[\w.-]+\s*:/, "a key takes = before its value, not a colon"],
  [/^[^=]*[^\s\w.="'[\]{},+-][^=]*=/, `a key with accents or signs needs straight quotes (") round it`],
];

/** Parses valid TOML 1.1, where a lone carriage return also ends a line. Throws the parser's own error. */
export function parseSyntax(text: string): AST.TOMLProgram {
  // Without a line end after it, a final 0 gets an empty range.
  return parseTOML(`${text.replace(/\r(?!\n)/g, "\n")}\n`, { tomlVersion: "1.1" });
}

/** A syntax tree, and what had to be set aside to get it. */
export interface Parsed {
  readonly tree: AST.TOMLProgram;
  /** Lines whose errors were reported, and whose values were then replaced. */
  readonly mendedLines: ReadonlySet<number>;
}

/** Parses text and reports its syntax errors. A faulty `key = value` line is set aside, so that later faults show. */
export function parseReporting(text: string, lines: Lines, report: Report): Parsed | undefined {
  const excess = findExcess(text);
  if (excess) return void report.error(lines.locate(excess.offset), excess.message);
  const mendedLines = new Set<number>();
  const retries = Math.min(MAX_RETRIES, RETRY_BUDGET / text.length);
  while (true) {
    try {
      return { tree: parseSyntax(text), mendedLines };
    } catch (error) {
      if (error instanceof RangeError) return void report.error(lines.locate(0), "a key or number is too long to read");
      if (!(error instanceof ParseError)) throw error;
      const unclosed = unclosedBefore(text, lines, error.index), index = unclosed ?? error.index;
      const { start, end, line } = lines.around(index);
      if (mendedLines.has(line)) return undefined;
      const source = text.slice(start, Math.min(end, start + LONGEST_EXPLAINED_LINE));
      report.error(lines.locate(index), unclosed === undefined ? explain(error, source) : UNCLOSED);
      const mendable = mendedLines.size < retries && source.length === end - start;
      const mended = !mendable
        ? undefined
        : unclosed === undefined
        ? mend(error, source, index - start)
        : blank(source);
      if (mended === undefined) return undefined;
      mendedLines.add(line);
      excuseNames(source, report);
      text = text.slice(0, start) + mended + text.slice(end);
    }
  }
}

/** Excuses the names that unreadable text seems to define, with any quotes or none. */
export function excuseNames(text: string, report: Report): void {
  for (const [, name] of text.matchAll(DEFINED_NAME)) report.excuse(name!.trim());
  for (const [, quoted, bare] of text.matchAll(DEFINED_VOXEL_TYPE)) report.excuse(quoted ?? bare!);
}

/**
 * The end of the line before an error, if that line lacks a closing bracket. The parser notices only at the next key or
 * header.
 */
function unclosedBefore(text: string, lines: Lines, index: number): number | undefined {
  const here = lines.around(index), next = text.slice(here.start, here.end);
  if (text.slice(here.start, index).trim() !== "" || !/^\s*([\w.-]+\s*=|\[+[a-z]|$)/.test(next)) return undefined;
  for (let line = here; line.start > 0;) {
    line = lines.around(line.start - 1);
    const bare = text.slice(line.start, line.end).replace(STRINGS_AND_COMMENT, "").trim();
    if (bare !== "") return bare.split("[").length > bare.split("]").length ? line.end : undefined;
  }
}

const isRepeat = (error: ParseError) => /multiple times/i.test(error.message);

function explain(error: ParseError, source: string): string {
  if (isRepeat(error)) {
    const header = /^\s*\[(\[?)\s*([^\]]*?)\s*\]/.exec(source);
    if (!header) return "this key is already set in the same table; remove one of the two";
    return header[1]
      ? `"${header[2]}" is already defined, but not as a list of tables; write [[${header[2]}]] for every entry`
      : `[${header[2]}] is already defined; for a list of tables, write [[${header[2]}]] for every entry`;
  }
  if (source.includes("\0")) return "the file holds binary data, not TOML text";
  if (/escape sequence|code point/i.test(error.message)) {
    return "a backslash in double quotes starts an escape; write a path with / or in 'single quotes'";
  }
  if (/=\s*#[\da-f]{3,6}\b/i.test(source)) {
    return `a hex colour needs quotes, as in "#a2723e"; a bare # starts a comment`;
  }
  const bare = source.replace(STRINGS_AND_COMMENT, '""');
  const cause = CAUSES.find(([pattern]) => pattern.test(bare));
  if (cause) return cause[1];
  return `not valid TOML: ${error.message[0]!.toLowerCase()}${error.message.slice(1)}`;
}

/** A valid line of the same length to stand in for a faulty one, if it is a whole `key = value` by itself. */
function mend(error: ParseError, source: string, column: number): string | undefined {
  const [, key, value] = ASSIGNMENT.exec(source) ?? [];
  if (key === undefined || !value || /"""|'''/.test(value)) return undefined;
  // A comma or a bracket that is missed before the value belongs to an earlier line.
  if (column < key.length && /comma|unterminated (array|inline)/i.test(error.message)) return undefined;
  const bare = value.replace(STRINGS_AND_COMMENT, "");
  if (bare.split(/[[{]/).length !== bare.split(/[\]}]/).length) return undefined;
  return isRepeat(error) ? " ".repeat(source.length) : blank(source);
}

/** A `key = value` line with a plain value in place of its own. */
function blank(source: string): string | undefined {
  const key = ASSIGNMENT.exec(source)?.[1];
  return key && `${key}0`.padEnd(source.length);
}
