import {
  type Binding,
  link,
  type LinkedShader,
  type ShaderModule,
  type ShaderVariant,
} from "@coppice/shaders/internal";

/** What shaders bind, by the names they know it by. */
export type Resources = Record<string, GPUBindingResource>;

/** A render pipeline's settings, less its layout and shader. The entry points are `vertex` and `fragment`. */
export interface DrawState extends Pick<GPURenderPipelineDescriptor, "primitive" | "depthStencil"> {
  /** Its vertex buffers. */
  readonly buffers?: GPUVertexBufferLayout[];
  /** Its colour targets; without any, there is no fragment stage. */
  readonly targets?: GPUColorTargetState[];
}

/** Two textures that swap each frame need two bind groups, and a still's textures need as many again. */
const BIND_GROUPS_KEPT = 4;

/** A compiled pipeline, which finds its own resources by name. */
export class Program<Pipeline extends GPUComputePipeline | GPURenderPipeline> {
  /** The pipeline. */
  readonly pipeline: Pipeline;
  readonly #device: GPUDevice;
  readonly #layout: GPUBindGroupLayout;
  readonly #names: readonly string[];
  readonly #groups: { resources: GPUBindingResource[]; group: GPUBindGroup }[] = [];

  /** Compiles a shader, and has `create` make the pipeline from it. */
  constructor(
    device: GPUDevice,
    label: string,
    { code, bindings }: LinkedShader,
    visibility: GPUShaderStageFlags,
    create: (module: GPUShaderModule, layout: GPUPipelineLayout) => Pipeline,
  ) {
    this.#device = device;
    this.#names = bindings.map(([name]) => name);
    const entries = bindings.map(([, kind], binding) => ({ binding, visibility, ...layoutOf(kind) }));
    this.#layout = device.createBindGroupLayout({ label, entries });
    const layout = device.createPipelineLayout({ label, bindGroupLayouts: [this.#layout] });
    this.pipeline = create(device.createShaderModule({ label, code }), layout);
  }

  /** Group 0, for the resources as they now are. */
  bindGroup(resources: Resources): GPUBindGroup {
    const names = this.#names;
    const known = this.#groups.find((kept) => kept.resources.every((each, i) => each === resources[names[i]!]));
    if (known) return known.group;
    const bound = names.map((name) => resources[name] ?? missing(name));
    const entries = bound.map((resource, binding) => ({ binding, resource }));
    const group = this.#device.createBindGroup({ layout: this.#layout, entries });
    if (this.#groups.unshift({ resources: bound, group }) > BIND_GROUPS_KEPT) this.#groups.pop();
    return group;
  }
}

/** Compiles shaders when they are first used, and again only when a change in the world changes their text. */
export class Programs {
  readonly #device: GPUDevice;
  readonly #compiled = new Map<ShaderModule, { variant: ShaderVariant; code: string; program: unknown }>();
  /** What to link for. Replace it, rather than changing it. */
  variant: ShaderVariant = { heapPages: 1, pageShift: 0, patterns: [] };

  /** Starts with nothing compiled. */
  constructor(device: GPUDevice) {
    this.#device = device;
  }

  /** The compute pipeline of a shader whose entry point is `main`. */
  compute(label: string, shader: ShaderModule): Program<GPUComputePipeline> {
    return this.#find(label, shader, GPUShaderStage.COMPUTE, (module, layout) => {
      return this.#device.createComputePipeline({ label, layout, compute: { module, entryPoint: "main" } });
    });
  }

  /** The render pipeline of a shader, which must always be given the same state. */
  draw(label: string, shader: ShaderModule, state: DrawState): Program<GPURenderPipeline> {
    return this.#find(label, shader, GPUShaderStage.VERTEX | GPUShaderStage.FRAGMENT, (module, layout) => {
      const { buffers, targets, ...rest } = state;
      const vertex = { module, entryPoint: "vertex", buffers };
      const fragment = targets && { module, entryPoint: "fragment", targets };
      return this.#device.createRenderPipeline({ label, layout, vertex, fragment, ...rest });
    });
  }

  #find<Pipeline extends GPUComputePipeline | GPURenderPipeline>(
    label: string,
    shader: ShaderModule,
    visibility: GPUShaderStageFlags,
    create: (module: GPUShaderModule, layout: GPUPipelineLayout) => Pipeline,
  ): Program<Pipeline> {
    let known = this.#compiled.get(shader);
    if (known?.variant !== this.variant) {
      const linked = link(shader, this.variant);
      const program = known?.code === linked.code
        ? known.program
        : new Program(this.#device, label, linked, visibility, create);
      this.#compiled.set(shader, known = { variant: this.variant, code: linked.code, program });
    }
    return known.program as Program<Pipeline>;
  }
}

function layoutOf(binding: Binding): Omit<GPUBindGroupLayoutEntry, "binding" | "visibility"> {
  switch (binding.kind) {
    case "uniform":
      return { buffer: { type: "uniform" } };
    case "storage":
      return { buffer: { type: "read-only-storage" } };
    case "mutable":
      return { buffer: { type: "storage" } };
    case "texture":
      return { texture: { sampleType: binding.sample, viewDimension: binding.array ? "2d-array" : "2d" } };
    case "output":
      return { storageTexture: { format: binding.format, access: "write-only" } };
    case "sampler":
      return { sampler: { type: "filtering" } };
  }
}

function missing(name: string): never {
  throw new ReferenceError(`Cannot bind "${name}": no resource has that name`);
}
