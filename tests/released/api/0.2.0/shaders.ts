// Written by `deno task freeze`, and never edited: each line is a use of this release that must still type-check.
// deno-fmt-ignore-file
// deno-lint-ignore-file
import { Binding, LeafPatternName, LinkedShader, PATTERNS, PATTERN_FAMILIES, PATTERN_PERIOD, PatternDefinition, PatternFlags, PatternName, PatternSetting, PatternSwatch, Rgb, ShaderModule, ShaderVariant, isLeafPattern, link, patternShader } from "@coppice/shaders";

type Keys<T> = T extends unknown ? keyof T : never;

(value: { readonly kind: "uniform" | "storage" | "mutable"; readonly type: string } | { readonly kind: "texture"; readonly sample: "float" | "unfilterable-float" | "uint"; readonly array?: boolean; readonly volume?: boolean } | { readonly kind: "output"; readonly format: GPUTextureFormat; readonly array?: boolean } | { readonly kind: "sampler" }): Binding => value;
(key: Keys<{ readonly kind: "uniform" | "storage" | "mutable"; readonly type: string } | { readonly kind: "texture"; readonly sample: "float" | "unfilterable-float" | "uint"; readonly array?: boolean; readonly volume?: boolean } | { readonly kind: "output"; readonly format: GPUTextureFormat; readonly array?: boolean } | { readonly kind: "sampler" }>): Keys<Binding> => key;
(value: "leafy" | (typeof PATTERN_FAMILIES)["leaf"][number]): LeafPatternName => value;
(it: LinkedShader): string => it.code;
(it: LinkedShader): readonly (readonly [string, Binding])[] => it.bindings;
(): Readonly<Partial<Record<PatternName, PatternDefinition>>> => PATTERNS;
(key: keyof PatternFlags): keyof PatternDefinition => key;
(it: PatternDefinition): PatternFlags => it;
(it: PatternDefinition): string => it.wgsl;
(it: PatternDefinition): (readonly string[]) | undefined => it.helpers;
(it: PatternDefinition): PatternSwatch => it.swatch;
(value: readonly (ShaderModule | ((variant: ShaderVariant) => ShaderModule))[]): ShaderModule["uses"] => value;
(value: Readonly<Record<string, Binding>>): ShaderModule["bindings"] => value;
(value: string): ShaderModule["code"] => value;
(it: Pick<ShaderModule, "code">): ShaderModule => it;
(it: ShaderVariant): number => it.heapPages;
(it: ShaderVariant): number => it.pageShift;
(it: ShaderVariant): readonly PatternName[] => it.patterns;
(value: number): ShaderVariant["heapPages"] => value;
(value: number): ShaderVariant["pageShift"] => value;
(value: readonly PatternName[]): ShaderVariant["patterns"] => value;
(it: Pick<ShaderVariant, "heapPages" | "pageShift" | "patterns">): ShaderVariant => it;
(pattern: PatternName): pattern is LeafPatternName => isLeafPattern(pattern);
(entry: ShaderModule, variant: ShaderVariant): LinkedShader => link(entry, variant);
(names: Iterable<PatternName>): string => patternShader(names);
