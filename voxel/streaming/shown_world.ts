import { voxelSize as defaultVoxelSize } from "@coppice/units";
import { scaled } from "../maths/axes.ts";
import type { Box } from "../maths/geometry.ts";
import { HeldErrors } from "../scene/held_errors.ts";
import type { VoxelScene } from "../scene/scene.ts";
import type { Delivery } from "./delivery.ts";
import { type EditedBlock, EditStore, tileOf } from "./edits.ts";
import type { StreamerOptions } from "./options.ts";
import { type Change, TileForest } from "./plan.ts";
import { Rings } from "./rings.ts";
import { Strays } from "./strays.ts";
import type { TileInput } from "./tile_job.ts";
import type { TileNode } from "./tile_tree.ts";

/** Who is told of writes that are not the streamer's own. */
export interface EditListener {
  /** Is told the box of each that changes a voxel. */
  onEdit(box: Box): void;
  /** Is told when one needs a tile that is not shown. */
  onNeeded(): void;
  /** Is told of one that is not kept. */
  onError(error: Error): void;
}

/** What is shown: the quadtree, the rings that hold its leaves, and the edits made to them. It keeps the three in step. */
export class ShownWorld {
  readonly forest: TileForest;
  readonly rings: Rings;
  readonly edits: EditStore;
  readonly scene: VoxelScene;
  /** How many tiles are shown, by ring. */
  readonly shownTiles: number[];
  readonly strays: Strays;

  constructor(options: StreamerOptions, ringCount: number, { onEdit, ...listener }: EditListener) {
    const { bounds, palette, voxelSize = defaultVoxelSize() } = options;
    this.rings = new Rings(ringCount, { bounds, voxelSize, palette });
    this.scene = this.rings.volumes[0]!.scene;
    this.scene.expectedIds = [...options.expectedIds ?? []];
    for (const id of this.scene.expectedIds) palette.get(id);
    this.shownTiles = this.rings.volumes.map(() => 0);
    this.forest = new TileForest(this.scene.world.bounds, ringCount - 1);
    this.edits = new EditStore(this.scene.world);
    for (const block of options.edits ?? []) this.edits.record(block);
    this.scene.unloaded = this.strays = new Strays(this.scene, {
      ...listener,
      shownTiles: () => this.shownTiles[0]!,
      unshownCells: (tile) => {
        const cells = this.rings.cellsOf(tile);
        return this.forest.isDetailed(cells) ? undefined : cells;
      },
    });
    this.scene.onChange((change) => {
      if (change.streamed) return;
      for (const block of change.blocks) if (!this.strays.note(tileOf(block), block)) this.edits.record(block);
      onEdit(change.box);
    });
  }

  get bytes(): number {
    return this.rings.bytes + this.edits.bytes;
  }

  /** Starts a list of the edits as they are now. The function returned gives it, once the strays' tiles have come. */
  listEdits(since?: number): () => EditedBlock[] | undefined {
    const edits = this.edits.within(undefined, since).filter((block) => !this.strays.has(tileOf(block)));
    const missing = new Set(this.strays.whenMade((tile) => {
      missing.delete(tile.key);
      edits.push(...this.edits.within(tile, since));
    }));
    return () => missing.size === 0 ? edits : undefined;
  }

  /** The nodes that a split puts under its own. Their leaves are the tiles that it brings in. */
  quartersFor({ node, skips }: Change): TileNode[] {
    const { bounds } = this.forest, quarters = node.quarters(bounds);
    for (const quarter of quarters) if (skips?.(quarter)) quarter.children = quarter.quarters(bounds);
    return quarters;
  }

  /** What a worker needs to make a tile. */
  inputFor(tile: TileNode): TileInput {
    const { palette, world: { voxelSize } } = this.scene, box = this.rings.cellsOf(tile);
    const [observer] = this.rings.volumes[tile.ring]!.scene.arrivalObservers, edits = this.edits.within(tile);
    return { box, cellVoxels: 2 ** tile.ring, voxelSize, flags: palette.flags(), edits, traits: observer?.traits() };
  }

  /** Makes a change in one step, so that nobody sees a gap or an overlap. */
  apply({ swap: { change: { kind, node }, quarters, tiles }, blocks }: Delivery): void {
    const leaving = node.leaves().filter((leaf) => leaf.shown);
    this.edits.copyOut(node);
    node.shown = false;
    node.failures = 0;
    node.children = quarters;
    if (kind === "evict") this.forest.remove(node);
    for (const { ring } of leaving) this.shownTiles[ring]!--;
    for (const { ring } of tiles) this.shownTiles[ring]!++;

    // A listener that throws must not leave the change half made, so its error waits for the end.
    const errors = new HeldErrors();
    for (const tile of leaving) errors.attempt(() => this.rings.drop(tile));
    tiles.forEach((tile, i) => {
      if (this.strays.has(tile)) {
        this.strays.seal();
        errors.attempt(() => this.rings.drop(tile));
      }
      tile.shown = true;
      errors.attempt(() => this.rings.put(tile, blocks[i]!));
    });
    for (const tile of tiles) this.strays.make(tile, errors);
    errors.release();
  }

  /** A tile's place, for a message. */
  describe(tile: TileNode): string {
    const { min, max } = scaled(this.rings.cellsOf(tile), this.rings.volumes[tile.ring]!.cellSize);
    return `the tile of ring ${tile.ring} from (${min[0]}, ${min[2]}) to (${max[0]}, ${max[2]}) m`;
  }
}
