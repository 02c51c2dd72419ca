import assert from "node:assert/strict";
import { box, transform } from "@coppice/voxel/distance";
import { dot, length, normalize, rotate, subtract } from "@coppice/voxel/geometry";
import { Random } from "@coppice/voxel/random";
import { rotationFromAngles } from "../animation/pose.ts";
import { PropModel } from "./prop_model.ts";

const CELL = 0.02;
const smooth = (...parts) => new PropModel({ id: "it", cell: CELL, smooth: true, parts });

function verticesOf({ positions, shadingNormals, surfaceIndices }) {
  return Array.from(surfaceIndices, (surface, i) => ({
    at: [...positions.subarray(3 * i, 3 * i + 3)],
    normal: normalize([...shadingNormals.subarray(4 * i, 4 * i + 3)]),
    surface,
  }));
}

Deno.test("a smooth ball lies on its sphere and has its normals, at coarser levels too", () => {
  for (let seed = 0; seed < 4; seed++) {
    const random = new Random(seed), r = random.between(0.2, 0.3), centre = [0, 0, 0].map(() => random.between(-1, 1));
    const mesh = smooth({ shape: "ellipsoid", at: centre, radii: [r, r, r] }).mesh();
    for (const level of [0, 1]) {
      for (const { at, normal } of verticesOf(mesh.geometry(level))) {
        const out = subtract(at, centre);
        assert.ok(Math.abs(length(out) - r) < 0.08 * CELL * 4 ** level, `seed ${seed}, level ${level}`);
        assert.ok(dot(normal, normalize(out)) > 0.99, `seed ${seed}, level ${level}`);
      }
    }
  }
});

Deno.test("a smooth box keeps flat faces and sharp edges, however it is turned", () => {
  for (let seed = 0; seed < 6; seed++) {
    // The first has faces that pass through the centres of cells.
    const random = new Random(seed), half = [0.21, 0.11, 0.15];
    const angles = seed ? { yaw: random.between(0, 90), roll: random.between(0, 90) } : {};
    const rotation = rotationFromAngles(angles), { distance } = transform(box([0, 0, 0], half), { rotation });
    const axes = [[1, 0, 0], [0, 1, 0], [0, 0, 1]].map((axis) => rotate(axis, rotation));
    const vertices = verticesOf(smooth({ shape: "box", half, ...angles }).mesh().geometry());
    const share = (test) => vertices.filter(test).length / vertices.length;
    assert.ok(share(({ at }) => Math.abs(distance(...at)) < 0.1 * CELL) > 0.98, `seed ${seed}`);
    assert.ok(share(({ normal }) => axes.some((axis) => Math.abs(dot(axis, normal)) > 0.995)) > 0.9, `seed ${seed}`);
  }
});

Deno.test("the rounding of an edge does not bend the normals of the face beside it", () => {
  const geometry = smooth({ shape: "box", half: [0.5, 0.2, 0.5], rounding: 0.08 }).mesh().geometry();
  const vertices = verticesOf(geometry), { indices } = geometry;
  let large = 0;
  for (let i = 0; i < indices.length; i += 3) {
    const corners = [0, 1, 2].map((n) => vertices[indices[i + n]]);
    const reach = (axis) => Math.abs(corners.reduce((sum, { at }) => sum + at[axis] / 3, 0));
    if (corners[0].at[1] < 0.19 || Math.max(reach(0), reach(2)) > 0.35) continue;
    large++;
    assert.ok(corners.every(({ normal }) => normal[1] > 0.99));
  }
  assert.ok(large > 0);
});

Deno.test("the border between two colours is a curve", () => {
  const disc = { shape: "cylinder", a: [0, 0, 0], b: [0, 0.1, 0], r: 0.2, colour: "#ff0000" };
  const mesh = smooth({ shape: "box", half: [0.3, 0.1, 0.3] }, disc).mesh();
  const red = verticesOf(mesh.geometry()).filter(({ surface }) => mesh.surfaces[surface].colour[0] === 1);
  const furthest = Math.max(...red.map(({ at }) => Math.hypot(at[0], at[2])));
  assert.ok(Math.abs(furthest - 0.2) < 0.1 * CELL, `${furthest}`);
});

Deno.test("a smooth prop is closed, lies within its bounds, and has the cells of a stepped one", () => {
  const prop = smooth(
    { shape: "torus", R: 0.2, r: 0.05, axis: [1, 2, 0], pattern: "mottle" },
    { shape: "capsule", a: [0, 0, 0], b: [0.3, 0.2, 0.1], ra: 0.012 },
    { shape: "ellipsoid", at: [0, 0, 0.2], radii: [0.06, 0.1, 0.06], carve: true },
  );
  const mesh = prop.mesh(), { min, max } = mesh.bounds, stepped = new PropModel({ ...prop, smooth: false });
  assert.deepEqual(prop.rasterise().snapshot(), stepped.rasterise().snapshot());
  assert.deepEqual(mesh.silhouette(), stepped.mesh().silhouette());
  assert.ok(verticesOf(mesh.geometry()).every(({ at }) => at.every((value, i) => value >= min[i] && value <= max[i])));
  for (const level of mesh.levelCells.keys()) {
    const vertices = verticesOf(mesh.geometry(level)), { indices } = mesh.geometry(level), edges = new Map();
    assert.ok(vertices.every(({ at, normal }) => at.every(Number.isFinite) && length(normal) > 0.99));
    indices.forEach((from, i) => {
      const ends = [from, indices[i % 3 === 2 ? i - 2 : i + 1]].map((vertex) => `${vertices[vertex].at}`);
      const key = ends.toSorted().join(" ");
      edges.set(key, (edges.get(key) ?? 0) + Number(ends[0] < ends[1]) - Number(ends[0] > ends[1]));
    });
    assert.ok(edges.values().every((count) => count === 0), `level ${level}`);
  }
});
