import { presentShader, type ShaderModule } from "@coppice/shaders/internal";
import type { Frame } from "../frame.ts";

/** A pipeline is built for one format, and is found again by its shader. */
const shaders = new Map<GPUTextureFormat, ShaderModule>();

/** Puts the finished picture on a target of any size and colour format. */
export function present(frame: Frame, display: GPUTexture, target: GPUTexture): void {
  const { format, usage, width, height } = target;
  const alike = format === display.format && width === display.width && height === display.height;
  if (alike && usage & GPUTextureUsage.COPY_DST) {
    frame.commands.encoder.copyTextureToTexture({ texture: display }, { texture: target }, [width, height]);
    return;
  }
  if (!(usage & GPUTextureUsage.RENDER_ATTACHMENT)) {
    throw new TypeError("Cannot draw to a texture that was made without the RENDER_ATTACHMENT usage");
  }
  // An sRGB format encodes what it is given, and a float format holds linear light.
  if (!shaders.has(format)) shaders.set(format, presentShader(/srgb|float/.test(format)));
  const program = frame.programs.draw("present", shaders.get(format)!, { targets: [{ format }] });
  const view = target.createView({ dimension: "2d", mipLevelCount: 1, arrayLayerCount: 1 });
  const pass = frame.commands.render("present", {
    colorAttachments: [{ view, loadOp: "clear", storeOp: "store" }],
  });
  pass.setPipeline(program.pipeline);
  pass.setBindGroup(0, program.bindGroup(frame.resources));
  pass.draw(3);
  pass.end();
}
