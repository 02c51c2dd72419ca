/**
 * glTF in and out. It reads meshes with their textures, skeletons and clips, and writes voxels, props and actors.
 *
 * @module
 */
export type { GlbOptions, GltfActor, GltfContent, GltfVolume, GltfVox } from "./content.ts";
export { encodeGlb } from "./encode.ts";
export { GLTF_LIMITS } from "./limits.ts";
export { type GltfModel, loadGltf } from "./read/load.ts";
export type { LoadGltfOptions } from "./read/source.ts";

// The types of other packages that these signatures name.
export type {
  MeshImage,
  MeshMaterial,
  MeshMaterialInit,
  MeshPart,
  MeshPartInit,
  MeshTexture,
  TexturedMesh,
  TexturedMeshOptions,
  TextureWrap,
} from "@coppice/model/textured-mesh";
export type { FacePoints, FaceSamples, LeafTile, PatternSampler } from "@coppice/voxel/sampling";
