import { formTraversal } from "../actors/forms.ts";
import { weather } from "../air/weather.ts";
import type { ShaderModule } from "../link.ts";
import { leafAlbedo } from "../patterns/leaves.ts";
import { gradient } from "../faces/gradient.ts";
import { grassTint } from "../plants/grass_tint.ts";
import { traversal } from "../world/traversal.ts";
import { brdf } from "./brdf.ts";
import { lamps } from "./lamps.ts";
import { skyLight } from "./sky.ts";

/** The light that comes back along a bounce or reflection ray. What it hits is shaded plainly, in its mean colour. */
export const gather: ShaderModule = {
  uses: [traversal, formTraversal, gradient, skyLight, weather, brdf, lamps, grassTint],
  code: leafAlbedo + /* wgsl */ `
// Leaves pass light to each other many times over, so they are taken to see this much of the sky wherever they are.
const LEAF_SKY_VISIBILITY = 0.26;
// A mip level at which a sheet of leaves is one texel.
const WHOLE_SHEET = 16.0;

// The surface that a ray has hit.
struct Struck {
  albedo: vec3f,
  emission: vec3f,
  normal: vec3f,
  subsurface: f32,
  // How far off it a further ray starts, in metres.
  lift: f32,
  leaf: bool,
  actor: bool,
}

// A mirror shows a slope as the eye would see it, smoothed. For bounce light, the voxel's own face will do.
fn struckVoxel(at: VoxelFace, position: vec3f, mirrored: bool) -> Struck {
  let face = voxelTypes[at.id].faces[at.face];
  let leaf = voxelTypes[at.id].foliage != 0u;
  var normal = faceNormal(at.face);
  var albedo = face.albedo * face.tint;
  var lift = 0.9;
  if (face.leaves.layer >= 0) {
    albedo = leafAlbedo(albedo, 2.0 * textureSampleLevel(leafColour, repeatSampler, vec2f(0.5), face.leaves.layer, WHOLE_SHEET).rgb);
  } else if (mirrored && voxelTypes[at.id].dressed == 0u) {
    normal = normalize(surfaceGradient(at.volume, position, false).xyz + normal * 0.1);
    lift = 1.5;
  }
  normal = toWorldDirection(at.volume, normal);
  albedo = grassedAlbedo(voxelTypes[at.id].grass, albedo, select(1.0 + normal.y, normal.y, mirrored), 0.8);
  return Struck(albedo, voxelTypes[at.id].emission, normal, voxelTypes[at.id].subsurface, lift * volumes[at.volume].cellSize, leaf, false);
}

// An actor's glow is seen in mirrors. Its light reaches other things as a lamp, so bounce rays must not count it again.
fn struckForm(hit: FormHit, mirrored: bool) -> Struck {
  let albedo = unpackAlbedo(hit.cell).rgb;
  let leaf = cellKind(hit.cell) == CELL_LEAVES;
  let emission = albedo * cellGlow(hit.cell) * f32(mirrored);
  return Struck(albedo, emission, unpackNormalIn(hit.face >> 16u, 8u), 0.5 * f32(leaf), 0.1 * unpack2x16float(hit.face).x, leaf, true);
}

struct Gathered {
  // What the hit sends back in any case.
  light: vec3f,
  // What the sky would add if it were all in view from there. No ray is traced to find out.
  skylit: vec3f,
  // What the sun and the lamps add, if the shadow ray gets through.
  unshadowed: vec3f,
  shadowRay: Ray,
}

fn gatherAt(ray: Ray, hit: Hit, struck: Struck, random: f32) -> Gathered {
  var gathered: Gathered;
  let position = ray.origin + ray.direction * hit.distance;
  let albedo = struck.albedo * hit.transmittance;
  let glow = transmittedColour(albedo) * struck.subsurface;
  let skylit = (albedo + glow) * skyAmbient();
  gathered.light = struck.emission * hit.transmittance + skylit * select(0.0, LEAF_SKY_VISIBILITY, struck.leaf);
  gathered.skylit = skylit * f32(!struck.leaf);

  // The sun joins the lamps in one draw, so the bounce costs one shadow ray however many lights there are.
  let sunlight = frame.atmosphere.lightColour * pastClouds(position);
  var choice = LampChoice(vec3f(0.0), 0u, random);
  for (var i = 0u; i <= frame.lightCount; i++) {
    var toLight = frame.atmosphere.lightDirection;
    var light = sunlight;
    if (i > 0u) {
      toLight = normalize(frame.lights[i - 1u].position - position);
      light = lampLight(frame.lights[i - 1u], position);
    }
    // The leaves of a sheet tilt every way, so about as much comes through them as off them.
    offerLamp(&choice, i, light * select(albedo * saturate(dot(struck.normal, toLight)), (albedo + glow) * 0.4, struck.leaf));
  }
  gathered.unshadowed = choice.total;
  if (max3(choice.total) <= 0.0) { return gathered; }

  var shadow = lightRay(TO_SUN, position, frame.atmosphere.lightDirection, ray.width + ray.coneAngle * hit.distance);
  shadow.steps = ray.steps;
  if (choice.index > 0u) {
    let lamp = frame.lights[choice.index - 1u];
    shadow.purpose = TO_LAMP;
    shadow.direction = normalize(lamp.position - position);
    shadow.far = max(distance(lamp.position, position) - lamp.radius, 1e-9);
  }
  let away = select(struck.normal, shadow.direction, struck.leaf);
  shadow.origin += away * (clearance(length(position)) + struck.lift);
  shadow.offActor = away * f32(struck.actor);
  gathered.shadowRay = shadow;
  return gathered;
}
`,
};
