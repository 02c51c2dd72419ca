// A cliff's beds in a patch of 8 x 8 columns. Most of a bed is smooth or flat across a patch, so it is worked out at the
// four corners, and column by column only where a joint passes through near the face.
import { type Block, type CliffShape, type Crag, type Fissure, newBrink } from "../land/cliff.ts";

export const COLUMNS = 64;
/** The most that a bed's edges are rounded off by, as a share of the cliff's height. */
export const MOST_ROUNDING = 0.002;

/** A fissure is damp where it cuts back by more than this share of the height. */
const DAMP_FISSURE = 0.04;
const CORNERS = [0, 7, 56, 63];

/** One bed in the columns of a patch. Lengths are metres. */
export class BedPatch {
  /** Bounds on how far inside the face any of it is. `inside` is exact only if the face may pass through the patch. */
  least = 0.5;
  most = 0.5;
  readonly inside = new Float64Array(COLUMNS);
  readonly lean = new Float64Array(COLUMNS);
  /** 1 in an open joint, or deep in a fissure. */
  readonly jointed = new Uint8Array(COLUMNS);
}

/** At the corners: what has so far been added to `#fissured`, the lean, and what the next step adds to each. */
const insides = new Float64Array(4), leans = new Float64Array(4);
const moreInsides = new Float64Array(4), moreLeans = new Float64Array(4);
const crag: Crag = { inside: 0.5, lean: 0.5, face: 0.5 };
const slab: Block = { inside: 0.5, lean: 0.5, inJoint: false, block: 0.5 };

/** Fills the columns of a patch from the values at its corners. */
function spread(corners: Float64Array, columns: Float64Array): void {
  for (let row = 0, column = 0; row < 8; row++) {
    const west = corners[0]! + (corners[2]! - corners[0]!) * row / 7;
    const step = (corners[1]! + (corners[3]! - corners[1]!) * row / 7 - west) / 7;
    for (let i = 0; i < 8; i++) columns[column++] = west + step * i;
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
  readonly #fissures = Array.from({ length: COLUMNS }, (): Fissure => ({ depth: 0.5, aside: 0.5 }));
  #nearFissure = false;
  /** How far behind the brink each column is, less what a fissure takes from the bed that is being cut. */
  readonly #fissured = new Float64Array(COLUMNS);
  #leastFissured = 0.5;
  #mostFissured = 0.5;
  #shape!: CliffShape;
  #x = 0;
  #z = 0;
  #cell = 0.5;
  /** The beds that have been looked at, by number, and the one last asked for. */
  readonly #known = new Map<number, BedPatch>();
  readonly #pool: BedPatch[] = [];
  #lastNumber = NaN;
  #last = new BedPatch();

  /** Starts on the patch whose first cell is given. */
  open(shape: CliffShape, x: number, z: number, cell: number): void {
    this.#shape = shape, this.#x = x, this.#z = z, this.#cell = cell;
    this.#known.clear();
    this.#lastNumber = NaN;
    for (let i = 0; i < 4; i++) insides[i] = shape.waver(this.east(CORNERS[i]!), this.south(CORNERS[i]!));
    spread(insides, this.wavers);
    this.lowWaver = Math.min(...insides), this.highWaver = Math.max(...insides);
    this.#nearFissure = false;
    for (let column = 0; column < COLUMNS; column++) {
      const { depth } = shape.fissure(
        this.east(column),
        this.south(column),
        this.brinks[column]!,
        this.#fissures[column]!,
      );
      this.#nearFissure ||= depth > 0;
    }
    if (!this.#nearFissure) this.#cutFissure(0);
  }

  #cutFissure(number: number): void {
    const shape = this.#shape, bed = shape.beds.get(number);
    let least = Infinity, most = -Infinity;
    for (let column = 0; column < COLUMNS; column++) {
      const cut = this.#nearFissure ? shape.cut(bed, this.#fissures[column]!) : 0;
      const inland = this.#fissured[column] = this.brinks[column]!.inland - cut;
      least = Math.min(least, inland), most = Math.max(most, inland);
    }
    this.#leastFissured = least, this.#mostFissured = most;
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
    const shape = this.#shape, { brinks, wavers } = this, { inside, lean, jointed } = bed, { lip, cliff } = shape;
    const open = underLip ? -lip.front : 0;
    const solid = MOST_ROUNDING * cliff.height + 2 * this.#cell + (underLip ? lip.behind : 0);
    const blocks = shape.relief(number);
    jointed.fill(0);
    if (this.#nearFissure) this.#cutFissure(number);
    for (let i = 0; i < 4; i++) {
      const column = CORNERS[i]!, brink = brinks[column]!;
      insides[i] = shape.outline(number, this.east(column), this.south(column), brink, wavers[column]!) - brink.inland;
      leans[i] = 0;
    }
    moreInsides.fill(0), moreLeans.fill(0);
    if (this.#misses(bed, shape.cragRelief + blocks, open, solid)) return;
    const flatCrag = this.#findCornerCrags(number);
    // This overlooks the tip of a crag that reaches none of the corners, which would be only a sliver.
    if (this.#misses(bed, blocks, open, solid)) return;
    if (flatCrag) addMore();
    const flatBlock = this.#addCornerBlocks(number);
    spread(insides, inside);
    spread(leans, lean);
    for (let column = 0; column < COLUMNS; column++) {
      inside[column]! += this.#fissured[column]!;
      if (brinks[column]!.inland - this.#fissured[column]! > DAMP_FISSURE * cliff.height) jointed[column] = 1;
      if (flatCrag) continue;
      shape.crag(number, this.east(column), this.south(column), brinks[column]!, wavers[column]!, crag);
      inside[column]! += crag.inside;
      lean[column]! += crag.lean;
    }
    bound(bed, flatBlock ? 0 : blocks);
    if (flatBlock || bed.most <= open || bed.least > solid) return;
    for (let column = 0; column < COLUMNS; column++) {
      shape.slab(number, this.east(column), this.south(column), brinks[column]!, inside[column]!, slab);
      inside[column] = slab.inside;
      lean[column]! += slab.lean;
      if (slab.inJoint) jointed[column] = 1;
    }
    bound(bed, 0);
  }

  /** Finds what the crags add at the corners. A crag's face is convex and flat, so this tells if one holds them all. */
  #findCornerCrags(number: number): boolean {
    let flat = true;
    for (let i = 0, face = 0; i < 4; i++, face = crag.face) {
      const column = CORNERS[i]!;
      this.#shape.crag(number, this.east(column), this.south(column), this.brinks[column]!, this.wavers[column]!, crag);
      flat &&= i === 0 || crag.face === face;
      moreInsides[i] = crag.inside, moreLeans[i] = crag.lean;
    }
    return flat;
  }

  /** If one of the bed's own blocks holds all the corners, adds it to them. Tells if it did. */
  #addCornerBlocks(number: number): boolean {
    for (let i = 0, block = 0; i < 4; i++, block = slab.block) {
      const column = CORNERS[i]!;
      this.#shape.slab(number, this.east(column), this.south(column), this.brinks[column]!, 0, slab);
      if (i > 0 && slab.block !== block) return false;
      moreInsides[i] = slab.inside, moreLeans[i] = slab.lean;
    }
    addMore();
    return true;
  }

  /** Whether the face misses the patch whatever later steps `change`. If so, the bed is given its mean throughout. */
  #misses(bed: BedPatch, change: number, open: number, solid: number): boolean {
    let least = Infinity, most = -Infinity;
    for (let i = 0; i < 4; i++) {
      const inside = insides[i]! + moreInsides[i]!, lean = Math.abs(moreLeans[i]!);
      least = Math.min(least, inside - lean), most = Math.max(most, inside + lean);
    }
    bed.least = this.#leastFissured + least - change;
    bed.most = this.#mostFissured + most + change;
    if (bed.most > open && bed.least <= solid) return false;
    bed.inside.fill((bed.least + bed.most) / 2);
    bed.lean.fill(0);
    return true;
  }
}

function addMore(): void {
  for (let i = 0; i < 4; i++) insides[i]! += moreInsides[i]!, leans[i]! += moreLeans[i]!;
}

/** Sets a bed's bounds from its columns, given the most that later steps can change it by. */
function bound(bed: BedPatch, change: number): void {
  let least = Infinity, most = -Infinity;
  for (let column = 0; column < COLUMNS; column++) {
    const inside = bed.inside[column]!, lean = Math.abs(bed.lean[column]!);
    if (inside - lean < least) least = inside - lean;
    if (inside + lean > most) most = inside + lean;
  }
  bed.least = least - change;
  bed.most = most + change;
}
