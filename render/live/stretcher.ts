import { link, stretchShader } from "@coppice/shaders/internal";
import type { Size } from "../camera.ts";

/** It depends on no world, so any variant serves. */
const { code: CODE } = link(stretchShader, { heapPages: 1, pageShift: 0, patterns: [] });

interface Kept {
  readonly picture: GPUTexture;
  readonly pipeline: GPURenderPipeline;
  readonly group: GPUBindGroup;
}

/** Fills a surface from a smaller picture. A browser does that for a canvas, but a window's textures have its size. */
export class Stretcher {
  readonly #device: GPUDevice;
  #kept: Kept | undefined;

  /** Holds nothing until a picture is smaller than its target. */
  constructor(device: GPUDevice) {
    this.#device = device;
  }

  /** Has `draw` draw a picture of a size, and leaves it on the target. If the sizes agree, it draws there directly. */
  fill(target: GPUTexture, { width, height }: Size, draw: (picture: GPUTexture) => void): void {
    const last = this.#kept?.picture;
    if (last && (last.width !== width || last.height !== height || last.format !== target.format)) this.destroy();
    if (width === target.width && height === target.height) return draw(target);
    const { picture, pipeline, group } = this.#kept ??= this.#create({ width, height }, target.format);
    draw(picture);
    const encoder = this.#device.createCommandEncoder();
    const pass = encoder.beginRenderPass({
      colorAttachments: [{ view: target.createView(), loadOp: "clear", storeOp: "store" }],
    });
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, group);
    pass.draw(3);
    pass.end();
    this.#device.queue.submit([encoder.finish()]);
  }

  /** Frees the picture. */
  destroy(): void {
    this.#kept?.picture.destroy();
    this.#kept = undefined;
  }

  #create(size: Size, format: GPUTextureFormat): Kept {
    const device = this.#device, module = device.createShaderModule({ label: "stretch", code: CODE });
    const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.TEXTURE_BINDING;
    const picture = device.createTexture({ label: "picture to stretch", size, format, usage });
    const pipeline = device.createRenderPipeline({
      layout: "auto",
      vertex: { module, entryPoint: "vertex" },
      fragment: { module, entryPoint: "fragment", targets: [{ format }] },
    });
    const resources = [picture.createView(), device.createSampler({ magFilter: "linear" })];
    const entries = resources.map((resource, binding) => ({ binding, resource }));
    return { picture, pipeline, group: device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }) };
  }
}
