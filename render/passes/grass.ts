import { GRASS_FADE, grassDrawingShader, GrassLayout, grassPlacingShader, grassTypes } from "@coppice/shaders";
import { dispatch, type Frame, type Gpu } from "../frame.ts";
import { StructList } from "../gpu/struct_list.ts";
import { type RasterSource, useRasterShader } from "./raster.ts";

const { BLADE_BYTES, NEAR_BLADES, FAR_BLADES, NEAR_VERTICES, NEAR_INDICES } = GrassLayout;
const NEAR_SHADER = grassDrawingShader(true), FAR_SHADER = grassDrawingShader(false);

/** Both draws with no blades yet: an indexed one, and from word 8 a plain one. */
const NO_BLADES = Uint32Array.of(0, 1, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0);
const FAR_DRAW_OFFSET = 32;
/** Every blade is drawn out to where the spacing of the blades is this many pixels. */
const SPACING_PIXELS = 5.5;
/** However small the picture, the radius holds at least this many spacings; and at most that many, to fit the buffer. */
const LEAST_SPACINGS = 110, MOST_SPACINGS = 230;
/** About how many squares lie between the camera and the edge of the field. */
const SQUARES_ACROSS = 48;

/** The metres within which a frame draws every blade. It is tiny, not 0, where there are none: shaders divide by it. */
export function grassRadius({ world, pixelAngle, quality }: Frame): number {
  if (world.types.grassDensity === 0) return Number.EPSILON;
  const spacings = Math.max(LEAST_SPACINGS, 1 / (SPACING_PIXELS * pixelAngle)) * quality.grass;
  return Math.max(Math.min(spacings, MOST_SPACINGS) / Math.sqrt(world.types.grassDensity), Number.EPSILON);
}

/** Blades of grass, sown and culled afresh by the GPU for each frame. */
export class GrassSource implements RasterSource {
  readonly #field: StructList;
  #buffers: { blades: GPUBuffer; draws: GPUBuffer; indices: GPUBuffer } | undefined;

  /** Takes no GPU memory to speak of until there is grass. */
  constructor({ device, resources }: Gpu) {
    const options = { name: "grassField", wgsl: grassTypes, struct: "GrassField", uniform: true };
    this.#field = new StructList(device, resources, options);
  }

  /** Sows the blades. */
  prepare(frame: Frame): boolean {
    const { grassDensity: density, grassHeight: height } = frame.world.types;
    if (density === 0 || frame.quality.grass === 0) return false;
    this.#buffers ??= createBuffers(frame);
    // The squares follow the density alone, so that blades stay where they are when the picture is resized.
    const square = 2 ** Math.round(Math.log2(MOST_SPACINGS * GRASS_FADE / Math.sqrt(density) / SQUARES_ACROSS));
    const [x, , z] = frame.eye, cameraSquare = [Math.floor(x / square), Math.floor(z / square)] as const;
    const cameraOffset = [x - cameraSquare[0] * square, z - cameraSquare[1] * square];
    this.#field.set(0, { square, cameraSquare, cameraOffset, density, height });
    this.#field.upload(1);
    frame.device.queue.writeBuffer(this.#buffers.draws, 0, NO_BLADES);
    const squares = 2 * Math.ceil(grassRadius(frame) * GRASS_FADE / square) + 1;
    dispatch(frame, "grass", grassPlacingShader, squares, squares);
    return true;
  }

  /** Draws the near blades and then the far ones, most of which the near ones hide. */
  draw(frame: Frame, pass: GPURenderPassEncoder): void {
    const { draws, indices } = this.#buffers!;
    useRasterShader(frame, pass, "near grass", NEAR_SHADER);
    pass.setIndexBuffer(indices, "uint32");
    pass.drawIndexedIndirect(draws, 0);
    useRasterShader(frame, pass, "far grass", FAR_SHADER);
    pass.drawIndirect(draws, FAR_DRAW_OFFSET);
  }

  /** Frees the buffers. */
  destroy(): void {
    for (const part of [this.#field, ...Object.values(this.#buffers ?? {})]) part.destroy();
  }
}

function createBuffers({ device, resources }: Gpu): { blades: GPUBuffer; draws: GPUBuffer; indices: GPUBuffer } {
  const { COPY_DST, INDEX, INDIRECT, STORAGE } = GPUBufferUsage;
  const blades = device.createBuffer({ size: (NEAR_BLADES + FAR_BLADES) * BLADE_BYTES, usage: STORAGE });
  const draws = device.createBuffer({ size: NO_BLADES.byteLength, usage: STORAGE | INDIRECT | COPY_DST });
  // One long index list, because GPUs draw instances of so few vertices slowly. Each blade is a strip of triangles.
  const strips = new Uint32Array(NEAR_BLADES * NEAR_INDICES);
  for (let i = 0; i < strips.length; i++) {
    const within = i % NEAR_INDICES;
    strips[i] = Math.floor(i / NEAR_INDICES) * NEAR_VERTICES + Math.floor(within / 3) + within % 3;
  }
  const indices = device.createBuffer({ size: strips.byteLength, usage: INDEX | COPY_DST });
  device.queue.writeBuffer(indices, 0, strips);
  Object.assign(resources, { blades: { buffer: blades }, bladeDraws: { buffer: draws } });
  return { blades, draws, indices };
}
