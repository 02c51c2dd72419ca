// Rounds off the steps of a grid's surface, after Gibson, "Constrained Elastic Surface Nets", 1998.
import type { Vec3 } from "@coppice/voxel/geometry";
import { perAxis } from "@coppice/voxel/internal";
import { type CellBox, idAt } from "../grid/cell_box.ts";

/** For each way to fill the eight cells round a corner, the mean of the centres of the faces that show between them. */
const SHIFTS = Array.from({ length: 256 }, (_, filled): Vec3 => {
  const faces = [0, 1, 2, 3, 4, 5, 6, 7].flatMap((cell) =>
    [0, 1, 2].filter((across) => (filled >> cell & 1) > (filled >> (cell ^ 1 << across) & 1))
      .map((across) => perAxis((axis) => axis === across ? 0 : (cell >> axis & 1) - 0.5))
  );
  return perAxis((axis) => faces.reduce((sum, face) => sum + face[axis] / faces.length, 0));
});

/** How far a corner of the lattice moves, in cells. Flat faces stay where they are, and even steps become a slope. */
export function roundingAt(cells: CellBox, x: number, y: number, z: number): Vec3 {
  let filled = 0;
  for (let i = 0; i < 8; i++) {
    if (idAt(cells, x - 1 + (i & 1), y - 1 + (i >> 1 & 1), z - 1 + (i >> 2)) !== 0) filled |= 1 << i;
  }
  return SHIFTS[filled]!;
}
