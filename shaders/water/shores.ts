import { hits } from "../gbuffer/hits.ts";
import type { ShaderModule } from "../link.ts";
import { voxelLookup } from "../world/volumes.ts";

/** What stands in the water round a point of its surface. */
export const shores: ShaderModule = {
  uses: [hits, voxelLookup],
  code: /* wgsl */ `
// The top of the voxel just under a point, in whichever ring has one there.
fn landUnder(position: vec3f) -> VoxelFace {
  for (var volume = 0u; volume < frame.landCount; volume++) {
    if (any(position.xz < volumes[volume].lowMetres.xz) || any(position.xz > volumes[volume].highMetres.xz)) { continue; }
    let id = voxelAt(volume, cellAt(volume, position - UP * 0.5 * volumes[volume].cellSize));
    if (id != 0u) { return VoxelFace(volume, nearestFace(UP), id); }
  }
  return VoxelFace(0u, nearestFace(UP), 0u);
}

// The share of the surface round a point that is solid. It is a quadratic spline through probes so many metres apart,
// which keep their places in the world, so it is smooth and steady, and neighbouring pixels read the same voxels.
fn solidShare(position: vec3f, spacing: f32) -> f32 {
  // Off the round numbers, where a probe would flicker between two voxels.
  let place = (frame.air.place.xz + position.xz) / spacing + 0.382;
  let within = place - round(place);
  var share = 0.0;
  for (var i = 0u; i < 9u * frame.one; i++) {
    let side = vec2f(vec2u(i % 3u, i / 3u)) - 1.0;
    let toProbe = side - within;
    let weights = select(0.5 * (1.5 - abs(toProbe)) * (1.5 - abs(toProbe)), 0.75 - toProbe * toProbe, side == vec2f(0.0));
    let id = landUnder(position + vec3f(toProbe.x, 0.0, toProbe.y) * spacing).id;
    share += weights.x * weights.y * f32(id != 0u && voxelTypes[id].optics == OPTICS_SOLID);
  }
  return share;
}
`,
};
