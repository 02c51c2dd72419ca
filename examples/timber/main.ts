// Fells an oak, and draws its fall as a strip of frames.
//
//   deno run --allow-read=. --allow-write=. examples/timber/main.ts [out.png] [frame width] [samples]
import { dirname } from "node:path";
import { Physics } from "@coppice/physics";
import { type Camera, encodePng, type Image, Renderer } from "@coppice/render";
import { normalize, type Quat, rotate, type Vec3, Volume } from "@coppice/voxel";
import { felledBy, growClearing } from "./clearing.ts";

const [path = "out/timber.png", frameWidth = "280", samples = "2"] = Deno.args;
const FRAMES = 6, COLUMNS = 3, GUTTER = 2, FRAME_TIME = 1 / 60, LONGEST_FALL = 30;

const world = await growClearing();
using physics = await Physics.create(world);
const [tree] = physics.carve(felledBy).pieces;
if (!tree?.volume) throw new Error("The cut did not go through the trunk");

// The whole fall is run first, so that the frames can be spread over it.
const fall: { time: number; position: Vec3; rotation: Quat; lean: number }[] = [];
for (let time = 0; tree.state === "awake" && time < LONGEST_FALL; time += FRAME_TIME) {
  const { position, rotation } = tree, lean = Math.acos(rotate([0, 1, 0], rotation)[1]) * 180 / Math.PI;
  fall.push({ time, position, rotation, lean });
  physics.step(FRAME_TIME);
}
const rest = fall.at(-1)!, tonnes = (tree.mass / 1000).toFixed(1);
console.log(
  `${tonnes} t of oak is ${tree.state} after ${rest.time.toFixed(1)} s, ${rest.lean.toFixed()}° from upright`,
);

// The camera stands square to the way that the tree has gone, and a little behind the stump.
const [x, , z] = normalize([tree.centre[0], 0, tree.centre[2]]);
const camera: Camera = { position: [-18 * z - 3 * x, 2.6, 18 * x - 3 * z], target: [1.8 * x, 5.8, 1.8 * z], fov: 53 };
const size = { width: Number(frameWidth), height: Math.round(Number(frameWidth) * 0.75), samples: Number(samples) };
const sun = { azimuth: Math.atan2(camera.position[0], -camera.position[2]) * 180 / Math.PI + 50, elevation: 32 };

using renderer = await Renderer.create();
const frames: Image[] = [];
for (let i = 0; i < FRAMES; i++) {
  const { time, position, rotation } = i === FRAMES - 1
    ? rest
    : fall.find(({ lean }) => lean >= rest.lean * i / (FRAMES - 1))!;
  const volumes = [new Volume(tree.volume.scene, { position, rotation })];
  frames.push(await renderer.renderImage({ world, volumes, sun, time }, camera, size));
}

// The frames go in rows, with a dark line between them.
const cellWidth = size.width + GUTTER, cellHeight = size.height + GUTTER;
const width = COLUMNS * cellWidth - GUTTER, height = Math.ceil(frames.length / COLUMNS) * cellHeight - GUTTER;
const data = new Uint8Array(4 * width * height).map((_, i) => i % 4 === 3 ? 255 : 16);
frames.forEach((frame, i) => {
  const corner = i % COLUMNS * cellWidth + Math.floor(i / COLUMNS) * cellHeight * width, row = 4 * frame.width;
  for (let y = 0; y < frame.height; y++) {
    data.set(frame.data.subarray(y * row, (y + 1) * row), 4 * (corner + y * width));
  }
});
await Deno.mkdir(dirname(path), { recursive: true });
await Deno.writeFile(path, encodePng({ width, height, data }));
console.log(path);
