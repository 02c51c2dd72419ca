// Plants that are narrower than a cell cannot be drawn one by one, and there would be millions to place. Their colour is
// put on as much of the ground as they would hide.
import { hashText, hashUnit, type VoxelId } from "@coppice/voxel";
import type { Tile } from "@coppice/voxel/streaming";
import type { Planting } from "../definition.ts";
import { type Fit, habitatFit } from "../generator/habitat.ts";
import { type Lattice, STEP } from "../generator/lattice.ts";
import { confine, densityOf, plantingSeed } from "../generator/planter.ts";
import type { Topping } from "../generator/survey.ts";
import type { Likeness } from "./likeness.ts";
import { FROM_ABOVE } from "./outline.ts";

/** A planting, as a colour on the ground. */
export interface Carpet {
  readonly planting: Planting;
  /** The share of its habitat that it hides. */
  readonly cover: number;
  /** The mean height of its plants, in metres. */
  readonly height: number;
  /** For each of its models, the voxel that stands for it, and the share of `cover` that it and those before it have. */
  readonly colours: readonly { readonly voxel: readonly [VoxelId]; readonly upTo: number }[];
  readonly fit: Fit;
  readonly seed: number;
}

/** A planting that hides less than this would show only as stray dots. */
const LEAST_COVER = 0.05;

/** The carpet of a planting, given the likeness of a specimen of each of its models; none if it would not show. */
export function carpetOf(
  planting: Planting,
  likenesses: readonly Likeness[],
  { seed, voxelSize }: { seed: number; voxelSize: number },
): Carpet | undefined {
  const total = likenesses.reduce((sum, { area }) => sum + area, 0), hidden = total / likenesses.length / FROM_ABOVE;
  const depth = densityOf(planting) * hidden * voxelSize * voxelSize;
  // Plants that are scattered at random leave e^-depth of the ground in view, and this is the start of its series.
  const cover = 1 - 1 / (1 + depth + depth * depth / 2);
  if (planting.floating || cover < LEAST_COVER) return undefined;
  let sum = 0;
  const colours = likenesses.flatMap(({ voxel, area }) =>
    voxel === undefined ? [] : [{ voxel: [voxel] as const, upTo: (sum += area) / total }]
  );
  const own = plantingSeed(planting, seed), inHabitat = habitatFit(planting, { scene: seed, own });
  const fit: Fit = (x, z, site) => Math.min(inHabitat(x, z, site), site.aboveWater);
  const height = likenesses.reduce((sum, each) => sum + each.height, 0) / likenesses.length * voxelSize;
  return { planting, cover, height, colours, fit, seed: hashText(own, "carpet") };
}

/** The voxel of a carpet that a number from 0 up to 1 draws. */
export function colourOf({ colours }: Carpet, draw: number): readonly [VoxelId] {
  return colours.find(({ upTo }) => draw <= upTo)!.voxel;
}

/** A tile's surface with carpets laid on it. The first lies on top, as the first planting keeps its place. */
export function layCarpets(
  carpets: readonly Carpet[],
  under: Topping | undefined,
  { lattice, tile }: { lattice: Lattice; tile: Tile },
): Topping | undefined {
  const laid = carpets.flatMap((carpet) => {
    const fits = fitsOn(carpet, lattice, STEP * tile.cellVoxels * tile.voxelSize);
    return fits?.some((fit) => fit > 0) ? [{ carpet, fits }] : [];
  });
  if (laid.length === 0) return under;
  return {
    at(x, z): readonly VoxelId[] | undefined {
      for (const { carpet, fits } of laid) {
        const draw = hashUnit(carpet.seed, x, z) / carpet.cover;
        if (draw < 1 && lattice.between(fits, x, z) > 0) return colourOf(carpet, draw);
      }
      return under?.at(x, z);
    },
    sharing(x, z): number {
      for (const { fits } of laid) if (lattice.most(fits, lattice.squareOf(x, z)) > 0) return 1;
      return under?.sharing(x, z) ?? STEP;
    },
  };
}

function fitsOn({ fit, planting }: Carpet, lattice: Lattice, metres: number): Float64Array | undefined {
  const { firstX, firstZ, across, sites } = lattice;
  const corner = (steps: number) => [(firstX + steps) * metres, (firstZ + steps) * metres] as const;
  const { min, max } = confine({ min: corner(0), max: corner(across) }, planting.within);
  if (min[0] > max[0] || min[1] > max[1]) return undefined;
  const fits = new Float64Array(sites.length);
  for (let k = 1; k < across - 1; k++) {
    for (let i = 1, at = 1 + k * across; i < across - 1; i++, at++) {
      fits[at] = fit((firstX + i) * metres, (firstZ + k) * metres, sites[at]!);
    }
  }
  return fits;
}
