import assert from "node:assert/strict";
import { assertLines, faultsOf, modelText, testLibrary } from "../_fixtures.ts";

const TRUNK = `id = "trunk", type = "capsule", to = [0, 50, 0], radius = 4, fill = "bark"`;
const BALL = `id = "ball", type = "ellipsoid", radii = [3, 3, 3], fill = "moss"`;
const branch = (id: string, parent: string, more: string = "count = 1") =>
  `id = "${id}", type = "branches", parent = "${parent}", length = 5, ${more}`;
const scatter = (id: string, child: string, more: string = "count = 1, template = true") =>
  `id = "${id}", type = "scatter", child = "${child}", scatter_radius = 0, ${more}`;

async function assertRefused(cases: [parts: string[], ...RegExp[]][]): Promise<void> {
  for (const [parts, ...patterns] of cases) {
    assertLines(await faultsOf(() => testLibrary().parseModel(modelText(parts), "m.toml")), patterns);
  }
}

Deno.test("missing and unsuitable references, and cycles, are errors at load", () =>
  assertRefused([
    [[TRUNK, branch("a", "trnuk")], /:3:41: no part is named "trnuk"; did you mean "trunk"/],
    [[TRUNK, TRUNK], /:3:8: the part "trunk" is defined twice: here and at m.toml:2:8/],
    [[BALL, branch("a", "ball")], /must be a capsule or branches/],
    [[BALL, scatter("a", "ball")], /not a template/],
    [[TRUNK, branch("a", "trunk"), scatter("b", "a")], /grow only from their parent/],
    [[branch("a", "a")], /cycle: a -> a/],
    [[branch("a", "b"), branch("b", "a")], /cycle: a -> b -> a/],
    [[`${TRUNK}, template = true`, branch("a", "trunk", `count = 1, tip = "s"`), scatter("s", "trunk")], /cycle/],
    [[`${TRUNK}, shell = "sap"`], /both name the outer voxel/],
    [[TRUNK.replace(`, fill = "bark"`, "")], /"fill" is missing/],
    [
      [`type = "layers", legend = { ab = "moss", c = "mos" }, layers = [["c"]]`],
      /one character/,
      /did you mean "moss"/,
    ],
    [[`type = "sphere"`, `${TRUNK}, segments = 2.5, core = "sop"`], /one of capsule, /, /whole number/, /"sap"/],
  ]));

Deno.test("a model that could pass a limit is refused before it is grown", () => {
  const chain = (count: number) => Array.from({ length: count }, (_, i) => branch(`b${i}`, i ? `b${i - 1}` : "trunk"));
  const wide = `type = "layers", legend = {}, layers = [["${".".repeat(9000)}"], [${`"",`.repeat(9000)}]]`;
  testLibrary().parseModel(modelText([TRUNK, ...chain(31)]));
  return assertRefused([
    [[TRUNK, ...chain(32)], /limit of 32 parts/],
    [[...chain(500).reverse(), TRUNK], /limit of 32 parts/],
    [
      [TRUNK, branch("a", "trunk", "count = [0, 1000]"), branch("b", "a", "count = 1000")],
      /1001001 primitives, past the limit of 500000/,
    ],
    [[
      scatter("a", "b", "count = 1e15"),
      scatter("b", "ball", "count = 0, template = true"),
      `${BALL}, template = true`,
    ], /primitives/],
    [[BALL.replace("[3, 3, 3]", "[3, 1e9, 3]")], /limit of 16384/],
    [[`${BALL}, yaw = [-1e308, 1e308]`], /limit of 1e\+15 for any number/],
    [[BALL.replace("[3, 3, 3]", "[9000, 9000, 9000]")], /surface of \d+ voxel faces, past the limit/],
    [[TRUNK.replace("radius = 4", "radius = 9000")], /surface/],
    [[`type = "box", min = [0, 0, 0], max = [11000, 11000, 11000], fill = "moss"`], /surface/],
    [[scatter("a", "ball", "count = 1e5"), `${BALL.replace("[3, 3, 3]", "[90, 90, 90]")}, template = true`], /surface/],
    [[scatter("a", "b", "count = 3e5"), scatter("b", "ball"), `${BALL}, template = true`], /600000 primitives/],
    [[wide], /162000000 grid cells/],
  ]);
});

Deno.test("a fault in one part hides none in another", () => {
  const long = (id: string) => TRUNK.replace("trunk", id).replace("50", "1e6");
  return assertRefused([
    [[long("a"), long("b"), `${BALL}, noise = 2`], /:2:1: .*extent/, /:3:1: .*extent/, /:4:\d+: "noise"/],
    [[long("a"), branch("b", "b"), `${BALL}, cell = 2`], /extent/, /cycle/, /without grain/],
    [[`${TRUNK}, segments = 0`, branch("a", "trunk"), long("b")], /"segments"/, /extent/],
    [[`${BALL}, holes = 1`, `${TRUNK}, core = "sop"`], /yields no voxels/, /"sap"/],
    [[`type = "sphere", fill = "mos"`], /one of capsule/, /"moss"/],
    [[`type = "layers", legend = { m = "moss" }, layers = [["m\\nm"]]`], /must be one row/],
  ]);
});

Deno.test("a part that yields no voxels warns, as does a key with no effect", () => {
  const warnings = (...parts: string[]) => {
    const library = testLibrary();
    library.parseModel(modelText(parts), "m.toml");
    return library.warnings;
  };
  for (
    const part of [
      BALL.replace("[3, 3, 3]", "[0.5, 0.5, 0.5]"),
      `${BALL}, grain = "clump"`,
      `${BALL}, holes = 1`,
      `${BALL}, template = true`,
      `type = "box", min = [0, 5, 0], max = [4, 2, 4], fill = "moss"`,
      `type = "box", min = [0, 0.6, 0], max = [4, 1.5, 4], fill = "moss"`,
      `type = "box", min = [0, 0, 0], max = [0, 4, 4], yaw = 30, fill = "moss"`,
      `type = "layers", legend = { m = "moss" }, layers = [["M."]]`,
      branch("a", "trunk", "count = 0"),
    ]
  ) assertLines(warnings(TRUNK, part), [/^m.toml:3:1: warning: this part yields no voxels/]);
  assertLines(warnings(`${TRUNK}, cell = 2`, branch("a", "trunk", "count = 1, tip_count = 2")), [
    /without grain/,
    /without a tip/,
  ]);
  assertLines(warnings(`${TRUNK}, bend = [0, 9]`, branch("a", "trunk", "count = 1, tip_align = true, fan = 30")), [
    /"bend" has no effect without segments above 1/,
    /"tip_align" has no effect without a tip/,
    /"fan" has no effect without branches for a parent/,
  ]);
  assertLines(warnings(TRUNK, branch("a", "trunk", "count = 2, along = 1, pitch_gain = 20")), [/a range for along/]);
  assertLines(warnings(TRUNK, branch("a", "trunk"), branch("b", "a", "count = 1, template = true")), [
    /"template" has no effect without a template capsule/,
  ]);
  assertLines(warnings(), [/add a \[\[part\]\]/]);
  assert.deepEqual(
    warnings(TRUNK.replace("4", "0"), branch("a", "trunk", `count = [0, 1], tip = "ball"`), `${BALL}, template = true`),
    [],
  );
});
