/**
 * Binary glTF out: voxels, props, and skinned actors with their animation.
 *
 * @module
 */
export {
  encodeGlb,
  type GlbOptions,
  type GltfActor,
  type GltfContent,
  type GltfVolume,
  MAX_GLTF_TRIANGLES,
} from "./encode.ts";
