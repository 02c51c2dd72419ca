import { clamp } from "@coppice/voxel/internal";
import { h } from "../../dom.ts";
import { drag } from "./input.ts";

const LEAST = 15, MOST = 90, KEY_STEP = 5;

/** A bar that sets `--split` on its parent: the share of the height, in per cent, that lies above it. */
export function splitter(label: string, share: number): HTMLElement {
  const move = (to: number) => {
    share = clamp(to, LEAST, MOST);
    bar.ariaValueNow = `${Math.round(share)}`;
    bar.parentElement!.style.setProperty("--split", `${share}%`);
  };
  const bar: HTMLElement = h("div", {
    class: "splitter",
    role: "separator",
    tabindex: 0,
    "aria-label": label,
    "aria-valuenow": share,
    onpointerdown: (down) => drag(down, (_, dy) => move(share + 100 * dy / bar.parentElement!.clientHeight)),
    onkeydown: ({ key }) => move(share + (key === "ArrowDown" ? KEY_STEP : key === "ArrowUp" ? -KEY_STEP : 0)),
  });
  return bar;
}
