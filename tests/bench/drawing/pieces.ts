// What loose pieces add to a frame of the wood.
import type { BuiltScene } from "@coppice/assets/scene";
import {
  add,
  normalize,
  Random,
  rotate,
  rotationAbout,
  scale,
  subtract,
  type Vec3,
  Volume,
  VoxelScene,
} from "@coppice/voxel";
import { stroll, withExample } from "../_examples.ts";
import { type Film, medianFrame, Screen, summarise } from "../frames.ts";

const PIECES = 2000, MOVING = 200, FRAMES = 120;
/** They lie between these distances from the camera, in metres, and within so many degrees of its heading. */
const NEAREST = 4, FURTHEST = 24, SPREAD_DEGREES = 35;

/** Lumps from 6 to 40 cm long, each with voxels of its own. The function has some of them tumble at a time in seconds. */
export function scatterPieces(scene: BuiltScene): (seconds: number) => Volume[] {
  const { palette, world: { voxelSize } } = scene.world, [camera] = scene.cameras, random = new Random(5);
  const view = subtract(camera.target, camera.position), forwards = normalize([view[0], 0, view[2]]);
  const shell = palette.intern(palette.materials.add({ name: "loose_lump", albedo: [0.3, 0.27, 0.22] }));
  const pieces = Array.from({ length: PIECES }, (_, seed) => {
    const own = new VoxelScene({ bounds: { min: [0, 0, 0], max: [64, 64, 64] }, palette, voxelSize });
    const radii: Vec3 = [random.between(2, 13), random.between(2, 6), random.between(2, 6)];
    own.stamp([{ kind: "ellipsoid", center: radii, radii, noise: 0.3, seed, shell }]);
    const heading = rotate(forwards, rotationAbout([0, 1, 0], random.between(-SPREAD_DEGREES, SPREAD_DEGREES)));
    const [x, , z] = add(camera.position, scale(heading, Math.sqrt(random.between(NEAREST ** 2, FURTHEST ** 2))));
    const rotation = rotationAbout([0.2, 1, 0.1], random.between(0, 360));
    return new Volume(own, { position: [x, scene.altitude(x, z), z], rotation });
  });
  const homes = pieces.slice(0, MOVING).map(({ position }) => position);
  return (seconds) => {
    homes.forEach((home, i) => {
      pieces[i]!.position = add(home, [Math.sin(seconds + i), 1.5 * Math.abs(Math.sin(2 * seconds + i)), 0]);
      pieces[i]!.rotation = rotationAbout([1, i % 3, i % 5], 200 * seconds);
    });
    return pieces;
  };
}

/** The same walk with 2,000 pieces in view, 200 of them moving, and with none. */
export function benchPieces(): Promise<Record<string, number>> {
  return withExample("wood", async (scene) => {
    const walk = stroll(scene, () => 0), piecesAt = scatterPieces(scene);
    const littered: Film = async (time) => {
      const { stage, camera } = await walk(time);
      return { stage: { ...stage, volumes: [...stage.volumes ?? [], ...piecesAt(time)] }, camera };
    };
    using screen = await Screen.open();
    const bare = await screen.play(walk, FRAMES), bareSustained = await screen.sustained(walk, FRAMES);
    const full = await screen.play(littered, FRAMES), fullSustained = await screen.sustained(littered, FRAMES);
    return {
      ...summarise("pieces", full),
      pieces_added_ms: medianFrame(full) - medianFrame(bare),
      pieces_added_sustained_ms: fullSustained.frameMs - bareSustained.frameMs,
    };
  });
}
