import assert from "node:assert/strict";
import {
  type CapsulePrimitive,
  type EllipsoidPrimitive,
  hashText,
  length,
  type Primitive,
  subtract,
} from "@coppice/voxel";
import * as fc from "fast-check";
import { modelText, stamped, testLibrary } from "../_fixtures.ts";
import { expandModel, type ExpandOptions } from "./expand.ts";
import { modelReach } from "./reach.ts";

const library = testLibrary();

const TRUNK = `id = "trunk", type = "capsule", to = [0, 100, 0], radius = [10, 6], shell = "bark", priority = "wood"`;
const LEAF = `id = "leaf", type = "ellipsoid", template = true, radii = [3, 3, 3], fill = "moss"`;
const TREE = [
  `id = "trunk", type = "capsule", to = [[-9, 9], [90, 120], 0], radius = [[5, 7], 3], segments = [2, 4], bend = [1, 6], shell = "bark"`,
  `id = "limbs", type = "branches", parent = "trunk", count = [3, 5], length = [30, 50], pitch = [-30, 70], droop = [-0.5, 0.8], bend = [0, 7]`,
  `type = "branches", parent = "limbs", count = 2, length = [10, 20], tip = "spray", tip_count = [0, 1]`,
  `id = "spray", type = "scatter", template = true, child = "leaf", count = 2, scatter_radius = [2, 6], offset = [[0, 4], 2, 0]`,
  `${LEAF}, noise = 0.2`,
];
const ART =
  `type = "layers", origin = [2, 0, 1], legend = { "🌿" = "moss", s = "stone" }, layers = [["🌿ss", "s"], [".?s"]]`;
const VARIED = `variation = { scale = [0.7, 1.4], yaw = "free" }`;

function grow(parts: readonly string[], options: Partial<ExpandOptions> = {}, head?: string): readonly Primitive[] {
  const model = library.resolve(library.parseModel(modelText(parts, head)));
  return expandModel(model, { base: [0, 0, 0], seed: 1, ...options }).items;
}

const limbs = (all: readonly Primitive[]) => all.filter((each): each is CapsulePrimitive => each.kind === "capsule");
const blobs = (all: readonly Primitive[]) =>
  all.filter((each): each is EllipsoidPrimitive => each.kind === "ellipsoid");
const branches = (keys: string, ...more: string[]) =>
  grow([TRUNK, `id = "b", type = "branches", parent = "trunk", ${keys}`, ...more]).slice(1);
const near = (actual: number, expected: number, within: number = 1e-9) =>
  assert.ok(Math.abs(actual - expected) <= within, `${actual} is not within ${within} of ${expected}`);
const heading = ({ points }: CapsulePrimitive) => {
  const [x, , z] = subtract(points.at(-1)!, points[0]!);
  return Math.atan2(z, x) * 180 / Math.PI;
};
const turnBetween = (a: number, b: number) => (b - a + 900) % 360 - 180;
const seeds = (count: number) => Array.from({ length: count }, (_, seed) => seed);

Deno.test("a solid part's keys reach its primitive", () => {
  const [{ seed: _, ...primitive }] = grow([
    `type = "ellipsoid", center = [1, 2, 3], radii = [40, 50, 60], noise = 0.1, holes = 0.2, dome = true, fill = "stone",
     core = "sap", core_inset = 3, top = "moss", alt = "bark", alt_ratio = 0.4, alt_size = 5, grain = "clump", cell = 2,
     priority = "embed", offset = [0, 1, 0]`,
  ], { base: [10, 0, 0] }) as [Primitive];
  const [shell, core, top, alt] = ["stone", "sap", "moss", "bark"].map((name) => library.voxelType(name));
  assert.deepEqual(primitive, {
    ...{ kind: "ellipsoid", center: [11, 3, 3], radii: [40, 50, 60], noise: 0.1, holes: 0.2, dome: true },
    ...{ shell, core, coreInset: 3, top, alt, altRatio: 0.4, altSize: 5, grain: "clump", cell: 2, priority: "embed" },
  });
});

Deno.test("ranges draw within their ends, and whole numbers reach both", () => {
  const drawn = seeds(40).map((seed) =>
    limbs(
      grow([
        `type = "capsule", to = [0, [30, 20], 0], radius = [[4, 5], 0], segments = [2, 4], bend = 3, fill = "bark"`,
      ], { seed }),
    )[0]!
  );
  assert.deepEqual(new Set(drawn.map(({ points }) => points.length - 1)), new Set([2, 3, 4]));
  assert.equal(new Set(drawn.map(({ points }) => points.at(-1)![1])).size, drawn.length);
  for (const { points, radii } of drawn) {
    near(points.at(-1)![1], 25, 5);
    near(radii[0]!, 4.5, 0.5);
    assert.equal(radii.at(-1), 0.87);
    for (const [x, , z] of points.slice(1, -1)) near(Math.hypot(x, z), 3);
  }
});

Deno.test("a seed always gives the same shapes, and another seed gives others", () => {
  const geometry = ["points", "radii", "center", "rotation", "seed"];
  const hashOf = (seed: number) => hashText(0, JSON.stringify(grow(TREE, { seed }, VARIED), geometry));
  // People keep seeds that they like, so this may not change from one release or platform to the next.
  assert.equal(hashOf(5), 3834180857);
  assert.equal(new Set([5, 6, -5, 2 ** 32 + 5].map(hashOf)).size, 4);
});

Deno.test("editing, adding or recolouring one part leaves the others as they were", () => {
  const rock = (size: string) => `type = "box", min = [0, 0, 0], max = [${size}, [2, 30], 4], fill = "stone"`;
  const before = grow([rock("3"), ...TREE], {}, VARIED);
  assert.deepEqual(grow([rock("[5, 9]"), rock("3"), ...TREE], {}, VARIED).slice(1), before);
  assert.deepEqual(
    limbs(grow([rock("3"), ...TREE.with(3, TREE[3]!.replace("count = 2", "count = 5"))], {}, VARIED)),
    limbs(before),
  );
  const [recoloured] = grow([rock("3").replace("stone", "sap")], {}, VARIED);
  assert.deepEqual({ ...recoloured, shell: 0 }, { ...before[0], shell: 0 });
});

Deno.test("a branch has its joint, pitch, length, droop, radii and its parent's voxels", () => {
  const [limb] = limbs(
    branches("count = 1, along = 0.5, pitch = 30, length = 80, droop = 0.25, relative_radius = [0.5, 0.25]"),
  );
  const [x, y, z] = limb!.points.at(-1)!;
  near(Math.hypot(x, z), 80 * Math.sqrt(0.75));
  near(y, 50 + 40 - 20);
  assert.deepEqual([limb!.points[0], limb!.radii[0], limb!.radii.at(-1)], [[0, 50, 0], 4, 2]);
  assert.deepEqual([limb!.points.length, limb!.shell, limb!.priority], [6, library.voxelType("bark"), "wood"]);
  assert.deepEqual(limbs(branches(`count = 1, length = 9, fill = "sap"`))[0]!.shell, library.voxelType("sap"));
});

Deno.test("branches spiral up their parent and shorten; theirs fan about them", () => {
  const all = limbs(branches(
    "count = 8, along = [0, 1], pitch = 10, length = 100, length_taper = 0.5",
    `type = "branches", parent = "b", count = 2, length = 9`,
  ));
  assert.equal(all.length, 8 + 16);
  all.slice(0, 8).forEach((limb, i) => {
    const joint = limb.points[0]!;
    near(joint[1], (i + 0.5) * 12.5, 6.25);
    near(length(subtract(limb.points[1]!, joint)), 100 - joint[1] / 2);
    if (i > 0) near(turnBetween(heading(all[i - 1]!), heading(limb)), 137.5, 36.1);
    const [left, right] = [0, 1].map((side) => turnBetween(heading(limb), heading(all[8 + 2 * i + side]!)));
    assert.ok(left! * right! < 0 && Math.max(Math.abs(left!), Math.abs(right!)) < 90);
  });
});

Deno.test("thin, wandering branches make one piece with their trunk", () => {
  const { scene, voxels } = stamped(library, limbs(grow(TREE, { scale: 0.3 }, VARIED)));
  const reached = new Map([["0,0,0", [0, 0, 0]]]);
  for (const at of reached.values()) {
    for (let side = 0; side < 6; side++) {
      const [x, y, z] = at.with(side >> 1, at[side >> 1]! + (side & 1 ? 1 : -1));
      if (scene.get(x!, y!, z!) !== 0) reached.set(`${x},${y},${z}`, [x!, y!, z!]);
    }
  }
  assert.equal(reached.size, voxels);
});

Deno.test("tips lie at and along each branch, and turn with the instance, not the branch", () => {
  const parts = [
    TRUNK,
    `type = "branches", parent = "trunk", count = 3, pitch = 0, length = 40, tip = "leaf", tip_along = 0.5, tip_count = 1`,
    `${LEAF}, offset = [5, 0, 0]`,
  ];
  const all = grow(parts, { yaw: 90, scale: 2 });
  assert.equal(blobs(all).length, 6);
  limbs(all).slice(1).forEach(({ points: [, end] }, i) => {
    const [tip, halfway] = blobs(all).slice(2 * i);
    near(length(subtract(tip!.center, [end![0], end![1], end![2] - 10])), 0);
    near(length(subtract(halfway!.center, [end![0] / 2, end![1], end![2] / 2 - 10])), 0);
    assert.deepEqual(tip!.radii, [6, 6, 6]);
  });
});

Deno.test("scatter covers its disc evenly, with ranges drawn for each point", () => {
  const all = blobs(
    grow([`type = "scatter", child = "leaf", count = 200, center = [100, [0, 9], 0], scatter_radius = 50`, LEAF]),
  );
  const distances = all.map(({ center: [x, , z] }) => Math.hypot(x - 100, z));
  assert.ok(Math.max(...distances) <= 50);
  near(distances.filter((distance) => distance < 25).length, 50, 2);
  near(all.filter(({ center }) => center[2] > 0).length, 100, 12);
  assert.equal(new Set(all.map(({ center }) => center[1])).size, 200);
});

Deno.test("layers are read by code point, turn by the nearest quarter as solids do, and are never scaled", () => {
  const boxes = [[2, 0, 1, "moss"], [3, 0, 1, "stone"], [4, 0, 1, "stone"], [2, 0, 2, "stone"], [
    4,
    1,
    1,
    "stone",
  ]] as const;
  const solids = boxes.map(([x, y, z, fill]) =>
    `type = "box", min = [${[x, y, z]}], max = [${[x + 1, y + 1, z + 1]}], fill = "${fill}"`
  );
  for (const yaw of [0, 90, 180, 270]) {
    const base = [-7, 3, 5] as const, { hash } = stamped(library, grow(solids, { yaw, base }));
    assert.equal(stamped(library, grow([ART], { yaw: yaw - 40, scale: 3, base })).hash, hash);
    assert.equal(stamped(library, grow(solids, { yaw: yaw + 1e-3, base })).hash, hash);
  }
});

Deno.test("yaw is free, by quarters or none, and scale is uniform", () => {
  const ends = (variation: string) =>
    seeds(24).map((seed) =>
      limbs(grow([`type = "capsule", to = [10, 10, 0], radius = 2, fill = "bark"`], { seed }, variation))[0]!
    );
  const distinct = (variation: string) => new Set(ends(variation).map(({ points }) => `${points[1]}`)).size;
  assert.deepEqual(["", `variation.yaw = "quarter"`, `variation.yaw = "free"`].map(distinct), [1, 4, 24]);
  for (const { points: [, end], radii } of ends("variation.scale = [2, 3]")) {
    near(end![0], 25, 5);
    near(end![1], end![0]);
    near(radii[0]! * 5, end![0]);
  }
});

Deno.test("a model grows to a height and a spread", () => {
  const model = library.parseModel(modelText(TREE, VARIED));
  const sizeOf = (shape: object, seed: number) => {
    const { min, max } = stamped(library, library.instantiate(model, [50, 20, 0], seed, shape)).bounds!;
    return [max[1] - 20, Math.max(max[0] - min[0], max[2] - min[2])] as const;
  };
  for (const [seed, height, spread] of [[1, 240, 60], [2, 70, 200]] as const) {
    const size = sizeOf({ height, spread }, seed);
    near(size[0], height, 3);
    near(size[1], spread, 4);
  }
  const [height, spread] = sizeOf({}, 3);
  near(sizeOf({ height: 2 * height }, 3)[1], 2 * spread, 5);
  near(sizeOf({ spread: 2 * spread }, 3)[0], 2 * height, 8);
});

Deno.test("a model's reach holds every instance", async () => {
  const clump = `type = "box", min = [[-60, 0], -9, 0], max = [9, 9, [9, 70]], fill = "sap", grain = "clump", cell = 2`;
  const models = [TREE, [ART], [clump], [...TREE.slice(0, 4), `${ART}, id = "leaf", template = true`]]
    .map((parts) => library.resolve(library.parseModel(modelText(parts, VARIED))));
  const property = fc.property(
    fc.constantFrom(...models),
    fc.integer(),
    fc.constantFrom(0.1, 1, 5),
    (model, seed, scale) => {
      const reach = modelReach(model.model, scale),
        { min, max } = expandModel(model, { base: [0, 0, 0], seed, scale }).bounds()!;
      return min.every((low, axis) => low >= reach.min[axis]! && max[axis]! <= reach.max[axis]!);
    },
  );
  await fc.assert(property, { seed: 3, numRuns: 300 });
  assert.ok(modelReach(models[0]!.model).max[1] < 400);
});

Deno.test("layers at a fractional place cover the voxels that a box there does", () => {
  for (const [origin, offset] of [[0.5, 0], [-1.5, 0], [0.4, 0.4], [2.2, 0.3], [-0.7, -0.7]] as const) {
    const moved = `offset = [${offset}, ${offset}, 0]`, far = origin + 1;
    const art = `type = "layers", origin = [${origin}, ${origin}, 0], legend = { m = "moss" }, layers = [["m"]]`;
    const box = `type = "box", min = [${origin}, ${origin}, 0], max = [${far}, ${far}, 1], fill = "moss"`;
    for (const yaw of [0, 90, 180]) {
      const [drawn, solid] = [art, box].map((part) => stamped(library, grow([`${part}, ${moved}`], { yaw })).bounds);
      assert.deepEqual(drawn, solid);
    }
  }
});

Deno.test("an alt_ratio of 1 replaces all of the shell, however deep", () => {
  const box = `type = "box", min = [0, 0, 0], max = [64, 64, 64], fill = "stone", alt = "moss", alt_ratio = 1`;
  assert.deepEqual(stamped(library, grow([box])).materials, { moss: 64 ** 3 });
});
