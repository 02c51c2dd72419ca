// A voxel ball has only six normals, so a metal one would be six flat colours. Shiny faces lean with the shape instead.
import { QUAD_AXES } from "@coppice/voxel/mesher";
import { normalize, type Vec3 } from "@coppice/voxel/geometry";
import { type CellBox, indexOf } from "../grid/cell_box.ts";
import type { Surface } from "../grid/surface.ts";
import { type GridQuad, step } from "./grid_quads.ts";

/** The radius, in cells, over which the shape is averaged. */
const REACH = 3;
/** How much of its own normal a face keeps, so that cells still show; and if they are rounded off, and should not. */
const OWN_SHARE = 0.25, ROUNDED_SHARE = 0.02;
/** Surfaces smoother than this show a highlight. */
const GLOSSY_ROUGH = 0.5;

/** Whether a surface's look depends much on its exact normal. */
export function isShiny({ metal, rough }: Surface): boolean {
  return metal > 0 || rough < GLOSSY_ROUGH;
}

/** The unit direction away from the cells round the middle of a quad. On a flat face it is the quad's own normal. */
export function sheenNormal({ face, corner, width, height }: GridQuad, cells: CellBox, rounded = false): Vec3 {
  const axis = face >> 1, [axisU, axisV] = QUAD_AXES[axis]!, outward = face & 1 ? -1 : 1;
  const [cx, cy, cz] = step(step(corner, axisU, width / 2), axisV, height / 2);
  const { min, size, ids } = cells, x0 = Math.max(Math.floor(cx - REACH), min[0]) | 0;
  const x1 = Math.min(cx + REACH, min[0] + size[0]), y1 = Math.min(cy + REACH, min[1] + size[1]);
  const z1 = Math.min(cz + REACH, min[2] + size[2]);
  let awayX = 0, awayY = 0, awayZ = 0;
  for (let z = Math.max(Math.floor(cz - REACH), min[2]) | 0; z < z1; z++) {
    for (let y = Math.max(Math.floor(cy - REACH), min[1]) | 0; y < y1; y++) {
      const dy = cy - y - 0.5, dz = cz - z - 0.5, most = REACH * REACH - dy * dy - dz * dz;
      for (let x = x0, at = indexOf(cells, x0, y, z) | 0; most > 0 && x < x1; x++, at++) {
        if (ids[at] === 0) continue;
        const dx = cx - x - 0.5, weight = most - dx * dx;
        if (weight > 0) awayX += dx * weight, awayY += dy * weight, awayZ += dz * weight;
      }
    }
  }
  const away = normalize([awayX, awayY, awayZ]);
  // In a narrow gap the far wall may outweigh the near one, but a face never leans past its own plane.
  return normalize(
    step(away, axis, outward * ((rounded ? ROUNDED_SHARE : OWN_SHARE) + Math.max(0, -outward * away[axis]!))),
  );
}
