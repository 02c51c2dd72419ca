// Names from content as parts of files' names, on any system.

/** What Windows takes for a device, whatever extension follows. */
export const DEVICE_NAME: RegExp = /^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)/i;

const LONGEST_READABLE_STEM = 60;

/** A stem for a person to read. Several names may give the same one. */
export function readableStem(name: string): string {
  const stem = [...name.replace(/[^\p{L}\p{N}_-]+/gu, "_")].slice(0, LONGEST_READABLE_STEM).join("");
  return stem.replace(DEVICE_NAME, "$&_");
}

/** A stem that has `%` and a code for each unsafe character. Saves are found by it, so it must never change. */
export function escapedStem(name: string): string {
  const escape = (character: string) => `%${character.codePointAt(0)!.toString(16).padStart(2, "0")}`;
  const stem = name.replace(/[^\p{L}\p{N}_ -]/gu, escape);
  return DEVICE_NAME.test(stem) ? stem.replace(/./, escape) : stem;
}
