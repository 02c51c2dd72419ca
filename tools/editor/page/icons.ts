import { type Attributes, h } from "../../dom.ts";

/** Strokes on a grid of 16. */
const PATHS = {
  project: "M2 4.5h7M12 4.5h2M2 11.5h2M7 11.5h7M9 3h3v3H9zM4 10h3v3H4z",
  materials: "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2zM5 7a3.2 3.2 0 0 1 2.5-2.2",
  voxel_types: "M8 1.8l5.5 3v6.4L8 14.2l-5.5-3V4.8zM2.5 4.8L8 8l5.5-3.2M8 8v6.2",
  models: "M8 14.5V7M8 10.5L6 8.8M5.5 11.5a3 3 0 0 1-1-5.7 3.55 3.55 0 1 1 7 0 3 3 0 0 1-1 5.7",
  props: "M4.5 2v12M4.5 9h7.5v5M4.5 11.5H12",
  scenes: "M1.5 13l4.5-7 3 4.5 2-2.5 3.5 5zM11.5 3a1.2 1.2 0 1 0 .01 0",
  search: "M7 2.5a4.5 4.5 0 1 0 .01 0M10.3 10.3L14 14",
  plus: "M8 3v10M3 8h10",
  copy: "M5.5 5.5h8v8h-8zM10.5 3v-.5h-8v8H3",
  pencil: "M2.5 13.5l.7-3L11 2.7 13.3 5l-7.8 7.8zM9.5 4.2l2.3 2.3",
  bin: "M2.5 4.5h11M6 4.5v-2h4v2M4 4.5l.6 9h6.8l.6-9",
  cross: "M4.5 4.5l7 7M11.5 4.5l-7 7",
  left: "M10 3.5L5.5 8l4.5 4.5",
  right: "M6 3.5L10.5 8 6 12.5",
  undo: "M5.5 3L2.5 6l3 3M2.5 6H10a3.5 3.5 0 0 1 0 7H7",
  redo: "M10.5 3l3 3-3 3M13.5 6H6a3.5 3.5 0 0 0 0 7h3",
  dice: "M2.5 2.5h11v11h-11zM5.5 5.5h.01M10.5 5.5h.01M8 8h.01M5.5 10.5h.01M10.5 10.5h.01",
  figure: "M8 1.6a1.4 1.4 0 1 0 .01 0M4.5 9.5L6 6.2h4l1.5 3.3M7 6.5v8M9 6.5v8",
  highlight:
    "M8 5.5a2.5 2.5 0 1 0 .01 0M8 1v2M8 13v2M1 8h2M13 8h2M3 3l1.4 1.4M11.6 11.6L13 13M3 13l1.4-1.4M11.6 4.4L13 3",
  frame: "M2 5.5V2h3.5M10.5 2H14v3.5M14 10.5V14h-3.5M5.5 14H2v-3.5",
  range: "M2.5 4.5v7M13.5 4.5v7M2.5 8h11",
  keys: "M1.5 4h13v8h-13zM4 6.7h.01M6.7 6.7h.01M9.3 6.7h.01M12 6.7h.01M5 9.5h6",
} as const;

/** The name of an icon. */
export type IconName = keyof typeof PATHS;

const SVG = "http://www.w3.org/2000/svg";

/** An icon, in the colour of the text round it. */
export function icon(name: IconName): SVGElement {
  const svg = document.createElementNS(SVG, "svg"), path = document.createElementNS(SVG, "path");
  svg.setAttribute("viewBox", "0 0 16 16");
  svg.setAttribute("aria-hidden", "true");
  path.setAttribute("d", PATHS[name]);
  svg.append(path);
  return svg;
}

/** A button that shows only an icon. Its label is its tooltip. */
export function iconButton(
  name: IconName,
  label: string,
  onclick: () => unknown,
  more: Attributes = {},
): HTMLButtonElement {
  return h(
    "button",
    { type: "button", class: "icon", title: label, "aria-label": label, onclick, ...more },
    icon(name),
  );
}
