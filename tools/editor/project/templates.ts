// What new things start as. Each loads with no warning.
import { spellKey } from "../text/key_path.ts";
import type { ListKind } from "./catalogue.ts";

/** The text of a new thing. It is made of `material`, where it needs one. */
export function template(kind: ListKind, name: string, material: string): string {
  const [named, made] = [JSON.stringify(name), JSON.stringify(material)];
  switch (kind) {
    case "materials":
      return `[[material]]
name = ${named}
albedo = "#8d8578"
roughness = 0.8
face = { pattern = "granite", amplitude = 48 }
`;
    case "voxel_types":
      return `[voxels.${spellKey(name)}]
material = ${made}
variants = 4
jitter = 8
`;
    case "models":
      return `[model]
name = ${named}
description = ""

[variation]
scale = [0.8, 1.2]
yaw = "free"

[[part]]
id = "body"
type = "ellipsoid"
center = [0, 12, 0]
radii = [[30, 44], [22, 30], [30, 44]]
noise = 0.25
fill = ${made}
`;
    case "props":
      return `[[model]]
id = ${named}
cell = 0.015625

[[model.part]]
shape = "box"
at = [0, 0.25, 0]
half = [0.35, 0.25, 0.25]
colour = "#a2723e"
pattern = "grain_x"
`;
    case "scenes":
      return `[scene]
name = ${named}
size = 16

[sun]
azimuth = 220
elevation = 35

[[terrain.noise]]
wavelength = 12
amplitude = 0.5

[[terrain.stratum]]
voxel = ${made}
`;
  }
}
