import { screenPass } from "./frame.ts";
import { bentView } from "./crowns/bent_view.ts";
import { film, resolvedInput } from "./light/film.ts";
import type { ShaderModule } from "./link.ts";
import { spriteBlending } from "./particles/blending.ts";
import { wholeViewport } from "./passes/present.ts";
import { steadyInput } from "./passes/steady_depth.ts";

/** The modules that the shaders of `@coppice/render/hooks` are made of. Those lie there, so that only its users load them. */
export const finishing: Readonly<
  Record<
    "screenPass" | "wholeViewport" | "bentView" | "film" | "resolvedInput" | "spriteBlending" | "steadyInput",
    ShaderModule
  >
> = { screenPass, wholeViewport, bentView, film, resolvedInput, spriteBlending, steadyInput };
