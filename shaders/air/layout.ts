/**
 * The sizes of what the air is drawn from. `airRays` holds the sun maps side by side, and then the probe:
 *
 * ```text
 *             x                                               y
 *  sun map    how far towards the sun its first shadow starts  1 if leaves cast that
 *  probe      light                                           albedo, or below 0 for the way out (16) | distance (16)
 * ```
 */
export const AirLayout = {
  /** How many sun maps there are, and the most texels along the edge of each. */
  SUN_MAPS: 3,
  SUN_MAP_TEXELS: 160,
  /** The edge of the square of a sun map's texels that may hold a beam. */
  BEAM_TEXELS: 4,
  /** The edge of the square of rays that the probe sends out from the camera. */
  PROBE_TEXELS: 32,
  /** The clouds repeat after this distance. */
  WEATHER_METRES: 16384,
  /** The range of the logarithms of odds that the map of clouds holds. */
  CLOUD_ODDS: 12,
} as const;
