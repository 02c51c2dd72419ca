// A scene file as plain data, with defaults filled in. Lengths are metres and angles degrees.
import type { Sky, Sun } from "@coppice/model";
import type { EmitterOptions } from "@coppice/model/particles";
import type { Rgb, Vec3 } from "@coppice/voxel";
import type { Mirror } from "../models/model.ts";
import type { Location } from "../toml/mod.ts";
import type { Dusting, Habitat, Interval, Point, SceneTerrain } from "./landscape.ts";

/** A position: `[x, z]` on the ground, or `[x, y, z]`, and then raised by `above`. */
export interface Position {
  /** The place. */
  readonly at: Point | Vec3;
  /** How far above it. */
  readonly above: number;
}

/** Models spread over the ground. */
export interface Planting extends Habitat {
  /** Names its random stream. */
  readonly id: string;
  /** The models, drawn with equal odds. */
  readonly models: readonly string[];
  /** How many stand on a square metre of its habitat. */
  readonly density: number;
  /** The least distance between two of them, and from a placed model of their kind. */
  readonly spacing: number;
  /** How many different specimens of each model are grown and reused. */
  readonly variants: number;
  /** The range of factors by which they are scaled, on top of their own variation. */
  readonly scale: Interval;
  /** The range of heights they are grown to. */
  readonly height?: Interval;
  /** The range of widths they are grown to. */
  readonly spread?: Interval;
  /** How far above the ground they stand; negative sinks them. */
  readonly above: number;
  /** Whether they stand on the water's surface instead of the ground. */
  readonly floating: boolean;
  /** How far they keep from paths and pads. */
  readonly margin: number;
}

/** Props or bodies spread over the ground. Its `models` are their names. */
export interface ActorPlanting extends Omit<Planting, "height" | "spread"> {
  /** Which of the two they are. */
  readonly kind: "prop" | "body";
  /** How far from the camera they are drawn. */
  readonly reach: number;
  /** The clips that each body plays in turn. */
  readonly clips: readonly string[];
}

/** One of the starter's bodies at one place. */
export interface PlacedBody extends Position {
  /** The body's name. */
  readonly body: string;
  /** Its turn about the vertical. */
  readonly yaw: number;
  /** The factor by which it is scaled. */
  readonly scale: number;
  /** The clips that it plays in turn. */
  readonly clips: readonly string[];
  /** How many seconds into them it is at time 0; by default, a number drawn from its place. */
  readonly start?: number;
}

/** One model at one place. */
export interface PlacedModel extends Position {
  /** The model's name. */
  readonly model: string;
  /** Which specimen it is; by default one drawn from the scene's seed and its place. */
  readonly seed?: number;
  /** Its turn, in place of the one it would draw. */
  readonly yaw?: number;
  /** Its turn about x, made before the yaw. */
  readonly pitch?: number;
  /** Its turn about z, made before the pitch. */
  readonly roll?: number;
  /** The axis of its own along which it is reversed, before it is turned. */
  readonly mirror?: Mirror;
  /** The factor by which it is scaled, on top of its own variation. */
  readonly scale: number;
  /** The height it is grown to. */
  readonly height?: number;
  /** The width it is grown to. */
  readonly spread?: number;
}

/** Models at even steps along a line, each with its x axis along it. */
export interface Row {
  /** The models, drawn with equal odds. */
  readonly models: readonly string[];
  /** The line, which is straight between them. */
  readonly points: readonly Point[];
  /** The distance from one to the next. Each straight is fitted with a whole number. */
  readonly spacing: number;
  /** Whether they stand on the line's posts, or span from one post to the next from their start or their middle. */
  readonly anchor: "post" | "start" | "middle";
  /** How far to the right of the line they stand. Each number makes a row. */
  readonly offsets: readonly number[];
  /** The most that each strays from its place. */
  readonly jitter: number;
  /** The range of turns that is added to the line's heading. */
  readonly yaw: Interval;
  /** The range of factors by which they are scaled. */
  readonly scale: Interval;
  /** How many different specimens of each model are grown and reused. */
  readonly variants: number;
  /** How far above the ground they stand; negative sinks them. */
  readonly above: number;
}

/** One prop at one place. */
export interface PlacedProp extends Position {
  /** The prop's id. */
  readonly prop: string;
  /** The factor by which it is scaled; 1 by default. */
  readonly scale?: number;
  /** Which specimen it is, if it has shoots; 0 by default. */
  readonly seed?: number;
  /** Its turn about the vertical. */
  readonly yaw: number;
}

/** A MagicaVoxel file, stamped voxel for voxel with the middle of its base at the position. */
export interface PlacedVox extends Position {
  /** Its path, from the scene file's folder. */
  readonly file: string;
  /** Where that was written, if it was in a file. */
  readonly location?: Location;
  /** Its turn about the vertical: a multiple of 90. */
  readonly yaw: number;
  /** Voxels along the edge of each of the file's; 1 by default. */
  readonly scale?: number;
  /** The voxel type that each of these colours wears. A colour is its number in the palette, or `#rrggbb`. */
  readonly materials?: ReadonlyMap<string, string>;
}

/** The sun. Keys left out take the renderer's defaults. */
export type SceneSun = Sun;

/** The sky. Keys left out take the renderer's defaults. */
export type SceneSky = Sky;

/** A point light. */
export interface SceneLight {
  /** Where it is. */
  readonly position: Vec3;
  /** Its colour, in linear light. */
  readonly colour: Rgb;
  /** Its strength. */
  readonly intensity: number;
  /** The radius of its bulb, which softens shadows. */
  readonly radius?: number;
}

/** A named point of view. */
export interface SceneCamera {
  /** Its name. */
  readonly name: string;
  /** Where it is. */
  readonly position: Vec3;
  /** What it looks at. */
  readonly target: Vec3;
  /** Its vertical field of view. */
  readonly fov?: number;
}

/** A parsed scene file. */
export interface SceneDefinition {
  /** Its name. */
  readonly name: string;
  /** What it shows. */
  readonly description: string;
  /** Where its name was written. */
  readonly location: Location;
  /** With the content, all that its voxels depend on. */
  readonly seed: number;
  /** Its extent along x and z. */
  readonly size: Point;
  /** The middle of that extent. */
  readonly center: Point;
  /** How far the land carries on past each side, in coarse rings. */
  readonly backdrop: number;
  /** Whether land and water are drawn on to the horizon; by default, if it has a backdrop or is streamed. */
  readonly horizon?: boolean;
  /** Whether only what is near the viewer has full detail; by default, if the scene is too large to hold whole. */
  readonly stream?: boolean;
  /** How far from the viewer full detail reaches when streaming. */
  readonly detail?: number;
  /** The most memory that its voxels may take when streaming, in bytes. */
  readonly memoryBytes?: number;
  /** The ground; without it, things stand at altitude 0 in empty air. */
  readonly terrain?: SceneTerrain<string>;
  /** Models spread over the ground. */
  readonly plantings: readonly Planting[];
  /** Models at given places. */
  readonly models: readonly PlacedModel[];
  /** Models along lines. */
  readonly rows?: readonly Row[];
  /** Coats on whatever faces the sky, in the order that they are laid. */
  readonly dustings?: readonly Dusting<string>[];
  /** Props at given places. */
  readonly props: readonly PlacedProp[];
  /** Animated bodies at given places. */
  readonly bodies?: readonly PlacedBody[];
  /** Props and bodies spread over the ground. */
  readonly actorPlantings?: readonly ActorPlanting[];
  /** MagicaVoxel files at given places. */
  readonly voxFiles: readonly PlacedVox[];
  /** The sun. */
  readonly sun: SceneSun;
  /** The sky. */
  readonly sky: SceneSky;
  /** The wind's velocity, in metres a second. */
  readonly wind?: Vec3;
  /** Point lights. */
  readonly lights: readonly (Omit<SceneLight, "position"> & Position)[];
  /** Fire, smoke, weather and the like. */
  readonly emitters?: readonly (Omit<EmitterOptions, "position"> & Position)[];
  /** Points of view. */
  readonly cameras: readonly (Pick<SceneCamera, "name" | "fov"> & Position & { readonly target: Position })[];
}
