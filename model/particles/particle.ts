import type { Vec3 } from "@coppice/voxel/geometry";
import type { Colour } from "../grid/surface.ts";

/** The outline of a particle: a blurred disc, a ragged puff, a tongue of flame, a shard, a pointed oval or a burst of drops. */
export type ParticleShape = "soft" | "cloud" | "flame" | "chip" | "leaf" | "spray";

/** A small picture that faces the camera, for one frame. Lengths are metres. */
export interface Particle {
  /** Where its centre is. */
  readonly position: Vec3;
  /** How wide it is. */
  readonly size: number;
  /** The share of light that it reflects; or if it is additive the light that it gives, which may be above 1. */
  readonly colour: Colour;
  /** How much its centre hides, from 0 to 1, the default. If it is additive, this multiplies its light. */
  readonly alpha?: number;
  /** Whether it glows, and adds its light to what lies behind it. Otherwise it is lit, and covers that. */
  readonly additive?: boolean;
  /** Its outline; `soft` by default. */
  readonly shape?: ParticleShape;
  /** It is drawn out along this, and is longer by as much. The tip of a flame points this way. */
  readonly stretch?: Vec3;
  /** Chooses among the outlines of its shape. The outline of a cloud or a flame churns as this grows. */
  readonly seed?: number;
  /** Whether it is left out where anything stands in the way that it has come, which is against its `stretch`. */
  readonly outdoors?: boolean;
}

/** Many soft particles, as flat arrays. There are as many as `sizes` has entries, unless `count` says fewer. */
export interface PackedParticles {
  /** How many are drawn, from the start of the arrays. */
  readonly count?: number;
  /** x, y and z of each, in metres. */
  readonly positions: ArrayLike<number>;
  /** How wide each is, in metres. */
  readonly sizes: ArrayLike<number>;
  /** Red, green and blue of each, in linear light. */
  readonly colours: ArrayLike<number>;
  /** The alpha of each; 1 by default. */
  readonly alphas?: ArrayLike<number>;
  /** Whether all of them glow. */
  readonly additive?: boolean;
}
