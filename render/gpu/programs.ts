import { link, type ShaderVariant } from "@coppice/shaders/internal";
import { GpuError, type GpuWatch } from "../device.ts";
import { Program, type Recipe, type Resources } from "./program.ts";

/** How many pipelines are compiled side by side. Browsers have a few threads for it. */
const BUILDERS = 4;

/** What anything needs that keeps something on the GPU. */
export interface GpuTools {
  /** The device. */
  readonly device: GPUDevice;
  /** Compiled shaders. */
  readonly programs: Programs;
  /** Buffers, textures and samplers by the names that shaders bind. A pass adds its own. */
  readonly resources: Resources;
}

interface Built {
  variant: ShaderVariant;
  readonly code: string;
  readonly program: Program;
}

/** Keeps a pipeline for each recipe, and builds it again only when a change in the world changes its text. */
export class Programs {
  /** What to link for. Replace it, rather than changing it. */
  variant: ShaderVariant = { heapPages: 1, pageShift: 0, patterns: [] };
  /**
   * Set while a frame must not wait, to the heap pages that hold voxels. A pipeline that reads so many then goes on
   * serving, with any pattern that it lacks drawn plain, while its successor is built in the background.
   */
  pagesToServe: number | undefined;
  readonly #device: GPUDevice;
  readonly #watch: GpuWatch;
  readonly #built = new Map<Recipe, Built>();
  readonly #building = new Map<Recipe, Promise<void>>();
  #failure: unknown;

  /** Starts with nothing compiled. */
  constructor(device: GPUDevice, watch: GpuWatch) {
    this.#device = device;
    this.#watch = watch;
  }

  /** The pipeline to draw this frame with. If there is none that will do, it is compiled at once. */
  get(recipe: Recipe): Program {
    const known = this.#built.get(recipe), { variant, pagesToServe = Infinity } = this;
    if (known?.variant === variant) return known.program;
    if (known && known.variant.heapPages >= pagesToServe) {
      this.#buildLater(recipe);
      return known.program;
    }
    if (this.#isCurrent(recipe)) return known!.program;
    const linked = link(recipe.shader, variant), program = Program.build(this.#device, recipe, linked);
    this.#built.set(recipe, { variant, code: linked.code, program });
    return program;
  }

  /** For work that can be put off: whether this frame may `get` these. If it may not, they are begun. */
  canHave(recipes: readonly Recipe[]): boolean {
    if (this.pagesToServe === undefined) return true;
    for (const recipe of recipes) this.#buildLater(recipe);
    return recipes.every((recipe) => this.#built.has(recipe));
  }

  /** Builds, in the background and in the order given, those pipelines that are missing or out of date. */
  async build(recipes: readonly Recipe[], onProgress?: (done: number, total: number) => void): Promise<void> {
    const wanted = [...new Set(recipes)].filter((recipe) => !this.#isCurrent(recipe)), queue = wanted.values();
    let done = 0;
    if (wanted.length > 0) onProgress?.(done, wanted.length);
    const builder = async (): Promise<void> => {
      for (const recipe of queue) {
        while (!this.#isCurrent(recipe)) await (this.#building.get(recipe) ?? this.#start(recipe));
        onProgress?.(++done, wanted.length);
      }
    };
    await Promise.all(Array.from({ length: BUILDERS }, builder));
  }

  #buildLater(recipe: Recipe): void {
    if (this.#failure) throw this.#failure;
    if (this.#building.has(recipe) || this.#isCurrent(recipe)) return;
    this.#start(recipe).catch((error) => this.#failure ??= error);
  }

  #isCurrent(recipe: Recipe): boolean {
    const known = this.#built.get(recipe), { variant } = this;
    if (known && known.variant !== variant && known.code === link(recipe.shader, variant).code) known.variant = variant;
    return known?.variant === variant;
  }

  #start(recipe: Recipe): Promise<void> {
    const { variant } = this, linked = link(recipe.shader, variant), replaced = this.#built.get(recipe);
    let pending!: Promise<Program>;
    this.#watch.capture(() => pending = Program.buildAsync(this.#device, recipe, linked));
    const building = pending.then((program) => {
      // A frame that could not wait may have built a newer one meanwhile.
      if (this.#built.get(recipe) === replaced) this.#built.set(recipe, { variant, code: linked.code, program });
    }, async (cause) => {
      // An error in the WGSL, or a lost device, says more than that the pipeline is invalid.
      await this.#watch.settle(() => this.#device.queue.onSubmittedWorkDone());
      throw new GpuError(`Cannot build the shader "${recipe.label}": ${cause.message}`, { kind: "invalid", cause });
    }).finally(() => this.#building.delete(recipe));
    this.#building.set(recipe, building);
    return building;
  }
}
