import {
  bounceShader,
  composeShader,
  denoiseShader,
  farActorsShader,
  LAMP_TILE_PIXELS,
  lampTilesShader,
  lightRaysShader,
  opticsShader,
  type ShaderModule,
  smoothingShader,
  SORTED_TILE_PIXELS,
  surfaceShader,
  TILE_PIXELS,
  visibilityShader,
} from "@coppice/shaders/internal";
import { actorSource } from "../actors/actor_source.ts";
import { AirPass } from "../air/air_pass.ts";
import { airRayGroups } from "../air/fields.ts";
import { dispatch, dispatchScreen, type Frame, type Gpu, type Pass } from "../frame.ts";
import type { Recipe } from "../gpu/program.ts";
import { emitterLampsPass } from "../particles/emitters.ts";
import { ParticlePass } from "../particles/particle_pass.ts";
import { waterSheetsPass } from "../water/sheets_pass.ts";
import { adaptationPass } from "./adaptation.ts";
import { CrownPass } from "./crowns.ts";
import { glowPass } from "./glow.ts";
import { GrassPass } from "./grass.ts";
import { hooksPass } from "./hooks.ts";
import { HorizonSource } from "./horizon.ts";
import { rasterPass } from "./raster.ts";
import { ReliefSource } from "../relief/relief_source.ts";
import { resolvePass } from "./resolve.ts";
import { RingFadePass } from "./ring_fades.ts";
import { SteadyDepthPass } from "./steady_depth.ts";

/** The passes that find what each pixel shows, in order. */
export function geometryPasses(gpu: Gpu): Pass[] {
  return [
    waterSheetsPass(gpu),
    new GrassPass(gpu),
    eachPixel("visibility", visibilityShader),
    rasterPass([actorSource(gpu), new ReliefSource(gpu), new HorizonSource(gpu)]),
    farActorsPass({ label: "far actors", shader: farActorsShader }),
    eachPixel("smoothing", smoothingShader),
    eachPixel("surface", surfaceShader, SORTED_TILE_PIXELS),
  ];
}

/** The passes that light it and make the picture, in order. */
export function lightingPasses(gpu: Gpu): Pass[] {
  return [
    emitterLampsPass,
    single("lamp tiles", lampTilesShader, forEachLampTile),
    single("light rays", lightRaysShader, forEachLightRay),
    new AirPass(gpu),
    eachBounceTexel("bounce", bounceShader),
    eachBounceTexel("denoise", denoiseShader("bounceNow", "bounceSmooth", 1)),
    eachBounceTexel("denoise", denoiseShader("bounceSmooth", "bounceRough", 2)),
    eachBounceTexel("denoise", denoiseShader("bounceRough", "bounceSmooth", 4)),
    eachPixel("compose", composeShader),
    adaptationPass(gpu),
    eachPixel("optics", opticsShader),
    glowPass,
    new CrownPass(gpu),
    new RingFadePass(gpu),
    new ParticlePass(gpu),
    new SteadyDepthPass(),
    resolvePass,
    hooksPass(),
  ];
}

function single(label: string, shader: ShaderModule, run: (frame: Frame, recipe: Recipe) => void): Pass {
  const recipe = { label, shader };
  return { recipes: () => [recipe], encode: (frame) => run(frame, recipe) };
}

function eachPixel(label: string, shader: ShaderModule, tile?: number): Pass {
  return single(label, shader, (frame, recipe) => {
    dispatchScreen(frame, recipe, frame.traced.width, frame.traced.height, tile);
  });
}

function eachBounceTexel(label: string, shader: ShaderModule): Pass {
  return single(label, shader, (frame, recipe) => {
    const { traced: { width, height }, quality: { bounceStride } } = frame;
    dispatchScreen(frame, recipe, Math.ceil(width / bounceStride), Math.ceil(height / bounceStride));
  });
}

function forEachLampTile(frame: Frame, recipe: Recipe): void {
  const { traced: { width, height }, lights } = frame;
  if (lights.length === 0) return;
  dispatch(frame, recipe, Math.ceil(width / LAMP_TILE_PIXELS), Math.ceil(height / LAMP_TILE_PIXELS));
}

function forEachLightRay(frame: Frame, recipe: Recipe): void {
  const { traced: { width, height }, quality: { bounceStride, checkered } } = frame;
  const across = Math.ceil(width / Math.min(checkered ? 2 : 1, bounceStride) / TILE_PIXELS);
  const down = Math.ceil(airRayGroups(frame) / across) + 2 * Math.ceil(height / TILE_PIXELS) +
    Math.ceil(height / bounceStride / TILE_PIXELS);
  dispatchScreen(frame, recipe, across * TILE_PIXELS, down * TILE_PIXELS);
}

function farActorsPass(recipe: Recipe): Pass {
  return {
    recipes: (needs) => needs.actors ? [recipe] : [],
    encode(frame: Frame): void {
      if (frame.farActors) dispatchScreen(frame, recipe, frame.traced.width, frame.traced.height);
    },
  };
}
