import { type Box, boxUnion, NO_ROTATION, type Quat, type Vec3 } from "@coppice/voxel/geometry";
import { checkPoints, rigidMatrix, unitRotation } from "@coppice/voxel/internal";
import { checkJoint } from "../checks.ts";
import { type Colour, type Surface, surfaceKey } from "../grid/surface.ts";
import { type GridSnapshot, VoxelGrid } from "../grid/voxel_grid.ts";
import type { Emitter } from "../particles/emitter.ts";
import { type ActorGeometry, boundsOf, joinGeometries } from "./actor_geometry.ts";
import { type ActorLight, summariseLights } from "./actor_lights.ts";
import type { Solid } from "./crossing.ts";
import { type Merging, MeshPiece } from "./mesh_piece.ts";
import { isShiny } from "./sheen.ts";

/** The most different surfaces in one mesh. */
const MAX_SURFACES = 65536;
/** The coarsest level of detail has at least this many cells along the mesh's longest grid. */
const FEWEST_CELLS = 2;

/** A grid as part of an actor. */
export interface ActorPart {
  /** Its cells, which are copied. */
  readonly grid: VoxelGrid;
  /** Attaches all of it to this joint, whatever its cells ride on: for gear. */
  readonly joint?: number;
  /** Where the grid's origin is at rest, in the model's space, in metres. */
  readonly position?: Vec3;
  /** How the grid is turned at rest. */
  readonly rotation?: Quat;
}

/** Options of an {@linkcode ActorMesh}. */
export interface ActorMeshOptions extends Pick<ActorMesh, "emitters"> {
  /** Rounds off the steps of its cells, and lights every face by the shape round it, as suits a coat. */
  readonly smooth?: boolean;
  /**
   * What the cells of its one grid were filled from, for each size of cell. Its vertices are then fitted to that.
   *
   * @internal
   */
  readonly solid?: (cell: number) => Solid;
}

/** One prop or actor in a scene. Keep the same object from frame to frame, and a renderer can follow its motion. */
export interface ActorInstance {
  /** What it looks like. Instances that share a mesh are drawn together. */
  mesh: ActorMesh;
  /** Where the model's origin is, in metres. */
  position: Vec3;
  /** How it is turned about that origin. */
  rotation?: Quat;
  /** A uniform scale, above 0. */
  scale?: number;
  /** Its pose, from `Skeleton.matrices`. Without one it stands at rest. */
  joints?: Float32Array;
  /** Multiplies its colours and its glow. */
  tint?: Colour;
  /** From 0, unseen, to 1, the default. Its shadow, its reflection and its light fade with it. */
  opacity?: number;
}

/**
 * The triangles of one grid or several, each of any cell size. It never changes. Its coarser levels of detail are built
 * when first asked for.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * import { ActorMesh, box, VoxelGrid } from "@coppice/model";
 *
 * const grid = new VoxelGrid({ cell: 0.125 });
 * grid.fill(box([0, 0.5, 0], [0.5, 0.5, 0.5]), { colour: "#a2723e" });
 * const crate = new ActorMesh(grid);
 * assert.equal(crate.geometry().indices.length / 3, 12);
 * assert.deepEqual(crate.levelCells, [0.125, 0.25, 0.5]);
 * ```
 */
export class ActorMesh {
  /** The surfaces that its vertices refer to. */
  readonly surfaces: readonly Surface[];
  /** A box round it at rest, in metres. That of an empty mesh has no size. */
  readonly bounds: Box;
  /** How many joints a pose must have; 0 if no paint or part names a joint above 0, and the mesh is rigid. */
  readonly jointCount: number;
  /** The cell size of each level of detail in metres, doubling from the finest grid's. */
  readonly levelCells: readonly number[];
  /** Its emissive parts, as at most four point lights. */
  readonly lights: readonly ActorLight[];
  /** The joint matrices of an instance that has none, for a mesh that was modelled in another pose than rest. */
  readonly restJoints?: Float32Array;
  /** The fire, smoke and the like that each of its instances carries, in the model's space. */
  readonly emitters?: readonly Emitter[];
  /**
   * Whether it has leaves of no thickness. It is then drawn from both sides, and by its triangles however far off.
   *
   * @internal
   */
  readonly thin?: boolean;
  /**
   * How far the wind moves it, where 1 suits a fern. Without this it stands still.
   *
   * @internal
   */
  readonly sway?: number;
  /**
   * Whether its triangles have left the faces of its cells.
   *
   * @internal
   */
  readonly smooth?: boolean;
  readonly #pieces: readonly MeshPiece[];
  readonly #levels: Record<Merging, ActorGeometry[]> = { surface: [], shape: [] };

  /** Meshes a grid, or several parts. */
  constructor(
    source: VoxelGrid | readonly (VoxelGrid | ActorPart)[],
    { emitters, smooth = false, solid }: ActorMeshOptions = {},
  ) {
    this.emitters = emitters && [...emitters];
    this.smooth = smooth;
    const parts = [source].flat().map(asPart).filter(({ grid }) => grid.count > 0).map(readPart);
    const surfaces = new SurfaceList();
    const highestJoint = Math.max(0, ...parts.map(({ jointOf }) => jointOf.reduce((a, b) => Math.max(a, b))));
    this.jointCount = highestJoint > 0 ? highestJoint + 1 : 0;
    this.#pieces = parts.map(({ snapshot, matrix, jointOf }) => {
      const surface = snapshot.paints.map((paint) => paint ? surfaces.intern(paint.surface) : 0);
      const firstLike = [false, true].map((foliage) => surfaces.all.findIndex((each) => each.foliage === foliage));
      const surfaceOf = { surface, shape: surface.map((index) => firstLike[Number(surfaces.all[index]!.foliage)]!) };
      const shiny = surfaces.all.map((each) => smooth || isShiny(each));
      return new MeshPiece(snapshot, {
        matrix,
        surfaceOf,
        shiny,
        rounded: smooth,
        solid,
        jointOf: this.jointCount > 0 ? jointOf : undefined,
      });
    }).sort((a, b) => b.extent - a.extent);
    this.surfaces = surfaces.all;

    const [largest] = this.#pieces;
    const cells = [largest ? Math.min(...this.#pieces.map((piece) => piece.cell)) : 1];
    while (largest && cells.at(-1)! * 2 * FEWEST_CELLS <= largest.extent) cells.push(cells.at(-1)! * 2);
    this.levelCells = cells;
    // Fitting may move a vertex out of its cells.
    this.bounds = !largest
      ? { min: [0, 0, 0], max: [0, 0, 0] }
      : solid
      ? boundsOf(this.geometry().positions)
      : this.#pieces.map((piece) => piece.bounds).reduce(boxUnion);
    this.lights = largest ? summariseLights(this.geometry(), this.surfaces) : [];
  }

  /** The triangles of a level of detail; 0 has every cell. A grid smaller than a level's cell is left out of it. */
  geometry(level: number = 0): ActorGeometry {
    return this.#levels.surface[level] ??= this.#build(level, "surface");
  }

  /** The same shape in fewer triangles, for shadows and collision: faces merge whatever their colour. Foliage is kept apart. */
  silhouette(level: number = 0): ActorGeometry {
    return this.#levels.shape[level] ??= this.#build(level, "shape");
  }

  #build(level: number, merging: Merging): ActorGeometry {
    const cell = this.levelCells[level];
    if (cell === undefined) {
      throw new RangeError(`Cannot get level of detail ${level}: the mesh has 0 to ${this.levelCells.length - 1}`);
    }
    return joinGeometries(
      this.#pieces.filter((piece) => piece.extent >= cell).map((piece) => piece.geometry(cell, merging)),
    );
  }
}

function asPart(source: VoxelGrid | ActorPart): ActorPart {
  if (source instanceof VoxelGrid) return { grid: source };
  if (source?.grid) return source;
  throw new TypeError("Cannot make a mesh of this: give a VoxelGrid, or a list of grids and { grid } parts");
}

function readPart(part: ActorPart): { snapshot: GridSnapshot; matrix: Float64Array; jointOf: Uint8Array } {
  const { grid, joint, position = [0, 0, 0], rotation = NO_ROTATION } = part;
  checkPoints("place a part", { position });
  if (joint !== undefined) checkJoint("attach a part", joint);
  const snapshot = grid.snapshot();
  return {
    snapshot,
    matrix: rigidMatrix(unitRotation("place a part", rotation), position),
    jointOf: Uint8Array.from(snapshot.paints, (paint) => joint ?? paint?.joint ?? 0),
  };
}

class SurfaceList {
  readonly all: Surface[] = [];
  readonly #indices = new Map<string, number>();

  intern(surface: Surface): number {
    const key = surfaceKey(surface), known = this.#indices.get(key);
    if (known !== undefined) return known;
    if (this.all.length === MAX_SURFACES) throw new RangeError("Cannot make a mesh with more than 65,536 surfaces");
    this.#indices.set(key, this.all.length);
    return this.all.push(surface) - 1;
  }
}
