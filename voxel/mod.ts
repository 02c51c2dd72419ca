/**
 * Sparse voxel storage, materials, primitives, stamping, terrain, rays and editing.
 *
 * @module
 */
export { BRICK_WORDS, decodeBrick, PALETTE_WORDS, type Words } from "./brick.ts";
export type { ChangedBlock, VoxelChange } from "./change.ts";
export { brickWidth, Chunk, indexIn16, indexIn8, isUniform, MAX_BRICK_WORDS, MIXED } from "./chunk.ts";
export type { Clipboard, PasteOptions } from "./edit/clipboard.ts";
export { type Brush, type EditorOptions, VoxelEditor } from "./edit/editor.ts";
export {
  FACE_NAMES,
  type FaceIndex,
  type FaceParams,
  faceParams,
  NEUTRAL,
  PATTERN_FAMILIES,
  PATTERN_NAMES,
  type PatternName,
} from "./face.ts";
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
} from "./geometry.ts";
export {
  DEFAULT_GRASS,
  defineMaterial,
  type Grass,
  type Material,
  MaterialFlag,
  type MaterialFlagName,
  type MaterialId,
  type MaterialInit,
  MaterialRegistry,
  type Rgb,
} from "./material.ts";
export {
  type BlockCoord,
  listPackedBlocks,
  packBlocks,
  type PackedBlock,
  type PackedBlocks,
  type PutOptions,
} from "./packed_blocks.ts";
export { AIR, MAX_VOXEL_TYPES, overrideFace, type VoxelId, VoxelPalette, type VoxelType } from "./palette.ts";
export {
  type BoxPrimitive,
  type BoxShape,
  type CapsulePrimitive,
  type CapsuleShape,
  type EllipsoidPrimitive,
  type EllipsoidShape,
  type Filling,
  type GridPrimitive,
  type Primitive,
  type PrimitiveBase,
  PrimitiveSet,
  type Shape,
  type SolidPrimitive,
  type VoxelChoice,
} from "./primitive.ts";
export { MIN_CAPSULE_RADIUS, primitiveBounds } from "./primitive_bounds.ts";
export { PRIORITIES, type Priority } from "./priority.ts";
export { hash, hashText, hashUnit, noise2, noise3, Random } from "./random.ts";
export { raycast, type RayHit, type RayOptions } from "./raycast.ts";
export { type ChangeListener, type SceneOptions, type SceneRayOptions, VoxelScene } from "./scene.ts";
export { stamp, type StampOptions } from "./stamp/stamp.ts";
export { summarize, type WorldSummary } from "./summary.ts";
export { buildTerrain, type Stratum, type Terrain, type TerrainOptions, type Water } from "./terrain.ts";
export { cosDegrees, rotationAbout, sinDegrees } from "./trig.ts";
export { adoptTypes, describeTypes, type TypeDefinition, type TypeTable } from "./type_table.ts";
export { Volume, type VolumeOptions } from "./volume.ts";
export { type BlockVisitor, type ChunkCoord, MAX_COORDINATE, VoxelWorld, type WorldOptions } from "./world.ts";
export { WorldWriter, type WriteObserver, type WriterOptions } from "./writer.ts";
