import type { Box } from "@coppice/voxel/geometry";
import { applyRow, perAxis } from "@coppice/voxel/internal";
import { JOINT_FLOATS } from "../animation/skeleton.ts";

/** The most joints that move one vertex. */
export const JOINTS_PER_VERTEX = 4;
/** What a vertex's weights add up to. */
export const FULL_WEIGHT = 255;
/** The length of a stored normal. */
export const NORMAL_SCALE = 127;

/**
 * Indexed triangles of one colour each: one level of detail of an actor. A grid's surface is closed and has no
 * T-junctions, and vertices at the same corner have the same position and weights, so no pose can open it.
 */
export interface ActorGeometry {
  /** x, y, z for each vertex at rest, in metres. */
  readonly positions: Float32Array;
  /** x, y, z, 0 for each vertex, at length 127. */
  readonly normals: Int8Array;
  /** The normals to light it by. They are the same, except that metal, glossy and smoothed faces lean with the shape. */
  readonly shadingNormals: Int8Array;
  /** For each vertex, a position in the mesh's `surfaces`. The three of a triangle agree. */
  readonly surfaceIndices: Uint16Array;
  /** Four joints for each vertex. Empty if the mesh is rigid. */
  readonly joints: Uint8Array;
  /** How much each of those joints moves it, heaviest first, adding up to 255. Empty if the mesh is rigid. */
  readonly weights: Uint8Array;
  /** Three vertices for each triangle, anticlockwise seen from outside. */
  readonly indices: Uint32Array;
}

/** Zeroed arrays for so many vertices and triangles. */
export function allocateGeometry(vertices: number, triangles: number, skinned: boolean): ActorGeometry {
  const influences = skinned ? vertices * JOINTS_PER_VERTEX : 0;
  return {
    positions: new Float32Array(vertices * 3),
    normals: new Int8Array(vertices * 4),
    shadingNormals: new Int8Array(vertices * 4),
    surfaceIndices: new Uint16Array(vertices),
    joints: new Uint8Array(influences),
    weights: new Uint8Array(influences),
    indices: new Uint32Array(triangles * 3),
  };
}

/** Several geometries, all skinned or all rigid, as one. */
export function joinGeometries(pieces: readonly ActorGeometry[]): ActorGeometry {
  if (pieces.length === 1) return pieces[0]!;
  const total = (key: keyof ActorGeometry): number => pieces.reduce((sum, piece) => sum + piece[key].length, 0);
  const joined = allocateGeometry(total("surfaceIndices"), total("indices") / 3, total("joints") > 0);
  for (const key of ["positions", "normals", "shadingNormals", "surfaceIndices", "joints", "weights"] as const) {
    let at = 0;
    for (const piece of pieces) {
      joined[key].set(piece[key], at);
      at += piece[key].length;
    }
  }
  let written = 0, firstVertex = 0;
  for (const { indices, surfaceIndices } of pieces) {
    for (let i = 0; i < indices.length; i++) joined.indices[written++] = firstVertex + indices[i]!;
    firstVertex += surfaceIndices.length;
  }
  return joined;
}

/** The positions of a geometry's vertices under a pose's joint matrices: what the GPU computes, on the CPU. */
export function skinPositions({ positions, joints, weights }: ActorGeometry, matrices: Float32Array): Float32Array {
  const posed = new Float32Array(positions.length);
  for (let i = 0; i < positions.length / 3 * JOINTS_PER_VERTEX; i++) {
    // A rigid mesh rides wholly on the first joint.
    const joint = joints[i] ?? 0, weight = weights[i] ?? (i % JOINTS_PER_VERTEX === 0 ? FULL_WEIGHT : 0);
    if (weight === 0) continue;
    const at = Math.floor(i / JOINTS_PER_VERTEX) * 3, matrix = joint * JOINT_FLOATS;
    if (matrix + JOINT_FLOATS > matrices.length) {
      throw new RangeError(`Cannot skin joint ${joint}: the pose has ${matrices.length / JOINT_FLOATS} joints`);
    }
    for (let axis = 0; axis < 3; axis++) {
      const moved = applyRow(matrices, matrix + axis * 4, positions[at]!, positions[at + 1]!, positions[at + 2]!);
      posed[at + axis]! += moved * weight / FULL_WEIGHT;
    }
  }
  return posed;
}

/** The box round some vertices. */
export function boundsOf(positions: Float32Array): Box {
  const extreme = (pick: (a: number, b: number) => number) =>
    perAxis((axis) => {
      let found = positions[axis] ?? 0;
      for (let i = axis; i < positions.length; i += 3) found = pick(found, positions[i]!);
      return found;
    });
  return { min: extreme(Math.min), max: extreme(Math.max) };
}
