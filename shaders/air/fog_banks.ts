import { skyLight } from "../light/sky.ts";
import type { ShaderModule } from "../link.ts";
import { weather } from "./weather.ts";

/** Fog that lies in drifting banks and wisps. Only the camera's own rays are worth this; to the others, fog is even. */
export const fogBanks: ShaderModule = {
  uses: [skyLight, weather],
  code: /* wgsl */ `
// The banks repeat after this distance. Upwards they do so after this many of the fog's heights.
const BANK_METRES = f32(WEATHER_METRES) / 32.0;
const BANK_HEIGHTS = 9.0;
// Where on a line of sight the fog is looked at. What lies just before a hillside is what shows as wisps on it.
const BANK_SHARES = vec3f(0.35, 0.7, 0.96);
const FURTHEST_BANK = 1500.0;

// How many times as thick as usual the fog is at a point.
fn bankAt(position: vec3f) -> f32 {
  let place = frame.air.place + position - 0.25 * frame.air.blown;
  let p = vec3f(place.xz / BANK_METRES, place.y / (BANK_HEIGHTS * frame.atmosphere.fogHeight));
  let wide = noiseAt(p);
  return 2.6 * smoothstep(0.52, 1.02, wide.x + 0.42 * billowAt(p * vec3f(4.0, 4.0, 2.0) + wide.yzw * 0.35));
}

// The same for a whole line of sight.
fn banksAlong(direction: vec3f, distance: f32) -> f32 {
  if (frame.atmosphere.fog == 0.0) { return 1.0; }
  let reach = min(distance, FURTHEST_BANK);
  var sum = 0.0;
  for (var i = 0; i < 3; i++) { sum += bankAt(direction * reach * BANK_SHARES[i]); }
  // The fog at hand is always what the scene asks for.
  return mix(1.0, sum / 3.0, 0.9 * smoothstep(10.0, 150.0, distance));
}
`,
};
