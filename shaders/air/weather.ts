import { frame } from "../frame.ts";
import { constants, type ShaderModule } from "../link.ts";
import { AirLayout } from "./layout.ts";

/** The noise of the weather, and what it does to sunlight: the shadows of clouds, and the net of light under waves. */
export const weather: ShaderModule = {
  uses: [frame],
  bindings: {
    weatherMap: { kind: "texture", sample: "float" },
    billows: { kind: "texture", sample: "float", volume: true },
    repeatSampler: { kind: "sampler" },
  },
  code: constants(AirLayout) + /* wgsl */ `
// Shadows are smaller than the clouds that are seen, so that several cross one valley.
const SHADOW_METRES = f32(WEATHER_METRES) / 4.0;

fn weatherAt(uv: vec2f) -> vec2f { return textureSampleLevel(weatherMap, repeatSampler, uv, 0.0).xy; }
fn noiseAt(uvw: vec3f) -> vec4f { return textureSampleLevel(billows, repeatSampler, uvw, 0.0); }
fn billowAt(uvw: vec3f) -> f32 { return noiseAt(uvw).x; }

// From 0 in the open to 1 in the shadow of a cloud.
fn underCloud(position: vec3f) -> f32 {
  let air = frame.atmosphere;
  let place = frame.air.cloudPlace + position;
  let ground = place.xz - air.lightDirection.xz * place.y;
  return smoothstep(0.0, 0.16, weatherAt(ground / SHADOW_METRES).y - 1.0 + air.clouds * 1.1);
}

// The share of the sun's light that the clouds let through.
fn pastClouds(position: vec3f) -> f32 { return 1.0 - frame.atmosphere.cloudShadows * underCloud(position); }

// How waves gather the sun's light at a depth; 1 on average. It is brightest where two drifting fields of noise agree.
fn caustics(position: vec3f, depth: f32) -> f32 {
  let light = frame.atmosphere.lightDirection;
  let place = frame.air.place + position;
  let p = (place.xz - light.xz * place.y) * 0.5;
  let pace = frame.time * 0.05;
  let apart = billowAt(vec3f(p, pace)) - billowAt(vec3f(p.yx * 0.75 + 0.37, 0.5 - pace));
  let blur = saturate(length(position) * frame.outputPixelAngle * 12.0);
  let strength = smoothstep(0.0, 0.4, depth) * (1.0 - blur) * saturate(frame.atmosphere.waves);
  return mix(1.0, 0.55 + 2.6 * exp2(-abs(apart) * 28.0), strength);
}
`,
};
