import assert from "node:assert/strict";
import * as fc from "fast-check";
import { getStaticTOMLValue, parseTOML } from "toml-eslint-parser";
import { encodeText } from "../toml/encoding.ts";
import { isTable, type KeyPath } from "../toml/value.ts";
import { TomlDocument, type TomlValue } from "./document.ts";
import { roundTrip } from "./round_trip.ts";
import { Spelling } from "./spelling.ts";

const MESSY = `#:schema model.json
top   =  0x1F   # hex
dotted.a = 1_000
dotted.b.c = 'literal'

# about the model
[model]  # header
  name = "chêne"
  face = { pattern = "bark",  tint.r = 1.50,
           tint.g = 2, }
  empty = []
# closing note

[voxels.bark]
rows = [
  "a", # first
  # between
  "b"
]
text = """
two [ lines"""

[[part]]
radius = [ [1, 2],[3 , 4,] ]
[[part.leaf]]
n = 1
[other]
[part.late]
n = 2

# the second
[[part]]
odd = [ 1 # one
      , 2
      , { a = 1 } ]
`;

function edited(text: string, edit: (document: TomlDocument) => void): string {
  const document = new TomlDocument(text);
  edit(document);
  return document.text;
}

Deno.test("set rewrites only what differs, in the style that was there", () => {
  const cases: [KeyPath, TomlValue, from: string, to: string][] = [
    [["top"], 31, "", ""],
    [["top"], 7, "0x1F", "7"],
    [["top"], new Spelling("0o17"), "0x1F", "0o17"],
    [["dotted", "b", "c"], "new", "'literal'", "'new'"],
    [["dotted", "b", "c"], "it's", "'literal'", `"it's"`],
    [["model", "face", "tint", "r"], 3, "1.50", "3.0"],
    [["part", 0, "radius"], [[1, 2], [3, 5]], "4,]", "5,]"],
    [["dotted", "z"], true, "'literal'\n", "'literal'\ndotted.z = true\n"],
    [["model", "new key"], [1], "= []\n", `= []\n  "new key" = [1]\n`],
    [["model", "face", "tint", "b"], 3, "g = 2,", "g = 2, tint.b = 3,"],
    [["voxels", "bark", "rows", 2], "c", `"b"\n`, `"b",\n  "c"\n`],
    [["voxels", "moss", "jitter"], 4, `lines"""\n`, `lines"""\n\n[voxels.moss]\njitter = 4\n`],
    [["part", 0, "leaf", 1], { n: 5 }, "n = 1\n", "n = 1\n\n[[part.leaf]]\nn = 5\n"],
  ];
  for (const [path, value, from, to] of cases) {
    assert.equal(edited(MESSY, (document) => document.set(path, value)), MESSY.replace(from, to));
  }
});

Deno.test("remove takes out a thing's own lines, and insert keeps comments with their tables", () => {
  const cases: [KeyPath, string | RegExp][] = [
    [["top"], "top   =  0x1F   # hex\n"],
    [["dotted"], /dotted.*\n/g],
    [["model", "face", "pattern"], `pattern = "bark",  `],
    [["voxels", "bark", "rows", 0], `  "a", # first\n`],
    [["part", 0, "leaf"], "[[part.leaf]]\nn = 1\n"],
  ];
  for (const [path, gone] of cases) assert.equal(edited(MESSY, (each) => each.remove(path)), MESSY.replace(gone, ""));
  assert.equal(new TomlDocument(MESSY).remove(["model", "constructor"]), false);
  assert.equal(
    edited(MESSY, (document) => document.insert(["part"], 1, { id: "new" })),
    MESSY.replace("# the second", `[[part]]\nid = "new"\n\n# the second`),
  );
});

Deno.test("an edit that cannot be made throws, and changes nothing", () => {
  const document = new TomlDocument(MESSY);
  assert.throws(() => document.setAll([[["fresh"], 1], [["top", "inner"], 1]]), /top is not a table/);
  assert.throws(() => document.set(["part", 5], {}), /has 2 items/);
  assert.throws(() => document.set(["part", 0], 1), /must be a table/);
  assert.throws(() => document.append(["part"], 1), /must be a table/);
  assert.throws(() => document.set(["top"], null as never), TypeError);
  assert.throws(() => new Spelling("1\nother = 2"), SyntaxError);
  assert.equal(document.text, MESSY);
  assert.throws(() => new TomlDocument("a = ", "a.toml"), /a\.toml:1:/);
});

Deno.test("a key named __proto__ is an ordinary key", () => {
  const document = new TomlDocument("");
  document.set(["voxels", "__proto__", "material"], "chalk");
  assert.equal(document.text, `[voxels.__proto__]\nmaterial = "chalk"\n`);
  assert.equal(document.get(["voxels", "__proto__", "material"]), "chalk");
  assert.equal(({} as { material?: string }).material, undefined);
});

Deno.test("files round-trip in every encoding and line end, with or without a final one", () => {
  const encodings = [["utf-8", false], ["utf-8", true], ["utf-16le", true], ["utf-16be", false], [
    "windows-1252",
    false,
  ]] as const;
  for (const [charset, bom] of encodings) {
    for (const text of [MESSY, MESSY.replaceAll("\n", "\r\n").trimEnd(), MESSY.replace("\n", "\r\n")]) {
      assert.equal(roundTrip(encodeText(text, { charset, bom }), "messy.toml"), 19);
    }
  }
  for (const text of ["", "\n", "# only a note", "a = 1979-05-27", "a = 0", "[t]", "\n\n[t]\n\n", "a = nan\rb = 2\r"]) {
    roundTrip(new TextEncoder().encode(text), "small.toml");
  }
  const legacy = new TomlDocument(encodeText(`a = "é"`, { charset: "windows-1252", bom: false }));
  legacy.set(["b"], "木");
  assert.equal(new TomlDocument(legacy.toBytes()).get(["b"]), "木");
});

function* paths(value: unknown, path: KeyPath = []): Generator<KeyPath> {
  yield path;
  if (!Array.isArray(value) && !isTable(value)) return;
  for (const [key, item] of Object.entries(value)) {
    yield* paths(item, [...path, Array.isArray(value) ? Number(key) : key]);
  }
}

/** Drops keys that hold empty tables and lists, which a removal may or may not leave behind. */
function pruned(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(pruned);
  if (!isTable(value)) return value;
  const entries = Object.entries(value).map(([key, item]) => [key, pruned(item)] as const);
  return Object.fromEntries(entries.filter(([, item]) => typeof item !== "object" || Object.keys(item!).length > 0));
}

const keys = fc.constantFrom("a", "n", "part", "two words", "é");
const scalar = fc.oneof(fc.integer(), fc.double(), fc.boolean(), fc.string({ unit: "binary", maxLength: 4 }));
const { value: values } = fc.letrec<{ value: TomlValue; table: TomlValue }>((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    scalar,
    tie("table"),
    fc.array(fc.oneof(tie("table"), tie("value")), { maxLength: 2 }),
  ),
  table: fc.dictionary(keys, tie("value"), { maxKeys: 2 }),
}));
const freshParse = (text: string) => getStaticTOMLValue(parseTOML(text, { tomlVersion: "1.1" }));
type Holder = Record<string | number, unknown>;

Deno.test("random edits agree with a fresh parse, and adding keeps every character that was there", async () => {
  const step = fc.tuple(fc.constantFrom("set", "add", "remove"), fc.nat(), keys, values);
  const property = fc.property(fc.boolean(), fc.array(step, { minLength: 1, maxLength: 6 }), (windows, steps) => {
    const document = new TomlDocument(windows ? MESSY.replaceAll("\n", "\r\n").trimEnd() : MESSY);
    for (const [action, pick, key, given] of steps) {
      const before = document.text, expected = freshParse(before), all = [...paths(expected)];
      const path = all[pick % all.length]!, last = path.at(-1);
      const find = (at: KeyPath) => at.reduce((value: unknown, each) => (value as Holder)[each], expected);
      const target = find(path), parent = find(path.slice(0, -1)) as Holder;
      const ofTables = (list: KeyPath) => Array.isArray(find(list)) && document.spelling(list) === undefined;
      const value = ofTables(action === "add" ? path : path.slice(0, -1)) ? { [key]: given } : given;
      if (action === "add" && Array.isArray(target)) {
        document.insert(path, pick % (target.length + 1), value);
        target.splice(pick % (target.length + 1), 0, value);
      } else if (action === "add" && isTable(target) && !(key in target)) {
        document.set([...path, key], (target as Holder)[key] = value);
      } else if (action === "add" || last === undefined) continue;
      else if (action === "set") document.set(path, parent[last] = value);
      else {
        assert.ok(document.remove(path));
        if (Array.isArray(parent)) parent.splice(last as number, 1);
        else delete parent[last];
      }
      assert.deepEqual(pruned(freshParse(document.text)), pruned(expected));
      if (windows) assert.doesNotMatch(document.text, /(?<!\r)\n/);
      if (action !== "add") continue;
      const kept = [...document.text].reduce((at, each) => at + (before.startsWith(each, at) ? each.length : 0), 0);
      assert.equal(kept, before.length);
    }
  });
  await fc.assert(property, { seed: 7, numRuns: 250 });
});
