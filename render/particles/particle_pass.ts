import type { Particle } from "@coppice/model/particles";
import {
  BYTES_FORMAT,
  liveParticlesShader,
  PARTICLE_RAY_THREADS,
  particleBinningShader,
  ParticleLayout,
  particleRaysShader,
  particleTypes,
  stillParticlesShader,
} from "@coppice/shaders/internal";
import { length, subtract, type Vec3 } from "@coppice/voxel";
import { viewSides } from "../actors/view_culling.ts";
import { dispatch, dispatchScreen, type Frame, type Gpu, type Needs, type Pass } from "../frame.ts";
import { NamedBuffers, structBytes } from "../gpu/named_buffers.ts";
import type { Recipe } from "../gpu/program.ts";
import { StructList } from "../gpu/struct_list.ts";
import { eachEmitter, hasEmitters } from "./emitters.ts";
import { MAX_PARTICLES, PARTICLE_WORDS, ParticleList } from "./particle_list.ts";
import { NONE } from "../stage.ts";

const { PARTICLE_RAYS, PARTICLE_TEXELS, PARTICLE_TILE, PARTICLES_A_GROUP, PARTICLES_A_ROW } = ParticleLayout;
const SPRITE_BYTES = structBytes(particleTypes, "Sprite"), GROUP_BYTES = PARTICLES_A_GROUP / 8;
/** Particles of an emitter are left out when the sphere round them has a radius of fewer pixels than this. */
const SMALLEST_PIXELS = 3;

const RAYS = { label: "particle rays", shader: particleRaysShader };
const BINNING = { label: "particle binning", shader: particleBinningShader };

/** The two ways in which particles join a picture that has no hooks. */
export const BLENDING: Readonly<Record<"live" | "still", Recipe>> = {
  live: { label: "particle blending", shader: liveParticlesShader },
  still: { label: "particle blending", shader: stillParticlesShader },
};

/** Runs a shader that uses `spriteBlending`. */
export function blendParticles(frame: Frame, recipe: Recipe): void {
  dispatchScreen(frame, recipe, frame.output.width, frame.output.height, PARTICLE_TILE);
}

/** Gathers, sorts, lights and bins a frame's particles, ready for blending. It holds nothing until there are some. */
export class ParticlePass implements Pass {
  readonly #list = new ParticleList();
  readonly #buffers: NamedBuffers;
  #field: StructList | undefined;
  #seenFrom: Vec3 | undefined;
  #room: { readonly words: Uint32Array<ArrayBuffer>; readonly textures: readonly GPUTexture[] } | undefined;

  /** Keeps its buffers and textures in the GPU's resources. */
  constructor({ device, resources }: Gpu) {
    this.#buffers = new NamedBuffers(device, resources);
  }

  /** Its two shaders. */
  recipes({ particles }: Needs): Recipe[] {
    return particles ? [RAYS, BINNING] : [];
  }

  /** Sets the frame's `particleCount`, and makes so many sprites. */
  encode(frame: Frame): void {
    // The samples of a still all show the same particles, but depth of field sees them from different places.
    const fresh = !frame.still || frame.index === 0 || frame.eye !== this.#seenFrom;
    this.#seenFrom = frame.eye;
    if (!frame.stage.particles && !hasEmitters(frame)) return;
    if (fresh) this.#gather(frame);
    const count = frame.particleCount = Math.min(this.#list.count, MAX_PARTICLES);
    if (count === 0) return;
    if (fresh) this.#upload(frame, count);

    const { device, resources, output, programs } = frame, groups = Math.ceil(count / PARTICLES_A_GROUP);
    const tiles = [Math.ceil(output.width / PARTICLE_TILE), Math.ceil(output.height / PARTICLE_TILE)] as const;
    const room = this.#room!.words.length / PARTICLE_WORDS;
    this.#buffers.sized("sprites", room * SPRITE_BYTES);
    this.#buffers.sized("tileLines", (tiles[0] + tiles[1]) * room / PARTICLES_A_GROUP * GROUP_BYTES);
    // Particles that come unannounced go without shadows for a moment, rather than stall a frame for a second.
    const traced = programs.canHave([RAYS]);
    const options = { name: "particleField", wgsl: particleTypes, struct: "ParticleField", uniform: true };
    this.#field ??= new StructList(device, resources, options);
    this.#field.set(0, { count, groups, tiles, traced: Number(traced) });
    this.#field.upload(1);
    if (traced) dispatch(frame, RAYS, Math.ceil(count / PARTICLE_RAY_THREADS), PARTICLE_RAYS);
    dispatch(frame, BINNING, groups);
  }

  /** Frees the buffers and textures. */
  destroy(): void {
    for (const part of [this.#field, this.#buffers, ...this.#room?.textures ?? []]) part?.destroy();
  }

  #gather(frame: Frame): void {
    const list = this.#list, { eye, stage: { particles = NONE } } = frame;
    list.begin(eye, viewSides(frame));
    const take = (particle: Particle) => list.add(particle);
    for (const entry of Symbol.iterator in particles ? particles : [particles]) {
      if ("positions" in entry) list.addPacked(entry);
      else list.add(entry);
    }
    const sees = (centre: Vec3, radius: number) =>
      list.sees(centre, radius) && radius > SMALLEST_PIXELS * frame.outputPixelAngle * length(subtract(centre, eye));
    eachEmitter(frame, (emitter, moment) => list.count < MAX_PARTICLES && emitter.emit({ ...moment, sees }, take));
  }

  #upload({ device, resources }: Frame, count: number): void {
    const rows = Math.ceil(count / PARTICLES_A_ROW), { COPY_DST, STORAGE_BINDING, TEXTURE_BINDING } = GPUTextureUsage;
    if (rows > (this.#room?.textures[0]?.height ?? 0)) {
      const height = 2 ** Math.ceil(Math.log2(rows));
      const create = (label: string, texels: number, format: GPUTextureFormat, usage: number): GPUTexture => {
        const size = [texels * PARTICLES_A_ROW, height];
        const texture = device.createTexture({ label, size, format, usage: usage | TEXTURE_BINDING });
        resources[label] = texture.createView();
        return texture;
      };
      for (const texture of this.#room?.textures ?? []) texture.destroy();
      this.#room = {
        words: new Uint32Array(height * PARTICLES_A_ROW * PARTICLE_WORDS),
        textures: [
          create("particles", PARTICLE_TEXELS, "rgba32uint", COPY_DST),
          create("particleRays", PARTICLE_RAYS, BYTES_FORMAT, STORAGE_BINDING),
        ],
      };
    }
    const { words, textures: [texture] } = this.#room!, rowWords = PARTICLES_A_ROW * PARTICLE_WORDS;
    this.#list.sortInto(words, count);
    const used = words.subarray(0, rows * rowWords);
    device.queue.writeTexture({ texture: texture! }, used, { bytesPerRow: 4 * rowWords }, [texture!.width, rows]);
  }
}
