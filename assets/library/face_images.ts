// Reads the images that faces name. It is done before the faces themselves are read, because that must not wait.
import type { PatternPixels } from "@coppice/voxel";
import { sameContents } from "@coppice/voxel/internal";
import { FileError, type Files } from "../files/mod.ts";
import { reasonWithNearPath } from "../files/near_path.ts";
import { decodeImage } from "../images/decode.ts";
import { LIMITS } from "../limits.ts";
import { pathAt, type Place } from "../toml/mod.ts";

/** Images by their paths: the pixels, or why there are none. */
export type FaceImages = Map<string, PatternPixels | { readonly reason: string }>;

/** A project is loaded again at each edit. While an earlier load lasts, a file that has not changed is not decoded. */
const decoded = new Map<string, WeakRef<PatternPixels>>();
const bytesOf = new WeakMap<PatternPixels, Uint8Array>();

/** Reads each image that a face names in these files of materials, voxel types or models. */
export async function readFaceImages(
  roots: readonly Place[],
  files: Files,
  projectFolder?: string,
): Promise<FaceImages> {
  const faces = roots.flatMap((root) => [
    ...root.at("material").items().map((material) => material.at("face")),
    ...root.at("voxels").entries().flatMap(([, type]) => type.at("faces").entries().map(([, face]) => face)),
  ]).filter((face) => face.at("image").value !== undefined);
  const paths = faces.flatMap((face) => ["image", "height_image"].flatMap((key) => pathAt(face.at(key)) ?? []));
  const images: FaceImages = new Map();
  let room: number = LIMITS.facePixels;
  for (const path of new Set(paths)) {
    try {
      const pixels = room > 0 ? await decodeOnce(path, await files.read(path, LIMITS.imageBytes)) : undefined;
      room -= pixels ? pixels.width * pixels.height : 0;
      if (pixels && room >= 0) images.set(path, pixels);
      else images.set(path, { reason: `with it, faces' images pass the limit of ${LIMITS.facePixels} pixels in all` });
    } catch (error) {
      if (error instanceof FileError) {
        images.set(path, { reason: await reasonWithNearPath(error, files, projectFolder) });
      } else if (error instanceof RangeError) images.set(path, { reason: error.message });
      else throw error;
    }
  }
  return images;
}

async function decodeOnce(path: string, bytes: Uint8Array): Promise<PatternPixels> {
  const earlier = decoded.get(path)?.deref();
  if (earlier && sameContents(bytes, bytesOf.get(earlier)!)) return earlier;
  const pixels = await decodeImage(bytes);
  decoded.set(path, new WeakRef(pixels));
  bytesOf.set(pixels, bytes);
  return pixels;
}
