import assert from "node:assert/strict";
import { ActorMesh, sphere, VoxelGrid } from "@coppice/model";
import type { Frame } from "../frame.ts";
import { QUALITY } from "../quality.ts";
import { GpuMesh } from "./gpu_mesh.ts";
import type { Placement } from "./placements.ts";
import { DetailChooser } from "./view_culling.ts";
import { veilOf } from "./veil.ts";

Deno.test("a live frame's actors keep within the triangles of its quality, and a still's are not held to any", () => {
  const grid = new VoxelGrid({ cell: 1 / 64 });
  grid.fill(sphere([0, 0, 0], 0.6));
  const source = new ActorMesh(grid), mesh = new GpuMesh(null!, null!, source);
  // Rays never draw a faded actor, so each must give up detail instead.
  const veil = veilOf({ mesh: source, position: [0, 0, 0], opacity: 0.5 });
  const triangles = (preset: keyof typeof QUALITY, still = false) => {
    const seen = Array.from({ length: 30 }, (_, i) => ({ mesh, veil, scale: 1, distance: 2 + i / 4 }) as Placement);
    new DetailChooser().choose({ still, index: 0, outputPixelAngle: 1e-3, quality: QUALITY[preset] } as Frame, seen);
    return seen.reduce((sum, { level, traced }) => sum + (traced ? 0 : mesh.triangles(level)), 0);
  };
  assert(triangles("high", true) > 300_000);
  assert(triangles("high") > 120_000 && triangles("high") <= 300_000);
  assert(triangles("low") > 0 && triangles("low") <= 120_000);
});
