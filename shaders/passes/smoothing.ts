import { screenPass } from "../frame.ts";
import { bytesOutput, pairInput } from "../gbuffer/formats.ts";
import { hits } from "../gbuffer/hits.ts";
import { nearestHit } from "../gbuffer/nearest.ts";
import { waterAbsorption } from "../light/water.ts";
import type { ShaderModule } from "../link.ts";
import { gradient } from "../faces/gradient.ts";
import { laying } from "../faces/laying.ts";
import { limbs } from "../faces/limbs.ts";
import { smoothedSurfaces } from "../faces/smoothed.ts";
import { twigs } from "../world/twigs.ts";

/** `smoothedAt`, which finds the smooth surface round a point of a voxel's face. */
export const smoothing: ShaderModule = {
  uses: [hits, gradient, laying, limbs, smoothedSurfaces, twigs],
  code: /* wgsl */ `
const HALF_SPAN_CELLS = 8.0;
// Wood is a twig where its gradient is shorter than this, and is partly one up to that.
const TWIG_GRADIENT = vec2f(0.3, 0.55);
// A twig's shading is rounded only this many times nearer than its outline is, as steps show less in it.
const TWIG_NEARNESS = 1.3;
// A roof off the axes is looked at in so many more places, so many cells round the point.
const ROOF_LOOKS = 5u;
const ROOF_SPAN_CELLS = 4.5;

// The air past the last voxels would round their edge off, and so draw a line where they meet the horizon's land.
fn awayFromHorizon(position: vec3f, metres: f32) -> vec3f {
  let edges = frame.horizon.edges;
  let within = clamp(position.xz, edges.xy + metres, max(edges.zw - metres, edges.xy + metres));
  if (edges.x == edges.z || distance(within, position.xz) > 2.0 * metres) { return position; }
  return vec3f(within.x, position.y, within.y);
}

// The surface at a hit, and the one that its pattern is laid by.
fn smoothedAt(at: VoxelFace, position: vec3f) -> array<Smoothed, 2> {
  let optics = voxelTypes[at.id].optics;
  let outward = faceNormal(at.face);
  let glass = optics == OPTICS_GLASS;
  let lie = select(voxelTypes[at.id].faces[at.face].laying, ANY_WAY, glass);
  let laid = lie == SQUARE;
  let twice = glass || laid || lie == IN_COURSES;
  var smoothed = unsmoothed(at.face);
  var laidBy = smoothed;
  var probe = awayFromHorizon(position, volumes[at.volume].cellSize * HALF_SPAN_CELLS);
  let plain = at.id == 0u || optics == OPTICS_WATER || voxelTypes[at.id].faces[at.face].leaves.layer >= 0;
  // Water and leaves lie flat. Roofs and glass take a second look, in a loop so that the gradient has one call site.
  var looks = select(1u + u32(twice), 0u, plain);
  var aside = vec3f(0.0);
  var sum = vec3f(0.0);
  var twig = 0.0;
  for (var look = 0u; look < looks; look++) {
    let field = surfaceGradient(at.volume, probe + aside, optics != OPTICS_SOLID && look == 0u);
    let gradient = field.xyz;
    if (look == 0u) {
      smoothed.height = clamp(cellsOutside(field), -MOST_HEIGHT, MOST_HEIGHT) * smoothstep(0.6, 0.9, length(gradient));
      smoothed.normal = normalize(gradient + outward * (0.02 + 0.5 * saturate(1.0 - 2.5 * length(gradient))));
      twig = 1.0 - smoothstep(TWIG_GRADIENT.x, TWIG_GRADIENT.y, length(gradient));
      // A wall needs no second look unless it is thin.
      if (laid && length(gradient) > 0.8) { laidBy.normal = normalize(gradient); break; }
      // Its normal wavers by a few degrees, which is enough to change its courses from one spot to the next.
      if (lie == IN_COURSES && abs(smoothed.normal.x * smoothed.normal.z) > 0.03) { looks += ROOF_LOOKS; }
      if (!glass) { probe += toWorldDirection(at.volume, smoothed.normal) * volumes[at.volume].cellSize * 3.0; }
    } else if (glass) {
      // A pane's frame would bend its normal, so near anything solid it keeps that of its face.
      smoothed.normal = normalize(smoothed.normal + outward * 60.0 * length(gradient));
    } else {
      // From a little way off, a thin roof's underside does not cancel its top.
      sum += gradient;
      laidBy.normal = normalize(sum + smoothed.normal * 0.002);
      let turn = f32(look) * 2.0 * PI / f32(ROOF_LOOKS);
      let step = basisAround(smoothed.normal) * vec3f(cos(turn), sin(turn), 0.0) * ROOF_SPAN_CELLS;
      aside = toWorldDirection(at.volume, step) * volumes[at.volume].cellSize;
    }
  }
  if (laid) { laidBy.normal = layingNormal(at, position, laidBy.normal); }
  if (lie == ALONG_LIMB) {
    // A twig is too thin for the gradient to find its sides, or for its bark to show a direction.
    let rounded = twig * roundness(at.volume, TWIG_NEARNESS * length(position)) * f32(isGrownBark(at));
    if (rounded > 0.0) {
      let fromCentre = -solidNear(at.volume, toCells(at.volume, position)).xyz;
      smoothed.normal = normalize(mix(smoothed.normal, normalize(fromCentre + outward * 0.05), rounded) + outward * 1e-3);
    }
    laidBy.normal = UP;
    if (twig < 0.2) { laidBy.normal = limbLine(at.volume, position, smoothed.normal); }
  }
  if (voxelTypes[at.id].dressed != 0u && !plain && !glass) {
    if (hasFineCells(at.volume)) { smoothed.normal = curvesOnly(at, position, smoothed.normal); } else { smoothed.normal = outward; }
  }
  return array(smoothed, laidBy);
}
`,
};

/**
 * Finds the smooth surface round each pixel's hit. It mostly waits for memory, so it is a small pass of its own, of which
 * a GPU can keep many more threads in flight than of the surface pass.
 */
export const smoothingShader: ShaderModule = {
  uses: [screenPass, nearestHit, smoothing, waterAbsorption],
  bindings: { rayHits: pairInput, clearHits: pairInput, smoothedHits: bytesOutput, smoothedOthers: bytesOutput },
  code: /* wgsl */ `
fn run(pixel: vec2u) {
  if (any(pixel >= frame.size)) { return; }
  let ray = textureLoad(rayHits, pixel, 0).xy;
  let direction = pixelDirection(pixel);
  let nearest = findNearest(pixel, direction, ray);
  var at = nearest.voxel;
  if (nearest.onHorizon) { at.id = 0u; }
  var position = direction * nearest.distance - nearest.displacement;
  var clear = vec2u(0u);
  if (ray.y >= CLEAR_HIT) { clear = textureLoad(clearHits, pixel, 0).xy; }
  if (hidesBed(hitFace(clear).id, nearest.distance - hitMetres(clear))) { return; }
  let glazed = voxelTypes[hitFace(clear).id].optics == OPTICS_GLASS;
  for (var layer = 0u; layer < frame.one + u32(glazed); layer++) {
    let found = smoothedAt(at, position);
    if (layer == 1u) {
      textureStore(smoothedOthers, pixel, packSmoothed(found[0]));
    } else if (at.id != 0u) {
      textureStore(smoothedHits, pixel, packSmoothed(found[0]));
      let laid = voxelTypes[at.id].faces[at.face].laying != ANY_WAY;
      if (laid && !glazed) { textureStore(smoothedOthers, pixel, packSmoothed(found[1])); }
    }
    at = hitFace(clear);
    position = direction * hitMetres(clear);
  }
}
`,
};
