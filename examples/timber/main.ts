// Fells an oak, and draws its fall as a strip of frames.
//
//   deno run --allow-read --allow-write examples/timber/main.ts [out.png] [frame width] [samples]
import { dirname } from "node:path";
import { Physics } from "@coppice/physics";
import { type Camera, encodePng, type Image, Renderer } from "@coppice/render";
import { felledBy, growClearing } from "./clearing.ts";

const [path = "out/timber.png", frameWidth = "320", samples = "3"] = Deno.args;
const COLUMNS = 3, GUTTER = 2, FRAME_TIME = 1 / 60, LONGEST_FALL = 30;
/** Frames are taken as the trunk passes these angles from upright, in degrees, and once more when it is at rest. */
const LEANS = [0, 8, 20, 35, 50];

const world = await growClearing();
using physics = await Physics.create(world);
using renderer = await Renderer.create();

const size = { width: Number(frameWidth), height: Math.round(Number(frameWidth) * 0.7), samples: Number(samples) };
const camera: Camera = { position: [2.5, 2.4, 19], target: [2.5, 5, 0], fov: 44 };
const frames: Image[] = [];
let time = 0;

async function draw(): Promise<void> {
  const stage = { world, volumes: physics.volumes, sun: { azimuth: 215, elevation: 36 }, time };
  frames.push(await renderer.renderImage(stage, camera, size));
}

const [tree] = physics.carve(felledBy).pieces;
if (!tree) throw new Error("The cut did not go through the trunk");
const lean = (): number => Math.acos(1 - 2 * (tree.rotation[0] ** 2 + tree.rotation[2] ** 2)) * 180 / Math.PI;

for (; tree.state === "awake" && time < LONGEST_FALL; time += FRAME_TIME) {
  if (lean() >= (LEANS[frames.length] ?? Infinity)) await draw();
  physics.step(FRAME_TIME);
}
await draw();
console.log(
  `${(tree.mass / 1000).toFixed(1)} t of oak is ${tree.state} after ${
    time.toFixed(1)
  } s, ${lean().toFixed()}° from upright`,
);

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
