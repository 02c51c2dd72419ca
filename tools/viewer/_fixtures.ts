// A small project for the viewer's tests. Voxels are 1/16 m, so that it is quick to build and to draw.

/** A name that must never be taken for markup. */
export const MARKUP = "<img src=x onerror=alert(1)>";

/** Level ground at 0, a camera at z = 4 that looks down towards -z, and a tree at x = 3. */
export const YARD: Readonly<Record<string, string>> = {
  "coppice.toml": `[project]
name = "yard"
voxel_size = 0.0625
materials = ["materials.toml"]
models = ["models"]
props = ["props.toml"]
scenes = ["yard.toml"]
`,
  "materials.toml": `material = [
  { name = "brick", albedo = "#b03020" },
  { name = "turf", albedo = "#30a020" },
  { name = "bark", albedo = "#604020" },
  { name = "leaf", albedo = "#305010", flags = ["opaque", "foliage"] },
  { name = "${MARKUP}" },
]
`,
  "models/tree.toml": `model = { name = "tree", kind = "tree" }
variation = { scale = [0.95, 1.05], yaw = "free" }
part = [
  { type = "capsule", from = [0, -4, 0], to = [0, 48, 0], radius = 4, shell = "bark", priority = "wood" },
  { type = "ellipsoid", center = [0, 52, 0], radii = [[10, 14], 10, 12], fill = "leaf", priority = "foliage" },
]
`,
  "props.toml": `[[model]]
id = "crate"
cell = 0.1
part = [{ shape = "box", at = [0, 0.5, 0], half = [0.5, 0.5, 0.5], colour = "#a87" }]
`,
  "yard.toml": `scene = { name = "yard", size = 14 }
sun = { azimuth = 200, elevation = 40 }
terrain = { depth = 2, stratum = [{ voxel = "turf" }] }
model = [{ name = "tree", at = [3, 0] }]
prop = [{ name = "crate", at = [-2, 4] }]
camera = [
  { name = "gate", at = [0, 4], target = [0, 1], target_above = 0 },
  { name = "tree", at = [3, 3], target = [3, 0], target_above = 0.8 },
  { name = "sky", at = [0, 6], above = 8, target = [0, 0] },
]
`,
};
