import { frameTypes, MAX_LIGHTS } from "@coppice/shaders/internal";
import { BLOCK_VOXELS } from "@coppice/units";
import { add, AIR, dot, MaterialFlag, scale, subtract, type Vec3, type VoxelId } from "@coppice/voxel";
import type { Lens } from "./camera.ts";
import type { Frame, Gpu } from "./frame.ts";
import { StructList } from "./gpu/struct_list.ts";
import { grassRadius } from "./passes/grass.ts";
import type { PointLight } from "./stage.ts";

const BREEZE: Vec3 = [1.6, 0, 0.7];
const DEFAULT_LAMP_RADIUS = 0.05;
/** Live bounce light is the mean of at most this many frames. */
const BOUNCE_HISTORY = 24;
/** A live frame's sample positions repeat after this many frames. */
const JITTER_PERIOD = 16;

/** Fills WGSL's `frame`, and remembers the view of the frame before. */
export class FrameUniforms {
  readonly #struct: StructList;
  #before: { eye: Vec3; lens: Lens; time: number } | undefined;

  /** Adds the buffer to the GPU's resources. */
  constructor({ device, resources }: Gpu) {
    this.#struct = new StructList(device, resources, {
      name: "frame",
      wgsl: frameTypes,
      struct: "Frame",
      uniform: true,
    });
  }

  /** Sends the values of a frame whose passes have been encoded. */
  upload(frame: Frame): void {
    const { eye, lens, stage, shape, index, atmosphere, world } = frame;
    const now = { eye: [...eye] as Vec3, lens, time: stage.time ?? 0 };
    const before = index > 0 && this.#before || now;
    this.#before = now;
    const { voxelSize } = stage.world.world, margin = scale([1, 1, 1], BLOCK_VOXELS * voxelSize / 2);
    const lights = brightest(frame.lights, eye);
    const sample = shape.still ? index : index % JITTER_PERIOD;
    this.#struct.set(0, {
      lens,
      previousLens: before.lens,
      cameraShift: subtract(eye, before.eye),
      pixelAngle: frame.pixelAngle,
      near: voxelSize / 16,
      exposure: atmosphere.exposure,
      size: [shape.width, shape.height],
      jitter: [jitter(sample, 2), jitter(sample, 3)],
      index,
      bounceStride: shape.bounceStride,
      checkered: Number(shape.checkered),
      bounceHistory: shape.still ? 1 : BOUNCE_HISTORY,
      samples: frame.samples,
      rasterised: Number(frame.rasterised),
      grassy: Number(frame.grassy),
      wind: stage.wind ?? BREEZE,
      time: now.time,
      previousTime: before.time,
      changedMin: world.edited ? subtract(subtract(world.edited.min, margin), eye) : [0, 0, 0],
      changedMax: world.edited ? subtract(add(world.edited.max, margin), eye) : [0, 0, 0],
      volumeCount: world.drawn.length,
      actorCount: stage.actors?.length ?? 0,
      submergedIn: waterAt(frame),
      grassRadius: grassRadius(frame),
      one: 1,
      atmosphere,
      lightCount: lights.length,
      lights: lights.map(({ position, colour, intensity, radius = DEFAULT_LAMP_RADIUS }) => ({
        position: subtract(position, eye),
        colour: scale(colour, intensity),
        radius,
      })),
    });
    this.#struct.upload(1);
  }

  /** Frees the buffer. */
  destroy(): void {
    this.#struct.destroy();
  }
}

/** Halton's sequence, shifted to run from -0.5 to 0.5 and to start at the pixel's centre. */
function jitter(index: number, base: number): number {
  let sum = 0;
  for (let weight = 1 / base; index > 0; weight /= base, index = Math.floor(index / base)) sum += index % base * weight;
  return sum < 0.5 ? sum : sum - 1;
}

function brightest(lights: PointLight[], eye: Vec3): PointLight[] {
  if (lights.length <= MAX_LIGHTS) return lights;
  const atEye = ({ position, colour, intensity }: PointLight): number => {
    const offset = subtract(position, eye);
    return intensity * Math.max(...colour) / (1 + dot(offset, offset));
  };
  return lights.sort((a, b) => atEye(b) - atEye(a)).slice(0, MAX_LIGHTS);
}

function waterAt({ stage: { world }, eye }: Frame): VoxelId {
  const id = world.get(...scale(eye, 1 / world.world.voxelSize));
  return world.palette.material(id).flags & MaterialFlag.water ? id : AIR;
}
