import { BRICK_VOXELS } from "@coppice/units";
import { constants, type ShaderModule } from "../link.ts";
import { volumeSpaces } from "../world/volumes.ts";

/**
 * How relief is stored and drawn. Faces that are square to the axes merge into quads. Turned and round surfaces are
 * staircases of narrow faces, so they get a drape instead: a mesh of squares, fitted to the smooth surface, which floats
 * just clear of the steps. A patch is a rectangle of a quad or a square, drawn as a grid of cells. The look of either is:
 *
 * ```text
 *  along a limb (1) | axis (2) | seam (1) | frequency (8) | amplitude (8) | pattern (8)
 * ```
 */
export const ReliefLayout = {
  /** The most cells along each side of a patch. */
  PATCH_CELLS: 4,
  MAX_PATCHES: 32768,
  /** Quads or vertices that one workgroup takes. */
  RELIEF_GROUP: 64,
  /** A quad near the camera has a thousand patches, so this many threads share the splitting of each. */
  QUAD_THREADS: 16,
  LOOK_AMPLITUDE_SHIFT: 8,
  LOOK_FREQUENCY_SHIFT: 16,
  LOOK_SEAM: 16777216,
  LOOK_AXIS_SHIFT: 25,
  LOOK_ALONG_LIMB: 134217728,
  /** Cells along each side of a square of the drape. */
  DRAPE_CELLS: 4,
} as const;

/** The structs of relief's buffers. */
export const reliefTypes: string = /* wgsl */ `
struct Quad {
  // Its lowest corner, in its volume's own cells.
  corner: vec3i,
  volume: u32,
  // Cells along its two axes: the other two, in order.
  width: u32,
  height: u32,
  face: u32,
  look: u32,
  // For its low edge on each axis, and then its high ones: a bit for every two cells past which the surface carries on.
  open: vec4u,
}

struct DrapeSquare {
  // The cell whose centre is its lowest corner.
  corner: vec3i,
  // Volume (30) | the axis that it faces along (2).
  facing: u32,
}

// One of the four of a square, once it is fitted.
struct DrapeCorner {
  cell: vec3i,
  volume: u32,
  // From the cell's centre to the smooth surface, as bytes, in FURTHEST_FIT cells.
  offset: u32,
  // 0 where the drape sinks out of sight.
  look: u32,
  normal: u32,
  // The normal that its pattern is laid by.
  laidBy: u32,
}

struct ReliefSettings {
  quadCount: u32,
  drapeCount: u32,
  // Relief and seams have faded out this many cells from the camera.
  reach: f32,
  drapeReach: f32,
}

// The drape's squares are numbered after the quads. "cells" has 16 bits for each axis.
struct Patch { quad: u32, cells: u32, low: vec2f, high: vec2f }

struct ReliefVertex {
  position: vec3f,
  displacement: f32,
  // Cells from the quad's corner, or else the drape's normal, whose z is in "quad".
  within: vec2f,
  // Volume (16) | face (16).
  face: u32,
  // Bytes: the quad's width and height, and how brightly its seam shows.
  quad: u32,
}
`;

/** Those structs, with the layout's constants. */
export const reliefLayout: ShaderModule = {
  uses: [volumeSpaces],
  code: constants(ReliefLayout) + reliefTypes + /* wgsl */ `
const PATCH_SIDE = PATCH_CELLS + 1u;
// Each patch has room for so many, in rows of PATCH_SIDE.
const PATCH_VERTICES = PATCH_SIDE * PATCH_SIDE;
// "reliefWork" holds the five arguments of an indexed draw, and then the count of patches.
const WORK_PATCHES = 5u;
const FURTHEST_FIT = 5.0;

// A step along the two axes other than this one, in order.
fn acrossAxis(axis: u32, step: vec2f) -> vec3f {
  return select(vec3f(step.x, select(step.y, step.x, axis == 0u), step.y), vec3f(0.0), axisMask(axis));
}

// The place, in metres from the camera, of a point so many cells from the corner of one of a volume's own cells.
fn pointInVolume(volume: u32, cell: vec3i, offset: vec3f) -> vec3f {
  let whole = cell - volumes[volume].corner - volumes[volume].cameraCell;
  return toWorldDirection(volume, (vec3f(whole) + offset - volumes[volume].cameraFraction) * volumes[volume].cellSize);
}
`,
};

/** The merged quads and the drape near the camera. */
export const reliefQuad: ShaderModule = {
  uses: [reliefLayout],
  bindings: {
    reliefSettings: { kind: "uniform", type: "ReliefSettings" },
    reliefQuads: { kind: "storage", type: "array<Quad>" },
    drapeCorners: { kind: "storage", type: "array<DrapeCorner>" },
  },
  code: /* wgsl */ `
fn quadSize(quad: Quad) -> vec2f { return vec2f(f32(quad.width), f32(quad.height)); }

fn pointOnQuad(quad: Quad, within: vec2f) -> vec3f {
  return pointInVolume(quad.volume, quad.corner, acrossAxis(quad.face >> 1u, within));
}

// In cells.
fn reliefDepth(look: u32) -> f32 {
  let cells = f32(extractBits(look, LOOK_AMPLITUDE_SHIFT, 8u)) / 255.0 * ${BRICK_VOXELS}.0;
  // Bark's furrows are only a few vertices wide, and at their full depth they would crumple.
  return cells * select(1.0, 0.55, (look & LOOK_ALONG_LIMB) != 0u);
}

// Relief that is only a few pixels deep moves little, so its vertices may lie up to twice as far apart. Both are metres.
fn sparseness(depth: f32, distance: f32) -> f32 {
  return 2.0 - smoothstep(4.5, 7.5, depth / (distance * frame.pixelAngle + 1e-9));
}

// A square of the drape, with a column for each corner.
struct Draped {
  volume: u32,
  points: mat4x3f,
  // In the volume's axes.
  normals: mat4x3f,
  looks: vec4u,
}

fn drapedAt(square: u32) -> Draped {
  var it: Draped;
  it.volume = drapeCorners[4u * square].volume;
  for (var i = 0u; i < 4u; i++) {
    let corner = drapeCorners[4u * square + i];
    it.points[i] = pointInVolume(it.volume, corner.cell, 0.5 + unpack4x8snorm(corner.offset).xyz * FURTHEST_FIT);
    it.normals[i] = unpackNormal(corner.normal);
    it.looks[i] = corner.look;
  }
  return it;
}

// What each corner weighs at a point, which is such a share of the way along each side.
fn cornerWeights(share: vec2f) -> vec4f {
  return vec4f(1.0 - share.x, share.x, 1.0 - share.x, share.x) * vec4f(vec2f(1.0 - share.y), vec2f(share.y));
}
`,
};
