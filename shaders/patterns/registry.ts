import { PATTERN_NAMES, type PatternName } from "@coppice/voxel";
import type { PatternDefinition } from "./definition.ts";
import * as general from "./general.ts";
import { patternNoise } from "./noise.ts";
import { patternTypes } from "./types.ts";

export type { PatternDefinition, PatternSwatch } from "./definition.ts";

/** The solid patterns. Leaves and flowers are not among them: they are baked into a texture. */
export const PATTERNS: Readonly<Partial<Record<PatternName, PatternDefinition>>> = {
  ...general,
};

/**
 * WGSL for `fn samplePattern(pattern: u32, at: PatternPoint) -> PatternSample`, with the types and noise it needs.
 * `pattern` is a position in `PATTERN_NAMES`. Only the named patterns are compiled in, and any other is flat.
 */
export function patternShader(names: Iterable<PatternName>): string {
  const wanted = new Set(names);
  const pieces = new Set([patternTypes, patternNoise, general.flat.wgsl]);
  const cases = PATTERN_NAMES.flatMap((name, index) => {
    const definition = PATTERNS[name];
    if (!definition || !wanted.has(name)) return [];
    for (const piece of [...definition.helpers ?? [], definition.wgsl]) pieces.add(piece);
    return `    case ${index}u: { sample = pattern_${name}(at); }`;
  });
  return /* wgsl */ `${[...pieces].join("\n")}

fn samplePattern(pattern: u32, at: PatternPoint) -> PatternSample {
  var sample = pattern_flat(at);
  switch pattern {
${cases.join("\n")}
    default: {}
  }
  sample.colour = max(sample.colour, vec3f(0.0));
  sample.height = saturate(sample.height);
  return sample;
}
`;
}
