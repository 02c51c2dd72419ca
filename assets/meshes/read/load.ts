import { defineParts } from "@coppice/model/internal";
import { type MeshPartInit, TexturedMesh } from "@coppice/model/textured-mesh";
import { toPath } from "../../files/default.ts";
import { FileError } from "../../files/files.ts";
import { extensionOf } from "../../files/paths.ts";
import { type LoadGltfOptions, Source } from "../../gltf/read/source.ts";
import { MESH_EXTENSIONS } from "../extensions.ts";
import { MESH_IMPORT_LIMITS } from "../limits.ts";

/** Options of {@linkcode loadMesh}. With bytes, `path` is needed, as its extension gives the format. */
export type LoadMeshOptions = Omit<LoadGltfOptions, "movable">;

/** All that voxelising needs of a `TexturedMesh`. */
export type Triangles = Pick<TexturedMesh, "parts" | "restJoints">;

type Reader = (bytes: Uint8Array, source: Source) => MeshPartInit[] | Promise<MeshPartInit[]>;

const READERS: Readonly<Record<string, () => Promise<Reader>>> = {
  ".obj": async () => (await import("./obj.ts")).readObj,
  ".stl": async () => (await import("./stl.ts")).readStl,
  ".ply": async () => (await import("./ply.ts")).readPly,
};

/**
 * Reads a glTF, GLB, OBJ, STL or PLY file, from its path or URL or from its bytes. Rejects with a `FileError` if the
 * file is cut short or damaged, has no triangles, or passes a limit. It warns of a texture that is missing.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * import { loadMesh } from "@coppice/assets/mesh";
 *
 * const text = "v 0 0 0\nv 2 0 0\nv 2 1 0\nv 0 1 0\nf 1 2 3 4\n";
 * const panel = await loadMesh(new TextEncoder().encode(text), { path: "panel.obj" });
 * assert.deepEqual(panel.bounds.max, [2, 1, 0]);
 * ```
 */
export async function loadMesh(file: Uint8Array | string | URL, options: LoadMeshOptions = {}): Promise<TexturedMesh> {
  const { parts, restJoints } = await readTriangles(file, options);
  return new TexturedMesh(parts, { restJoints });
}

/** As {@linkcode loadMesh}, without what only drawing needs. */
export async function readTriangles(file: Uint8Array | string | URL, options: LoadMeshOptions): Promise<Triangles> {
  const bytes = file instanceof Uint8Array ? file : undefined, path = file instanceof Uint8Array ? options.path : file;
  if (path === undefined) throw new TypeError("Cannot read a mesh with no path: its extension gives the format");
  const source = new Source({ ...options, path }, "a mesh"), extension = extensionOf(toPath(path));
  if (!MESH_EXTENSIONS.includes(extension)) throw source.fault(`a mesh must be one of ${MESH_EXTENSIONS.join(", ")}`);
  let read: Triangles;
  if (extension in READERS) {
    const own = await source.own(bytes, MESH_IMPORT_LIMITS.fileBytes), reader = await READERS[extension]!();
    if (own.length === 0) throw source.fault("it is empty");
    try {
      read = { parts: defineParts(await reader(own, source)) };
    } catch (error) {
      throw error instanceof FileError ? error : source.fault(`it is damaged (${(error as Error).message})`, error);
    }
  } else {
    const { readGltf } = await import("../../gltf/read/load.ts");
    read = await readGltf(file, options, ({ parts, restJoints }) => ({ parts: defineParts(parts), restJoints }));
  }
  if (read.parts.length === 0) throw source.fault("it has no faces; points and lines make no voxels");
  return read;
}
