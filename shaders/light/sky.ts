import { clouds } from "../air/clouds.ts";
import { frame } from "../frame.ts";
import type { ShaderModule } from "../link.ts";

/** The sky's light, and the haze and fog of the air. Their colours for the hour come from the CPU, in `frame.atmosphere`. */
export const skyLight: ShaderModule = {
  uses: [frame],
  code: /* wgsl */ `
fn skyGradient(direction: vec3f) -> vec3f {
  let air = frame.atmosphere;
  // Red dies away first, so that a warm horizon meets the blue by way of cream, and not of mauve.
  let low = exp(-vec3f(6.4, 5.4, 4.8) * max(direction.y, 0.0));
  // Rounding can take it below 0, where pow has no value.
  let towardsSun = saturate(dot(direction, air.sunDirection) * 0.5 + 0.5);
  // Air scatters light mostly forwards, and most of all where the path through it is long.
  let glow = pow(towardsSun, 4.0) * (0.03 + 0.45 * low) + pow(towardsSun, 40.0) * 0.2 + pow(towardsSun, 300.0) * 0.5;
  return mix(air.zenith, air.horizon, low) + air.glow * glow;
}

// The mean of the clouds from below. A low sun lights only their sides, which leaves shadows the blue of the sky.
fn cloudColour() -> vec3f {
  let air = frame.atmosphere;
  return air.lightColour * (0.08 + 0.3 * saturate(air.lightDirection.y)) + air.zenith * 0.55 + air.horizon * 0.4;
}

// Under a low sun, an eye sees into the shade better than one exposure can show. So the sky sheds more light than it seems to have.
fn skyGain() -> f32 {
  let height = frame.atmosphere.sunDirection.y;
  return 1.0 + 0.45 * saturate(1.0 + 8.0 * height) * saturate(1.8 - 3.0 * height);
}

// The sky as a source of light: its clouds are spread evenly, and the ground lies below the horizon.
fn skyRadiance(direction: vec3f) -> vec3f {
  let sky = mix(skyGradient(direction), cloudColour(), frame.atmosphere.clouds * 0.6);
  return sky * skyGain() * mix(0.35, 1.0, smoothstep(-0.15, 0.0, direction.y));
}

// Roughly what the whole sky sheds on level ground.
fn skyAmbient() -> vec3f {
  let air = frame.atmosphere;
  return skyGain() * mix(mix(air.zenith, air.horizon, 0.16) + air.glow * 0.05, cloudColour(), air.clouds * 0.6);
}

// The sunlight that dust or mist sends to the eye, most of it onwards (Henyey and Greenstein, 1941).
fn scatteredSun(direction: vec3f) -> vec3f {
  const G = 0.6;
  let spread = 1.0 + G * G - 2.0 * G * dot(direction, frame.atmosphere.lightDirection);
  return frame.atmosphere.lightColour * (0.05 + 0.13 * (1.0 - G * G) / (spread * sqrt(spread)));
}

// A straight way through the air, which starts so many metres above the camera. Its fog is "banks" times as thick as usual.
struct AirPath { start: f32, direction: vec3f, distance: f32, banks: f32 }

// The optical depth of the fog, which is even up to its level, and thins out exponentially above it.
fn fogDepth(path: AirPath) -> f32 {
  let air = frame.atmosphere;
  if (air.fog == 0.0) { return 0.0; }
  let ends = (frame.air.place.y + path.start - air.fogLevel + vec2f(0.0, path.direction.y * path.distance)) / air.fogHeight;
  let thinned = exp(-max(ends, vec2f(0.0)));
  let below = min(ends, vec2f(0.0)) - thinned;
  let rise = ends.y - ends.x;
  return air.fog * path.banks * path.distance * select((below.y - below.x) / rise, thinned.x, abs(rise) < 0.01);
}

// Blue is scattered first, which is what turns far hills blue.
fn hazeTransmittance(distance: f32) -> vec3f { return exp(-distance * frame.atmosphere.haze * vec3f(0.72, 0.95, 1.35)); }
fn airTransmittance(path: AirPath) -> vec3f { return hazeTransmittance(path.distance) * exp(-fogDepth(path)); }

// "sunlit" is the share of the way that the sun reaches, and "open" how much of the sky is seen from it.
fn throughFog(colour: vec3f, path: AirPath, sunlit: f32, open: f32) -> vec3f {
  let air = frame.atmosphere;
  if (air.fog == 0.0) { return colour; }
  let light = (skyAmbient() * 0.7 + air.horizon * 0.08) * open + scatteredSun(path.direction) * sunlit;
  return mix(light * air.fogColour, colour, exp(-fogDepth(path)));
}

fn throughAir(colour: vec3f, path: AirPath, sunlit: f32, open: f32) -> vec3f {
  let passed = hazeTransmittance(path.distance);
  // A little air is as blue as the sky some way up. Only a great deal has the colour of the horizon.
  let haze = skyGradient(normalize(vec3f(path.direction.x, max(path.direction.y, 0.02 + 0.1 * passed.y), path.direction.z)));
  let hazy = mix(haze * mix(0.4 * open, 1.0, sunlit), colour, passed);
  return throughFog(hazy, path, sunlit, open);
}

// The sky's own colours already hold its haze.
fn skyThroughFog(colour: vec3f, path: AirPath, sunlit: f32) -> vec3f {
  return throughFog(colour, AirPath(path.start, path.direction, 20000.0, path.banks), sunlit, 1.0);
}
`,
};

/** The sky as it is seen: with clouds, the sun or moon, and stars. */
export const skyView: ShaderModule = {
  uses: [skyLight, clouds],
  code: /* wgsl */ `
const DISC_RADIUS = 0.011;
// Dust rings the disc with light, which has fallen to half at this angle.
const AUREOLE_RADIUS = 0.022;

fn skyStars(direction: vec3f) -> f32 {
  let p = direction * 160.0;
  let random = unpack4x8unorm(hashPoint(vec3i(floor(p))));
  let radius = max(0.1, frame.outputPixelAngle * 100.0);
  let spot = saturate(1.0 - distance(fract(p), 0.3 + 0.4 * random.xyz) / radius) * square(0.1 / radius);
  return spot * pow(random.w, 24.0) * saturate(direction.y * 5.0);
}

// The sun or moon. A mirror that blurs by some angle spreads its light that wide.
fn skyDisc(direction: vec3f, blur: f32) -> vec3f {
  let fromLight = distance(direction, frame.atmosphere.lightDirection);
  let aureole = 1.0 / (1.0 + square(fromLight / AUREOLE_RADIUS));
  let disc = 30.0 * saturate((DISC_RADIUS - fromLight) / frame.outputPixelAngle + 0.5) + aureole;
  let width = square(blur) + square(DISC_RADIUS);
  let spread = min(0.25 / width, 30.0) * exp(-square(fromLight) / width);
  return frame.atmosphere.lightColour * select(disc, spread, blur > DISC_RADIUS) * step(0.0, direction.y);
}

// Clouds are marched in at most so many steps, the first of which is shortened by "random".
fn skyColour(direction: vec3f, blur: f32, steps: f32, random: f32) -> vec3f {
  let air = frame.atmosphere;
  var colour = skyGradient(direction) + skyDisc(direction, blur);
  if (air.stars > 0.0) { colour += air.stars * skyStars(direction); }
  if (direction.y <= 0.0 || air.clouds <= 0.0) { return colour; }
  // A rough mirror would show each cloud as noise, so it shows their mean.
  let evened = smoothstep(0.02, 0.09, blur);
  var clouds = vec4f(cloudColour(), 0.0) * air.clouds * 0.45 + vec4f(0.0, 0.0, 0.0, 1.0 - air.clouds * 0.45);
  if (evened < 1.0) { clouds = mix(marchClouds(direction, u32(max(steps * frame.air.cloudEffort, 4.0)), random), clouds, evened); }
  let clear = mix(colour, air.lightColour * 0.28 + air.horizon * 0.5, cirrus(direction));
  // An overcast sky has no blue left between its clouds, until it meets the haze.
  let overcast = smoothstep(0.7, 1.0, air.clouds) * smoothstep(0.0, 0.06, direction.y);
  return mix(clear, cloudColour() * 0.8, overcast) * clouds.a + clouds.rgb;
}
`,
};
