export { ActorFlag, type ActorShaders, actorShaders, NO_PREVIOUS_MATRIX } from "./draw.ts";
export { actorShadowTypes, CASTER_CELL_TEXELS, PENUMBRA_METRES, SHADOW_CASCADES } from "./shadow.ts";
