// One grid of an actor, and its geometry at each halving of its resolution.
import type { Box } from "@coppice/voxel/geometry";
import { scaled, transformBox } from "@coppice/voxel/internal";
import { type CellBox, rangeOf } from "../grid/cell_box.ts";
import type { GridSnapshot } from "../grid/voxel_grid.ts";
import { type ActorGeometry, joinGeometries } from "./actor_geometry.ts";
import { cutAtBends } from "./bends.ts";
import { coarsen } from "./coarsen.ts";
import { coarsenLimbs } from "./coarsen_limbs.ts";
import type { Solid } from "./crossing.ts";
import { Fitting } from "./fitting.ts";
import { cutAtJointBorders, gridQuads, tableBySurface } from "./grid_quads.ts";
import { triangulate } from "./triangulate.ts";

/** Whether faces merge only when their surfaces are the same, or wherever the shape allows. */
export type Merging = "surface" | "shape";

/** What a piece's ids mean in its mesh, and where it sits. */
export interface PieceSetting {
  /** From the grid's space to the model's. */
  readonly matrix: Float64Array;
  /** For each id, a position in the mesh's surfaces. */
  readonly surfaceOf: Readonly<Record<Merging, readonly number[]>>;
  /** For each of those surfaces, whether it is shiny. */
  readonly shiny: readonly boolean[];
  /** Whether the steps of its cells are rounded off, where it is seen. */
  readonly rounded: boolean;
  /** What its cells stand for, given their size. Where it is seen, it is then fitted to that instead. */
  readonly solid?: (cell: number) => Solid;
  /** The joint of each id; left out for a rigid mesh. */
  readonly jointOf?: Uint8Array;
}

/** Builds and keeps the geometries of one grid. */
export class MeshPiece {
  /** The edge of its finest cell, in metres. */
  readonly cell: number;
  /** Its longest side, in metres. */
  readonly extent: number;
  /** A box round it, in the model's space. */
  readonly bounds: Box;
  readonly #setting: PieceSetting;
  /** For each halving, the boxes that are meshed apart. */
  readonly #cells: CellBox[][];
  readonly #geometries: Record<Merging, ActorGeometry[]> = { surface: [], shape: [] };

  /** Takes a grid's contents, which must not be empty. */
  constructor(snapshot: GridSnapshot, setting: PieceSetting) {
    const { cell } = snapshot;
    this.cell = cell;
    this.extent = Math.max(...snapshot.size) * cell;
    this.bounds = transformBox(setting.matrix, scaled(rangeOf(snapshot), cell));
    this.#setting = setting;
    this.#cells = [[{ min: snapshot.min, size: snapshot.size, ids: snapshot.ids }]];
  }

  /** Its geometry with the largest cells that are no larger than `cell` metres, or with its own if those are larger. */
  geometry(cell: number, merging: Merging): ActorGeometry {
    let halvings = 0;
    while (this.cell * 2 ** (halvings + 1) <= cell) halvings++;
    return this.#geometries[merging][halvings] ??= this.#build(halvings, merging);
  }

  #build(halvings: number, merging: Merging): ActorGeometry {
    const { matrix, surfaceOf, shiny, rounded, solid, jointOf } = this.#setting;
    const bending = jointOf?.some((joint, id) => id > 1 && joint !== jointOf[1]) ? jointOf : undefined;
    while (this.#cells.length <= halvings) {
      this.#cells.push(this.#cells.at(-1)!.flatMap((cells) => bending ? coarsenLimbs(cells, bending) : coarsen(cells)));
    }
    const table = tableBySurface(surfaceOf[merging]);
    const look = merging === "surface" ? { shiny, rounded } : { shiny: [] };
    const placement = { cell: this.cell * 2 ** halvings, matrix, jointOf, ...look };
    return joinGeometries(this.#cells[halvings]!.map((cells) => {
      const fitting = solid && merging === "surface"
        ? new Fitting(cells, solid(placement.cell), placement.cell)
        : undefined;
      let quads = gridQuads(cells, table);
      if (bending) quads = cutAtJointBorders(quads, cells, bending);
      if (fitting) quads = cutAtBends(quads, fitting);
      return triangulate(quads, cells, { ...placement, fitting });
    }));
  }
}
