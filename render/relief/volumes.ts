import type { Volume } from "@coppice/voxel";
import type { Frame } from "../frame.ts";
import { largestOnScreen } from "../world/apparent_size.ts";

/** Of the pieces within reach, only so many of the largest on screen are displaced. */
const MOST_PIECES = 16;
/** As the camera or the pieces move, they are chosen again once in this many frames. */
const REVIEW_FRAMES = 30;

/** Chooses the volumes that get relief: the land at full detail, and a few pieces. */
export class ReliefVolumes {
  #chosen: ReadonlyMap<Volume, number> = new Map();
  #chosenFrom: readonly Volume[] = [];
  #revision = -1;

  /** Each with its place in the frame's list, for relief of a reach in cells. The map is replaced when they change. */
  choose({ world: { list }, eye, index }: Frame, reach: number): ReadonlyMap<Volume, number> {
    const { drawn, landCount, revision } = list, due = revision !== this.#revision && index % REVIEW_FRAMES === 0;
    if (drawn === this.#chosenFrom && !due) return this.#chosen;
    this.#chosenFrom = drawn;
    this.#revision = revision;
    const fine = [...drawn.keys()].filter((i) => drawn[i]!.cellVoxels === 1);
    const near = fine.filter((i) => {
      const at = 6 * (i - landCount), { boxes } = list.pieces, metres = reach * drawn[i]!.cellSize;
      for (let axis = 0; at >= 0 && axis < 3; axis++) {
        if (boxes[at + axis]! > metres || boxes[at + 3 + axis]! < -metres) return false;
      }
      return at >= 0;
    });
    const pieces = largestOnScreen(near, (i) => drawn[i]!, eye, { most: MOST_PIECES });
    const places = [...fine.filter((i) => i < landCount), ...pieces];
    if (places.length !== this.#chosen.size || places.some((i) => this.#chosen.get(drawn[i]!) !== i)) {
      this.#chosen = new Map(places.map((i) => [drawn[i]!, i]));
    }
    return this.#chosen;
  }
}
