// From a mesh to voxels: as primitives to stamp, as a scene of their own, or as a grid.
import { fitMesh, type MeshFrame, meshStroke, type PreparedMesh, voxelise } from "@coppice/model/internal/voxelise";
import type { TexturedMesh } from "@coppice/model/textured-mesh";
import { VoxelGrid, type VoxelGridOptions } from "@coppice/model/voxel-grid";
import { voxelSize as defaultVoxelSize } from "@coppice/units";
import { PrimitiveSet, type Priority, rotationAbout, type VoxelChoice, VoxelScene } from "@coppice/voxel";
import { add, rotate, type Vec3 } from "@coppice/voxel/geometry";
import { positive, refuse, vector } from "@coppice/voxel/internal";
import { VoxelPalette } from "@coppice/voxel/palette";
import { unknownName } from "../toml/suggest.ts";
import { materialNames, prepareMesh } from "./prepare.ts";
import { tilePrimitives } from "./primitives.ts";

/** How large a mesh is, which way up, and where. */
export interface MeshPlacement {
  /** Its height in voxels or cells. Without this, its units are metres. */
  readonly height?: number;
  /** The axis that is up in the mesh; `y` by default. */
  readonly up?: "y" | "z";
  /** Keeps only its shell. */
  readonly hollow?: boolean;
  /** The point that goes to `position`: the middle of its base, by default, or the mesh's own origin. */
  readonly anchor?: "base" | "origin";
  /** Where that point goes, in voxels or cells. */
  readonly position?: Vec3;
  /** A right-handed turn about the vertical through that point, in degrees. */
  readonly yaw?: number;
}

/** Options of {@linkcode meshToPrimitives}. */
export interface MeshPrimitiveOptions extends MeshPlacement {
  /** The edge of a voxel in metres; by default, the process-wide size. */
  readonly voxelSize?: number;
  /** The voxel that each of these materials of the mesh wears in place of its colours. */
  readonly materials?: Readonly<Record<string, VoxelChoice>>;
  /** The voxel that all its other materials wear. */
  readonly fill?: VoxelChoice;
  /** What the voxels win against; `rock` by default. */
  readonly priority?: Priority;
}

/** Options of {@linkcode meshToScene}. */
export interface MeshSceneOptions extends MeshPrimitiveOptions {
  /** The palette to intern the colours into; a new one by default. */
  readonly palette?: VoxelPalette;
}

/** Options of {@linkcode meshToGrid}. */
export interface MeshGridOptions extends MeshPlacement, VoxelGridOptions {}

const ACTION = "voxelise a mesh";

/**
 * A mesh's voxels as primitives to stamp. Its colours, reduced to 240 at most, become materials and types of `palette`.
 * Throws a `RangeError` if it would pass `MESH_IMPORT_LIMITS`.
 */
export function meshToPrimitives(
  mesh: Pick<TexturedMesh, "parts" | "restJoints">,
  palette: VoxelPalette,
  options: MeshPrimitiveOptions = {},
): PrimitiveSet {
  const { voxelSize = defaultVoxelSize(), up = "y", fill, priority } = checked(options);
  positive(ACTION, "voxelSize", voxelSize);
  const table = new Map(Object.entries(options.materials ?? {})), names = materialNames(mesh);
  const stray = [...table.keys()].find((name) => !names.includes(name));
  if (stray !== undefined) throw new RangeError(`Cannot ${ACTION}: ${unknownName("material", stray, names).message}`);
  const { mesh: prepared, legend } = prepareMesh(mesh, up, (name) => table.get(name) ?? fill);
  const tiles = voxelise(prepared, frameOf(prepared, voxelSize, options), options.hollow), { materials } = palette;
  const voxels = legend.map((entry) =>
    "target" in entry
      ? entry.target
      : palette.intern(materials.find(entry.material.name) ?? materials.add(entry.material))
  );
  return new PrimitiveSet(tilePrimitives(tiles, prepared, voxels, { offset: [0, 0, 0], priority }));
}

/**
 * A scene that holds a mesh's voxels, and is no larger than they are.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * import { meshToScene } from "@coppice/assets/mesh";
 * import { TexturedMesh } from "@coppice/model/textured-mesh";
 * import { summarize } from "@coppice/voxel";
 *
 * const wall = new TexturedMesh({ positions: [0, 0, 0, 2, 0, 0, 2, 1, 0, 0, 1, 0], indices: [0, 1, 2, 0, 2, 3] });
 * assert.equal(summarize(meshToScene(wall, { height: 10 })).voxels, 20 * 10);
 * ```
 */
export function meshToScene(
  mesh: Pick<TexturedMesh, "parts" | "restJoints">,
  options: MeshSceneOptions = {},
): VoxelScene {
  const { palette = new VoxelPalette(), voxelSize } = options, primitives = meshToPrimitives(mesh, palette, options);
  const bounds = primitives.bounds() ?? { min: [0, 0, 0], max: [0, 0, 0] };
  const scene = new VoxelScene({ bounds, palette, voxelSize });
  scene.stamp(primitives);
  return scene;
}

/** A mesh as the cells of a grid, to make a prop or an actor of. Throws a `RangeError` if no grid can span it. */
export function meshToGrid(mesh: Pick<TexturedMesh, "parts" | "restJoints">, options: MeshGridOptions = {}): VoxelGrid {
  const grid = new VoxelGrid(options), { cell } = grid, { up = "y", hollow } = checked(options);
  const prepared = prepareMesh(mesh, up, () => undefined).mesh;
  const stroke = meshStroke(prepared, frameOf(prepared, cell, options), cell, hollow);
  grid.reserve(stroke.shape.bounds);
  grid.stamp([stroke]);
  return grid;
}

function checked<Options extends MeshPlacement>(options: Options): Options {
  const { height = 1, up = "y", anchor = "base", position = [0, 0, 0], yaw = 0 } = options;
  positive(ACTION, "height", height);
  if (up !== "y" && up !== "z") refuse(ACTION, "up", up, "y or z");
  if (anchor !== "base" && anchor !== "origin") refuse(ACTION, "anchor", anchor, "base or origin");
  vector(ACTION, "position", position);
  if (!Number.isFinite(yaw)) refuse(ACTION, "yaw", yaw, "a finite number");
  return options;
}

function frameOf({ bounds }: PreparedMesh, voxelSize: number, placement: MeshPlacement): MeshFrame {
  const { height, anchor, position = [0, 0, 0], yaw = 0 } = placement, turn = rotationAbout([0, 1, 0], yaw);
  return fitMesh(bounds, { height, anchor, voxelSize }).map((point) => add(position, rotate(point, turn)));
}
