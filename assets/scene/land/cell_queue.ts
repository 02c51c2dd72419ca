/** A binary heap of cells, lowest first. */
export class CellQueue {
  readonly #cells: Int32Array;
  readonly #keys: Float32Array;
  #size = 0;

  constructor(capacity: number) {
    this.#cells = new Int32Array(capacity);
    this.#keys = new Float32Array(capacity);
  }

  push(cell: number, key: number): void {
    const cells = this.#cells, keys = this.#keys;
    let at = this.#size++;
    for (let up = (at - 1) >> 1; at > 0 && keys[up]! > key; at = up, up = (at - 1) >> 1) {
      cells[at] = cells[up]!;
      keys[at] = keys[up]!;
    }
    cells[at] = cell;
    keys[at] = key;
  }

  pop(): number {
    const cells = this.#cells, keys = this.#keys, first = cells[0]!, size = --this.#size, key = keys[size]!;
    let at = 0;
    for (let down = 1; down < size; at = down, down = 2 * at + 1) {
      // With no branch, as either way is as likely.
      down += +(down + 1 < size) & +(keys[down + 1]! < keys[down]!);
      if (keys[down]! >= key) break;
      cells[at] = cells[down]!;
      keys[at] = keys[down]!;
    }
    cells[at] = cells[size]!;
    keys[at] = key;
    return first;
  }
}
