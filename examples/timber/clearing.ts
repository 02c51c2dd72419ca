// An oak in a meadow, grown from the wood's content, and the cut that fells it.
import { loadProject } from "@coppice/assets";
import { metresToVoxels as m } from "@coppice/units";
import { noise2, rotationAbout, type Shape, VoxelScene } from "@coppice/voxel";

const OAK_SEED = 5;
/** The height of the cut, and how far behind the trunk's middle its two faces meet, in metres. */
const CUT_HEIGHT = 0.95, HINGE = -0.3;

/** A level saw cut through the trunk, and a wedge out of the side that the tree is to fall to. In metres. */
export const felledBy: readonly Shape[] = [
  { kind: "box", min: [-1.2, CUT_HEIGHT, -1.2], max: [1.2, CUT_HEIGHT + 2 / 64, 1.2] },
  ...[0, 6, 12, 18, 24].map((degrees): Shape => ({
    kind: "box",
    min: [HINGE, CUT_HEIGHT, -1.2],
    max: [HINGE + 1.4, CUT_HEIGHT + 0.15, 1.2],
    pivot: [HINGE, CUT_HEIGHT, 0],
    rotation: rotationAbout([0, 0, 1], degrees),
  })),
];

/** The oak stands at the origin. */
export async function growClearing(): Promise<VoxelScene> {
  const { library } = await loadProject(new URL("../wood/", import.meta.url));
  const world = new VoxelScene({
    bounds: { min: [m(-20), m(-2), m(-20)], max: [m(20), m(18), m(20)] },
    palette: library.palette,
  });
  const height = (x: number, z: number): number => m(0.25) * (noise2(1, x / m(7), z / m(7)) - noise2(1, 0, 0));
  world.buildTerrain({
    height,
    strata: [{ voxel: library.voxelType("sward")!, thickness: 3 }, { voxel: library.voxelType("loam")! }],
  });
  world.stamp(library.instantiate("oak", [0, 0, 0], OAK_SEED));
  return world;
}
