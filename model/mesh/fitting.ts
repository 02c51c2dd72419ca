// Moves the corners of a grid's faces onto the solid that its cells were filled from, so that curves are smooth and edges
// stay sharp (Ju et al., "Dual Contouring of Hermite Data", 2002). Lengths are cells.
import type { Vec3 } from "@coppice/voxel/geometry";
import { clamp } from "@coppice/voxel/internal";
import { QUAD_AXES } from "@coppice/voxel/mesher";
import { type CellBox, idAt } from "../grid/cell_box.ts";
import { borderBetween, type Crossing, crossingOf, type Solid } from "./crossing.ts";
import type { GridQuad } from "./grid_quads.ts";

/** How strongly a corner is drawn to the middle of its faces, where each face's plane draws it by 1. */
const CENTRING = 0.04;
/** Faces whose normals have a cosine below this meet in an edge. */
const CREASE = 0.72;

/** A corner of the lattice. Bit `n` of one of its eight cells is set if that lies past it along axis `n`. */
interface Corner {
  /** The faces that show round it. */
  readonly faces: readonly Crossing[];
  /** For each of those, 8 times its axis plus the lower of its two cells. */
  readonly slots: readonly number[];
  /** The normal that they all have here, unless an edge runs through it. */
  readonly normal: Vec3 | undefined;
  place: Vec3 | undefined;
}

const octants = new Uint16Array(8);

/** The places and normals of one box's corners, each worked out once. */
export class Fitting {
  readonly #cells: CellBox;
  readonly #solid: Solid;
  readonly #cell: number;
  readonly #crossings = new Map<number, Crossing>();
  readonly #corners = new Map<number, Corner>();

  /** `cell` is the edge of the box's cells, in metres. */
  constructor(cells: CellBox, solid: Solid, cell: number) {
    this.#cells = cells;
    this.#solid = solid;
    this.#cell = cell;
  }

  /** Where a corner moves to, which is never more than a cell away along any axis. */
  place(at: Vec3): Vec3 {
    const corner = this.#corner(at);
    return corner.place ??= nearestToPlanes(corner.faces, this.#middle(corner), at);
  }

  /** The normal that a quad has at one of its corners or between them. */
  normal({ face, corner, width, height }: GridQuad, at: Vec3): Vec3 {
    const { faces, slots, normal } = this.#corner(at);
    if (normal) return normal;
    const axis = face >> 1, [u, v] = QUAD_AXES[axis]!;
    const low = Number(at[u] < corner[u] + width) << u | Number(at[v] < corner[v] + height) << v;
    const own = faces[slots.indexOf(8 * axis + low)]!;
    return meanNormal(faces.filter((other) => isFlush(other, own)));
  }

  #key(x: number, y: number, z: number): number {
    const { min, size } = this.#cells;
    return x - min[0] + 1 + (size[0] + 2) * (y - min[1] + 1 + (size[1] + 2) * (z - min[2] + 1)) | 0;
  }

  #corner(at: Vec3): Corner {
    const x = at[0] - 1, y = at[1] - 1, z = at[2] - 1, key = this.#key(x, y, z), known = this.#corners.get(key);
    if (known) return known;
    for (let i = 0; i < 8; i++) octants[i] = idAt(this.#cells, x + (i & 1), y + (i >> 1 & 1), z + (i >> 2));
    const faces: Crossing[] = [], slots: number[] = [];
    let flush = true;
    for (let slot = 0; slot < 24; slot++) {
      const axis = slot >> 3, low = slot & 7, high = low | 1 << axis, back = octants[low] === 0;
      if (back === (octants[high] === 0)) continue;
      const own = back ? high : low;
      const face = this.#crossing(
        x + (own & 1),
        y + (own >> 1 & 1),
        z + (own >> 2),
        2 * axis + Number(back),
        octants[own]!,
      );
      for (let i = 0; i < faces.length; i++) flush &&= isFlush(face, faces[i]!);
      faces.push(face);
      slots.push(slot);
    }
    const corner = { faces, slots, normal: flush ? meanNormal(faces) : undefined, place: undefined };
    this.#corners.set(key, corner);
    return corner;
  }

  #crossing(x: number, y: number, z: number, face: number, id: number): Crossing {
    const key = 6 * this.#key(x, y, z) + face;
    let crossing = this.#crossings.get(key);
    if (!crossing) this.#crossings.set(key, crossing = crossingOf(this.#solid, this.#cell, x, y, z, face, id));
    return crossing;
  }

  /** The mean of the places where the paint changes round a corner, so that borders are smooth too; or else of its faces. */
  #middle({ faces, slots }: Corner): Vec3 {
    let x = 0, y = 0, z = 0, count = 0;
    for (let i = 0; i < faces.length; i++) {
      for (let j = 0; j < i; j++) {
        const a = faces[i]!, b = faces[j]!;
        if (a.id === b.id || !shareAnEdge(slots[i]!, slots[j]!)) continue;
        const t = borderBetween(this.#solid, this.#cell, a, b);
        x += a.x + t * (b.x - a.x), y += a.y + t * (b.y - a.y), z += a.z + t * (b.z - a.z), count++;
      }
    }
    if (count > 0) return [x / count, y / count, z / count];
    for (const face of faces) x += face.x, y += face.y, z += face.z;
    return [x / faces.length, y / faces.length, z / faces.length];
  }
}

/** Whether two faces of a corner lie on the same side of it along an axis that neither faces. */
function shareAnEdge(a: number, b: number): boolean {
  return (~(a ^ b | 1 << (a >> 3) | 1 << (b >> 3)) & 7) !== 0;
}

function isFlush(a: Crossing, b: Crossing): boolean {
  return a.nx * b.nx + a.ny * b.ny + a.nz * b.nz >= CREASE;
}

function meanNormal(faces: readonly Crossing[]): Vec3 {
  let x = 0, y = 0, z = 0;
  for (const { nx, ny, nz } of faces) x += nx, y += ny, z += nz;
  const length = Math.sqrt(x * x + y * y + z * z);
  return [x / length, y / length, z / length];
}

/** The point by a corner with the least squared distance to the planes of some faces, and of those the nearest to `middle`. */
function nearestToPlanes(faces: readonly Crossing[], middle: Vec3, corner: Vec3): Vec3 {
  let xx = CENTRING, yy = CENTRING, zz = CENTRING, xy = 0, xz = 0, yz = 0, px = 0, py = 0, pz = 0;
  for (const { x, y, z, nx, ny, nz } of faces) {
    const off = nx * (x - middle[0]) + ny * (y - middle[1]) + nz * (z - middle[2]);
    xx += nx * nx, yy += ny * ny, zz += nz * nz, xy += nx * ny, xz += nx * nz, yz += ny * nz;
    px += nx * off, py += ny * off, pz += nz * off;
  }
  // Cramer's rule, with the cofactors of the symmetric matrix.
  const a = yy * zz - yz * yz, b = xz * yz - xy * zz, c = xy * yz - xz * yy;
  const d = xx * zz - xz * xz, e = xy * xz - xx * yz, f = xx * yy - xy * xy, determinant = xx * a + xy * b + xz * c;
  return [
    clamp(middle[0] + (a * px + b * py + c * pz) / determinant, corner[0] - 1, corner[0] + 1),
    clamp(middle[1] + (b * px + d * py + e * pz) / determinant, corner[1] - 1, corner[1] + 1),
    clamp(middle[2] + (c * px + e * py + f * pz) / determinant, corner[2] - 1, corner[2] + 1),
  ];
}
