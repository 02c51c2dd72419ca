import { type ActorInstance, type ActorMesh, JOINT_FLOATS } from "@coppice/model";
import type { Frame, Gpu } from "../frame.ts";
import type { RasterSource } from "../passes/raster.ts";
import { CULLING_RECIPES, DrawList } from "./draw_list.ts";
import { formLevel, formsOf } from "./form.ts";
import { FormList } from "./form_list.ts";
import { type Placement, Placements } from "./placements.ts";
import { ACTOR_RECIPES, LEAVES_RECIPE, TEXTURED_RECIPES, texturedRecipe } from "./recipes.ts";
import { partsOf } from "./textured/parts.ts";
import { opacityOf } from "./veil.ts";
import { cull, DetailChooser } from "./view_culling.ts";

const RECIPES = [
  ...Object.values(ACTOR_RECIPES).flatMap((sides) => Object.values(sides)),
  LEAVES_RECIPE,
  ...CULLING_RECIPES,
];

/** Props and actors: culled, given a level of detail and drawn instanced, with their forms listed for light rays. */
export function actorSource(gpu: Gpu): RasterSource {
  const forms = new FormList(gpu), placements = new Placements(gpu, () => forms.clear());
  const list = new DrawList(gpu), detail = new DetailChooser(), seen: Placement[] = [];
  return {
    recipes: ({ actors, textures }) => [...actors ? RECIPES : [], ...textures ? TEXTURED_RECIPES : []],
    prepare(frame: Frame): boolean {
      const all = placements.update(frame);
      list.clear();
      if (all.length === 0) return false;
      cull(frame, all, seen);
      detail.choose(frame, seen);
      if (frame.lit || seen.some(isTraced)) forms.update(frame, all, placements.matrices);
      // Until the shaders for textures are built, a live frame draws each triangle in its mean colour.
      const textures = seen.some(isTextured) && frame.programs.canHave(TEXTURED_RECIPES);
      for (let i = 0; i < seen.length; i++) {
        if (!seen[i]!.traced) addDraws(list, seen[i]!, placements.matrices, textures);
      }
      return list.cull(frame);
    },
    draw: (frame, pass) => list.draw(frame, pass),
    destroy: () => [placements, forms, list].forEach((part) => part.destroy()),
  };
}

const isTraced = ({ traced }: Placement) => traced, isTextured = ({ mesh }: Placement) => partsOf(mesh.source);

function addDraws(list: DrawList, placement: Placement, matrices: Float32Array, textures: boolean): void {
  const { instance, mesh, level, distance, veil } = placement, faded = opacityOf(veil) < 1;
  if (textures && partsOf(mesh.source)) {
    for (const part of mesh.parts()) list.add(texturedRecipe(part.material, faded), part, placement);
    return;
  }
  // A camera inside a mesh sees the backs of its faces, so those that might hold it are drawn from both sides.
  const { kind, source } = mesh, leaves = source.thin && kind === "rigid" && !faded;
  const bothSides = distance === 0 || faded || source.thin;
  const recipe = leaves ? LEAVES_RECIPE : ACTOR_RECIPES[kind][bothSides ? "inside" : "outside"];
  // A joint or the wind may shear it.
  const whole = bothSides || instance.joints || source.restJoints || source.sway;
  const runs = mesh.runs(level, whole ? undefined : matrices, placement.matrix * JOINT_FLOATS);
  for (let i = 0; i < runs.length; i++) list.add(recipe, runs[i]!, placement);
}

/** Whether any of these actors has a textured mesh. */
export function hasTextures(actors: readonly ActorInstance[] = []): boolean {
  return actors.some(({ mesh }) => partsOf(mesh));
}

/** Builds the levels of detail and the forms of these meshes, which would otherwise stall the frames that need them. */
export async function prepareMeshes(meshes: readonly ActorMesh[]): Promise<void> {
  for (const mesh of new Set(meshes)) {
    const start = performance.now();
    // Past the level of its forms, rays draw it.
    mesh.levelCells.slice(0, mesh.thin ? Infinity : formLevel(mesh) + 2).forEach((_, level) => mesh.geometry(level));
    formsOf(mesh);
    // Between meshes that took any time, a page gets to draw its progress.
    if (performance.now() - start > 1) await new Promise((resume) => setTimeout(resume));
  }
}
