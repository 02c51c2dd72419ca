import type { ShaderModule } from "../link.ts";
import { smoothing } from "../passes/smoothing.ts";
import { reliefLayout } from "./layout.ts";

/** Moves each corner of the drape onto the smooth surface, and finds the pattern there. It runs when the drape changes. */
export const reliefFittingShader: ShaderModule = {
  uses: [smoothing, reliefLayout],
  bindings: {
    reliefSettings: { kind: "uniform", type: "ReliefSettings" },
    drapeSquares: { kind: "storage", type: "array<DrapeSquare>" },
    drapeCorners: { kind: "mutable", type: "array<DrapeCorner>" },
  },
  code: /* wgsl */ `
// A weaker gradient belongs to something too thin to have a smooth surface.
const WEAKEST_GRADIENT = 0.55;
// The voxels must be of one look for so many cells round a corner.
const CLEAR_CELLS = 2.5;

// As a quad's, or 0 if the voxel takes no drape.
fn drapedLook(id: u32, side: u32) -> u32 {
  if (voxelTypes[id].draped == 0u) { return 0u; }
  let face = voxelTypes[id].faces[side];
  return face.pattern | (u32(round(face.amplitude * 255.0)) << LOOK_AMPLITUDE_SHIFT) | (face.frequency << LOOK_FREQUENCY_SHIFT) |
    (face.axis << LOOK_AXIS_SHIFT) | select(0u, LOOK_ALONG_LIMB, face.laying == ALONG_LIMB);
}

@compute @workgroup_size(RELIEF_GROUP)
fn main(@builtin(global_invocation_id) thread: vec3u) {
  if (thread.x >= 4u * reliefSettings.drapeCount) { return; }
  let square = drapeSquares[thread.x / 4u];
  let volume = square.facing >> 2u;
  let cellSize = volumes[volume].cellSize;
  let cell = square.corner + vec3i(acrossAxis(square.facing & 3u, vec2f(vec2u(thread.x, thread.x >> 1u) & vec2u(1u)))) * i32(DRAPE_CELLS);
  let start = pointInVolume(volume, cell, vec3f(0.5));

  var offset = vec3f(0.0);
  var normal = UP;
  var strength = 0.0;
  for (var step = 0u; step < 2u * frame.one; step++) {
    let field = surfaceGradient(volume, start + toWorldDirection(volume, offset) * cellSize, false);
    strength = length(field.xyz);
    normal = normalize(field.xyz + UP * 1e-4);
    offset -= normal * cellsOutside(field);
  }
  let position = start + toWorldDirection(volume, offset) * cellSize;

  // The smooth surface bridges joints, fills corners and runs from one material into the next. There the drape sinks.
  let basis = basisAround(toWorldDirection(volume, normal));
  var at = VoxelFace(volume, nearestFace(normal), 0u);
  var look = 0u;
  for (var probe = 0u; probe < 5u * frame.one; probe++) {
    let turn = f32(probe) * PI / 2.0;
    let under = select(vec3f(cos(turn) * CLEAR_CELLS, sin(turn) * CLEAR_CELLS, -1.6), vec3f(0.0, 0.0, -UNDER_DRAPE_CELLS), probe == 0u);
    let id = voxelAt(volume, cellAt(volume, position + basis * under * cellSize));
    if (probe == 0u) { at.id = id; }
    look = select(0u, drapedLook(id, at.face), probe == 0u || look == drapedLook(id, at.face));
  }
  // Those probes pass through a layer that is one voxel thick.
  let top = voxelAt(volume, cellAt(volume, position - basis[2] * TOP_LAYER_CELLS * cellSize));
  if (top != 0u && voxelTypes[top].optics == OPTICS_SOLID && drapedLook(top, at.face) != look) { look = 0u; }
  if (strength < WEAKEST_GRADIENT || length(offset) > FURTHEST_FIT) { look = 0u; }
  var laidBy = normal;
  if (look != 0u && voxelTypes[at.id].faces[at.face].laying != ANY_WAY) { laidBy = smoothedAt(at, position)[1].normal; }
  drapeCorners[thread.x] = DrapeCorner(cell, volume, pack4x8snorm(vec4f(offset / FURTHEST_FIT, 0.0)), look, packNormal(normal), packNormal(laidBy));
}
`,
};
