// The world's surface for a rigid-body engine. Voxels are gathered into coarser cells, each solid if any of its voxels
// is, and the faces between solid and empty cells are drawn in to the voxels behind them. Floors and walls are thus
// exact however thin they are, and a slope of tiny steps becomes a slope.
import { BRICK_VOXELS } from "@coppice/units";
import { type Box, coarseBox, forEachCell, scale, subtract, type Vec3, type VoxelScene } from "@coppice/voxel";
import { grown, perAxis, scaled } from "@coppice/voxel/internal";
import { kindsOf, maskAt } from "../kinds.ts";
import { boundOf, boundsIn, EMPTY, FULL, type Mask } from "../masks.ts";
import { finish, type Work } from "../work.ts";

/** Triangles as plain data that any physics engine can take. */
export interface ColliderMesh {
  /** Where its vertices are measured from, in the world's metres. */
  readonly origin: Vec3;
  /** x, y, z for each vertex, in metres. */
  readonly vertices: Float32Array;
  /** Three vertices for each triangle, anticlockwise seen from outside. */
  readonly indices: Uint32Array;
}

/** Options of {@linkcode colliderMesh}. */
export interface ColliderMeshOptions {
  /** Voxels along the edge of a cell: 1, 2, 4 or 8. By default, the most that make no more than 12.5 cm. */
  readonly cellVoxels?: number;
}

const CELL_CHOICES = [8, 4, 2, 1];
const WIDEST_CELL_METRES = 0.125;
const MAX_CELLS = 2 ** 24;

/** The `cellVoxels` to use for a voxel size; throws a `RangeError` if one is given that cannot be used. */
export function colliderCell(voxelSize: number, given?: number): number {
  if (given === undefined) return CELL_CHOICES.find((voxels) => voxels * voxelSize <= WIDEST_CELL_METRES) ?? 1;
  if (CELL_CHOICES.includes(given)) return given;
  throw new RangeError(`Cannot make colliders from cells of ${given} voxels: use 1, 2, 4 or 8`);
}

/**
 * The surface of what is collidable in a box of voxels, which is widened to whole cells; `undefined` if there is none.
 * The meshes of neighbouring boxes meet edge to edge.
 */
export function colliderMesh(scene: VoxelScene, box: Box, options: ColliderMeshOptions = {}): ColliderMesh | undefined {
  return finish(meshCollider(scene, box, options));
}

/** As {@linkcode colliderMesh}. It reads all that it needs of the scene before its first pause. */
export function* meshCollider(
  scene: VoxelScene,
  box: Box,
  options: ColliderMeshOptions,
): Work<ColliderMesh | undefined> {
  const { voxelSize } = scene.world, cell = colliderCell(voxelSize, options.cellVoxels), range = coarseBox(box, cell);
  const size = subtract(range.max, range.min);
  if (!(Math.min(...size) >= 0 && size[0] * size[1] * size[2] <= MAX_CELLS)) {
    throw new RangeError(`Cannot make a collider of ${size.join(" x ")} cells: use a box of 0 to ${MAX_CELLS} cells`);
  }
  const lattice = readLattice(scene, grown(range, 1), cell);
  if (!lattice) return undefined;
  const surface = new Surface(lattice), { vertices, indices } = surface;
  for (const axis of [0, 1, 2] as const) for (const side of [1, -1]) yield surface.addFaces(axis, side);
  if (indices.length === 0) return undefined;
  return {
    origin: scale(range.min, cell * voxelSize),
    vertices: Float32Array.from(vertices, (voxels) => (voxels - cell) * voxelSize),
    indices: Uint32Array.from(indices),
  };
}

/** Cells, with one of padding all round. */
interface Lattice {
  readonly size: Vec3;
  readonly strides: Vec3;
  readonly cell: number;
  /** The tight bounds of each cell's voxels within the cell, packed as by `boundsIn`. */
  readonly bounds: Int32Array;
}

/** Returns `undefined` where all is solid or all is empty. */
function readLattice({ world, palette }: VoxelScene, range: Box, cell: number): Lattice | undefined {
  const { collidable } = kindsOf(palette), bricks = coarseBox(scaled(range, cell), BRICK_VOXELS);
  const found: [x: number, y: number, z: number, mask: Mask][] = [];
  let allFull = true;
  forEachCell(bricks, (x, y, z) => {
    const mask = maskAt(world, x, y, z, collidable);
    allFull &&= mask === FULL;
    if (mask !== EMPTY) found.push([x, y, z, mask]);
  });
  if (allFull || found.length === 0) return undefined;
  const size = subtract(range.max, range.min), [width, height, depth] = size, across = BRICK_VOXELS / cell;
  const bounds = new Int32Array(width * height * depth);
  for (const [brickX, brickY, brickZ, mask] of found) {
    const x0 = brickX * across - range.min[0], y0 = brickY * across - range.min[1], z0 = brickZ * across - range.min[2];
    for (let z = Math.max(z0, 0); z < Math.min(z0 + across, depth); z++) {
      for (let y = Math.max(y0, 0); y < Math.min(y0 + across, height); y++) {
        for (let x = Math.max(x0, 0); x < Math.min(x0 + across, width); x++) {
          const i = (x - x0) * cell, j = (y - y0) * cell, k = (z - z0) * cell, inBrick = boundsIn(mask, i, j, k, cell);
          if (inBrick !== 0) bounds[x + width * (y + height * z)] = inBrick - (i | j << 4 | k << 8) * 0x1001;
        }
      }
    }
  }
  return { size, strides: [1, width, width * height], cell, bounds };
}

/** The triangles of a lattice, in voxels from its corner. A corner has the index of the cell above it on every axis. */
class Surface {
  readonly vertices: number[] = [];
  readonly indices: number[] = [];
  readonly #lattice: Lattice;
  readonly #offsets = new Map<number, Vec3>();
  readonly #numbers = new Map<number, number>();

  constructor(lattice: Lattice) {
    this.#lattice = lattice;
  }

  /** Adds the faces that look one way. Those that lie flat in one plane are merged, which spares the engine contacts. */
  addFaces(axis: 0 | 1 | 2, side: number): void {
    const { size, strides, bounds } = this.#lattice, u = (axis + 1) % 3, v = (axis + 2) % 3;
    const du = strides[u]!, dv = strides[v]!, ahead = side * strides[axis], toCorner = Math.max(ahead, 0);
    /** The plane of each face not yet drawn, by its first corner; NaN if it is not flat and square. */
    const planes = new Map<number, number>();
    for (let z = 1; z < size[2] - 1; z++) {
      for (let y = 1; y < size[1] - 1; y++) {
        for (let at = 1 + y * strides[1] + z * strides[2], end = at + size[0] - 2; at < end; at++) {
          if (bounds[at] === 0 || bounds[at + ahead] !== 0) continue;
          const corner = at + toCorner, plane = this.#offset(corner)[axis];
          const flat = [0, du, dv, du + dv].every((step) => {
            const offset = this.#offset(corner + step);
            return offset[axis] === plane && offset[u] === 0 && offset[v] === 0;
          });
          planes.set(corner, flat ? plane : NaN);
        }
      }
    }
    for (const [corner, plane] of planes) {
      const matches = (at: number) => planes.get(at) === plane;
      let wide = 1, long = 1;
      const row = (j: number) => Array.from({ length: wide }, (_, i) => corner + i * du + j * dv);
      while (matches(corner + wide * du)) wide++;
      while (row(long).every(matches)) long++;
      for (let j = 0; j < long; j++) for (const at of row(j)) planes.delete(at);
      const [a, b, c, d] = [0, wide * du, wide * du + long * dv, long * dv].map((step) => this.#vertex(corner + step));
      if (side > 0) this.indices.push(a!, b!, c!, a!, c!, d!);
      else this.indices.push(a!, c!, b!, a!, d!, c!);
    }
  }

  #vertex(corner: number): number {
    let number = this.#numbers.get(corner);
    if (number === undefined) {
      const { size, strides, cell } = this.#lattice, offset = this.#offset(corner);
      this.#numbers.set(corner, number = this.#numbers.size);
      this.vertices.push(...perAxis((axis) => Math.floor(corner / strides[axis]) % size[axis] * cell + offset[axis]));
    }
    return number;
  }

  /** How far a corner moves, in voxels: along each axis, to the mean of the faces round it that look along that axis. */
  #offset(corner: number): Vec3 {
    let offset = this.#offsets.get(corner);
    if (offset) return offset;
    const { strides, bounds, cell } = this.#lattice;
    offset = perAxis((axis) => {
      let sum = 0, faces = 0;
      for (let i = 0; i < 4; i++) {
        const at = corner - (i & 1) * strides[(axis + 1) % 3]! - (i >> 1) * strides[(axis + 2) % 3]!;
        const above = bounds[at]!, below = bounds[at - strides[axis]]!;
        if ((above === 0) === (below === 0)) continue;
        sum += above !== 0 ? boundOf(above, axis) : boundOf(below, 3 + axis) - cell;
        faces++;
      }
      return sum / (faces || 1);
    });
    this.#offsets.set(corner, offset);
    return offset;
  }
}
