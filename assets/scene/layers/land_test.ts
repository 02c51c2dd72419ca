import { type Box, MaterialFlag, Random, summarize } from "@coppice/voxel";
import { MemorySaveStore, SavedWorld, WorldSaver } from "@coppice/voxel/saves";
import { Tile } from "@coppice/voxel/streaming";
import assert from "node:assert/strict";
import { materialAt, STRATA, testContent, VOXEL } from "../_fixtures.ts";
import { bindTerrain } from "../building/bind.ts";
import { Ground } from "../generator/ground.ts";
import { newBrink } from "../land/cliff.ts";
import { buildScene, type BuiltScene, openScene, parseScene, saveScene, scenePlants } from "../mod.ts";
import { loosePieces } from "./_loose.ts";

const CLIFF = `[[terrain.cliff]]\npoints = [[-90, 0], [90, 0]]\nheight = 12\nback = 900\noverhang = 2.5\nledges = 1
  stratum = [{ voxel = "flint", thickness = [1, 2] }, { voxel = "sand", thickness = 0.5, recess = 0.3 }]\n`;
const SEA = `[terrain]\nlevel = -2\nlake = { voxel = "water", level = 0 }\n`;
const CAVE = `[[terrain.cave]]\npoints = [[8, -1.5, 6], [8, -1.5, -12]]\nwidth = 4\n`;
const RIVER = `[[terrain.river]]\nvoxel = "water"\nbed = "bark"\npoints = [[-8, 9], [-8, -8], [-4, -16]]\n`;
const COAST = SEA + CLIFF + CAVE + RIVER;
const SNOW = `[[dusting]]\nvoxel = "bark"\ndepth = 0.5\nleaves = 1\n`;

async function build(body: string, head = "size = 32", strata = STRATA): Promise<BuiltScene> {
  const content = await testContent();
  return await buildScene(content, parseScene(content, `scene = { name = "a", ${head} }\n${body}${strata}`));
}

const coast = await build(COAST);
const ground = new Ground(bindTerrain(coast.definition.terrain, (await testContent()).library), coast.definition);
const [cliff] = ground.cliffs;
const steps = (from: number, to: number, step = VOXEL) =>
  Array.from({ length: Math.round((to - from) / step) }, (_, i) => from + i * step + VOXEL / 2);
const isOpen = (name: string) => name === "air" || name === "water";
/** The altitude of the top of the highest voxel that passes a test. */
const topOf = (built: BuiltScene, x: number, z: number, test = (name: string) => !isOpen(name)) =>
  (steps(-8, 16).findLast((y) => test(materialAt(built, x, y, z))) ?? NaN) + VOXEL / 2;

Deno.test("a cliff has folded beds, ledges and overhangs, and its altitude is that of its highest rock", () => {
  let ledges = 0, overhangs = 0, astray = 0, all = 0;
  for (const x of steps(-3, 4, 0.5)) {
    for (const z of steps(-6, 6, 0.25)) {
      const top = topOf(coast, x, z);
      all++;
      if (Math.abs(top - coast.altitude(x, z)) > 2 * VOXEL) astray++;
      if (top > 1 && top < 8) ledges++;
      if (steps(0, top - 1).some((y) => isOpen(materialAt(coast, x, y, z)))) overhangs++;
    }
  }
  assert.ok(ledges > 20 && overhangs > 20 && astray < 0.04 * all, `${[ledges, overhangs, astray, all]}`);
  assert.deepEqual([coast.altitude(0, -9) > 9.9, coast.altitude(0, 9)], [true, -2]);
  const face = (x: number, y: number) =>
    steps(-9, 9).map((z) => materialAt(coast, x, y + cliff!.waver(x, z), z)).findLast((name) => !isOpen(name));
  const alike = steps(0, 6).filter((y) => face(-2, y) === face(2, y));
  const folds = steps(-15, 15, 1).map((x) => cliff!.waver(x, 0));
  assert.ok(Math.max(...folds) - Math.min(...folds) > 1);
  assert.ok(alike.length > 0.7 * 48 && new Set(alike.map((y) => face(2, y))).size === 2);
});

Deno.test("turf slumps at the brink and hangs over it, has worn back in bays, and is where its altitude says", async () => {
  const content = await testContent(), cliff = CLIFF.replace("height = 12", `height = 20\ntop = "bark"`);
  const text = `scene = { name = "a", size = [24, 28] }\n${SEA}${cliff}${STRATA.replace("0.25", "0.7")}`;
  const built = await buildScene(content, parseScene(content, text));
  const shape = new Ground(bindTerrain(built.definition.terrain, content.library), built.definition);
  const found = { slumped: 0, hanging: 0, worn: 0, standing: 0, astray: 0, cushions: 0 };
  for (const x of steps(-11, 11, 0.25)) {
    for (const z of steps(-13, 13)) {
      const altitude = shape.altitude(x, z), { foot, rise } = shape.brinks[0]!, sunk = foot + rise - altitude;
      const at = (above: number) => materialAt(built, x, altitude + above, z);
      if (sunk > 1.5 && at(VOXEL / 2) === "bark") found.cushions++;
      if (Math.abs(sunk) < 0.1 || sunk > 1.5) continue;
      if (at(-VOXEL) === "air" || at(1.5 * VOXEL) !== "air") found.astray++;
      else if (at(-VOXEL) !== "turf") found[sunk < 0 ? "standing" : "worn"]++;
      else found[at(-0.6) === "air" ? "hanging" : "slumped"]++;
    }
  }
  const { astray, ...others } = found;
  assert.ok(Math.min(...Object.values(others)) > 30 && astray < 0.1 * found.slumped, JSON.stringify(found));
});

const LINES = [
  "[[-90, 0], [90, 0]]",
  "[[-90, -60], [0, 6], [90, -60]]",
  "[[-90, 60], [0, -6], [90, 60]]",
  "[[-6, -5], [7, -4], [2, 7], [-6, -5]]",
];
const roughCliff = (seed: number) => SEA + CLIFF.replace(LINES[0]!, LINES[seed % 4]!) + `roughness = 1\ntop = "bark"\n`;

Deno.test("every bed of a rough cliff is unbroken from its face inward, on a straight, a headland, a bay or a stack", async () => {
  const content = await testContent(), random = new Random(2);
  for (let seed = 0; seed < 100; seed++) {
    const scene = parseScene(
      content,
      `scene = { name = "a", size = 32, seed = ${seed} }\n${roughCliff(seed)}${STRATA}`,
    );
    const [shape] = new Ground(bindTerrain(scene.terrain, content.library), scene).cliffs, brink = newBrink();
    const insideAt = (bed: number, x: number, z: number) => {
      shape!.locate(x, z, brink);
      brink.foot = -2;
      return shape!.slabAt(bed, x, z, brink).inside;
    };
    for (let i = 0; i < 100; i++) {
      const x = random.between(-12, 12), z = random.between(-12, 12), bed = shape!.beds.at(random.between(-2, 10));
      const here = insideAt(bed, x, z), { inland, toLineX, toLineZ } = brink;
      if (Math.abs(here) > 3) continue;
      const nearer = insideAt(bed, x + 0.05 * toLineX, z + 0.05 * toLineZ);
      assert.equal(Math.sign(nearer - here), Math.sign(brink.inland - inland), `seed ${seed}, at ${[x, z]}`);
    }
  }
});

Deno.test("no scrap of rock or turf floats beside a rough cliff, even where a cave grazes it", async () => {
  const box: Box = { min: [-128, -24, -128], max: [128, 104, 128] };
  for (let seed = 0; seed < 4; seed++) {
    const { world } = await build(
      roughCliff(seed) + CAVE,
      `size = 32, seed = ${seed}`,
      STRATA.replace("0.25", seed % 3 ? "0.25" : "0.5"),
    );
    world.stamp([{ kind: "box", min: [0, 96, 100], max: [3, 99, 103], shell: world.get(0, -20, 0) }]);
    assert.deepEqual(loosePieces(world, box), [{ at: [0, 96, 100], voxels: 27 }], `seed ${seed}`);
  }
});

Deno.test("bricks that are decided whole agree with each cell's own bed", () => {
  const random = new Random(1);
  let tried = 0;
  for (let i = 0; i < 4000; i++) {
    const [x, y, z] = [[-24, 24], [0, 70], [-40, 40]].map(([low, high]) =>
      (random.integer(low!, high!) + 0.5) * VOXEL
    ) as [number, number, number];
    ground.altitude(x, z);
    const bed = cliff!.beds.at(y - cliff!.waver(x, z));
    const { inside, lean } = cliff!.slabAt(bed, x, z, ground.brinks[0]!);
    const { foot, rise } = ground.brinks[0]!;
    if (y > foot + rise - cliff!.lip.depth || Math.abs(inside) < Math.abs(lean) + 0.2) continue;
    tried++;
    assert.equal(materialAt(coast, x, y, z) !== "air", inside > 0, `${[x, y, z]}`);
  }
  assert.ok(tried > 3000);
});

Deno.test("a sea cave is flooded to the sea's level, and has a floor and a roof", () => {
  for (const z of [-4, -7, -10]) {
    assert.deepEqual([-0.1, 0.1].map((y) => materialAt(coast, 8, y, z)), ["water", "air"]);
    assert.ok(![-2.6, 4].some((y) => isOpen(materialAt(coast, 8, y, z))));
  }
  for (const x of steps(4, 12, 0.5)) {
    for (const z of steps(-15, 15, 0.5)) assert.notEqual(materialAt(coast, x, -0.1, z), "air");
  }
});

Deno.test("a system of caves keeps to its altitudes, deepens streamed ground, and swallows no plants", async () => {
  const system = `[[terrain.cave]]\nwavelength = 9\nwidth = 3\naltitude = [-14, 3]\n`;
  const built = await build(`${system}[[planting]]\nmodel = "stone"\ndensity = 1\n`, "size = 24, stream = true");
  const openShare = (y: number) => {
    const places = steps(-12, 12, 0.5).flatMap((x) => steps(-12, 12, 0.5).map((z) => materialAt(built, x, y, z)));
    return places.filter(isOpen).length / places.length;
  };
  const shares = steps(-13, 0, 1).map(openShare);
  assert.ok(Math.max(...shares) > 0.1 && Math.max(...shares) < 0.7, `${shares}`);
  assert.deepEqual([openShare(-14.2), openShare(-17)], [0, 0]);
  assert.ok(openShare(-0.1) > 0.01);
  for (const { position: [x, , z] } of scenePlants(await testContent(), built.definition)) {
    if (Math.max(Math.abs(x), Math.abs(z)) < 11.9) assert.notEqual(materialAt(built, x, -0.1, z), "air");
  }
});

Deno.test("a river runs from its higher end in a bed of its own, and falls unbroken into the sea", () => {
  const { world } = coast, level = topOf(coast, -7.6, -6, (name) => name === "water");
  const currentAt = (x: number, y: number, z: number) =>
    world.palette.get(world.get(x / VOXEL, y / VOXEL, z / VOXEL)).faces[2]!.current;
  assert.ok(level > 9 && level < coast.altitude(-12, -6) && level > coast.altitude(-7.6, -6));
  assert.equal(materialAt(coast, -7.6, coast.altitude(-7.6, -6) - VOXEL, -6), "bark");
  assert.ok(currentAt(-7.6, level - 0.01, -6)!.velocity[2] > 0.5);
  for (const y of steps(0.2, 8.5)) {
    assert.ok(steps(-4, 6).some((z) => currentAt(-8, y, z)?.velocity[1]! < 0), `no fall at ${y}`);
  }
  assert.ok(steps(-4, 6).some((z) => currentAt(-8, -0.01, z)?.foam === 1));
});

Deno.test("a river never rises, warns of a gorge, and counts as water for habitats", async () => {
  const content = await testContent(), warnings: unknown[] = [];
  const scene = parseScene(
    content,
    `scene = { name = "a", size = [32, 12] }
    [terrain]
    mound = [{ at = [-20, 0], radius = 16, height = 3 }, { at = [4, 0], radius = 6, height = 5 }]
    river = [{ voxel = "water", points = [[-16, 0], [16, 0]], width = 1.5 }]
    [[planting]]\nmodel = "stone"\ndensity = 2\nabove_water = [0, 0.3]${STRATA}`,
  );
  const built = await buildScene(content, scene, {
    onWarning: ({ line, message }) => warnings.push([line, /gorge/.test(message)]),
  });
  const levels = steps(-15, 15, 0.5).map((x) => topOf(built, x, 0, (name) => name === "water"));
  assert.deepEqual(levels, levels.toSorted((a, b) => b - a));
  assert.ok(levels[0]! > levels.at(-1)! + 1);
  assert.deepEqual(warnings, [[4, true]]);
  const aside = scenePlants(content, built.definition).map(({ position }) => Math.abs(position[2]));
  assert.ok(aside.length > 10 && Math.min(...aside) > 0.4 && Math.max(...aside) < 4);
});

Deno.test("a river with steps lies in calm, level pools, white only where it drops, and never above its smooth level", async () => {
  const content = await testContent();
  const [smooth, stepped] = ["", ", step = 0.4"].map((key) => {
    const scene = parseScene(
      content,
      `scene = { name = "a", size = 64 }\n[terrain]\nmound = [{ at = [-24, 0], radius = 48, height = 5 }]
      river = [{ voxel = "water", points = [[-16, 0], [16, 0]], width = 1.5${key} }]${STRATA}`,
    );
    return new Ground(bindTerrain(scene.terrain, content.library), scene).rivers[0]!;
  });
  const places = steps(0, 31), pools = places.filter((along) => stepped!.gradient(along) === 0);
  assert.ok(pools.length > 0.7 * places.length && places.every((along) => smooth!.gradient(along) > 0));
  const levels = places.map((along) => stepped!.level(along));
  assert.deepEqual(levels, levels.toSorted((a, b) => b - a));
  assert.ok(places.every((along, i) => levels[i]! <= smooth!.level(along) && levels[i]! > smooth!.level(along) - 0.8));
  assert.ok(places.every((along) => stepped!.gradient(along) < 0.8 || stepped!.foam(along) > 0.7));
  assert.ok(pools.filter((along) => stepped!.foam(along) < 0.1).length > 0.3 * pools.length);
});

Deno.test("a lake's swell reaches its horizon, and is warned of without one", async () => {
  const content = await testContent(), warnings: string[] = [];
  const parse = (head: string) =>
    parseScene(content, `scene = { name = "a", size = 2${head} }\n${SEA.replace(" }", ", swell = 1.5 }")}${STRATA}`, {
      onWarning: ({ message }) => warnings.push(message),
    });
  const { horizon, world } = await buildScene(content, parse(", horizon = true"));
  assert.deepEqual([horizon!.water!.swell, warnings.length], [1.5, 0]);
  assert.ok(world.palette.get(horizon!.water!.voxel).faces[2]!.current);
  parse("");
  assert.match(warnings.join(), /"swell" has no effect/);
});

Deno.test("a pad on a brink leaves the foot of the cliff alone", async () => {
  const content = await testContent(),
    text =
      `scene = { name = "a", size = 9 }\n${SEA}${CLIFF}[[terrain.pad]]\nat = [0, -4]\nradius = 12\nlevel = 11${STRATA}`;
  const { altitude, streamer } = await openScene(content, parseScene(content, text));
  streamer.close();
  assert.deepEqual([altitude(0, -6), altitude(0, 7)], [11, -2]);
  assert.deepEqual(steps(-6, 6).map((z) => altitude(0, z)).filter((y) => y > 10.75 && y < 11), [], "its lip slumps");
});

Deno.test("a dusting lies on the ground, on models and on leaves, thins at edges, and keeps off water", async () => {
  const body = `[[terrain.pad]]\nat = [0, 0]\nradius = 2\nsquare = true\nlevel = 3\nblend = 0
    [[terrain.pool]]\nvoxel = "water"\nat = [-8, 8]\nradius = 2
    [[model]]\nname = "stone"\nat = [8, 8]\nscale = 8\n[[model]]\nname = "tree"\nat = [8, -8]\n`;
  const [bare, dusted] = [await build(body, "size = 24"), await build(body + SNOW, "size = 24")];
  const isFirm = (name: string) => !isOpen(name) && !name.includes("leaf");
  const depthAt = (x: number, z: number) => topOf(dusted, x, z, isFirm) - topOf(bare, x, z, isFirm);
  for (const [x, z] of [[0, 0], [-8, -8], [8, 8], [9.5, -8]] as const) {
    assert.ok(Math.abs(depthAt(x, z) - 0.5) < 0.2, `${x}, ${z}`);
  }
  assert.ok(depthAt(8.95, 8) < depthAt(8, 8));
  assert.equal(depthAt(-8, 8), 0);
  const top = topOf(dusted, 8, -8) - 0.01,
    leaves = dusted.world.palette.material(dusted.world.get(64, top / VOXEL, -64));
  assert.deepEqual([leaves.name, leaves.flags & MaterialFlag.foliage], ["bark on leaf", MaterialFlag.foliage]);
});

Deno.test("all of it is the same in any tile, in near and far rings, and shows in the far ones", async () => {
  const content = await testContent(),
    extras = `[[terrain.cave]]\nwavelength = 12\naltitude = [0, 12]
    [[row]]\nmodel = "tree"\npoints = [[-9, -7], [9, -7]]\nspacing = 9\n[[dusting]]\nvoxel = "sand"\npatches = { size = 4 }\n`;
  let generate: (tile: Tile) => void;
  const executor = {
    concurrency: 1,
    close() {},
    // deno-lint-ignore no-explicit-any
    submit({ uses }: any): never {
      generate = uses.create(uses.parameters);
      return { result: new Promise(() => {}), priority: 0, cancel() {} } as never;
    },
  };
  const scene = parseScene(content, `scene = { name = "a", size = 64 }\n${COAST}${extras}${SNOW}${STRATA}`);
  const { streamer, cameras, world } = await openScene(content, scene, { executor });
  streamer.update([cameras[0]]);
  streamer.close();
  for (const cellVoxels of [1, 4]) {
    const make = (box: Box) => {
      const tile = new Tile({ box, cellVoxels, voxelSize: VOXEL, flags: world.palette.flags() });
      generate(tile);
      return tile.writer.world;
    };
    const whole = make({ min: [-128, -64, -64], max: [0, 192, 64] }), names = new Set<string>();
    const part: Box = cellVoxels === 1
      ? { min: [-83, -64, -61], max: [-60, 192, 13] }
      : { min: [-21, -64, -19], max: [-13, 192, 9] };
    const alone = make(part);
    for (let z = part.min[2]; z < part.max[2]; z++) {
      for (let x = part.min[0]; x < part.max[0]; x++) {
        for (let y = -32; y < 160; y++) {
          const id = alone.get(x, y, z);
          if (id !== whole.get(x, y, z)) assert.fail(`${[x, y, z]} differs with cells of ${cellVoxels}`);
          if (y > 4) names.add(world.palette.material(id).name);
        }
      }
    }
    for (const name of ["water", "flint", "bark"]) assert.ok(names.has(name), `${name} with cells of ${cellVoxels}`);
  }
});

Deno.test("an edit in a river is saved with the current of the water round it", async () => {
  const built = await build(COAST, "size = 8, center = [-8, -4]"), store = new MemorySaveStore();
  built.world.stamp([{ kind: "box", min: [-62, 70, -50], max: [-60, 90, -48], shell: built.world.get(-64, -20, -40) }]);
  await using saver = await WorldSaver.open(store);
  await saveScene(saver, built);
  await using saved = await SavedWorld.open(store);
  const content = await testContent({ reversed: true });
  const again = await buildScene(
    content,
    parseScene(content, `scene = { name = "a", size = 8, center = [-8, -4] }\n${COAST}${STRATA}`),
    { saved },
  );
  assert.equal(again.warning, undefined);
  assert.deepEqual(summarize(again.world).hash, summarize(built.world).hash);
});
