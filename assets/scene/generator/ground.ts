import { cosDegrees, sinDegrees, type Vec3 } from "@coppice/voxel";
import { smoothstep } from "@coppice/voxel/internal";
import { hashText, noise2 } from "@coppice/voxel/random";
import { type CaveShape, passage, system } from "../land/cave.ts";
import { type Brink, CliffShape, newBrink } from "../land/cliff.ts";
import type { Bearing } from "../land/course.ts";
import { RiverShape } from "../land/river.ts";
import { type Relief, type Upland, uplandOf } from "../land/upland.ts";
import type { Cave, Interval, Path, Point, Pool, River, SceneTerrain } from "../landscape.ts";
import { type Field, lineField, outsideField, type Seeds } from "./fields.ts";
import { aboveAnyWater, FAR_FROM_WATER, newSite, type Site } from "./site.ts";

/** A pad or path: ground that has a surface of its own, and that nothing is planted on. */
export interface Paving<Voxel> {
  /** How far outside it a place lies; negative inside. */
  readonly outside: Field;
  /** Its surface, if it changes that. */
  readonly voxel?: Voxel;
  /** The least distance across it. */
  readonly width: number;
  /** The width over which its surface blends. */
  readonly fringe?: number;
}

interface Basin extends Pick<Pool<unknown>, "depth" | "bank"> {
  readonly outside: Field;
  readonly radius: number;
  readonly level: number;
  readonly tier: Tier;
}

/** For each cliff, how high it is by a feature: positive if the feature is on top of it, and negative if at its foot. */
type Tier = readonly number[];

/** How a height field takes the cliffs, whose faces it cannot hold: each as a plain step. */
export interface Steps {
  /** Each step lies this far behind all of its face, where the face hides it. */
  readonly hidden: number;
  /** One cliff that has no step. */
  readonly cliff?: number;
  /** Whether every place counts as on top of that one, or as at its foot. */
  readonly onTop?: boolean;
}

/** Away from a pool or a river the ground counts as drier by this much a metre, whatever its altitude. */
const DRYING_PER_METRE = 0.1;
/** A pool's surface lies this share of its depth below the lowest ground on its edge. */
const FREEBOARD = 0.1;
/** How far from a path its distance is still measured: further than any planting keeps off. */
const PATH_RANGE = 16;

/** A terrain's shape and water, as pure functions of place. */
export class Ground<Voxel = unknown> {
  /** Every body of water: the pools, then the lake. */
  readonly waters: { readonly voxel: Voxel; readonly level: number }[] = [];
  /** The pads, then the paths. */
  readonly pavings: Paving<Voxel>[] = [];
  readonly cliffs: CliffShape<Voxel>[];
  readonly rivers: RiverShape<Voxel>[] = [];
  /** Each with the water that floods it, as an index into `waters`, or -1. */
  readonly caves: { readonly shape: CaveShape; readonly cave: Cave; readonly water: number }[] = [];
  /** Altitudes that the ground, the water and the caves never leave. */
  readonly range: Interval;
  /** How the place last sampled lies by each cliff. */
  readonly brinks: readonly Brink[];
  readonly #terrain: SceneTerrain<Voxel>;
  readonly #upland: Upland;
  readonly #pads: { outside: Field; level: number; blend: number; tier: Tier }[] = [];
  readonly #basins: Basin[] = [];
  readonly #ruts: { outside: Field; path: Path<Voxel> }[] = [];
  /** Whether the place last sampled counts as on top of each cliff. */
  readonly #onTop: boolean[];
  readonly #scratch = newSite();
  readonly #bearing: Bearing = { left: 0.5, along: 0.5 };

  /** Shapes the ground in order: the upland, cliffs, pads, pools, rivers, paths, caves. */
  constructor(terrain: SceneTerrain<Voxel>, relief: Relief) {
    const { seed } = relief;
    this.#terrain = terrain;
    this.#upland = uplandOf(terrain, relief);
    const soil = terrain.strata.slice(0, -1).reduce((sum, { thickness = 0 }) => sum + thickness, 0);
    this.cliffs = (terrain.cliffs ?? []).map((cliff, i) => {
      const plain = { ...terrain.strata.at(-1)!, thickness: [cliff.height / 60, cliff.height / 8], recess: 0 } as const;
      return new CliffShape(
        cliff.strata.length > 0 ? cliff : { ...cliff, strata: [plain] },
        hashText(seed, `cliff ${i}`),
        soil,
      );
    });
    this.brinks = this.cliffs.map(newBrink);
    this.#onTop = this.cliffs.map(() => false);
    for (const pad of terrain.pads) {
      const outside = outsideField(pad, seed), level = pad.level ?? this.altitude(...pad.at);
      this.#pads.push({ outside, blend: pad.blend, level, tier: this.#tierAt(pad.at) });
      this.pavings.push({ outside, voxel: pad.voxel, fringe: pad.fringe, width: 2 * Math.min(...pad.radius) });
    }
    for (const pool of terrain.pools) {
      const level = pool.level ?? this.#lowestOnEdge(pool) - FREEBOARD * pool.depth, tier = this.#tierAt(pool.at);
      this.#basins.push({ ...pool, level, tier, outside: outsideField(pool, seed), radius: Math.min(...pool.radius) });
      this.waters.push({ voxel: pool.voxel, level });
    }
    for (const { lip } of this.cliffs) {
      // A pad's bank may be too steep for turf to hang from.
      for (const { outside, blend } of this.#pads) lip.spared.push((x, z) => outside(x, z) - blend / 2);
      lip.spared.push(...this.#basins.map(({ outside }) => outside));
    }
    if (terrain.lake) this.waters.push(terrain.lake);
    terrain.rivers?.forEach((river, i) => this.#addRiver(river, hashText(seed, `river ${i}`)));
    for (const path of terrain.paths) {
      const outside = vergeField(path, seed);
      this.#ruts.push({ outside, path });
      this.pavings.push({ outside, voxel: path.voxel, fringe: path.fringe, width: path.width });
    }
    terrain.caves?.forEach((cave, i) => this.#addCave(cave, { scene: seed, own: hashText(seed, `cave ${i}`) }));
    this.range = this.#range();
  }

  /** The ground's altitude at a place. By a cliff, it is that of the highest rock there. */
  altitude(x: number, z: number): number {
    return this.sample(x, z, this.#scratch).altitude;
  }

  /** The ground's rise for each metre across at a place, measured over `step` metres either way. */
  gradient(x: number, z: number, step: number): number {
    const dx = this.altitude(x + step, z) - this.altitude(x - step, z);
    const dz = this.altitude(x, z + step) - this.altitude(x, z - step);
    return Math.sqrt(dx * dx + dz * dz) / (2 * step);
  }

  /** Everything about a place, with its gradient measured over `step` metres either way. */
  site(x: number, z: number, step: number): Site {
    return this.sample(x, z, { ...this.#scratch, gradient: this.gradient(x, z, step) });
  }

  /** Fills in all of `site` but its gradient, which a caller with a lattice of samples finds more cheaply. */
  sample(x: number, z: number, site: Site): Site {
    const upland = this.#locate(x, z), onTop = this.#onTop;
    for (let i = 0; i < this.cliffs.length; i++) {
      const cliff = this.cliffs[i]!, brink = this.brinks[i]!;
      if (brink.rise === 0 || brink.inland < -cliff.front || brink.inland > cliff.behind) continue;
      onTop[i] = false;
      const low = this.#shape(x, z, upland, site).altitude;
      onTop[i] = true;
      const high = this.#shape(x, z, upland, site).altitude, top = cliff.topAt(x, z, brink, low, high);
      onTop[i] = top === high || top > Math.max(high - cliff.lip.depth, low);
      if (top === high || top === low) continue;
      const raised = top - this.#shape(x, z, upland, site).altitude;
      site.altitude = top;
      site.aboveWater += raised;
      site.aboveRiver += raised;
      return site;
    }
    return this.#shape(x, z, upland, site);
  }

  /** As {@linkcode sample}, for the height field that lies under and behind the faces of the cliffs. */
  sampleField(x: number, z: number, site: Site, { hidden, cliff, onTop = false }: Steps): Site {
    const upland = this.#locate(x, z);
    for (let i = 0; i < this.cliffs.length; i++) {
      this.#onTop[i] = i === cliff ? onTop : this.brinks[i]!.inland > this.cliffs[i]!.behind + hidden;
    }
    return this.#shape(x, z, upland, site);
  }

  /** The altitude of the water that a site lies under. */
  waterLevel({ altitude, aboveRiver, aboveWater, water }: Site): number {
    return aboveRiver < aboveWater ? altitude - aboveRiver : this.waters[water]!.level;
  }

  /** Whether a cave has taken the rock at a point, or nearly. */
  isHollow(point: Vec3): boolean {
    return this.caves.some(({ shape }) => {
      const part = shape.within({ min: point, max: point });
      return part && part.distance(...point) + shape.bumps(...point) < shape.mostBump / 2;
    });
  }

  /** Finds how a place lies by each cliff, taken as a plain step at its brink, and returns the upland's altitude. */
  #locate(x: number, z: number): number {
    const upland = this.#upland.altitude(x, z);
    for (let i = 0, foot = upland; i < this.cliffs.length; i++) {
      const brink = this.brinks[i]!;
      this.cliffs[i]!.locate(x, z, brink);
      brink.foot = foot;
      this.#onTop[i] = brink.inland > 0;
      if (this.#onTop[i]) foot += brink.rise;
    }
    return upland;
  }

  #shape(x: number, z: number, altitude: number, site: Site): Site {
    for (let i = 0; i < this.cliffs.length; i++) if (this.#onTop[i]) altitude += this.brinks[i]!.rise;
    for (const { outside, level, blend, tier } of this.#pads) {
      altitude = level + (altitude - level) * Math.max(smoothstep(0, blend, outside(x, z)), this.#cutOff(tier));
    }
    site.aboveWater = site.aboveRiver = site.fromRiver = FAR_FROM_WATER;
    site.water = site.river = -1;
    for (let i = 0; i < this.#basins.length; i++) {
      const basin = this.#basins[i]!, outside = basin.outside(x, z);
      if (this.#cutOff(basin.tier) === 1) continue;
      altitude = basinAltitude(basin, outside, altitude);
      const above = outside < 0
        ? altitude - basin.level
        : Math.abs(altitude - basin.level) + outside * DRYING_PER_METRE;
      if (above >= site.aboveWater) continue;
      site.aboveWater = above;
      site.water = i;
    }
    for (let i = 0; i < this.rivers.length; i++) altitude = this.#cutRiver(i, x, z, altitude, site);
    for (const { outside, path } of this.#ruts) {
      altitude -= path.depth * (1 - smoothstep(-path.width / 3, path.width / 3, outside(x, z)));
    }
    const { lake } = this.#terrain;
    if (lake && altitude - lake.level < site.aboveWater) {
      site.aboveWater = altitude - lake.level;
      site.water = this.#basins.length;
    }
    site.altitude = altitude;
    return site;
  }

  #cutRiver(index: number, x: number, z: number, natural: number, site: Site): number {
    const river = this.rivers[index]!, bearing = this.#bearing;
    if (!river.locate(x, z, river.reach + PATH_RANGE, bearing)) return natural;
    const fall = river.fallNear(bearing.along);
    if (fall) bearing.along = river.beside(fall, bearing.along, this.#onTop[fall.cliff]!);
    const outside = river.outside(x, z, bearing), altitude = river.cut(natural, bearing.along, outside);
    if (outside >= site.fromRiver) return altitude;
    const above = altitude - river.level(bearing.along);
    site.aboveRiver = outside < 0 ? above : Math.abs(above) + outside * DRYING_PER_METRE;
    site.fromRiver = outside;
    site.river = index;
    return altitude;
  }

  #tierAt([x, z]: Point): Tier {
    this.#locate(x, z);
    return this.brinks.map(({ inland, rise }) => inland > 0 ? rise : -rise);
  }

  /** 1 if a cliff stands between a feature and the place last sampled. A pad on a brink must not bank up the foot. */
  #cutOff(tier: Tier): number {
    let most = 0;
    for (let i = 0; i < tier.length; i++) {
      if (tier[i]! > 0 === this.#onTop[i]) continue;
      most = Math.max(
        most,
        smoothstep(0, this.cliffs[i]!.cliff.height / 8, Math.min(Math.abs(tier[i]!), this.brinks[i]!.rise)),
      );
    }
    return most;
  }

  #addRiver(given: River<Voxel>, seed: number): void {
    const stepped = (x: number, z: number) => this.#shape(x, z, this.#locate(x, z), this.#scratch);
    const river = new RiverShape(given, {
      ground: (x, z) => stepped(x, z).altitude,
      water: (x, z) => {
        const site = stepped(x, z), above = aboveAnyWater(site);
        return Math.max(above < 0 ? site.altitude - above : -Infinity, this.#terrain.lake?.level ?? -Infinity);
      },
      onTop: (x, z) => this.#tierAt([x, z]).map((rise) => rise > 0),
    }, seed);
    this.rivers.push(river);
    for (const { cliff, at, along, top } of river.falls) {
      this.cliffs[cliff]!.wear(at, river.width(along), top - given.depth);
    }
  }

  /** A passage that starts or ends in a pool is flooded by that, and any other cave by the lake. */
  #addCave(cave: Cave, seeds: Seeds): void {
    const points = cave.points?.map((at): Vec3 => at.length === 3 ? at : [at[0], this.altitude(...at), at[1]]);
    const shape = points ? passage(cave, points, seeds.own >>> 2) : system(cave, cave.altitude ?? [0, 0], seeds);
    const ends = points ? [points[0]!, points.at(-1)!] : [];
    const pool = this.#basins.findIndex(({ outside, level }) =>
      ends.some(([x, y, z]) => y < level && outside(x, z) < 0)
    );
    this.caves.push({ shape, cave, water: pool < 0 && this.#terrain.lake ? this.#basins.length : pool });
  }

  #lowestOnEdge({ at, radius, yaw }: Pool<Voxel>): number {
    let lowest = Infinity;
    for (let degrees = 0; degrees < 360; degrees += 15) {
      const u = radius[0] * cosDegrees(degrees), v = radius[1] * sinDegrees(degrees);
      const cos = cosDegrees(yaw), sin = sinDegrees(yaw);
      lowest = Math.min(lowest, this.altitude(at[0] + u * cos + v * sin, at[1] - u * sin + v * cos));
    }
    return lowest;
  }

  #range(): Interval {
    const { paths } = this.#terrain, [low, high] = this.#upland.range;
    const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
    const levels = [
      low,
      high + sum(this.cliffs.map(({ cliff, lip }) => cliff.height + lip.height)),
      ...this.rivers.flatMap((river) => river.range),
      ...this.caves.map(({ shape }) => shape.bounds.min[1]),
      ...this.#pads.map((pad) => pad.level),
      ...this.#basins.flatMap((basin) => [basin.level - basin.depth, basin.level + FREEBOARD * basin.depth]),
      ...this.waters.map((water) => water.level),
    ];
    return [Math.min(...levels) - sum(paths.map((path) => path.depth)), Math.max(...levels)];
  }
}

/** A bowl that meets the water exactly on the pool's edge, then a lip that holds it in, then the bank. */
function basinAltitude({ level, depth, radius, bank }: Basin, outside: number, natural: number): number {
  if (outside >= bank) return natural;
  if (outside < 0) {
    const radii = 1 + outside / radius;
    return level - depth * (1 - radii * radii);
  }
  const lip = level + FREEBOARD * depth * smoothstep(0, bank / 4, outside);
  return lip + (natural - lip) * smoothstep(0, bank, outside);
}

/** How far outside a path's uneven edge a place lies. */
function vergeField({ points, width }: Path<unknown>, seed: number): Field {
  const distance = lineField(points, PATH_RANGE + width);
  return (x, z) => {
    const outside = distance(x, z) - width / 2;
    return outside >= PATH_RANGE ? PATH_RANGE : outside + 0.2 * width * noise2(seed, x / width, z / width);
  };
}
