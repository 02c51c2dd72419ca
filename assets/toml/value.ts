/** A TOML table as plain data. */
export type Table = { readonly [key: string]: unknown };

/** The keys and array positions that lead from a file's top table to a value. */
export type KeyPath = readonly (string | number)[];

const SHOWN_LENGTH = 60;
const SHOWN_ITEMS = 8;

/** Whether a value is a table, not an array, date or scalar. */
export function isTable(value: unknown): value is Table {
  return typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof Date);
}

/** A table's or array's own entry; never one it inherits, such as `constructor`. */
export function entryOf(container: unknown, key: string | number): unknown {
  const held = typeof container === "object" && container !== null && Object.hasOwn(container, key);
  return held ? (container as Table)[key] : undefined;
}

/** A key with `color` for `colour`, or the other way about. Other keys come back as they are. */
export function otherSpelling(key: string): string {
  return key.includes("colour") ? key.replaceAll("colour", "color") : key.replaceAll("color", "colour");
}

/** A value, shortly, for a message. */
export function showValue(value: unknown, depth: number = 0): string {
  if (typeof value === "string") {
    return JSON.stringify(value.length > SHOWN_LENGTH ? `${value.slice(0, SHOWN_LENGTH)}...` : value);
  }
  if (Array.isArray(value)) {
    if (depth > 1 || value.length > SHOWN_ITEMS) return `a list of ${value.length}`;
    return `[${value.map((each) => showValue(each, depth + 1)).join(", ")}]`;
  }
  if (value instanceof Date) return "a date";
  return isTable(value) ? "a table" : String(value);
}

/** A path as it reads in a message: `part[2].radius`. */
export function showPath(path: KeyPath): string {
  return path.map((key, i) => typeof key === "number" ? `[${key}]` : i > 0 ? `.${key}` : key).join("");
}
