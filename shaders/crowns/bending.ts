import { screenPass } from "../frame.ts";
import { pairInput, pairOutput } from "../gbuffer/formats.ts";
import { detailsInput, geometryInput } from "../gbuffer/surfaces.ts";
import type { ShaderModule } from "../link.ts";
import { crownSwing } from "../world/leaf_sway.ts";
import { bendTypes } from "./layout.ts";

/** Works out how far the wind has bent the tree in each patch, and empties `landings`. */
export const bendingShader: ShaderModule = {
  uses: [screenPass, bendTypes, crownSwing, geometryInput, detailsInput],
  bindings: {
    groundLattice: { kind: "storage", type: "array<f32>" },
    bends: pairOutput,
    landings: { kind: "mutable", type: "array<u32>" },
  },
  code: /* wgsl */ `
// Trees bend so many times as far off as their leaves flutter.
const BEND_REACHES = 6.4;
// A tree is rigid up to so many metres, and bends more and more above that, until it is that tall.
const BOLE_METRES = 2.0;
const TALLEST_METRES = 16.0;
// The metres that it swings in a gale, for each metre of height, and the metres over which that sets in.
const BEND_A_METRE = 0.07;
const STIFF_METRES = 2.0;
// What a crown uncovers has to be made up from beside it, so none swings by more radians than this.
const WIDEST_BEND = 0.016;
// Crowns are seen to bend four times as far off as leaves move, but only over the ground that is known.
const KNOWN_METRES = f32((GROUND_POINTS / 2u - 3u) * GROUND_SPACING);

fn groundAt(point: vec2i) -> f32 {
  let wrapped = vec2u(point) % GROUND_POINTS;
  return groundLattice[wrapped.x + GROUND_POINTS * wrapped.y];
}

fn heightOf(place: vec3f) -> f32 {
  let p = place.xz / f32(GROUND_SPACING);
  let low = vec2i(floor(p));
  let west = vec2f(groundAt(low), groundAt(low + vec2i(0, 1)));
  let east = vec2f(groundAt(low + vec2i(1, 0)), groundAt(low + 1));
  let rows = mix(west, east, fract(p.x));
  return place.y - mix(rows.x, rows.y, fract(p.y));
}

fn bendOf(position: vec3f, distance: f32) -> Bend {
  let place = frame.air.place + position;
  let free = clamp(heightOf(place), BOLE_METRES, TALLEST_METRES) - BOLE_METRES;
  let near = saturate(4.0 - 4.0 * distance / min(BEND_REACHES * frame.swayReach, KNOWN_METRES));
  let wanted = BEND_A_METRE * windStrength() * near * free * free / (free + STIFF_METRES);
  if (wanted == 0.0) { return Bend(vec2f(0.0), vec2f(0.0), distance); }
  let metres = wanted * inverseSqrt(1.0 + square(wanted / (WIDEST_BEND * distance)));
  let now = screenPlace(throughLens(frame.lens, position + crownSwing(place, frame.time).way * metres));
  let before = screenPlace(throughLens(frame.lens, position + crownSwing(place, frame.previousTime).way * metres));
  let motion = (before - now) * vec2f(frame.outputSize) / vec2f(frame.size);
  // A landing can tell of no longer a way.
  let most = vec2f(f32(120u * PATCH_PIXELS));
  return Bend(clamp(now - screenPlace(throughLens(frame.lens, position)), -most, most), motion, distance);
}

// Keeps in xy the pixel of the nearest tree so far, and in z its distance.
fn offer(nearest: ptr<function, vec3f>, place: vec2i) {
  let pixel = vec2u(clamp(place, vec2i(0), vec2i(frame.size) - 1));
  if (showsTree(pixel) && distanceAt(pixel) < (*nearest).z) { *nearest = vec3f(vec2f(pixel), distanceAt(pixel)); }
}

fn run(at: vec2u) {
  if (any(at >= patchCounts())) { return; }
  landings[patchIndex(at)] = 0u;
  let corner = vec2i(at * PATCH_PIXELS);
  var nearest = vec3f(0.0, 0.0, KNOWN_METRES);
  for (var i = 0; i < 4; i++) { offer(&nearest, corner + vec2i(i & 1, i >> 1u)); }
  // The upscaler reads a pixel's neighbours too, which would leave a trace of the tree where it rests.
  if (nearest.z == KNOWN_METRES) {
    for (var i = 0; i < 4; i++) {
      let step = vec2i(i & 1, 3 * (i >> 1u) - 1);
      offer(&nearest, corner + step);
      offer(&nearest, corner + step.yx);
    }
  }
  var bits = vec2u(0u);
  if (nearest.z < KNOWN_METRES) { bits = packBend(bendOf(pixelDirection(vec2u(nearest.xy)) * nearest.z, nearest.z)); }
  textureStore(bends, at, bits.xyxy);
}
`,
};

/** Tells each patch of the nearest tree that has been bent on to it. */
export const landingShader: ShaderModule = {
  uses: [screenPass, bendTypes],
  bindings: { bends: pairInput, landings: { kind: "mutable", type: "array<atomic<u32>>" } },
  code: /* wgsl */ `
fn run(at: vec2u) {
  if (any(at >= patchCounts())) { return; }
  let bits = textureLoad(bends, at, 0).xy;
  if (bits.y == 0u) { return; }
  let whole = vec2i(floor(unpackBend(bits).shift / f32(PATCH_PIXELS)));
  for (var i = 0; i < 4; i++) {
    let way = whole + vec2i(i & 1, i >> 1u);
    let to = vec2u(vec2i(at) + way);
    if (all(to < patchCounts())) { atomicMax(&landings[patchIndex(to)], packLanding(bits, -way)); }
  }
}
`,
};
