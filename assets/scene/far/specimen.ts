import { type Box, hashUnit, MaterialFlag, type PrimitiveSet, subtract, type Vec3, type VoxelId } from "@coppice/voxel";
import { makeSprite, recolour, type Sprite, type SpriteScale } from "../generator/sprite.ts";
import { blendPrimitives } from "./blend.ts";
import { crownOf, type Likeness, likenessOf, shrink, type SpritePair } from "./likeness.ts";
import { NO_SWATCHES, type Swatches } from "./swatches.ts";

/** A leafy plant that is at most this many cells across shows no wood in its crown, where a bough would be a cell wide. */
const BOUGHLESS_CELLS = 48;
/** One that is at most this many has foliage of one colour, as its flowers are smaller than a cell. */
const PLAIN_CELLS = 24;
/** One that is at most this many is shrunk from its likeness. */
const SHRUNK_CELLS = 12;

/** A model that has been grown, and the forms that it takes in each ring. */
export class GrownSpecimen {
  /** As it is at full detail. */
  readonly primitives: PrimitiveSet;
  readonly bounds: Box | undefined;
  /** Its longest side, in voxels. */
  readonly size: number;
  readonly #swatches: Swatches;
  readonly #blended = new Map<number, PrimitiveSet>();
  #likeness: Likeness | undefined;

  constructor(primitives: PrimitiveSet, swatches: Swatches = NO_SWATCHES) {
    this.primitives = primitives;
    this.bounds = primitives.bounds();
    this.size = this.bounds ? Math.max(...subtract(this.bounds.max, this.bounds.min)) : 0;
    this.#swatches = swatches;
  }

  /** What to stamp into cells this wide. */
  primitivesIn(cellVoxels: number): PrimitiveSet {
    if (!this.#blended.has(cellVoxels)) this.#blended.set(cellVoxels, this.#blend(cellVoxels));
    return this.#blended.get(cellVoxels)!;
  }

  /** How it looks from afar. */
  likeness(scale: Omit<SpriteScale, "cellVoxels">): Likeness {
    return this.#likeness ??= likenessOf(this.primitives, this.#swatches, scale);
  }

  /** Its cells in a ring. */
  sprites(scale: SpriteScale): SpritePair {
    const { cellVoxels } = scale, cells = cellVoxels === 1 ? Infinity : this.size / cellVoxels;
    if (cells <= SHRUNK_CELLS) return shrink(this.likeness(scale), this.#swatches, scale);
    const sprite = makeSprite(this.#blend(cellVoxels), scale);
    const crown = cells <= BOUGHLESS_CELLS ? crownOf(sprite, scale.flags) : Infinity;
    if (crown < Infinity) {
      const { foliage, leaf } = this.likeness(scale);
      const isLeaf = (id: VoxelId) => scale.flags[id]! & MaterialFlag.foliage;
      recolour(sprite, (id, y) => isLeaf(id) ? cells <= PLAIN_CELLS && foliage || id : y >= crown && leaf || id);
    }
    return { smaller: sprite, larger: sprite, odds: 1 };
  }

  #blend(cellVoxels: number): PrimitiveSet {
    return cellVoxels === 1 ? this.primitives : blendPrimitives(this.primitives, this.#swatches, cellVoxels);
  }
}

/** The one of a pair that the plant with this base takes. */
export function spriteAt({ smaller, larger, odds }: SpritePair, base: Vec3): Sprite {
  return odds === 1 || hashUnit(0, ...base) < odds ? larger : smaller;
}
