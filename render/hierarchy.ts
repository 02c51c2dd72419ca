import { HierarchyLayout } from "@coppice/shaders/internal";
import type { WordBuffer } from "./gpu/word_buffer.ts";

const { NODE_WORDS, NO_ITEM } = HierarchyLayout;
/** Where in a node its fields lie, after the low corner. */
const AFTER = 3, HIGH = 4, ITEM = 7;
const BOX_FLOATS = 6;
/** It is built anew once moving items have made its boxes this much larger. */
const LOOSEST = 1.15;

// These are several times quicker than `Math.min` and `max`, which have to look for NaN and -0.
const lesser = (a: number, b: number): number => a < b ? a : b;
const greater = (a: number, b: number): number => a > b ? a : b;

/**
 * A tree of boxes round numbered items, as `HierarchyLayout` draws it. As items move, it keeps its shape and only fits
 * its boxes again, which takes one pass over the nodes and makes no garbage.
 */
export class Hierarchy {
  /** Each item's low corner and then its high one, for the caller to fill. `reserve` may replace the array. */
  boxes: Float32Array = new Float32Array(64 * BOX_FLOATS);
  /** How many nodes it has. */
  nodeCount = 0;
  /** For each node, the node after its subtree, and its item. */
  #shape = new Uint32Array(0);
  #costWhenBuilt = 0;

  /** Makes room for so many items' boxes, keeping those written. */
  reserve(count: number): void {
    if (count * BOX_FLOATS <= this.boxes.length) return;
    const grown = new Float32Array(2 * count * BOX_FLOATS);
    grown.set(this.boxes);
    this.boxes = grown;
  }

  /** Writes the nodes for the first `count` boxes, from word `at` on. Returns the word after them. */
  write(count: number, out: WordBuffer, at: number): number {
    const nodeCount = Math.max(2 * count - 1, 0), end = at + nodeCount * NODE_WORDS;
    out.reserve(end);
    if (nodeCount === this.nodeCount && this.#fit(out, at) <= LOOSEST * this.#costWhenBuilt) return end;
    this.nodeCount = nodeCount;
    this.#shape = new Uint32Array(2 * nodeCount);
    if (count > 0) this.#build(new Uint32Array(count).map((_, item) => item), 0, count, 0);
    this.#costWhenBuilt = this.#fit(out, at);
    return end;
  }

  /** Returns the sum of the boxes' sides. Unlike their areas, it is not swamped by one item that lies far from the rest. */
  #fit({ words, floats }: WordBuffer, first: number): number {
    const shape = this.#shape, { boxes } = this;
    let cost = 0;
    for (let node = this.nodeCount - 1; node >= 0; node--) {
      const at = first + node * NODE_WORDS, item = shape[2 * node + 1]!;
      words[at + AFTER] = shape[2 * node]!;
      words[at + ITEM] = item;
      let x0, y0, z0, x1, y1, z1;
      if (item === NO_ITEM) {
        const a = at + NODE_WORDS, b = first + shape[2 * node + 2]! * NODE_WORDS;
        x0 = lesser(floats[a]!, floats[b]!), x1 = greater(floats[a + HIGH]!, floats[b + HIGH]!);
        y0 = lesser(floats[a + 1]!, floats[b + 1]!), y1 = greater(floats[a + HIGH + 1]!, floats[b + HIGH + 1]!);
        z0 = lesser(floats[a + 2]!, floats[b + 2]!), z1 = greater(floats[a + HIGH + 2]!, floats[b + HIGH + 2]!);
      } else {
        const box = item * BOX_FLOATS;
        x0 = boxes[box]!, y0 = boxes[box + 1]!, z0 = boxes[box + 2]!;
        x1 = boxes[box + 3]!, y1 = boxes[box + 4]!, z1 = boxes[box + 5]!;
      }
      floats[at] = x0, floats[at + 1] = y0, floats[at + 2] = z0;
      floats[at + HIGH] = x1, floats[at + HIGH + 1] = y1, floats[at + HIGH + 2] = z1;
      cost += x1 - x0 + (y1 - y0) + (z1 - z0);
    }
    return cost;
  }

  /** Makes `node` the root of a subtree over a range of the items. */
  #build(items: Uint32Array, start: number, end: number, node: number): void {
    this.#shape[2 * node] = node + 2 * (end - start) - 1;
    this.#shape[2 * node + 1] = end - start === 1 ? items[start]! : NO_ITEM;
    if (end - start === 1) return;
    const middle = this.#split(items, start, end);
    this.#build(items, start, middle, node + 1);
    this.#build(items, middle, end, node + 2 * (middle - start));
  }

  /** Parts a range of items across the middle of the axis along which their centres spread most. Returns where. */
  #split(items: Uint32Array, start: number, end: number): number {
    let widest = 0, spread = 0, border = 0;
    for (let axis = 0; axis < 3; axis++) {
      let least = Infinity, most = -Infinity;
      for (let i = start; i < end; i++) {
        const centre = this.#centre(items[i]!, axis);
        least = Math.min(least, centre), most = Math.max(most, centre);
      }
      if (most - least > spread) widest = axis, spread = most - least, border = (least + most) / 2;
    }
    let middle = start;
    for (let i = start; i < end; i++) {
      const item = items[i]!;
      if (!(this.#centre(item, widest) < border)) continue;
      items[i] = items[middle]!;
      items[middle++] = item;
    }
    // Items that all lie in one place are parted by number.
    return middle > start && middle < end ? middle : start + end >>> 1;
  }

  #centre(item: number, axis: number): number {
    return (this.boxes[item * BOX_FLOATS + axis]! + this.boxes[item * BOX_FLOATS + 3 + axis]!) / 2;
  }
}
