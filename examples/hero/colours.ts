import type { Paint } from "@coppice/model";

/** Everything that the hero is made of. */
export const PAINTS = {
  skin: { colour: "#c68b69", rough: 0.6 },
  blush: { colour: "#c47a5e", rough: 0.6 },
  freckle: { colour: "#a96a48", rough: 0.6 },
  lip: { colour: "#ab4f46", rough: 0.5 },
  mouth: { colour: "#68271f", rough: 0.5 },
  hair: { colour: "#6e2c13", rough: 0.7 },
  hairLight: { colour: "#853b18", rough: 0.7 },
  hairDark: { colour: "#521e0d", rough: 0.7 },
  tunic: { colour: "#2f5238", rough: 0.9 },
  tunicDark: { colour: "#24402c", rough: 0.9 },
  trim: { colour: "#b58e3e", rough: 0.7 },
  linen: { colour: "#bfb49a", rough: 0.9 },
  scarf: { colour: "#85231f", rough: 0.9 },
  scarfDark: { colour: "#6b1b19", rough: 0.9 },
  blanket: { colour: "#4a5a6e", rough: 0.9 },
  trousers: { colour: "#383631", rough: 0.9 },
  leather: { colour: "#4f301c", rough: 0.55 },
  leatherLight: { colour: "#704a2b", rough: 0.6 },
  leatherDark: { colour: "#281a13", rough: 0.55 },
  brass: { colour: "#e0b65c", rough: 0.35, metal: true },
  iron: { colour: "#70757c", rough: 0.45, metal: true },
  steel: { colour: "#d5dade", rough: 0.3, metal: true },
  ash: { colour: "#9c7a4c", rough: 0.6 },
  flame: { colour: "#ff8a24", emissive: 4 },
} satisfies Record<string, Paint>;
