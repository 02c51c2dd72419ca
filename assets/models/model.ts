// A microvoxel model as plain data. Lengths are voxels and angles degrees.
import type { PreparedMesh } from "@coppice/model/internal/voxelise";
import type { Priority } from "@coppice/voxel";
import type { MaterialInit } from "@coppice/voxel/material";
import type { VoxelId } from "@coppice/voxel/palette";
import type { VoxelTypeDefinition } from "../library/voxel_types.ts";
import type { Location, Range, RangeVec3 } from "../toml/mod.ts";

/** What a model is of. */
export type ModelKind = "tree" | "shrub" | "herb" | "fungus" | "rock" | "fauna";

/** What every part has. */
export interface PartBase {
  /** The name by which other parts refer to it. */
  readonly id?: string;
  /** Names its random stream. It does not depend on any other part. */
  readonly stream: string;
  /** Whether it is placed only through a `tip` or a `child`. */
  readonly template: boolean;
  /** Moves it from its anchor. */
  readonly offset: RangeVec3;
}

/** What a solid part is made of. Voxel types are given by name. */
export interface PartFilling {
  /** The outer voxel. */
  readonly shell: string;
  /** Replaces what lies deeper than `coreInset`. */
  readonly core?: string;
  /** The thickness of the shell over a core. */
  readonly coreInset: Range;
  /** Replaces each voxel with none of the shape above it. */
  readonly top?: string;
  /** Replaces a share of the shell. */
  readonly alt?: string;
  /** That share. */
  readonly altRatio: Range;
  /** The width of a patch of `alt`. */
  readonly altSize: Range;
  /** Whether single voxels or whole cells are decided. */
  readonly grain: "micro" | "clump";
  /** Bricks along the edge of a clump's cell. */
  readonly cell: Range;
  /** What it wins against. */
  readonly priority: Priority;
}

/** A solid's turn about its own centre: `roll` about z, then `pitch` about x, then `yaw` about y. */
export type Turn = Readonly<Record<"roll" | "pitch" | "yaw", Range>>;

/** How a part is repeated. */
export interface PartCopies {
  /** How many times it stands; once by default. With no `step` or `copyTurn`, they make a ring round its anchor. */
  readonly copies?: Range;
  /** From each copy to the next. */
  readonly step?: RangeVec3;
  /** The turn from each copy to the next, about the vertical through its anchor. A file calls it `turn`. */
  readonly copyTurn?: Range;
  /** How far the middle of a row hangs below the line between its ends. */
  readonly stepSag?: Range;
}

/** How a part is laid as separate stones. */
export interface Masonry {
  /** The height of a course. */
  readonly course: Range;
  /** The length of a stone, along its course. */
  readonly length: Range;
  /** About how far a stone reaches into the wall. */
  readonly depth: Range;
  /** The width of the joints. */
  readonly joint: Range;
  /** How far a stone's face is set back. */
  readonly relief: Range;
  /** What fills the joints; the part's own shell by default. */
  readonly mortar?: string;
  /** The share of its height that has fallen, where it is lowest. */
  readonly ruin: Range;
  /** The bearing of that side. */
  readonly breach: Range;
}

/** How the surface of a box, cylinder or prism is worked. With masonry, `rounding` and `noise` are each stone's. */
export interface PartFinish {
  /** The radius of its edges. */
  readonly rounding?: Range;
  /** The wobble of its surface, as a fraction of half its least thickness. */
  readonly noise?: Range;
  /** Its stones, if it is not one piece. */
  readonly masonry?: Masonry;
}

/** How a solid is turned and repeated. */
export interface PartTurning extends PartCopies {
  /** Its turn, if it has one. */
  readonly turn?: Turn;
  /** How many times it stands, at even angles round the vertical through its anchor. */
  readonly copies: Range;
  /** From each copy to the next, if they stand in a row instead. */
  readonly step?: RangeVec3;
}

/** A tapered tube along a polyline. */
export interface CapsulePart extends PartBase, PartCopies {
  /** Names the kind of part. */
  readonly type: "capsule";
  /** Its start. */
  readonly from: RangeVec3;
  /** Its end. */
  readonly to: RangeVec3;
  /** The points that it passes through between those two. */
  readonly through?: readonly RangeVec3[];
  /** How far the middle of each span, from one point to the next, hangs. */
  readonly sag?: Range;
  /** Its radius at each end. */
  readonly radius: readonly [start: Range, end: Range];
  /** How much its start swells, as a fraction of the radius. */
  readonly flare: Range;
  /** Straight pieces in each span. */
  readonly segments: Range;
  /** How far each interior point lies off the straight line. */
  readonly bend: Range;
  /** What it is made of. */
  readonly filling: PartFilling;
}

/** An ellipsoid or a dome. */
export interface EllipsoidPart extends PartBase, PartTurning {
  /** Names the kind of part. */
  readonly type: "ellipsoid";
  /** Its centre. */
  readonly center: RangeVec3;
  /** Its half extents. */
  readonly radii: RangeVec3;
  /** The wobble of its surface, as a fraction of the radius. */
  readonly noise: Range;
  /** The fraction removed. */
  readonly holes: Range;
  /** Whether only the upper half is kept. */
  readonly dome: boolean;
  /** What it is made of. */
  readonly filling: PartFilling;
}

/** A box. */
export interface BoxPart extends PartBase, PartTurning, PartFinish {
  /** Names the kind of part. */
  readonly type: "box";
  /** The lowest corner, inclusive. */
  readonly min: RangeVec3;
  /** The highest corner, exclusive. */
  readonly max: RangeVec3;
  /** What it is made of. */
  readonly filling: PartFilling;
}

/** A cylinder or a cone with flat ends, or a tube, or a sector of one. */
export interface CylinderPart extends PartBase, PartCopies, PartFinish {
  /** Names the kind of part. */
  readonly type: "cylinder";
  /** The centre of one end. */
  readonly from: RangeVec3;
  /** The centre of the other. */
  readonly to: RangeVec3;
  /** Its radius at each end. */
  readonly radius: readonly [start: Range, end: Range];
  /** The thickness of its wall, if it is hollow. */
  readonly thickness?: Range;
  /** The angle that is kept, if it is not whole. */
  readonly arc?: Range;
  /** What it is made of. */
  readonly filling: PartFilling;
}

/** A ring, which lies level until it is turned. */
export interface TorusPart extends PartBase, PartTurning, Pick<PartFinish, "noise"> {
  /** Names the kind of part. */
  readonly type: "torus";
  /** Its centre. */
  readonly center: RangeVec3;
  /** From its centre to the middle of its tube. */
  readonly radius: Range;
  /** The radius of its tube. */
  readonly tubeRadius: Range;
  /** The angle that is kept, if it is not whole. */
  readonly arc?: Range;
  /** What it is made of. */
  readonly filling: PartFilling;
}

/** An outline, extruded. */
export interface PrismPart extends PartBase, PartTurning, PartFinish {
  /** Names the kind of part. */
  readonly type: "prism";
  /** Its corners: `[x, z]` across the y axis, `[x, y]` across z, and `[z, y]` across x. */
  readonly outline: readonly (readonly [Range, Range])[];
  /** The axis that it runs along, from its anchor. */
  readonly axis: "x" | "y" | "z";
  /** How far it runs. */
  readonly length: Range;
  /** What it is made of. */
  readonly filling: PartFilling;
}

/** The axis of a model that is reversed. */
export type Mirror = "x" | "z";

/** Another model, with its base at the anchor. */
export interface ModelPart extends PartBase, PartCopies {
  /** Names the kind of part. */
  readonly type: "model";
  /** The model. A library keeps this up to date when it is replaced. */
  readonly model: Model;
  /** Which instance it is. Without this, each copy is another. */
  readonly seed?: Range;
  /** Multiplies the scale that it draws. */
  readonly scale: Range;
  /** Reverses it, before it is turned. */
  readonly mirror?: Mirror;
  /** Its turn about z, made first. */
  readonly roll?: Range;
  /** Its turn about x, made second. */
  readonly pitch?: Range;
  /** Its turn about y, in place of the one that it would draw. */
  readonly yaw?: Range;
}

/** Limbs grown from a capsule, or from other branches. */
export interface BranchesPart extends PartBase {
  /** Names the kind of part. */
  readonly type: "branches";
  /** The id of the part they grow from. */
  readonly parent: string;
  /** How many grow from each limb of the parent. */
  readonly count: Range;
  /** Where they join the parent, from 0 at its start to 1 at its end. */
  readonly along: Range;
  /** Their angle above the horizontal. */
  readonly pitch: Range;
  /** What the last joint adds to that angle; the first adds nothing. */
  readonly pitchGain: Range;
  /** Their angle to the side of a parent that is itself a branch. */
  readonly fan: Range;
  /** The bearings in which they set out, in place of the spiral or the fan: 0 is towards -z, and 90 towards +x. */
  readonly heading?: Range;
  /** How far each tip is pushed along each axis, as a fraction of the length. */
  readonly tropism?: RangeVec3;
  /** Their length. */
  readonly length: Range;
  /** The fraction of that length lost by a branch at the parent's end. */
  readonly lengthTaper: Range;
  /** Their radius at each end, as a fraction of the parent's at the joint. */
  readonly relativeRadius: readonly [start: Range, end: Range];
  /** How much their start swells, as a fraction of the radius. */
  readonly flare: Range;
  /** The tip's sag as a fraction of the length; below 0 it sweeps up. */
  readonly droop: Range;
  /** Straight pieces in each. */
  readonly segments: Range;
  /** How far they wander from their line. */
  readonly bend: Range;
  /** The id of the template placed at each end. */
  readonly tip?: string;
  /** Where further copies of the tip lie along a branch. */
  readonly tipAlong: Range;
  /** How many further copies each branch has. */
  readonly tipCount: Range;
  /** Whether each tip is turned so that its +x follows the branch. */
  readonly tipAlign: boolean;
  /** What they are made of, with what they inherit filled in. */
  readonly filling: PartFilling;
}

/** Copies of a template over a horizontal disc. */
export interface ScatterPart extends PartBase {
  /** Names the kind of part. */
  readonly type: "scatter";
  /** The id of the template. */
  readonly child: string;
  /** How many copies. */
  readonly count: Range;
  /** The disc's centre. */
  readonly center: RangeVec3;
  /** The disc's radius. */
  readonly scatterRadius: Range;
  /** How far its middle lies above its rim. */
  readonly rise: Range;
}

/** Voxel art. */
export interface LayersPart extends PartBase {
  /** Names the kind of part. */
  readonly type: "layers";
  /** The art's lowest corner. */
  readonly origin: RangeVec3;
  /** Each character with its voxel type's name. */
  readonly legend: readonly (readonly [character: string, voxel: string])[];
  /** Layers from the bottom up, each a list of rows along +z, each row a string along +x. */
  readonly layers: readonly (readonly string[])[];
  /** What it wins against. */
  readonly priority: Priority;
}

/** The triangles of a file, which are voxelised for each instance as it is turned and scaled. */
export interface MeshFilePart extends PartBase, PartTurning {
  /** Names the kind of part. */
  readonly type: "mesh";
  /**
   * Its triangles and colours.
   *
   * @internal
   */
  readonly mesh: PreparedMesh;
  /** Its height. Without this, its units are metres. */
  readonly height?: Range;
  /** The edge of a voxel, in metres. */
  readonly voxelSize: number;
  /** The point of it that lies at the anchor: the middle of its base, or its file's origin. */
  readonly anchor: "base" | "origin";
  /** Whether only its shell is kept. */
  readonly hollow: boolean;
  /**
   * The voxel type or material of each of its voxels' values, from 1.
   *
   * @internal
   */
  readonly legend: readonly string[];
  /**
   * The materials that its own colours need, which a library adds when it is first used.
   *
   * @internal
   */
  readonly colours: readonly MaterialInit[];
  /** What it wins against. */
  readonly priority: Priority;
}

/** One part of a model. */
export type Part =
  | CapsulePart
  | EllipsoidPart
  | BoxPart
  | CylinderPart
  | TorusPart
  | PrismPart
  | BranchesPart
  | ScatterPart
  | LayersPart
  | MeshFilePart
  | ModelPart;

/** A tree, plant, rock or creature, built from parts whose numbers are drawn again for each instance. */
export interface Model {
  /** Unique within a library. */
  readonly name: string;
  /** What it is of, if the file says. */
  readonly kind?: ModelKind;
  /** A note for people. */
  readonly description: string;
  /** Where its name was written. */
  readonly location: Location;
  /** What differs from one instance to the next, as a whole. */
  readonly variation: { readonly scale: Range; readonly yaw: "free" | "quarter" | "none" };
  /** Its own voxel types, which hide global ones. */
  readonly voxelTypes: readonly VoxelTypeDefinition[];
  /** Its parts, in file order. */
  readonly parts: readonly Part[];
}

/** A model with the ids of its voxel types. It needs no library to grow, and can be sent to a worker. */
export interface ResolvedModel {
  /** The model. */
  readonly model: Model;
  /** The variants of each voxel type that it names. Those of a model that it places are under `model/type`. */
  readonly voxels: ReadonlyMap<string, readonly VoxelId[]>;
}
