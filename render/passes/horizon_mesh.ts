import { HorizonLayout } from "@coppice/shaders/internal";
import { cross, hashUnit, type Horizon, normalize, scale, subtract, type Vec3, type VoxelId } from "@coppice/voxel";

const { LOOP_VERTICES, HORIZON_LOOPS } = HorizonLayout;
const SIDE_VERTICES = LOOP_VERTICES / 4;
/** The mesh is drawn in so many wedges, so that those out of view can be left out. None spans a corner. */
export const WEDGES = 16;
const WEDGE_QUADS = LOOP_VERTICES / WEDGES;
/** Loop 0 hangs under loop 1 like a skirt, by this many of its steps, and closes any gap between it and the voxels. */
const SKIRT_STEPS = 2;
/** Far land is foreshortened, so each gap between loops is this many more of their steps than the last. */
const SPREADING = 0.25;
/** How much more cover a vertex is given for being raised. */
const FLANKS = 4;
/** How far off the last loop is, in metres. */
const FURTHEST = 1e6;

/** As WGSL's `HorizonVertex`. */
export interface HorizonVertex {
  readonly position: Vec3;
  readonly normal: Vec3;
  readonly ground: VoxelId;
  readonly plants: VoxelId;
  readonly cover: number;
  readonly plantHeight: number;
}

/** Samples a horizon in loops round its bounds. Throws a `RangeError` if a number in it makes no sense. */
export function horizonVertices(horizon: Horizon): HorizonVertex[] {
  const { min, max } = horizon.bounds, [width, , depth] = subtract(max, min);
  if (!(Math.min(width, depth) > 0 && Number.isFinite(width + depth + (horizon.water?.level ?? 0)))) {
    throw new RangeError(`Cannot draw a horizon round (${min}) to (${max}): it needs a finite area and water level`);
  }
  if (horizon.crags && !(horizon.crags.gradient > 0)) {
    throw new RangeError(`Cannot draw crags at a gradient of ${horizon.crags.gradient}: it must be above 0`);
  }
  const stepAt = (out: number) => (Math.sqrt(width * depth) + 2 * out) / SIDE_VERTICES, ground: Vec3[] = [];
  for (let loop = 1, out = 0; loop < HORIZON_LOOPS; out += stepAt(out) * (1 + SPREADING * (loop++ - 1))) {
    if (loop === HORIZON_LOOPS - 1) out = Math.max(out, FURTHEST);
    for (let i = 0; i < LOOP_VERTICES; i++) {
      const [u, v] = roundSquare(i), x = u * (width + 2 * out) - out, z = v * (depth + 2 * out) - out;
      const y = horizon.altitude(min[0] + x, min[2] + z);
      if (!Number.isFinite(y)) {
        throw new RangeError(`Cannot draw a horizon with an altitude of ${y}: it must be finite`);
      }
      ground.push([x, y, z]);
    }
  }
  const surfaces = ground.map(([x, altitude, z], i) => {
    const [east, up, south] = normalAt(ground, i);
    return horizon.surface(min[0] + x, min[2] + z, { altitude, gradient: Math.hypot(east, south) / up });
  });
  // Where plants close over the ground, the mesh is their uneven top. It rises from the ground at the voxels' edge.
  const tops = ground.map(([x, y, z], i): Vec3 => {
    const { cover = 0, height = 0 } = i < LOOP_VERTICES ? {} : surfaces[i]!.plants ?? {};
    return [x, y + height * cover ** 3 * (0.6 + 0.4 * hashUnit(0, i)), z];
  });
  const plantHeight = surfaces.reduce((most, { plants }) => Math.max(most, plants?.height ?? 0), 0);
  const vertices = surfaces.map(({ voxel, plants }, i): HorizonVertex => ({
    position: tops[i]!,
    normal: normalAt(tops, i),
    ground: voxel,
    plants: plants?.voxel ?? voxel,
    cover: plants ? plants.cover + FLANKS * plants.cover ** 3 : 0,
    plantHeight,
  }));
  const drop = scale([0, 1, 0], SKIRT_STEPS * stepAt(0));
  return [
    ...vertices.slice(0, LOOP_VERTICES).map((it) => ({ ...it, position: subtract(it.position, drop) })),
    ...vertices,
  ];
}

/** The triangles between the loops, wedge by wedge. Each loop counts its first vertex again at its end. */
export function horizonIndices(): Uint16Array<ArrayBuffer> {
  const indices: number[] = [], next = LOOP_VERTICES + 1;
  for (let start = 0; start < LOOP_VERTICES; start += WEDGE_QUADS) {
    for (let row = start; row < next * (HORIZON_LOOPS - 1); row += next) {
      for (let i = row; i < row + WEDGE_QUADS; i++) indices.push(i, i + 1, i + next, i + next, i + 1, i + next + 1);
    }
  }
  return Uint16Array.from(indices);
}

/** For each wedge, the eight corners of an upright prism that holds it, one after another. */
export function wedgeCorners(vertices: readonly HorizonVertex[]): Float64Array[] {
  const heights = vertices.map(({ position }) => position[1]);
  const levels = [heights.reduce((a, b) => Math.min(a, b)), heights.reduce((a, b) => Math.max(a, b))];
  return Array.from({ length: WEDGES }, (_, wedge) => {
    const inner = [wedge, (wedge + 1) % WEDGES].map((edge) => edge * WEDGE_QUADS);
    const plan = [...inner, ...inner.map((i) => i + vertices.length - LOOP_VERTICES)].map((i) => vertices[i]!.position);
    return Float64Array.from(plan.flatMap(([x, , z]) => levels.flatMap((y) => [x, y, z])));
  });
}

/** False if all of a wedge's corners lie outside one of the view's sides. The eye is measured as the vertices are. */
export function mayShow(corners: Float64Array, eye: Vec3, sides: Float64Array): boolean {
  for (let side = 0; side < sides.length; side += 3) {
    let inside = false;
    for (let at = 0; at < corners.length && !inside; at += 3) {
      const x = corners[at]! - eye[0], y = corners[at + 1]! - eye[1], z = corners[at + 2]! - eye[2];
      inside = x * sides[side]! + y * sides[side + 1]! + z * sides[side + 2]! > 0;
    }
    if (!inside) return false;
  }
  return true;
}

/** A vertex's place on the edge of the unit square. */
function roundSquare(index: number): [number, number] {
  const side = Math.floor(index / SIDE_VERTICES), along = index / SIDE_VERTICES - side;
  return side === 0 ? [along, 0] : side === 1 ? [1, along] : side === 2 ? [1 - along, 1] : [0, 1 - along];
}

function normalAt(points: readonly Vec3[], index: number): Vec3 {
  const here = points[index]!, start = index - index % LOOP_VERTICES;
  const beside = (steps: number) => points[start + (index + steps) % LOOP_VERTICES]!;
  const outwards = subtract(points[index + LOOP_VERTICES] ?? here, points[index - LOOP_VERTICES] ?? here);
  return normalize(cross(subtract(beside(1), beside(LOOP_VERTICES - 1)), outwards));
}
