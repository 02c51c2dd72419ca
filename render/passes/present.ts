import { BYTES_FORMAT, presentShader } from "@coppice/shaders/internal";
import type { Frame } from "../frame.ts";
import type { Recipe } from "../gpu/program.ts";
import { viewOf } from "../targets.ts";

const recipes = new Map<GPUTextureFormat, Recipe>();

/** What draws the finished picture on a target of this format. */
export function presentRecipe(format: GPUTextureFormat): Recipe {
  if (!recipes.has(format)) {
    // An sRGB format encodes what it is given, and a float format holds linear light.
    const shader = presentShader(/srgb|float/.test(format));
    recipes.set(format, { label: "present", shader, state: { targets: [{ format }] } });
  }
  return recipes.get(format)!;
}

/** Whether the last pass can write the picture straight into a target, which spares reading and writing it again. */
export function takesPicture({ format, usage }: GPUTexture): boolean {
  return format === BYTES_FORMAT && (usage & GPUTextureUsage.STORAGE_BINDING) !== 0;
}

/** Puts the finished picture on a target of its size, in any colour format. */
export function present(frame: Frame, display: GPUTexture, target: GPUTexture): void {
  const { format, usage, width, height } = target;
  if (format === display.format && usage & GPUTextureUsage.COPY_DST) {
    frame.commands.encoder.copyTextureToTexture({ texture: display }, { texture: target }, [width, height]);
    return;
  }
  if (!(usage & GPUTextureUsage.RENDER_ATTACHMENT)) {
    throw new TypeError("Cannot draw to a texture that was made without the RENDER_ATTACHMENT usage");
  }
  const program = frame.programs.get(presentRecipe(format));
  const pass = frame.commands.render("present", {
    // Every pixel is drawn over. Clearing them first takes an H200 as long again.
    colorAttachments: [{ view: viewOf(target), loadOp: "load", storeOp: "store" }],
  });
  program.use(pass, frame.resources);
  pass.draw(3);
  pass.end();
}
