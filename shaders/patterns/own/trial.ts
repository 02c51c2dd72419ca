// A user's pattern is compiled alone before it joins the renderer's shaders, which an error in it would break.
import { courseFrame } from "../built/courses.ts";
import { patternFeatures } from "../features.ts";
import { wallFrame } from "../laid/walls.ts";
import { patternNoise } from "../noise.ts";
import { patternTypes } from "../types.ts";
import { declaredNames, ENTRY, plainSpaces, scopePattern, tokensOf } from "./scope.ts";

/** Something wrong in a pattern's WGSL, at a line and column of its source. */
export interface WgslFault {
  /** From 1. */
  readonly line: number;
  /** From 1. */
  readonly column: number;
  /** That line. */
  readonly source: string;
  /** What is wrong. */
  readonly message: string;
}

/** A pattern as a whole shader. */
export interface Trial {
  /** The WGSL. */
  readonly code: string;
  /** What is wrong with it that a compiler would let pass, or would blame on another line. */
  readonly fault?: WgslFault;
  /** Puts what a compiler says of `code` in the terms of the pattern's source. */
  explain(error: Pick<GPUCompilationMessage, "message" | "lineNum" | "linePos">): WgslFault;
}

const SIGNATURE = `fn ${ENTRY}(at: PatternPoint) -> PatternSample`;
const NO_RESOURCES = "a pattern has no resources or overrides of its own; use const, or var<private>";
const NO_NEIGHBOURS = "a pattern runs in a compute shader, with no derivatives; use at.footprint for a pixel's width";
/** Words that compile alone, but not among the renderer's own bindings and entry points. */
const REFUSED: readonly (readonly [RegExp, string])[] = [
  [/^(@group|@binding|<workgroup|override)$/, NO_RESOURCES],
  [/^@(compute|vertex|fragment)$/, `a pattern has no entry point; it is called as ${SIGNATURE}`],
  [/^(dpd[xy]|fwidth)(Coarse|Fine)?\($/, NO_NEIGHBOURS],
  [/^\/\*$/, "this comment is never closed"],
  [/^(workgroup|storage|texture)Barrier\($|^discard$/, "a pattern only returns a sample; it cannot wait or discard"],
];

/** The shader that tries a pattern, with the helpers that it may call. */
export function trialOf(wgsl: string): Trial {
  const sources = wgsl.split(/\r\n?|\n/), plain = plainSpaces(wgsl);
  const { code, prefix, entry } = scopePattern(plain, 0), scoped = code.split("\n"), tokens = tokensOf(plain);
  const faultAt = (line: number, column: number, message: string): WgslFault => (
    { line, column, source: sources[line - 1]!, message: message.replaceAll(prefix, "") }
  );
  const faultAtOffset = (offset: number, message: string): WgslFault => {
    const before = plain.slice(0, offset).split("\n");
    return faultAt(before.length, before.at(-1)!.length + 1, message);
  };
  // The pattern comes last, so that a brace that it leaves open is no fault of a later line.
  const head = `${patternTypes}${patternNoise}${patternFeatures}${courseFrame}${wallFrame}
@compute @workgroup_size(1)
fn main() { let sample: PatternSample = ${entry}(PatternPoint()); }
`;
  const skipped = head.split("\n").length - 1;
  const defined = declaredNames(tokens).find(({ text }) => text === ENTRY);
  const [refused] = tokens.flatMap(({ text, at }, i) => {
    const spellings = [text, text + tokens[i + 1]?.text];
    return REFUSED.filter(([word]) => spellings.some((each) => word.test(each))).map(([, why]) => [at, why] as const);
  });
  const lacking = defined ? undefined : faultAt(1, 1, `a pattern must define ${SIGNATURE}`);
  return {
    code: head + code,
    fault: refused ? faultAtOffset(...refused) : lacking,
    explain(error): WgslFault {
      const { message, lineNum, linePos } = fromNaga(error, (line) => scoped[line - skipped - 1]) ?? error;
      const line = Math.min(lineNum - skipped, sources.length);
      if (line < 1) return faultAtOffset(defined?.at ?? 0, `${ENTRY} must be declared as ${SIGNATURE} (${message})`);
      return faultAt(line, scoped[line - 1]!.slice(0, linePos - 1).replaceAll(prefix, "").length + 1, message);
    },
  };
}

/**
 * Naga, which Deno and Firefox compile with, draws the faulty lines into its message. It places a fault of types at the
 * head of the function, and only the last mark in the drawing shows the expression.
 */
function fromNaga(
  { message, lineNum, linePos }: Parameters<Trial["explain"]>[0],
  lineOf: (line: number) => string | undefined,
): Parameters<Trial["explain"]>[0] | undefined {
  const [, stage, summary] = /(parsing|validation) error: (.*)/.exec(message) ?? [];
  if (summary === undefined) return undefined;
  const notes = Array.from(message.matchAll(/^ *= (.*)/gm), ([, note]) => note!);
  const [, drawn = "", number, gap = ""] = [...message.matchAll(/^( *(\d+) │.*)\n( *│[ │]*)\^/gm)].at(-1) ?? [];
  const source = lineOf(Number(number))?.trimEnd();
  const marked = stage === "validation" && source !== undefined &&
    { lineNum: Number(number), linePos: Math.max(gap.length - (drawn.trimEnd().length - source.length), 0) + 1 };
  const reason = stage === "validation" ? notes.at(-1) ?? summary : [summary, ...notes].join("; ");
  return { message: withoutHandles(reason), lineNum, linePos, ...marked };
}

/** Naga names expressions by their places in its own tables, and spells types as Rust would print them. */
function withoutHandles(message: string): string {
  const sizes: Record<string, number> = { Bi: 2, Tri: 3, Quad: 4 };
  const scalars: Record<string, string> = { F: "f32", S: "i32", U: "u32", B: "bool" };
  return message
    .replace('found ""', "found the end of the file")
    .replace(/Scalar \{ kind: (\w)\w*, width: \d \}/g, (_, kind) => scalars[kind] ?? "a number")
    .replace(/Scalar\(([^)]*)\)/g, "$1")
    .replace(/Vector \{ size: (\w+), scalar: ([^}]*) \}/g, (_, size, scalar) => `vec${sizes[size]}<${scalar}>`)
    .replace(/\[\d+\] \(of type ([^)]*)\)/g, "$1")
    .replace(/ (Some\()?\[\d+\]\)?/g, "");
}
