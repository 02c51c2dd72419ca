import { airRays } from "../air/air_rays.ts";
import { screenPass, TILE_PIXELS } from "../frame.ts";
import { bytesOutput, pairOutput } from "../gbuffer/formats.ts";
import { checkerboard } from "../light/checkerboard.ts";
import { gather } from "../light/gather.ts";
import { murk } from "../light/murk.ts";
import { indirectRays } from "../light/indirect_rays.ts";
import { shadowRays } from "../light/shadow_rays.ts";
import { skyView } from "../light/sky.ts";
import type { ShaderModule } from "../link.ts";

/**
 * Every ray that looks for light. Its rows of threads are those of the rays that start in the air, then of the
 * reflections, of the bounces and of the shadows, each rounded up to whole workgroups. As one pass they share one
 * compiled `trace`, and the many short rays run while the few long ones finish. Each thread traces at most two:
 *
 * ```text
 *                 first ray    second ray              writes
 *  a sun map      from the sun                          where it stops
 *  the probe      from the eye from its hit to a light  the light, and what it met
 *  reflections    mirrored     from its hit to a light  the light, and what a full view of the sky would add
 *  bounceSamples  at random    from its hit to a light  the light
 *  shadows        to the sun   to a lamp                what passes of the first in rgb, and of the second, weighted, in a
 * ```
 */
export const lightRaysShader: ShaderModule = {
  uses: [screenPass, shadowRays, indirectRays, airRays, gather, skyView, murk, checkerboard],
  bindings: { reflections: pairOutput, bounceSamples: bytesOutput, shadows: bytesOutput },
  code: /* wgsl */ `
const JOB_NONE = 0u;
const JOB_REFLECTION = 1u;
const JOB_BOUNCE = 2u;
const JOB_SHADOW = 3u;
const JOB_SUN_MAP = 4u;
const JOB_PROBE = 5u;

// What a mirror shows from this near is lit as the mirror is. From that far it is out of doors, under so much of the sky.
const OPEN_METRES = vec2f(6.0, 24.0);
const OPEN_SKY = 0.85;
// The shares of a room's fill that a bounce finds right beside its start, and so many metres from it.
const CORNER_FILL = vec2f(0.0, 1.15);
const CORNER_METRES = 1.1;
// How much of the sky's colour there is in the light that "windows" adds.
const WINDOW_BLUE = 0.4;
const UNKNOWN_ALBEDO = vec3f(0.15, 0.17, 0.1);
const MIRRORED_CLOUD_STEPS = 14.0;
// The share of the sun that a leaf gets through the leaves just before it, and the metres over which that dies away.
const THROUGH_LEAVES = vec3f(0.26, 0.3, 0.1);
const THROUGH_LEAVES_METRES = 0.6;

struct Job { kind: u32, texel: vec2u }

fn wholeGroups(rows: u32) -> u32 { return (rows + ${TILE_PIXELS - 1}u) & ~${TILE_PIXELS - 1}u; }

fn jobOf(anyThread: vec2u) -> Job {
  let stride = min(1u + frame.checkered, frame.bounceStride);
  let across = wholeGroups((frame.size.x + stride - 1u) / stride) / AIR_TILE;
  let airRows = (frame.air.rayGroups + across - 1u) / across * AIR_TILE;
  if (anyThread.y < airRows) {
    let group = anyThread.x / AIR_TILE + anyThread.y / AIR_TILE * across;
    let texel = airTexel(group, anyThread);
    return Job(select(JOB_NONE, select(JOB_SUN_MAP, JOB_PROBE, texel.x >= PROBE_CORNER.x), group < frame.air.rayGroups), texel);
  }
  let thread = anyThread - vec2u(0u, airRows);
  let bouncesStart = wholeGroups(frame.size.y);
  let shadowsStart = bouncesStart + wholeGroups(bounceSize().y);
  var job = Job(JOB_REFLECTION, thread);
  if (thread.y >= bouncesStart) { job = Job(JOB_BOUNCE, thread - vec2u(0u, bouncesStart)); }
  if (thread.y >= shadowsStart) { job = Job(JOB_SHADOW, thread - vec2u(0u, shadowsStart)); }
  let inside = select(all(tracedPixel(job.texel) < frame.size), all(job.texel < bounceSize()), job.kind == JOB_BOUNCE);
  return Job(select(JOB_NONE, job.kind, inside), job.texel);
}

// "note" is set to the weight of a bounce, or the blur of a reflection.
fn firstRay(job: Job, note: ptr<function, f32>) -> Ray {
  switch job.kind {
    case JOB_REFLECTION: { return reflectionRay(tracedPixel(job.texel), note); }
    case JOB_BOUNCE: { return bounceRay(job.texel, note); }
    case JOB_SUN_MAP: { return sunMapRay(job.texel); }
    case JOB_PROBE: { return probeRay(job.texel); }
    case JOB_SHADOW: { return sunRay(tracedPixel(job.texel)); }
    default: { return Ray(); }
  }
}

fn passedBy(hit: Hit) -> vec3f { return hit.transmittance * f32(!hit.found); }

fn isGlazed(hit: Hit) -> bool {
  return hitMetres(hit.clear) < hit.distance && voxelTypes[hitFace(hit.clear).id].optics == OPTICS_GLASS;
}

// A crown that is seen against the sun glows, because light goes on through several of its leaves.
fn throughLeaves(pixel: vec2u, hit: Hit) -> vec3f {
  if (voxelTypes[hit.voxel.id].optics != OPTICS_LEAVES || !has(geometryAt(pixel), IS_LEAF)) { return vec3f(0.0); }
  let against = saturate(dot(pixelDirection(pixel), frame.atmosphere.lightDirection));
  return THROUGH_LEAVES * against * against * exp(-hit.distance / THROUGH_LEAVES_METRES);
}

// What "windows" adds is cool, and counts nothing as brighter than "most", or a sunlit flower bed would colour the whole room.
fn throughWindow(light: vec3f, most: f32) -> vec3f {
  let gain = frame.atmosphere.windows;
  let hue = mix(vec3f(1.0), skyAmbient() / max(luminance(skyAmbient()), 1e-9), WINDOW_BLUE);
  return light * min(gain, 1.0) + hue * min(luminance(light), most) * max(gain - 1.0, 0.0);
}

// "albedo" is the share of the room's fill that the hit sends back.
fn afterBounce(ray: Ray, hit: Hit, found: Gathered, albedo: vec3f, normal: vec3f, weight: f32) -> Gathered {
  var gathered = found;
  gathered.light += passedBy(hit) * skyRadiance(ray.direction);
  if (isGlazed(hit)) {
    // What is seen from a window is out of doors.
    gathered.light += gathered.skylit * OPEN_SKY * smoothstep(1.0, 3.0, hit.distance - hitMetres(hit.clear)) * knownEnclosure();
    gathered.light = throughWindow(gathered.light, HALF_MAX);
    gathered.unshadowed = throughWindow(gathered.unshadowed, luminance(skyAmbient()));
  } else {
    // What lies close by is in the same corner, which less of that light finds.
    let open = mix(CORNER_FILL.x, CORNER_FILL.y, saturate(hit.distance / CORNER_METRES));
    gathered.light += albedo * hit.transmittance * roomFill(ray.origin + ray.direction * hit.distance, normal) * open;
  }
  gathered.light *= weight;
  gathered.unshadowed *= weight;
  return gathered;
}

// A window counts as a wall that sends nothing back, and leaves as the open air.
fn packProbed(hit: Hit, struck: Struck) -> u32 {
  if (isGlazed(hit)) { return pack2x16float(vec2f(hitMetres(hit.clear), 0.0)); }
  return pack2x16float(vec2f(hit.distance, select(-1.0, luminance(struck.albedo), hit.found && !struck.leaf)));
}

fn afterReflection(ray: Ray, hit: Hit, found: Gathered, blur: f32, random: f32) -> Gathered {
  var gathered = found;
  let path = AirPath(ray.origin.y, ray.direction, hit.distance, 1.0);
  if (max3(passedBy(hit)) > 0.0) {
    // Capped, so that the sun's disc glitters without drowning the pixel's other samples.
    let sky = min(skyColour(ray.direction, blur, MIRRORED_CLOUD_STEPS, random), vec3f(24.0 / frame.exposure));
    gathered.light = passedBy(hit) * skyThroughFog(sky, path, 1.0);
    return gathered;
  }
  // A ray that ran out of steps was skimming something, which is at least as hazy as the place that it had reached.
  if (!hit.found) { gathered.skylit = UNKNOWN_ALBEDO * skyAmbient(); }
  let open = smoothstep(OPEN_METRES.x, OPEN_METRES.y, hit.distance);
  gathered.light = throughAir(gathered.light + gathered.skylit * open * OPEN_SKY, path, 0.7 * open, open);
  gathered.skylit *= (1.0 - open) * airTransmittance(path);
  gathered.unshadowed *= airTransmittance(path);
  return gathered;
}

fn run(thread: vec2u) {
  let job = jobOf(thread);
  var note = 1.0;
  var ray = firstRay(job, &note);
  if (job.kind != JOB_SHADOW && ray.far == 0.0) { return; }
  // What is kept across the second ray, packed so that it takes few registers: light, skylit and unshadowed.
  var kept = vec3u(0u);
  var passed = vec3f(0.0);
  // A loop, so that trace has one call site. A ray with no length is not traced, and lets nothing through.
  for (var leg = 0u; leg < 2u * frame.one; leg++) {
    var hit: Hit;
    if (ray.far > 0.0) { hit = trace(ray); }
    // Forms count only in front of the voxels, and not at all to a shadow ray that has met one.
    var form: FormHit;
    if (ray.far > 0.0 && frame.formNodeCount != 0u && (!hit.found || ray.purpose == TO_GATHER)) {
      ray.far = hit.distance;
      form = traceForms(ray, pixelRandom(job.texel, 5u).x);
      if (form.cell != 0u && form.distance < hitMetres(hit.clear)) { hit.transmittance = vec3f(1.0); }
      hit.found = hit.found || form.cell != 0u;
      hit.distance = form.distance;
      hit.transmittance *= form.transmittance;
    }
    passed = passedBy(hit);
    if (leg == 1u) { break; }
    if (job.kind == JOB_SUN_MAP) {
      let leafy = voxelTypes[hit.voxel.id].foliage != 0u && form.cell == 0u;
      textureStore(airRays, job.texel, vec4u(bitcast<u32>(SUN_MAP_START - hit.distance), u32(leafy), 0u, 0u));
      return;
    }
    if (job.kind == JOB_SHADOW) {
      if (hit.found && form.cell == 0u) { passed = throughLeaves(tracedPixel(job.texel), hit); }
      kept.x = pack4x8unorm(vec4f(passed, 0.0));
      ray = lampRay(tracedPixel(job.texel), &note);
      kept.y = bitcast<u32>(note / HEAVIEST_LAMP_RAY);
      continue;
    }
    // A ray that is lost on its way down through a diver's water has not seen the sky.
    let diving = frame.submergedIn != 0u && hit.submergedDistance > 0.0;
    if (diving && !hit.found && ray.direction.y < 0.0) { hit.transmittance = vec3f(0.0); }
    var gathered: Gathered;
    var struck: Struck;
    if (hit.found) {
      let mirrored = job.kind == JOB_REFLECTION;
      struck = struckForm(form, mirrored);
      if (form.cell == 0u) { struck = struckVoxel(hit.voxel, ray.origin + ray.direction * hit.distance, mirrored); }
      gathered = gatherAt(ray, hit, struck, pixelRandom(job.texel, 3u).x);
    }
    if (job.kind == JOB_REFLECTION) {
      gathered = afterReflection(ray, hit, gathered, note, latticeRandom(tracedPixel(job.texel)).x);
    } else {
      gathered = afterBounce(ray, hit, gathered, struck.albedo * f32(job.kind == JOB_BOUNCE), struck.normal, note);
    }
    // The water round a diver lights the bed from all sides, and veils what the surface mirrors.
    if (diving) { gathered.light += murkTowards(ray.direction, 0.7) * (1.0 - hit.transmittance); }
    kept = vec3u(packLight(gathered.light), packLight(gathered.skylit), packLight(gathered.unshadowed));
    if (job.kind == JOB_PROBE) { kept.y = packProbed(hit, struck); }
    ray = gathered.shadowRay;
  }
  if (job.kind == JOB_SHADOW) {
    textureStore(shadows, job.texel, vec4f(unpack4x8unorm(kept.x).rgb, luminance(passed) * bitcast<f32>(kept.y)));
    return;
  }
  let light = packLight(unpackLight(kept.x) + unpackLight(kept.z) * passed);
  if (job.kind == JOB_BOUNCE) {
    textureStore(bounceSamples, job.texel, unpack4x8unorm(light));
  } else if (job.kind == JOB_PROBE) {
    textureStore(airRays, job.texel, vec4u(light, kept.y, 0u, 0u));
  } else {
    textureStore(reflections, job.texel, vec4u(light, kept.y, 0u, 0u));
  }
}
`,
};
