import { DEPTH_FORMAT, GBUFFER_FORMAT, type ShaderModule } from "@coppice/shaders/internal";
import type { Frame, Pass } from "../frame.ts";
import type { DrawState } from "../gpu/programs.ts";

/** Something that stands out of the volumes, and so is rasterised. */
export interface RasterSource extends Omit<Pass, "encode"> {
  /** Encodes whatever must come before the drawing, and returns whether there is anything to draw. */
  prepare(frame: Frame): boolean;
  /** Draws into the raster G-buffer. */
  draw(frame: Frame, pass: GPURenderPassEncoder): void;
}

/** Makes `shader` the pass's pipeline, drawing to the raster G-buffer, and binds its resources. */
export function useRasterShader(
  frame: Frame,
  pass: GPURenderPassEncoder,
  name: string,
  shader: ShaderModule,
  state: Pick<DrawState, "primitive" | "buffers"> = {},
): void {
  const program = frame.programs.draw(name, shader, {
    ...state,
    targets: [{ format: GBUFFER_FORMAT }],
    depthStencil: { format: DEPTH_FORMAT, depthWriteEnabled: true, depthCompare: "greater" },
  });
  pass.setPipeline(program.pipeline);
  pass.setBindGroup(0, program.bindGroup(frame.resources));
}

/**
 * Draws its sources into a G-buffer of their own, which the surface pass weighs against the rays' by distance. That
 * spares a full-screen copy of ray depth, and the whole pass when nothing is near.
 */
export function rasterPass(sources: readonly RasterSource[]): Pass {
  return {
    encode(frame: Frame): void {
      const ready = sources.filter((source) => source.prepare(frame));
      frame.rasterised = ready.length > 0;
      if (!frame.rasterised) return;
      const { rasterHits, rasterDepth } = frame.resources as Record<string, GPUTextureView>;
      const pass = frame.commands.render("raster", {
        // Hits count only where depth was written. Clearing them too takes an H200 over half a millisecond.
        colorAttachments: [{ view: rasterHits!, loadOp: "load", storeOp: "store" }],
        depthStencilAttachment: { view: rasterDepth!, depthClearValue: 0, depthLoadOp: "clear", depthStoreOp: "store" },
      });
      for (const source of ready) source.draw(frame, pass);
      pass.end();
    },
    reset: () => sources.forEach((source) => source.reset?.()),
    destroy: () => sources.forEach((source) => source.destroy?.()),
  };
}
