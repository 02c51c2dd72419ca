// The keys of a prop file. Tables are loose, as games add keys of their own.
import { MIN_CELL_SIZE, PROP_PATTERN_NAMES, type PropPart } from "@coppice/model";
import { MAX_VOXEL_SIZE } from "@coppice/units";
import * as z from "zod";
import { LIMITS } from "../limits.ts";
import { type Field, fields as f } from "../toml/mod.ts";
import { propEmitterSchema } from "./emitters.ts";
import { PLANT_KEYS } from "./shoots.ts";

const point = (about: string) => f.vector().describe(`${about}, in metres`);
const radius = (about: string) => f.number({ min: 0 }).describe(`${about}, in metres`);
const angle = (about: string) => f.number().optional().describe(`A right-handed turn about ${about}, in degrees`);

/** A boolean, or a number from 0 to `max`. */
function amount(max?: number): Field<number> {
  const expected = `true, false or a number from 0 to ${max ?? LIMITS.magnitude.toExponential()}`;
  return f.field({ anyOf: [{ type: "boolean" }, { type: "number", minimum: 0, maximum: max }] }, (given) => {
    const value = typeof given === "boolean" || typeof given === "bigint" ? Number(given) : given;
    if (typeof value === "number" && value >= 0 && value <= (max ?? LIMITS.magnitude)) return value;
    throw f.mismatch(expected, given);
  });
}

const AXES = ["x", "y", "z"] as const;
const vector = f.vector();
const axis = f.field(
  { anyOf: [{ type: "string", enum: AXES }, { type: "array", items: { type: "number" }, minItems: 3, maxItems: 3 }] },
  (value) => {
    if (typeof value === "string") return f.readKeyword(value, AXES);
    const { data } = vector.safeParse(value);
    if (data?.some((each) => each !== 0)) return data;
    throw f.mismatch(`"x", "y", "z" or three numbers that are not all 0`, value);
  },
);

/** A key whose name a game may have been using for its own ends. A value that does not fit is left to the game. */
const shared = <T>(field: z.ZodType<T>, about: string) => field.optional().catch(undefined).describe(about);

/** The keys that format 1 left to games. They are read only in format 2, and stay among a part's `extras` either way. */
export const SHARED_KEYS: readonly string[] = ["rounding", "noise", "copies", "step", "turn", "points", "sag"];

const rounding = shared(f.number({ min: 0 }), "The radius of its edges, in metres");
const radii = f.field({
  anyOf: [{ type: "number", minimum: 0 }, {
    type: "array",
    items: { type: "number", minimum: 0 },
    minItems: 2,
    maxItems: 2,
  }],
}, (value) => {
  const { data, error } = (Array.isArray(value) ? f.pair({ min: 0 }) : f.number({ min: 0 })).safeParse(value);
  if (error) throw new f.Mismatch(error.issues[0]!.message);
  return data;
});

const look = {
  colour: f.colour().optional().describe("Its colour"),
  colour2: f.colour().optional().describe("The pattern's second colour; a darker `colour` by default"),
  pattern: f.keyword(PROP_PATTERN_NAMES).optional().describe("A pattern, which lies in the part's frame"),
  period: f.number({ above: 0 }).optional().describe("Metres for one repeat of the pattern; 0.05 by default"),
  rough: f.number({ min: 0, max: 1 }).optional().describe("From 0, a mirror, to 1, matte; 0.8 by default"),
  emissive: amount().optional().describe("It glows with `colour` times this, and lights what is near"),
  metal: amount(1).optional().describe("How far it reflects in its own colour"),
  translucent: amount(1).optional().describe("How much light from behind shows through"),
  unlit: f.boolean().optional().describe("Shows `colour` whatever the light"),
  foliage: f.boolean().optional().describe("Is lit softly from both sides, and casts a dappled shadow"),
  carve: f.boolean().optional().describe("Removes the shape from the parts before it"),
  noise: shared(f.number({ min: 0, max: 1 }), "The wobble of its surface, as a fraction of half its least thickness"),
  copies: shared(f.integer({ min: 1, max: LIMITS.copies }), "Repeats it at even angles round the prop's y axis"),
  step: shared(f.vector(), "Lays the copies in a row instead: from each to the next, in metres"),
  turn: shared(f.number(), "Degrees about the prop's y axis from each copy to the next. With step, a helix"),
};
const placed = { at: point("Its centre").optional(), ...look };
const turned = { yaw: angle("y, applied last"), pitch: angle("x"), roll: angle("z, applied first"), ...placed };
const ends = { a: point("One end"), b: point("The other end"), ...look };

const NEEDS_AN_END = `must be a list of three numbers, unless there are "points"`;

const SHAPES = {
  box: z.looseObject({
    shape: z.literal("box"),
    half: f.vector({ min: 0 }).describe("Half its size along each axis, in metres"),
    rounding,
    ...turned,
  }),
  prism: z.looseObject({
    shape: z.literal("prism"),
    outline: f.points(f.pair(), 3).describe("Its corners as [x, z], from `at`, in metres"),
    length: radius("Its height, half above `at` and half below"),
    rounding,
    ...turned,
  }),
  ellipsoid: z.looseObject({
    shape: z.literal("ellipsoid"),
    radii: f.vector({ min: 0 }).describe("Its radius along each axis, in metres"),
    ...turned,
  }),
  cylinder: z.looseObject({
    shape: z.literal("cylinder"),
    r: radii.describe("Its radius in metres, or [at a, at b] for a cone"),
    ...ends,
  }),
  capsule: z.looseObject({
    shape: z.literal("capsule"),
    ra: radius("Its radius at `a`").optional(),
    rb: radius("Its radius at `b`").optional(),
    r: radius("Its radius at both ends").optional(),
    a: ends.a.optional(),
    b: ends.b.optional(),
    points: shared(f.points(f.vector(), 2), "The points that it runs through, in place of `a` and `b`"),
    sag: shared(f.number(), "How far the middle of each span hangs, in metres"),
    ...look,
  }).refine(({ ra, rb, r }) => (ra ?? r ?? rb) !== undefined, { path: ["ra"], message: "must be a number, 0 or more" })
    .refine(({ a, points }) => a ?? points, { path: ["a"], message: NEEDS_AN_END, when: () => true })
    .refine(({ b, points }) => b ?? points, { path: ["b"], message: NEEDS_AN_END, when: () => true }),
  cone: z.looseObject({
    shape: z.literal("cone"),
    base: point("The centre of its base"),
    tip: point("Its tip"),
    r: radius("The radius of its base"),
    ...look,
  }),
  mesh: z.looseObject({
    shape: z.literal("mesh"),
    file: f.path().describe("A glTF, GLB, OBJ, STL or PLY file, from this file's folder"),
    height: f.number({ above: 0 }).optional().describe("Its height in metres. Without this, its own units are metres"),
    up: f.keyword(["y", "z"]).optional().describe(`The axis that is up in the file; "y" by default`),
    hollow: f.boolean().optional().describe("Keeps only its shell"),
    anchor: f.keyword(["base", "origin"]).optional().describe(
      "What lies at `at`: the middle of its base, by default, or the file's origin",
    ),
    ...turned,
    at: point("Where it stands").optional(),
    colour: f.colour().optional().describe("A colour in place of the file's"),
  }),
  torus: z.looseObject({
    shape: z.literal("torus"),
    R: radius("From its centre to the middle of its tube"),
    r: radius("The radius of its tube"),
    axis: axis.optional().describe(`The axis it rings; "y" by default`),
    ...placed,
  }),
};

/** One `[[model.part]]` table. */
export const partSchema: z.ZodType<PartTable> = z.discriminatedUnion("shape", [
  SHAPES.box,
  SHAPES.ellipsoid,
  SHAPES.cylinder,
  SHAPES.capsule,
  SHAPES.cone,
  SHAPES.torus,
  SHAPES.prism,
  SHAPES.mesh,
]);

const model = z.looseObject({
  id: f.name().describe("The prop's name, unique in its project"),
  cell: f.number({ min: MIN_CELL_SIZE, max: MAX_VOXEL_SIZE }).optional().describe(
    "A cell's edge in metres; 1/64 by default",
  ),
  format: shared(
    f.integer({ min: 1, max: 2 }),
    "With 2, smooth, its shoots, and its parts' rounding, noise, copies, step, turn and sag, take effect",
  ),
  part: z.array(partSchema).optional().describe("Its shapes, stamped in this order"),
});

/** One `[[model]]` table, read. */
export interface PropTable {
  /** Its name. */
  readonly id: string;
  /** The edge of a cell, in metres. */
  readonly cell?: number;
  /** From 2 on, the {@linkcode SHARED_KEYS} of its parts are the library's. */
  readonly format?: number;
  /** Its parts; a capsule may give `r` for both radii. */
  readonly part?: readonly PartTable[];
}

/** One `[[model.part]]` table, read. */
export type PartTable = { readonly shape: PropPart["shape"] } & Readonly<Record<string, unknown>>;

/** One `[[model]]` table. Its emitters, its shoots and `smooth` are read by themselves. */
export const propSchema: z.ZodType<PropTable> = model.extend({
  emitter: z.unknown().optional(),
  shoot: z.unknown().optional(),
  sway: z.unknown().optional(),
  smooth: z.unknown().optional(),
});

/** The schema of a prop's `smooth`, which is a game's own key unless the prop says `format = 2`. */
export const smoothSchema: z.ZodType<boolean | undefined> = f.boolean().optional().describe(
  "With format = 2, fits its mesh to its parts, so that curves show no steps and edges stay sharp",
);

const emitter = z.array(propEmitterSchema).optional().describe("The fire, smoke and the like that it carries");

/** A whole prop file. */
export const propFileSchema: z.ZodType<{ model?: PropTable[] }> = z.looseObject({
  model: z.array(model.extend({ smooth: smoothSchema, emitter, ...PLANT_KEYS })).optional().describe(
    "The props in this file",
  ),
});

/** The keys of a `[[model]]` table that are not among a prop's `extras`. */
export const PROP_KEYS: readonly string[] = Object.keys(model.shape).filter((key) => key !== "format");

/** The keys that every shape takes. */
export const LOOK_KEYS: readonly string[] = Object.keys(look);

/** The keys that any shape takes. */
export const SHAPE_KEYS: readonly string[] = Object.values(SHAPES).flatMap(({ shape }) => Object.keys(shape));

/** The schema of a prop's `cell`. */
export const cellSchema: z.ZodType<number | undefined> = model.shape.cell;

/** The keys of a part that the library reads. */
export function partKeys(shape: PropPart["shape"]): readonly string[] {
  return Object.keys(SHAPES[shape].shape);
}
