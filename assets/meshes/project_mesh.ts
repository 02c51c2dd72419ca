// A mesh that a project names. A project is loaded again at each edit, so while an earlier load lasts, a mesh whose
// files have not changed is neither parsed nor prepared again.
import type { PreparedMesh } from "@coppice/model/internal/voxelise";
import { sameContents } from "@coppice/voxel/internal";
import { FileError, type Files } from "../files/files.ts";
import { materialNames, type Prepared, prepareMesh } from "./prepare.ts";
import { readTriangles } from "./read/load.ts";

/** A mesh's file, read. */
export interface MeshFile {
  /** The names of its materials. */
  readonly materials: readonly string[];
  /** Its own path, and those of the files that it named and that were there. */
  readonly paths: readonly string[];
  readonly warnings: readonly string[];
  /** Prepares it. `table` has the voxel types of some of its materials, and `fill` that of the rest. */
  prepare(up: "y" | "z", table?: ReadonlyMap<string, string>, fill?: string): Prepared<string>;
}

/** A file that was read, and the bytes that each path gave. */
interface Remembered {
  readonly file: MeshFile;
  readonly within: string | undefined;
  readonly read: ReadonlyMap<string, Uint8Array | undefined>;
}

/** The ways of preparing one mesh that are remembered. */
const MOST_PREPARED = 4;

const remembered = new Map<string, WeakRef<Remembered>>();
/** Keeps each alive for as long as a model or a prop has its mesh. */
const heldBy = new WeakMap<PreparedMesh, Remembered>();

/** Reads a mesh, which may name any file under `within`. Rejects with a `FileError`. */
export async function openMeshFile(path: string, files: Files, within?: string): Promise<MeshFile> {
  const earlier = remembered.get(path)?.deref();
  if (earlier && earlier.within === within && await isCurrent(earlier, files)) return earlier.file;
  const read = new Map<string, Uint8Array | undefined>(), warnings: string[] = [];
  const noting: Files = {
    list: (folder) => files.list(folder),
    async read(each, maxBytes): Promise<Uint8Array> {
      read.set(each, undefined);
      return read.set(each, await files.read(each, maxBytes)).get(each)!;
    },
  };
  const triangles = await readTriangles(path, { files: noting, within, onWarning: (text) => warnings.push(text) });
  const materials = materialNames(triangles), prepared = new Map<string, Prepared<string>>();
  const prepare: MeshFile["prepare"] = (up, table, fill) => {
    const targetOf = (name: string) => table?.get(name) ?? fill, key = JSON.stringify([up, materials.map(targetOf)]);
    const made = prepared.get(key) ?? prepareMesh(triangles, up, targetOf);
    prepared.set(key, made);
    if (prepared.size > MOST_PREPARED) prepared.delete(prepared.keys().next().value!);
    heldBy.set(made.mesh, entry);
    return made;
  };
  const paths = [...read].flatMap(([each, bytes]) => bytes ? [each] : []);
  const entry: Remembered = { file: { materials, paths, warnings, prepare }, within, read };
  remembered.set(path, new WeakRef(entry));
  return entry.file;
}

async function isCurrent({ read }: Remembered, files: Files): Promise<boolean> {
  for (const [path, before] of read) {
    const now = await files.read(path, before?.length).catch((error) => {
      if (!(error instanceof FileError)) throw error;
    });
    if (now && before ? !sameContents(now, before) : now !== before) return false;
  }
  return true;
}
