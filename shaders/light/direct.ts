import { floatInput } from "../gbuffer/formats.ts";
import { geometryInput } from "../gbuffer/surfaces.ts";
import type { ShaderModule } from "../link.ts";
import { brdf } from "./brdf.ts";
import { checkerboard } from "./checkerboard.ts";
import { roomEye } from "./indoors.ts";
import { nearLamps } from "./lamps.ts";

/** Light straight from the sun and the lamps, less what the shadow rays take away. */
export const directLight: ShaderModule = {
  uses: [brdf, nearLamps, checkerboard, geometryInput, roomEye],
  bindings: { shadows: floatInput },
  code: /* wgsl */ `
// The most that the sun and a lamp are shown as indoors, in times the light that the eye has adapted to.
const BRIGHTEST_SUN = 14.0;
const BRIGHTEST_LAMP = 8.0;

// The mean of the results round a pixel, so that the edge of a moving shadow shows no chessboard. A leaf keeps its own.
fn shadowsAt(pixel: vec2u, shape: Geometry) -> vec4f {
  let traced = wasTraced(pixel);
  let own = textureLoad(shadows, tracedTexel(pixel), 0);
  if (traced && (frame.checkered == 0u || has(shape, IS_LEAF))) { return own; }
  var total = select(1e-30, 2.0 * neighbourWeight(1.0, 1.0), traced);
  var sum = own * total;
  for (var side = 0; side < 4; side++) {
    let other = select(tracedNeighbour(pixel, side), vec2u(vec2i(pixel) + vec2i(side & 2, (side & 1) * 2) - 1), traced);
    if (any(other >= frame.size)) { continue; }
    let weight = neighbourWeight(shape.distance, distanceAt(other));
    sum += textureLoad(shadows, tracedTexel(other), 0) * weight;
    total += weight;
  }
  return sum / total;
}

// The mean over more neighbours on the same surface.
fn widerShadows(pixel: vec2u, distance: f32, own: vec4f) -> vec4f {
  let across = 2 >> frame.checkered;
  var sum = own;
  var total = 1.0;
  for (var y = -2; y <= 2 * i32(frame.one); y++) {
    for (var x = -across; x <= across; x++) {
      let texel = vec2u(vec2i(tracedTexel(pixel)) + vec2i(x, y));
      if (any(tracedPixel(texel) >= frame.size)) { continue; }
      let alike = abs(distanceAt(tracedPixel(texel)) - distance) < distance * frame.pixelAngle * 8.0;
      sum += textureLoad(shadows, texel, 0) * f32(alike);
      total += f32(alike);
    }
  }
  return sum / total;
}

// "sunshine" multiplies the sun's light.
fn directLight(pixel: vec2u, shape: Geometry, material: Material, sunshine: f32) -> vec3f {
  let toEye = -pixelDirection(pixel);
  let position = -toEye * shape.distance;
  let leaf = has(shape, IS_LEAF);
  var arrives = shadowsAt(pixel, shape);
  var near = lampsAt(pixel);
  // Each pixel's ray went to one lamp of several. Indoors, the sun is so bright that the least noise in its edge shows.
  let indoors = room.enclosed > 0.5 && frame.still == 0u && !leaf;
  if (lampCount(near) > 1u || indoors) {
    let wider = widerShadows(pixel, shape.distance, arrives);
    arrives = vec4f(select(arrives.rgb, wider.rgb, indoors), wider.a);
  }
  var light = vec3f(0.0);
  if (max3(arrives.rgb) > 0.0) {
    let air = frame.atmosphere;
    light = eased(air.lightColour, BRIGHTEST_SUN) * sunshine * arrives.rgb * directBrdf(material, leaf, toEye, air.lightDirection);
  }
  let lamplit = arrives.a * HEAVIEST_LAMP_RAY;
  for (; lampCount(near) > 0u && lamplit > 0.0; near = otherLamps(near)) {
    let lamp = frame.lights[firstLamp(near)];
    light += eased(lampLight(lamp, position), BRIGHTEST_LAMP) * lamplit * directBrdf(material, leaf, toEye, normalize(lamp.position - position));
  }
  return light * mix(1.0, material.ambientOcclusion, 0.8);
}
`,
};
