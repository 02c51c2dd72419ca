// Quads to triangles with no T-junctions: a quad takes a vertex wherever another's corner lies on its edge.
import { add, type Vec3 } from "@coppice/voxel/geometry";
import { QUAD_AXES } from "@coppice/voxel/mesher";
import { applyRow } from "@coppice/voxel/internal";
import type { CellBox } from "../grid/cell_box.ts";
import {
  type ActorGeometry,
  allocateGeometry,
  FULL_WEIGHT,
  JOINTS_PER_VERTEX,
  NORMAL_SCALE,
} from "./actor_geometry.ts";
import type { Fitting } from "./fitting.ts";
import { type GridQuad, jointsAtCorner, step } from "./grid_quads.ts";
import { roundingAt } from "./rounding.ts";
import { sheenNormal } from "./sheen.ts";

/** How a grid's lattice becomes vertices. */
export interface Placement {
  /** The edge of a cell, in metres. */
  readonly cell: number;
  /** From the grid's space to the model's. */
  readonly matrix: Float64Array;
  /** For each surface, whether its faces lean with the shape. */
  readonly shiny: readonly boolean[];
  /** Whether the steps of the cells are rounded off. */
  readonly rounded?: boolean;
  /** Gives each vertex its place and its normal on the solid that the cells stand for, in place of those two. */
  readonly fitting?: Fitting;
  /** The joint of each id; left out for a rigid mesh. */
  readonly jointOf?: Uint8Array;
}

/** Each quad's outline as lattice points: from its lowest corner round by the width first, `starts` apart. */
interface Outlines {
  readonly points: number[];
  readonly starts: Int32Array;
  /** How far round each outline its highest corner is. */
  readonly opposites: Int32Array;
}

const coordinates: [number, number, number] = [0, 0, 0];

/** The closed triangle mesh of a grid's quads. */
export function triangulate(quads: readonly GridQuad[], cells: CellBox, placement: Placement): ActorGeometry {
  const { points, starts, opposites } = traceOutlines(quads, cells);
  const geometry = allocateGeometry(points.length, points.length - 2 * quads.length, placement.jointOf !== undefined);
  const { surfaceIndices, indices } = geometry, { matrix, shiny, rounded, fitting } = placement;
  const normals = new Int32Array(geometry.normals.buffer);
  const shadingNormals = new Int32Array(geometry.shadingNormals.buffer);
  const faceNormals = [0, 1, 2, 3, 4, 5].map((face) =>
    packNormal(matrix, step([0, 0, 0], face >> 1, face & 1 ? -1 : 1))
  );
  placeVertices(points, cells, placement, geometry);
  for (let i = 0; i < quads.length; i++) {
    const quad = quads[i]!, { face, surface } = quad, first = starts[i]!, end = starts[i + 1]!;
    const normal = faceNormals[face]!,
      shading = shiny[surface] && !fitting ? packNormal(matrix, sheenNormal(quad, cells, rounded)) : normal;
    for (let vertex = first; vertex < end; vertex++) {
      normals[vertex] = normal;
      shadingNormals[vertex] = fitting
        ? packNormal(matrix, fitting.normal(quad, latticePoint(points[vertex]!, cells)))
        : shading;
      surfaceIndices[vertex] = surface;
    }
    // Width crossed with height points along +x, -y and +z.
    const flipped = (face & 1) !== (face >> 1 & 1);
    zip(indices, (first - 2 * i) * 3, first, first + opposites[i]!, end, flipped);
  }
  return geometry;
}

/** A direction in the grid, turned into the model's space, as the four bytes of a stored normal. */
function packNormal(matrix: Float64Array, [x, y, z]: Vec3): number {
  const byte = (row: number): number =>
    Math.round((matrix[row]! * x + matrix[row + 1]! * y + matrix[row + 2]! * z) * NORMAL_SCALE) & 0xff;
  return byte(0) | byte(4) << 8 | byte(8) << 16;
}

function traceOutlines(quads: readonly GridQuad[], { min, size }: CellBox): Outlines {
  const strides = [1, size[0] + 1, (size[0] + 1) * (size[1] + 1)] as const;
  const isCorner = new Uint8Array((strides[2] * (size[2] + 1) >> 3) + 1);
  const stridesU = QUAD_AXES.map(([u]) => strides[u]), stridesV = QUAD_AXES.map(([, v]) => strides[v]);
  const lowest = ({ corner }: GridQuad): number =>
    corner[0] - min[0] + strides[1] * (corner[1] - min[1]) + strides[2] * (corner[2] - min[2]);
  for (const quad of quads) {
    const across = quad.width * stridesU[quad.face >> 1]!, up = quad.height * stridesV[quad.face >> 1]!;
    for (let i = 0, first = lowest(quad); i < 4; i++) {
      const point = first + (i & 1) * across + (i >> 1) * up;
      isCorner[point >> 3]! |= 1 << (point & 7);
    }
  }

  const points: number[] = [], starts = new Int32Array(quads.length + 1), opposites = new Int32Array(quads.length);
  const walk = (from: number, stride: number, steps: number): number => {
    for (; steps > 0; steps--, from += stride) if (isCorner[from >> 3]! >> (from & 7) & 1) points.push(from);
    return from;
  };
  quads.forEach((quad, i) => {
    const { width, height } = quad, strideU = stridesU[quad.face >> 1]!, strideV = stridesV[quad.face >> 1]!;
    const highest = walk(walk(lowest(quad), strideU, width), strideV, height);
    opposites[i] = points.length - starts[i]!;
    walk(walk(highest, -strideU, width), -strideV, height);
    starts[i + 1] = points.length;
  });
  return { points, starts, opposites };
}

/** The grid coordinates of an outline's point. They are good until the next call. */
function latticePoint(point: number, { min, size }: CellBox): Vec3 {
  const across = size[0] + 1, up = size[1] + 1, row = point / across | 0, layer = row / up | 0;
  coordinates[0] = min[0] + point - row * across;
  coordinates[1] = min[1] + row - layer * up;
  coordinates[2] = min[2] + layer;
  return coordinates;
}

/** Position and weights depend on the lattice point alone, which is what keeps a posed mesh closed. */
function placeVertices(points: readonly number[], cells: CellBox, placement: Placement, out: ActorGeometry): void {
  const { cell, matrix, jointOf, rounded, fitting } = placement, { positions, joints, weights } = out;
  const found = new Uint8Array(8);
  for (let vertex = 0; vertex < points.length; vertex++) {
    const point = latticePoint(points[vertex]!, cells);
    const at = fitting ? fitting.place(point) : rounded ? add(point, roundingAt(cells, ...point)) : point;
    for (let axis = 0; axis < 3; axis++) {
      positions[vertex * 3 + axis] = applyRow(matrix, axis * 4, at[0] * cell, at[1] * cell, at[2] * cell);
    }
    if (!jointOf) continue;
    const count = Math.min(JOINTS_PER_VERTEX, jointsAtCorner(cells, jointOf, point, found));
    const share = Math.floor(FULL_WEIGHT / count);
    for (let i = 0; i < count; i++) {
      joints[vertex * JOINTS_PER_VERTEX + i] = found[i]!;
      weights[vertex * JOINTS_PER_VERTEX + i] = i === 0 ? FULL_WEIGHT - share * (count - 1) : share;
    }
  }
}

/** Joins the two chains from an outline's first vertex to its opposite. Each triangle touches both, so none is flat. */
function zip(indices: Uint32Array, at: number, first: number, opposite: number, end: number, flipped: boolean): void {
  const second = flipped ? 2 : 1, third = flipped ? 1 : 2;
  let ahead = first + 1, behind = end - 1;
  indices[at] = first, indices[at + second] = ahead, indices[at + third] = behind;
  while (ahead !== opposite) {
    at += 3;
    indices[at] = ahead;
    indices[at + third] = behind;
    indices[at + second] = opposite - ahead >= behind - opposite ? ++ahead : --behind;
  }
}
