// The ground is worked out on a lattice a few cells apart, and interpolated between. The lattice is fixed to the cells
// of the ring, not to the tile, so neighbouring tiles agree.
import { BLOCK_VOXELS } from "@coppice/units";
import { buildTerrain, coarseBox, hashText, noise2, type VoxelId, type Water } from "@coppice/voxel";
import type { Tile } from "@coppice/voxel/streaming";
import { norm } from "./_fields.ts";
import { type Fit, habitatFit } from "./_habitat.ts";
import type { Ground, Site } from "./ground.ts";
import type { Recipe } from "./recipe.ts";

type Voxel = readonly VoxelId[];

/** Cells from one lattice point to the next. */
const STEP_SHIFT = 2, STEP = 1 << STEP_SHIFT;
/** The edge of a surface is frayed by this many metres, or at most `FRAY_VOXELS`. */
const FRAY_METRES = 0.2, FRAY_VOXELS = 12;
/** Strata meet along whole bricks from this many voxels down, where only digging shows it. */
const BLOCKY_BELOW_VOXELS = 12;

/** Lays a scene's ground and water into tiles. */
export class GroundLayer {
  readonly #recipe: Recipe;
  readonly #ground: Ground<Voxel>;
  /** Later ones win. */
  readonly #surfaces: { readonly voxel: Voxel; readonly fit: Fit }[];
  #lattice = new Lattice(0, 0);

  constructor(recipe: Recipe, ground: Ground<Voxel>) {
    const { seed, terrain } = recipe;
    this.#recipe = recipe;
    this.#ground = ground;
    this.#surfaces = [
      ...terrain.covers.map((cover, i) => ({
        voxel: cover.voxel,
        fit: habitatFit(cover, { scene: seed, own: hashText(seed, `cover ${i}`) }),
      })),
      ...ground.pavings.flatMap(({ voxel, outside }) =>
        voxel ? [{ voxel, fit: (x: number, z: number) => -outside(x, z) }] : []
      ),
    ];
  }

  layInto(tile: Tile): void {
    const { terrain: { strata }, seed } = this.#recipe, { cellVoxels, voxelSize } = tile;
    if (strata.length === 0) return;
    const lattice = this.#sample(tile), perVoxel = 1 / cellVoxels;
    const waters = this.#ground.waters.map(({ voxel, level }): Water => ({ voxel, level: level / voxelSize }));
    const surface = this.#surfaceOn(lattice, tile);
    buildTerrain(
      tile.writer,
      {
        seed,
        blockyBelow: BLOCKY_BELOW_VOXELS,
        strata: strata.map(({ voxel, thickness }) => ({ voxel, thickness: thickness && thickness / voxelSize })),
        height: (x, z) => lattice.between(lattice.heights, Math.floor(x * perVoxel), Math.floor(z * perVoxel)),
        surface: surface && ((x, z) => surface(Math.floor(x * perVoxel), Math.floor(z * perVoxel))),
        water: lattice.sites.some((site) => site.aboveWater < 0)
          ? (x, z) => {
            const { aboveWater, water } = lattice.wettest(Math.floor(x * perVoxel), Math.floor(z * perVoxel));
            return aboveWater < 0 ? waters[water] : undefined;
          }
          : undefined,
      },
      { cellVoxels },
      tile.flags.length,
    );
  }

  #sample({ box, cellVoxels, voxelSize }: Tile): Lattice {
    const { min, max } = coarseBox(box, BLOCK_VOXELS), steps = BLOCK_VOXELS / STEP;
    const across = Math.max(max[0] - min[0], max[2] - min[2]) * steps + 3;
    if (across !== this.#lattice.across) this.#lattice = new Lattice(across, this.#surfaces.length);
    const lattice = this.#lattice, { sites, heights, fits } = lattice, metres = STEP * cellVoxels * voxelSize;
    const i0 = lattice.firstX = min[0] * steps - 1, k0 = lattice.firstZ = min[2] * steps - 1;
    for (let k = 0, at = 0; k < across; k++) {
      for (let i = 0; i < across; i++, at++) {
        heights[at] = this.#ground.sample((i0 + i) * metres, (k0 + k) * metres, sites[at]!).altitude / voxelSize;
      }
    }
    for (let k = 1; k < across - 1; k++) {
      for (let i = 1, at = 1 + k * across; i < across - 1; i++, at++) {
        const site = sites[at]!,
          rise = norm(heights[at + 1]! - heights[at - 1]!, heights[at + across]! - heights[at - across]!);
        site.gradient = rise / (2 * STEP * cellVoxels);
        this.#surfaces.forEach(({ fit }, s) => fits[s]![at] = fit((i0 + i) * metres, (k0 + k) * metres, site));
      }
    }
    return lattice;
  }

  /** The surface of each column of cells, or `undefined` if no surface comes near the tile. */
  #surfaceOn(
    lattice: Lattice,
    { cellVoxels, voxelSize }: Tile,
  ): ((x: number, z: number) => Voxel | undefined) | undefined {
    const fray = Math.min(FRAY_METRES, FRAY_VOXELS * voxelSize), frequency = cellVoxels * voxelSize / fray;
    const near = this.#surfaces.map(({ voxel }, s) => ({ voxel, fits: lattice.fits[s]! }))
      .filter(({ fits }) => fits.some((fit) => fit > -fray)).reverse();
    if (near.length === 0) return undefined;
    const { seed } = this.#recipe;
    return (x, z) => {
      for (const { voxel, fits } of near) {
        const fit = lattice.between(fits, x, z);
        if (fit > -fray && (fit > fray || fit > fray * noise2(seed, x * frequency, z * frequency))) return voxel;
      }
      return undefined;
    };
  }
}

/** A square of lattice points, one beyond a tile's blocks all round. Its arrays are reused from tile to tile. */
class Lattice {
  /** The number of its first point along each axis, counted from the world's origin. */
  firstX = 0;
  firstZ = 0;
  readonly sites: Site[];
  /** In voxels. */
  readonly heights: Float64Array;
  /** By surface. They are not worked out for the outermost points. */
  readonly fits: Float64Array[];

  constructor(readonly across: number, surfaces: number) {
    const length = across * across;
    this.sites = Array.from({ length }, () => ({ altitude: 0.5, gradient: 0.5, aboveWater: 0.5, water: -1 }));
    this.heights = new Float64Array(length);
    this.fits = Array.from({ length: surfaces }, () => new Float64Array(length).fill(-Number.MAX_VALUE));
  }

  /** A value at the centre of a column of cells. */
  between(values: Float64Array, x: number, z: number): number {
    const at = this.#before(x, z), u = ((x & STEP - 1) + 0.5) / STEP, v = ((z & STEP - 1) + 0.5) / STEP;
    const near = values[at]! + (values[at + 1]! - values[at]!) * u, next = at + this.across;
    return near + (values[next]! + (values[next + 1]! - values[next]!) * u - near) * v;
  }

  /** Of the four points round a column of cells, the one deepest under water or nearest to it. */
  wettest(x: number, z: number): Site {
    const { sites, across } = this, at = this.#before(x, z);
    return wetter(wetter(sites[at]!, sites[at + 1]!), wetter(sites[at + across]!, sites[at + across + 1]!));
  }

  #before(x: number, z: number): number {
    return (x >> STEP_SHIFT) - this.firstX + this.across * ((z >> STEP_SHIFT) - this.firstZ);
  }
}

function wetter(a: Site, b: Site): Site {
  return b.aboveWater < a.aboveWater ? b : a;
}
