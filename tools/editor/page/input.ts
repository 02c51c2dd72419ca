// The pointer and the keyboard, where several panes use them alike.

/** Follows a drag that has begun with `down`, giving the pixels moved since the last event. */
export function drag(down: PointerEvent, onMove: (dx: number, dy: number, event: PointerEvent) => void): void {
  const element = down.currentTarget as HTMLElement, stop = new AbortController(), { signal } = stop;
  let last = down;
  element.setPointerCapture(down.pointerId);
  element.addEventListener("pointermove", (event) => {
    if (event.pointerId !== down.pointerId) return;
    onMove(event.clientX - last.clientX, event.clientY - last.clientY, event);
    last = event;
  }, { signal });
  element.addEventListener("lostpointercapture", () => stop.abort(), { signal });
}

/** The key that goes with S to save, as it is printed on this keyboard. */
export const MOD: string = /Mac|iP/.test(navigator.platform) ? "⌘" : "Ctrl";
