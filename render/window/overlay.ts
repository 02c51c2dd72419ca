import type { Image } from "../image.ts";

/** A picture that is laid over each frame, pixel for pixel: text, a cursor or a map. */
export interface Overlay {
  /** In sRGB, with alpha that is not premultiplied. It is uploaded once, so to change it, give another. */
  readonly image: Image;
  /** Pixels from the left. */
  readonly x: number;
  /** Pixels from the top. */
  readonly y: number;
}

/** The instance index carries the overlay's corner, 16 bits an axis, each biased so that it may be negative. */
const BIAS = 2 ** 15;

const CODE = /* wgsl */ `
@group(0) @binding(0) var picture: texture_2d<f32>;

struct Corner {
  @builtin(position) clip: vec4f,
  @location(0) @interpolate(flat) origin: vec2i,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) place: u32) -> Corner {
  let clip = vec2f(f32(index & 1u), f32(index >> 1u)) * 4.0 - 1.0;
  return Corner(vec4f(clip, 0.0, 1.0), vec2i(vec2u(place & 0xffffu, place >> 16u)) - ${BIAS});
}

@fragment
fn fragment(corner: Corner) -> @location(0) vec4f {
  return textureLoad(picture, vec2i(corner.clip.xy) - corner.origin, 0);
}
`;

/** Draws overlays with one device. */
export class OverlayPainter {
  readonly #device: GPUDevice;
  readonly #pipeline: GPURenderPipeline;
  readonly #uploads = new Map<Image, { texture: GPUTexture; group: GPUBindGroup }>();

  /** For targets of a format that holds sRGB values as they are. */
  constructor(device: GPUDevice, format: GPUTextureFormat) {
    const module = device.createShaderModule({ label: "overlay", code: CODE });
    const blend: GPUBlendState = {
      color: { srcFactor: "src-alpha", dstFactor: "one-minus-src-alpha" },
      alpha: { srcFactor: "zero", dstFactor: "one" },
    };
    this.#device = device;
    this.#pipeline = device.createRenderPipeline({
      layout: "auto",
      vertex: { module, entryPoint: "vertex" },
      fragment: { module, entryPoint: "fragment", targets: [{ format, blend }] },
    });
  }

  /** Blends overlays over a target, in order, and frees the pictures that are no longer among them. */
  paint(overlays: readonly Overlay[], target: GPUTexture): void {
    for (const [image, { texture }] of this.#uploads) {
      if (overlays.some((overlay) => overlay.image === image)) continue;
      texture.destroy();
      this.#uploads.delete(image);
    }
    if (overlays.length === 0) return;
    const encoder = this.#device.createCommandEncoder();
    const pass = encoder.beginRenderPass({
      colorAttachments: [{ view: target.createView(), loadOp: "load", storeOp: "store" }],
    });
    pass.setPipeline(this.#pipeline);
    for (const { image, ...corner } of overlays) {
      const x = Math.round(corner.x), y = Math.round(corner.y), left = Math.max(x, 0), top = Math.max(y, 0);
      const right = Math.min(x + image.width, target.width), bottom = Math.min(y + image.height, target.height);
      if (!(right > left && bottom > top)) continue;
      pass.setScissorRect(left, top, right - left, bottom - top);
      pass.setBindGroup(0, this.#upload(image));
      pass.draw(3, 1, 0, (y + BIAS) * 2 ** 16 + x + BIAS);
    }
    pass.end();
    this.#device.queue.submit([encoder.finish()]);
  }

  #upload(image: Image): GPUBindGroup {
    const known = this.#uploads.get(image), device = this.#device, size = [image.width, image.height];
    if (known) return known.group;
    const usage = GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST;
    const texture = device.createTexture({ size, format: "rgba8unorm", usage });
    device.queue.writeTexture({ texture }, image.data as BufferSource, { bytesPerRow: 4 * image.width }, size);
    const entries = [{ binding: 0, resource: texture.createView() }];
    const group = device.createBindGroup({ layout: this.#pipeline.getBindGroupLayout(0), entries });
    this.#uploads.set(image, { texture, group });
    return group;
  }
}
