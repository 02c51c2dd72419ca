import {
  accumulateShader,
  bounceShader,
  composeShader,
  denoiseShader,
  directShader,
  opticsShader,
  reflectionsShader,
  type ShaderModule,
  shadowsShader,
  smoothingShader,
  SORTED_TILE_PIXELS,
  surfaceShader,
  temporalShader,
  TILE_PIXELS,
  visibilityShader,
} from "@coppice/shaders/internal";
import { actorSource } from "../actors/actor_source.ts";
import { dispatchScreen, type Gpu, type Pass } from "../frame.ts";
import { adaptationPass } from "./adaptation.ts";
import { GrassPass } from "./grass.ts";
import { rasterPass } from "./raster.ts";
import { ReliefSource } from "./relief.ts";

function eachPixel(name: string, shader: ShaderModule): Pass {
  return { encode: (frame) => dispatchScreen(frame, name, shader) };
}

function eachTracedPixel(name: string, shader: ShaderModule): Pass {
  return { encode: (frame) => dispatchScreen(frame, name, shader, frame.shape.checkered ? 2 : 1, 1) };
}

function eachBounceTexel(name: string, shader: ShaderModule): Pass {
  return { encode: (frame) => dispatchScreen(frame, name, shader, frame.shape.bounceStride) };
}

/** The passes that find what each pixel shows, in order. */
export function geometryPasses(gpu: Gpu): Pass[] {
  return [
    rasterPass([actorSource(gpu), new ReliefSource(gpu)]),
    new GrassPass(gpu),
    eachPixel("visibility", visibilityShader),
    eachPixel("smoothing", smoothingShader),
    { encode: (frame) => dispatchScreen(frame, "surface", surfaceShader, SORTED_TILE_PIXELS / TILE_PIXELS) },
  ];
}

/** The passes that light it and make the picture, in order. */
export function lightingPasses(gpu: Gpu): Pass[] {
  return [
    eachTracedPixel("shadows", shadowsShader),
    eachPixel("direct", directShader),
    eachBounceTexel("bounce", bounceShader),
    eachBounceTexel("denoise", denoiseShader("bounceNow", "bounceSmooth", 1)),
    eachBounceTexel("denoise", denoiseShader("bounceSmooth", "bounceRough", 2)),
    eachBounceTexel("denoise", denoiseShader("bounceRough", "bounceSmooth", 4)),
    eachPixel("compose", composeShader),
    adaptationPass(gpu),
    eachTracedPixel("reflections", reflectionsShader),
    eachPixel("optics", opticsShader),
    { encode: (frame) => dispatchScreen(frame, "resolve", frame.shape.still ? accumulateShader : temporalShader) },
  ];
}
