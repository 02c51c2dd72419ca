/**
 * Content as text: materials, voxel types, models, props and scenes in TOML, and the library that loads them.
 *
 * @module
 */
export { FileError, type Files, HttpFiles, MemoryFiles } from "./files/mod.ts";
export { LIMITS } from "./limits.ts";
export { ContentError, type Fault, formatFault, type Location } from "./toml/mod.ts";
