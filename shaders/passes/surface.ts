import { floatInput, pairInput, pairOutput } from "../gbuffer/formats.ts";
import { nearestHit } from "../gbuffer/nearest.ts";
import type { ShaderModule } from "../link.ts";
import { tileSort } from "../tile_sort.ts";
import { bladeSurface } from "../plants/blade_surface.ts";
import { currents } from "../water/currents.ts";
import { twigs } from "../world/twigs.ts";
import { voxelSurface } from "../faces/voxel_surface.ts";

/** Takes the nearer of each pixel's ray and raster hits, and works out its surface. */
export const surfaceShader: ShaderModule = {
  uses: [voxelSurface, currents, nearestHit, bladeSurface, tileSort, twigs],
  bindings: {
    rayHits: pairInput,
    clearHits: pairInput,
    smoothedHits: floatInput,
    smoothedOthers: floatInput,
    geometry: pairOutput,
    materials: pairOutput,
    details: pairOutput,
    clearLooks: pairOutput,
  },
  code: /* wgsl */ `
// A seam of strength 1 is about as bright as white in the sun, so that it shows by day.
const SEAM_BRIGHTNESS = 3.0;
const LEAD_ROUGHNESS = 0.55;
const FOAM_STREAM = 23u;
// The sea is drawn as a solid, and is this much less rough than clear water with the same waves, whose mirror blurs less.
const SOLID_WATER_ROUGHNESS = 0.32;

fn clearHitAt(pixel: vec2u, ray: vec2u) -> Nearest {
  if (ray.y < CLEAR_HIT) { return plainHit(FAR, VoxelFace()); }
  let hit = textureLoad(clearHits, pixel, 0).xy;
  return plainHit(hitMetres(hit), hitFace(hit));
}

// Pixels that run the same pattern have the same key, and those that run none have 0.
fn workKey(pixel: vec2u) -> u32 {
  let voxel = hitFace(textureLoad(rayHits, pixel, 0).xy);
  if (voxel.id == 0u) { return 0u; }
  let leafy = voxelTypes[voxel.id].faces[voxel.face].leaves.layer >= 0;
  return select(2u + voxelTypes[voxel.id].faces[voxel.face].pattern, 1u, leafy) % SORT_KEYS;
}

// What the smoothing pass found for one of a pixel's two layers.
fn pointOn(hit: Nearest, isClear: bool, pixel: vec2u, glazed: bool) -> FacePoint {
  var smoothed = unsmoothed(hit.voxel.face);
  let solid = !isClear && !hit.onHorizon;
  if (solid) { smoothed = unpackSmoothed(textureLoad(smoothedHits, pixel, 0)); }
  if (isClear && glazed) { smoothed = unpackSmoothed(textureLoad(smoothedOthers, pixel, 0)); }
  if (hit.onHorizon) { smoothed = Smoothed(unpackNormal(textureLoad(rasterHits, pixel, 0).x), 0.0); }
  let lie = voxelTypes[hit.voxel.id].faces[hit.voxel.face].laying;
  var patternNormal = select(smoothed.normal, UP, lie == ALONG_LIMB);
  if (solid && !glazed && lie != ANY_WAY) { patternNormal = unpackSmoothed(textureLoad(smoothedOthers, pixel, 0)).normal; }
  // Relief has taken its shape from the pattern at this very point.
  let proud = dot(hit.displacement, toWorldDirection(hit.voxel.volume, smoothed.normal)) * volumes[hit.voxel.volume].cellsPerMetre;
  if (hit.onDrape || proud > 0.1) { smoothed.height = 0.0; }
  return FacePoint(hit.voxel, pixelDirection(pixel) * hit.distance - hit.displacement, smoothed, patternNormal, proud, hit.onDrape);
}

// Leaves and grown bark. Voxels that are meant as blocks stay in their places.
fn isOfTree(at: VoxelFace) -> bool { return isGrownBark(at) || (hasFineCells(at.volume) && voxelTypes[at.id].foliage != 0u); }

fn storeSurface(pixel: vec2u, surface: Surface, clear: bool) {
  var shape = surface.geometry;
  let polished = surface.material.roughness < ROUGHEST_MIRROR && !has(shape, IS_LEAF | IS_UNLIT) && shape.distance < FAR;
  shape.flags |= select(0u, IS_POLISHED, polished) | select(0u, IS_TRANSLUCENT, surface.material.translucency > 0.0) |
    select(0u, IS_GLOWING, max3(surface.emission) > 0.0) | select(0u, HAS_CLEAR_LAYER, clear);
  textureStore(geometry, pixel, packGeometry(shape).xyxy);
  textureStore(materials, pixel, packMaterial(surface.material).xyxy);
}

@compute @workgroup_size(SORTED_THREADS)
fn main(@builtin(workgroup_id) tile: vec3u, @builtin(local_invocation_index) thread: u32) {
  // Threads past the picture's edge repeat its last pixel, because all must reach the barriers.
  let corner = tile.xy * SORTED_TILE + vec2u(0u, frame.firstRow);
  let index = sortTile(thread, workKey(min(corner + placeInTile(thread), frame.size - 1u)));
  let pixel = min(corner + placeInTile(index), frame.size - 1u);
  let inPicture = all(pixel == corner + placeInTile(index));
  let direction = pixelDirection(pixel);
  let ray = textureLoad(rayHits, pixel, 0).xy;
  var nearest = findNearest(pixel, direction, ray);
  let clear = clearHitAt(pixel, ray);
  let glazed = voxelTypes[clear.voxel.id].optics == OPTICS_GLASS;
  var hasClear = clear.distance < nearest.distance;

  // The clear layer and then the voxel behind it, in a loop so that the patterns have one call site.
  var surface: Surface;
  var look: ClearLook;
  var carried = vec3f(0.0);
  var blown = vec3f(0.0);
  for (var layer = u32(!hasClear); layer < frame.one + u32(nearest.voxel.id != 0u); layer++) {
    var hit = nearest;
    if (layer == 0u) { hit = clear; }
    let found = voxelSurface(pointOn(hit, layer == 0u, pixel, glazed));
    var water: WaterLook;
    water.normal = found.surface.material.normal;
    water.roughness = found.surface.material.roughness;
    if (layer == 0u && !glazed) {
      let behind = nearest.distance - clear.distance;
      let bed = voxelTypes[nearest.voxel.id].albedo * f32(nearest.voxel.id != 0u);
      water = waterAt(WaterPoint(clear.voxel.id, direction * clear.distance, water.normal, water.roughness, behind, bed));
    }
    // Lead, foam and the deep sea hide what is behind them, and are lit as any solid is. Thin foam does so in only some frames.
    let foam = frame.submergedIn == 0u && water.cover > pixelRandom(pixel, FOAM_STREAM).x;
    let lead = layer == 0u && (found.pattern.a < 0.5 || foam);
    if (inPicture) { shareBump(u32(layer == 1u || lead), index, found.bump); }
    surface = found.surface;
    blown = found.blown;
    // From under water, the tint is how much foam lies on the surface.
    let tint = select(found.pattern.rgb * 0.5, vec3f(water.cover * water.foam), frame.submergedIn != 0u);
    if (layer == 0u) { look = ClearLook(water.normal, tint, water.roughness); }
    if (lead) {
      surface.material = Material(LEAD_ALBEDO, look.normal, 1.0, LEAD_ROUGHNESS, 0.0, 0.0);
      if (foam) {
        let roughness = mix(min(water.roughness * SOLID_WATER_ROUGHNESS, 0.24), FOAM_ROUGHNESS, water.foam);
        surface.material = Material(water.albedo, look.normal, 1.0, roughness, 0.0, 0.35 * water.foam * water.foam);
        surface.geometry.smoothedNormal = select(UP, look.normal, voxelTypes[clear.voxel.id].current.y < 0.0);
        // The sea leaves no trail on anything, so it keeps its history as leaves do.
        if (any(voxelTypes[clear.voxel.id].current.xyz != vec3f(0.0))) { carried = water.carried; } else { blown = water.carried; }
      }
      surface.emission = vec3f(0.0);
      nearest = clear;
      hasClear = false;
      break;
    }
  }
  workgroupBarrier();
  if (!inPicture) { return; }

  // The sky is too far off to move with the camera.
  let position = direction * min(nearest.distance, 1e6);
  var previous = position;
  if (nearest.literal) {
    surface = unpackLiteral(textureLoad(rasterHits, pixel, 0).xy, nearest.distance);
  } else if (nearest.voxel.id != 0u) {
    previous = volumes[nearest.voxel.volume].toPrevious * vec4f(position - carried, 1.0);
    surface.geometry.distance = nearest.distance;
    surface.geometry.flags |= movingFlag(position, previous);
    // Leaves that sway keep their history, or a crown would sparkle in every gust.
    previous -= blown;
    surface.material.normal = bumpedNormal(surface.material.normal, 1u, index);
    if (!hasClear && voxelTypes[nearest.voxel.id].optics == OPTICS_SOLID) { surface.material = washed(surface.material, position); }
    // Stone bends light little more than water does, so a bed has no sheen.
    if (hasClear && !glazed && frame.submergedIn == 0u && surface.material.metal == 0.0) { surface.material.roughness = 1.0; }
    surface.emission += voxelTypes[nearest.voxel.id].seam * nearest.seam * SEAM_BRIGHTNESS;
  } else if (bladeHitAt(pixel) != 0u) {
    // A ray that found no voxel was cut short by the blade.
    let point = bladePoint(bladeHitAt(pixel), position);
    surface = literalSurface(point.material, IS_LEAF | IS_BLADE, nearest.distance);
    previous -= point.sway;
  } else {
    surface = literalSurface(Material(vec3f(0.0), UP, 1.0, 1.0, 0.0, 0.0), 0u, FAR);
  }
  storeSurface(pixel, surface, hasClear);
  if (!nearest.literal) {
    let bits = packDetails(screenMotion(position, previous), nearest.voxel.id, surface.emission);
    textureStore(details, pixel, vec4u(bits.x | select(0u, OF_TREE, isOfTree(nearest.voxel)), bits.y, 0u, 0u));
  }
  if (hasClear) {
    look.normal = bumpedNormal(look.normal, 0u, index);
    textureStore(clearLooks, pixel, packClearLook(look).xyxy);
  }
}
`,
};
