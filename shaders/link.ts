import type { PatternName } from "@coppice/voxel";

/** What a shader needs bound under one name. */
export type Binding =
  | { readonly kind: "uniform" | "storage" | "mutable"; readonly type: string }
  // Depth is read as an unfilterable float, because OpenGL cannot load from a depth texture.
  | {
    readonly kind: "texture";
    readonly sample: "float" | "unfilterable-float" | "uint";
    readonly array?: boolean;
    readonly volume?: boolean;
  }
  | { readonly kind: "output"; readonly format: GPUTextureFormat; readonly array?: boolean }
  | { readonly kind: "sampler" };

/** The facts about a world that are compiled into its shaders. */
export interface ShaderVariant {
  /** How many storage buffers the voxel heap spans. */
  readonly heapPages: number;
  /** Each of them holds `2 ** pageShift` words. */
  readonly pageShift: number;
  /** The built-in patterns that it uses. Only these are compiled, because compile time grows with each. */
  readonly patterns: readonly PatternName[];
  /**
   * Those that a project or a program has written, each with its id in their registry.
   *
   * @internal
   */
  readonly ownPatterns?: readonly { readonly id: number; readonly wgsl: string }[];
  /**
   * Whether any is an image.
   *
   * @internal
   */
  readonly images?: boolean;
  /**
   * Whether any water has a current.
   *
   * @internal
   */
  readonly currents?: boolean;
}

/** The patterns that a world uses. */
export type PatternVariant = Pick<ShaderVariant, "patterns" | "ownPatterns" | "images">;

/** A piece of WGSL, with the pieces it calls and the resources it reads and writes. */
export interface ShaderModule {
  /** What it calls. A function stands for a module that depends on the world. */
  readonly uses?: readonly (ShaderModule | ((variant: ShaderVariant) => ShaderModule))[];
  /** Its resources, by the name of the WGSL variable that {@linkcode link} declares for each. */
  readonly bindings?: Readonly<Record<string, Binding>>;
  /** The WGSL. */
  readonly code: string;
}

/** A whole shader. */
export interface LinkedShader {
  /** The WGSL. */
  readonly code: string;
  /** Group 0, in binding order. */
  readonly bindings: readonly (readonly [name: string, binding: Binding])[];
}

/** Joins a module with all that it uses, each piece once, and declares their bindings in group 0. */
export function link(entry: ShaderModule, variant: ShaderVariant): LinkedShader {
  const seen = new Set<unknown>();
  const modules: ShaderModule[] = [];
  const visit = (used: NonNullable<ShaderModule["uses"]>[number]): void => {
    if (seen.has(used)) return;
    seen.add(used);
    const module = typeof used === "function" ? used(variant) : used;
    module.uses?.forEach(visit);
    modules.push(module);
  };
  visit(entry);
  const bindings = [...new Map(modules.flatMap((module) => Object.entries(module.bindings ?? {})))];
  const declarations = bindings.map(([name, binding], i) => `@group(0) @binding(${i}) ${declare(name, binding)};`);
  return { code: [...declarations, ...modules.map((module) => module.code)].join("\n"), bindings };
}

function declare(name: string, binding: Binding): string {
  switch (binding.kind) {
    case "uniform":
    case "storage":
      return `var<${binding.kind}> ${name}: ${binding.type}`;
    case "mutable":
      return `var<storage, read_write> ${name}: ${binding.type}`;
    case "output":
      return `var ${name}: texture_storage_2d${binding.array ? "_array" : ""}<${binding.format}, write>`;
    case "sampler":
      return `var ${name}: sampler`;
    case "texture": {
      const shape = binding.volume ? "3d" : binding.array ? "2d_array" : "2d";
      return `var ${name}: texture_${shape}<${binding.sample === "uint" ? "u32" : "f32"}>`;
    }
  }
}

/** Declares each of `values` as a WGSL `u32` constant, so that a bit layout has one definition for both languages. */
export function constants(values: Readonly<Record<string, number>>): string {
  return Object.entries(values).map(([name, value]) => `const ${name} = ${value >>> 0}u;`).join("\n");
}
