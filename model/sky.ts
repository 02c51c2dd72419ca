// The daylight of a scene, as plain data: scene files give it, and the renderer draws it.
import type { Rgb } from "@coppice/voxel";

/** The sun. Below the horizon it brings dusk, and then a night lit by a moon that stands opposite it. */
export interface Sun {
  /** Its bearing in degrees: 0 is towards -z, and 90 towards +x. 115 by default. */
  readonly azimuth?: number;
  /** Degrees above the horizon; 38 by default. */
  readonly elevation?: number;
  /** Multiplies its light; 1 by default. */
  readonly intensity?: number;
  /** Its angular radius in degrees, which softens shadows; 0.6 by default. */
  readonly softness?: number;
  /** Multiplies the colour that the hour gives it, or the moon; white by default. */
  readonly colour?: Rgb;
}

/** The air. Its colours follow the sun. */
export interface Sky {
  /** Multiplies the haze; 1 by default. */
  readonly haze?: number;
  /** The share of the sky under cloud, 0 to 1; 0.35 by default. */
  readonly clouds?: number;
  /** Stops brighter than the exposure that suits the hour; 0 by default. The eye also adapts to dark places. */
  readonly exposure?: number;
  /** The share of the sun's light that the shadow of a cloud takes, 0 to 1; 0.75 by default. */
  readonly cloudShadows?: number;
  /** How thick the fog is. At 1, it hides about two thirds of what is 100 m off. There is none by default. */
  readonly fog?: number;
  /** The altitude up to which the fog is that thick, in metres; 0 by default. */
  readonly fogLevel?: number;
  /** Above that, the fog thins to about a third in each so many metres; 6 by default. */
  readonly fogHeight?: number;
  /** Multiplies the light that the fog takes from the sun and sky; white by default. */
  readonly fogColour?: Rgb;
  /** How much dust shows shafts of sunlight. 1 suits a wood or a room. There is none by default. */
  readonly shafts?: number;
  /** Multiplies the daylight that comes in through glass and lights a room indirectly; 1 by default. */
  readonly windows?: number;
  /** Multiplies the glow round lamps, the sun and all else that is brighter than white; 1 by default. */
  readonly glow?: number;
  /** Multiplies the waves that the wind raises on water; 1 by default. */
  readonly waves?: number;
}
