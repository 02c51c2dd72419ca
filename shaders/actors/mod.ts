export { type ActorShaders, actorShaders, NO_PREVIOUS_MATRIX } from "./draw.ts";
export { actorOcclusion } from "./occlusion.ts";
export { actorShadow, actorShadowTypes, SHADOW_CASCADES } from "./shadow.ts";
