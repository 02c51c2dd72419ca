import { add, type Box, boxIntersection, boxUnion, PrimitiveSet, scale, subtract, type Vec3 } from "@coppice/voxel";
import type { Tile } from "@coppice/voxel/streaming";
import { expandModel } from "../models/expand.ts";
import { Planter } from "./_planter.ts";
import { RecentCache } from "./_recent.ts";
import { COARSE_GROWTH_CELLS, makeSprite, type Sprite, SpriteCanvas } from "./_sprite.ts";
import type { Ground } from "./ground.ts";
import type { Placement, PlantingRecipe, Recipe } from "./recipe.ts";

/** From cells this wide, plants are copied from sprites: moving one by half a cell no longer shows. */
const SPRITE_CELL_VOXELS = 4;
/** A planting is left out of rings where its specimens are under this many cells across. */
const LEAST_CELLS = 1.5;
const REMEMBERED_PRIMITIVES = 200_000;
const REMEMBERED_SPRITE_WORDS = 2 ** 24;

interface Grown {
  readonly primitives: PrimitiveSet;
  readonly bounds: Box | undefined;
}

interface Bed extends PlantingRecipe {
  readonly planter: Planter;
  /** What any of its specimens can reach. */
  readonly reach: Box;
  /** The number of its first specimen among those of every planting. */
  readonly first: number;
}

/** Stamps a scene's placed models and plantings into tiles. */
export class Flora {
  readonly #placements: readonly Placement[];
  readonly #beds: Bed[] = [];
  readonly #grown = new RecentCache<object, Grown>(REMEMBERED_PRIMITIVES, ({ primitives }) => primitives.size + 1);
  readonly #sprites = new RecentCache<number, Sprite>(REMEMBERED_SPRITE_WORDS, (sprite) => sprite.length + 1);

  constructor({ seed, placements, plantings }: Recipe, ground: Ground) {
    this.#placements = placements;
    let first = 0;
    for (const recipe of plantings) {
      const planter = new Planter(recipe.planting, ground, { seed, avoid: recipe.avoid });
      this.#beds.push({
        ...recipe,
        planter,
        first,
        reach: recipe.specimens.map(({ reach }) => reach).reduce(boxUnion),
      });
      first += recipe.specimens.length;
    }
  }

  /** Stamps all that reaches into a tile, in an order that every tile agrees on. */
  stampInto(tile: Tile): void {
    const { box, cellVoxels } = tile, margin = scale([1, 1, 1], cellVoxels > 1 ? COARSE_GROWTH_CELLS + 1 : 0);
    const voxels = { min: scale(subtract(box.min, margin), cellVoxels), max: scale(add(box.max, margin), cellVoxels) };
    for (const { what, base } of this.#placements) {
      if (reaches(what.reach, base, voxels)) this.#stamp(what, base, tile, voxels);
    }
    const canvas = cellVoxels >= SPRITE_CELL_VOXELS ? new SpriteCanvas(tile) : undefined;
    for (const bed of this.#beds) this.#plant(bed, tile, voxels, canvas);
    canvas?.flush();
  }

  #plant(bed: Bed, tile: Tile, voxels: Box, canvas: SpriteCanvas | undefined): void {
    const { voxelSize, cellVoxels } = tile, { planter, reach, specimens } = bed;
    if (cellVoxels > 1 && this.#width(bed) < LEAST_CELLS * cellVoxels) return;
    const [x0, , z0] = scale(subtract(voxels.min, reach.max), voxelSize);
    const [x1, , z1] = scale(subtract(voxels.max, reach.min), voxelSize);
    for (const { x, y, z, specimen: index } of planter.within({ min: [x0, z0], max: [x1, z1] })) {
      const specimen = specimens[index]!, size = canvas ? voxelSize * cellVoxels : voxelSize;
      const base: Vec3 = [Math.round(x / size) + 0, Math.round(y / size) + 0, Math.round(z / size) + 0];
      if (!canvas) this.#stamp(specimen, base, tile, voxels);
      else if (reaches(this.#grow(specimen).bounds, scale(base, cellVoxels), voxels)) {
        const key = (bed.first + index) * 32 + Math.clz32(cellVoxels);
        canvas.draw(this.#sprites.get(key, () => makeSprite(this.#grow(specimen).primitives, tile)), base);
      }
    }
  }

  /** The size in voxels of a planting's largest kind of plant, judged by the first specimen of each model. */
  #width({ specimens, planting: { variants } }: Bed): number {
    const sizes = specimens.filter((_, i) => i % variants === 0).map((specimen) => this.#grow(specimen).bounds);
    return Math.max(...sizes.flatMap((box) => box ? subtract(box.max, box.min) : 0));
  }

  #stamp(what: Placement["what"], base: Vec3, tile: Tile, voxels: Box): void {
    const { primitives, bounds } = this.#grow(what);
    if (reaches(bounds, base, voxels)) tile.stamp(primitives, base);
  }

  #grow(what: Placement["what"]): Grown {
    return this.#grown.get(what, () => {
      const primitives = "model" in what
        ? expandModel(what.model, { ...what, base: [0, 0, 0] })
        : new PrimitiveSet(what.primitives);
      return { primitives, bounds: primitives.bounds() };
    });
  }
}

function reaches(extent: Box | undefined, base: Vec3, voxels: Box): boolean {
  return !!extent && !!boxIntersection({ min: add(extent.min, base), max: add(extent.max, base) }, voxels);
}
