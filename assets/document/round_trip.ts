// Proves that a file comes through the document API byte for byte.
import { isTable, type KeyPath, showPath } from "../toml/value.ts";
import { TomlDocument, type TomlValue } from "./document.ts";
import { Spelling } from "./spelling.ts";

const PROBE = "coppice_probe";

/**
 * Rewrites every value of a file, checks that the result reads back, and restores each value; then adds and removes a key, a
 * table and an entry. Returns how many values there were. Throws an `Error` if any byte has changed by the end, and a
 * `ContentError` if the file is not TOML.
 */
export function roundTrip(bytes: Uint8Array, file: string): number {
  const document = new TomlDocument(bytes, file);
  const values = [...scalars(document.table, [])].map(([path, value]) => ({
    path,
    spelling: new Spelling(document.spelling(path)!),
    other: different(value),
  }));
  document.setAll(values.map(({ path, other }) => [path, other]));

  const reread = new TomlDocument(document.toBytes(), file);
  const lost = values.find(({ path, other }) => reread.get(path) !== other);
  if (lost) throw new Error(`a new value of ${showPath(lost.path)} did not read back`);
  document.setAll(values.map(({ path, spelling }) => [path, spelling]));
  expectBytes(document, bytes, "rewriting and restoring its values");

  for (const [path, value] of probes(document)) {
    document.set(path, value);
    if (!document.remove(path)) throw new Error(`a new ${showPath(path)} did not read back`);
    expectBytes(document, bytes, `adding and removing ${showPath(path)}`);
  }
  return values.length;
}

function* scalars(value: unknown, path: KeyPath): Generator<[KeyPath, unknown]> {
  if (Array.isArray(value)) { for (const [i, item] of value.entries()) yield* scalars(item, [...path, i]); }
  else if (isTable(value)) { for (const [key, item] of Object.entries(value)) yield* scalars(item, [...path, key]); }
  else yield [path, value];
}

function different(value: unknown): string | number | boolean {
  if (typeof value === "string") return `${value}"\\`;
  return typeof value === "boolean" ? !value : value === 0.5 ? 1 : 0.5;
}

/** A key and a table at the top, and a key and an entry in the first list of tables. */
function probes({ table }: TomlDocument): [KeyPath, TomlValue][] {
  let key = PROBE;
  const taken = JSON.stringify(table);
  while (taken.includes(key)) key += "_";
  const top: [KeyPath, TomlValue][] = [[[key], 1], [[key], { [key]: 1 }]];
  const listsTables = (value: unknown) => Array.isArray(value) && value.length > 0 && value.every(hasKeys);
  const [name, list] = Object.entries(table).find(([, value]) => listsTables(value)) ?? [];
  if (name === undefined) return top;
  return [...top, [[name, 0, key], 1], [[name, (list as unknown[]).length], { [key]: 1 }]];
}

const hasKeys = (value: unknown) => isTable(value) && Object.keys(value).length > 0;

function expectBytes(document: TomlDocument, expected: Uint8Array, step: string): void {
  const actual = document.toBytes();
  const differs = expected.findIndex((byte, i) => byte !== actual[i]);
  if (differs < 0 && actual.length === expected.length) return;
  throw new Error(`${step} changed the file at byte ${differs < 0 ? expected.length : differs}`);
}
