// Plants the starter's trees, alone or in a thicket, and checks that each falls when it is cut through its trunk.
import assert from "node:assert/strict";
import { type AssetLibrary, loadProject, starterUrl } from "@coppice/assets";
import { type Body, Physics } from "@coppice/physics";
import { metresToVoxels as m } from "@coppice/units";
import { type Box, coarseBox, length, Random, rotate, type Shape, type Vec3, VoxelScene } from "@coppice/voxel";
import { grown, scaled } from "@coppice/voxel/internal";

/** A tree that has been planted. */
export interface Tree {
  readonly name: string;
  readonly seed: number;
  /** Where it stands, in metres. */
  readonly x: number;
  readonly z: number;
}

/** Of the starter's trees, these have no trunk that stands. */
const LYING = ["fallen_log", "mossy_log", "stump"];
const HALF_WIDTH = 32, NEAR = 1.2, KERF = 0.05, FRAME = 1 / 60, LONGEST_FALL = 15;
/** In radians a second. Gravity alone gives a tree far less in its first step. */
const FLUNG = 0.5;
/** A tree is down once it leans by so many degrees. */
const DOWN = 45;

/** The starter's library, and the names of its standing trees. */
export async function starterTrees(): Promise<{ library: AssetLibrary; names: string[] }> {
  const { library } = await loadProject(starterUrl());
  const names = library.modelNames().filter((name) => library.model(name)!.kind === "tree" && !LYING.includes(name));
  return { library, names };
}

/** One tree in the middle, and the others in a ring so many metres from it, near enough for their limbs to cross. */
export function thicket(names: readonly string[], metres: number, seed: number): Tree[] {
  const random = new Random(seed);
  return names.map((name, i) => {
    const angle = 2 * Math.PI * (i + random.between(-0.2, 0.2)) / (names.length - 1 || 1), away = i && metres;
    return { name, seed: seed + i, x: away * Math.cos(angle), z: away * Math.sin(angle) };
  });
}

/** Level ground with trees on it. */
export function plant(library: AssetLibrary, trees: readonly Tree[]): VoxelScene {
  const min: Vec3 = [m(-HALF_WIDTH), m(-2), m(-HALF_WIDTH)], max: Vec3 = [m(HALF_WIDTH), m(32), m(HALF_WIDTH)];
  const world = new VoxelScene({ bounds: { min, max }, palette: library.palette });
  world.stamp([{ kind: "box", min, max: [max[0], 0, max[2]], shell: library.voxelType("loam")![0]! }]);
  for (const { name, seed, x, z } of trees) world.stamp(library.instantiate(name, [m(x), 0, m(z)], seed));
  return world;
}

/** A level saw cut that is a little wider than the wood which a tree has near its trunk at a height. */
export function sawCut(library: AssetLibrary, { name, seed, x, z }: Tree, height: number): Shape {
  const near: Box = { min: [x - NEAR, height, z - NEAR], max: [x + NEAR, height + KERF, z + NEAR] };
  const slice = new VoxelScene({ bounds: coarseBox(scaled(near, m(1)), 1), palette: library.palette });
  const parts = [...library.instantiate(name, [m(x), 0, m(z)], seed)];
  const { min, max } = grown(
    scaled(slice.stamp(parts.filter((part) => part.priority !== "foliage"))!.box, 1 / m(1)),
    KERF,
  );
  return { kind: "box", min: [min[0], height, min[2]], max: [max[0], height + KERF, max[2]] };
}

/** A body's angle from upright, in degrees. */
export function leanOf(body: Body): number {
  return Math.acos(Math.min(rotate([0, 1, 0], body.rotation)[1], 1)) * 180 / Math.PI;
}

/** Cuts through a tree at a height, checks that it comes down without being flung, and returns its mass. */
export function fell(physics: Physics, library: AssetLibrary, tree: Tree, height: number): number {
  const { pieces } = physics.carve(sawCut(library, tree, height)), [body] = pieces, which = JSON.stringify(tree);
  assert.ok(body, `${which} hangs in the air`);
  physics.step(FRAME);
  assert.ok(length(body.spin) < FLUNG, `${which} is flung, at ${body.spin} radians a second`);
  for (let time = 0; time < LONGEST_FALL && leanOf(body) < DOWN; time += FRAME) physics.step(FRAME);
  assert.ok(leanOf(body) >= DOWN, `${which} still stands, ${leanOf(body)} degrees from upright`);
  for (const piece of pieces) piece.remove();
  return body.mass;
}

/** Fells the first of some trees alone, and then among the others, from which it must not take or leave too much. */
export async function fellAloneAndCrowded(
  library: AssetLibrary,
  trees: readonly Tree[],
  height: number,
): Promise<void> {
  const masses: number[] = [];
  for (const planted of [trees.slice(0, 1), trees]) {
    using physics = await Physics.create(plant(library, planted));
    masses.push(fell(physics, library, trees[0]!, height));
  }
  const share = masses[1]! / masses[0]!;
  assert.ok(share > 0.7 && share < 1.5, `in a crowd, ${trees[0]!.name} has ${share} times its own mass`);
}
