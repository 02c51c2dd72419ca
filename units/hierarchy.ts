/** Voxels along the edge of a brick. */
export const BRICK_VOXELS = 8;
/** Bricks along the edge of a block. */
export const BLOCK_BRICKS = 8;
/** Blocks along the edge of a chunk. */
export const CHUNK_BLOCKS = 16;
/** Voxels along the edge of a block. */
export const BLOCK_VOXELS = 64;
/** Voxels along the edge of a chunk. */
export const CHUNK_VOXELS = 1024;

/** `voxel >> BRICK_SHIFT` is the brick that holds a voxel, at negative coordinates too. */
export const BRICK_SHIFT = 3;
/** `voxel >> BLOCK_SHIFT` is the block that holds a voxel. */
export const BLOCK_SHIFT = 6;
/** `voxel >> CHUNK_SHIFT` is the chunk that holds a voxel. */
export const CHUNK_SHIFT = 10;

/** Voxels in a brick. */
export const VOXELS_PER_BRICK = 512;
/** Bricks in a block. */
export const BRICKS_PER_BLOCK = 512;
/** Blocks in a chunk. */
export const BLOCKS_PER_CHUNK = 4096;
