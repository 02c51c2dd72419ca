// The images of textured meshes on the GPU, with their mip levels.
import type { MeshImage } from "@coppice/model/textured-mesh";
import { stretchShader } from "@coppice/shaders/internal";
import type { Recipe } from "../../gpu/program.ts";
import type { GpuTools } from "../../gpu/programs.ts";

/** Colours are decoded from sRGB before they are filtered. Other data are not. */
export type ImageFormat = "rgba8unorm" | "rgba8unorm-srgb";

/** What makes the mip levels of each format. */
export const MIP_RECIPES: Readonly<Record<ImageFormat, Recipe>> = {
  "rgba8unorm": { label: "mip levels", shader: stretchShader, state: { targets: [{ format: "rgba8unorm" }] } },
  "rgba8unorm-srgb": {
    label: "mip levels",
    shader: stretchShader,
    state: { targets: [{ format: "rgba8unorm-srgb" }] },
  },
};

interface Held {
  readonly texture: GPUTexture;
  readonly users: Set<object>;
}

/** Keeps one texture for each image and format, for as long as any mesh uses it. */
export class GpuImages {
  readonly #gpu: GpuTools;
  readonly #held: Record<ImageFormat, Map<MeshImage, Held>> = { "rgba8unorm": new Map(), "rgba8unorm-srgb": new Map() };

  /** Starts with none. */
  constructor(gpu: GpuTools) {
    this.#gpu = gpu;
  }

  /** A view of an image, which is kept until `user` releases it. */
  view(image: MeshImage, format: ImageFormat, user: object): GPUTextureView {
    let held = this.#held[format].get(image);
    if (!held) this.#held[format].set(image, held = { texture: this.#upload(image, format), users: new Set() });
    held.users.add(user);
    return held.texture.createView();
  }

  /** Frees the textures that only this user had. */
  release(user: object): void {
    for (const images of Object.values(this.#held)) {
      for (const [image, { texture, users }] of images) {
        if (!users.delete(user) || users.size > 0) continue;
        texture.destroy();
        images.delete(image);
      }
    }
  }

  #upload({ width, height, data }: MeshImage, format: ImageFormat): GPUTexture {
    const { device, programs, resources } = this.#gpu, size = [width, height];
    const usage = GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST | GPUTextureUsage.RENDER_ATTACHMENT;
    const mipLevelCount = 32 - Math.clz32(Math.max(width, height));
    const texture = device.createTexture({ label: "mesh image", size, format, usage, mipLevelCount });
    const bytes = new Uint8Array(data.buffer as ArrayBuffer, data.byteOffset, data.byteLength);
    device.queue.writeTexture({ texture }, bytes, { bytesPerRow: width * 4 }, size);
    // These are submitted at once, so that they are not lost with a frame that throws.
    const encoder = device.createCommandEncoder();
    const level = (baseMipLevel: number): GPUTextureView => texture.createView({ baseMipLevel, mipLevelCount: 1 });
    for (let i = 1; i < mipLevelCount; i++) {
      const pass = encoder.beginRenderPass({
        colorAttachments: [{ view: level(i), loadOp: "clear", storeOp: "store" }],
      });
      programs.get(MIP_RECIPES[format]).use(pass, { ...resources, picture: level(i - 1) });
      pass.draw(3);
      pass.end();
    }
    device.queue.submit([encoder.finish()]);
    return texture;
  }
}
