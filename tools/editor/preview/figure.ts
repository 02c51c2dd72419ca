// The figure that stands beside a preview, for scale.
import { type ActorInstance, ActorMesh, box, capsule, ellipsoid, VoxelGrid } from "@coppice/model";
import type { Vec3 } from "@coppice/voxel";

/** Its height. */
export const FIGURE_METRES = 1.75;

let mannequin: ActorMesh | undefined;

/** A plain mannequin, facing +z. */
export function figureAt(position: Vec3): ActorInstance {
  return { mesh: mannequin ??= new ActorMesh(mannequinGrid()), position };
}

function mannequinGrid(): VoxelGrid {
  const grid = new VoxelGrid({ cell: 1 / 64 }), paint = { colour: "#a9b1bb", rough: 0.7 };
  const half = (side: number) => [
    capsule([0.09 * side, 0.92, 0], [0.1 * side, 0.5, 0.01], 0.085, 0.058),
    capsule([0.1 * side, 0.5, 0.01], [0.11 * side, 0.08, -0.01], 0.058, 0.04),
    box([0.11 * side, 0.035, 0.045], [0.045, 0.035, 0.115], 0.025),
    capsule([0.2 * side, 1.41, 0], [0.25 * side, 1.12, -0.01], 0.055, 0.04),
    capsule([0.25 * side, 1.12, -0.01], [0.27 * side, 0.8, 0.04], 0.04, 0.033),
  ];
  const middle = [
    ellipsoid([0, FIGURE_METRES - 0.115, 0.01], [0.085, 0.115, 0.1]),
    capsule([0, 1.44, 0], [0, 1.56, 0], 0.048),
    box([0, 1.31, 0], [0.17, 0.16, 0.1], 0.085),
    box([0, 1.03, 0], [0.145, 0.18, 0.09], 0.08),
  ];
  for (const shape of [...half(-1), ...half(1), ...middle]) grid.fill(shape, paint);
  return grid;
}
