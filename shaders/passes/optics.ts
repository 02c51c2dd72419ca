import { fogBanks } from "../air/fog_banks.ts";
import { shafts } from "../air/shafts.ts";
import { screenPass } from "../frame.ts";
import { floatInput, pairInput, pairOutput } from "../gbuffer/formats.ts";
import { clearInput } from "../gbuffer/hits.ts";
import { materialInput } from "../gbuffer/surfaces.ts";
import { brdf } from "../light/brdf.ts";
import { checkerboard } from "../light/checkerboard.ts";
import { sceneSamples } from "../light/film.ts";
import { murk } from "../light/murk.ts";
import { waterSurface } from "../light/water.ts";
import type { ShaderModule } from "../link.ts";
import { glitter } from "../water/glitter.ts";

/** What lies between a surface and the eye: reflections, water, glass, haze, fog and shafts of sunlight. */
export const opticsShader: ShaderModule = {
  uses: [
    screenPass,
    brdf,
    shafts,
    fogBanks,
    murk,
    waterSurface,
    glitter,
    checkerboard,
    clearInput,
    materialInput,
    sceneSamples,
  ],
  bindings: {
    reflections: pairInput,
    adaptation: { kind: "storage", type: "f32" },
    litColour: floatInput,
    sceneColour: pairOutput,
  },
  code: /* wgsl */ `
const GLASS_INDEX = 1.5;
// Seen square on, by its two faces together.
const PANE_REFLECTS = 0.08;
// Light runs parallel again once through a pane, so only this much of the path behind it is bent.
const PANE_DEPTH = 0.15;
// A waterfall is a sheet with air behind it.
const FALL_DEPTH = 0.1;
// Some of the light that a bed sends up is turned back by the surface.
const BED_SHARE = 0.7;
const BLURRED_WATER = 0.22;
// Under water, shafts of sunlight are seen for this many metres.
const DIVING_SHAFTS = 6.0;
// What glows is no brighter than this once exposed, so that it keeps its colour when the eye has opened.
const BRIGHTEST_GLOW = 12.0;
// An eye that has opened for a room still sees the sky from it. Light past the first of these tends to their sum.
const ROOM_KNEE = 0.8;
const ROOM_HEADROOM = 3.5;
// The share of the daylight that a rough pane scatters, for each unit of roughness. It shows only from a dim room.
const PANE_HAZE = 1.1;
// The colour of the dust out of doors. Over green leaves, a white beam looks mauve.
const POLLEN = vec3f(0.95, 1.06, 0.72);

// A pixel's own reflection, or else those of its neighbours. "around" is the brightness of the light round the mirror.
// One that is "blurred" takes a wider mean, as each of its rays has gone a different way.
fn reflectionAt(pixel: vec2u, distance: f32, around: f32, blurred: bool) -> vec3f {
  // What a mirror shows is taken to be about as open to the sky as the mirror is.
  let skyVisibility = 0.6 * saturate(3.0 * around / luminance(skyAmbient()));
  var sum = vec4f(0.0, 0.0, 0.0, 1e-30);
  for (var side = 0; side < select(select(4, 1, wasTraced(pixel)), 9, blurred); side++) {
    var other = select(tracedNeighbour(pixel, side), pixel, wasTraced(pixel));
    if (blurred) { other = tracedPixel(vec2u(vec2i(tracedTexel(pixel)) + vec2i(side % 3, side / 3) - 1)); }
    if (any(other >= frame.size) || mirrorDistanceAt(other) >= FAR) { continue; }
    let bits = textureLoad(reflections, tracedTexel(other), 0);
    let light = unpackLight(bits.x) + unpackLight(bits.y) * skyVisibility;
    sum += vec4f(light, 1.0) * select(neighbourWeight(distance, mirrorDistanceAt(other)), 1.0, blurred);
  }
  return sum.rgb / sum.a;
}

// The pixel that shows what lies behind the clear layer, once the ray has been bent by it.
fn refractedPixel(pixel: vec2u, direction: vec3f, clear: ClearLayer, behind: f32, water: bool) -> vec2u {
  let index = select(GLASS_INDEX, WATER_INDEX, water);
  let bent = refract(direction, faceForward(clear.look.normal, direction, clear.look.normal), 1.0 / index);
  // The screen holds only what straight rays see, so the bend is kept to a part of it that they are likely to have.
  let path = min(behind - clear.distance, select(PANE_DEPTH, 0.5, water)) * 0.5;
  let entry = direction * clear.distance;
  let bentPlace = screenPlace(throughLens(frame.lens, entry + bent * path + direction * path)) - frame.jitter;
  // The shift dies away towards the edges of the screen, past which there is nothing to show.
  let straight = vec2f(pixel) + 0.5;
  let room = select(straight, vec2f(frame.size) - straight, bentPlace > straight) * 0.5;
  let shift = bentPlace - straight;
  let place = straight + shift * room / sqrt(room * room + shift * shift);
  let other = vec2u(clamp(place, vec2f(0.0), vec2f(frame.size - 1u)));
  // One river has many types, which differ only in their currents.
  let there = clearLayerAt(other).id;
  let same = there == clear.id || (water && voxelTypes[there].optics == OPTICS_WATER);
  return select(pixel, other, has(geometryAt(other), HAS_CLEAR_LAYER) && same);
}

// Water takes colours out by depth, and scatters back a little of the light that falls on it.
fn throughWater(colour: vec3f, id: u32, metres: f32, around: f32) -> vec3f {
  let murk = voxelTypes[id].albedo * around * 0.55 + voxelTypes[id].emission;
  return mix(murk, colour, waterTransmittance(id, metres));
}

// The surface of water from below: its own light, and the share of its one ray's. Its tint is how much foam lies on it.
fn undersideOf(look: ClearLook, direction: vec3f) -> vec4f {
  // The ray has gone either out or back down, and near the angle at which they change places the murk stands for the other.
  let passed = throughSurface(abs(dot(look.normal, direction)));
  let traced = select(1.0, passed, passed > 0.0);
  let air = frame.atmosphere;
  let foam = 0.35 * (skyAmbient() + air.lightColour * saturate(air.lightDirection.y));
  // Light from above is squeezed into a narrower cone, which makes it brighter.
  // Outside it, the sides of ripples that face the eye are brightened, or dark water would show no surface at all.
  let tilt = -dot(look.normal.xz, direction.xz);
  let gain = select(1.0 + 0.4 * tilt * inverseSqrt(tilt * tilt + 6e-4), WATER_INDEX * WATER_INDEX, passed > 0.0);
  let murk = murkTowards(direction * vec3f(1.0, -1.0, 1.0), 0.7);
  return mix(vec4f(murk * (1.0 - traced), traced * gain), vec4f(foam, 0.0), look.tint.x);
}

// The colour of a surface so far off, as the eye sees it through the air or the water that it is in.
fn throughMedium(pixel: vec2u, colour: vec3f, direction: vec3f, distance: f32) -> vec3f {
  let submerged = frame.submergedIn != 0u;
  let shafts = shaftsAlong(pixel, direction, select(distance, min(distance, DIVING_SHAFTS), submerged));
  if (submerged) {
    return mix(murkTowards(direction, shafts.sunlit), colour, waterTransmittance(frame.submergedIn, min(distance, 200.0)));
  }
  let clouded = pastClouds(direction * min(0.5 * distance, 300.0));
  let beams = scatteredSun(direction) * mix(POLLEN, vec3f(1.0), room.enclosed) * clouded * (1.0 - exp(-shafts.dust));
  let path = AirPath(0.0, direction, distance, banksAlong(direction, distance));
  if (distance >= FAR) { return skyThroughFog(colour, path, shafts.sunlit * clouded) + beams; }
  // The air of a room has none of the sky's light, though that beyond its windows has.
  let outside = 1.0 - room.enclosed * saturate(3.0 * room.size / distance);
  let sunlit = mix(shafts.sunlit, 1.0, room.enclosed) * outside * mix(clouded, 1.0, saturate(distance / 1000.0));
  return throughAir(colour, path, sunlit, outside) + beams;
}

fn run(pixel: vec2u) {
  if (any(pixel >= frame.size)) { return; }
  let direction = pixelDirection(pixel);
  let shape = geometryAt(pixel);
  let lit = textureLoad(litColour, pixel, 0);
  let daylight = luminance(skyAmbient());

  var front = shape.distance;
  var colour = select(lit.rgb, lit.rgb / adaptation, has(shape, IS_UNLIT));
  if (has(shape, IS_GLOWING)) { colour /= 1.0 + max3(colour) * frame.exposure * adaptation / BRIGHTEST_GLOW; }
  var mirror = vec3f(0.0);
  var blurred = false;
  // The deep sea is drawn as a polished solid.
  var water = has(shape, IS_POLISHED) && abs(direction.y * front - frame.horizon.waterLevel) < 1.01 * frame.horizon.swell;
  // The share of a transparent picture's background that will show here.
  var open = f32(frame.transparent != 0u && shape.distance >= FAR && !has(shape, HAS_CLEAR_LAYER));
  colour *= 1.0 - open;
  if (has(shape, HAS_CLEAR_LAYER)) {
    let clear = clearLayerAt(pixel);
    front = clear.distance;
    water = voxelTypes[clear.id].optics == OPTICS_WATER;
    blurred = water && clear.look.roughness > BLURRED_WATER && frame.still == 0u;
    let source = refractedPixel(pixel, direction, clear, shape.distance, water);
    let behind = distanceAt(source);
    colour = textureLoad(litColour, source, 0).rgb;
    if (!water) {
      let beyond = AirPath(0.0, direction, behind - clear.distance, 1.0);
      if (behind < FAR) { colour = throughAir(colour, beyond, 1.0, 1.0); } else { colour = skyThroughFog(colour, beyond, 1.0); }
      let tint = min(voxelTypes[clear.id].albedo * clear.look.tint * 2.0, vec3f(1.0));
      if (frame.transparent != 0u && behind >= FAR) {
        // Alpha lets all colours through alike, so what the glass passes of some beyond that is shown against grey.
        open = min3(tint);
        colour = vec3f(daylight);
      }
      colour = colour * (tint - open) + voxelTypes[clear.id].emission;
      let scattered = saturate(PANE_HAZE * clear.look.roughness) * room.enclosed * beyondWalls(direction * min(behind, 1e3));
      colour += mix(skyAmbient(), vec3f(daylight), 0.85) * tint * scattered;
    } else if (frame.submergedIn == 0u) {
      // The sides of waves that face the eye show the water's own colour, and their backs the sky.
      let around = max(lit.a, daylight * mix(0.5, 0.1, room.enclosed)) * max(1.0 - 2.5 * dot(clear.look.normal.xz, direction.xz), 0.3);
      let current = voxelTypes[clear.id].current;
      // At a low angle, the bed of the pixel that it is bent to may be nearer than this one's surface.
      var metres = clamp(behind - clear.distance, 0.0, select(100.0, FALL_DEPTH, current.y < 0.0));
      // A stream's bed is near enough to be reached by the bent ray, which dives more steeply than the straight one.
      if (any(current.xz != vec2f(0.0))) { metres *= min(1.8 * abs(direction.y) + 0.1, 1.0); }
      colour = throughWater(colour * clear.look.tint * 2.0 * BED_SHARE, clear.id, metres, around);
    }
    mirror = fresnelSchlick(vec3f(select(PANE_REFLECTS, 0.02, water)), abs(dot(clear.look.normal, direction)));
    colour *= 1.0 - mirror;
    if (frame.submergedIn != 0u) {
      let underside = undersideOf(clear.look, direction);
      colour = underside.rgb;
      mirror = vec3f(underside.a);
    }
    open *= 1.0 - mirror.x;
  } else if (has(shape, IS_POLISHED)) {
    let material = materialAt(pixel);
    mirror = environmentBrdf(material, direction) * mirrorShare(shape, material);
  }
  if (max3(mirror) > 0.0) { colour += mirror * reflectionAt(pixel, front, lit.a, blurred); }
  if (water && frame.submergedIn == 0u) { colour = glittering(colour, direction, mirror.x); }

  if (front < FAR || frame.transparent == 0u) { colour = throughMedium(pixel, colour, direction, front); }
  var light = colour * frame.exposure * adaptation;
  let over = max(max3(light) - ROOM_KNEE, 0.0) * f32(!has(shape, IS_GLOWING | IS_UNLIT));
  light *= 1.0 - room.enclosed * over * over / ((over + ROOM_HEADROOM) * (over + ROOM_KNEE));
  var packed = packSample(light, shape.distance, has(shape, IS_MOVING), has(shape, IS_LEAF));
  if (frame.still != 0u) { packed = packHalves(stillSample(light, open)).xyxy; }
  textureStore(sceneColour, pixel, packed);
}
`,
};
