// Draws the thirteen prop patterns, and then each surface key, on a box, a cylinder and a ball.
//
//   deno run --allow-write=. examples/props/main.ts [out.png] [samples]
import { type ActorInstance, PropModel, type PropPartLook, rotationFromAngles } from "@coppice/model";
import { encodePng, Renderer } from "@coppice/render";
import { VoxelScene } from "@coppice/voxel";

const [path = "prop_patterns.png", samples = "8"] = Deno.args;
const COLUMNS = 5;

const OAK = { colour: "#8a6438", colour2: "#4f3118", period: 0.06 };
const LOOKS: PropPartLook[] = [
  { pattern: "grain_x", ...OAK },
  { pattern: "grain_y", ...OAK },
  { pattern: "grain_z", ...OAK },
  { pattern: "rings", ...OAK },
  { pattern: "staves", ...OAK, colour2: "#2e1d0e", period: 0.09 },
  { pattern: "stripes", colour: "#b8b0a0", colour2: "#802020", period: 0.125 },
  { pattern: "checks", colour: "#b8b0a0", colour2: "#24365e", period: 0.156 },
  { pattern: "knotwork", colour: "#1d3021", colour2: "#b09048", period: 0.15 },
  { pattern: "weave", colour: "#9c8250", colour2: "#452d16", period: 0.1 },
  { pattern: "mail", colour: "#8c9098", colour2: "#16171b", period: 0.094 },
  { pattern: "mottle", colour: "#7a7a6e", colour2: "#35422a", period: 0.07 },
  { pattern: "map", colour: "#b8a880", colour2: "#30220f", period: 0.1 },
  { pattern: "masonry", colour: "#74402c", colour2: "#9f9888", period: 0.156 },
  { colour: "#803020", rough: 0.2 },
  { colour: "#e0b65c", metal: true, rough: 0.35 },
  { colour: "#ff7a24", emissive: 3 },
  { colour: "#3080c0", unlit: true },
  { colour: "#40906a", translucent: true },
  { colour: "#3f6420", foliage: true, pattern: "mottle" },
];

const actors = LOOKS.map((look, i): ActorInstance => ({
  mesh: new PropModel({
    id: "sample",
    cell: 1 / 128,
    parts: [
      { shape: "box", at: [-0.172, 0.297, 0], half: [0.297, 0.297, 0.094], ...look },
      { shape: "cylinder", a: [0.32, 0, 0], b: [0.32, 0.3, 0], r: 0.15, ...look },
      { shape: "ellipsoid", at: [0.32, 0.46, 0], radii: [0.125, 0.125, 0.125], ...look },
    ],
  }).mesh(),
  position: [1.15 * (i % COLUMNS - (COLUMNS - 1) / 2), 0, 1.7 * (Math.floor(i / COLUMNS) - 1.5)],
  rotation: rotationFromAngles({ yaw: -12 }),
}));

const floor = { min: [-512, -64, -512], max: [512, 0, 512] } as const, world = new VoxelScene({ bounds: floor });
const grey = world.palette.intern(world.palette.materials.add({ name: "grey", albedo: [0.12, 0.12, 0.12] }));
world.stamp([{ kind: "box", ...floor, shell: grey }]);

using renderer = await Renderer.create();
const stage = { world, actors, sun: { azimuth: 150, elevation: 42 }, sky: { haze: 0, clouds: 0 } };
const camera = { position: [0, 9.3, 17], target: [0, 0.25, 0.3], fov: 11.2 } as const;
const image = await renderer.renderImage(stage, camera, { width: 1400, height: 800, samples: Number(samples) });
await Deno.writeFile(path, encodePng(image));
