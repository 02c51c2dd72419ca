import { geometryInput } from "../gbuffer/surfaces.ts";
import type { ShaderModule } from "../link.ts";
import { brdf } from "./brdf.ts";
import { roomOpenings } from "./room.ts";

/** The eye opens no wider than this exposure, which is about what it does at night. */
export const WIDEST_EXPOSURE = 5;

/** Within walls, the eye opens until the light is this bright on average, once exposed. */
export const DIMMEST_ROOM = 0.6;

/** What an eye that has opened for a room makes of light that is much brighter. */
export const roomEye: ShaderModule = {
  uses: [roomOpenings],
  bindings: { adaptation: { kind: "storage", type: "f32" } },
  code: /* wgsl */ `
// The brightness of the room's fill, but not faded out in a doorway as the fill is.
fn roomBrightness() -> f32 { return luminance(room.fill) / max(room.enclosed, 1e-6); }

// A light as it is shown indoors, where it tends to so many times what the eye has adapted to. The light is dimmed rather
// than the picture, so what it falls on keeps its colours and its shading.
fn eased(light: vec3f, most: f32) -> vec3f {
  // The eye is metered after this, so the first frame can go only by the room.
  let adapted = select(${DIMMEST_ROOM} / (frame.exposure * adaptation), ${
    DIMMEST_ROOM / WIDEST_EXPOSURE
  }, frame.index == 0u);
  let usual = max(roomBrightness(), adapted);
  return light * inverseSqrt(1.0 + room.enclosed * square(luminance(light) / (most * usual)));
}
`,
};

/**
 * What bounce light is too coarse and too blurred to show, and a room has no sun to make up for: the shadows where things
 * meet, and the side that the light comes from.
 */
export const indoorLight: ShaderModule = {
  uses: [brdf, geometryInput, roomEye],
  code: /* wgsl */ `
const CONTACT_TAPS = 8u;
// Things shade each other from within this share of the room's size, and this share of the picture's height.
const CONTACT_REACH = 0.2;
const CONTACT_SCREEN = 0.16;
// The stops of light that a closed corner loses. What is left has bounced more often, and so is warmer.
const CONTACT_STOPS = vec3f(5.8, 6.2, 6.7);
// An opening with less than about this share of their light is not worth its time, nor is the sheen of a rougher surface.
const FAINTEST_OPENING = 0.03;
const ROUGHEST_SHEEN = 0.8;
// The most that bounce light is shown as, in the room and beyond its door.
const BRIGHTEST_BOUNCE = vec2f(5.0, 2.6);

// The share of the bounce light that reaches a pixel past the surfaces round it on screen (after McGuire et al.,
// "The Alchemy Screen-Space Ambient Obscurance Algorithm", 2011).
fn pastContacts(pixel: vec2u, position: vec3f, shape: Geometry) -> vec3f {
  let reach = min(CONTACT_REACH * room.size, CONTACT_SCREEN * f32(frame.size.y) * frame.pixelAngle * shape.distance);
  let pixels = reach / (frame.pixelAngle * shape.distance);
  let random = latticeRandom(pixel);
  var arm = pointOnDisc(vec2f(random.x, 1.0));
  var hidden = 0.0;
  // The taps lie on a spiral, a golden angle apart, and thin out away from its middle.
  for (var tap = 0u; tap < CONTACT_TAPS * frame.one; tap++) {
    let share = (f32(tap) + random.y) / f32(CONTACT_TAPS);
    let place = vec2f(pixel) + 0.5 + arm * (1.5 + pixels * share * (0.25 + 0.75 * share));
    let other = vec2u(clamp(place, vec2f(0.0), vec2f(frame.size - 1u)));
    let offset = pixelDirection(other) * min(distanceAt(other), 2.0 * shape.distance) - position;
    let apart = length(offset) + 0.01 * reach;
    hidden += saturate(dot(offset, shape.smoothedNormal) / apart - 0.12) * saturate(1.6 - apart / reach);
    arm = GOLDEN_TURN * arm;
  }
  return exp2(-CONTACT_STOPS * room.enclosed * hidden / f32(CONTACT_TAPS));
}

// The bounce light on a pixel, as it is shown from within a room.
fn indoorBounce(pixel: vec2u, shape: Geometry, position: vec3f, around: vec3f) -> vec3f {
  let outside = beyondWalls(position) * f32(!has(shape, HAS_CLEAR_LAYER));
  let light = eased(around, mix(BRIGHTEST_BOUNCE.x, BRIGHTEST_BOUNCE.y, outside));
  if (has(shape, IS_LEAF)) { return light; }
  return light * pastContacts(pixel, position, shape);
}

// Bounce light has no direction, so it is shared out among the room's openings as if nothing hid them. This gives what
// their sheen adds to a surface's share of it, and in "a" how much more its bumps catch than the smooth surface would.
fn facingOpenings(shape: Geometry, material: Material, toEye: vec3f) -> vec4f {
  let position = -toEye * shape.distance;
  let inside = room.enclosed * (1.0 - beyondWalls(position));
  if (inside == 0.0 || has(shape, IS_LEAF)) { return vec4f(0.0, 0.0, 0.0, 1.0); }
  let even = max(roomBrightness() - room.bright, 0.0) / OPENING_LIGHT * 0.5 + 1e-9;
  var smoothed = even;
  var sum = vec4f(0.0, 0.0, 0.0, even);
  let faint = FAINTEST_OPENING * room.bright * square(room.size * f32(PROBE_TEXELS)) + 1e-9;
  for (var i = 0u; i < OPENINGS * frame.one; i++) {
    if (room.openings[i].power <= faint) { continue; }
    var cone = coneTo(room.openings[i], position);
    cone.strength *= saturate(room.openings[i].power / faint - 1.0);
    smoothed += coneLight(cone, shape.smoothedNormal);
    sum.a += coneLight(cone, material.normal);
    if (material.roughness > ROUGHEST_SHEEN) { continue; }
    // A wide light makes a highlight as a rougher surface would.
    var blurred = material;
    blurred.roughness = sqrt(square(material.roughness) + 0.25 * cone.sine);
    let fading = saturate(10.0 * (ROUGHEST_SHEEN - material.roughness));
    sum += vec4f(specularBrdf(blurred, toEye, cone.axis) * cone.strength * fading, 0.0);
  }
  return mix(vec4f(0.0, 0.0, 0.0, 1.0), sum / smoothed, inside);
}
`,
};
