import assert from "node:assert/strict";
import {
  assertSameVoxels,
  BARK,
  cube,
  dense,
  forSeeds,
  LEAF,
  MOSS,
  SAP,
  STONE,
  testScene,
  vec,
  WATER,
} from "../_testing.ts";
import { type Box, forEachCell } from "../maths/geometry.ts";
import { noise2 } from "../maths/random.ts";
import { summarize } from "../scene/summary.ts";
import { MIXED } from "../storage/brick.ts";
import type { Terrain } from "./terrain.ts";

const BOUNDS: Box = { min: [-21, -70, -13], max: [19, 45, 20] };
const hills = (seed: number, rise: number) => (x: number, z: number) => rise * noise2(seed, x / 31, z / 23);

Deno.test("terrain agrees with a voxel by voxel reading of its height, strata, surface and water", () => {
  forSeeds(8, (random) => {
    const height = hills(random.bits(), random.between(1, 60)),
      level = random.between(-9, 9),
      floor = random.integer(-90, -50);
    const turf = random.between(1, 4), soil = random.between(0, 30), scene = testScene(BOUNDS);
    scene.stamp([{ kind: "box", min: [0, -99, 0], max: [3, 99, 3], shell: LEAF }]);
    const expected = dense(scene.world);
    scene.buildTerrain({
      height,
      floor,
      strata: [{ voxel: MOSS, thickness: turf }, { voxel: BARK, thickness: soil }, { voxel: STONE }],
      surface: (x) => x > 5 ? SAP : undefined,
      water: (_, z) => z < 11 ? { level, voxel: WATER } : undefined,
    });
    let at = 0;
    forEachCell(BOUNDS, (x, y, z) => {
      const depth = height(x + 0.5, z + 0.5) - (y + 0.5), top = x >= 5 ? SAP : MOSS;
      if (y >= floor && depth > 0) expected[at] = depth <= turf ? top : depth <= turf + soil ? BARK : STONE;
      else if (y >= floor && z < 11 && y + 0.5 < level) expected[at] = WATER;
      at++;
    });
    assertSameVoxels(dense(scene.world), expected);
  });
});

Deno.test("terrain built in pieces is the same as terrain built whole, at any cell size", () => {
  forSeeds(6, (random) => {
    const terrain: Terrain = {
      height: hills(random.bits(), random.between(1, 80)),
      strata: [{ voxel: [MOSS, LEAF], thickness: 2 }, { voxel: BARK, thickness: 11 }, { voxel: [STONE, SAP] }],
      surface: (_x, _z, _height, slope) => slope > 0.7 ? STONE : undefined,
      water: { level: 3, voxel: WATER },
      blockyBelow: 10,
    };
    const whole = testScene(BOUNDS), pieces = testScene(BOUNDS), cellVoxels = 1 << random.integer(0, 2);
    whole.buildTerrain(terrain, { cellVoxels });
    const cut = vec(() => random.integer(-12, 12));
    forEachCell({ min: [0, 0, 0], max: [2, 2, 2] }, (...side) => {
      let axis = 0;
      const corner = (offset: number) => vec(() => cut[axis % 3]! + 999 * (side[axis++ % 3]! + offset));
      pieces.buildTerrain(terrain, { cellVoxels, clip: { min: corner(-1), max: corner(0) } });
    });
    assertSameVoxels(dense(pieces.world), dense(whole.world));
  });
});

Deno.test("coarse terrain keeps its height, and the top stratum on every face of a slope", () => {
  const height = (x: number) => 2.5 * x, strata = [{ voxel: MOSS, thickness: 4 }, { voxel: STONE }];
  const scene = testScene({ min: [0, -8, 0], max: [8, 40, 1] });
  scene.buildTerrain({ height, strata }, { cellVoxels: 32 });
  for (let x = 0; x < 8; x++) {
    const hit = scene.raycast([x + 0.5, 99, 0.5], [0, -1, 0])!;
    assert.equal(hit.id, MOSS);
    assert.ok(Math.abs(hit.point[1] * 32 - height((x + 0.5) * 32)) <= 16);
  }
  for (let y = 1; y < 18; y++) assert.equal(scene.raycast([-5, y + 0.5, 0.5], [1, 0, 0])?.id, MOSS);
  assert.equal(scene.get(7, 10, 0), STONE);
});

Deno.test("a surface may differ in every column", () => {
  for (const kinds of [3, 9, 40]) {
    const scene = testScene(BOUNDS), height = hills(1, 6);
    const ids = Array.from({ length: kinds }, (_, i) => scene.palette.intern(1, { tint: [i, 0, 0] }));
    const surface = (x: number, z: number) => ids[Math.floor(900 + x + 8 * z) % kinds];
    scene.buildTerrain({ height, surface, strata: [{ voxel: MOSS, thickness: 0 }, { voxel: STONE }] });
    forEachCell({ min: [-21, 0, -13], max: [19, 1, 20] }, (x, _, z) => {
      const y = Math.round(height(x + 0.5, z + 0.5));
      assert.deepEqual([y, y - 1, y - 2].map((at) => scene.get(x, at, z)), [0, surface(x + 0.5, z + 0.5), STONE]);
    });
  }
});

Deno.test("the surface is told the slope as rise over run", () => {
  const slopes = new Set<number>();
  const surface = (_x: number, _z: number, _height: number, slope: number) => void slopes.add(slope);
  testScene(BOUNDS).buildTerrain({ height: (x, z) => 3 * x + 4 * z, strata: [{ voxel: STONE }], surface }, {
    cellVoxels: 4,
  });
  assert.deepEqual([...slopes], [5]);
});

Deno.test("variants go by brick, buried fill collapses, and blocky strata save memory", () => {
  const build = (blockyBelow?: number) => {
    const scene = testScene({ min: [0, -192, 0], max: [64, 64, 64] });
    const strata = [{ voxel: [MOSS, LEAF], thickness: 2 }, { voxel: BARK, thickness: 18 }, { voxel: [STONE, SAP] }];
    scene.buildTerrain({ height: hills(1, 5), strata, blockyBelow });
    scene.world.compact();
    return scene;
  };
  const scene = build(), { counts } = summarize(scene), voxels = new Uint16Array(512);
  assert.ok(counts.has(MOSS) && counts.has(LEAF));
  assert.equal(scene.world.blockId(0, -2, 0), STONE);
  forEachCell({ min: [0, -1, 0], max: [8, 1, 8] }, (x, y, z) => {
    if (scene.world.brickId(x, y, z, voxels) === MIXED) assert.ok(!(voxels.includes(MOSS) && voxels.includes(LEAF)));
  });
  assert.ok(build(16).world.bytes < scene.world.bytes - 3000);
});

Deno.test("bad terrain says what is wrong", () => {
  const build = (terrain: Partial<Terrain>) => () =>
    testScene(BOUNDS).buildTerrain({ height: () => 0, strata: [{ voxel: STONE }], ...terrain });
  assert.throws(build({ height: () => NaN }), /the height at .* is NaN/);
  assert.throws(build({ strata: [] }), /no strata/);
  assert.throws(build({ strata: [{ voxel: MOSS }, { voxel: STONE }] }), /stratum 0 with thickness undefined/);
  assert.throws(build({ surface: () => 99 }), /voxel 99/);
});

Deno.test("a setting that is NaN is refused, and so is a vast world with no clip", () => {
  const flat: Terrain = { height: () => 5, strata: [{ voxel: STONE }] }, scene = testScene(BOUNDS);
  assert.throws(() => scene.buildTerrain({ ...flat, water: { level: NaN, voxel: WATER } }), /water level NaN/);
  assert.throws(() => scene.buildTerrain({ ...flat, blockyBelow: NaN }), /blockyBelow NaN/);
  assert.throws(() => scene.buildTerrain({ ...flat, seed: NaN }), /seed NaN/);
  assert.equal(summarize(scene).voxels, 0);
  assert.throws(() => testScene(cube(2 ** 30)).buildTerrain(flat), /give a clip/);
});

Deno.test("a seed's fraction is dropped, and a column whose water level is NaN is dry", () => {
  const ground: Terrain = { height: () => 5, strata: [{ voxel: [STONE, MOSS] }] };
  const [loose, exact] = [testScene(BOUNDS), testScene(BOUNDS)];
  loose.buildTerrain({ ...ground, seed: 991.25, water: (x) => ({ level: x > 0 ? 9 : NaN, voxel: WATER }) });
  exact.buildTerrain({ ...ground, seed: 991, water: (x) => x > 0 ? { level: 9, voxel: WATER } : undefined });
  assert.equal(summarize(loose).hash, summarize(exact).hash);
});

Deno.test("columns that share a surface and water are built as if each were asked", () => {
  const sharing = (x: number, z: number) => 1 << ((x >> 2) + (z >> 2) + 99) % 3;
  const draw = (x: number, z: number) => {
    const side = sharing(Math.floor(x), Math.floor(z));
    return noise2(1, Math.floor(x / side), Math.floor(z / side));
  };
  const terrain: Terrain = {
    height: hills(2, 9),
    strata: [{ voxel: STONE }],
    surface: (x, z) => draw(x, z) > 0 ? MOSS : undefined,
    water: (x, z) => draw(x, z) < 0.3 ? { voxel: WATER, level: 1 } : undefined,
  };
  const [plain, shared] = [terrain, { ...terrain, sharing }].map((each) => {
    const scene = testScene(BOUNDS);
    scene.buildTerrain(each);
    return summarize(scene).hash;
  });
  assert.equal(shared, plain);
});
