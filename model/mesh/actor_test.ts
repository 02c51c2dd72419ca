import assert from "node:assert/strict";
import * as fc from "fast-check";
import { cross, dot, length, subtract, type Vec3 } from "@coppice/voxel/geometry";
import { Random } from "@coppice/voxel/random";
import {
  type ActorGeometry,
  ActorMesh,
  box,
  capsule,
  type DistanceShape,
  rotationFromAngles,
  Skeleton,
  skinPositions,
  sphere,
  VoxelGrid,
} from "../mod.ts";

const skeleton = new Skeleton([
  { name: "a", pivot: [0, 0, 0] },
  { name: "b", parent: "a", pivot: [0, 0.5, 0] },
  { name: "c", parent: "b", pivot: [0, 1, 0] },
  { name: "d", parent: "a", pivot: [0.5, 0, 0] },
  { name: "e", parent: "d", pivot: [1, 0, 0] },
]);

function randomPose(random: Random): Float32Array {
  const angle = () => random.between(-180, 180);
  return skeleton.matrices(Object.fromEntries(skeleton.joints.map(({ name }) => [name, {
    rotation: rotationFromAngles({ yaw: angle(), pitch: angle(), roll: angle() }),
    offset: [random.next(), 0, 0] as const,
  }])));
}

/** Overlapping limbs, boxes, holes and stray cells in many colours and joints. One limb is longer than a cluster. */
function randomBody(random: Random): VoxelGrid {
  const grid = new VoxelGrid({ cell: 0.1 });
  const point = (): Vec3 => [random.between(-0.6, 0.6), random.between(-0.6, 0.6), random.between(-0.6, 0.6)];
  const paint = () => ({ colour: [random.integer(0, 2) / 2, 0, 0] as const, joint: random.integer(0, 4) });
  grid.fill(capsule([-3.5, 0, 0], [3.5, 0.2, 0], 0.15), paint());
  for (let i = 0; i < 3; i++) grid.fill(box(point(), [0.5, 0.2, 0.3]), paint());
  grid.carve(sphere(point(), 0.3));
  for (let i = 0; i < 80; i++) grid.set(random.integer(-3, 3), random.integer(-3, 3), random.integer(-3, 3), paint());
  return grid;
}

function triangles({ indices }: ActorGeometry, positions: Float32Array): [Vec3, Vec3, Vec3][] {
  const corner = (i: number) => [...positions.subarray(indices[i]! * 3, indices[i]! * 3 + 3)] as unknown as Vec3;
  return Array.from({ length: indices.length / 3 }, (_, t) => [corner(3 * t), corner(3 * t + 1), corner(3 * t + 2)]);
}

/** Closed with no T-junction: every edge is run as often one way as the other, between the very same points. */
function assertClosed(geometry: ActorGeometry, positions: Float32Array): void {
  const balance = new Map<string, number>();
  for (const corners of triangles(geometry, positions)) {
    const names = corners.map(String);
    names.forEach((from, i) => {
      const to = names[(i + 1) % 3]!, edge = from < to ? `${from} ${to}` : `${to} ${from}`;
      balance.set(edge, (balance.get(edge) ?? 0) + (from < to ? 1 : -1));
    });
  }
  assert(balance.size > 0);
  assert.deepEqual([...balance].filter(([, count]) => count !== 0), []);
}

Deno.test("a skinned mesh is closed in any pose, at every level of detail", async () => {
  await fc.assert(
    fc.property(fc.nat(), (seed) => {
      const random = new Random(seed), mesh = new ActorMesh(randomBody(random), { smooth: seed % 2 === 0 });
      mesh.levelCells.forEach((_, level) => {
        for (const geometry of [mesh.geometry(level), mesh.silhouette(level)]) {
          assertClosed(geometry, skinPositions(geometry, randomPose(random)));
        }
      });
    }),
    { seed: 1, numRuns: 15 },
  );
});

Deno.test("triangles face outward, show their cell's surface and enclose exactly the cells", async () => {
  await fc.assert(
    fc.property(fc.nat(), (seed) => {
      const grid = randomBody(new Random(seed)), mesh = new ActorMesh(grid), geometry = mesh.geometry();
      let volume = 0;
      triangles(geometry, geometry.positions).forEach(([a, b, c], t) => {
        const vertex = geometry.indices[3 * t]!, area = cross(subtract(b, a), subtract(c, a));
        const normal = [...geometry.normals.subarray(vertex * 4, vertex * 4 + 3)].map((n) =>
          n / 127
        ) as unknown as Vec3;
        assert(dot(area, normal) > 0.99 * length(area) && length(area) > 0.009);
        const [x, y, z] = a.map((each, i) => (0.31 * each + 0.337 * b[i]! + 0.353 * c[i]!) / 0.1 - normal[i]! / 2);
        assert.deepEqual(mesh.surfaces[geometry.surfaceIndices[vertex]!], grid.get(x!, y!, z!)?.surface);
        volume += dot(a, area) / 6;
      });
      assert.equal(Math.round(volume / 0.1 ** 3), grid.count);
    }),
    { seed: 2, numRuns: 8 },
  );
});

Deno.test("only the faces at a joint's border stretch", () => {
  const grid = new VoxelGrid({ cell: 0.125 }), random = new Random(3);
  grid.fill(box([0, 0.5, 0], [0.25, 1.5, 0.25]), (_, y) => ({ joint: y < 0.5 ? 0 : 1 }));
  const geometry = new ActorMesh(grid).geometry(),
    posed = triangles(geometry, skinPositions(geometry, randomPose(random)));
  let stretched = 0;
  triangles(geometry, geometry.positions).forEach((rest, t) => {
    const side = (corners: Vec3[], i: number) => length(subtract(corners[i]!, corners[(i + 1) % 3]!));
    if ([0, 1, 2].every((i) => Math.abs(side(rest, i) - side(posed[t]!, i)) < 1e-5)) return;
    stretched++;
    assert(rest.every(([, y]) => Math.abs(y - 0.5) <= 0.125));
  });
  assert.equal(stretched, 2 * 2 * 16);
});

Deno.test("gear of another cell size rides its joint, and is dropped when smaller than a cell", () => {
  const body = new VoxelGrid({ cell: 1 / 16 }), gem = new VoxelGrid({ cell: 1 / 1024 });
  body.fill(box([0, 0, 0], [0.5, 0.5, 0.5]));
  gem.fill(box([0, 0, 0], [1 / 64, 1 / 128, 1 / 128]), { colour: [0, 1, 0], emissive: 8 });
  const rotation = rotationFromAngles({ roll: 90 });
  const mesh = new ActorMesh([body, { grid: gem, joint: skeleton.index("b"), position: [0, 1, 0], rotation }]);
  gem.carve(sphere([0, 0, 0], 1));
  assert.deepEqual([mesh.jointCount, mesh.levelCells[0], mesh.levelCells.at(-1)], [2, 1 / 1024, 0.5]);
  assert(Math.abs(mesh.bounds.max[1] - (1 + 1 / 64)) < 1e-9);
  assert.deepEqual([0, 3, 6].map((level) => mesh.geometry(level).indices.length / 3), [24, 24, 12]);
  const posed = skinPositions(mesh.geometry(), skeleton.matrices({ b: { rotation } }));
  for (let at = 24 * 3; at < posed.length; at += 3) assert(Math.hypot(posed[at]! + 0.5, posed[at + 1]! - 0.5) < 0.02);
  assert.deepEqual(mesh.lights.map(({ joint, colour }) => [joint, colour]), [[1, [0, 1, 0]]]);
});

Deno.test("coarser levels have fewer triangles, and keep a thin rod and the outer colour", () => {
  const grid = new VoxelGrid({ cell: 1 / 64 });
  grid.fill(sphere([0, 0, 0], 0.4), { colour: [1, 0, 0] });
  grid.fill(sphere([0, 0, 0], 0.3), { colour: [0, 0, 1] });
  for (let y = 0; y < 64; y++) grid.set(40, y, 0, { colour: [1, 0, 0] });
  const mesh = new ActorMesh(grid);
  for (let level = 1; level < 3; level++) {
    const { indices, positions, surfaceIndices } = mesh.geometry(level);
    assert(indices.length < mesh.geometry(level - 1).indices.length / 2.5);
    assert.equal(Math.max(...positions.filter((_, i) => i % 3 === 1)), 1);
    assert.deepEqual(new Set(surfaceIndices), new Set([0]));
  }
  assert.throws(() => mesh.geometry(20), /level of detail 20/);
});

Deno.test("emissive parts become a light each, as strong as they are large and bright", () => {
  const grid = new VoxelGrid({ cell: 0.05 }), half: Vec3 = [0.05, 0.05, 0.05];
  grid.fill(box([-1, 0, 0], half), { colour: [1, 0.5, 0], emissive: 10 });
  grid.fill(box([1, 0, 0], half), { colour: [0, 0, 0.5], emissive: 4 });
  grid.fill(box([0, 0, 0], half), { colour: [1, 1, 1] });
  const lights = new ActorMesh(grid).lights.toSorted((a, b) => a.position[0] - b.position[0]);
  const rounded = lights.map(({ position, intensity }) => [+position[0].toFixed(4), +intensity.toFixed(4)]);
  assert.deepEqual(rounded, [[-1, 10 * 0.06 / 4], [1, 2 * 0.06 / 4]]);
});

Deno.test("a silhouette ignores colour, and keeps foliage apart", () => {
  const grid = new VoxelGrid({ cell: 0.125 });
  grid.fill(box([0, 0, 0], [0.5, 0.5, 0.5]), (x) => ({ colour: [x + 0.5, 0, 0] }));
  grid.fill(box([2, 0, 0], [0.25, 0.25, 0.25]), { foliage: true });
  const mesh = new ActorMesh(grid), { indices, surfaceIndices } = mesh.silhouette();
  assert(mesh.geometry().indices.length > 3 * indices.length);
  assert.deepEqual([indices.length / 3, surfaceIndices.filter((i) => mesh.surfaces[i]!.foliage).length], [24, 24]);
});

Deno.test("shiny faces are lit by the shape round them, but a flat one stays flat", () => {
  const geometryOf = (shape: DistanceShape, metal: boolean): ActorGeometry => {
    const grid = new VoxelGrid({ cell: 0.1 });
    grid.fill(shape, { metal });
    return new ActorMesh(grid).geometry();
  };
  for (
    const { normals, shadingNormals } of [
      geometryOf(sphere([0, 0, 0], 1), false),
      geometryOf(box([0, 0, 0], [1, 0.1, 0.4]), true),
    ]
  ) {
    assert.deepEqual(shadingNormals, normals);
  }
  const { positions, shadingNormals, surfaceIndices } = geometryOf(sphere([0, 0, 0], 1), true);
  const agreement = positions.reduce((sum, along, i) => sum + along * shadingNormals[i + Math.floor(i / 3)]! / 127, 0);
  assert(agreement / surfaceIndices.length > 0.95);
});

Deno.test("limbs with a gap between them are not joined at a coarse level", () => {
  const grid = new VoxelGrid({ cell: 1 / 16 });
  grid.fill(box([0, 1.25, 0], [0.5, 0.25, 0.25]), { joint: 0 });
  for (const [x, joint] of [[-0.3, 1], [0.3, 3]] as const) grid.fill(box([x, 0, 0], [0.22, 1, 0.25]), { joint });
  const mesh = new ActorMesh(grid);
  for (let level = 0; level < 4; level++) {
    const { joints } = mesh.geometry(level);
    assert(joints.includes(1) && joints.includes(3));
    for (let at = 0; at < joints.length; at += 4) {
      const own = joints.subarray(at, at + 4);
      assert(!(own.includes(1) && own.includes(3)), `level ${level}`);
    }
  }
});

Deno.test("an empty grid gives an empty mesh", () => {
  const mesh = new ActorMesh(new VoxelGrid());
  assert.deepEqual([mesh.geometry().indices.length, mesh.lights, mesh.jointCount], [0, [], 0]);
});

Deno.test("a smooth mesh lies nearer to its shape than its cells do, and keeps their silhouette", () => {
  const grid = new VoxelGrid({ cell: 0.1 });
  grid.fill(sphere([0, 0, 0], 1), { colour: "#808080" });
  const [stepped, smooth] = [new ActorMesh(grid), new ActorMesh(grid, { smooth: true })];
  const error = (geometry) => {
    const corners = triangles(geometry, geometry.positions).flat();
    return corners.reduce((sum, corner) => sum + Math.abs(length(corner) - 1), 0) / corners.length;
  };
  assert(error(smooth.geometry()) < 0.5 * error(stepped.geometry()));
  const before = stepped.geometry().positions;
  assert(smooth.geometry().positions.every((value, i) => Math.abs(value - before[i]) <= 0.05));
  assert.deepEqual(smooth.silhouette(), stepped.silhouette());
});
