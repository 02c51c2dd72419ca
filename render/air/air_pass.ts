import {
  AirLayout,
  beamFindingShader,
  beamTypes,
  PAIR_FORMAT,
  roomSurveyShader,
  roomTypes,
} from "@coppice/shaders/internal";
import { dispatch, dispatchScreen, type Frame, type Gpu, type Needs, type Pass } from "../frame.ts";
import { NamedBuffers, structBytes } from "../gpu/named_buffers.ts";
import type { Recipe } from "../gpu/program.ts";
import { sunMapTexels } from "./fields.ts";
import { BILLOW_TEXELS, billowTexels, WEATHER_TEXELS, weatherTexels } from "./noise.ts";

const SURVEY = { label: "room", shader: roomSurveyShader };
const BEAMS = { label: "beams", shader: beamFindingShader };
const { BEAM_TEXELS, SUN_MAPS, SUN_MAP_TEXELS, PROBE_TEXELS } = AirLayout;

/** Holds the clouds' noise and the results of the rays that start in the air, and finds the room and the beams from those. */
export class AirPass implements Pass {
  readonly #buffers: NamedBuffers;
  readonly #textures: GPUTexture[] = [];

  /** Adds `weatherMap`, `billows`, `airRays`, `room` and `beams` to the GPU's resources. */
  constructor({ device, resources }: Gpu) {
    const { COPY_DST, STORAGE_BINDING, TEXTURE_BINDING } = GPUTextureUsage;
    const create = (label: string, format: GPUTextureFormat, size: number[], texels?: Uint8Array<ArrayBuffer>) => {
      const usage = TEXTURE_BINDING | (texels ? COPY_DST : STORAGE_BINDING), [, rows, layers] = size;
      const texture = device.createTexture({ label, format, size, usage, dimension: layers ? "3d" : "2d" });
      if (texels) {
        const layout = { bytesPerRow: texels.length / rows! / (layers ?? 1), rowsPerImage: rows };
        device.queue.writeTexture({ texture }, texels, layout, size);
      }
      this.#textures.push(texture);
      resources[label] = texture.createView();
    };
    create("weatherMap", "rg8unorm", [WEATHER_TEXELS, WEATHER_TEXELS], weatherTexels());
    create("billows", "rgba8unorm", [BILLOW_TEXELS, BILLOW_TEXELS, BILLOW_TEXELS], billowTexels());
    create("airRays", PAIR_FORMAT, [SUN_MAPS * SUN_MAP_TEXELS + PROBE_TEXELS, SUN_MAP_TEXELS]);
    this.#buffers = new NamedBuffers(device, resources);
    this.#buffers.sized("room", structBytes(roomTypes, "Room"), GPUBufferUsage.UNIFORM);
    this.#buffers.sized("beams", structBytes(beamTypes, "Beam") * (SUN_MAP_TEXELS / BEAM_TEXELS) ** 2);
  }

  /** The survey of the room, and the search for beams. */
  recipes({ beams }: Needs): Recipe[] {
    return beams ? [SURVEY, BEAMS] : [SURVEY];
  }

  /** Runs them. */
  encode(frame: Frame): void {
    dispatch(frame, SURVEY, 1);
    const across = sunMapTexels(frame) / BEAM_TEXELS;
    dispatchScreen(frame, BEAMS, across, across);
  }

  /** Frees the textures and the buffers. */
  destroy(): void {
    for (const part of [this.#buffers, ...this.#textures]) part.destroy();
  }
}
