import { adaptationShader } from "@coppice/shaders/internal";
import { dispatch, type Gpu, type Pass } from "../frame.ts";

/** Keeps how far the eye has adapted on the GPU, so that no frame waits to read it. */
export function adaptationPass({ device, resources }: Gpu): Pass {
  const buffer = device.createBuffer({ label: "adaptation", size: 4, usage: GPUBufferUsage.STORAGE });
  resources.adaptation = { buffer };
  return { encode: (frame) => dispatch(frame, "adaptation", adaptationShader, 1), destroy: () => buffer.destroy() };
}
