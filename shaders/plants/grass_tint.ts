import { FLOWER_HEADS, GRASS_FORMS } from "@coppice/voxel/material";
import { constants, type ShaderModule } from "../link.ts";
import { PATTERN_PERIOD } from "../patterns/types.ts";
import { volumeSpaces } from "../world/volumes.ts";

/** No blade of short grass is drawn past this many times the radius within which all are. */
export const GRASS_FADE = 5;
/** Tall plants are drawn up to this many times as far. */
export const MOST_FADE_STRETCH = 3;

const numbered = (prefix: string, names: readonly string[]) =>
  constants(Object.fromEntries(names.map((name, i) => [`${prefix}_${name.toUpperCase()}`, i])));

/** The colours that blades and the ground under them share, so that one can thin into the other unseen. */
export const grassTint: ShaderModule = {
  uses: [volumeSpaces],
  code: numbered("FORM", GRASS_FORMS) + numbered("HEAD", FLOWER_HEADS) + /* wgsl */ `
// Drifts of lush and dry grass, a few metres across. "place" is a pattern position, and the waves repeat with it.
// Gives a colour multiplier, and a share from 0 to 1 of the blades' range of heights.
fn grassDrift(place: vec2f) -> vec4f {
  let p = place * (2.0 * PI / ${PATTERN_PERIOD}.0);
  let bent = p + 0.07 * sin(p.yx * vec2f(17.0, 13.0)) + 0.025 * sin(p.yx * vec2f(53.0, 61.0) + p * 20.0);
  let dry = sin(dot(bent, vec2f(7.0, 4.0))) * 0.5 + sin(dot(bent, vec2f(-11.0, 16.0))) * 0.3 +
    sin(dot(bent, vec2f(37.0, 23.0))) * 0.2;
  let tall = sin(dot(bent, vec2f(-19.0, 9.0))) * 0.5 + sin(dot(bent, vec2f(47.0, 59.0))) * 0.5;
  return vec4f(1.0 + dry * vec3f(0.24, 0.12, 0.1) - tall * 0.08, saturate(0.5 + 0.4 * tall - 0.25 * dry));
}

// A flower that has gone brown.
fn spent(flower: vec3f) -> vec3f { return min(max3(flower), 0.25) * vec3f(0.75, 0.47, 0.26); }

// Leaves from afar: mostly their upper halves, with the shade between them.
fn grassFromAfar(grass: Grass) -> vec3f { return mix(grass.base, grass.tip, 0.62) * 0.7; }

// The same with a share of them in flower. Massed flowers hide the grass under them, a shrub's crowd its top, and a
// fern's are its withered fronds.
fn floweringFromAfar(grass: Grass, flowers: f32) -> vec3f {
  let shown = select(0.45 + 4.5 * flowers, 0.8, grass.form >= FORM_SHRUB);
  return mix(grassFromAfar(grass), grass.flower * select(1.0, 0.62, grass.form >= FORM_SHRUB), min(flowers * shown, 0.8));
}

// The share of ground that faces up by "up" which its plants hide. Moss is too short to hide any.
fn grassCover(grass: Grass, up: f32) -> f32 {
  let area = grass.density * grass.width * (grass.height.x + grass.height.y) * f32(grass.form != FORM_MOSS);
  return (1.0 - exp(-area)) * smoothstep(0.3, 0.7, up);
}

// Such ground, as it looks under its plants. "blended" is 0 where they are drawn and the ground lies in their shade, and
// 1 where its colour stands in for them.
fn grassedAlbedo(grass: Grass, albedo: vec3f, up: f32, blended: f32) -> vec3f {
  // Fronds make a roof, and the shade under it is deeper.
  let plants = mix(grass.base * select(0.95, 0.3, grass.form == FORM_FROND), floweringFromAfar(grass, grass.flowers), blended);
  return mix(albedo, plants, grassCover(grass, up) * mix(0.7, 0.9, blended));
}

// Grass that a gust has bowed shows the pale sides of its blades. This multiplies its colour, and averages about 1.
fn gustSheen(grass: Grass, gust: f32) -> f32 {
  let give = saturate(length(frame.wind) * grass.height.y / max(grass.stiffness, 0.05));
  return 1.0 + 0.5 * give * (gust - 0.35);
}

const GRASS_FADE = ${GRASS_FADE}.0;

// How many times as far off as short grass a plant so many metres tall still has an outline worth drawing.
fn fadeStretch(height: f32) -> f32 { return clamp(height / 0.32, 1.0, ${MOST_FADE_STRETCH}.0); }

fn grassBlending(distance: f32) -> f32 { return smoothstep(0.1, 0.75, distance / (frame.grassRadius * GRASS_FADE)); }
`,
};
