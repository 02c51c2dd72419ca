/**
 * Content as text: materials, voxel types, models, props and scenes in TOML, and the library that loads them.
 *
 * @module
 */
export { FileError, type Files, HttpFiles, MemoryFiles } from "./files/mod.ts";
export { LIMITS } from "./limits.ts";
export { ContentError, type Fault, formatFault, type Location } from "./toml/mod.ts";
export { AssetLibrary, type AssetLibraryOptions, type ContentSource, type LibraryData } from "./asset_library.ts";
export { expandModel, type ExpandOptions, type ModelShape } from "./models/expand.ts";
export type { Model, ModelKind, Part, ResolvedModel } from "./models/model.ts";
export { modelReach } from "./models/reach.ts";
