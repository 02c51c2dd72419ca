// New, duplicate, rename, delete and copy in. Each only plans changes to text, for a workspace to apply.
import { type KeyPath, TomlDocument } from "@coppice/assets";
import { baseName, extensionOf, folderOf, joinPath } from "@coppice/assets/editing";
import { readableStem } from "../../file_names.ts";
import { itemsOf, valueAt } from "../text/key_path.ts";
import { copyTable, edited, renameKey } from "../text/sections.ts";
import { type Catalogue, type Entry, type ListKind, NAME_KEYS, NOUNS, type Source } from "./catalogue.ts";
import { type Reference, referencesIn } from "./references.ts";
import { isStarterPath } from "./store.ts";
import { template } from "./templates.ts";
import type { Changes } from "./workspace.ts";

/** A thing of a kind that a project has lists of. */
type Thing = Entry & { readonly kind: ListKind };

/** A reference, and the file that it is in. */
export type Use = Reference & { readonly file: string };

/** The material that is made for a new thing to use, in a project that has none. */
const FIRST_MATERIAL = "stone";

/** Adds a new thing. */
export function create(catalogue: Catalogue, kind: ListKind, name: string): Changes {
  checkName(catalogue, kind, name);
  const plan = new Plan(catalogue), material = plainMaterial(catalogue);
  if (!material && kind !== "materials" && kind !== "props") plan.addNew("materials", FIRST_MATERIAL, "");
  plan.addNew(kind, name, material ?? FIRST_MATERIAL);
  return plan.changes;
}

/** Adds a copy under another name: after the original, or in one of the project's files if that is the starter's. */
export function duplicate(catalogue: Catalogue, entry: Entry, name: string): Changes {
  const thing = asThing(entry, "duplicate"), plan = new Plan(catalogue);
  checkName(catalogue, thing.kind, name);
  plan.copy(thing, name);
  return plan.changes;
}

/** Copies a thing of the starter's into the project, where it takes the original's place. */
export function copyIn(catalogue: Catalogue, entry: Entry): Changes {
  const plan = new Plan(catalogue);
  plan.copy(asThing(entry, "copy"), entry.name);
  return plan.changes;
}

/** Renames a thing, every use of it in the project's files, and its file if that is named after it. */
export function rename(catalogue: Catalogue, entry: Entry, name: string): Changes {
  const thing = asThing(checkOwn(entry, "rename"), "rename"), plan = new Plan(catalogue), { kind, path, at } = thing;
  checkName(catalogue, kind, name);
  for (const source of catalogue.sources.values()) {
    if (!source.parsed && source.text.normalize().includes(entry.name)) {
      throw new RangeError(`Cannot rename "${entry.name}" until ${source.path}, which may use it, is valid TOML`);
    }
  }
  for (const [file, uses] of Map.groupBy(usesOf(catalogue, entry), (use) => use.file)) {
    plan.edit(file, (document) => document.setAll(uses.map((use) => [use.path, name])));
  }
  if (kind === "voxel_types") {
    plan.edit(path, (document) => keepMaterial(document, at, entry.name));
    plan.changes.set(path, renameKey(plan.text(path), at, name));
  } else plan.edit(path, (document) => document.set([...at, ...NAME_KEYS[kind]!], name));
  const namesake = at.length === 0 && baseName(path) === `${readableStem(entry.name)}.toml`;
  if (namesake && readableStem(name) !== readableStem(entry.name)) plan.move(kind, path, name);
  return plan.changes;
}

/** Removes a thing: its table, or its file and any mention of that in the project file. */
export function remove(catalogue: Catalogue, entry: Entry): Changes {
  const { kind, path, at } = checkOwn(entry, "delete"), plan = new Plan(catalogue);
  if (kind === "project") throw new RangeError("Cannot delete the project file");
  if (at.length > 0) plan.edit(path, (document) => document.remove(at));
  else plan.move(kind, path, undefined);
  return plan.changes;
}

/** Where the project's own files use a thing. */
export function usesOf(catalogue: Catalogue, { kind, name }: Entry): Use[] {
  const means = (reference: Reference, { kind: fileKind, table }: Source): boolean => {
    if (reference.kind !== "voxel") return reference.kind === NOUNS[kind];
    // A model's own voxel type hides a global one, which hides a material.
    if (fileKind === "models" && valueAt(table, ["voxels", name]) !== undefined) return false;
    return kind === (catalogue.find("voxel_types", name) ? "voxel_types" : "materials");
  };
  return [...catalogue.sources.values()].filter(({ path }) => !isStarterPath(path)).flatMap((source) =>
    referencesIn(source.kind, source.table).filter((reference) => reference.name === name && means(reference, source))
      .map((reference) => ({ ...reference, file: source.path }))
  );
}

/** `wanted`, or else the first of `wanted_2`, `wanted_3`... that is free. */
export function freeName(wanted: string, isTaken: (name: string) => boolean): string {
  const stem = wanted.replace(/_\d+$/, "");
  let name = wanted;
  for (let n = 2; isTaken(name); n++) name = `${stem}_${n}`;
  return name;
}

/** A material for a new thing to start with: one with no grass or flags, if there is one. */
function plainMaterial(catalogue: Catalogue): string | undefined {
  const isPlain = (name: string) => {
    const { path, at } = catalogue.find("materials", name)!, { table } = catalogue.sources.get(path)!;
    return ["grass", "flags"].every((key) => valueAt(table, [...at, key]) === undefined);
  };
  const names = catalogue.names("material");
  return names.find(isPlain) ?? names[0];
}

function checkName(catalogue: Catalogue, kind: ListKind, name: string): void {
  if (name.trim() === "" || /\p{Cc}/u.test(name)) throw new RangeError(`Cannot make a ${NOUNS[kind]} with no name`);
  if (catalogue.find(kind, name) || (name === "air" && (kind === "materials" || kind === "voxel_types"))) {
    throw new RangeError(`Cannot use the name "${name}": a ${NOUNS[kind]} has it already`);
  }
}

function checkOwn(entry: Entry, action: string): Entry {
  if (!isStarterPath(entry.path)) return entry;
  throw new RangeError(`Cannot ${action} "${entry.name}": it belongs to the starter content`);
}

function asThing(entry: Entry, action: string): Thing {
  if (entry.kind !== "project" && !entry.placeholder) return entry as Thing;
  throw new RangeError(`Cannot ${action} ${entry.path}: choose a material, voxel type, model, prop or scene`);
}

/** A voxel type with no `material` takes the one of its own name, so it must say which before that name changes. */
function keepMaterial(document: TomlDocument, at: KeyPath, material: string): void {
  if (document.get([...at, "material"]) === undefined) document.set([...at, "material"], material);
}

/** Changes that build on each other. */
class Plan {
  readonly changes = new Map<string, string | undefined>();
  readonly #catalogue: Catalogue;

  constructor(catalogue: Catalogue) {
    this.#catalogue = catalogue;
  }

  text(path: string): string {
    return this.changes.get(path) ?? this.#catalogue.files.get(path)?.text ?? "";
  }

  edit(path: string, edit: (document: TomlDocument) => void): void {
    this.changes.set(path, edited(this.text(path), edit, path));
  }

  addNew(kind: ListKind, name: string, material: string): void {
    const text = template(kind, name, material);
    if (kind === "materials") this.#addTable(text, ["material", 0], this.#home(kind), name);
    else if (kind === "voxel_types") this.#addTable(text, ["voxels", name], this.#home(kind), name);
    else this.changes.set(this.#newFile(kind, name), text);
  }

  copy({ kind, path, at, name: old }: Thing, name: string): void {
    const own = !isStarterPath(path), nameKey = NAME_KEYS[kind];
    const text = edited(this.text(path), (document) => {
      if (nameKey) document.set([...at, ...nameKey], name);
      else if (name !== old) keepMaterial(document, at, old);
    }, path);
    if (at.length === 0) this.changes.set(this.#newFile(kind, name, own ? folderOf(path) : undefined), text);
    else if (own) this.#addTable(text, at, path, name, Number(at[1]) + 1);
    else this.#addTable(text, at, kind === "props" ? this.#newFile(kind, name) : this.#home(kind), name);
  }

  /** Moves a file to suit a name, or with none removes it. The project file follows, if it names the file itself. */
  move(kind: ListKind, path: string, name: string | undefined): void {
    const to = name === undefined ? undefined : this.#freePath(folderOf(path), name);
    const index = this.#catalogue.listed(kind).indexOf(path);
    if (to) this.changes.set(to, this.text(path));
    this.changes.set(path, undefined);
    if (index >= 0) {
      this.#editList(
        kind,
        (document, list) => to ? document.set([...list, index], to) : document.remove([...list, index]),
      );
    }
  }

  #addTable(source: string, at: KeyPath, path: string, name: string, index?: number): void {
    const target = this.text(path), count = itemsOf(new TomlDocument(target, path).get([at[0]!])).length;
    this.changes.set(path, copyTable(source, at, target, [at[0]!, typeof at[1] === "number" ? index ?? count : name]));
  }

  /** A material goes in the first file that loads, and a voxel type in the last, so that each can use all others. */
  #home(kind: ListKind): string {
    const own = (kind: ListKind) =>
      [...this.#catalogue.sources.values()].filter((source) => source.kind === kind && !isStarterPath(source.path));
    const source = kind === "materials" ? own(kind)[0] : own(kind).at(-1) ?? own("materials").at(-1);
    return source?.path ?? this.#newFile(kind, kind);
  }

  /** A path for a new file, in a folder that the project loads. */
  #newFile(kind: ListKind, name: string, beside?: string): string {
    const folders = this.#catalogue.listed(kind).filter((path) =>
      extensionOf(path) !== ".toml" && !/^(\.\.|\/|\w+:)/.test(path)
    );
    const loaded = beside !== undefined && folders.some((folder) => `${beside}/`.startsWith(`${folder}/`));
    const folder = loaded ? beside : folders[0];
    const path = this.#freePath(beside ?? folder ?? kind, name);
    if (folder === undefined || (beside !== undefined && !loaded)) {
      const isEmpty = beside === undefined &&
        ![...this.#catalogue.files.keys()].some((each) => each.startsWith(`${kind}/`));
      this.#editList(kind, (document, list) => document.append(list, isEmpty ? kind : path));
    }
    return path;
  }

  #editList(kind: ListKind, edit: (document: TomlDocument, list: KeyPath) => void): void {
    this.edit(this.#catalogue.projectFile, (document) => edit(document, ["project", kind]));
  }

  /** Letter case counts for nothing, as some disks take no notice of it. */
  #freePath(folder: string, name: string): string {
    const fold = (path: string) => path.normalize().toLowerCase();
    const taken = new Set([...this.#catalogue.files.keys(), ...this.changes.keys()].map(fold));
    const pathOf = (stem: string) => joinPath(folder, `${stem}.toml`);
    return pathOf(freeName(readableStem(name), (stem) => taken.has(fold(pathOf(stem)))));
  }
}
