import type { Box } from "@coppice/voxel/geometry";
import { perAxis } from "@coppice/voxel/internal";
import { JOINT_FLOATS } from "../animation/skeleton.ts";
import type { Surface } from "../grid/surface.ts";
import { ActorMesh } from "../mesh/actor.ts";
import { type ActorGeometry, boundsOf, skinPositions } from "../mesh/actor_geometry.ts";
import { type ActorLight, summariseLights } from "../mesh/actor_lights.ts";
import { defineMeshMaterial, type MeshMaterial, type MeshMaterialInit } from "./material.ts";
import { definePart, type MeshPart, type MeshPartInit } from "./part.ts";
import { plainGeometry } from "./plain_geometry.ts";

/** The most that one {@linkcode TexturedMesh} holds. So many vertices fit a buffer of any WebGPU device. */
export const MESH_LIMITS = {
  /** Vertices, in all its parts. */
  vertices: 4_194_304,
  /** Triangles, in all its parts. */
  triangles: 4_194_304,
} as const;

/** Its one level of detail counts as having this many cells along its longest side. */
const NOMINAL_CELLS = 128;

/** Options of a {@linkcode TexturedMesh}. */
export interface TexturedMeshOptions {
  /** The joint matrices of an instance that has none, for a mesh that was modelled in another pose than rest. */
  readonly restJoints?: Float32Array;
}

/**
 * A mesh of any triangles, with textures. It goes wherever an `ActorMesh` does, and it never changes.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * import { TexturedMesh } from "@coppice/model/textured-mesh";
 *
 * const pennant = new TexturedMesh({
 *   positions: [0, 2, 0, 0, 1.5, 0, 1, 1.75, 0],
 *   material: { colour: "#c03020", doubleSided: true },
 * });
 * assert.deepEqual(pennant.bounds, { min: [0, 1.5, 0], max: [1, 2, 0] });
 * ```
 */
export class TexturedMesh extends ActorMesh {
  /** Its triangles, by material. */
  readonly parts: readonly MeshPart[];
  /** The surfaces of its `geometry`. */
  override readonly surfaces: readonly Surface[];
  /** A box round it at rest, in metres. */
  override readonly bounds: Box;
  /** How many joints a pose must have; 0 if it is rigid. */
  override readonly jointCount: number;
  /** It has one level of detail. */
  override readonly levelCells: readonly number[];
  /** Its emissive parts, as at most four point lights. */
  override readonly lights: readonly ActorLight[];
  /** The joint matrices of an instance that has none. */
  override readonly restJoints?: Float32Array;
  readonly #geometry: ActorGeometry;

  /** Takes one part or several. Throws a `RangeError` for arrays that do not agree, or that pass a limit. */
  constructor(source: MeshPartInit | readonly MeshPartInit[], { restJoints }: TexturedMeshOptions = {}) {
    super([]);
    this.parts = defineParts([source].flat());
    let highestJoint = 0;
    for (const { joints } of this.parts) for (const joint of joints ?? []) highestJoint = Math.max(highestJoint, joint);
    this.jointCount = highestJoint > 0 ? highestJoint + 1 : 0;
    if (restJoints && restJoints.length < (highestJoint + 1) * JOINT_FLOATS) {
      throw new RangeError(`Cannot rest a mesh of ${highestJoint + 1} joints on ${restJoints.length} numbers`);
    }
    this.restJoints = restJoints;
    const { geometry, surfaces } = plainGeometry(this.parts, this.jointCount > 0);
    this.#geometry = geometry;
    this.surfaces = surfaces;
    const { min, max } = boundsOf(geometry.positions);
    this.bounds = restJoints ? boundsOf(skinPositions(geometry, restJoints)) : { min, max };
    this.levelCells = [Math.max(...perAxis((axis) => max[axis] - min[axis])) / NOMINAL_CELLS || 1];
    this.lights = summariseLights(geometry, surfaces);
  }

  /** All its triangles, each in the mean of its colours, for whatever cannot use textures. */
  override geometry(level: number = 0): ActorGeometry {
    if (level !== 0) throw new RangeError(`Cannot get level of detail ${level}: a textured mesh has only 0`);
    return this.#geometry;
  }

  /** The same as its `geometry`. */
  override silhouette(level: number = 0): ActorGeometry {
    return this.geometry(level);
  }
}

/** Checks and completes parts, and leaves out the empty ones. Those that were given one material still share it. */
export function defineParts(inits: readonly MeshPartInit[]): MeshPart[] {
  if (!inits.every((init) => init?.positions)) {
    throw new TypeError("Cannot make a mesh of this: give { positions }, or a list of such parts");
  }
  const counts = {
    vertices: inits.reduce((sum, { positions }) => sum + positions.length / 3, 0),
    triangles: inits.reduce((sum, { positions, indices }) => sum + (indices?.length ?? positions.length / 3) / 3, 0),
  };
  for (const key of ["vertices", "triangles"] as const) {
    if (counts[key] <= MESH_LIMITS[key]) continue;
    throw new RangeError(`Cannot make a mesh of ${counts[key]} ${key}: the limit is ${MESH_LIMITS[key]}`);
  }
  const materials = new Map<MeshMaterialInit | undefined, MeshMaterial>();
  return inits.map((init) => {
    if (!materials.has(init.material)) materials.set(init.material, defineMeshMaterial(init.material ?? {}));
    return definePart(init, materials.get(init.material)!);
  }).filter(({ indices }) => indices.length > 0);
}
