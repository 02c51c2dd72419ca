import assert from "node:assert/strict";
import type { Executor } from "../jobs/mod.ts";
import { VoxelPalette } from "../mod.ts";
import { Attention } from "./attention.ts";
import { Streamer, type Tile, type Viewer } from "./mod.ts";
import { type Drift, Motion } from "./motion.ts";
import { Pace } from "./pace.ts";
import { TileForest } from "./plan.ts";

const bounds = { min: [-16384, 0, -16384], max: [16384, 64, 16384] } as const;
const at = (x: number): Viewer[] => [{ position: [x, 2, 0] }];

Deno.test("live updates end with the rings that settling gives, and make few tiles in between", async () => {
  let made = 0;
  const options = { palette: new VoxelPalette(), bounds, voxelSize: 1, generator: (_: Tile) => void made++ };
  const settled = new Streamer(options), live = new Streamer({ ...options, updateMs: 1000 });
  await settled.settle(at(300));
  const needed = made;
  do {
    live.update(at(300));
    await new Promise((resume) => setTimeout(resume));
  } while (!live.settled);
  assert.deepEqual(live.stats.tiles, settled.stats.tiles);
  // One ring at a time would make a third more.
  assert.ok(made - needed < 1.2 * needed, `${made - needed} tiles for ${needed}`);
});

Deno.test("the first update asks eagerly for the whole draft, and a later plan cancels none of it", () => {
  const tasks: { eager?: boolean; cancelled?: boolean }[] = [];
  const submit: Executor["submit"] = (_job, _input, options) => {
    const task = { eager: options?.eager, cancelled: false };
    tasks.push(task);
    return { result: new Promise(() => {}), priority: 0, cancel: () => task.cancelled = true };
  };
  const executor = { concurrency: 8, submit, close: () => {} };
  const streamer = new Streamer({ palette: new VoxelPalette(), bounds, voxelSize: 1, generator: () => {}, executor });
  streamer.update(at(0));
  streamer.retry();
  streamer.update(at(0));
  assert.ok(streamer.stats.pending > 80);
  assert.deepEqual(tasks, Array(streamer.stats.pending).fill({ eager: true, cancelled: false }));
});

Deno.test("tiles are planned along a viewer's way, up to a radius ahead, and those ahead come first", () => {
  const plan = (drift: Drift) => {
    const attention = new Attention(at(0), [drift], { voxelSize: 1, canopy: () => 64, longestLead: 1024 });
    const demand = { attention, held: [], radius: 1024, horizon: Infinity, unseen: 1, direct: true };
    return new TileForest(bounds, 8).plan(demand).filter(({ node }) => node.ring === 0).map(({ node }) => 128 * node.x);
  };
  const span = (xs: number[]) => [Math.min(...xs), Math.max(...xs) + 128], moving = plan([680, 0]);
  assert.deepEqual([plan([0, 0]), moving, plan([-1e6, 0])].map(span), [[-1024, 1024], [-1024, 1536], [-2048, 1024]]);
  assert.ok(moving.indexOf(512) < moving.indexOf(-256));
});

Deno.test("steady movement is a drift, and a jump or a halt is none", () => {
  const motion = new Motion();
  const drifts = [0, 0, 500, 500, 501, 502, 503, 503].map((
    x,
    i,
  ) => (motion.watch(at(x), 125 * i), motion.drifts[0]?.[0] ?? 0));
  assert.deepEqual(drifts, [0, 0, 0, 0, 0, 8, 8, 0]);
});

Deno.test("updates are long until the ground is covered, and hurry from when the rings are far behind until they have caught up, unless options say otherwise", () => {
  const free = new Pace({}), fixed = new Pace({ updateMs: 2, liveWorkers: 1 });
  const backlogs = [[80, -1.5], [80, 0.9], [80, 0.1], [20, 0.9], [5, 0.1], [5, -1.5]] as const;
  const paces = backlogs.map(([pending, soonest]) => {
    for (const pace of [free, fixed]) pace.follow(pending, soonest);
    assert.deepEqual([fixed.updateMs, fixed.liveWorkers], [2, 1]);
    return free.updateMs;
  });
  assert.deepEqual(paces, [32, 1.25, 4, 4, 1.25, 1.25]);
});

Deno.test("updates that come seldom are long, but only until the rings have first caught up", () => {
  const pace = new Pace({}), steps = [[80, 5], [80, 300], [80, 5], [0, 300], [80, 300]] as const;
  const paces = steps.map(([pending, gapMs]) => {
    pace.resume(gapMs);
    pace.follow(pending, 0.1);
    return [pace.isStalled, pace.updateMs];
  });
  assert.deepEqual(paces, [[false, 4], [true, 32], [false, 4], [false, 1.25], [false, 4]]);
});
