// The look of voxels with no camera and no light, for exporters. It follows `voxelSurface`, as seen from a few metres.
import { NEUTRAL } from "@coppice/voxel";
import type { ShaderModule } from "../link.ts";
import { smoothing } from "../passes/smoothing.ts";
import { LEAF_SHEET_SIZE, leafAlbedo } from "../patterns/leaves.ts";
import { patternsInUse } from "../patterns/registry.ts";
import { grassTint } from "../plants/grass_tint.ts";
import { faceLook } from "./face_look.ts";
import { leafCover } from "../world/leaf_cover.ts";
import { limbFrame } from "./limbs.ts";

/** Threads in a workgroup of either shader, each of which takes one sample. */
export const SAMPLING_GROUP = 64;

/** What either shader is asked. Only leaves take a tint, an id and a face. */
export const samplingTypes: string = /* wgsl */ `
struct Request { tint: vec3f, count: u32, volume: u32, spacing: f32, bumps: u32, id: u32, face: u32 }
`;

/** What they share. They answer with all the colours, and then all the normals. */
const sampling: ShaderModule = {
  uses: [leafCover, faceLook],
  bindings: { request: { kind: "uniform", type: "Request" }, samples: { kind: "mutable", type: "array<u32>" } },
  code: samplingTypes + leafAlbedo + /* wgsl */ `
struct Sampled { colour: vec3f, coverage: f32, normal: vec3f }

fn storeSample(index: u32, it: Sampled) {
  samples[index] = pack4x8unorm(vec4f(encodeSrgb(saturate(it.colour)), it.coverage));
  samples[request.count + index] = pack4x8snorm(vec4f(normalize(it.normal), 0.0));
}

// The normal is along the sheet's u and v, and outward.
fn sampleSheet(face: Face, tint: vec3f, uv: vec2f, level: f32) -> Sampled {
  let colour = textureSampleLevel(leafColour, repeatSampler, uv, face.leaves.layer, level);
  let shape = textureSampleLevel(leafShape, repeatSampler, uv, face.leaves.layer, level);
  let normal = leafNormal(face, shape) + vec3f(0.0, 0.0, 1e-3);
  return Sampled(leafAlbedo(face.albedo * tint, colour.rgb * 2.0), colour.a, normal);
}
`,
};

/** Samples one whole sheet of leaves. */
export const sampleLeavesShader: ShaderModule = {
  uses: [sampling],
  code: /* wgsl */ `
@compute @workgroup_size(${SAMPLING_GROUP})
fn main(@builtin(global_invocation_id) thread: vec3u) {
  const SIDE = ${LEAF_SHEET_SIZE}u;
  let uv = (vec2f(vec2u(thread.x % SIDE, SIDE - 1u - thread.x / SIDE)) + 0.5) / f32(SIDE);
  storeSample(thread.x, sampleSheet(voxelTypes[request.id].faces[request.face], request.tint, uv, 0.0));
}
`,
};

/** Samples points on faces. Each is cells from the camera, and a face's index. */
export const sampleFacesShader: ShaderModule = {
  uses: [sampling, smoothing, limbFrame, grassTint, patternsInUse],
  bindings: { points: { kind: "storage", type: "array<vec4f>" } },
  code: /* wgsl */ `
// How far a normal turns from its face to the smooth surface.
const SMOOTHING = 0.85;
// Hollows lose only the sky's light in a frame. A colour cannot tell the two apart, so they lose this share of all.
const HOLLOW_SHADE = 0.45;

fn sampleLeaves(at: VoxelFace, cell: vec3i, position: vec3f, step: f32) -> Sampled {
  let face = voxelTypes[at.id].faces[at.face];
  let point = leafPoint(at.volume, face.leaves, at.face >> 1u, cell, position, step);
  let found = sampleSheet(face, face.tint, point.uv, point.level);
  let normal = point.alongU * found.normal.x + point.alongV * found.normal.y + faceNormal(at.face) * found.normal.z;
  let gap = select(0.3, 0.65, voxelTypes[at.id].optics == OPTICS_LEAVES);
  return Sampled(found.colour * mix(gap, 1.0, found.coverage), 1.0, normal);
}

fn sampleSolid(at: VoxelFace, position: vec3f, step: f32) -> Sampled {
  let cellSize = volumes[at.volume].cellSize;
  let optics = voxelTypes[at.id].optics;
  let own = voxelTypes[at.id].faces[at.face];
  let found = smoothedAt(at, position);
  let smoothing = select(SMOOTHING, 0.0, voxelTypes[at.id].dressed != 0u);
  let normal = normalize(mix(faceNormal(at.face), found[0].normal, smoothing) + faceNormal(at.face) * 1e-3);
  var face = voxelTypes[at.id].faces[nearestFace(normal)];
  if (face.leaves.layer >= 0) { face = own; }
  let laidBy = select(found[0].normal, found[1].normal, own.laying != ANY_WAY && optics != OPTICS_GLASS);
  let onSurface = position - normal * (found[0].height * cellSize * sqrt(smoothing));
  let depth = bumpDepth(face, at.volume, optics);

  // The point, and then one a little way along each tangent, in a loop so that the patterns have one call site.
  let across = normalize(cross(normal, select(UP, vec3f(1.0, 0.0, 0.0), abs(normal.y) > 0.9)));
  var ways = array(vec3f(0.0), across, cross(normal, across));
  var sample: PatternSample;
  var slope = vec3f(0.0);
  for (var i = 0u; i <= select(0u, 2u * request.bumps, depth > 0.0); i++) {
    let place = patternPosition(at.volume, onSurface + ways[i] * step * 0.5, face.frequency);
    var point = PatternPoint(place, step * 0.45 * frequencyScale(face.frequency), laidBy);
    if (own.laying == ALONG_LIMB && optics != OPTICS_GLASS) {
      if (face.laying == ALONG_LIMB) { point = alongLimb(point, found[0].normal); } else { point.normal = found[0].normal; }
    }
    let here = samplePattern(face.pattern, turnedPoint(point, face.axis));
    if (i == 0u) { sample = here; }
    slope += ways[i] * (here.height - sample.height) * depth / (step * 0.5);
  }

  var colour = face.albedo * sample.colour;
  let grass = voxelTypes[at.id].grass;
  if (grass.density > 0.0) {
    let mottled = mix(vec3f(1.0), sample.colour, 0.5) * grassDrift(patternPosition(at.volume, position, ${NEUTRAL}u).xz).rgb;
    colour = grassedAlbedo(grass, colour / mottled, found[0].normal.y, 1.0) * mottled;
  }
  colour *= face.tint * (1.0 - HOLLOW_SHADE * hollowness(face, sample.height));
  let lead = optics == OPTICS_GLASS && sample.coverage < 0.5;
  return Sampled(select(colour, LEAD_ALBEDO, lead), f32(!lead), normal - slope * inverseSqrt(1.0 + dot(slope, slope) / 4.0));
}

@compute @workgroup_size(${SAMPLING_GROUP})
fn main(@builtin(global_invocation_id) thread: vec3u) {
  if (thread.x >= request.count) { return; }
  let volume = request.volume;
  let cellSize = volumes[volume].cellSize;
  let face = u32(points[thread.x].w);
  let position = points[thread.x].xyz * cellSize;
  let cell = cellAt(volume, position - faceNormal(face) * cellSize * 0.5);
  let at = VoxelFace(volume, face, voxelAt(volume, cell));
  if (voxelTypes[at.id].faces[face].leaves.layer >= 0) {
    storeSample(thread.x, sampleLeaves(at, cell, position, request.spacing * cellSize));
  } else {
    storeSample(thread.x, sampleSolid(at, position, request.spacing * cellSize));
  }
}
`,
};
