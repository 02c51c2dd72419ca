import { screenEntry } from "../frame.ts";
import { packedInput } from "../gbuffer.ts";
import { gather } from "../light/gather.ts";
import { skyView } from "../light/sky.ts";
import type { ShaderModule } from "../link.ts";

/** What lies between a surface and the eye: reflections, water, glass and haze. */
export const opticsShader: ShaderModule = {
  uses: [gather, skyView],
  bindings: {
    geometry: packedInput,
    materials: packedInput,
    clearLayer: packedInput,
    litColour: { kind: "texture", sample: "float" },
    sceneColour: { kind: "output", format: "rgba16float" },
  },
  code: /* wgsl */ `
const REFLECTION_STEPS = 192u;
const WATER_INDEX = 1.33;
const GLASS_INDEX = 1.5;
// Light runs parallel again once through a pane, so only this much of the path behind it is bent.
const PANE_DEPTH = 0.15;

fn distanceAt(pixel: vec2u) -> f32 { return bitcast<f32>(textureLoad(geometry, pixel, 0).x); }

// What is seen in a mirror at "position", blurred by its roughness. "around" is the brightness of the light there.
fn reflection(pixel: vec2u, position: vec3f, normal: vec3f, outward: vec3f, roughness: f32, around: f32) -> vec3f {
  let blur = basisAround(normal) * vec3f(pointOnDisc(pixelRandom(pixel, 4u)) * roughness * roughness, 1.0);
  var direction = reflect(normalize(position), normalize(blur));
  // A bump can aim the ray into the surface that it lies on.
  direction = normalize(direction + outward * max(0.02 - dot(direction, outward), 0.0));
  let ray = Ray(position, direction, FAR, length(position) * frame.pixelAngle, frame.pixelAngle, REFLECTION_STEPS, false);
  let indoors = saturate(1.0 - 4.0 * around / luminance(skyAmbient()));
  let gathered = gatherLight(ray, pixelRandom(pixel, 5u).x, indoors);
  if (max3(gathered.sky) <= 0.0) { return gathered.light; }
  // The sun's own disc would double the highlight of a solid; on water it is the glitter.
  return gathered.sky * min(skyColour(direction), vec3f(24.0 / frame.exposure));
}

// The pixel that shows what lies behind the clear layer, once the ray has been bent by it.
fn refractedPixel(pixel: vec2u, direction: vec3f, clear: ClearLayer, behind: f32, water: bool) -> vec2u {
  let index = select(GLASS_INDEX, WATER_INDEX, water);
  let bent = refract(direction, faceForward(clear.normal, direction, clear.normal), 1.0 / index);
  // The screen holds only what straight rays see, so the bend is kept to a part of it that they are likely to have.
  let path = min(behind - clear.distance, select(PANE_DEPTH, 0.5, water)) * 0.5;
  let entry = direction * clear.distance;
  let p = throughLens(frame.lens, entry + bent * path + direction * path);
  let bentPlace = (p.xy / p.z * vec2f(0.5, -0.5) + 0.5) * vec2f(frame.size) - frame.jitter;
  // The shift dies away towards the edges of the screen, past which there is nothing to show.
  let straight = vec2f(pixel) + 0.5;
  let room = select(straight, vec2f(frame.size) - straight, bentPlace > straight) * 0.5;
  let shift = bentPlace - straight;
  let place = straight + shift * room / sqrt(room * room + shift * shift);
  let other = vec2u(clamp(place, vec2f(0.0), vec2f(frame.size - 1u)));
  return select(pixel, other, textureLoad(clearLayer, other, 0).w == clear.id);
}

// Water takes colours out by depth, and scatters back a little of the light that falls on it.
fn throughWater(colour: vec3f, id: u32, metres: f32, around: f32) -> vec3f {
  let murk = voxelTypes[id].albedo * around * 0.35 + voxelTypes[id].emission;
  return mix(murk, colour, waterTransmittance(id, metres));
}

${screenEntry}
fn main(@builtin(global_invocation_id) thread: vec3u) {
  let pixel = thread.xy;
  if (any(pixel >= frame.size)) { return; }
  let direction = pixelDirection(pixel);
  let shape = unpackGeometry(textureLoad(geometry, pixel, 0));
  let material = unpackMaterial(textureLoad(materials, pixel, 0));
  let clear = unpackClearLayer(textureLoad(clearLayer, pixel, 0));
  let lit = textureLoad(litColour, pixel, 0);
  let front = min(shape.distance, clear.distance);
  let daylight = luminance(skyAmbient());

  var colour = lit.rgb;
  var around = lit.a;
  var mirror = mirrored(material, abs(dot(shape.normal, direction))) * mirrorShare(material) * f32(shape.distance < FAR);
  var normal = shape.normal;
  var outward = shape.broadNormal;
  var roughness = material.roughness;
  var lift = material.lift;
  if (clear.id != 0u) {
    let water = voxelTypes[clear.id].optics == OPTICS_WATER;
    let source = refractedPixel(pixel, direction, clear, shape.distance, water);
    let behind = distanceAt(source);
    colour = textureLoad(litColour, source, 0).rgb;
    if (!water) {
      if (behind < FAR) { colour = throughHaze(colour, direction, behind - clear.distance); }
      colour = colour * min(voxelTypes[clear.id].albedo * clear.tint * 2.0, vec3f(1.0)) + voxelTypes[clear.id].emission;
    } else if (frame.submergedIn == 0u) {
      around = max(around, daylight * 0.5);
      colour = throughWater(colour * clear.tint * 2.0, clear.id, min(behind - clear.distance, 100.0), around);
    }
    normal = faceForward(clear.normal, direction, clear.normal);
    outward = faceNormal(nearestFace(normal));
    mirror = fresnel(vec3f(select(0.04, 0.02, water)), -dot(normal, direction));
    colour *= 1.0 - mirror;
    roughness = clear.roughness * 0.5;
    lift = clearance(front) * 20.0;
  }
  if (max3(mirror) > 0.0) {
    colour += mirror * reflection(pixel, direction * front + outward * lift, normal, outward, roughness, around);
  }

  if (frame.submergedIn != 0u) {
    colour = throughWater(colour, frame.submergedIn, min(front, 100.0), daylight);
  } else if (front < FAR) {
    colour = throughHaze(colour, direction, front);
  }
  textureStore(sceneColour, pixel, vec4f(min(colour * frame.exposure, vec3f(HALF_MAX)), 1.0));
}
`,
};
