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
const BUBBLY = vec3f(0.05, 0.06, 0.055);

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
  let white = max(current.w, 0.75 * wakeAt(at.position, heading, voxelTypes[at.id].surf));
  let amount = min(white * max(0.9 + 0.2 * standing.y + 0.24 * lines, 0.0), 0.8) + 0.24 * min(speed, 1.0) * saturate(lines - 0.4) * (1.0 - white);

  let rough = 0.075 * min(speed, 1.5) + 0.14 * white;
  // Ripples too small to draw turn their faces to the eye, which so sees less sky and more of the bed.
  let facing = 1.2 * rough * normalize(at.position).xz;
  var waves = Waves(facing + 0.5 * white * (0.3 * lace.zw + 0.3 * froth.zw + 0.25 * standing.zw - 0.7 * heading), 0.0, 0.0);
  waves = withWaves(waves, sheetPlace(point, vec2f(0.6, 0.8), vec2f(5.9), 0.1 * frame.time), vec2f(0.6, 0.8), sheetLevel(5.9, blur), rough);
  waves = withWaves(waves, sheetPlace(point, vec2f(-0.8, 0.6), vec2f(1.9), 0.08 * frame.time), vec2f(-0.8, 0.6), sheetLevel(1.9, blur), rough);
  // A slope of water is a flight of voxels, whose risers must not show.
  let water = clearWater(at, select(UP, at.normal, at.normal.y < -0.5), waves);
  let foam = foamOn(0.5 + 0.85 * (lace.x - 0.5) + 0.8 * (froth.x - 0.5), amount, level);
  // Even the thickest is pitted with bubbles.
  var look = withFoam(water, foam * saturate(0.9 + 0.13 * froth.y), BUBBLY + 0.3 * voxelTypes[at.id].albedo, 0.0);
  look.carried = current.xyz * (frame.time - frame.previousTime);
  return look;
}

fn fallAt(at: WaterPoint) -> WaterLook {
  let current = voxelTypes[at.id].current;
  let heading = normalize(current.xz + vec2f(1e-6, 0.0));
  let place = frame.air.place + at.position;
  let across = dot(place.xz, vec2f(-heading.y, heading.x));
  let down = place.y - current.y * frame.time;
  let level = sheetLevel(FALL_LACE.y, 0.6 * length(at.position) * frame.outputPixelAngle);
  // Ropes keep their places, and tassels of spray run down them.
  let ropes = foamSheet(vec2f(place.y / 60.0, across / 3.1), level);
  let tassels = foamSheet(vec2f(down / 5.0, across / 2.7), level);
  let strands = foamSheet(vec2f(down, across + 0.015 * tassels.z) / FALL_LACE, level - 0.7);
  let amount = min(current.w * max(1.05 + 0.2 * ropes.y + 0.16 * tassels.y, 0.0), 0.88);
  let foam = foamOn(0.5 + 0.95 * (strands.x - 0.5) + 0.45 * (tassels.x - 0.5), amount, level - 1.0);
  // The sheet's voxels face along the axes, and the sheet itself the way that it was thrown.
  let aside = 0.3 * (ropes.z + tassels.w);
  let normal = normalize(vec3f(heading.x - heading.y * aside, 0.6 + 0.25 * tassels.y, heading.y + heading.x * aside));
  return WaterLook(normal, at.roughness, saturate(1.7 * foam + 0.25 * amount), mix(0.3 * FOAM_ALBEDO, FOAM_ALBEDO, foam), 1.0, vec3f(0.0, current.y * (frame.time - frame.previousTime), 0.0));
}
`,
};
