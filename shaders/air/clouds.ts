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
const CLOUD_DEPTH = 0.64;
const CLOUD_MAP = f32(WEATHER_METRES) / 1000.0;
// Smaller than the Earth's, so that the layer meets the horizon before the map has repeated often.
const PLANET_RADIUS = 900.0;
// The share of light that a kilometre of dense cloud scatters, and how far off clouds fade into the sky.
const CLOUD_DENSITY = 42.0;
const CLOUD_VISIBILITY = 20.0;

fn distanceToHeight(direction: vec3f, height: f32) -> f32 {
  return 2.0 * height / (direction.y + sqrt(square(direction.y) + 2.0 * height / PLANET_RADIUS));
}

// Above 0 inside a cloud, which has a flat base and a round top. The y of "p" is measured from the base.
fn cloudBulk(p: vec3f, spread: f32) -> f32 {
  let height = p.y / CLOUD_DEPTH;
  return (weatherAt(p.xz / CLOUD_MAP).x - 1.0 + spread) / max(spread, 0.25) * 1.25 - height * (0.75 + 0.55 * height) + 0.08 -
    0.5 * square(saturate(1.0 - 7.0 * height));
}

fn cloudWear(p: vec3f) -> f32 {
  return (1.0 - billowAt(p * (10.0 / CLOUD_MAP))) * mix(0.75, 0.85, saturate(p.y * 4.0));
}

// Small heaps on the large ones, and smaller on those. About 0 on average.
fn cloudKnobs(p: vec3f) -> f32 {
  return 0.42 * billowAt(p * (31.0 / CLOUD_MAP)) + 0.2 * billowAt(p.zxy * (89.0 / CLOUD_MAP)) - 0.31;
}

// The light of the clouds in a direction, and the share of the sky behind that shows through.
fn marchClouds(direction: vec3f, steps: u32, random: f32) -> vec4f {
  let air = frame.atmosphere;
  let towardsLight = saturate(dot(direction, air.lightDirection));
  // The sun is seen through a gap for as long as it shines on the camera.
  let gap = smoothstep(0.93, 0.998, towardsLight) * (1.0 - underCloud(vec3f(0.0))) * saturate(5.0 - 5.0 * air.clouds);
  let spread = air.clouds * (0.8 + 1.1 * square(air.clouds)) * (1.0 - gap) - 0.05 * gap;
  let forwards = 1.0 + 0.6 * pow(towardsLight, 4.0) + 2.5 * pow(towardsLight, 40.0);
  let skylight = mix(air.zenith, air.horizon, 0.45) + air.glow * 0.12 * (0.4 + towardsLight);
  let start = distanceToHeight(direction, CLOUD_BASE);
  let end = distanceToHeight(direction, CLOUD_BASE + CLOUD_DEPTH);
  let least = (0.7 + 0.1 * start) / f32(steps);
  var sum = vec4f(0.0, 0.0, 0.0, 1.0);
  var t = start + least * random;
  for (var i = 0u; i < steps && t < end && sum.a > 0.03; i++) {
    let over = frame.air.cloudPlace.xz * 0.001 + direction.xz * t;
    let p = vec3f(over.x, CLOUD_DEPTH * (t - start) / (end - start), over.y);
    let bulk = cloudBulk(p, spread);
    var inside = bulk;
    // Noise is read only where it may yet leave some cloud.
    if (inside > -0.2) { inside -= cloudWear(p); }
    var knobs = 0.0;
    if (inside > -0.2) { knobs = cloudKnobs(p); }
    inside += knobs;
    if (inside > 0.0) {
      let near = p + air.lightDirection * 0.11;
      // A knob is bright on the side where the cloud thins towards the light.
      let facing = saturate(0.25 + 4.0 * (cloudKnobs(p + air.lightDirection * 0.03) - knobs));
      let shade = 2.4 * saturate(2.2 * (cloudBulk(near, spread) - cloudWear(near)) + 0.1) + 0.8 * facing +
        2.4 * saturate(1.6 * cloudBulk(p + air.lightDirection * 0.4, spread) - 0.6);
      // The second term stands for light that has been scattered many times.
      let sunlit = 0.42 * exp(-shade) * forwards + 0.12 * exp(-0.35 * shade);
      let light = air.lightColour * sunlit + skylight * (mix(0.46, 0.8, saturate(p.y * 2.2 + 0.5 - inside * 1.2)) + 0.45 * knobs);
      // Tops are crisp. Bases are ragged and thin, and so are the scraps round a cloud.
      let density = saturate(inside * mix(1.3, 6.0, saturate(p.y * 3.5))) * square(smoothstep(0.15, 0.62, bulk)) * CLOUD_DENSITY;
      let stopped = sum.a * (1.0 - exp(-density * least));
      sum += vec4f(light, -1.0) * stopped;
    }
    // Far from any cloud, steps are long. They differ from ray to ray, or where they land in a cloud would show as bands.
    t += least * (1.0 + (3.5 + 3.0 * random) * saturate(-inside * 1.2));
  }
  // What the march left of a nearly opaque cloud would let the sun's disc through.
  let cover = saturate((1.0 - sum.a) / 0.97) * exp(-square(start / CLOUD_VISIBILITY));
  return vec4f(sum.rgb / max(1.0 - sum.a, 1e-4) * cover, 1.0 - cover);
}

// How much of the sky is hidden by the thin streaks far above them.
fn cirrus(direction: vec3f) -> f32 {
  let p = (frame.air.cloudPlace.xz * 0.001 + direction.xz / (direction.y + 0.12) * 6.0) / CLOUD_MAP;
  let bend = weatherAt(p * 0.25 + 0.3).x;
  let streaks = billowAt(vec3f(dot(p, vec2f(0.8, 0.5)), dot(p, vec2f(-3.5, 5.5)) + 0.25 * bend, 0.3));
  return square(bend * streaks) * saturate(frame.atmosphere.clouds * 3.0) * smoothstep(0.02, 0.3, direction.y) * 0.3;
}
`,
};
