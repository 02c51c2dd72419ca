import { bentView } from "../crowns/bent_view.ts";
import { frame, screenPass } from "../frame.ts";
import { detailsInput, geometryInput } from "../gbuffer/surfaces.ts";
import type { ShaderModule } from "../link.ts";

/**
 * A texel of `steadyNow`: the distance that a pixel of the output shows. Depths cannot be averaged as colours are, so
 * each pixel keeps that of the one ray, of this frame or an earlier one, that has passed nearest to its centre.
 *
 * ```text
 *  it is moving (1) | the distance, as a float less its low bits (23) | doubt (3) | miss (5)
 * ```
 *
 * The miss is how far from the centre that ray may have passed. Doubt counts the frames since one saw anything like it.
 */
const steadyTexels: ShaderModule = {
  uses: [frame],
  code: /* wgsl */ `
const MISS_STEPS_A_PIXEL = 16.0;
const MOST_MISS = 31.0;

struct Steady { distance: f32, miss: f32, doubt: u32, moving: bool }

fn packSteady(it: Steady) -> u32 {
  let miss = u32(min(round(it.miss * MISS_STEPS_A_PIXEL), MOST_MISS));
  return (u32(it.moving) << 31u) | ((bitcast<u32>(it.distance) + 128u) & ~255u) | (it.doubt << 5u) | miss;
}

fn unpackSteady(bits: u32) -> Steady {
  return Steady(bitcast<f32>(bits & 0x7fffff00u), f32(bits & 31u) / MISS_STEPS_A_PIXEL, (bits >> 5u) & 7u, bits >= 0x80000000u);
}

// The ray through the centre of a pixel of the output. It is one metre long in the direction of the view.
fn outputRay(pixel: vec2u) -> vec3f {
  let p = (vec2f(pixel) + 0.5) / vec2f(frame.outputSize) * 2.0 - 1.0;
  return frame.lens.forward + frame.lens.right * (p.x * frame.lens.halfWidth) - frame.lens.up * (p.y * frame.lens.halfHeight);
}
`,
};

/** Reads `steadyNow`. */
export const steadyInput: ShaderModule = {
  uses: [steadyTexels],
  bindings: { steadyNow: { kind: "texture", sample: "uint" } },
  code:
    "fn steadyDistanceAt(pixel: vec2u) -> f32 { return unpackSteady(textureLoad(steadyNow, pixel, 0).x).distance; }",
};

/** Writes `steadyNow`, from this frame's rays and `steadyBefore`, in which 0 stands for nothing known. */
export const steadyDepthShader: ShaderModule = {
  uses: [screenPass, steadyTexels, geometryInput, detailsInput, bentView],
  bindings: {
    steadyBefore: { kind: "texture", sample: "uint" },
    steadyNow: { kind: "output", format: "r32uint" },
  },
  code: /* wgsl */ `
// A twig may slip between the rays of so many frames in a row before it is taken to have gone.
const MOST_DOUBT = 7u;
// How far outside the distances round it one may lie and still be like them, as a share.
const DEPTH_SLACK = 0.01;
// What each pixel of motion adds to a miss, as the motion is that of a neighbour.
const MOTION_MISS = 0.1;

fn earlierAt(pixel: vec2u, source: Source) -> Steady {
  let unknown = Steady(0.0, FAR, 0u, false);
  let motion = motionOf(source);
  let was = vec2i(pixel) + vec2i(round(motion));
  if (frame.index == 0u || any(vec2u(was) >= frame.outputSize)) { return unknown; }
  var it = unpackSteady(textureLoad(steadyBefore, was, 0).x);
  let direction = normalize(outputRay(pixel));
  if (it.distance == 0.0 || justChanged(direction * it.distance)) { return unknown; }
  if (it.distance < FAR) { it.distance = max(it.distance - dot(direction, frame.cameraShift), frame.near); }
  // The least motion counts for a whole step, or a slow drift would be rounded away for ever.
  let drift = length(motion - round(motion)) + MOTION_MISS * length(motion);
  it.miss += ceil(drift * MISS_STEPS_A_PIXEL - 0.02) / MISS_STEPS_A_PIXEL;

  let around = distancesAround(source.place);
  let alike = any(around <= vec4f(it.distance * (1.0 + DEPTH_SLACK))) && any(around >= vec4f(it.distance * (1.0 - DEPTH_SLACK)));
  if (!alike && frame.still == 0u && (it.moving || it.doubt == MOST_DOUBT || length(motion) > 0.5)) { return unknown; }
  it.doubt = select(min(it.doubt + 1u, MOST_DOUBT), 0u, alike);
  return it;
}

fn run(pixel: vec2u) {
  if (any(pixel >= frame.outputSize)) { return; }
  let source = sourceOf(pixel);
  let shape = geometryAt(tracedAt(source.place));
  let miss = length((fract(source.place) - 0.5) * vec2f(frame.outputSize) / vec2f(frame.size));
  var it = Steady(shape.distance, miss, 0u, has(shape, IS_MOVING));
  let earlier = earlierAt(pixel, source);
  // A moving thing may come straight at the camera, which its motion on the screen does not tell.
  if (earlier.miss <= miss && !it.moving) { it = earlier; }
  textureStore(steadyNow, pixel, vec4u(packSteady(it)));
}
`,
};
