import { pairInput } from "../gbuffer/formats.ts";
import { detailsInput, geometryInput } from "../gbuffer/surfaces.ts";
import type { ShaderModule } from "../link.ts";
import { bendTypes } from "./layout.ts";

/** `sourceOf`: where among a frame's rays to find what a pixel of the output shows, once the wind has bent the trees. */
export const bentView: ShaderModule = {
  uses: [bendTypes, geometryInput, detailsInput],
  bindings: { bends: pairInput, landings: { kind: "storage", type: "array<u32>" } },
  code: /* wgsl */ `
// Distances that differ by no more than this share belong to one part of a crown.
const SAME_BOUGH = 0.1;

struct Source {
  // In traced pixels. The rays pass through halves.
  place: vec2f,
  // To be added to the motion there.
  motion: vec2f,
}

fn tracedAt(place: vec2f) -> vec2u { return vec2u(clamp(place, vec2f(0.0), vec2f(frame.size - 1u))); }

// Nothing moves in a still.
fn motionOf(source: Source) -> vec2f {
  return select(motionAt(tracedAt(source.place)) + source.motion, vec2f(0.0), frame.still != 0u);
}

fn distancesAround(place: vec2f) -> vec4f {
  return vec4f(
    distanceAt(tracedAt(place - 0.5)), distanceAt(tracedAt(place + vec2f(0.5, -0.5))),
    distanceAt(tracedAt(place + vec2f(-0.5, 0.5))), distanceAt(tracedAt(place + 0.5)),
  );
}

fn sourceOf(pixel: vec2u) -> Source {
  let size = vec2f(frame.size);
  let place = (vec2f(pixel) + 0.5) * size / vec2f(frame.outputSize) - frame.jitter;
  let unmoved = Source(place, vec2f(0.0));
  if (frame.crownsBend == 0u) { return unmoved; }
  let here = tracedAt(place);
  let at = here / PATCH_PIXELS;
  let landing = landings[patchIndex(at)];
  // First the tree that has come here. Failing that, the one that has left, as what lay beside it fills its place.
  for (var left = u32(landing == 0u); left < 2u; left++) {
    let bits = textureLoad(bends, vec2i(at) + select(landingWay(landing), vec2i(0), left == 1u), 0).xy;
    if (bits.x == 0u) { break; }
    let bend = unpackBend(bits);
    if (distanceAt(here) < bend.distance && !showsTree(here)) { continue; }
    // What comes in over the picture's edge is a mirror image.
    let rest = size - abs(size - abs(place - bend.shift));
    let around = distancesAround(rest);
    let behind = min(min3(around.xyz), around.w) / bend.distance - 1.0;
    if (abs(behind) < SAME_BOUGH) { return Source(rest, bend.motion); }
    if (left == 1u && behind > 0.0) { return Source(rest, vec2f(0.0)); }
  }
  return unmoved;
}
`,
};
