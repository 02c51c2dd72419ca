import type { InputDevice } from "@coppice/game";
import { clockTime } from "@coppice/game/daylight";
import type { AssetLibrary } from "@coppice/assets";
import { h } from "../../dom.ts";
import { type Swatch, swatchesOf } from "../hand.ts";
import { type Action, GAMEPAD_HELP, KEY_HELP, type KeyHelp, MODE_HELP, TOUCH_HELP } from "../keys.ts";
import { type Mode, MODES } from "../rig.ts";
import type { Session } from "../session.ts";
import { type Status, toSrgb } from "../status.ts";
import { TOOLS } from "../toolbox.ts";
import { byId, showText } from "./dom.ts";

/** A page narrower or lower than this starts without the list of keys, which would cover it. */
const ROOMY = "(min-width: 700px) and (min-height: 600px)";

/** The panels over the picture. */
export class Hud {
  readonly #session: Session;
  #library: AssetLibrary | undefined;
  #swatches: Swatch[] = [];
  /** The way of moving and the device that the help was last written for. */
  #helped = "";
  #material: Swatch | undefined;
  #hasCaptured = false;

  /** Wires the page's buttons to a session. */
  constructor(session: Session) {
    this.#session = session;
    session.keysShown = matchMedia(ROOMY).matches && session.controls.device === "keys";
    byId("modes").append(...MODES.map((mode) => button(mode, () => session.setMode(mode), mode)));
    byId("tools").append(
      ...TOOLS.map((tool, i) => button(tool, () => session.controls.perform(tool), h("kbd", {}, `${i + 1}`), tool)),
    );
    for (const each of document.querySelectorAll<HTMLElement>("[data-action]")) {
      each.onclick = () => session.controls.perform(each.dataset.action as Action);
    }
    byId("material").onclick = () => byId("materials").hidden = !byId("materials").hidden;
    byId("hour").oninput = () => session.hour = byId<HTMLInputElement>("hour").valueAsNumber;
    // A control that kept the focus after a click would take Space and the arrows from the scene.
    byId("hud").onclick = ({ detail, target }) => {
      if (detail > 0 && target !== byId("name")) (document.activeElement as HTMLElement).blur();
    };
    byId("visitor").hidden = !(byId("save").hidden = session.world.sharing !== undefined);
    byId<HTMLInputElement>("name").value = new URLSearchParams(location.search).get("name") ?? "";
    byId("hud").hidden = false;
  }

  /** Moves the brush's ring. */
  showCursor(): void {
    const { at: [x, y], radius } = this.#session.cursor, width = `${200 * radius}vh`;
    Object.assign(byId("cursor").style, { left: `${100 * x}%`, top: `${100 * y}%` });
    Object.assign(byId("ring").style, { width, height: width, display: radius > 0 ? "" : "none" });
  }

  /** Moves the names over the other visitors. */
  showNames(): void {
    const tags = this.#session.nameTags, list = byId("names");
    while (list.children.length > tags.length) list.lastChild!.remove();
    tags.forEach(({ name, at: [x, y] }, i) => {
      const tag = list.children[i] as HTMLElement ?? list.appendChild(h("li", {}));
      if (tag.textContent !== name) tag.textContent = name;
      Object.assign(tag.style, { left: `${100 * x}%`, top: `${100 * y}%` });
    });
  }

  /** Brings the panels up to date. */
  show(status: Status): void {
    const { work, notice, stats } = status, title = `${status.scene} · Coppice`;
    if (document.title !== title) document.title = title;
    showText("scene", status.scene);
    showText("visitors", status.visitors === undefined ? undefined : `${status.visitors} here`);
    showText("clock", clockTime(status.hour));
    showText("quality", status.quality);
    showText("brush", status.brush);
    showText("notice", notice?.text);
    showText("fault", status.fault);
    showText("work-label", work?.label);
    byId("notice").classList.toggle("serious", notice?.serious === true);
    byId<HTMLInputElement>("hour").valueAsNumber = status.hour;
    byId<HTMLProgressElement>("work-share").value = work?.share ?? 0;
    byId("stats").replaceChildren(
      ...(stats ?? []).flatMap(([name, value]) => [h("dt", {}, name), h("dd", {}, value)]),
    );
    const { captured, device } = this.#session.controls;
    this.#hasCaptured ||= captured;
    const hint = device === "keys" && status.mode !== "orbit" && !this.#hasCaptured && !work && !notice;
    for (const [id, shown] of Object.entries({ work, stats, hint, unsaved: status.unsaved, keys: status.keysShown })) {
      byId(id).hidden = !shown;
    }
    byId("stats-button").ariaPressed = String(stats !== undefined);
    byId("keys-button").ariaPressed = String(status.keysShown);
    press("modes", status.mode);
    press("tools", status.tool);
    this.#showControls(status.mode, device);
    this.#showMaterials(status.material);
  }

  #showControls(mode: Mode, device: InputDevice): void {
    if (this.#helped === `${mode} ${device}`) return;
    this.#helped = `${mode} ${device}`;
    const help = { keys: [MODE_HELP[mode], ...KEY_HELP], touch: [TOUCH_HELP], gamepad: [GAMEPAD_HELP] };
    byId("keys").replaceChildren(...help[device].map(keyList));
    byId("hud").dataset.device = device;
    showText("keys-button", device === "keys" ? "Keys" : "Help");
    showText("touch-up", mode === "walk" ? "Jump" : "Up");
  }

  #showMaterials(chosen: string | undefined): void {
    const { hand, world: { project: { library } } } = this.#session;
    if (library !== this.#library) {
      this.#swatches = swatchesOf(this.#library = library);
      byId("materials").replaceChildren(...this.#swatches.map((swatch) =>
        button(swatch.name, () => {
          hand.choose(library, swatch.name);
          if (hand.tool !== "paint") hand.tool = "build";
          byId("materials").hidden = true;
        }, ...labelled(swatch))
      ));
    }
    const material = this.#swatches.find(({ name }) => name === chosen);
    byId("material").hidden = !material;
    if (!material || material === this.#material) return;
    byId("material").replaceChildren(...labelled(this.#material = material));
    press("materials", material.name);
  }
}

function button(value: string, onclick: () => void, ...children: (Node | string)[]): HTMLButtonElement {
  return h("button", { value, onclick }, ...children);
}

function press(group: string, value: string): void {
  for (const each of byId(group).querySelectorAll("button")) each.ariaPressed = String(each.value === value);
}

function labelled({ name, colour }: Swatch): (Node | string)[] {
  return [h("span", { class: "swatch", style: `background: rgb(${toSrgb(colour)})` }), h("span", {}, name)];
}

function keyList(lines: readonly KeyHelp[]): HTMLElement {
  const caps = (keys: string) => keys.split(" ").map((key) => h("kbd", {}, key));
  return h("dl", {}, ...lines.flatMap(([keys, meaning]) => [h("dt", {}, ...caps(keys)), h("dd", {}, meaning)]));
}
