import type { ShaderModule } from "../link.ts";
import { waterLook } from "./look.ts";
import { shores } from "./shores.ts";

/** The look of water that runs, and of water that falls. */
export const streams: ShaderModule = {
  uses: [waterLook, shores],
  code: /* wgsl */ `
// The sheet of foam is drawn out along a stream to this length and width, and down a fall to that.
const STREAM_LACE = vec2f(2.6, 1.5);
const FALL_LACE = vec2f(15.0, 1.9);
// Water that is full of bubbles, between the strands of foam.
const BUBBLY = vec3f(0.07, 0.07, 0.055);
// The slope at which a brisk stream's ripples face the eye.
const FACING = 0.13;
// What the thinnest veil of a fall adds to the rock behind it.
const VEIL = vec3f(0.025, 0.034, 0.042);
// The spray of a fall is this much brighter than foam that lies on water.
const SPRAY_GAIN = 1.15;

// From 0 in open water to 1 just behind a stone. A bank that lies along the stream is as solid here as further up, and has none.
fn wakeAt(position: vec3f, heading: vec2f, reach: f32) -> f32 {
  var solid = vec2f(0.0);
  for (var i = 0u; i < select(0u, 2u * frame.one, reach > 0.0); i++) {
    solid = vec2f(solid.y, solidShare(position - vec3f(heading.x, 0.0, heading.y) * reach * (1.1 * f32(i) - 0.3), 0.5 * reach));
  }
  return sqrt(saturate(solid.y - solid.x));
}

fn streamAt(at: WaterPoint) -> WaterLook {
  let current = voxelTypes[at.id].current;
  let point = at.position.xz;
  let speed = length(current.xz);
  let heading = current.xz / max(speed, 1e-6);
  let blur = waterBlur(at.position);
  // The bed raises waves that stand still, and they draw the foam that passes over them into the same lines all day.
  let standing = foamSheet(sheetPlace(point, vec2f(0.8, 0.6), vec2f(3.7), 0.03 * frame.time), sheetLevel(3.7, blur));
  let level = sheetLevel(STREAM_LACE.y, blur);
  // Height counts as distance along the stream, or the foam would be smeared down a slope.
  let afloat = point - heading * (frame.air.place.y + at.position.y);
  let lace = foamSheet(sheetPlace(afloat + 0.025 * standing.zw, heading, STREAM_LACE, speed * frame.time), level);
  let froth = foamSheet(sheetPlace(afloat + 0.012 * standing.wz, heading, vec2f(1.15, 0.7), speed * frame.time), level + 0.5);
  let lines = foamSheet(sheetPlace(point + 0.03 * standing.zw, heading, vec2f(11.0, 2.3), 0.0), sheetLevel(2.3, blur)).y;
  let white = max(current.w, 0.85 * wakeAt(at.position, heading, voxelTypes[at.id].surf));
  let churned = white * (0.8 - 0.1 * white) * max(0.95 + 0.16 * standing.y + 0.2 * lines, 0.0);
  let amount = min(churned, 0.66) + 0.3 * min(speed, 1.0) * saturate(lines - 0.1) * (1.0 - white);

  // Glassy runs lie between the riffles.
  let rough = 0.075 * min(speed, 1.5) * clamp(1.0 + 0.5 * lines, 0.4, 1.8) + 0.14 * white;
  var waves = Waves(0.5 * white * (0.3 * lace.zw + 0.3 * froth.zw + 0.25 * standing.zw - 0.7 * heading), 0.0, 0.0);
  waves = withWaves(waves, sheetPlace(point, vec2f(0.6, 0.8), vec2f(4.3), 0.1 * frame.time), vec2f(0.6, 0.8), sheetLevel(4.3, blur), rough);
  waves = withWaves(waves, sheetPlace(point, vec2f(-0.8, 0.6), vec2f(1.7), 0.08 * frame.time), vec2f(-0.8, 0.6), sheetLevel(1.7, blur), rough);
  // The faces of ripples show the bed, and their backs lie flat and flash with the sky. The two are kept apart, as their mean is a dull grey.
  let away = normalize(at.position).xz;
  let back = smoothstep(-0.1, 0.25, -dot(waves.slope, away) / (rough + 1e-4));
  waves.slope = mix(waves.slope + FACING * min(speed, 1.0) * away, 0.15 * waves.slope, back);
  waves.unseen *= 0.1;
  // A slope of water is a flight of voxels, whose risers must not show.
  let water = clearWater(at, select(UP, at.normal, at.normal.y < -0.5), waves);
  // Foam has a keen edge, as a thin film of it would only smear the bed. Even the thickest is pitted with bubbles.
  let thickness = 0.7 * (lace.x - 0.5) + 0.9 * (froth.x - 0.5) + 1.3 * amount - 0.64;
  let bubbles = foamSheet(sheetPlace(afloat, heading, vec2f(2.1, 1.3), speed * frame.time) + 0.02 * froth.zw, level - 1.0).x;
  let keen = (0.3 * saturate(8.0 * thickness) + 0.7 * saturate(1.2 * thickness)) * saturate(1.5 * bubbles + 0.7 * thickness - 0.45);
  let foam = mix(keen, amount * amount, saturate(level / 2.0 - 2.0));
  var look = withFoam(water, foam, BUBBLY + 0.5 * voxelTypes[at.id].albedo, smoothstep(0.55, 0.75, amount));
  look.carried = current.xyz * (frame.time - frame.previousTime);
  return look;
}

// A fall is a bundle of ropes. The heading of each voxel is the way that its side of the rope faces.
fn fallAt(at: WaterPoint) -> WaterLook {
  let current = voxelTypes[at.id].current;
  let toEye = -normalize(at.position.xz + vec2f(1e-6, 0.0));
  var heading = normalize(current.xz + vec2f(1e-6, 0.0));
  heading *= select(1.0, -1.0, dot(at.normal.xz, heading) < -0.5);
  let place = frame.air.place + at.position;
  let across = select(place.x, place.z, abs(heading.x) > abs(heading.y) + 0.3);
  let down = place.y - current.y * frame.time;
  let level = sheetLevel(FALL_LACE.y, 0.6 * length(at.position) * frame.outputPixelAngle);
  // Gouts of water run down it, each drawn out into strands.
  let gouts = foamSheet(vec2f(down / 9.0, across / 4.3), level - 1.2);
  let strands = foamSheet(vec2f(down, across + 0.015 * gouts.z) / FALL_LACE, level - 0.7);
  let drops = foamSheet(vec2f(down / 2.3, across / 0.9), level);
  // A rope is thin towards its outline, whichever way it is seen from.
  let thick = smoothstep(0.2, 0.95, abs(dot(heading, toEye)));
  let amount = current.w * mix(0.76, 1.0, thick) * (0.6 + 0.19 * gouts.y);
  let seen = 1.0 - saturate(level / 3.0 - 1.5);
  let foam = saturate(amount + seen * (0.62 * (strands.x - 0.5) + 0.3 * (gouts.x - 0.5) + 0.3 * (drops.x - 0.5) + 0.07 * drops.y));
  // Glassy water is still curving over the lip, and so faces the sky.
  let aside = 0.22 * (gouts.w + strands.z);
  let up = mix(1.6, 0.4, current.w) + 0.25 * gouts.z;
  let normal = normalize(vec3f(heading.x - heading.y * aside, up, heading.y + heading.x * aside));
  // Most of it is a veil, through which the rock shows. Only its thickest gouts are white.
  let albedo = mix(0.6 * at.bed + VEIL, SPRAY_GAIN * FOAM_ALBEDO, foam * foam);
  let carried = vec3f(0.0, current.y * (frame.time - frame.previousTime), 0.0);
  return WaterLook(normal, at.roughness, saturate(7.0 * foam - 0.9), albedo, 1.0, carried);
}
`,
};
