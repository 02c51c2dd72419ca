// From a model and a seed to primitives in the world. It needs no parser, schema or palette, so workers load it alone.
import {
  type Filling,
  type GridPrimitive,
  MIN_CAPSULE_RADIUS,
  type Primitive,
  primitiveBounds,
  PrimitiveSet,
  rotationAbout,
  type Shape,
} from "@coppice/voxel";
import { add, boxUnion, compose, type Quat, rotate, scale, subtract, type Vec3 } from "@coppice/voxel/geometry";
import { hashText, Random } from "@coppice/voxel/random";
import { LIMITS } from "../limits.ts";
import { artOf, quarterTurn } from "./art.ts";
import { type ArtPiece, growPieces, type Piece, type SolidPiece } from "./grow.ts";
import type { Model, ResolvedModel } from "./model.ts";
import { draw, drawWhole } from "./ranges.ts";
import { centreOf, type Solid } from "./turns.ts";

/** A size to grow a model to, in voxels. With only one of the two, the model keeps its proportions. */
export interface ModelShape {
  /** From the base to the top. */
  readonly height?: number;
  /** The width, along whichever of x and z is wider. */
  readonly spread?: number;
}

/** Which instance of a model to grow, and where. */
export interface ExpandOptions {
  /** Where the model's origin lies, in voxels. */
  readonly base: Vec3;
  /** A whole number that decides everything drawn. */
  readonly seed: number;
  /** The size to grow it to, whatever its scale. */
  readonly shape?: ModelShape;
  /** Its right-handed turn about y in degrees, instead of the one that its variation draws. */
  readonly yaw?: number;
  /** Multiplies the scale that its variation draws. */
  readonly scale?: number;
}

/** How a model's frame lies in the world. */
export interface Frame {
  readonly base: Vec3;
  readonly yaw: number;
  /** The scale of widths and of limbs' radii. */
  readonly across: number;
  /** The scale of heights. */
  readonly up: number;
}

type Voxels = ResolvedModel["voxels"];

/** A corner this near a voxel's centre is on it, however the sum that gave it was rounded. */
const ON_CENTRE = 1e-7;
const FIT_ROUNDS = 12;
/** Noise seldom reaches its bound, so a surface is measured as if it had only this share of it. */
const TYPICAL_NOISE = 0.3;

/** Grows one instance of a model, and adds its primitives to `prims`. */
export function expandModel(
  { model, voxels }: ResolvedModel,
  options: ExpandOptions,
  prims: PrimitiveSet = new PrimitiveSet(),
): PrimitiveSet {
  checkOptions(model, options);
  const seed = new Random(options.seed).bits();
  const pieces = growPieces(model, seed);
  const variation = new Random(hashText(seed, "variation"));
  const size = draw(variation, model.variation.scale) * (options.scale ?? 1);
  const turn = variation.next();
  const yaw = options.yaw ?? { free: 360 * turn, quarter: 90 * Math.floor(4 * turn), none: 0 }[model.variation.yaw];
  let frame: Frame = { base: options.base, yaw, across: size, up: size };
  if (options.shape) frame = fit(pieces, voxels, frame, options.shape);
  for (const primitive of placePieces(pieces, voxels, frame)) prims.add(primitive);
  return prims;
}

function checkOptions({ name }: Model, { base, seed, shape, yaw = 0, scale = 1 }: ExpandOptions): void {
  const demand = (holds: boolean, key: string, value: unknown, rule: string) => {
    if (!holds) throw new RangeError(`Cannot instantiate "${name}" with ${key} ${value}: it must be ${rule}`);
  };
  demand(base?.length === 3 && base.every(Number.isFinite), "base", base, "three finite numbers");
  demand(Number.isSafeInteger(seed), "seed", seed, "a whole number");
  demand(Number.isFinite(yaw), "yaw", yaw, "a finite number");
  demand(scale > 0 && scale < Infinity, "scale", scale, "a finite number above 0");
  for (const key of ["height", "spread"] as const) {
    const voxels = shape?.[key] ?? 1;
    demand(voxels > 0 && voxels <= LIMITS.extent, key, voxels, `above 0 and at most ${LIMITS.extent} voxels`);
  }
}

/** Scales a frame until the pieces have the shape. Round ends and voxel art do not stretch, so it takes a few rounds. */
function fit(pieces: readonly Piece[], voxels: Voxels, start: Frame, { height, spread }: ModelShape): Frame {
  let frame = start, best = start, leastMiss = Infinity;
  for (let round = 0; round < FIT_ROUNDS && leastMiss >= 1; round++) {
    const size = measure(placePieces(pieces, voxels, { ...frame, base: [0, 0, 0] }));
    if (!size) break;
    const miss = Math.abs((height ?? size.height) - size.height) + Math.abs((spread ?? size.spread) - size.spread);
    if (miss < leastMiss) [best, leastMiss] = [frame, miss];
    const up = height !== undefined && size.height > 0 ? height / size.height : undefined;
    const across = spread !== undefined && size.spread > 0 ? spread / size.spread : undefined;
    frame = { ...frame, up: frame.up * (up ?? across ?? 1), across: frame.across * (across ?? up ?? 1) };
  }
  return best;
}

function measure(primitives: readonly Primitive[]): Required<ModelShape> | undefined {
  const boxes = primitives.filter((each) => each.priority !== "overlay").map((each) => {
    if (each.kind === "grid") return primitiveBounds(each);
    const noise = each.kind === "ellipsoid" && { noise: (each.noise ?? 0) * TYPICAL_NOISE };
    return primitiveBounds({ ...each, ...noise, grain: "micro" });
  });
  if (boxes.length === 0) return undefined;
  const { min, max } = boxes.reduce(boxUnion);
  return { height: max[1], spread: Math.max(max[0] - min[0], max[2] - min[2]) };
}

/** The primitive of each piece, in a frame. */
export function placePieces(pieces: readonly Piece[], voxels: Voxels, frame: Frame): Primitive[] {
  const { base, across, up } = frame;
  const yaw = frame.yaw - 360 * Math.floor(frame.yaw / 360);
  const quarters = Math.round(yaw / 90) % 4;
  // Whole quarters are turned exactly, so that a box keeps its faces on the grid.
  const rotation = yaw % 90 === 0 ? undefined : rotationAbout([0, 1, 0], yaw);
  const stretch = ([x, y, z]: Vec3): Vec3 => [x * across, y * up, z * across];
  const toWorld = (point: Vec3) =>
    add(base, rotation ? rotate(stretch(point), rotation) : quarterTurn(stretch(point), quarters));

  // A turned solid is stretched along its own axes, as a shear would make it another kind of shape.
  const placeTurned = (shape: Solid, own: Quat): Shape => {
    const center = toWorld(centreOf(shape)), rotation = compose(rotationAbout([0, 1, 0], yaw), own);
    if (shape.kind === "ellipsoid") return { ...shape, center, radii: stretch(shape.radii), rotation };
    const half = scale(stretch(subtract(shape.max, shape.min)), 0.5);
    return { ...shape, min: subtract(center, half), max: add(center, half), rotation };
  };
  const placeShape = (shape: Shape): Shape => {
    if (shape.kind !== "capsule" && shape.rotation) return placeTurned(shape, shape.rotation);
    switch (shape.kind) {
      case "capsule": {
        const radii = shape.radii.map((radius) => Math.max(radius * across, MIN_CAPSULE_RADIUS));
        return { ...shape, points: shape.points.map(toWorld), radii };
      }
      case "ellipsoid": {
        const [x, y, z] = stretch(shape.radii);
        const radii: Vec3 = !rotation && quarters % 2 === 1 ? [z, y, x] : [x, y, z];
        return { ...shape, center: toWorld(shape.center), radii, ...(rotation && { rotation }) };
      }
      case "box":
        if (!rotation) return { ...shape, ...corners(toWorld(shape.min), toWorld(shape.max)) };
        return {
          ...shape,
          min: add(base, stretch(shape.min)),
          max: add(base, stretch(shape.max)),
          rotation,
          pivot: base,
        };
    }
  };
  return pieces.map((piece) =>
    "shape" in piece
      ? Object.assign(placeShape(piece.shape), fillingOf(piece, voxels))
      : placeArt(piece, voxels, toWorld(piece.anchor), quarters)
  );
}

function corners(a: Vec3, b: Vec3): { min: Vec3; max: Vec3 } {
  return boxUnion({ min: a, max: a }, { min: b, max: b });
}

function fillingOf({ part: { filling }, seed }: SolidPiece, voxels: Voxels): Filling {
  const random = new Random(seed);
  const [coreInset, altRatio, altSize] = [filling.coreInset, filling.altRatio, filling.altSize]
    .map((range) => draw(random, range));
  const cell = drawWhole(random, filling.cell);
  return {
    shell: voxels.get(filling.shell)!,
    priority: filling.priority,
    seed,
    ...(filling.core !== undefined && { core: voxels.get(filling.core), coreInset }),
    ...(filling.top !== undefined && { top: voxels.get(filling.top) }),
    ...(filling.alt !== undefined && { alt: voxels.get(filling.alt), altRatio, altSize }),
    ...(filling.grain === "clump" && { grain: "clump", cell }),
  };
}

function placeArt({ part, origin, seed }: ArtPiece, voxels: Voxels, anchor: Vec3, quarters: number): GridPrimitive {
  const far = add(origin, artOf(part, 0).size);
  const [x, y, z] = add(anchor, corners(quarterTurn(origin, quarters), quarterTurn(far, quarters)).min);
  // As for a box, the first voxel is the first whose centre is not below the corner.
  const first = (low: number) => Math.ceil(low - 0.5 - ON_CENTRE) + 0;
  return {
    kind: "grid",
    origin: [first(x), first(y), first(z)],
    ...artOf(part, quarters),
    legend: [0, ...part.legend.map(([, voxel]) => voxels.get(voxel)!)],
    priority: part.priority,
    seed,
  };
}
