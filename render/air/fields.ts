// What the shaders need to know of the air that depends on where the camera is.
import { AirLayout, TILE_PIXELS } from "@coppice/shaders/internal";
import { add, cross, dot, normalize, scale, subtract, type Vec3 } from "@coppice/voxel";
import type { Frame } from "../frame.ts";

const { BEAM_TEXELS, SUN_MAPS, SUN_MAP_TEXELS, PROBE_TEXELS, WEATHER_METRES } = AirLayout;
/** How much faster the wind is among the clouds than on the ground. */
const WIND_ALOFT = 4;
/** The width of the finest sun map, in metres, and how many times wider each is than the last. */
const FINEST_MAP_METRES = 10, MAP_GROWTH = 4;
/** How far ahead of the camera a map's middle lies, as a share of its width. */
const MAP_LEAD = 0.3;

/** The edge of each sun map in texels, or 0 if the frame has no shafts. */
export function sunMapTexels({ atmosphere, quality: { shafts = 1 } }: Frame): number {
  const wanted = atmosphere.shafts > 0 && Math.max(...atmosphere.lightColour) > 0;
  return wanted ? TILE_PIXELS * Math.ceil(shafts * SUN_MAP_TEXELS / TILE_PIXELS) : 0;
}

/** How many workgroups trace the rays that start in the air. */
export function airRayGroups(frame: Frame): number {
  return (SUN_MAPS * sunMapTexels(frame) ** 2 + PROBE_TEXELS ** 2) / TILE_PIXELS ** 2;
}

/** How much of the glow round bright things a frame shows. */
export function glowOf({ atmosphere, quality: { glow = true } }: Frame): number {
  return glow ? atmosphere.bloom : 0;
}

/** WGSL's `frame.air`, once the wind on the ground has carried the air so far. */
export function airFields(frame: Frame, blown: Vec3): object {
  const { eye, lens, atmosphere, quality: { shafts = 1, clouds = 1 } } = frame;
  const light = atmosphere.lightDirection, texels = sunMapTexels(frame);
  const across = normalize(cross(light, Math.abs(light[1]) < 0.999 ? [0, 1, 0] : [1, 0, 0])), up = cross(across, light);
  const sunMaps = Array.from({ length: texels && SUN_MAPS }, (_, map) => {
    const metres = FINEST_MAP_METRES * MAP_GROWTH ** map, texel = metres / texels;
    const middle = add(eye, scale(lens.forward, MAP_LEAD * metres));
    // Texels and the squares of beams keep their places in the world, or shafts would shimmer as the camera moves.
    const corner = (axis: Vec3): number =>
      (BEAM_TEXELS * Math.round(dot(middle, axis) / (BEAM_TEXELS * texel)) - texels / 2) * texel - dot(eye, axis);
    return [corner(across), corner(up), texel, 1 / texel];
  });
  return {
    place: wrapped(eye),
    cloudPlace: wrapped(subtract(eye, scale(blown, WIND_ALOFT))),
    blown,
    cloudEffort: clouds,
    shaftEffort: shafts,
    glow: glowOf(frame),
    across,
    up,
    sunMapTexels: texels,
    sunMaps,
    rayGroups: airRayGroups(frame),
  };
}

/** The same place in the weather, which repeats, but near enough to the origin for a float. */
function wrapped(place: Vec3): Vec3 {
  const x = place[0], z = place[2];
  return [
    x - WEATHER_METRES * Math.round(x / WEATHER_METRES),
    place[1],
    z - WEATHER_METRES * Math.round(z / WEATHER_METRES),
  ];
}
