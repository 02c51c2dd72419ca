import assert from "node:assert/strict";
import { TomlDocument } from "@coppice/assets";
import { newProjectFiles } from "../../init/new_project.ts";
import { offsetOf, pathAt, scan } from "./scan.ts";

const AWKWARD = `title = "a # b [c]" # [[not.a.header]]
note = """
[neither]
"""
[[model]]
"odd key".x = 1.5e3
[[model.part]]
[[model]]
[[model.part]]
[[model.part]]
at = [
  [1, 2], { deep = { er = 'x' } },
]
[model.part.look]
shade = true
`;

Deno.test("every key that the scanner marks is one that the parser finds", () => {
  const texts = [...newProjectFiles("a")].filter(([path]) => path.endsWith(".toml")).map(([, text]) => text);
  for (const text of [AWKWARD, ...texts]) {
    const document = new TomlDocument(text), { marks } = scan(text);
    assert.ok(marks.length > 0);
    for (const { path } of marks) assert.notEqual(document.get(path), undefined, path.join());
  }
});

Deno.test("an offset leads to its key, and a table to its header", () => {
  const at = (needle: string) => pathAt(AWKWARD, AWKWARD.indexOf(needle));
  assert.deepEqual(at("[neither]"), ["note"]);
  assert.deepEqual(at("1.5e3"), ["model", 0, "odd key", "x"]);
  assert.deepEqual(at("'x'"), ["model", 1, "part", 1, "at", 1, "deep", "er"]);
  assert.deepEqual(at("true"), ["model", 1, "part", 1, "look", "shade"]);
  assert.equal(offsetOf(AWKWARD, ["model", 1]), AWKWARD.lastIndexOf("[[model]]"));
  assert.deepEqual(pathAt(AWKWARD, offsetOf(AWKWARD, ["model", 1, "part", 1])), ["model", 1, "part", 1]);
});
