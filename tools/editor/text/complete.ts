// What could be typed at the cursor: keys, headers, keywords and names.
import type { FileKind, KeyPath } from "@coppice/assets";
import { type NameKind, referenceAt } from "../project/references.ts";
import { isSamePath, isWithin, spellKey } from "./key_path.ts";
import { type Mark, scan } from "./scan.ts";
import { formsOf, isTableListSchema, isTableSchema, missingKeys, type Schema, schemaAt } from "./schema.ts";

/** One thing to offer. */
export interface Suggestion {
  readonly label: string;
  /** What is written if it is chosen. */
  readonly apply: string;
  readonly type: "property" | "namespace" | "enum" | "variable";
  readonly info?: string;
}

/** Suggestions, and the text that they replace. */
export interface Suggestions {
  readonly from: number;
  readonly to: number;
  readonly options: readonly Suggestion[];
}

/** The file being edited. */
export interface CompletionContext {
  readonly kind: FileKind;
  readonly text: string;
  /** The names that the project defines. The file's own are found in its text. */
  readonly names: (kind: NameKind) => readonly string[];
}

const TYPED_STRING = /["'][^"'\n=,[\]{}#]*$/, TYPED_WORD = /[\p{L}\p{N}_-]*$/u;

/** Suggests what could stand at an offset. The text need not be valid. */
export function suggest({ kind, text, names }: CompletionContext, offset: number): Suggestions {
  const line = text.slice(text.lastIndexOf("\n", offset - 1) + 1, offset);
  const string = TYPED_STRING.exec(line)?.[0];
  const quoted = string !== undefined && scan(text.slice(0, offset - string.length)).end.expects === "value";
  const from = offset - (quoted ? string.length - 1 : TYPED_WORD.exec(line)![0].length);
  const { expects, path } = scan(text.slice(0, quoted ? from - 1 : from)).end;
  const marks = scan(text).marks.filter((mark) => mark.from !== from);
  const read = (at: KeyPath) => stringAfter(text, marks.find((mark) => isSamePath(mark.path, at)));
  const schema = schemaAt(kind, path, read), rest = /^.*/.exec(text.slice(offset))![0];

  if (expects === "header") return { from, to: offset, options: headers(schema) };
  if (expects === "key") {
    const present = marks.filter((mark) => isSamePath(mark.path.slice(0, -1), path)).map(lastKey);
    return { from, to: offset, options: keys(schema, present, /^[\w-]*\s*[=.]/.test(rest)) };
  }
  if (expects === "nothing") return { from, to: offset, options: [] };
  const reference = referenceAt(kind, path);
  const known = reference ? [...ownNames(reference, text, marks), ...names(reference)] : [];
  const closed = quoted && rest.startsWith(string[0]!);
  const spell = (word: string) =>
    quoted ? inQuotes(word, string[0]!) + (closed ? "" : string[0]) : JSON.stringify(word);
  const booleans = !quoted && formsOf(schema).some(({ type }) => type === "boolean") ? ["true", "false"] : [];
  const options: Suggestion[] = [
    ...formsOf(schema).flatMap((form) => form.enum ?? []).map((label) => ({ label, apply: spell(label) })),
    ...booleans.map((label) => ({ label, apply: label })),
  ].map((option) => ({ ...option, type: "enum" }));
  for (const label of new Set(known)) options.push({ label, apply: spell(label), type: "variable" });
  return { from, to: offset, options };
}

const lastKey = ({ path }: Mark): string => String(path.at(-1));

const inQuotes = (word: string, quote: string): string => quote === "'" ? word : JSON.stringify(word).slice(1, -1);

function stringAfter(text: string, mark: Mark | undefined): string | undefined {
  return mark && /^\s*=\s*(["'])(.*?)\1/.exec(text.slice(mark.to))?.[2];
}

function ownNames(kind: NameKind, text: string, marks: readonly Mark[]): string[] {
  if (kind === "voxel") return marks.filter(({ path }) => path.length === 2 && path[0] === "voxels").map(lastKey);
  if (kind !== "part") return [];
  const ids = marks.filter((mark) => mark.path.length === 3 && isWithin(mark.path, ["part"]) && lastKey(mark) === "id");
  return ids.flatMap((mark) => stringAfter(text, mark) ?? []);
}

function headers({ properties = {} }: Schema): Suggestion[] {
  return Object.entries(properties).filter(([, each]) => isTableSchema(each) || isTableListSchema(each))
    .map(([label, { description }]) => ({ label, apply: label, type: "namespace", info: description }));
}

function keys(schema: Schema, present: readonly string[], hasValue: boolean): Suggestion[] {
  // A table can be reached again and again by dotted keys.
  const taken = present.filter((key) => !isTableSchema(schema.properties?.[key] ?? {}));
  return missingKeys(schema, taken).map((label) => ({
    label,
    apply: spellKey(label) + (hasValue ? "" : " = "),
    type: "property",
    info: schema.properties![label]!.description,
  }));
}
