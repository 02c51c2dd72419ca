/** What a frame spends its time on. */
export interface Quality {
  /** The share of a live target's width and height that is drawn, up to 1; the picture is stretched to fit. */
  readonly resolution: number;
  /** Live frames trace sky and bounce light for one pixel in each square this wide: 1 to 4. Stills trace all. */
  readonly bounceStride: number;
  /** Whether live frames trace shadows and reflections for only every other pixel, in turns. Stills trace all. */
  readonly checkered: boolean;
  /** Multiplies how far from the camera blades of grass are drawn; 0 draws none. */
  readonly grass: number;
  /** Multiplies how far from the camera faces are displaced; 0 leaves them flat. */
  readonly relief: number;
}

/** Settings for weak, ordinary and strong GPUs. `high` is the default. */
export const QUALITY: Readonly<Record<"low" | "medium" | "high", Quality>> = {
  low: { resolution: 0.5, bounceStride: 4, checkered: true, grass: 0.6, relief: 0 },
  medium: { resolution: 0.75, bounceStride: 3, checkered: true, grass: 0.75, relief: 0.6 },
  high: { resolution: 1, bounceStride: 3, checkered: true, grass: 1, relief: 1 },
};

/** Returns `quality` if it can be drawn, and throws a `RangeError` if not. */
export function checkQuality(quality: Quality): Quality {
  const { resolution, bounceStride, grass, relief } = quality;
  const reaches = [grass, relief].every((reach) => reach >= 0 && reach <= 4);
  if (resolution > 0 && resolution <= 1 && [1, 2, 3, 4].includes(bounceStride) && reaches) return quality;
  throw new RangeError(
    `Cannot draw at quality ${JSON.stringify(quality)}: resolution is above 0 and at most 1, bounceStride is 1, 2, 3 ` +
      "or 4, and grass and relief are from 0 to 4",
  );
}
