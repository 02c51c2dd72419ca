/** Something went wrong on the GPU: no adapter, a WGSL or validation error, too little memory, or a lost device. */
export class GpuError extends Error {
  /** Always "GpuError". */
  override readonly name: string = "GpuError";
}

/** Limits that the renderer does not need, but uses when the adapter has more than the default. */
const WANTED_LIMITS = ["maxBufferSize", "maxStorageBufferBindingSize", "maxTextureDimension2D"] as const;

/** Deno crashes on reading `adapterInfo` from a device whose adapter has been collected, so each is kept alive. */
const adapters = new WeakMap<GPUDevice, GPUAdapter>();

/** Opens the machine's fastest WebGPU device, with timestamp queries and large buffers where it has them. */
export async function requestGpu(): Promise<GPUDevice> {
  const adapter = await globalThis.navigator?.gpu?.requestAdapter({ powerPreference: "high-performance" });
  if (!adapter) {
    throw new GpuError(
      "Cannot find a WebGPU adapter. In a browser, use one with WebGPU. In Deno, pass --unstable-webgpu and install " +
        "a GPU driver, or Mesa's software one (on Debian or Ubuntu: apt-get install mesa-vulkan-drivers)",
    );
  }
  const device = await adapter.requestDevice({
    requiredFeatures: adapter.features.has("timestamp-query") ? ["timestamp-query"] : [],
    requiredLimits: Object.fromEntries(WANTED_LIMITS.map((name) => [name, adapter.limits[name]])),
  });
  adapters.set(device, adapter);
  return device;
}

/** Causes come last, and so are popped first: whatever they make invalid then fails validation too. */
const ERROR_FILTERS = ["validation", "out-of-memory", "internal"] as const;

/** WebGPU reports errors late and silently. This keeps the first one, and throws it at the next check. */
export class GpuWatch {
  readonly #device: GPUDevice;
  readonly #reports: Promise<void>[] = [];
  #failure: GpuError | undefined;

  /** Starts watching for the loss of a device. */
  constructor(device: GPUDevice) {
    this.#device = device;
    device.lost.then(({ reason, message }) => {
      this.#failure = new GpuError(
        `The GPU device was lost (${message || reason}). Make a new Renderer on a new device`,
      );
    });
  }

  /** Throws if anything has failed so far. */
  check(): void {
    if (this.#failure) throw this.#failure;
  }

  /** Runs `work` with its GPU errors captured. */
  capture(work: () => void): void {
    this.check();
    for (const filter of ERROR_FILTERS) this.#device.pushErrorScope(filter);
    try {
      work();
    } finally {
      // A scope is refused only by a device that is lost, which is reported by itself.
      for (let i = 0; i < ERROR_FILTERS.length; i++) {
        this.#reports[i] = this.#device.popErrorScope().then(this.#note, ignore);
      }
    }
  }

  /** Waits for the errors of the last capture, and then for `next`. A lost device explains a failure better than it can. */
  async settle<T>(next: () => Promise<T>): Promise<T> {
    await Promise.all(this.#reports);
    this.check();
    return await next().finally(() => this.check());
  }

  readonly #note = (error: GPUError | null): void => {
    if (!error) return;
    this.#failure ??= new GpuError(`The GPU refused a command: ${error.message ?? "its driver cannot build a shader"}`);
  };
}

function ignore(): void {}
