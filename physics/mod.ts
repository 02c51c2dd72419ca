/**
 * A character controller, rigid bodies and breaking, in metres, at any voxel size and with no GPU.
 *
 * @module
 */
export { Character, type CharacterState } from "./character/character.ts";
export type { CharacterInput, CharacterOptions, CharacterSettings, Obstacle } from "./character/options.ts";
export {
  type BodyShape,
  bodyShape,
  type ConvexPart,
  type ShapeOptions,
  type ShapeSource,
} from "./shapes/body_shape.ts";
