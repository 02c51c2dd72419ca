// The colours of sun and sky through the day, blended between a few chosen hours.
import type { Sky, Sun } from "@coppice/model";
import { lerp, type Rgb, scale, type Vec3 } from "@coppice/voxel";
import { sameNumbers } from "@coppice/voxel/internal";
import { heading, radians } from "./camera.ts";

/** The light of one moment, as WGSL's `Atmosphere` takes it, with the exposure that suits it. */
export interface Atmosphere
  extends Required<Pick<Sky, "cloudShadows" | "fogLevel" | "fogHeight" | "fogColour" | "windows" | "waves">> {
  /** Towards the sun. */
  readonly sunDirection: Vec3;
  /** Towards the sun, or at night the moon. */
  readonly lightDirection: Vec3;
  /** What a white surface facing that light shows. */
  readonly lightColour: Rgb;
  /** The tangent of its angular radius. */
  readonly lightTanRadius: number;
  /** The sky overhead. */
  readonly zenith: Rgb;
  /** The sky at the horizon. */
  readonly horizon: Rgb;
  /** What is added round the sun. */
  readonly glow: Rgb;
  /** The share of light scattered by a metre of air. */
  readonly haze: number;
  /** The share of the sky under cloud. */
  readonly clouds: number;
  /** The share of light scattered by a metre of the thickest fog. */
  readonly fog: number;
  /** The same for the dust that shows shafts. */
  readonly shafts: number;
  /** Multiplies the glow round bright things. */
  readonly bloom: number;
  /** The brightness of the brightest star. */
  readonly stars: number;
  /** Multiplies light before it is tone mapped. */
  readonly exposure: number;
}

type Hour = readonly [elevation: number, light: Rgb, zenith: Rgb, horizon: Rgb, glow: Rgb, exposure: number];

/** At this elevation the sun's light has died and the moon's has not begun, so the two can change places unseen. */
const MOONRISE = -3;

const HOURS: readonly Hour[] = [
  [-16, [0.035, 0.05, 0.085], [0.002, 0.004, 0.012], [0.006, 0.01, 0.02], [0, 0, 0], 3.2],
  [-8, [0.015, 0.02, 0.035], [0.008, 0.018, 0.055], [0.03, 0.035, 0.075], [0.08, 0.03, 0.02], 3],
  [MOONRISE, [0, 0, 0], [0.04, 0.07, 0.18], [0.16, 0.13, 0.18], [0.7, 0.22, 0.06], 2.2],
  [1, [1.5, 0.5, 0.14], [0.08, 0.155, 0.32], [0.56, 0.33, 0.23], [1.8, 0.7, 0.14], 1.7],
  [7, [2.9, 1.7, 0.75], [0.105, 0.22, 0.43], [0.84, 0.62, 0.42], [1.5, 0.8, 0.22], 1.45],
  [20, [3.6, 2.95, 2.05], [0.14, 0.325, 0.68], [0.98, 1, 0.98], [1, 0.8, 0.42], 1.1],
  [45, [3.6, 3.25, 2.65], [0.16, 0.4, 0.9], [0.98, 1.17, 1.36], [0.6, 0.58, 0.4], 0.9],
  [90, [3.6, 3.4, 2.95], [0.16, 0.4, 0.9], [0.98, 1.17, 1.36], [0.45, 0.46, 0.36], 0.8],
];

/** Where a sun that is not placed stands, in degrees. */
export const DEFAULT_SUN: Readonly<Record<"azimuth" | "elevation", number>> = { azimuth: 115, elevation: 38 };

const HAZE_PER_METRE = 1 / 2000, FOG_PER_METRE = 1 / 100, DUST_PER_METRE = 1 / 200;
const WHITE: Rgb = [1, 1, 1];
const STAR_BRIGHTNESS = 1.5;

/** Most frames have the sun and sky of the frame before. A stage may be changed in place, so their numbers are compared. */
let last: { readonly given: readonly number[]; readonly atmosphere: Atmosphere } | undefined;

/** The light for a sun and sky. Throws a `RangeError` for a number that makes no sense. */
export function atmosphereOf(sun: Sun = {}, sky: Sky = {}): Atmosphere {
  const { azimuth = DEFAULT_SUN.azimuth, elevation = DEFAULT_SUN.elevation, intensity = 1, softness = 0.6 } = sun;
  const { haze = 1, clouds = 0.35, cloudShadows = 0.75, exposure = 0, shafts = 0, windows = 1, glow = 1 } = sky;
  const { fog = 0, fogLevel = 0, fogHeight = 6, fogColour = WHITE, waves = 1 } = sky, { colour = WHITE } = sun;
  // deno-fmt-ignore
  const given = [
    azimuth, elevation, intensity, softness, colour[0], colour[1], colour[2], haze, clouds, cloudShadows, exposure,
    shafts, windows, glow, fog, fogLevel, fogHeight, fogColour[0], fogColour[1], fogColour[2], waves,
  ];
  if (last && sameNumbers(given, last.given)) return last.atmosphere;

  const channels = [0, 1, 2].flatMap((channel) => [colour[channel]!, fogColour[channel]!]);
  const amounts = [cloudShadows, fog, fogHeight, shafts, windows, glow, waves, ...channels];
  if (
    ![azimuth, elevation, exposure, fogLevel, ...amounts].every(Number.isFinite) ||
    !(Math.min(intensity, softness, haze, clouds, ...amounts) >= 0 && fogHeight > 0)
  ) {
    throw new RangeError(`Cannot light a scene with sun ${JSON.stringify(sun)} and sky ${JSON.stringify(sky)}`);
  }
  const sunDirection = heading(azimuth, elevation);
  const height = Math.max(Math.asin(sunDirection[1]) / radians(1), HOURS[0]![0]);
  const next = Math.max(HOURS.findIndex((hour) => hour[0] >= height), 1);
  const early = HOURS[next - 1]!, late = HOURS[next]!, t = (height - early[0]) / (late[0] - early[0]);
  const overcast = Math.min(clouds, 1) ** 4;
  const tinted = ([red, green, blue]: Rgb): Rgb => [red * colour[0], green * colour[1], blue * colour[2]];
  const atmosphere: Atmosphere = {
    sunDirection,
    lightDirection: height < MOONRISE ? scale(sunDirection, -1) : sunDirection,
    lightColour: scale(tinted(lerp(early[1], late[1], t)), intensity * (1 - 0.6 * overcast)),
    lightTanRadius: Math.tan(radians(Math.min(softness + 12 * overcast, 60))),
    zenith: lerp(early[2], late[2], t),
    horizon: lerp(early[3], late[3], t),
    glow: tinted(lerp(early[4], late[4], t)),
    haze: haze * HAZE_PER_METRE,
    clouds: Math.min(clouds, 1),
    // An overcast sky has dimmed the sun everywhere already.
    cloudShadows: Math.min(cloudShadows, 1) * (1 - overcast),
    fog: fog * FOG_PER_METRE,
    fogLevel,
    fogHeight,
    fogColour: [...fogColour],
    shafts: shafts * DUST_PER_METRE,
    windows,
    waves,
    bloom: glow,
    stars: STAR_BRIGHTNESS * Math.max(0, (height - MOONRISE) / (HOURS[0]![0] - MOONRISE)),
    exposure: (early[5] + (late[5] - early[5]) * t) * 2 ** exposure,
  };
  last = { given, atmosphere };
  return atmosphere;
}
