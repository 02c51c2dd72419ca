import type { Clip, Skeleton } from "@coppice/model";
import { TexturedMesh } from "@coppice/model/textured-mesh";
import { FileError } from "../../files/files.ts";
import { readDocument } from "./document.ts";
import { type ReadModel, readModel } from "./model.ts";
import { type LoadGltfOptions, Source } from "./source.ts";

/** A glTF file's scene, as one actor. */
export interface GltfModel {
  /** All its triangles, in metres. */
  readonly mesh: TexturedMesh;
  /** Its bones and the nodes that move, by their names in the file. It has one joint at least. */
  readonly skeleton: Skeleton;
  /** Its animations, by name. They loop. */
  readonly clips: Readonly<Record<string, Clip>>;
}

/**
 * Reads a `.glb` or a `.gltf`, from its bytes or from its path or URL. Rejects with a `FileError` if the file is
 * damaged, requires an extension that is not supported, names a file outside its folder, or passes
 * {@linkcode GLTF_LIMITS}. It warns of what it leaves out, such as a texture that is missing.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * import { encodeGlb, loadGltf } from "@coppice/assets/gltf";
 * import { PropModel } from "@coppice/model";
 *
 * const crate = new PropModel({ id: "crate", parts: [{ shape: "box", half: [0.5, 0.5, 0.5] }] }).mesh();
 * const bytes = await encodeGlb({ actors: [{ mesh: crate }] }); // or those of a file
 *
 * const { mesh } = await loadGltf(bytes);
 * assert.deepEqual(mesh.bounds, crate.bounds);
 * ```
 */
export function loadGltf(
  file: Uint8Array | ArrayBuffer | string | URL,
  options: LoadGltfOptions = {},
): Promise<GltfModel> {
  return readGltf(file, options, ({ parts, restJoints, skeleton, clips }) => ({
    mesh: new TexturedMesh(parts, { restJoints }),
    skeleton,
    clips,
  }));
}

/** Reads a file, and makes something of what it holds. Whatever goes wrong with that is blamed on the file. */
export async function readGltf<T>(
  file: Uint8Array | ArrayBuffer | string | URL,
  options: LoadGltfOptions,
  make: (model: ReadModel) => T,
): Promise<T> {
  const named = typeof file === "string" || file instanceof URL;
  if (!named && !(file instanceof Uint8Array || file instanceof ArrayBuffer)) {
    throw new TypeError(`Cannot read glTF from ${file}: give its bytes, its path or its URL`);
  }
  const source = new Source(named ? { ...options, path: file } : options, "a glTF file");
  const bytes = await source.own(named ? undefined : file instanceof ArrayBuffer ? new Uint8Array(file) : file);
  try {
    return make(await readModel(await readDocument(bytes, source), options.movable ?? [], source));
  } catch (error) {
    throw error instanceof FileError
      ? error
      : source.fault(`it is damaged (${(error as Error)?.message ?? error})`, error);
  }
}
