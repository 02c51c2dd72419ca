// Live frames: upscaling, shaders that are built beforehand, and lamps that are culled by tile.
import { ActorMesh, box, VoxelGrid } from "@coppice/model";
import { type Camera, type Image, QUALITY, Renderer, type Stage } from "@coppice/render";
import { Random } from "@coppice/voxel";
import { Streamer } from "@coppice/voxel/streaming";
import assert from "node:assert/strict";
import { Commands } from "../render/gpu/commands.ts";
import { readTexture } from "../render/gpu/readback.ts";
import { FADE_FRAMES } from "../render/passes/ring_fades.ts";
import { record, textureBytes } from "./support/gpu_calls.ts";
import { colour, difference, emptyWorld, fill, greys, mean, pixels, spread, voxelOf } from "./support/scenes.ts";

const SIZE = { width: 96, height: 48 };
const CAMERA: Camera = { position: [0, 0, 2], target: [0, 0, 0], fov: 30 };

/** A glowing wall of cells about three pixels wide, each of which is a colour drawn from these. */
function speckledWall(colours) {
  const world = emptyWorld(), random = new Random(1);
  const ids = colours.map((emissive) => voxelOf(world, { albedo: [0, 0, 0], emissive, roughness: 1 }));
  for (let x = -80; x < 80; x += 4) {
    for (let y = -40; y < 40; y += 4) {
      fill(world, [x, y, -1], [x + 4, y + 4, 0], ids[random.integer(0, ids.length - 1)]);
    }
  }
  return world;
}

Deno.test("live frames", async (t) => {
  using renderer = await Renderer.create();
  const { device } = renderer, usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC;
  const target = device.createTexture({ size: SIZE, format: "rgba8unorm", usage });
  const live = async (frames: number, stageAt: (frame: number) => Stage): Promise<Image> => {
    for (let frame = 0; frame < frames; frame++) renderer.render(stageAt(frame), CAMERA, target);
    return { ...SIZE, data: await readTexture(device, target, 4) };
  };
  const wall = { world: speckledWall([[0.05, 0.05, 0.05], [0.8, 0.8, 0.8]]) };

  await t.step("build no shader once they are prepared for, whatever turns up", async () => {
    const progress = [], world = emptyWorld(), turf = voxelOf(world, { grass: {} }, { pattern: "grain" });
    await renderer.prepare({ world }, { format: "rgba8unorm", onProgress: (...both) => progress.push(both) });
    assert.deepEqual(progress, progress.map((_, done) => [done, progress.length - 1]));
    await renderer.prepare({ world }, { format: "rgba8unorm", onProgress: () => assert.fail("built again") });

    using built = record(device, "createShaderModule");
    fill(world, [-64, -32, -64], [64, -16, 64], turf);
    const lights = [{ position: [0, 0.5, 0], colour: [1, 1, 1], intensity: 1 }];
    await live(3, () => ({ world, lights, actors: [{ mesh: cube("#ffffff"), position: [0, 0, 0] }] }));
    assert.equal(built.results.length, 0);
  });

  await t.step("draw a late pattern plain, without waiting, until its shader is ready", async () => {
    using waited = record(device, "createComputePipeline");
    for (const pattern of ["cells", "leaf_oval"]) {
      const world = emptyWorld(), first = () => (renderer.resetHistory(), live(1, () => ({ world })));
      fill(world, [-80, -40, -8], [80, 40, 0], voxelOf(world, {}, { pattern, amplitude: 0, frequency: 32 }));
      const plain = await first();
      await renderer.prepare({ world }, { format: "rgba8unorm" });
      const patterned = await first();
      assert(spread(greys(patterned)) > 2 * spread(greys(plain)), `${pattern} did not appear late`);
    }
    assert.equal(waited.results.length, 0);
  });

  await t.step("gather, from a third of the width, more than any one frame has", async () => {
    const still = await renderer.renderImage(wall, CAMERA, { ...SIZE, samples: 16 });
    renderer.quality = { ...QUALITY.low, resolution: 1 / 3 };
    using textures = record(device, "createTexture");
    const single = difference(still, await live(1, () => wall)), gathered = await live(40, () => wall);
    assert(difference(still, gathered) < 0.35 * single, `${difference(still, gathered)} against ${single}`);
    // In so small a picture, the glow takes a whole byte of each pixel.
    assert(textureBytes(textures.results) < 91 * SIZE.width * SIZE.height);

    // No texture is made, and what has been gathered is kept.
    const made = textures.results.length;
    for (const quality of [{ ...QUALITY.high, resolution: 1 }, QUALITY.medium, { ...QUALITY.low, resolution: 0.25 }]) {
      renderer.quality = quality;
      assert(difference(still, await live(1, () => wall)) < 0.35 * single);
    }
    assert.equal(textures.results.length, made);
  });

  await t.step("leave no ghost of an actor, even on a wall that has its colour", async () => {
    const world = speckledWall([[0.8, 0, 0], [0, 0.3, 0]]), actor = { mesh: cube("#ff0000"), position: [0, 0, 0] };
    renderer.quality = QUALITY.medium;
    renderer.resetHistory();
    const behind = [0.2, 0.4, 0.5, 0.6], bare = await live(24, () => ({ world }));
    const passed = await live(24, (frame) => {
      actor.position = [0.06 * frame - 1.1, 0, 0.3];
      return { world, actors: [actor] };
    });
    assert(colour(passed, [0.62, 0.45, 0.68, 0.55])[1] < 10, "the actor is not where it should be");
    const redness = (image) => mean(pixels(image, behind).map(([red, green]) => red - green));
    assert(Math.abs(redness(passed) - redness(bare)) < 12, `${redness(passed)} against ${redness(bare)}`);
  });

  await t.step("fade a change of ring in, and still show an edit at once", async () => {
    const colours = emptyWorld(),
      glow = (grey) => voxelOf(colours, { albedo: [0, 0, 0], emissive: [grey, grey, grey] });
    const near = glow(0.6), far = glow(0.1), slab = { kind: "box", min: [-128, -64, -32], max: [128, 64, 0] };
    const streamer = new Streamer({
      palette: colours.palette,
      bounds: { min: [-256, -64, -64], max: [256, 64, 0] },
      radius: 4,
      generator: (tile) => tile.stamp([{ ...slab, shell: tile.cellVoxels === 1 ? near : far }]),
    });
    const stage = { world: streamer.scene, volumes: streamer.volumes };
    const grey = async (frames) => mean(greys(await live(frames, () => stage)));
    await streamer.settle([{ position: [0, 0, 12] }]);
    renderer.resetHistory();
    const shown = [await grey(12)];
    await streamer.settle([CAMERA]);
    for (let frame = 0; frame < FADE_FRAMES; frame++) shown.push(await grey(1));
    const change = shown.at(-1) - shown[0], steps = shown.slice(1).map((now, i) => (now - shown[i]) / change);
    assert(change > 60 && Math.max(...steps) < 0.3, `it went ${shown}`);

    await streamer.settle([{ position: [0, 0, 12] }]);
    await streamer.settle([CAMERA]);
    await grey(1);
    fill(streamer.scene, slab.min, slab.max, far);
    assert(Math.abs(await grey(1) - shown[0]) < 0.1 * change);
  });

  await t.step("find the tiles of a prepared world uploaded, unless another world was still being drawn", async () => {
    const { palette } = wall.world, ball = { kind: "ellipsoid", center: [0, 0, 0], radii: [30, 30, 30], shell: 1 };
    const bounds = { min: [-64, -64, -64], max: [64, 64, 64] };
    const load = async () => {
      const streamer = new Streamer({ palette, bounds, generator: (tile) => tile.stamp([ball]) });
      const stage = { world: streamer.scene, volumes: streamer.volumes }, before = renderer.memory.usedBytes;
      await Promise.all([renderer.prepare(stage, { format: "rgba8unorm" }), streamer.settle([CAMERA])]);
      const ahead = renderer.memory.usedBytes - before;
      renderer.resetHistory();
      return { ahead, image: await live(1, () => stage) };
    };
    renderer.resetWorld();
    const alone = await load(), second = await load();
    assert(alone.ahead > 10_000, `${alone.ahead} bytes`);
    assert.equal(second.ahead, 0);
    assert(difference(alone.image, second.image) < 1);
    assert(difference(alone.image, await live(8, () => ({ world: emptyWorld() }))) > 5);
  });

  await t.step("keep clouds where they are when the wind changes", async () => {
    const sky = { world: emptyWorld(), sky: { clouds: 0.5 }, time: 300 }, up = { ...CAMERA, target: [0, 1, 0] };
    const after = async (...speeds) => {
      renderer.resetHistory();
      for (const speed of speeds) renderer.render({ ...sky, wind: [speed, 0, 0] }, up, target);
      return { ...SIZE, data: await readTexture(device, target, 4) };
    };
    const steady = await after(1, 1);
    assert(difference(steady, await after(1, 3)) < 0.1);
    assert(difference(steady, await after(3, 3)) > 5);
  });

  await t.step("light each tile with every lamp that reaches it", async () => {
    const world = emptyWorld(),
      random = new Random(2),
      night = { world, sun: { elevation: -30, intensity: 0 }, sky: { exposure: 1 } };
    fill(world, [-1280, -640, -8], [1280, 640, 0], voxelOf(world));
    const camera = { position: [0, 0, 30], target: [0, 0, 0], fov: 30 };
    const lights = Array.from({ length: 64 }, () => ({
      position: [random.between(-15, 15), random.between(-7, 7), 0.5],
      colour: [1, 1, 1],
      intensity: 0.004,
    }));
    const image = await renderer.renderImage({ ...night, lights }, camera, { ...SIZE, samples: 1 });
    const dark = await renderer.renderImage(night, camera, { ...SIZE, samples: 1 });
    const lit = greys(image), unlit = greys(dark), metresAPixel = 60 * Math.tan(Math.PI / 12) / SIZE.height;
    // Each reaches 1.8 m, which is a third of a tile.
    lit.forEach((grey, i) => {
      const x = (i % SIZE.width + 0.5 - SIZE.width / 2) * metresAPixel;
      const y = (SIZE.height / 2 - Math.floor(i / SIZE.width) - 0.5) * metresAPixel;
      const nearest = Math.min(...lights.map(({ position }) => Math.hypot(x - position[0], y - position[1])));
      if (nearest < 0.7) assert(grey > unlit[i] + 1, `pixel ${i} lacks its lamp`);
      if (nearest > 2) assert(Math.abs(grey - unlit[i]) < 1, `pixel ${i} is lit from beyond every lamp's reach`);
    });
  });

  await t.step("show a faint lamp's light evenly, and in full, beside a bright lamp that is hidden", async () => {
    const world = emptyWorld(), night = { world, sun: { elevation: -30, intensity: 0 }, sky: { exposure: 1 } };
    fill(world, [-128, -64, -8], [128, 64, 0], voxelOf(world, { roughness: 1 }));
    fill(world, [-256, 128, 192], [256, 640, 200], voxelOf(world, { albedo: [0, 0, 0] }));
    const faint = { position: [0, 0, 6], colour: [1, 1, 1], intensity: 3 };
    const litBy = async (...lights) => {
      renderer.resetHistory();
      return greys(await live(12, () => ({ ...night, lights })), [0.1, 0.1, 0.9, 0.9]);
    };
    const alone = await litBy(faint), both = await litBy(faint, { ...faint, position: [0, 6, 6], intensity: 120 });
    assert(spread(both) < 7 && Math.abs(mean(both) - mean(alone)) < 6, `${mean(both)} ± ${spread(both)}`);
  });

  await t.step("a still that is submitted in bands is the same as one submitted whole", async () => {
    const shot = [{ ...wall, actors: [{ mesh: cube("#ff0000"), position: [0, 0, 0.5] }] }, CAMERA, {
      ...SIZE,
      samples: 2,
    }];
    const whole = await renderer.renderImage(...shot), { band } = Commands.prototype;
    using submissions = record(device.queue, "submit");
    Commands.prototype.band = function (width, firstRow, rowsLeft, tile) {
      return band.call(this, width * 2 ** 10, firstRow, rowsLeft, tile);
    };
    try {
      assert.deepEqual(await renderer.renderImage(...shot), whole);
    } finally {
      Commands.prototype.band = band;
    }
    assert(submissions.results.length > 60);
  });
});

function cube(colour: string): ActorMesh {
  const grid = new VoxelGrid({ cell: 0.125 });
  grid.fill(box([0, 0, 0], [0.125, 0.125, 0.125]), { colour, unlit: true });
  return new ActorMesh(grid);
}
