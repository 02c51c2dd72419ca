import { waterAbsorption } from "../light/water.ts";
import type { ShaderModule } from "../link.ts";
import { waterLook } from "./look.ts";
import { swell } from "./swell.ts";

/** The look of a sea, and of the rocks that it washes. */
export const surf: ShaderModule = {
  uses: [waterLook, swell, waterAbsorption],
  code: /* wgsl */ `
// The sheet of foam is laid at these three widths.
const LACE_METRES = vec3f(13.0, 5.3, 1.7);
const FOAM_SPEED = 0.2;
// Foam sways towards a crest by so many metres for each unit of its slope.
const FOAM_SWAY = 1.1;
// A swell is shaded as if it were so many times steeper, or from above it would not show.
const SWELL_STEEPENING = 1.35;
// The shares of its albedo that deep water sends back: in a trough, on a crest, and when it is full of bubbles.
const SEA_GLOW = vec3f(0.055, 0.2, 0.6);
// Light that has come through less water is greener.
const THIN_WATER = vec3f(1.9, 1.08, 0.98);
// White water climbs a rock by up to so many of the swell's heights.
const CLIMB = 1.3;

fn seaAt(at: WaterPoint) -> WaterLook {
  let position = at.position;
  let blur = waterBlur(position);
  let ruffled = ruffling(position);
  var swell = Swell(MEAN_SWELL, vec2f(0.0), 0.5);
  var carried = vec3f(waveHeading(0.0) * FOAM_SPEED * (frame.time - frame.previousTime), 0.0).xzy;
  var onLevel = position;
  if (withinSwell(position, 0.0)) {
    swell = swellAt(position.xz, frame.time, blur);
    let before = swellAt(position.xz, frame.previousTime, blur);
    carried += vec3f((swell.slope - before.slope) * FOAM_SWAY, (swell.height - before.height) * swellHeight(position.xz)).xzy;
    onLevel.y = frame.horizon.waterLevel;
  }

  // Where a river has run into the sea, only its foam is left.
  let id = select(at.id, frame.horizon.water, any(voxelTypes[at.id].current.xz != vec2f(0.0)));
  let reach = voxelTypes[id].surf;
  var shore = vec2f(0.0);
  for (var i = 0u; i < select(0u, 2u * frame.one, reach > 0.0); i++) {
    shore = vec2f(shore.y, sqrt(solidShare(onLevel, reach * select(0.7, 0.17, i == 1u))));
  }
  let afloat = position.xz - swell.slope * FOAM_SWAY;
  var waves = windWaves(vec3f(afloat.x, position.y, afloat.y), 0.55 + 0.75 * ruffled);
  waves.slope += SWELL_STEEPENING * swell.slope;
  let gone = frame.time * FOAM_SPEED;
  let heading = waveHeading(0.0);
  let clots = foamSheet(sheetPlace(afloat, heading, vec2f(47.0, 31.0), gone), sheetLevel(31.0, blur));
  let swirled = afloat + 0.16 * clots.zw;
  let level = sheetLevel(LACE_METRES.x, blur);
  let coarse = foamSheet(sheetPlace(swirled, heading, LACE_METRES.xx, gone), level);
  let fine = foamSheet(sheetPlace(swirled, heading, LACE_METRES.yy, gone), sheetLevel(LACE_METRES.y, blur));
  let froth = foamSheet(sheetPlace(swirled, heading, LACE_METRES.zz, gone), sheetLevel(LACE_METRES.z, blur));

  // Each crest that comes in throws up more, and between them the old foam lies in rafts.
  let surge = max(0.92 + 0.7 * (swell.height - MEAN_SWELL) + 0.2 * clots.y + 0.3 * (clots.x - 0.5), 0.0);
  let touching = saturate(1.0 - at.behind / (0.2 * reach + 1e-4));
  let wash = (0.5 * sqrt(min(1.6 * shore.x, 1.0)) + 0.56 * shore.y + 0.4 * touching) * surge;
  let gale = smoothstep(3.0, 11.0, length(frame.wind.xz) * frame.atmosphere.waves);
  let whitecap = gale * smoothstep(0.74, 1.16, swell.breaking + 0.03 * clots.y + 0.04 * coarse.y + 0.2 * waves.crest + 0.2 * (ruffled - 0.6));
  let streaks = gale * 0.3 * smoothstep(0.5, 1.0, clots.x + 0.15 * clots.w) * ruffled;
  let amount = min(max(max(wash, whitecap), max(streaks, voxelTypes[at.id].current.w)), 1.1);
  let lace = 0.5 + 0.7 * (coarse.x - 0.5) + 0.5 * (fine.x - 0.5) + 0.3 * (froth.x - 0.5);
  // From close by, even a wisp of it is a web of bubbles.
  let close = saturate(1.0 - 0.5 * sheetLevel(LACE_METRES.z, blur));
  let foam = pow(foamOn(lace, amount, level) + 1e-6, mix(1.0, 2.2 - 1.6 * froth.x, close));

  let bubbles = saturate(1.45 * amount * (0.8 + 0.14 * coarse.y + 0.5 * (clots.x - 0.5)));
  let crest = smoothstep(0.15, 1.0, swell.height + 0.7 * waves.crest);
  let glow = mix(mix(SEA_GLOW.x, SEA_GLOW.y, crest) * (1.15 - 0.3 * ruffled), SEA_GLOW.z, bubbles * bubbles);
  let own = voxelTypes[id].albedo * glow * mix(vec3f(1.0), THIN_WATER, max(bubbles, 0.7 * crest));
  let through = waterTransmittance(id, min(at.behind, 100.0));
  let body = own + at.bed * through * through * (1.0 - bubbles);
  waves.slope += (0.05 * coarse.zw + 0.04 * fine.zw) * amount;
  var look = withFoam(clearWater(at, at.normal, waves), foam, body, max(1.0 - smoothstep(HIDDEN_BED, 0.5, max3(through)), bubbles));
  look.carried = carried;
  return look;
}

// Rock is dark and glossy as high as the sea has lately been, and white water climbs it and drains off in threads.
fn washed(dry: Material, position: vec3f) -> Material {
  if (frame.submergedIn != 0u || !withinSwell(position, CLIMB)) { return dry; }
  let swell = frame.horizon.swell;
  let blur = length(position) * frame.outputPixelAngle;
  let height = swellAt(position.xz, frame.time, blur).height;
  let up = (position.y - frame.horizon.waterLevel) / swell;
  let place = sheetPlace(position.xz, vec2f(1.0, 0.0), vec2f(6.0), 0.0);
  let level = sheetLevel(6.0, blur);
  let threads = foamSheet(place + (position.y + frame.air.place.y + 0.5 * frame.time) * vec2f(0.045, 0.07), level);
  let patches = foamSheet(sheetPlace(position.xz, vec2f(1.0, 0.0), vec2f(23.0), 0.3 * frame.time), level).y;
  let climb = CLIMB * clamp(0.42 + 1.1 * (height - MEAN_SWELL) + 0.2 * patches, 0.16, 0.9);
  let amount = saturate(1.0 - (up - height * swellHeight(position.xz) / swell) / climb);
  let foam = foamOn(threads.x, 1.15 * amount * amount, level);
  let wet = 1.0 - smoothstep(1.0, 1.0 + 0.8 * CLIMB, up + 0.12 * threads.y);
  var material = dry;
  material.albedo = mix(dry.albedo * (1.0 - 0.45 * wet), FOAM_ALBEDO, foam);
  material.roughness = mix(mix(dry.roughness, min(dry.roughness, ROUGHEST_MIRROR + 0.02), wet), FOAM_ROUGHNESS, foam);
  material.normal = normalize(dry.normal + UP * foam);
  material.ambientOcclusion = mix(dry.ambientOcclusion, 1.0, foam);
  return material;
}
`,
};
