// The examples' own scenes and cameras, drawn live with the camera walking and turning.
import { loadProject } from "@coppice/assets";
import { buildScene, type BuiltScene, createWorkerPool } from "@coppice/assets/scene";
import { QUALITY } from "@coppice/render";
import { add, normalize, rotate, rotationAbout, scale, subtract } from "@coppice/voxel";
import { rootPath } from "../support/paths.ts";
import { type Film, FULL_HD, medianFrame, percentile, Screen, summarise } from "./frames.ts";

const FRAMES = 300;
const WALKING_SPEED = 1.4;
const GLANCE_DEGREES = 25;

/** Builds an example's first scene on the worker pool, and lends it out. */
export async function withExample<T>(name: string, use: (scene: BuiltScene) => Promise<T>): Promise<T> {
  using executor = createWorkerPool();
  const scene = await buildScene(await loadProject(rootPath(`examples/${name}`)), undefined, { executor });
  try {
    return await use(scene);
  } finally {
    scene.streamer.close();
  }
}

/** From the scene's first camera, forwards at its height above the ground, looking from side to side. */
export function stroll(scene: BuiltScene): Film {
  const [first] = scene.cameras, view = subtract(first.target, first.position);
  const forwards = normalize([view[0], 0, view[2]]);
  const eyeHeight = first.position[1] - scene.altitude(first.position[0], first.position[2]);
  return (time) => {
    const [x, , z] = add(first.position, scale(forwards, WALKING_SPEED * time));
    const position = [x, scene.altitude(x, z) + eyeHeight, z] as const;
    const target = add(position, rotate(view, rotationAbout([0, 1, 0], GLANCE_DEGREES * Math.sin(time))));
    return { stage: { ...scene, time }, camera: { ...first, position, target } };
  };
}

/** The wood: start-up, the frame by pass, and how the frame answers to quality and size. */
export function benchWood(): Promise<Record<string, number>> {
  return withExample("wood", async (scene) => {
    const film = stroll(scene);
    using screen = await Screen.open();
    const first = await screen.renderer.profile(scene, scene.cameras[0], screen.target);
    screen.renderer.resetWorld();
    const again = await screen.renderer.profile(scene, scene.cameras[0], screen.target);
    const walking = summarise("wood", await screen.play(film, FRAMES));
    const standing = await screen.play(() => film(0), FRAMES / 5);
    screen.renderer.quality = QUALITY.low;
    const low = await screen.play(film, FRAMES / 5);
    screen.renderer.quality = QUALITY.high;
    const large = new Screen(screen.renderer, { width: 2 * FULL_HD.width, height: 2 * FULL_HD.height });
    const pixels = screen.target.width * screen.target.height;
    return {
      frame_pixels: pixels,
      wood_upload_ms: again.cpu,
      shader_build_ms: first.cpu - again.cpu,
      wood_gpu_bytes: screen.renderer.memory.usedBytes,
      ...walking,
      wood_primary_rays_per_s: pixels / walking.wood_pass_visibility_ms! * 1000,
      wood_still_main_thread_ms: percentile(standing.map(({ cpu }) => cpu), 0.5),
      wood_low_quality_frame_ms: medianFrame(low),
      wood_4x_pixels_frame_ms: medianFrame(await large.play(film, FRAMES / 5)),
    };
  });
}

/** The moor, by pass. */
export function benchMoor(): Promise<Record<string, number>> {
  return withExample("moor", async (scene) => {
    using screen = await Screen.open();
    const times = await screen.play(stroll(scene), FRAMES);
    return { moor_gpu_bytes: screen.renderer.memory.usedBytes, ...summarise("moor", times) };
  });
}
