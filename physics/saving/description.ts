// The JSON that a save keeps of a physics. docs/saves.md is the specification.
import { box, type GridSnapshot, type Paint, type PropDefinition, PropModel, VoxelGrid } from "@coppice/model";
import { Emitter, type EmitterOptions } from "@coppice/model/particles";
import { add, scale, type Vec3 } from "@coppice/voxel";
import type { BodyOptions } from "../bodies/body.ts";
import type { Felling } from "../bodies/growth.ts";
import type { FallNotes } from "../breaking/topple.ts";
import type { JointPlan } from "../joints/sim_joint.ts";

/** A grid's cells, less their ids, which are one of the snapshot's arrays. */
export interface SavedGrid {
  readonly cell: number;
  readonly min: Vec3;
  readonly size: Vec3;
  /** The paint of each id from 1. */
  readonly paints: readonly Paint[];
  readonly ids: number;
}

/** A prop, less its extras. One with a mesh among its parts has its cells as `grid`, and no parts. */
interface SavedProp {
  readonly prop: Omit<PropDefinition, "emitters"> & { readonly emitters?: readonly EmitterOptions[] };
  readonly grid?: SavedGrid;
}

export type SavedModel = SavedProp | { readonly prop?: undefined; readonly grid: SavedGrid };

/** What breaking remembers of a piece. */
export interface PieceNotes extends FallNotes {
  readonly crumb?: boolean;
}

export interface SavedBody extends PieceNotes {
  /** Its place among the snapshot's volumes, or else among the models. */
  readonly volume?: number;
  readonly cellVoxels?: number;
  readonly model?: number;
  /** Its key, if it is one of a scene's props. */
  readonly placement?: string;
  readonly options: BodyOptions;
  readonly asleep?: boolean;
  readonly felling?: Felling;
}

export interface Description {
  readonly models: readonly SavedModel[];
  readonly bodies: readonly SavedBody[];
  /** `a` and `b` are places among the bodies. */
  readonly joints: readonly (JointPlan & { readonly a: number; readonly b?: number })[];
  /** The keys of the scene's props that have been removed. */
  readonly gone: readonly string[];
}

const bytesOf = new WeakMap<GridSnapshot, Uint8Array>(), cellsOf = new WeakMap<PropModel, GridSnapshot>();

/** Describes what a body was made from. A grid adds its ids to `arrays`. */
export function describeModel(source: PropModel | GridSnapshot, arrays: Uint8Array[]): SavedModel {
  if (!(source instanceof PropModel)) return { grid: describeGrid(source, arrays) };
  const { id, cell, parts, smooth, shoots, sway, emitters } = source;
  if (parts.some(({ shape }) => shape === "mesh")) {
    if (!cellsOf.has(source)) cellsOf.set(source, source.rasterise().snapshot());
    return { prop: { id, cell, parts: [] }, grid: describeGrid(cellsOf.get(source)!, arrays) };
  }
  const prop = { id, cell, parts: parts.map((part) => ({ ...part, extras: undefined })) };
  return { prop: { ...prop, smooth, shoots, sway, emitters: emitters.map((emitter) => emitter.toJSON()) } };
}

/** The prop or the grid that was described. */
export function sourceOf({ prop, grid }: SavedModel, arrays: readonly Uint8Array[]): PropModel | VoxelGrid {
  if (grid) return gridOf(grid, arrays);
  return new PropModel({ ...prop!, emitters: prop!.emitters?.map((options) => new Emitter(options)) });
}

function describeGrid(source: GridSnapshot, arrays: Uint8Array[]): SavedGrid {
  const { cell, min, size, ids } = source;
  if (!bytesOf.has(source)) bytesOf.set(source, new Uint8Array(ids.buffer, ids.byteOffset, ids.byteLength));
  const paints = source.paints.slice(1).map((paint) => ({ ...paint!.surface, joint: paint!.joint }));
  return { cell, min, size, paints, ids: arrays.push(bytesOf.get(source)!) - 1 };
}

function gridOf({ cell, min, size, paints, ids: at }: SavedGrid, arrays: readonly Uint8Array[]): VoxelGrid {
  const { buffer, byteOffset, length } = arrays[at]!, ids = new Uint16Array(buffer, byteOffset, length >> 1);
  if (ids.length !== size[0] * size[1] * size[2]) throw new RangeError("a grid has the wrong number of cells");
  const grid = new VoxelGrid({ cell }), half = scale(size, 0.5);
  const along = (metres: number, axis: 0 | 1 | 2) => Math.floor(metres / cell) - min[axis];
  grid.fill(
    box(scale(add(min, half), cell), scale(half, cell)),
    (x, y, z) => paints[ids[along(x, 0) + size[0] * (along(y, 1) + size[1] * along(z, 2))]! - 1],
  );
  return grid;
}
