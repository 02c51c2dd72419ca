// A cliff's beds in a patch of 8 x 8 columns. Each is worked out at a few of the columns, and interpolated between them.
// Only where a joint passes through the patch are its blocks found for every column.
import { mix, norm } from "@coppice/voxel/internal";
import type { Blocks } from "../land/blocks.ts";
import { type CliffShape, newBrink, newStance, type Slab } from "../land/cliff.ts";
import { COLUMNS } from "./canvas.ts";

/** The most that a bed's edges are rounded off by, as a share of the cliff's height. */
export const MOST_ROUNDING = 0.002;

/** Nodes are no further apart than this share of the height, unless cells are too coarse to show more. */
const NODE_SPACING = 0.035;

/** What stands for the name of a block in an open joint. */
export const IN_JOINT = -1;

/** The columns of a patch at which beds are worked out. */
class Nodes {
  readonly columns: readonly number[];
  readonly #across: number;
  /** For each of a row's columns: the node before it, and its share of the way to the next. */
  readonly #before = new Uint8Array(8);
  readonly #shares = new Float64Array(8);

  constructor(row: readonly number[]) {
    this.columns = row.flatMap((z) => row.map((x) => x + 8 * z));
    this.#across = row.length;
    for (let i = 0; i < 8; i++) {
      const node = this.#before[i] = row.slice(0, -1).findLastIndex((x) => x <= i);
      this.#shares[i] = (i - row[node]!) / (row[node + 1]! - row[node]!);
    }
  }

  /** Fills all the columns from the values at the nodes. */
  spread(values: Float64Array, columns: Float64Array): void {
    const across = this.#across, before = this.#before, shares = this.#shares;
    for (let z = 0; z < 8; z++) {
      for (let x = 0, v = shares[z]!; x < 8; x++) {
        const at = before[x]! + across * before[z]!;
        const west = values[at]! + (values[at + across]! - values[at]!) * v;
        const east = values[at + 1]! + (values[at + across + 1]! - values[at + 1]!) * v;
        columns[x + 8 * z] = west + (east - west) * shares[x]!;
      }
    }
  }
}

/** From the fewest to the most. */
const NODES = [[0, 7], [0, 4, 7], [0, 2, 5, 7]].map((row) => new Nodes(row));
const MOST_NODES = NODES.at(-1)!.columns.length;
const insides = new Float64Array(MOST_NODES), leans = new Float64Array(MOST_NODES);
const brokenNodes = new Float64Array(MOST_NODES), brokenColumns = new Float64Array(COLUMNS);
const slab: Slab = { inside: 0.5, lean: 0.5, broken: 0.5 };

/** One bed in the columns of a patch. Lengths are metres. */
export class BedPatch {
  /** These are exact only if the face may pass through the patch. */
  readonly inside = new Float64Array(COLUMNS);
  readonly lean = new Float64Array(COLUMNS);
  /** The name of each column's block, or `IN_JOINT`. */
  readonly blocks = new Int32Array(COLUMNS);
  /** Bounds on how far inside the face its underside is, and its top. */
  leastBelow = 0.5;
  mostBelow = 0.5;
  leastAbove = 0.5;
  mostAbove = 0.5;

  /** Bounds on how far inside the face it is at a height, from -1 at its underside to 1 at its top. */
  least(height: number): number {
    return mix(this.leastBelow, this.leastAbove, (height + 1) / 2);
  }

  most(height: number): number {
    return mix(this.mostBelow, this.mostAbove, (height + 1) / 2);
  }
}

/** The beds of one patch at a time. */
export class PatchBeds {
  /** How each column lies by the cliff. The caller fills these in before `open`. */
  readonly brinks = Array.from({ length: COLUMNS }, newBrink);
  /** How far each column's beds lie above their usual altitudes, and the least and the most of that. */
  readonly wavers = new Float64Array(COLUMNS);
  lowWaver = 0.5;
  highWaver = 0.5;
  readonly #stances = Array.from({ length: MOST_NODES }, newStance);
  #nodes = NODES[0]!;
  #shape!: CliffShape;
  #x = 0;
  #z = 0;
  #cell = 0.5;
  /** A circle round the stretch of the cliff's line that is nearest to the patch. */
  #lineX = 0.5;
  #lineZ = 0.5;
  #lineRadius = 0.5;
  /** The bed that is being cut is exact only between these distances inside the face. */
  #open = 0.5;
  #solid = 0.5;
  /** The beds that have been looked at, by number, and the one last asked for. */
  readonly #known = new Map<number, BedPatch>();
  readonly #pool: BedPatch[] = [];
  #lastNumber = NaN;
  #last = new BedPatch();

  /** Starts on the patch whose first cell is given. */
  open(shape: CliffShape, x: number, z: number, cell: number): void {
    this.#shape = shape, this.#x = x, this.#z = z, this.#cell = cell;
    this.#nodes = NODES[Math.min(Math.floor(8 * cell / (NODE_SPACING * shape.cliff.height)), NODES.length - 1)]!;
    this.#known.clear();
    this.#lastNumber = NaN;
    this.lowWaver = Infinity, this.highWaver = -Infinity;
    this.#nodes.columns.forEach((column, i) => {
      const { waver } = shape.stand(this.east(column), this.south(column), this.brinks[column]!, this.#stances[i]!);
      insides[i] = waver;
      this.lowWaver = Math.min(this.lowWaver, waver), this.highWaver = Math.max(this.highWaver, waver);
    });
    this.#nodes.spread(insides, this.wavers);
    let west = Infinity, east = -Infinity, north = Infinity, south = -Infinity;
    for (let column = 0; column < COLUMNS; column++) {
      const { toLineX, toLineZ } = this.brinks[column]!,
        x = this.east(column) + toLineX,
        z = this.south(column) + toLineZ;
      west = Math.min(west, x), east = Math.max(east, x), north = Math.min(north, z), south = Math.max(south, z);
    }
    this.#lineX = (west + east) / 2, this.#lineZ = (north + south) / 2;
    this.#lineRadius = norm(east - west, south - north) / 2;
  }

  east(column: number): number {
    return (this.#x + (column & 7) + 0.5) * this.#cell;
  }

  south(column: number): number {
    return (this.#z + (column >> 3) + 0.5) * this.#cell;
  }

  /** A bed. If it is first asked for as `underLip`, it is exact as far from the face as the lip reaches. */
  bed(number: number, underLip = false): BedPatch {
    if (number === this.#lastNumber) return this.#last;
    let bed = this.#known.get(number);
    if (!bed) {
      this.#known.set(number, bed = this.#pool[this.#known.size] ??= new BedPatch());
      this.#cut(number, bed, underLip);
    }
    this.#lastNumber = number;
    return this.#last = bed;
  }

  /** Each finer step is taken only if the face may still pass through the patch. */
  #cut(number: number, bed: BedPatch, underLip: boolean): void {
    const shape = this.#shape, stances = this.#stances, nodes = this.#nodes, count = nodes.columns.length;
    const { lip, cliff, blocks } = shape;
    this.#open = underLip ? -lip.front : 0;
    this.#solid = MOST_ROUNDING * cliff.height + 2 * this.#cell + (underLip ? lip.behind : 0);
    for (let i = 0; i < count; i++) insides[i] = shape.outline(number, stances[i]!), leans[i] = 0;
    if (this.#misses(bed, insides, leans, count, -shape.relief, shape.relief)) return;
    let broken = 0;
    for (let i = 0; i < count; i++) {
      shape.crags(number, stances[i]!, insides[i]!, slab);
      insides[i] = slab.inside, leans[i] = slab.lean, broken = Math.max(broken, brokenNodes[i] = slab.broken);
    }
    const flat = blocks.survey(shape.beds.get(number), this.#lineX, this.#lineZ, this.#lineRadius);
    if (
      this.#misses(bed, insides, leans, count, broken * Math.min(blocks.least, 0), broken * Math.max(blocks.most, 0))
    ) return;
    if (flat) {
      for (let i = 0; i < count; i++) {
        const { proud, lean } = this.#blockAt(number, nodes.columns[i]!, brokenNodes[i]!);
        insides[i]! += proud, leans[i]! += lean;
      }
      if (this.#misses(bed, insides, leans, count)) return;
      nodes.spread(insides, bed.inside), nodes.spread(leans, bed.lean), bed.blocks.fill(blocks.name);
      return;
    }
    nodes.spread(insides, bed.inside), nodes.spread(leans, bed.lean), nodes.spread(brokenNodes, brokenColumns);
    for (let column = 0; column < COLUMNS; column++) {
      const { proud, lean, inJoint, name } = this.#blockAt(number, column, brokenColumns[column]!);
      bed.inside[column]! += proud, bed.lean[column]! += lean, bed.blocks[column] = inJoint ? IN_JOINT : name;
    }
    this.#misses(bed, bed.inside, bed.lean, COLUMNS);
  }

  #blockAt(number: number, column: number, broken: number): Blocks {
    const { blocks, beds } = this.#shape, { toLineX, toLineZ } = this.brinks[column]!;
    return blocks.find(beds.get(number), this.east(column) + toLineX, this.south(column) + toLineZ, broken);
  }

  /** Whether the face misses the patch whatever later steps add, from `less` to `more`. If so, the bed is given its mean throughout. */
  #misses(
    bed: BedPatch,
    inside: Float64Array,
    lean: Float64Array,
    count: number,
    less: number = 0,
    more: number = 0,
  ): boolean {
    bed.leastBelow = bed.leastAbove = Infinity, bed.mostBelow = bed.mostAbove = -Infinity;
    for (let i = 0; i < count; i++) {
      const below = inside[i]! - lean[i]!, above = inside[i]! + lean[i]!;
      bed.leastBelow = Math.min(bed.leastBelow, below + less);
      bed.mostBelow = Math.max(bed.mostBelow, below + more);
      bed.leastAbove = Math.min(bed.leastAbove, above + less);
      bed.mostAbove = Math.max(bed.mostAbove, above + more);
    }
    const least = Math.min(bed.leastBelow, bed.leastAbove), most = Math.max(bed.mostBelow, bed.mostAbove);
    if (most > this.#open && least <= this.#solid) return false;
    bed.inside.fill((least + most) / 2);
    bed.lean.fill(0);
    bed.blocks.fill(0);
    return true;
  }
}
