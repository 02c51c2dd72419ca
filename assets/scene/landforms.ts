// The larger forms of a scene's land as plain data, with defaults filled in. Lengths are metres.
import type { Vec3 } from "@coppice/voxel";
import type { Location } from "../toml/mod.ts";
import type { Area, Interval, Point } from "./places.ts";

/** A picture whose pixels are altitudes. Its top edge lies towards -z. */
export interface Heightmap {
  /** Its path, from the scene file's folder. */
  readonly file: string;
  /** Where that was written, if it was in a file. */
  readonly location?: Location;
  /** The extent of the land that it shows. One number is the extent along x, and z keeps the picture's proportions. */
  readonly size: number | Point;
  /** The middle of that land; by default, the scene's centre. */
  readonly at?: Point;
  /** How a pixel gives an altitude. */
  readonly encoding: "grey" | "terrain-rgb";
  /** The altitudes of black and white. For Terrain-RGB they are optional, and those of its lowest and highest pixels. */
  readonly height?: Interval;
}

/** The wearing of valleys into the ground by rain. */
export interface Erosion {
  /** How far it has gone, from 0 to 1. */
  readonly strength: number;
  /** The side of the square that is worn, about the scene's centre; by default, all of the scene and its backdrop. */
  readonly size?: number;
  /** How many cells lie along that side. */
  readonly cells: number;
}

/** One kind of bed in a cliff's face. */
export interface CliffStratum<Voxel> {
  /** What it is made of. Each bed takes one variant. */
  readonly voxel: Voxel;
  /** The range of its beds' thicknesses. */
  readonly thickness: Interval;
  /** How far it has weathered back into the face. */
  readonly recess: number;
}

/** A face of bedded rock, behind which the land is raised. */
export interface Cliff<Voxel> {
  /** The line of its brink, with the high ground on the left. If it ends where it starts, the inside is high. */
  readonly points: readonly Point[];
  /** How far it raises the land. */
  readonly height: number;
  /** How far behind the brink the land has sunk back to what it was; by default it does not, inside a loop. */
  readonly back?: number;
  /** How far the brink wanders from its line, in bays and buttresses. */
  readonly wobble: number;
  /** The width of its ledges. */
  readonly ledges: number;
  /** How far its foot is undercut. */
  readonly overhang: number;
  /** How far its crags stand out and its fissures cut in, from 0 to 1. */
  readonly roughness: number;
  /** What grows on its ledges. */
  readonly top?: { readonly voxel: Voxel };
  /** What its rock is stained to, within reach of the water. */
  readonly tide?: { readonly voxel: Voxel };
  /** The kinds of bed, which repeat down its face. With none, it is made of the terrain's last stratum. */
  readonly strata: readonly CliffStratum<Voxel>[];
}

/** A passage along `points`, or a system of them made from noise of a `wavelength`. */
export interface Cave {
  /** The middle of its floor: `[x, y, z]`, or `[x, z]` on the ground. */
  readonly points?: readonly (Point | Vec3)[];
  /** The distance from one passage of a system to the next. */
  readonly wavelength?: number;
  /** Its width at the first point and at the last; in a system, the least and the most. */
  readonly width: Point;
  /** Its height, likewise. */
  readonly height: Point;
  /** How uneven its walls are, from 0 to 1. */
  readonly roughness: number;
  /** The altitudes that a system keeps within. */
  readonly altitude?: Interval;
  /** The area that a system keeps within. */
  readonly within?: Area;
}

/** Running water, in a bed that it cuts. */
export interface River<Voxel> {
  /** The water. */
  readonly voxel: Voxel;
  /** The line that it follows from whichever end is higher, with the corners rounded. */
  readonly points: readonly Point[];
  /** Its width at the first point and at the last. */
  readonly width: Point;
  /** Its depth in the middle. */
  readonly depth: number;
  /** The width of the slope that joins it to the ground. */
  readonly bank: number;
  /** How fast it runs where it is calm, in metres a second. */
  readonly speed: number;
  /** With this, it lies in level pools, and drops about so far from each to the next. */
  readonly step?: number;
  /** Where its points were written, if it was in a file. */
  readonly location?: Location;
  /** The surface of its bed. */
  readonly bed?: { readonly voxel: Voxel };
  /** The width over which its bed blends into the ground round it. Without one, its edge is sharp. */
  readonly fringe?: number;
}
