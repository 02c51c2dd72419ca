import type { ShaderModule } from "../link.ts";
import { wind } from "../world/wind.ts";
import { farGrowth } from "./far_growth.ts";

/** Ground that plants grow on. Near the camera it lies in their shade, and further off it has to pass for them. */
export const overgrowth: ShaderModule = {
  uses: [farGrowth, wind],
  code: /* wgsl */ `
struct Overgrown {
  position: vec3f,
  // Its pattern position at HILLSIDE_FREQUENCY.
  hillside: vec3f,
  normal: vec3f,
  // What its pattern and its face have multiplied its albedo by.
  pattern: vec3f,
  tint: vec3f,
}

fn overgrown(bare: Material, grass: Grass, ground: Overgrown) -> Material {
  if (grass.form == FORM_MOSS) { return bare; }
  let distance = length(ground.position);
  let toEye = -ground.position / max(distance, 1e-6);
  let place = ground.hillside.xz * HILLSIDE_PERIODS;
  let blended = select(1.0, grassBlending(distance * inverseSqrt(fadeStretch(grass.height.y))), frame.grassy != 0u);
  let cover = grassCover(grass, ground.normal.y);
  let standingIn = cover * blended;
  var plants = grass;
  var material = bare;
  // From far enough to take in several repeats, the drifts and the gusts would look like stripes.
  var drift = mix(grassDrift(place).rgb, vec3f(1.0), smoothstep(40.0, 160.0, distance));
  let gusty = standingIn * (1.0 - smoothstep(50.0, 150.0, distance));
  if (gusty > 0.0) { drift *= mix(1.0, gustSheen(grass, windGust(place, frame.time)), gusty); }

  // Close to, the ground's own pattern shows, and for longer in the litter under shrubs and fronds.
  let tufted = cover * max(saturate(3.0 * blended), smoothstep(1.0, 2.2, distance / select(2.0, 4.0, grass.form >= FORM_SHRUB)));
  if (tufted > 0.02) {
    let growth = growthBefore(ground.position, place, ground.normal, grass, tufted, blended);
    drift *= growth.tint;
    plants.flowers = growth.flowers;
    plants.flower = growth.flower;
    material.normal += growth.tilt;
  }
  // What is seen of upright plants faces the eye, so they are bright with the sun behind it. Against the sun, they glow.
  let toSun = frame.atmosphere.lightDirection;
  let turned = toEye * 0.1 + toSun * 1.2 * square(saturate(-dot(toEye, toSun))) * (1.0 - smoothstep(60.0, 200.0, distance));
  material.normal = normalize(material.normal + turned * saturate(grass.height.y * 2.5) * standingIn);
  material.roughness = mix(bare.roughness, 1.0, cover);
  let mottled = mix(vec3f(1.0), ground.pattern, 0.5) * drift * ground.tint;
  material.albedo = grassedAlbedo(plants, bare.albedo / max(mottled, vec3f(1e-4)), ground.normal.y, blended) * mottled;
  return material;
}
`,
};
