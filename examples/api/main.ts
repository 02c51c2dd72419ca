// Builds a small world through the API alone, with no TOML, and draws it.
//
//   deno run --allow-write=. examples/api/main.ts [out.png] [samples]
import { encodePng, Renderer } from "@coppice/render";
import { metresToVoxels as m } from "@coppice/units";
import { add, noise2, PrimitiveSet, Random, type Vec3, VoxelScene } from "@coppice/voxel";

const [path = "api.png", samples = "4"] = Deno.args;

const world = new VoxelScene({ bounds: { min: [m(-12), m(-2), m(-12)], max: [m(12), m(8), m(12)] } });
const { palette } = world, { materials } = palette;
const turf = palette.intern(materials.add({ name: "turf", albedo: [0.1, 0.15, 0.04], grass: {} }), { pattern: "turf" });
const soil = palette.intern(materials.add({ name: "soil", albedo: [0.12, 0.08, 0.05] }), { pattern: "loam" });
const rock = palette.intern(materials.add({ name: "rock", albedo: [0.37, 0.33, 0.29] }), { pattern: "granite" });
const bark = palette.intern(materials.add({ name: "bark", albedo: [0.17, 0.12, 0.08] }), { pattern: "bark_oak" });
const water = palette.intern(materials.add({ name: "water", albedo: [0.1, 0.3, 0.3], roughness: 0, flags: ["water"] }));
const leaves = palette.intern(
  materials.add({ name: "leaves", albedo: [0.09, 0.17, 0.03], subsurface: 0.6, flags: ["foliage"] }),
  { pattern: "leaf_lobed" },
);

// Low hills round a hollow, which holds a pond.
const height = (x: number, z: number): number =>
  m(0.5) * noise2(1, x / m(5), z / m(5)) + m(0.4) - m(1.4) / (1 + ((x - m(1.5)) ** 2 + (z - m(3)) ** 2) / m(2) ** 2);
world.buildTerrain({
  height,
  strata: [{ voxel: turf, thickness: 3 }, { voxel: soil }],
  surface: (_x, _z, y) => y < m(-0.1) ? soil : undefined,
  water: { level: m(-0.2), voxel: water },
});

// A boulder, and a tree whose limbs each end in a few clumps of leaves.
const shapes = new PrimitiveSet(), random = new Random(7);
const within = (metres: number): number => m(random.between(-metres, metres));
shapes.add({
  kind: "ellipsoid",
  center: [m(-1.4), m(0.2), m(3)],
  radii: [m(0.9), m(0.7), m(0.7)],
  noise: 0.2,
  shell: rock,
});
const fork: Vec3 = [m(-0.8), m(1.9), m(-1)];
shapes.add({ kind: "capsule", points: [[m(-1), m(-0.5), m(-1)], fork], radii: [m(0.3), m(0.2)], shell: bark });
for (let limb = 0; limb < 24; limb++) {
  const tip = add(fork, [within(2.2), m(1.6) + within(1.2), within(2.2)]);
  shapes.add({ kind: "capsule", points: [fork, tip], radii: [m(0.08), m(0.02)], shell: bark, priority: "wood" });
  for (let clump = 0; clump < 3; clump++) {
    const center = add(tip, [within(0.5), within(0.3), within(0.5)]), radii: Vec3 = [m(0.5), m(0.3), m(0.5)];
    shapes.add({ kind: "ellipsoid", center, radii, grain: "clump", shell: leaves, priority: "foliage" });
  }
}
world.stamp(shapes);

using renderer = await Renderer.create();
const camera = { position: [2.5, 1.9, 8.5], target: [-0.5, 1.7, 0] } as const;
const image = await renderer.renderImage({ world }, camera, { width: 640, height: 360, samples: Number(samples) });
await Deno.writeFile(path, encodePng(image));
