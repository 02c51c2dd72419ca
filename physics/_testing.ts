// Small worlds for the tests, laid out in metres.
import assert from "node:assert/strict";
import { box, VoxelGrid } from "@coppice/model";
import { add, type Primitive, scale, type Vec3, type VoxelId, VoxelScene } from "@coppice/voxel";
import type { Physics } from "./mod.ts";

/** A world with a few materials, whose places are given in metres from `origin`. */
export class Yard {
  readonly scene: VoxelScene;
  readonly stone: VoxelId;
  readonly wood: VoxelId;
  readonly leaves: VoxelId;
  readonly water: VoxelId;
  /** Looks solid, and is not collidable. */
  readonly mist: VoxelId;

  constructor(readonly voxelSize = 1 / 64, readonly origin: Vec3 = [0, 0, 0]) {
    const bounds = { min: this.voxels([-32, -4, -32]), max: this.voxels([32, 64, 32]) };
    const { palette } = this.scene = new VoxelScene({ bounds, voxelSize }), { materials } = palette;
    this.stone = palette.intern(materials.add({ name: "stone" }));
    this.wood = palette.intern(materials.add({ name: "wood" }));
    this.leaves = palette.intern(materials.add({ name: "leaves", flags: ["opaque", "foliage"] }));
    this.water = palette.intern(materials.add({ name: "water", flags: ["water"] }));
    this.mist = palette.intern(materials.add({ name: "mist", flags: ["opaque"] }));
  }

  /** A place in the world's metres. */
  at(x: number, y: number, z: number): Vec3 {
    return add(this.origin, [x, y, z]);
  }

  voxels(place: Vec3): Vec3 {
    return scale(this.at(...place), 1 / this.voxelSize);
  }

  fill(min: Vec3, max: Vec3, shell = this.stone): this {
    return this.stamp({ kind: "box", min: this.voxels(min), max: this.voxels(max), shell, priority: "embed" });
  }

  /** Level ground, with its top at 0. */
  floor(half = 8): this {
    return this.fill([-half, -4, -half], [half, 0, half]);
  }

  /** Ground from a height function. */
  hills(half: number, height: (x: number, z: number) => number): this {
    const { voxelSize: size, origin } = this;
    this.scene.buildTerrain({
      height: (x, z) => (height(x * size - origin[0], z * size - origin[2]) + origin[1]) / size,
      strata: [{ voxel: this.stone }],
    }, { clip: { min: this.voxels([-half, -4, -half]), max: this.voxels([half, 64, half]) } });
    return this;
  }

  stamp(...primitives: Primitive[]): this {
    this.scene.stamp(primitives);
    return this;
  }
}

/** A box of cells about its own middle. */
export function crate(half: Vec3 = [0.25, 0.25, 0.25], cell = 1 / 16): VoxelGrid {
  const grid = new VoxelGrid({ cell });
  grid.fill(box([0, 0, 0], half));
  return grid;
}

export function assertNear(actual: number | readonly number[], expected: typeof actual, tolerance: number): void {
  const a = [actual].flat(), b = [expected].flat();
  assert.ok(a.every((value, i) => Math.abs(value - b[i]!) <= tolerance), `${a} is not within ${tolerance} of ${b}`);
}

export function simulate(physics: Physics, seconds: number): Physics {
  for (let i = 0; i < Math.round(seconds * 60); i++) physics.step(1 / 60);
  return physics;
}
