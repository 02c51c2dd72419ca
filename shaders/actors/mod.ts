export { actorCullingShader, CullingLayout } from "./culling.ts";
export { ActorFlag, type ActorShaders, actorShaders, leavesShader } from "./draw.ts";
export { farActorsShader } from "./far.ts";
export { FormLayout } from "./forms.ts";
export { NO_PREVIOUS_MATRIX } from "./instance.ts";
export * from "./textured.ts";
