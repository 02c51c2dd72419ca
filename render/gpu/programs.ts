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

type Pipeline = GPUComputePipeline | GPURenderPipeline;

/** Two textures that swap each frame need two bind groups, and a still's textures need as many again. */
const BIND_GROUPS_KEPT = 4;

/** A compiled pipeline, which finds its own resources by name. */
export class Program<Kind extends Pipeline = Pipeline> {
  /** The pipeline. */
  readonly pipeline: Kind;
  readonly #device: GPUDevice;
  readonly #layout: GPUBindGroupLayout;
  readonly #names: readonly string[];
  readonly #groups: { resources: GPUBindingResource[]; group: GPUBindGroup }[] = [];

  /** Compiles a shader: to draw with if there is a state, and otherwise to compute with. */
  constructor(device: GPUDevice, label: string, { code, bindings }: LinkedShader, state?: DrawState) {
    const visibility = state ? GPUShaderStage.VERTEX | GPUShaderStage.FRAGMENT : GPUShaderStage.COMPUTE;
    this.#device = device;
    this.#names = bindings.map(([name]) => name);
    const entries = bindings.map(([, kind], binding) => ({ binding, visibility, ...layoutOf(kind) }));
    this.#layout = device.createBindGroupLayout({ label, entries });
    const layout = device.createPipelineLayout({ label, bindGroupLayouts: [this.#layout] });
    const module = device.createShaderModule({ label, code });
    this.pipeline = createPipeline(device, { label, layout, module }, state) as Kind;
  }

  /** Group 0, for the resources as they now are. */
  bindGroup(resources: Resources): GPUBindGroup {
    const names = this.#names;
    for (const kept of this.#groups) {
      let same = 0;
      while (same < names.length && kept.resources[same] === resources[names[same]!]) same++;
      if (same === names.length) return kept.group;
    }
    return this.#createGroup(resources);
  }

  #createGroup(resources: Resources): GPUBindGroup {
    const bound = this.#names.map((name) => resources[name] ?? missing(name));
    const entries = bound.map((resource, binding) => ({ binding, resource }));
    const group = this.#device.createBindGroup({ layout: this.#layout, entries });
    if (this.#groups.unshift({ resources: bound, group }) > BIND_GROUPS_KEPT) this.#groups.pop();
    return group;
  }
}

/** Compiles shaders when they are first used, and again only when a change in the world changes their text. */
export class Programs {
  readonly #device: GPUDevice;
  readonly #compiled = new Map<ShaderModule, { variant: ShaderVariant; code: string; program: Program }>();
  /** What to link for. Replace it, rather than changing it. */
  variant: ShaderVariant = { heapPages: 1, pageShift: 0, patterns: [] };

  /** Starts with nothing compiled. */
  constructor(device: GPUDevice) {
    this.#device = device;
  }

  /** The compute pipeline of a shader whose entry point is `main`. */
  compute(label: string, shader: ShaderModule): Program<GPUComputePipeline> {
    return this.#find(label, shader) as Program<GPUComputePipeline>;
  }

  /** The render pipeline of a shader, which must always be given the same state. */
  draw(label: string, shader: ShaderModule, state: DrawState): Program<GPURenderPipeline> {
    return this.#find(label, shader, state) as Program<GPURenderPipeline>;
  }

  #find(label: string, shader: ShaderModule, state?: DrawState): Program {
    const known = this.#compiled.get(shader), { variant } = this;
    if (known?.variant === variant) return known.program;
    const linked = link(shader, variant);
    const program = known?.code === linked.code ? known.program : new Program(this.#device, label, linked, state);
    this.#compiled.set(shader, { variant, code: linked.code, program });
    return program;
  }
}

function createPipeline(
  device: GPUDevice,
  { label, layout, module }: { label: string; layout: GPUPipelineLayout; module: GPUShaderModule },
  state: DrawState | undefined,
): Pipeline {
  if (!state) return device.createComputePipeline({ label, layout, compute: { module, entryPoint: "main" } });
  const { buffers, targets, ...rest } = state;
  const vertex = { module, entryPoint: "vertex", buffers };
  const fragment = targets && { module, entryPoint: "fragment", targets };
  return device.createRenderPipeline({ label, layout, vertex, fragment, ...rest });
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
