export { actorShadow } from "./shadow.ts";
