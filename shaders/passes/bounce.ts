import { screenPass } from "../frame.ts";
import { floatInput, pairInput, pairOutput } from "../gbuffer/formats.ts";
import { detailsInput, geometryInput } from "../gbuffer/surfaces.ts";
import { bounceTexel } from "../light/bounce_texel.ts";
import { roomInput } from "../light/room.ts";
import type { ShaderModule } from "../link.ts";

/** Sky light with its occlusion, and one bounce: this frame's ray, averaged with those of earlier frames. */
export const bounceShader: ShaderModule = {
  uses: [screenPass, bounceTexel, geometryInput, detailsInput, roomInput],
  bindings: { bounceSamples: floatInput, bounceBefore: pairInput, bounceNow: pairOutput },
  code: /* wgsl */ `
// Live bounce light is the mean of at most this many frames.
const BOUNCE_FRAMES = 24.0;
// Indoors, one ray counts for at most this many times the light so far. One that chanced on the sun would leave a blot.
const BRIGHTEST_RAY = 10.0;

// The light of this surface in the frame before, whatever size that was drawn at, and in a the frames averaged.
fn earlierLight(here: Bounce, texel: vec2u, pixel: vec2u) -> vec4f {
  let direction = pixelDirection(pixel);
  var expected = here;
  expected.distance = length(direction * here.distance + frame.cameraShift);
  let now = (vec2f(texel) + 0.5) * f32(frame.bounceStride) / vec2f(frame.size);
  let place = (now + motionAt(pixel) / vec2f(frame.outputSize)) * frame.previousBounceSize - 0.5;
  var sum = vec4f(0.0);
  var total = 0.0;
  for (var corner = 0u; corner < 4u; corner++) {
    // Just past the last frame's edge, the light at that edge is a better guess than one ray.
    let tap = floor(place) + vec2f(f32(corner & 1u), f32(corner >> 1u));
    let inside = clamp(tap, vec2f(0.0), ceil(frame.previousBounceSize) - 1.0);
    let before = unpackBounce(textureLoad(bounceBefore, vec2u(inside), 0));
    let nearness = 1.01 - abs(place - tap);
    let weight = nearness.x * nearness.y * bounceLikeness(expected, before, -direction, f32(frame.bounceStride));
    sum += vec4f(before.light, min(before.frames, BOUNCE_FRAMES / (1.0 + distance(tap, inside)))) * weight;
    total += weight;
  }
  // A doubtful match counts as a short history.
  return sum / max(total, 1e-6) * vec4f(1.0, 1.0, 1.0, saturate(total * 8.0));
}

fn run(texel: vec2u) {
  if (any(texel >= bounceSize())) { return; }
  let pixel = bouncePixel(texel);
  var here = bounceOn(geometryAt(pixel));
  if (here.distance < FAR) {
    let position = pixelDirection(pixel) * here.distance;
    here.light = unpackLight(pack4x8unorm(textureLoad(bounceSamples, texel, 0)));
    var earlier = vec4f(0.0);
    if (frame.still == 0u && frame.index > 0u && !justChanged(position)) { earlier = earlierLight(here, texel, pixel); }
    if (frame.still == 0u && room.enclosed > 0.5) {
      here.light *= min(BRIGHTEST_RAY * max3(max(earlier.rgb, room.fill)) / max(max3(here.light), 1e-9), 1.0);
    }
    here.frames = min(earlier.a + 1.0, BOUNCE_FRAMES);
    here.light = mix(earlier.rgb, here.light, 1.0 / here.frames);
  }
  textureStore(bounceNow, texel, packBounce(here));
}
`,
};
