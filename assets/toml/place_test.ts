import assert from "node:assert/strict";
import * as z from "zod";
import { assertLines, headline } from "../_fixtures.ts";
import { LIMITS } from "../limits.ts";
import { encodeText } from "./encoding.ts";
import { check, fields as f, formatFault, Place, Report, type TomlInput } from "./mod.ts";

const schema = z.object({
  share: f.number({ min: 0, max: 1 }).optional(),
  count: f.range({ whole: true }).optional(),
  colour: f.colour().optional(),
  at: f.vector().optional(),
  yaw: f.keyword(["free", "quarter"]).optional(),
  name: f.name().optional(),
  path: f.path().optional(),
  names: f.dictionary(f.integer()).optional(),
  model: z.object({ name: f.name() }).optional(),
  part: z.array(z.discriminatedUnion("type", [z.object({ type: z.literal("box"), size: f.number() })])).optional(),
});

function read(input: TomlInput) {
  const report = new Report(), root = Place.read(input, "a.toml", report);
  return { data: root && check(root, schema), lines: report.faults.map(headline), faults: report.faults };
}

Deno.test("a file reads the same in every encoding and line end", () => {
  const text = `# für\nname = "chêne"\nshare = 0`;
  for (const charset of ["utf-8", "utf-16le", "utf-16be"] as const) {
    for (const [bom, end] of [[true, "\r\n"], [false, "\r"], [false, "\n"]] as const) {
      const { data, lines } = read(encodeText(text.replaceAll("\n", end), { charset, bom }));
      assert.deepEqual([data, lines], [{ name: "chêne", share: 0 }, []]);
    }
  }
  const legacy = read(encodeText(text, { charset: "windows-1252", bom: false }));
  assert.equal(legacy.data?.name, "chêne");
  assertLines(legacy.lines, [/^a.toml:1:4: warning: .*Windows-1252/]);
  assertLines(read(Uint8Array.of(0xff, 0xfe, 0x61)).lines, [/damaged UTF-16LE/]);
  assertLines(read(Uint8Array.of(0xff, 0xfe, 0, 0, 0x61, 0, 0, 0)).lines, [/UTF-32/]);
});

Deno.test("ordinary spellings read as the clean ones do", () => {
  const pairs = [
    ["count = [5.0, 3]", "count = [3, 5]"],
    ["count = 3.0", "count = [3, 3]"],
    [`color = "#FA0"`, `colour = "#ffaa00"`],
    [`yaw = "FREE"`, `yaw = "free"`],
    [`part = [{ type = "Box", size = 1 }]`, `part = [{ type = "box", size = 1 }]`],
    [`name = "e\u0301"`, `name = "\u00e9"`],
    [String.raw`path = 'models\old'`, `path = "models/old"`],
    [String.raw`path = "models\trees\birch"`, `path = "models/trees/birch"`],
  ];
  for (const [ordinary, clean] of pairs) {
    assert.deepEqual(read(ordinary!), read(clean!));
    assert.deepEqual(read(clean!).lines, []);
  }
  assert.equal(read(`colour = "#808080"`).data!.colour![0].toFixed(3), "0.216");
});

Deno.test("a wrong form is located, and its cause is named", () => {
  const cases: [string, RegExp][] = [
    ["share = 0,5", /:1:10: a decimal comma/],
    [`share = "0,5"`, /:1:9: .*decimal comma/],
    ["at = [0,5, 1,5, 2]", /:1:6: .*decimal comma/],
    ["```toml\nshare = 1", /:1:1: .*Markdown/],
    ["share = .5", /digit on each side/],
    ["names = { a = 1\nb = 2 }", /:2:1: .*expected comma/],
    ["share =", /:1:8: "share" has no value/],
    ["share = 1/2", /fraction/],
    ["share = 50%", /no unit/],
    [`share = "0.5"`, /remove the quotes/],
    ["share = nan", /only finite/],
    ["at = [0, -inf, 0]", /:1:10: .*only finite/],
    ["share = 2", /from 0 to 1, not 2/],
    ["count = [1, 2.5]", /:1:13: .*whole number/],
    ["name = “oak”", /:1:8: curly quotes/],
    ["name = oak", /needs straight quotes/],
    ["share =\u00a00.5", /no-break/],
    ["colour = [200, 120, 40]", /0 to 255, write "#c87828"/],
    ["colour = #c87828", /needs quotes/],
    [`colour = "c87828"`, /write "#c87828"/],
    [`colour = "#fff"\ncolor = "#000"`, /:2:1: .*same key/],
    [String.raw`path = "models\oak"`, /backslash/],
    [`yaw = "quater"`, /did you mean "quarter"/],
    [`[part]\ntype = "box"`, /:1:1: .*write \[\[part\]\], not \[part\]/],
    ["[part]\n[part]", /:2:\d+: .*write \[\[part\]\]/],
    [`[[model]]\nname = "a"`, /write \[model\], not \[\[model\]\]/],
    [`\n[[part]]\ntype = "box"`, /:2:1: "size" is missing/],
    ["share = 0\nshare = 1", /:2:1: .*already set/],
    [`names = { "🌳" = 1, b = 0.5 }`, /:1:24: /],
  ];
  for (const [text, pattern] of cases) {
    const { faults, lines } = read(text);
    assertLines(lines, [pattern]);
    assert.equal(faults[0]!.severity, "error");
  }
});

Deno.test("faults after a syntax error show in the same run, each with its line", () => {
  const { lines, faults } = read("share = 0,5\r\nname = ‘a’\r\n\tyaw = 3\r\ncuont = 1\r\n");
  assertLines(lines, [/:1:10: /, /:2:8: /, /:3:8: "yaw" must be/, /:4:1: warning: unknown key "cuont"/]);
  assert.equal(faults[3]!.suggestion, "count");
  assert.match(formatFault(faults[2]!), /\n {5}yaw = 3\n {11}\^$/);
});

Deno.test("faults after a faulty header, list item or foreign line show too, and nothing follows from it", () => {
  const later = `[[part]]\ntype = "box"\nsize = "big"`, box = `type = "box"\nsize = 1`;
  const cases: [string, RegExp][] = [
    [`[[part]\n${box}`, /:1:8: .*never closed/],
    [`[part]]\n${box}`, /:1:7: /],
    [`[[“part”]]\n${box}`, /:1:3: curly/],
    [`[[part]] type = "box"\nsize = 1`, /:1:10: /],
    [`[part]\n${box}`, /:4:\d: "part" is already defined, on line 1, but not as a list/],
    [`[part]\n${box}\n[part]\n${box}`, /:4:\d: \[part\] is already defined, on line 1;/],
    [`[model\nname = "a"`, /:1:7: .*never closed/],
    [`[model]\nname = "a"\n[model]`, /:3:\d: \[model\] is already defined, on line 1;/],
    [`[model]\nname = "a"\n\nname = "b"`, /:4:1: this key is already set in the same table, on line 2;/],
    [`[model]\nname: "a"`, /:2:5: .*not a colon/],
    [`share =\n\n# half`, /:1:8: "share" has no value/],
    [`share # half`, /:1:6: "share" has no value/],
    [`colour = #c87828`, /:1:9: a hex colour needs quotes/],
    [`names = { a = 1`, /:1:16: a \{ on this line is never closed/],
    [`name = "oak`, /:1:12: .*add the closing quote/],
    [`name = "oak",`, /:1:13: a line ends after its value/],
    [`share = 0 name = "oak"`, /:1:11: a line ends after its value/],
    [`// a note`, /:1:1: a comment starts with #/],
    [`at = [\n  1,\n  .5, # low\n  2,\n]`, /:3:3: .*digit on each side/],
    [`names = {\n  a = .5,\n  b = 1,\n}`, /:2:7: .*digit on each side/],
  ];
  for (const [text, pattern] of cases) {
    const { lines, faults } = read(`${text}\n${later}`);
    assertLines(lines, [pattern, /:8: "size" must be a number/]);
    assert.deepEqual([faults[1]!.line, faults[1]!.source], [text.split("\n").length + 3, `size = "big"`]);
  }
  for (const name of ["old bark", "écorce"]) assertLines(read(`[names.${name}]`).lines, [/needs straight quotes/]);
});

Deno.test("the names of Object's own members are ordinary", () => {
  const { data, lines } = read("constructor = 1\nnames = { __proto__ = 1, toString = 2 }\n[__proto__]\nshare = 1");
  assert.deepEqual([...data!.names!], [["__proto__", 1], ["toString", 2]]);
  assert.equal(data!.share, undefined);
  assertLines(lines, [/unknown key "constructor"/, /unknown key "__proto__"/]);
});

Deno.test("a parsed table is checked too, and its faults give their path", () => {
  assert.deepEqual(read({ count: 3n }).data, { count: [3, 3] });
  assertLines(read({ part: [{ type: "box", size: null }] }).lines, [/at part\[0\].size: "size" must be a number/]);
});

Deno.test("size and nesting past the limits are refused, and brackets in text do not count", () => {
  assertLines(read(new Uint8Array(LIMITS.fileBytes + 1)).lines, [/limit of 8388608 bytes/]);
  for (const deep of [`a = ${"[".repeat(1e5)}`, `a = ${"{a=".repeat(1e5)}`, `${"a.".repeat(1e4)}a = 1`]) {
    assertLines(read(deep).lines, [/limit of 32 levels/]);
  }
  assertLines(read(`a = [${"1,".repeat(LIMITS.fileValues + 1)}]`).lines, [/limit of 1000000 values/]);
  assertLines(read(`name = "${"a".repeat(1e6)}"`).lines, [/:1:8: .*limit of 65536 characters/]);
  assert.equal(read(`name = "${"a".repeat(65_000)}"`).data?.name?.length, 65_000);
  const brackets = "[".repeat(99);
  assert.deepEqual(read(`# ${brackets}\nname = """\\"""${brackets}"""\npath = '${brackets}'`).lines, []);
});

Deno.test("a missing bracket or comma is reported on its own line, and reading goes on", () => {
  assertLines(read(`at = [1, 2, 3 # up\n\nshare = 2`).lines, [/:1:\d+: a \[ on this line is never closed/, /:3:9: /]);
  assertLines(read(`at = [1 2 3]\nshare = 2`).lines, [/:1:9: .*comma/, /:2:9: /]);
  assertLines(read(`[[part]\ntype = "box"`).lines, [/:1:8: a \[ on this line is never closed/]);
  assertLines(read(`at = [\n  1,\n  2\n  3,\n]`).lines, [/:4:3: .*comma/]);
});
