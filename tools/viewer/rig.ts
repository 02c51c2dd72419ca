import type { Character } from "@coppice/physics";
import type { Camera } from "@coppice/render";
import { heading } from "@coppice/render/internal";
import { add, length, normalize, scale, subtract, type Vec3 } from "@coppice/voxel";
import { clamp } from "@coppice/voxel/internal";
import { axis, type Intent } from "./controls.ts";

/** The ways of moving, in the order that the key steps through them. */
export const MODES = ["walk", "fly", "orbit"] as const;

/** A way of moving. */
export type Mode = (typeof MODES)[number];

/** Metres a second, and what Shift multiplies them by. */
const WALK_SPEED = 2.8, RUN = 2.2, FLY_SPEED = 7, FLY_FASTER = 5;
/** A flyer reaches its speed in about this many seconds. */
const FLY_LAG = 0.12;
/** Degrees for each unit that the mouse moves, and for each second of an arrow key. */
const MOUSE_TURN = 0.14, KEY_TURN = 80;
const STEEPEST = 89;
/** An orbit's radius: its limits in metres, its factor for each notch, and the share of it that is panned a second. */
const NEAREST = 0.1, FURTHEST = 5000, ZOOM = 0.88, PAN = 0.7;
const DEGREES = 180 / Math.PI;

/** The camera, and how it moves. */
export class Rig {
  #mode: Mode = "fly";
  #walker: Character;
  #position: Vec3 = [0, 0, 0];
  #velocity: Vec3 = [0, 0, 0];
  #yaw = 0;
  #pitch = 0;
  /** How far ahead the point lies that an orbit turns about. */
  #radius = 1;
  #fov: number | undefined;

  /** Starts at a camera, flying. */
  constructor(walker: Character, camera: Camera) {
    this.#walker = walker;
    this.cutTo(camera);
  }

  /** The point of view. */
  get camera(): Camera {
    return { position: this.#position, target: this.#pivot, fov: this.#fov };
  }

  /** How it moves. */
  get mode(): Mode {
    return this.#mode;
  }

  /** Changes how it moves, from where it is. An orbit turns about the point `focus` metres ahead. */
  setMode(mode: Mode, focus: number = this.#radius): void {
    this.#mode = mode;
    this.#radius = clamp(focus, NEAREST, FURTHEST);
    this.#velocity = [0, 0, 0];
    this.#walker.position = subtract(this.#position, [0, this.#walker.settings.eyeHeight, 0]);
  }

  /** Carries on in another world, with its walker. */
  setWalker(walker: Character): void {
    this.#walker = walker;
    this.setMode(this.#mode);
  }

  /** Jumps to a camera. */
  cutTo({ position, target, fov }: Camera): void {
    const ahead = subtract(target, position), [x, y, z] = normalize(ahead);
    this.#position = position;
    this.#yaw = Math.atan2(x, -z) * DEGREES;
    this.#pitch = clamp(Math.asin(clamp(y, -1, 1)) * DEGREES, -STEEPEST, STEEPEST);
    this.#fov = fov;
    this.setMode(this.#mode, length(ahead));
  }

  /** Moves on by a frame. */
  step(seconds: number, intent: Intent): void {
    const pivot = this.#pivot, turn = KEY_TURN * seconds, [right, down] = intent.look;
    this.#yaw += MOUSE_TURN * right + turn * axis(intent, "lookRight", "lookLeft");
    this.#pitch += turn * axis(intent, "lookUp", "lookDown") - MOUSE_TURN * down;
    this.#pitch = clamp(this.#pitch, -STEEPEST, STEEPEST);
    const running = intent.holds("run"), rise: Vec3 = [0, axis(intent, "up", "down"), 0];

    if (this.#mode === "walk") {
      const way = this.#way(intent, this.#walker.state === "swimming" ? this.#pitch : 0);
      const move = scale(add(way, rise), WALK_SPEED * (running ? RUN : 1));
      this.#walker.step(seconds, { move, jump: intent.holds("up") });
      this.#position = this.#walker.eye;
    } else if (this.#mode === "fly") {
      const wanted = scale(add(this.#way(intent, this.#pitch), rise), FLY_SPEED * (running ? FLY_FASTER : 1));
      this.#velocity = add(wanted, scale(subtract(this.#velocity, wanted), Math.exp(-seconds / FLY_LAG)));
      this.#position = add(this.#position, scale(this.#velocity, seconds));
    } else {
      this.#radius = clamp(this.#radius * ZOOM ** intent.notches, NEAREST, FURTHEST);
      const pan = scale(add(this.#way(intent, 0), rise), PAN * this.#radius * seconds * (running ? RUN : 1));
      this.#position = subtract(add(pivot, pan), scale(heading(this.#yaw, this.#pitch), this.#radius));
    }
  }

  get #pivot(): Vec3 {
    return add(this.#position, scale(heading(this.#yaw, this.#pitch), this.#radius));
  }

  /** The direction that W A S D ask for, or nothing. */
  #way(intent: Intent, pitch: number): Vec3 {
    const ahead = scale(heading(this.#yaw, pitch), axis(intent, "forward", "back"));
    const way = add(ahead, scale(heading(this.#yaw + 90, 0), axis(intent, "right", "left")));
    return scale(way, 1 / Math.max(length(way), 1));
  }
}
