import type { ShaderModule } from "../link.ts";
import { weather } from "./weather.ts";

/**
 * A layer of heaped clouds, which rays march through. A map gives their plan and solid noise wears their edges, after
 * Schneider, "The Real-Time Volumetric Cloudscapes of Horizon Zero Dawn", 2015. Lengths here are kilometres.
 */
export const clouds: ShaderModule = {
  uses: [weather],
  code: /* wgsl */ `
const CLOUD_BASE = 1.3;
const CLOUD_DEPTH = 1.0;
const CLOUD_MAP = f32(WEATHER_METRES) / 1000.0;
// Smaller than the Earth's, so that the layer meets the horizon before the map has repeated often.
const PLANET_RADIUS = 900.0;
// The share of light that a kilometre of dense cloud scatters, and how far off clouds fade into the sky.
const CLOUD_DENSITY = 42.0;
const CLOUD_VISIBILITY = 22.0;

fn distanceToHeight(direction: vec3f, height: f32) -> f32 {
  return 2.0 * height / (direction.y + sqrt(square(direction.y) + 2.0 * height / PLANET_RADIUS));
}

// How far "p" lies under the smooth dome of a cloud, which is taller the wider it is. Its y is measured from the base.
fn cloudBulk(p: vec3f, level: f32) -> f32 {
  let plan = (weatherAt(p.xz / CLOUD_MAP).x - level) * 1.6;
  return min(plan, 0.75) - p.y * (0.42 + 0.5 * p.y);
}

// Heaps on the dome, knobs on those, and fraying on those: each about 0 on average. The heaps' yzw bend the other two into wisps.
fn cloudHeaps(p: vec3f) -> vec4f { return 0.55 * (noiseAt(p * (9.0 / CLOUD_MAP)) - 0.5); }
fn cloudKnobs(p: vec3f) -> f32 { return 0.27 * (billowAt(p * (29.0 / CLOUD_MAP)) - 0.5); }
fn cloudFraying(p: vec3f) -> f32 { return 0.15 * (billowAt(p.zxy * (83.0 / CLOUD_MAP)) - 0.5); }

// The light of a cloud at a point, and its density there. Outside one, the density is less than 0, and the more so the further off.
fn cloudAt(p: vec3f, level: f32, forwards: f32, skylight: vec3f) -> vec4f {
  let bulk = cloudBulk(p, level);
  // Noise is read only where it may yet leave some cloud.
  if (bulk < -0.14) { return vec4f(bulk + 0.05); }
  let heaps = cloudHeaps(p);
  if (bulk + heaps.x < -0.07) { return vec4f(bulk + heaps.x); }
  // Tops are crisp and knobbly. Low down, and in the scraps round a cloud, it is thin and torn.
  let firm = smoothstep(0.08, 0.4, p.y + 0.5 * bulk);
  let bent = p + heaps.yzw * mix(0.9, 0.2, firm);
  let knobs = cloudKnobs(bent);
  let fraying = cloudFraying(bent);
  let overBase = p.y - 0.03 + 0.35 * knobs + 0.5 * fraying;
  let inside = min(bulk + heaps.x + knobs + fraying, overBase);
  if (inside <= 0.0) { return vec4f(inside); }
  let sun = frame.atmosphere.lightDirection;
  let near = p + sun * 0.13;
  // A knob is bright on the side where the cloud thins towards the light.
  let facing = saturate(0.2 + 12.0 * (cloudKnobs(bent + sun * 0.035) - knobs) - 6.0 * fraying);
  let shade = 1.05 * facing * firm + 2.2 * saturate(8.0 * (cloudBulk(near, level) + cloudHeaps(near).x + knobs)) +
    2.6 * saturate(5.0 * cloudBulk(p + sun * 0.4, level));
  // The second term stands for light that has been scattered many times.
  let sunlit = 0.29 * exp(-shade) * forwards + 0.075 * exp(-0.45 * shade);
  // The more clouds there are, the less light finds its way under each.
  let under = mix(0.56, 0.36, smoothstep(0.3, 0.7, frame.atmosphere.clouds));
  let open = mix(under, 0.92, saturate(0.7 + p.y - 3.0 * bulk)) + (1.6 * knobs + 0.45 * heaps.x) * mix(0.5, 1.0, firm);
  let density = saturate(inside * mix(5.0, 30.0, firm)) * square(saturate(0.38 + 2.8 * (bulk + 0.5 * p.y)));
  return vec4f(frame.atmosphere.lightColour * sunlit + skylight * open, density * CLOUD_DENSITY);
}

// The light of the clouds in a direction, and the share of the sky behind that shows through.
fn marchClouds(direction: vec3f, steps: u32, random: f32) -> vec4f {
  let air = frame.atmosphere;
  let towardsLight = saturate(dot(direction, air.lightDirection));
  // The sun is seen through a gap for as long as it shines on the camera.
  let gap = smoothstep(0.93, 0.998, towardsLight) * (1.0 - underCloud(vec3f(0.0))) * saturate(5.0 - 5.0 * air.clouds);
  let share = clamp(air.clouds * (0.8 + 0.2 * square(air.clouds)) * (1.0 - gap), 0.002, 0.995);
  let level = 0.5 - log(share / (1.0 - share)) / f32(CLOUD_ODDS);
  let forwards = 1.0 + 0.6 * pow(towardsLight, 4.0) + 2.5 * pow(towardsLight, 40.0);
  // Under an overcast, what lights a cloud is less the blue sky than the sunlight that seeps through the others.
  let seeping = air.lightColour * smoothstep(0.55, 1.0, air.clouds) * (0.15 + 0.6 * saturate(air.lightDirection.y));
  let skylight = mix(air.zenith, air.horizon, 0.3) + air.glow * 0.1 * (0.4 + towardsLight) + seeping;
  let start = distanceToHeight(direction, CLOUD_BASE);
  let end = distanceToHeight(direction, CLOUD_BASE + CLOUD_DEPTH);
  let least = (0.7 + 0.1 * start) / f32(steps);
  var sum = vec4f(0.0, 0.0, 0.0, 1.0);
  var t = start + least * random;
  for (var i = 0u; i < steps && t < end && sum.a > 0.03; i++) {
    let over = frame.air.cloudPlace.xz * 0.001 + direction.xz * t;
    let p = vec3f(over.x, CLOUD_DEPTH * (t - start) / (end - start), over.y);
    let cloud = cloudAt(p, level, forwards, skylight);
    // No one step stops all the light, or long ones would show as grain.
    let depth = max(cloud.a * least, 0.0);
    if (depth > 0.0) { sum += vec4f(cloud.rgb, -1.0) * sum.a * depth / (1.0 + depth * 1.1); }
    // Far from any cloud, steps are long. They differ from ray to ray, or where they land in a cloud would show as bands.
    t += least * (1.0 + (4.5 + 3.0 * random) * saturate(-cloud.a * 5.0));
  }
  // What the march left of a nearly opaque cloud would let the sun's disc through.
  let cover = saturate((1.0 - sum.a) / 0.97) * exp(-square(start / CLOUD_VISIBILITY));
  return vec4f(sum.rgb / max(1.0 - sum.a, 1e-4) * cover, 1.0 - cover);
}

// How much of the sky is hidden by the thin streaks far above them.
fn cirrus(direction: vec3f) -> f32 {
  let p = (frame.air.cloudPlace.xz * 0.001 + direction.xz / (direction.y + 0.12) * 6.0) / CLOUD_MAP;
  let wide = noiseAt(vec3f(p * 0.4, 0.7));
  let along = vec2f(dot(p, vec2f(0.8, 0.5)), dot(p, vec2f(-1.7, 2.7))) + wide.yz * 0.7;
  let streaks = noiseAt(vec3f(along, 0.3));
  let fibres = billowAt(vec3f(along * vec2f(5.0, 7.0) + streaks.yz * 0.6, 0.1));
  let thickness = saturate(1.5 * wide.x + 0.75 * streaks.x + 0.33 * fibres - 1.18);
  return thickness * sqrt(thickness) * saturate(frame.atmosphere.clouds * 3.0) * smoothstep(0.02, 0.25, direction.y) * 0.45;
}
`,
};
