// The keys that turn, repeat, swell and heap parts.
import assert from "node:assert/strict";
import type { BoxPrimitive, CapsulePrimitive, EllipsoidPrimitive, Primitive } from "@coppice/voxel";
import { summarize, VoxelScene } from "@coppice/voxel";
import { length, normalize, rotate, subtract, type Vec3 } from "@coppice/voxel/geometry";
import { modelText, testLibrary } from "../_fixtures.ts";
import { expandModel, type ExpandOptions } from "./expand.ts";
import { modelReach } from "./reach.ts";
import { facing } from "./turns.ts";

const library = testLibrary();
const TRUNK = `id = "trunk", type = "capsule", to = [0, 100, 0], radius = 10, shell = "bark"`;
const PLANK = `type = "box", min = [-10, -1, -3], max = [10, 1, 3], fill = "stone"`;

const parse = (parts: readonly string[], head?: string) => library.parseModel(modelText(parts, head));

function grow<T extends Primitive>(parts: readonly string[], options: Partial<ExpandOptions> = {}): readonly T[] {
  return expandModel(library.resolve(parse(parts)), { base: [0, 0, 0], seed: 1, ...options }).items as T[];
}

function measure(primitives: readonly Primitive[]): ReturnType<typeof summarize> {
  const scene = new VoxelScene({ bounds: { min: [-512, -512, -512], max: [512, 512, 512] }, palette: library.palette });
  scene.stamp(primitives);
  return summarize(scene);
}

function assertNear(actual: readonly number[], expected: readonly number[]): void {
  assert.equal(actual.length, expected.length);
  assert.ok(actual.every((value, i) => Math.abs(value - expected[i]!) < 1e-6), `${actual} is not ${expected}`);
}

const course = ({ points }: CapsulePrimitive) => normalize(subtract(points.at(-1)!, points[0]!));
const degrees = (radians: number) => radians * 180 / Math.PI;

Deno.test("facing points +x along any direction and keeps +z level", () => {
  const directions: Vec3[] = [[1, 0, 0], [-1, 0, 0], [0, 1, 0], [0, -2, 0], [-3, 2, 0], [1, -2, 3], [-1, 0, 1e-12]];
  for (const direction of directions) {
    assertNear(rotate([1, 0, 0], facing(direction)), normalize(direction));
    assertNear([rotate([0, 0, 1], facing(direction))[1]], [0]);
  }
});

Deno.test("a solid turns about its own centre by roll, pitch, yaw, and then with the instance", () => {
  const bounds = (keys: string, yaw = 0) => measure(grow([`${PLANK}, offset = [20, 0, 0], ${keys}`], { yaw })).bounds;
  assert.deepEqual(bounds("roll = 90"), { min: [19, -10, -3], max: [21, 10, 3] });
  assert.deepEqual(bounds("roll = 90, pitch = 90"), { min: [19, -3, -10], max: [21, 3, 10] });
  assert.deepEqual(bounds("pitch = 90, yaw = 90"), { min: [19, -3, -10], max: [21, 3, 10] });
  assert.deepEqual(bounds("roll = 90", 90), { min: [-3, -10, -21], max: [3, 10, -19] });
});

Deno.test("copies stand at even angles round the anchor, and three boxes make a hexagon", () => {
  const petal = `type = "ellipsoid", offset = [5, 0, 0], center = [8, 0, 0], radii = [3, 1, 1], fill = "moss"`;
  const centres = grow<EllipsoidPrimitive>([`${petal}, copies = 4`]).flatMap(({ center }) => center);
  assertNear(centres, [13, 0, 0, 5, 0, -8, -3, 0, 0, 5, 0, 8]);
  const column = `type = "box", min = [-20, 0, -34.64], max = [20, 1, 34.64], copies = 3, fill = "stone"`;
  const area = 1.5 * Math.sqrt(3) * 40 * 40;
  assert.ok(Math.abs(measure(grow<BoxPrimitive>([column])).voxels / area - 1) < 0.02);
});

Deno.test("flare swells only the start of a limb, and leaves its branches as they were", () => {
  const limbs = `id = "limbs", type = "branches", parent = "trunk", count = 3, along = [0, 1], length = 30`;
  const [trunk, ...flared] = grow<CapsulePrimitive>([`${TRUNK}, flare = 0.8`, limbs]);
  assertNear(trunk!.points.map(([, y]) => y), [0, 10, 20, 30, 40, 100]);
  assertNear(trunk!.radii, [18, 14.096, 11.728, 10.512, 10.064, 10]);
  assert.deepEqual(flared, grow([TRUNK, limbs]).slice(1));
  assertNear([grow<CapsulePrimitive>([TRUNK, `${limbs}, flare = 1`])[1]!.radii[0]!], [12]);
});

Deno.test("pitch_gain lifts branches by where they join, as far as upright", () => {
  const keys = `type = "branches", parent = "trunk", count = 8, along = [0.5, 1], pitch = 10, length = 30`;
  for (const limb of grow<CapsulePrimitive>([TRUNK, `${keys}, pitch_gain = 120`]).slice(1)) {
    const wanted = Math.min(90, 10 + 120 * (limb.points[0]![1] - 50) / 50);
    assertNear([course(limb)[1]], [Math.sin(wanted * Math.PI / 180)]);
  }
});

Deno.test("fan sets a shoot's angle to its parent", () => {
  const [, limb, ...shoots] = grow<CapsulePrimitive>([
    TRUNK,
    `id = "limb", type = "branches", parent = "trunk", count = 1, pitch = 0, length = 60`,
    `type = "branches", parent = "limb", count = 4, pitch = 0, fan = 85, length = 9`,
  ]);
  const angleTo = (shoot: CapsulePrimitive) => 2 * Math.asin(length(subtract(course(shoot), course(limb!))) / 2);
  assertNear(shoots.map((shoot) => degrees(angleTo(shoot))), [85, 85, 85, 85]);
});

Deno.test("tip_align lays each tip along its branch", () => {
  const [, limb, tip] = grow([
    TRUNK,
    `type = "branches", parent = "trunk", count = 1, pitch = 40, length = 60, tip = "leaf", tip_align = true`,
    `id = "leaf", type = "ellipsoid", template = true, center = [1, 0, 0], radii = [9, 2, 2], fill = "moss"`,
  ]) as [CapsulePrimitive, CapsulePrimitive, EllipsoidPrimitive];
  assertNear(rotate([1, 0, 0], tip.rotation!), course(limb));
  assertNear(subtract(tip.center, limb.points.at(-1)!), course(limb));
});

Deno.test("rise heaps a scatter into a dome", () => {
  const stones = grow<EllipsoidPrimitive>([
    `type = "scatter", child = "stone", count = 12, scatter_radius = 40, rise = 20`,
    `id = "stone", type = "ellipsoid", template = true, radii = [2, 2, 2], fill = "stone"`,
  ]);
  assert.equal(stones.length, 12);
  for (const { center: [x, y, z] } of stones) assertNear([y], [20 * (1 - (x * x + z * z) / 1600)]);
});

Deno.test("a model's reach allows for each of these keys", () => {
  const twig = `id = "twig", type = "capsule", to = [0, 4, 0], radius = 1, shell = "bark"`;
  const tip = `id = "tip", template = true, type = "ellipsoid", center = [30, 0, 0], radii = [20, 2, 2], fill = "moss"`;
  const models = [
    [`${TRUNK}, flare = [1, 2]`],
    [`type = "box", min = [[-30, 0], 0, 0], max = [[9, 40], 2, 9], roll = [0, 360], copies = 2, fill = "stone"`],
    [`type = "ellipsoid", radii = [30, 2, 2], roll = [0, 360], fill = "stone"`],
    [twig, `type = "branches", parent = "twig", count = 4, pitch = 0, pitch_gain = [-90, 90], length = 50`],
    [twig, `type = "branches", parent = "twig", count = 2, pitch = 80, length = 5, tip = "tip", tip_align = true`, tip],
    [`type = "scatter", child = "tip", count = 4, scatter_radius = 9, rise = [-40, 40]`, tip],
  ];
  for (const parts of models) {
    const model = parse(parts, `variation = { scale = [0.8, 1.2], yaw = "free" }`), reach = modelReach(model);
    for (let seed = 0; seed < 8; seed++) {
      const { min, max } = measure(expandModel(library.resolve(model), { base: [0, 0, 0], seed }).items).bounds!;
      const inside = min.every((low, axis) => low >= reach.min[axis]! && max[axis]! <= reach.max[axis]!);
      assert.ok(inside, `seed ${seed} of ${parts} leaves its reach`);
    }
  }
});
