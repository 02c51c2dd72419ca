// Stamped at the centres of a few wide cells, a plant has whatever size and colours those centres happen to meet. So it
// is measured once in finer cells, and its far forms are made to match.
import { MaterialFlag, type PrimitiveSet, subtract, type Vec3, type VoxelId } from "@coppice/voxel";
import {
  baseInCell,
  forEachSpriteCell,
  makeSprite,
  type Sprite,
  spriteOf,
  type SpriteScale,
} from "../generator/sprite.ts";
import { blendPrimitives } from "./blend.ts";
import { Outline } from "./outline.ts";
import { mixSwatches, type Swatches, thinned } from "./swatches.ts";

/** A plant is measured in the finest cells of which it is at most this many across. */
const MEASURED_CELLS = 48;
/** Boughs are measured wider than they are, so leaves count this many times as much in choosing between them. */
const LEAF_WEIGHT = 2;
/** More cells than a likeness has along any axis. */
const KEY_SPAN = 2 * MEASURED_CELLS;

/** How a specimen looks from afar. */
export interface Likeness {
  /** The square voxels of the view that it hides. */
  readonly area: number;
  /** How many voxels it reaches above the ground. */
  readonly height: number;
  /** The mean colour of its foliage, if that has more than one. */
  readonly foliage: VoxelId | undefined;
  /** The one voxel that best stands for all of it, unless it has none above the ground. */
  readonly voxel: VoxelId | undefined;
  /** That voxel, if it is foliage. */
  readonly leaf: VoxelId | undefined;
  /** The cells that were measured. */
  readonly sprite: Sprite;
  readonly cellVoxels: number;
}

/** Two sprites that differ by a cell. They hide as much as the specimen if `odds` of its plants take the larger. */
export interface SpritePair {
  readonly smaller: Sprite;
  readonly larger: Sprite;
  readonly odds: number;
}

/** Measures what stands above the ground of a specimen. */
export function likenessOf(
  primitives: PrimitiveSet,
  swatches: Swatches,
  { voxelSize, flags }: Omit<SpriteScale, "cellVoxels">,
): Likeness {
  const bounds = primitives.bounds(), size = bounds ? Math.max(...subtract(bounds.max, bounds.min)) : 0;
  let cellVoxels = 1;
  while (size > MEASURED_CELLS * cellVoxels) cellVoxels *= 2;
  // Patches of foliage stay as they are, to be measured.
  const stemmed = blendPrimitives(primitives, { ...swatches, foliage: new Map() }, cellVoxels);
  const sprite = makeSprite(stemmed, { cellVoxels, voxelSize, flags }), outline = new Outline(cellVoxels, flags);
  forEachSpriteCell(sprite, (x, y, z, id) => y >= 0 && outline.add(x, y, z, id));
  const shown = outline.shown(), foliage = mixSwatches(swatches, shown);
  const height = Math.max(bounds?.max[1] ?? 0, 0), voxel = commonest(shown, foliage, flags);
  const leaf = voxel !== undefined && flags[voxel]! & MaterialFlag.foliage ? voxel : undefined;
  return { area: outline.area, height, foliage, voxel, leaf, sprite, cellVoxels };
}

/** The height of a sprite's lowest leaves, in its cells; `Infinity` if it has none. */
export function crownOf(sprite: Sprite, flags: Uint8Array): number {
  let crown = Infinity;
  forEachSpriteCell(sprite, (_x, y, _z, id) => flags[id]! & MaterialFlag.foliage && (crown = Math.min(crown, y)));
  return crown;
}

/** A specimen in cells that are wider than its likeness's: the fullest of them, until they hide as much as it does. */
export function shrink(likeness: Likeness, swatches: Swatches, { cellVoxels, flags }: SpriteScale): SpritePair {
  const cells = new Map<number, { at: Vec3; count: number; ids: Map<VoxelId, number> }>();
  const fine = likeness.cellVoxels, shift = baseInCell(cellVoxels)[0] - baseInCell(fine)[0];
  const coarse = (cell: number, moved: number) => Math.floor(((cell + 0.5) * fine + moved) / cellVoxels);
  forEachSpriteCell(likeness.sprite, (x, y, z, id) => {
    const i = coarse(x, shift), j = coarse(y, 0), k = coarse(z, shift), key = i + KEY_SPAN * (j + KEY_SPAN * k);
    const cell = cells.get(key) ?? cells.set(key, { at: [i, j, k], count: 0, ids: new Map() }).get(key)!;
    cell.count++;
    cell.ids.set(id, (cell.ids.get(id) ?? 0) + 1);
  });
  const outline = new Outline(cellVoxels, flags), kept: [...Vec3, VoxelId][] = [];
  const crown = coarse(crownOf(likeness.sprite, flags), 0), whole = cellVoxels / fine;
  let before = 0;
  for (const { at, count, ids } of [...cells.values()].sort((a, b) => b.count - a.count)) {
    if (outline.area >= likeness.area) break;
    // A stem that fills a share of a cell is as wide as the root of that share.
    const own = thinned(swatches, commonest(ids, likeness.foliage, flags)!, Math.sqrt(count / (whole * whole * whole)));
    const id = at[1] >= crown && !(flags[own]! & MaterialFlag.foliage) && likeness.leaf || own;
    before = outline.area;
    kept.push([...at, id]);
    // What is underground hides nothing, but on a slope the plant stands on it.
    if (at[1] >= 0) outline.add(...at, id);
  }
  const odds = outline.area > likeness.area ? (likeness.area - before) / (outline.area - before) : 1;
  return { smaller: spriteOf(kept.slice(0, -1)), larger: spriteOf(kept), odds };
}

/** The voxel that weighs most, with all foliage counted as one, and more than wood. That is `foliage`, if it is given. */
function commonest(
  weights: Map<VoxelId, number>,
  foliage: VoxelId | undefined,
  flags: Uint8Array,
): VoxelId | undefined {
  const ranked = [...weights].sort((a, b) => b[1] - a[1]), isLeaf = (id: VoxelId) => flags[id]! & MaterialFlag.foliage;
  const leafy = ranked.reduce((sum, [id, weight]) => sum + (isLeaf(id) ? LEAF_WEIGHT * weight : -weight), 0) > 0;
  return leafy && foliage || ranked.find(([id]) => Boolean(isLeaf(id)) === leafy)?.[0];
}
