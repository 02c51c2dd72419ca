export { VolumeLayout } from "@coppice/voxel/internal/traced";

/** The most storage buffers that the heap spans, which leaves a pass four of the eight that every device has. */
export const MAX_HEAP_PAGES = 4;

/** The most volumes in a frame: as many as a hit's sixteen bits can tell apart. */
export const MAX_VOLUMES = 65536;

/** How rays treat a voxel type. */
export const Optics = {
  /** Stops every ray. */
  OPTICS_SOLID: 0,
  /** Seen, but not flagged opaque: light passes. */
  OPTICS_SHADOWLESS: 1,
  /** Stops the rays that meet a leaf. */
  OPTICS_LEAVES: 2,
  OPTICS_WATER: 3,
  OPTICS_GLASS: 4,
} as const;

/** What a pattern needs to know of the surface, besides its normal. */
export const Laying = {
  /** Nothing: the pattern is solid. */
  ANY_WAY: 0,
  /** It lies in courses up a slope. */
  IN_COURSES: 1,
  /** It is laid square to a wall or a floor. */
  SQUARE: 2,
  /** Its upright follows a trunk or a branch. */
  ALONG_LIMB: 3,
} as const;

/** The structs of the volume list and the voxel type table. */
export const worldTypes: string = /* wgsl */ `
// Cells are numbered from the corner of the volume's chunk grid, so they are never negative.
struct Volume {
  // Turns a direction from the world's axes to the volume's.
  toLocal: mat3x3f,
  // Takes a point to where it lay a frame ago.
  toPrevious: mat4x3f,
  // The camera is in this cell, at that fraction of it: whole numbers keep far places as exact as near ones.
  cameraCell: vec3i,
  cellSize: f32,
  cameraFraction: vec3f,
  cellVoxels: f32,
  // The camera in the volume's own metres, again whole and fraction. Patterns are laid out in this space.
  patternWhole: vec3i,
  grid: u32,
  patternFraction: vec3f,
  // The same, wrapped to where every sheet of leaves repeats.
  leafCamera: vec3f,
  // How many sheets of leaves one of this volume's stands for.
  leafSheets: f32,
  gridSize: vec3i,
  cellsPerMetre: f32,
  // The first and last cell that may hold something, and the volume's own coordinates of cell 0.
  low: vec3i,
  high: vec3i,
  corner: vec3i,
  // Low x and z, then high x and z, of cells round the camera that are empty at every height. Only land has any.
  hole: vec4i,
  // For a quick first test of land: a box round it all, and the hole.
  lowMetres: vec3f,
  // Nothing in the volume is nearer to the camera than this.
  nearestMetres: f32,
  highMetres: vec3f,
  holeMetres: vec4f,
}

struct Leaves {
  // The pattern's layer of the leaf atlas, or -1.
  layer: i32,
  tilesPerMetre: f32,
  // A leaf's reach from its centre, in tiles; 0 for leaves too large to be fitted to the edge of a crown.
  radius: f32,
  // How freely they move in the wind, from 0 to 1.
  sway: f32,
}

struct Face {
  tint: vec3f,
  pattern: u32,
  // The material's, or the mean of the face's image.
  albedo: vec3f,
  // As a fraction of a brick.
  amplitude: f32,
  // 0 to 255.
  frequency: u32,
  // How its pattern lies: one of Laying.
  laying: u32,
  // Where the pattern's upright lies: 0 along y, 1 along x, 2 along z.
  axis: u32,
  leaves: Leaves,
}

struct Grass {
  base: vec3f,
  density: f32,
  tip: vec3f,
  width: f32,
  flower: vec3f,
  flowers: f32,
  height: vec2f,
  stiffness: f32,
  // Places in GRASS_FORMS and FLOWER_HEADS.
  form: u32,
  head: u32,
  // How many tussocks or shrubs lie along a pattern period.
  clumps: f32,
}

struct Litter {
  // Running totals on a square metre: of stones, then with twigs, then with leaves.
  upTo: vec3f,
  stone: vec3f,
  leaf: vec3f,
}

struct VoxelType {
  albedo: vec3f,
  roughness: f32,
  emission: vec3f,
  subsurface: f32,
  // Seam colour times strength.
  seam: vec3f,
  optics: u32,
  metal: f32,
  dressed: u32,
  // 1 if its turned and round surfaces take relief.
  draped: u32,
  foliage: u32,
  // For water: how far out from shores it foams; and its velocity, with how white it is.
  surf: f32,
  current: vec4f,
  grass: Grass,
  litter: Litter,
  faces: array<Face, 6>,
}
`;
