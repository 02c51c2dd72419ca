import { bendingShader, CrownLayout, landingShader } from "@coppice/shaders/internal";
import { dispatchScreen, type Frame, type Gpu, type Needs, type Pass } from "../frame.ts";
import { NamedBuffers } from "../gpu/named_buffers.ts";
import type { Recipe } from "../gpu/program.ts";
import { BREEZE } from "../stage.ts";
import { GroundLattice } from "./ground_lattice.ts";

const STEPS = [bendingShader, landingShader].map((shader) => ({ label: "crowns", shader }));
const { PATCH_PIXELS } = CrownLayout;

/** Whether the wind bends a frame's trees. They bend by their height, so the ground has to be known. */
export function crownsBend({ stage: { altitude, wind = BREEZE }, quality: { sway = 1 }, programs }: Frame): boolean {
  return altitude !== undefined && sway > 0 && (wind[0] !== 0 || wind[2] !== 0) && programs.canHave(STEPS);
}

/** Finds where in the picture the wind has bent each part of a tree to. */
export class CrownPass implements Pass {
  readonly #buffers: NamedBuffers;
  #ground = new GroundLattice();
  readonly #groundBuffer: GPUBuffer;
  #patches = 1;

  /** Adds `groundLattice` and `landings` to the GPU's resources. */
  constructor({ device, resources }: Gpu) {
    this.#buffers = new NamedBuffers(device, resources);
    this.#groundBuffer = this.#buffers.sized("groundLattice", this.#ground.highest.byteLength);
    this.#buffers.sized("landings", 4 * this.#patches);
  }

  /** Its two shaders, if the ground is known. */
  recipes({ altitude }: Needs): Recipe[] {
    return altitude ? STEPS : [];
  }

  /** Writes `bends` and `landings`. */
  encode(frame: Frame): void {
    if (!crownsBend(frame)) return;
    if (this.#ground.follow(frame.stage.altitude!, frame.eye)) {
      frame.device.queue.writeBuffer(this.#groundBuffer, 0, this.#ground.highest);
    }
    const across = Math.ceil(frame.traced.width / PATCH_PIXELS), down = Math.ceil(frame.traced.height / PATCH_PIXELS);
    this.#patches = Math.max(this.#patches, across * down);
    this.#buffers.sized("landings", 4 * this.#patches);
    for (const step of STEPS) dispatchScreen(frame, step, across, down);
  }

  /** Lets go of the stage's `altitude`, which may keep a whole scene alive. */
  reset(): void {
    this.#ground = new GroundLattice();
  }

  /** Frees the buffers. */
  destroy(): void {
    this.#buffers.destroy();
  }
}
