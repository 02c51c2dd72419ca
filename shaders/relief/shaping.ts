import { hits } from "../gbuffer/hits.ts";
import type { ShaderModule } from "../link.ts";
import { patternsInUse } from "../patterns/registry.ts";
import { limbFrame } from "../faces/limbs.ts";
import { reliefQuad } from "./layout.ts";

/** Displaces each patch's vertices. Not in the vertex shader, because some GPUs keep few of their cores for drawing. */
export const reliefShapingShader: ShaderModule = {
  uses: [hits, reliefQuad, limbFrame, patternsInUse],
  bindings: {
    reliefPatches: { kind: "storage", type: "array<Patch>" },
    reliefWork: { kind: "storage", type: "array<u32, 6>" },
    reliefVertices: { kind: "mutable", type: "array<ReliefVertex>" },
  },
  code: /* wgsl */ `
// Where the drape has sunk, it lies so many cells under the smooth surface.
const SUNK_CELLS = 1.0;

// A vertex before it is displaced. It will stand "floor" cells out, and "share" of its pattern's relief beyond that.
struct Footing {
  vertex: ReliefVertex,
  volume: u32,
  look: u32,
  normal: vec3f,
  laidBy: vec3f,
  floor: f32,
  share: f32,
}

// Cells to the nearest point of a quad's border at which the surface ends.
fn toClosedEdge(quad: Quad, within: vec2f) -> f32 {
  let along = within.yxyx;
  let pair = min(vec4u(along * 0.5), vec4u(31u));
  let closed = ~quad.open;
  let ahead = closed >> pair;
  let behind = closed << (31u - pair);
  let gaps = min(
    select(2.0 * vec4f(pair + countTrailingZeros(ahead)) - along, vec4f(FAR), ahead == vec4u(0u)),
    select(along - 2.0 * (vec4f(pair + 1u) - vec4f(countLeadingZeros(behind))), vec4f(FAR), behind == vec4u(0u)),
  );
  let across = vec4f(within, quadSize(quad) - within);
  let squares = max(gaps, vec4f(0.0)) * gaps + across * across;
  return sqrt(min(min3(squares.xyz), squares.w));
}

fn quadFooting(quad: Quad, within: vec2f) -> Footing {
  let base = pointOnQuad(quad, within);
  let inside = smoothstep(0.0, 1.0, toClosedEdge(quad, within) / max(1.2 * reliefDepth(quad.look), 1e-3));
  let near = smoothstep(0.0, 0.4, 1.0 - length(base) / (reliefSettings.reach * volumes[quad.volume].cellSize));
  let bytes = quad.width | (quad.height << 8u) | (u32(near * 255.0) << 16u);
  let vertex = ReliefVertex(base, 0.0, within, (quad.volume << 16u) | quad.face, bytes);
  return Footing(vertex, quad.volume, quad.look, faceNormal(quad.face), faceNormal(quad.face), 0.0, inside * near);
}

// All of it depends on the point alone, and not on the square, so that squares agree where they meet.
fn drapeFooting(square: u32, within: vec2f) -> Footing {
  let it = drapedAt(square);
  let weights = cornerWeights(within / f32(DRAPE_CELLS));
  let base = it.points * weights;
  let normal = normalize(it.normals * weights + UP * 1e-5);
  let shown = select(vec4f(0.0), weights, it.looks != vec4u(0u));
  let most = max(max3(shown.xyz), shown.w);
  let nearest = drapeCorners[4u * square + select(select(select(3u, 2u, shown.z == most), 1u, shown.y == most), 0u, shown.x == most)];
  let near = smoothstep(0.0, 0.3, 1.0 - length(base) / (reliefSettings.drapeReach * volumes[it.volume].cellSize));
  let share = smoothstep(0.0, 1.0, dot(shown, vec4f(1.0))) * near;
  // The corners of the steps stand this far out of the smooth surface, which itself wavers a little.
  let clear = 0.5 * dot(abs(normal), vec3f(1.0)) + 0.15;
  let vertex = ReliefVertex(base, 0.0, normal.xy, (it.volume << 16u) | DRAPE_FACE, bitcast<u32>(normal.z));
  return Footing(vertex, it.volume, nearest.look, normal, unpackNormal(nearest.laidBy), mix(-SUNK_CELLS, clear, sqrt(share)), share);
}

fn shapeVertex(it: Patch, share: vec2f) -> ReliefVertex {
  let within = it.low + (it.high - it.low) * share;
  var footing: Footing;
  if (it.quad < reliefSettings.quadCount) {
    footing = quadFooting(reliefQuads[it.quad], within);
  } else {
    footing = drapeFooting(it.quad - reliefSettings.quadCount, within);
  }
  var vertex = footing.vertex;
  let look = footing.look;

  // The pattern is blurred to the spacing of vertices at this distance. That does not depend on the patch, so patches
  // of different sizes agree where they meet.
  let frequency = extractBits(look, LOOK_FREQUENCY_SHIFT, 8u);
  let distance = length(vertex.position);
  let sparse = select(1.0, sparseness(reliefDepth(look) * volumes[footing.volume].cellSize, distance), it.quad < reliefSettings.quadCount);
  let blur = distance * max(4.0 * frame.pixelAngle, 0.004) * sparse * frequencyScale(frequency);
  var at = PatternPoint(patternPosition(footing.volume, vertex.position, frequency), blur, footing.laidBy);
  if ((look & LOOK_ALONG_LIMB) != 0u) { at = alongLimb(at, footing.normal); }
  // Only a pattern's upper part stands out, which keeps its mean near the face, and the dip at a quad's edge shallow.
  let height = saturate((samplePattern(look & 255u, turnedPoint(at, extractBits(look, LOOK_AXIS_SHIFT, 2u))).height - 0.3) / 0.7);

  vertex.displacement = (footing.floor + height * reliefDepth(look) * footing.share) * volumes[footing.volume].cellSize;
  vertex.position += toWorldDirection(footing.volume, footing.normal) * vertex.displacement;
  return vertex;
}

@compute @workgroup_size(RELIEF_GROUP)
fn main(@builtin(global_invocation_id) thread: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let count = min(reliefWork[WORK_PATCHES], MAX_PATCHES) * PATCH_VERTICES;
  for (var vertex = thread.x; vertex < count; vertex += groups.x * RELIEF_GROUP) {
    let it = reliefPatches[vertex / PATCH_VERTICES];
    let cells = vec2u(it.cells & 0xffffu, it.cells >> 16u);
    let place = vec2u(vertex, vertex / PATCH_SIDE) % PATCH_SIDE;
    if (all(place <= cells)) { reliefVertices[vertex] = shapeVertex(it, vec2f(place) / vec2f(cells)); }
  }
}
`,
};
