// What the renderer does for a camera that is within walls.
import { type Camera, Renderer, type Stage } from "@coppice/render";
import type { MaterialInit, VoxelScene } from "@coppice/voxel";
import assert from "node:assert/strict";
import { type Area, colour, emptyWorld, fill, greys, mean, voxelOf } from "./support/scenes.ts";

const AHEAD: Camera = { position: [0, 0.6, 1.5], target: [0, 0.4, -1], fov: 60 };
/** It stands behind the camera, and so never shines in. */
const SUN = { azimuth: 180, elevation: 50 };

/** A room 2.5 m wide and 1.5 m high on open ground, with a door or a window in the wall ahead. */
function room(opening: "door" | "window", floor?: Partial<MaterialInit>, ground?: Partial<MaterialInit>): VoxelScene {
  const world = emptyWorld();
  fill(world, [-256, -8, -256], [256, 0, 256], voxelOf(world, ground));
  fill(world, [-88, 0, -88], [88, 104, 168], voxelOf(world, { albedo: [0.6, 0.6, 0.6], roughness: 1 }));
  fill(world, [-80, -8, -80], [80, 0, 160], voxelOf(world, floor));
  world.clear({ min: [-80, 0, -80], max: [80, 96, 160] });
  world.clear({ min: [-24, opening === "door" ? 0 : 24, -88], max: [24, 64, -80] });
  if (opening === "door") return world;
  fill(
    world,
    [-24, 24, -85],
    [24, 64, -84],
    voxelOf(world, { albedo: [0.9, 0.9, 0.9], roughness: 0, flags: ["glass"] }),
  );
  return world;
}

Deno.test("indoors", async (t) => {
  using renderer = await Renderer.create();
  const draw = (stage: Stage, camera = AHEAD) =>
    renderer.renderImage({ sun: SUN, sky: { clouds: 0, windows: 6 }, ...stage }, camera, {
      width: 48,
      height: 48,
      samples: 6,
    });

  await t.step("a floor too rough to be a mirror still has a sheen towards the window", async () => {
    const sheen = async (roughness: number) => {
      const picture = await draw({ world: room("window", { albedo: [0.02, 0.02, 0.02], roughness }) });
      return mean(greys(picture, [0.42, 0.8, 0.58, 0.95])) - mean(greys(picture, [0, 0.8, 0.12, 0.95]));
    };
    const [worn, matte] = [await sheen(0.5), await sheen(1)];
    assert(worn > matte + 15, `${worn} and ${matte}`);
  });

  await t.step("the floor darkens at the foot of what stands on it", async () => {
    const world = room("window"), down: Camera = { position: [0, 1, 0.5], target: [0, 0, 0], fov: 40 };
    fill(world, [-64, 0, -6], [64, 6, 0], voxelOf(world, { albedo: [0.9, 0.9, 0.9] }));
    fill(world, [-80, 88, -80], [80, 96, 160], voxelOf(world, { emissive: [0.3, 0.3, 0.3] }));
    const picture = await draw({ world }, down);
    const foot = mean(greys(picture, [0.2, 0.51, 0.8, 0.55])), open = mean(greys(picture, [0.2, 0.85, 0.8, 1]));
    assert(foot < 0.8 * open, `${foot} and ${open}`);
  });

  await t.step("what stands by a lamp keeps its shades", async () => {
    const world = room("door", { albedo: [0.5, 0.5, 0.5] });
    fill(world, [0, -8, -80], [80, 0, 160], voxelOf(world, { albedo: [0.15, 0.15, 0.15] }));
    const lights = [{ position: [0, 0.1, -0.3], colour: [1, 1, 1], intensity: 0.1 }] as const;
    const picture = await draw({ world, lights }, { position: [0, 1, 0.5], target: [0, 0, -0.3], fov: 40 });
    const pale = mean(greys(picture, [0.42, 0.5, 0.48, 0.56])), dark = mean(greys(picture, [0.52, 0.5, 0.58, 0.56]));
    assert(pale > dark + 35, `${pale} and ${dark}`);
  });

  await t.step("red ground in the sun does not redden the light that `windows` adds", async () => {
    const world = room("window", {}, { albedo: [0.8, 0.02, 0.02] });
    const [red, , blue] = colour(await draw({ world, sun: { azimuth: 90, elevation: 50 } }), [0, 0, 1, 0.15]);
    assert(red < 1.2 * blue, `${red} and ${blue}`);
  });

  await t.step("its dust does not veil the view through the door", async () => {
    const world = room("door", {}, { albedo: [0, 0, 0], roughness: 1 }), outside: Area = [0.45, 0.53, 0.55, 0.58];
    const seen = async (shafts: number) =>
      mean(greys(await draw({ world, sun: { azimuth: 90, elevation: 50 }, sky: { clouds: 0, shafts } }), outside));
    const [dusty, clean] = [await seen(1), await seen(0)];
    assert(dusty < clean + 8, `${dusty} and ${clean}`);
  });
});
