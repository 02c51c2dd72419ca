import type { PassTimer } from "./pass_timer.ts";

/** A frame's commands. Dispatches in a row share a compute pass, as each pass costs the CPU as much as several do. */
export class Commands {
  readonly #encoder: GPUCommandEncoder;
  readonly #timer: PassTimer | undefined;
  #compute: GPUComputePassEncoder | undefined;

  /** With a timer, each dispatch gets a pass of its own, because only passes can be timed. */
  constructor(device: GPUDevice, timer?: PassTimer) {
    this.#encoder = device.createCommandEncoder();
    this.#timer = timer;
  }

  /** The encoder, with no pass open. */
  get encoder(): GPUCommandEncoder {
    this.#compute?.end();
    this.#compute = undefined;
    return this.#encoder;
  }

  /** An open compute pass, which the caller must not end. */
  compute(label: string): GPUComputePassEncoder {
    if (this.#compute && !this.#timer) return this.#compute;
    return this.#compute = this.encoder.beginComputePass({ label, timestampWrites: this.#timer?.time(label) });
  }

  /** A new render pass, which the caller must end. */
  render(label: string, attachments: GPURenderPassDescriptor): GPURenderPassEncoder {
    return this.encoder.beginRenderPass({ ...attachments, label, timestampWrites: this.#timer?.time(label) });
  }
}
