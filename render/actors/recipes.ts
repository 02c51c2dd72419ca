import type { MeshMaterial } from "@coppice/model/textured-mesh";
import { actorShaders, leavesShader, type ShaderModule, texturedShaders } from "@coppice/shaders/internal";
import type { DrawState, Recipe } from "../gpu/program.ts";
import { rasterState } from "../passes/raster.ts";
import { INSTANCE_LAYOUT, VERTEX_BUFFERS, type VertexKind } from "./gpu_mesh.ts";
import { MIP_RECIPES } from "./textured/images.ts";
import { MATERIAL_LAYOUT } from "./textured/materials.ts";
import { TEXTURED_VERTEX } from "./textured/vertices.ts";

type Side = "outside" | "inside";

function recipesFor(kind: VertexKind): Record<Side, Recipe> {
  const shaders = actorShaders[kind], state: DrawState = { ...rasterState("literals"), buffers: VERTEX_BUFFERS[kind] };
  return {
    outside: { label: "actors", shader: shaders.outside, state: { ...state, primitive: { cullMode: "back" } } },
    inside: { label: "actors", shader: shaders.inside, state },
  };
}

/** The pipelines that draw each kind of vertex. */
export const ACTOR_RECIPES: Readonly<Record<VertexKind, Record<Side, Recipe>>> = {
  rigid: recipesFor("rigid"),
  skinned: recipesFor("skinned"),
};

/** The pipeline that draws a rigid mesh of thin leaves. */
export const LEAVES_RECIPE: Recipe = { ...ACTOR_RECIPES.rigid.inside, shader: leavesShader };

function texturedWith(shader: ShaderModule, cullMode: GPUCullMode): Recipe {
  const state = { ...rasterState("literals"), buffers: [INSTANCE_LAYOUT, TEXTURED_VERTEX], primitive: { cullMode } };
  return { label: "textured actors", shader, state, drawGroup: MATERIAL_LAYOUT };
}

const TEXTURED = {
  oneSided: texturedWith(texturedShaders.solid, "back"),
  doubleSided: texturedWith(texturedShaders.solid, "none"),
  discarding: texturedWith(texturedShaders.discarding, "none"),
} as const;

/** Every pipeline that textured meshes need. */
export const TEXTURED_RECIPES: readonly Recipe[] = [...Object.values(TEXTURED), ...Object.values(MIP_RECIPES)];

/** The pipeline that draws a part of a textured mesh, for an actor that is `faded` or not. */
export function texturedRecipe({ alphaMode, doubleSided }: MeshMaterial, faded: boolean): Recipe {
  return TEXTURED[faded || alphaMode !== "opaque" ? "discarding" : doubleSided ? "doubleSided" : "oneSided"];
}
