import type { Controls, Pair } from "../controls.ts";

/** What one notch of a wheel is in each of `WheelEvent`'s units: pixels, lines and pages. */
const NOTCH = [100, 3, 1];
/** The keys that work a focused button or slider. */
const WIDGET_KEYS = /^(Space|Enter|Arrow)/;

/** Passes a page's keys, and a canvas's pointer, to the controls. */
export function listen(canvas: HTMLCanvasElement, controls: Controls): void {
  const onKey = (event: KeyboardEvent) => {
    const { code, repeat, shiftKey: shift, target } = event, down = event.type === "keydown";
    if (down && (event.altKey || (target !== document.body && WIDGET_KEYS.test(code)))) return;
    // While Command is down, macOS reports no other key going up.
    if (event.key === "Meta") controls.releaseAll();
    const control = event.ctrlKey || event.metaKey, character = event.key.toLowerCase();
    if (controls.key({ code, character, down, repeat, shift, control })) event.preventDefault();
  };
  addEventListener("keydown", onKey);
  addEventListener("keyup", onKey);
  addEventListener("blur", () => controls.releaseAll());
  document.addEventListener("pointerlockchange", () => controls.captured = document.pointerLockElement === canvas);

  const placeOf = ({ x, y }: PointerEvent): Pair => [x / canvas.clientWidth, y / canvas.clientHeight];
  canvas.onpointerdown = (event) => {
    if (!document.pointerLockElement) canvas.setPointerCapture(event.pointerId);
    controls.move(placeOf(event), [0, 0]);
    controls.button(event.button, true);
  };
  canvas.onpointerup = (event) => {
    controls.button(event.button, false);
    if (event.buttons === 0 && event.button !== 0) controls.button(0, false);
  };
  canvas.onpointercancel = () => controls.releaseAll();
  canvas.onpointermove = (event) => controls.move(placeOf(event), [event.movementX, event.movementY]);
  canvas.oncontextmenu = (event) => event.preventDefault();
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    controls.scroll(-event.deltaY / NOTCH[event.deltaMode]!);
  }, { passive: false });
}
