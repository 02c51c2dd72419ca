// A prop, with any one part picked out.
import { type ActorInstance, ActorMesh, PropModel, type PropPart } from "@coppice/model";
import { type Box, subtract, VoxelScene } from "@coppice/voxel";
import { ANYWHERE } from "../../subject/specimen.ts";
import { withFlames } from "../../subject/staging.ts";
import { arrange, type Exhibit, highlighted } from "./exhibit.ts";

const NOTHING: Box = { min: [-0.5, 0, -0.5], max: [0.5, 1, 0.5] };

/** Rasterises and meshes a prop. */
export function propExhibit(prop: PropModel, voxelSize: number, figure: boolean): Exhibit {
  const grid = prop.rasterise(),
    mesh = prop.shoots.length > 0 || prop.smooth ? prop.mesh() : new ActorMesh(grid, prop),
    { count } = grid;
  const actor: ActorInstance = { mesh, position: [0, 0, 0] }, world = new VoxelScene({ bounds: ANYWHERE, voxelSize });
  const sizeMetres = count > 0 ? subtract(mesh.bounds.max, mesh.bounds.min) : undefined;
  return {
    ...arrange({ world, figure, box: count > 0 ? withFlames(mesh) : NOTHING, actors: [actor] }),
    count: () => Promise.resolve({ unit: "cells", totals: [count], byName: [], sizeMetres }),
    highlight(index): void {
      const part = prop.parts[index ?? -1];
      actor.mesh = (part && meshWith(prop, prop.parts.with(index!, lit(part)))) ?? mesh;
    },
  };
}

/** A carving part is shown as the solid that it removes. */
function lit(part: PropPart): PropPart {
  return { ...part, colour: highlighted([0.6, 0.3, 0.05]), colour2: undefined, metal: 0, unlit: false, carve: false };
}

/** A carving part may be far too large to show as a solid. */
function meshWith(
  { id, cell, smooth, shoots, emitters }: PropModel,
  parts: readonly PropPart[],
): ActorMesh | undefined {
  try {
    return new PropModel({ id, cell, parts, smooth, shoots, emitters }).mesh();
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
  }
}
