import { type PatternName, PatternRegistry } from "@coppice/voxel";
import type { PatternVariant, ShaderModule } from "../link.ts";
import { BARK_PATTERNS } from "./bark.ts";
import { BUILT_PATTERNS } from "./built/mod.ts";
import { courseFrame } from "./built/courses.ts";
import { LAID_PATTERNS } from "./laid/mod.ts";
import { wallFrame } from "./laid/walls.ts";
import { CLIFF_PATTERNS } from "./cliff.ts";
import type { PatternDefinition } from "./definition.ts";
import { patternFeatures } from "./features.ts";
import { GENERAL_PATTERNS } from "./general.ts";
import { GROUND_PATTERNS } from "./ground.ts";
import { patternImages } from "./own/images.ts";
import { patternNoise } from "./noise.ts";
import { scopePattern } from "./own/scope.ts";
import { ROCK_PATTERNS } from "./rock.ts";
import { patternTypes } from "./types.ts";
import { WEATHER_PATTERNS } from "./weather.ts";

export type { PatternDefinition, PatternSwatch } from "./definition.ts";

/** Every registry gives the built-in patterns the same ids as this one does. */
const BUILT_IN = new PatternRegistry();

/** The built-in solid patterns. Leaves and flowers are not among them: they are baked into a texture. */
export const PATTERNS: Readonly<Partial<Record<PatternName, PatternDefinition>>> = {
  ...GENERAL_PATTERNS,
  ...ROCK_PATTERNS,
  ...GROUND_PATTERNS,
  ...BARK_PATTERNS,
  ...BUILT_PATTERNS,
  ...LAID_PATTERNS,
  ...WEATHER_PATTERNS,
  ...CLIFF_PATTERNS,
};

/**
 * WGSL for `fn samplePattern(pattern: u32, at: PatternPoint) -> PatternSample`, with the types and noise it needs.
 * `pattern` is a position in `PATTERN_NAMES`. Only the named patterns are compiled in, and any other is flat.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * import { patternShader } from "@coppice/shaders";
 *
 * const wgsl = patternShader(["granite"]); // put this before your own WGSL, and call samplePattern
 * assert.match(wgsl, /fn samplePattern\(/);
 * assert.doesNotMatch(wgsl, /pattern_moss/);
 * ```
 */
export function patternShader(names: Iterable<PatternName>): string {
  return patternsInUse({ patterns: [...names] }).code;
}

/** A module that defines `samplePattern`, for the patterns that a world uses. It takes a pattern's id in its registry. */
export function patternsInUse({ patterns, ownPatterns = [], images }: PatternVariant): ShaderModule {
  const pieces = new Set([patternTypes, patternNoise, patternFeatures]), functions = new Map<number, string>();
  for (const { id, wgsl } of ownPatterns) {
    const { code, entry } = scopePattern(wgsl, id);
    for (const piece of [courseFrame, wallFrame, code]) pieces.add(piece);
    functions.set(id, entry);
  }
  for (const name of BUILT_IN.names()) {
    const definition = PATTERNS[name], id = BUILT_IN.idOf(name);
    if (!definition || !patterns.includes(name) || functions.has(id)) continue;
    for (const piece of [...definition.helpers ?? [], definition.wgsl]) pieces.add(piece);
    functions.set(id, `pattern_${name}`);
  }
  for (const piece of images ? [courseFrame, wallFrame, patternImages.code] : []) pieces.add(piece);
  const code = /* wgsl */ `${[...pieces].join("\n")}

fn samplePattern(pattern: u32, at: PatternPoint) -> PatternSample {
  var sample = PatternSample(vec3f(1.0), 0.0, 1.0, 1.0);
  switch pattern {
${[...functions].map(([id, name]) => `    case ${id}u: { sample = ${name}(at); }`).join("\n")}
    default: {${images ? " sample = sampleImage(imageLooks[pattern], at); " : ""}}
  }
  sample.colour = max(sample.colour, vec3f(0.0));
  sample.height = saturate(sample.height);
  return sample;
}
`;
  return { code, bindings: images ? patternImages.bindings : {} };
}
