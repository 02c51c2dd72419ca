// First-person controls: click to look round, W A S D to walk, and the space bar to jump.
import type { CharacterInput } from "@coppice/physics";
import { normalize, scale, type Vec3 } from "@coppice/voxel";

const WALKING_SPEED = 3, RADIANS_A_PIXEL = 0.002, STEEPEST = 1.5;

/** Where the player looks, and what they ask of their character. */
export class Controls {
  readonly #held = new Set<string>();
  #yaw: number;
  #pitch = 0;

  /** Starts level, facing along a direction. */
  constructor(canvas: HTMLCanvasElement, facing: Vec3) {
    this.#yaw = Math.atan2(facing[0], -facing[2]);
    addEventListener("keydown", ({ code }) => this.#held.add(code));
    addEventListener("keyup", ({ code }) => this.#held.delete(code));
    addEventListener("blur", () => this.#held.clear());
    canvas.addEventListener("click", () => canvas.requestPointerLock());
    canvas.addEventListener("mousemove", ({ movementX, movementY }) => {
      if (document.pointerLockElement !== canvas) return;
      this.#yaw += movementX * RADIANS_A_PIXEL;
      this.#pitch = Math.max(-STEEPEST, Math.min(STEEPEST, this.#pitch - movementY * RADIANS_A_PIXEL));
    });
  }

  /** The direction of the eye. */
  get look(): Vec3 {
    const level = Math.cos(this.#pitch);
    return [level * Math.sin(this.#yaw), Math.sin(this.#pitch), -level * Math.cos(this.#yaw)];
  }

  /** What the keys ask for. */
  get input(): CharacterInput {
    const axis = (plus: string, minus: string) => Number(this.#held.has(plus)) - Number(this.#held.has(minus));
    const ahead = axis("KeyW", "KeyS"), right = axis("KeyD", "KeyA");
    const sine = Math.sin(this.#yaw), cosine = Math.cos(this.#yaw);
    const way = normalize([ahead * sine + right * cosine, 0, right * sine - ahead * cosine]);
    return { move: scale(way, WALKING_SPEED), jump: this.#held.has("Space") };
  }
}
