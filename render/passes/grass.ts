import {
  BladeLayout,
  bladeTypes,
  FAR_PLOT_SQUARES,
  GRASS_FADE,
  grassDrawingShader,
  grassSowingShader,
  grassTypes,
  MOST_FADE_STRETCH,
  stillGrassDrawingShader,
} from "@coppice/shaders/internal";
import { dispatch, dispatchList, type Frame, type Gpu, type Needs, type Pass } from "../frame.ts";
import { NamedBuffers, structBytes } from "../gpu/named_buffers.ts";
import type { Recipe } from "../gpu/program.ts";
import { StructList } from "../gpu/struct_list.ts";
import { Walkers } from "../world/walkers.ts";

const { NEAR_BLADES, FAR_BLADES } = BladeLayout;

const BLADE_BYTES = structBytes(bladeTypes, "Blade"), COUNT_BYTES = 8, HIT_BYTES = 4;
/** Every blade is drawn out to where the spacing of the blades is this many pixels. A still can resolve finer. */
const SPACING_PIXELS = { live: 5, still: 2.75 } as const;
/** The radius holds at most the spacings that fit the buffer. A small picture has a least number, down to a finest spacing. */
const MOST_SPACINGS = 200, LEAST_SPACINGS = 110, FINEST_SPACING_PIXELS = 2;
/** About how many squares lie between the camera and the edge of the field. */
const SQUARES_ACROSS = 64;
/** One for the near plots, and the rest for the far ones. */
const SOWING_LAYERS = 4;

const SOWING = { label: "grass sowing", shader: grassSowingShader };
const DRAWING = { label: "grass drawing", shader: grassDrawingShader };
const STILL_DRAWING = { label: "grass drawing", shader: stillGrassDrawingShader };

/** The metres within which a frame draws every blade. It is tiny, not 0, where there are none: shaders divide by it. */
export function grassRadius({ world, outputPixelAngle, quality, still }: Frame): number {
  if (world.types.grassDensity === 0) return Number.EPSILON;
  const pixels = SPACING_PIXELS[still ? "still" : "live"];
  const least = Math.min(LEAST_SPACINGS, 1 / (FINEST_SPACING_PIXELS * outputPixelAngle));
  const spacings = Math.max(least, 1 / (pixels * outputPixelAngle)) * quality.grass;
  return Math.max(Math.min(spacings, MOST_SPACINGS) / Math.sqrt(world.types.grassDensity), Number.EPSILON);
}

/** Grass, low plants and litter, sown, culled and drawn afresh by the GPU for each frame. */
export class GrassPass implements Pass {
  readonly #field: StructList;
  readonly #buffers: NamedBuffers;
  readonly #walkers = new Walkers();

  /** Takes no GPU memory to speak of until there is grass. */
  constructor(gpu: Gpu) {
    const options = { name: "grassField", wgsl: grassTypes, struct: "GrassField", uniform: true };
    this.#field = new StructList(gpu.device, gpu.resources, options);
    this.#buffers = new NamedBuffers(gpu.device, gpu.resources);
    for (const name of ["blades", "bladeHits"]) this.#buffers.sized(name, BLADE_BYTES);
  }

  /** Its two shaders. */
  recipes({ grass, still }: Needs): Recipe[] {
    return grass ? [SOWING, still ? STILL_DRAWING : DRAWING] : [];
  }

  /** Sows the blades and draws them. */
  encode(frame: Frame): void {
    const { grassDensity: density, grassHeight: height } = frame.world.types;
    frame.grassy = density > 0 && frame.quality.grass > 0;
    if (!frame.grassy) return;
    // The squares follow the density alone, so that blades stay where they are when the picture is resized.
    const square = 2 ** Math.round(Math.log2(MOST_SPACINGS * GRASS_FADE / Math.sqrt(density) / SQUARES_ACROSS));
    const [x, , z] = frame.eye, cameraSquare = [Math.floor(x / square), Math.floor(z / square)] as const;
    const cameraOffset = [x - cameraSquare[0] * square, z - cameraSquare[1] * square];
    const walkers = this.#walkers.follow(frame, grassRadius(frame) * GRASS_FADE), { undergrowth = 1 } = frame.quality;
    this.#field.set(0, {
      square,
      cameraSquare,
      cameraOffset,
      density,
      height,
      undergrowth,
      walkers,
      walkerCount: walkers.length,
    });
    this.#field.upload(1);

    this.#buffers.sized("blades", (NEAR_BLADES + FAR_BLADES) * BLADE_BYTES);
    const hits = this.#buffers.sized("bladeHits", frame.output.width * frame.output.height * HIT_BYTES);
    frame.commands.encoder.clearBuffer(hits, 0, frame.traced.width * frame.traced.height * HIT_BYTES);
    frame.commands.encoder.clearBuffer(this.#buffers.sized("bladeCounts", COUNT_BYTES));
    // The near plots must fill whole far ones.
    const plotsOut = grassRadius(frame) * GRASS_FADE * MOST_FADE_STRETCH / (square * FAR_PLOT_SQUARES) + 1;
    const plots = 2 * FAR_PLOT_SQUARES * Math.ceil(plotsOut / FAR_PLOT_SQUARES);
    dispatch(frame, SOWING, plots, plots, SOWING_LAYERS);
    dispatchList(frame, frame.still ? STILL_DRAWING : DRAWING);
  }

  /** Frees the buffers. */
  destroy(): void {
    for (const part of [this.#field, this.#buffers]) part.destroy();
  }
}
