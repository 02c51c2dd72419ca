/**
 * Surface patterns in WGSL, and {@linkcode link}, which joins modules of it into whole shaders.
 *
 * @module
 */
export { type Binding, link, type LinkedShader, type ShaderModule, type ShaderVariant } from "./link.ts";
export { isLeafPattern, type LeafPatternName } from "./patterns/leaves.ts";
export { type PatternDefinition, PATTERNS, patternShader, type PatternSwatch } from "./patterns/registry.ts";
export { PATTERN_PERIOD } from "./patterns/types.ts";

// The types of other packages that these signatures name.
export type { PATTERN_FAMILIES, PatternFlags, PatternName, PatternSetting, Rgb } from "@coppice/voxel";
