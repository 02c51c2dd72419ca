/**
 * Sparse voxel storage, materials, primitives, stamping, terrain, rays and editing.
 *
 * @module
 */
export type {
  DistanceExpression,
  DistanceFunction,
  DistanceShape,
  Outline,
  RoughenOptions,
  Transform,
} from "./distance/mod.ts";
export type { Clipboard, PasteOptions } from "./edit/clipboard.ts";
export { type Brush, type EditorOptions, VoxelEditor } from "./edit/editor.ts";
export {
  BARK_NAMES,
  FACE_AXES,
  FACE_NAMES,
  type FaceIndex,
  type FaceParams,
  faceParams,
  NEUTRAL,
  PATTERN_FAMILIES,
  PATTERN_NAMES,
  type PatternName,
  type WaterCurrent,
} from "./materials/face.ts";
export {
  DEFAULT_GRASS,
  defineMaterial,
  type FlowerHead,
  type Grass,
  type GrassForm,
  type Litter,
  type Material,
  MaterialFlag,
  type MaterialFlagName,
  type MaterialId,
  type MaterialInit,
  MaterialRegistry,
  type Rgb,
} from "./materials/material.ts";
export { AIR, MAX_VOXEL_TYPES, overrideFace, type VoxelId, VoxelPalette, type VoxelType } from "./materials/palette.ts";
export {
  IMAGE_METRES,
  type ImagePattern,
  type Pattern,
  type PatternFlags,
  type PatternPixels,
  PatternRegistry,
  type PatternSetting,
  type PatternSwatch,
  type RegisteredImage,
  type WgslPattern,
} from "./materials/patterns.ts";
export { adoptTypes, describeTypes, type TypeDefinition, type TypeTable } from "./materials/type_table.ts";
export {
  add,
  type Box,
  boxIntersection,
  boxUnion,
  coarseBox,
  compose,
  cross,
  dot,
  forEachCell,
  inverse,
  length,
  lerp,
  NO_ROTATION,
  normalize,
  type Quat,
  rotate,
  scale,
  subtract,
  type Vec3,
} from "./maths/geometry.ts";
export { hash, hashText, hashUnit, noise2, noise3, Random } from "./maths/random.ts";
export { cosDegrees, rotationAbout, sinDegrees } from "./maths/trig.ts";
export { raycast, type RayHit, type RayOptions } from "./scene/raycast.ts";
export { type ChangeListener, type SceneOptions, type SceneRayOptions, VoxelScene } from "./scene/scene.ts";
export { summarize, type WorldSummary } from "./scene/summary.ts";
export type { Horizon, HorizonSurface } from "./scene/horizon.ts";
export { Volume, type VolumeOptions } from "./scene/volume.ts";
export type {
  BoxPrimitive,
  BoxShape,
  CapsulePrimitive,
  CapsuleShape,
  DistancePrimitive,
  EllipsoidPrimitive,
  EllipsoidShape,
  ExpressionShape,
  Filling,
  GridPrimitive,
  Primitive,
  PrimitiveBase,
  Shape,
  SolidPrimitive,
  VoxelChoice,
} from "./shapes/primitive.ts";
export { MIN_CAPSULE_RADIUS, primitiveBounds } from "./shapes/primitive_bounds.ts";
export { PrimitiveSet } from "./shapes/primitive_set.ts";
export { PRIORITIES, type Priority } from "./shapes/priority.ts";
export { ownShare } from "./stamp/coarsen.ts";
export { stamp, type StampOptions } from "./stamp/stamp.ts";
export { BRICK_WORDS, decodeBrick, PALETTE_WORDS, type Words } from "./storage/brick.ts";
export type { ChangedBlock, VoxelChange } from "./storage/change.ts";
export { brickWidth, Chunk, indexIn16, indexIn8, isUniform, MAX_BRICK_WORDS, MIXED } from "./storage/chunk.ts";
export {
  type BlockCoord,
  listPackedBlocks,
  packBlocks,
  type PackedBlock,
  type PackedBlocks,
  type PutOptions,
} from "./storage/packed_blocks.ts";
export { type BlockVisitor, type ChunkCoord, MAX_COORDINATE, VoxelWorld, type WorldOptions } from "./storage/world.ts";
export { WorldWriter, type WriteObserver, type WriterOptions } from "./storage/writer.ts";
export { buildTerrain } from "./terrain/build_terrain.ts";
export type { Stratum, Terrain, TerrainOptions, Water } from "./terrain/terrain.ts";
