// Explains a syntax error by its usual causes, where it was made rather than where the parser noticed it.
import type { ParseError } from "toml-eslint-parser";
import type { Line, Lines } from "./_lines.ts";

/** Longer lines are explained by their start. */
const LONGEST_EXPLAINED_LINE = 2000;
const STRINGS_AND_COMMENT = /"(?:[^"\\]|\\.)*"|'[^']*'|#.*/g;
const HEADER = /^\s*\[(\[?)\s*([^\]]*?)\s*\]/;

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
  [
    /^(?!.*=)\s*\[+\s*\p{L}[\w.-]*(?:[^\s\w.,"\]-]|\s+[^\s.\]])/u,
    `a name with spaces, accents or signs needs straight quotes (") round it`,
  ],
  [/^\s*[\w.-]+\s*:/, "a key takes = before its value, not a colon"],
  [/^[^=]*[^\s\w.="'[\]{},+-][^=]*=/, `a key with accents or signs needs straight quotes (") round it`],
];

/** A syntax error. */
export interface Slip {
  /** Where it was made. */
  readonly offset: number;
  /** A list left open, something defined twice, a comma or bracket missed on an earlier line, or anything else. */
  readonly kind: "unclosed" | "repeat" | "earlier" | "other";
  /** What is wrong, and what would be right. */
  readonly message: string;
}

/** A line with its strings and any comment taken out. */
export const bareOf = (source: string): string => source.replace(STRINGS_AND_COMMENT, '""');

/** The name in a well-formed `[header]` or `[[header]]` line. */
export const headerName = (source: string): string | undefined => HEADER.exec(source)?.[2];

/** What lies behind the parser's error. */
export function diagnose({ index, message }: ParseError, lines: Lines): Slip {
  const unclosed = unclosedBefore(index, lines);
  if (unclosed !== undefined) {
    return { offset: unclosed, kind: "unclosed", message: "a [ on this line is never closed; add the ]" };
  }
  const here = lines.around(index), source = here.text.slice(0, LONGEST_EXPLAINED_LINE);
  if (/multiple times/i.test(message)) return { offset: index, kind: "repeat", message: explainRepeat(here, lines) };
  const inKey = !here.text.slice(0, index - here.start).includes("=");
  const earlier = inKey && /comma|unterminated (array|inline)/i.test(message);
  return { offset: index, kind: earlier ? "earlier" : "other", message: explain(message, source) };
}

/** The end of the line before an error, if that lacks a closing bracket. The parser notices only at the next key. */
function unclosedBefore(index: number, lines: Lines): number | undefined {
  const here = lines.around(index), startsLine = here.text.slice(0, index - here.start).trim() === "";
  if (!startsLine || !/^\s*([\w.-]+\s*=|\[+[a-z]|$)/.test(here.text)) return undefined;
  for (const { text, end } of lines.above(here)) {
    const code = text.replace(STRINGS_AND_COMMENT, "").trim();
    if (code !== "") return code.split("[").length > code.split("]").length ? end : undefined;
  }
}

function explainRepeat(here: Line, lines: Lines): string {
  const [, listed, header] = HEADER.exec(here.text) ?? [];
  const nameOf = (text: string) => header === undefined ? text.split("=", 1)[0]!.trim() : headerName(text);
  // A key's table starts at the nearest header, and a repeat within an inline table is on the line itself.
  const first = lines.above(here).find(({ text }) =>
    nameOf(text) === nameOf(here.text) || (header === undefined && /^\s*\[+\s*[a-z]/i.test(text))
  );
  const where = first && nameOf(first.text) === nameOf(here.text) ? `, on line ${first.line}` : "";
  if (header === undefined) return `this key is already set in the same table${where}; remove one of the two`;
  const asList = `write [[${header}]] for every entry`;
  return listed
    ? `"${header}" is already defined${where}, but not as a list of tables; ${asList}`
    : `[${header}] is already defined${where}; rename or remove one or, for a list of tables, ${asList}`;
}

function explain(message: string, source: string): string {
  if (source.includes("\0")) return "the file holds binary data, not TOML text";
  if (/escape sequence|code point/i.test(message)) {
    return "a backslash in double quotes starts an escape; write a path with / or in 'single quotes'";
  }
  if (/=\s*#[\da-f]{3,6}\b/i.test(source)) {
    return `a hex colour needs quotes, as in "#a2723e"; a bare # starts a comment`;
  }
  const bare = bareOf(source);
  const cause = CAUSES.find(([pattern]) => pattern.test(bare));
  if (cause) return cause[1];
  return `not valid TOML: ${message[0]!.toLowerCase()}${message.slice(1)}`;
}
