import { PropModel } from "@coppice/model";
import { TexturedMesh } from "@coppice/model/textured-mesh";
import { QUALITY, Renderer, type Stage } from "@coppice/render";
import { createHooks } from "@coppice/render/hooks";
import { Stretcher } from "../../render/live/stretcher.ts";
import { OverlayPainter } from "../../render/window/overlay.ts";
import { emptyWorld, fill, voxelOf } from "../support/scenes.ts";

const SIZE = { width: 64, height: 64 };
const CAMERA = { position: [0, 0.5, 1], target: [0, 0, 0] } as const;
/** What a canvas, a window and a game's own texture may be. */
const FORMATS = ["bgra8unorm", "rgba8unorm-srgb", "rgba16float"] as const;

/** A stage with every pattern, grass, water, glass, relief, a horizon, both kinds of actor and a lamp. */
function fullStage(): Stage {
  const world = emptyWorld();
  fill(world, [-128, -8, -128], [128, 0, 128], voxelOf(world, { grass: {} }));
  const { patterns } = world.palette.materials, image = { width: 1, height: 1, data: Uint8Array.of(90, 60, 30, 255) };
  patterns.put("picture", { image, heightImage: image });
  patterns.put("written", { wgsl: "fn pattern(at: PatternPoint) -> PatternSample { return PatternSample(); }" });
  const voxels = [
    ...patterns.names().map((pattern) => voxelOf(world, {}, { pattern })),
    voxelOf(world, { flags: ["water"] }, { current: { velocity: [1, 0, 0], foam: 0.5, surf: 0.2 } }),
    ...(["water", "glass", "foliage", "emissive"] as const).map((flag) => voxelOf(world, { flags: [flag] })),
  ];
  for (const [i, voxel] of voxels.entries()) {
    const x = 8 * (i % 8) - 32, z = 8 * Math.floor(i / 8) - 32;
    fill(world, [x, 0, z], [x + 8, 8, z + 8], voxel);
  }
  const ball = new PropModel({ id: "ball", parts: [{ shape: "ellipsoid", at: [0, 0, 0], radii: [0.1, 0.1, 0.1] }] });
  return {
    world,
    altitude: () => 0,
    sky: { shafts: 1 },
    horizon: {
      bounds: { min: [-2, 0, -2], max: [2, 0, 2] },
      altitude: () => -1,
      surface: () => ({ voxel: voxels[0]! }),
    },
    actors: [ball.mesh(), new TexturedMesh({ positions: [0, 0, 0, 1, 0, 0, 0, 1, 0] })].map((mesh) => ({
      mesh,
      position: [0, 0.3, 0],
    })),
    particles: [{ position: [0, 0.2, 0.3], size: 0.1, colour: [1, 1, 1] }],
    lights: [{ position: [0, 1, 0], colour: [1, 1, 1], intensity: 1 }],
  };
}

/** Draws in every way that there is, so that the device is asked for every shader. It throws what the device refuses. */
export async function drawEverything(device: GPUDevice): Promise<void> {
  using renderer = new Renderer(device);
  const stage = fullStage();
  await renderer.renderImage(stage, CAMERA, { ...SIZE, samples: 2 });
  for (const format of FORMATS) {
    const target = device.createTexture({ size: SIZE, format, usage: GPUTextureUsage.RENDER_ATTACHMENT });
    for (const quality of Object.values(QUALITY)) {
      renderer.quality = quality;
      renderer.render(stage, CAMERA, target);
    }
    new OverlayPainter(device, format).paint([], target);
    new Stretcher(device).fill(target, { width: 1, height: 1 }, () => {});
  }
  const hooked = { ...stage, hooks: createHooks({ beforeToneMapping() {} }) };
  for (const each of [hooked, { ...stage, particles: [] }]) {
    await renderer.renderImage(each, CAMERA, { ...SIZE, samples: 1 });
  }
  await renderer.renderDepth(stage, CAMERA, SIZE);
}
