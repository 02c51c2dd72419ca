// Long work in slices, so that the camera moves meanwhile and work that is no longer wanted stops.
import { type Box, coarseBox, forEachCell, scale } from "@coppice/voxel";

const SLICE_MS = 16;
/** A whole number of blocks. */
const TILE_VOXELS = 256;

/** Thrown out of work that is no longer wanted. */
export class Superseded extends Error {}

/** Paces one piece of work. */
export class Pacer {
  readonly #isUnwanted: (elapsedMs: number) => boolean;
  readonly #start = performance.now();
  #sliceStart = this.#start;

  /** `isUnwanted` is asked between slices. */
  constructor(isUnwanted: (elapsedMs: number) => boolean = () => false) {
    this.#isUnwanted = isUnwanted;
  }

  /** Lets messages in if this slice is spent. Throws {@linkcode Superseded} if the work is to stop. */
  async breathe(): Promise<void> {
    if (performance.now() - this.#sliceStart < SLICE_MS) return;
    await nextTask();
    this.#sliceStart = performance.now();
    if (this.#isUnwanted(this.#sliceStart - this.#start)) throw new Superseded();
  }

  /** Does some work on each tile that a box of voxels touches. */
  async eachTile(box: Box, work: (tile: Box) => void): Promise<void> {
    const { min, max } = coarseBox(box, TILE_VOXELS);
    for (let y = min[1]; y < max[1]; y++) {
      const tiles: Box[] = [];
      forEachCell({ min: [min[0], y, min[2]], max: [max[0], y + 1, max[2]] }, (x, _, z) => {
        tiles.push({ min: scale([x, y, z], TILE_VOXELS), max: scale([x + 1, y + 1, z + 1], TILE_VOXELS) });
      });
      for (const tile of tiles) {
        work(tile);
        await this.breathe();
      }
    }
  }
}

/** Lets waiting messages be handled. Browsers hold nested timers back by 4 ms, but not messages. */
export function nextTask(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => {
      port1.close();
      port2.close();
      resolve();
    };
    port2.postMessage(undefined);
  });
}
