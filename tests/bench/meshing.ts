// The mesher against npm's `greedy-mesher`, on 62³ volumes. Each side starts from ids and builds its own masks.
import assert from "node:assert/strict";
import greedyMesher from "greedy-mesher";
import ndarray from "ndarray";
import { type Cluster, clusterIndex, createCluster, FaceTable, meshCluster, QuadList } from "@coppice/voxel/mesher";
import { hash } from "@coppice/voxel/random";

const SIDE = 62;
const PADDED = SIDE + 2;
const VARIANTS = 8;
const WARM_UP_ROUNDS = 2;

/** The id at a cell of the padded array, for each variant `s`. */
type Filler = (x: number, y: number, z: number, s: number) => number;

const VOLUMES: Record<string, { rounds: number; fill: Filler }> = {
  smooth: {
    rounds: 9,
    fill(x, y, z, s) {
      const top = 32 + 10 * Math.sin(0.1 * x + s) * Math.cos(0.08 * z + 2 * s) + 4 * Math.sin(0.05 * (x + z) + s);
      const depth = Math.floor(top) - y;
      return depth < 0 ? 0 : depth === 0 ? 1 : depth <= 4 ? 2 : 3;
    },
  },
  sphere: {
    rounds: 9,
    fill: (x, y, z, s) => Number((x - 31.5) ** 2 + (y - 31.5) ** 2 + (z - 31.5) ** 2 < (30 - s / 4) ** 2),
  },
  random: { rounds: 5, fill: (x, y, z, s) => hash(s, x, y, z) & 1 },
};

function volume(fill: Filler, s: number): Cluster {
  const cluster = createCluster([SIDE, SIDE, SIDE]);
  for (let z = 0; z < SIDE; z++) {
    for (let y = 0; y < SIDE; y++) {
      for (let x = 0; x < SIDE; x++) cluster.cells[clusterIndex(cluster.size, x, y, z)] = fill(x + 1, y + 1, z + 1, s);
    }
  }
  return cluster;
}

/** The peer merges a 2D mask, so this builds one for each face direction and layer. It packs quads as we do. */
function createPeer(): (cells: Uint16Array) => Uint32Array {
  const mask = new Uint16Array(SIDE * SIDE), view = ndarray(mask, [SIDE, SIDE], [1, SIDE]);
  const words = new Uint32Array(6 * SIDE ** 3);
  let written = 0, face = 0, packedLayer = 0, shiftU = 0, shiftV = 0;
  const merge = greedyMesher({
    order: [0, 1],
    append(u: number, v: number, endU: number, endV: number, id: number): void {
      words[written++] = packedLayer | u << shiftU | v << shiftV | endU - u - 1 << 18 | endV - v - 1 << 24;
      words[written++] = id << 3 | face;
    },
  });
  return (cells) => {
    written = 0;
    for (face = 0; face < 6; face++) {
      const axis = face >> 1, axisU = axis === 0 ? 1 : 0, axisV = axis === 2 ? 1 : 2;
      shiftU = 6 * axisU;
      shiftV = 6 * axisV;
      const stride = 1 << 6 * axis, strideU = 1 << shiftU, strideV = 1 << shiftV, ahead = face & 1 ? -stride : stride;
      for (let layer = 0; layer < SIDE; layer++) {
        for (let v = 0, to = 0; v < SIDE; v++) {
          let at = 1 + PADDED + PADDED * PADDED + layer * stride + v * strideV;
          for (let u = 0; u < SIDE; u++, at += strideU) mask[to++] = cells[at + ahead] === 0 ? cells[at]! : 0;
        }
        packedLayer = layer << 6 * axis;
        merge(view);
      }
    }
    return words.subarray(0, written);
  };
}

function sortedQuads(words: Uint32Array): BigUint64Array {
  return new BigUint64Array(words.slice().buffer).sort();
}

function microseconds(work: () => void): number {
  const start = performance.now();
  work();
  return (performance.now() - start) * 1000;
}

/** Times for one volume, and the peer's time over ours. A time is the mean over the variants of each one's best round. */
// deno-lint-ignore require-await
export async function benchMeshing(): Promise<Record<string, number>> {
  const table = new FaceTable(), quads = new QuadList(), peer = createPeer();
  for (const id of [1, 2, 3]) table.set(id, { keys: id });
  const results: Record<string, number> = {};
  for (const [name, { rounds, fill }] of Object.entries(VOLUMES)) {
    const cases = Array.from({ length: VARIANTS }, (_, s) => ({
      cluster: volume(fill, s),
      ours: Infinity,
      theirs: Infinity,
    }));
    for (const { cluster } of cases) {
      meshCluster(cluster, table, quads);
      assert.deepEqual(
        sortedQuads(quads.words.subarray(0, quads.count * 2)),
        sortedQuads(peer(cluster.cells)),
        `the meshes of ${name} differ`,
      );
    }
    for (let round = -WARM_UP_ROUNDS; round < rounds; round++) {
      for (const each of cases) {
        const theirs = microseconds(() => peer(each.cluster.cells));
        const ours = microseconds(() => meshCluster(each.cluster, table, quads));
        if (round < 0) continue;
        each.ours = Math.min(each.ours, ours);
        each.theirs = Math.min(each.theirs, theirs);
      }
    }
    const mean = (side: "ours" | "theirs") => cases.reduce((sum, each) => sum + each[side], 0) / VARIANTS;
    results[`mesh_${name}_us`] = mean("ours");
    results[`mesh_${name}_greedy_mesher_us`] = mean("theirs");
    results[`mesh_${name}_vs_greedy_mesher`] = mean("theirs") / mean("ours");
  }
  return results;
}
