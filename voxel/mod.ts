/**
 * Sparse voxel storage, materials, primitives, stamping, terrain, rays and editing.
 *
 * @module
 */
export * from "./face.ts";
export * from "./geometry.ts";
export * from "./material.ts";
export * from "./palette.ts";
export * from "./primitive.ts";
export { MIN_CAPSULE_RADIUS, primitiveBounds } from "./primitive_bounds.ts";
export * from "./priority.ts";
export * from "./random.ts";
export * from "./trig.ts";
export { BRICK_WORDS, PALETTE_WORDS, type Words } from "./brick.ts";
export type { ChangedBlock, VoxelChange } from "./change.ts";
export * from "./chunk.ts";
export {
  type BlockCoord,
  listPackedBlocks,
  packBlocks,
  type PackedBlock,
  type PackedBlocks,
  type PutOptions,
} from "./packed_blocks.ts";
export * from "./scene.ts";
export * from "./volume.ts";
export * from "./world.ts";
export { WorldWriter, type WriteObserver, type WriterOptions } from "./writer.ts";
export * from "./stamp/stamp.ts";
export * from "./raycast.ts";
export * from "./summary.ts";
export * from "./terrain.ts";
export * from "./edit/editor.ts";
export type { Clipboard, PasteOptions } from "./edit/clipboard.ts";
export * from "./type_table.ts";
