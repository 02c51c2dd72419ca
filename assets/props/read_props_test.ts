import assert from "node:assert/strict";
import { Namespace } from "../library/namespace.ts";
import { formatFault, Place, Report } from "../toml/mod.ts";
import { parseProps, type PropEntry, propGrid } from "./mod.ts";
import { readPropFile } from "./read_props.ts";

const LAMP = `
theme = "inn"
[[model]]
id = "lamp"
cell = 0.01
seats = [{ at = [0, 1, 0] }]
[[model.part]]
shape = "Capsule"
a = [0, 0, 0]
b = [0, 0.1, 0]
r = 0.03
color = "#ff0000"
color2 = [0, 0, 1]
pattern = "stripes"
emissive = 3
metal = true
translucent = 0.25
flicker = 2
[[model.part]]
shape = "torus"
R = 0.1
r = 0.0001
axis = [0, 1, 0]

[[model]]
id = "brick"
part = [{ shape = "box", half = [0.125, 0.0625, 0.0625], unlit = true, foliage = true, rough = 0.1 }]
`;

function read(text: string) {
  const report = new Report(), props = new Namespace<PropEntry>("prop");
  readPropFile(Place.read(text, "p.toml", report)!, props);
  const entries = [...props.values.values()];
  return { entries, report, faults: () => report.faults.map((fault) => formatFault(fault).split("\n")[0]!) };
}

Deno.test("a file's props have their keys, and keep those that a game added", () => {
  const { entries: [lamp, brick], faults } = read(LAMP);
  assert.deepEqual(faults(), []);
  assert.deepEqual([Object.keys(lamp!.model.extras), lamp!.model.parts[0]!.extras], [["seats"], { flicker: 2 }]);
  assert.deepEqual(lamp!.fileExtras, { theme: "inn" });
  const grid = lamp!.model.rasterise(), { colour, emissive, metal, translucent } = grid.get(0, 5, 0)!.surface;
  assert.deepEqual([colour, emissive, metal, translucent], [[1, 0, 0], 3, 1, 0.25]);
  assert.deepEqual([grid.get(0, 4, 0)!.surface.colour, grid.bounds()], [[0, 0, 1], {
    min: [-3, -3, -3],
    max: [3, 13, 3],
  }]);
  const block = brick!.model.rasterise(), { unlit, foliage, rough } = block.get(0, 0, 0)!.surface;
  assert.deepEqual([block.count, unlit, foliage, rough], [16 * 8 * 8, true, true, 0.1]);
});

Deno.test("a part that yields no cells warns where it was written", () => {
  const { entries: [lamp], report, faults } = read(LAMP);
  propGrid(lamp!, (warning) => report.add(warning));
  assert.match(faults().join("\n"), /^p.toml:19:\d+: warning: this torus of the prop "lamp" yields no cells[^\n]*$/);
});

Deno.test("faults are located, and cost only the prop that has them", () => {
  const cases: [from: string, to: string, expected: RegExp, left: number][] = [
    ["emissive", "emisive", /:15:1: warning: .*did you mean "emissive"/, 2],
    ['"stripes"', '"strips"', /:14:11: .*did you mean "stripes"/, 1],
    ['"torus"', '"ring"', /:20:9: .*one of box/, 1],
    ["r = 0.03", "", /"ra" is missing/, 1],
    ["metal = true", "metal = 2", /:16:9: "metal" must be true, false or a number from 0 to 1/, 1],
    ["axis = [0, 1, 0]", "axis = [0, 0, 0]", /:23:8: .*not all 0/, 1],
    ["b = [0, 0.1, 0]", "b = [90, 90, 90]", /:5:8: the prop "lamp" cannot make a grid .* the limit is/, 1],
    ['"brick"', '"lamp"', /:26:6: .*defined twice: here and at p.toml:4:6/, 1],
  ];
  for (const [from, to, expected, left] of cases) {
    const { entries, faults } = read(LAMP.replace(from, to));
    assert.match(faults().join("\n"), expected);
    assert.deepEqual([entries.length, faults().length], [left, 1]);
  }
});

Deno.test("parseProps takes text or tables, and throws on an error", () => {
  assert.deepEqual(parseProps(LAMP).map(({ id }) => id), ["lamp", "brick"]);
  assert.equal(parseProps({ model: [{ id: "a", part: [{ shape: "box", half: [1, 1, 1] }] }] })[0]!.cell, 1 / 64);
  const suggestions: unknown[] = [];
  parseProps(LAMP.replace("emissive", "emisive"), "a.toml", ({ suggestion }) => suggestions.push(suggestion));
  assert.deepEqual(suggestions, ["emissive"]);
  assert.throws(() => parseProps(`[model]\nid = "a"`, "a.toml"), /a.toml:1:\d+: .*\[\[model\]\]/);
});

Deno.test("a faulty part hides no other fault of its prop, and another shape's key warns", () => {
  const faults = (...parts: string[]) => {
    const { report } = read(`[[model]]\nid = "a"\npart = [${parts.map((part) => `{ ${part} }`)}]`);
    return report.faults.map(({ message }) => message).join("\n");
  };
  assert.match(faults(`shape = "box", half = [9, 9, 9]`, `shape = "ball"`), /the limit is 134,217,728.*\n"shape" must/);
  assert.match(
    faults(...Array(9).fill(`shape = "box", half = [4, 4, 4]`)),
    /cover 1207959552 cells together: the limit/,
  );
  assert.equal(
    faults(`shape = "cylinder", a = [0, 0, 0], b = [0, 1, 0], r = 0.1, at = [1, 1, 1], sound = "wood"`),
    `"at" has no effect on this cylinder, which takes r, a and b`,
  );
});

Deno.test("a prop takes prisms, cones, ropes, rounding, noise and copies, and a game keeps its own such keys", () => {
  const warnings: string[] = [];
  const prop = (keys: string, format = "format = 2") =>
    parseProps(
      `[[model]]\nid = "p"\n${format}\ncell = 0.01\npart = [{ ${keys} }]`,
      "p.toml",
      ({ message }) => warnings.push(message),
    )[0]!;
  const cells = (keys: string) => prop(keys).rasterise().count, cube = `shape = "box", half = [0.1, 0.1, 0.1]`;
  const cases = [
    [`shape = "prism", outline = [[0, 0], [0.3, 0], [0.3, 0.1], [0.1, 0.1], [0.1, 0.3], [0, 0.3]], length = 0.1`, 5000],
    [`shape = "cylinder", a = [0, 0, 0], b = [0, 0.3, 0], r = [0.2, 0]`, Math.PI * 4000],
    [`${cube}, rounding = 0.1`, 4 / 3 * Math.PI * 1000],
    [`${cube}, at = [0.5, 0, 0], copies = 3, turn = 90, step = [0, 0.1, 0]`, 24_000],
  ] as const;
  for (const [keys, expected] of cases) assert.ok(Math.abs(cells(keys) / expected - 1) < 0.02, keys);
  assert.notEqual(cells(`${cube}, noise = 0.3`), 8000);
  const rope = prop(`shape = "capsule", points = [[0, 0, 0], [1, 0, 0], [1, 0, 1]], sag = 0.2, r = 0.02`).rasterise();
  assert.deepEqual([rope.get(50, -20, 0), rope.get(100, -20, 50), rope.get(50, 0, 0)].map(Boolean), [
    true,
    true,
    false,
  ]);
  assert.deepEqual(warnings, []);
  const own = prop(`${cube}, noise = "creak"`);
  assert.deepEqual([own.rasterise().count, own.parts[0]!.extras, warnings.length], [8000, { noise: "creak" }, 1]);
  const released = prop(`${cube}, noise = 0.3, copies = 2, step = "stone", rounding = 0.1`, "");
  assert.deepEqual([released.rasterise().count, released.parts[0]!.extras!.noise], [8000, 0.3]);
  assert.deepEqual(warnings.slice(1).map((text) => /"(\w+)".*format = 2/.exec(text)?.[1]).sort(), [
    "copies",
    "noise",
    "rounding",
  ]);
});

Deno.test("`smooth` is read in format 2, and is otherwise a game's own key", () => {
  const read = (keys) => {
    const warnings = [], text = `[[model]]\nid = "a"\n${keys}\npart = [{ shape = "box", half = [1, 1, 1] }]`;
    const [{ smooth, extras }] = parseProps(text, "a.toml", ({ message }) => warnings.push(message));
    return [smooth, extras.smooth, warnings.map((message) => /format = 2/.test(message))];
  };
  assert.deepEqual(read("format = 2\nsmooth = true"), [true, undefined, []]);
  assert.deepEqual(read("format = 2"), [false, undefined, []]);
  assert.deepEqual(read("smooth = true"), [false, true, [true]]);
  assert.deepEqual(read(`smooth = "very"`), [false, "very", []]);
  assert.throws(() => read(`format = 2\nsmooth = "very"`), /smooth.*true or false/);
});
