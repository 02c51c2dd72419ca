import { makeShaderDataDefinitions, makeStructuredView, setStructuredView, type Views } from "webgpu-utils";
import type { Resources } from "./programs.ts";

/** A growing array of WGSL structs in a GPU buffer. Their layout is read from the WGSL, so it is defined only there. */
export class StructList {
  readonly #device: GPUDevice;
  readonly #resources: Resources;
  readonly #name: string;
  readonly #usage: GPUBufferUsageFlags;
  /** One struct, which is filled in and then copied to its place. */
  readonly #scratch: { views: Views; bytes: Uint8Array };
  #bytes = new Uint8Array(0);
  #buffer: GPUBuffer | undefined;

  /** Lists structs of the type `struct` from `wgsl`, in a buffer that it keeps in `resources` under `name`. */
  constructor(
    device: GPUDevice,
    resources: Resources,
    options: { name: string; wgsl: string; struct: string; uniform?: boolean; capacity?: number },
  ) {
    this.#device = device;
    this.#resources = resources;
    this.#name = options.name;
    this.#usage = GPUBufferUsage.COPY_DST | (options.uniform ? GPUBufferUsage.UNIFORM : GPUBufferUsage.STORAGE);
    const { views, arrayBuffer } = makeStructuredView(makeShaderDataDefinitions(options.wgsl).structs[options.struct]!);
    this.#scratch = { views, bytes: new Uint8Array(arrayBuffer) };
    this.#reserve(options.capacity ?? 1);
  }

  /** Replaces one struct. Fields left out are zero. */
  set(index: number, fields: object): void {
    const { views, bytes } = this.#scratch;
    this.#reserve(index + 1);
    bytes.fill(0);
    setStructuredView(fields, views);
    this.#bytes.set(bytes, index * bytes.length);
  }

  /** Sends the first `count` structs to the GPU. */
  upload(count: number): void {
    if (count > 0) this.#device.queue.writeBuffer(this.#buffer!, 0, this.#bytes, 0, count * this.#scratch.bytes.length);
  }

  /** Frees the buffer. */
  destroy(): void {
    this.#buffer?.destroy();
  }

  #reserve(count: number): void {
    const needed = count * this.#scratch.bytes.length;
    if (needed <= this.#bytes.length) return;
    const grown = new Uint8Array(Math.max(needed, this.#bytes.length * 2));
    grown.set(this.#bytes);
    this.#bytes = grown;
    this.destroy();
    this.#buffer = this.#device.createBuffer({ label: this.#name, size: grown.length, usage: this.#usage });
    this.#resources[this.#name] = { buffer: this.#buffer };
  }
}
