/**
 * What `@coppice/game` needs of the physics, to load it early, to walk by the same rules and to keep undo small. It may change in any release.
 *
 * @internal
 * @module
 */
export { characterSettings } from "./character/options.ts";
export { holdsAny, type Kind, type Kinds, kindsOf, maskOf } from "./kinds.ts";
export { EMPTY, FULL, type Mask } from "./masks.ts";
export { WAIT, type Work } from "./work.ts";
export { loadEngine } from "./engine.ts";
