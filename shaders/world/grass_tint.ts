import type { ShaderModule } from "../link.ts";
import { PATTERN_PERIOD } from "../patterns/types.ts";
import { volumeSpaces } from "./volumes.ts";

/** No blade is drawn past this many times the radius within which all are. */
export const GRASS_FADE = 5;

/** The colours that blades and the ground under them share, so that one can thin into the other unseen. */
export const grassTint: ShaderModule = {
  uses: [volumeSpaces],
  code: /* wgsl */ `
// Drifts of lush and dry grass, a few metres across. "place" is a pattern position, and the waves repeat with it.
// Gives a colour multiplier, and a share from 0 to 1 of the blades' range of heights.
fn grassDrift(place: vec2f) -> vec4f {
  let p = place * (2.0 * PI / ${PATTERN_PERIOD}.0);
  let bent = p + 0.07 * sin(p.yx * vec2f(17.0, 13.0)) + 0.025 * sin(p.yx * vec2f(53.0, 61.0) + p * 20.0);
  let dry = sin(dot(bent, vec2f(7.0, 4.0))) * 0.5 + sin(dot(bent, vec2f(-11.0, 16.0))) * 0.3 +
    sin(dot(bent, vec2f(37.0, 23.0))) * 0.2;
  let tall = sin(dot(bent, vec2f(-19.0, 9.0))) * 0.5 + sin(dot(bent, vec2f(47.0, 59.0))) * 0.5;
  return vec4f(1.0 + dry * vec3f(0.3, 0.12, 0.08) - tall * 0.08, saturate(0.5 + 0.4 * tall - 0.25 * dry));
}

// Blades from afar: mostly their upper halves, with the shade between them.
fn grassFromAfar(grass: Grass) -> vec3f { return mix(grass.base, grass.tip, 0.62) * 0.78; }

// Ground that faces up by "up", as it looks under grass. "blended" is 0 where blades are drawn and the ground lies in
// their shade, and 1 where its colour stands in for them.
fn grassedAlbedo(grass: Grass, albedo: vec3f, up: f32, blended: f32) -> vec3f {
  let cover = (1.0 - exp(-grass.density * grass.width * (grass.height.x + grass.height.y))) * smoothstep(0.3, 0.7, up);
  let fromAfar = mix(grassFromAfar(grass), grass.flower, grass.flowers * 0.45);
  return mix(albedo, mix(grass.base * 0.6, fromAfar, blended), cover * mix(0.7, 0.9, blended));
}

const GRASS_FADE = ${GRASS_FADE}.0;

fn grassBlending(distance: f32) -> f32 { return smoothstep(0.1, 0.75, distance / (frame.grassRadius * GRASS_FADE)); }
`,
};
