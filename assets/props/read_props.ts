import { PropModel, type PropPart } from "@coppice/model/prop-model";
import * as z from "zod";
import type { Files } from "../files/mod.ts";
import { type MeshFiles, meshOf, readMeshFiles } from "../library/mesh_files.ts";
import { Namespace } from "../library/namespace.ts";
import { check, type Fault, type Location, Place, refusalOf, Report, type TomlInput } from "../toml/mod.ts";
import { otherSpelling } from "../toml/value.ts";
import { readPropEmitters } from "./emitters.ts";
import {
  cellSchema,
  partKeys,
  partSchema,
  type PartTable,
  PROP_KEYS,
  propSchema,
  type PropTable,
  SHARED_KEYS,
  smoothSchema,
} from "./schema.ts";
import { readShoots } from "./shoots.ts";
import { warnOfFileSlips, warnOfIdleMeshKeys, warnOfPartSlips, warnOfPropSlips } from "./slips.ts";

/** A prop, and where it was written. */
export interface PropEntry {
  /** Its `id`. */
  readonly name: string;
  /** Where that was written. */
  readonly location: Location;
  /** The prop. Keys that a game added are in its `extras`, and in those of its parts. */
  readonly model: PropModel;
  /** Where each part was written. */
  readonly partLocations: readonly Location[];
  /** Keys that a game added at the top of its file. */
  readonly fileExtras: Readonly<Record<string, unknown>>;
}

/** Each table is checked alone, so that a fault in one prop does not lose the others. */
const outline = z.looseObject({ model: z.array(z.unknown()).optional() });

/** Reads the `[[model]]` tables of a prop file into `props`, and reports their faults. It allocates no cells. */
export function readPropFile(root: Place, props: Namespace<PropEntry>, meshes?: MeshFiles): void {
  check(root, outline);
  warnOfFileSlips(root);
  const fileExtras = extrasOf(root, ["model"]);
  for (const place of root.at("model").items()) {
    const id = place.at("id"), table = check(place, propSchema);
    if (table && !table.part?.length) {
      const isPlant = place.at("shoot").items().length > 0,
        advice = isPlant ? "its shoots need format = 2" : "add a [[model.part]] table";
      if (!isPlant || table.format !== 2) place.warn(`the prop "${table.id}" has no parts; ${advice}`);
    }
    warnOfPropSlips(place);
    const model = makeModel(place, table ?? soundRemains(place), meshes);
    const partLocations = place.at("part").items().map((part) => part.locate());
    const entry = table && model && { name: model.id, location: id.locate(), model, partLocations, fileExtras };
    if (id.name !== undefined) props.define(id, id.name, entry);
  }
}

/**
 * Reads a prop file's text, bytes or table. Throws a `ContentError` with every fault if any is an error, and otherwise
 * gives each warning to `onWarning`, if there is one.
 */
export function parseProps(
  input: TomlInput,
  file: string = "props.toml",
  onWarning: (warning: Fault) => void = () => {},
): PropModel[] {
  const report = new Report();
  return propsOf(Place.read(input, file, report), report, onWarning);
}

/** As {@linkcode parseProps}, for props that may name meshes, which are read from a project's files. */
export async function parsePropsWithMeshes(
  input: TomlInput,
  file: string,
  { files, folder }: { readonly files: Files; readonly folder: string },
): Promise<PropModel[]> {
  const report = new Report(), root = Place.read(input, file, report);
  return propsOf(root, report, () => {}, await readMeshFiles(root ? [root] : [], files, folder));
}

function propsOf(
  root: Place | undefined,
  report: Report,
  onWarning: (warning: Fault) => void,
  meshes?: MeshFiles,
): PropModel[] {
  const props = new Namespace<PropEntry>("prop");
  if (root) readPropFile(root, props, meshes);
  report.finish(onWarning);
  return Array.from(props.values.values(), ({ model }) => model);
}

/** A prop's keys, with a gap for each part that could not be read. */
type PropKeys = Omit<PropTable, "part"> & { readonly part?: readonly (PartTable | undefined)[] };

/** What can be read of a faulty prop, so that its other faults are found in the same run. */
function soundRemains(place: Place): PropKeys {
  const id = place.at("id").name ?? "", cell = cellSchema.safeParse(place.at("cell").value);
  if (!cell.success) return { id };
  const format = Number(place.at("format").value);
  return { id, cell: cell.data, format, part: place.at("part").items().map((part) => check(part, partSchema)) };
}

function makeModel(
  place: Place,
  { id, cell, format = 1, part = [] }: PropKeys,
  meshes?: MeshFiles,
): PropModel | undefined {
  const parts = part.flatMap((table, index) => {
    if (!table) return [];
    // No game can have given keys of its own to a part that format 1 refused.
    const refined = format > 1 || ["prism", "mesh"].includes(table.shape) ||
      (table.shape === "capsule" && !(table.a && table.b));
    const plain = partKeys(table.shape).filter((key) => !SHARED_KEYS.includes(key));
    const keys = refined ? partKeys(table.shape) : plain;
    warnOfPartSlips(place.at("part", index), table, refined);
    const read = Object.fromEntries(
      Object.entries(table).filter(([key, value]) => keys.includes(key) && value !== undefined),
    );
    const extras = extrasOf(place.at("part", index), plain);
    if (table.shape !== "mesh") return { ...settled(read), extras } as PropPart;
    const mesh = meshOf(place.at("part", index), meshes)?.prepare(table.up === "z" ? "z" : "y").mesh;
    warnOfIdleMeshKeys(place.at("part", index), table);
    return mesh ? { ...read, mesh, extras } as PropPart : [];
  });
  const emitters = readPropEmitters(place.at("emitter")), plant = format > 1 ? readShoots(place) : {};
  const smooth = format > 1 && check(place.at("smooth"), smoothSchema);
  try {
    return new PropModel({
      id,
      cell,
      parts,
      smooth,
      ...plant,
      emitters,
      extras: extrasOf(place, format > 1 ? [...PROP_KEYS, "smooth", "shoot", "sway"] : PROP_KEYS),
    });
  } catch (error) {
    return void place.at("cell").error(`the prop "${id}" ${refusalOf(error)}`);
  }
}

/** A part's keys, with its radii and its ends in the one form that a `PropPart` has. */
function settled({ points, ...keys }: Record<string, unknown>): Record<string, unknown> {
  if (keys.shape === "cylinder" && Array.isArray(keys.r)) return { ...keys, r: keys.r[0], rb: keys.r[1] };
  if (keys.shape !== "capsule") return keys;
  const { r, ra = r ?? keys.rb, rb = r ?? ra } = keys;
  const course = Array.isArray(points) && !(keys.a && keys.b) &&
    { a: points[0], through: points.slice(1, -1), b: points.at(-1) };
  return { ...keys, ra, rb, ...course };
}

function extrasOf(place: Place, known: readonly string[]): Record<string, unknown> {
  const added = place.entries().filter(([key]) => !known.includes(key) && !known.includes(otherSpelling(key)));
  return Object.fromEntries(added.map(([key, { value }]) => [key, value]));
}
