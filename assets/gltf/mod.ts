/**
 * Binary glTF out: voxels, props, and skinned actors with their animation.
 *
 * @module
 */
export {
  encodeGlb,
  type GlbOptions,
  GLTF_LIMITS,
  type GltfActor,
  type GltfContent,
  type GltfVolume,
} from "./encode.ts";
