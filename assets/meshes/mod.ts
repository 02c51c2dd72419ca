/**
 * Meshes into voxels: glTF, GLB, OBJ with MTL, STL and PLY.
 *
 * @module
 */
export { GLTF_LIMITS } from "../gltf/limits.ts";
export { MESH_IMPORT_LIMITS } from "./limits.ts";
export {
  type MeshGridOptions,
  type MeshPlacement,
  type MeshPrimitiveOptions,
  type MeshSceneOptions,
  meshToGrid,
  meshToPrimitives,
  meshToScene,
} from "./place.ts";
export { loadMesh, type LoadMeshOptions } from "./read/load.ts";

// The types of other entry points that these signatures name.
export type { LoadGltfOptions } from "../gltf/read/source.ts";
export type { MeshImage, MeshMaterial, MeshPart, MeshTexture, TexturedMesh } from "@coppice/model/textured-mesh";
