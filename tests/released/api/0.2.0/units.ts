// Written by `deno task freeze`, and never edited: each line is a use of this release that must still type-check.
// deno-fmt-ignore-file
// deno-lint-ignore-file
import { BLOCKS_PER_CHUNK, BLOCK_BRICKS, BLOCK_SHIFT, BLOCK_VOXELS, BRICKS_PER_BLOCK, BRICK_SHIFT, BRICK_VOXELS, CHUNK_BLOCKS, CHUNK_SHIFT, CHUNK_VOXELS, DEFAULT_VOXEL_SIZE, MAX_VOXEL_SIZE, MIN_VOXEL_SIZE, VOXELS_PER_BRICK, blockSize, brickSize, checkVoxelSize, chunkSize, metresToVoxels, setVoxelSize, voxelAt, voxelSize, voxelsToMetres } from "@coppice/units";

type Keys<T> = T extends unknown ? keyof T : never;

(): number => DEFAULT_VOXEL_SIZE;
(): number => MIN_VOXEL_SIZE;
(voxelMetres?: number): number => blockSize(voxelMetres);
(): number => blockSize();
(voxelMetres?: number): number => brickSize(voxelMetres);
(): number => brickSize();
(metres: number): number => checkVoxelSize(metres);
(voxelMetres?: number): number => chunkSize(voxelMetres);
(): number => chunkSize();
(metres: number, voxelMetres?: number): number => metresToVoxels(metres, voxelMetres);
(metres: number): number => metresToVoxels(metres);
(metres: number): number => setVoxelSize(metres);
(metres: number, voxelMetres?: number): number => voxelAt(metres, voxelMetres);
(metres: number): number => voxelAt(metres);
(): number => voxelSize();
(voxels: number, voxelMetres?: number): number => voxelsToMetres(voxels, voxelMetres);
(voxels: number): number => voxelsToMetres(voxels);
