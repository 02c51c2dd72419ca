/**
 * A binary greedy mesher: a padded cluster of ids in, merged quads out. It knows no world and no GPU.
 *
 * @module
 */
export { type Cluster, clusterIndex, createCluster, MAX_CLUSTER_CELLS } from "./cluster.ts";
export { type FaceRule, FaceTable, MAX_MERGE_KEY } from "./face_table.ts";
export { meshCluster, type MeshOptions } from "./mesh_cluster.ts";
export { type Quad, QUAD_AXES, QUAD_WORDS, quadBox, QuadList } from "./quad_list.ts";
export { blockMayHaveFaces, readBlockCluster, readBrickCluster, staleBlocks } from "./world_clusters.ts";
