import { hits } from "../gbuffer/hits.ts";
import type { ShaderModule } from "../link.ts";
import { leafAlbedo } from "../patterns/leaves.ts";
import { patternsInUse } from "../patterns/registry.ts";
import { overgrowth } from "../plants/overgrowth.ts";
import { bumps } from "./bumps.ts";
import { crownLook } from "./crown_look.ts";
import { faceLook } from "./face_look.ts";
import { farRelief } from "./far_relief.ts";
import { leafCover } from "../world/leaf_cover.ts";
import { leafSway } from "../world/leaf_sway.ts";
import { limbFrame } from "./limbs.ts";
import { smoothedSurfaces } from "./smoothed.ts";
import { waves } from "../water/waves.ts";

/** What a point on a voxel face looks like: its pattern's colour and bumps, over a normal smoothed with distance. */
export const voxelSurface: ShaderModule = {
  uses: [
    hits,
    bumps,
    crownLook,
    faceLook,
    farRelief,
    smoothedSurfaces,
    leafCover,
    leafSway,
    limbFrame,
    overgrowth,
    waves,
    patternsInUse,
  ],
  code: leafAlbedo + /* wgsl */ `
// Faces keep part of their own direction while a voxel is this many pixels wide, and none of it at that many.
const CRISP_PIXELS = 22.0;
const SMOOTH_PIXELS = 4.0;
// The least smoothing: of voxels that are meant as blocks, and of fine ones.
const LEAST_SMOOTHING = vec2f(0.35, 0.85);
// Leaves turn together in sprays this many voxels wide.
const SPRAY_VOXELS = 4.0;
const SPRAY_TILT = 0.7;
// A wider cell stands for many sprays, which shade each other. Each time it doubles, up to so many times, it loses this
// many stops of light: fewer with the sun behind the eye, which then sees no shadows. They were fitted to full detail.
const MOST_DOUBLINGS = 4.0;
const STOPS_FRONT_LIT = 0.2;
const STOPS_BACK_LIT = 0.32;

// A point on a voxel's face, with the smooth surface there and the normal that its pattern is laid by. Relief
// stands "proud" cells out from it.
struct FacePoint { at: VoxelFace, position: vec3f, smoothed: Smoothed, patternNormal: vec3f, proud: f32, onDrape: bool }

struct VoxelSurface {
  // Its material's normal has leaves' tilt, but no bumps or waves yet.
  surface: Surface,
  bump: Bump,
  // The pattern's own colour and coverage, which glass needs.
  pattern: vec4f,
  // How far the wind has moved it since the last frame.
  blown: vec3f,
}

fn plainSurface(id: u32, face: Face) -> Surface {
  var surface: Surface;
  surface.geometry.flags = select(0u, IS_LEAF, voxelTypes[id].foliage != 0u);
  surface.material = Material(face.albedo * face.tint, UP, 1.0, voxelTypes[id].roughness, voxelTypes[id].metal, voxelTypes[id].subsurface);
  surface.emission = voxelTypes[id].emission;
  return surface;
}

fn leafSurface(at: VoxelFace, position: vec3f, footprint: f32) -> VoxelSurface {
  let face = voxelTypes[at.id].faces[at.face];
  let cellSize = volumes[at.volume].cellSize;
  let outward = faceNormal(at.face);
  let cell = cellAt(at.volume, position - toWorldDirection(at.volume, outward) * cellSize * 0.5);
  let local = volumes[at.volume].toLocal * position;
  let shift = leafShift(at.volume, face.leaves.sway, local, frame.time);
  // A leaf stays on its sheet.
  let blown = (shift - leafShift(at.volume, face.leaves.sway, local, frame.previousTime)) * (1.0 - abs(outward));
  let point = leafPoint(at.volume, face.leaves, at.face >> 1u, cell, local - shift, footprint);
  let colour = textureSampleLevel(leafColour, repeatSampler, point.uv, face.leaves.layer, point.readLevel);
  let shape = textureSampleLevel(leafShape, repeatSampler, point.uv, face.leaves.layer, point.readLevel);
  var normal = mat3x3f(point.alongU, point.alongV, outward) * leafNormal(face, shape);

  var surface = plainSurface(at.id, face);
  surface.material.albedo = leafAlbedo(surface.material.albedo, colour.rgb * 2.0);
  surface.geometry.lift = clearance(length(position)) + cellSize * 0.25;
  surface.geometry.smoothedNormal = toWorldDirection(at.volume, outward);
  if (voxelTypes[at.id].optics == OPTICS_LEAVES) {
    // As single leaves blur away, sprays of them take over the tilt, or the bricks of a crown would show.
    let whole = hashPoint((cell + volumes[at.volume].corner) >> vec3u(firstTrailingBit(u32(SPRAY_VOXELS))));
    let spray = unpack4x8snorm(select(point.grain, whole, volumes[at.volume].cellVoxels == 1.0)).xyz;
    normal = mix(normal, spray * SPRAY_TILT + outward * 0.3, 0.75 * saturate(point.level / LEAF_BLURRED_LEVEL));
    // A leaf is known by its centre, which is only good enough for that at the finest levels.
    let centre = (point.uv + shape.ba) * (2.0 * PI) * mat2x2f(3.0, 2.0, -2.0, 3.0);
    let phases = select(centre, spray.xy * PI, point.level > LEAF_TRIM_LEVEL);
    normal += leafTwist(at.volume, face.leaves, local, phases);
    normal += volumes[at.volume].toLocal * UP * (0.3 * sign(0.5 + surface.geometry.smoothedNormal.y));
    surface.material.normal = toWorldDirection(at.volume, normalize(normal + outward * 1e-3));
    surface.material = inCrown(surface.material, at.volume, position, phases);
  } else {
    // Where rays cannot pass between the leaves, the gaps are drawn as shade.
    surface.material.albedo *= mix(0.3, 1.0, colour.a);
    surface.material.normal = toWorldDirection(at.volume, normalize(normal));
  }
  return VoxelSurface(surface, Bump(), vec4f(1.0), toWorldDirection(at.volume, blown));
}

// The horizon's crags break through whatever grows, and shape their own rock.
fn farGround(id: u32) -> FarGround {
  let grown = voxelTypes[id].grass.density > 0.0;
  let rock = frame.horizon.crags;
  let gradient = select(0.0, frame.horizon.cragGradient, grown || id == rock);
  return FarGround(f32(grown), voxelTypes[rock].albedo, gradient);
}

fn solidSurface(point: FacePoint, footprint: f32) -> VoxelSurface {
  let at = point.at;
  let position = point.position;
  let smoothed = point.smoothed;
  let cellSize = volumes[at.volume].cellSize;
  let optics = voxelTypes[at.id].optics;
  let outward = faceNormal(at.face);
  let crisp = saturate(log2(cellSize / (footprint * SMOOTH_PIXELS)) / log2(CRISP_PIXELS / SMOOTH_PIXELS));
  let least = select(LEAST_SMOOTHING.x, LEAST_SMOOTHING.y, cellSize <= FINE_VOXEL);
  let sharp = voxelTypes[at.id].dressed != 0u && (optics == OPTICS_GLASS || dot(smoothed.normal, outward) > 0.99995);
  let smoothing = select(select(mix(1.0, least, crisp), 0.0, sharp), 1.0, point.onDrape);
  let normal = normalize(mix(outward, smoothed.normal, smoothing) + outward * 1e-3);

  // The steps of a slope take the face of the slope, or its risers would draw contour lines.
  let own = voxelTypes[at.id].faces[at.face];
  var face = voxelTypes[at.id].faces[nearestFace(normal)];
  if (face.leaves.layer >= 0) { face = own; }
  let scale = frequencyScale(face.frequency);
  // A pixel covers more of a surface that it meets at a slant. Jittered frames do part of the blurring.
  let slant = max(abs(dot(toWorldDirection(at.volume, normal), normalize(position))), 0.1);
  let blur = footprint * inverseSqrt(slant) * 0.45;
  // The pattern is read where the ray meets the smoothed surface, or the steps of a slope would chop it up.
  let slid = normalize(position) * (smoothed.height * cellSize * sqrt(smoothing) / max(slant, 0.3));
  var place = patternPosition(at.volume, position + slid, face.frequency);
  if (optics == OPTICS_WATER) { place = fract((place - waterDrift()) / PATTERN_PERIOD) * PATTERN_PERIOD; }
  let depth = bumpDepth(face, at.volume, optics);
  var unturned = PatternPoint(place, blur * scale * frame.patternBlur, point.patternNormal);
  if (own.laying == ALONG_LIMB) {
    if (face.laying == ALONG_LIMB) { unturned = alongLimb(unturned, smoothed.normal); } else { unturned.normal = smoothed.normal; }
  }
  let sample = samplePattern(face.pattern, turnedPoint(unturned, face.axis));

  var surface = plainSurface(at.id, face);
  surface.material.normal = toWorldDirection(at.volume, normal);
  surface.geometry.smoothedNormal = toWorldDirection(at.volume, normal);
  let kind = face.pattern | (face.frequency << 8u) | (u32(face.amplitude * 255.0) << 16u);
  let bump = Bump(vec4f(position + slid, sample.height * depth), kind * u32(depth > 0.0));
  surface.material.albedo *= sample.colour;
  surface.emission *= sample.colour * sample.colour;
  surface.material.roughness *= sample.roughness;
  surface.material.ambientOcclusion = 1.0 - 0.75 * hollowness(face, sample.height);
  // Rays start above the steps as far as the steps are smoothed away, or their shadows would bring the stripes back.
  let stepped = saturate(12.0 * (1.0 - dot(smoothed.normal, outward)) + 0.6);
  let steps = select(1.5 * smoothing * smoothing * stepped, 1.0, point.onDrape);
  surface.geometry.lift = clearance(length(position)) + cellSize * (0.02 + max(steps - point.proud, 0.0));

  if (voxelTypes[at.id].grass.density > 0.0) {
    let hillside = patternPosition(at.volume, position, HILLSIDE_FREQUENCY);
    let ground = Overgrown(position, hillside, toWorldDirection(at.volume, smoothed.normal), sample.colour, face.tint);
    surface.material = overgrown(surface.material, voxelTypes[at.id].grass, ground);
  }
  if (hasFineCells(at.volume) && optics == OPTICS_SOLID && voxelTypes[at.id].dressed == 0u) {
    let broad = toWorldDirection(at.volume, smoothed.normal);
    surface.material = withFarRelief(surface.material, position + slid, broad, footprint, farGround(at.id));
  }
  return VoxelSurface(surface, bump, vec4f(sample.colour * face.tint, sample.coverage), vec3f(0.0));
}

// The share of its light that is left to a cell of foliage.
fn selfShading(at: VoxelFace, position: vec3f) -> f32 {
  let doublings = clamp(log2(volumes[at.volume].cellVoxels / SPRAY_VOXELS), 0.0, MOST_DOUBLINGS);
  let backLit = 0.5 + 0.5 * dot(normalize(position), frame.atmosphere.lightDirection);
  return exp2(-doublings * mix(STOPS_FRONT_LIT, STOPS_BACK_LIT, backLit));
}

fn voxelSurface(point: FacePoint) -> VoxelSurface {
  let at = point.at;
  let footprint = max(length(point.position), frame.near) * frame.outputPixelAngle;
  var found: VoxelSurface;
  if (voxelTypes[at.id].faces[at.face].leaves.layer >= 0) {
    found = leafSurface(at, point.position, footprint);
  } else {
    found = solidSurface(point, footprint);
  }
  if (voxelTypes[at.id].foliage != 0u) { found.surface.material.ambientOcclusion *= selfShading(at, point.position); }
  return found;
}
`,
};
