import { BLOCK_VOXELS, BRICK_VOXELS, VOXELS_PER_BRICK } from "@coppice/units";
import { indexIn8, MIXED } from "../brick.ts";
import { coarseBox, scale } from "../geometry.ts";
import { putBlocks } from "../packed_blocks.ts";
import { AIR, type VoxelId } from "../palette.ts";
import { VoxelWorld } from "../world.ts";
import { WorldWriter } from "../writer.ts";
import type { EditedBlock } from "./edits.ts";
import type { Tile } from "./tile.ts";

/** The most samples taken along the edge of a cell. */
const MAX_SAMPLES = 4;
/** Air turns solid once this share of it is built on, so that a wall or roof thinner than a cell still shows. */
const BUILT_SHARE = 1 / 4;
const UNEDITED = -1;

type EditedVoxels = (x: number, y: number, z: number) => VoxelId | typeof UNEDITED;

/** Lays edits over a generated tile: exactly in ring 0, and by sampling them in the others. */
export function applyEdits(tile: Tile, edits: readonly EditedBlock[]): void {
  if (tile.cellVoxels === 1) return edits.forEach(({ packed }) => putBlocks(tile.writer, packed));
  if (edits.length === 0) return;
  const edited = editedVoxels(tile, edits), cells = new Uint16Array(VOXELS_PER_BRICK);
  for (const [key, touched] of touchedCells(edits, tile.cellVoxels)) {
    const [x, y, z] = key.split(",").map(Number) as [number, number, number];
    const uniform = tile.writer.world.brickId(x, y, z, cells);
    if (uniform !== MIXED) cells.fill(uniform);
    for (let i = 0; i < VOXELS_PER_BRICK; i++) {
      if (!touched[i]) continue;
      const cell = [x * BRICK_VOXELS + (i & 7), y * BRICK_VOXELS + (i >> 3 & 7), z * BRICK_VOXELS + (i >> 6)] as const;
      cells[i] = editedCell(cells[i]!, edited, cell, tile.cellVoxels);
    }
    tile.writer.writeBrick(x, y, z, cells);
  }
}

/** For each brick of cells that the edits reach, by its coordinates, which of its cells they reach. */
function touchedCells(edits: readonly EditedBlock[], cellVoxels: number): Map<string, Uint8Array> {
  const bricks = new Map<string, Uint8Array>();
  for (const block of edits) {
    for (let i = 0; i < VOXELS_PER_BRICK; i++) {
      if (!(block.bricks[i >> 5]! & 1 << i)) continue;
      const brick = [block.x * 8 + (i & 7), block.y * 8 + (i >> 3 & 7), block.z * 8 + (i >> 6)] as const;
      const voxels = { min: scale(brick, BRICK_VOXELS), max: scale([brick[0] + 1, brick[1] + 1, brick[2] + 1], 8) };
      const { min, max } = coarseBox(voxels, cellVoxels), key = `${min[0] >> 3},${min[1] >> 3},${min[2] >> 3}`;
      if (!bricks.has(key)) bricks.set(key, new Uint8Array(VOXELS_PER_BRICK));
      const touched = bricks.get(key)!;
      for (let z = min[2]; z < max[2]; z++) {
        for (let y = min[1]; y < max[1]; y++) for (let x = min[0]; x < max[0]; x++) touched[indexIn8(x, y, z)] = 1;
      }
    }
  }
  return bricks;
}

/** Reads the voxels of edited bricks. The rest of an edited block is left to the generator, which coarsens it better. */
function editedVoxels({ box, cellVoxels, voxelSize }: Tile, edits: readonly EditedBlock[]): EditedVoxels {
  const bounds = { min: scale(box.min, cellVoxels), max: scale(box.max, cellVoxels) };
  const writer = new WorldWriter(new VoxelWorld({ bounds, voxelSize }));
  const blocks = new Map(edits.map((block) => [`${block.x},${block.y},${block.z}`, block.bricks]));
  for (const { packed } of edits) putBlocks(writer, packed);
  let lastX = NaN, lastY = NaN, lastZ = NaN, bricks: Uint32Array | undefined;
  return (x, y, z) => {
    const bx = Math.floor(x / BLOCK_VOXELS), by = Math.floor(y / BLOCK_VOXELS), bz = Math.floor(z / BLOCK_VOXELS);
    if (bx !== lastX || by !== lastY || bz !== lastZ) bricks = blocks.get(`${lastX = bx},${lastY = by},${lastZ = bz}`);
    const brick = indexIn8(x >> 3, y >> 3, z >> 3);
    return bricks && bricks[brick >> 5]! & 1 << brick ? writer.world.get(x, y, z) : UNEDITED;
  };
}

/** What a generated cell becomes, judged by evenly spread samples. A solid one takes its highest edited voxel. */
function editedCell(generated: VoxelId, edited: EditedVoxels, cell: readonly number[], cellVoxels: number): VoxelId {
  const across = Math.min(cellVoxels, MAX_SAMPLES), step = cellVoxels / across, samples = across * across * across;
  const x0 = cell[0]! * cellVoxels, y0 = cell[1]! * cellVoxels, z0 = cell[2]! * cellVoxels;
  let solid = 0, dug = 0, highest = AIR;
  for (let y = step >> 1; y < cellVoxels; y += step) {
    for (let z = step >> 1; z < cellVoxels; z += step) {
      for (let x = step >> 1; x < cellVoxels; x += step) {
        const id = edited(x0 + x, y0 + y, z0 + z);
        if (id === AIR) dug++;
        else if (id !== UNEDITED) [solid, highest] = [solid + 1, id];
      }
    }
  }
  if (generated === AIR) return solid >= samples * BUILT_SHARE ? highest : AIR;
  if (dug > samples / 2 && solid < samples * BUILT_SHARE) return AIR;
  return solid + dug >= samples / 2 && solid > 0 ? highest : generated;
}
