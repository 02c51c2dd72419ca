import { frameTypes, MAX_LIGHTS, WIDEST_EXPOSURE } from "@coppice/shaders/internal";
import { BLOCK_VOXELS } from "@coppice/units";
import { add, dot, scale, subtract, type Vec3 } from "@coppice/voxel";
import { grown } from "@coppice/voxel/internal";
import { airFields } from "./air/fields.ts";
import type { Lens } from "./camera.ts";
import type { Frame, Gpu } from "./frame.ts";
import { StructList } from "./gpu/struct_list.ts";
import { crownsBend } from "./passes/crowns.ts";
import { grassRadius } from "./passes/grass.ts";
import { horizonFields } from "./passes/horizon.ts";
import { reliefVoxels } from "./relief/relief_source.ts";
import { BREEZE, type PointLight } from "./stage.ts";
import { submersionFields } from "./water/submersion.ts";

/** Leaves flutter within this distance, where they sway by a pixel or two of 1080. Crowns bend much further off. */
const SWAY_METRES = 20;
const DEFAULT_LAMP_RADIUS = 0.05;
/** A lamp reaches to where its light, at the widest exposure, would be this faint without the fading at its edge. */
const FAINTEST_LIGHT = 0.008;
/**
 * How far a live frame's rays move across their pixels from one frame to the next. Any run of such steps covers a pixel
 * evenly, and they keep time neither with the chessboard nor with the shaders' random numbers.
 */
const JITTER_STEP = [0.3422553, 0.2026032] as const;

/** Fills WGSL's `frame`, and remembers the view of the frame before. */
export class FrameUniforms {
  readonly #struct: StructList;
  #before: { eye: Vec3; lens: Lens; time: number; bounceSize: number[]; blown: Vec3 } | undefined;
  #fields: object = {};

  /** Adds the buffer to the GPU's resources. */
  constructor({ device, resources }: Gpu) {
    this.#struct = new StructList(device, resources, {
      name: "frame",
      wgsl: frameTypes,
      struct: "Frame",
      uniform: true,
    });
  }

  /** Takes the values of a frame whose passes have been encoded. */
  follow(frame: Frame): void {
    const { eye, lens, stage, traced, output, quality, still, index, atmosphere, world } = frame;
    const bounceSize = [traced.width / quality.bounceStride, traced.height / quality.bounceStride];
    const { wind = BREEZE, time = 0 } = stage, last = index > 0 ? this.#before : undefined;
    // Summed frame by frame, so that a change of wind changes the pace of clouds and waves, and not their place.
    const blown = last ? add(last.blown, scale(wind, time - last.time)) : scale(wind, time);
    const now = { eye: [...eye] as Vec3, lens, time, bounceSize, blown }, before = last ?? now;
    this.#before = now;
    const { voxelSize } = stage.world.world,
      changed = world.edited && grown(world.edited, BLOCK_VOXELS * voxelSize / 2);
    const lights = brightest(frame.lights, eye);
    const widestExposure = Math.max(atmosphere.exposure, WIDEST_EXPOSURE);
    this.#fields = {
      lens,
      previousLens: before.lens,
      cameraShift: subtract(eye, before.eye),
      pixelAngle: frame.pixelAngle,
      outputPixelAngle: frame.outputPixelAngle,
      patternBlur: 1 / (quality.patterns ?? 1),
      rayEffort: quality.rays ?? 1,
      near: voxelSize / 16,
      exposure: atmosphere.exposure,
      size: [traced.width, traced.height],
      outputSize: [output.width, output.height],
      previousBounceSize: before.bounceSize,
      jitter: still ? [halton(index, 2), halton(index, 3)] : JITTER_STEP.map((step) => centred(index * step % 1)),
      index,
      bounceStride: quality.bounceStride,
      checkered: Number(quality.checkered),
      still: Number(still),
      samples: frame.samples,
      transparent: Number(frame.transparent),
      rasterised: Number(frame.rasterised),
      farActors: Number(frame.farActors),
      grassy: Number(frame.grassy),
      wind,
      time,
      previousTime: before.time,
      changedMin: changed && subtract(changed.min, eye),
      changedMax: changed && subtract(changed.max, eye),
      landCount: world.list.landCount,
      pieceNodeCount: world.list.pieces.nodeCount,
      actorCount: frame.actorCount,
      formInstances: frame.forms?.formInstances,
      formNodes: frame.forms?.formNodes,
      formNodeCount: frame.forms?.formNodeCount,
      ...submersionFields(frame),
      grassRadius: grassRadius(frame),
      reliefReach: reliefVoxels(frame) * voxelSize,
      swayReach: SWAY_METRES * (quality.sway ?? 1),
      crownsBend: Number(crownsBend(frame)),
      one: 1,
      atmosphere,
      air: airFields(frame, blown),
      horizon: horizonFields(frame),
      lightCount: lights.length,
      lights: lights.map(({ position, colour, intensity, radius = DEFAULT_LAMP_RADIUS }) => ({
        position: subtract(position, eye),
        colour: scale(colour, intensity),
        radius,
        reach: radius + Math.sqrt(intensity * Math.max(...colour) * widestExposure / FAINTEST_LIGHT) + Number.EPSILON,
      })),
    };
  }

  /** Sends them, for a submission whose screen passes start at this row. */
  upload(firstRow: number): void {
    this.#struct.set(0, this.#fields, { firstRow });
    this.#struct.upload(1);
  }

  /** Frees the buffer. */
  destroy(): void {
    this.#struct.destroy();
  }
}

/** From a share of the way round a pixel, starting at its centre, to an offset from -0.5 to 0.5. */
function centred(share: number): number {
  return share < 0.5 ? share : share - 1;
}

function halton(index: number, base: number): number {
  let sum = 0;
  for (let weight = 1 / base; index > 0; weight /= base, index = Math.floor(index / base)) sum += index % base * weight;
  return centred(sum);
}

function brightest(lights: PointLight[], eye: Vec3): PointLight[] {
  if (lights.length <= MAX_LIGHTS) return lights;
  const atEye = lights.map(({ position, colour, intensity }) => {
    const offset = subtract(position, eye);
    return intensity * Math.max(colour[0], colour[1], colour[2]) / (1 + dot(offset, offset));
  });
  return [...lights.keys()].sort((a, b) => atEye[b]! - atEye[a]!).slice(0, MAX_LIGHTS).map((i) => lights[i]!);
}
