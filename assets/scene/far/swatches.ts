// A cell holds one voxel type, so a far bush of green leaves and yellow flowers would be a scatter of green and yellow
// cells, and a birch's stem a white block. Swatches are voxel types for the colours in between.
import { FACE_NAMES, lerp, MaterialFlag, NEUTRAL, type Rgb, type VoxelId, type VoxelPalette } from "@coppice/voxel";
import type { ResolvedModel } from "../../models/model.ts";

/** A voxel's colour, and how much it counts for in a mixture. */
export interface Swatch {
  readonly colour: Rgb;
  readonly strength: number;
}

/** The voxel types that stand for a model's in wide cells. */
export interface Swatches {
  /** Each of its foliage voxels and mixtures of them, if it has foliage of more than one material. */
  readonly foliage: ReadonlyMap<VoxelId, Swatch>;
  /** If it has leaves: for each of its other voxels, and for these in turn, the same with half of it lost among them. */
  readonly halved: ReadonlyMap<VoxelId, VoxelId>;
}

/** The swatches of what has no foliage. */
export const NO_SWATCHES: Swatches = { foliage: new Map(), halved: new Map() };

/** Mixtures of a model's darkest foliage with each of its others are this many steps apart. */
const STEPS = 16;
/** Wood is halved this many times, by when hardly any of its colour is left. */
const HALVINGS = 4;
/** A sheet of leaves fills about half of a face, and one of flowers or berries this many times as much. */
const FLOWER_DENSITY = 1.6;
/** The sun shows an albedo this many times as bright. The picture then flattens highlights, so they count for less. */
const SUNLIGHT = 3;
const BRIGHTEST_TINT = 255;
const TOP = FACE_NAMES.indexOf("py");
/** A difference between two colours that nobody would see. */
const NEGLIGIBLE = 0.01;

/** Adds the mixtures of each model's voxels to a palette. */
export function internSwatches(
  models: ReadonlyMap<string, ResolvedModel>,
  palette: VoxelPalette,
): Map<string, Swatches> {
  return new Map([...models].map(([name, model]) => [name, swatchesOf(model, palette)]));
}

function swatchesOf({ voxels }: ResolvedModel, palette: VoxelPalette): Swatches {
  const ids = [...new Set([...voxels.values()].flat())];
  const isLeaf = (id: VoxelId) => palette.material(id).flags & MaterialFlag.foliage;
  const brightness = (id: VoxelId) => swatchOf(id, palette).colour.reduce((sum, channel) => sum + channel);
  const leaves = ids.filter(isLeaf).sort((a, b) => brightness(a) - brightness(b));
  if (leaves.length === 0) return NO_SWATCHES;
  return {
    foliage: mixFoliage(leaves, palette),
    halved: halveWood(ids.filter((id) => !isLeaf(id)), swatchOf(leaves[0]!, palette), palette),
  };
}

/** What lies behind a stem is mostly the shade of its wood, for which its darkest leaves stand. */
function halveWood(wood: readonly VoxelId[], behind: Swatch, palette: VoxelPalette): Map<VoxelId, VoxelId> {
  const halved = new Map<VoxelId, VoxelId>();
  for (const id of wood) {
    const own = swatchOf(id, palette);
    for (let step = 1, last = id, share = 0.5; step <= HALVINGS; step++, share /= 2) {
      const weight = share * own.strength / (share * own.strength + (1 - share) * behind.strength);
      const next = retinted(id, tintFor(lerp(behind.colour, own.colour, weight), palette.albedo(id, TOP)), palette);
      halved.set(last, last = next);
    }
  }
  return halved;
}

/** `leaves` come darkest first. */
function mixFoliage(leaves: readonly VoxelId[], palette: VoxelPalette): Map<VoxelId, Swatch> {
  const materials = leaves.map((id) => palette.get(id).material);
  const [darkest, ...others] = leaves.filter((_, i) => materials.indexOf(materials[i]!) === i);
  if (others.length === 0) return new Map();
  const swatches = new Map(leaves.map((id) => [id, swatchOf(id, palette)]));
  const colourOf = (id: VoxelId) => swatches.get(id)!.colour;
  for (const other of others) {
    for (let step = 1; step < STEPS; step++) {
      // A little of a bright colour changes a dark one a lot, so the steps start small.
      const share = step * step / (STEPS * STEPS), wanted = lerp(colourOf(darkest!), colourOf(other), share);
      const [first, second] = (share < 0.5 ? [darkest!, other] : [other, darkest!]).map((id) => {
        const tint = tintFor(wanted, palette.albedo(id, TOP));
        return { id, tint, error: difference(tinted(palette.albedo(id, TOP), tint), wanted) };
      });
      // The greater part lends its leaves, unless no tint of it comes near.
      const { id, tint } = first!.error > 2 * second!.error + NEGLIGIBLE ? second! : first!;
      const mixed = retinted(id, tint, palette);
      swatches.set(mixed, swatchOf(mixed, palette));
    }
  }
  return swatches;
}

/** What stands for wood that fills only a share of its cell's face. Any other voxel stands for itself. */
export function thinned({ halved }: Swatches, id: VoxelId, share: number): VoxelId {
  for (let step = 0; step < HALVINGS && share < Math.SQRT1_2; step++, share *= 2) id = halved.get(id) ?? id;
  return id;
}

/** The foliage that is nearest to the mean of some of it, given with their areas. Other voxels are left out. */
export function mixSwatches({ foliage }: Swatches, parts: Iterable<readonly [VoxelId, number]>): VoxelId | undefined {
  let mean: Rgb = [0, 0, 0], total = 0, nearest: VoxelId | undefined, least = Infinity;
  for (const [id, area] of parts) {
    const swatch = foliage.get(id), weight = area * (swatch?.strength ?? 0);
    if (weight > 0) mean = lerp(mean, swatch!.colour, weight / (total += weight));
  }
  if (total === 0) return undefined;
  for (const [id, { colour }] of foliage) {
    const error = difference(colour, mean);
    if (error < least) [nearest, least] = [id, error];
  }
  return nearest;
}

function swatchOf(id: VoxelId, palette: VoxelPalette): Swatch {
  const { pattern, tint } = palette.get(id).faces[TOP]!;
  const isFlower = palette.material(id).flags & MaterialFlag.foliage && !pattern.startsWith("leaf");
  const colour = tinted(palette.albedo(id, TOP), tint);
  return { colour, strength: (isFlower ? FLOWER_DENSITY : 1) / (1 + SUNLIGHT * Math.max(...colour)) };
}

function retinted(id: VoxelId, tint: Rgb, palette: VoxelPalette): VoxelId {
  const { material, faces } = palette.get(id);
  return palette.intern({ material, faces: faces.map((face) => ({ ...face, tint })) });
}

function tinted(albedo: Rgb, tint: Rgb): Rgb {
  return [albedo[0] * tint[0] / NEUTRAL, albedo[1] * tint[1] / NEUTRAL, albedo[2] * tint[2] / NEUTRAL];
}

function tintFor(wanted: Rgb, albedo: Rgb): Rgb {
  const channel = (i: 0 | 1 | 2) => Math.min(Math.round(NEUTRAL * wanted[i] / albedo[i]) || 0, BRIGHTEST_TINT);
  return [channel(0), channel(1), channel(2)];
}

/** Measured between square roots, which is roughly how the eye does. */
function difference(a: Rgb, b: Rgb): number {
  return a.reduce((sum, channel, i) => sum + Math.abs(Math.sqrt(channel) - Math.sqrt(b[i]!)), 0);
}
