import { BRICK_VOXELS } from "@coppice/units";
import { frame } from "../frame.ts";
import { hits } from "../gbuffer.ts";
import type { ShaderModule } from "../link.ts";
import { volumeSpaces } from "../world/volumes.ts";
import { patternsInUse } from "../world/voxel_surface.ts";

/** How relief is stored and drawn. A patch is a rectangle of a merged quad, drawn as a grid of cells. */
export const ReliefLayout = {
  /** Cells along each side of a patch. */
  PATCH_CELLS: 4,
  MAX_PATCHES: 2 ** 15,
  PATCH_BYTES: 24,
  VERTEX_BYTES: 32,
  /** Quads or patches that one workgroup takes. */
  GROUP_SIZE: 64,
} as const;

const { PATCH_CELLS, MAX_PATCHES, GROUP_SIZE } = ReliefLayout;
const PATCH_VERTICES = (PATCH_CELLS + 1) ** 2;
const PATCH_INDICES = 6 * PATCH_CELLS ** 2;

/** The structs that the CPU writes for relief. */
export const reliefTypes: string = /* wgsl */ `
struct Quad {
  // Its lowest corner, in its volume's own cells.
  corner: vec3i,
  volume: u32,
  // Cells along its two axes: the other two, in order.
  width: u32,
  height: u32,
  face: u32,
  // From the low byte: pattern, amplitude, frequency, and 1 if it has a seam.
  look: u32,
}

struct ReliefSettings {
  quadCount: u32,
  // Relief and seams have faded out this many cells from the camera.
  reach: f32,
}
`;

const vertexType = /* wgsl */ `
struct ReliefVertex {
  position: vec3f,
  displacement: f32,
  // Cells from the quad's corner.
  within: vec2f,
  // Volume (16) | face (16).
  face: u32,
  // Bytes: the quad's width and height, and how brightly its seam shows.
  quad: u32,
}
`;

const quads: ShaderModule = {
  uses: [volumeSpaces],
  bindings: {
    reliefSettings: { kind: "uniform", type: "ReliefSettings" },
    reliefQuads: { kind: "storage", type: "array<Quad>" },
  },
  code: reliefTypes + /* wgsl */ `
struct Patch { quad: u32, low: vec2f, high: vec2f }

fn quadSize(quad: Quad) -> vec2f { return vec2f(f32(quad.width), f32(quad.height)); }

// The place, in metres from the camera, of a point so many cells from a quad's corner.
fn pointOnQuad(quad: Quad, within: vec2f) -> vec3f {
  let axis = quad.face >> 1u;
  let spread = vec3f(within.x, select(within.y, within.x, axis == 0u), within.y);
  let offset = select(spread, vec3f(0.0), axisMask(axis));
  let volume = quad.volume;
  let whole = quad.corner - volumes[volume].corner - volumes[volume].cameraCell;
  return toWorldDirection(volume, (vec3f(whole) + offset - volumes[volume].cameraFraction) * volumes[volume].cellSize);
}

// In cells. A narrow quad is displaced less, or its edges would have to be cliffs.
fn reliefDepth(quad: Quad) -> f32 {
  return min(unpack4x8unorm(quad.look).y * ${BRICK_VOXELS}.0, 0.4 * f32(min(quad.width, quad.height)));
}
`,
};

/** Splits each quad in view into patches of about one size on screen, and counts them for the next two steps. */
export const reliefSplittingShader: ShaderModule = {
  uses: [quads],
  bindings: {
    reliefPatches: { kind: "mutable", type: "array<Patch>" },
    // The arguments of an indexed draw.
    reliefWork: { kind: "mutable", type: "array<atomic<u32>, 5>" },
  },
  code: /* wgsl */ `
// The angle that a patch may span: so many pixels, but never so little that the patches could run out.
const PATCH_PIXELS = ${7 * PATCH_CELLS}.0;
const LEAST_PATCH_ANGLE = 0.026;
const DEEPEST_SPLIT = 12u;
// Patterns stand out by less than half their depth on average, so relief shallower than this moves no outline.
const SHALLOWEST_PIXELS = 3.0;

fn emit(it: Patch) {
  let slot = atomicAdd(&reliefWork[0], ${PATCH_INDICES}u) / ${PATCH_INDICES}u;
  if (slot >= ${MAX_PATCHES}u) {
    atomicSub(&reliefWork[0], ${PATCH_INDICES}u);
    return;
  }
  reliefPatches[slot] = it;
}

@compute @workgroup_size(${GROUP_SIZE})
fn main(@builtin(global_invocation_id) thread: vec3u) {
  if (thread.x >= reliefSettings.quadCount) { return; }
  let quad = reliefQuads[thread.x];
  let cellSize = volumes[quad.volume].cellSize;
  let depth = reliefDepth(quad) * cellSize;
  let outward = toWorldDirection(quad.volume, faceNormal(quad.face));
  let corner = pointOnQuad(quad, vec2f(0.0));
  // The bumps of a face that is turned a little away still show over its edge.
  if (dot(corner, outward) > 0.3 * length(corner) * sign(depth)) { return; }
  let size = quadSize(quad);
  let nearest = length(corner) - length(size) * cellSize;
  if (depth < nearest * frame.pixelAngle * SHALLOWEST_PIXELS && (quad.look >> 24u) == 0u) { return; }
  let rootSize = exp2(ceil(log2(max(size.x, size.y))));
  let angle = clamp(PATCH_PIXELS * frame.pixelAngle, LEAST_PATCH_ANGLE, 3.0 * LEAST_PATCH_ANGLE);

  // A walk of the quadtree that needs no stack: a node's number says where its siblings and parent are.
  var level = 0u;
  var node = vec2u(0u);
  loop {
    let edge = rootSize / f32(1u << level);
    let low = vec2f(node) * edge;
    let high = min(low + edge, size);
    let centre = pointOnQuad(quad, (low + high) * 0.5);
    let radius = 0.5 * length(high - low) * cellSize + depth;
    if (all(low < size) && length(centre) - radius < reliefSettings.reach * cellSize && sphereInView(centre, radius)) {
      if (depth > 0.0 && level < DEEPEST_SPLIT && edge * cellSize > angle * max(length(centre), depth)) {
        level++;
        node *= 2u;
        continue;
      }
      emit(Patch(thread.x, low, high));
    }
    while (level > 0u && all((node & vec2u(1u)) == vec2u(1u))) {
      level--;
      node /= 2u;
    }
    if (level == 0u) { break; }
    node = select(node + vec2u(1u, 0u), vec2u(node.x - 1u, node.y + 1u), (node.x & 1u) == 1u);
  }
}
`,
};

/** Displaces each patch's vertices. Not in the vertex shader, because some GPUs keep few of their cores for drawing. */
export const reliefShapingShader: ShaderModule = {
  uses: [quads, patternsInUse],
  bindings: {
    reliefPatches: { kind: "storage", type: "array<Patch>" },
    reliefWork: { kind: "storage", type: "array<u32, 5>" },
    reliefVertices: { kind: "mutable", type: "array<ReliefVertex>" },
  },
  code: vertexType + /* wgsl */ `
fn shapeVertex(it: Patch, index: u32) -> ReliefVertex {
  let quad = reliefQuads[it.quad];
  let grid = vec2f(vec2u(index % ${PATCH_CELLS + 1}u, index / ${PATCH_CELLS + 1}u)) / ${PATCH_CELLS}.0;
  let within = it.low + (it.high - it.low) * grid;
  let base = pointOnQuad(quad, within);
  let cellSize = volumes[quad.volume].cellSize;

  // The pattern is blurred to the spacing of vertices at this distance. That does not depend on the patch, so patches
  // of different sizes agree where they meet.
  let frequency = extractBits(quad.look, 16u, 8u);
  let blur = length(base) * max(4.0 * frame.pixelAngle, 0.004) * frequencyScale(frequency);
  let at = PatternPoint(patternPosition(quad.volume, base, frequency), blur, faceNormal(quad.face));
  // Only a pattern's upper part stands out, which keeps its mean near the face, and the dip at a quad's edge shallow.
  let height = saturate((samplePattern(quad.look & 255u, at).height - 0.3) / 0.7);

  let size = quadSize(quad);
  let depth = reliefDepth(quad);
  let toEdge = min(within, size - within);
  let inside = smoothstep(vec2f(0.0), vec2f(1.0), toEdge / max(1.2 * depth, 1e-3));
  let near = smoothstep(0.0, 0.4, 1.0 - length(base) / (reliefSettings.reach * cellSize));
  let displacement = height * depth * cellSize * inside.x * inside.y * near;
  let position = base + toWorldDirection(quad.volume, faceNormal(quad.face)) * displacement;
  let bytes = quad.width | (quad.height << 8u) | (u32(near * 255.0) << 16u);
  return ReliefVertex(position, displacement, within, (quad.volume << 16u) | quad.face, bytes);
}

@compute @workgroup_size(${GROUP_SIZE})
fn main(@builtin(global_invocation_id) thread: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let count = reliefWork[0] / ${PATCH_INDICES}u * ${PATCH_VERTICES}u;
  for (var vertex = thread.x; vertex < count; vertex += groups.x * ${GROUP_SIZE}u) {
    reliefVertices[vertex] = shapeVertex(reliefPatches[vertex / ${PATCH_VERTICES}u], vertex % ${PATCH_VERTICES}u);
  }
}
`,
};

/** Draws the shaped patches. */
export const reliefDrawingShader: ShaderModule = {
  uses: [frame, hits],
  bindings: { reliefVertices: { kind: "storage", type: "array<ReliefVertex>" } },
  code: vertexType + /* wgsl */ `
// In cells.
const SEAM_WIDTH = 0.18;

struct Corner {
  @builtin(position) clip: vec4f,
  // Cells from the quad's corner, the displacement, and how brightly the seam shows.
  @location(0) smoothly: vec4f,
  @location(1) @interpolate(flat) fixed: vec2u,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Corner {
  let it = reliefVertices[index];
  let smoothly = vec4f(it.within, it.displacement, unpack4x8unorm(it.quad).z);
  return Corner(clipPosition(it.position), smoothly, vec2u(it.face, it.quad));
}

@fragment
fn fragment(corner: Corner) -> @location(0) vec4u {
  let within = corner.smoothly.xy;
  let toEdge = min(within, vec2f(vec2u(corner.fixed.y, corner.fixed.y >> 8u) & vec2u(255u)) - within);
  // A seam is never thinner than a pixel, and grows dimmer as it is made wider.
  let pixel = max(fwidth(within), vec2f(1e-6));
  let width = max(vec2f(SEAM_WIDTH), pixel);
  let covered = saturate((width - toEdge) / pixel + 0.5) * sqrt(SEAM_WIDTH / width);
  let seam = max(covered.x, covered.y) * corner.smoothly.w;
  return packRelief(corner.fixed.x >> 16u, corner.fixed.x & 7u, corner.smoothly.z, seam);
}
`,
};
