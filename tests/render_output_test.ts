// Pictures as they leave the renderer: sizes, targets, live frames, errors and reference images.
import {
  type Camera,
  encodePng,
  GpuError,
  type Image,
  QUALITY,
  Renderer,
  requestGpu,
  type Stage,
} from "@coppice/render";
import { noise2, type VoxelScene } from "@coppice/voxel";
import { decode } from "fast-png";
import assert from "node:assert/strict";
import pixelmatch from "pixelmatch";
import { GpuWatch } from "../render/device.ts";
import { Programs } from "../render/gpu/programs.ts";
import { readTexture } from "../render/gpu/readback.ts";
import { rootPath } from "./support/paths.ts";
import { colour, difference, emptyWorld, fill, pixels, voxelOf } from "./support/scenes.ts";

const CAMERA: Camera = { position: [1.6, 1.1, 2.4], target: [0, 0.35, 0], fov: 45 };

/** A little of everything: turf, a pool, a rock and a tree. */
function garden(): VoxelScene {
  const world = emptyWorld();
  const turf = voxelOf(world, { albedo: [0.1, 0.14, 0.04], grass: { height: [0.04, 0.1] } }, { pattern: "turf" });
  const water = voxelOf(world, { albedo: [0.1, 0.3, 0.3], roughness: 0, flags: ["water"] });
  const height = (x: number, z: number) =>
    6 * noise2(1, x / 60, z / 60) - 24 / (1 + ((x - 40) ** 2 + (z - 30) ** 2) / 600);
  world.buildTerrain({ height, strata: [{ voxel: turf }], water: { level: -9, voxel: water } }, {
    clip: { min: [-192, -64, -192], max: [192, 64, 192] },
  });
  const bark = voxelOf(world, { albedo: [0.16, 0.11, 0.07] }, { pattern: "bark_oak" });
  const leaves = voxelOf(world, { albedo: [0.07, 0.14, 0.03], subsurface: 0.5, flags: ["foliage"] }, {
    pattern: "leaf_lobed",
  });
  world.stamp([
    {
      kind: "ellipsoid",
      center: [-40, 4, 30],
      radii: [24, 18, 20],
      noise: 0.2,
      shell: voxelOf(world, {}, { pattern: "granite" }),
    },
    { kind: "capsule", points: [[0, -8, -30], [4, 56, -32]], radii: [7, 4], shell: bark },
    {
      kind: "ellipsoid",
      center: [4, 64, -32],
      radii: [44, 22, 44],
      grain: "clump",
      shell: leaves,
      priority: "foliage",
    },
  ]);
  return world;
}

/** Set COPPICE_UPDATE_IMAGES to write the reference images afresh, and then look at them. */
async function assertLooksLike(name: string, image: Image): Promise<void> {
  const path = rootPath(`tests/images/${name}.png`);
  if (Deno.env.get("COPPICE_UPDATE_IMAGES")) await Deno.writeFile(path, encodePng(image));
  const { data } = decode(await Deno.readFile(path));
  const expected = image.data.map((_, i) => i % 4 === 3 ? 255 : data[i - (i >> 2)]!);
  const differing = pixelmatch(image.data, expected, undefined, image.width, image.height, { threshold: 0.08 });
  assert(differing < 0.02 * image.width * image.height, `${differing} pixels differ from ${name}.png`);
  assert(difference(image, { ...image, data: expected }) < 3, `the colours have drifted from ${name}.png`);
}

Deno.test("pictures", async (t) => {
  using renderer = await Renderer.create();
  const { device } = renderer, stage: Stage = { world: garden() };
  const target = (format: GPUTextureFormat, usage = 0) =>
    device.createTexture({
      size: [96, 64],
      format,
      usage: usage | GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC,
    });
  const live = async (
    texture: GPUTexture,
    frames: number,
    shown = stage,
    camera = (_: number) => CAMERA,
  ): Promise<Image> => {
    for (let frame = 1; frame <= frames; frame++) renderer.render(shown, camera(frames - frame), texture);
    return { width: 96, height: 64, data: await readTexture(device, texture, 4) };
  };

  await t.step("match the reference images", async () => {
    const lights = [{ position: [0.2, 0.4, 0.2], colour: [1, 0.55, 0.2], intensity: 0.25 }] as const;
    const shots: [string, Stage, Camera][] = [
      ["garden_noon", stage, CAMERA],
      ["garden_lamplight", { ...stage, sun: { elevation: -6, azimuth: 320 }, lights }, CAMERA],
      ["garden_rock", stage, { position: [-0.2, 0.45, 1.2], target: [-0.6, 0.1, 0.45] }],
    ];
    for (const [name, shown, camera] of shots) {
      await assertLooksLike(name, await renderer.renderImage(shown, camera, { width: 160, height: 100, samples: 4 }));
    }
  });

  // With grass and relief too, the garden has more shaders than the software driver can keep, and each frame takes seconds.
  const plain = (quality) => ({ ...quality, grass: 0, relief: 0 });
  renderer.quality = plain(QUALITY.high);

  /** A glowing red wall a metre ahead, which ends at this share of the way across the picture. */
  const wall = (edge: number, options: object) => {
    const world = emptyWorld(), x = 2 * edge - 1;
    fill(world, [-6400, -640, -65], [0, 640, -64], voxelOf(world, { albedo: [0, 0, 0], emissive: [1, 0, 0] }));
    const camera = { position: [-x, 0, 0], target: [-x, 0, -1], fov: 90 } as const;
    return renderer.renderImage({ world }, camera, {
      width: 31,
      height: 31,
      samples: 16,
      transparent: true,
      ...options,
    });
  };
  const middleRow = ({ data }: Image) =>
    Array.from({ length: 31 }, (_, x) => [...data.subarray(4 * (465 + x)).slice(0, 4)]);
  const partlyClear = (image: Image) => middleRow(image).filter(([, , , alpha]) => alpha! > 0 && alpha! < 255);

  await t.step("can be transparent, with no sky in their edges", async () => {
    const image = await wall(0.5, {}), row = middleRow(image), [red, green, blue, alpha] = row[15]!;
    assert.deepEqual([row[0]![3], row[30], partlyClear(image).length], [255, [0, 0, 0, 0], 1]);
    assert(Math.abs(alpha! - 128) < 20);
    // The wall has a faint sheen at its edge, but half a pixel of sky would add about a hundred to its green and blue.
    assert([red, green, blue].every((channel, i) => Math.abs(channel! - row[14]![i]!) < 15), `${row[15]}`);
  });

  await t.step("are sharp over all the plane of focus, and blurred as a thin lens blurs off it", async () => {
    assert(partlyClear(await wall(0.9, { aperture: 0.8 })).length <= 2);
    // The circle is 0.8 * (1 - 1/2) m wide on the wall, where a metre is 15.5 pixels.
    const blurred = partlyClear(await wall(0.5, { aperture: 0.8, focus: 2 })).length;
    assert(blurred >= 5 && blurred <= 7, `${blurred} pixels`);
    await assert.rejects(wall(0.5, { aperture: -1 }), RangeError);
  });

  await t.step("are not sheared at any width", async () => {
    const world = emptyWorld();
    fill(world, [-6400, -64, -65], [6400, 0, -64], voxelOf(world, { albedo: [0, 0, 0], emissive: [9, 0, 0] }));
    for (const width of [1, 63, 64, 65]) {
      const image = await renderer.renderImage({ world, sky: { glow: 0, clouds: 0 } }, {
        position: [0, 0, 0],
        target: [0, 0, -1],
        fov: 20,
      }, {
        width,
        height: 10,
        samples: 1,
      });
      assert.equal(image.data.length, width * 40);
      assert.deepEqual(pixels(image).map(([red, , blue]) => red > blue), pixels(image).map((_, i) => i >= width * 5));
    }
    for (const bad of [{ width: 0 }, { width: 2.5 }, { height: 1e6 }, { samples: 0 }]) {
      await assert.rejects(renderer.renderImage(stage, CAMERA, { width: 8, height: 8, ...bad }), RangeError);
    }
  });

  await t.step("look the same on any target, and at low quality", async () => {
    const first = (texture: GPUTexture) => (renderer.resetHistory(), live(texture, 1));
    const copied = await first(target("rgba8unorm", GPUTextureUsage.COPY_DST));
    for (const format of ["rgba8unorm", "rgba8unorm-srgb"] as const) {
      assert(difference(copied, await first(target(format))) < 0.5);
    }
    assert.equal(difference(copied, await first(target("rgba8unorm", GPUTextureUsage.STORAGE_BINDING))), 0);
    assert(Math.abs(colour(await first(target("bgra8unorm")))[0] - colour(copied)[2]) < 0.5);
    renderer.quality = plain(QUALITY.low);
    assert(Math.abs(colour(await first(target("rgba8unorm")))[1] - colour(copied)[1]) < 6);
    renderer.quality = plain(QUALITY.high);
    assert.throws(() => renderer.quality = { ...QUALITY.high, resolution: 0 }, RangeError);
  });

  await t.step("from a moving camera come close to a still", async () => {
    const still = await renderer.renderImage(stage, CAMERA, { width: 96, height: 64, samples: 24 }),
      texture = target("rgba8unorm");
    const single = difference(still, await live(texture, 1));
    const moving = difference(
      still,
      await live(texture, 24, stage, (ago) => ({ ...CAMERA, position: [1.6 + 0.02 * ago, 1.1, 2.4] })),
    );
    assert(moving < 0.8 * single, `${moving} after moving, against ${single} for one frame`);
  });

  await t.step("show an edit in the next frame, with no smear", async () => {
    const world = garden(), texture = target("rgba8unorm"), box = { min: [10, 16, 40], max: [60, 50, 70] } as const;
    const before = await live(texture, 12, { world });
    fill(world, box.min, box.max, voxelOf(world, { albedo: [0.9, 0, 0.9] }));
    const magenta = (image: Image) =>
      pixels(image).filter(([red, green, blue]) => Math.min(red, blue) > green + 25).length;
    const appeared = magenta(await live(texture, 1, { world }));
    assert(magenta(before) === 0 && appeared > 300 && appeared > 0.85 * magenta(await live(texture, 12, { world })));
    world.clear(box);
    assert.equal(magenta(await live(texture, 1, { world })), 0);
  });

  await t.step(
    "recover after the camera has been inside the ground, and refuse numbers that are not finite",
    async () => {
      const texture = target("rgba8unorm"), before = await live(texture, 3);
      await live(texture, 2, stage, () => ({ ...CAMERA, position: [1.6, -0.5, 2.4] }));
      assert(Math.abs(colour(await live(texture, 3))[1] - colour(before)[1]) < 25);
      const lamp = { position: [0, 0, 0], colour: [1, 1, 1], intensity: NaN } as const;
      for (const bad of [{ time: NaN }, { lights: [lamp] }, { sun: { elevation: Infinity } }]) {
        assert.throws(() => renderer.render({ ...stage, ...bad }, CAMERA, texture), RangeError);
      }
    },
  );

  await t.step("are timed by pass", async () => {
    const { gpu, passes } = await renderer.profile(stage, CAMERA, target("rgba8unorm"));
    assert(passes.visibility! > 0 && passes.bounce! > 0 && gpu >= passes.visibility! + passes.bounce!);
  });

  await t.step("throw on a validation error", async () => {
    const texture = target("rgba8unorm");
    texture.destroy();
    await assert.rejects(renderer.profile(stage, CAMERA, texture), GpuError);
    assert.throws(() => renderer.render(stage, CAMERA, target("rgba8unorm")), GpuError);
  });
});

Deno.test("a WGSL error throws, and names the shader", async () => {
  const device = await requestGpu(), watch = new GpuWatch(device);
  watch.capture(() => new Programs(device, watch).get({ label: "broken", shader: { code: "fn main() { nonsense }" } }));
  await assert.rejects(
    watch.settle(() => Promise.resolve()),
    (error) => error instanceof GpuError && /broken/.test(error.message),
  );
  device.destroy();
});

Deno.test("a lost device and a destroyed renderer each say so", async () => {
  const device = await requestGpu(), renderer = new Renderer(device), size = { width: 4, height: 4 };
  device.destroy();
  await assert.rejects(renderer.renderImage({ world: emptyWorld() }, CAMERA, size), /device was lost/);
  renderer.destroy();
  await assert.rejects(renderer.renderImage({ world: emptyWorld() }, CAMERA, size), /destroyed/);
});
