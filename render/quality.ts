import { refuse, within } from "@coppice/voxel/internal";

/** What a frame spends its time on. */
export interface Quality {
  /**
   * The share of a live target's width and height that each frame traces, up to 1. The picture is built up at the
   * target's own size over several frames. Changing this costs nothing, and keeps what earlier frames have gathered.
   */
  readonly resolution: number;
  /** Live frames trace sky and bounce light for one pixel in each square this wide: 1 to 4. Stills trace all. */
  readonly bounceStride: number;
  /** Whether live frames trace shadows and reflections for only every other pixel, in turns. Stills trace all. */
  readonly checkered: boolean;
  /** Multiplies how far from the camera blades of grass are drawn; 0 draws none. */
  readonly grass: number;
  /**
   * Multiplies how far off live frames draw litter, moss and the small parts of plants, and how many triangles their
   * props and actors may have: from 0 to 1, the default.
   */
  readonly undergrowth?: number;
  /** Multiplies how far from the camera faces are displaced; 0 leaves them flat. */
  readonly relief: number;
  /** Multiplies how fine live frames' patterns are, from 0.1 to 1, the default. Detail that is left out is not computed. */
  readonly patterns?: number;
  /** Multiplies how far live frames follow bounce and reflection rays, from 0.1 to 1, the default. */
  readonly rays?: number;
  /** Multiplies how many steps live frames take through clouds, from 0.1 to 1, the default. */
  readonly clouds?: number;
  /** Multiplies how fine live frames' shafts of sunlight are, from 0, which draws none, to 1, the default. */
  readonly shafts?: number;
  /** Whether bright things glow in live frames, as they do by default. */
  readonly glow?: boolean;
  /** Multiplies how far from the camera trees move in the wind, from 0, which keeps them still, to 4; 1 by default. */
  readonly sway?: number;
}

/** Settings for weak, ordinary and strong GPUs. `high` is the default. */
export const QUALITY: Readonly<Record<"low" | "medium" | "high", Quality>> = {
  low: {
    resolution: 0.35,
    bounceStride: 4,
    checkered: true,
    grass: 1,
    undergrowth: 0.4,
    relief: 0,
    patterns: 0.7,
    rays: 0.6,
    clouds: 0.65,
    shafts: 0.4,
    glow: true,
    sway: 1,
  },
  medium: {
    resolution: 0.5,
    bounceStride: 4,
    checkered: true,
    grass: 1,
    undergrowth: 0.7,
    relief: 0.6,
    patterns: 0.85,
    rays: 0.8,
    clouds: 0.8,
    shafts: 0.55,
    glow: true,
    sway: 1,
  },
  high: {
    resolution: 0.65,
    bounceStride: 4,
    checkered: true,
    grass: 1,
    undergrowth: 1,
    relief: 1,
    patterns: 1,
    rays: 1,
    clouds: 1,
    shafts: 0.7,
    glow: true,
    sway: 1,
  },
};

/** Returns `quality` if it can be drawn, and throws a `RangeError` if not. */
export function checkQuality(quality: Quality): Quality {
  const { resolution, bounceStride } = quality;
  if (!(resolution > 0 && resolution <= 1)) refuse("draw", "resolution", resolution, "above 0 and at most 1");
  if (![1, 2, 3, 4].includes(bounceStride)) refuse("draw", "bounceStride", bounceStride, "1, 2, 3 or 4");
  for (const key of ["grass", "relief"] as const) within("draw", key, quality[key], 0, 4);
  for (const key of ["patterns", "rays", "clouds"] as const) within("draw", key, quality[key] ?? 1, 0.1, 1);
  for (const key of ["undergrowth", "shafts"] as const) within("draw", key, quality[key] ?? 1, 0, 1);
  within("draw", "sway", quality.sway ?? 1, 0, 4);
  return quality;
}

/** What a still makes of a quality: it keeps the reach of grass and relief, and spares nothing else. */
export function stillQuality({ grass, relief }: Quality): Quality {
  return { resolution: 1, bounceStride: 1, checkered: false, grass, relief };
}
