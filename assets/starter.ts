/** The folder of the starter content, beside this module: on a disk, or wherever the package was imported from. */
export function starterUrl(): URL {
  return new URL("./content/", import.meta.url);
}
