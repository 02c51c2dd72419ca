import { BLOCK_VOXELS } from "@coppice/units";
import { BRICK_MASK_WORDS, type ChangedBlock } from "../storage/change.ts";
import { type BlockCoord, packBlocks, type PackedBlocks, packStoredBlock } from "../storage/packed_blocks.ts";
import type { VoxelWorld } from "../storage/world.ts";
import { MAX_RINGS, TILE_CELLS, TileNode } from "./tile_tree.ts";

/** A block of a streamed world that has been written to. Its `bricks` are those that were ever changed. */
export interface EditedBlock extends ChangedBlock {
  /** The whole block as it now is, alone in a packed array. */
  readonly packed: PackedBlocks;
}

interface Entry extends ChangedBlock {
  /** The store's count at its last change. */
  readonly count: number;
  /** Missing while the world holds a newer state. */
  packed: PackedBlocks | undefined;
}

/** The edited blocks of a tile of ring 0, by their places. */
type Entries = Map<string, Entry>;

/** The tile of ring 0 that holds a block. */
export function tileOf({ x, z }: BlockCoord): TileNode {
  const blocks = TILE_CELLS / BLOCK_VOXELS;
  return new TileNode(0, Math.floor(x / blocks), Math.floor(z / blocks));
}

/** Every edited block of a streamed world, by tile. It outlives the tiles, and is laid over them when they return. */
export class EditStore {
  /** How many changes it has noted. */
  count = 0;
  readonly #world: VoxelWorld;
  readonly #tiles = new Map<string, Entries>();
  /** The keys of those tiles, and of every coarser tile over them. */
  readonly #columns = new Set<string>();
  #bytes = 0;

  /** `world` is ring 0, where edits are made. */
  constructor(world: VoxelWorld) {
    this.#world = world;
  }

  /** The bytes of its copies. */
  get bytes(): number {
    return this.#bytes;
  }

  /** Notes a change. Without `packed`, the block is copied from the world only when it is asked for. */
  record({ x, y, z, bricks, packed }: ChangedBlock & { readonly packed?: PackedBlocks }): void {
    const tile = tileOf({ x, y, z });
    const entries = this.#tiles.get(tile.key) ?? this.#addTile(tile), key = `${x},${y},${z}`;
    const earlier = entries.get(key);
    this.#bytes += (packed?.byteLength ?? 0) - (earlier?.packed?.byteLength ?? 0);
    const merged = Uint32Array.from({ length: BRICK_MASK_WORDS }, (_, i) => bricks[i]! | (earlier?.bricks[i] ?? 0));
    entries.set(key, { x, y, z, bricks: merged, packed, count: ++this.count });
  }

  /** Takes its own copy of each edited block in a column, which may then be dropped from the world. */
  copyOut(column: TileNode): void {
    for (const entry of this.#entriesIn(column)) this.#pack(entry);
  }

  /**
   * The edited blocks in a column, or everywhere. With `since`, they are only those that have changed after that count. Nobody
   * asks for such a block twice, so no copy of it is kept.
   */
  within(column?: TileNode, since?: number): EditedBlock[] {
    return this.#entriesIn(column).filter(({ count }) => count > (since ?? 0)).map((entry) => {
      const { x, y, z, bricks } = entry;
      const packed = since === undefined ? this.#pack(entry) : entry.packed ?? packStoredBlock(this.#world, entry);
      return { x, y, z, bricks, packed };
    });
  }

  #entriesIn(column: TileNode | undefined): Entry[] {
    const tiles = column ? this.#tilesIn(column) : [...this.#tiles.values()];
    return tiles.flatMap((entries) => [...entries.values()]);
  }

  #tilesIn(column: TileNode): Entries[] {
    if (!this.#columns.has(column.key)) return [];
    if (column.ring === 0) return [this.#tiles.get(column.key)!];
    return column.quarters().flatMap((quarter) => this.#tilesIn(quarter));
  }

  #addTile(tile: TileNode): Entries {
    const entries: Entries = new Map();
    this.#tiles.set(tile.key, entries);
    for (let ring = 0; ring < MAX_RINGS; ring++) {
      this.#columns.add(new TileNode(ring, tile.x >> ring, tile.z >> ring).key);
    }
    return entries;
  }

  #pack(entry: Entry): PackedBlocks {
    if (!entry.packed) this.#bytes += (entry.packed = packBlocks(this.#world, [entry])).byteLength;
    return entry.packed;
  }
}
